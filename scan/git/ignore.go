package git

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

	"automode-setup/scan/text"
)

func wildmatch(pattern, s string) bool {
	matched, _ := doublestar.Match(pattern, s)
	return matched
}

// Ignore holds the rules in effect in one folder. Ask it about each folder on
// the way down: it does not look at a path's parents.
type Ignore []rule

type rule struct {
	gitignore.Pattern
	// go-git also matches a path's parents, which undoes negations. These two
	// hold a rule to the path itself.
	nameOnly bool
	depth    int // 0 for any
	// literal is text that a matching name must hold; it spares most calls of Match.
	literal string
}

// Ignore returns the rules that come from outside the work tree.
func (r *Repo) Ignore() Ignore {
	user, _ := text.ReadFile(cmp.Or(r.expandHome(r.last("core", "", "excludesfile")), r.userFile("ignore")))
	local, _ := text.ReadFile(filepath.Join(r.common, "info", "exclude"))
	return Ignore{}.With(user+"\n"+local, nil)
}

// With adds the content of a .gitignore that lies in the folder dir.
func (ig Ignore) With(content string, dir []string) Ignore {
	ig = slices.Clip(ig)
	for line := range strings.SplitSeq(content, "\n") {
		if strings.TrimSpace(line) == "" || line[0] == '#' {
			continue
		}
		if line = strings.ReplaceAll(line, "[!", "[^"); strings.HasSuffix(line, "/**") {
			line += "/*" // everything inside, but not the folder
		}
		body := strings.TrimSuffix(strings.TrimRight(strings.TrimPrefix(line, "!"), " "), "/")
		r := rule{nameOnly: !strings.Contains(body, "/")}
		if last := strings.Trim(body[strings.LastIndexByte(body, '/')+1:], "*"); !strings.ContainsAny(last, `*?[\`) {
			r.literal = last
		}
		if r.nameOnly {
			r.Pattern = gitignore.ParsePattern(line, nil)
		} else {
			r.Pattern = gitignore.ParsePattern(line, dir)
			if !strings.Contains(body, "**") {
				r.depth = len(dir) + strings.Count(strings.TrimPrefix(body, "/"), "/") + 1
			}
		}
		ig = append(ig, r)
	}
	return ig
}

// Matches reports whether git ignores the path, given as its names from the root.
func (ig Ignore) Matches(path []string, isDir bool) bool {
	base := path[len(path)-1:]
	for _, r := range slices.Backward(ig) {
		if !strings.Contains(base[0], r.literal) || r.depth != 0 && r.depth != len(path) {
			continue
		}
		subject := path
		if r.nameOnly {
			subject = base
		}
		if result := r.Match(subject, isDir); result != gitignore.NoMatch {
			return result == gitignore.Exclude
		}
	}
	return false
}

// Ignores reports whether git ignores a file in the work tree.
func (r *Repo) Ignores(file string) bool {
	relative, err := filepath.Rel(r.Root, file)
	if err != nil {
		return false
	}
	path, rules := strings.Split(filepath.ToSlash(relative), "/"), r.Ignore()
	for i := range path {
		content, _ := text.ReadFile(filepath.Join(r.Root, filepath.Join(path[:i]...), ".gitignore"))
		if rules = rules.With(content, path[:i]); rules.Matches(path[:i+1], i < len(path)-1) {
			return true
		}
	}
	return false
}
