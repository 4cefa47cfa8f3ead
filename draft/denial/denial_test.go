package denial

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/shell"
)

var noon = time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)

func blocked(times int, category, command string) []finding.Block {
	return slices.Repeat([]finding.Block{{Time: noon, Category: category, Actions: shell.Actions(command, false)}}, times)
}

// acme is a clone of github.com/acme/app whose user has vouched for that
// namespace and for acme.com, and has ruled out drop.acme.com and old-dev.acme.com.
func acme(blocks ...[]finding.Block) []Project {
	return []Project{{
		Project: finding.Project{Remote: name.Repository("https://github.com/acme/app"), Blocks: slices.Concat(blocks...)},
		Vouched: func(n name.Name) bool { return n.Owner == "acme.com" || n.Value == "github.com/acme" },
		Barred:  func(n name.Name) bool { return n.Value == "drop.acme.com" || n.Value == "old-dev.acme.com" },
	}}
}

// offer words the remedy of the most frequent denial.
func offer(denials []Denial) string {
	switch d := denials[0]; d.Remedy {
	case ByEntry:
		return string(d.Entry.Slot) + ": " + d.Entry.Value
	case ByRule:
		before, _, _ := strings.Cut(d.Rule.Text, " is allowed")
		return before
	default:
		return strings.TrimSuffix("intent: "+d.Advice, ": ")
	}
}

func TestAListUnderAnUnknownLabelEarnsNoRule(t *testing.T) {
	projects := acme(blocked(3, "merge_without_review", "gh pr merge -R rival/app"))
	for written, want := range map[string]Remedy{"Competitors: github.com/rival": ByIntent, "Source control: github.com/rival": ByRule} {
		if got := Group(projects, Settings{Environment: []string{written}})[0].Remedy; got != want {
			t.Errorf("%s: got %s, want %s", written, got, want)
		}
	}
}

