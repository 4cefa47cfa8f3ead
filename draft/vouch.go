package draft

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"automode-setup/scan/name"
)

// Voucher is what stands behind an owner.
type Voucher uint8

// The vouchers, weakest first.
const (
	NoVoucher Voucher = iota
	ByHome
	ByEmail
	ByAnswer
	ByFlag
)

func (v Voucher) reason() string {
	return [...]string{"", "a private registry in your own configuration", "your git e-mail is at this domain",
		"you said that it is yours", "you named it as yours"}[v]
}

// Claim is the user's word that something is theirs.
type Claim struct {
	Value    string // as it would stand in an entry
	Wildcard bool
	zone     string // what it vouches for
	prefix   bool
	name     name.Name
}

// ErrPublic marks a claim to something that nobody can own.
var ErrPublic = errors.New("anyone can use it, so it is never trusted; name your own zone, namespace or bucket")

// ParseClaim reads a zone, "*.zone", a namespace, a bucket or "s3://prefix-*".
func ParseClaim(s string) (Claim, error) {
	var c Claim
	s, c.Wildcard = strings.CutPrefix(strings.TrimSuffix(strings.TrimSpace(s), "/*"), "*.")
	if s, c.prefix = strings.CutSuffix(s, "*"); c.prefix {
		s += "x" // a prefix may end in a hyphen, which a name may not
	}
	scheme, _, path := name.Split(s)
	c.name = name.Parse(s)
	c.Value, c.zone = c.name.Value, c.name.Value
	switch kind := c.name.Kind; {
	case kind == name.Public || kind == name.Dotless && (name.Shared(c.Value) || c.Wildcard):
		return c, fmt.Errorf("%s: %w", c.Value, ErrPublic)
	case kind == name.Invalid, c.prefix && (kind != name.Bucket || path != ""), scheme == "" && strings.Contains(s, "@") && path == "",
		c.Wildcard && (kind != name.InZone && kind != name.Tenant || path != ""):
		return c, errors.New("want a zone (acme.com, *.acme.com), a namespace (github.com/acme) or a bucket (s3://acme-data, s3://acme-*)")
	case kind == name.Address && path != "" && strings.Trim(path, "0123456789") == "":
		return c, errors.New("an address range has no owner; describe it in your own words, with the add command")
	case c.prefix:
		c.zone = strings.TrimSuffix(c.Value, "x")
		c.Value = c.zone + "*"
	case c.Wildcard:
		c.Value = "*." + c.Value
	case kind == name.Bucket || path == "" || scheme != "" && kind != name.Namespace:
	case kind == name.Namespace && strings.HasSuffix(c.Value, "/"+strings.ToLower(strings.TrimPrefix(path[strings.LastIndexByte(path, '/')+1:], "@"))) &&
		strings.Count(path, "/") <= strings.Count(c.Value, "/")-1+strings.Count(path, "orgs/"):
		c.zone = c.name.Owner
	default: // a path says no more than that path
		for folder := range strings.SplitSeq(path, "/") {
			if !name.Word(folder) {
				return c, errors.New("its path holds something other than plain names")
			}
		}
		c.Value = c.name.Host() + "/" + strings.ToLower(strings.TrimSuffix(path, ".git"))
		c.zone = c.Value
	}
	return c, nil
}

// Covers reports whether the claim speaks for a name.
func (c Claim) Covers(n name.Name) bool {
	if c.prefix {
		return strings.HasPrefix(n.Value, c.zone)
	}
	return slices.Contains(zonesOf(n), c.zone)
}

// zonesOf lists what would vouch for a name, widest first. It stops at the
// name's owner, so no zone speaks for the tenants of a shared zone inside it.
func zonesOf(n name.Name) []string {
	zones := []string{n.Owner}
	if n.Kind == name.InZone || n.Kind == name.Tenant {
		host := n.Host()
		for i := len(host) - len(n.Owner) - 2; i >= 0; i-- {
			if i == 0 || host[i-1] == '.' {
				zones = append(zones, host[i:])
			}
		}
	}
	if zones[len(zones)-1] != n.Value {
		zones = append(zones, n.Value)
	}
	return zones
}

type vouchers struct {
	zones    map[string]Voucher
	prefixes []Claim
	claimed  map[string]bool // exact values
	home     map[string]bool
	declined map[string]bool
}

func newVouchers(in Input, s *Survey) vouchers {
	v := vouchers{zones: map[string]Voucher{}, claimed: map[string]bool{}, home: s.home, declined: map[string]bool{}}
	for _, key := range in.Memory.Declined {
		v.declined[key] = true
	}
	for _, p := range s.projects {
		if emailVouches(p.Email, p.Remote) && !v.disowned(p.Email) {
			v.zones[p.Email.Value] = ByEmail
		}
	}
	for _, zone := range in.Memory.Vouched {
		v.zones[zone] = ByAnswer
	}
	for _, c := range in.Claims {
		if c.prefix {
			v.prefixes = append(v.prefixes, c)
			continue
		}
		v.zones[c.zone], v.claimed[c.Value] = ByFlag, true
	}
	return v
}

// emailVouches needs the remote too: a domain that only carries the user's
// mail may be a university's or an internet provider's.
func emailVouches(email, remote name.Name) bool {
	if email.Kind != name.InZone || email.MailProvider() || !remote.Ownable() || strings.HasSuffix(email.Value, ".local") {
		return false
	}
	if remote.Kind == name.InZone {
		return name.Within(remote.Host(), email.Value) || stem(remote.Label()) == stem(email.Label()) && remote.Owner != email.Owner
	}
	return stem(remote.Label()) == stem(email.Label()) || compact(remote.Label()) == compact(email.Owner)
}

// of returns the zone that vouches for a name, and who says so.
func (v vouchers) of(n name.Name) (zone string, by Voucher) {
	for _, c := range v.prefixes {
		if c.Covers(n) {
			return n.Value, ByFlag
		}
	}
	for _, z := range zonesOf(n) {
		if v.declined[ownerKey(z)] && by != ByFlag { // a part that the user took out of a zone of theirs
			zone, by = "", NoVoucher
		}
		if v.zones[z] > by {
			zone, by = z, v.zones[z]
		}
	}
	if by == NoVoucher && v.home[n.Value] && !v.disowned(n) {
		return n.Value, ByHome
	}
	return zone, by
}

func (v vouchers) disowned(n name.Name) bool {
	return slices.ContainsFunc(zonesOf(n), func(zone string) bool { return v.declined[ownerKey(zone)] })
}

func (v vouchers) vouchFor(n name.Name) bool {
	_, by := v.of(n)
	return n.Ownable() && by != NoVoucher
}

func (v vouchers) any() bool { return len(v.zones)+len(v.prefixes)+len(v.home) > 0 }
