package git

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/go-git/go-git/v5/plumbing/format/config"

	"automode-setup/scan/text"
)

type setting struct {
	section, subsection, key, value string
	// personal marks the user's own configuration. A repository's may have been
	// copied with it, and a file in the work tree came with the project.
	personal bool
}

const maxIncludes = 100

// loader reads configuration in git's order, with each include in its place.
type loader struct {
	*Repo
	remoteURLs []string // for "hasconfig:" conditions
	askedURLs  bool
	files      int
}

func (r *Repo) loadConfig() {
	first := loader{Repo: r}
	first.load()
	if !first.askedURLs {
		return
	}
	second := loader{Repo: r}
	for _, s := range r.settings {
		if s.section == "remote" && s.key == "url" {
			second.remoteURLs = append(second.remoteURLs, s.value)
		}
	}
	r.settings, r.Warnings = nil, nil
	second.load()
}

func (l *loader) loadUser() {
	if off, _ := strconv.ParseBool(os.Getenv("GIT_CONFIG_NOSYSTEM")); !off {
		l.file(cmp.Or(os.Getenv("GIT_CONFIG_SYSTEM"), "/etc/gitconfig"), true)
	}
	if global := os.Getenv("GIT_CONFIG_GLOBAL"); global != "" {
		l.file(global, true)
	} else {
		l.file(l.userFile("config"), true)
		l.file(filepath.Join(l.home, ".gitconfig"), true)
	}
}

func (l *loader) load() {
	l.loadUser()
	l.file(filepath.Join(l.common, "config"), false)
	if l.last("extensions", "", "worktreeconfig") == "true" {
		l.file(filepath.Join(l.dir, "config.worktree"), false)
	}
}

func (r *Repo) userFile(name string) string {
	return filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(r.home, ".config")), "git", name)
}

func (l *loader) file(path string, personal bool) {
	content, err := text.ReadEnd(path, text.MaxFile+1)
	if len(content) > text.MaxFile {
		err = fmt.Errorf("larger than %d MiB", text.MaxFile>>20)
	}
	if l.files++; l.files > maxIncludes {
		err = errors.New("too many includes")
	}
	if err != nil {
		if !text.Missing(err) && path != os.DevNull {
			l.warn(path, err)
		}
		return
	}
	// Git takes any bytes in a value, where go-git wants UTF-8.
	content = strings.ToValidUTF8(strings.TrimPrefix(content, "\ufeff"), "?")
	// go-git merges sections and gives up at the first fault. Handing it one
	// section at a time keeps their order, which decides which value wins.
	for _, chunk := range sections(content) {
		settings, err := decode(chunk)
		if err != nil && usedSection.MatchString(chunk) {
			l.warn(path, errors.New("a section is malformed"))
		}
		for _, s := range settings {
			s.personal = personal
			l.settings = append(l.settings, s)
			if s.key == "path" && (s.section == "include" || s.section == "includeif" && l.holds(s.subsection, path)) {
				included := beside(path, l.expandHome(s.value))
				l.file(included, personal && (!Inside(included, l.Root) || Inside(l.home, l.Root)))
			}
		}
	}
}

func (l *loader) warn(path string, err error) {
	if warning := text.Warning("git configuration "+filepath.Base(path), err); !slices.Contains(l.Warnings, warning) {
		l.Warnings = append(l.Warnings, warning)
	}
}

var (
	sectionStart = regexp.MustCompile(`(?m)^[ \t]*\[(?:[^\n"\]]*"(?:[^\n"\\]|\\.)*"|[^\n]*?)\]`) // a quoted name may hold a bracket
	usedSection  = regexp.MustCompile(`(?i)^\s*\[(remote|url|user|include)`)
)

func sections(content string) []string {
	var chunks []string
	starts := sectionStart.FindAllStringIndex(content, -1)
	for i, header := range starts {
		end := len(content)
		if i+1 < len(starts) {
			end = starts[i+1][0]
		}
		chunks = append(chunks, modernHeader(content[header[0]:header[1]])+"\n"+content[header[1]:end])
	}
	return chunks
}

