// Package ssh reads the user's SSH configuration for the hosts behind its
// aliases, as "ssh -G" would. It runs nothing, so "Match exec" never holds.
//
// The Go library for this format refuses a whole file over "Match originalhost"
// and looks for included files in the process's home, so it is not used.
package ssh

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"automode-setup/scan/text"
)

// Config is ~/.ssh/config with the files that it includes. The zero Config has no aliases.
type Config struct {
	lines []line
	known map[string]Host
}

// Host is where an alias leads.
type Host struct{ Name, User string }

type line struct {
	keyword  string
	values   []string
	included []line
}

const maxFiles = 100

// Load reads the configuration in a home folder. A file that cannot be read holds no aliases.
func Load(home string) *Config {
	files := 0
	return &Config{lines: readFile(filepath.Join(home, ".ssh", "config"), home, &files)}
}

func readFile(file, home string, files *int) (lines []line) {
	if *files++; *files > maxFiles {
		return nil
	}
	content, _ := text.ReadFile(file)
	for written := range strings.Lines(content) {
		words := split(written)
		if len(words) < 2 {
			continue
		}
		switch l := (line{keyword: strings.ToLower(words[0]), values: words[1:]}); l.keyword {
		case "host", "match": // hosts reach us in lower case
			lines = append(lines, line{keyword: l.keyword, values: split(strings.ToLower(written))[1:]})
		case "hostname", "user":
			lines = append(lines, l)
		case "include":
			for _, pattern := range l.values {
				if rest, ok := strings.CutPrefix(pattern, "~/"); ok {
					pattern = filepath.Join(home, rest)
				} else if !filepath.IsAbs(pattern) {
					pattern = filepath.Join(home, ".ssh", pattern)
				}
				matches, _ := filepath.Glob(pattern)
				for _, match := range matches {
					lines = append(lines, line{keyword: l.keyword, included: readFile(match, home, files)})
				}
			}
		}
	}
	return lines
}

// split cuts a line into words, up to a comment.
func split(s string) (words []string) {
	for {
		if s = strings.TrimLeft(s, " \t\n="); s == "" || s[0] == '#' {
			return words
		}
		var word string
		if quote := s[:1]; quote == `"` || quote == "'" {
			word, s, _ = strings.Cut(s[1:], quote)
		} else {
			end := strings.IndexAny(s+" ", " \t\n=")
			word, s = s[:end], s[end:]
		}
		words = append(words, word)
	}
}

// Lookup resolves an alias. A host that the configuration does not rename keeps its name.
func (c *Config) Lookup(alias string) Host {
	alias = strings.ToLower(alias)
	host, ok := c.known[alias]
	if !ok {
		host.apply(c.lines, alias)
		host.Name = strings.ToLower(cmp.Or(host.Name, alias))
		if c.known == nil {
			c.known = map[string]Host{}
		}
		c.known[alias] = host
	}
	return host
}

// apply takes the first value of each setting, in the blocks that hold for the alias.
func (h *Host) apply(lines []line, alias string) {
	holds := true
	for _, l := range lines {
		switch {
		case l.keyword == "host":
			holds = matches(l.values, alias)
		case l.keyword == "match":
			holds = h.meets(l.values, alias)
		case !holds:
		case l.keyword == "hostname":
			h.Name = cmp.Or(h.Name, strings.ReplaceAll(l.values[0], "%h", alias))
		case l.keyword == "user":
			h.User = cmp.Or(h.User, l.values[0])
		default:
			h.apply(l.included, alias)
		}
	}
}

// meets evaluates the criteria of a Match line.
func (h *Host) meets(criteria []string, alias string) bool {
	for ; len(criteria) > 0; criteria = criteria[1:] {
		criterion, negated := strings.CutPrefix(criteria[0], "!")
		subject, ok := map[string]string{"originalhost": alias, "host": cmp.Or(h.Name, alias), "user": h.User}[criterion]
		holds := criterion == "all"
		if ok && len(criteria) > 1 {
			criteria = criteria[1:]
			holds = matches(strings.Split(criteria[0], ","), strings.ToLower(subject))
		} else if !holds {
			return false
		}
		if holds == negated {
			return false
		}
	}
	return true
}

func matches(patterns []string, host string) (matched bool) {
	for _, pattern := range patterns {
		pattern, negated := strings.CutPrefix(pattern, "!")
		if ok, _ := path.Match(pattern, host); ok && negated {
			return false
		} else if ok {
			matched = true
		}
	}
	return matched
}

// Aliases lists the names that Host lines give in full.
func (c *Config) Aliases() []string {
	return slices.Compact(slices.Sorted(slices.Values(aliases(c.lines))))
}

func aliases(lines []line) (names []string) {
	for _, l := range lines {
		names = append(names, aliases(l.included)...)
		for _, pattern := range l.values {
			if l.keyword == "host" && !strings.ContainsAny(pattern, "*?!") {
				names = append(names, pattern)
			}
		}
	}
	return names
}
