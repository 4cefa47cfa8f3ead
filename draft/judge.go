package draft

import (
	"slices"
	"strings"

	"automode-setup/draft/entry"
	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// judge decides which of one project's values are likely to be its own.
// Nothing here vouches: "likely" is the most that a project can earn.
type judge struct {
	*project
	values       []*value
	org, product names // what the organisation and the project are called
	zones        map[string]*zone
	signs        map[*value]signs
	trusted      map[string]bool // owners of what the settings already trust
}

// zone is what is known of an owner as a whole.
type zone struct {
	firm    bool // one of its values is surely an address
	real    bool // a placeholder name that the user really uses
	foreign bool // the upstream of a fork
	used    int  // values in use
	staged  int  // of which named after a stage
	origins flags
	likely  *value // its first likely value
}

func newJudge(p *project, vouchers vouchers, trusted map[string]bool) *judge {
	j := &judge{project: p, org: names{}, product: names{}, zones: map[string]*zone{}, signs: map[*value]signs{}, trusted: trusted}
	all := p.bySubject[finding.Destination]
	for _, v := range all {
		z := j.zones[v.Owner]
		if z == nil {
			z = &zone{real: v.Owner == p.Remote.Owner || v.Owner == p.Email.Owner}
			j.zones[v.Owner] = z
		}
		_, voucher := vouchers.of(v.Name)
		z.firm = z.firm || v.form != name.Unlikely || voucher != NoVoucher
		z.real = z.real || voucher != NoVoucher || has(v.roles, finding.Packages)
		z.foreign = z.foreign || v.upstream && v.Owner != p.Remote.Owner
		z.origins |= v.origins
		if v.inUse {
			z.used++
			// Vendors offer a sandbox, and seldom a staging.
			if finding.StageOf(v.Below()) != finding.NoStage && !text.HasWord(v.Below(), vendorStages) {
				z.staged++
			}
		}
	}
	for _, v := range all {
		if z := j.zones[v.Owner]; z.firm && !entry.Reserved(v.Value) && (z.real || has(z.origins, finding.Instructions) || !v.Placeholder()) {
			j.values = append(j.values, v)
		}
	}

	j.product.add(p.Name)
	if p.Remote.Ownable() {
		j.org.add(p.Remote.Label())
	}
	// The forge account often differs from the company's domain, so the zones
	// that are surely the project's lend their names too.
	for _, v := range j.values {
		_, voucher := vouchers.of(v.Name)
		if v.Kind == name.InZone && !v.Vendor() && (voucher > ByHome && v.inUse || has(v.roles, finding.Ingress) && !v.Placeholder()) {
			j.org.add(v.Label())
		}
	}
	for _, v := range j.values {
		s := j.signsOf(v)
		s.verdict = j.verdict(v, s)
		j.signs[v] = s
		if z := j.zones[v.Owner]; s.verdict != "" && z.likely == nil {
			z.likely = v
		}
	}
	return j
}

// signs are the weak signals. No one of them is enough.
type signs struct {
	named      bool // its owner is named like the organisation
	ofProduct  bool // its owner is named like the project
	stageName  bool // api-staging.x
	stageFile  bool // a live setting in values-prod.yaml
	selfHosted bool // jenkins.x, ci.x, corp.x
	tenant     bool // a tenant, namespace or bucket on a provider
	live       bool // in live configuration, as more than a download
	told       bool // in CLAUDE.md
	ran        bool // in Claude's commands
	verdict    string
}

var (
	insideWords  = text.Set("ci corp internal intern intra intranet vpn bastion")
	vendorStages = text.Set("sandbox test")
)

func (j *judge) signsOf(v *value) signs {
	return signs{
		named:      j.org.in(ownerPart(v.Name)) || v.stages != 0 && j.org.startWordOf(v.Label()),
		ofProduct:  j.product.in(v.Label()),
		stageName:  finding.StageOfName(v.Chosen()) != finding.NoStage,
		stageFile:  has(v.stages, finding.NonProduction, finding.Production),
		selfHosted: finding.ServiceIn(v.Below()) != "" || text.HasWord(v.Below(), insideWords),
		tenant:     v.Kind == name.Tenant || v.Kind == name.Namespace || v.Kind == name.Bucket,
		live:       v.stages != 0,
		told:       has(v.origins, finding.Instructions),
		ran:        has(v.origins, finding.Command),
	}
}

// verdict says why a value is likely on its own evidence, or "".
func (j *judge) verdict(v *value, s signs) string {
	z := j.zones[v.Owner]
	switch {
	case has(v.roles, finding.Remote):
		return "the project's git remote"
	case z.foreign && !s.named, v.Vendor() && !s.named, v.Kind == name.Address && !s.ran, strings.HasSuffix(v.Value, ".local") && !v.internal:
		return ""
	case v.Placeholder() && !z.real && j.Remote.Ownable() && !s.named && (!s.told || !v.internal && !s.selfHosted):
		return "" // a real project's CLAUDE.md has examples too
	case v.Provider.Use == name.Forge && !has(v.roles, finding.Push):
		return j.otherForge(v, s)
	}
	if strong := strongVerdict(v, s); strong != "" {
		return strong
	}
	return j.combinedVerdict(v, s)
}

// otherForge judges a namespace that is not the remote's. Projects link to hundreds.
func (j *judge) otherForge(v *value, s signs) string {
	switch {
	case v.inUse && j.org[stem(v.Label())]:
		return "has the organisation's name"
	case s.told && v.internal, has(v.roles, finding.Packages):
		return "the project calls it private"
	case j.zones[v.Owner].likely == nil && s.told && !j.Remote.Ownable():
		return "named in CLAUDE.md"
	}
	return ""
}

// strongVerdict needs one signal.
func strongVerdict(v *value, s signs) string {
	website := v.Kind == name.InZone && (v.Value == v.Owner || strings.HasPrefix(v.Value, "www.") || strings.HasPrefix(v.Value, "docs."))
	switch {
	case has(v.roles, finding.Push):
		return "a deploy or push target"
	case has(v.roles, finding.Ingress):
		return "the project is served at it"
	case has(v.roles, finding.Login):
		return "commands log in to it"
	case v.internal && (s.told || !website && v.Provider.Use != name.Images && !pages(v)):
		return "the docs call it internal"
	case v.Private() && v.inUse:
		return "a private zone, in use"
	case v.Kind == name.Tenant && v.inUse &&
		(v.Provider.Use == name.Backend || v.Provider.Cloud != "" && (v.Provider.Use == name.Images || v.Provider.Use == name.Packages)):
		return "a private cloud resource, in use"
	case v.primary && s.live && v.Kind == name.InZone && !strings.Contains(v.Value, "mirror"):
		return "the project's own package source"
	}
	return ""
}

// pages reports whether the value is a forge's site for documentation.
func pages(v *value) bool { return v.Provider.Use == name.Pages }

// combinedVerdict needs two independent signals.
func (j *judge) combinedVerdict(v *value, s signs) string {
	z := j.zones[v.Owner]
	// Shared registries are full of strangers' images, in every sort of file.
	ownResource := s.tenant && !pages(v) && (v.Provider.Use != name.Images || v.Provider.Cloud != "" && s.stageName && !strings.HasPrefix(v.Label(), "k8s"))
	switch {
	case s.named && (v.inUse || s.stageName || s.selfHosted || s.tenant && !pages(v) && (v.Kind != name.Bucket || v.sightings > 1)):
		return "has the organisation's name"
	case j.trusted[v.Owner] && v.inUse:
		return "you trust others of this owner"
	case s.ofProduct && (v.inUse && s.stageName || s.live && (s.stageFile || ownResource || j.ownRegistry(v))):
		return "has the project's name"
	case j.ownImage(v):
		return "holds the project's own image"
	case v.Kind == name.Namespace && v.Provider.Use == name.Packages && s.live && z.used > 1:
		return "an account with a package feed"
	case ownResource && s.live && (s.stageName || s.stageFile && !has(v.roles, finding.Packages)):
		return "an environment's cloud resource"
	case s.stageName && s.stageFile && (z.used >= 4 && z.staged >= 2 || j.product.in(v.Chosen())):
		return "serves an environment"
	case s.selfHosted && (s.told || s.ran || s.stageFile || s.live && !has(v.roles, finding.Packages, finding.Image)):
		return "a self-hosted service, in use"
	case s.told && (s.stageName || ownResource && v.Kind != name.Namespace && v.Provider.Use != name.Site):
		return "infrastructure in CLAUDE.md"
	case s.ran && (s.told || s.stageName || ownResource && v.count > 1):
		return "Claude's commands use it"
	case !j.Remote.Ownable() && v.inUse && v.Provider.Use != name.Images &&
		(s.told || s.stageName || z.used > 1 || v.Kind == name.Bucket || has(v.roles, finding.Packages, finding.Image)):
		// With no remote there is no name to compare with, so less must do.
		return "the project relies on it"
	}
	return ""
}

// ownImage reports whether a registry holds an image named after the project.
// A one-word name is more often the upstream product that the project wraps.
func (j *judge) ownImage(v *value) bool {
	project := strings.ToLower(j.Name)
	return (strings.Contains(project, "-") || v.Provider.Cloud != "") && slices.Contains(v.images, project) && has(v.origins, finding.Config) &&
		!strings.HasPrefix(v.Owner, "docker.io/")
}

// ownRegistry is false where a namespace that is named like the project may be
// that of the product it wraps: keycloak/keycloak in keycloak-config.
func (j *judge) ownRegistry(v *value) bool {
	return len(v.images) > 0 && !strings.HasPrefix(v.Owner, "docker.io/") && !slices.ContainsFunc(v.images, j.product.in) ||
		slices.Contains(v.images, strings.ToLower(j.Name)) && v.Label() != strings.ToLower(j.Name)
}

// likely also holds for the other values of an owner that has a likely one:
// those in use, and those that look like part of its infrastructure.
func (j *judge) likely(v *value) bool {
	s := j.signs[v]
	return s.verdict != "" || j.zones[v.Owner].likely != nil && (v.inUse || (s.stageName || s.selfHosted) && v.form == name.Explicit && !v.warned && v.blocked == 0)
}

func (j *judge) likelyOwner(v *value) bool {
	return j.signs[v].named && v.Provider.Use != name.Forge && v.form == name.Explicit && !j.zones[v.Owner].foreign && v.sightings > v.blocked
}

// reason words the evidence for a value.
func (j *judge) reason(v *value) string {
	switch s := j.signs[v]; {
	case s.verdict != "":
		return s.verdict
	case j.likely(v):
		return "has the same owner as " + j.zones[v.Owner].likely.Value
	case j.zones[v.Owner].foreign:
		return "another git remote, such as a fork's upstream"
	case v.Vendor() && !s.named:
		return "a well-known vendor"
	case s.named:
		return "has the organisation's name"
	case s.told:
		return "named in CLAUDE.md"
	case s.ran:
		return "Claude's commands use it"
	case has(v.roles, finding.Packages):
		return "a package source"
	case has(v.roles, finding.Image):
		return "images come from it"
	case v.inUse:
		return "in the configuration"
	case v.blocked > 0:
		return "a call to it was blocked"
	case v.strongest[0].Origin == finding.OptIn:
		return "you have cloned from it"
	}
	return "only mentioned"
}

// points only orders the owners in the form.
func (j *judge) points(v *value) (points int) {
	s := j.signs[v]
	for _, row := range []struct {
		holds  bool
		points int
	}{
		{has(v.roles, finding.Remote), 100},
		{s.verdict != "", 20},
		{v.Kind == name.InZone && s.verdict != "", 10},
		{s.named || v.Private(), 6},
		{s.ofProduct || j.org.in(v.Chosen()) || j.product.in(v.Chosen()), 4},
		{s.tenant && v.Provider.Use != name.Forge && v.Provider.Use != name.Images && v.Provider.Use != name.Site && !pages(v), 5},
		{s.told || s.ran || v.blocked > 0, 4},
		{s.live, 3},
		{v.inUse, 1},
		{s.stageName, 3},
		{s.stageFile, 3},
		{s.selfHosted, 3},
		{v.count > 1, 3},
		{v.Provider.Use == name.Forge || strings.HasPrefix(v.Owner, "docker.io/") || pages(v), -4},
		{v.Vendor() && !s.named && !s.selfHosted || v.Kind == name.Address, -10},
	} {
		if row.holds {
			points += row.points
		}
	}
	return points
}
