package draft

import (
	"maps"
	"slices"
	"strings"

	"automode-setup/draft/entry"
	"automode-setup/draft/memory"
)

// OwnerChoice is a row of the form's first step: an owner, or several buckets with one prefix.
type OwnerChoice struct {
	Label  string
	Owners []Owner // best first
	Ticked bool    // at the start
}

// Suggested reports whether the row is more than a name that was seen.
func (c OwnerChoice) Suggested() bool { return c.Ticked || c.Owners[0].Status == Likely }

// FirstRun reports whether the form asks about everything, rather than about what is new.
func (d Draft) FirstRun() bool {
	m := d.in.Memory
	return d.in.All || len(m.Seen)+len(m.Saved) == 0 && len(entry.Ours(d.in.Entries)) == 0
}

// OwnerChoices lists the owners that have something new, and that the user has yet to answer for.
func (d Draft) OwnerChoices() (choices []OwnerChoice) {
	first := d.FirstRun()
	fresh, present := map[string]bool{}, map[string]bool{}
	for _, f := range d.Facts {
		if f.Slot.Trusts() && !f.Lost {
			fresh[f.Owner] = fresh[f.Owner] || isFresh(f, d.in.Memory) && (first || f.Status != Possible || f.inUse)
			present[f.Owner] = present[f.Owner] || f.Status == Present && (!d.in.All || d.ours[f.Key()])
		}
	}
	rows := map[string]int{} // of buckets, by prefix
	for _, o := range d.Owners {
		answered := o.Voucher >= ByAnswer || o.Voucher != NoVoucher && present[o.Value]
		ask := fresh[o.Value] && !answered || d.in.All && (fresh[o.Value] || present[o.Value])
		if o.Voucher == ByFlag || !ask {
			continue
		}
		choice := OwnerChoice{Label: o.Value, Owners: []Owner{o}, Ticked: o.Status == Proven || d.in.All && present[o.Value]}
		if prefix, _, ok := strings.Cut(o.Value, "-"); ok && strings.Contains(prefix, "://") && o.Status == Likely && !choice.Ticked {
			if i, ok := rows[prefix]; ok {
				choices[i].Owners = append(choices[i].Owners, o)
				choices[i].Label = commonStart(choices[i].Label, o.Value) + "*"
				continue
			}
			rows[prefix] = len(choices)
		}
		choices = append(choices, choice)
	}
	return choices
}

// commonStart is the whole words with which two names begin.
func commonStart(a, b string) string {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return a[:strings.LastIndexByte(a[:n], '-')+1]
}

// Ticks are the form's answers so far. A row that is missing from a map is as it started.
type Ticks struct {
	Asked  []OwnerChoice   // the rows that the user saw
	Owners map[string]bool // by their labels
	Named  []Claim         // the owners that the user typed
	Values map[string]bool // by the keys of the facts
}

// Owner reports whether a row of the first step is ticked.
func (t Ticks) Owner(c OwnerChoice) bool {
	ticked, changed := t.Owners[c.Label]
	return ticked || !changed && c.Ticked
}

// Value reports whether a fact of the second step is ticked.
func (t Ticks) Value(c Choice) bool {
	ticked, changed := t.Values[c.Key()]
	return ticked || !changed && c.Ticked
}

// Ticked returns the draft as the first step leaves it. A row that starts ticked and stays so is not recorded as
// an answer, so its voucher still counts only in the user's own projects.
func (d Draft) Ticked(t Ticks) Draft {
	in := d.in
	in.Own, in.Memory = slices.Concat(in.Own, t.Named), in.Memory.Clone()
	var unticked []string
	for _, c := range t.Asked {
		for _, o := range c.Owners {
			if ticked := t.Owner(c); ticked && !c.Ticked {
				in.Ticked = append(in.Ticked, claimOf(o.Value))
			} else if !ticked && c.Ticked {
				unticked = append(unticked, o.Value)
			}
		}
	}
	if len(in.Ticked)+len(unticked)+len(t.Named) == 0 {
		return d
	}
	Answers{Disown: unticked}.remember(&in.Memory)
	ticked := d.survey.Build(in)
	ticked.unticked = unticked
	return ticked
}

