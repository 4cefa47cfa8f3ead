package edit

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"automode-setup/apply"
	"automode-setup/apply/secret"
	"automode-setup/cmd/setup/cli"
	"automode-setup/cmd/setup/form"
	"automode-setup/cmd/setup/output"
	"automode-setup/draft/entry"
)

// set changes a working list as the write will: "$defaults" comes with any change.
func (e *editor) set(list apply.List, rules []string) {
	if slices.Equal(rules, e.lists[list]) {
		return
	}
	e.off[list] = e.off[list] && len(rules) > 0
	if !list.Permissions() && !e.off[list] && !slices.Contains(rules, entry.Defaults) {
		rules = slices.Insert(rules, 0, entry.Defaults)
	}
	if e.lists[list] = rules; list == apply.Environment {
		e.refusedText = "" // it lacks this change
	}
}

func (e *editor) editList(ctx context.Context, list apply.List) error {
	for notice := ""; ; {
		var steps []func() error
		page := form.Page{Title: cli.Heading(list), Intro: notice, PickOne: true, CanBack: true}
		row := func(r form.Row, step func() error) { page.Rows, steps = append(page.Rows, r), append(steps, step) }
		row(form.Row{Label: "Add an entry"}, func() error { return e.editEntry(ctx, list, len(e.lists[list])) })
		if list == apply.Environment {
			row(form.Row{Label: "Open all in my editor", Note: "$EDITOR"}, e.openEditor)
		}
		if list.Permissions() {
			page.Intro = cli.PrefixCaveat + " " + notice
		} else {
			row(form.Row{Label: "Switch the built-ins " + output.OnOrOff(!apply.BuiltInsOn(e.lists[list]))}, func() error { return e.switchBuiltIns(ctx, list) })
		}
		row(form.Row{Label: "Back"}, nil)
		for i, rule := range e.lists[list] {
			if rule != entry.Defaults {
				row(form.Row{Label: secret.Redact(rule), Detail: secret.Redact(rule)}, func() error { return e.chooseForEntry(ctx, list, i) })
			}
		}
		for _, r := range apply.Merged(e.readOnly, list) {
			row(form.Row{Label: "(managed) " + secret.Redact(r.Text), Detail: secret.Redact(r.Text)},
				func() error { return refusal{fmt.Errorf("that entry is managed, in %s", r.File)} })
		}
		if err := e.env.Form.Ask(ctx, &page); err != nil {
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

func (e *editor) chooseForEntry(ctx context.Context, list apply.List, i int) error {
	page := form.Page{Title: string(list), Intro: secret.Redact(e.lists[list][i]), PickOne: true, CanBack: true,
		Rows: []form.Row{{Label: "Change"}, {Label: "Delete"}, {Label: "Back"}}}
	if err := e.env.Form.Ask(ctx, &page); err != nil || page.Choice == 2 {
		return err
	}
	if page.Choice == 0 {
		return e.editEntry(ctx, list, i)
	}
	e.set(list, slices.Delete(slices.Clone(e.lists[list]), i, i+1))
	return nil
}

// editEntry changes entry i, or adds one if i is past the end.
func (e *editor) editEntry(ctx context.Context, list apply.List, i int) error {
	rules := slices.Clone(e.lists[list])
	input := &form.Input{Title: "Entry", Placeholder: "in plain words", Validate: func(s string) error {
		if s == "" {
			return nil
		}
		return cli.ValidateEntry(list, s)
	}}
	if list.Permissions() {
		input.Placeholder = "Bash(terraform destroy *)"
	}
	if i < len(rules) {
		input.Value = oneLine(rules[i])
	}
	shown := input.Value
	err := e.env.Form.Ask(ctx, &form.Page{Title: cli.Heading(list), Input: input, CanBack: true})
	if err == nil && input.Value != "" && input.Value != shown && !slices.Contains(rules, input.Value) {
		e.set(list, slices.Replace(rules, i, min(i+1, len(rules)), input.Value))
	}
	return err
}

func (e *editor) switchBuiltIns(ctx context.Context, list apply.List) error {
	own := apply.WithoutDefaults(e.lists[list])
	if !apply.BuiltInsOn(e.lists[list]) {
		e.off[list], e.lists[list] = false, slices.Insert(own, 0, entry.Defaults)
		return nil
	}
	if len(own) == 0 {
		return refusal{errors.New("add an entry first; Claude Code takes an empty list for its built-in one")}
	}
	page := form.Page{Title: "Switch off the built-in " + string(list) + " entries?", PickOne: true, CanBack: true,
		Intro: "Warning: you lose " + list.BuiltIns() + ", and what Claude Code adds to them later.",
		Rows:  []form.Row{{Label: "Keep them on"}, {Label: "Switch them off"}}}
	if slices.Contains(apply.MergedTexts(e.readOnly, list), entry.Defaults) {
		page.Intro += " Managed settings keep them on all the same."
	}
	err := e.env.Form.Ask(ctx, &page)
	if err == nil && page.Choice == 1 {
		e.off[list], e.lists[list] = true, own
	}
	return err
}
