package draft

import (
	"slices"

	"automode-setup/draft/entry"
	"automode-setup/draft/memory"
)

// Fresh reports whether a fact is new, or has risen in status, since it was last offered.
func Fresh(f Fact, m memory.Memory) bool {
	seen, ok := m.Seen[f.Key()]
	return f.Status.Open() && (!ok || f.Status.rank() > Status(seen).rank())
}

// Answers are what one run decided. They are applied to the settings and the
// memory as those are at the moment of the write.
type Answers struct {
	Vouch, Disown   []string // owners
	Accept, Decline []Fact
	Seen            []Fact // offered or counted, and left open
	Replace         bool
}

// Claimed returns the owners to remember for the claims of this run. A bucket
// prefix is not among them: anyone can register a name that starts with it.
func (d Draft) Claimed() []string {
	var owners []string
	for _, o := range d.Owners {
		if o.Voucher == ByFlag {
			owners = append(owners, o.Value)
		}
	}
	return owners
}

// Remember updates the memory alone.
func (a Answers) Remember(m *memory.Memory) {
	var declined, cleared []string
	for _, owner := range a.Disown {
		declined = append(declined, ownerKey(owner))
	}
	for _, owner := range a.Vouch {
		cleared = append(cleared, ownerKey(owner))
	}
	for _, f := range a.Decline {
		declined = append(declined, f.Key())
	}
	for _, f := range a.Accept {
		cleared = append(cleared, f.Key())
	}
	m.Vouched = memory.Update(m.Vouched, a.Vouch, a.Disown)
	m.Declined = memory.Update(m.Declined, declined, cleared)
	if m.Seen == nil && len(a.Seen) > 0 {
		m.Seen = map[string]string{}
	}
	for _, f := range a.Seen {
		if Fresh(f, *m) {
			m.Seen[f.Key()] = string(f.Status)
		}
	}
}

// Apply returns the new environment list, and updates the memory.
func (a Answers) Apply(entries []string, m *memory.Memory) []string {
	if a.Replace {
		entries, m.Lines, m.Remotes = nil, nil, nil
	}
	a.Remember(m)
	unwanted := map[string]bool{}
	for _, f := range a.Decline {
		unwanted[f.Key()] = true
	}
	folded := foldedBy(a.Accept)
	entries = drop(entries, m, func(slot entry.Slot, value string) bool { return unwanted[key(slot, value)] || folded(slot, value) })
	return add(entries, m, a.Accept)
}

// Reopened returns the input for asking about everything again. Our own lines
// are set aside, so their values come back as questions; written holds their keys.
func (in Input) Reopened() (reopened Input, written map[string]bool) {
	written = map[string]bool{}
	in.Entries = slices.Clone(in.Entries)
	for _, line := range in.Memory.Lines {
		if at := slices.Index(in.Entries, line.Text); at >= 0 {
			// A wildcard or typed words would not be drafted again, so they stay.
			slot := entry.Slot(line.Slot)
			line.Items = slices.DeleteFunc(slices.Clone(line.Items), func(item memory.Item) bool {
				again := item.Value[0] != '*' && slot != entry.Organization
				written[key(slot, item.Value)] = again
				return again
			})
			if in.Entries[at] = render(line); len(line.Items) == 0 {
				in.Entries = slices.Delete(in.Entries, at, at+1)
			}
		}
	}
	in.Memory = memory.Memory{Vouched: in.Memory.Vouched, Remotes: in.Memory.Remotes}
	return in, written
}

// Revived returns the draft with what was declined back among the likely
// facts, if it would be suggested to someone who had never answered.
func (d Draft) Revived(unanswered Draft) Draft {
	suggested := map[string]bool{}
	for _, f := range unanswered.Facts {
		suggested[f.Key()] = f.Status == Proven || f.Status == Likely
	}
	d.Facts = slices.Clone(d.Facts)
	for i, f := range d.Facts {
		if f.Status == Declined && suggested[f.Key()] {
			d.Facts[i].Status = Likely
		}
	}
	return d
}
