package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"automode-setup/apply"
	"automode-setup/draft/memory"
)

func (a *app) undoCommand() *cobra.Command {
	return a.writes(&cobra.Command{
		Use:   "undo",
		Short: "Take back the last write",
		Long: fmt.Sprintf("Take back this program's last write, and keep what others changed since.\n"+
			"Run it again to go further back, up to %d writes.", apply.MaxSteps),
		Args: noArguments,
		RunE: func(*cobra.Command, []string) error {
			file, err := a.open()
			if err != nil {
				return err
			}
			action, err := file.Undo()
			if errors.Is(err, apply.ErrNothingToUndo) {
				return fmt.Errorf("%w: no write to %s is on record", err, file.Path)
			} else if err != nil {
				return err
			}
			a.say("Undoing the %s.", action.Name)
			_, err = a.commit(file, action, false)
			return err
		},
	})
}

func (a *app) resetCommand() *cobra.Command {
	return a.writes(&cobra.Command{
		Use:   "reset",
		Short: "Remove autoMode from the settings",
		Long:  "Remove autoMode from the settings, and forget your answers. Every other setting\nstays, and undo brings it all back.",
		Args:  noArguments,
		RunE: func(*cobra.Command, []string) error {
			file, err := a.open()
			if err != nil {
				return err
			}
			_, err = a.commit(file, apply.Action{Name: "reset", Edit: func(doc *apply.Doc, m *memory.Memory) error {
				doc.Delete("autoMode")
				*m = memory.Memory{}
				return nil
			}}, false)
			return err
		},
	})
}
