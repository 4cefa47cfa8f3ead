package main

import (
	"os"
	"testing"
)

const editTitle = "Edit auto mode's"

func saveEdit(s *session) string {
	s.Helper()
	s.page(editTitle)
	s.choose("Review and save")
	s.choose("Save")
	return s.ends(0)
}

func TestEditEntries(t *testing.T) {
	w := newWorld(t, files{settingsFile: `{"autoMode": {"soft_deny": ["$defaults", "Old rule", "Doomed rule"]}}`,
		managedFile: `{"autoMode": {"soft_deny": ["Company rule"]}}`})
	s := w.start("edit")
	s.page(editTitle)
	s.choose("soft_deny  ")
	s.see("(managed) Company rule")
	s.choose("Company rule")
	s.see("that entry is managed")
	s.choose("Old rule")
	s.choose("Change")
	s.leave(", reworded", enter)
	s.choose("Doomed rule")
	s.choose("Delete")
	s.choose("Add an entry")
	s.press("$Defaults", enter)
	s.see("write exactly")
	s.leave(ctrlU, "New rule", enter)
	s.choose("Back")
	w.write(files{settingsFile: `{"autoMode": {"soft_deny": ["$defaults", "Old rule", "Doomed rule", "Meanwhile"]}}`})
	w.contains(saveEdit(s), "claude auto-mode critique")
	w.equal(w.list("soft_deny"), []string{"$defaults", "Old rule, reworded", "New rule", "Meanwhile"})
}

func TestEditBuiltIns(t *testing.T) {
	w := newWorld(t, files{settingsFile: `{"autoMode": {"soft_deny": ["$defaults", "Mine"], "allow": ["Bare"]}}`})
	s := w.start("edit")
	s.page(editTitle)
	s.choose("allow ")
	s.choose("built-ins on")
	s.choose("Back")
	s.choose("soft_deny  ")
	s.choose("built-ins off")
	s.see("Warning: you lose", "force pushes")
	s.choose("Switch them off")
	s.choose("Back")
	s.choose("hard_deny")
	s.choose("built-ins off")
	s.see("add an entry first")
	s.choose("Back")
	w.contains(saveEdit(s), "switches the built-ins of allow on")
	w.equal(w.read(settingsFile), `{"autoMode": {"soft_deny": ["Mine"], "allow": ["$defaults", "Bare"]}}`)
}

func TestEditSwitchesAndPermissions(t *testing.T) {
	w := newWorld(t)
	s := w.start("edit")
	s.page(editTitle)
	s.choose("permissions.deny")
	s.see("git -C dir push")
	s.choose("Add an entry")
	s.leave("Bash(terraform destroy *)", enter)
	s.choose("Back")
	s.choose("Switches")
	for _, label := range []string{"Start Claude Code", "Classify every", "git push", "pull request"} {
		s.toggle(label)
	}
	s.leave(enter)
	w.contains(saveEdit(s), "+ permissions.defaultMode: auto", "+ classifyAllShell")
	w.contains(w.read(settingsFile), `"classifyAllShell": true`, `"defaultMode": "auto"`, "Bash(git push *)", "Bash(gh pr create *)",
		"Bash(terraform destroy *)")
}

func TestEditInAnEditor(t *testing.T) {
	w := newWorld(t, environment("$defaults", "Two\nlines", "Gone"),
		files{"~/editor": "#!/bin/sh\nPATH=/usr/bin:/bin\ngrep -v Gone \"$2\" > \"$2.new\"\necho \"$1\" >> \"$2.new\"\nmv \"$2.new\" \"$2\"\n"})
	w.must(os.Chmod(w.path("~/editor"), 0o755))
	w.env = append(w.env, "EDITOR="+w.path("~/editor")+" 'Network posture: VPN only'", "TMPDIR="+w.home)
	s := w.start("edit")
	s.page(editTitle)
	s.choose("environment")
	s.moveTo("my editor")
	s.leave(enter, ":wq", enter) // keys meant for the editor answer no page
	s.choose("Back")
	saveEdit(s)
	w.equal(w.list("environment"), []string{"$defaults", "Two\nlines", "Network posture: VPN only"})
}

func TestCheckOffersToRemovePermissions(t *testing.T) {
	w := newWorld(t, files{settingsFile: `{"permissions": {"allow": ["Bash(*)", "Bash(rm:*)", "Read"]}}`})
	w.run("check", "--fix", "--yes")
	w.contains(w.read(settingsFile), "Bash(*)", "Bash(rm:*)")
	s := w.start("check", "--fix")
	s.page("Remove any")
	s.toggle("Bash(rm:*)")
	s.leave(enter)
	s.choose("Save")
	s.ends(0)
	w.equal(w.read(settingsFile), `{"permissions": {"allow": ["Bash(*)", "Read"]}}`)
}

func TestKeysTypedAheadReachTheirOwnPages(t *testing.T) {
	w := newWorld(t)
	s := w.start("edit")
	s.page(editTitle)
	s.press("jj", enter, enter, "Never deploy on Fridays", enter, esc, "/Review", enter, enter)
	s.ends(0)
	w.equal(w.list("soft_deny"), []string{"$defaults", "Never deploy on Fridays"})
}
