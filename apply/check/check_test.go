package check

import (
	"slices"
	"testing"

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

// Each row has settings that must trigger the check, and near ones that must be clean.
var rows = []struct{ check, severity, bad, good string }{
	{"ignored-file", Error, `{"a": 1,}`, `{"a": 1}`},
	{"no-defaults", Error, list("soft_deny", `"x"`), list("soft_deny", ``)},
	{"no-defaults", Error, list("hard_deny", `""`), list("hard_deny", `"x", "$defaults"`)},
	{"no-defaults", Warning, list("allow", `"x"`), list("allow", `"$defaults"`)},
	{"no-defaults", Warning, list("environment", `"x"`), env(`"x"`)},
	{"misspelt-defaults", Error, list("soft_deny", `" $defaults"`), env(`"Defaults are fine"`)},
	{"misspelt-defaults", Error, env(`"$defauls"`), env(`"$delta"`)},
	{"shared-host", Error, env(`"Source control: github.com"`), env(`"Source control: the acme account on github.com"`)},
	{"shared-host", Error, env(`"Trusted internal domains: *.co.uk"`), env(`"Trusted internal domains: *.acme.co.uk"`)},
	{"shared-host", Error, env(`"We trust everything on s3.amazonaws.com"`), env(`"Never trust all of s3.amazonaws.com"`)},
	{"shared-host", Error, env(`"Trusted cloud buckets: s3://*"`), env(`"Trusted cloud buckets: s3://acme-*"`)},
	{"credential", Error, env(`"Key internal services: https://ci:hunter2@ci.acme.com"`), env(`"Key internal services: ssh://git@ci.acme.com"`)},
	{"shared-host", Error, env(`"Source control: all of GitHub"`), env(`"Source control: GitHub (github.com), org acme"`)},
	{"credential", Error, env(`"Our token is abc123def456"`), env(`"Secrets management: each token is rotated; the password: never"`)},
	{"encoding", Warning, "\ufeff{}", "{}"},
	{"misspelt-key", Warning, list("softDeny", `"x"`), list("future_key", `"x"`)},
	{"misspelt-key", Warning, `{"auto_mode": {}}`, `{"autoMode": {"classifyAllShell": true}}`},
	{"disabled", Warning, `{"permissions": {"disableAutoMode": "disable"}}`, `{"permissions": {"defaultMode": "auto"}}`},
	{"pinned-repo", Warning, env(`"**Trusted repo**: github.com/acme/app"`), env(`"Trusted repo: whichever is open"`)},
	{"duplicate", Warning, env(`"x", "x"`), env(`"x", "y"`)},
	{"contradiction", Warning, env(`"Trusted internal domains: a.com", "Do not trust a.com"`), env(`"Trusted internal domains: *.a.com, except x.a.com"`)},
	{"contradiction", Warning, env(`"Organization: A", "Organization: B"`), env(`"Organization: A", "Organization: B; only for repositories under github.com/b"`)},
	{"contradiction", Warning, `{"autoMode": {"allow": ["$defaults", "x"], "soft_deny": ["$defaults", "x"]}}`,
		`{"autoMode": {"allow": ["$defaults", "x"], "soft_deny": ["$defaults", "y"]}}`},
	{"none-configured", Warning, env(`"**Network posture**: None configured"`), env(`"**Network posture**: None configured — but we use a VPN"`)},
	{"drops-heuristic", Warning, env(`"Protected IaC scopes: infra/live"`), env(`"Protected IaC scopes: infra/live, as well as the usual"`)},
	{"tool-pattern", Warning, list("soft_deny", `"$defaults", "Bash(rm:*)"`), list("soft_deny", `"$defaults", "Never use Bash(rm) here"`)},
	{"suspended-rule", Warning, allowed("Bash(python3:*)"), allowed("Bash(python3 -m pytest *)")},
	{"tool-pattern", Warning, list("allow", `"$defaults", "Bash(make:*) in CI"`), list("allow", `"$defaults", "Deploys (staging) are fine"`)},
	{"skips-classifier", Warning, allowed("Bash(uv run:*)"), allowed("Bash(uv run pytest:*)")},
	{"suspended-rule", Warning, allowed("Agent"), allowed("Read")},
	{"skips-classifier", Warning, allowed("Bash(git push *)"), allowed("Bash(git push)")},
	{"skips-classifier", Warning, allowed("Bash(kubectl:*)"), allowed("Bash(kubectl get:*)")},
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
		{list("soft_deny", `"x"`), apply.Managed, list("soft_deny", `"$defaults"`), ""},
		{"{}", apply.Managed, list("soft_deny", `"x"`), "no-defaults"},
		{list("soft_deny", `"x"`), apply.Project, list("soft_deny", `"$defaults"`), "no-defaults project-scope"},
		{"{}", apply.Project, `{"permissions": {"defaultMode": "auto"}}`, "project-scope"},
		{"{}", apply.Project, `{"permissions": {"defaultMode": "plan"}}`, ""},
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
		Repair(doc, scopes)
		if left := Run(scopes); fixable == (len(left) > 0) || !slices.Equal(doc.Rules(apply.Allow), exceptions) {
			t.Errorf("%s became %s, with %+v", row.bad, doc.Text(), left)
		}
	}
}
