package main

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"automode-setup/apply"
	"automode-setup/cmd/setup/form"
	"automode-setup/scan"
	"automode-setup/scan/git"
)

func (a *app) settingsPath() string {
	path, _ := filepath.Abs(cmp.Or(a.settings, a.paths.Settings()))
	return path
}

// targetFlags repeats the flags that choose the file, for a command that we print.
func (a *app) targetFlags(args ...string) []string {
	if a.settings != "" {
		args = append(args, "--settings", a.settings)
	}
	if a.managed {
		args = append(args, "--managed")
	}
	return args
}

// scopes puts the file being worked on before the managed ones.
func (a *app) scopes() []apply.Scope {
	scope := apply.User
	if a.managed {
		scope = apply.Managed
	}
	return append([]apply.Scope{apply.Load(scope, a.settingsPath())}, a.paths.ManagedScopes(a.settingsPath())...)
}

// projectScopes loads the settings of the project around the working directory.
func (a *app) projectScopes() []apply.Scope {
	root := scan.Root(".", a.paths.Home)
	if root == "" {
		return nil
	}
	return apply.ProjectScopes(root, a.settingsPath())
}

// open opens the settings for a change, once it is clear that one can be confirmed.
func (a *app) open() (*apply.File, error) {
	if a.terminal == nil && !a.yes && !a.dryRun {
		return nil, usage("there is no terminal to ask on; pass --dry-run to see the change, or --yes to save it")
	}
	file, err := apply.Open(a.settingsPath(), a.paths.State)
	if err != nil {
		return nil, err
	}
	file.Shared = a.managed
	file.Waiting = func() { a.say("Waiting for another program to release %s.lock", file.Path) }
	a.warn(file.Warnings...)
	if reason := file.ReadOnly(); reason != "" {
		a.say("warning: %s, so the change can only be printed. If the file is generated, pass its source to --settings.", reason)
	}
	return file, nil
}

// openUsable also refuses a file that Claude Code ignores.
func (a *app) openUsable() (*apply.File, error) {
	file, err := a.open()
	if err != nil {
		return nil, err
	}
	return file, file.Usable()
}

// preview adds what else the user should know before saving.
func (a *app) preview(file *apply.File, action apply.Action) (apply.Change, error) {
	change, err := file.Preview(action)
	grows := func(list apply.List) bool { return len(apply.Minus(change.Doc.Rules(list), file.Doc.Rules(list))) > 0 }
	if err != nil || !change.Changed || a.managed || !slices.ContainsFunc(editable, grows) {
		return change, err
	}
	if repo := git.Find(filepath.Dir(file.Target), a.paths.Home); repo != nil && !repo.Ignores(file.Target) {
		change.Notes = append(change.Notes, "This file is in the git work tree "+repo.Root+
			", which does not ignore it: internal names may get published.")
	}
	return change, nil
}

// confirm is the page with the diff. It returns form.ErrBack or form.ErrCancelled unless the user saves.
func (a *app) confirm(title string, file *apply.File, change apply.Change, canBack bool) error {
	page := form.Page{Title: title, Intro: file.Path, PickOne: true, CanBack: canBack,
		Rows: []form.Row{{Label: "Save"}, {Label: "Back"}, {Label: "Cancel"}}}
	if lines := strings.SplitN(change.Diff, "\n", 3); len(lines) == 3 {
		page.Body = lines[2] // the file's name is in the intro
	}
	if !change.Changed {
		page.Body, page.Rows[0].Note = "Nothing in the file changes.", "only what is remembered of your answers"
	} else if reason := file.ReadOnly(); reason != "" {
		page.Rows[0] = form.Row{Label: "Print the diff", Note: "the file is read-only"}
	}
	if len(change.Notes) > 0 {
		page.Body = "Note: " + strings.Join(change.Notes, "\nNote: ") + "\n\n" + page.Body
	}
	if !canBack {
		page.Rows = slices.Delete(page.Rows, 1, 2)
	}
	if err := a.terminal.Ask(a.ctx, &page); err != nil {
		return err
	}
	return map[string]error{"Back": form.ErrBack, "Cancel": form.ErrCancelled}[page.Rows[page.Choice].Label]
}

// save writes a change that is confirmed, unless this is a dry run. It returns
// the diff even if the write fails, so that the work is not lost.
func (a *app) save(file *apply.File, action apply.Action, previewed apply.Change) (apply.Change, error) {
	if a.yes || a.dryRun { // otherwise they stood on the page with the diff
		for _, note := range previewed.Notes {
			a.say("note: %s", note)
		}
	}
	if a.dryRun || !previewed.Needed {
		return previewed, nil
	}
	warned := len(file.Warnings)
	saved, err := file.Save(a.ctx, action)
	a.warn(file.Warnings[warned:]...)
	if err != nil {
		return previewed, err
	}
	return saved, nil
}

// commit takes an action through the diff and the question to the write, and says what happened.
func (a *app) commit(file *apply.File, action apply.Action, canBack bool) (apply.Change, error) {
	change, err := a.preview(file, action)
	if err == nil && change.Needed && !a.yes && !a.dryRun {
		err = a.confirm("Save this change?", file, change, canBack)
	}
	if err != nil {
		return change, err
	}
	if change, err = a.save(file, action, change); !a.json {
		a.printDiff(change.Diff)
	}
	switch {
	case err != nil:
	case !change.Changed && change.Needed && !a.dryRun:
		a.say("Nothing to change in %s; your remembered answers were updated.", file.Path)
	case !change.Changed:
		a.say("Nothing to change in %s.", file.Path)
	case !a.dryRun:
		a.say("Saved %s.", file.Path)
	}
	return change, err
}
