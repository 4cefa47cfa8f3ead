package apply

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Paths are the folders that depend on the user and the system.
type Paths struct {
	Home    string
	Config  string // Claude Code's: settings and transcripts
	Managed string
	State   string // ours
}

// Locate works out the folders as Claude Code does.
func Locate() (Paths, error) {
	home, err := os.UserHomeDir()
	if err != nil {
		return Paths{}, errors.New("cannot find your home folder; set HOME")
	}
	p := pathsOn(runtime.GOOS, home, os.Getenv)
	if os.Getenv("CLAUDE_CONFIG_DIR") == "" {
		if doc, err := Read(p.Settings()); err == nil && doc.Validate() == nil {
			p.Config = cmp.Or(doc.String("env.CLAUDE_CONFIG_DIR"), p.Config)
		}
	}
	p.Config, err = filepath.Abs(p.Config)
	return p, err
}

func pathsOn(system, home string, getenv func(string) string) Paths {
	managed, state := "/etc/claude-code", filepath.Join(home, ".local", "state")
	switch system {
	case "darwin":
		managed = "/Library/Application Support/ClaudeCode"
	case "windows":
		managed, state = `C:\Program Files\ClaudeCode`, cmp.Or(getenv("LOCALAPPDATA"), state)
	}
	if dir := getenv("XDG_STATE_HOME"); filepath.IsAbs(dir) {
		state = dir
	}
	return Paths{
		Home:    home,
		Config:  cmp.Or(getenv("CLAUDE_CONFIG_DIR"), filepath.Join(home, ".claude")),
		Managed: cmp.Or(getenv("AUTOMODE_SETUP_MANAGED_DIR"), managed),
		State:   filepath.Join(state, "automode-setup"),
	}
}

// Settings is the user's settings file.
func (p Paths) Settings() string { return filepath.Join(p.Config, "settings.json") }

// DropIns is the folder of further managed files.
func (p Paths) DropIns() string { return filepath.Join(p.Managed, "managed-settings.d") }

func isDropInName(name string) bool { return name[0] != '.' && strings.HasSuffix(name, ".json") }

// Editable refuses a project's settings file, where Claude Code ignores autoMode.
// The user's own file is fine under any name, such as its source among the dotfiles.
func (p Paths) Editable(path string) error {
	path, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	target, _ := resolve(path)
	for _, own := range []string{p.Settings(), filepath.Join(p.Home, ".claude", "settings.json")} {
		if resolved, _ := resolve(own); resolved == target || sameFile(resolved, target) {
			return nil
		}
	}
	for _, spelling := range []string{path, target} {
		folder, file := strings.ToLower(filepath.Base(filepath.Dir(spelling))), strings.ToLower(filepath.Base(spelling))
		if folder == ".claude" && (file == "settings.json" || file == "settings.local.json") {
			return fmt.Errorf("%s is a project's settings file, where Claude Code ignores autoMode; leave --settings out to use your own. "+
				"If that folder does hold a user's settings.json, name it in CLAUDE_CONFIG_DIR", path)
		}
	}
	return nil
}

// Reads reports whether Claude Code loads the file by itself, as the user's settings or as managed ones.
func (p Paths) Reads(path string) bool {
	target, _ := resolve(path)
	loaded := append(p.managedFiles(), p.Settings())
	if isDropInName(filepath.Base(path)) && filepath.Dir(path) == p.DropIns() {
		return true // even before it exists
	}
	return slices.ContainsFunc(loaded, func(file string) bool {
		resolved, _ := resolve(file)
		return resolved == target || sameFile(file, path)
	})
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// managedFiles lists the managed settings in the order in which they are merged.
func (p Paths) managedFiles() []string {
	files := []string{filepath.Join(p.Managed, "managed-settings.json")}
	dropIns, _ := os.ReadDir(p.DropIns())
	for _, entry := range dropIns {
		if isDropInName(entry.Name()) && !entry.IsDir() {
			files = append(files, filepath.Join(p.DropIns(), entry.Name()))
		}
	}
	return files
}

// resolve follows links as far as they go, so that a link to a file that does
// not exist yet leads to where it will be.
func resolve(path string) (string, error) {
	for range 40 {
		dir, base := filepath.Split(path)
		if base == "" {
			return filepath.Clean(path), nil
		}
		resolved, err := filepath.EvalSymlinks(dir)
		if errors.Is(err, os.ErrNotExist) {
			resolved, err = resolve(filepath.Clean(dir))
		}
		if err != nil {
			return "", err
		}
		path = filepath.Join(resolved, base)
		target, err := os.Readlink(path)
		if err != nil {
			return path, nil //nolint:nilerr // not a link, so this is the end of the chain
		}
		if path = target; !filepath.IsAbs(target) {
			path = resolved + string(filepath.Separator) + target // Join would cancel ".." against a link
		}
	}
	return "", errors.New("too many links")
}
