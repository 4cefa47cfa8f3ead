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
	Seen, NamedInPart, ProjectWord, OwnForge, ForgeDomain, HostWord, SameHosts, Dotless, Local, InCode, InDocs, Unlisted, Pulled, Packages, Set, ProdFile, StageProse, ImageAccount, Feed, Bucket bool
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
	{"remote", 100, func(o *Owner) bool { return o.Remote }},
	{"named", 11, func(o *Owner) bool { return o.Named }},
	{"part", 9, func(o *Owner) bool { return o.NamedInPart }},
	{"alike", 8, func(o *Owner) bool { return o.NamedAlike }},
	{"projnamed", 6, func(o *Owner) bool { return o.ProjectNamed }},
	{"projword", 4, func(o *Owner) bool { return o.ProjectWord }},
	{"projhost", 6, func(o *Owner) bool { return o.ProjectHost }},
	{"related", 7, func(o *Owner) bool { return o.Related }},
	{"hostword", 6, func(o *Owner) bool { return o.HostWord }},
	{"samehosts", 8, func(o *Owner) bool { return o.SameHosts }},
	{"ownforge", 8, func(o *Owner) bool { return o.OwnForge }},
	{"forgedomain", 9, func(o *Owner) bool { return o.ForgeDomain }},
	{"staged", 3, func(o *Owner) bool { return o.StagedNames > 0 }},
	{"staged2", 2, func(o *Owner) bool { return o.StagedNames > 1 }},
	{"twins", 3, func(o *Owner) bool { return o.Twins }},
	{"stagefile", 2, func(o *Owner) bool { return o.StagedFiles }},
	{"prodfile", 0, func(o *Owner) bool { return o.ProdFile }},
	{"stageprose", 0, func(o *Owner) bool { return o.StageProse }},
	{"push", 10, func(o *Owner) bool { return o.Pushed }},
	{"served", 9, func(o *Owner) bool { return o.Served }},
	{"login", 7, func(o *Owner) bool { return o.LoggedIn }},
	{"internal", 6, func(o *Owner) bool { return o.Internal }},
	{"pkgsource", 6, func(o *Owner) bool { return o.PackageSource }},
	{"ownimage", 8, func(o *Owner) bool { return o.OwnImage }},
	{"configured", 2, func(o *Owner) bool { return o.Configured > 0 }},
	{"configured3", 1, func(o *Owner) bool { return o.Configured > 2 }},
	{"inuse", 0, func(o *Owner) bool { return o.InUse }},
	{"pulled", 0, func(o *Owner) bool { return o.Pulled }},
	{"packages", 0, func(o *Owner) bool { return o.Packages }},
	{"set", 0, func(o *Owner) bool { return o.Set }},
	{"incode", 0, func(o *Owner) bool { return o.InCode }},
	{"indocs", 0, func(o *Owner) bool { return o.InDocs }},
	{"listed", -3, func(o *Owner) bool { return o.Seen && !o.Unlisted }},
	{"files3", 1, func(o *Owner) bool { return o.Files >= 3 }},
	{"hosts3", 3, func(o *Owner) bool { return o.Hosts >= 3 }},
	{"website", -3, func(o *Owner) bool { return o.Seen && o.Hosts == 0 }},
	{"private", 10, func(o *Owner) bool { return o.PrivateZone && o.InUse }},
	{"selfhosted", 4, func(o *Owner) bool { return o.SelfHosted }},
	{"resource", 8, func(o *Owner) bool { return o.Resource }},
	{"bucket", 3, func(o *Owner) bool { return o.Bucket }},
	{"feed", 3, func(o *Owner) bool { return o.Feed }},
	{"workspace", 6, func(o *Owner) bool { return o.Workspace }},
	{"site", 2, func(o *Owner) bool { return o.Site }},
	{"account", -2, func(o *Owner) bool { return o.OtherAccount }},
	{"imageaccount", 0, func(o *Owner) bool { return o.ImageAccount }},
	{"instructions", 5, func(o *Owner) bool { return o.InInstructions }},
	{"calls", 4, func(o *Owner) bool { return o.Calls > 0 }},
	{"home", 10, func(o *Owner) bool { return o.InHome }},
	{"trusted", 10, func(o *Owner) bool { return o.Trusted && o.InUse }},
	{"noremote", 4, func(o *Owner) bool { return o.NoRemote && o.InUse }},
	{"vendor", -20, func(o *Owner) bool { return o.Vendor }},
	{"address", -4, func(o *Owner) bool { return o.Address }},
	{"dotless", -6, func(o *Owner) bool { return o.Dotless && o.Calls == 0 }},
	{"local", -8, func(o *Owner) bool { return o.Local }},
	{"example", -6, func(o *Owner) bool { return o.Example }},
	{"upstream", -50, func(o *Owner) bool { return o.Upstream }},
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
