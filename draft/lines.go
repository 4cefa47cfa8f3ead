package draft

import (
	"cmp"
	"slices"
	"strings"

	"automode-setup/draft/entry"
	"automode-setup/draft/memory"
)

// MaxEntry is the longest entry that Claude Code's own wizard accepts.
const MaxEntry = 10000

func render(line memory.Line) string {
	texts := make([]string, len(line.Items))
	for i, item := range line.Items {
		texts[i] = item.Text
	}
	return line.Slot + ": " + strings.Join(texts, ", ") + ending(entry.Slot(line.Slot), len(texts), line.Qualifier)
}

func ending(slot entry.Slot, items int, qualifier string) string {
	end := slot.Heuristic()
	if slot == entry.SourceControl {
		if end = " and all repositories under it"; items > 1 {
			end = " and all repositories under them"
		}
	}
	if qualifier != "" {
		end += entry.Qualify(qualifier)
	}
	return end
}

// Typed makes a fact of the user's own words for a slot.
func Typed(slot entry.Slot, words, qualifier string) Fact {
	return Fact{Slot: slot, Value: words, Label: words, Qualifier: qualifier, Status: Proven, Backed: true}
}

// add puts facts into the environment list. It extends a line that is still as
// we wrote it, and leaves every other line alone.
func add(entries []string, m *memory.Memory, facts []Fact) []string {
	entries = slices.Clone(entries)
	held, folded := entry.NewIndex(entries), foldedBy(facts) // the file may have changed since the draft was made
	type place struct {
		slot      entry.Slot
		qualifier string
	}
	var places []place
	var remotes []string
	items := map[place][]memory.Item{}
	for _, f := range facts {
		if held.Holds(f.Slot, f.Value) || folded(f.Slot, f.Value) {
			continue
		}
		p := place{f.Slot, f.Qualifier}
		if f.Slot.Heuristic() != "" { // a qualifier would confine the slot's default too
			p.qualifier = ""
		}
		if items[p] == nil {
			places = append(places, p)
		}
		items[p] = append(items[p], memory.Item{Value: f.Value, Text: f.Text()})
		if f.Qualifier == "" && f.remote != "" && f.Slot.Trusts() {
			remotes = append(remotes, f.remote)
		}
	}
	m.Remotes = memory.Update(m.Remotes, remotes, nil)
	for _, p := range places {
		for rest := items[p]; len(rest) > 0; {
			entries, rest = extend(entries, m, memory.Line{Slot: string(p.slot), Qualifier: p.qualifier}, rest)
		}
	}
	return entries
}

// foldedBy returns a test for the hosts that a wildcard among the facts stands for.
func foldedBy(facts []Fact) func(entry.Slot, string) bool {
	var wildcards []string
	for _, f := range facts {
		if strings.HasPrefix(f.Value, "*.") {
			wildcards = append(wildcards, f.Value)
		}
	}
	index := entry.NewIndex([]string{string(entry.Domains) + ": " + strings.Join(wildcards, ", ")})
	return func(slot entry.Slot, value string) bool {
		return slot == entry.Domains && value[0] != '*' && index.Holds(slot, value)
	}
}

// extend adds as many items as fit to one line like empty, and returns the rest.
func extend(entries []string, m *memory.Memory, empty memory.Line, items []memory.Item) ([]string, []memory.Item) {
	const slack = 16 // for the ending's plural
	i := slices.IndexFunc(m.Lines, func(line memory.Line) bool {
		return line.Slot == empty.Slot && line.Qualifier == empty.Qualifier && slices.Contains(entries, line.Text) &&
			len(line.Text)+len(items[0].Text)+slack < MaxEntry
	})
	var at int
	if i >= 0 {
		at = slices.Index(entries, m.Lines[i].Text)
	} else {
		at, i = placeFor(entries, m.Lines, empty), len(m.Lines)
		entries, m.Lines = slices.Insert(entries, at, ""), append(m.Lines, empty)
	}
	line := &m.Lines[i]
	size, n := len(render(*line))+len(items[0].Text), 1
	for ; n < len(items) && size+len(items[n].Text)+slack < MaxEntry; n++ {
		size += len(items[n].Text) + len(", ")
	}
	line.Items = slices.Concat(line.Items, items[:n])
	slices.SortStableFunc(line.Items, func(a, b memory.Item) int { // like with like: namespaces after hosts
		leadA, _, _ := strings.Cut(a.Text, a.Value)
		leadB, _, _ := strings.Cut(b.Text, b.Value)
		return cmp.Or(cmp.Compare(leadA, leadB), cmp.Compare(a.Value, b.Value))
	})
	line.Items = slices.Compact(line.Items)
	line.Text = render(*line)
	entries[at] = line.Text
	return entries, items[n:]
}

