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
	Name         Likeness
	ProjectHost  bool // one of its hosts has the project's name
	ForgeDomain  bool // the project's own forge is in its domain
	OnLikelyHost bool // it is a namespace on a host that has a likely owner
	Sort         Sort

	OnlyWebsite bool // its hosts are where a company talks to the public
	Services    int  // its names, not counting those that every company has, or a name's other environments
	Staged      int  // how many of those have a name for an environment
	Files       int  // that hold it in a setting or in code
	NoDomain    bool // no domain is likely on its own evidence
	Twins       bool // two of its names differ only in their environment
	StagedFile  bool // one environment's configuration holds it
	SelfHosted  bool // a host is named after a product or a job that organisations run for themselves

	Remote, Upstream         bool // of the project's git remotes
	Pushed, Served, LoggedIn bool
	ServedElsewhere          bool // the project is served at an owner that has one of our names
	Shell                    bool // it is reached by SSH
	Internal                 bool // prose calls it internal
	PackageSource            bool // it replaces a public registry, or takes credentials
	OwnImage                 bool // it holds an image with the project's name
	Configured               bool // a live setting holds it
	InUse                    bool

	OnlyMentioned  bool // nothing but prose, comments and samples names it
	OnlyInComments bool
	InInstructions bool
	Calls          int  // by Claude, that ran
	InHome         bool // it is a registry in the user's configuration, and not plainly a public one
	Trusted        bool // the settings trust another of its values
	NoRemote       bool // the project has no remote to compare names with

	Vendor, Example bool
}

// reached reports whether people go to it, as they do not to a container's name or a sample address.
func (o *Owner) reached() bool { return o.Shell || o.Calls > 0 || o.InInstructions && o.Internal }

// mayBeCustomer reports whether a site of the project's may be under a customer's or a partner's domain.
func (o *Owner) mayBeCustomer() bool {
	return o.ServedElsewhere && o.Name == Unlike && !o.ProjectHost && o.Services < 3
}

// staff reports whether the project may be that of a vendor's own people.
func (o *Owner) staff() bool { return o.Name >= Part || o.Name != Unlike && o.Served }

// Likeness is the closest tie between an owner's name and the names that we know. Only that one counts.
type Likeness uint8

const (
	Unlike       Likeness = iota
	ProjectWord           // shop-images, in the project web-shop
	Abbreviation          // ae, of acme-engineering
	Project               // the project's whole name
	Relative              // acmecdn-logs, where acmecdn.net is likely on its own evidence
	Alike                 // acmeimages
	Part                  // acme-logs
	Same                  // acme, getacme
)

// Sort is the sort of thing that an owner is.
type Sort uint8

const (
	Zone        Sort = iota
	PrivateZone      // acme.internal
	LocalName        // a service of a cluster or of a developer's machine: db, web.default, shop.local
	Address
	Account  // on a forge
	Registry // an account on a registry of images or packages
	Bucket
	Resource  // a database, queue, vault or registry that is closed to strangers
	Workspace // a tracker, chat or sign-in tenant
	Site      // an app at a hosting provider
)

// Signal is one reason for or against an owner.
type Signal struct {
	Reason string
	Weight int
	Holds  func(*Owner) bool
}

// Enough is the sum of weights from which an owner is suggested.
const Enough = 10

// Namesake stands in a reason for whatever gave the organisation's name. The
// caller replaces it where that was the e-mail or a vouched zone.
const Namesake = "the remote's account"

