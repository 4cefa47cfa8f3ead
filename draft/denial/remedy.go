package denial

import (
	"cmp"
	"slices"
	"time"

	"automode-setup/draft/entry"
	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

// Remedy is what would keep a block from happening again.
type Remedy string

// The remedies.
const (
	ByEntry  Remedy = "environment" // list the destination
	ByRule   Remedy = "allow"       // write an exception
	ByIntent Remedy = "intent"      // tell Claude once that this is wanted
)

// Settings are the lists in effect, from every scope.
type Settings struct {
	Environment []string
	Allow       []string
	Denies      []string // soft_deny, hard_deny, and the deny and ask rules under permissions
	Saves       []Save   // ours, oldest first
}

// Save is what one write did to the environment list.
type Save struct {
	Time          time.Time
	Before, After []string
}

// Entry is a value to offer for the environment list.
type Entry struct {
	Slot  entry.Slot `json:"slot"`
	Value string     `json:"value"`

	projects []*Project // in which it was blocked
	vouched  bool       // in each of them
}

type advisor struct {
	Settings
	index  *entry.Index
	stated *entry.Index // without the lists whose label may mean anything
	trust  trustIndex
	saves  [][2]*entry.Index // before and after; parsed when first needed
}

func newAdvisor(s Settings) *advisor {
	stated := slices.DeleteFunc(slices.Clone(s.Environment), func(written string) bool { return entry.Parse(written).BareList })
	return &advisor{Settings: s, index: entry.NewIndex(s.Environment), stated: entry.NewIndex(stated), trust: newTrustIndex(s.Environment)}
}

func (a *advisor) advise(d *Denial, g *group) {
	value := g.destination.Value
	d.Trusted = g.destination.Ownable() && !slices.ContainsFunc(g.projects, func(p *Project) bool { return !trustedIn(a.index, value, p) })
	if d.Trusted {
		d.TrustedSince = a.trustedSince(value)
	}
	slot, cleared := slotOf(g.destination), false
	for _, r := range d.Reasons {
		slots := g.clearedBy(r.Category)
		if !slices.Contains(slots, slot) {
			continue
		}
		unlisted := func(p *Project) bool { return !a.trust.holds(slots, value, p) }
		if cleared = true; !a.barred(g) && slices.ContainsFunc(g.projects, unlisted) {
			vouched := !slices.ContainsFunc(g.projects, func(p *Project) bool { return !p.Vouched(g.destination) })
			d.Remedy, d.Entry = ByEntry, &Entry{slot, value, g.projects, vouched}
			if d.Trusted {
				d.Advice = "it is listed, but not in a slot that this rule reads"
			}
			return
		}
	}
	d.Remedy = ByIntent
	switch {
	case g.destination.Ownable() && a.barred(g):
		d.Advice = value + " is warned against or ruled out"
	case cleared && d.TrustedSince.After(d.Last):
		d.Advice = "it was not trusted then, so the block should not come back"
	default:
		if d.Rule, d.Advice = a.exception(d, g); d.Rule != nil {
			d.Remedy = ByRule
		}
	}
	for _, r := range d.Reasons {
		d.Advice = cmp.Or(ruleOf(r.Category).advice, d.Advice)
	}
}

// clearedBy lists the slots in which the destination would clear a block of the category.
func (s suspect) clearedBy(category string) []entry.Slot {
	switch t, known := templates[s.command]; {
	case !s.named || !s.destination.Ownable() || s.destination.Vendor():
		return nil // Claude Code already trusts the project's own remote
	case category != "":
		return ruleOf(category).trusts
	// With no category, these are more likely blocked for what they do than for where.
	case s.effect == finding.Risky, s.login && s.production, known && !t.sends:
		return nil
	}
	return destinationSlots
}

func (a *advisor) barred(g *group) bool {
	return a.index.Denies(g.destination.Value) || slices.ContainsFunc(g.projects, func(p *Project) bool { return p.Barred(g.destination) })
}

// owned reports whether, in every project of the group, the user has vouched for the name or their settings trust it.
func (a *advisor) owned(n name.Name, g *group) bool {
	return n.Ownable() && !a.index.Denies(n.Value) && !slices.ContainsFunc(g.projects, func(p *Project) bool {
		return p.Barred(n) || !p.Vouched(n) && !trustedIn(a.stated, n.Value, p)
	})
}

// trustedSince finds the last save that made the value trusted.
func (a *advisor) trustedSince(value string) time.Time {
	for _, s := range a.Saves[len(a.saves):] {
		a.saves = append(a.saves, [2]*entry.Index{entry.NewIndex(s.Before), entry.NewIndex(s.After)})
	}
	for i, s := range slices.Backward(a.saves) {
		if !s[1].Holds(entry.Domains, value) {
			break // somebody else has added it since
		}
		if !s[0].Holds(entry.Domains, value) {
			return a.Saves[i].Time
		}
	}
	return time.Time{}
}

func slotOf(n name.Name) entry.Slot {
	switch {
	case n.Kind == name.Bucket:
		return entry.Buckets
	case n.Kind == name.Namespace && n.Provider.Use == name.Forge:
		return entry.SourceControl
	}
	return entry.Domains
}

func trustedIn(index *entry.Index, value string, p *Project) bool {
	return index.Trusts(value, p.Remote.Value, p.Repository)
}

// trustIndex keeps services apart from the rest, since not every rule reads their slot.
type trustIndex struct{ services, others *entry.Index }

func newTrustIndex(entries []string) trustIndex {
	var services, others []string
	for _, text := range entries {
		if slot := entry.Parse(text).Slot; slot == entry.Services || slot == entry.Registry {
			services = append(services, text)
		} else {
			others = append(others, text)
		}
	}
	return trustIndex{entry.NewIndex(services), entry.NewIndex(others)}
}

// holds reports whether a rule that reads the slots sees the value.
func (t trustIndex) holds(slots []entry.Slot, value string, p *Project) bool {
	return trustedIn(t.others, value, p) || slices.Contains(slots, entry.Services) && trustedIn(t.services, value, p)
}

// Addressed counts the projects' blocks that the environment entries would clear.
func Addressed(projects []finding.Project, entries []string) (count int) {
	t := newTrustIndex(entries)
	for _, p := range projects {
		for _, b := range p.Blocks {
			suspects := suspectsIn(b, p.Remote)
			cleared := len(suspects) > 0
			for _, s := range suspects {
				slots := s.clearedBy(b.Category)
				cleared = cleared && slices.Contains(slots, slotOf(s.destination)) && t.holds(slots, s.destination.Value, &Project{Project: p})
			}
			if cleared {
				count++
			}
		}
	}
	return count
}
