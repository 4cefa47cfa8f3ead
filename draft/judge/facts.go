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
		Dotless:     first.Kind == name.Dotless,
		Local:       local(first.Name),
		NoRemote:    !j.project.Remote.Ownable(),
	}
	var files []string
	for _, v := range h.values {
		if v.origins == 0 || v.warned && !v.roles.has(finding.Remote) { // a blocked call or a warning speaks for nobody
			continue
		}
		o.Seen = true
		j.describeUse(o, v)
		describeKind(o, v)
		for _, file := range v.files {
			files = appendNew(files, file, MaxEvidence)
		}
	}
	o.Files = len(files)
	o.OtherAccount = o.OtherAccount && !o.Remote
	o.ImageAccount = o.ImageAccount && !o.Remote
	o.Upstream = o.Upstream && !o.Remote
	if o.Seen {
		j.describeName(o, h)
	}
	return o
}

func (j *judging) describeName(o *signal.Owner, h *holding) {
	n := h.values[0].Name
	chosen := chosenByOwner(n)
	if n.Kind == name.Namespace && n.Provider.Use == name.Forge && !n.SharedForge() {
		n = n.Server()
		o.OwnForge = n.Kind == name.InZone && (j.org.in(chosenByOwner(n)) || alike(n.Label(), j.account))
	}
	switch {
	case j.org.is(chosen):
		o.Named = true
	case j.org.in(chosen) || n.Kind == name.InZone && j.org.in(strings.TrimSuffix(h.Value, n.Owner)):
		o.NamedInPart = true
	case alike(h.values[0].Label(), j.account):
		o.NamedAlike = true
	case j.product.is(chosen):
		o.ProjectNamed = true
	case j.product.in(chosen) || j.productWords.in(chosen):
		o.ProjectWord = true
	}
	o.ForgeDomain = n.Owner == j.forgeDomain
	if o.Named || o.NamedInPart {
		o.Vendor, o.Example = false, false
	}
	o.Upstream = o.Upstream && !o.Named
}

// family is the names of the owners that are likely on their own evidence.
type family struct {
	names     names
	hostWords names
	hosts     map[string]bool
}

func (f family) add(h *holding) {
	if v := h.values[0]; v.Kind != name.InZone || h.Value == v.Owner {
		f.names.add(v.Label())
	}
	for _, v := range h.values {
		if v.Kind == name.InZone && !website(v) {
			f.hostWords.addWords(v.Below())
			if words := wordsOf(v.Below()); len(words) > 1 && slices.ContainsFunc(words, distinctive) {
				f.hosts[plainHost(v)] = true
			}
		}
	}
}

// describe reports whether the owner is related to the family.
func (f family) describe(o *signal.Owner, h *holding) bool {
	n := h.values[0].Name
	if o.Named || o.NamedInPart {
		return false
	}
	o.Related = f.names.in(n.Label()) || n.Kind == name.InZone && f.names.in(strings.TrimSuffix(h.Value, n.Owner))
	o.HostWord = n.Kind != name.InZone && f.hostWords.has(compact(n.Label()))
	o.SameHosts = slices.ContainsFunc(h.values, func(v *seen) bool { return v.Kind == name.InZone && f.hosts[plainHost(v)] })
	return o.Related || o.HostWord || o.SameHosts
}

// local reports whether a name is one that only a developer's machine or a cluster resolves.
func local(n name.Name) bool {
	ending := n.Owner[strings.LastIndexByte(n.Owner, '.')+1:]
	return n.Kind == name.InZone && !n.Private() && !name.Shared(ending) && ending != "example"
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
	o.Twins = o.Twins || j.twins[v] != noTwin
	o.InCode = o.InCode || v.origins.has(finding.Code) && !website(v)
	o.InDocs = o.InDocs || v.origins.has(finding.Docs) && !website(v)
	o.Unlisted = o.Unlisted || !v.onlyListed
	o.Pulled = o.Pulled || v.roles.has(finding.Image)
	o.Packages = o.Packages || v.roles.has(finding.Packages)
	o.Set = o.Set || v.roles.has(finding.Setting)
	o.ProdFile = o.ProdFile || v.configured == 1<<finding.Production
	o.StageProse = o.StageProse || v.described.has(finding.Production, finding.NonProduction)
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
	case p.Use == name.Forge, p.Use == name.Pages:
		o.OtherAccount = true
	case p.Use == name.Images && v.Kind == name.Namespace:
		o.ImageAccount = true
	case p.Use == name.Packages && p.Cloud == "":
		o.Feed = true
	case p.Use == name.Storage:
		o.Bucket = true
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
	return namedStage(v) != finding.NoStage && !text.HasWord(v.Below(), vendorStages)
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

func plainHost(v *seen) string {
	plain, _ := withoutStage(v.Below())
	return plain
}
