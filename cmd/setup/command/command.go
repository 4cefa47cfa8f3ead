// Package command puts the commands together, and turns their errors into exit
// codes. Each command is a package below this one, with a New function that
// takes the cli.Env and binds the flags to its Options.
package command

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"automode-setup/cmd/setup/cli"
	"automode-setup/cmd/setup/command/add"
	"automode-setup/cmd/setup/command/check"
	"automode-setup/cmd/setup/command/denials"
	"automode-setup/cmd/setup/command/edit"
	"automode-setup/cmd/setup/command/remind"
	"automode-setup/cmd/setup/command/remove"
	"automode-setup/cmd/setup/command/reset"
	"automode-setup/cmd/setup/command/show"
	"automode-setup/cmd/setup/command/status"
	"automode-setup/cmd/setup/command/undo"
	"automode-setup/cmd/setup/command/why"
	"automode-setup/cmd/setup/command/wizard"
	"automode-setup/cmd/setup/form"
)

const (
	exitFailed    = 1
	exitUsage     = 2
	exitCancelled = 130
)

// Run runs one command line, and returns its exit code.
func Run(ctx context.Context, env *cli.Env, version string, args []string) int {
	root := newRoot(env)
	root.Version = version
	root.SetArgs(args)
	command, err := root.ExecuteContextC(ctx)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, form.ErrCancelled) || errors.Is(err, context.Canceled):
		env.Out.Say("Cancelled. Nothing was written.")
		return exitCancelled
	case errors.As(err, new(cli.UsageError)):
		env.Out.Say("error: %v\nRun '%s --help' for usage.", err, command.CommandPath())
		return exitUsage
	case !errors.Is(err, cli.ErrReported):
		env.Out.Say("error: %v", err)
	}
	return exitFailed
}

func newRoot(env *cli.Env) *cobra.Command {
	cobra.EnableCommandSorting = false
	root := wizard.New(env)
	root.AddCommand(
		status.New(env),
		why.New(env),
		check.New(env),
		show.New(env),
		edit.New(env),
		add.New(env),
		remove.New(env),
		denials.New(env),
		remind.New(env),
		undo.New(env),
		reset.New(env),
	)
	for _, command := range append(root.Commands(), root) {
		command.Flags().SortFlags = false
	}
	root.SetOut(env.Out.Stdout)
	root.SetErr(env.Out.Stderr)
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		if strings.Contains(err.Error(), "flag: ' '") { // an entry in the "- Label: value" style
			return cli.Usage("put -- before a text that starts with a dash, and the flags before that")
		}
		return cli.Usage("%w", err)
	})
	env.TargetFlags(root)
	return root
}
