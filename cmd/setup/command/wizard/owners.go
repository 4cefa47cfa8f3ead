package wizard

import (
	"context"
	"errors"
	"slices"
	"strings"

	"automode-setup/cmd/setup/drafting"
	"automode-setup/cmd/setup/form"
	"automode-setup/cmd/setup/output"
	"automode-setup/draft"
	"automode-setup/scan/text"
)

// firstOwners is the number of rows up to which the first step also shows owners that are not suggested.
const firstOwners = 8

// errAgain shows the first step anew, after a row that brought more to choose from.
var errAgain = errors.New("again")

// askOwners is the first step. It reports whether there was anything to ask.
func (in *interview) askOwners(ctx context.Context) (asked bool, err error) {
	for cursor := 0; ; {
		choices := in.draft.OwnerChoices()
		if len(choices) == 0 {
			return false, nil
		}
		if cursor, err = in.ownersPage(ctx, choices, cursor); !errors.Is(err, errAgain) {
			return true, err
		}
	}
}

func (in *interview) ownersPage(ctx context.Context, choices []draft.OwnerChoice, cursor int) (int, error) {
	shown := len(choices)
	if weak := slices.IndexFunc(choices, func(c draft.OwnerChoice) bool { return !c.Suggested() }); weak >= 0 && !in.moreOwners {
		shown = min(max(weak, firstOwners), len(choices))
	}
	in.ticks.Asked = choices[:shown]
	page := form.Page{Title: "Step 1 of 3: Which of these are yours?", Choice: cursor,
		Intro: "What you tick may receive your code, in every project. Nothing is sent anywhere.\n" + in.run.WhatWasRead()}
	for _, c := range in.ticks.Asked {
		page.Rows = append(page.Rows, ownerRow(c, in.ticks.Owner(c)))
	}
	actions := in.actionRows(len(choices) - shown)
	for _, f := range actions {
		page.Rows = append(page.Rows, f.row)
	}
	err := in.form.Ask(ctx, &page)
	for i, c := range in.ticks.Asked {
		if page.Rows[i].Ticked != in.ticks.Owner(c) {
			clear(in.ticks.Values) // the values follow their owners again
		}
		in.ticks.Owners[c.Label] = page.Rows[i].Ticked
	}
	if !errors.Is(err, form.ErrOpen) {
		return 0, err
	}
	if err := actions[page.Choice-shown].do(ctx); err != nil && !errors.Is(err, form.ErrBack) {
		return 0, err
	}
	return shown, errAgain
}

func ownerRow(c draft.OwnerChoice, ticked bool) form.Row {
	best := c.Owners[0]
	var values []string
	for _, o := range c.Owners {
		values = append(values, o.Values...)
	}
	row := form.Row{Label: c.Label, Note: best.Reason, Ticked: ticked, OptIn: !c.Suggested(), Keywords: strings.Join(values, " ")}
	if len(c.Owners) > 1 {
		row.Label += " (" + text.Count(len(c.Owners), "bucket") + ")"
	}
	if best.Status == draft.Likely {
		row.Note = "suggested: " + best.Reason
	}
	row.Detail = text.Count(len(values), "value") + ": " + output.SomeOf(values, 8) + "\n" + drafting.Where(best.Evidence, 4)
	return row
}

// actionRow is a row of the first step that widens the choice.
type actionRow struct {
	row form.Row
	do  func(context.Context) error
}

func (in *interview) actionRows(hidden int) (rows []actionRow) {
	add := func(label, note, detail string, do func(context.Context) error) {
		rows = append(rows, actionRow{form.Row{Label: label, Note: note, Detail: detail, NoBox: true, Opens: true}, do})
	}
	if hidden > 0 {
		add("Show "+text.Count(hidden, "more owner"), "", "They have weaker evidence than those above.",
			func(context.Context) error { in.moreOwners = true; return nil })
	}
	if !in.draft.FirstRun() {
		return rows
	}
	add("Add one that we missed", output.SomeOf(claimed(in.ticks.Named), 3), "A zone, a namespace or a bucket.", in.askMissed)
	if in.options.Env.Managed {
		return rows
	}
	scan := &in.options.Scan
	for _, source := range []struct {
		on            *bool
		label, detail string
	}{
		{&scan.CloudConfig, "my clusters, accounts and SSH hosts", "Names in kubeconfig, the AWS and gcloud settings and ~/.ssh/config."},
		{&scan.HomeRepos, "the other repositories in my home", "Their git remotes only."},
		{&scan.ShellHistory, "my shell history", "Command names only, to find your organisation's own tools."},
	} {
		if !*source.on {
			add("Look further: "+source.label, "", source.detail, func(ctx context.Context) (err error) {
				*source.on = true
				if in.run, err = in.options.read(ctx, in.file); err == nil {
					in.draft = in.run.Draft()
				}
				return err
			})
		}
	}
	return rows
}

func claimed(claims []draft.Claim) (values []string) {
	for _, c := range claims {
		values = append(values, c.Value)
	}
	return values
}

func (in *interview) askMissed(ctx context.Context) error {
	input := &form.Input{Title: "One or more, with spaces between", Placeholder: "acme.com github.com/acme s3://acme-data",
		Value: strings.Join(claimed(in.ticks.Named), " "), Validate: func(s string) error { _, err := parseClaims(s); return err }}
	err := in.form.Ask(ctx, &form.Page{Title: "Step 1 of 3: What else is yours?", Input: input, CanBack: true})
	if err == nil {
		in.ticks.Named, err = parseClaims(input.Value)
	}
	return err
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
