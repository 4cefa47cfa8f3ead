package draft

import (
	"slices"
	"strings"

	"automode-setup/draft/entry"
	"automode-setup/draft/memory"
)

// Answers are what one run decided. They are applied to the settings and the
// memory as those are at the moment of the write.
type Answers struct {
	Accept  []Fact
	Decline []Fact // these are also taken out of our lines
	Seen    []Fact // offered or counted, and left open
	Prune   []Drift

	Vouch, Disown []string // owners
	Offered       []string // the optional choices that the form showed

	draft    Draft
	projects []string // in which the user vouched
}

// Saving returns the answers that save some facts, and remember this run's claims.
func (d Draft) Saving(facts ...Fact) Answers {
	a := Answers{Accept: facts, draft: d}
	for _, o := range d.Owners {
		if o.Voucher >= ByTick {
			a.Vouch = append(a.Vouch, o.Value)
		}
	}
	for _, p := range d.projects {
		if p.vouchedHere {
			a.projects = append(a.projects, p.key)
		}
	}
	return a
}

// Yes returns the answers of --yes: what is proven and, if the user asks for that, what was lost.
func (d Draft) Yes(restore bool) Answers {
	a := d.Saving(slices.DeleteFunc(slices.Clone(d.Facts), func(f Fact) bool { return f.Status != Proven && (!restore || !f.Lost) })...)
	if len(a.Accept)+len(a.Vouch) > 0 {
		a.Seen = d.With(Possible)
	}
	return a
}

// ProvenAndLikely returns the answers behind a dry run's diff: what is proven, and what is suggested.
func (d Draft) ProvenAndLikely() Answers { return d.Saving(d.With(Proven, Likely)...) }

// Confirmed returns the answers of --accept. They save what the dry run showed, and vouch for the suggested
// owners. An owner is left out if vouching for it would prove a value that the dry run did not show.
func (d Draft) Confirmed() Answers {
	in, shown := d.in, map[string]bool{}
	for _, f := range d.With(Proven, Likely, Present) {
		shown[f.Key()] = true
	}
	for _, o := range d.Owners {
		if o.Status == Likely {
			in.Ticked = append(in.Ticked, claimOf(o.Value))
		}
	}
	vouched := d.survey.Build(in)
	a := vouched.Saving(d.With(Proven, Likely)...)
	var tooWide []string
	for _, f := range vouched.Facts {
		if f.Status == Proven && f.Slot.Trusts() && !shown[f.Key()] {
			tooWide = append(tooWide, f.Owner)
		} else if f.Status.Open() && !shown[f.Key()] {
			a.Seen = append(a.Seen, f)
		}
	}
	a.Vouch = memory.Update(a.Vouch, nil, tooWide)
	return a
}

// WithFoldAndPrune adds what --fold and --prune ask for.
func (d Draft) WithFoldAndPrune(a Answers, fold, prune bool) Answers {
	if prune {
		a.Prune, _ = d.Gone()
	}
	if fold {
		for _, fold := range d.Folds(a.Accept) {
			a.Accept = slices.Concat(a.Accept, fold.Wildcards)
		}
	}
	return a
}

// Decides reports whether the user has chosen or refused anything.
func (a Answers) Decides() bool {
	return len(a.Accept)+len(a.Decline)+len(a.Prune)+len(a.draft.in.Ticked)+len(a.Disown)+len(a.draft.in.Not) > 0
}

// ID names a change to the environment list, for --accept.
func ID(before, after []string) string {
	after = slices.DeleteFunc(slices.Clone(after), func(text string) bool { return text == entry.Defaults })
	return memory.Fingerprint(memory.Fingerprint(before...), memory.Fingerprint(after...))[:10]
}

// Apply returns the new environment list, and updates the memory.
func (a Answers) Apply(entries []string, m *memory.Memory) []string {
	d := a.draft
	if d.in.Replace {
		entries, m.Saved, m.Remotes, m.Seen = nil, nil, nil, nil
	}
	a.remember(m)
	d.rememberWarnings(m)
	entries = d.withoutRuledOut(entries, *m)

	unwanted := map[string]bool{}
	for _, f := range a.Decline {
		unwanted[f.Key()] = true
	}
	pruned := map[string]bool{}
	for _, gone := range a.Prune {
		key := memory.Key(gone.Slot, gone.Value)
		unwanted[key], pruned[key] = true, true
		m.Vouched = memory.Update(m.Vouched, nil, []string{key}) // anyone may register the name now
	}
	m.Saved = slices.DeleteFunc(m.Saved, func(s memory.Saved) bool { return pruned[s.Key()] })
	items := slices.DeleteFunc(entry.Ours(entries), func(item entry.Placed) bool { return unwanted[memory.Key(item.Slot, item.Value)] })

	accepted := a.items()
	items = append(items, accepted...)
	d.rememberOrigins(m, items, accepted)
	entries = entry.Rewrite(entries, withoutFolded(items, accepted), d.in.Shared || len(accepted) > 0)
	for _, value := range d.exceptions(entries) {
		entries = append(entries, exception(value))
	}
	return entries
}

