package scan

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/format"
	"automode-setup/scan/ssh"
)

var (
	// Package managers' files in the home folder.
	homeFiles = strings.Fields(`.npmrc .yarnrc .yarnrc.yml .bunfig.toml .pip/pip.conf .pypirc .condarc .m2/settings.xml
		.gradle/init.gradle .gradle/init.gradle.kts .gradle/gradle.properties .nuget/NuGet/NuGet.Config .cargo/config.toml
		.cargo/config .gemrc .bundle/config .composer/config.json .composer/auth.json .docker/config.json
		Library/Preferences/helm/repositories.yaml`)
	// The same, in the folder where each system keeps configuration.
	configFiles = strings.Fields(`pip/pip.conf pip/pip.ini uv/uv.toml pypoetry/config.toml pnpm/rc go/env NuGet/NuGet.Config
		composer/config.json composer/auth.json helm/repositories.yaml`)
)

// readHome reads the user's own instructions and package sources, and the opt-in sources.
func readHome(ctx context.Context, o Options) tree {
	var t tree
	t.instructions(o)
	for _, file := range homeFiles {
		t.packageSources(filepath.Join(o.Home, file), "~/"+file)
	}
	for _, dir := range []struct{ label, path string }{
		{"~/.config/", cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(o.Home, ".config"))},
		{"~/Library/Application Support/", filepath.Join(o.Home, "Library", "Application Support")},
		{"%APPDATA%/", cmp.Or(os.Getenv("APPDATA"), filepath.Join(o.Home, "AppData", "Roaming"))},
	} {
		for _, file := range configFiles {
			t.packageSources(filepath.Join(dir.path, file), dir.label+file)
		}
	}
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

// packageSources keeps only the registries: a proxy or a comment there vouches for nothing.
func (t *tree) packageSources(full, source string) {
	for _, f := range t.read(format.Of(path.Split(source)), full, source, &t.counts.HomeFiles) {
		if f.Subject == finding.Destination && (f.Role == finding.Packages || f.Role == finding.Image && f.Primary) {
			f.Origin = finding.Home
			t.findings = append(t.findings, f)
		}
	}
}

func (t *tree) read(kind *format.Format, full, source string, counter *int) []finding.Finding {
	result, err := readFile(kind, full, source)
	t.count(source, err, counter)
	return result.Findings
}
