// Package judge sums up one project's findings and weighs who owns them.
//
// It only suggests: "likely" is the most that a project can earn by its own
// evidence. What is proven is decided in package draft, by the vouchers.
package judge

import (
	"automode-setup/draft/entry"
	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

// Known is what the user's answers and settings say already. Neither field is nil.
type Known struct {
	Vouched func(name.Name) bool // the user stands behind it in this project
	Trusted func(name.Name) bool // the settings trust something under its name.Owner
}

// Project is one project as it was judged.
type Project struct {
	Values []*Value // the destinations that may be drafted
	Notes  []Note
	Tools  []string // the programs that its files and Claude's commands run
	// Dropped says, by value, why a destination that was seen is not among Values.
	Dropped map[string]string
}

// Owner is the narrowest thing that covers some values and that a person can call theirs.
type Owner struct {
	Value   string
	Score   float64 // orders the owners, best first
	Likely  bool
	Reason  string   // the strongest signal, in words
	Signals []Signal // all that hold, for and against, strongest first
}

// Signal is one reason for or against an owner.
type Signal struct {
	Reason string  `json:"reason"`
	Weight float64 `json:"weight"`
}

// Value is one destination, with all that was seen of it.
type Value struct {
	name.Name
	Of       *Owner
	Likely   bool
	Reason   string
	Evidence []Evidence // strongest first, MaxEvidence at most
	Blocked  int        // calls to it that the classifier blocked

	// InUse is set by live configuration, a command that ran, CLAUDE.md, or prose that calls it internal.
	InUse    bool
	InFiles  bool // the project's own files or git remotes hold it
	InHome   bool // it is a registry in the user's own configuration
	Warned   bool // the instructions or docs prohibit or disown it
	Wildcard bool // CLAUDE.md writes it as *.value

	Repositories bool          // it holds git repositories
	Images       bool          // it holds container images
	Serves       []Served      // the packages that come from it
	Service      string        // "Jenkins", "database", "cluster", "SSH host", or ""
	Stage        finding.Stage // by its name or by where it stands
}

// Served is the packages that come from a registry.
type Served struct {
	Ecosystem, Scope string
	Personal         bool // by the user's own configuration
}

// Note is a fact that grants no trust: a cloud, a CLI, a sensitive target.
type Note struct {
	Slot     entry.Slot
	Kind     string // the words before the value: "namespace", "path", "AWS account", "GCP project", or ""
	Value    string
	Strong   bool // enough to be suggested
	Reason   string
	Evidence []Evidence
	About    *Value // the destination that it follows from, or nil
}

// MaxEvidence is how many places are kept for one value.
const MaxEvidence = 8

// Evidence is one place where something was seen.
type Evidence struct {
	Source string `json:"source"`
	Line   int    `json:"line,omitempty"`
	Note   string `json:"note,omitempty"`
}
