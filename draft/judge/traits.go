package judge

import (
	"slices"
	"strings"

	"automode-setup/draft/signal"
	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/text"

	"golang.org/x/net/publicsuffix"
)

// traits are what a value's name says about it.
type traits struct {
	sort       signal.Sort
	website    bool // it is where a company talks to the public
	frontDoor  bool // a website, or a host that any provider has for all its customers
	cloudsOwn  bool // a cloud gives its customers things from it
	lookalike  bool // it starts with somebody else's domain: acme.com.evil.net
	selfHosted bool // it is named after a product or a job that organisations run for themselves

	namedStage finding.Stage
	sandbox    bool   // it is named after an environment that need not be anybody's own
	staged     bool   // it is named after any other
	plain      string // the name without its environment
	lostStage  bool   // which took a word, or the end of one, out of it
	twin       twin
}

var (
	websiteLabels = text.Set(`www docs doc documentation help support blog developer developers learn guides community forum
		status download downloads get install about en`)
	customerLabels = text.Set("api app console dashboard cdn login cloud portal")
	cloudNames     = text.Set("aws amazon gcp google")
	commonEndings  = text.Set("com net org io co")
	insideWords    = text.Set("ci corp internal intern intra intranet vpn bastion")
	// Vendors offer a sandbox, and tests invent names. Neither is often called staging.
	vendorStages = text.Set("sandbox test")
	ownStages    = text.Set("dev development staging stage stg prod production")
)

func traitsOf(n name.Name) (t traits) {
	t.plain, t.lostStage = withoutStage(n.Value)
	if !n.Ownable() { // a namespace, a context or an account
		t.namedStage = finding.StageOfName(n.Value)
		return t
	}
	below := strings.TrimSuffix(n.Below(), ".")
	t.sort = sortOf(n)
	t.website = t.sort == signal.Zone && (below == "" || websiteLabels[below]) || n.Provider.Use == name.Pages
	t.lookalike = slices.ContainsFunc(strings.Split(below, ".")[1:], func(label string) bool { return commonEndings[label] })
	t.frontDoor = t.website || t.sort == signal.Zone && customerLabels[below]
	if n.Kind == name.Namespace && n.Provider.Use == name.Forge && !n.SharedForge() {
		below = n.Server().Below()
	}
	t.selfHosted = finding.ServiceIn(below) != "" || text.HasWord(below, insideWords)
	firstWord, _, _ := strings.Cut(n.Label(), "-")
	t.cloudsOwn = n.Kind == name.Bucket && cloudNames[firstWord]
	t.namedStage = finding.StageOfName(n.Chosen())
	t.sandbox = text.HasWord(n.Chosen(), vendorStages) && !text.HasWord(n.Chosen(), ownStages)
	t.staged = t.namedStage != finding.NoStage && !t.sandbox && t.sort != signal.Workspace
	return t
}

func sortOf(n name.Name) signal.Sort {
	switch p := n.Provider; {
	case n.Kind == name.Address:
		return signal.Address
	case n.Private():
		return signal.PrivateZone
	case n.Kind == name.Dotless, n.Kind == name.InZone && !resolves(n.Owner):
		return signal.LocalName
	case n.Kind == name.InZone && n.Value != n.Host():
		return signal.Registry
	case n.Kind == name.InZone && onHostingSuffix(n.Owner):
		return signal.Site
	case n.Kind == name.InZone:
		return signal.Zone
	case p.Use == name.Forge, p.Use == name.Pages, p.Use == name.Images && strings.HasPrefix(n.Owner, "github.com/"):
		return signal.Account
	case p.Use == name.Storage, p.Use == name.Images && p.Cloud == name.Azure:
		return signal.Bucket
	// AWS keeps its public images on a host of their own. Other clouds serve both sorts from one.
	case p.Use == name.Backend, p.Cloud == name.AWS && p.Use != name.Site:
		return signal.Resource
	case p.Use == name.Images, p.Use == name.Packages:
		return signal.Registry
	case p.Use == name.Workspace:
		return signal.Workspace
	}
	return signal.Site
}

// onHostingSuffix reports whether a domain is one that a provider gave out, as the public suffix list knows them.
func onHostingSuffix(domain string) bool {
	suffix, icann := publicsuffix.PublicSuffix(domain)
	return !icann && strings.Contains(suffix, ".")
}

// resolves reports whether a domain has a real top-level domain, or the one that people try this tool out with.
func resolves(domain string) bool {
	ending := domain[strings.LastIndexByte(domain, '.')+1:]
	return name.Shared(ending) || ending == "example"
}
