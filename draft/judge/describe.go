package judge

import (
	"path"
	"slices"
	"strings"

	"automode-setup/draft/signal"
	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// enoughNames is as many of an owner's names as any signal counts.
const enoughNames = 8

// describe gathers what the signals ask about an owner. It returns nil if
// nothing speaks for it: a blocked call, a warning and a login to a shared registry are no evidence.
func (j *judging) describe(h *holding) *signal.Owner {
	var o *signal.Owner
	var services, stagedServices, files []string
	for _, v := range h.values {
		if v.origins == 0 || v.wholeRegistry || v.warned && !v.isRemote() {
			continue
		}
		if o == nil {
			o = &signal.Owner{Sort: v.sort, Name: j.likeness(h), OnlyWebsite: true, OnlyMentioned: true, OnlyInComments: true, NoRemote: !j.project.Remote.Ownable()}
			o.Vendor = v.Vendor() || v.cloudsOwn
			o.Example = v.Placeholder() && !o.NoRemote && o.Name < signal.Part
			o.ForgeDomain = v.Owner == j.forgeDomain
		}
		j.describeUse(o, v)
		o.OnlyMentioned = o.OnlyMentioned && v.onlyMentioned()
		o.OnlyInComments = o.OnlyInComments && !v.outsideComments
		o.OnlyWebsite = o.OnlyWebsite && v.website
		if !v.frontDoor {
			services = appendNew(services, v.plain, enoughNames)
		}
		if v.staged {
			stagedServices = appendNew(stagedServices, v.plain, enoughNames)
		}
		for _, file := range v.files {
			files = appendNew(files, file, enoughNames)
		}
		o.Services, o.Staged, o.Files = len(services), len(stagedServices), len(files)
	}
	return o
}

func (j *judging) describeUse(o *signal.Owner, v *seen) {
	o.Remote = o.Remote || v.isRemote()
	o.Upstream = o.Upstream || v.roles.has(finding.Upstream) && v.usedBy.has(finding.Config)
	o.Pushed = o.Pushed || v.roles.has(finding.Push) || v.roles.has(finding.Remote) && !v.isRemote()
	o.Served = o.Served || v.roles.has(finding.Ingress) || v.servedInCode
	o.LoggedIn = o.LoggedIn || v.roles.has(finding.Login)
	o.Shell = o.Shell || v.service == finding.SSHHost && v.inUse
	o.Internal = o.Internal || v.internal && (v.usedBy.has(finding.Instructions) || !v.website)
	o.PackageSource = o.PackageSource || v.primary && v.configured != 0 && !mirror(v)
	o.OwnImage = o.OwnImage || j.holdsOwnImage(v)
	o.ProjectHost = o.ProjectHost || j.namedAfterProject(v)
	o.SelfHosted = o.SelfHosted || v.selfHosted
	o.Configured = o.Configured || v.configured != 0
	o.StagedFile = o.StagedFile || v.configured.has(finding.Production, finding.NonProduction)
	o.Twins = o.Twins || v.twin == stagedTwin && !v.sandbox || v.twin == plainTwin && v.Kind != name.InZone
	o.InUse = o.InUse || v.inUse
	o.InInstructions = o.InInstructions || v.usedBy.has(finding.Instructions) && !v.frontDoor
	o.InHome = o.InHome || v.usedBy.has(finding.Home) && ownRegistry(v)
	o.Trusted = o.Trusted || j.known.Trusted(v.Name) && (!j.hosting[v.Owner] || j.known.Vouched(v.Name))
	if v.usedBy.has(finding.Command) {
		o.Calls += v.calls
	}
}

// namedAfterProject reports whether a host has the project's name. The docs of
// a tool put its one-word name in every sample, so there only a longer name counts.
func (j *judging) namedAfterProject(v *seen) bool {
	return !v.lookalike && (j.spellsProject(v.Below()) || !v.onlyMentioned() && j.product.in(v.Below()))
}

// spellsProject reports whether s holds the whole of a project name that has several words.
func (j *judging) spellsProject(s string) bool {
	return strings.ContainsFunc(j.project.Name, isSeparator) && strings.Contains(compact(s), compact(j.project.Name))
}

// holdsOwnImage reports whether a registry holds an image with the project's name. Where
// anyone may publish, that is often the product that the project wraps and is named after.
func (j *judging) holdsOwnImage(v *seen) bool {
	project := strings.ToLower(j.project.Name)
	wrapped := len(wordsOf(project)) == 1 || v.Host() == "docker.io" || j.productWords.in(v.Label())
	return slices.Contains(v.images, project) && (!wrapped || v.Kind == name.Tenant)
}

// likeness compares an owner's name with the organisation's and the project's.
func (j *judging) likeness(h *holding) signal.Likeness {
	first := h.values[0]
	n, tenant := first.Name, first.Kind == name.InZone && j.tenant(first, false) != "" && !first.Vague()
	// On a company's own forge the name is in the host. Beside the remote, though, are other people's namespaces.
	if n.Kind == name.Namespace && n.Provider.Use == name.Forge && n.Host() != j.project.Remote.Host() {
		if server := n.Server(); server.Kind == name.InZone {
			n = server
		}
	}
	chosen, label := chosenByOwner(n), n.Label()
	// An account or a chat that is named like the project is that of the product which the project wraps.
	ofProject := first.Kind == name.InZone && !first.isFolder() || atProvider(first)
	onForge := first.sort == signal.Account && n.Kind != name.InZone
	switch {
	case j.org.is(chosen) && (!onForge || j.ofAccount.is(chosen) || first.inUse):
		return signal.Same
	case j.org.in(chosen), first.isFolder() && j.org.in(path.Base(first.Value)):
		return signal.Part
	case onForge: // projects link to hundreds, named after all that they use
		return signal.Unlike
	case tenant, alike(label, j.account): // whoever holds a domain can put any name to the left of it
		return signal.Alike
	case ofProject && j.product.is(chosen), atProvider(first) && j.spellsProject(label):
		return signal.Project
	case abbreviates(label, j.account):
		return signal.Abbreviation
	case ofProject && (j.product.in(chosen) || j.productWords.startsOrIn(first)):
		return signal.ProjectWord
	}
	return signal.Unlike
}

var mirrorWords = text.Set("mirror mirrors")

func mirror(v *seen) bool {
	return text.HasWord(v.Below(), mirrorWords) || strings.HasSuffix(v.Owner, ".edu.cn") // universities there run public ones
}

// ownRegistry reports whether a registry in the user's configuration may be
// their organisation's. People add public mirrors, chart indexes and vendors there too.
func ownRegistry(v *seen) bool {
	charts := slices.ContainsFunc(v.serves, func(s Served) bool { return s.Ecosystem == "Helm" })
	return v.Private() || !mirror(v) && !v.website && v.Provider.Use != name.Forge && v.Kind != name.Bucket && (!charts || v.primary)
}
