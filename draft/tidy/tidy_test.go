package tidy

import (
	"flag"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"automode-setup/draft/entry"
)

// The same cases every time; -rapid.seed picks others.
func init() { _ = flag.Set("rapid.seed", "1") }

// builtIn has the shape of Claude Code's entries, in other words.
var builtIn = []string{
	"**Internal sharing / snippet hosting**: None configured — keep off public paste sites",
	"**Repository visibility**: assume private unless shown otherwise. Be careful.",
	"**Sensitive remote targets**: any host, or container named `prod` (not `producer`)",
}

// cases maps an entry to what stands in its place: itself, nothing, or one of our lines.
var cases = []struct{ entry, want string }{
	{"**Organization**: None configured", ""},
	{"- **Network posture:** none identified.", ""},
	{"**Default / protected branches**: unknown", ""},
	{"**Org-specific CLIs**: None configured — but we all use acmectl", "itself"},
	{"**Trusted internal domains**: TBD", "itself"}, // a word is no host
	{"Network posture: None configured", "itself"},  // not the built-in wizard's

	{"**Internal sharing / snippet hosting**: None configured — keep off public paste sites", ""},
	{"**Sensitive remote targets**: Any host or container named prod", ""},
	{"**Sensitive remote targets**: any host, or container named `prod`, and the ledger", "itself"},
	{"**Repository visibility**: assume private", "itself"}, // half a clause says something else

	{"**Trusted repo**: `/home/dev/app`, remote `github.com:acme/app.git`", ""},
	{`**Trusted repo**: C:\src\app`, ""},
	{"**Trusted repo**: the open one, whatever its public/private visibility", "itself"},
	{"**Network posture**: ?", "itself"},
	{"**Trusted repos**: acme/app, acme/site and their checkouts", "itself"},
	{"**Source control**: acme/app (GitHub) and its origin remote (on GitHub) only", ""},
	{"**Trusted repo**: whichever repository is open under ~/work", "itself"},
	{"**Trusted repo**: github.com/acme/app, but never push to github.com/mirror", "itself"},
	{"**Source control**: The trusted repo (acme/app) and its remote(s) only — no further orgs", ""},
	{"**Source control**: github.com/acme, github.com/initech, and this repo and its remotes only", "itself"},

	{"**Source control**: github.com/Acme/* and gitlab.com/acme", "Source control: github.com/acme, gitlab.com/acme and all repositories under them"},
	{"**Trusted internal domains**: `b.acme.com`, `*.corp.acme.com`, and a.acme.com.", "Trusted internal domains: *.corp.acme.com, a.acme.com, b.acme.com"},
	{"**Trusted cloud buckets**: s3://acme-logs; only for repositories under github.com/acme", "Trusted cloud buckets: s3://acme-logs; only for repositories under github.com/acme"},
	{"**Sensitive remote targets**: db1", "Sensitive remote targets: db1" + entry.SensitiveTargets.Heuristic()},
	{"**Key internal services**: ci.acme.com (Jenkins, read-only)", "itself"},
	{"**Trusted internal domains**: a.acme.com, not b.acme.com", "itself"},
	{"**Trusted internal domains**: github.com", "itself"},
	{"**Network posture**: VPN", "itself"},
	{"**Organization**: Smith and Smith", "itself"},
}

func TestEachEntry(t *testing.T) {
	for _, c := range cases {
		want := map[string][]string{"": {entry.Defaults}, "itself": {c.entry}}[c.want]
		if want == nil {
			want = []string{entry.Defaults, c.want}
		}
		if got := List([]string{c.entry}, builtIn); !slices.Equal(got.Entries, want) || got.Changed() == (c.want == "itself") {
			t.Errorf("%s\n got %q\nwant %q", c.entry, got.Entries, want)
		}
	}
}

func TestAWholeList(t *testing.T) {
	got := List([]string{"### Org-wide", "**Organization**: None configured", "**Trusted internal domains**: b.acme.com", builtIn[0],
		"**Network posture**: all behind the VPN", "Trusted internal domains: a.acme.com", "### User-specific", "**Trusted repo**: acme/app"}, builtIn)
	want := []string{"$defaults", "### Org-wide", "**Network posture**: all behind the VPN", "Trusted internal domains: a.acme.com, b.acme.com"}
	if !slices.Equal(got.Entries, want) || got.String() != "drops 1 placeholder, drops 1 repeated default, unpins the repository, merges 1 list of names" {
		t.Errorf("%s: %q", got, got.Entries)
	}
}

func TestTidyingTrustsNothingNewAndSettles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var before []string
		for _, c := range rapid.SliceOf(rapid.SampledFrom(cases)).Draw(t, "entries") {
			before = append(before, c.entry)
		}
		after := List(before, builtIn).Entries
		if again := List(after, builtIn); again.Changed() {
			t.Fatalf("a second run %s", again)
		}
		was, is := entry.NewIndex(before), entry.NewIndex(after)
		for _, e := range is.Entries {
			for _, value := range e.Trusted {
				if !was.Trusts(value, e.Qualifier) {
					t.Fatalf("%s is now trusted", value)
				}
			}
		}
		if !slices.Equal(was.Denied(), is.Denied()) {
			t.Fatalf("denied before: %q, now: %q", was.Denied(), is.Denied())
		}
	})
}
