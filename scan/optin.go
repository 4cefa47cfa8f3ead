package scan

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/git"
	"automode-setup/scan/shell"
	"automode-setup/scan/ssh"
	"automode-setup/scan/text"
)

var (
	historyFiles = strings.Fields(`.bash_history .zsh_history .zhistory .local/share/fish/fish_history
		.local/share/powershell/PSReadLine/ConsoleHost_history.txt
		AppData/Roaming/Microsoft/Windows/PowerShell/PSReadLine/ConsoleHost_history.txt`)
	// What zsh and fish write before a command.
	historyPrefix = regexp.MustCompile(`^(: \d+:\d+;|- cmd: )`)
)

const (
	maxHistory   = 1 << 20 // from the end of each file
	maxRepoDepth = 4
)

// shellHistory counts the names of commands. Their arguments are dropped.
func (t *tree) shellHistory(home string) {
	counts := map[string]int{}
	for _, file := range historyFiles {
		history, err := text.ReadEnd(filepath.Join(home, file), maxHistory)
		if t.count("~/"+file, err, &t.counts.HomeFiles); err != nil {
			continue
		}
		for line := range strings.Lines(history) {
			if line[0] == ' ' { // fish's details, or a command's further lines
				continue
			}
			for _, program := range shell.Read(line[len(historyPrefix.FindString(line)):]).Programs {
				counts[program]++
			}
		}
	}
	for _, program := range slices.Sorted(maps.Keys(counts)) {
		if counts[program] > 1 { // a password typed at the wrong prompt stands there once
			f := finding.Of(finding.Program, program)
			f.Origin, f.Source, f.Count = finding.OptIn, "shell history", counts[program]
			t.findings = append(t.findings, f)
		}
	}
}

// homeRepos takes the remote of each repository under dir, and nothing else.
func (t *tree) homeRepos(ctx context.Context, home string, aliases *ssh.Config, dir string, depth int) {
	if repo := git.Open(dir, home); repo != nil && depth > 0 {
		for _, a := range addresses(repo, aliases) {
			if a.own {
				t.findings = append(t.findings, finding.Finding{Name: a.namespace, Role: finding.Upstream, Origin: finding.OptIn,
					Source: "a repository in your home", Count: 1})
			}
		}
		return
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		base := entry.Name()
		if entry.IsDir() && depth < maxRepoDepth && ctx.Err() == nil && base[0] != '.' &&
			skippedFolders[base] == "" && base != "Library" && base != "AppData" {
			t.homeRepos(ctx, home, aliases, filepath.Join(dir, base), depth+1)
		}
	}
}
