package git

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/config"

	"automode-setup/scan/text"
)

type setting struct {
	section, subsection, key, value string
	// shipped marks a file that came with the project and is only included:
	// somebody else's text.
	shipped bool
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

func (l *loader) load() {
	if off, _ := strconv.ParseBool(os.Getenv("GIT_CONFIG_NOSYSTEM")); !off {
		l.file(cmp.Or(os.Getenv("GIT_CONFIG_SYSTEM"), "/etc/gitconfig"), false)
	}
	if global := os.Getenv("GIT_CONFIG_GLOBAL"); global != "" {
		l.file(global, false)
	} else {
		l.file(l.userFile("config"), false)
		l.file(filepath.Join(l.home, ".gitconfig"), false)
	}
	l.file(filepath.Join(l.common, "config"), false)
	if l.last("extensions", "", "worktreeconfig") == "true" {
		l.file(filepath.Join(l.dir, "config.worktree"), false)
	}
}

func (r *Repo) userFile(name string) string {
	return filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), filepath.Join(r.home, ".config")), "git", name)
}

func (l *loader) file(path string, shipped bool) {
	content, err := text.ReadFile(path)
	if l.files++; l.files > maxIncludes {
		err = errors.New("too many includes")
	}
	if err != nil {
		if !text.Missing(err) && path != os.DevNull {
			l.warn(path, err)
		}
		return
	}
	// go-git merges sections and gives up at the first fault. Handing it one
	// section at a time keeps their order, which decides which value wins.
	for _, chunk := range sections(content) {
		settings, err := decode(chunk)
		if err != nil && usedSection.MatchString(chunk) {
			l.warn(path, errors.New("a section is malformed"))
		}
		for _, s := range settings {
			s.shipped = shipped
			l.settings = append(l.settings, s)
			if s.key == "path" && (s.section == "include" || s.section == "includeif" && l.holds(s.subsection, path)) {
				included := beside(path, l.expandHome(s.value))
				l.file(included, shipped || Inside(included, l.Root) && !Inside(included, l.common) && l.Root != l.home)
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
	sectionStart = regexp.MustCompile(`(?m)^[ \t]*\[[^\n]*?\]`)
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
		chunks = append(chunks, content[header[0]:header[1]]+"\n"+content[header[1]:end])
	}
	return chunks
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
		return wildmatch(pattern, dir)
	case "onbranch":
		head, _ := text.ReadFile(filepath.Join(l.dir, "HEAD"))
		branch, ok := strings.CutPrefix(strings.TrimSpace(head), "ref: refs/heads/")
		return ok && wildmatch(pattern, branch)
	case "hasconfig":
		l.askedURLs = true
		pattern, ok := strings.CutPrefix(pattern, "remote.*.url:")
		return ok && slices.ContainsFunc(l.remoteURLs, func(url string) bool { return wildmatch(pattern, url) })
	}
	return false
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

// Email is the address that the user commits with here.
func (r *Repo) Email() string {
	email := os.Getenv("EMAIL")
	for _, s := range r.settings {
		if s.section == "user" && s.key == "email" && !s.shipped {
			email = s.value
		}
	}
	return cmp.Or(os.Getenv("GIT_AUTHOR_EMAIL"), email)
}
