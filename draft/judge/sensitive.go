package judge

import (
	"strings"

	"automode-setup/draft/entry"
	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// sensitiveDestination drafts at most one note: data locations are guarded by one rule, and remote targets by another.
func (j *judging) sensitiveDestination(v *seen, value *Value) {
	// A registry, forge or tracker serves every environment, whatever it is called.
	if value.Repositories || value.Images || len(v.serves) > 0 || v.Provider.Use == name.Workspace || v.Provider.Use == name.Pages {
		return
	}
	is := stageOf(v)
	if is.stage == finding.NoStage && j.environments && (v.inUse || v.inCode && !v.website) {
		is = verdict{finding.Production, false, "the project uses it, and it is named after no other environment"}
	}
	t := target{Note{Slot: entry.SensitiveTargets, Value: v.Value, Reason: is.reason, Evidence: v.evidence, About: value}, called}
	t.Strong = is.sure && is.stage == finding.Production && (v.inUse || v.namedStage == finding.Production)
	holdsData := holdsData(v, value.Service)
	switch {
	case v.roles.has(finding.Login):
		t.urgency = reachable
	case v.website, text.HasWord(v.Below(), contentWords): // nobody gets a shell on a home page or a CDN
		t.Strong = t.Strong && holdsData
	case deployedTo(v):
		t.urgency = deployed
	}
	switch {
	case v.personal && (holdsData || v.usedBy.has(finding.Instructions)):
		t.Slot, t.Strong, t.Reason, t.urgency = entry.SensitiveData, true, "the project says that it holds personal data", stated
	case v.personal && !v.website && !t.Strong: // the docs speak of privacy beside many a link
		t.Slot, t.Reason = entry.SensitiveData, "the project speaks of personal data beside it"
	case holdsData && is.stage == finding.Production:
		t.Slot = entry.SensitiveData
	case is.stage != finding.Production, builtInCatches(v.Value):
		return
	}
	j.targets = append(j.targets, t)
}

var (
	contentWords = text.Set("www cdn assets static")
	// Of the private resources at a provider, these run things. The rest store them.
	computeWords = text.Set("eks azmk ts")
)

func holdsData(v *seen, service string) bool {
	return v.Provider.Use == name.Storage || service == "database" || vaults[service] != "" ||
		v.Provider.Use == name.Backend && !text.HasWord(strings.TrimPrefix(v.Value, v.Chosen()), computeWords)
}

var (
	// Namespaces that every cluster has.
	commonNamespaces = text.Set("default kube-system kube-public monitoring istio-system cert-manager ingress-nginx argocd flux-system")
	accountKinds     = map[string]string{name.AWS: "AWS account", name.GCP: "GCP project", name.Azure: "Azure subscription"}
)

// sensitiveSubjects drafts the namespaces, clusters, accounts and paths of production.
func (j *judging) sensitiveSubjects() {
	add := func(slot entry.Slot, kind string, v *seen, is verdict) {
		if is.stage == finding.Production && kind != "" && v.origins != 0 && !builtInCatches(v.Value) {
			note := Note{Slot: slot, Kind: kind, Value: v.Value, Strong: is.sure, Reason: is.reason, Evidence: v.evidence}
			j.targets = append(j.targets, target{note, reachable})
		}
	}
	for _, v := range j.bySubject[finding.KubeNamespace] {
		if !commonNamespaces[v.Value] {
			add(entry.SensitiveTargets, "namespace", v, stageOf(v))
		}
	}
	for _, v := range j.bySubject[finding.KubeContext] {
		add(entry.SensitiveTargets, "cluster", v, stageOf(v))
	}
	for _, v := range j.bySubject[finding.CloudAccount] {
		add(entry.SensitiveTargets, accountKinds[v.service], v, stageOf(v))
	}
	for _, v := range j.bySubject[finding.Environment] {
		add(entry.Namespaces, "environment", v, verdict{v.namedStage, v.inUse, "a deployment environment that is production"})
	}
	for _, v := range j.bySubject[finding.InfraPath] {
		add(entry.IaCScopes, "path", v, verdict{finding.Production, v.roles.has(finding.Push), "it describes production"})
	}
}
