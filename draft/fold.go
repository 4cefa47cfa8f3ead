package draft

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"automode-setup/draft/entry"
	"automode-setup/draft/memory"
	"automode-setup/scan/name"
)

// Fold is the offer to write an owner's narrowest wildcards in place of its hosts.
type Fold struct {
	Owner     string
	Wildcards []Fact
	Hosts     []string // that they replace; none if CLAUDE.md wrote the wildcard
}

// minFold is how many hosts a wildcard must replace.
const minFold = 4

// Folds works out the wildcards for the hosts in our lines, with the facts added to them.
// A wildcard stays inside an owner that is vouched for or being saved, and covers nothing that is barred.
func (d Draft) Folds(facts []Fact) (folds []Fold) {
	owners := memory.Set(d.in.Memory.Vouched)
	for _, f := range facts {
		owners[f.Owner] = true
	}
	for _, o := range d.Owners {
		owners[o.Value] = owners[o.Value] || o.Voucher != NoVoucher
	}
	type ownerLine struct{ owner, qualifier string }
	hosts := map[ownerLine][]string{}
	for _, item := range slices.Concat(entry.Ours(d.in.Entries), Answers{Accept: facts}.items()) {
		zones := zonesAbove(name.Parse(item.Value))
		if i := slices.IndexFunc(zones, func(zone string) bool { return owners[zone] }); i >= 0 && item.Slot == entry.Domains && !strings.Contains(item.Value, "/") {
			e := ownerLine{zones[i], item.Qualifier}
			hosts[e] = append(hosts[e], item.Value)
		}
	}
	for e, hosts := range hosts {
		if fold := d.fold(e.owner, e.qualifier, hosts); len(fold.Wildcards) > 0 {
			folds = append(folds, fold)
		}
	}
	slices.SortFunc(folds, func(a, b Fold) int {
		return cmp.Or(len(b.Hosts)-len(a.Hosts), cmp.Compare(a.Owner, b.Owner), slices.Compare(a.Wildcards[0].qualifiers, b.Wildcards[0].qualifiers))
	})
	return folds
}

// fold tries the deepest zones first. A wider zone gets a wildcard only if enough of its hosts have none yet.
func (d Draft) fold(owner, qualifier string, hosts []string) Fold {
	under := map[string][]string{}
	for _, host := range hosts {
		for _, zone := range zonesAbove(name.Parse(host)) {
			if name.Within(zone, owner) {
				under[zone] = append(under[zone], host)
			}
		}
	}
	wildcardOf := map[string]string{} // by host
	for _, zone := range slices.SortedFunc(maps.Keys(under), func(a, b string) int { return strings.Count(b, ".") - strings.Count(a, ".") }) {
		left := slices.DeleteFunc(slices.Clone(under[zone]), func(host string) bool { return wildcardOf[host] != "" })
		if len(left) >= minFold && d.mayFold(zone) {
			for _, host := range under[zone] {
				wildcardOf[host] = "*." + zone
			}
		}
	}
	fold := Fold{Owner: owner, Hosts: slices.Sorted(maps.Keys(wildcardOf))}
	for _, value := range memory.Sorted(slices.Collect(maps.Values(wildcardOf))) {
		fold.Wildcards = append(fold.Wildcards, wildcardFact(value, owner, []string{qualifier}))
	}
	return fold
}

func wildcardFact(value, owner string, qualifiers []string) Fact {
	return Fact{Slot: entry.Domains, Value: value, Item: entry.Item{Value: value}, Owner: owner, Status: Proven, qualifiers: qualifiers}
}

// mayFold reports whether a zone may get a wildcard. It must not be shared, or hold a host that is
// declined, ruled out or warned against.
func (d Draft) mayFold(zone string) bool {
	return d.barredUnder(zone) == "" && !name.Shared(zone) && !d.noWildcard[zone]
}

// answeredForZoneOf reports whether a tick or --own, now or earlier, names a zone that holds the value's host.
func (d *Draft) answeredForZoneOf(value string) bool {
	return slices.ContainsFunc(zonesAbove(name.Parse(entry.Prefixes(value)[0])), func(zone string) bool {
		return d.vouchers.claims[zone] != NoVoucher || d.vouchers.answers[zone]
	})
}

// forbidWildcardsOver keeps any fold from covering the host.
func (d *Draft) forbidWildcardsOver(host string) {
	for _, zone := range zonesAbove(name.Parse(entry.Prefixes(host)[0])) {
		d.noWildcard[zone] = true
	}
}

// StatedFolds offers the wildcards that CLAUDE.md writes under a vouched owner.
func (d Draft) StatedFolds() (folds []Fold) {
	for _, f := range d.Facts {
		if f.wildcard && f.Voucher != NoVoucher && isFresh(f, d.in.Memory) && f.Warning == "" && d.mayFold(f.Value) {
			folds = append(folds, Fold{Owner: f.Owner, Wildcards: []Fact{wildcardFact("*."+f.Value, f.Owner, f.qualifiers)}})
		}
	}
	return folds
}

// replaces reports whether an item is a wildcard that stands for another. A service
// keeps its place if its words say more than its name: "Jenkins at ci.acme.com".
func replaces(wildcard, item entry.Placed) bool {
	zone, ok := strings.CutPrefix(wildcard.Value, "*")
	product, _, _ := strings.Cut(strings.ToLower(item.Kind), " ")
	saysNoMore := item.Slot == entry.Domains || item.Slot == entry.Services && strings.HasSuffix(item.Kind, " at") && strings.HasPrefix(item.Value, product+".")
	return ok && saysNoMore && item.Value != wildcard.Value && strings.HasSuffix(item.Value, zone) &&
		(wildcard.Qualifier == "" || wildcard.Qualifier == item.Qualifier)
}

// withoutFolded drops the items that a wildcard among the accepted ones stands for.
func withoutFolded(items, accepted []entry.Placed) []entry.Placed {
	wildcards := slices.DeleteFunc(slices.Clone(accepted), func(item entry.Placed) bool { return !strings.HasPrefix(item.Value, "*.") })
	return slices.DeleteFunc(items, func(item entry.Placed) bool {
		return slices.ContainsFunc(wildcards, func(wildcard entry.Placed) bool { return replaces(wildcard, item) })
	})
}
