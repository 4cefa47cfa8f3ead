package apply

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyAProjectsFileIsRefused(t *testing.T) {
	home := t.TempDir()
	p := Paths{Home: home, Config: filepath.Join(home, "work", ".claude")}
	editable := map[string]bool{".claude/settings.json": true, "work/.claude/settings.json": true, "dotfiles/settings.json": true, "app/.claude/auto.json": true,
		"app/.claude/settings.json": false, "app/.claude/settings.local.json": false, "app/.Claude/Settings.json": false, ".claude/settings.local.json": false}
	_ = os.MkdirAll(filepath.Join(home, "stow", ".claude"), 0o700)
	if os.Symlink(filepath.Join(home, "stow", ".claude"), filepath.Join(home, ".claude")) == nil && filepath.Separator == '/' &&
		os.Symlink(filepath.Join(home, "app", ".claude", "settings.json"), filepath.Join(home, "link.json")) == nil {
		editable["stow/.claude/settings.json"], editable["link.json"] = true, false
	}
	for path, want := range editable {
		if err := p.Editable(filepath.Join(home, path)); (err == nil) != want {
			t.Errorf("%s: %v", path, err)
		}
	}
}
