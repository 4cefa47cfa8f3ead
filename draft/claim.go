package draft

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"automode-setup/draft/entry"
	"automode-setup/scan/name"
)

// Claim is the user's word about something: that it is theirs, or that it is not.
type Claim struct {
	Value    string // as it would stand in an entry
	Wildcard bool

	scope        string // what it covers: Value without its star
	bucketPrefix bool   // it covers the buckets that start with scope
	needsRemote  bool   // it is a path on a public service, and counts only if a git remote is on that host
	name         name.Name
}

// ErrPublic marks a claim to something that nobody can own.
var ErrPublic = errors.New("anyone can use it, so it is never trusted; name your own zone, namespace or bucket")

var errClaim = errors.New("want a zone (acme.com, *.acme.com), a namespace (github.com/acme) or a bucket (s3://acme-data, s3://acme-*)")

// ParseClaim reads a zone, "*.zone", a namespace, a bucket or "s3://prefix-*".
// A claim is never wider than what was named: a path or scheme is kept or refused.
func ParseClaim(s string) (Claim, error) {
	var c Claim
	s, c.Wildcard = strings.CutPrefix(strings.TrimSuffix(strings.TrimSpace(s), "/*"), "*.")
	if s, c.bucketPrefix = strings.CutSuffix(s, "*"); c.bucketPrefix {
		s += "x" // a prefix may end in a hyphen, which a name may not
	}
	scheme, host, path := name.Split(s)
	if c.name = name.Parse(s); c.name.Kind == name.Public && path != "" {
		if repository := name.OnForge(host + "/" + path); repository.Ownable() {
			c.name, c.needsRemote = repository, true
		}
	}
	c.scope = c.name.Value
	var err error
	switch kind := c.name.Kind; {
	case kind == name.Public || kind == name.Dotless && (name.Shared(c.scope) || c.Wildcard):
		return c, fmt.Errorf("%s: %w", c.scope, ErrPublic)
	case kind == name.Invalid, c.bucketPrefix && (kind != name.Bucket || path != ""), scheme == "" && strings.Contains(s, "@") && path == "",
		c.Wildcard && (kind != name.InZone && kind != name.Tenant || path != ""), kind == name.Dotless && entry.Reserved(c.scope):
		return c, errClaim
	case kind != name.Bucket && scheme != "" && scheme != "https" && scheme != "http" && (path == "" || kind == name.Dotless):
		return c, fmt.Errorf("%s:// is not a kind of bucket that can be listed; for a host, leave the scheme out", scheme)
	case kind == name.Address && path != "" && strings.Trim(path, "0123456789") == "":
		return c, errors.New("an address range has no owner; describe it in your own words, with the add command")
	case c.bucketPrefix:
		c.scope = strings.TrimSuffix(c.scope, "x")
	case path != "":
		c.scope, err = withPath(c.name, path)
	}
	switch c.Value = c.scope; {
	case c.bucketPrefix:
		c.Value += "*"
	case c.Wildcard:
		c.Value = "*." + c.Value
	}
	return c, err
}

// withPath adds to a name the part of its path that the name does not hold.
func withPath(n name.Name, path string) (string, error) {
	folders := strings.Split(strings.TrimSuffix(path, ".git"), "/")
	if n.Kind == name.Namespace || n.Kind == name.Bucket {
		last := n.Value[strings.LastIndexByte(n.Value, '/')+1:]
		at := slices.IndexFunc(folders, func(folder string) bool { return strings.EqualFold(strings.TrimPrefix(folder, "@"), last) })
		folders = folders[at+1:]
	}
	value := n.Value
	for _, folder := range folders {
		if !name.Word(strings.TrimPrefix(folder, "~")) {
			return "", errors.New("its path holds something other than plain names")
		} else if n.Kind == name.Bucket && folder != strings.ToLower(folder) {
			return "", errors.New("a bucket's path with capitals cannot be listed; describe it in your own words, with the add command")
		}
		value += "/" + strings.ToLower(folder)
	}
	return value, nil
}

// claimOf is the claim to an owner that we offered, or to a value in one of our lines.
func claimOf(value string) Claim {
	scope, wildcard := strings.CutPrefix(value, "*.")
	return Claim{Value: value, Wildcard: wildcard, scope: scope, name: name.Parse(scope)}
}

// Covers reports whether a value lies anywhere under the claim.
func (c Claim) Covers(value string) bool {
	value = strings.TrimPrefix(value, "*.")
	if c.bucketPrefix {
		return strings.HasPrefix(value, c.scope)
	}
	return slices.Contains(scopesOf(value, name.Parse(value)), c.scope)
}

// scopesOf lists what a value lies under, widest first and ending with the value.
func scopesOf(value string, n name.Name) []string {
	if n.Kind == name.Namespace && n.Owner != n.Value { // a registry of a forge's account
		return append([]string{n.Owner}, entry.Prefixes(value)[1:]...)
	}
	path := entry.Prefixes(value)
	if path[0] != n.Value {
		n = name.Parse(path[0])
	}
	return append(zonesAbove(n), path...)
}

// zonesAbove lists the zones that a host lies in, widest first. It stops at the
// registrable domain or tenant, so no zone speaks for the tenants of a shared zone inside it.
func zonesAbove(n name.Name) (zones []string) {
	if n.Kind != name.InZone && n.Kind != name.Tenant {
		return nil
	}
	for zone := n.Value; len(zone) > len(n.Owner); {
		_, zone, _ = strings.Cut(zone, ".")
		zones = append(zones, zone)
	}
	slices.Reverse(zones)
	return zones
}
