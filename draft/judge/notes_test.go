package judge

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"automode-setup/draft/entry"
)

// notesIn lists a slot's notes. One that is only offered ends in a question mark.
func notesIn(p *Project, slot entry.Slot) string {
	var notes []string
	for _, n := range p.Notes {
		if n.Slot == slot {
			notes = append(notes, strings.TrimSpace(n.Kind+" "+n.Value)+map[bool]string{false: "?"}[n.Strong])
		}
	}
	return strings.Join(notes, ", ")
}

func wantNotes(t *testing.T, slot entry.Slot, cases map[string]string) {
	t.Helper()
	for scene, want := range cases {
		if got := notesIn(judged(scene), slot); got != want {
			t.Errorf("%s: %s is %q, want %q", scene, slot, got, want)
		}
	}
}

func TestProductionTargets(t *testing.T) {
	wantNotes(t, entry.SensitiveTargets, map[string]string{
		"cdn.acme.com prod":                                                 "cdn.acme.com?",
		"acme.com prod ssh":                                                 "acme.com",
		"a1.gr7.eu-west-1.eks.amazonaws.com prod":                           "a1.gr7.eu-west-1.eks.amazonaws.com",
		"api.acme.com; api-live.acme.com":                                   "api-live.acme.com, api.acme.com?",
		"www.acme.com docs; acme.com docs":                                  "",
		"api.acme.com; api-qa.acme.com blocked":                             "api.acme.com?",
		"api.acme.com docs prod; api.acme.com staging":                      "api.acme.com?",
		"nas.acme.com push":                                                 "nas.acme.com?",
		"www.acme.com code; db-dev.acme.com":                                "",
		"api.acme.com docs code; db-dev.acme.com":                           "",
		"api.production.acme.com":                                           "",
		"acme.github.io prod":                                               "",
		"api.acme.com prod personal":                                        "api.acme.com",
		"10.0.0.4 docs prod; vouched 10.0.0.4":                              "10.0.0.4?",
		"pay namespace push":                                                "",
		"x-live account":                                                    "",
		"api.acme.com prod":                                                 "api.acme.com",
		"api.prd.acme.com docs":                                             "api.prd.acme.com",
		"db-prod1.acme.com":                                                 "db-prod1.acme.com",
		"api.acme.com; api-staging.acme.com":                                "api.acme.com",
		"www.acme.com staging; staging.acme.com":                            "www.acme.com?",
		"api.acme.com claude.md prod":                                       "api.acme.com",
		"api.acme.com docs; api.dev.acme.com docs":                          "api.acme.com?",
		"api.acme.com docs prod":                                            "api.acme.com?",
		"api.acme.com prod; api.acme.com staging":                           "api.acme.com?",
		"api.acme.com ingress":                                              "api.acme.com?",
		"api.acme.com code; db-dev.acme.com":                                "api.acme.com?",
		"api.acme.com; Kubernetes platform":                                 "api.acme.com?",
		"api.acme.com; db.acme.com staging":                                 "api.acme.com?",
		"api.acme.com docs; db-dev.acme.com":                                "",
		"api.acme.com":                                                      "",
		"api.acme.com docs; api-prod.acme.com":                              "",
		"api.acme.com staging; api.acme.com":                                "api.acme.com?",
		"api.acme.com staging":                                              "",
		"api-staging.acme.com prod":                                         "",
		"api.prod.acme.com":                                                 "",
		"api.globex.com prod":                                               "",
		"api.globex.com prod; vouched globex.com":                           "api.globex.com",
		"api.prd.acme.com blocked; www.acme.com staging":                    "",
		"r.acme.com image prod; npm.acme.com npm prod; acme.slack.com prod": "",

		"pay-live namespace":                        "namespace pay-live",
		"pay namespace prod":                        "namespace pay",
		"pay namespace; pay-staging namespace":      "namespace pay",
		"pay namespace prod; pay namespace staging": "namespace pay?",
		"pay namespace":                             "",
		"pay-prod namespace":                        "",
		"monitoring namespace prod":                 "",
		"external namespace prod":                   "",
		"pay-live namespace blocked":                "",
		"eu-prd context":                            "cluster eu-prd",
		"210987654321 account aws prod":             "AWS account 210987654321",
		"210987654321 account aws":                  "",
	})
}

func TestSensitiveData(t *testing.T) {
	wantNotes(t, entry.SensitiveData, map[string]string{
		"acmeint.queue.core.windows.net; acmeprod.queue.core.windows.net": "acmeprod.queue.core.windows.net",
		"vault.acme.com prod":                  "vault.acme.com",
		"s3://acme-prod":                       "s3://acme-prod",
		"db.acme.com database prod":            "db.acme.com",
		"www.acme.com docs personal":           "",
		"crm.acme.com docs personal":           "crm.acme.com?",
		"s3://acme-dev docs personal":          "s3://acme-dev",
		"crm-dev.acme.com claude.md personal":  "crm-dev.acme.com",
		"s3://acme-staging; api.acme.com prod": "",
	})
	wantNotes(t, entry.SensitiveTargets, map[string]string{"s3://acme-logs prod; db.acme.com database prod": ""})
}

