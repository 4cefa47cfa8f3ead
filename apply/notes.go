package apply

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"automode-setup/scan/git"
	"automode-setup/scan/text"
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
		on := func(d *Doc) bool { return BuiltInsOn(Merged(append([]Scope{{Doc: d}}, f.managed...), list.Path())) }
		switch was, is := on(before), on(after); {
		case is && !was:
			notes = append(notes, fmt.Sprintf("This switches the built-ins of %s on: it brings back %s.", list, list.BuiltIns()))
		case was && !is:
			notes = append(notes, fmt.Sprintf("This switches the built-ins of %s off: it loses %s.", list, list.BuiltIns()))
		}
	}
	return notes
}

// chezmoiSource returns the file from which chezmoi overwrites path, or "".
func chezmoiSource(home, path string) string {
	relative, err := filepath.Rel(home, path)
	if err != nil || !filepath.IsLocal(relative) {
		return ""
	}
	source := filepath.Join(cmp.Or(os.Getenv("XDG_DATA_HOME"), filepath.Join(home, ".local", "share")), "chezmoi")
	if root, err := text.ReadFile(filepath.Join(source, ".chezmoiroot")); err == nil {
		source = filepath.Join(source, strings.TrimSpace(root))
	}
	for part := range strings.SplitSeq(relative, string(filepath.Separator)) {
		entries, _ := os.ReadDir(source)
		i := slices.IndexFunc(entries, func(e os.DirEntry) bool { return chezmoiTarget(e.Name()) == part })
		if i < 0 {
			return ""
		}
		source = filepath.Join(source, entries[i].Name())
	}
	return source
}

// chezmoiTarget takes the attributes off a source's name. Sources that start
// with create_, modify_ or symlink_ overwrite nothing, so those stay on.
func chezmoiTarget(source string) string {
	name := regexp.MustCompile(`^((exact|encrypted|private|readonly|empty|executable)_)+|(\.tmpl)?(\.age|\.asc)?$`).ReplaceAllString(source, "")
	if rest, ok := strings.CutPrefix(name, "dot_"); ok {
		return "." + rest
	}
	return name
}
