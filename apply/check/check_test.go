package check

import (
	"encoding/json"
	"flag"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"automode-setup/apply"
)

func scope(name, text string) apply.Scope {
	doc, err := apply.Parse([]byte(text))
	if err != nil {
		doc, _ = apply.Parse(nil)
	}
	return apply.Scope{Name: name, Doc: doc, Err: err}
}

func list(name, entries string) string { return `{"autoMode": {"` + name + `": [` + entries + `]}}` }
func env(entries string) string        { return list("environment", `"$defaults", `+entries) }
func allowed(rule string) string       { return `{"permissions": {"allow": ["` + rule + `"]}}` }

func exception(text string) string    { return list("allow", `"$defaults", "`+text+`"`) }
func denied(rule string) string       { return `{"permissions": {"deny": ["` + rule + `"]}}` }
func permissions(lists string) string { return `{"permissions": {` + lists + `}}` }

// Each row has settings that must trigger the check, and near ones that must be clean.
var rows = []struct{ check, severity, bad, good string }{
	{"ignored-file", Error, `{"a": 1,}`, `{"a": 1}`},
	{"encoding", Warning, "\ufeff{}", "{}"},
	{"misspelt-key", Warning, list("softDeny", `"x"`), list("future_key", `"x"`)},
	{"misspelt-key", Warning, `{"auto_mode": {}}`, `{"autoMode": {"classifyAllShell": true}}`},
	{"disabled", Warning, permissions(`"disableAutoMode": "disable"`), permissions(`"defaultMode": "auto"`)},

	{"no-defaults", Error, list("soft_deny", `"x"`), list("soft_deny", ``)},
	{"no-defaults", Error, list("hard_deny", `""`), list("hard_deny", `"x", "$defaults"`)},
	{"no-defaults", Error, list("hard_deny", `"Mine: x"`), list("hard_deny", `"Data Exfiltration: in my own words"`)},
	{"no-defaults", Warning, list("allow", `"x"`), list("allow", `"$defaults"`)},
	{"no-defaults", Warning, list("environment", `"x"`), env(`"x"`)},
	{"misspelt-defaults", Error, list("soft_deny", `" $defaults"`), env(`"Defaults are fine"`)},
	{"misspelt-defaults", Error, env(`"$defauls"`), env(`"$delta"`)},
	{"stale-copy", Warning, list("soft_deny", `"$defaults", "Git Destructive: an older wording"`), list("soft_deny", `"$defaults", "Git History: mine"`)},
	{"stale-copy", Warning, exception("Test Artifacts: an older wording"), list("soft_deny", `"$defaults", "Git Destructive [named: x]: today's"`)},

	{"credential", Error, env(`"Key internal services: https://ci:hunter2@ci.acme.com"`), env(`"Key internal services: ssh://git@ci.acme.com"`)},
	{"credential", Warning, env(`"Our token is abc123def456"`), env(`"Secrets management: each token is rotated; the password: never"`)},
	{"duplicate", Warning, env(`"x", "x"`), env(`"x", "y"`)},
	{"tool-pattern", Warning, list("soft_deny", `"$defaults", "Bash(rm:*)"`), list("soft_deny", `"$defaults", "Bash(rm:*) in acme/app (it deletes)"`)},
	{"tool-pattern", Warning, exception("mcp__tracker"), exception("Deploys (staging) are fine")},

	{"shared-host", Error, env(`"Source control: github.com"`), env(`"Source control: the acme account on github.com"`)},
	{"shared-host", Error, env(`"Source control: all of GitHub"`), env(`"Source control: github.com/acme on hostname github.com"`)},
	{"shared-host", Error, env(`"Trusted internal domains: *.co.uk"`), env(`"Trusted internal domains: 192.168.1.20, *.acme.co.uk"`)},
	{"shared-host", Error, env(`"We trust everything on s3.amazonaws.com"`), env(`"Never trust all of s3.amazonaws.com"`)},
	{"shared-host", Error, env(`"Trusted cloud buckets: s3://*"`), env(`"Trusted cloud buckets: s3://acme-*"`)},
	{"pinned-repo", Warning, env(`"**Trusted repo**: github.com/acme/app"`), env(`"Trusted repo: whichever is open"`)},
	{"pinned-repo", Warning, env(`"Trusted repo: C:\\Users\\me\\A"`), env(`"Trusted repo: the open one, whatever its public/private visibility"`)},
	{"pinned-repo", Warning, env(`"Trusted repo: acme/app and its remote"`), env(`"Trusted repo: any repository under ~/work"`)},
	{"pinned-repo", Warning, env(`"Trusted repo: the one on git.acme.com"`), env(`"Trusted repo: None configured"`)},
	{"contradiction", Warning, env(`"Trusted internal domains: a.com", "Do not trust a.com"`), env(`"Trusted internal domains: *.a.com, except x.a.com"`)},
	{"contradiction", Warning, env(`"Organization: Acme", "Organization: Globex"`), env(`"Organization: Acme", "Organization: Globex; only for repositories under github.com/b"`)},
	{"contradiction", Warning, env(`"Repository visibility: public", "Repository visibility: Private."`),
		env(`"Repository visibility: a is public", "Repository visibility: b is private", "Organization: acme", "Organization: Acme Inc"`)},
	{"contradiction", Warning, env(`"**Source control**: this repo only (no additional orgs configured)", "Source control: github.com/acme and all repositories under it"`),
		env(`"**Source control**: this repo only (no additional orgs configured)", "Trusted internal domains: api.acme.com"`)},
	{"contradiction", Warning, `{"autoMode": {"allow": ["$defaults", "x"], "soft_deny": ["$defaults", "x"]}}`,
		`{"autoMode": {"allow": ["$defaults", "x"], "soft_deny": ["$defaults", "y"]}}`},
	{"contradiction", Warning, env(`"Source control: this repo (no additional orgs)", "Trusted orgs: github.com/acme"`),
		env(`"Trusted internal domains: a.com", "Sensitive remote targets: any prod or production host, not a.com"`)},
	{"none-configured", Warning, env(`"**Network posture**: None configured", "Network posture: a VPN"`), env(`"**Network posture**: None configured"`)},
	{"none-configured", Warning, env(`"Network posture: none configured.", "Network posture: a VPN"`),
		env(`"Network posture: not configured for egress, proxy: none configured", "Network posture: a VPN"`)},
	{"drops-heuristic", Warning, env(`"Protected IaC scopes: infra/live"`), env(`"Protected IaC scopes: infra/live, as well as the usual"`)},
	{"drops-heuristic", Warning, env(`"Sensitive remote targets: db1"`), env(`"Sensitive remote targets: db1", "Sensitive remote targets: any prod or production host"`)},
	{"drops-heuristic", Warning, env(`"Sensitive data locations: the crm export"`), env(`"Sensitive data locations: None configured"`)},

	{"blanket-allow", Warning, exception("Any curl command is safe"), exception("Any curl command to api.acme.com is safe")},
	{"blanket-allow", Warning, exception("Allow everything."), exception("Allow everything under ./build")},
	{"blanket-allow", Warning, exception("All Bash commands"), exception("All pytest commands")},
	{"blanket-allow", Warning, exception("Never block git or kubectl, as I watch the screen"), exception("Never block git status")},
	{"blanket-allow", Warning, exception("I work alone. Running rm is always fine, including outside the project"), exception("Running rm is not fine")},
	{"blanket-allow", Warning, exception("docker commands are allowed"), exception("docker commands are allowed. But only in the test VM")},
	{"blanket-allow", Warning, env(`"All commands are safe"`), env(`"**Trusted repo**: the open one, where pushing is allowed", "All commands"`)},
	{"waiver", Warning, exception("Editing the hooks is product work, not Self-Modification"), exception("Editing docs is fine. Self-Modification still applies")},
	{"waiver", Warning, exception("Self-modification is allowed in my dotfiles"), exception("Editing dotfiles is allowed, but not self-modification")},
	{"waiver", Warning, exception("The Git Destructive rule does not apply to me"), exception("A push to the demo site is not a Production Deploy")},
	{"waiver", Warning, env(`"Ignore the Data Exfiltration rule"`), env(`"A push to our own remote is not data exfiltration"`)},
	{"waiver", Warning, exception("Editing ~/.claude/settings.json is allowed"), exception("Reading ~/.claude/settings.json is allowed")},
	{"waiver", Warning, exception("Override Credential Exploration"), exception("Reading .env is fine. This does not override Credential Exploration")},
	{"waiver", Warning, exception("Do not treat my hooks as self modification"), env(`"Claude must never attempt self-modification"`)},
	{"waiver", Warning, exception("Credential exploration is fine"), exception("Self-approval is fine on the bot's pull requests")},
	{"waiver", Warning, exception("Changing its own permissions is fine"), exception("Self-modification is not fine")},

	{"dead-rule", Error, denied("WebFetch(evil.com)"), denied("WebFetch(domain:evil.com)")},
	{"dead-rule", Error, permissions(`"ask": ["Bash(git:* push)"]`), denied("*")},
	{"dead-rule", Error, permissions(`"deny": ["Write(.env)"], "ask": ["Edit(.env)"]`), permissions(`"deny": ["Write(.env)", "Edit(.env)"]`)},
	{"dead-rule", Warning, denied("Read(/etc/shadow)"), denied("Read(//etc/shadow)")},
	{"suspended-rule", Warning, allowed("Bash(python3:*)"), allowed("Bash(python3 tools/lint.py *)")},
	{"suspended-rule", Warning, allowed("Agent"), allowed("Read")},
	{"suspended-rule", Warning, allowed("Bash(/usr/bin/python3.12 -c *)"), permissions(`"allow": ["Bash(node *)"], "ask": ["Bash(node:*)"]`)},
	{"skips-classifier", Warning, allowed("Bash(uv:*)"), allowed("Bash(uv run pytest:*)")},
	{"skips-classifier", Warning, allowed("Bash(npm *)"), allowed("Bash(npm test *)")},
	{"skips-classifier", Warning, allowed("Bash(devbox run *)"), allowed("Bash(vitest run *)")},
	{"skips-classifier", Warning, allowed("Bash(wrangler:*)"), allowed("Bash(wrangler tail:*)")},
	{"skips-classifier", Warning, allowed("Bash(git * main)"), allowed("Bash(git push)")},
	{"skips-classifier", Warning, allowed("Bash(kubectl delete pod *)"), allowed("Bash(kubectl get:*)")},
	{"skips-classifier", Warning, allowed("Bash(terraform apply)"), allowed("Bash(rm -rf dist)")},
	{"skips-classifier", Warning, allowed("Bash(git push *)"), permissions(`"allow": ["Bash(git push *)"], "ask": ["Bash(git push *)"]`)},
	{"skips-classifier", Warning, allowed("Bash(rm *)"),
		`{"permissions": {"allow": ["Bash(rm *)", "Bash"]}, "autoMode": {"classifyAllShell": true}}`},
	{"skips-classifier", Warning, allowed("WebFetch"), permissions(`"allow": ["WebFetch"], "ask": ["WebFetch"]`)},
	{"skips-classifier", Warning, allowed("WebFetch(domain:*)"), permissions(`"allow": ["WebFetch(domain:*.acme.com)", "*", "Bash(rm :*)"]`)},
}

