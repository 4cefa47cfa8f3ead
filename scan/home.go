package scan

import (
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"automode-setup/scan/finding"
	"automode-setup/scan/format"
	"automode-setup/scan/ssh"
)

// readHome reads the user's own instructions and package sources, and the opt-in sources.
func readHome(ctx context.Context, o Options) tree {
	var t tree
	t.instructions(o)
	t.registries(o)
	if o.ShellHistory {
		t.shellHistory(o.Home)
	}
	if o.HomeRepos {
		t.homeRepos(ctx, o.Home, ssh.Load(o.Home), o.Home, 0)
	}
	return t
}

func (t *tree) instructions(o Options) {
	read := func(file string) {
		found := t.read(format.Instructions, filepath.Join(o.ConfigDir, file), "your "+file, &t.counts.Instructions)
		t.findings = append(t.findings, found...)
	}
	read("CLAUDE.md")
	_ = fs.WalkDir(os.DirFS(o.ConfigDir), "rules", func(file string, _ fs.DirEntry, err error) error {
		if err == nil && path.Ext(file) == ".md" {
			read(file)
		}
		return nil
	})
}

func (t *tree) read(kind *format.Format, full, source string, counter *int) []finding.Finding {
	result, err := readFile(kind, full, source)
	t.count(source, err, counter)
	return result.Findings
}
