package cli

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Name is what the program is called in its help.
func (e *Env) Name() string { return strings.TrimSuffix(filepath.Base(e.Program), ".exe") }

// Command words a command of ours for the user to paste into a shell. It works
// on the same settings file as this run.
func (e *Env) Command(args ...string) string {
	var target []string
	if e.Settings != "" {
		target = append(target, "--settings", e.Settings)
	}
	if e.Managed {
		target = append(target, "--managed")
	}
	end := slices.Index(args, "--")
	if end < 0 {
		end = len(args)
	}
	words := []string{e.invocation()}
	for _, arg := range slices.Concat(args[:end], target, args[end:]) {
		words = append(words, ShellQuote(arg))
	}
	return strings.Join(words, " ")
}

// UnderGoRun reports whether the program is one that "go run" keeps in its cache or a temporary folder.
func (e *Env) UnderGoRun() bool {
	return regexp.MustCompile(`[/\\](go-build\d*|[0-9a-f]{64}-d)[/\\]`).MatchString(e.Program)
}

// invocation is the shortest way to run this program again.
func (e *Env) invocation() string {
	if e.UnderGoRun() {
		return "go run ./cmd/setup"
	}
	program := e.Program
	if onPath, err := exec.LookPath(e.Name()); err == nil && onPath == program {
		program = e.Name()
	}
	quoted := ShellQuote(program)
	if runtime.GOOS == "windows" && quoted != program {
		return "& " + quoted // or PowerShell takes it for a string
	}
	return quoted
}

var plainInPowerShell = regexp.MustCompile(`^[\w./\\:-]+$`)

// ShellQuote quotes a word for Bash, or on Windows for PowerShell.
func ShellQuote(word string) string {
	if runtime.GOOS == "windows" {
		if plainInPowerShell.MatchString(word) {
			return word
		}
		return "'" + strings.ReplaceAll(word, "'", "''") + "'"
	}
	quoted, _ := syntax.Quote(word, syntax.LangBash) // only a NUL fails, and no argument holds one
	return quoted
}
