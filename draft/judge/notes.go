package judge

import (
	"slices"
	"strings"

	"automode-setup/draft/entry"
	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/shell"
	"automode-setup/scan/text"
)

// addNotes drafts what grants no trust. The values are those behind j.Values, in their order.
func (j *judging) addNotes(values []*seen) {
	for i, v := range values {
		if value := j.Values[i]; v.origins != 0 && (value.Of.Likely || j.known.Vouched(v.Name)) {
			j.noteDestination(v, value)
		}
	}
	j.noteUses()
	j.noteProduction()
	j.notePrograms()
	// A namespace called "external" would turn its own entry around.
	j.Notes = slices.DeleteFunc(j.Notes, func(n Note) bool { return entry.Reserved(n.Value) })
}

func (j *judging) note(slot entry.Slot, kind, value string, from *seen, strong bool, reason string) *Note {
	j.Notes = append(j.Notes, Note{Slot: slot, Kind: kind, Value: value, Strong: strong, Reason: reason, Evidence: from.evidence})
	return &j.Notes[len(j.Notes)-1]
}

var vaults = map[string]string{"Vault": "HashiCorp Vault", "Azure Key Vault": "Azure Key Vault"}

func (j *judging) noteDestination(v *seen, value *Value) {
	if v.Value == j.project.Remote.Value && j.account != "" {
		j.note(entry.Organization, "", j.account, v, true, "from the git remote")
	}
	if v.Provider.Cloud != "" && v.inUse {
		j.note(entry.Clouds, "", v.Provider.Cloud, v, true, "the project has resources there").About = value
	}
	if store := vaults[value.Service]; store != "" {
		j.note(entry.Secrets, "", store, v, v.inUse, "the project has a vault there").About = value
	}
	// A registry, forge or tracker serves every stage, whatever it is called.
	if value.Repositories || value.Images || len(v.serves) > 0 || v.Provider.Use == name.Workspace {
		return
	}
	production := value.Stage == finding.Production
	switch data := v.Provider.Use == name.Storage || value.Service == "database"; {
	case v.personal:
		j.note(entry.SensitiveData, "", v.Value, v, true, "the project says that it holds personal data").About = value
	case data && production:
		j.note(entry.SensitiveData, "", v.Value, v, v.inUse, "holds production data").About = value
	case production && !builtInCatches(v.Value):
		j.note(entry.SensitiveTargets, "", v.Value, v, v.inUse, "belongs to production").About = value
	}
}

func (j *judging) noteUses() {
	for _, row := range []struct {
		subject finding.Subject
		slot    entry.Slot
	}{{finding.Cloud, entry.Clouds}, {finding.SecretStore, entry.Secrets}, {finding.Platform, entry.DeployTargets}} {
		for _, v := range j.bySubject[row.subject] {
			if v.inUse {
				j.note(row.slot, "", v.Value, v, true, "the project uses it")
			}
		}
	}
}

// Namespaces that every cluster has.
var commonNamespaces = text.Set("default kube-system kube-public monitoring istio-system cert-manager ingress-nginx argocd flux-system")

func (j *judging) noteProduction() {
	for _, v := range j.bySubject[finding.KubeNamespace] {
		stage := finding.StageOfName(v.Value)
		byFile := stage == finding.NoStage && v.configured.has(finding.Production) && !commonNamespaces[v.Value]
		if (stage == finding.Production || byFile) && v.origins != 0 && !builtInCatches(v.Value) {
			j.note(entry.SensitiveTargets, "namespace", v.Value, v, !byFile || !v.configured.has(finding.NonProduction), "a production namespace")
		}
	}
	for _, v := range j.bySubject[finding.InfraPath] {
		if !builtInCatches(v.Value) {
			j.note(entry.IaCScopes, "path", v.Value, v, v.roles.has(finding.Push), "describes production")
		}
	}
}

func (j *judging) notePrograms() {
	for _, v := range j.bySubject[finding.Program] {
		if v.calls > 0 || v.inUse {
			j.Tools = append(j.Tools, v.Value)
		}
		switch {
		case shell.WellKnown(v.Value) || strings.Contains(v.Value, ".") || v.Value == "WebFetch":
		case (v.calls > 0 || v.inUse) && j.org.in(v.Value):
			j.note(entry.CLIs, "", v.Value, v, true, "a command named like the organisation")
		case v.internal:
			j.note(entry.CLIs, "", v.Value, v, true, "the docs call it internal")
		case v.calls >= 3:
			j.note(entry.CLIs, "", v.Value, v, false, "an uncommon command that is run often")
		}
	}
}
