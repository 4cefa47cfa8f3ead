package denials

import (
	"context"
	"errors"
	"slices"
	"strings"

	"automode-setup/apply"
	"automode-setup/apply/check"
	"automode-setup/cmd/setup/cli"
	"automode-setup/cmd/setup/form"
	"automode-setup/draft"
	"automode-setup/draft/denial"
	"automode-setup/draft/memory"
	"automode-setup/scan/text"
)

func (o Options) fix(ctx context.Context, file *apply.File, r result) error {
	fixes := denial.Fixes(r.denials)
	if len(fixes) == 0 {
		o.Env.Out.Say("No entry or rule is on offer for the %s. See: %s", text.Count(r.blocks, "recent block"), o.command())
		return nil
	}
	write := cli.Write{File: file, Mode: o.Mode}
	switch {
	case o.Mode.Asks():
		return o.ask(ctx, write, r.draft, fixes)
	case o.Mode.DryRun && !o.Mode.Yes:
		write.Notes = []string{"This is all that is on offer. Each starts unticked in: " + o.command("--fix")}
		for _, f := range fixes {
			if f.Rule != nil {
				write.Notes = append(write.Notes, "With the rule for "+f.Denials[0].Command+": "+f.Rule.GivesUp)
			}
		}
	default:
		offered := len(fixes)
		if fixes = denial.Proven(fixes, r.draft); len(fixes) < offered {
			o.Env.Out.Say("Held back %s, since a block is no proof that a destination is yours or a call was wanted. Choose in: %s",
				text.Count(offered-len(fixes), "offer"), o.command("--fix"))
		}
	}
	write.Action = action(r.draft, fixes)
	_, err := o.Env.Save(ctx, write)
	return err
}

// ask goes from the list to a page for each ticked rule, and on to the change.
func (o Options) ask(ctx context.Context, write cli.Write, d draft.Draft, fixes []denial.Fix) error {
	list := form.Page{Title: "Which blocks should not come back?",
		Intro: "Tick a destination only if it is yours. A ticked rule can be reworded next."}
	for _, f := range fixes {
		list.Rows = append(list.Rows, row(f))
	}
	write.CanBack = true
	var ticked []denial.Fix
	for step := 0; ; {
		var err error
		switch {
		case step == 0:
			err = o.Env.Form.Ask(ctx, &list)
			ticked = nil
			for i, row := range list.Rows {
				if row.Ticked {
					ticked = append(ticked, fixes[i])
				}
			}
			if err == nil && len(ticked) == 0 {
				o.Env.Out.Say("Nothing was chosen, and nothing was written.")
				return nil
			}
		case step <= len(rulesOf(ticked)):
			err = o.rewordRule(ctx, rulesOf(ticked)[step-1])
		default:
			write.Action, write.Notes = action(d, ticked), nil
			for _, rule := range rulesOf(ticked) {
				warnings, _ := check.NewEntry(apply.Allow, rule.Text) // its page refused any error
				write.Notes = append(write.Notes, warnings...)
			}
			if _, err = o.Env.Save(ctx, write); err == nil {
				return nil
			}
		}
		if step++; errors.Is(err, form.ErrBack) {
			step -= 2
		} else if err != nil {
			return err
		}
	}
}

func row(f denial.Fix) form.Row {
	blocks, commands := 0, []string{}
	for _, d := range f.Denials {
		if blocks += d.Count; !slices.Contains(commands, d.Command) {
			commands = append(commands, d.Command)
		}
	}
	row := form.Row{Note: text.Count(blocks, "block"), OptIn: true}
	if d := f.Denials[0]; f.Rule != nil {
		row.Label, row.Detail = "Allow "+subject(d), f.Rule.GivesUp
	} else {
		row.Label = "Trust " + d.Destination
		row.Detail = "Claude may then send your code there, and run code from there. Blocked: " + strings.Join(commands, ", ")
	}
	return row
}

func rulesOf(fixes []denial.Fix) (rules []*denial.Rule) {
	for _, f := range fixes {
		if f.Rule != nil {
			rules = append(rules, f.Rule)
		}
	}
	return rules
}

// rewordRule lets the user edit a rule.
func (o Options) rewordRule(ctx context.Context, rule *denial.Rule) error {
	input := &form.Input{Title: "The rule, in your words if you like", Value: rule.Text,
		Validate: func(typed string) error { return cli.ValidateEntry(apply.Allow, typed) }}
	err := o.Env.Form.Ask(ctx, &form.Page{Title: "Allow this in every session?", Input: input, CanBack: true,
		Intro: "What you give up: " + rule.GivesUp})
	if err == nil {
		rule.Text = strings.TrimSpace(input.Value)
	}
	return err
}

func action(d draft.Draft, fixes []denial.Fix) apply.Action {
	return apply.Action{Name: "denials --fix", Edit: func(doc *apply.Doc, m *memory.Memory) error {
		if facts := denial.Facts(fixes, d); len(facts) > 0 {
			doc.SetRules(apply.Environment, d.Saving(facts...).Apply(doc.Rules(apply.Environment), m))
		}
		for _, rule := range rulesOf(fixes) {
			doc.AddRules(apply.Allow, rule.Text)
		}
		return nil
	}}
}
