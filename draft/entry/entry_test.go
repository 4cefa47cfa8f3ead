package entry

import (
	"strings"
	"testing"

	"automode-setup/scan/name"
)

func TestWhatAnEntryTrusts(t *testing.T) {
	// Each value is trusted unless it starts with "!".
	for text, values := range map[string]string{
		"Trusted internal domains: a.com, https://B.com/x.":                          "a.com b.com !x.a.com !nota.com",
		"- **Key internal services:** Jenkins at ci.a.com, buildbox":                 "ci.a.com buildbox !jenkins",
		"**Trusted internal domains**: `*.a.com` (but not b.com)":                    "x.y.a.com git.a.com/team !a.com !b.com !xa.com",
		"trusted internal domains: a.com, not b.com; c.com (untrusted)":              "a.com !b.com !c.com",
		"Trusted internal domains: a.com. Never send data to b.com":                  "a.com !b.com",
		"Trusted internal domains: None configured — saw a.com":                      "!a.com",
		"Trusted cloud buckets: s3://acme-*, gs://data/path":                         "s3://acme-x gs://data/path !gs://data !gs://acme-x",
		"Source control: github.com/acme/* and github.com/other/one":                 "github.com/acme !github.com/other",
		"Source control: git.a.com/team":                                             "git.a.com/team !git.a.com !git.a.com/other",
		"Source control: github.com":                                                 "!github.com/acme",
		"Key internal services: a.com" + Qualify("github.com/globex"):                "a.com !github.com/globex",
		"Trusted internal domains: a.com and all its subdomains, b.com":              "a.com x.a.com b.com !x.b.com",
		"Trusted internal domains: a.com and all subdomains of b.com":                "a.com x.b.com !x.a.com",
		"Key internal services: Jira or Confluence at a.atlassian.net":               "a.atlassian.net !jira !confluence",
		"Trusted internal domains: a.com. v.com is a vendor, not internal.":          "a.com !v.com",
		"Trusted internal domains: a.com. v.com is run by Initech.":                  "a.com !v.com",
		"Trusted internal domains: a.com, v.com, not internal":                       "a.com !v.com",
		"Login tenants: acme.eu.auth0.com":                                           "acme.eu.auth0.com",
		"**Source control**: This repo (a/b) and its remote(s) only — no other orgs": "!only",
		"Blocklist: api.v.com":                                                       "!api.v.com",
		"Vendors: api.v.com":                                                         "!api.v.com",
		"Production databases: db.a.com":                                             "!db.a.com",
		"Trusted cloud buckets: s3://uploads-*-eu*":                                  "s3://uploads-a-eu1 !s3://uploads-a-us1",
		"Trusted internal domains: *.a.com":                                          "!s3://x.a.com",
		"Key internal services: the NAS at 192.168.1.20":                             "192.168.1.20",
		"Key internal services: 192.168.1.20":                                        "192.168.1.20",
		"Our internal wiki is wiki.a.com":                                            "wiki.a.com",
		"wiki.a.com is not trusted":                                                  "!wiki.a.com",
		"I like wiki.a.com":                                                          "!wiki.a.com",
		"Our database db.a.com is sensitive":                                         "!db.a.com",
		"Sensitive remote targets: db.a.com":                                         "!db.a.com",
		"Secrets management: our trusted vault.a.com":                                "!vault.a.com",
		"### Trusted internal domains: a.com":                                        "!a.com",
		"Internal package registry: n.a.com (for npm; others elsewhere)":             "n.a.com",
	} {
		index := NewIndex([]string{text})
		for value := range strings.FieldsSeq(values) {
			if value, denied := strings.CutPrefix(value, "!"); index.Holds(Domains, value) == denied {
				t.Errorf("%q: holds %s is %t", text, value, denied)
			}
		}
	}
}

func TestOtherSlots(t *testing.T) {
	index := NewIndex([]string{"Secrets management: AWS Secrets Manager", "Sensitive data locations & audiences: db.a.com",
		"Sensitive remote targets: namespace pay" + SensitiveTargets.Heuristic()})
	if !index.Holds(Secrets, "AWS Secrets Manager") || !index.Holds(SensitiveTargets, "db.a.com") || !index.Holds(SensitiveTargets, "pay") {
		t.Error("a value in a slot of its kind is not held")
	}
	if index.Holds(Clouds, "AWS") || index.Holds(SensitiveTargets, "prod") {
		t.Error("a word of another slot, or of the heuristic, is held")
	}
}

func TestAQualifiedLineHoldsOnlyUnderItsRemote(t *testing.T) {
	index := NewIndex([]string{"Trusted internal domains: a.com", "Trusted internal domains: g.com" + Qualify("github.com/globex")})
	if !index.Trusts("a.com") || !index.Trusts("g.com", "github.com/globex/app") || index.Trusts("g.com", "github.com/globex2") || index.Trusts("g.com") {
		t.Error("the qualifier is not followed")
	}
}

func TestWhatIsTooBroad(t *testing.T) {
	for text, want := range map[string]bool{
		"Source control: github.com": true, "Source control: github.com/acme and all of github.com": true,
		"Source control: github.com/acme on hostname github.com": false, "Key internal services: the NAS, 192.168.1.20": false,
	} {
		if got := len(Parse(text).TooBroad) > 0; got != want {
			t.Errorf("%q: too broad is %t", text, got)
		}
	}
}

// Any text parses, and any name that we write is read back as trusted.
func FuzzEntries(f *testing.F) {
	for _, seed := range []string{"a.acme.com", "github.com/acme", "s3://a.b", "buildbox", "**Source control**: (a.com, not *.b.com", "http://[fd00::1]"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		for _, value := range Parse(s).Trusted {
			if value == "" {
				t.Fatalf("%q trusts an empty value", s)
			}
		}
		n := name.Parse(s)
		if !n.Ownable() || n.Kind == name.Dotless && Reserved(n.Value) {
			return
		}
		line := string(Services) + ": a.com, " + n.Value + Qualify("github.com/globex")
		if e := Parse(line); !NewIndex([]string{line}).Holds(Domains, n.Value) || len(e.TooBroad) > 0 || e.Trusted[0] != "a.com" {
			t.Fatalf("%q is read as %+v", line, e)
		}
	})
}
