package cli

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"automode-setup/apply"
	"automode-setup/cmd/setup/form"
	"automode-setup/cmd/setup/output"
)

// Write is the input of Env.Save. All but the first three fields are optional.
type Write struct {
	File   *apply.File
	Action apply.Action
	Mode   Mode

	Title   string   // of the page that asks
	CanBack bool     // that page offers Back, which makes Save return form.ErrBack
	Notes   []string // shown with the change's own
	// Report prints the result in place of the diff, as --json does.
	Report func(apply.Change) error
	// Silent leaves it to the caller to say what was saved.
	Silent bool
}

// Save previews a change, asks unless the mode says otherwise, writes, and
// says what happened. What changes goes to stderr and the diff to stdout, even
// if the write fails, so that the work is not lost.
func (e *Env) Save(ctx context.Context, w Write) (apply.Change, error) {
	change, err := w.File.Preview(w.Action)
	if err != nil {
		return change, err
	}
	change.Notes = append(change.Notes, w.Notes...)
	asks, confirmed := change.Needed && w.Mode.Asks(), change.Diff
	if !asks {
		e.Out.Changes(lead(change, "note: "))
	} else if err := e.confirm(ctx, w, change); err != nil {
		return change, err
	}
	if change.Needed && !w.Mode.DryRun {
		change, err = e.write(ctx, w, change)
	}
	// A terminal that has just shown the diff gets it again only if the write failed or gave another.
	if w.Report != nil {
		err = errors.Join(w.Report(change), err)
	} else if !asks || err != nil || change.Diff != confirmed || !output.IsTerminal(e.Out.Stdout) {
		e.Out.Diff(change.Diff)
	}
	if err == nil && !w.Silent {
		e.SayOutcome(w, change)
	}
	if how := e.takesEffect(); err == nil && change.Changed && how != "" {
		e.Out.Say("%s", how)
	}
	return change, err
}

// lead is what stands before the diff: the values that change, and the notes.
func lead(change apply.Change, notePrefix string) string {
	lines := summary(change)
	if len(lines) == 0 && change.Changed {
		lines = []string{"No entry or value is added or removed; the diff shows what changes."}
	}
	for _, note := range change.Notes {
		lines = append(lines, notePrefix+note)
	}
	return strings.Join(lines, "\n")
}

// confirm is the page with the change. It returns form.ErrBack or form.ErrCancelled unless the user saves.
func (e *Env) confirm(ctx context.Context, w Write, change apply.Change) error {
	page := form.Page{Title: cmp.Or(w.Title, "Save this change?"), Intro: w.File.Path, Body: lead(change, "Note: "),
		PickOne: true, CanBack: w.CanBack, Rows: []form.Row{{Label: "Save"}, {Label: "Back"}, {Label: "Cancel"}}}
	if lines := strings.SplitN(change.Diff, "\n", 3); len(lines) == 3 {
		page.Body += "\n\n" + lines[2] // the file's name is in the intro
	}
	if !change.Changed {
		page.Body, page.Rows[0].Note = "Nothing in the file changes.\n"+page.Body, "only what is remembered of your answers"
	} else if w.File.ReadOnly() != "" {
		page.Rows[0] = form.Row{Label: "Print the diff", Note: "the file is read-only"}
	}
	if !w.CanBack {
		page.Rows = slices.Delete(page.Rows, 1, 2)
	}
	if err := e.Form.Ask(ctx, &page); err != nil {
		return err
	}
	return map[string]error{"Back": form.ErrBack, "Cancel": form.ErrCancelled}[page.Rows[page.Choice].Label]
}

// write returns the preview if it fails.
func (e *Env) write(ctx context.Context, w Write, previewed apply.Change) (apply.Change, error) {
	warned := len(w.File.Warnings)
	saved, err := w.File.Save(ctx, w.Action)
	e.Out.Warn(w.File.Warnings[warned:]...)
	if err != nil {
		return previewed, err
	}
	return saved, nil
}

// SayOutcome says in one line whether anything was saved or remembered.
func (e *Env) SayOutcome(w Write, change apply.Change) {
	switch {
	case !change.Changed && change.Needed && !w.Mode.DryRun:
		e.Out.Say("Nothing to change in %s; your remembered answers were updated.", w.File.Path)
	case !change.Changed:
		e.Out.Say("Nothing to change in %s.", w.File.Path)
	case !w.Mode.DryRun:
		e.Out.Say("Saved %s.", w.File.Path)
	}
}
