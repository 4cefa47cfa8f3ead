// Package add is the command that adds one entry or rule.
package add

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"automode-setup/apply"
	"automode-setup/apply/check"
	"automode-setup/cmd/setup/cli"
	"automode-setup/draft/memory"
)

// Options are the command's arguments and flags.
type Options struct {
	Env  *cli.Env
	Mode cli.Mode
	List apply.List
	Text string
}

// New returns the command.
func New(env *cli.Env) *cobra.Command {
	o := Options{Env: env}
	names := cli.ListNames(cli.Editable)
	command := &cobra.Command{
		Use:       "add LIST TEXT",
		Short:     "Add one entry or rule",
		Long:      "Add one entry or rule. LIST is one of:\n  " + strings.Join(names, ", "),
		Example:   "  " + env.Name() + " add soft_deny 'Never run migrations outside the migrations CLI'",
		Args:      cli.Takes(2, "a list and one quoted text"),
		ValidArgs: names,
		RunE: func(command *cobra.Command, args []string) (err error) {
			if o.List, err = cli.ParseList(args[0], names); err != nil {
				return err
			}
			o.Text = args[1]
			return o.run(command.Context())
		},
	}
	cli.ModeFlags(command, &o.Mode)
	return command
}

func (o Options) run(ctx context.Context) error {
	warnings, err := check.NewEntry(o.List, o.Text)
	if err != nil {
		return cli.Usage("%w", err)
	}
	if o.List.Permissions() && !o.Mode.DryRun {
		if unknown := check.UnknownTools(ctx, []string{o.Text}); len(unknown) > 0 {
			return cli.Usage("that rule would never match: Claude Code has no tool %s; a command is written Bash(git push *)", unknown[0])
		}
	}
	o.Env.Out.Warn(warnings...)
	return o.Env.ChangeLists(ctx, o.Mode, apply.Action{Name: "add", Edit: func(doc *apply.Doc, _ *memory.Memory) error {
		doc.AddRules(o.List, o.Text)
		return nil
	}})
}
