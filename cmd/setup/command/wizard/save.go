package wizard

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"automode-setup/apply"
	"automode-setup/apply/secret"
	"automode-setup/cmd/setup/cli"
	"automode-setup/cmd/setup/drafting"
	"automode-setup/cmd/setup/output"
	"automode-setup/draft"
	"automode-setup/draft/entry"
	"automode-setup/draft/memory"
)

var errOtherDraft = errors.New("the draft is no longer the one with that id, so nothing was saved; make a new dry run")

// write words the answers, and any further edits, as a change to the file.
func (o Options) write(file *apply.File, run *drafting.Run, d draft.Draft, answers draft.Answers, more ...func(*apply.Doc)) cli.Write {
	w := cli.Write{File: file, Mode: o.Mode, Notes: o.notes(d, answers), Silent: true}
	w.Action = apply.Action{Name: "wizard run", Edit: func(doc *apply.Doc, m *memory.Memory) error {
		before := doc.Rules(apply.Environment)
		doc.SetRules(apply.Environment, answers.Apply(before, m))
		if o.Accept != "" && o.Accept != draft.ID(before, doc.Rules(apply.Environment)) {
			return errOtherDraft
		}
		for _, edit := range more {
			edit(doc)
		}
		return nil
	}}
	if o.JSON {
		w.Report = func(change apply.Change) error { return o.printJSON(file, run, d, change) }
	}
	return w
}

func (o Options) printJSON(file *apply.File, run *drafting.Run, d draft.Draft, change apply.Change) error {
	r := report{Settings: file.Path, Owners: d.Owners, Facts: d.Facts, Environment: []string{}, Diff: change.Diff,
		Warnings: append(run.Warnings, file.Warnings...)}
	for _, text := range change.Doc.Rules(apply.Environment) {
		r.Environment = append(r.Environment, secret.Redact(text))
	}
	if o.offersDraft(change) {
		r.Accept = idOf(change)
	}
	return o.Env.Out.JSON(r)
}

// offersDraft reports whether the change is a dry run's, for --accept to save.
func (o Options) offersDraft(change apply.Change) bool {
	return change.Changed && !o.Mode.Yes && o.Mode.DryRun
}

func idOf(change apply.Change) string {
	return draft.ID(change.Before.Rules(apply.Environment), change.Doc.Rules(apply.Environment))
}

func (o Options) notes(d draft.Draft, answers draft.Answers) []string {
	notes := slices.Clone(d.Notes)
	if apart := answers.OtherOrganisations(); len(apart) > 0 {
		notes = append(notes, "Your settings already trust another organisation. Trust is global, so these lines are "+
			"written apart, for repositories under "+output.SomeOf(apart, 3)+".")
	}
	return notes
}

// saveUnasked serves --yes, --dry-run and --accept.
func (o Options) saveUnasked(ctx context.Context, file *apply.File, run *drafting.Run, d draft.Draft) error {
	unvouched := o.Mode.Yes && o.Accept == "" && !d.Vouched() && len(d.With(draft.Likely)) > 0 && !o.Restore && !o.Prune && len(run.Input.Not) == 0
	var answers draft.Answers
	switch {
	case unvouched: // and so --replace must not empty the list
		run.Input.Replace = false
		answers = run.Draft().Saving()
	case o.Accept != "":
		answers = d.Confirmed()
	case o.Mode.Yes:
		answers = d.Yes(o.Restore)
	default:
		answers = d.ProvenAndLikely()
	}
	o.Env.Out.Say("%s", run.WhatWasRead())
	change, err := o.Env.Save(ctx, o.write(file, run, d, d.WithFoldAndPrune(answers, o.Fold, o.Prune)))
	if err != nil {
		return err
	}
	s := summary{Options: o, run: run, draft: d, answers: answers, change: change}
	s.sayWhatIsLeft()
	if unvouched {
		o.Env.Out.Say("Nothing was saved: a project cannot vouch for itself, and no owner is vouched for yet.")
		return cli.ErrReported
	}
	s.sayOutcome(file)
	return stillTrusted(run.Input, change)
}

// stillTrusted returns an error if an entry that we may not edit still trusts a --not value.
func stillTrusted(in draft.Input, change apply.Change) error {
	for _, not := range in.Not {
		prose := entry.Prose(change.Doc.Rules(apply.Environment))
		if left := draft.StillTrusting(slices.Concat(prose, in.Others), not); len(left) > 0 {
			return fmt.Errorf("%s is still trusted by these entries, which only you can reword:\n  %s", not.Value, secret.Redact(strings.Join(left, "\n  ")))
		}
	}
	return nil
}
