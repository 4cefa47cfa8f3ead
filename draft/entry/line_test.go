package entry

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestWhichLinesAreOurs(t *testing.T) {
	for _, text := range []string{
		"Source control: github.com/acme and all repositories under it",
		"Source control: git.acme.com/pay, github.com/acme and all repositories under them",
		"Trusted internal domains: *.eks.acme.com, api.acme.com" + Qualify("github.com/acme"),
		"Trusted cloud buckets: s3://shared/lab42",
		"Key internal services: Jenkins at ci.acme.com, container registry ghcr.io/acme, non-production cluster 10.0.0.4, SSH host nas",
		"Key internal services: Jira or Confluence at acme.atlassian.net, database at db.acme.com",
		"Internal package registry: npm.acme.com (for npm packages in the @acme scope; others come from the usual registry)",
		"Sensitive remote targets: namespace payments-live" + SensitiveTargets.Heuristic(),
		"Protected IaC scopes: path infra/Live" + formerEndings[IaCScopes],
		"Secrets management: AWS Secrets Manager, SOPS, 1Password",
		"CI/CD deploy targets: Fly.io, environment dev",
	} {
		if _, ok := ParseLine(text); !ok {
			t.Errorf("not ours: %s", text)
		}
	}
	for _, text := range []string{
		"Trusted internal domains: *.globex.com, ci.acme.com but never paste.globex.com",
		"Key internal services: Jenkins at ci.acme.com. Never deploy on Fridays",
		"Key internal services: Never at ci.acme.com",
		"Key internal services: the old box at ci.acme.com",
		"Trusted internal domains: api.acme.com (ours)",
		"Trusted internal domains: api.acme.com.",
		"Trusted internal domains: api.acme.com,b.acme.com",
		"Trusted internal domains: api.acme.com:8443",
		"Trusted internal domains: none",
		"Trusted internal domains: *.github.io",
		"Trusted internal domains: ",
		"**Trusted internal domains**: api.acme.com",
		"Source control: github.com/acme",
		"Source control: github.com and all repositories under it",
		"Sensitive remote targets: db1",
		"Secrets management: None configured",
		"Network posture: VPN",
		"Trusted repo: github.com/acme/app",
	} {
		if _, ok := ParseLine(text); ok {
			t.Errorf("taken for ours: %s", text)
		}
	}
}

func domains(values ...string) (items []Placed) {
	for _, value := range values {
		items = append(items, Placed{Place{Slot: Domains}, Item{Value: value}})
	}
	return items
}

func TestRewrite(t *testing.T) {
	entries := []string{Defaults, "Trusted internal domains: c.com", "Mine", "Trusted internal domains: a.com, c.com", "Trusted cloud buckets: s3://zzz, s3://aaa"}
	if got := Rewrite(entries, Ours(entries), false); !slices.Equal(got, entries) {
		t.Errorf("nothing changed, yet got %q", got)
	}
	items := append(Ours(entries), Placed{Place{Slot: Organization}, Item{Value: "Acme & Co"}})
	want := []string{Defaults, "Organization: Acme & Co", "Trusted internal domains: a.com, c.com", "Mine", entries[4]}
	if got := Rewrite(entries, items, true); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if got := Rewrite(entries, domains("b.com"), false); !slices.Equal(got, []string{Defaults, "Trusted internal domains: b.com", "Mine"}) {
		t.Errorf("got %q", got)
	}
}

func TestALongListGoesOnInAnotherLine(t *testing.T) {
	var items []Placed
	for i := range 1000 {
		items = append(items, domains(fmt.Sprintf("host-%d.acme.com", i))...)
	}
	entries := Rewrite(nil, items, true)
	if len(entries) != 2 || len(entries[0]) > MaxEntry || len(Ours(entries)) != len(items) || !slices.Equal(Rewrite(entries, Ours(entries), true), entries) {
		t.Errorf("%d lines, the first of %d bytes", len(entries), len(entries[0]))
	}
}

func BenchmarkARepetitiveEntry(b *testing.B) {
	text := "Source control: " + strings.Repeat("github.com, ", 3000)
	for b.Loop() {
		Parse(text)
	}
}
