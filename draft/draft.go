// Package draft turns findings, vouchers and existing entries into facts, and
// the user's ticks into a new environment list. It does no I/O.
//
// A Fact is one value in one slot. Each trusted value has an Owner: the zone,
// namespace or bucket that a person can call theirs. The project proposes, by
// the signals in package judge, and that makes a fact Likely at most. Only a
// Voucher makes it Proven, and most vouchers count only in the user's own project.
//
// A run is NewSurvey once, Survey.Build for each set of answers, and
// Answers.Apply on the list as it is at the moment of the write.
package draft

import (
	"slices"

	"automode-setup/draft/entry"
	"automode-setup/draft/judge"
	"automode-setup/draft/memory"
)

// Status says whether a fact or an owner is saved, suggested or left alone.
type Status string

// The statuses; docs/trust.md says when each holds.
const (
	Present  Status = "present"
	Proven   Status = "proven"
	Likely   Status = "likely"
	Possible Status = "possible"
	Declined Status = "declined"
)

// rank puts the statuses that are still open above the settled ones.
func (s Status) rank() int {
	return slices.Index([]Status{Declined, Present, Possible, Likely, Proven}, s)
}

// Open reports whether there is still something to decide.
func (s Status) Open() bool { return s != Present && s != Declined }

// Fact is one value in one slot.
type Fact struct {
	Slot     entry.Slot       `json:"slot"`
	Value    string           `json:"value"`
	Status   Status           `json:"status"`
	Owner    string           `json:"owner"`
	Reason   string           `json:"reason"`
	Blocked  int              `json:"blocked"`
	Evidence []judge.Evidence `json:"evidence"`

	Item    entry.Item `json:"-"` // how it reads in its line
	Caveat  string     `json:"-"` // why it is held back, where its owner is not the reason
	Voucher Voucher    `json:"-"` // what stands behind its owner in this project
	Warning string     `json:"-"` // what warns against it
	Lost    bool       `json:"-"` // we saved it, and another program has dropped it

	qualifiers   []string // of the lines that it goes into; "" for an unqualified one
	remotes      []string // of the user's projects that propose it
	followsFrom  string   // for a fact that grants no trust, the trusted value that it follows from
	inUse        bool
	startsTicked bool // it starts ticked in the form
	wildcard     bool // CLAUDE.md writes it as *.value
	inUsersOwn   bool // one of the user's own projects proposes it
}

// Key identifies the fact from run to run.
func (f Fact) Key() string { return memory.Key(f.Slot, f.Value) }

// Owner is something that a person can call theirs.
type Owner struct {
	Value  string `json:"value"`
	Status Status `json:"status"`
	Reason string `json:"reason"`

	Voucher  Voucher          `json:"-"`
	Signals  []judge.Signal   `json:"-"`
	Values   []string         `json:"-"` // of its trust facts
	Evidence []judge.Evidence `json:"-"` // for the strongest of them

	score float64
	// hasVoucher is set even if the voucher does not count in this project.
	hasVoucher bool
}

// Input is everything besides the scan that a draft depends on.
type Input struct {
	Own    []Claim // --own, and what the user typed in the form
	Not    []Claim // --not
	Ticked []Claim // the owners that the user ticked in the form
	Memory memory.Memory

	Entries []string // the environment list that will be edited
	Others  []string // entries in effect from other files
	Rules   []string // the deny and ask rules of every scope

	Shared  bool // the file is for a whole organisation, so no line is qualified
	All     bool // what was declined is offered again
	Replace bool // the list starts afresh
}

// Draft is the outcome. Owners are best first; facts are in the order of their slots.
type Draft struct {
	Owners []Owner
	Facts  []Fact
	// Notes say which claims could not be written as they were given.
	Notes []string
	// Tools are the programs that the user's own projects run.
	Tools []string

	in         Input
	survey     *Survey
	index      *entry.Index
	vouchers   *vouchers
	warnings   *warnings
	projects   []*project
	ours       map[string]bool // the keys of the values in our own lines
	noWildcard map[string]bool // the zones that no fold may cover
	ruledOut   []Drift         // what --not takes out of our lines
	unticked   []string        // the owners that started ticked in the form, and no longer are
}

// With returns the facts that have one of the statuses.
func (d Draft) With(statuses ...Status) (facts []Fact) {
	count := 0
	for i := range d.Facts {
		if slices.Contains(statuses, d.Facts[i].Status) {
			count++
		}
	}
	facts = slices.Grow(facts, count) // facts are large, and there may be many
	for _, f := range d.Facts {
		if slices.Contains(statuses, f.Status) {
			facts = append(facts, f)
		}
	}
	return facts
}

// Vouched reports whether the user has vouched for anything, in this run or before.
func (d Draft) Vouched() bool {
	return len(d.in.Own)+len(d.in.Memory.Vouched) > 0 || slices.ContainsFunc(d.Owners, func(o Owner) bool { return o.Voucher != NoVoucher })
}

// UsersOwn reports whether every project is known to be the user's.
func (d Draft) UsersOwn() bool {
	return !slices.ContainsFunc(d.projects, func(p *project) bool { return !p.usersOwn })
}

// Namespace is the first project's namespace on its forge if the user vouches for it, or "".
func (d Draft) Namespace() string {
	if p := d.projects[0]; p.usersOwn && p.remoteVoucher() != NoVoucher && !p.Remote.LoneRepository() {
		return p.Remote.Value
	}
	return ""
}