func TestOtherSlotsOfProduction(t *testing.T) {
	wantNotes(t, entry.IaCScopes, map[string]string{"infra/prd path push; config/prd.yml path; infra/prod path push": "path config/prd.yml?, path infra/prd"})
	wantNotes(t, entry.Namespaces, map[string]string{"dev environment; prod environment; prd environment; pay-live namespace": "environment prd"})
}

func TestALargeEstateGetsShortLines(t *testing.T) {
	many := func(format string, n int) (scene string) {
		for i := range n {
			scene += fmt.Sprintf(format+";", 'a'+i)
		}
		return scene
	}
	wantNotes(t, entry.SensitiveTargets, map[string]string{
		many("%c.eu.prd.acme.com", 4):                           "*.prd.acme.com",
		many("%c.prd.acme.com docs prod", 3) + "z.prd.acme.com": "*.prd.acme.com",
		many("%c-prd.acme.com", 4):                              "a-prd.acme.com, b-prd.acme.com, c-prd.acme.com, d-prd.acme.com",
		many("%c.acme.com", 9) + "z.acme.com prod":              "a.acme.com?, b.acme.com?, c.acme.com?, d.acme.com?, e.acme.com?, f.acme.com?, g.acme.com?, h.acme.com?, i.acme.com?, z.acme.com",
		many("%c.prd.acme.com", 2):                              "a.prd.acme.com, b.prd.acme.com",
	})
	wantNotes(t, entry.SensitiveData, map[string]string{many("s3://acme-prod-%c", 4): "s3://acme-prod-*", many("s3://prod-acme-%c", 4): "s3://prod-acme-*"})

	p := judged(many("%c.acme.com prod", 20) + "y.acme.com prod ingress; z.acme.com prod ssh")
	if got := notesIn(p, entry.SensitiveTargets); !strings.HasPrefix(got, "z.acme.com, y.acme.com, a.acme.com?") {
		t.Errorf("got %s", got)
	}
	if got := notesIn(judged(many("s3://acme-%c prod", 20)+many("%c.acme.com prod", 20)), entry.SensitiveData); strings.Count(got, "?") != 20-maxStrong {
		t.Errorf("got %s", got)
	}
	if got := notesIn(judged(many("%c.acme.com prod ssh", 20)), entry.SensitiveTargets); strings.Count(got, "?") != 20-maxStrong {
		t.Errorf("got %s", got)
	}
	if got := notesIn(judged(many("%c.prd.acme.com database personal", 20)), entry.SensitiveData); strings.ContainsAny(got, "?*") {
		t.Errorf("what holds personal data was shortened: %s", got)
	}
}

func TestOrganisation(t *testing.T) {
	wantNotes(t, entry.Organization, map[string]string{
		"remote https://git.gmail.com/team/x; email gmail.com": "team?",
		"remote http://box/me/x":                               "",
		"remote https://github.com/acme/x; email globex.com":   "acme",
		"":                                   "acme",
		"remote https://forge.net/acme/x":    "acme",
		"remote https://acme.ghe.com/team/x": "acme",
		"remote https://git.acme.com/team/x; email acme.com":   "acme",
		"remote https://git.hostco.net/team/x; email acme.com": "team?",
		"remote https://git.hostco.net/shop":                   "",
		"remote http://10.0.0.4/me/x":                          "",
		"no-remote":                                            "",
	})
}

func TestCloudsAndVaults(t *testing.T) {
	wantNotes(t, entry.Clouds, map[string]string{
		"gs://acme-a; gs://acme-a warned":                     "",
		"s3://acme-a; s3://acme-b; AWS cloud":                 "AWS",
		"gs://acme-a":                                         "GCP",
		"gs://acme-a docs; gs://globex fetch; AWS cloud docs": "",
	})
	wantNotes(t, entry.Secrets, map[string]string{"vault.acme.com": "HashiCorp Vault", "vault.acme.com docs": ""})
}

func TestACompanysOwnCommand(t *testing.T) {
	wantNotes(t, entry.CLIs, map[string]string{
		"acmectl program claude.md":                      "acmectl",
		"WebFetch program ran often":                     "",
		"acmectl program ran":                            "acmectl",
		"shipit program docs internal":                   "shipit",
		"shipit program ran often":                       "shipit?",
		"shipit program ran":                             "",
		"acmectl program opt-in often":                   "acmectl",
		"acme_deploy program":                            "",
		"acmectl program blocked":                        "",
		"kubectl program ran often; acme.sh program ran": "",
	})
	if got := judged("helm program; kubectl program ran; flux program docs; rm program blocked").Tools; !slices.Equal(got, []string{"helm", "kubectl"}) {
		t.Errorf("Tools is %v", got)
	}
}