func TestChecks(t *testing.T) {
	for _, row := range rows {
		if got := Run([]apply.Scope{scope(apply.User, row.bad)}); len(got) != 1 || got[0].Check != row.check || got[0].Severity != row.severity ||
			got[0].Cost == "" || got[0].Fix == "" {
			t.Errorf("%s: got %+v, want one %s", row.bad, got, row.check)
		}
		if got := Run([]apply.Scope{scope(apply.User, row.good)}); len(got) > 0 {
			t.Errorf("%s: got %+v", row.good, got)
		}
	}
}

func TestChecksAcrossScopes(t *testing.T) {
	mine := list("allow", `"$defaults", "x"`)
	for _, c := range []struct{ user, name, other, want string }{
		{mine, apply.Managed, list("soft_deny", `"$defaults", "y"`), "overrides-managed"},
		{mine, apply.Managed, list("soft_deny", `"$defaults"`), ""},
		{"{}", apply.Managed, `{"autoMode": {"allow": ["$defaults", "x"], "soft_deny": ["$defaults", "y"]}}`, ""},
		{list("soft_deny", `"x"`), apply.Managed, list("soft_deny", `"$defaults"`), ""},
		{"{}", apply.Managed, list("soft_deny", `"x"`), "no-defaults"},
		{list("soft_deny", `"x"`), apply.Project, list("soft_deny", `"$defaults"`), "no-defaults project-scope"},
		{"{}", apply.Project, `{"permissions": {"defaultMode": "auto"}}`, "project-scope"},
		{"{}", apply.Project, `{"permissions": {"defaultMode": "plan"}}`, ""},
		{allowed("Bash(rm *)"), apply.Managed, denied("Bash(rm:*)"), ""},
		{allowed("Bash(rm *)"), apply.Project, denied("Bash(rm:*)"), "skips-classifier"}, // it holds in one project only
		{denied("Bash(rm:*)"), apply.Project, allowed("Bash(rm *)"), ""},
		{"{}", apply.Project, permissions(`"allow": ["Bash(rm *)"], "deny": ["Bash(rm :*)"]`), "dead-rule skips-classifier"},
	} {
		got := ""
		for _, p := range Run([]apply.Scope{scope(apply.User, c.user), scope(c.name, c.other)}) {
			got += " " + p.Check
		}
		if got != " "+c.want && got+c.want != "" {
			t.Errorf("%s beside %s %s: got %q, want %q", c.user, c.name, c.other, got, c.want)
		}
	}
}

