// Package denials is the command that lists what the classifier blocked, and offers fixes.
package denials

import (
	"context"

	"github.com/spf13/cobra"

	"automode-setup/apply"
	"automode-setup/cmd/setup/cli"
	"automode-setup/cmd/setup/drafting"
)

// Options are the command's arguments and flags.
type Options struct {
	Env        *cli.Env
	Mode       cli.Mode
	Dirs       []string
	Since      cli.Period
	JSON       bool
	Everywhere bool
	Fix        bool
}

// New returns the command.
func New(env *cli.Env) *cobra.Command {
	o := Options{Env: env}
	command := &cobra.Command{
		Use:   "denials [DIR...]",
		Short: "List what the classifier blocked, and what would fix it",
		Long: "List what auto mode's classifier blocked in this project, and what would fix it.\n" +
			"Outages, deny rules and your own refusals do not count. Of a command, only its\n" +
			"program, subcommand and target are shown.\n\n" +
			"With --fix, everything starts unticked. --yes saves no rule, and an entry only\n" +
			"if the wizard's --yes would save it too.",
		Args: cli.Folders,
		RunE: func(command *cobra.Command, dirs []string) error {
			o.Dirs = dirs
			return o.run(command.Context())
		},
	}
	command.Flags().BoolVar(&o.Everywhere, "all-projects", false, "count the blocks in every project")
	command.Flags().BoolVar(&o.Fix, "fix", false, "choose entries and narrow rules that would clear them")
	cli.ModeFlags(command, &o.Mode)
	cli.JSONFlag(command, &o.JSON)
	cli.SinceFlag(command, &o.Since)
	return command
}

func (o Options) run(ctx context.Context) error {
	switch {
	case !o.Fix && !o.Mode.Asks():
		return cli.Usage("--dry-run and --yes go with --fix")
	case o.Fix && o.JSON:
		return cli.Usage("--fix has no JSON; without it, --json lists each entry and rule on offer")
	case o.Fix && o.Env.Managed:
		return cli.Usage("--fix works from your own transcripts, which a --managed file never draws on")
	}
	file, err := o.open(ctx)
	if err != nil {
		return err
	}
	r, err := o.read(ctx, file)
	if err != nil {
		return err
	}
	o.Env.Out.Warn(r.warnings...)
	if o.Fix {
		return o.fix(ctx, file, r)
	}
	return o.report(r)
}

// open needs valid settings only for --fix. A listing goes on with empty ones, and read warns of that.
func (o Options) open(ctx context.Context) (*apply.File, error) {
	if o.Fix {
		return o.Env.OpenUsable(ctx, o.Mode)
	}
	if file, err := o.Env.OpenToRead(); err == nil {
		return file, nil
	}
	empty, err := apply.Parse(nil)
	return &apply.File{Path: o.Env.SettingsPath(), Doc: empty, Managed: o.Env.Paths.ManagedScopes(o.Env.SettingsPath())}, err
}

// command repeats this one with more flags.
func (o Options) command(flags ...string) string {
	if o.Everywhere {
		flags = append(flags, "--all-projects")
	}
	return o.Env.Command(drafting.Options{Dirs: o.Dirs, Since: o.Since}.Args(append([]string{"denials"}, flags...)...)...)
}
