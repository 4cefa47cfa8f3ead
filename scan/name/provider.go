package name

import (
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/publicsuffix"
)

// Use is what a provider's customers keep there.
type Use uint8

const (
	Site      Use = iota // anything that serves the public
	Pages                // documentation and chart indexes
	Forge                // repositories
	Images               // container images
	Packages             // libraries
	Storage              // buckets
	Backend              // databases, queues and vaults, which strangers have no use for
	Workspace            // trackers, chat, CI, sign-in
)

// Provider runs a host or zone on which customers own one label or path segment.
type Provider struct {
	Service string // what an entry calls it
	Use     Use
	Cloud   string
	// Patterns are separated by spaces. "@" is the customer's label or segment,
	// and "*" is any one label, or the start of one. The customer also owns what
	// stands before "@" only where a pattern says so: *.@.jfrog.io.
	Patterns string
	// Account is the host whose accounts these namespaces belong to. The name
	// is rewritten to it if Alias is set.
	Account string
	Alias   bool
	Scheme  string // makes the name a bucket
	// TokenFirst marks a registry that takes an access token before the account, in the path.
	TokenFirst bool
}

type pattern struct {
	labels, segments []string
	provider         *Provider
}

// patterns is keyed by providerZone. A host under one of those zones
// that matches no pattern is the provider's own, and so is public.
var patterns = sync.OnceValue(func() map[string][]pattern {
	index := map[string][]pattern{}
	for _, p := range providers {
		for text := range strings.FieldsSeq(p.Patterns) {
			parts := strings.Split(text, "/")
			for _, host := range inEveryPartition(parts[0]) {
				key := providerZone(host)
				index[key] = append(index[key], pattern{strings.Split(host, "."), parts[1:], p})
			}
		}
	}
	return index
})

// inEveryPartition adds a host's twins in the clouds for China and for governments.
func inEveryPartition(host string) []string {
	hosts := []string{host}
	for _, zones := range partitions {
		if start, ok := strings.CutSuffix(host, "."+zones[0]); ok {
			for _, zone := range zones[1:] {
				hosts = append(hosts, start+"."+zone)
			}
		}
	}
	return hosts
}

// providerZone is a host's last two labels, with "com.cn" counting as one.
func providerZone(host string) string {
	last := max(strings.LastIndexByte(host, '.'), 0)
	if strings.HasSuffix(host, ".com.cn") {
		last = len(host) - len(".com.cn")
	}
	return host[strings.LastIndexByte(host[:last], '.')+1:]
}

func onProvider(host, path string) (Name, bool) {
	if b, ok := s3Endpoint(host, path); ok {
		return b, true
	}
	candidates := patterns()[providerZone(host)]
	if candidates == nil {
		return Name{}, false
	}
	labels := strings.Split(host, ".")
	for _, p := range candidates {
		if !p.matchesHost(labels) {
			continue
		}
		if len(p.segments) == 0 {
			return p.tenant(host, labels), true
		}
		if n, ok := p.namespace(host, path); ok {
			return n, true
		}
	}
	return public(host, noProvider), true
}

func (p pattern) matchesHost(labels []string) bool {
	extra := len(labels) - len(p.labels)
	if extra < 0 || extra > 0 && p.labels[0] != "@" {
		return false
	}
	for i, want := range p.labels {
		end, wild := strings.CutPrefix(want, "*")
		if label := labels[extra+i]; want != "@" && want != label && (!wild || !strings.HasSuffix(label, end)) {
			return false
		}
	}
	return true
}

func (p pattern) tenant(host string, labels []string) Name {
	extra := len(labels) - len(p.labels)
	if p.provider.Scheme != "" {
		return bucket(p.provider, strings.Join(labels[:extra+1], "."))
	}
	// Labels that a pattern does not expect may be the provider's regions and
	// cells, so nothing less than the whole host is then known to be a customer's.
	owned := labels[slices.Index(p.labels, "@"):]
	next := owned[extra]
	isPlace := len(next) == 2 || next == "privatelink" || isRegion(next)
	if providersOwn[next] && !isPlace || providersOwn[owned[0]] && (extra == 0 || isPlace) || isNumberedRegion(owned[0]) {
		return public(host, noProvider)
	}
	return Name{Value: host, Owner: strings.Join(owned, "."), Kind: Tenant, Provider: p.provider}
}

func (p pattern) namespace(host, path string) (Name, bool) {
	lead := ""
	for _, want := range p.segments[:len(p.segments)-1] {
		segment, rest, _ := strings.Cut(path, "/")
		if !strings.EqualFold(segment, want) {
			return Name{}, false
		}
		lead, path = lead+want+"/", rest
	}
	segment, rest, _ := strings.Cut(path, "/")
	if p.provider.TokenFirst && rest != "" {
		// TOKEN/account and account/package look alike, unless the first is plainly no account.
		if segment == strings.ToLower(segment) && !looksRandom(segment) {
			return public(host, noProvider), true
		}
		segment, _, _ = strings.Cut(rest, "/")
	}
	segment = strings.TrimPrefix(segment, "@")
	account := strings.ToLower(segment)
	if !Word(strings.TrimPrefix(segment, "~")) || providersPages[account] || Shouted(segment) && strings.Contains(segment, "_") {
		return public(host, noProvider), true
	}
	if p.provider.Scheme != "" {
		return bucket(p.provider, account), true
	}
	n := Name{Value: host + "/" + lead + account, Kind: Namespace, Provider: p.provider}
	n.Owner = n.Value
	if p.provider.Account != "" {
		n.Owner = p.provider.Account + "/" + account
	}
	if p.provider.Alias {
		n.Value = n.Owner
	}
	return n, true
}

// Shared reports whether host is a public suffix, or a host or zone that a
// provider's customers share, so that trusting it trusts them all.
func Shared(host string) bool {
	if suffix, icann := publicsuffix.PublicSuffix(host); suffix == host && (icann || strings.Contains(host, ".")) {
		return true
	}
	if zone, err := publicsuffix.EffectiveTLDPlusOne(host); err == nil && storageEndpoint(host, zone) == host {
		return true
	}
	labels := strings.Split(host, ".")
	for _, p := range patterns()[providerZone(host)] {
		zone := pattern{labels: p.labels[max(len(p.labels)-len(labels), 0):]}
		if !slices.Contains(zone.labels, "@") && zone.matchesHost(labels) {
			return true
		}
	}
	return false
}
