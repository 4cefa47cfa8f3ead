package main

import (
	"strings"
	"testing"

	"automode-setup/draft"
)

func TestDryRunPrintsTheCommandThatSavesItsDiff(t *testing.T) {
	rich := files{"values-prod.yaml": "namespace: pay-prod\nimage: quay.io/acme/app\ningress:\n  host: pay.acme.io\nlogs: s3://acme-logs\n",
		"README.md": "https://staging.acme.io and https://www.acme.io and https://acme.atlassian.net\n"}
	for title, setUp := range map[string]func(*testing.T) (*world, []string){
		"a vouched domain": func(t *testing.T) (*world, []string) { return acme(t, rich), nil },
		"no git":           func(t *testing.T) (*world, []string) { return newWorld(t, rich), nil },
		"a value taken out by hand": func(t *testing.T) (*world, []string) {
			w := newWorld(t, rich, remote("https://github.com/acme/app"))
			w.run("--yes", "--own", "pay.acme.io")
			w.write(environment("$defaults"), files{"new.yaml": "url: https://new-dev.acme.io\n"})
			return w, nil
		},
		"flags and an odd folder": func(t *testing.T) (*world, []string) {
			w := acme(t, files{"~/it's $here/a.yaml": rich["values-prod.yaml"]})
			return w, []string{"--own", "*.acme.com", "--since", "2w", "--settings", w.path("~/my settings.json"), ".", w.path("~/it's $here")}
		},
	} {
		t.Run(title, func(t *testing.T) {
			w, args := setUp(t)
			before := w.everything()
			dry := w.run(append([]string{"--dry-run"}, args...)...)
			w.equal(w.everything(), before)
			_, command, _ := strings.Cut(dry.stderr, "exactly that diff:\n")
			command, _, _ = strings.Cut(command, "\n")
			saved := w.execute(w.command("/bin/sh", "-c", command))
			w.equal(saved.stdout, dry.stdout)
			w.contains(saved.stderr, "Saved")
			w.equal(w.execute(w.command("/bin/sh", "-c", command)).stdout, "")
		})
	}
}

func TestProjectAThenBThenA(t *testing.T) {
	w := acme(t)
	a := w.dir
	w.run("--yes")
	w.dir = w.path("~/b")
	w.write(remote("git@github.com:acme/b.git"), files{"b.yaml": "url: https://b.acme.com\nalso: https://api.acme.com\n"})
	w.run("--yes")
	w.dir = a
	w.run("--yes")
	w.equal(w.list("environment"), []string{"$defaults", "Trusted internal domains: api.acme.com, b.acme.com"})
}

func TestASecondOrganisationIsWrittenApart(t *testing.T) {
	w := acme(t)
	w.run("--yes", "--own", "github.com/acme")
	w.dir = w.path("~/client")
	w.write(remote("git@gitlab.com:globex/team/app.git"), files{"a.yaml": "url: https://api.globex.com\n"})
	w.contains(w.run("--yes", "--own", "globex.com", "--own", "gitlab.com/globex").stderr, "another organisation")
	w.write(files{"b.yaml": "url: https://b.globex.com\n", "k8s.yaml": "namespace: pay-live\n"})
	w.run("--yes")
	w.contains(w.read(settingsFile), `"Trusted internal domains: api.acme.com"`,
		`"Sensitive remote targets: namespace pay-live, in addition to anything with prod or production as a name segment"`,
		`"Trusted internal domains: api.globex.com, b.globex.com; only for repositories under gitlab.com/globex"`)
	w.contains(w.run("check").stdout, "No problems")
}

func TestAListFromTheBuiltInWizard(t *testing.T) {
	theirs := []string{"### Organisation", "**Trusted internal domains**: `api.acme.com`, *.corp.acme.com (not old.acme.com)",
		"- **Key internal services**: None configured — maybe ci.acme.com", "**Sensitive remote targets**: db.acme.com"}
	w := acme(t, environment(theirs...), files{"b.yaml": "a: https://x.corp.acme.com\nb: https://old.acme.com\nc: https://ci.acme.com\nd: https://db.acme.com\n"})
	w.wantStatuses(w.report(), statuses{"api.acme.com": draft.Present, "x.corp.acme.com": draft.Present,
		"old.acme.com": draft.Possible, "ci.acme.com": draft.Proven, "db.acme.com": draft.Proven})
	w.contains(w.run("--yes").stderr, "switches the built-ins of environment on", "problem")
	w.equal(w.list("environment")[:5], append([]string{"$defaults"}, theirs...))
	w.lacks(strings.Join(w.list("environment")[5:], ""), "old.acme.com")
	w.wantStatuses(w.report("--own", "old.acme.com"), statuses{"old.acme.com": draft.Proven})
}

