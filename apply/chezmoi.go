package apply

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"automode-setup/scan/text"
)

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

var chezmoiAttributes = text.LazyRegexp(`^((exact|encrypted|private|readonly|empty|executable)_)+|(\.tmpl)?(\.age|\.asc)?$`)

// chezmoiTarget takes the attributes off a source's name. Sources that start
// with create_, modify_ or symlink_ overwrite nothing, so those stay on.
func chezmoiTarget(source string) string {
	name := chezmoiAttributes().ReplaceAllString(source, "")
	if rest, ok := strings.CutPrefix(name, "dot_"); ok {
		return "." + rest
	}
	return name
}
