//go:build unix

package main

import (
	"os"
	"testing"
)

func TestLookingFurtherAndNamingAnOwner(t *testing.T) {
	w := acme(t, files{"~/.bash_history": "acmectl login --token hunter2\nacmectl deploy\n"})
	s := w.start()
	s.page("Step 1 of 3")
	s.toggle("github.com/acme")
	s.open("my shell history")
	w.lacks(s.page("Step 1 of 3"), "shell history")
	s.open("Add one that we missed")
	s.press("github.com", enter)
	s.see("anyone can use it")
	s.leave("/initech", enter)
	s.page("Which of these are yours?")
	s.next()
	w.contains(s.page("Step 2 of 3"), "[x] acmectl", "[x] github.com/initech")
	s.next()
	s.choose("Save")
	w.lacks(s.ends(0), "hunter2")
	w.contains(w.read(settingsFile), "Org-specific CLIs: acmectl", "github.com/acme, github.com/initech and all")
}

func TestRulesStatementsAndOwnWords(t *testing.T) {
	w := acme(t, files{"deploy.sh": "terraform apply\n"})
	s := w.start("--own", "github.com/acme")
	s.page("Step 1 of 3")
	s.next()
	w.contains(s.page("Step 2 of 3"), "[ ] Block deploys", "Name the protected branches")
	s.toggle("Block deploys")
	s.open("protected branches")
	s.see("In plain words")
	s.next()
	s.open("my own words")
	s.choose("Organization")
	s.leave("Acme & Co", enter)
	s.choose("Sensitive data")
	s.leave("the HR database", enter)
	s.choose("Done")
	s.next()
	s.choose("Save")
	s.ends(0)
	w.contains(w.read(settingsFile), "Organization: Acme & Co", "Protected branches: main", "the HR database, in addition to anything personal")
	w.lacks(w.read(settingsFile), "Organization: acme\"")
	w.equal(w.list("soft_deny")[0], "$defaults")
	w.contains(w.list("soft_deny")[1], "terraform")
	w.contains(w.run("check").stdout, "No problems")
	w.contains(w.start("--own", "github.com/acme").ends(0), "Nothing new")
}

func TestAWildcardInInstructionsIsOnlyOffered(t *testing.T) {
	w := acme(t, files{"CLAUDE.md": "Services run under `*.corp.acme.com`.\n\nNever use old.acme.com.\n"})
	w.lacks(w.report().Diff, "*.")
	s := w.start()
	s.page("Step 1 of 3")
	s.next()
	w.contains(s.page("Step 2 of 3"), "[ ] Use *.corp.acme.com", "[ ] old.acme.com", "warn against it")
	s.toggle("old.acme.com") // its own tick saves it
	s.next()
	s.choose("Save")
	s.ends(0)
	w.contains(w.read(settingsFile), "old.acme.com")
}

func TestTidyingIsOfferedOnce(t *testing.T) {
	theirs := environment("**Organization**: None configured", "**Trusted internal domains**: api.acme.com", "**Network posture**: VPN only, ask IT")
	w := acme(t, theirs)
	w.acceptDefaults()
	w.equal(w.read(settingsFile), theirs[settingsFile])
	w.contains(w.start().ends(0), "Nothing new")

	s := w.start("--all")
	s.page("Step 1 of 3")
	s.next()
	s.open("Tidy")
	s.see(`-      "**Organization**: None configured"`)
	s.choose("Tidy it")
	s.next()
	s.choose("Save")
	s.ends(0)
	w.equal(w.list("environment"), []string{"$defaults", "**Network posture**: VPN only, ask IT", "Trusted internal domains: api.acme.com"})
}

func TestPruningAndRestoringInTheForm(t *testing.T) {
	w := acme(t, files{"old.yaml": "url: https://old.acme.com\n"})
	w.acceptDefaults()
	w.must(os.Remove(w.path("old.yaml")))
	w.acceptDefaults()
	w.contains(w.read(settingsFile), "old.acme.com")
	s := w.start()
	w.contains(s.page("Step 2 of 3"), "[ ] Remove old.acme.com")
	s.toggle("Remove")
	s.next()
	s.choose("Save")
	s.ends(0)
	pruned := w.list("environment")
	w.equal(pruned, []string{"$defaults", "Trusted internal domains: api.acme.com"})

	w.write(files{settingsFile: "{}\n"})
	s = w.start()
	w.contains(s.page("Step 2 of 3"), "[x] api.acme.com", "dropped")
	s.next()
	s.choose("Save")
	s.ends(0)
	w.equal(w.list("environment"), pruned)
}

func TestTheReminderIsOfferedUnticked(t *testing.T) {
	w := acme(t)
	w.env = append(w.env, "TMPDIR="+w.path("~/tmp")) // so that the program under test is no temporary file
	w.must(os.Mkdir(w.path("~/tmp"), 0o700))
	s := w.start()
	s.page("Step 1 of 3")
	s.next()
	w.contains(s.page("Step 2 of 3"), "[ ] Remind me")
	s.toggle("Remind me")
	s.next()
	s.choose("Save")
	s.ends(0)
	w.contains(w.read(settingsFile), "SessionStart", "api.acme.com")
}
