package main

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"automode-setup/draft"
)

// onboard ticks the remote, unticks one host and saves.
func onboard(t *testing.T) *world {
	w := acme(t, files{"more.yaml": "a_url: https://old.acme.com\nb_url: https://api.vendor.io\n"})
	s := w.start()
	w.contains(s.page("Step 1 of 3"), "[x] acme.com", "git e-mail", "[ ] github.com/acme", "suggested", "[ ] vendor.io",
		"Read 2 configs", "Nothing is sent", "config.yaml:1")
	s.toggle("github.com/acme")
	s.next()
	s.page("Step 2 of 3")
	s.toggle("old.acme.com")
	s.see("more.yaml:1")
	s.press(enter, ctrlU, "Acme & Co")
	s.leave(enter)
	w.contains(s.page("Step 3 of 3"), `"$defaults"`, "Save", "Back", "Cancel")
	s.choose("Save")
	w.contains(s.ends(0), "Saved", w.path(settingsFile), "claude auto-mode config")
	return w
}

func TestOnboarding(t *testing.T) {
	w := onboard(t)
	w.equal(w.list("environment"), []string{"$defaults", "Organization: Acme & Co",
		"Source control: github.com/acme and all repositories under it", "Trusted internal domains: api.acme.com"})
	w.contains(w.run("check").stdout, "No problems")

	before := w.everything()
	output := w.start().ends(0)
	w.contains(output, "Nothing new", "--all")
	w.equal(strings.Count(output, "\n"), 1)
	w.run("--yes")
	w.equal(w.list("environment")[3], "Trusted internal domains: api.acme.com")
	w.equal(w.everything(), before)
}

func TestRerunAsksAboutTheNewServiceAlone(t *testing.T) {
	for title, c := range map[string]struct {
		files       files
		host, owner string
	}{
		"config, known owner":    {files{"new.yaml": "url: https://ledger.acme.com\n"}, "ledger.acme.com", ""},
		"config, new owner":      {files{"new.yaml": "url: https://ledger.initech.net\n"}, "ledger.initech.net", "initech.net"},
		"CLAUDE.md, known owner": {files{"CLAUDE.md": "Totals come from ledger.acme.com.\n"}, "ledger.acme.com", ""},
		"CLAUDE.md, new owner":   {files{"CLAUDE.md": "Totals come from ledger.initech.net.\n"}, "ledger.initech.net", "initech.net"},
	} {
		t.Run(title, func(t *testing.T) {
			t.Parallel()
			w := onboard(t)
			w.write(c.files)
			s := w.start()
			if c.owner != "" {
				screen := s.page("Step 1 of 3")
				w.equal(strings.Count(screen, "[ ]")+strings.Count(screen, "[x]"), 1)
				s.toggle(c.owner)
				s.next()
			}
			screen := s.page("Step 2 of 3")
			w.contains(screen, "[x] "+c.host)
			w.equal(strings.Count(screen, "[ ]")+strings.Count(screen, "[x]"), 1)
			s.leave(enter)
			added, removed := changedLines(s.page("Step 3 of 3"))
			w.equal([]int{added, removed}, []int{1, 1})
			s.choose("Save")
			s.ends(0)
			w.equal(w.list("environment")[3], "Trusted internal domains: api.acme.com, "+c.host)
		})
	}
}

func TestCancellingWritesNothing(t *testing.T) {
	for step := 1; step <= 3; step++ {
		for how, key := range map[string]string{"Ctrl-C": ctrlC, "Ctrl-D": ctrlD, "hang-up": ""} {
			t.Run(fmt.Sprint(how, " at ", step), func(t *testing.T) {
				t.Parallel()
				w := acme(t)
				before := w.everything()
				s := w.start()
				for i := 1; i < step; i++ {
					s.page(fmt.Sprintf("Step %d of 3", i))
					s.next()
				}
				if s.page(fmt.Sprintf("Step %d of 3", step)); key == "" {
					w.must(s.process.Process.Signal(syscall.SIGHUP))
				}
				s.press(key)
				s.ends(exitCancelled)
				w.equal(w.everything(), before)
			})
		}
	}
}

func TestStartUpAsksTheTerminalNothing(t *testing.T) {
	w := acme(t)
	s := w.start()
	s.page("Step 1 of 3")
	w.lacks(s.output(), "\x1b]11;?", "\x1b]10;?", "\x1b[6n")
}

func TestGoingBackKeepsAnswers(t *testing.T) {
	w := acme(t, files{"more.yaml": "url: https://old.acme.com\n"})
	s := w.start()
	s.page("Step 1 of 3")
	s.toggle("github.com/acme")
	s.next()
	s.page("Step 2 of 3")
	s.toggle("old.acme.com")
	s.next()
	s.page("Step 3 of 3")
	s.choose("Back")
	w.contains(s.page("Step 2 of 3"), "[ ] old.acme.com")
	s.leave(esc)
	w.contains(s.page("Step 1 of 3"), "[x] github.com/acme")
	s.next()
	w.contains(s.page("Step 2 of 3"), "[ ] old.acme.com")
	s.next()
	s.page("Step 3 of 3")
	s.choose("Cancel")
	s.ends(exitCancelled)
}