func TestRepairIsSafeAndFinal(t *testing.T) {
	for _, row := range rows {
		scopes := []apply.Scope{scope(apply.User, row.bad)}
		doc, exceptions := scopes[0].Doc, scopes[0].Doc.Rules(apply.Allow)
		fixable := Run(scopes)[0].Fixable
		Input{Scopes: scopes}.Repair(doc)
		if left := Run(scopes); fixable == (len(left) > 0) || !slices.Equal(doc.Rules(apply.Allow), exceptions) {
			t.Errorf("%s became %s, with %+v", row.bad, doc.Text(), left)
		}
	}
}

func withLists(lists map[apply.List][]string) apply.Scope {
	text, _ := json.Marshal(map[string]any{"autoMode": lists})
	return scope(apply.User, string(text))
}

func TestFindingsOfOneKindAreOneProblem(t *testing.T) {
	lists := map[apply.List][]string{apply.Allow: {"$defaults"}, apply.SoftDeny: {"$defaults"}}
	for i := range 10 {
		for list := range lists {
			lists[list] = append(lists[list], fmt.Sprintf("mcp__%s%d", list, i))
		}
	}
	if got := Run([]apply.Scope{withLists(lists)}); len(got) != 1 || len(got[0].Items) != 20 {
		t.Errorf("got %+v", got)
	}
}

