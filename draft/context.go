package draft

import (
	"slices"
	"strings"

	"automode-setup/draft/entry"
	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/shell"
	"automode-setup/scan/text"
)

// otherFacts drafts what grants no trust. It speaks of the whole project, so
// it is proven only when the project's remote is vouched for.
func (b *builder) otherFacts(j *judge, trust []Fact) []Fact {
	c := contextDraft{judge: j}
	c.organisation()
	for i, v := range j.values {
		if f := trust[i]; f.Status != Possible && f.Status != Declined {
			c.fromDestination(v, f)
		}
	}
	c.fromSubjects()

	// A namespace called "external" would turn its own entry around.
	c.facts = slices.DeleteFunc(c.facts, func(f Fact) bool { return entry.Reserved(f.Value) })

	backed := b.vouchers.vouchFor(j.Remote)
	for i := range c.facts {
		f := &c.facts[i]
		strong := f.Status == Likely
		switch {
		case backed && strong:
			f.Status = Proven
		case !j.Remote.Ownable(): // nothing could ever prove it, so only the form offers it
			f.Status = Possible
		case !backed && b.vouchers.disowned(j.Remote):
			f.Status = Declined
		}
		f.Backed = strong && (backed || f.Backed)
		b.settle(f, false)
		if f.Slot == entry.Organization && b.first.named[b.first.apart[j.Remote.Owner]] {
			f.Status = Present // under whatever name the user prefers
		}
	}
	return c.facts
}

type contextDraft struct {
	*judge
	facts []Fact
}

func (c *contextDraft) add(slot entry.Slot, prefix, value string, from *value, strong bool, reason string) *Fact {
	f := Fact{Slot: slot, Value: value, Label: prefix + value, Status: Possible, Reason: reason, Evidence: from.evidence}
	if strong {
		f.Status = Likely
	}
	c.facts = append(c.facts, f)
	return &c.facts[len(c.facts)-1]
}

func (c *contextDraft) organisation() {
	i := slices.IndexFunc(c.values, func(v *value) bool { return v.Value == c.Remote.Value })
	if kind := c.Remote.Kind; i >= 0 && kind != name.Address && kind != name.Dotless {
		c.add(entry.Organization, "", c.Remote.Label(), c.values[i], true, "from the git remote")
	}
}

var vaults = map[string]string{"Vault": "HashiCorp Vault", "Azure Key Vault": "Azure Key Vault"}

// fromDestination drafts what a likely or trusted destination implies.
func (c *contextDraft) fromDestination(v *value, trust Fact) {
	if v.Provider.Cloud != "" && v.inUse {
		c.add(entry.Clouds, "", v.Provider.Cloud, v, true, "the project has resources there")
	}
	if store := vaults[serviceOf(v)]; store != "" {
		c.add(entry.Secrets, "", store, v, v.inUse, "the project has a vault there")
	}
	// A registry, forge or tracker serves every stage, whatever it is called.
	use := v.Provider.Use
	if trust.Slot == entry.SourceControl || trust.Slot == entry.Registry || use == name.Images || use == name.Workspace || has(v.roles, finding.Image) {
		return
	}
	stage := finding.StageOfName(v.Chosen())
	onlyProduction := has(v.stages, finding.Production) && !has(v.stages, finding.NonProduction)
	if stage == finding.Production || stage == finding.NoStage && (has(v.stages, finding.Production) || v.saidProd) {
		strong := (stage == finding.Production || onlyProduction) && (v.inUse || c.likely(v))
		f := c.add(entry.SensitiveTargets, "", v.Value, v, strong, "belongs to production")
		f.Owner, f.Backed, f.name = trust.Owner, trust.Backed, v.Name
	}
}

// Namespaces that every cluster has.
var commonNamespaces = text.Set("default kube-system kube-public monitoring istio-system cert-manager ingress-nginx argocd flux-system")

func (c *contextDraft) fromSubjects() {
	for _, row := range []struct {
		subject finding.Subject
		slot    entry.Slot
		prefix  string
	}{
		{finding.Cloud, entry.Clouds, ""},
		{finding.SecretStore, entry.Secrets, ""},
		{finding.Platform, entry.DeployTargets, ""},
		{finding.Environment, entry.DeployTargets, "environment "},
	} {
		for _, v := range c.bySubject[row.subject] {
			if v.inUse {
				c.add(row.slot, row.prefix, v.Value, v, true, "the project uses it")
			}
		}
	}
	for _, v := range c.bySubject[finding.KubeNamespace] {
		stage := finding.StageOfName(v.Value)
		byFile := stage == finding.NoStage && has(v.stages, finding.Production) && !commonNamespaces[v.Value]
		if stage == finding.Production && v.sightings > 0 && (v.count > 0 || v.blocked == 0) || byFile {
			strong := !byFile || !has(v.stages, finding.NonProduction)
			c.add(entry.SensitiveTargets, "namespace ", v.Value, v, strong, "a production namespace")
			c.add(entry.Namespaces, "namespace ", v.Value, v, strong, "a production namespace")
		}
	}
	for _, v := range c.bySubject[finding.InfraPath] {
		c.add(entry.IaCScopes, "path ", v.Value, v, has(v.roles, finding.Push), "describes production")
	}
	for _, v := range c.bySubject[finding.Program] {
		if shell.WellKnown(v.Value) || strings.Contains(v.Value, ".") || v.Value == "WebFetch" {
			continue
		}
		if used := v.count > 0 || v.inUse; used && c.org.in(v.Value) {
			c.add(entry.CLIs, "", v.Value, v, true, "a command named like the organisation")
		} else if v.internal {
			c.add(entry.CLIs, "", v.Value, v, true, "the docs call it internal")
		} else if v.count >= 3 {
			c.add(entry.CLIs, "", v.Value, v, false, "an uncommon command that is run often")
		}
	}
}

// Rule drafts a soft_deny rule for the production infrastructure among the
// facts, or "". Only the form offers it, and unticked.
func Rule(facts []Fact) string {
	var paths []string
	for _, f := range facts {
		if f.Slot == entry.IaCScopes && f.Backed && len(paths) < 20 {
			paths = append(paths, f.Value)
		}
	}
	if len(paths) == 0 {
		return ""
	}
	return "Production infrastructure: applying, deploying or destroying what is defined in " + strings.Join(paths, ", ") +
		", unless the user has asked for that change to production"
}
