package finding

import "automode-setup/scan/name"

// Project is what was found in and about one repository or folder.
type Project struct {
	Root string // its folder, with links resolved
	Name string // the repository's own name
	// Prefix stands before the sources of its findings, when several projects are scanned.
	Prefix string
	// Remote is the namespace that it is pushed to or, where the host has none,
	// the repository itself. It is zero if there is no remote.
	Remote name.Name
	// Repository is the remote's host and whole path, in lower case, or "".
	Repository string
	// Upstreams are the namespaces of the repositories that it may be a fork of.
	Upstreams []name.Name
	Pushed    bool      // the reflog shows a push to Remote from this clone
	Email     name.Name // the domain in the user's own git configuration; zero if none
	// Logins are the namespaces of the accounts that gh and glab are logged in to.
	Logins []name.Name

	Findings []Finding
	Blocks   []Block
	Skips    []Skip
	// UnreadProse is set if a doc of its, or instructions that apply to it, could not be read. What those forbid is unknown.
	UnreadProse bool
}

// What Finding.Service calls a machine that is logged in to with ssh, and a Kubernetes API server.
const (
	SSHHost = "SSH host"
	Cluster = "cluster"
)
