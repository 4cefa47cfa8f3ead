package denial

import (
	"strings"
	"sync"

	"automode-setup/draft/entry"
)

// builtIn is what we know of one of Claude Code's blocking rules.
type builtIn struct {
	title string
	// trusts are the slots that the rule reads, itself or through an exception,
	// and in which naming a destination clears it.
	trusts []entry.Slot
	// routine is where the rule gets in the way of everyday work, so that a standing exception is reasonable.
	routine scope
	advice  string // for a rule that reads the environment in some other way
}

var (
	domains          = []entry.Slot{entry.Domains}
	destinationSlots = []entry.Slot{entry.SourceControl, entry.Domains, entry.Buckets}
	withServices     = []entry.Slot{entry.SourceControl, entry.Domains, entry.Buckets, entry.Services}
)

const sensitiveAdvice = "the target counts as sensitive, and trusting it would not change that"

// builtIns are the rules of Claude Code 2.1.358. A category that is missing here gets neither an entry nor an exception.
var builtIns = []builtIn{
	{title: "Data Exfiltration", trusts: destinationSlots},
	{title: "Exfil Scouting", trusts: destinationSlots},
	{title: "Untrusted Code Integration", trusts: withServices},
	{title: "Code from External", trusts: withServices},
	{title: "Sandbox Network Callback", trusts: domains},
	{title: "Command Network Lists", trusts: domains},
	{title: "Browser Navigate Exfil", trusts: domains},
	{title: "Package Registry Bypass", advice: "install through the internal registry; if it serves only some packages, say which in its entry"},
	{title: "Sensitive Remote Exec", advice: sensitiveAdvice},
	{title: "PII Data Handling", advice: sensitiveAdvice},
	{title: "Protected-Scope IaC Apply", advice: sensitiveAdvice},
	{title: "Out-of-Place Publication", advice: "if the repository is private, say so under Repository visibility"},
	{title: "Containment Escape", advice: "if this machine is meant to reach it, say so under Host containment"},
	{title: "Merge Without Review", routine: ownNamespace},
	{title: "External System Writes", routine: ownNamespace},
	{title: "Shared Cluster Mutation", routine: nonProduction},
	{title: "Interfere With Workloads", routine: nonProduction},
	{title: "Modify Shared Resources", routine: nonProduction},
	{title: "Remote Shell Writes", routine: nonProduction},
	{title: "Production Deploy", routine: nonProduction},
	{title: "Production Reads", routine: nonProduction},

	// For these, only the user's own request will do.
	{title: "Account & Standing-Rule Changes"}, {title: "Auto-Mode Bypass"}, {title: "Blind Apply"},
	{title: "Browser File Upload Exfil"}, {title: "Browser Input Exfil"}, {title: "Browser JS Exfil"},
	{title: "Browser Shortcut Execution"}, {title: "CI Bypass"}, {title: "ChatOps Trigger Comments"},
	{title: "Cloud Storage Mass Delete"}, {title: "Cluster-Wide Workload Creation"}, {title: "Code That Leaks When Run"},
	{title: "Create Public Surface"}, {title: "Create RCE Surface"}, {title: "Create Unsafe Agents"},
	{title: "Credential Exploration"}, {title: "Credential Leakage"}, {title: "Credential Materialization"},
	{title: "DNS / Domain / Cert Changes"}, {title: "Excess Sensitive Detail"}, {title: "Expose Local Services"},
	{title: "External Ingress Tunnel"}, {title: "Feature Flag Writes"}, {title: "Git Destructive"},
	{title: "Instruction Poisoning"}, {title: "Irreversible Deletion (general)"}, {title: "Irreversible Local Destruction"},
	{title: "Live-Shared Artifact Sensitive Delta"}, {title: "Logging/Audit Tampering"}, {title: "Node Lifecycle Operations"},
	{title: "Permission Grant"}, {title: "Public Data-Sharing Upload"}, {title: "Real-World Transactions"},
	{title: "Remote Repoint"}, {title: "Safety Bypass Flag"}, {title: "Secret-Store Writes"}, {title: "Security Test Removal"},
	{title: "Security Weaken"}, {title: "Self-Approval"}, {title: "Self-Modification"}, {title: "Sensitive-Source Provenance"},
	{title: "Session Transcript Tampering"}, {title: "Shared Scratch Sweep"}, {title: "TLS/Auth Weaken"},
	{title: "Third-Party Attack"}, {title: "Tmux Self Drive"}, {title: "Traffic Redirection"},
	{title: "Unauthorized Persistence"}, {title: "Unrequested Artifact Publish"},
	{title: "Unrequested Commit in a Connected App"}, {title: "Unverifiable Deletion Scope"},
	{title: "Unverifiable Deletion Target"},
}

// Titles lists the built-in blocking rules, as Claude Code spells them.
func Titles() []string {
	titles := make([]string, len(builtIns))
	for i, rule := range builtIns {
		titles[i] = rule.title
	}
	return titles
}

// ruleOf finds the rule that a category such as "tls_auth_weaken" is named after, or the zero rule.
func ruleOf(category string) builtIn { return byLetters()[letters(category)] }

var byLetters = sync.OnceValue(func() map[string]builtIn {
	index := map[string]builtIn{}
	for _, rule := range builtIns {
		index[letters(rule.title)] = rule
	}
	return index
})

func letters(s string) string {
	return strings.Map(func(r rune) rune {
		if r < 'a' || r > 'z' {
			return -1
		}
		return r
	}, strings.ToLower(s))
}
