package judge

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"automode-setup/draft/entry"
	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

// A sensitivity line is read on every tool call, so a large estate's is kept short.
const (
	foldFrom  = 4 // names that one pattern replaces
	maxStrong = 8 // suggested in one slot; the rest are only offered
)

// urgency orders the sensitive notes of one slot.
type urgency uint8

const (
	stated    urgency = iota // the project says that it holds personal data
	reachable                // one can get a shell on it, or query it
	deployed
	called
)

// target is a sensitive note before its slot is shortened.
type target struct {
	Note
	urgency urgency
}

// fold replaces the targets that share a pattern by that pattern.
func fold(targets []target) (kept []target) {
	type group struct {
		slot    entry.Slot
		pattern string
	}
	members := map[group]int{}
	for _, t := range targets {
		members[group{t.Slot, patternOf(t)}]++
	}
	folded := map[group]int{} // where each stands in kept
	for _, t := range targets {
		g := group{t.Slot, patternOf(t)}
		switch at, done := folded[g]; {
		case g.pattern == "" || members[g] < foldFrom:
			kept = append(kept, t)
		case done:
			kept[at].Strong = kept[at].Strong || t.Strong
		default:
			t.Value, t.urgency = g.pattern, reachable
			folded[g], kept = len(kept), append(kept, t)
		}
	}
	return kept
}

// mostUrgent leaves maxStrong notes of each slot suggested. Hosts that are only
// served or called are suggested all or none, since no rule guards a visit to them.
func mostUrgent(targets []target) []Note {
	slices.SortStableFunc(targets, func(a, b target) int { return cmp.Compare(a.urgency, b.urgency) })
	var hosts [called + 1]int // suggested remote targets that are at least so urgent
	for _, t := range targets {
		for u := t.urgency; t.Strong && t.Slot == entry.SensitiveTargets && u <= called; u++ {
			hosts[u]++
		}
	}
	notes, strong := make([]Note, len(targets)), map[entry.Slot]int{}
	for i, t := range targets {
		if t.Strong && t.urgency != stated {
			strong[t.Slot]++
			tooMany := t.Slot == entry.SensitiveTargets && t.urgency > reachable && hosts[t.urgency] > maxStrong
			t.Strong = strong[t.Slot] <= maxStrong && !tooMany
		}
		notes[i] = t.Note
	}
	return notes
}

// patternOf returns the pattern that the word for production in a target's
// name gives, such as *.prd.acme.com or s3://acme-prod-*, or "".
func patternOf(t target) string {
	if t.About == nil || t.urgency == stated {
		return ""
	}
	n := t.About.Name
	for i := 1; i < len(n.Value); i++ {
		switch before, after := n.Value[:i], n.Value[i+1:]; {
		case n.Kind == name.Bucket && n.Value[i] == '-' && finding.StageOf(before) == finding.Production && !commonplace(path.Base(before)):
			return before + "-*"
		case n.Kind == name.InZone && n.Value[i] == '.' && len(after) >= len(n.Owner):
			if label, _, _ := strings.Cut(after, "."); finding.StageOf(label) == finding.Production {
				return "*." + after
			}
		}
	}
	return ""
}