// Choice is a fact in the form's second step.
type Choice struct {
	Fact
	Ticked bool // at the start
}

// Choices lists the new facts of the owners that are the user's, and what else is new in their projects.
func (d Draft) Choices() (choices []Choice) {
	wanted := map[string]bool{}
	for _, f := range d.Facts {
		wanted[f.Owner] = wanted[f.Owner] || f.Slot.Trusts() && (f.startsTicked || f.Status == Present)
	}
	unticked, first := memory.Set(d.unticked), d.FirstRun()
	for _, f := range d.Facts {
		justTicked := f.Voucher == ByTick && f.Status.Open()
		switch {
		case d.in.All && f.Status == Present && d.ours[f.Key()]:
			choices = append(choices, Choice{f, !f.Slot.Trusts() || !unticked[f.Owner]})
		case !justTicked && !isFresh(f, d.in.Memory):
		case f.Slot.Trusts() && f.Voucher == NoVoucher && !f.Lost, !f.Slot.Trusts() && !f.inUsersOwn && !f.Lost:
		case f.Status == Possible && !justTicked && !f.inUse && !first:
		default:
			// If a ticked owner has only mentioned values, those start ticked, or the tick would save nothing.
			choices = append(choices, Choice{f, f.startsTicked || justTicked && f.Status == Likely && !wanted[f.Owner]})
		}
	}
	return choices
}

// FoldsOf works out the folds for the values that are ticked. No wildcard covers one that was unticked.
func (d Draft) FoldsOf(t Ticks) []Fold {
	a := d.Answers(t)
	d.noWildcard = maps.Clone(d.noWildcard)
	for _, f := range a.Decline {
		if f.Slot.Trusts() {
			d.forbidWildcardsOver(f.Value)
		}
	}
	return d.Folds(a.Accept)
}

// Answers turns the ticks into decisions. Call it on the draft that Ticked returned.
func (d Draft) Answers(t Ticks) Answers {
	a := d.Saving()
	chosen, dropped := map[string]bool{}, map[string]bool{}
	for _, c := range d.Choices() {
		switch chosen[c.Key()] = t.Value(c); {
		case chosen[c.Key()] && c.Status != Present:
			a.Accept = append(a.Accept, c.Fact)
		case !chosen[c.Key()] && (c.Ticked || c.Status == Present):
			a.Decline, dropped[c.Key()] = append(a.Decline, c.Fact), true
		}
	}
	// A fact that follows from a declined host, such as its cloud provider, is dropped too, unless it marks
	// something as sensitive.
	a.Accept = slices.DeleteFunc(a.Accept, func(f Fact) bool { return dropped[f.followsFrom] && !f.Slot.Sensitive() && !t.Values[f.Key()] })
	a.Disown = slices.Concat(d.unticked, passedOver(t))
	for _, f := range d.Facts {
		if !chosen[f.Key()] && !dropped[f.Key()] {
			a.Seen = append(a.Seen, f)
		}
	}
	return a
}

// passedOver lists the suggestions that the user left unticked while ticking others. It leaves out an owner with a
// voucher, since a user may skip their own domain in a stranger's clone without disowning it.
func passedOver(t Ticks) (owners []string) {
	if !slices.ContainsFunc(t.Asked, func(c OwnerChoice) bool { return t.Owner(c) && !c.Ticked }) {
		return nil
	}
	for _, c := range t.Asked {
		for _, o := range c.Owners {
			if !t.Owner(c) && o.Status == Likely && !o.hasVoucher {
				owners = append(owners, o.Value)
			}
		}
	}
	return owners
}
