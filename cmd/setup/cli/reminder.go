package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"automode-setup/apply"
)

// Reminder returns the hook that runs this program when a session starts, or
// says why there cannot be one. Doc.SetReminder puts it into the settings.
func (e *Env) Reminder() (apply.Reminder, error) {
	if e.Managed {
		return apply.Reminder{}, Usage("the reminder is personal, so it cannot go with --managed")
	}
	// Links stay unresolved: a package manager keeps the link, and moves what it leads to with each upgrade.
	program, err := exec.LookPath(e.Program)
	if err == nil || errors.Is(err, exec.ErrDot) {
		program, err = filepath.Abs(program)
	}
	if err != nil {
		return apply.Reminder{}, fmt.Errorf("cannot tell where this program is: %w", err)
	}
	if e.UnderGoRun() || inTemporaryFolder(program) {
		return apply.Reminder{}, fmt.Errorf("%s is a temporary file, and the hook would outlive it; install the program, and run that copy", program)
	}
	words := append([]string{program}, strings.Fields(apply.ReminderArguments)...)
	if !e.Paths.Reads(e.SettingsPath()) {
		words = append(words, "--settings", e.SettingsPath())
	}
	return hookFor(words), nil
}

func inTemporaryFolder(path string) bool {
	temporary, _ := filepath.EvalSymlinks(os.TempDir())
	path, _ = filepath.EvalSymlinks(path)
	relative, err := filepath.Rel(temporary, path)
	return temporary != "" && err == nil && filepath.IsLocal(relative)
}

// hookFor builds a command that exits 0 even once the program has been uninstalled.
func hookFor(words []string) (hook apply.Reminder) {
	quoted := make([]string, len(words))
	for i := range words {
		words[i] = filepath.ToSlash(words[i])
		quoted[i] = ShellQuote(words[i])
	}
	hook.Command = strings.Join(quoted, " ") + "; exit 0"
	// On Windows, Claude Code uses Git Bash or PowerShell, and only a command without quotes suits both.
	if runtime.GOOS == "windows" && !slices.Equal(words, quoted) {
		hook.Command, hook.Shell = "& "+hook.Command, "powershell"
	}
	return hook
}
