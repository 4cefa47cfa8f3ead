package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"automode-setup/apply"
	"automode-setup/apply/check"
	"automode-setup/draft"
	"automode-setup/scan/text"
)

// report is the wizard's JSON. docs/commands.md describes it.
type report struct {
	Settings string        `json:"settings"`
	Owners   []draft.Owner `json:"owners"`
	Facts    []draft.Fact  `json:"facts"`
	Warnings []string      `json:"warnings"`
	Diff     string        `json:"diff"`
}

func (w *wizard) printResult(d draft.Draft, change apply.Change) error {
	if !w.json {
		w.printDiff(change.Diff)
		return nil
	}
	warnings := append([]string{}, slices.Concat(w.file.Warnings, w.warnings, w.found.Warnings)...)
	return w.printJSON(report{w.file.Path, d.Owners, d.Facts, warnings, change.Diff})
}

type count struct {
	n     int
	thing string
}

// counted lists the counts that are not zero: "2 docs, 1 remote".
func counted(counts ...count) string {
	var parts []string
	for _, c := range counts {
		if c.n > 0 {
			parts = append(parts, text.Count(c.n, c.thing))
		}
	}
	return strings.Join(parts, ", ")
}

func (w *wizard) whatWasRead() string {
	r := w.found.Read
	read := "Read " + cmp.Or(counted(count{r.Instructions, "instruction file"}, count{r.Docs, "doc"},
		count{r.Configs + r.HomeFiles, "config"}, count{r.Remotes, "git remote"}), "no files")
	switch {
	case w.managed:
		return read + "; nothing personal."
	case r.TranscriptsFailed && r.Calls == 0:
		return read + "; Claude's transcripts could not be read."
	case r.Transcripts == 0:
		return read + "; no recent transcripts found."
	}
	return read + " and " + text.Count(r.Calls, "command") + " that Claude ran."
}

// explainEmpty follows whatWasRead when nothing at all was found.
func (w *wizard) explainEmpty() {
	r := w.found.Read
	w.say("Nothing to suggest: no host, registry or bucket was found that could be yours.")
	w.say("Skipped: public services, example names, source code and tests; %s that git ignores; %s of vendored code or fixtures.",
		text.Count(r.Ignored, "path"), text.Count(r.Vendored, "folder"))
	w.say("Name what is yours with --own, or look further with --since, --shell-history or --home-repos.")
}

// hidden counts the rows that are not suggested.
func hidden(d draft.Draft) string {
	var parts []string
	for _, row := range []struct {
		status draft.Status
		words  string
	}{{draft.Present, "already in effect"}, {draft.Declined, "declined"}, {draft.Possible, "with weak evidence"}} {
		if n := len(d.With(row.status)); n > 0 {
			parts = append(parts, strconv.Itoa(n)+" "+row.words)
		}
	}
	return strings.Join(parts, ", ")
}

func apartNotes(d draft.Draft) (notes []string) {
	for _, remote := range d.Apart {
		notes = append(notes, "Your settings already trust another organisation. Trust is global, so this second one's lines are "+
			"written apart, for repositories under "+remote+".")
	}
	return notes
}

// summarise closes a run without the form.
func (w *wizard) summarise(d draft.Draft, confirming []draft.Claim, answers draft.Answers, change apply.Change) {
	if len(d.Facts) == 0 {
		w.explainEmpty()
	}
	likely := d.With(draft.Likely)
	if len(likely) > 0 {
		heading := "These need your confirmation:"
		if w.yes {
			heading = "Held back until you confirm them:"
		}
		w.say("%s", heading)
		w.listByOwner(d, likely)
	}
	if rest := hidden(d); rest != "" {
		w.say("Other values: %s. --json lists them, and --all asks again.", rest)
		w.pointToReplace(d)
	}
	switch {
	case w.yes && len(likely) > 0:
		w.say("If they are yours, this saves them:\n  %s", w.saveCommand(confirming))
	case w.dryRun && change.Changed && !w.yes:
		w.say("If all that is yours, this saves exactly that diff:\n  %s", w.saveCommand(confirming))
	}
	if w.yes && !d.Vouched && len(likely) > 0 {
		w.say("Nothing was saved: a project cannot vouch for itself, and no owner is vouched for yet.")
		return
	}
	w.close(answers, change)
}

