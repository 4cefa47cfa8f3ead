package finding

import "time"

// Block is a call that auto mode's classifier refused.
type Block struct {
	Time     time.Time
	Dir      string   // where the call was made
	Category string   // the classifier's name for the rule, or "" if it gave none
	Actions  []Action // one for each command in a shell call, and one for a call of any other tool
}

// Action is one command, with its free text left out.
type Action struct {
	Command string // "gh pr merge", or a tool's name
	Effect  Effect
	// Targets are its destinations, Kubernetes namespaces and contexts, and cloud profiles and accounts.
	Targets []Finding
	// OnRemote is set if it names no repository, and so acts on the project's remote.
	OnRemote bool
}

// Effect is how much a command could do.
type Effect uint8

const (
	Looks   Effect = iota // it reads, prints or filters
	Changes               // anything else that is not Risky
	Unclear               // it has a subcommand that could not be told from its arguments
	Risky                 // it deletes, forces, runs its input, or touches credentials or permissions
)
