package draft

import (
	"cmp"
	"slices"
	"sync"

	"automode-setup/draft/entry"
	"automode-setup/draft/judge"
	"automode-setup/draft/memory"
	"automode-setup/scan/name"
)

// builder gathers the facts and owners of all the projects.
type builder struct {
	*Draft
	first    *organisation
	facts    map[string]*Fact
	owners   map[string]*Owner
	lost     map[string]memory.Saved
	takenOut map[string]bool
}

// Build judges each project on its own and merges the results, so that a stranger's clone gains nothing from being
// scanned beside the user's projects.
func (s *Survey) Build(in Input) Draft {
	surveyed := slices.Clone(s.projects)
	if in.Shared { // the same folders give the same file, in any order and on any machine
		slices.SortStableFunc(surveyed, compareProjects)
		if len(in.Own) > 0 {
			in.Memory = memory.Memory{}
		}
	}
	if in.All {
		in.Memory.Seen = nil
	}
	if in.Replace {
		in.Entries, in.Memory.Saved, in.Memory.Seen, in.Memory.Remotes = nil, nil, nil, nil
	}
	lost, takenOut := in.Memory.Missing(in.Entries)
	d := &Draft{in: in, survey: s, vouchers: newVouchers(in), ours: map[string]bool{}, noWildcard: map[string]bool{}}
	d.in.Entries = d.withoutRuledOut(in.Entries, in.Memory)
	for _, item := range entry.Ours(in.Entries) {
		if item.Slot.Trusts() && d.isRuledOut(item.Value) {
			d.ruledOut = append(d.ruledOut, Drift{Slot: item.Slot, Value: item.Value})
		}
	}
	d.index = entry.NewIndex(slices.Concat(d.in.Entries, in.Others))
	d.warnings = newWarnings(in, s, d.index)
	b := builder{Draft: d, first: firstOrganisation(d.index, in), facts: map[string]*Fact{}, owners: map[string]*Owner{},
		lost: map[string]memory.Saved{}, takenOut: map[string]bool{}}
	for _, item := range entry.Ours(d.in.Entries) {
		b.ours[memory.Key(item.Slot, item.Value)] = true
	}
	for _, saved := range lost {
		b.lost[saved.Key()] = saved
	}
	for _, saved := range takenOut {
		b.takenOut[saved.Key()] = true
	}

	b.addHomeRegistries()
	b.addProjects(surveyed)
	b.addClaims()
	b.addLost(lost)
	return b.finish()
}

func compareProjects(a, b surveyed) int {
	return cmp.Or(cmp.Compare(a.Repository, b.Repository), cmp.Compare(a.Name, b.Name))
}

// addHomeRegistries adds the registries in the user's own configuration, judged without any project so that none
// can influence their wording. Only those in a private zone are added, since people also configure public mirrors
// and vendors' registries.
func (b *builder) addHomeRegistries() {
	unknown := func(name.Name) bool { return false }
	home := &project{vouchers: b.vouchers, usersOwn: true}
	for _, v := range b.survey.home.Judge(judge.Known{Vouched: unknown, Trusted: unknown}).Values {
		if v.InHome && v.Private() && !b.vouchers.disowns(scopesOf(v.Value, v.Name)) {
			f, owner := b.trustFact(home, v, vouchedOwner{ByHome, v.Value})
			b.first.trusted[v.Owner] = true
			b.add(f, owner)
		}
	}
}

// addProjects judges the projects side by side. The remote of one that is the user's counts as
// trusted in those after it, so a project that names it is judged again.
func (b *builder) addProjects(all []surveyed) {
	projects := make([]*project, len(all))
	var group sync.WaitGroup
	for i, s := range all {
		group.Go(func() { projects[i] = b.newProject(s, b.first.trusted) })
	}
	group.Wait()
	for _, p := range projects {
		if slices.ContainsFunc(p.untrusted, func(owner string) bool { return b.first.trusted[owner] }) {
			p = b.newProject(p.surveyed, b.first.trusted)
		}
		b.addProject(p)
	}
}

