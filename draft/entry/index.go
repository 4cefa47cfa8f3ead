package entry

import (
	"strings"

	"automode-setup/scan/name"
)

// Index answers whether a list of entries already holds a value.
type Index struct {
	Entries   []Entry
	trusted   values
	denied    values
	sensitive values
	words     map[Slot]map[string]bool
	bodies    map[Slot]string
}

// NewIndex parses the entries of one or more environment lists.
func NewIndex(texts []string) *Index {
	x := &Index{words: map[Slot]map[string]bool{}, bodies: map[Slot]string{}}
	for _, text := range texts {
		e := Parse(text)
		x.Entries = append(x.Entries, e)
		x.trusted.add(e.Trusted)
		x.sensitive.add(e.Sensitive)
		if e.Slot == "" || e.Slot.Trusts() {
			x.denied.add(e.Denied)
		}
		if e.Unset || e.Slot == "" || e.Slot.Trusts() {
			continue
		}
		if x.words[e.Slot] == nil {
			x.words[e.Slot] = map[string]bool{}
		}
		for _, c := range clauses(strings.TrimSuffix(e.Body, e.Slot.Heuristic())) {
			if c.negated {
				continue
			}
			x.bodies[e.Slot] += " " + strings.Join(c.tokens, " ") + " "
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
	if slot.Sensitive() {
		return x.sensitive.cover(value) || x.words[SensitiveData][value] || x.words[SensitiveTargets][value] || x.words[IaCScopes][value]
	}
	return x.words[slot][value] || strings.Contains(value, " ") && strings.Contains(x.bodies[slot], " "+value+" ")
}

// Denies reports whether an entry says not to trust the value.
func (x *Index) Denies(value string) bool { return x.denied.cover(value) }

// Names reports whether an entry trusts this very value, rather than a wildcard over it.
func (x *Index) Names(value string) bool { return x.trusted.exact[value] }

// values is a set of exact values, "*.zone" wildcards and "s3://prefix*" patterns.
type values struct {
	exact    map[string]bool
	prefixes []string
}

func (v *values) add(all []string) {
	for _, value := range all {
		if v.exact == nil {
			v.exact = map[string]bool{}
		}
		v.exact[value] = true
		if prefix, ok := strings.CutSuffix(value, "*"); ok {
			v.prefixes = append(v.prefixes, prefix)
		}
	}
}

func (v *values) cover(value string) bool {
	if v.exact == nil || v.exact[value] {
		return v.exact != nil
	}
	for _, prefix := range v.prefixes {
		if strings.HasPrefix(value, prefix) {
			return true
		}
	}
	host, _, _ := strings.Cut(value, "/")
	if v.exact[host] {
		return true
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
