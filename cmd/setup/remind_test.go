package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"automode-setup/apply"
)

// withNews is a project that was set up before it gained a service. The program under test is
// in the system's temporary folder, so the world gets another.
func withNews(t *testing.T) *world {
	w := acme(t, files{"~/tmp/x": ""})
	w.env = append(w.env, "TMPDIR="+w.path("~/tmp"), "TMP="+w.path("~/tmp"))
	w.run("--yes", "--own", "github.com/acme")
	w.write(files{"ledger.yaml": "ledger_url: https://ledger.acme.com\n"})
	return w
}

// install copies the program into the world.
func (w *world) install(folder string) string {
	w.Helper()
	data, err := os.ReadFile(program)
	w.must(err)
	path := filepath.Join(w.path(folder), filepath.Base(program))
	w.must(os.MkdirAll(filepath.Dir(path), 0o755))
	w.must(os.WriteFile(path, data, 0o755))
	return path
}

func (w *world) reminder() apply.Reminder {
	w.Helper()
	doc, err := apply.Read(w.path(settingsFile))
	w.must(err)
	return doc.Reminder()
}

func TestTheHookIsNeverPointedAtATemporaryProgram(t *testing.T) {
	w := withNews(t)
	for _, folder := range []string{"~/tmp/download", "~/.cache/go-build/1a", "~/gocache/1a/" + strings.Repeat("1a", 32) + "-d"} {
		o := w.execute(w.command(w.install(folder), "remind", "on", "--yes"))
		w.equal(o.code, exitFailed)
		w.contains(o.stderr, "temporary file")
	}
	w.equal(w.reminder(), apply.Reminder{})
}

func TestTheHookSurvivesAnOddPathAndAnUninstall(t *testing.T) {
	w := withNews(t)
	installed := w.install("~/it's $HOME")
	w.equal(w.execute(w.command(installed, "remind", "on", "--yes")).code, 0)
	hook := w.reminder()
	if hook.Shell == "powershell" {
		w.equal(hook.Command, "& '"+strings.ReplaceAll(filepath.ToSlash(installed), "'", "''")+"' remind session-start; exit 0")
	}
	command := strings.Replace(hook.Command, ";", " --wait 1m;", 1)
	w.contains(w.execute(w.command("/bin/sh", "-c", command)).stdout, "ledger.acme.com")
	w.must(os.Remove(installed))
	o := w.execute(w.command("/bin/sh", "-c", command))
	w.equal([]any{o.code, o.stdout}, []any{0, ""})
}

func TestUndoTakesTheHookOutFromAmongLaterOnes(t *testing.T) {
	w := withNews(t)
	w.run("remind", "on", "--yes")
	w.write(files{settingsFile: strings.Replace(w.read(settingsFile), `"SessionStart": [`,
		`"SessionStart": [{"hooks": [{"type": "command", "command": "greet"}]},`, 1)})
	w.run("undo", "--yes")
	w.equal(w.reminder(), apply.Reminder{})
	w.contains(w.read(settingsFile), "greet", "api.acme.com")
}

func TestASlowScanIsToldAtTheNextStart(t *testing.T) {
	for _, savedMeanwhile := range []bool{false, true} {
		w := withNews(t)
		w.equal(w.run("remind", "session-start", "--wait", "0").stdout, "")
		for start := time.Now(); !w.recordHolds("ledger.acme.com"); time.Sleep(10 * time.Millisecond) {
			if time.Since(start) > 20*time.Second {
				t.Fatal("the background scan left no news")
			}
		}
		if savedMeanwhile {
			w.run("--yes")
		}
		w.equal(strings.Contains(w.run("remind", "session-start", "--wait", "0").stdout, "ledger.acme.com"), !savedMeanwhile)

		// For the rest of the day the project is not scanned again.
		w.write(files{"search.yaml": "search_url: https://search.acme.com\n"})
		w.equal(w.run("remind", "session-start", "--wait", "1m").stdout, "")
	}
}

func (w *world) recordHolds(value string) bool {
	records, _ := contents(w.path("~/.local/state/automode-setup/reminders")) // there is none at first
	return strings.Contains(records, value)
}
