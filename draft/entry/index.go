package entry

import (
	"maps"
	"path"
	"slices"
	"strings"

	"automode-setup/scan/name"
)

// Index answers whether a list of entries already holds a value.
type Index struct {
	Entries   []Entry
	trusted   values
	qualified map[string]*values // the same, by their lines' qualifiers
	denied    values
	sensitive values
	words     map[Slot]map[string]bool
	bodies    map[Slot][]string
}

// NewIndex parses the entries of one or more environment lists.
func NewIndex(texts []string) *Index {
	x := &Index{qualified: map[string]*values{}, words: map[Slot]map[string]bool{}, bodies: map[Slot][]string{}}
	for _, text := range texts {
		e := Parse(text)
		x.Entries = append(x.Entries, e)
		x.trusted.add(e.Trusted)
		if x.qualified[e.Qualifier] == nil {
			x.qualified[e.Qualifier] = &values{}
		}
		x.qualified[e.Qualifier].add(e.Trusted)
		x.sensitive.add(e.Sensitive)
		if !e.Slot.Sensitive() { // there, "not" says what is not sensitive
			x.denied.add(e.Denied)
		}
		if e.Unset || e.Slot == "" || e.Slot.Trusts() {
			continue
		}
		if x.words[e.Slot] == nil {
			x.words[e.Slot] = map[string]bool{}
		}
		x.bodies[e.Slot] = append(x.bodies[e.Slot], strings.ToLower(e.Body))
		for _, c := range clauses(strings.TrimSuffix(e.Body, e.Slot.Heuristic())) {
			if c.negated {
				continue
			}
			for _, word := range c.tokens {
				x.words[e.Slot][strings.TrimRight(word, "/*")] = true
			}
		}
	}
	return x
}

// Holds reports whether value is named in the slot, or in one of the same kind.
func (x *Index) Holds(slot Slot, value string) bool {
	if slot.Trusts() {
		return x.trusted.cover(value)
	}
	value = strings.ToLower(value)
	if strings.ContainsAny(value, " ,;") {
		return slices.ContainsFunc(x.bodies[slot], func(body string) bool { return strings.Contains(body, value) })
	}
	if slot.Sensitive() {
		return x.sensitive.cover(value) || x.words[SensitiveData][value] || x.words[SensitiveTargets][value] || x.words[IaCScopes][value]
	}
	return x.words[slot][value]
}

// Trusts reports whether the value is trusted in a repository, which is given
// by its names: its namespace and its whole path. A qualified line holds only under its remote.
func (x *Index) Trusts(value string, repository ...string) bool {
	holds := func(qualifier string) bool {
		return x.qualified[qualifier] != nil && x.qualified[qualifier].cover(value)
	}
	return holds("") || slices.ContainsFunc(repository, func(path string) bool { return slices.ContainsFunc(Prefixes(path), holds) })
}

// Prefixes lists a value and what lies above it on its path, widest first: host, host/group, host/group/repo.
func Prefixes(value string) (all []string) {
	start := 0
	if i := strings.Index(value, "://"); i >= 0 {
		start = i + len("://")
	}
	for i := start; i < len(value); i++ {
		if value[i] == '/' {
			all = append(all, value[:i])
		}
	}
	return append(all, value)
}

// TrustsAnyOf reports whether a trusted value matches a pattern such as "s3://logs-*".
func (x *Index) TrustsAnyOf(pattern string) bool {
	if !strings.Contains(pattern, "*") {
		return false
	}
	var v values
	v.add([]string{pattern})
	return slices.ContainsFunc(slices.Collect(maps.Keys(x.trusted.exact)), v.cover)
}

// Denied lists the values and wildcards that an entry says not to trust.
func (x *Index) Denied() []string { return slices.Sorted(maps.Keys(x.denied.exact)) }

// Denies reports whether an entry says not to trust the value.
func (x *Index) Denies(value string) bool { return x.denied.cover(value) }

// Names reports whether an entry trusts this very value, rather than a wildcard over it.
func (x *Index) Names(value string) bool { return x.trusted.exact[value] }

// values is a set of exact values, "*.zone" wildcards and other patterns, such as "s3://logs-*".
type values struct {
	exact    map[string]bool
	patterns []string
}

func (v *values) add(all []string) {
	for _, value := range all {
		if v.exact == nil {
			v.exact = map[string]bool{}
		}
		v.exact[value] = true
		if strings.Contains(strings.TrimPrefix(value, "*."), "*") {
			v.patterns = append(v.patterns, value)
		}
	}
}

func (v *values) cover(value string) bool {
	if v.exact == nil || v.exact[value] {
		return v.exact != nil
	}
	for _, pattern := range v.patterns {
		if matched, _ := path.Match(pattern, value); matched {
			return true
		}
	}
	above := Prefixes(value)
	if slices.ContainsFunc(above, func(prefix string) bool { return v.exact[prefix] }) {
		return true
	}
	host := above[0]
	if strings.Contains(host, "://") { // a bucket may be named like a host
		return false
	}
	for zone, more := host, true; more; {
		if _, zone, more = strings.Cut(zone, "."); v.exact["*."+zone] {
			return true
		}
	}
	return false
}

// NameOf reads a value or a wildcard from an entry as a name.
func NameOf(value string) name.Name { return name.Parse(strings.TrimPrefix(value, "*.")) }