func (a Answers) items() (items []entry.Placed) {
	for _, f := range a.Accept {
		for _, qualifier := range f.qualifiers {
			if items = append(items, entry.Placed{Place: entry.Place{Slot: f.Slot, Qualifier: qualifier}, Item: f.Item}); qualifier == "" {
				break // "" sorts first, and an unqualified line holds everywhere
			}
		}
	}
	return items
}

func (a Answers) remember(m *memory.Memory) {
	var declined, cleared, remotes, ruledOut, allowed, confirmed []string
	for _, owner := range a.Disown {
		declined = append(declined, memory.OwnerKey(owner))
	}
	for _, owner := range a.Vouch {
		cleared = append(cleared, memory.OwnerKey(owner))
	}
	for _, f := range a.Decline {
		declined = append(declined, f.Key())
	}
	for _, f := range a.Accept {
		if f.Warning != "" { // the user has named this very value, so the warning is answered
			a.Vouch = append(slices.Clip(a.Vouch), f.Value)
		}
		if cleared = append(cleared, f.Key()); f.Slot.Trusts() && slices.Contains(f.qualifiers, "") {
			remotes = append(remotes, f.remotes...)
		}
	}
	for _, c := range a.draft.in.Own {
		allowed = append(allowed, c.ruledOutKey())
	}
	for _, c := range a.draft.in.Not {
		ruledOut = append(ruledOut, c.ruledOutKey())
		withdraw(m, func(owner string) bool { return c.Covers(owner) })
	}
	for _, value := range m.Doubtful {
		if slices.ContainsFunc(a.Vouch, func(owner string) bool { return claimOf(owner).speaksFor(value) }) {
			confirmed = append(confirmed, value)
		}
	}
	m.Vouched, m.Projects = memory.Update(m.Vouched, a.Vouch, a.Disown), memory.Update(m.Projects, a.projects, nil)
	m.Declined, m.RuledOut = memory.Update(m.Declined, declined, cleared), memory.Update(m.RuledOut, ruledOut, allowed)
	m.Remotes, m.Offered = memory.Update(m.Remotes, remotes, nil), memory.Update(m.Offered, a.Offered, nil)
	m.Doubtful = memory.Update(m.Doubtful, nil, confirmed)
	for _, f := range a.Seen {
		// A mere mention is never asked about again, so it needs no record.
		if isFresh(f, *m) && (f.Status != Possible || f.inUse) {
			if m.Seen == nil {
				m.Seen = map[string]string{}
			}
			m.Seen[f.Key()] = string(f.Status)
		}
	}
}

// speaksFor is Covers, except that a zone does not speak for the namespaces on a forge in it.
func (c Claim) speaksFor(value string) bool {
	return c.Covers(value) && (strings.Contains(c.scope, "/") || !strings.Contains(value, "/"))
}

// isFresh reports whether a fact is new, or has risen in status, since it was last offered.
func isFresh(f Fact, m memory.Memory) bool {
	return f.Status.Open() && (f.Lost || f.Status == Proven || f.Status.rank() > Status(m.Seen[f.Key()]).rank())
}

// Entry makes a fact of a value that the user chose for a slot. It gets the qualifier of the project with that
// index.
func (d Draft) Entry(project int, slot entry.Slot, value string) Fact {
	qualifier := d.projects[project].qualifier
	if slot.Heuristic() != "" {
		qualifier = ""
	}
	item := entry.ItemOf(slot, value)
	return Fact{Slot: slot, Value: item.Value, Item: item, Status: Proven, qualifiers: []string{qualifier}}
}

// OtherOrganisations lists the remotes of the further organisations whose lines the answers write.
func (a Answers) OtherOrganisations() (remotes []string) {
	for _, item := range a.items() {
		remotes = append(remotes, item.Qualifier)
	}
	return memory.Update(remotes, nil, []string{""})
}