// modernHeader respells the old form [remote.origin], which go-git does not read.
func modernHeader(header string) string {
	section, subsection, dotted := strings.Cut(strings.TrimSuffix(header, "]"), ".")
	if !dotted || strings.Contains(header, `"`) {
		return header
	}
	return section + ` "` + strings.ToLower(subsection) + `"]`
}

func decode(chunk string) ([]setting, error) {
	parsed := config.New()
	err := config.NewDecoder(strings.NewReader(chunk)).Decode(parsed)
	var settings []setting
	add := func(section, subsection string, options config.Options) {
		for _, o := range options {
			settings = append(settings, setting{section: strings.ToLower(section), subsection: subsection,
				key: strings.ToLower(o.Key), value: o.Value})
		}
	}
	for _, s := range parsed.Sections {
		add(s.Name, "", s.Options)
		for _, sub := range s.Subsections {
			add(s.Name, sub.Name, sub.Options)
		}
	}
	return settings, err
}

// holds evaluates an includeIf condition found in file.
func (l *loader) holds(condition, file string) bool {
	kind, pattern, _ := strings.Cut(condition, ":")
	if l.dir == "" { // every condition is about a repository
		return false
	}
	if strings.HasSuffix(pattern, "/") && kind != "hasconfig" {
		pattern += "**"
	}
	switch kind {
	case "gitdir", "gitdir/i":
		switch pattern = l.expandHome(pattern); {
		case strings.HasPrefix(pattern, "./"):
			pattern = filepath.Dir(file) + pattern[1:]
		case !filepath.IsAbs(pattern):
			pattern = "**/" + pattern
		}
		pattern, dir := filepath.ToSlash(throughLinks(pattern)), filepath.ToSlash(l.dir)
		if kind == "gitdir/i" {
			pattern, dir = strings.ToLower(pattern), strings.ToLower(dir)
		}
		return matchesPath(pattern, dir)
	case "onbranch":
		return l.branch() != "" && matchesPath(pattern, l.branch())
	case "hasconfig":
		l.askedURLs = true
		pattern, ok := strings.CutPrefix(pattern, "remote.*.url:")
		return ok && slices.ContainsFunc(l.remoteURLs, func(url string) bool { return matchesPath(pattern, url) })
	}
	return false
}

// matchesPath matches as git does, to which braces are ordinary characters.
func matchesPath(pattern, s string) bool {
	matched, _ := doublestar.Match(strings.NewReplacer("{", `\{`, "}", `\}`).Replace(pattern), s)
	return matched
}

// throughLinks resolves the folders before a pattern's first wildcard. Git also
// matches the path by which the user came, and we only have the real one.
func throughLinks(pattern string) string {
	folder, _ := filepath.Split(pattern[:strings.IndexAny(pattern+"*", "*?[")])
	if resolved, err := filepath.EvalSymlinks(folder); err == nil && filepath.IsAbs(folder) {
		return filepath.Join(resolved, pattern[len(folder):])
	}
	return pattern
}

func (r *Repo) expandHome(path string) string {
	if strings.HasPrefix(path, "~/") {
		return r.home + path[1:]
	}
	return path
}

func (r *Repo) values(section, subsection, key string) []string {
	var values []string
	for _, s := range r.settings {
		if s.section == section && s.subsection == subsection && s.key == key {
			values = append(values, s.value)
		}
	}
	return values
}

func (r *Repo) last(section, subsection, key string) string {
	if values := r.values(section, subsection, key); len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// UserEmail is the address that the user's configuration gives outside any repository.
func UserEmail(home string) string {
	user := loader{Repo: &Repo{home: home, Root: home}}
	user.loadUser()
	return user.Email()
}

// Email is the address that the user's own configuration gives for this repository.
func (r *Repo) Email() string {
	email := os.Getenv("EMAIL")
	for _, s := range r.settings {
		if s.section == "user" && s.key == "email" && s.personal {
			email = s.value
		}
	}
	return cmp.Or(os.Getenv("GIT_AUTHOR_EMAIL"), email)
}
