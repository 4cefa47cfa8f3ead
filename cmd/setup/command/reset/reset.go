// Package reset is the command that removes autoMode from the settings.
package reset

import (
	"context"

	"github.com/spf13/cobra"

	"automode-setup/apply"
	"automode-setup/cmd/setup/cli"
	"automode-setup/draft/memory"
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
		Use:   "reset",
		Short: "Remove autoMode from the settings",
		Long:  "Remove autoMode from the settings, and forget your answers. Every other setting\nstays, and undo brings it all back.",
		Args:  cli.NoArguments,
		RunE:  func(command *cobra.Command, _ []string) error { return o.run(command.Context()) },
	}
	cli.ModeFlags(command, &o.Mode)
	return command
}

func (o Options) run(ctx context.Context) error {
	file, err := o.Env.Open(o.Mode)
	if err != nil {
		return err
	}
	action := apply.Action{Name: "reset", Edit: func(doc *apply.Doc, m *memory.Memory) error {
		doc.Delete("autoMode")
		*m = memory.Memory{}
		return nil
	}}
	write := cli.Write{File: file, Action: action, Mode: o.Mode}
	if file.Doc.Reminder().Command != "" {
		write.Notes = []string{"The reminder stays on until you run: " + o.Env.Command("remind", "off")}
	}
	_, err = o.Env.Save(ctx, write)
	return err
}
