package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"automode-setup/apply"
	"automode-setup/draft"
)

func TestUndoAgainAndAgain(t *testing.T) {
	w := acme(t)
	var versions []string
	for _, args := range [][]string{{"--own", "github.com/acme"}, {"add", "hard_deny", "No"}, {"remove", "--owner", "acme.com"}, {"reset"}} {
		versions = append(versions, w.read(settingsFile))
		w.run(append(args, "--yes")...)
	}
	for i := range versions {
		before := w.everything()
		dry := w.run("undo", "--dry-run")
		w.equal(w.everything(), before)
		w.equal(w.run("undo", "--yes").stdout, dry.stdout)
		w.equal(w.read(settingsFile), versions[len(versions)-1-i])
	}
	if _, err := os.Stat(w.path(settingsFile)); err == nil {
		t.Error("the file that we created is still there")
	}
	w.contains(w.exits(exitFailed, "undo", "--yes").stderr, "nothing to undo")
	w.wantStatuses(w.report(), statuses{"api.acme.com": draft.Proven, "github.com/acme": draft.Likely})
}

func TestUndoKeepsWhatOthersChanged(t *testing.T) {
	w := acme(t, files{settingsFile: `{"a": 1}`})
	w.run("--yes")
	w.write(files{"b.yaml": "url: https://b.acme.com\n"})
	w.run("--yes")
	w.write(files{settingsFile: strings.NewReplacer(`"a": 1`, `"a": 2`, `b.acme.com"`, `b.acme.com", "Theirs"`).Replace(w.read(settingsFile))})
	w.run("undo", "--yes")
	w.equal(w.read(settingsFile), `{"a": 2, "autoMode": {"environment": ["$defaults", "Trusted internal domains: api.acme.com", "Theirs"]}}`)
	w.run("undo", "--yes")
	w.equal(w.read(settingsFile), `{"a": 2, "autoMode": {"environment": ["$defaults", "Theirs"]}}`)
}

func TestUndoAfterAHandEditLosesNoLine(t *testing.T) {
	w := acme(t, environment("$defaults", "Trusted internal domains: mine.acme.com"))
	w.run("--yes", "--replace")
	w.write(environment("$defaults", "Trusted internal domains: api.acme.com, x.acme.com"))
	w.run("undo", "--yes")
	w.contains(w.read(settingsFile), "mine.acme.com", "x.acme.com")

	w = acme(t)
	w.run("--yes")
	w.write(files{"b.yaml": "url: https://b.acme.com\n"})
	w.run("--yes")
	w.write(environment("$defaults", "Trusted internal domains: b.acme.com"))
	w.run("undo", "--yes")
	w.equal(w.list("environment"), []string{"$defaults", "Trusted internal domains: b.acme.com"})
}

func TestDeletedSettingsCanBeDraftedAfresh(t *testing.T) {
	w := acme(t)
	w.run("--yes")
	w.must(os.Remove(w.path(settingsFile)))
	w.contains(w.run("--yes").stderr, "--restore")
	w.contains(w.run("--yes", "--replace").stdout, "api.acme.com")
}

func TestReset(t *testing.T) {
	w := newWorld(t, files{settingsFile: `{"autoMode": {"allow": ["x"]}, "a": 1, "autoMode": {"allow": null}}`})
	w.run("reset", "--yes")
	w.equal(w.read(settingsFile), `{"a": 1}`)
	w.run("undo", "--yes")

	w.write(files{settingsFile: `{"autoMode": {"soft_deny": ["$defaults", "x"]}, "a": 1}`})
	w.run("reset", "--yes")
	w.write(files{settingsFile: `{"a": 2}`})
	w.run("undo", "--yes")
	w.equal(w.read(settingsFile), `{"a": 2, "autoMode": {"soft_deny": ["$defaults", "x"]}}`)
}

func (w *world) state(pattern string) []string {
	found, _ := filepath.Glob(w.path("~/.local/state/automode-setup/*/" + pattern))
	return found
}

func TestBackupsAreBounded(t *testing.T) {
	w := newWorld(t)
	for i := range apply.MaxSteps + 3 {
		w.run("add", "allow", fmt.Sprint("rule ", i), "--yes")
	}
	w.equal(len(w.state("*.backup.json")), apply.MaxSteps)
}

func TestALostDamagedOrNewerStateCostsNoSetting(t *testing.T) {
	for content, warning := range map[string]string{"": "", "{not json": "damaged", `{"version": 1, "memory": 5}`: "damaged",
		`{"version": 99, "memory": "new"}`: "newer release"} {
		w := acme(t)
		w.run("--yes")
		state := w.state("state.json")[0]
		w.must(os.Remove(state))
		if content != "" {
			w.must(os.WriteFile(state, []byte(content), 0o600))
		}
		w.write(files{"b.yaml": "url: https://b.acme.com\n"})
		w.contains(w.run("--yes").stderr, warning)
		w.equal(w.list("environment"), []string{"$defaults", "Trusted internal domains: api.acme.com, b.acme.com"})
		w.contains(w.everything(), content)
	}
}

