// Package draft turns findings, vouchers and existing entries into facts and
// lines. The project proposes; only the user or their own machine vouches.
// It does no I/O.
package draft

import (
	"cmp"
	"slices"

	"automode-setup/draft/entry"
	"automode-setup/draft/memory"
	"automode-setup/scan/name"
)

// Status says how far a fact or an owner may be taken.
type Status string

// The statuses; docs/trust.md says when each holds.
const (
	Present  Status = "present"
	Proven   Status = "proven"
	Likely   Status = "likely"
	Possible Status = "possible"
	Declined Status = "declined"
)

// rank orders the statuses that are still open. The settled ones come last.
func (s Status) rank() int {
	return slices.Index([]Status{Declined, Present, Possible, Likely, Proven}, s)
}

// Open reports whether there is still something to decide.
func (s Status) Open() bool { return s != Present && s != Declined }

// Fact is one value in one slot.
type Fact struct {
	Slot     entry.Slot `json:"slot"`
	Value    string     `json:"value"`
	Status   Status     `json:"status"`
	Owner    string     `json:"owner"`
	Reason   string     `json:"reason"`
	Blocked  int        `json:"blocked"`
	Evidence []Evidence `json:"evidence"`

	Label     string `json:"-"` // how it reads in its line
	Aside     string `json:"-"` // what follows that in brackets
	Caveat    string `json:"-"` // why it is held back, though its owner is vouched for
	Qualifier string `json:"-"` // the remote of a second organisation
	// Backed is set if the user stands behind its owner or, where it grants no
	// trust, behind the project.
	Backed bool `json:"-"`

	name     name.Name
	inUse    bool
	wildcard bool   // CLAUDE.md writes it as *.value
	remote   string // the owner of its project's remote
	points   int
}

// Key identifies a fact from run to run. A trusted value keeps its key when
// new evidence moves it to another slot.
func (f Fact) Key() string { return key(f.Slot, f.Value) }

// Text is the fact's part of its line.
func (f Fact) Text() string {
	if f.Aside == "" {
		return f.Label
	}
	return f.Label + " (" + f.Aside + ")"
}

// Follows names the owner whose standing the fact shares: its own, or the
// project's if it grants no trust.
func (f Fact) Follows() string {
	if f.Slot.Trusts() {
		return f.Owner
	}
	return f.remote
}

func key(slot entry.Slot, value string) string {
	if slot.Trusts() {
		return value
	}
	return string(slot) + ": " + value
}

func ownerKey(owner string) string { return "owner " + owner }

// Evidence is one place where a fact was seen.
type Evidence struct {
	Source string `json:"source"`
	Line   int    `json:"line,omitempty"`
	Note   string `json:"note,omitempty"`
}

// Owner is something that a person can call theirs.
type Owner struct {
	Value  string `json:"value"`
	Status Status `json:"status"`
	Reason string `json:"reason"`

	Voucher  Voucher    `json:"-"`
	Values   []string   `json:"-"` // of its trust facts
	Evidence []Evidence `json:"-"` // for the strongest of them
	points   int
}

// Input is everything besides the scan that a draft depends on.
type Input struct {
	Claims  []Claim // --own
	Memory  memory.Memory
	Entries []string // the environment list that will be edited
	Others  []string // entries in effect from elsewhere
	// Shared is for a file that a whole organisation gets: no line is qualified.
	Shared bool
}

// Draft is the outcome. Owners are best first; facts are in the order of their slots.
type Draft struct {
	Owners []Owner
	Facts  []Fact
	// Apart lists the remotes of further organisations, whose lines are qualified.
	Apart []string
	// Vouched reports whether any owner at all is vouched for.
	Vouched bool
	// Named reports whether the settings name the first organisation.
	Named bool
}

