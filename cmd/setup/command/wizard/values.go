package wizard

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"automode-setup/cmd/setup/drafting"
	"automode-setup/cmd/setup/form"
	"automode-setup/cmd/setup/output"
	"automode-setup/draft"
	"automode-setup/scan/text"
)

// group is a row of the second step: one value, or several that share a slot and start alike.
type group struct {
	label   string
	choices []draft.Choice
}

// fewValues is how many values the second step shows one by one.
const fewValues = 8

// groupsOf puts what starts ticked first, and trust before the rest.
func groupsOf(choices []draft.Choice) (groups []group) {
	rank := func(c draft.Choice) []int {
		return []int{oneIf(!c.Lost), oneIf(!c.Ticked), oneIf(c.Warning != ""), oneIf(!c.Slot.Trusts()), oneIf(!c.Slot.Sensitive()), c.Slot.Order()}
	}
	slices.SortStableFunc(choices, func(a, b draft.Choice) int { return slices.Compare(rank(a), rank(b)) })
	for _, c := range choices {
		if last := len(groups) - 1; len(choices) > fewValues && last >= 0 && groups[last].label == labelOf(c) {
			groups[last].choices = append(groups[last].choices, c)
		} else {
			groups = append(groups, group{labelOf(c), []draft.Choice{c}})
		}
	}
	return groups
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

func labelOf(c draft.Choice) string {
	switch {
	case c.Lost:
		return "Restore what was lost"
	case c.Ticked && (c.Slot.Trusts() || c.Slot.Sensitive()):
		return string(c.Slot)
	case c.Ticked:
		return "About the project"
	case c.Warning != "":
		return "Warned against"
	case c.Slot.Trusts():
		return "Not seen in use"
	case c.Slot.Sensitive():
		return "May be sensitive"
	}
	return "May also be true of the project"
}

func (in *interview) valueRow(c draft.Choice) form.Row {
	item := c.Item
	item.Aside = ""
	row := form.Row{Label: item.String(), Note: cmp.Or(c.Warning, c.Caveat, string(c.Slot)), Ticked: in.ticks.Value(c), OptIn: !c.Ticked}
	if c.Blocked > 0 {
		row.Note = "blocked " + text.Count(c.Blocked, "time") + "; " + row.Note
	}
	row.Detail = strings.ToUpper(c.Reason[:1]) + c.Reason[1:] + ".\n" + drafting.Where(c.Evidence, 4)
	return row
}

func (in *interview) groupRow(g group) form.Row {
	if len(g.choices) == 1 {
		return in.valueRow(g.choices[0])
	}
	var values []string
	ticked := 0
	for _, c := range g.choices {
		values, ticked = append(values, c.Value), ticked+oneIf(in.ticks.Value(c))
	}
	row := form.Row{Label: g.label, Note: text.Count(len(values), "value"), Ticked: ticked > 0, OptIn: !g.choices[0].Ticked, Opens: true,
		Keywords: strings.Join(values, " "), Detail: output.SomeOf(values, 8) + "\nPress → to see them one by one."}
	if ticked > 0 && ticked < len(values) {
		row.Note = fmt.Sprintf("%d of %s", ticked, row.Note)
	}
	return row
}

// askValues is the second step. It reports whether there was anything to ask.
func (in *interview) askValues(ctx context.Context, d draft.Draft, canBack bool) (asked bool, err error) {
	choices := d.Choices()
	groups := groupsOf(choices)
	page := form.Page{Title: "Step 2 of 3: What should be saved?", Intro: in.valuesIntro(d, choices, canBack), CanBack: canBack}
	for {
		extras := in.extraRows(d, len(groups) > 0)
		if len(groups)+len(extras) == 0 {
			return false, nil
		}
		page.Rows = nil
		for _, g := range groups {
			page.Rows = append(page.Rows, in.groupRow(g))
		}
		for _, e := range extras {
			page.Rows = append(page.Rows, e.row)
		}
		err = in.form.Ask(ctx, &page)
		in.recordGroups(groups, page.Rows)
		for i, e := range extras {
			in.extras[e.key] = page.Rows[len(groups)+i].Ticked
		}
		switch {
		case !errors.Is(err, form.ErrOpen):
			return true, err
		case page.Choice < len(groups):
			err = in.openGroup(ctx, groups[page.Choice], page.Filter)
		default:
			err = extras[page.Choice-len(groups)].open(ctx)
		}
		if page.Filter = ""; err != nil && !errors.Is(err, form.ErrBack) {
			return true, err
		}
	}
}

func (in *interview) valuesIntro(d draft.Draft, choices []draft.Choice, afterOwners bool) string {
	intro := "What belongs to your owners starts ticked."
	if !afterOwners {
		intro = in.run.WhatWasRead() + " Nothing is sent anywhere."
	}
	if lost := len(d.Lost()); lost > 0 {
		intro += " Another program has dropped " + text.Count(lost, "value") + " that you saved."
	}
	var facts []draft.Fact
	for _, c := range choices {
		if in.ticks.Value(c) {
			facts = append(facts, c.Fact)
		}
	}
	if sentence := addressed(in.run, facts); sentence != "" {
		intro += " " + sentence + "."
	}
	return intro
}

// recordGroups copies a changed tick of a group to each of its values.
func (in *interview) recordGroups(groups []group, rows []form.Row) {
	for i, g := range groups {
		if rows[i].Ticked != in.groupRow(g).Ticked {
			for _, c := range g.choices {
				// What is warned against needs a tick of its own.
				in.ticks.Values[c.Key()] = rows[i].Ticked && (c.Warning == "" || len(g.choices) == 1 || c.Ticked)
			}
		}
	}
}

func (in *interview) openGroup(ctx context.Context, g group, filter string) error {
	page := form.Page{Title: "Step 2 of 3: " + g.label, Filter: filter, CanBack: true}
	for _, c := range g.choices {
		row := in.valueRow(c)
		row.OptIn, row.Note = c.Warning != "", strings.TrimSuffix(row.Note, g.label)
		page.Rows = append(page.Rows, row)
	}
	err := in.form.Ask(ctx, &page)
	for i, c := range g.choices {
		if page.Rows[i].Ticked != in.ticks.Value(c) {
			in.ticks.Values[c.Key()] = page.Rows[i].Ticked
		}
	}
	return err
}