func TestTheFileChangesWhileTheFormIsOpen(t *testing.T) {
	w := acme(t, files{settingsFile: "{}\n"})
	s := w.start()
	s.page("Step 1 of 3")
	s.next()
	s.next()
	s.page("Step 3 of 3")
	if _, err := os.Stat(w.path(settingsFile) + ".lock"); err == nil {
		t.Error("the lock is held while the form is open")
	}
	w.write(files{settingsFile: `{"model": "opus", "autoMode": {"environment": ["$defaults", "Network posture: VPN"]}}`})
	s.choose("Save")
	s.ends(0)
	w.contains(w.read(settingsFile), `{"model": "opus", `, "Network posture: VPN", "api.acme.com")
}

func TestExtrasInTheForm(t *testing.T) {
	w := acme(t, files{
		"infra/prod.tfvars": "a_url = \"https://a.corp.acme.com\"\nb_url = \"https://b.corp.acme.com\"\nc_url = \"https://c.corp.acme.com\"\n",
		"~/.bash_history":   "acmectl login --token hunter2\nacmectl deploy\n",
	})
	s := w.startSized(100, 50)
	s.page("Step 1 of 3")
	s.toggle("github.com/acme")
	s.toggle("Read my shell history")
	s.next()
	w.lacks(s.page("Step 1 of 3"), "shell history")
	s.press(enter, "github.com", enter)
	s.see("anyone can use it")
	s.press("/initech")
	s.leave(enter)
	w.contains(s.page("Step 2 of 3"), "[ ] *.corp.acme.com", "[ ] Block changes to production", "[x] acmectl", "[x] github.com/initech")
	s.toggle("*.corp.acme.com")
	s.toggle("Block changes")
	s.toggle("my own words")
	s.next()
	s.choose("Sensitive data")
	s.leave("the HR database", enter)
	s.choose("Done")
	s.choose("Save")
	w.lacks(s.ends(0), "hunter2")
	w.contains(w.read(settingsFile), "Trusted internal domains: *.corp.acme.com, api.acme.com\"", "Org-specific CLIs: acmectl",
		"the HR database, in addition to anything personal")
	w.equal(w.list("soft_deny")[0], "$defaults")
	w.contains(w.list("soft_deny")[1], "infra/prod.tfvars")
	w.contains(w.run("check").stdout, "No problems")
}

func TestAWildcardInInstructionsIsOnlyOffered(t *testing.T) {
	w := acme(t, files{"CLAUDE.md": "Services run under `*.corp.acme.com`.\n\nold.acme.com is deprecated.\n"})
	s := w.start()
	s.page("Step 1 of 3")
	s.next()
	w.contains(s.page("Step 2 of 3"), "[ ] *.corp.acme.com", "[ ] old.acme.com", "CLAUDE.md warns of it")
	w.lacks(w.report().Diff, "*.")
}

func TestAllAsksAgain(t *testing.T) {
	w := onboard(t)
	before := w.read(settingsFile)
	w.acceptDefaults("--all")
	w.equal(w.read(settingsFile), before)

	s := w.start("--all")
	s.page("Step 1 of 3")
	s.next()
	w.contains(s.page("Step 2 of 3"), "[x] api.acme.com", "[ ] old.acme.com")
	s.toggle("api.acme.com")
	s.toggle("old.acme.com")
	s.next()
	s.choose("Save")
	s.ends(0)
	w.wantStatuses(w.report(), map[string]draft.Status{"api.acme.com": draft.Declined, "old.acme.com": draft.Present})
}

func TestManyCandidatesInASmallTerminal(t *testing.T) {
	hosts := ""
	for i := range 500 {
		hosts += fmt.Sprintf("url%d: https://h%03d.acme.com\n", i, i)
	}
	w := acme(t, files{"hosts.yaml": hosts})
	s := w.startSized(40, 16)
	s.page("Step 1 of 3")
	s.next()
	w.contains(s.page("Step 2 of 3"), "row 1 of 50")
	s.press("G")
	s.see("Step 2 of 3", "*.acme.com")
	s.next()
	s.page("space for more")
	s.choose("Save")
	s.ends(0)
	w.contains(w.read(settingsFile), "h000.acme.com", "h499.acme.com")
}

func TestAccessibleMode(t *testing.T) {
	w := acme(t)
	w.env = append(w.env, "TERM=dumb")
	s := w.start()
	s.press("\n\n", ctrlD) // the end of input is no yes
	s.ends(exitCancelled)
	w.equal(w.read(settingsFile), "")

	s = w.start()
	s.press("9\n2\n\n\n", "\nAcme\n", "1\n") // typed ahead
	output := s.ends(0)
	w.contains(output, "Give a number", "2. [x] github.com/acme")
	w.lacks(output, "\x1b")
	w.contains(w.read(settingsFile), "Organization: Acme", "github.com/acme and", "api.acme.com")
}

func TestColour(t *testing.T) {
	w := acme(t)
	w.contains(w.start("--dry-run").ends(0), "\x1b[32m+")
	w.lacks(w.run("--dry-run").all(), "\x1b")
	w.env = append(w.env, "NO_COLOR=1")
	w.lacks(w.start("--dry-run").ends(0), "\x1b")
}

func TestReadOnlyIsSaidBeforeTheForm(t *testing.T) {
	w := acme(t, files{settingsFile: "{}\n"})
	w.must(os.Chmod(w.path(settingsFile), 0o444))
	s := w.start()
	s.page("Step 1 of 3")
	before, _, _ := strings.Cut(s.output(), "Step 1")
	w.contains(before, "read-only")
	s.next()
	s.next()
	s.choose("Print the diff")
	s.ends(exitFailed)
	w.contains(s.screen(), "api.acme.com", "not saved")
	w.equal(w.read(settingsFile), "{}\n")
}