// Build judges each project on its own, so that one cannot lend its standing
// to another, and merges the results.
func (s *Survey) Build(in Input) Draft {
	b := builder{
		index:    entry.NewIndex(slices.Concat(in.Entries, in.Others)),
		vouchers: newVouchers(in, s),
		facts:    map[string]*Fact{},
		owners:   map[string]*Owner{},
		removed:  map[string]bool{},
		trusted:  map[string]bool{},
	}
	for _, line := range in.Memory.Lines {
		for _, item := range line.Items {
			b.removed[key(entry.Slot(line.Slot), item.Value)] = true
		}
	}
	b.first = firstOrganisation(b.index, in)
	for owner := range b.first.written {
		b.trusted[owner] = true
	}
	// What this run will save counts already, or the next run would suggest more.
	for value := range s.home {
		b.trusted[name.Parse(value).Owner] = true
	}
	for _, c := range in.Claims {
		b.trusted[c.name.Owner] = true
	}
	for _, p := range s.projects {
		b.project(p)
	}
	b.claims(in.Claims, s)
	return b.finish()
}

type builder struct {
	index    *entry.Index
	vouchers vouchers
	first    organisation
	trusted  map[string]bool // the owners of what the settings trust
	removed  map[string]bool // what we wrote once: if it is not present now, the user took it out
	facts    map[string]*Fact
	owners   map[string]*Owner
}

func (b *builder) project(p *project) {
	j := newJudge(p, b.vouchers, b.trusted)
	var facts []Fact
	for _, v := range j.values {
		facts = append(facts, b.trustFact(j, v))
	}
	qualifier := b.first.qualifierFor(j, facts)
	for _, f := range b.otherFacts(j, facts) {
		f.Qualifier, f.remote = qualifier, p.Remote.Owner
		b.merge(f)
	}
	for _, f := range facts {
		switch written, known := b.first.written[f.name.Owner]; {
		case b.vouchers.home[f.Value]: // the user's own registry serves all their work
		case known && (written == "" || !b.ownProject(j, f.name)):
			f.Qualifier = written
		default:
			f.Qualifier, f.remote = qualifier, p.Remote.Owner
		}
		b.merge(f)
	}
}

// ownProject reports whether the project may put more than the name into its
// entry. Any stranger can mention a host whose owner was vouched for elsewhere.
func (b *builder) ownProject(j *judge, n name.Name) bool {
	_, known := b.first.written[n.Owner]
	_, voucher := b.vouchers.of(n)
	return b.vouchers.vouchFor(j.Remote) || emailVouches(j.Email, j.Remote) || voucher == ByFlag || !known && voucher != ByHome
}

func (b *builder) trustFact(j *judge, v *value) Fact {
	f := Fact{Value: v.Value, Owner: v.Owner, Status: Possible, Blocked: v.blocked, Evidence: v.evidence,
		Reason: j.reason(v), name: v.Name, inUse: v.inUse, wildcard: v.wildcard, points: j.points(v)}
	f.place(v, b.ownProject(j, v.Name))
	owner := Owner{Value: v.Owner, Status: Possible, Reason: f.Reason, points: f.points}
	if j.likely(v) {
		f.Status, owner.Status = Likely, Likely
	} else if j.likelyOwner(v) {
		owner.Status = Likely
	}
	zone, voucher := b.vouchers.of(v.Name)
	if voucher != NoVoucher {
		owner = Owner{Value: zone, Status: Proven, Reason: voucher.reason(), Voucher: voucher, points: f.points}
		f.Owner, f.Caveat = zone, b.caveat(v, voucher)
		f.Status, f.Reason, f.Backed = Proven, "in use, and "+zone+" is vouched for", f.Caveat == "" || f.Caveat == unused
		if f.Caveat != "" {
			f.Status, f.Reason = Likely, f.Caveat+", though "+zone+" is vouched for"
		}
	} else if b.vouchers.disowned(v.Name) {
		f.Status, owner.Status = Declined, Declined
	}
	b.settle(&f, voucher == ByFlag)
	b.mergeOwner(owner, f)
	return f
}

const unused = "not seen in use"

// caveat says what keeps a vouched owner's value from being proven, or "".
func (b *builder) caveat(v *value, voucher Voucher) string {
	switch {
	case b.vouchers.claimed[v.Value]:
		return ""
	case voucher != ByFlag && b.index.Denies(v.Value):
		return "your settings say not to trust it"
	case v.inUse:
		return ""
	case v.warned:
		return "CLAUDE.md warns of it"
	}
	return unused
}

