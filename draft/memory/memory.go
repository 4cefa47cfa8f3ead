// Package memory is what is remembered between runs for one settings file.
// Its JSON form is stored, so a field keeps its name and meaning for good.
package memory

import (
	"maps"
	"slices"
)

// Memory holds the user's answers and the lines that we wrote.
type Memory struct {
	Vouched  []string          `json:"vouched,omitempty"`  // owners
	Declined []string          `json:"declined,omitempty"` // "owner X", and the keys of facts
	Seen     map[string]string `json:"seen,omitempty"`     // the status that a fact had when it was last offered
	Lines    []Line            `json:"lines,omitempty"`
	Remotes  []string          `json:"remotes,omitempty"` // of the first organisation, whose lines are unqualified
}

// Line is an entry as we wrote it. It stays here after the user edits or
// deletes the entry, which is how we know not to bring its values back.
type Line struct {
	Text      string `json:"text"`
	Slot      string `json:"slot"`
	Qualifier string `json:"qualifier,omitempty"`
	Items     []Item `json:"items"`
}

// Item is one value in a Line, and the words for it.
type Item struct {
	Value string `json:"value"`
	Text  string `json:"text"`
}

// Clone returns a copy that shares nothing.
func (m Memory) Clone() Memory {
	c := Memory{slices.Clone(m.Vouched), slices.Clone(m.Declined), maps.Clone(m.Seen), slices.Clone(m.Lines), slices.Clone(m.Remotes)}
	for i := range c.Lines {
		c.Lines[i].Items = slices.Clone(c.Lines[i].Items)
	}
	return c
}

// Update returns the sorted set with some values added and others taken out.
func Update(set, add, remove []string) []string {
	members := map[string]bool{}
	for _, value := range slices.Concat(set, add) {
		members[value] = true
	}
	for _, value := range remove {
		delete(members, value)
	}
	return slices.Sorted(maps.Keys(members))
}
