package wizard

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"automode-setup/apply"
	"automode-setup/cmd/setup/cli"
	"automode-setup/cmd/setup/output"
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

// report returns what prints the JSON, or nil without --json.
func (w *wizard) report(d draft.Draft) func(apply.Change) error {
	if !w.json {
		return nil
	}
	return func(change apply.Change) error {
		warnings := append([]string{}, slices.Concat(w.file.Warnings, w.warnings, w.found.Warnings)...)
		return w.env.Out.JSON(report{w.file.Path, d.Owners, d.Facts, warnings, change.Diff})
	}
}

func (w *wizard) whatWasRead() string {
	r := w.found.Read
	read := "Read " + cmp.Or(output.Counted(output.Count{N: r.Instructions, Thing: "instruction file"}, output.Count{N: r.Docs, Thing: "doc"},
		output.Count{N: r.Configs + r.HomeFiles, Thing: "config"}, output.Count{N: r.Remotes, Thing: "git remote"}), "no files")
	switch {
	case w.env.Managed:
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
	w.env.Out.Say("Nothing to suggest: no host, registry or bucket was found that could be yours.")
	w.env.Out.Say("Skipped: public services, example names, source code and tests; %s that git ignores; %s of vendored code or fixtures.",
		text.Count(r.Ignored, "path"), text.Count(r.Vendored, "folder"))
	w.env.Out.Say("Name what is yours with --own, or look further with --since, --shell-history or --home-repos.")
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
		if w.mode.Yes {
			heading = "Held back until you confirm them:"
		}
		w.env.Out.Say("%s", heading)
		w.listByOwner(d, likely)
	}
	if rest := hidden(d); rest != "" {
		w.env.Out.Say("Other values: %s. --json lists them, and --all asks again.", rest)
		w.pointToReplace(d)
	}
	switch {
	case w.mode.Yes && len(likely) > 0:
		w.env.Out.Say("If they are yours, this saves them:\n  %s", w.saveCommand(confirming))
	case w.mode.DryRun && change.Changed && !w.mode.Yes:
		w.env.Out.Say("If all that is yours, this saves exactly that diff:\n  %s", w.saveCommand(confirming))
	}
	if w.mode.Yes && !d.Vouched && len(likely) > 0 {
		w.env.Out.Say("Nothing was saved: a project cannot vouch for itself, and no owner is vouched for yet.")
		return
	}
	w.close(answers, change)
}

// pointToReplace is for someone who deleted the list, and so declined all that it held.
func (w *wizard) pointToReplace(d draft.Draft) {
	if len(w.input.Entries) == 0 && len(w.input.Memory.Lines) > 0 && len(d.With(draft.Declined)) > 0 {
		w.env.Out.Say("The entries that were saved earlier have been removed since; --replace drafts them afresh.")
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
				w.env.Out.Say("  %s (%s)", o.Value, cmp.Or(caveat, o.Reason))
			} else {
				w.env.Out.Say("  %s (%s): %s", o.Value, cmp.Or(caveat, o.Reason), output.SomeOf(held, 20))
			}
		}
	}
	if len(context) > 0 {
		w.env.Out.Say("  facts that grant no trust, saved once the remote is yours: %s", output.SomeOf(slices.Compact(slices.Sorted(slices.Values(context))), 20))
	}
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
	if w.since.String() != cli.DefaultSince {
		args = append(args, "--since", w.since.String())
	}
	if slices.ContainsFunc(w.dirs, func(dir string) bool { return strings.HasPrefix(dir, "-") }) {
		args = append(args, "--")
	}
	return w.env.Command(append(args, w.dirs...)...)
}

// close says what was saved and where, and what to do next.
func (w *wizard) close(answers draft.Answers, change apply.Change) {
	if blocks := w.blocks(); len(blocks) > 0 {
		w.env.Out.Say("The draft addresses %d of %s; see: %s", draft.Addressed(blocks, answers.Accept),
			text.Count(len(blocks), "recent block"), w.env.Command("denials"))
	}
	switch {
	case w.mode.DryRun:
		w.env.Out.Say("Dry run: nothing was written.")
	case !change.Changed:
		w.env.Out.Say("Nothing to change in %s.", w.file.Path)
	default:
		w.env.Out.Say("Saved the entries to %s.\nClaude Code's built-in entries still apply beside them.", w.file.Path)
		w.env.Out.Say("See the result:  claude auto-mode config\nTake it back:    %s", w.env.Command("undo"))
	}
	w.env.PointToCheck(change)
}