func (b *builder) addProject(p *project) {
	b.projects = append(b.projects, p)
	p.qualifier = b.first.qualifierFor(p)
	trust := make(map[*judge.Value]*Fact, len(p.judged.Values))
	for _, v := range p.judged.Values {
		if home := b.facts[v.Value]; home != nil && home.Voucher == ByHome && !p.usersOwn {
			continue
		}
		f, owner := b.trustFact(p, v, p.voucherFor(v.Name))
		if f.Status == Proven {
			b.first.join(p, v.Name)
		}
		trust[v] = f
		b.add(f, owner)
	}
	for _, note := range p.judged.Notes {
		if f := b.noteFact(p, note, trust[note.About]); f != nil {
			b.add(f, nil)
		}
	}
	if p.usersOwn {
		b.Tools = append(b.Tools, p.judged.Tools...)
	}
}

// add merges a fact with what other projects said of it. It leaves f as it is.
func (b *builder) add(f *Fact, owner *Owner) {
	if owner != nil {
		b.addOwner(owner, f)
	}
	old := b.facts[f.Key()]
	if old == nil {
		b.facts[f.Key()] = new(*f)
		return
	}
	evidence, blocked, inUse := slices.Clip(old.Evidence), old.Blocked+f.Blocked, old.inUse || f.inUse
	switch {
	case f.Status.rank() > old.Status.rank():
		*old = *f
	case f.Status == old.Status:
		old.qualifiers, old.remotes = memory.Update(old.qualifiers, f.qualifiers, nil), memory.Update(old.remotes, f.remotes, nil)
		old.startsTicked, old.inUsersOwn = old.startsTicked || f.startsTicked, old.inUsersOwn || f.inUsersOwn
		if f.Slot.Order() > old.Slot.Order() { // later slots are more specific
			old.Slot, old.Item = f.Slot, f.Item
		}
	}
	for _, e := range f.Evidence {
		if len(evidence) < judge.MaxEvidence && !slices.Contains(evidence, e) {
			evidence = append(evidence, e)
		}
	}
	old.Evidence, old.Blocked, old.inUse = evidence, blocked, inUse
}

func (b *builder) addOwner(o *Owner, f *Fact) {
	old := b.owners[o.Value]
	if old == nil || o.Status.rank() > old.Status.rank() || o.Status == old.Status && o.score > old.score {
		o.Evidence, b.owners[o.Value] = f.Evidence, o
	}
}

func (b *builder) finish() Draft {
	d := *b.Draft
	d.Facts, d.Owners = make([]Fact, 0, len(b.facts)), make([]Owner, 0, len(b.owners))
	for _, f := range b.facts {
		// A forge holds many people's repositories, so only the user's own word for its zone lets a wildcard cover it.
		forge := f.Slot == entry.SourceControl && !d.answeredForZoneOf(f.Value)
		if d.Facts = append(d.Facts, *f); forge || f.Slot.Trusts() && f.Status == Declined {
			d.forbidWildcardsOver(f.Value)
		}
	}
	slices.SortFunc(d.Facts, func(a, b Fact) int {
		if a.Slot != b.Slot {
			return cmp.Compare(a.Slot.Order(), b.Slot.Order())
		}
		return cmp.Compare(a.Value, b.Value)
	})
	best := map[string]Status{}
	for _, f := range d.Facts {
		if o := b.owners[f.Owner]; o != nil && f.Slot.Trusts() {
			if o.Values = append(o.Values, f.Value); f.Status.rank() > best[f.Owner].rank() {
				best[f.Owner] = f.Status
			}
		}
	}
	for _, o := range b.owners {
		// An owner with nothing left to offer is no suggestion.
		if status := best[o.Value]; o.Status != Proven && status.rank() < o.Status.rank() {
			o.Status = status
		}
		if len(o.Values) > 0 {
			d.Owners = append(d.Owners, *o)
		}
	}
	slices.SortFunc(d.Owners, func(a, b Owner) int {
		return cmp.Or(cmp.Compare(b.Status.rank(), a.Status.rank()), cmp.Compare(b.score, a.score), cmp.Compare(a.Value, b.Value))
	})
	d.Tools = memory.Sorted(d.Tools)
	return d
}
