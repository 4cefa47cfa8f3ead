package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"automode-setup/draft/entry"
	"automode-setup/draft/judge"
	"automode-setup/scan/name"
)

// Stance is where a name stands in one project, whether or not it was drafted.
type Stance struct {
	Trusted bool   // by the settings
	Vouched bool   // a voucher that counts here stands behind it
	Barred  string // why it may not be offered, or ""
	Dropped string // why it was seen and not drafted, or ""
}

// Stance looks a name up. The projects are in the order of the survey.
func (d Draft) Stance(i int, n name.Name) Stance {
	p := d.projects[slices.IndexFunc(d.projects, func(p *project) bool { return p.Root == d.survey.projects[i].Root })]
	s := Stance{Trusted: d.trusts(p, n.Value), Dropped: p.judged.Dropped[n.Value]}
	if !n.Ownable() {
		s.Barred = "anyone can use it"
		return s
	}
	if s.Barred = d.warnings.against(n); p.rulesOut(scopesOf(n.Value, n)) {
		s.Barred = "you ruled it out"
	}
	s.Vouched = s.Barred == "" && p.counts(p.voucherFor(n), n)
	return s
}

// TrustedDespiteWarning lists the values that the settings trust though something warns against them,
// unless the user has named that very value.
func (d Draft) TrustedDespiteWarning() (facts []Fact) {
	for _, f := range d.With(Present) {
		if f.Warning != "" && !d.vouchers.answers[f.Value] && !d.vouchers.named[f.Value] && (d.ours[f.Key()] || !d.index.Names(f.Value)) {
			facts = append(facts, f)
		}
	}
	return facts
}

// ParseLookup reads the value that a user asks about. An address stands for the value that it would be drafted as.
func ParseLookup(s string) (Claim, error) {
	if n := name.Parse(s); n.Ownable() && strings.Contains(s, "://") {
		s = n.Value
	}
	c, err := ParseClaim(s)
	c.Value = cmp.Or(c.Value, c.scope)
	return c, err
}

// Explanation is all that the draft knows of one value in the first project.
type Explanation struct {
	Trusted  bool
	Editable bool   // only lines of our own trust it
	Status   Status // "" if it was not drafted
	Reason   string
	Owner    string
	Evidence []judge.Evidence
	Signals  []judge.Signal // of its owner
	Under    []string       // the other values that lie under it
	Also     []string       // what else is drafted of it, in words
}

// Explain answers from the facts, the signals of their owners and the record of what was dropped.
func (d Draft) Explain(c Claim) Explanation {
	n := c.name
	n.Value = c.Value
	stance := d.Stance(0, n)
	e := Explanation{Trusted: stance.Trusted, Reason: cmp.Or(stance.Dropped, stance.Barred, "it was not seen in what was read")}
	prose := entry.Prose(d.in.Entries)
	e.Editable = !entry.NewIndex(slices.Concat(prose, d.in.Others)).Holds(entry.Domains, c.Value)
	for _, f := range d.Facts {
		switch {
		case f.Value == c.Value && f.Slot.Trusts():
			e.Status, e.Reason, e.Owner, e.Evidence = f.Status, f.Reason, f.Owner, f.Evidence
		case f.Slot.Trusts() && slices.Contains(entry.Prefixes(c.Value)[1:], f.Value):
			e.Also = append(e.Also, fmt.Sprintf("it lies under %s, which is %s: %s", f.Value, f.Status, f.Reason))
		case f.Value == c.Value:
			e.Also = append(e.Also, fmt.Sprintf("%s, %s: %s", f.Slot, f.Status, f.Reason))
		case f.Slot.Trusts() && c.Covers(f.Value):
			e.Under = append(e.Under, f.Value)
		}
	}
	for _, o := range d.Owners {
		if o.Value == cmp.Or(e.Owner, c.Value) {
			if e.Signals = o.Signals; e.Status == "" {
				e.Status, e.Reason, e.Evidence = o.Status, "as an owner, "+o.Reason, o.Evidence
			}
		}
	}
	return e
}

// Mentions reports whether an entry trusts a value or speaks against it, for whichever repositories.
func Mentions(text, value string) bool {
	x := entry.NewIndex([]string{text})
	return x.Holds(entry.Domains, value) || x.Denies(value)
}
