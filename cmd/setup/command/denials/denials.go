// Package denials is the command that lists what the classifier blocked, and offers fixes.
package denials

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"automode-setup/apply"
	"automode-setup/cmd/setup/cli"
	"automode-setup/draft/denial"
	"automode-setup/scan/name"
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
			"program, subcommand and target are shown.",
		Args: cli.Folders,
		RunE: func(command *cobra.Command, dirs []string) error {
			o.Dirs = dirs
			return o.run(command.Context())
		},
	}
	command.Flags().BoolVar(&o.Everywhere, "all-projects", false, "count the blocks in every project")
	cli.JSONFlag(command, &o.JSON)
	cli.SinceFlag(command, &o.Since)
	return command
}

func (o Options) run(ctx context.Context) error {
	found, err := o.read(ctx)
	if err != nil {
		return err
	}
	scopes := o.Env.Scopes()
	texts := func(list apply.List) []string { return apply.Texts(apply.Merged(scopes, list.Path())) }
	var projects []denial.Project
	for _, p := range found.Projects {
		no := func(name.Name) bool { return false }
		projects = append(projects, denial.Project{Project: p, Vouched: no, Barred: no})
	}
	denials := denial.Group(projects, denial.Settings{Environment: texts(apply.Environment), Allow: texts(apply.Allow),
		Denies: slices.Concat(texts(apply.SoftDeny), texts(apply.HardDeny))})
	warnings := append(cli.Faults(scopes), found.Warnings...)
	o.Env.Out.Warn(warnings...)
	return o.report(found, denials, warnings)
}
