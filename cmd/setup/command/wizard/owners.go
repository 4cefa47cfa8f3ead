package wizard

import (
	"fmt"
	"slices"
	"strings"

	"automode-setup/cmd/setup/form"
	"automode-setup/draft"
	"automode-setup/scan/text"
)

const firstOwners = 10

// askOwners is the first step. It starts again after a row that brings more to choose from.
func (in *interview) askOwners() (asked bool, err error) {
	for {
		d := in.survey.Build(in.base)
		waiting := in.ownersToAsk(d)
		if len(waiting) == 0 && in.owners == nil {
			return false, nil
		}
		shown := len(waiting)
		if !in.moreRows {
			// A vouched owner is never out of sight, however many there are.
			unvouched := slices.IndexFunc(append(waiting, draft.Owner{}), func(o draft.Owner) bool { return o.Status != draft.Proven })
			shown = min(max(firstOwners, unvouched), len(waiting))
		}
		in.owners = waiting[:shown]
		page := form.Page{
			Title: "Step 1 of 3: Which of these are yours?",
			Intro: "What you tick may receive your code, in every project. Nothing is sent anywhere.\n" + in.whatWasRead(),
			Input: &form.Input{Title: "One that we missed", Placeholder: "such as acme.com, github.com/acme, s3://acme-data", Value: in.missed,
				Validate: func(s string) error { _, err := parseClaims(s); return err }},
		}
		for _, o := range in.owners {
			page.Rows = append(page.Rows, in.ownerRow(o))
		}
		switches := in.offerMore(&page, len(waiting)-shown)
		if err := in.env.Form.Ask(in.ctx, &page); err != nil {
			return true, err
		}
		in.missed = page.Input.Value
		for i, o := range in.owners {
			if in.ticks[o.Value] != page.Rows[i].Ticked {
				clear(in.chosen) // the entries follow their owners again
			}
			in.ticks[o.Value] = page.Rows[i].Ticked
		}
		again, rescan := false, false
		for i, on := range switches {
			*on = page.Rows[shown+i].Ticked
			again, rescan = again || *on, rescan || *on && on != &in.moreRows
		}
		if rescan {
			err = in.scan()
		}
		if !again || err != nil {
			return true, err
		}
	}
}

// ownersToAsk leaves out those that the user has vouched for, and those with nothing new.
func (in *interview) ownersToAsk(d draft.Draft) (owners []draft.Owner) {
	fresh := map[string]bool{}
	for _, f := range d.Facts {
		fresh[f.Owner] = fresh[f.Owner] || f.Slot.Trusts() && draft.Fresh(f, in.base.Memory)
	}
	for _, o := range d.Owners {
		if fresh[o.Value] && o.Voucher != draft.ByFlag && (o.Voucher != draft.ByAnswer || in.all) {
			owners = append(owners, o)
		}
	}
	return owners
}

func (in *interview) ownerRow(o draft.Owner) form.Row {
	if _, ok := in.ticks[o.Value]; !ok {
		in.ticks[o.Value] = o.Status == draft.Proven
	}
	row := form.Row{Label: o.Value, Note: o.Reason, Ticked: in.ticks[o.Value]}
	if o.Status == draft.Likely {
		row.Note = "suggested: " + o.Reason
	}
	row.Detail = text.Count(len(o.Values), "value") + ": " + strings.Join(o.Values[:min(len(o.Values), 8)], ", ")
	row.Detail += "\n" + evidence(o.Evidence)
	return row
}

// offerMore adds the rows that widen the search, and returns what each switches on.
func (in *interview) offerMore(page *form.Page, rest int) (switches []*bool) {
	offer := func(on *bool, label, detail string) {
		switches = append(switches, on)
		page.Rows = append(page.Rows, form.Row{Heading: "Look further", Label: label, Detail: detail + "\nTick this and continue."})
	}
	if rest > 0 {
		offer(&in.moreRows, "Show "+text.Count(rest, "more owner"), "They have weaker evidence than those above.")
	}
	if in.full && !in.env.Managed && !in.shellHistory {
		offer(&in.shellHistory, "Read my shell history", "Command names only, to find your organisation's own tools.")
	}
	if in.full && !in.env.Managed && !in.homeRepos {
		offer(&in.homeRepos, "Read the other repositories in my home", "Their git remotes only.")
	}
	return switches
}

func parseClaims(s string) (claims []draft.Claim, err error) {
	for word := range strings.FieldsSeq(strings.ReplaceAll(s, ",", " ")) {
		claim, err := draft.ParseClaim(word)
		if err != nil {
			return nil, err
		}
		claims = append(claims, claim)
	}
	return claims, nil
}

// ticked is the draft's input as the first page leaves it.
func (in *interview) ticked() draft.Input {
	input := in.base
	missed, _ := parseClaims(in.missed) // the page has validated them
	input.Claims = slices.Concat(input.Claims, missed)
	var answers draft.Answers
	for _, o := range in.owners {
		if in.ticks[o.Value] && o.Voucher != draft.ByHome {
			answers.Vouch = append(answers.Vouch, o.Value)
		} else if !in.ticks[o.Value] && o.Voucher != draft.NoVoucher {
			answers.Disown = append(answers.Disown, o.Value)
		}
	}
	input.Memory = input.Memory.Clone()
	answers.Remember(&input.Memory)
	return input
}

// evidence words where a fact was seen.
func evidence(all []draft.Evidence) string {
	var places []string
	for _, e := range all {
		place := e.Source
		if e.Line > 0 {
			place += fmt.Sprintf(":%d", e.Line)
		}
		if e.Note != "" {
			place += " (" + e.Note + ")"
		}
		places = append(places, place)
	}
	return strings.Join(places, ", ")
}