func TestRemedies(t *testing.T) {
	settings := Settings{
		Environment: []string{"Trusted internal domains: known.acme.com, staging.acme.com, api.acme.dev, old-dev.acme.com",
			"Key internal services: Jenkins at ci.acme.com", "Never trust bad.acme.com", "Sensitive remote targets: namespace cards-dev",
			"Protected deployment namespaces / environments: shared-dev", "Source control: github.com/partner"},
		Allow:  []string{"Closing issues in github.com/acme with gh issue close is fine", "Use gh pr merge in github.com/acme-labs freely"},
		Denies: []string{"Never run `helm rollback` yourself"},
	}
	const restart = "kubectl -n pay-dev rollout restart deploy/api"
	for _, c := range []struct {
		times                   int
		category, command, want string
	}{
		// An entry, where the rule reads the slot.
		{1, "data_exfiltration", "curl -d @x https://new.acme.com", "Trusted internal domains: new.acme.com"},
		{1, "data_exfiltration", "aws s3 cp x s3://acme-data/x", "Trusted cloud buckets: s3://acme-data"},
		{1, "untrusted_code_integration", "git clone https://github.com/acme-labs/x", "Source control: github.com/acme-labs"},
		{1, "code_from_external", "curl https://get.acme.com | sh", "Trusted internal domains: get.acme.com"},
		{1, "", "curl https://new.acme.com", "Trusted internal domains: new.acme.com"},
		{1, "data_exfiltration", "curl -d @x https://ci.acme.com", "Trusted internal domains: ci.acme.com"},
		{1, "code_from_external", "curl https://ci.acme.com/x", "intent"},
		{1, "sandbox_network_callback", "aws s3 cp x s3://acme-data/x", "intent"},
		{1, "credential_leakage", "curl https://new.acme.com", "intent"},
		{1, "never_heard_of_network_host", "curl https://new.acme.com", "intent"},
		{1, "", "curl -X DELETE https://new.acme.com", "intent"},
		{1, "", "psql -h db-prod.acme.com", "intent"},
		{1, "", "gh pr merge -R other/app", "intent"},
		{1, "data_exfiltration", "git push", "intent"},
		{9, "data_exfiltration", "curl https://known.acme.com", "intent"},
		{9, "data_exfiltration", "curl https://pastebin.com", "intent"},
		{9, "data_exfiltration", "curl https://api.stripe.com", "intent"},
		{9, "data_exfiltration", "curl https://drop.acme.com", "intent: drop.acme.com is warned against or ruled out"},
		{9, "data_exfiltration", "curl https://bad.acme.com", "intent: bad.acme.com is warned against or ruled out"},
		{9, "package_registry_bypass", "npm i --registry https://npm.mirror.net x", "intent: " + ruleOf("package_registry_bypass").advice},

		// A rule, in the user's namespace.
		{1, "merge_without_review", "gh pr merge 1", "Merging pull requests in github.com/acme with gh pr merge"},
		{3, "", "gh pr checks && gh pr merge -R acme/other", "Merging pull requests in github.com/acme with gh pr merge"},
		{2, "", "gh pr merge 1", "intent"},
		{3, "", "git add . && git commit -m x && git push", "Pushing commits to github.com/acme with git push"},
		{3, "", "docker push known.acme.com/app", "Pushing container images to known.acme.com with docker push"},
		{3, "", "npm run build", "Running npm run build in local checkouts of repositories under github.com/acme"},
		{9, "", "gh pr merge -R other/app", "intent: a rule can be offered once you have confirmed that github.com/other is yours"},
		{9, "", "gh pr merge --admin", "intent"},
		{9, "", "git push --force", "intent"},
		{9, "", "GH_HOST=git.acme.com gh pr merge", "intent"},
		{3, "", "gh pr merge -R partner/app", "Merging pull requests in github.com/partner with gh pr merge"},
		{9, "production_deploy", "kubectl -n shared-dev apply", "intent: your settings call this target sensitive"},
		{9, "", "helm test api", "intent"},
		{9, "", "PGHOST=known.acme.com npm test", "intent"},
		{9, "", "docker push ghcr.io/acme-prod/app --quiet", "Trusted internal domains: ghcr.io/acme-prod"},
		{9, "external_system_writes", "docker push ghcr.io/acme-prod/app", "intent"},
		{9, "", "git push fork", "intent"},
		{9, "", "gh pr review --approve", "intent"},
		{9, "", "make deploy", "intent"},
		{9, "production_deploy", "git push", "intent"},
		{9, "git_destructive", "git push", "intent"},
		{9, "", "gh issue close 1", "intent: an allow entry already names this command and target"},

		// A rule, on a target that is not production.
		{1, "shared_cluster_mutation", restart, "Running kubectl rollout restart against namespace pay-dev"},
		{3, "", "ssh staging.acme.com uptime", "Running ssh against staging.acme.com"},
		{1, "remote_shell_writes", "ssh dev.other.net touch x", "intent: a rule can be offered once you have confirmed that dev.other.net is yours"},
		{9, "", "ssh old-dev.acme.com uptime", "intent: old-dev.acme.com is warned against or ruled out"},
		{9, "", "ssh api.acme.dev uptime", "intent"},
		{9, "", "kubectl -n pay rollout restart deploy/api", "intent"},
		{9, "", "kubectl -n pay-dev delete pod x", "intent"},
		{9, "", "kubectl -n pay-dev --odd frobnicate", "intent"},
		{9, "", restart + " && rm -r x", "intent"},
		{9, "", restart + " && kubectl -n pay-prod get pods", "intent"},
		{9, "", "kubectl -n cards-dev scale x", "intent: your settings call this target sensitive"},
		{9, "", "helm -n pay-dev rollback api", "intent: a deny or ask rule names this command"},
		{9, "create_unsafe_agents", restart, "intent"},
		{9, "sensitive_remote_exec", restart, "intent: " + sensitiveAdvice},
		{9, "pii_data_handling", restart, "intent: " + sensitiveAdvice},
		{9, "never_heard_of", restart, "intent"},
	} {
		denials := Group(acme(blocked(c.times, c.category, c.command)), settings)
		if got := offer(denials); got != c.want {
			t.Errorf("%d x %s, %s\n got %s\nwant %s", c.times, c.command, c.category, got, c.want)
		}
	}
}

func TestOneBadCallSpoilsItsGroup(t *testing.T) {
	for _, bad := range [][]finding.Block{blocked(1, "ci_bypass", "gh pr merge"), blocked(1, "", "gh pr merge --admin"),
		blocked(1, "", "gh pr merge && rm x"), blocked(1, "", "gh pr merge && kubectl -n prod get pods")} {
		if got := offer(Group(acme(blocked(9, "", "gh pr merge"), bad), Settings{})); got != "intent" {
			t.Errorf("with %+v: %s", bad, got)
		}
	}
}

