package draft

import (
	"slices"

	"automode-setup/draft/entry"
	"automode-setup/draft/judge"
	"automode-setup/draft/memory"
	"automode-setup/scan/name"
)

// organisation is the first one that the settings trust. Trust is global, so
// the lines of any other say which repositories they are for.
type organisation struct {
	owners    map[string]bool // of its values and its remotes
	scopes    map[string]bool // all that its values lie under
	labels    []string        // the names in those
	hasRemote bool            // without one, no project can be told to belong to another organisation
	shared    bool

	trusted      map[string]bool // the owners of all that the settings trust, for any organisation
	otherRemotes map[string]bool // the other organisations' remotes
	hasNameEntry map[string]bool // the qualifiers, "" included, that have an Organization entry
}

func firstOrganisation(index *entry.Index, in Input) *organisation {
	o := &organisation{owners: map[string]bool{}, scopes: map[string]bool{}, shared: in.Shared, trusted: map[string]bool{}, otherRemotes: map[string]bool{}, hasNameEntry: map[string]bool{}}
	for _, remote := range in.Memory.Remotes {
		o.addRemote(remote)
	}
	vouched := memory.Set(in.Memory.Vouched)
	for _, e := range index.Entries {
		if e.Slot == entry.Organization && !e.Unset {
			o.hasNameEntry[e.Qualifier] = true
		}
		if e.Qualifier != "" {
			o.otherRemotes[e.Qualifier] = true
		}
		for _, value := range e.Trusted {
			n := entry.NameOf(value)
			if e.Qualifier == "" && e.Slot == entry.SourceControl {
				o.addRemote(value)
				continue // a forge's domain is not the organisation's
			}
			// A host that the user claimed by itself may be a tenant, which says nothing of its provider's domain.
			if !slices.ContainsFunc(scopesOf(n.Value, n), func(scope string) bool { return vouched[scope] && scope != n.Owner }) {
				o.trusted[n.Owner] = true
			}
			if e.Qualifier == "" {
				o.add(n)
			}
		}
	}
	return o
}

func (o *organisation) add(n name.Name) {
	if !n.Ownable() {
		return
	}
	if !o.owners[n.Owner] {
		o.owners[n.Owner], o.labels = true, append(o.labels, n.Label())
	}
	for _, scope := range scopesOf(n.Value, n) {
		o.scopes[scope] = true
	}
}

func (o *organisation) addRemote(remote string) {
	n := name.OnForge(remote)
	o.add(n)
	o.owners[remote], o.trusted[n.Owner], o.hasRemote = true, true, true
}

// qualifierFor returns "" if the project belongs to the first organisation. Only its remote
// decides: any project can name a host of that organisation's.
func (o *organisation) qualifierFor(p *project) string {
	if !p.Remote.Ownable() || o.shared {
		return ""
	}
	for _, path := range slices.Concat(entry.Prefixes(p.Remote.Value), entry.Prefixes(p.Repository)) {
		if o.otherRemotes[path] {
			return path
		}
	}
	if !o.hasRemote || slices.ContainsFunc(p.remoteScopes, func(scope string) bool { return o.owners[scope] }) ||
		p.emailZone != "" && o.owners[p.Email.Owner] ||
		slices.ContainsFunc(o.labels, func(label string) bool { return judge.SameName(label, p.Remote.Label()) }) {
		return ""
	}
	return p.Remote.Value
}

// qualifierOf puts a new value of the first organisation's on that organisation's
// lines, whichever project names it.
func (o *organisation) qualifierOf(p *project, owner string) string {
	if o.scopes[owner] {
		return ""
	}
	return p.qualifier
}

// join adds a proven name, and the project's remote, if the project is the user's and belongs to this
// organisation.
func (o *organisation) join(p *project, n name.Name) {
	if p.qualifier == "" && p.usersOwn && p.Remote.Ownable() {
		if !o.owners[p.Remote.Value] {
			o.addRemote(p.Remote.Value)
		}
		o.add(n)
	}
}
