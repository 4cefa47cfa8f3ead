//go:build unix

package main

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
)

// onboard ticks the remote, unticks one host and saves.
func onboard(t *testing.T) *world {
	w := acme(t, files{"more.yaml": "a_url: https://old.acme.com\nb_url: https://api.vendor.io\n"})
	s := w.start()
	w.contains(s.page("Step 1 of 3"), "[x] acme.com", "git e-mail", "[ ] github.com/acme", "suggested", "[ ] api.vendor.io",
		"Read 2 configs", "Nothing is sent", "config.yaml:1")
	s.toggle("github.com/acme")
	s.next()
	s.page("Step 2 of 3")
	s.toggle("old.acme.com")
	s.see("more.yaml:1")
	s.next()
	w.contains(s.page("Step 3 of 3"), "+ api.acme.com, Trusted internal domains", "Save", "Back", "Cancel")
	s.choose("Save")
	w.contains(s.ends(0), "Saved", w.path(settingsFile), "claude auto-mode config")
	return w
}

func rowsOn(screen string) int { return strings.Count(screen, "[ ]") + strings.Count(screen, "[x]") }

func TestOnboarding(t *testing.T) {
	w := onboard(t)
	w.equal(w.list("environment"), []string{"$defaults", "Organization: acme",
		"Source control: github.com/acme and all repositories under it", "Trusted internal domains: api.acme.com"})
	w.contains(w.run("check").stdout, "No problems")
	w.wantStatuses(w.report(), statuses{"old.acme.com": "declined"})

	before := w.everything()
	output := w.start().ends(0)
	w.contains(output, "Nothing new", "--all")
	w.equal(strings.Count(output, "\n"), 1)
	w.run("--yes")
	w.run("status")
	w.equal(w.everything(), before)
}

func TestARerunIsTwoKeysAndOneChangedLine(t *testing.T) {
	for title, setUp := range map[string]func(*testing.T) *world{
		"after ticks":       onboard,
		"after Enter alone": func(t *testing.T) *world { w := acme(t); w.acceptDefaults(); return w },
		"after --accept": func(t *testing.T) *world {
			w := newWorld(t, remote("git@github.com:acme/app.git"), files{"a.yaml": "url: https://api.acme.com\n"})
			w.runPrinted()
			return w
		},
	} {
		t.Run(title, func(t *testing.T) {
			t.Parallel()
			w := setUp(t)
			before := w.list("environment")
			w.write(files{"new.yaml": "url: https://ledger.acme.com\n"})
			s := w.start()
			screen := s.page("Step 2 of 3")
			w.contains(screen, "[x] ledger.acme.com")
			w.equal(rowsOn(screen), 1)
			s.leave(enter)
			w.contains(s.page("Step 3 of 3"), "+ ledger.acme.com, Trusted internal domains")
			s.leave(enter)
			s.ends(0)
			before[len(before)-1] += ", ledger.acme.com"
			w.equal(w.list("environment"), before)
		})
	}
}

func TestARerunAsksAboutANewOwnerAlone(t *testing.T) {
	w := onboard(t)
	w.write(files{"CLAUDE.md": "Totals come from ledger.initech.net.\n"})
	s := w.start()
	w.equal(rowsOn(s.page("Step 1 of 3")), 1)
	s.toggle("ledger.initech.net")
	s.next()
	w.contains(s.page("Step 2 of 3"), "[x] ledger.initech.net")
	s.next()
	s.choose("Save")
	s.ends(0)
	w.contains(w.read(settingsFile), "api.acme.com, ledger.initech.net")
}

func TestEnterWithNothingTickedDeclinesNothing(t *testing.T) {
	w := newWorld(t, remote("https://github.com/acme/app"), files{"a.yaml": "url: https://api.acme.com\nother_url: https://api.vendor.io\n"})
	before := w.everything()
	w.contains(w.acceptDefaults(), "Nothing was chosen")
	w.equal(w.everything(), before)

	s := w.start()
	s.page("Step 1 of 3")
	s.press(ctrlA)
	screen := s.see("[x] acme.com", "[x] github.com/acme")
	w.equal(strings.Count(screen, "[x]"), 2) // neither a mere name nor an opt-in
	s.next()
	s.page("Step 2 of 3")
	s.press(ctrlA, ctrlA)
	s.next()
	s.choose("Save")
	s.ends(0)
	w.equal(w.list("environment"), []string{"$defaults", "Organization: acme",
		"Source control: github.com/acme and all repositories under it", "Trusted internal domains: api.acme.com"})
}

