// Package ssh reads the user's SSH configuration for the hosts behind its
// aliases, as "ssh -G" would. It runs nothing, so "Match exec" never holds.
//
// The Go library for this format refuses a whole file over "Match originalhost"
// and looks for included files in the process's home, so it is not used.
package ssh

import (
	"cmp"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"automode-setup/scan/text"
)

// Config is ~/.ssh/config, or a file that it includes.
type Config struct {
	blocks []block
	// Generated files have thousands of blocks, so each is listed under the hosts
	// that it names in full, or else under "" as one that any host may meet.
	byHost map[string][]int
}

// Host is where an alias leads.
type Host struct{ Name, User string }

// block is a Host or Match line, and the settings after it that we use.
type block struct {
	isMatch   bool
	condition []string
	settings  []setting
}

// setting is a HostName, a User or an included file.
type setting struct {
	Host
	included *Config
}

const maxFiles = 100

// Load reads the configuration in a home folder. A file that cannot be read holds no aliases.
func Load(home string) *Config {
	files := 0
	return readFile(filepath.Join(home, ".ssh", "config"), home, &files)
}

func readFile(file, home string, files *int) *Config {
	c := &Config{byHost: map[string][]int{}}
	if *files++; *files > maxFiles {
		return c
	}
	c.open(block{condition: []string{"*"}})
	content, _ := text.ReadFile(file)
	for line := range strings.Lines(content) {
		words := split(line)
		if len(words) < 2 {
			continue
		}
		switch keyword, settings := strings.ToLower(words[0]), &c.blocks[len(c.blocks)-1].settings; keyword {
		case "host", "match": // hosts reach us in lower case
			c.open(block{isMatch: keyword == "match", condition: split(strings.ToLower(line))[1:]})
		case "hostname":
			*settings = append(*settings, setting{Host: Host{Name: words[1]}})
		case "user":
			*settings = append(*settings, setting{Host: Host{User: words[1]}})
		case "include":
			for _, match := range includedFiles(words[1:], home) {
				*settings = append(*settings, setting{included: readFile(match, home, files)})
			}
		}
	}
	return c
}

func (c *Config) open(b block) {
	for _, pattern := range b.condition {
		if b.isMatch || strings.ContainsAny(pattern, "*?!") {
			pattern = ""
		}
		c.byHost[pattern] = append(c.byHost[pattern], len(c.blocks))
	}
	c.blocks = append(c.blocks, b)
}

func includedFiles(patterns []string, home string) (files []string) {
	for _, pattern := range patterns {
		if rest, ok := strings.CutPrefix(pattern, "~/"); ok {
			pattern = filepath.Join(home, rest)
		} else if !filepath.IsAbs(pattern) {
			pattern = filepath.Join(home, ".ssh", pattern)
		}
		matches, _ := filepath.Glob(pattern)
		files = append(files, matches...)
	}
	return files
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
func (c *Config) Lookup(alias string) (host Host) {
	alias = strings.ToLower(alias)
	host.apply(c, alias)
	host.Name = strings.ToLower(cmp.Or(host.Name, alias))
	return host
}

// apply takes the first value of each setting, in the blocks that hold for the alias.
func (h *Host) apply(c *Config, alias string) {
	candidates := slices.Concat(c.byHost[""], c.byHost[alias])
	slices.Sort(candidates)
	for _, i := range slices.Compact(candidates) {
		b := c.blocks[i]
		if b.isMatch && !h.meets(b.condition, alias) || !b.isMatch && !matches(b.condition, alias) {
			continue
		}
		for _, s := range b.settings {
			h.Name, h.User = cmp.Or(h.Name, strings.ReplaceAll(s.Name, "%h", alias)), cmp.Or(h.User, s.User)
			if s.included != nil {
				h.apply(s.included, alias)
			}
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
	names := slices.Collect(maps.Keys(c.byHost))
	for _, b := range c.blocks {
		for _, s := range b.settings {
			if s.included != nil {
				names = append(names, s.included.Aliases()...)
			}
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" })
}