// placeFor keeps our lines in a stable order, after the user's.
func placeFor(entries []string, ours []memory.Line, line memory.Line) int {
	at := len(entries)
	for _, other := range ours {
		later := cmp.Or(cmp.Compare(other.Qualifier, line.Qualifier), entry.Slot(other.Slot).Order()-entry.Slot(line.Slot).Order()) > 0
		if i := slices.Index(entries, other.Text); later && i >= 0 {
			at = min(at, i)
		}
	}
	return at
}

// drop takes values out of the lines that are still as we wrote them.
func drop(entries []string, m *memory.Memory, unwanted func(slot entry.Slot, value string) bool) []string {
	entries = slices.Clone(entries)
	for i := range m.Lines {
		line := &m.Lines[i]
		at, before := slices.Index(entries, line.Text), len(line.Items)
		if at < 0 {
			continue
		}
		line.Items = slices.DeleteFunc(line.Items, func(item memory.Item) bool { return unwanted(entry.Slot(line.Slot), item.Value) })
		switch len(line.Items) {
		case before:
		case 0:
			entries = slices.Delete(entries, at, at+1)
		default:
			line.Text = render(*line)
			entries[at] = line.Text
		}
	}
	m.Lines = slices.DeleteFunc(m.Lines, func(line memory.Line) bool { return len(line.Items) == 0 })
	return entries
}

// Disown takes an owner's values out of the list, and withdraws its voucher.
// It also returns the entries that still trust it: prose, or a wider wildcard.
func Disown(entries []string, m *memory.Memory, owner Claim) (kept, left []string) {
	theirs := func(value string) bool {
		n := entry.NameOf(value)
		return value == owner.Value || n.Ownable() && owner.Covers(n)
	}
	var withdrawn []string
	for _, zone := range m.Vouched {
		if theirs(zone) {
			withdrawn = append(withdrawn, zone)
		}
	}
	m.Vouched = memory.Update(m.Vouched, nil, withdrawn)
	m.Remotes = memory.Update(m.Remotes, nil, []string{owner.zone})
	m.Declined = memory.Update(m.Declined, []string{ownerKey(owner.zone)}, nil)

	dropped := drop(entries, m, func(slot entry.Slot, value string) bool { return (slot.Trusts() || slot.Sensitive()) && theirs(value) })
	for _, text := range dropped {
		e := entry.Parse(text)
		if slices.ContainsFunc(e.Trusted, theirs) {
			text = withoutItems(e, theirs)
		}
		if x := entry.NewIndex([]string{text}); slices.ContainsFunc(x.Entries[0].Trusted, theirs) || x.Holds(entry.Domains, owner.Value) {
			left = append(left, text)
		}
		if text != "" || e.Text == "" {
			kept = append(kept, text)
		}
	}
	return kept, left
}

// withoutItems edits an entry that we have no record of, if it is a plain
// list. It returns "" for one with nothing left.
func withoutItems(e entry.Entry, unwanted func(string) bool) string {
	list := e.Body
	for _, items := range []int{1, 2} {
		list = strings.TrimSuffix(list, ending(e.Slot, items, ""))
	}
	var kept []string
	for item := range strings.SplitSeq(list, ", ") {
		values := entry.Parse(string(e.Slot) + ": " + item).Trusted
		if len(values) != 1 || strings.Count(item, "(") != strings.Count(item, ")") {
			return e.Text
		}
		if !unwanted(values[0]) {
			kept = append(kept, item)
		}
	}
	if len(kept) == 0 {
		return ""
	}
	return strings.Replace(e.Text, list, strings.Join(kept, ", "), 1)
}
