package judge

import (
	"slices"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// holding is an owner with its values.
type holding struct {
	Owner
	values []*seen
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
		case v.Kind != name.Namespace && v.Kind != name.Bucket && v.Value != v.Host(): // a namespace on a self-hosted forge
			put(v.Value, v)
		case v.Kind != name.InZone:
			put(v.Owner, v)
		default:
			if hosts[v.Owner] == nil {
				domains = append(domains, v.Owner)
			}
			hosts[v.Owner] = append(hosts[v.Owner], v)
		}
	}
	for _, domain := range domains {
		j.divide(hosts[domain], put)
	}
	return all
}

// divide finds the owners of the hosts under one registrable domain. Unless it
// has one of our names it may be a hosting provider's, so no host is given a
// wider owner than the hosts at work there need.
func (j *judging) divide(hosts []*seen, put func(string, ...*seen)) {
	if first := hosts[0]; j.named(first.Name) || j.product.in(first.Label()) {
		put(first.Owner, hosts...)
		return
	}
	// The project's name alone marks a tenant only where nothing else is at work.
	shared := slices.ContainsFunc(hosts, func(v *seen) bool { return atWork(v) && j.tenant(v, true) == "" })
	var working, idle []*seen
	for _, v := range hosts {
		switch tenant := j.tenant(v, !shared); {
		case tenant != "":
			put(tenant, v)
		case atWork(v) || shared && j.product.in(v.Below()):
			working = append(working, v)
		default:
			idle = append(idle, v)
		}
	}
	if len(working) > 0 {
		parent := commonParent(working)
		put(parent, working...)
		idle = slices.DeleteFunc(idle, func(v *seen) bool {
			within := name.Within(v.Value, parent)
			if within {
				put(parent, v)
			}
			return within
		})
	}
	if len(idle) > 0 {
		put(commonParent(idle), idle...)
	}
}

// tenant returns the part of a host from the last label that has the
// organisation's name, or else the project's: acme.hostco.net of api.acme.hostco.net.
func (j *judging) tenant(v *seen, byProject bool) string {
	below := v.Below()
	for below != "" {
		start := strings.LastIndexByte(below[:len(below)-1], '.') + 1
		if label := below[start:]; j.org.in(label) || byProject && j.product.in(label) {
			return v.Value[start:]
		}
		below = below[:start]
	}
	return ""
}

func commonParent(hosts []*seen) string {
	parent := hosts[0].Value
	for _, v := range hosts[1:] {
		for !name.Within(v.Value, parent) {
			_, parent, _ = strings.Cut(parent, ".")
		}
	}
	return parent
}

// atWork reports whether a host is part of somebody's running systems, rather than a page that is linked to.
func atWork(v *seen) bool {
	return v.roles.has(finding.Push, finding.Ingress, finding.Login) || !website(v) && (v.inUse || staged(v) || selfHosted(v))
}

var websiteLabels = text.Set(`www docs doc documentation help support blog developer developers learn guides community forum
	status download downloads get install about en`)

// website reports whether a host is where a company talks to the public.
func website(v *seen) bool {
	below := strings.TrimSuffix(v.Below(), ".")
	return v.Kind == name.InZone && (below == "" || websiteLabels[below]) || v.Provider.Use == name.Pages
}