// The files in testdata/state-v1 are as users have them, and must open in every later release.
func TestStateFormat1(t *testing.T) {
	w := acme(t, files{"b.yaml": "a: https://declined.acme.com\nb: https://new.acme.com\n"})
	w.run("add", "allow", "x", "--yes")
	store := filepath.Dir(w.state("lock")[0])
	w.must(os.RemoveAll(store))
	w.must(os.CopyFS(store, os.DirFS("testdata/state-v1")))
	w.write(files{settingsFile: `{"autoMode":{"environment":["$defaults","Trusted internal domains: api.acme.com"]}}`})
	w.contains(w.run("--yes").stdout, "Trusted internal domains: api.acme.com, new.acme.com")
	w.wantStatuses(w.report(), statuses{"declined.acme.com": draft.Declined, "github.com/acme": draft.Present})
	w.run("undo", "--yes")
	w.run("undo", "--yes")
	w.equal(w.read(settingsFile), "{\"model\":\"opus\"}\n")
}

func TestRemoveOwner(t *testing.T) {
	w := acme(t, environment("$defaults", "Key internal services: CI at ci.acme.com, wiki.other.net"))
	w.run("--yes", "--own", "github.com/acme")
	w.run("remove", "--owner", "acme.com", "--yes")
	w.run("--yes")
	w.lacks(w.read(settingsFile), "acme.com")
	w.contains(w.read(settingsFile), "Key internal services: wiki.other.net", "github.com/acme")

	w.run("add", "environment", "We trust x.acme.com and y.other.net", "--yes")
	w.contains(w.exits(exitFailed, "remove", "--owner", "acme.com", "--yes").stderr, "still trusted")
}

func TestRemovingAPartOfAnOwner(t *testing.T) {
	w := acme(t, files{"b.yaml": "url: https://b.lab.acme.com\n"})
	w.run("--yes")
	w.run("remove", "--owner", "lab.acme.com", "--yes")
	w.write(files{"c.yaml": "url: https://c.lab.acme.com\n"})
	w.run("--yes")
	w.equal(w.list("environment"), []string{"$defaults", "Trusted internal domains: api.acme.com"})

	w.run("--yes", "--own", "*.acme.com")
	w.equal(w.list("environment"), []string{"$defaults", "Trusted internal domains: *.acme.com"})
	w.contains(w.exits(exitFailed, "remove", "--owner", "lab.acme.com", "--yes").stderr, "still trusted", "*.acme.com")
}

func TestAddAndRemove(t *testing.T) {
	w := newWorld(t, files{settingsFile: `{"autoMode": {"allow": ["Bare"]}}`})
	w.contains(w.run("add", "allow", "More", "--yes").stderr, "brings back the built-in exceptions", "critique")
	w.contains(w.run("add", "allow", "More", "--yes").stderr, "Nothing to change")
	w.run("remove", "allow", "Bare", "--yes")
	w.contains(w.run("add", "permissions.ask", "Bash(git push *)", "--yes").stderr, "git -C dir push")
	w.exits(exitUsage, "add", "environment", "Trusted internal domains: *.com", "--yes")
	w.equal(w.read(settingsFile), `{"autoMode": {"allow": ["$defaults", "More"]}, "permissions": {"ask": ["Bash(git push *)"]}}`)
}

// Release 0.1 wrote testdata/release-0.1, in its user's project and then in a stranger's clone on the same forge.
func TestUpgradingFromTheFirstRelease(t *testing.T) {
	w := newWorld(t, remote("https://gitcode.com/acme/app.git"), email("me@acme.com"), pushedBy("me@acme.com"),
		files{"infra/prod.yaml": "api_url: https://api.acme.com\nnamespace: pay-live\n"})
	w.run("add", "allow", "x", "--yes")
	store := filepath.Dir(w.state("lock")[0])
	w.must(os.RemoveAll(store))
	w.must(os.CopyFS(store, os.DirFS("testdata/release-0.1/state")))
	saved, err := os.ReadFile("testdata/release-0.1/settings.json")
	w.must(err)
	w.write(files{settingsFile: string(saved)})

	doubts := w.run("check").stdout
	w.contains(doubts, "ttl.sh", "gitcode.com/stranger", "gitcode.com/acme")
	w.lacks(doubts, "api.acme.com", "npm.acme.com")
	w.equal(w.run("--yes").stdout, "") // its lines are ours as they stand, and their values gain their origins
	w.run("--yes", "--own", "gitcode.com/acme", "--not", "gitcode.com/stranger", "--not", "ttl.sh")
	w.contains(w.run("check").stdout, "No problems")

	w.must(os.Remove(w.path("infra/prod.yaml")))
	w.contains(w.exits(exitFailed, "status").stdout, "- api.acme.com")
	w.run("undo", "--yes")
	w.equal(w.read(settingsFile), string(saved))
	w.run("undo", "--yes")
	w.run("undo", "--yes")
	w.equal(w.read(settingsFile), "{\"model\": \"opus\"}\n")
}
