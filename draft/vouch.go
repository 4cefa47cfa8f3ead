package draft

import (
	"maps"
	"slices"
	"strings"

	"automode-setup/draft/memory"
	"automode-setup/scan/name"
)

// Voucher is what stands behind an owner.
type Voucher uint8

// The vouchers, weakest first.
const (
	NoVoucher Voucher = iota
	ByHome            // a registry in the user's own configuration, in a private zone
	ByEmail
	ByLogin
	ByAnswer // in an earlier run
	ByTick
	ByFlag
)

func (v Voucher) reason() string {
	return [...]string{"", "a private registry in your own configuration", "your git e-mail is at this domain",
		"you are logged in to this account", "you said that it is yours", "you ticked it", "you named it as yours"}[v]
}

// vouchers are the user's answers, for and against, in this run and before it.
type vouchers struct {
	claims           map[string]Voucher // of this run, by scope
	prefixes         []Claim            // --own 's3://acme-*'
	named            map[string]bool    // the very values that --own gave
	answers          map[string]bool
	projects         map[string]bool // where those answers were given
	declined         map[string]bool
	ruledOut         map[string]bool
	ruledOutPrefixes []string // the starts of buckets that are ruled out
}

func newVouchers(in Input) *vouchers {
	v := &vouchers{claims: map[string]Voucher{}, named: map[string]bool{}, answers: memory.Set(in.Memory.Vouched),
		projects: memory.Set(in.Memory.Projects), declined: memory.Set(in.Memory.Declined), ruledOut: memory.Set(in.Memory.RuledOut)}
	for _, c := range in.Ticked {
		v.claims[c.scope] = ByTick
	}
	for _, c := range in.Own {
		if delete(v.ruledOut, c.ruledOutKey()); c.bucketPrefix {
			v.prefixes = append(v.prefixes, c)
		} else {
			v.claims[c.scope], v.named[c.Value] = ByFlag, true
		}
	}
	for _, c := range in.Not {
		v.ruledOut[c.ruledOutKey()] = true
		maps.DeleteFunc(v.answers, func(owner string, _ bool) bool { return c.Covers(owner) })
	}
	for key := range v.ruledOut {
		if start, ok := strings.CutSuffix(key, "*"); ok {
			v.ruledOutPrefixes = append(v.ruledOutPrefixes, start)
		}
	}
	return v
}

// ruledOutKey is how a claim is remembered when it is given to --not.
func (c Claim) ruledOutKey() string { return strings.TrimPrefix(c.Value, "*.") }

// rulesOut reports whether a --not covers a value, given by its scopes. A narrower --own or answer overrides it.
func (v *vouchers) rulesOut(scopes []string) bool {
	for _, scope := range slices.Backward(scopes) {
		if v.ruledOut[scope] {
			return true
		} else if v.claims[scope] == ByFlag || v.answers[scope] {
			value := scopes[len(scopes)-1]
			return scope != value && v.hasRuledOutPrefix(value)
		}
	}
	return v.hasRuledOutPrefix(scopes[len(scopes)-1])
}

func (v *vouchers) hasRuledOutPrefix(value string) bool {
	return slices.ContainsFunc(v.ruledOutPrefixes, func(start string) bool { return strings.HasPrefix(value, start) })
}

func (v *vouchers) disowns(scopes []string) bool {
	return slices.ContainsFunc(scopes, func(scope string) bool { return v.declined[memory.OwnerKey(scope)] })
}

// vouchedOwner is a voucher, and the owner that it speaks for.
type vouchedOwner struct {
	by    Voucher
	owner string
}

// voucherFor finds the strongest voucher for a name, wherever that voucher counts.
func (p *project) voucherFor(n name.Name) vouchedOwner {
	for _, c := range p.prefixes {
		if c.Covers(n.Value) {
			return vouchedOwner{ByFlag, n.Value}
		}
	}
	var best vouchedOwner
	for _, scope := range scopesOf(n.Value, n) {
		if p.declined[memory.OwnerKey(scope)] && best.by < ByTick { // a part that the user took out of a zone of theirs
			best = vouchedOwner{}
		}
		b := vouchedOwner{p.voucherOf(scope), scope}
		// A zone does not speak for the namespaces on a forge in it, which are many people's.
		if n.Provider.Use == name.Forge && n.Kind == name.Namespace && !strings.Contains(scope, "/") {
			if b.owner = n.Value; n.Value != p.Remote.Value || b.by != ByFlag && !p.Pushed {
				continue
			}
		}
		if b.by > best.by {
			best = b
		}
	}
	return best
}

func (p *project) voucherOf(scope string) Voucher {
	switch {
	case p.claims[scope] != NoVoucher:
		return p.claims[scope]
	case p.answers[scope]:
		return ByAnswer
	case p.declined[memory.OwnerKey(scope)]:
		return NoVoucher
	case scope == p.Remote.Value && slices.ContainsFunc(p.Logins, func(login name.Name) bool { return login.Value == scope }):
		return ByLogin
	case scope == p.emailZone:
		return ByEmail
	}
	return NoVoucher
}

// counts reports whether a voucher proves a name in this project.
func (p *project) counts(b vouchedOwner, n name.Name) bool {
	switch b.by {
	case NoVoucher:
		return false
	case ByFlag, ByTick:
		return p.claimsApply || p.named[n.Value]
	case ByLogin:
		return p.usersOwn || n.Value == p.Remote.Value
	}
	return p.usersOwn
}