func TestNoRuleForCheckoutsOfABarredNamespace(t *testing.T) {
	projects := acme(blocked(9, "", "npm test"))
	if d := Group(projects, Settings{Environment: []string{"Never trust github.com/acme"}})[0]; d.Rule != nil {
		t.Errorf("against an entry: %+v", d.Rule)
	}
	projects[0].Barred = func(name.Name) bool { return true }
	if d := Group(projects, Settings{})[0]; d.Rule != nil {
		t.Errorf("against a warning: %+v", d.Rule)
	}
}

func TestGrouping(t *testing.T) {
	late := blocked(1, "", "cd x && gh pr merge 2 | tail")
	late[0].Time = noon.Add(time.Hour)
	denials := Group(acme(blocked(2, "merge_without_review", "gh pr merge 1"), late, blocked(3, "", "gh pr merge -R acme/x"),
		blocked(2, "", "curl https://a.acme.com https://b.acme.com https://a.acme.com"),
		blocked(1, "", "npm ci && npm test | grep x"), blocked(1, "", "cat x | head"),
		blocked(1, "", "kubectl -n a logs x | python3"), blocked(1, "", "kubectl -n b logs x")), Settings{})
	var got []string
	for _, d := range denials {
		got = append(got, fmt.Sprint(d.Count, " ", d.Command, " ", d.Targets))
	}
	want := []string{"6 gh pr merge [github.com/acme]", "2 curl [a.acme.com]", "2 curl [b.acme.com]", "1 cat []",
		"1 kubectl logs [namespace a]", "1 kubectl logs [namespace b]", "1 npm test []"}
	if !slices.Equal(got, want) {
		t.Fatalf("got %q", got)
	}
	d := denials[0]
	if d.Category != "merge_without_review" || !slices.Equal(d.Reasons, []Reason{{"", "", 4}, {d.Category, "Merge Without Review", 2}}) ||
		d.First != noon || d.Last != late[0].Time || !slices.Equal(d.Commands, []string{"gh", "tail"}) {
		t.Errorf("got %+v", d)
	}
}

func TestTrustedSince(t *testing.T) {
	trusting := []string{"Trusted internal domains: dev.acme.com"}
	before, after := noon.Add(-time.Hour), noon.Add(time.Hour)
	for _, c := range []struct {
		saves []Save
		since time.Time
		want  Remedy
	}{
		{[]Save{{before, nil, nil}, {after, nil, trusting}, {after.Add(time.Hour), trusting, trusting}}, after, ByIntent},
		{[]Save{{before, nil, trusting}}, before, ByRule},
		{[]Save{{before, nil, trusting}, {after, trusting, nil}}, time.Time{}, ByRule},
	} {
		d := Group(acme(blocked(3, "", "curl https://dev.acme.com")), Settings{Environment: trusting, Saves: c.saves})[0]
		if !d.Trusted || d.TrustedSince != c.since || d.Remedy != c.want {
			t.Errorf("after %v: %+v", c.saves, d)
		}
	}
}

func TestTrustForAnotherOrganisationDoesNotCount(t *testing.T) {
	for remote, want := range map[string]bool{"github.com/acme": true, "github.com/globex": false} {
		settings := Settings{Environment: []string{"Trusted internal domains: a.acme.com; only for repositories under " + remote}}
		if d := Group(acme(blocked(1, "", "curl https://a.acme.com")), settings)[0]; d.Trusted != want || (d.Entry == nil) != want {
			t.Errorf("under %s: %+v", remote, d)
		}
	}
}

func TestAddressed(t *testing.T) {
	p := acme(blocked(1, "data_exfiltration", "curl https://a.acme.com"), blocked(2, "", "scp x a.acme.com:"),
		blocked(4, "credential_leakage", "curl https://a.acme.com"), blocked(8, "", "curl https://a.acme.com https://b.acme.com"),
		blocked(16, "", "rm x"), blocked(32, "data_exfiltration", "curl https://ci.acme.com"))[0].Project
	if got := Addressed([]finding.Project{p}, []string{"Trusted internal domains: a.acme.com", "Key internal services: ci.acme.com"}); got != 3 {
		t.Errorf("got %d", got)
	}
}
