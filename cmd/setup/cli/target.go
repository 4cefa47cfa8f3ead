package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"automode-setup/apply"
	"automode-setup/scan"
)

// TargetFlags gives every command --settings and --managed, and finds the
// user's folders before it runs.
func (e *Env) TargetFlags(root *cobra.Command) {
	root.PersistentFlags().StringVar(&e.Settings, "settings", "", "work on `FILE` instead of your user settings")
	root.PersistentFlags().BoolVar(&e.Managed, "managed", false, "with --settings: the file is a drop-in for everyone")
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) (err error) {
		switch {
		case strings.Contains(command.CommandPath(), "completion"):
			return nil
		case e.Settings == "" && command.Flags().Changed("settings"):
			return Usage("--settings needs a file")
		case e.Settings == "" && e.Managed:
			return Usage("--managed needs --settings FILE, the drop-in to write")
		}
		if e.Paths, err = apply.Locate(); err != nil || e.Settings == "" {
			return err
		}
		if err := e.Paths.Editable(e.Settings); err != nil {
			return Usage("%w", err)
		}
		return nil
	}
}

// SettingsPath is the file being worked on.
func (e *Env) SettingsPath() string {
	path, _ := filepath.Abs(cmp.Or(e.Settings, e.Paths.Settings()))
	return path
}

// Scopes puts the file being worked on before the managed ones.
func (e *Env) Scopes() []apply.Scope {
	scope := apply.User
	if e.Managed {
		scope = apply.Managed
	}
	return append([]apply.Scope{apply.Load(scope, e.SettingsPath())}, e.Paths.ManagedScopes(e.SettingsPath())...)
}

// ProjectScopes loads the settings of the project around the working directory.
func (e *Env) ProjectScopes() []apply.Scope {
	root := scan.Root(".", e.Paths.Home)
	if root == "" {
		return nil
	}
	return apply.ProjectScopes(root, e.SettingsPath())
}

// Faults words what Claude Code would not load.
func Faults(scopes []apply.Scope) []string {
	warnings := []string{}
	for _, s := range scopes {
		if s.Err != nil {
			warnings = append(warnings, fmt.Sprintf("%s: %v; Claude Code does not load it as written", s.Path, s.Err))
		}
	}
	return warnings
}

// takesEffect says what makes Claude Code read the file, or "" if it does so already.
func (e *Env) takesEffect() string {
	path := e.SettingsPath()
	switch {
	case e.Paths.Reads(path):
		return ""
	case e.Managed:
		return "This file takes effect once each machine has it in " + e.Paths.DropIns() + ", under a name that ends in .json."
	}
	return "This file takes effect once it is linked or copied to " + e.Paths.Settings() + ", or for one session with:\n" +
		"  claude --settings " + ShellQuote(path)
}
