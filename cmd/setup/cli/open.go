package cli

import (
	"context"

	"automode-setup/apply"
)

// OpenToRead opens the settings for a command that does not write.
func (e *Env) OpenToRead() (*apply.File, error) { return e.Paths.Open(e.SettingsPath(), e.Managed) }

// Open opens the settings for a change, once it is clear that one can be confirmed.
func (e *Env) Open(mode Mode) (*apply.File, error) {
	if e.Form == nil && mode.Asks() {
		return nil, Usage("there is no terminal to ask on; pass --dry-run to see the change, or --yes to save it")
	}
	file, err := e.OpenToRead()
	if err != nil {
		return nil, err
	}
	file.Waiting = func() { e.Out.Say("Waiting for another program to release %s.lock", file.Path) }
	e.Out.Warn(file.Warnings...)
	if reason := file.ReadOnly(); reason != "" {
		e.Out.Warn(reason + ", so the change can only be printed. If the file is generated, pass its source to --settings, " +
			"or copy the plain list from the environment field of: " + e.Command("--dry-run", "--json"))
	}
	return file, nil
}

// OpenUsable also refuses a file that Claude Code ignores. A dry run starts no program to find that out.
func (e *Env) OpenUsable(ctx context.Context, mode Mode) (*apply.File, error) {
	file, err := e.Open(mode)
	if err != nil {
		return nil, err
	}
	if mode.DryRun {
		return file, file.Usable()
	}
	return file, file.Loads(ctx)
}