// Table lists every signal.
var Table = []Signal{
	{"the project's git remote", 100, func(o *Owner) bool { return o.Remote }},

	{"named after the remote's account", 13, func(o *Owner) bool { return o.Name == Same }},
	{"contains the name of the remote's account", 10, func(o *Owner) bool { return o.Name == Part }},
	{"named much like the remote's account", 8, func(o *Owner) bool { return o.Name == Alike }},
	{"named like another likely owner", 8, func(o *Owner) bool { return o.Name == Relative }},
	{"has the project's name", 7, func(o *Owner) bool { return o.Name == Project || o.ProjectHost }},
	{"may be short for the remote's account", 5, func(o *Owner) bool { return o.Name == Abbreviation }},
	{"shares a word with the project's name", 3, func(o *Owner) bool { return o.Name == ProjectWord }},
	{"on a host of a likely owner", 10, func(o *Owner) bool { return o.OnLikelyHost }},
	{"in the domain of the project's forge", 8, func(o *Owner) bool { return o.ForgeDomain }},

	{"named after an environment", 2, func(o *Owner) bool { return o.Staged > 0 }},
	{"has a name for each environment", 2, func(o *Owner) bool { return o.Twins }},
	{"has environments for several services", 3, func(o *Owner) bool { return o.Staged >= 3 }},
	{"in one environment's configuration", 2, func(o *Owner) bool { return o.StagedFile }},
	{"has several services", 2, func(o *Owner) bool { return o.Services >= 3 }},
	{"used throughout a project that has no other domain", 6, func(o *Owner) bool {
		return o.NoDomain && o.Sort == Zone && o.Files >= 3 && (o.Services >= 3 || o.Services > 0 && o.Name != Unlike)
	}},

	{"a deploy or push target", 8, func(o *Owner) bool { return o.Pushed }},
	{"the project is served at it", 8, func(o *Owner) bool { return o.Served && !o.mayBeCustomer() }},
	{"commands log in to it", 8, func(o *Owner) bool { return o.LoggedIn }},
	{"holds the project's own image", 8, func(o *Owner) bool { return o.OwnImage }},
	{"the docs call it internal", 6, func(o *Owner) bool { return o.Internal }},
	{"the project's own package source", 6, func(o *Owner) bool { return o.PackageSource }},
	{"in the configuration", 2, func(o *Owner) bool { return o.Configured }},

	{"a private zone, in use", 10, func(o *Owner) bool { return o.Sort == PrivateZone && o.InUse && !o.OnlyMentioned }},
	{"a private cloud resource", 8, func(o *Owner) bool { return o.Sort == Resource }},
	{"a team's workspace", 6, func(o *Owner) bool { return o.Sort == Workspace }},
	{"a self-hosted service", 5, func(o *Owner) bool { return o.SelfHosted }},
	{"a bucket", 6, func(o *Owner) bool { return o.Sort == Bucket }},

	{"named in CLAUDE.md", 5, func(o *Owner) bool { return o.InInstructions }},
	{"Claude's commands use it", 5, func(o *Owner) bool { return o.Calls > 0 }},
	{"a registry in your own configuration", 10, func(o *Owner) bool { return o.InHome }},
	{"you trust others of this owner", 10, func(o *Owner) bool { return o.Trusted && o.InUse }},
	{"in use, in a project with no remote", 4, func(o *Owner) bool { return o.NoRemote && o.InUse }},

	{"another account on a forge", -3, func(o *Owner) bool {
		return o.Sort == Account && !o.Remote && !o.Pushed && !o.OwnImage && !o.OnLikelyHost
	}},
	{"only mentioned", -5, func(o *Owner) bool {
		return o.OnlyMentioned && o.Name < Alike && o.Name != Abbreviation && !o.ProjectHost
	}},
	// What was commented out has often been deleted, and then anybody can take its name.
	{"only in a comment", -15, func(o *Owner) bool { return o.OnlyInComments && (o.Sort == Bucket || o.Sort == Resource) }},
	{"only a public website", -4, func(o *Owner) bool { return o.Sort == Zone && o.OnlyWebsite && !o.Served && !o.StagedFile }},
	{"a bare address", -4, func(o *Owner) bool { return o.Sort == Address && !o.reached() }},
	{"a local or in-cluster name", -8, func(o *Owner) bool { return o.Sort == LocalName && !o.reached() }},
	{"looks like an example", -6, func(o *Owner) bool { return o.Example && !o.Configured }},
	{"a well-known vendor", -20, func(o *Owner) bool { return o.Vendor && !o.staff() }},
	{"another git remote, such as a fork's upstream", -50, func(o *Owner) bool { return o.Upstream && !o.Remote && o.Name != Same }},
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