// pointToReplace is for someone who deleted the list, and so declined all that it held.
func (w *wizard) pointToReplace(d draft.Draft) {
	if len(w.input.Entries) == 0 && len(w.input.Memory.Lines) > 0 && len(d.With(draft.Declined)) > 0 {
		w.say("The entries that were saved earlier have been removed since; --replace drafts them afresh.")
	}
}

func (w *wizard) listByOwner(d draft.Draft, facts []draft.Fact) {
	values := map[string]map[string][]string{} // by owner and caveat
	var context []string
	for _, f := range facts {
		if !f.Slot.Trusts() {
			context = append(context, f.Value)
			continue
		}
		if values[f.Owner] == nil {
			values[f.Owner] = map[string][]string{}
		}
		values[f.Owner][f.Caveat] = append(values[f.Owner][f.Caveat], f.Value)
	}
	for _, o := range d.Owners {
		for _, caveat := range slices.Sorted(maps.Keys(values[o.Value])) {
			if held := values[o.Value][caveat]; len(held) == 1 && held[0] == o.Value {
				w.say("  %s (%s)", o.Value, cmp.Or(caveat, o.Reason))
			} else {
				w.say("  %s (%s): %s", o.Value, cmp.Or(caveat, o.Reason), someOf(held, 20))
			}
		}
	}
	if len(context) > 0 {
		w.say("  facts that grant no trust, saved once the remote is yours: %s", someOf(slices.Compact(slices.Sorted(slices.Values(context))), 20))
	}
}

func someOf(values []string, most int) string {
	if len(values) <= most {
		return strings.Join(values, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(values[:most], ", "), len(values)-most)
}

// saveCommand repeats this run with --yes and further claims.
func (w *wizard) saveCommand(more []draft.Claim) string {
	args := []string{"--yes"}
	for _, claim := range slices.Concat(w.input.Claims, more) {
		args = append(args, "--own", claim.Value)
	}
	for _, flag := range []struct {
		name string
		set  bool
	}{{"--replace", w.replace}, {"--shell-history", w.shellHistory}, {"--home-repos", w.homeRepos}} {
		if flag.set {
			args = append(args, flag.name)
		}
	}
	if w.since.text != defaultSince {
		args = append(args, "--since", w.since.text)
	}
	args = w.targetFlags(args...)
	if slices.ContainsFunc(w.dirs, func(dir string) bool { return strings.HasPrefix(dir, "-") }) {
		args = append(args, "--")
	}
	return commandLine(append(args, w.dirs...)...)
}

// close says what was saved and where, and what to do next.
func (w *wizard) close(answers draft.Answers, change apply.Change) {
	if blocks := w.blocks(); len(blocks) > 0 {
		w.say("The draft addresses %d of %s; see: %s", draft.Addressed(blocks, answers.Accept),
			text.Count(len(blocks), "recent block"), commandLine("denials"))
	}
	switch {
	case w.dryRun:
		w.say("Dry run: nothing was written.")
	case !change.Changed:
		w.say("Nothing to change in %s.", w.file.Path)
	default:
		w.say("Saved the entries to %s.\nClaude Code's built-in entries still apply beside them.", w.file.Path)
		w.say("See the result:  claude auto-mode config\nTake it back:    %s", commandLine(w.targetFlags("undo")...))
	}
	w.pointToCheck(change)
}

// pointToCheck looks at the settings as the change leaves them.
func (a *app) pointToCheck(change apply.Change) {
	scopes := a.scopes()
	scopes[0].Doc = change.Doc
	if problems := check.Run(scopes); len(problems) > 0 {
		a.say("Your configuration has %s; see: %s", text.Count(len(problems), "problem"), commandLine(a.targetFlags("check")...))
	}
}