func TestASuggestionThatIsPassedOverIsDeclined(t *testing.T) {
	w := newWorld(t, remote("https://github.com/acme/app"), files{"a.yaml": "url: https://api.acme.com\n"})
	s := w.start()
	s.page("Step 1 of 3")
	s.toggle("github.com/acme")
	s.next()
	s.next()
	s.choose("Save")
	s.ends(0)
	w.wantStatuses(w.report(), statuses{"api.acme.com": "declined"})
}

func TestUntickingTheEmailsDomainSilencesIt(t *testing.T) {
	w := acme(t)
	s := w.start()
	s.page("Step 1 of 3")
	s.toggle("[x] acme.com")
	for s.next(); !strings.Contains(s.screen(), "Step 3"); {
		s.next()
	}
	s.choose("Save")
	s.ends(0)
	w.wantStatuses(w.report(), statuses{"api.acme.com": "declined"})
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
	w.wantStatuses(w.report(), statuses{"api.acme.com": "declined", "old.acme.com": "present"})
}

// estate has many hosts in two zones, and buckets with one prefix.
func estate(t *testing.T) *world {
	config := ""
	for i := range 250 {
		config += fmt.Sprintf("a%d_url: https://a%03d.eks.acme.com\nb%d_url: https://b%03d.corp.acme.com\n", i, i, i, i)
	}
	for i := range 12 {
		config += fmt.Sprintf("bucket%d: s3://acme-logs-%c\n", i, 'a'+i)
	}
	return newWorld(t, remote("https://github.com/acme/app"), files{"values.yaml": config})
}

func TestALargeEstateTakesAFewKeys(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {60, 20}} {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			t.Parallel()
			w := estate(t)
			s := w.startSized(size[0], size[1])
			w.contains(s.page("Step 1 of 3"), "s3://acme-logs-* (12 buckets)")
			s.press(ctrlA)
			s.next()
			w.contains(s.page("Step 2 of 3"), "[x] Trusted internal domains", "500 values")
			s.toggle("Use 2 wildcards")
			s.next()
			w.contains(s.page("Step 3 of 3"), "+ *.corp.acme.com")
			s.choose("Save")
			s.ends(0)
			w.contains(w.read(settingsFile), `"Trusted internal domains: *.corp.acme.com, *.eks.acme.com"`, "s3://acme-logs-l")
		})
	}
}

func TestOneValueAmongHundredsCanBeUnticked(t *testing.T) {
	w := estate(t)
	s := w.start()
	s.page("Step 1 of 3")
	s.press(ctrlA)
	s.next()
	s.page("Step 2 of 3")
	s.filter("b123")
	s.open("Trusted internal domains")
	s.toggle("b123.corp.acme.com")
	s.next()
	w.contains(s.page("What should be saved?"), "499 of 500 values")
	s.toggle("Use *.eks.acme.com") // and none over the host that was unticked
	s.next()
	s.choose("Save")
	s.ends(0)
	w.contains(w.read(settingsFile), "*.eks.acme.com", "b122.corp.acme.com")
	w.lacks(w.read(settingsFile), "b123", "*.corp")
}

func TestAccessibleMode(t *testing.T) {
	w := acme(t)
	w.env = append(w.env, "TERM=dumb")
	s := w.start()
	s.press("\n\n", ctrlD) // the end of input is no yes
	s.ends(exitCancelled)
	w.equal(w.read(settingsFile), "")

	s = w.start()
	s.press("99\n2\n\n", "\n", "1\n") // typed ahead
	output := s.ends(0)
	w.contains(output, "Give a number", "2. [x] github.com/acme")
	w.lacks(output, "\x1b")
	w.contains(w.read(settingsFile), "Organization: acme", "github.com/acme and", "api.acme.com")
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
