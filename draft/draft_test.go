package draft

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"automode-setup/draft/entry"
	"automode-setup/draft/memory"
	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

// The same cases every time; -rapid.seed picks others.
func init() { _ = flag.Set("rapid.seed", "1") }

var values = strings.Fields(`acme.com api.acme.com a.api.acme.com ci.acme.com db-prod.acme.com x.acme.io staging.other.net other.net
	db.corp.internal github.com/acme ghcr.io/acme github.com/other quay.io/acme s3://acme-data s3://logs-prod acme.jfrog.io buildbox
	10.0.0.1 api.stripe.com api.example.com acme.com.evil.net`)

func drawProject(t *rapid.T) finding.Project {
	p := finding.Project{Name: "app"}
	if remote := rapid.SampledFrom([]string{"", "https://github.com/acme/app", "https://git.acme.com/team/app"}).Draw(t, "remote"); remote != "" {
		p.Remote = name.Repository(remote)
		p.Findings = []finding.Finding{{Name: p.Remote, Role: finding.Remote, Origin: finding.Config}, finding.Of(finding.Cloud, "AWS")}
		p.Findings[1].Origin = finding.Config
	}
	for range rapid.IntRange(0, 12).Draw(t, "findings") {
		p.Findings = append(p.Findings, finding.Finding{
			Name:     name.Parse(rapid.SampledFrom(values).Draw(t, "value")),
			Role:     rapid.SampledFrom([]finding.Role{finding.Mention, finding.Listed, finding.Fetch, finding.Setting, finding.Image, finding.Ingress, finding.Push}).Draw(t, "role"),
			Origin:   finding.Origin(rapid.IntRange(0, int(finding.Command)).Draw(t, "origin")),
			Stage:    finding.Stage(rapid.IntRange(0, 2).Draw(t, "stage")),
			Internal: rapid.IntRange(0, 5).Draw(t, "internal") == 0,
			Count:    rapid.IntRange(0, 1).Draw(t, "count"),
		})
	}
	return p
}

func TestAProjectProvesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := NewSurvey([]finding.Project{drawProject(t), drawProject(t)}, nil).Build(Input{})
		for _, f := range d.Facts {
			if f.Status == Proven || f.Backed || len(f.Evidence) == 0 {
				t.Fatalf("%+v", f)
			}
		}
	})
}

func trusted(facts []Fact) (all []string) {
	for _, f := range facts {
		if f.Slot.Trusts() {
			all = append(all, f.Value)
		}
	}
	return slices.Sorted(slices.Values(all))
}

func TestConfirmingProvesWhatIsLikelyAndSavesItOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		survey := NewSurvey([]finding.Project{drawProject(t)}, nil)
		cold := survey.Build(Input{})
		in := Input{Claims: cold.ToConfirm()}
		proven := survey.Build(in).With(Proven)
		if got, want := trusted(proven), trusted(cold.With(Likely)); !slices.Equal(got, want) {
			t.Fatalf("%v proves %v, want %v", in.Claims, got, want)
		}
		in.Entries = Answers{Accept: proven}.Apply(nil, &in.Memory)
		if again := survey.Build(in).With(Proven); len(again) > 0 {
			t.Fatalf("%q leaves %+v to save", in.Entries, again)
		}
	})
}

func TestALongListGoesOnInAnotherLine(t *testing.T) {
	var facts []Fact
	for i := range 1000 {
		facts = append(facts, Typed(entry.Domains, fmt.Sprintf("host-%d.acme.com", i), ""))
	}
	var m memory.Memory
	entries := add(add(nil, &m, facts[:600]), &m, facts)
	if len(entries) != 2 || len(entries[0]) > MaxEntry || strings.Count(strings.Join(entries, ""), "host-") != len(facts) {
		t.Errorf("%d lines, the first of %d bytes", len(entries), len(entries[0]))
	}
}

func TestWhatIsSuggested(t *testing.T) {
	live := func(value string, role finding.Role, stage finding.Stage) finding.Finding {
		return finding.Finding{Name: name.Parse(value), Role: role, Stage: stage, Origin: finding.Config}
	}
	for _, c := range []struct {
		want     Status
		findings []finding.Finding
	}{
		{Likely, []finding.Finding{live("app.unrelated.net", finding.Ingress, 0)}},
		{Likely, []finding.Finding{live("acmeprod.azurecr.io", finding.Image, 0)}},
		{Likely, []finding.Finding{live("api.getacme.com", finding.Setting, 0)}},
		{Likely, []finding.Finding{live("jenkins.unrelated.net", finding.Setting, 0)}},
		{Possible, []finding.Finding{live("api.unrelated.net", finding.Setting, finding.Production)}},
		{Possible, []finding.Finding{live("acme.unrelated.net", finding.Setting, 0)}},
		{Possible, []finding.Finding{live("nexus.unrelated.net", finding.Packages, 0)}},
		{Possible, []finding.Finding{live("quay.io/unrelated", finding.Image, finding.Production)}},
		{Possible, []finding.Finding{live("s3://unrelated-prod", finding.Fetch, finding.Production)}},
		{Possible, []finding.Finding{live("602401143452.dkr.ecr.eu-west-1.amazonaws.com", finding.Image, 0)}},
		{Possible, []finding.Finding{live("staging.stripe.com", finding.Login, finding.NonProduction)}},
		{Possible, []finding.Finding{live("api.sandbox.pay.net", finding.Setting, finding.NonProduction), live("api.pay.net", finding.Setting, finding.Production),
			live("www.sandbox.pay.net", finding.Setting, finding.NonProduction), live("www.pay.net", finding.Setting, finding.Production)}},
	} {
		d := NewSurvey([]finding.Project{{Name: "shop", Remote: name.Parse("github.com/acme"), Findings: c.findings}}, nil).Build(Input{})
		if i := slices.IndexFunc(d.Facts, func(f Fact) bool { return f.Key() == c.findings[0].Name.Value }); d.Facts[i].Status != c.want {
			t.Errorf("%s is %s: %s", d.Facts[i].Value, d.Facts[i].Status, d.Facts[i].Reason)
		}
	}
}
