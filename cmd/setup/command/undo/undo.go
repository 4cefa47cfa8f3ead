// Package undo is the command that takes back the last write.
package undo

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"automode-setup/apply"
	"automode-setup/cmd/setup/cli"
)

// Options are the command's flags.
type Options struct {
	Env  *cli.Env
	Mode cli.Mode
}

// New returns the command.
func New(env *cli.Env) *cobra.Command {
	o := Options{Env: env}
	command := &cobra.Command{
		Use:   "undo",
		Short: "Take back the last write",
		Long: fmt.Sprintf("Take back this program's last write, and keep what others changed since.\n"+
			"Run it again to go further back, up to %d writes.", apply.MaxSteps),
		Args: cli.NoArguments,
		RunE: func(command *cobra.Command, _ []string) error { return o.run(command.Context()) },
	}
	cli.ModeFlags(command, &o.Mode)
	return command
}

func (o Options) run(ctx context.Context) error {
	file, err := o.Env.Open(o.Mode)
	if err != nil {
		return err
	}
	action, err := file.Undo()
	if errors.Is(err, apply.ErrNothingToUndo) {
		return fmt.Errorf("%w: no write to %s is on record", err, file.Path)
	} else if err != nil {
		return err
	}
	o.Env.Out.Say("Undoing the %s.", action.Name)
	_, err = o.Env.Save(ctx, cli.Write{File: file, Action: action, Mode: o.Mode})
	return err
}
