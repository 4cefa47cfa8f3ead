package wizard

import (
	"context"
	"errors"

	"automode-setup/apply"
	"automode-setup/cmd/setup/cli"
	"automode-setup/cmd/setup/drafting"
	"automode-setup/cmd/setup/form"
	"automode-setup/draft"
	"automode-setup/draft/entry"
)

// interview is the wizard's form: whose is it, what to save, and the change.
// It keeps the ticks so far, so going back loses none.
type interview struct {
	options Options
	form    *form.Terminal
	file    *apply.File
	run     *drafting.Run
	draft   draft.Draft // before any tick

	ticks      draft.Ticks
	moreOwners bool            // the user asked to see the owners that are not suggested
	extras     map[string]bool // by their keys
	typed      map[entry.Slot]string
	stated     map[string]string // the words of the statements, by topic
	leftOut    map[string]bool   // the rules that were left out, by their text
	builtIn    []string          // Claude Code's own environment entries, if they are needed
}

func (o Options) ask(ctx context.Context, file *apply.File, run *drafting.Run, first draft.Draft) error {
	in := &interview{draft: first, options: o, form: o.Env.Form, file: file, run: run, extras: map[string]bool{}, typed: map[entry.Slot]string{},
		stated: map[string]string{}, leftOut: map[string]bool{},
		ticks: draft.Ticks{Owners: map[string]bool{}, Values: map[string]bool{}}}
	if in.mayTidy() {
		in.builtIn = builtInEntries(ctx, run.Input.Entries)
	}
	for {
		asked, err := in.askOwners(ctx)
		if err == nil {
			err = in.fromSecondStep(ctx, in.draft.Ticked(in.ticks), asked)
		}
		if !errors.Is(err, form.ErrBack) {
			return err
		}
	}
}

// fromSecondStep runs steps 2 and 3. It returns form.ErrBack if the user goes back to step 1.
func (in *interview) fromSecondStep(ctx context.Context, d draft.Draft, askedOwners bool) error {
	for {
		asked, err := in.askValues(ctx, d, askedOwners)
		if err != nil {
			return err
		}
		if err := in.finish(ctx, d, askedOwners || asked); !asked || !errors.Is(err, form.ErrBack) {
			return err
		}
	}
}

// finish is the third step: the change, and the write.
func (in *interview) finish(ctx context.Context, d draft.Draft, asked bool) error {
	o := in.options
	answers, edits := in.withExtras(d, d.Answers(in.ticks))
	w := o.write(in.file, in.run, d, answers, edits...)
	w.Title, w.CanBack = "Step 3 of 3: Save this change?", asked
	preview, err := in.file.Preview(w.Action)
	if err != nil {
		return err
	}
	s := summary{Options: o, run: in.run, draft: d, answers: answers, change: preview}
	if !preview.Changed && !answers.Decides() {
		return in.nothingToSave(ctx, s, w, asked)
	}
	if s.change, err = o.Env.Save(ctx, w); err != nil {
		return err
	}
	s.sayOutcome(in.file)
	return stillTrusted(in.run.Input, s.change)
}

// nothingToSave ends a form in which nothing was new, or nothing was chosen. In a project that
// is set up already it remembers what was offered, so that the next run does not ask again.
func (in *interview) nothingToSave(ctx context.Context, s summary, w cli.Write, asked bool) error {
	out := s.Options.Env.Out
	switch {
	case asked:
		out.Say("Nothing was chosen, so nothing was saved and nothing was declined.")
	case len(s.draft.Facts) == 0:
		out.Say("%s", in.run.WhatWasRead())
		s.explainEmpty()
	default:
		out.Say("Nothing new. --all asks about everything again.")
	}
	s.Options.Env.PointToCheck(s.change)
	if w.Mode = (cli.Mode{DryRun: true}); len(s.draft.With(draft.Present)) > 0 && s.draft.UsersOwn() && in.file.ReadOnly() == "" {
		w.Mode = cli.Mode{Yes: true}
	}
	_, err := s.Options.Env.Save(ctx, w)
	return err
}
