package judge

import (
	"cmp"
	"slices"
	"strings"

	"automode-setup/draft/entry"
	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// A sensitivity line is read on every tool call, so a large estate's is kept short.
const (
	foldFrom  = 4 // names that one pattern replaces
	maxStrong = 8 // suggested in one slot; the rest are only offered
)

// urgency orders the sensitive notes of one slot.
type urgency uint8

const (
	stated    urgency = iota // the project says that it holds personal data
	reachable                // one can get a shell on it, or query it
	deployed
	called
)

// target is a sensitive note before its slot is shortened.
type target struct {
	Note
	urgency urgency
}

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
	t := target{Note{Slot: entry.SensitiveTargets, Value: v.Value, Strong: is.sure && (v.inUse || v.namedStage != finding.NoStage), Reason: is.reason, Evidence: v.evidence, About: value}, called}
	holdsData := v.Provider.Use == name.Storage || value.Service == "database"
	switch {
	case v.roles.has(finding.Login):
		t.urgency = reachable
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
	// Namespaces that every cluster has.
	commonNamespaces = text.Set("default kube-system kube-public monitoring istio-system cert-manager ingress-nginx argocd flux-system")
	accountKinds     = map[string]string{name.AWS: "AWS account", name.GCP: "GCP project", name.Azure: "Azure subscription"}
)

// sensitiveSubjects drafts the namespaces, clusters, accounts and paths of production.
func (j *judging) sensitiveSubjects() {
	add := func(slot entry.Slot, kind string, v *seen, is verdict) {
		if is.stage == finding.Production && kind != "" && v.origins != 0 && !builtInCatches(v.Value) {
			j.targets = append(j.targets, target{Note{Slot: slot, Kind: kind, Value: v.Value, Strong: is.sure, Reason: is.reason, Evidence: v.evidence}, reachable})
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

// shorten folds the targets into patterns, and leaves only the most urgent of each slot suggested.
func shorten(targets []target) []Note {
	members := map[string]int{}
	for _, t := range targets {
		members[patternOf(t)]++
	}
	var kept []target
	folded := map[string]int{}
	for _, t := range targets {
		pattern := patternOf(t)
		at, done := folded[pattern]
		switch {
		case pattern == "" || members[pattern] < foldFrom:
			kept = append(kept, t)
		case done:
			kept[at].Strong = kept[at].Strong || t.Strong
		default:
			t.Value, t.urgency = strings.TrimPrefix(pattern, string(t.Slot)), reachable
			folded[pattern], kept = len(kept), append(kept, t)
		}
	}
	return mostUrgent(kept)
}

// mostUrgent leaves maxStrong notes of each slot suggested. Hosts that are only
// served or called are suggested all or none, since no rule guards a visit to them.
func mostUrgent(targets []target) []Note {
	slices.SortStableFunc(targets, func(a, b target) int { return cmp.Compare(a.urgency, b.urgency) })
	var hosts [called + 1]int // suggested remote targets that are at least so urgent
	for _, t := range targets {
		for u := t.urgency; t.Strong && t.Slot == entry.SensitiveTargets && u <= called; u++ {
			hosts[u]++
		}
	}
	notes, strong := make([]Note, len(targets)), map[entry.Slot]int{}
	for i, t := range targets {
		if t.Strong && t.urgency != stated {
			strong[t.Slot]++
			tooMany := t.Slot == entry.SensitiveTargets && t.urgency > reachable && hosts[t.urgency] > maxStrong
			t.Strong = strong[t.Slot] <= maxStrong && !tooMany
		}
		notes[i] = t.Note
	}
	return notes
}

// patternOf returns a target's slot followed by the pattern that its name's word
// for production gives, such as *.prd.acme.com or s3://acme-prod-*, or "".
func patternOf(t target) string {
	if t.About == nil || t.urgency == stated {
		return ""
	}
	n := t.About.Name
	for i := 1; i < len(n.Value); i++ {
		switch before, after := n.Value[:i], n.Value[i+1:]; {
		case n.Kind == name.Bucket && n.Value[i] == '-' && finding.StageOf(before) == finding.Production:
			return string(t.Slot) + before + "-*"
		case n.Kind == name.InZone && n.Value[i] == '.' && len(after) >= len(n.Owner):
			if label, _, _ := strings.Cut(after, "."); finding.StageOf(label) == finding.Production {
				return string(t.Slot) + "*." + after
			}
		}
	}
	return ""
}