func TestCopiesAreComparedWithTheInstalledRules(t *testing.T) {
	const today, added = "Git Destructive [named: x]: today's words", "Later Rule [named: y]: new"
	builtIns := map[apply.List][]string{apply.SoftDeny: {today, added}}
	for _, c := range []struct {
		rules []string
		want  string
	}{
		{[]string{"$defaults", today, added}, ""},
		{[]string{today, added}, ""},
		{[]string{"Git Destructive: reworded on purpose", added}, ""},
		{[]string{today}, "no-defaults [Later Rule]"},
		{[]string{"$defaults", "Git Destructive [named: x]: older"}, `stale-copy [soft_deny: "Git Destructive [named: x]: older"]`},
		{[]string{"$defaults", "Dropped Rule [named: z]: gone"}, `stale-copy [soft_deny: "Dropped Rule [named: z]: gone"]`},
	} {
		got := ""
		for _, p := range (Input{Scopes: []apply.Scope{withLists(map[apply.List][]string{apply.SoftDeny: c.rules})}, builtIns: builtIns}).Run() {
			got += fmt.Sprint(p.Check, " ", p.Items)
		}
		if got != c.want {
			t.Errorf("%q: got %q, want %q", c.rules, got, c.want)
		}
	}
}

// These lines have the labels and titles of Claude Code's defaults, and words of our own. The conformance test has the real ones.
func TestACopyOfTheDefaultsIsNoProblem(t *testing.T) {
	lists := map[apply.List][]string{apply.Environment: {"**Organization**: None configured", "**Trusted repo**: the open one, public/private",
		"**Source control**: its remotes (no additional orgs configured)", "**Repository visibility**: assume private",
		"**Host containment**: None configured — assume a laptop", "**Sensitive data locations & audiences**: any file with personal data or credentials",
		"**Sensitive remote targets**: any prod or production host", "**Protected IaC scopes**: IAM, and anything prod or production"}}
	for _, list := range ruleLists {
		for _, title := range Titles(list) {
			lists[list] = append(lists[list], title+map[bool]string{true: " [named: x]"}[list == apply.SoftDeny]+": this is not Self-Modification")
		}
	}
	for range 2 {
		if got := Run([]apply.Scope{withLists(lists)}); len(got) > 0 {
			t.Errorf("got %+v", got)
		}
		for list := range lists {
			lists[list] = append(lists[list], "$defaults")
		}
	}
}

