package draft

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"automode-setup/draft/entry"
	"automode-setup/scan/name"
)

// ToConfirm lists the claims that would prove what is likely, and nothing
// more: an owner where that is exact, and single values otherwise.
func (d Draft) ToConfirm() []Claim {
	overreach, drafted := map[string]bool{}, map[string]bool{}
	for _, f := range d.Facts {
		drafted[f.Key()] = true
		if f.Slot.Trusts() && (f.Status == Possible || f.Status == Declined) && (f.inUse || f.Value == f.Owner) {
			overreach[f.Owner] = true
		}
	}
	values := map[string]bool{}
	for _, f := range d.With(Likely) {
		switch {
		case !f.Slot.Trusts():
			values[f.remote] = values[f.remote] || !overreach[f.remote]
		// Naming an account that was only seen through its registry would draft it as source control too.
		case (f.inUse || f.Value == f.Owner) && !overreach[f.Owner] && (f.name.Kind != name.Namespace || drafted[f.Owner]):
			values[f.Owner] = true
		default:
			values[f.Value] = true
		}
	}
	var claims []Claim
	for _, value := range slices.Sorted(maps.Keys(values)) {
		if c, err := ParseClaim(value); err == nil && values[value] {
			claims = append(claims, c)
		}
	}
	return claims
}

// Fold is the offer to write a wildcard for several hosts.
type Fold struct {
	Fact
	Hosts []string
}

const minFold = 3

// Folds offers the narrowest zones that each hold several of the hosts, and
// those that CLAUDE.md writes as a wildcard.
func Folds(facts []Fact) []Fold {
	under, told := map[string][]Fact{}, map[string]bool{}
	for _, f := range facts {
		if f.Slot == entry.Domains && f.Backed && f.name.Kind == name.InZone && f.Value[0] != '*' {
			for _, zone := range zonesOf(f.name) {
				if zone != f.Value && name.Within(zone, f.Owner) {
					under[zone] = append(under[zone], f)
				}
			}
			if f.wildcard {
				under[f.Value], told[f.Value] = append(under[f.Value], f), true
			}
		}
	}
	zones := slices.SortedFunc(maps.Keys(under), func(a, b string) int {
		return cmp.Or(strings.Count(b, ".")-strings.Count(a, "."), cmp.Compare(a, b))
	})
	var folds []Fold
	folded := map[string]bool{}
	for _, zone := range zones {
		var hosts []string
		fresh := 0
		for _, f := range under[zone] {
			if f.Value == zone {
				continue
			}
			if hosts = append(hosts, f.Value); !folded[f.Value] {
				fresh++
			}
		}
		if fresh < minFold && !told[zone] {
			continue
		}
		for _, host := range hosts {
			folded[host] = true
		}
		f := under[zone][0]
		f.Value, f.Label, f.Backed, f.Blocked = "*."+zone, "*."+zone, false, 0
		folds = append(folds, Fold{f, hosts})
	}
	return folds
}
