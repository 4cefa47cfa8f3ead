package judge

import (
	"slices"
	"strings"

	"automode-setup/draft/entry"
	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/shell"
)

// finishNotes adds the notes that follow from no destination, and leaves one of each.
func (j *judging) finishNotes() {
	j.notePrograms()
	j.sensitiveSubjects()
	j.Notes = append(j.Notes, mostUrgent(fold(j.targets))...)

	type key struct {
		slot        entry.Slot
		kind, value string
	}
	noted := map[key]bool{}
	j.Notes = slices.DeleteFunc(j.Notes, func(n Note) bool {
		repeated := noted[key{n.Slot, n.Kind, n.Value}]
		noted[key{n.Slot, n.Kind, n.Value}] = true
		return repeated || entry.Reserved(n.Value) // a namespace called "external" would turn its own entry around
	})
}

func (j *judging) note(slot entry.Slot, value string, from *seen, strong bool, reason string) *Note {
	j.Notes = append(j.Notes, Note{Slot: slot, Value: value, Strong: strong, Reason: reason, Evidence: from.evidence})
	return &j.Notes[len(j.Notes)-1]
}

func (j *judging) noteUses() {
	for _, row := range []struct {
		subject finding.Subject
		slot    entry.Slot
	}{{finding.Cloud, entry.Clouds}, {finding.SecretStore, entry.Secrets}, {finding.Platform, entry.DeployTargets}} {
		for _, v := range j.bySubject[row.subject] {
			if v.inUse {
				j.note(row.slot, v.Value, v, true, "the project uses it")
			}
		}
	}
}

var vaults = map[string]string{"Vault": "HashiCorp Vault", "Azure Key Vault": "Azure Key Vault"}

// noteDestination drafts what a likely or vouched destination implies.
func (j *judging) noteDestination(v *seen, value *Value) {
	if v.Value == j.project.Remote.Value {
		j.noteOrganisation(v)
	}
	if !v.inUse || v.warned {
		return
	}
	if v.Provider.Cloud != "" {
		j.note(entry.Clouds, v.Provider.Cloud, v, true, "the project has resources there").About = value
	}
	if store := vaults[value.Service]; store != "" {
		j.note(entry.Secrets, store, v, true, "the project has a vault there").About = value
	}
}

// noteOrganisation names the organisation after the remote. On a company's own
// forge the namespace is only a team, and on a provider's the domain is a
// stranger's. The e-mail tells the two apart.
func (j *judging) noteOrganisation(remote *seen) {
	switch email := j.project.Email; {
	case j.forgeDomain != "" && j.forgeDomain == email.Owner && !email.MailProvider():
		j.note(entry.Organization, email.Label(), remote, true, "from the git remote and your e-mail")
	case j.account != "" && remote.Server().Kind != name.Address && remote.Server().Kind != name.Dotless:
		j.note(entry.Organization, j.account, remote, j.forgeDomain == "", "from the git remote")
	}
}

// oftenRun is how many calls make an unknown program worth offering.
const oftenRun = 3

func (j *judging) notePrograms() {
	for _, v := range j.bySubject[finding.Program] {
		runs := v.calls > 0 || v.inUse
		if runs {
			j.Tools = append(j.Tools, v.Value)
		}
		switch {
		case shell.WellKnown(v.Value) || strings.Contains(v.Value, ".") || v.Value == "WebFetch":
		case (v.calls > 0 || v.usedBy.has(finding.Instructions)) && j.org.in(v.Value): // in a script it may be a function
			j.note(entry.CLIs, v.Value, v, true, "a command named like the organisation")
		case v.internal:
			j.note(entry.CLIs, v.Value, v, true, "the docs call it internal")
		case v.calls >= oftenRun:
			j.note(entry.CLIs, v.Value, v, false, "an uncommon command that is run often")
		}
	}
}
