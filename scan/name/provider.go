package name

import (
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
	// and "*" is any one label, or the start of one.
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

// patterns is keyed by a host's last two labels. A host under one of those
// that matches no pattern is the provider's own, and so is public.
var patterns = sync.OnceValue(func() map[string][]pattern {
	index := map[string][]pattern{}
	for _, p := range providers {
		for text := range strings.FieldsSeq(p.Patterns) {
			parts := strings.Split(text, "/")
			key := lastTwoLabels(parts[0])
			index[key] = append(index[key], pattern{strings.Split(parts[0], "."), parts[1:], p})
		}
	}
	return index
})

func lastTwoLabels(host string) string {
	last := max(strings.LastIndexByte(host, '.'), 0)
	return host[strings.LastIndexByte(host[:last], '.')+1:]
}

func onProvider(host, path string) (Name, bool) {
	if b, ok := s3Endpoint(host, path); ok {
		return b, true
	}
	candidates := patterns()[lastTwoLabels(host)]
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
	// Providers add regions and cells to their names faster than patterns can follow.
	for extra > 0 && p.provider.Scheme == "" && (isRegion(labels[extra]) || isCell(labels[extra]) || labels[extra] == "privatelink") {
		extra--
	}
	switch {
	case providersOwn[labels[extra]]:
		return public(host, noProvider)
	case p.provider.Scheme != "":
		return bucket(p.provider, strings.Join(labels[:extra+1], "."))
	}
	return Name{Value: host, Owner: strings.Join(labels[extra:], "."), Kind: Tenant, Provider: p.provider}
}

// isCell reports whether a label is too short for a customer's: c-2, 01.
func isCell(label string) bool { return len(strings.TrimRight(label, "0123456789-")) <= 1 }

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
	if !Word(strings.TrimPrefix(segment, "~")) || providersPages[account] {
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
	for _, p := range patterns()[lastTwoLabels(host)] {
		zone := pattern{labels: p.labels[max(len(p.labels)-len(labels), 0):]}
		if zone.labels[0] != "@" && zone.matchesHost(labels) {
			return true
		}
	}
	return false
}
