package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"automode-setup/apply"
	"automode-setup/cmd/setup/form"
	"automode-setup/draft/memory"
	"automode-setup/scan/text"
)

// editor is the form of the edit command. It works on copies of the lists.
type editor struct {
	*app
	file          *apply.File
	readOnly      []apply.Scope // the managed files
	before, lists map[apply.List][]string
	off           map[apply.List]bool // lists whose built-ins the user switched off here
	classifyAll   bool
	autoByDefault bool
	draftText     string // what $EDITOR last returned, if it was refused
}

func (a *app) editCommand() *cobra.Command {
	command := a.writes(&cobra.Command{
		Use:   "edit",
		Short: "Change entries, rules and switches in a form",
		Args:  noArguments,
		RunE:  func(*cobra.Command, []string) error { return a.edit() },
	})
	command.Flags().Lookup("dry-run").Usage = "end by printing the diff; write nothing"
	command.Flags().Lookup("yes").Usage = "end by saving, without the last question"
	return command
}

func (a *app) edit() error {
	if a.terminal == nil {
		return usage("edit needs a terminal; from a script, use add and remove with --yes or --dry-run")
	}
	file, err := a.openUsable()
	if err != nil {
		return err
	}
	e := &editor{app: a, file: file, readOnly: a.paths.ManagedScopes(file.Path), off: map[apply.List]bool{},
		before: map[apply.List][]string{}, lists: map[apply.List][]string{},
		classifyAll: file.Doc.IsTrue(classifyAllPath), autoByDefault: file.Doc.String(defaultModePath) == "auto"}
	for _, list := range editable {
		e.before[list], e.lists[list] = file.Doc.Rules(list), file.Doc.Rules(list)
	}
	for choice := 0; ; {
		var steps []func() error
		page := form.Page{Title: "Edit auto mode's configuration", Intro: file.Path, PickOne: true, Choice: choice}
		for _, list := range editable {
			note := text.Count(len(apply.WithoutDefaults(e.lists[list])), "entry") + "; " + purposes[list]
			page.Rows, steps = append(page.Rows, form.Row{Label: string(list), Note: note}), append(steps, func() error { return e.editList(list) })
		}
		page.Rows = append(page.Rows, form.Row{Label: "Switches", Note: "default mode, shell commands, checkpoints"},
			form.Row{Label: "Review and save"}, form.Row{Label: "Cancel"})
		steps = append(steps, e.editSwitches, e.review, func() error { return form.ErrCancelled })
		if err := a.terminal.Ask(a.ctx, &page); err != nil {
			return err
		}
		choice = page.Choice
		if err := steps[choice](); !errors.Is(err, form.ErrBack) {
			return err
		}
	}
}

func (e *editor) review() error {
	var changed []apply.List
	for _, list := range editable {
		if !slices.Equal(e.before[list], e.lists[list]) {
			changed = append(changed, list)
		}
	}
	was := e.file.Doc
	action := apply.Action{Name: "edit", Edit: func(doc *apply.Doc, _ *memory.Memory) error {
		for _, list := range changed {
			if rules := rebase(e.before[list], e.lists[list], doc.Rules(list)); e.off[list] {
				doc.SetRulesWithoutDefaults(list, rules)
			} else {
				doc.SetRules(list, rules)
			}
		}
		e.applySwitches(was, doc)
		return nil
	}}
	change, err := e.commit(e.file, action, true)
	if err == nil {
		e.afterEdit(changed, change)
	}
	return err
}

// rebase carries the user's edit of a list over to what the file holds now.
func rebase(before, edited, now []string) []string {
	if slices.Equal(before, now) {
		return edited
	}
	kept := slices.DeleteFunc(slices.Clone(edited), func(rule string) bool { return slices.Contains(before, rule) && !slices.Contains(now, rule) })
	for _, rule := range now {
		if !slices.Contains(before, rule) && !slices.Contains(kept, rule) {
			kept = append(kept, rule)
		}
	}
	return kept
}
