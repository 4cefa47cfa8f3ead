package memory

import (
	"slices"

	"automode-setup/draft/entry"
	"automode-setup/scan/name"
)

// Format1 is the memory as release 0.1 stored it.
type Format1 struct {
	Vouched, Declined, Remotes []string
	Seen                       map[string]string
	Lines                      []struct {
		Slot      entry.Slot
		Qualifier string
		Items     []struct{ Value, Text string }
	}
}

// Migrate keeps every answer. Format 1 did not record where one was given, so
// each proves values only in projects that are the user's by another sign.
func (old Format1) Migrate() Memory {
	m := Memory{Vouched: old.Vouched, Declined: old.Declined, Remotes: old.Remotes, Seen: old.Seen}
	var doubtful []string
	for _, line := range old.Lines {
		for _, item := range line.Items {
			m.Saved = append(m.Saved, Saved{Slot: line.Slot, Qualifier: line.Qualifier, Value: item.Value, Text: item.Text})
			if line.Slot.Trusts() && !old.answeredFor(line.Slot, item.Value) {
				doubtful = append(doubtful, item.Value)
			}
		}
	}
	m.Doubtful = Sorted(doubtful)
	return m
}

// answeredFor reports whether an answer of the user's covers a value by today's
// rules, under which a domain does not speak for the namespaces on a forge.
func (old Format1) answeredFor(slot entry.Slot, value string) bool {
	n := entry.NameOf(value)
	return slices.ContainsFunc(old.Vouched, func(owner string) bool {
		if slot == entry.SourceControl {
			return slices.Contains(entry.Prefixes(value)[1:], owner)
		}
		return owner == value || owner == n.Owner || name.Within(n.Host(), owner)
	})
}
