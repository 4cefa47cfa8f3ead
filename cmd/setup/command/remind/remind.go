// Package remind is the command that switches the reminder on and off, and the
// SessionStart hook that the reminder is.
package remind

import (
	"context"
	"strings"

	"github.com/spf13/cobra"

	"automode-setup/apply"
	"automode-setup/cmd/setup/cli"
	"automode-setup/draft/memory"
)

// Options are the command's argument and flags.
type Options struct {
	Env  *cli.Env
	Mode cli.Mode
	On   bool
}

// New returns the command.
func New(env *cli.Env) *cobra.Command {
	o := Options{Env: env}
	command := &cobra.Command{
		Use:   "remind {on | off}",
		Short: "Be told when a project has something new",
		Long: "Add or remove a SessionStart hook that tells you, in one line, when your project\n" +
			"has something new. It says each thing once, and only in your own projects. It\n" +
			"gives the model nothing and changes no setting. Your other hooks stay as they are.",
		Args:      cli.Takes(1, "on or off"),
		ValidArgs: []string{"on", "off"},
		RunE: func(command *cobra.Command, args []string) error {
			state := strings.ToLower(args[0])
			if o.On = state == "on"; !o.On && state != "off" {
				return cli.Usage("remind takes on or off")
			}
			return o.run(command.Context())
		},
	}
	cli.ModeFlags(command, &o.Mode)
	command.AddCommand(newHook(env))
	return command
}

func (o Options) run(ctx context.Context) (err error) {
	var hook apply.Reminder
	name := "remind off"
	if o.On {
		name = "remind on"
		if hook, err = o.Env.Reminder(); err != nil {
			return err
		}
	}
	file, err := o.Env.OpenUsable(ctx, o.Mode)
	if err != nil {
		return err
	}
	write := cli.Write{File: file, Mode: o.Mode, Action: apply.Action{Name: name, Edit: func(doc *apply.Doc, _ *memory.Memory) error {
		doc.SetReminder(hook)
		return nil
	}}}
	for _, scope := range o.Env.Scopes() {
		if o.On && (scope.Doc.IsTrue("disableAllHooks") || scope.Name == apply.Managed && scope.Doc.IsTrue("allowManagedHooksOnly")) {
			write.Notes = append(write.Notes, scope.Path+" keeps your hooks from running, so the reminder will stay silent.")
		}
	}
	_, err = o.Env.Save(ctx, write)
	return err
}
