// Package memory is what is remembered between runs for one settings file: the
// user's answers, and the values that we saved with where they came from.
//
// Losing it loses no setting. Its JSON form is stored, so a field keeps its
// name and meaning for good.
package memory

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"automode-setup/draft/entry"
)

// Memory is the stored form, in format 2. The lists of strings are sorted sets, except Earlier.
type Memory struct {
	Vouched  []string `json:"vouched,omitempty"`  // owners
	Projects []string `json:"projects,omitempty"` // in which the user vouched
	Declined []string `json:"declined,omitempty"` // "owner X", and the keys of facts
	RuledOut []string `json:"ruledOut,omitempty"` // with --not, which a wider --own does not override
	Remotes  []string `json:"remotes,omitempty"`  // of the first organisation, whose lines are unqualified
	Offered  []string `json:"offered,omitempty"`  // the form's optional choices, each of which is offered once
	// Doubtful are the values that release 0.1 saved with no answer of the user's behind them.
	Doubtful []string `json:"doubtful,omitempty"`

	Seen    map[string]string   `json:"seen,omitempty"`   // the status that a fact had when it was last offered
	Warned  map[string][]string `json:"warned,omitempty"` // by the project that warns against them
	Saved   []Saved             `json:"saved,omitempty"`
	Earlier []string            `json:"earlier,omitempty"` // fingerprints of the list's past states, oldest first
}

// Saved is a value in one of our lines.
type Saved struct {
	Slot      entry.Slot `json:"slot"`
	Qualifier string     `json:"qualifier,omitempty"`
	Value     string     `json:"value"`
	Text      string     `json:"text"` // as it stands in its line
	// From has the projects whose files held it, each with some of those files.
	From map[string][]string `json:"from,omitempty"`
	// Lost is set once another program has dropped it, until it is restored.
	Lost bool `json:"lost,omitempty"`
}

// Key is that of the fact which the value was saved from.
func (s Saved) Key() string { return Key(s.Slot, s.Value) }

// Placed is the item that would put the value back.
func (s Saved) Placed() entry.Placed {
	return entry.Placed{Place: entry.Place{Slot: s.Slot, Qualifier: s.Qualifier}, Item: entry.ItemOf(s.Slot, s.Text)}
}

// Key identifies a fact from run to run. A trusted value keeps its key when
// new evidence moves it to another slot.
func Key(slot entry.Slot, value string) string {
	if slot.Trusts() {
		return value
	}
	return string(slot) + ": " + value
}

// OwnerKey is an owner's key among the declined.
func OwnerKey(owner string) string { return "owner " + owner }

// Clone returns a copy that shares nothing.
func (m Memory) Clone() Memory {
	for _, set := range []*[]string{&m.Vouched, &m.Projects, &m.Declined, &m.RuledOut, &m.Remotes, &m.Offered, &m.Doubtful, &m.Earlier} {
		*set = slices.Clone(*set)
	}
	m.Seen, m.Warned, m.Saved = maps.Clone(m.Seen), maps.Clone(m.Warned), slices.Clone(m.Saved)
	for i := range m.Saved {
		m.Saved[i].From = maps.Clone(m.Saved[i].From)
	}
	return m
}

// Equal reports whether two memories would be stored alike.
func (m Memory) Equal(other Memory) bool {
	if len(m.Saved) != len(other.Saved) {
		return false
	}
	a, _ := json.Marshal(m) // nothing in it can fail to encode
	b, _ := json.Marshal(other)
	return bytes.Equal(a, b)
}

// Revert takes back what one write did, and keeps the answers and warnings that came since.
func (m *Memory) Revert(before, after Memory) {
	revert := func(now, before, after []string) []string {
		return Update(now, Update(before, nil, after), Update(after, nil, before))
	}
	now := *m
	*m = before.Clone()
	m.Vouched, m.Projects = revert(now.Vouched, before.Vouched, after.Vouched), revert(now.Projects, before.Projects, after.Projects)
	m.Declined, m.RuledOut = revert(now.Declined, before.Declined, after.Declined), revert(now.RuledOut, before.RuledOut, after.RuledOut)
	maps.DeleteFunc(m.Warned, func(project string, _ []string) bool {
		return !slices.Equal(now.Warned[project], after.Warned[project])
	})
	for project, values := range now.Warned {
		if !slices.Equal(values, after.Warned[project]) {
			m.SetWarned(project, values)
		}
	}
}

// SetWarned replaces the values that a project warns against.
func (m *Memory) SetWarned(project string, values []string) {
	if delete(m.Warned, project); len(values) > 0 {
		if m.Warned == nil {
			m.Warned = map[string][]string{}
		}
		m.Warned[project] = values
	}
}

// Update returns the sorted set with some values added and others taken out.
func Update(set, add, remove []string) []string {
	removed := Set(remove)
	return Sorted(slices.DeleteFunc(slices.Concat(set, add), func(value string) bool { return removed[value] }))
}

// Sorted returns each of the values once, in order.
func Sorted(values []string) []string { return slices.Compact(slices.Sorted(slices.Values(values))) }

// Set makes a list quick to look things up in.
func Set(values []string) map[string]bool {
	set := make(map[string]bool, len(values))
	for _, value := range values {
		set[value] = true
	}
	return set
}
