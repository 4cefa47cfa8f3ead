package wizard

import (
	"errors"
	"slices"
	"strings"

	"automode-setup/apply"
	"automode-setup/cmd/setup/cli"
	"automode-setup/cmd/setup/form"
	"automode-setup/draft"
	"automode-setup/draft/entry"
)

func organisationFact(d draft.Draft) (draft.Fact, bool) {
	i := slices.IndexFunc(d.Facts, func(f draft.Fact) bool { return f.Slot == entry.Organization })
	if i < 0 {
		return draft.Fact{}, false
	}
	return d.Facts[i], true
}

// organisationInput returns nil if the name is known, or was asked for before.
func (in *interview) organisationInput(d draft.Draft) *form.Input {
	f, drafted := organisationFact(d)
	if drafted && !draft.Fresh(f, in.base.Memory) || !drafted && (!in.full || d.Named) {
		in.organisation = nil
		return nil
	}
	if in.organisation == nil || in.organisation.Value == in.suggestedName {
		// With --all, a name that was left out or taken out does not come back by itself.
		if in.suggestedName = ""; f.Backed && !in.declined[f.Key()] && draft.Fresh(f, in.input.Memory) {
			in.suggestedName = f.Value
		}
		in.organisation = &form.Input{Title: "Your organisation's name", Placeholder: "optional", Value: in.suggestedName,
			Validate: func(s string) error { return validateTyped(entry.Organization, s) }}
	}
	return in.organisation
}

func (in *interview) addOrganisation(d draft.Draft, a *draft.Answers) {
	if in.organisation == nil {
		return
	}
	f, _ := organisationFact(d)
	if name := strings.TrimSpace(in.organisation.Value); name != "" {
		a.Accept = slices.Insert(a.Accept, 0, draft.Typed(entry.Organization, name, f.Qualifier))
	} else if f.Backed {
		a.Decline = append(a.Decline, f)
	}
}

func validateTyped(slot entry.Slot, words string) error {
	if strings.TrimSpace(words) == "" {
		return nil
	}
	return cli.ValidateEntry(apply.Environment, string(slot)+": "+words+slot.Heuristic())
}

// askOtherSlots takes entries in the user's own words, until they are done.
func (in *interview) askOtherSlots(d draft.Draft) error {
	slots := slices.DeleteFunc(slices.Clone(entry.Slots), func(s entry.Slot) bool { return s == entry.TrustedRepo || s == entry.Organization })
	organisation, _ := organisationFact(d)
	for {
		menu := form.Page{Title: "Step 2 of 3: What else should auto mode know?", PickOne: true, Rows: []form.Row{{Label: "Done"}}}
		for _, slot := range slots {
			row := form.Row{Label: string(slot)}
			if i := slices.IndexFunc(in.typed, func(f draft.Fact) bool { return f.Slot == slot }); i >= 0 {
				row.Note = in.typed[i].Value
			}
			menu.Rows = append(menu.Rows, row)
		}
		if err := in.env.Form.Ask(in.ctx, &menu); err != nil || menu.Choice == 0 {
			return err
		}
		slot := slots[menu.Choice-1]
		input := &form.Input{Title: string(slot), Value: menu.Rows[menu.Choice].Note,
			Validate: func(s string) error { return validateTyped(slot, s) }}
		err := in.env.Form.Ask(in.ctx, &form.Page{Title: "In plain words, as you would tell a new colleague", Input: input, CanBack: true})
		if errors.Is(err, form.ErrBack) {
			continue
		} else if err != nil {
			return err
		}
		in.typed = slices.DeleteFunc(in.typed, func(f draft.Fact) bool { return f.Slot == slot })
		if words := strings.TrimSpace(input.Value); words != "" {
			in.typed = append(in.typed, draft.Typed(slot, words, organisation.Qualifier))
		}
	}
}