func TestADenyRuleTrustsNothing(t *testing.T) {
	w := acme(t, files{settingsFile: `{"autoMode": {"soft_deny": ["Never trust api.acme.com"], "allow": ["api.acme.com"]}}`})
	w.wantStatuses(w.report(), statuses{"api.acme.com": draft.Possible})
	w.run("--yes", "--own", "api.acme.com")
	w.contains(w.read(settingsFile), `"soft_deny": ["Never trust api.acme.com"], "allow": ["api.acme.com"]`)
}

func TestHandEditsAreRespected(t *testing.T) {
	w := acme(t, files{"b.yaml": "url: https://b.acme.com\n"})
	w.run("--yes")
	w.write(environment("$defaults", "Trusted internal domains: api.acme.com (ours)"), files{"c.yaml": "url: https://c.acme.com\n"})
	w.run("--yes")
	w.equal(w.list("environment"), []string{"$defaults", "Trusted internal domains: api.acme.com (ours)", "Trusted internal domains: c.acme.com"})
	w.wantStatuses(w.report(), statuses{"b.acme.com": draft.Declined})
	w.contains(w.run("--dry-run", "--all").stdout, "b.acme.com")
	w.run("--yes", "--own", "b.acme.com")
	w.contains(w.read(settingsFile), "b.acme.com, c.acme.com")
}

func TestReplace(t *testing.T) {
	w := acme(t, files{settingsFile: `{"autoMode": {"environment": ["Old"], "allow": ["Mine"]}}`})
	w.run("--yes", "--replace")
	w.equal(w.read(settingsFile), `{"autoMode": {"environment": ["$defaults", "Trusted internal domains: api.acme.com"], "allow": ["Mine"]}}`)
}

func TestNoRemoteWritesNoPath(t *testing.T) {
	w := newWorld(t, files{".git/config": "", "infra/prod.tfvars": "url = \"https://api.acme.com\"\n"})
	w.run("--yes", "--own", "acme.com")
	w.equal(w.list("environment"), []string{"$defaults", "Trusted internal domains: api.acme.com"})
}

func TestAForksUpstreamIsNotTheUsers(t *testing.T) {
	w := newWorld(t, files{".git/config": "[remote \"upstream\"]\n\turl = https://github.com/big/app\n[remote \"origin\"]\n\turl = git@work:me-too/app\n",
		"~/.ssh/config": "Host other\n  HostName wrong.net\nHost work\n  HostName github.com\n", "ci.sh": "docker push ghcr.io/big/app\n"})
	w.wantStatuses(w.report(), statuses{"github.com/me-too": draft.Likely, "github.com/big": draft.Possible, "ghcr.io/big": draft.Possible})
}

func TestCommands(t *testing.T) {
	w := acme(t)
	w.transcript("a", w.call("ssh buildbox uptime", ""), w.call("echo https://echo.acme.com; grep -n prod-x y", ""),
		w.call(`git commit -m "see https://commit.acme.com"`, ""), w.call("curl https://refused.acme.com", "user-rejected"),
		w.call("curl https://blocked.acme.com", "automode-blocked"), w.call("ssh blocked.acme.com", "automode-blocked"),
		w.call("ssh blocked.other.net", "automode-blocked"))
	r := w.report()
	w.wantStatuses(r, statuses{"buildbox": draft.Likely, "echo.acme.com": "", "commit.acme.com": "", "refused.acme.com": "",
		"blocked.acme.com": draft.Likely, "blocked.other.net": draft.Possible})
	w.equal(r.trust("blocked.acme.com").Blocked, 2)
	w.lacks(r.Diff, "prod-x")
	w.contains(w.run("--dry-run").stderr, "addresses 2 of 3 recent blocks")
	s := w.start()
	s.page("Step 1")
	s.next()
	s.see("blocked 2 times")
}

func TestACallCountsInItsStrongestRole(t *testing.T) {
	w := acme(t)
	w.transcript("a", w.call("docker build -t r.other.net/x . && docker push r.other.net/x", ""))
	w.contains(w.report().trust("r.other.net").Reason, "a deploy or push target")
}

func TestUsageErrors(t *testing.T) {
	w := acme(t)
	before := w.everything()
	for args, message := range map[string]string{
		"": "--dry-run", "--json": "--yes", "undo": "--yes", "edit": "terminal", "--nope": "unknown flag", "chekc": `did you mean "check"`,
		"--yes --own a.com --not a.com": "both", "--yes --own foo://images": "leave the scheme out", "--accept=": "needs the id", "why": "takes a value",
		"--since soon": "30d", "--yes --own a!b": "want a zone", "--managed": "--settings", "add deny x --yes": "soft_deny", "add allow": "takes",
		"remove allow $defaults --yes": "built-in", "add environment https://u:hunter2@a.acme.com --yes": "credential", "reset now": "no arguments",
	} {
		w.contains(w.exits(exitUsage, strings.Fields(args)...).stderr, message)
	}
	w.equal(w.everything(), before)
	w.contains(w.run("--version").stdout, "version")
}