// settle lets the settings and the user's earlier answers have the last word.
func (b *builder) settle(f *Fact, overridden bool) {
	switch {
	case b.index.Holds(f.Slot, f.Value):
		f.Status = Present
	case !overridden && (b.vouchers.declined[f.Key()] || b.removed[f.Key()]):
		f.Status = Declined
	}
}

func (b *builder) merge(f Fact) {
	old := b.facts[f.Key()]
	if old == nil {
		b.facts[f.Key()] = &f
		return
	}
	evidence := slices.Concat(old.Evidence, f.Evidence)
	blocked, inUse := old.Blocked+f.Blocked, old.inUse || f.inUse
	if f.Status.rank() > old.Status.rank() {
		*old = f
	} else if f.Status == old.Status && f.Qualifier == "" {
		old.Qualifier = ""
	}
	old.Evidence, old.Blocked, old.inUse = evidence[:min(len(evidence), maxEvidence)], blocked, inUse
}

func (b *builder) mergeOwner(o Owner, f Fact) {
	old := b.owners[o.Value]
	if old == nil {
		old = &Owner{Value: o.Value, Status: Declined, points: -1 << 30}
		b.owners[o.Value] = old
	}
	if o.Status.rank() > old.Status.rank() || o.Status == old.Status && o.points > old.points {
		o.Values, o.Evidence = old.Values, f.Evidence
		*old = o
	}
	if b.facts[f.Key()] == nil {
		old.Values = append(old.Values, f.Value)
	}
}

// claims adds the wildcards that the user asked for, and the values that no source has.
func (b *builder) claims(claims []Claim, s *Survey) {
	for _, c := range claims {
		known := b.facts[c.Value] != nil || !c.Wildcard && (b.owners[c.zone] != nil && c.name.Kind != name.Namespace || c.prefix)
		if known {
			continue
		}
		v := &value{Name: c.name}
		v.Value = c.Value
		f := Fact{Value: c.Value, Owner: c.zone, Status: Proven, Reason: ByFlag.reason(), Backed: true, inUse: true,
			Evidence: []Evidence{{Source: "--own"}}, name: c.name, remote: s.projects[0].Remote.Owner}
		f.place(v, true)
		f.Qualifier = b.first.apart[f.remote]
		b.settle(&f, true)
		b.mergeOwner(Owner{Value: c.zone, Status: Proven, Reason: f.Reason, Voucher: ByFlag}, f)
		b.merge(f)
	}
}

func (b *builder) finish() Draft {
	d := Draft{Owners: make([]Owner, 0, len(b.owners)), Facts: make([]Fact, 0, len(b.facts)),
		Vouched: b.vouchers.any(), Named: b.first.named[""]}
	for _, f := range b.facts {
		d.Facts = append(d.Facts, *f)
		if f.Qualifier != "" && (f.Status == Proven || f.Status == Likely) && !slices.Contains(d.Apart, f.Qualifier) {
			d.Apart = append(d.Apart, f.Qualifier)
		}
	}
	for _, o := range b.owners {
		slices.Sort(o.Values)
		o.points += min(len(o.Values), 4)
		if o.Status != Proven && !slices.ContainsFunc(o.Values, func(v string) bool { return b.facts[v].Status != Present }) {
			o.Status = Present
		}
		d.Owners = append(d.Owners, *o)
	}
	slices.Sort(d.Apart)
	slices.SortFunc(d.Facts, func(a, b Fact) int {
		if a.Slot != b.Slot {
			return cmp.Compare(a.Slot.Order(), b.Slot.Order())
		}
		return cmp.Compare(a.Value, b.Value)
	})
	slices.SortFunc(d.Owners, func(a, b Owner) int {
		return cmp.Or(cmp.Compare(b.Status.rank(), a.Status.rank()), cmp.Compare(b.points, a.points), cmp.Compare(a.Value, b.Value))
	})
	return d
}

// With returns the facts that have the status.
func (d Draft) With(status Status) []Fact {
	var facts []Fact
	for _, f := range d.Facts {
		if f.Status == status {
			facts = append(facts, f)
		}
	}
	return facts
}