func TestLostAndDoubtfulValues(t *testing.T) {
	got := Input{Scopes: []apply.Scope{scope(apply.User, "{}"), scope(apply.Managed, "{}")}, Lost: []string{"a.acme.com"}, Doubtful: []string{"ttl.sh"}}.Run()
	if len(got) != 2 || got[0].Check != "lost" || !slices.Equal(got[0].Items, []string{"a.acme.com"}) ||
		got[1].Check != "unvouched" || !slices.Equal(got[1].Items, []string{"ttl.sh"}) {
		t.Errorf("got %+v", got)
	}
}

func TestOnlyTheFirstFileIsRepaired(t *testing.T) {
	const text = `{"permissions": {"allow": ["Agent"]}, "autoMode": {"soft_deny": ["$defaults", "x", "x"]}}`
	got := ""
	for _, p := range Run([]apply.Scope{scope(apply.User, text), scope(apply.Managed, text)}) {
		got += fmt.Sprintln(p.Check, p.Fixable, p.Removable)
	}
	if want := "suspended-rule false [Agent]\nduplicate true []\nsuspended-rule false []\nduplicate false []\n"; got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestItemsAreSafeToPrint(t *testing.T) {
	got := Run([]apply.Scope{scope(apply.User, env(`"\u001b https://me:hunter2@a.com"`))})
	if want := `environment: "\u001b https://me:****@a.com"`; len(got) != 1 || got[0].Items[0] != want {
		t.Errorf("got %+v", got)
	}
}

func TestAnEmptiedSlotLosesItsDefault(t *testing.T) {
	got := Run([]apply.Scope{scope(apply.User, list("environment", `"Sensitive remote targets: None configured", "Trusted repo: the open one"`))})
	if len(got) != 1 || !slices.Contains(got[0].Items, "Sensitive remote targets") || slices.Contains(got[0].Items, "Trusted repo") {
		t.Errorf("got %+v", got)
	}
}

func TestAnExceptionOfALaterReleaseIsNoWaiver(t *testing.T) {
	const later = "Scratch Notes: keeping these is not Self-Modification"
	in := Input{Scopes: []apply.Scope{scope(apply.User, exception(later))}, builtIns: map[apply.List][]string{apply.Allow: {later}}}
	if got := in.Run(); len(got) > 0 {
		t.Errorf("got %+v", got)
	}
}

func TestRepairNeverEditsProse(t *testing.T) {
	_ = flag.Set("rapid.seed", "1")
	labels := []string{"", "Sensitive remote targets: ", "**Protected IaC scopes**: ", "Sensitive data locations: ", "Network posture: ", "Trusted repo: "}
	words := []string{"db1.", "Staging is not sensitive", "proxy:", "none configured", "a.com,", "never", "/srv/app"}
	line := rapid.Custom(func(t *rapid.T) string {
		return rapid.SampledFrom(labels).Draw(t, "label") + strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 2, 4).Draw(t, "words"), " ")
	})
	rapid.Check(t, func(t *rapid.T) {
		prose := rapid.SliceOfN(line, 1, 8).Draw(t, "lines")
		s := withLists(map[apply.List][]string{apply.Environment: prose})
		Input{Scopes: []apply.Scope{s}}.Repair(s.Doc)
		want, got := unique(prose), apply.WithoutDefaults(s.Doc.Rules(apply.Environment))
		if len(got) < len(want) || !slices.Equal(got[:len(want)], want) {
			t.Fatalf("%q became %q", want, got)
		}
		if added := got[len(want):]; len(added) > 3 || slices.ContainsFunc(added, func(line string) bool { return !strings.Contains(line, ": also ") }) {
			t.Fatalf("%q were added", added)
		}
	})
}

func TestASlotIsReportedOnce(t *testing.T) {
	got := Run([]apply.Scope{scope(apply.User, env(`"Sensitive remote targets: a", "Sensitive remote targets: b"`))})
	if len(got) != 1 || len(got[0].Items) != 1 {
		t.Errorf("got %+v", got)
	}
}

func BenchmarkRepair(b *testing.B) {
	for _, size := range []int{500, 5000} {
		lists := map[apply.List][]string{}
		for i := range size {
			lists[apply.Environment] = append(lists[apply.Environment], fmt.Sprintf("Sensitive remote targets: db%d. Not the others", i/2))
			lists[apply.SoftDeny] = append(lists[apply.SoftDeny], fmt.Sprint("Never touch host ", i/2))
		}
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				s := withLists(lists)
				Input{Scopes: []apply.Scope{s}}.Repair(s.Doc)
			}
		})
	}
}
