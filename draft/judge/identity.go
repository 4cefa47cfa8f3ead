package judge

import (
	"strings"

	"automode-setup/draft/signal"
	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

// identity is what the organisation and the project are called.
type identity struct {
	account     string // the remote's namespace
	forgeDomain string // the registrable domain of a self-hosted remote

	ofAccount, ofEmail    names
	ofSite                names // of the domains that are named like the project and serve it
	product, productWords names
}

func identityOf(p *finding.Project) identity {
	id := identity{ofAccount: names{}, ofEmail: names{}, ofSite: names{}, product: names{}, productWords: names{}}
	id.product.add(p.Name)
	id.productWords.addWords(p.Name)
	if r := p.Remote; r.Ownable() && !r.LoneRepository() {
		id.account = r.Label()
		id.ofAccount.add(id.account)
		switch server := r.Server(); {
		case server.Kind == name.Tenant:
			id.account = server.Label()
			id.ofAccount.add(id.account)
		case server.Below() != "":
			id.forgeDomain = server.Owner
		}
	}
	if p.Email.Kind == name.InZone && !p.Email.MailProvider() {
		id.ofEmail.add(p.Email.Label())
	}
	for i := range p.Findings {
		if f := &p.Findings[i]; f.Role == finding.Ingress && uses(f) && f.Name.Kind == name.InZone && !f.Name.Placeholder() && id.product.in(f.Name.Label()) {
			id.ofSite.add(f.Name.Label())
		}
	}
	return id
}

// bears reports whether a host's registrable domain has the organisation's, the e-mail's or the project's name.
func (id *identity) bears(host name.Name) bool {
	domain := chosenByOwner(host)
	return id.ofAccount.in(domain) || id.ofEmail.in(domain) || id.ofSite.is(domain) || id.product.is(domain)
}

// narrowed returns what a finding names. A registry in a domain that is not plainly
// ours may be open to all, so there it is the image's namespace and not the host.
func (id *identity) narrowed(f *finding.Finding) name.Name {
	n := f.Name
	if folder, _, nested := strings.Cut(f.Image, "/"); nested && !n.Private() && !id.bears(n) {
		n.Value += "/" + folder
	}
	return n
}

// organisation returns every name that the organisation goes by, those of the zones that the user vouches for included.
func (j *judging) organisation() names {
	org := names{}
	for _, known := range []names{j.ofAccount, j.ofEmail, j.ofSite} {
		for word, whole := range known {
			org[word] = org[word] || whole
		}
	}
	for _, v := range j.bySubject[finding.Destination] {
		// A lone host such as grafana.internal is named after its product.
		inDomain := v.sort == signal.Zone || v.sort == signal.PrivateZone && v.Below() != ""
		if inDomain && v.inUse && j.known.Vouched(v.Name) && j.known.Vouched(name.Parse(v.Owner)) {
			org.add(v.Label())
		}
	}
	return org
}

// namesake says whose name an owner has, if it has one of the organisation's.
func (j *judging) namesake(h *holding) string {
	switch {
	case h.described == nil || h.described.Name < signal.Part || j.ofAccount.in(h.Value):
		return signal.Namesake
	case j.ofEmail.in(h.Value):
		return "your e-mail's domain"
	case j.ofSite.in(h.Value):
		return "the project's site"
	}
	return "a zone of yours"
}
