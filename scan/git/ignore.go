package git

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"automode-setup/scan/text"
)

// Ignore holds the rules in effect in one folder. Ask it about each folder on
// the way down: it does not look at a path's parents. The zero value has no rules.
//
// Patterns are matched by doublestar, as go-git's matcher differs from git on
// negations and on "**/a/b".
type Ignore struct {
	files    []*ignoreFile // outermost first
	foldCase bool
}

type ignoreFile struct {
	dir   string // with a final slash unless it is empty
	rules []rule
	// byText files each rule under some text that a matching path must hold, so
	// that the time for a path does not grow with the number of rules. Each
	// start of such a text is a key too. Rules with no such text are under "".
	byText map[string][]int
	starts [256]bool // the first bytes of those texts
}

type rule struct {
	pattern                       string
	negated, folderOnly, nameOnly bool
}

// Ignore returns the rules that come from outside the work tree. Those differ
// from one machine to the next, so they are left out unless personal is set.
func (r *Repo) Ignore(personal bool) Ignore {
	if !personal {
		return Ignore{}
	}
	user, _ := text.ReadFile(cmp.Or(r.expandHome(r.last("core", "", "excludesfile")), r.userFile("ignore")))
	local, _ := text.ReadFile(filepath.Join(r.common, "info", "exclude"))
	foldCase := slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(r.last("core", "", "ignorecase")))
	return Ignore{foldCase: foldCase}.With(user+"\n"+local, "")
}

// With adds the content of a .gitignore that lies in the folder dir, which ends in a slash unless it is empty.
func (ig Ignore) With(content, dir string) Ignore {
	if ig.foldCase {
		content, dir = strings.ToLower(content), strings.ToLower(dir)
	}
	file := &ignoreFile{dir: dir, byText: map[string][]int{}}
	for line := range strings.SplitSeq(content, "\n") {
		if r, ok := parseRule(line); ok {
			file.add(r)
		}
	}
	if len(file.rules) > 0 {
		ig.files = append(slices.Clip(ig.files), file)
	}
	return ig
}

// What git and doublestar spell differently.
var respellings = [...][2]string{{"{", `\{`}, {"}", `\}`}, {`\\{`, `\{`}, {`\\}`, `\}`}, {"[:digit:]", "0-9"}, {"[:alpha:]", "a-zA-Z"},
	{"[:alnum:]", "a-zA-Z0-9"}, {"[:upper:]", "A-Z"}, {"[:lower:]", "a-z"}, {"[:xdigit:]", "0-9a-fA-F"}, {"[:space:]", " \t"}}

func parseRule(line string) (r rule, ok bool) {
	if trimmed := strings.TrimRight(line, " "); strings.HasSuffix(trimmed, `\`) && trimmed != line {
		line = trimmed + " "
	} else {
		line = trimmed
	}
	if line == "" || line[0] == '#' {
		return r, false
	}
	line, r.negated = strings.CutPrefix(line, "!")
	line, r.folderOnly = strings.CutSuffix(line, "/")
	r.nameOnly, r.pattern = !strings.Contains(line, "/"), strings.TrimPrefix(line, "/")
	if strings.HasSuffix(r.pattern, "/**") {
		r.pattern += "/*" // everything inside, but not the folder
	}
	if strings.ContainsAny(r.pattern, "{}:") {
		for _, pair := range respellings {
			r.pattern = strings.ReplaceAll(r.pattern, pair[0], pair[1])
		}
	}
	return r, r.pattern != ""
}

// add files a rule under the plain part of its pattern that the fewest others share.
func (f *ignoreFile) add(r rule) {
	plain, class, _ := strings.Cut(r.pattern, "[")
	if end := strings.LastIndexByte(class, ']'); end >= 0 && !strings.Contains(class[end:], "[") {
		plain += "*" + class[end+1:]
	}
	best := ""
	for part := range strings.FieldsFuncSeq(plain, func(c rune) bool { return c == '*' || c == '?' || c == '/' || c == '\\' }) {
		if best == "" || cmp.Or(len(f.byText[part])-len(f.byText[best]), len(best)-len(part)) < 0 {
			best = part
		}
	}
	best = best[:min(len(best), 255)]
	if best != "" {
		f.starts[best[0]] = true
	}
	for end := 1; end < len(best); end++ {
		if _, known := f.byText[best[:end]]; !known {
			f.byText[best[:end]] = nil
		}
	}
	f.byText[best] = append(f.byText[best], len(f.rules))
	f.rules = append(f.rules, r)
}

// Matches reports whether git ignores a path, given from the root with slashes.
func (ig Ignore) Matches(file string, isDir bool) bool {
	if ig.foldCase {
		file = strings.ToLower(file)
	}
	for _, f := range slices.Backward(ig.files) {
		if last := f.lastMatch(strings.TrimPrefix(file, f.dir), isDir); last >= 0 {
			return !f.rules[last].negated
		}
	}
	return false
}

// lastMatch returns the number of the last rule that matches, or -1.
func (f *ignoreFile) lastMatch(file string, isDir bool) int {
	last, base := -1, path.Base(file)
	try := func(numbers []int) {
		for _, number := range slices.Backward(numbers) {
			r, subject := f.rules[number], file
			if r.nameOnly {
				subject = base
			}
			if number <= last || (isDir || !r.folderOnly) && doublestar.MatchUnvalidated(r.pattern, subject) {
				last = max(last, number)
				return
			}
		}
	}
	try(f.byText[""])
	for start := range len(file) {
		for end := start + 1; end <= len(file) && f.starts[file[start]]; end++ {
			numbers, known := f.byText[file[start:end]]
			if !known {
				break
			}
			try(numbers)
		}
	}
	return last
}

// Ignores reports whether git's rules ignore a file in the work tree.
func (r *Repo) Ignores(file string) bool {
	relative, err := filepath.Rel(r.Root, file)
	if err != nil {
		return false
	}
	rules, dir := r.Ignore(true), ""
	for part := range strings.SplitAfterSeq(filepath.ToSlash(relative), "/") {
		content, _ := text.ReadFile(filepath.Join(r.Root, dir, ".gitignore"))
		base, isDir := strings.CutSuffix(part, "/")
		if rules = rules.With(content, dir); rules.Matches(dir+base, isDir) {
			return true
		}
		dir += part
	}
	return false
}
