// Package name turns a host, URL, image or bucket into a validated name and
// says who could own it. Nothing else in the program parses one.
package name

import (
	"net/netip"
	"slices"
	"strings"
	"unicode/utf8"

	"automode-setup/scan/text"

	"golang.org/x/net/idna"
	"golang.org/x/net/publicsuffix"
)

// Kind says what a name's owner is.
type Kind uint8

const (
	// Invalid is the zero Name: the text was not a name.
	Invalid Kind = iota
	// Public is nobody's to claim: a public service, a bare shared host, a
	// public suffix, a loopback or metadata address.
	Public
	InZone    // api.acme.com, owned by acme.com
	Tenant    // acme.jfrog.io
	Namespace // github.com/acme, and whatever Repository finds on any other host
	Bucket    // s3://acme-data
	Dotless   // buildbox
	Address   // 10.1.2.3; IPv6 addresses are not read
)

// Name is a destination with no port, credentials or query.
type Name struct {
	Value    string // lower case: host, host/namespace or scheme://bucket
	Owner    string
	Kind     Kind
	Provider *Provider // who runs the shared host or zone; never nil in a valid Name
}

var noProvider = &Provider{}

// Ownable reports whether somebody could call the name theirs.
func (n Name) Ownable() bool { return n.Kind > Public }

// Host is the value without its namespace, or "" for a bucket.
func (n Name) Host() string {
	if n.Kind == Bucket {
		return ""
	}
	host, _, _ := strings.Cut(n.Value, "/")
	return host
}

// Label is the word that the owner chose: "acme" in acme.co.uk, acme.jfrog.io
// and github.com/acme.
func (n Name) Label() string {
	if i := strings.LastIndexByte(n.Owner, '/'); i >= 0 {
		return strings.TrimPrefix(n.Owner[i+1:], "~")
	}
	label, _, _ := strings.Cut(n.Owner, ".")
	return label
}

// Below is the labels to the left of the owner: "api.eu." in api.eu.acme.dev.
func (n Name) Below() string {
	if n.Kind == InZone || n.Kind == Tenant {
		return strings.TrimSuffix(n.Host(), n.Owner)
	}
	return ""
}

// Chosen is all of the value that its owner chose, without the suffix or the
// provider's part: "api.acme" in api.acme.dev.
func (n Name) Chosen() string { return n.Below() + n.Label() }

// Within reports whether host is zone or lies under it.
func Within(host, zone string) bool {
	rest, ok := strings.CutSuffix(host, zone)
	return ok && (rest == "" || rest[len(rest)-1] == '.')
}

// locate classifies a host together with the path after it.
func locate(host, path string) Name {
	if n := locateHost(host); path == "" || n.Kind == InZone { // no path makes that another name
		return n
	}
	return classify(host, path)
}

var locateHost = text.Memo(func(host string) Name { return classify(host, "") })

func classify(host, path string) Name {
	host = canonicalHost(host)
	if host == "" {
		return Name{}
	}
	if isNumeric(host) {
		return address(host)
	}
	if n, ok := onProvider(host, path); ok {
		return n
	}
	if WithinAny(host, localZones) {
		return public(host, noProvider)
	}
	if !strings.Contains(host, ".") {
		return Name{Value: host, Owner: host, Kind: Dotless, Provider: noProvider}
	}
	zone, err := publicsuffix.EffectiveTLDPlusOne(host)
	if err != nil || servesThePublic(host, zone) {
		return public(host, noProvider)
	}
	if endpoint := storageEndpoint(host, zone); endpoint != "" {
		return onEndpoint(host, endpoint, path)
	}
	return Name{Value: host, Owner: zone, Kind: InZone, Provider: noProvider}
}

// isNumeric reports whether a host ends in a number, as only an address may.
func isNumeric(host string) bool { return topLevel(host)[0] <= '9' }

func public(host string, p *Provider) Name { return Name{Value: host, Kind: Public, Provider: p} }

// Metadata services that lie outside the link-local ranges.
var metadataAddresses = text.Set("100.100.100.200 168.63.129.16 192.0.0.192")

func address(host string) Name {
	ip, err := netip.ParseAddr(host)
	if err != nil {
		return Name{}
	}
	if !ip.IsGlobalUnicast() || metadataAddresses[host] || strings.HasPrefix(host, "0.") {
		return public(host, noProvider)
	}
	return Name{Value: host, Owner: host, Kind: Address, Provider: noProvider}
}

// canonicalHost returns the lower-case ASCII form, or "" if host is not one.
// Other scripts become punycode, so a homograph never equals its target.
func canonicalHost(host string) string {
	if !isASCII(host) {
		ascii, err := idna.Lookup.ToASCII(host)
		if err != nil || !utf8.ValidString(host) {
			return ""
		}
		host = ascii
	}
	host = strings.ToLower(strings.TrimSuffix(host, "."))
	if len(host) > 253 {
		return ""
	}
	for label := range strings.SplitSeq(host, ".") {
		if len(label) > 63 || !madeOf(label, "-_") {
			return ""
		}
	}
	return host
}

// madeOf reports whether s is ASCII letters and digits, with the bytes of
// inner allowed between them.
func madeOf(s, inner string) bool {
	for i := range len(s) {
		if !isAlnum(s[i]) && (i == 0 || i == len(s)-1 || strings.IndexByte(inner, s[i]) < 0) {
			return false
		}
	}
	return s != ""
}

// Word reports whether s may stand in an entry as the name of a namespace,
// program or environment.
func Word(s string) bool { return len(s) <= 63 && madeOf(s, "-_.") && !looksRandom(s) }

// Reference reports whether s may be the name of a kubeconfig context or a cloud
// profile, which tools make from ARNs and addresses: admin@pay, arn:aws:eks:...:cluster/pay.
func Reference(s string) bool {
	parts := strings.FieldsFunc(s, func(r rune) bool { return strings.ContainsRune(":/@_", r) })
	return len(s) <= 160 && madeOf(s, "-_.:/@") && !slices.ContainsFunc(parts, looksRandom)
}

// looksRandom spots the access tokens that some registries put where a
// namespace would be.
func looksRandom(s string) bool {
	changes := 0
	for i := 1; i < len(s); i++ {
		if isAlnum(s[i-1]) && isAlnum(s[i]) && s[i-1]>>5 != s[i]>>5 { // digit, upper or lower case
			changes++
		}
	}
	return len(s) >= 16 && changes >= 8
}

func isAlnum(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' }

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= 0x80 {
			return false
		}
	}
	return true
}

// WithinAny reports whether host is within one of the zones.
func WithinAny(host string, zones map[string]bool) bool {
	for more := true; more; _, host, more = strings.Cut(host, ".") {
		if zones[host] {
			return true
		}
	}
	return false
}
