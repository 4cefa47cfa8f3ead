package entry

import (
	"cmp"
	"maps"
	"slices"
)

// MaxEntry is the longest entry that Claude Code's own wizard accepts.
const MaxEntry = 10000

// Place is where an item belongs. Each place has one line, unless that grows too long.
type Place struct {
	Slot      Slot
	Qualifier string
}

func (p Place) compare(other Place) int {
	return cmp.Or(cmp.Compare(p.Qualifier, other.Qualifier), p.Slot.Order()-other.Slot.Order())
}

// Placed is an item in its place.
type Placed struct {
	Place
	Item
}

// Ours lists the items of our own lines.
func Ours(entries []string) (items []Placed) {
	for _, entry := range entries {
		if line, ok := ParseLine(entry); ok {
			for _, item := range line.Items {
				items = append(items, Placed{Place{line.Slot, line.Qualifier}, item})
			}
		}
	}
	return items
}

// Prose lists the entries that are not our own lines.
func Prose(entries []string) []string { return Rewrite(entries, nil, false) }

// Rewrite returns the list with our own lines holding exactly the items, and
// every other entry as it was. The lines of a place that does not change stay
// too, unless merge is set and there are several. An item outside our grammar,
// such as the user's typed words, becomes an entry of its own.
func Rewrite(entries []string, items []Placed, merge bool) []string {
	old, count := map[Place][]Item{}, map[Place]int{}
	places := make([]Place, len(entries)) // zero for prose
	for i, entry := range entries {
		if line, ok := ParseLine(entry); ok {
			p := Place{line.Slot, line.Qualifier}
			places[i], old[p] = p, append(old[p], line.Items...)
			count[p]++
		}
	}
	wanted := map[Place][]Item{}
	for _, item := range items {
		wanted[item.Place] = append(wanted[item.Place], item.Item)
	}
	added := slices.SortedFunc(maps.Keys(wanted), Place.compare)
	added = slices.DeleteFunc(added, func(p Place) bool { return count[p] > 0 })

	var result []string
	done := map[Place]bool{}
	for i, p := range places {
		for p.Slot != "" && len(added) > 0 && added[0].compare(p) < 0 {
			result, added = append(result, lines(added[0], wanted[added[0]])...), added[1:]
		}
		switch {
		case p.Slot == "", slices.Equal(old[p], wanted[p]) && (!merge || count[p] == 1 || p.Slot == Organization):
			result = append(result, entries[i])
		case !done[p]:
			result, done[p] = append(result, lines(p, wanted[p])...), true
		}
	}
	for _, p := range added {
		result = append(result, lines(p, wanted[p])...)
	}
	return result
}

// lines words the items of one place, each value once and like with like.
func lines(p Place, items []Item) (entries []string) {
	var listed []Item
	seen := map[string]bool{}
	for _, item := range items {
		if _, ok := ParseItem(p.Slot, item.String()); !ok || !p.Slot.listsNames() {
			entries = append(entries, Line{p.Slot, []Item{item}, p.Qualifier}.String())
		} else if !seen[item.Value] {
			listed, seen[item.Value] = append(listed, item), true
		}
	}
	slices.SortFunc(listed, func(a, b Item) int { return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Value, b.Value)) })
	frame := len(Line{p.Slot, make([]Item, 2), p.Qualifier}.String())
	for len(listed) > 0 {
		n := 1
		for size := frame + len(listed[0].String()); n < len(listed); n++ {
			if size += len(", ") + len(listed[n].String()); size > MaxEntry {
				break
			}
		}
		entries, listed = append(entries, Line{p.Slot, listed[:n], p.Qualifier}.String()), listed[n:]
	}
	return entries
}
