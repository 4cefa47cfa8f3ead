package draft

import (
	"strings"

	"automode-setup/draft/entry"
	"automode-setup/draft/judge"
	"automode-setup/scan/text"
)

// trustFact gives one value of one project its status, and says who owns it.
func (b *builder) trustFact(p *project, v *judge.Value, backed vouchedOwner) (*Fact, *Owner) {
	f := &Fact{Value: v.Value, Status: Possible, Owner: v.Of.Value, Reason: v.Reason, Blocked: v.Blocked, Evidence: v.Evidence,
		Warning: b.warnings.against(v.Name), inUse: v.InUse, wildcard: v.Wildcard}
	// A stranger can mention the user's registry, and must not get to word its entry.
	f.Slot, f.Item = place(v, p.usersOwn || backed.by == NoVoucher)
	owner := &Owner{Value: v.Of.Value, Status: Possible, Reason: v.Of.Reason, Signals: v.Of.Signals, score: v.Of.Score}
	if v.Likely {
		f.Status = Likely
	}
	if v.Of.Likely {
		owner.Status = Likely
	}
	if p.Remote.Ownable() && (p.usersOwn || backed.by == NoVoucher) {
		f.remotes = []string{p.Remote.Value}
	}
	if backed.by != NoVoucher {
		vouch(f, owner, p, v, backed)
	}
	if f.Warning != "" && !p.named[v.Value] {
		f.Status, f.Reason, f.startsTicked = Possible, f.Warning, false
		b.warnings.by[v.Value] = f.Warning // so that no wildcard covers it
	}
	scopes := scopesOf(strings.TrimPrefix(v.Value, "*."), v.Name)
	b.markPresentOrDeclined(f, p, backed.by == NoVoucher && p.disowns(scopes))
	if f.Status != Present && p.rulesOut(scopes) {
		f.Status, f.Reason, f.startsTicked = Declined, "you ruled it out", false
	}
	f.qualifiers = []string{b.first.qualifierOf(p, f.Owner)}
	return f, owner
}

// forgeLabels name hosts that are likely to hold many people's repositories.
var forgeLabels = text.Set("git gitlab github gitea forgejo gogs gerrit bitbucket stash scm")

// vouch sets the status of a fact whose owner has a voucher: Proven if the voucher counts in this project and the
// value is in use, and otherwise lower, with the reason.
func vouch(f *Fact, owner *Owner, p *project, v *judge.Value, backed vouchedOwner) {
	f.Owner, owner.Value, owner.hasVoucher = backed.owner, backed.owner, true
	owner.Status, owner.Reason = Likely, backed.by.reason()+"; this project may not be"
	if backed.by == ByEmail {
		owner.Reason = backed.by.reason()
	}
	counts := p.counts(backed, v.Name)
	if counts {
		f.Voucher, owner.Voucher, owner.Status, owner.Reason = backed.by, backed.by, Proven, backed.by.reason()
	}
	exact := p.named[v.Value] || backed.by == ByTick && backed.owner == v.Value
	isHost := !strings.Contains(v.Value, "/")
	switch {
	case exact && counts:
	case isHost && v.Repositories:
		f.Status, f.Reason = Possible, "a whole forge holds other people's repositories too"
		return
	case !counts:
		f.Caveat = "this project is not known to be yours"
	case p.UnreadProse && backed.by < ByTick && v.Value != p.Remote.Value:
		f.Caveat = "unread instructions or docs may forbid it"
	case isHost && backed.by == ByEmail && text.HasWord(v.Below(), forgeLabels):
		f.Caveat = "it may be a whole forge"
	case !v.InUse:
		f.Caveat, f.startsTicked = "not seen in use", v.Likely && v.Blocked == 0
	}
	if f.Caveat != "" {
		f.Status, f.Reason = Likely, f.Caveat+", though "+backed.owner+" is vouched for"
		return
	}
	f.Status, f.Reason, f.startsTicked = Proven, "in use, and "+backed.owner+" is vouched for", true
	if exact {
		f.Reason = backed.by.reason()
	}
}

// noteFact drafts a fact that grants no trust, or nil. It speaks of the whole
// project, so it is proven only when the remote is vouched for.
func (b *builder) noteFact(p *project, note judge.Note, about *Fact) *Fact {
	f := &Fact{Slot: note.Slot, Value: note.Value, Status: Possible, Reason: note.Reason, Evidence: note.Evidence,
		Item: entry.Item{Kind: note.Kind, Value: note.Value}, qualifiers: []string{p.qualifier}, inUsersOwn: p.usersOwn}
	if note.Slot.Heuristic() != "" { // a qualifier would confine the slot's default too
		f.qualifiers = []string{""}
	}
	if _, ok := entry.ParseItem(f.Slot, f.Item.String()); !ok || note.About != nil && about == nil {
		return nil
	}
	vouched := p.usersOwn && p.remoteVoucher() != NoVoucher
	f.startsTicked = vouched
	if about != nil {
		// A host that is ruled out or warned against can still be marked as sensitive.
		guarded := note.Slot.Sensitive() && (about.Voucher != NoVoucher || about.Status == Possible && about.Warning != "")
		if (about.Status == Declined || about.Status == Possible) && !guarded {
			return nil
		}
		f.Owner, f.followsFrom, f.startsTicked = about.Owner, about.Value, p.usersOwn && (about.Voucher != NoVoucher || about.Status == Present)
	}
	switch f.startsTicked = f.startsTicked && note.Strong; {
	case !note.Strong || !p.Remote.Ownable(): // with no remote nothing could prove it, so only the form offers it
	case vouched && f.startsTicked:
		f.Status = Proven
	default:
		f.Status = Likely
	}
	disowned := !vouched && p.Remote.Ownable() && (p.disowns(p.remoteScopes) || p.rulesOut(p.remoteScopes))
	if b.markPresentOrDeclined(f, p, disowned); f.Slot == entry.Organization && b.first.hasNameEntry[p.qualifier] {
		f.Status = Present // under whatever name the user prefers
	}
	return f
}

// markPresentOrDeclined overrides the status of a fact that the settings already hold, or that the user has
// refused or lost.
func (b *builder) markPresentOrDeclined(f *Fact, p *project, disowned bool) {
	_, lost := b.lost[f.Key()]
	switch declined := disowned || p.declined[f.Key()] || b.takenOut[f.Key()]; {
	case f.Slot.Trusts() && b.trusts(p, f.Value), !f.Slot.Trusts() && b.index.Holds(f.Slot, f.Value):
		f.Status = Present
	case f.Voucher == ByFlag: // it overrides earlier refusals
	case declined && b.in.All && f.Status != Possible:
		f.Status, f.Caveat, f.startsTicked = Likely, "you declined it before", false
	case declined:
		f.Status, f.Reason, f.startsTicked = Declined, "you declined it, or took it out of the file", false
	case lost && f.Status == Proven: // the user may have meant it, so restoring is their choice
		f.Status = Likely
	}
}

// trusts reports whether the settings trust a value in this project. In doubt they do not.
func (d *Draft) trusts(p *project, value string) bool {
	return d.index.Trusts(value, p.Remote.Value, p.Repository) && (!d.index.Denies(value) || d.index.Names(value))
}
