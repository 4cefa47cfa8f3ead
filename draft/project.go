package draft

import (
	"slices"
	"strings"

	"automode-setup/draft/entry"
	"automode-setup/draft/judge"
	"automode-setup/scan/name"
)

// project is a surveyed project, and how far the user's vouchers count in it.
type project struct {
	surveyed
	*vouchers
	judged    *judge.Project
	untrusted []string // the owners that were judged as not trusted
	qualifier string

	remoteScopes []string
	emailZone    string // the e-mail's domain, if the remote matches it
	claimsApply  bool   // this run's claims are meant for it
	vouchedHere  bool   // one of them covers something in it
	// usersOwn is set if the e-mail and earlier answers prove values here.
	usersOwn bool

	// By value. files has some of those that hold it or, for a wildcard, a host under it.
	files  map[string][]string
	values map[string]*judge.Value
}

// newProject decides whether a project is the user's, and then judges its values.
func (d *Draft) newProject(s surveyed, trusted map[string]bool) *project {
	p := &project{surveyed: s, vouchers: d.vouchers, remoteScopes: scopesOf(s.Remote.Value, s.Remote)}
	if emailFits(s.Email, s.Remote) {
		p.emailZone = s.Email.Value
	}
	p.usersOwn = p.projects[p.key] || p.ownByRemote()
	p.claimsApply = p.usersOwn || d.claimsAreFor(p)
	p.vouchedHere = p.claimsApply && len(p.claims)+len(p.prefixes) > 0 && p.claimsCoverAnything()
	p.usersOwn = p.usersOwn || p.vouchedHere

	vouched := func(n name.Name) bool { return n.Ownable() && p.voucherFor(n).by != NoVoucher }
	// What this run will save counts as trusted already, or the next run would suggest more.
	isTrusted := func(n name.Name) bool {
		if trusted[n.Owner] || vouched(n) {
			return true
		}
		p.untrusted = append(p.untrusted, n.Owner)
		return false
	}
	p.judged = s.summed.Judge(judge.Known{Vouched: vouched, Trusted: isTrusted})
	p.indexFiles()
	return p
}

// emailFits reports whether the e-mail's domain may vouch. The remote must match it, since a mail domain alone may
// be a university's or an internet provider's.
func emailFits(email, remote name.Name) bool {
	if email.Kind != name.InZone || !remote.Ownable() || strings.HasSuffix(email.Value, ".local") {
		return false
	}
	forge := remote.Server()
	fits := name.Within(remote.Host(), email.Value) || namedAfter(remote, email) ||
		forge.Kind == name.InZone && forge.Owner != email.Owner && judge.SameName(forge.Label(), email.Label())
	return fits && !email.MailProvider()
}

func namedAfter(namespace, email name.Name) bool {
	return !namespace.LoneRepository() && (judge.SameName(namespace.Label(), email.Label()) || judge.SameName(namespace.Label(), email.Owner))
}

// ownByRemote reports whether git shows the project to be the user's. A fork
// holds its upstream's text, so that has to be theirs too.
func (p *project) ownByRemote() bool {
	own := func(namespace name.Name) bool {
		b := p.voucherFor(namespace)
		// In a run with claims, claimsAreFor decides what they say of the remote.
		return b.by != NoVoucher && b.by < ByTick || p.answers[namespace.Value] ||
			p.emailZone != "" && namespace.SharedForge() && namedAfter(namespace, p.Email)
	}
	return p.Remote.Ownable() && !p.rulesOut(p.remoteScopes) && (p.Pushed || own(p.Remote)) &&
		!slices.ContainsFunc(p.Upstreams, func(upstream name.Name) bool { return !own(upstream) })
}

// remoteVoucher is what stands behind the remote's namespace, or behind the repository or a group on the way to it.
func (p *project) remoteVoucher() Voucher {
	if !p.Remote.Ownable() || p.rulesOut(p.remoteScopes) {
		return NoVoucher
	}
	by := p.voucherFor(p.Remote).by
	for _, path := range entry.Prefixes(p.Repository)[1:] {
		by = max(by, p.voucherOf(path))
	}
	return by
}

// claimsAreFor reports whether this run's claims apply to a project that is not known to be the user's. If a claim
// names a forge namespace, they apply only to projects under it, since a stranger's clone may be among the
// folders.
func (d *Draft) claimsAreFor(p *project) bool {
	alone := len(d.survey.projects) == 1
	if alone && (len(d.in.Ticked) > 0 || !p.Remote.Ownable()) || p.remoteVoucher() >= ByTick {
		return true
	}
	return !slices.ContainsFunc(slices.Concat(d.in.Own, d.in.Ticked), func(c Claim) bool {
		host, _, isNamespace := strings.Cut(c.scope, "/")
		return isNamespace && (c.name.Provider != nil && c.name.Provider.Use == name.Forge || d.warnings.forges[host])
	})
}

// claimsCoverAnything reports whether a claim covers the remote, or anything else that the project names.
func (p *project) claimsCoverAnything() bool {
	if p.remoteVoucher() >= ByTick {
		return true
	}
	for _, f := range p.Findings {
		if f.Name.Ownable() && p.voucherFor(f.Name).by >= ByTick {
			return true
		}
	}
	return false
}
