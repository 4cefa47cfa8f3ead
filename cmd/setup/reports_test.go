package main

import (
	"testing"
)

func TestCheckAndFix(t *testing.T) {
	w := acme(t, files{settingsFile: `{"autoMode": {"soft_deny": ["a"], "deny": ["a", "b"], "allow": ["x", "x"],
		"environment": ["$Defaults", "**Organization**: None configured", "Sensitive remote targets: db1"]}}`,
		".claude/settings.json": `{"autoMode": {}}`})
	w.contains(w.exits(exitFailed, "check").stdout, "error: soft_deny", "cost: You lose", "force pushes", "fix:", w.path(settingsFile), "project settings")
	before := w.everything()
	w.contains(w.exits(exitFailed, "check", "--fix", "--dry-run").stdout, `+{"autoMode"`)
	w.equal(w.everything(), before)

	w.run("check", "--fix", "--yes")
	w.equal(w.list("soft_deny"), []string{"$defaults", "a", "b"})
	w.equal(w.list("allow"), []string{"x", "x"}) // a change would bring back the built-in exceptions
	w.equal(w.list("environment"), []string{"$defaults",
		"Sensitive remote targets: db1, in addition to anything with prod or production as a name segment"})
	before = w.everything()
	w.contains(w.run("check", "--fix", "--yes", "--json").stdout, `"diff": ""`, `"check": "no-defaults"`)
	w.equal(w.everything(), before)
}

func TestShow(t *testing.T) {
	w := newWorld(t, files{settingsFile: `{"permissions": {"deny": ["Read(.env)"]}, "autoMode": {"soft_deny": ["Mine"], "allow": ["token=abc123xyz"]}}`,
		managedFile: `{"autoMode": {"allow": ["$defaults", "Theirs"]}}`})
	o := w.run("show")
	w.contains(o.stdout, "user      Read(.env)", "(built-ins off)\n  user      Mine", "managed   Theirs", "exceptions to soft_deny (built-ins on)")
	w.contains(o.stderr, "server")
	w.lacks(o.stdout, "abc123")
	w.contains(w.exits(exitFailed, "show", "--defaults").stderr, "claude on the PATH")
}
