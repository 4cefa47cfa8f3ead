package draft

import (
	"slices"

	"automode-setup/draft/entry"
	"automode-setup/draft/judge"
	"automode-setup/draft/memory"
	"automode-setup/scan/name"
)

// This file adds the facts that no scan gives: what the user claims, and what was lost.

// addClaims adds the wildcards that the user asked for, and the values that no source has.
func (b *builder) addClaims() {
	if len(b.in.Own) == 0 {
		return
	}
	under, registries := map[string]bool{}, map[string]bool{}
	for _, f := range b.facts {
		if f.Item.Kind == containerRegistry {
			registries[entry.Prefixes(f.Value)[0]] = true
		}
		if f.Slot.Trusts() {
			for _, scope := range scopesOf(f.Value, name.Parse(f.Value)) {
				under[scope] = true
			}
		}
	}
	p := &project{vouchers: b.vouchers} // a stranger's remote must not qualify them
	if i := slices.IndexFunc(b.projects, func(p *project) bool { return p.usersOwn }); i >= 0 {
		p = b.projects[i]
	}
	for _, c := range b.in.Own {
		isZone := c.name.Kind == name.InZone && c.scope == c.name.Value && !b.warnings.forges[c.scope] || c.name.Kind == name.Tenant
		if c.bucketPrefix || b.facts[c.Value] != nil || !c.Wildcard && isZone && under[c.scope] {
			continue
		}
		if c.needsRemote && !b.warnings.forges[c.name.Host()] {
			b.Notes = append(b.Notes, c.Value+" is not written: "+ErrPublic.Error()+".")
			continue
		}
		if barred := b.barredUnder(c.scope); c.Wildcard && barred != "" {
			b.Notes = append(b.Notes, c.Value+" is not written, since it would cover "+barred+"; the hosts in use are listed in its place.")
			continue
		}
		v := &judge.Value{Name: c.name, Of: &judge.Owner{}, InUse: true, Evidence: []judge.Evidence{{Source: "--own"}},
			Repositories: c.name.Provider.Use == name.Forge || b.warnings.forges[c.name.Host()]}
		if v.Value = c.Value; c.scope != c.name.Value && c.name.Provider.Use == name.Site { // a path, on a host that may be anything
			v.Images = registries[c.name.Host()]
			v.Repositories = !v.Images
		}
		b.add(b.trustFact(p, v, vouchedOwner{ByFlag, c.scope}))
	}
}

// addLost offers to restore what another program has dropped, whichever project it came from.
func (b *builder) addLost(lost []memory.Saved) {
	for _, saved := range lost {
		placed, key := saved.Placed(), saved.Key()
		f := &Fact{Slot: saved.Slot, Value: saved.Value, Status: Likely, Reason: lostCaveat, Caveat: lostCaveat, Item: placed.Item,
			Evidence: []judge.Evidence{{Source: "an earlier run"}}, Lost: true, startsTicked: true, qualifiers: []string{saved.Qualifier}}
		old := b.facts[key]
		if old != nil {
			f.Owner, f.Evidence = old.Owner, old.Evidence
		}
		switch {
		case b.index.Holds(saved.Slot, saved.Value), b.vouchers.declined[key], saved.Slot.Trusts() && b.bars(saved.Value):
		case old != nil && old.Status == Proven:
			old.Lost = true
		default:
			b.facts[key] = f
		}
	}
}

const lostCaveat = "saved earlier, and dropped by another program since"
