package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"automode-setup/apply"
	"automode-setup/cmd/setup/form"
	"automode-setup/draft/entry"
	"automode-setup/draft/memory"
	"automode-setup/scan/text"
)

// editor is the form of the edit command. It works on copies of the lists.
type editor struct {
	*app
	file          *apply.File
	readOnly      []apply.Scope // the managed files
	before, lists map[string][]string
	off           map[string]bool // lists whose built-ins the user switched off here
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
	e := &editor{app: a, file: file, readOnly: a.paths.ManagedScopes(file.Path), off: map[string]bool{},
		before: map[string][]string{}, lists: map[string][]string{},
		classifyAll: file.Doc.IsTrue(classifyAllPath), autoByDefault: file.Doc.String(defaultModePath) == "auto"}
	for _, list := range listNames {
		e.before[list], e.lists[list] = rulesOf(file.Doc, list), rulesOf(file.Doc, list)
	}
	for choice := 0; ; {
		var steps []func() error
		page := form.Page{Title: "Edit auto mode's configuration", Intro: file.Path, PickOne: true, Choice: choice}
		for _, list := range listNames {
			note := text.Count(len(apply.WithoutDefaults(e.lists[list])), "entry") + "; " + purposes[list]
			page.Rows, steps = append(page.Rows, form.Row{Label: list, Note: note}), append(steps, func() error { return e.editList(list) })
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
	var changed []string
	for _, list := range listNames {
		if !slices.Equal(e.before[list], e.lists[list]) {
			changed = append(changed, list)
		}
	}
	was := e.file.Doc
	action := apply.Action{Name: "edit", Edit: func(doc *apply.Doc, _ *memory.Memory) error {
		for _, list := range changed {
			if rules := rebase(e.before[list], e.lists[list], rulesOf(doc, list)); e.off[list] {
				doc.SetRulesWithoutDefaults(apply.List(list), rules)
			} else {
				setRules(doc, list, rules)
			}
		}
		e.applySwitches(was, doc)
		return nil
	}}
	change, err := e.preview(e.file, action)
	if err == nil && change.Changed && !e.yes && !e.dryRun {
		err = e.confirm("Save this change?", e.file, change, true)
	}
	if err == nil {
		change, err = e.conclude(e.file, action, change)
	}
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

// set changes a working list as the write will: "$defaults" comes with any change.
func (e *editor) set(list string, rules []string) {
	if slices.Equal(rules, e.lists[list]) {
		return
	}
	e.off[list] = e.off[list] && len(rules) > 0
	if !isPermissions(list) && !e.off[list] && !slices.Contains(rules, entry.Defaults) {
		rules = slices.Insert(rules, 0, entry.Defaults)
	}
	e.lists[list] = rules
}

func (e *editor) builtInsOn(list string) bool {
	return len(e.lists[list]) == 0 || slices.Contains(e.lists[list], entry.Defaults)
}

func (e *editor) editList(list string) error {
	for notice := ""; ; {
		var steps []func() error
		page := form.Page{Title: list + ": " + purposes[list], Intro: notice, PickOne: true, CanBack: true}
		row := func(r form.Row, step func() error) { page.Rows, steps = append(page.Rows, r), append(steps, step) }
		row(form.Row{Label: "Add an entry"}, func() error { return e.editEntry(list, len(e.lists[list])) })
		if list == string(apply.Environment) {
			row(form.Row{Label: "Open all in my editor", Note: "$EDITOR"}, e.openEditor)
		}
		path := list
		if isPermissions(list) {
			page.Intro = prefixCaveat + " " + notice
		} else {
			path = apply.List(list).Path()
			row(form.Row{Label: map[bool]string{true: "Switch the built-ins off", false: "Switch the built-ins on"}[e.builtInsOn(list)]},
				func() error { return e.switchBuiltIns(list) })
		}
		row(form.Row{Label: "Back"}, nil)
		for i, rule := range e.lists[list] {
			if rule != entry.Defaults {
				row(form.Row{Heading: "Your entries", Label: redact(rule), Detail: redact(rule)}, func() error { return e.chooseForEntry(list, i) })
			}
		}
		for _, r := range apply.Merged(e.readOnly, path) {
			row(form.Row{Heading: "Managed (read-only)", Label: redact(r.Text), Detail: redact(r.Text)},
				func() error { return refusal{fmt.Errorf("that entry is managed, in %s", r.File)} })
		}
		if err := e.terminal.Ask(e.ctx, &page); err != nil {
			return err
		} else if steps[page.Choice] == nil {
			return form.ErrBack
		}
		err := steps[page.Choice]()
		if notice = ""; errors.As(err, new(refusal)) {
			notice = "Not changed: " + err.Error() + "."
		} else if err != nil && !errors.Is(err, form.ErrBack) {
			return err
		}
	}
}

// refusal is shown on the list's page, and the form goes on.
type refusal struct{ error }

func (e *editor) chooseForEntry(list string, i int) error {
	page := form.Page{Title: list, Intro: redact(e.lists[list][i]), PickOne: true, CanBack: true,
		Rows: []form.Row{{Label: "Change"}, {Label: "Delete"}, {Label: "Back"}}}
	if err := e.terminal.Ask(e.ctx, &page); err != nil || page.Choice == 2 {
		return err
	}
	if page.Choice == 0 {
		return e.editEntry(list, i)
	}
	e.set(list, slices.Delete(slices.Clone(e.lists[list]), i, i+1))
	return nil
}

// editEntry changes entry i, or adds one if i is past the end.
func (e *editor) editEntry(list string, i int) error {
	rules := slices.Clone(e.lists[list])
	input := &form.Input{Title: "Entry", Placeholder: "in plain words", Validate: func(s string) error {
		if s == "" {
			return nil
		}
		return validateEntry(list, s)
	}}
	if isPermissions(list) {
		input.Placeholder = "Bash(terraform destroy *)"
	}
	if i < len(rules) {
		input.Value = oneLine(rules[i])
	}
	shown := input.Value
	err := e.terminal.Ask(e.ctx, &form.Page{Title: list + ": " + purposes[list], Input: input, CanBack: true})
	if err == nil && input.Value != "" && input.Value != shown && !slices.Contains(rules, input.Value) {
		e.set(list, slices.Replace(rules, i, min(i+1, len(rules)), input.Value))
	}
	return err
}

func (e *editor) switchBuiltIns(list string) error {
	own := apply.WithoutDefaults(e.lists[list])
	if !e.builtInsOn(list) {
		e.off[list], e.lists[list] = false, slices.Insert(own, 0, entry.Defaults)
		return nil
	}
	if len(own) == 0 {
		return refusal{errors.New("add an entry first; Claude Code takes an empty list for its built-in one")}
	}
	page := form.Page{Title: "Switch off the built-in " + list + " entries?", PickOne: true, CanBack: true,
		Intro: "Warning: you lose " + apply.List(list).BuiltIns() + ", and what Claude Code adds to them later.",
		Rows:  []form.Row{{Label: "Keep them on"}, {Label: "Switch them off"}}}
	if slices.Contains(apply.Texts(apply.Merged(e.readOnly, apply.List(list).Path())), entry.Defaults) {
		page.Intro += " Managed settings keep them on all the same."
	}
	err := e.terminal.Ask(e.ctx, &page)
	if err == nil && page.Choice == 1 {
		e.off[list], e.lists[list] = true, own
	}
	return err
}
