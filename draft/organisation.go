package draft

import (
	"slices"

	"automode-setup/draft/entry"
	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

// organisation is the first one that the settings trust. Trust is global, so
// the lines of any other say which repositories they are for.
type organisation struct {
	owners  map[string]bool
	names   names
	settled bool // its source control is known, so another can be told from it
	shared  bool
	apart   map[string]string // the qualifier for each other organisation's remote, by owner
	written map[string]string // the owners that the settings trust, each with its line's qualifier
	named   map[string]bool   // the qualifiers, "" included, that have an Organization entry
}

func firstOrganisation(index *entry.Index, in Input) organisation {
	o := organisation{owners: map[string]bool{}, names: names{}, shared: in.Shared, apart: map[string]string{}, named: map[string]bool{},
		written: map[string]string{}}
	for _, remote := range in.Memory.Remotes {
		o.add(name.Parse(remote), true)
	}
	for _, e := range index.Entries {
		if e.Slot == entry.Organization && !e.Unset {
			o.named[e.Qualifier] = true
		}
		if e.Qualifier != "" {
			o.apart[name.Parse(e.Qualifier).Owner] = e.Qualifier
		}
		for _, value := range e.Trusted {
			n := entry.NameOf(value)
			if e.Qualifier == "" {
				o.add(n, e.Slot == entry.SourceControl)
			}
			if e.Qualifier == "" || !o.owners[n.Owner] {
				o.written[n.Owner] = e.Qualifier
			}
		}
	}
	return o
}

func (o *organisation) add(n name.Name, isRemote bool) {
	if n.Ownable() {
		o.owners[n.Owner] = true
		o.names.add(n.Label())
		o.settled = o.settled || isRemote
	}
}

// qualifierFor returns "" if the project belongs to the first organisation,
// which then grows by what is proven in it.
func (o *organisation) qualifierFor(j *judge, facts []Fact) string {
	remote := j.Remote
	if !remote.Ownable() || o.shared || o.apart[remote.Owner] != "" {
		return o.apart[remote.Owner]
	}
	related := !o.settled || o.owners[remote.Owner] || o.names.in(remote.Label()) ||
		slices.ContainsFunc(j.values, func(v *value) bool { return o.owners[v.Owner] && has(v.origins, finding.Config) })
	if !related {
		o.apart[remote.Owner] = remote.Value
		return remote.Value
	}
	for i, f := range facts {
		if f.Status == Proven && has(j.values[i].origins, finding.Config) {
			o.add(f.name, false)
			o.add(remote, true)
		}
	}
	return ""
}
