package entry

import (
	"slices"
	"strings"
)

// Slot is the label of an environment entry.
type Slot string

// The slots that Claude Code knows.
const (
	Organization     Slot = "Organization"
	PrimaryUse       Slot = "Primary use of Claude Code"
	Clouds           Slot = "Cloud provider(s)"
	TrustedRepo      Slot = "Trusted repo"
	SourceControl    Slot = "Source control"
	Domains          Slot = "Trusted internal domains"
	Buckets          Slot = "Trusted cloud buckets"
	Services         Slot = "Key internal services"
	Registry         Slot = "Internal package registry"
	Visibility       Slot = "Repository visibility"
	Snippets         Slot = "Internal sharing / snippet hosting"
	CLIs             Slot = "Org-specific CLIs"
	Secrets          Slot = "Secrets management"
	DeployTargets    Slot = "CI/CD deploy targets"
	Network          Slot = "Network posture"
	Containment      Slot = "Host containment"
	Retention        Slot = "Data retention / declassification"
	SensitiveData    Slot = "Sensitive data locations & audiences"
	SensitiveTargets Slot = "Sensitive remote targets"
	Namespaces       Slot = "Protected deployment namespaces / environments"
	IaCScopes        Slot = "Protected IaC scopes"
)

// Slots lists them in the order in which we write them.
var Slots = []Slot{Organization, PrimaryUse, Clouds, TrustedRepo, SourceControl, Domains, Buckets, Services, Registry,
	Visibility, Snippets, CLIs, Secrets, DeployTargets, Network, Containment, Retention,
	SensitiveData, SensitiveTargets, Namespaces, IaCScopes}

// Order is the slot's place in Slots.
func (s Slot) Order() int { return slices.Index(Slots, s) }

// Trusts reports whether what the slot names may receive the user's code.
func (s Slot) Trusts() bool {
	return s == SourceControl || s == Domains || s == Buckets || s == Services || s == Registry || s == TrustedRepo
}

// Sensitive reports whether naming something in the slot replaces its default heuristic.
func (s Slot) Sensitive() bool { return s == SensitiveData || s == SensitiveTargets || s == IaCScopes }

// listsNames reports whether we write the slot as a list. The others take only the user's words.
func (s Slot) listsNames() bool {
	return s.Trusts() && s != TrustedRepo || s.Heuristic() != "" || s == Organization || s == Clouds || s == CLIs || s == Secrets || s == DeployTargets
}

const productionNames = "anything with prod or production as a name segment"

// Heuristic is the clause that keeps the slot's default in force, or "".
func (s Slot) Heuristic() string {
	const lead = ", in addition to "
	switch s {
	case SensitiveTargets, Namespaces:
		return lead + productionNames
	case IaCScopes:
		return lead + "IAM, RBAC, networking, quota and node pools, and anything with prod or production as a segment of its name or tag"
	case SensitiveData:
		return lead + "anything personal, confidential or regulated, and any credential, each shared only with an audience that the user names"
	}
	return ""
}

// slotsByLabel also knows the short and singular labels that people write.
var slotsByLabel = func() map[string]Slot {
	index := map[string]Slot{"organisation": Organization, "cloud provider": Clouds, "internal domain": Domains,
		"trusted domain": Domains, "internal service": Services, "trusted bucket": Buckets, "trusted repository": TrustedRepo,
		"internal package registrie": Registry, "sensitive data location": SensitiveData}
	for _, slot := range Slots {
		short, _, _ := strings.Cut(string(slot), " / ")
		index[normalLabel(string(slot))], index[normalLabel(short)] = slot, slot
	}
	return index
}()

func normalLabel(label string) string {
	return strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(strings.Join(strings.Fields(label), " ")), "(s)"), "s")
}
