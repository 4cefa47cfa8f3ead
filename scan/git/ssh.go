package git

import (
	"path/filepath"
	"strings"

	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// Locate reads a remote's URL, and resolves an SSH host alias in it.
func (r *Repo) Locate(url string) name.Name {
	scheme, alias, path := name.Split(url)
	before, _, hasColon := strings.Cut(url, ":")
	if !hasColon || len(before) < 2 || strings.Contains(before, "/") { // a folder
		return name.Name{}
	}
	if scheme == "" || scheme == "ssh" {
		config := sshConfig{Repo: r, alias: strings.ToLower(alias)}
		host := strings.ReplaceAll(config.hostName(filepath.Join(r.home, ".ssh", "config")), "%h", alias)
		// A real name that merely pins an address says more than the address.
		if host != "" && (name.Parse(host).Kind != name.Address || !strings.Contains(alias, ".")) {
			url = "ssh://" + host + "/" + path
		}
	}
	return name.Repository(url)
}

type sshConfig struct {
	*Repo
	alias string
	files int
}

// hostName returns the first HostName that applies to the alias.
func (c *sshConfig) hostName(file string) string {
	if c.files++; c.files > maxIncludes {
		return ""
	}
	content, _ := text.ReadFile(file)
	applies := true
	for line := range strings.Lines(content) {
		words := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\n=\"", r) })
		if len(words) < 2 {
			continue
		}
		switch keyword := strings.ToLower(words[0]); {
		case keyword == "host" || keyword == "match":
			applies = keyword == "host" && c.matches(words[1:])
		case keyword == "hostname" && applies:
			return words[1]
		case keyword == "include" && applies:
			if host := c.include(words[1:]); host != "" {
				return host
			}
		}
	}
	return ""
}

func (c *sshConfig) include(patterns []string) string {
	for _, pattern := range patterns {
		files, _ := filepath.Glob(beside(filepath.Join(c.home, ".ssh", "config"), c.expandHome(pattern)))
		for _, file := range files {
			if host := c.hostName(file); host != "" {
				return host
			}
		}
	}
	return ""
}

func (c *sshConfig) matches(patterns []string) (matched bool) {
	for _, pattern := range patterns {
		pattern, negated := strings.CutPrefix(strings.ToLower(pattern), "!")
		if wildmatch(pattern, c.alias) {
			if negated {
				return false
			}
			matched = true
		}
	}
	return matched
}
