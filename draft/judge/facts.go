package judge

import (
	"slices"
	"strings"

	"automode-setup/draft/signal"
	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// describe gathers what the signals ask about an owner.
func (j *judging) describe(h *holding) *signal.Owner {
	first := h.values[0]
	o := &signal.Owner{
		Vendor:      first.Vendor(),
		PrivateZone: first.Private(),
		Address:     first.Kind == name.Address,
		Example:     first.Placeholder() && j.project.Remote.Ownable(),
		NoRemote:    !j.project.Remote.Ownable(),
	}
	var files []string
	evidence := false
	for _, v := range h.values {
		if v.origins == 0 || v.warned && !v.roles.has(finding.Remote) { // a blocked call or a warning speaks for nobody
			continue
		}
		evidence = true
		j.describeUse(o, v)
		describeKind(o, v)
		for _, file := range v.files {
			files = appendNew(files, file, MaxEvidence)
		}
	}
	o.Files = len(files)
	o.OtherAccount = o.OtherAccount && !o.Remote
	o.Upstream = o.Upstream && !o.Remote
	if evidence {
		j.describeName(o, h)
	}
	return o
}

func (j *judging) describeName(o *signal.Owner, h *holding) {
	first := h.values[0]
	label := first.Label()
	o.Named = j.named(first.Name) || first.Kind == name.InZone && j.org.in(strings.TrimSuffix(h.Value, first.Owner))
	o.NamedAlike = !o.Named && alike(label, j.account)
	o.ProjectNamed = !o.Named && j.product.in(label)
	o.Upstream = o.Upstream && !o.Named
	o.Example = o.Example && !o.Named
}

// named reports whether a name's owner has the organisation's name. Whoever
// has evil.net can put any word to the left of it, so that part does not count.
func (j *judging) named(n name.Name) bool {
	if n.Kind == name.InZone && strings.Count(n.Owner, ".") == 1 && len(n.Owner)-len(n.Label()) <= 4 {
		return j.org.in(n.Owner) // the ending may be part of the name: acme.io for acmeio
	}
	return j.org.in(n.Label())
}

func (j *judging) describeUse(o *signal.Owner, v *seen) {
	o.Remote = o.Remote || v.roles.has(finding.Remote)
	o.Upstream = o.Upstream || v.roles.has(finding.Upstream) && v.usedBy.has(finding.Config)
	o.Pushed = o.Pushed || v.roles.has(finding.Push)
	o.Served = o.Served || v.roles.has(finding.Ingress)
	o.LoggedIn = o.LoggedIn || v.roles.has(finding.Login)
	o.Internal = o.Internal || v.internal && (v.usedBy.has(finding.Instructions) || !website(v))
	o.PackageSource = o.PackageSource || v.primary && v.configured != 0 && !mirror(v)
	o.OwnImage = o.OwnImage || slices.Contains(v.images, strings.ToLower(j.project.Name))
	o.ProjectHost = o.ProjectHost || j.product.in(v.Below())
	o.StagedFiles = o.StagedFiles || v.configured.has(finding.Production, finding.NonProduction)
	o.Twins = o.Twins || j.twins[v]
	o.InUse = o.InUse || v.inUse
	o.InInstructions = o.InInstructions || v.usedBy.has(finding.Instructions) && !website(v)
	o.InHome = o.InHome || v.usedBy.has(finding.Home) && ownRegistry(v)
	o.Trusted = o.Trusted || j.known.Trusted(v.Name)
	if v.usedBy.has(finding.Command) {
		o.Calls += v.calls
	}
	if v.configured != 0 {
		o.Configured++
	}
	if staged(v) {
		o.StagedNames++
	}
	if !website(v) {
		o.Hosts++
	}
}

func describeKind(o *signal.Owner, v *seen) {
	p := v.Provider
	o.SelfHosted = o.SelfHosted || selfHosted(v)
	switch {
	case v.Kind != name.Tenant && v.Kind != name.Namespace && v.Kind != name.Bucket:
	case p.Use == name.Forge, p.Use == name.Pages, p.Use == name.Images && v.Kind == name.Namespace:
		o.OtherAccount = true
	case p.Use == name.Workspace:
		o.Workspace = true
	case p.Use == name.Site:
		o.Site = true
	default:
		o.Resource = true
	}
}

var (
	insideWords = text.Set("ci corp internal intern intra intranet vpn bastion")
	// Vendors offer their customers a sandbox, and seldom a staging.
	vendorStages = text.Set("sandbox test")
)

func selfHosted(v *seen) bool {
	return finding.ServiceIn(v.Below()) != "" || text.HasWord(v.Below(), insideWords)
}

// staged reports whether a name says which environment it belongs to.
func staged(v *seen) bool {
	return finding.StageOfName(v.Chosen()) != finding.NoStage && !text.HasWord(v.Below(), vendorStages)
}

var mirrorWords = text.Set("mirror mirrors")

func mirror(v *seen) bool {
	return text.HasWord(v.Below(), mirrorWords) || strings.HasSuffix(v.Owner, ".edu.cn") // universities there run public ones
}

// ownRegistry reports whether a registry in the user's configuration may be
// their organisation's. People add public mirrors, chart indexes and vendors there too.
func ownRegistry(v *seen) bool {
	charts := slices.ContainsFunc(v.serves, func(s Served) bool { return s.Ecosystem == "Helm" })
	return v.Private() || !mirror(v) && !website(v) && v.Provider.Use != name.Forge && v.Kind != name.Bucket && (!charts || v.primary)
}
