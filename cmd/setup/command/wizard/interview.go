package wizard

import (
	"errors"
	"slices"

	"automode-setup/apply"
	"automode-setup/cmd/setup/cli"
	"automode-setup/cmd/setup/form"
	"automode-setup/draft"
	"automode-setup/scan/finding"
)

// interview is the wizard's form. It keeps the answers so far, so going back loses none.
type interview struct {
	*wizard
	base     draft.Input     // with --all, as if nothing had been answered
	written  map[string]bool // with --all, the keys of the facts in our own lines
	declined map[string]bool // with --all, the keys of the facts that were declined before
	// full is set when the form offers its extras; a re-run asks only about what is new.
	full bool

	owners   []draft.Owner // those on the first page
	ticks    map[string]bool
	moreRows bool
	missed   string

	choices       []choice // the rows of the second page
	chosen        map[string]bool
	organisation  *form.Input
	suggestedName string // what we filled in there; anything else is the user's
	typed         []draft.Fact
}

func (w *wizard) runForm() error {
	in := interview{wizard: w, base: w.input, ticks: map[string]bool{}, chosen: map[string]bool{}, declined: map[string]bool{}}
	before := w.survey.Build(w.input)
	if w.all {
		in.base, in.written = w.input.Reopened()
		for _, f := range before.With(draft.Declined) {
			in.declined[f.Key()] = true
		}
		for _, o := range before.Owners {
			if o.Status == draft.Declined {
				in.ticks[o.Value] = false
			}
		}
	}
	in.full = len(in.base.Memory.Seen)+len(in.base.Memory.Lines)+len(in.base.Memory.Declined) == 0

	for {
		askedOwners, err := in.askOwners()
		if err == nil {
			err = in.fromEntries(before, askedOwners)
		}
		if !errors.Is(err, form.ErrBack) {
			return err
		}
	}
}

// fromEntries runs the second and third steps. It returns form.ErrBack for the first.
func (in *interview) fromEntries(before draft.Draft, askedOwners bool) error {
	d := in.survey.Build(in.ticked())
	for {
		asked, err := in.askEntries(d, askedOwners)
		switch {
		case err != nil:
			return err
		case !asked && !askedOwners && !in.replace:
			return in.nothingToAsk(before)
		}
		if err := in.finish(d, asked || askedOwners); !asked || !errors.Is(err, form.ErrBack) {
			return err
		}
	}
}

func (in *interview) nothingToAsk(d draft.Draft) error {
	if len(d.Facts) == 0 {
		in.env.Out.Say("%s", in.whatWasRead())
		in.explainEmpty()
	} else {
		in.env.Out.Say("Nothing new. %d rows are hidden; --all asks about everything again.", len(d.Facts))
		in.pointToReplace(d)
	}
	change := apply.Change{Doc: in.file.Doc}
	in.env.PointToCheck(change)
	if report := in.report(d); report != nil {
		return report(change)
	}
	return nil
}

// finish is the third step: the diff, and the write.
func (in *interview) finish(d draft.Draft, canBack bool) error {
	answers, rule := in.answers(d)
	write := cli.Write{File: in.file, Action: action(answers, rule), Title: "Step 3 of 3: Save this change?", CanBack: canBack,
		Report: in.report(d), Silent: true}
	if slices.ContainsFunc(answers.Accept, func(f draft.Fact) bool { return f.Qualifier != "" }) {
		write.Notes = apartNotes(d)
	}
	change, err := in.env.Save(in.ctx, write)
	if err != nil {
		return err
	}
	in.close(answers, change)
	return nil
}

// answers turns the ticks into decisions. A suggestion that was left unticked
// is declined; what was only possible may be asked about again if it rises.
func (in *interview) answers(d draft.Draft) (a draft.Answers, rule string) {
	a.Replace, a.Vouch = in.replace, d.Claimed()
	partly := map[string]bool{}
	for _, c := range in.choices {
		switch {
		case !in.chosen[c.key]:
		case c.rule != "":
			rule = c.rule
		case c.fact.Value != "":
			a.Accept = append(a.Accept, c.fact)
			partly[c.fact.Follows()] = partly[c.fact.Follows()] || c.fact.Slot.Trusts()
		}
	}
	disowned := map[string]bool{}
	for _, o := range in.owners {
		switch {
		case in.ticks[o.Value] && o.Voucher != draft.ByHome: // that one holds for one host, and is read anew each time
			a.Vouch = append(a.Vouch, o.Value)
		case !in.ticks[o.Value] && o.Status != draft.Possible && !partly[o.Value]:
			disowned[o.Value] = true
			// Passing over the user's own domain in a stranger's clone must not silence their e-mail.
			if o.Status == draft.Proven || !slices.ContainsFunc(in.found.Projects, func(p finding.Project) bool { return p.Email.Owner == o.Value }) {
				a.Disown = append(a.Disown, o.Value)
			}
		}
	}
	for _, c := range in.choices {
		if c.declinable && !in.chosen[c.key] && (in.written[c.key] || c.fact.Status != draft.Possible && !disowned[c.fact.Follows()]) {
			a.Decline = append(a.Decline, c.fact)
		}
	}
	for _, f := range d.Facts {
		if in.written[f.Key()] && f.Status == draft.Declined {
			a.Decline = append(a.Decline, f)
		} else if f.Status.Open() && !in.chosen[f.Key()] {
			a.Seen = append(a.Seen, f)
		}
	}
	in.addOrganisation(d, &a)
	a.Accept = append(a.Accept, in.typed...)
	return a, rule
}
