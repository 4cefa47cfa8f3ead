package apply

import (
	"fmt"
	"path/filepath"
	"slices"

	"automode-setup/scan/git"
)

// notes lists what the user should know before a change to the file is saved.
func (f *File) notes(before, after *Doc) []string {
	notes := f.builtInNotes(before, after)
	grows := func(list List) bool { return len(Minus(after.Rules(list), before.Rules(list))) > 0 }
	if !f.Shared && (slices.ContainsFunc(Lists, grows) || grows(PermissionsAsk) || grows(PermissionsDeny)) {
		if repo := git.Find(filepath.Dir(f.Target), f.home); repo != nil && !repo.Ignores(f.Target) {
			notes = append(notes, "This file is in the git work tree "+repo.Root+", which does not ignore it: internal names may get published.")
		}
	}
	if links(f.Target) > 1 {
		notes = append(notes, "This file has another name, a hard link, which will keep the old content.")
	}
	if source := chezmoiSource(f.home, f.Path); source != "" {
		notes = append(notes, "chezmoi manages this file, and 'chezmoi apply' will overwrite the change unless you carry it over to "+source+".")
	}
	return notes
}

// builtInNotes names each list whose built-ins go on or off, with the managed files counted.
func (f *File) builtInNotes(before, after *Doc) (notes []string) {
	for _, list := range Lists {
		on := func(d *Doc) bool { return BuiltInsOn(MergedTexts(append([]Scope{{Doc: d}}, f.Managed...), list)) }
		switch was, is := on(before), on(after); {
		case is && !was:
			notes = append(notes, fmt.Sprintf("This switches the built-ins of %s on: it brings back %s.", list, list.BuiltIns()))
		case was && !is:
			notes = append(notes, fmt.Sprintf("This switches the built-ins of %s off: it loses %s.", list, list.BuiltIns()))
		}
	}
	return notes
}
