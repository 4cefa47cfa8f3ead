package wizard

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"automode-setup/apply"
	"automode-setup/cmd/setup/form"
	"automode-setup/cmd/setup/output"
	"automode-setup/draft"
	"automode-setup/draft/entry"
	"automode-setup/scan/text"
)

// choice is a row of the second step: a fact, a drafted rule, or the offer to type more.
type choice struct {
	key        string
	row        form.Row
	fact       draft.Fact
	rule       string
	declinable bool
}

const typeMore = "type more"

// askEntries is the second step. It reports whether there was anything to ask.
func (in *interview) askEntries(d draft.Draft, canBack bool) (asked bool, err error) {
	if in.choices = in.choicesFrom(d); len(in.choices) == 0 {
		in.organisation = nil
		return false, nil
	}
	page := form.Page{Title: "Step 2 of 3: Which entries should be saved?", CanBack: canBack, Input: in.organisationInput(d),
		Intro: "Entries start ticked where their owner is yours."}
	if !canBack {
		page.Intro = in.whatWasRead() + " Nothing is sent anywhere. These are not in your settings yet."
	}
	if blocks := in.blocks(); len(blocks) > 0 {
		var facts []draft.Fact
		for _, c := range in.choices {
			facts = append(facts, c.fact)
		}
		page.Intro += fmt.Sprintf(" They address %d of %s.", draft.Addressed(blocks, facts), text.Count(len(blocks), "recent block"))
	}
	for _, c := range in.choices {
		if ticked, ok := in.chosen[c.key]; ok {
			c.row.Ticked = ticked
		}
		page.Rows = append(page.Rows, c.row)
	}
	err = in.env.Form.Ask(in.ctx, &page)
	for i, c := range in.choices {
		in.chosen[c.key] = page.Rows[i].Ticked
	}
	if err == nil && in.chosen[typeMore] {
		in.chosen[typeMore] = false
		err = in.askOtherSlots(d)
	}
	return true, err
}

func (in *interview) choicesFrom(d draft.Draft) (choices []choice) {
	anyBacked := slices.ContainsFunc(d.Facts, func(f draft.Fact) bool { return f.Backed })
	var facts []draft.Fact
	for _, f := range d.Facts {
		fresh := draft.Fresh(f, in.base.Memory) || f.Status.Open() && f.Slot.Trusts() && in.ticks[f.Owner]
		weak := f.Status == draft.Possible && (f.Slot.Trusts() || !anyBacked) && !in.written[f.Key()]
		if fresh && !weak && f.Slot != entry.Organization {
			facts = append(facts, f)
			choices = append(choices, in.factChoice(f))
		}
	}
	for _, fold := range draft.Folds(facts) {
		row := form.Row{Heading: string(fold.Slot), Label: fold.Value, Note: "as CLAUDE.md has it", Detail: "Trusts every host in that zone, now and later."}
		if len(fold.Hosts) > 0 {
			row.Note, row.Detail = "in place of "+text.Count(len(fold.Hosts), "host"), row.Detail+"\nFolds "+output.SomeOf(fold.Hosts, 2)
		}
		choices = append(choices, choice{key: fold.Value, fact: fold.Fact, row: row})
	}
	// Trust comes first, and within a slot what is ticked.
	rank := func(c choice) int {
		order := 2 * c.fact.Slot.Order()
		if !c.fact.Slot.Trusts() {
			order += 2 * len(entry.Slots)
		}
		if !c.row.Ticked {
			order++
		}
		return order
	}
	slices.SortStableFunc(choices, func(a, b choice) int { return rank(a) - rank(b) })

	if rule := draft.Rule(facts); rule != "" && !slices.Contains(in.file.Doc.Rules(apply.SoftDeny), rule) {
		choices = append(choices, choice{key: "rule", rule: rule, row: form.Row{Heading: "Rules",
			Label: "Block changes to production unless I ask for them", Note: "soft_deny", Detail: rule}})
	}
	if in.full && len(choices) > 0 {
		choices = append(choices, choice{key: typeMore, row: form.Row{Heading: "Anything else", Label: "Describe something in my own words",
			Detail: "Network posture, sensitive data, repository visibility and the other slots.\nTick this and continue."}})
	}
	return choices
}

func (in *interview) factChoice(f draft.Fact) choice {
	row := form.Row{Heading: string(f.Slot), Label: f.Label, Note: cmp.Or(f.Caveat, f.Aside)}
	row.Ticked = (f.Backed || in.written[f.Key()]) && !in.declined[f.Key()]
	if f.Blocked > 0 {
		row.Note = "blocked " + text.Count(f.Blocked, "time")
	}
	row.Detail = strings.ToUpper(f.Reason[:1]) + f.Reason[1:] + ".\n" + evidence(f.Evidence)
	return choice{key: f.Key(), row: row, fact: f, declinable: true}
}
