package memory

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"automode-setup/draft/entry"
)

const maxEarlier = 200

// Fingerprint is a short hash of a list of strings.
func Fingerprint(texts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(texts, "\x00")))
	return hex.EncodeToString(sum[:8])
}

// Missing sorts the saved values that the environment list no longer holds. They
// are lost if the list has vanished or gone back to an earlier state, which is
// what another program does. Otherwise the user has taken them out.
func (m Memory) Missing(entries []string) (lost, takenOut []Saved) {
	if len(m.Saved) == 0 {
		return nil, nil
	}
	index := entry.NewIndex(entries)
	overwritten := len(entries) == 0 || slices.Contains(m.Earlier, Fingerprint(entries...))
	for _, s := range m.Saved {
		switch {
		case index.Holds(s.Slot, s.Value):
		case overwritten || s.Lost:
			lost = append(lost, s)
		default:
			takenOut = append(takenOut, s)
		}
	}
	return lost, takenOut
}

// Track updates the saved values after a write of ours. A value that was lost stays lost until it is restored. Any
// other that is missing now counts as declined.
func (m *Memory) Track(before, after []string) {
	if len(m.Saved) == 0 || slices.Equal(before, after) {
		return
	}
	missing, _ := m.Missing(before)
	lost := map[string]bool{}
	for _, s := range missing {
		lost[s.Key()] = true
	}
	index := entry.NewIndex(after)
	var kept []Saved
	var declined []string
	for _, s := range m.Saved {
		held := index.Holds(s.Slot, s.Value)
		if s.Lost = !held && lost[s.Key()]; held || s.Lost {
			kept = append(kept, s)
		} else {
			declined = append(declined, s.Key())
		}
	}
	m.Saved, m.Declined = kept, Update(m.Declined, declined, nil)
	m.Earlier = slices.Compact(append(m.Earlier, Fingerprint(before...), Fingerprint(after...)))
	m.Earlier = m.Earlier[max(len(m.Earlier)-maxEarlier, 0):]
}
