package judge

import (
	"cmp"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

// judging is one call of Judge.
type judging struct {
	*Survey
	*Project
	known Known

	account      string // the remote's namespace
	org, product names  // what the organisation and the project are called
	productWords names
	forgeDomain  string          // the registrable domain of a self-hosted remote
	hosting      map[string]bool // the domains in which we are a tenant
	targets      []target
}

// Judge weighs the owners of the project's values.
func (s *Survey) Judge(k Known) *Project {
	j := &judging{Survey: s, Project: &Project{Dropped: map[string]string{}}, known: k,
		org: names{}, product: names{}, productWords: names{}, hosting: map[string]bool{}}
	j.learnNames()
	values := j.keepDestinations()
	holdings := j.holdings(values)
	j.weigh(holdings)

	forges := map[string]bool{}
	for _, v := range s.bySubject[finding.Destination] {
		if v.Kind == name.Namespace && v.Provider.Use == name.Forge {
			forges[v.Host()] = true
		}
	}
	j.noteUses()
	j.Values = make([]*Value, 0, len(values))
	for _, h := range holdings {
		for _, v := range h.values {
			value := valueOf(v, &h.Owner, forges[v.Value])
			j.Values = append(j.Values, value)
			if v.origins != 0 && (h.Likely || k.Vouched(v.Name)) {
				j.noteDestination(v, value)
				j.sensitiveDestination(v, value)
			}
		}
	}
	j.finishNotes()
	return j.Project
}

// learnNames takes the organisation's names from the remote, the e-mail and the zones that the user vouches for.
func (j *judging) learnNames() {
	p := &j.project
	j.product.add(p.Name)
	j.productWords.addWords(p.Name)
	if r := p.Remote; r.Ownable() && !r.LoneRepository() {
		j.account = r.Label()
		j.org.add(j.account)
		switch server := r.Server(); {
		case server.Kind == name.Tenant:
			j.account = server.Label()
			j.org.add(j.account)
		case server.Kind == name.InZone && server.Below() != "":
			j.forgeDomain = server.Owner
		}
	}
	if p.Email.Kind == name.InZone && !p.Email.MailProvider() {
		j.org.add(p.Email.Label())
	}
	for _, v := range j.bySubject[finding.Destination] {
		if v.Kind == name.InZone && v.inUse && !v.Vendor() && j.known.Vouched(v.Name) && j.known.Vouched(name.Parse(v.Owner)) {
			j.org.add(v.Label())
		}
	}
}

// unremarkable words a value that no signal speaks of.
func unremarkable(v *seen) string {
	switch {
	case v.warned:
		return "the project warns against it"
	case v.origins == 0:
		return "a call to it was blocked"
	case v.usedBy.has(finding.Home):
		return "in your own configuration, and may be public"
	case v.inUse:
		return "the project refers to it"
	case v.origins.has(finding.OptIn):
		return "found by looking further"
	}
	return "only mentioned"
}

func valueOf(v *seen, of *Owner, wholeForge bool) *Value {
	wholeForge = wholeForge || v.roles.has(finding.Remote) && !v.isRemote()
	value := &Value{
		Name: v.Name, Of: of, Reason: of.Reason, Evidence: v.evidence, Blocked: v.blocked,
		InUse: v.inUse, InFiles: v.inFiles, InHome: v.usedBy.has(finding.Home), Warned: v.warned, Wildcard: v.wildcard,
		Repositories: wholeForge || v.Provider.Use == name.Forge,
		Images:       v.Provider.Use == name.Images || v.roles.has(finding.Image) || len(v.images) > 0,
		Serves:       v.serves,
		Service:      serviceOf(v),
	}
	if is := stageOf(v); is.sure || is.stage == finding.NonProduction && deployedTo(v) {
		value.Stage = is.stage
	}
	if value.Service == "container registry" {
		value.Images, value.Service = true, ""
	}
	switch {
	case v.isRemote():
		value.Likely = true
	case v.warned, v.origins == 0:
		value.Reason = unremarkable(v)
	case wholeForge:
		value.Reason = "a whole forge holds other people's repositories too"
	default:
		value.Likely = of.Likely
	}
	return value
}

// serviceOf says what a value is, where that is sure: a wrong label is worse than none.
func serviceOf(v *seen) string {
	firstLabel, _, _ := strings.Cut(v.Below(), ".")
	firstWord, _, _ := strings.Cut(firstLabel, "-")
	return cmp.Or(v.Provider.Service, finding.ServiceIn(firstWord), finding.ServiceIn(firstLabel), v.service)
}
