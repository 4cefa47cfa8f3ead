package main

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"automode-setup/apply"
	"automode-setup/cmd/setup/command/show"
)

// claudeVariable names the real Claude Code. The one on the PATH is never used:
// it may be any version, and is somebody's own.
const claudeVariable = "AUTOMODE_SETUP_TEST_CLAUDE"

type lists map[apply.List][]string

// isolated runs a program with no network, and with an /etc that holds
// nothing but the world's managed settings.
func (w *world) isolated(args ...string) outcome {
	w.Helper()
	w.must(os.MkdirAll(w.path("~/etc"), 0o755))
	w.must(os.MkdirAll(w.path("~/.managed"), 0o755))
	return w.inNamespace(`cp -R ~/.managed ~/etc/claude-code; mount --bind ~/etc /etc; s=0; "$@" || s=$?; rm -r ~/etc/claude-code; exit $s`, args...)
}

func (w *world) claude(subcommand string) (all lists) {
	w.Helper()
	o := w.isolated(os.Getenv(claudeVariable), "auto-mode", subcommand)
	if err := json.Unmarshal([]byte(o.stdout), &all); err != nil {
		w.Fatalf("claude auto-mode %s: %v\n%s", subcommand, err, o.all())
	}
	return all
}

func TestConformance(t *testing.T) {
	if os.Getenv(claudeVariable) == "" {
		t.Skip("not compared with the real Claude Code: set " + claudeVariable + " to its program, as .ci/run does")
	}
	builtIn := newWorld(t).claude("defaults")
	// loads checks that Claude Code has every built-in entry, and ours.
	loads := func(w *world, list apply.List, ours string) {
		w.Helper()
		got := w.claude("config")
		for _, l := range apply.Lists {
			if len(builtIn[l]) == 0 || slices.ContainsFunc(builtIn[l], func(rule string) bool { return !slices.Contains(got[l], rule) }) {
				w.Errorf("%s lost built-in entries with %q", l, w.read(settingsFile))
			}
		}
		if !slices.Contains(got[list], ours) {
			w.Errorf("%q is not loaded from %q", ours, w.read(settingsFile))
		}
	}
	const line = "Trusted internal domains: api.acme.com"

	t.Run("every style", func(t *testing.T) {
		for before := range styles {
			w := acme(t, files{settingsFile: before})
			w.run("add", "soft_deny", newRule, "--yes")
			loads(w, apply.SoftDeny, newRule)
			w.run("--yes")
			loads(w, apply.Environment, line)
		}
	})
	t.Run("every place and command", func(t *testing.T) {
		w := acme(t, files{"~/dotfiles/s.json": `{"env": {"T": "x"}, "autoMode": {"environment": ["**Organization**: None configured"], "deny": ["x"]}}`, "~/.claude/x": ""})
		w.must(os.Symlink("../dotfiles/s.json", w.path(settingsFile)))
		for _, args := range []string{"", "check --fix", "--replace", "add permissions.ask Bash(x)", "undo"} {
			w.run(append(strings.Fields(args), "--yes")...)
			loads(w, apply.Environment, line)
		}
		w = acme(t)
		w.env = append(w.env, "CLAUDE_CONFIG_DIR="+w.path("~/other"))
		w.run("--yes")
		loads(w, apply.Environment, line)

		w = acme(t)
		w.run("--yes", "--own", "acme.com", "--managed", "--settings", w.path("~/.managed/managed-settings.d/a.json"))
		loads(w, apply.Environment, line)
	})
	t.Run("we refuse what it drops, and no more", func(t *testing.T) {
		for _, pair := range strings.Fields(`"model":5 "model":"" "env":null "env":{"A":1} "permissions":[] "permissions":{"allow":null}
			"permissions":{"allow":[1]} "permissions":{"deny":"x"} "permissions":{"ask":{}} "permissions":{"defaultMode":"Auto"}
			"permissions":{"defaultMode":"manual"} "permissions":{"defaultMode":"dontAsk"} "permissions":{"additionalDirectories":[1]}
			"permissions":{"disableAutoMode":true} "permissions":{"disableBypassPermissionsMode":true} "disableAutoMode":"x"
			"hooks":[] "hooks":{"PreToolUse":1} "statusLine":{} "statusLine":{"type":"command","command":"x"} "cleanupPeriodDays":0
			"cleanupPeriodDays":3 "includeCoAuthoredBy":1 "apiKeyHelper":1 "enabledPlugins":[] "outputStyle":1 "language":1 "$schema":1
			"alwaysThinkingEnabled":1 "sandbox":true "attribution":"x" "enableAllProjectMcpServers":1 "disableAllHooks":1 "unknown":1e999`) {
			w := newWorld(t, files{settingsFile: "{" + pair + `,"autoMode":{"allow":["$defaults","x"]}}`})
			if loaded, accepted := slices.Contains(w.claude("config")[apply.Allow], "x"), w.execute(w.command(program, "check")).code == 0; loaded != accepted {
				t.Errorf("%s: Claude Code loads it: %t; we accept it: %t", pair, loaded, accepted)
			}
		}
	})
	t.Run("show", func(t *testing.T) {
		of := func(list string) string {
			return `{"autoMode": {"environment": ` + list + `, "allow": ` + list + `, "soft_deny": ` + list + `, "hard_deny": ` + list + `}}`
		}
		const dropIns = "~/.managed/managed-settings.d/"
		for _, user := range []string{"{}", of(`[]`), of(`[""]`), of(`["u", "u", "m"]`), of(`["u", "$defaults", "v", "$defaults"]`), `{"model": 5, "autoMode": {"allow": ["u"]}}`} {
			for _, managed := range []files{{}, {managedFile: of(`["m", "m"]`)}, {managedFile: of(`["m", "$defaults"]`)},
				{managedFile: of(`["m", "m"]`), dropIns + "b.json": of(`["b", "m", "$defaults"]`), dropIns + "B.json": of(`["B"]`), dropIns + ".c.json": of(`["c"]`)},
				{managedFile: `{"model": 5, "autoMode": {"allow": ["m", 5], "soft_deny": ["m"], "hard_deny": 5}}`},
			} {
				w := newWorld(t, files{settingsFile: user}, managed)
				w.must(os.MkdirAll(w.path("~/bin"), 0o755))
				w.must(os.Symlink(os.Getenv(claudeVariable), w.path("~/bin/claude")))
				var shown show.Report
				w.must(json.Unmarshal([]byte(w.isolated("env", "PATH="+w.path("~/bin"), program, "show", "--defaults", "--json").stdout), &shown))
				real := w.claude("config")
				w.equal(len(shown.Lists), len(real))
				for _, list := range shown.Lists {
					if got := apply.Texts(list.Entries); !slices.Equal(got, real[list.Name]) {
						t.Errorf("%s with %s and %v: we show %.9q, Claude Code has %.9q", list.Name, user, managed, got, real[list.Name])
					}
				}
			}
		}
	})
}
