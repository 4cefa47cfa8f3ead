package main

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// manyHosts is settings with a line that fills several screens.
func manyHosts() files {
	var hosts []string
	for i := range 200 {
		hosts = append(hosts, fmt.Sprintf("h%03d.acme.com", i))
	}
	return environment("$defaults", "Trusted internal domains: "+strings.Join(hosts, ", "))
}

func TestTheFirstScreenShowsWhatChanges(t *testing.T) {
	for _, size := range [][2]int{{80, 24}, {60, 20}} {
		w := newWorld(t, manyHosts())
		s := w.startSized(size[0], size[1], "remove", "--owner", "h150.acme.com")
		w.contains(s.page("Save this change?"), "\n- h150.acme.com, Trusted internal domains", "space for more", "> Save")
		s.choose("Save")
		s.ends(0)
		w.contains(s.screen(), "Saved")
		w.lacks(s.screen(), "h199") // the diff is not printed again
	}
}

func TestChangedWordsAreMarkedOnATerminal(t *testing.T) {
	w := newWorld(t, manyHosts())
	output := w.start("remove", "--owner", "h150.acme.com", "--dry-run").ends(0)
	const reverseRed = "\x1b[7;31m"
	w.contains(output, reverseRed+"h150.acme.com\x1b[0m")
	w.equal(strings.Count(output, "\x1b[7;"), 1)
}

func TestARedirectedStdoutGetsTheDiffAfterAForm(t *testing.T) {
	w := newWorld(t)
	command := w.command(program, "add", "soft_deny", "Never deploy")
	out, err := os.Create(w.path("out.diff"))
	w.must(err)
	defer out.Close()
	command.Stdout = out
	s := w.startCommand(80, 24, command)
	s.page("Save this change?")
	s.choose("Save")
	s.ends(0)
	w.contains(w.read("out.diff"), `+      "Never deploy"`)
}

func TestConfirmingInAccessibleMode(t *testing.T) {
	w := newWorld(t)
	w.env = append(w.env, "ACCESSIBLE=1", "NO_COLOR=1")
	s := w.start("add", "soft_deny", "Never deploy")
	s.see("+ soft_deny: Never deploy", "1. Save")
	s.press(ctrlD) // the end of input is no yes
	s.ends(exitCancelled)
	w.equal(w.read(settingsFile), "")

	s = w.start("add", "soft_deny", "Never deploy")
	s.press("7\n1\n")
	w.contains(s.ends(0), "Give a number from 1 to 2")
	w.equal(w.list("soft_deny"), []string{"$defaults", "Never deploy"})
}

func TestTheDiffIsPrintedIfItIsNotTheOneConfirmed(t *testing.T) {
	w := newWorld(t)
	s := w.start("add", "soft_deny", "Never deploy")
	s.page("Save this change?")
	w.write(files{settingsFile: `{"autoMode": {"soft_deny": ["$defaults", "Meanwhile"]}}`})
	s.choose("Save")
	s.ends(0)
	w.contains(s.screen(), `+{"autoMode"`)
}

func TestTheDiffIsPrintedIfTheWriteFails(t *testing.T) {
	w := newWorld(t, files{settingsFile: "{}\n"})
	w.must(os.Chmod(w.path(settingsFile), 0o444))
	s := w.start("add", "soft_deny", "Never deploy")
	s.page("Save this change?")
	s.choose("Print the diff")
	s.ends(exitFailed)
	w.contains(s.screen(), `"Never deploy"`, "not saved")
}
