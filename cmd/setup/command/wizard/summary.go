package wizard

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"automode-setup/apply"
	"automode-setup/cmd/setup/cli"
	"automode-setup/cmd/setup/drafting"
	"automode-setup/cmd/setup/output"
	"automode-setup/draft"
	"automode-setup/draft/denial"
	"automode-setup/scan/text"
)

// summary is what a run says after its change.
type summary struct {
	Options Options
	run     *drafting.Run
	draft   draft.Draft
	answers draft.Answers
	change  apply.Change
}

func (s summary) say(format string, args ...any) { s.Options.Env.Out.Explain(format, args...) }

// offer ends a sentence with a command, which is never wrapped.
func (s summary) offer(sentence, command string) {
	s.say("%s:", sentence)
	s.Options.Env.Out.Say("  %s", command)
}

// sayWhatIsLeft follows a run without the form.
func (s summary) sayWhatIsLeft() {
	o := s.Options
	if len(s.draft.Facts) == 0 {
		s.explainEmpty()
	}
	likely := slices.DeleteFunc(s.draft.With(draft.Likely), func(f draft.Fact) bool { return f.Lost })
	if len(likely) > 0 && o.Accept == "" {
		if o.Mode.Yes {
			s.say("Held back until you confirm them:")
		} else {
			s.say("These need your confirmation:")
		}
		s.listByOwner(likely)
	}
	if rest := s.countUnsuggested(); rest != "" && o.Accept == "" {
		s.say("Other values: %s. --json lists them, and the why command explains one.", rest)
	}
	if gone, _ := s.draft.Gone(); len(gone) > 0 && !o.Prune {
		s.say("The projects no longer hold %s in your settings; --prune removes what is gone.", text.Count(len(gone), "value"))
	}
	if lost := len(s.draft.Lost()); lost > 0 && o.Accept == "" && o.Mode.Yes && !o.Restore {
		s.say("Another program has dropped %s that you saved; --restore puts back what is lost.", text.Count(lost, "value"))
	} else if lost > 0 && o.Mode.DryRun {
		s.say("The diff restores %s that another program has dropped.", text.Count(lost, "value"))
	}
	s.pointToFold()
	switch {
	case o.offersDraft(s.change):
		s.offer("If all that is yours, this saves exactly that diff", o.command("--accept", idOf(s.change)))
	case o.Mode.Yes && o.Accept == "" && len(likely) > 0:
		s.offer("Name what is yours with --own, or see all of it and the command that saves it", o.command("--dry-run"))
	}
}

// longList is how many hosts make a list worth folding.
const longList = 10

func (s summary) pointToFold() {
	hosts, wildcards := 0, 0
	for _, fold := range s.draft.Folds(s.answers.Accept) {
		hosts, wildcards = hosts+len(fold.Hosts), wildcards+len(fold.Wildcards)
	}
	if hosts >= longList && !s.Options.Fold && s.change.Changed {
		s.say("--fold would write %s in place of %d hosts.", text.Count(wildcards, "wildcard"), hosts)
	}
}

// explainEmpty follows WhatWasRead when nothing at all was found.
func (s summary) explainEmpty() {
	s.say("Nothing to suggest: no host, registry or bucket was found that could be yours.")
	var reasons []string
	for _, p := range s.run.Found.Projects {
		for _, skip := range p.Skips {
			if !slices.Contains(reasons, skip.Reason) {
				reasons = append(reasons, skip.Reason)
			}
		}
	}
	s.say("Skipped: %s.", output.SomeOf(append([]string{"public services", "example names"}, reasons...), 8))
	if s.Options.Env.Managed { // which reads nothing personal
		s.say("Name what is yours with --own.")
	} else {
		s.say("Name what is yours with --own, or look further with --since, --shell-history, --home-repos or --cloud-config.")
	}
}

// countUnsuggested counts the facts that are not suggested.
func (s summary) countUnsuggested() string {
	var parts []string
	for _, row := range []struct {
		status draft.Status
		words  string
	}{{draft.Present, "already in effect"}, {draft.Declined, "declined"}, {draft.Possible, "not suggested"}} {
		if n := len(s.draft.With(row.status)); n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, row.words))
		}
	}
	return strings.Join(parts, ", ")
}

const mostOwners = 12

func (s summary) listByOwner(facts []draft.Fact) {
	byOwner, context := map[string][]draft.Fact{}, 0
	for _, f := range facts {
		if f.Slot.Trusts() {
			byOwner[f.Owner] = append(byOwner[f.Owner], f)
		} else {
			context++
		}
	}
	listed := 0
	for _, o := range s.draft.Owners {
		if held := byOwner[o.Value]; len(held) > 0 && listed < mostOwners {
			listed++
			line := fmt.Sprintf("  %s (%s)", o.Value, cmp.Or(held[0].Caveat, o.Reason))
			if len(held) > 1 || held[0].Value != o.Value {
				line += ": " + output.SomeOf(valuesOf(held), 3)
			}
			s.say("%s", line)
		}
	}
	if rest := len(byOwner) - listed; rest > 0 {
		s.say("  and %s", text.Count(rest, "more owner"))
	}
	if context > 0 {
		s.say("  %s about the project, saved once its remote is yours", text.Count(context, "fact"))
	}
}

func valuesOf(facts []draft.Fact) []string {
	values := make([]string, len(facts))
	for i, f := range facts {
		values[i] = f.Value
	}
	return values
}

// addressed words how many of the recent blocks some facts would clear, or "".
func addressed(run *drafting.Run, facts []draft.Fact) string {
	blocks := denial.CountBlocks(run.Found.Projects)
	if blocks == 0 {
		return ""
	}
	entries := make([]string, len(facts))
	for i, f := range facts {
		entries[i] = string(f.Slot) + ": " + f.Item.String()
	}
	return fmt.Sprintf("The draft addresses %d of %s", denial.Addressed(run.Found.Projects, entries), text.Count(blocks, "recent block"))
}

// sayOutcome says what was saved and where, and what to do next.
func (s summary) sayOutcome(file *apply.File) {
	env := s.Options.Env
	if sentence := addressed(s.run, s.answers.Accept); sentence != "" {
		env.Out.Say("%s; see: %s", sentence, env.Command("denials"))
	}
	switch {
	case s.Options.Mode.DryRun:
		env.Out.Say("Dry run: nothing was written.")
	case !s.change.Changed:
		env.SayOutcome(cli.Write{File: file}, s.change)
	default:
		env.Out.Say("Saved the entries to %s.\nClaude Code's built-in entries still apply beside them.", file.Path)
		env.Out.Say("See the result:  claude auto-mode config\nTake it back:    %s", env.Command("undo"))
	}
	env.PointToCheck(s.change)
}
