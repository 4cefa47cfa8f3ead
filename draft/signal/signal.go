// Package signal holds the table of reasons for and against an owner being the
// organisation's own. An owner's rank, its reason, whether it is suggested and
// the answer to "why" all come from this table. It never proves anything.
package signal

import (
	"cmp"
	"slices"
)

// Owner is what was seen of one owner's values, taken together.
type Owner struct {
	// Its name.
	Named        bool // it has the organisation's name
	NamedAlike   bool // its name and the organisation's share a part
	ProjectNamed bool // it has the project's name
	ProjectHost  bool // one of its hosts has the project's name
	Related      bool // it shares a name with an owner that is likely on its own evidence

	// Its environments.
	StagedNames int  // values named after an environment
	StagedFiles bool // one environment's configuration holds it
	Twins       bool // two of its values differ only in their environment

	// What the project does with it.
	Remote, Pushed, Served, LoggedIn bool
	Internal                         bool // prose calls it internal
	PackageSource                    bool // it replaces a public registry, or takes credentials
	OwnImage                         bool // it holds an image with the project's name
	Configured                       int  // values that live configuration sets
	Files                            int  // configuration files that hold it
	Hosts                            int  // values that are more than a public website

	// What sort of thing it is.
	PrivateZone  bool
	SelfHosted   bool // a host is named after a product or a job that organisations run for themselves
	Resource     bool // a bucket, database, vault or private registry at a provider
	Workspace    bool // a tracker, chat or sign-in tenant
	Site         bool // an app at a hosting provider
	OtherAccount bool // an account on a forge or a public registry, and not the remote's
	Vendor       bool
	Address      bool
	Example      bool
	Upstream     bool // the project was forked from it

	// Where it was seen.
	InUse          bool
	InInstructions bool
	Calls          int // by Claude, that ran
	InHome         bool
	Trusted        bool // the settings trust another value of it
	NoRemote       bool // the project has no remote to compare names with
}

// Signal is one reason for or against an owner.
type Signal struct {
	Reason string
	Weight int
	Holds  func(*Owner) bool
}

// Enough is the sum of weights from which an owner is suggested.
const Enough = 10

// Table lists every signal.
var Table = []Signal{
	{"the project's git remote", 100, func(o *Owner) bool { return o.Remote }},

	{"has the organisation's name", 10, func(o *Owner) bool { return o.Named }},
	{"is named much like the organisation", 5, func(o *Owner) bool { return o.NamedAlike }},
	{"has the project's name", 4, func(o *Owner) bool { return o.ProjectNamed }},
	{"has a host with the project's name", 5, func(o *Owner) bool { return o.ProjectHost }},
	{"is named like another likely owner", 5, func(o *Owner) bool { return o.Related }},

	{"is named after an environment", 3, func(o *Owner) bool { return o.StagedNames > 0 }},
	{"has a name for each environment", 4, func(o *Owner) bool { return o.Twins }},
	{"in an environment's configuration", 2, func(o *Owner) bool { return o.StagedFiles }},

	{"a deploy or push target", 10, func(o *Owner) bool { return o.Pushed }},
	{"the project is served at it", 10, func(o *Owner) bool { return o.Served }},
	{"commands log in to it", 8, func(o *Owner) bool { return o.LoggedIn }},
	{"the docs call it internal", 8, func(o *Owner) bool { return o.Internal }},
	{"the project's own package source", 8, func(o *Owner) bool { return o.PackageSource }},
	{"holds the project's own image", 8, func(o *Owner) bool { return o.OwnImage }},
	{"in the configuration", 2, func(o *Owner) bool { return o.Configured > 0 }},
	{"in several configuration files", 1, func(o *Owner) bool { return o.Files >= 3 }},
	{"has several hosts", 2, func(o *Owner) bool { return o.Hosts >= 3 }},

	{"a private zone, in use", 10, func(o *Owner) bool { return o.PrivateZone && o.InUse }},
	{"a self-hosted service", 4, func(o *Owner) bool { return o.SelfHosted }},
	{"a private cloud resource", 5, func(o *Owner) bool { return o.Resource }},
	{"a team's workspace", 5, func(o *Owner) bool { return o.Workspace }},
	{"an app at a hosting provider", 2, func(o *Owner) bool { return o.Site }},

	{"named in CLAUDE.md", 6, func(o *Owner) bool { return o.InInstructions }},
	{"Claude's commands use it", 4, func(o *Owner) bool { return o.Calls > 0 }},
	{"a registry in your own configuration", 10, func(o *Owner) bool { return o.InHome }},
	{"you trust others of this owner", 10, func(o *Owner) bool { return o.Trusted && o.InUse }},
	{"in use, in a project with no remote", 4, func(o *Owner) bool { return o.NoRemote && o.InUse }},

	{"another account on a public forge or registry", -2, func(o *Owner) bool { return o.OtherAccount }},
	{"a well-known vendor", -20, func(o *Owner) bool { return o.Vendor && !o.Named }},
	{"a bare address", -4, func(o *Owner) bool { return o.Address }},
	{"looks like an example", -6, func(o *Owner) bool { return o.Example }},
	{"the project was forked from it", -50, func(o *Owner) bool { return o.Upstream }},
}

// Weigh returns the sum of the signals that hold, and those signals, heaviest first.
func Weigh(o *Owner) (sum int, held []*Signal) {
	for i := range Table {
		if s := &Table[i]; s.Holds(o) {
			sum, held = sum+s.Weight, append(held, s)
		}
	}
	slices.SortStableFunc(held, func(a, b *Signal) int { return cmp.Compare(max(b.Weight, -b.Weight), max(a.Weight, -a.Weight)) })
	return sum, held
}
