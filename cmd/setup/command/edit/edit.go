// Package edit is the command that changes entries, rules and switches in a form.
package edit

import (
	"context"
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"automode-setup/apply"
	"automode-setup/cmd/setup/cli"
	"automode-setup/cmd/setup/form"
	"automode-setup/draft/memory"
	"automode-setup/scan/text"
)

// editor is the form of the edit command. It works on copies of the lists.
type editor struct {
	env           *cli.Env
	mode          cli.Mode
	file          *apply.File
	readOnly      []apply.Scope // the managed files
	before, lists map[apply.List][]string
	off           map[apply.List]bool // lists whose built-ins the user switched off here
	classifyAll   bool
	autoByDefault bool
	refusedText   string // what $EDITOR last returned, if it was refused
}

// Options are the command's flags.
type Options struct {
	Env  *cli.Env
	Mode cli.Mode
}

// New returns the command.
func New(env *cli.Env) *cobra.Command {
	o := Options{Env: env}
	command := &cobra.Command{
		Use:   "edit",
		Short: "Change entries, rules and switches in a form",
		Args:  cli.NoArguments,
		RunE:  func(command *cobra.Command, _ []string) error { return o.run(command.Context()) },
	}
	cli.ModeFlags(command, &o.Mode)
	command.Flags().Lookup("dry-run").Usage = "end by printing the diff; write nothing"
	command.Flags().Lookup("yes").Usage = "end by saving, without the last question"
	return command
}

func (o Options) run(ctx context.Context) error {
	if o.Env.Form == nil {
		return cli.Usage("edit needs a terminal; from a script, use add and remove with --yes or --dry-run")
	}
	file, err := o.Env.OpenUsable(ctx, o.Mode)
	if err != nil {
		return err
	}
	e := &editor{env: o.Env, mode: o.Mode, file: file, readOnly: file.Managed, off: map[apply.List]bool{},
		before: map[apply.List][]string{}, lists: map[apply.List][]string{},
		classifyAll: file.Doc.IsTrue(apply.ClassifyAllPath), autoByDefault: file.Doc.String(apply.DefaultModePath) == "auto"}
	for _, list := range cli.Editable {
		e.before[list], e.lists[list] = file.Doc.Rules(list), file.Doc.Rules(list)
	}
	for choice := 0; ; {
		var steps []func() error
		page := form.Page{Title: "Edit auto mode's configuration", Intro: file.Path, PickOne: true, Choice: choice}
		for _, list := range cli.Editable {
			note := text.Count(len(apply.WithoutDefaults(e.lists[list])), "entry") + "; " + cli.Purposes[list]
			page.Rows, steps = append(page.Rows, form.Row{Label: string(list), Note: note}), append(steps, func() error { return e.editList(ctx, list) })
		}
		page.Rows = append(page.Rows, form.Row{Label: "Switches", Note: "default mode, shell commands, checkpoints"},
			form.Row{Label: "Review and save"}, form.Row{Label: "Cancel"})
		steps = append(steps, func() error { return e.editSwitches(ctx) }, func() error { return e.review(ctx) }, func() error { return form.ErrCancelled })
		if err := o.Env.Form.Ask(ctx, &page); err != nil {
			return err
		}
		choice = page.Choice
		if err := steps[choice](); !errors.Is(err, form.ErrBack) {
			return err
		}
	}
}

func (e *editor) review(ctx context.Context) error {
	var changed []apply.List
	for _, list := range cli.Editable {
		if !slices.Equal(e.before[list], e.lists[list]) {
			changed = append(changed, list)
		}
	}
	was := e.file.Doc
	action := apply.Action{Name: "edit", Edit: func(doc *apply.Doc, _ *memory.Memory) error {
		for _, list := range changed {
			if rules := apply.Merge(e.before[list], e.lists[list], doc.Rules(list)); e.off[list] {
				doc.SetRulesWithoutDefaults(list, rules)
			} else {
				doc.SetRules(list, rules)
			}
		}
		e.applySwitches(was, doc)
		return nil
	}}
	change, err := e.env.Save(ctx, cli.Write{File: e.file, Action: action, Mode: e.mode, CanBack: true})
	if err == nil {
		e.env.AfterEdit(change)
	}
	return err
}
