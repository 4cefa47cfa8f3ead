package judge

import (
	"slices"
	"strings"

	"automode-setup/draft/signal"
	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

// holding is an owner with its values.
type holding struct {
	Owner
	values    []*seen
	described *signal.Owner // nil if nothing speaks for it
}

// holdings puts each value under its narrowest owner.
func (j *judging) holdings(values []*seen) []*holding {
	var all []*holding
	byOwner := make(map[string]*holding, len(values))
	put := func(owner string, values ...*seen) {
		h := byOwner[owner]
		if h == nil {
			h = &holding{Owner: Owner{Value: owner}}
			byOwner[owner], all = h, append(all, h)
		}
		h.values = append(h.values, values...)
	}
	var domains []string
	hosts := map[string][]*seen{}
	for _, v := range values {
		switch {
		case v.Kind != name.InZone:
			put(v.Owner, v)
		case v.isFolder(), v.wholeRegistry:
			put(v.Value, v)
		default:
			if hosts[v.Owner] == nil {
				domains = append(domains, v.Owner)
			}
			hosts[v.Owner] = append(hosts[v.Owner], v)
		}
	}
	for _, domain := range domains {
		if first := hosts[domain][0]; j.bears(first.Name) || j.org.in(chosenByOwner(first.Name)) {
			put(domain, hosts[domain]...)
		} else {
			j.divide(hosts[domain], put)
		}
	}
	return all
}

// divide finds the owners of the hosts under a registrable domain that has none
// of our names. It may be a hosting provider's, so neither a tenant's name nor
// a link to the provider's own pages may make the whole domain an owner.
func (j *judging) divide(hosts []*seen, put func(string, ...*seen)) {
	// A host with the project's name is taken for a tenant unless it has neighbours.
	var neighbours, atWorkToo int
	for _, v := range hosts {
		if !v.frontDoor && j.tenant(v, true) == "" {
			neighbours++
			if atWork(v) {
				atWorkToo++
			}
		}
	}
	estate := atWorkToo > 0 || neighbours >= 2

	var core, rest []*seen
	for _, v := range hosts {
		switch tenant := j.tenant(v, !estate); {
		case tenant != "":
			j.hosting[v.Owner] = true
			put(tenant, v)
		case v.frontDoor && !deployedTo(v) && v.twin == noTwin, !atWork(v) && atWorkToo > 0 && j.tenant(v, true) == "":
			rest = append(rest, v)
		default:
			core = append(core, v)
		}
	}
	if len(core) == 0 && !j.hosting[hosts[0].Owner] {
		core, rest = rest, nil
	}
	parent := commonParent(core)
	for _, v := range slices.Concat(core, rest) {
		if parent != "" && name.Within(v.Value, parent) {
			put(parent, v)
		} else {
			put(v.Value, v)
		}
	}
}

// tenant returns the part of a host from the last label that has the
// organisation's name, or else the project's: acme.hostco.net of api.acme.hostco.net.
func (j *judging) tenant(v *seen, byProject bool) string {
	if v.lookalike {
		return ""
	}
	for below := v.Below(); below != ""; {
		start := strings.LastIndexByte(below[:len(below)-1], '.') + 1
		if label := below[start:]; j.org.in(label) || j.org.is(compact(label+v.Label())) || byProject && j.product.in(label) {
			return v.Value[start:]
		}
		below = below[:start]
	}
	return ""
}

// commonParent is the deepest zone that holds all the hosts, or "" if there are none.
func commonParent(hosts []*seen) (parent string) {
	for i, v := range hosts {
		if i == 0 {
			parent = v.Value
		}
		for !name.Within(v.Value, parent) {
			_, parent, _ = strings.Cut(parent, ".")
		}
	}
	return parent
}

func deployedTo(v *seen) bool { return v.roles.has(finding.Push, finding.Ingress) }

// atWork reports whether a host is part of running systems, rather than a page that is linked to.
func atWork(v *seen) bool { return v.inUse || v.staged || v.selfHosted }
