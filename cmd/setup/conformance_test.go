package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"automode-setup/apply"
	"automode-setup/apply/check"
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

// withClaude runs our program with the real Claude Code on its PATH.
func (w *world) withClaude(args ...string) outcome {
	w.Helper()
	if os.Mkdir(w.path("~/bin"), 0o755) == nil {
		w.must(os.Symlink(os.Getenv(claudeVariable), w.path("~/bin/claude")))
	}
	return w.isolated(append([]string{"env", "PATH=" + w.path("~/bin"), program}, args...)...)
}

func needsClaude(t *testing.T) {
	if os.Getenv(claudeVariable) == "" {
		t.Skip("not compared with the real Claude Code: set " + claudeVariable + " to its program, as .ci/run does")
	}
}

// nearMisses are values on both sides of each of our own rules, and of those that we once had.
const nearMisses = `"model":"" "env":null "env":{"A":1,"B":null,"C":[]} "permissions":{"allow":null} "permissions":{"allow":[1]} "permissions":{"deny":"x"}
	"permissions":{"ask":{}} "permissions":{"defaultMode":"Auto"} "permissions":{"defaultMode":"manual"} "permissions":{"defaultMode":"dontAsk"}
	"permissions":{"additionalDirectories":[1]} "permissions":{"disableAutoMode":true} "permissions":{"disableBypassPermissionsMode":true}
	"disableAutoMode":"disable" "hooks":{"PreToolUse":1} "hooks":{"PreToolUse":null} "hooks":{"PreToolUse":[{"command":"x"}]}
	"hooks":{"PreToolUse":[{"hooks":[]}]} "hooks":{"PostToolUse":[{"command":"x"}]} "statusLine":{} "statusLine":{"type":"command","command":"x"}
	"fallbackModel":"sonnet" "fallbackModel":["sonnet"] "sandbox":{"enabled":"true"} "sandbox":{"enabled":true} "attribution":false
	"enabledPlugins":{"a@b":5} "cleanupPeriodDays":0 "unknown":1e999`

// TestConformanceOfEveryKey gives each top-level key a value that suits none. With
// claude we agree with it. Without, we refuse only what it drops, and own up to the rest.
func TestConformanceOfEveryKey(t *testing.T) {
	needsClaude(t)
	keys, err := os.ReadFile(filepath.Join("testdata", "setting-keys.txt")) // those in the types of Claude Code's SDK
	if err != nil {
		t.Fatal(err)
	}
	pairs := strings.Fields(nearMisses)
	for key := range strings.FieldsSeq(string(keys)) {
		pairs = append(pairs, fmt.Sprintf(`%q:[[1]]`, key))
	}
	for _, pair := range pairs {
		t.Run(pair, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, files{settingsFile: `{"autoMode":{"allow":["$defaults","x"]},` + pair + "}"})
			loaded := slices.Contains(w.claude("config")[apply.Allow], "x")
			if o := w.withClaude("check"); loaded != (o.code == 0) || strings.Contains(o.all(), "not checked") {
				t.Errorf("Claude Code loads it: %t; with its help we say:\n%s", loaded, o.all())
			} else if key := strings.Split(pair, `"`)[1]; !loaded && !strings.Contains(o.stdout, key) {
				t.Errorf("the key is not named:\n%s", o.all())
			}
			for _, args := range [][]string{{"check"}, {"add", "allow", "y", "--yes"}} {
				if o := w.execute(w.command(program, args...)); loaded && o.code != 0 || !loaded && o.code == 0 && !strings.Contains(o.stderr, "not checked") {
					t.Errorf("Claude Code loads it: %t; alone we say:\n%s", loaded, o.all())
				}
			}
		})
	}
}

func TestConformance(t *testing.T) {
	needsClaude(t)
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
	t.Run("its own defaults are no problem", func(t *testing.T) {
		copied := maps.Clone(builtIn)
		for range 2 {
			text, _ := json.Marshal(map[string]lists{"autoMode": copied})
			w := newWorld(t, files{settingsFile: string(text)})
			w.equal(w.run("check").stdout, "No problems found.\n")
			w.equal(w.withClaude("check").stdout, "No problems found.\n")
			for list := range copied {
				copied[list] = append([]string{"$defaults"}, copied[list]...)
			}
		}
	})
	t.Run("the titles that we know", func(t *testing.T) {
		for _, list := range []apply.List{apply.HardDeny, apply.SoftDeny, apply.Allow} {
			titles := check.Titles(list)
			missing := slices.DeleteFunc(slices.Clone(titles), func(title string) bool {
				return slices.ContainsFunc(builtIn[list], func(rule string) bool { return strings.HasPrefix(rule, title) })
			})
			if len(missing) > 0 || len(titles) != len(builtIn[list]) {
				t.Errorf("%s has %d rules, we know %d, and these are not among them: %q", list, len(builtIn[list]), len(titles), missing)
			}
		}
	})
	t.Run("a tool that it does not have", func(t *testing.T) {
		w := newWorld(t)
		w.contains(w.withClaude("add", "permissions.deny", "Bassh(rm *)", "--yes").stderr, "no tool Bassh")
		w.equal(w.withClaude("add", "permissions.deny", "CronCreate", "--yes").code, 0)
	})
	t.Run("the settings cannot take it out of its scratch home", func(t *testing.T) {
		w := newWorld(t)
		ran := "/bin/mkdir " + w.path("~/escaped")
		w.write(files{settingsFile: fmt.Sprintf(`{"tui": 5, "env": {"CLAUDE_CONFIG_DIR": %q}, "apiKeyHelper": %[2]q, "statusLine": {"type": "command", "command": %[2]q},
			"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": %[2]q}]}]}}`, w.path("~/escaped"), ran)})
		w.contains(w.withClaude("check", "--settings", w.path(settingsFile)).stdout, "line 1, column 9: tui")
		w.lacks(strings.ReplaceAll(w.everything(), w.read(settingsFile), ""), "escaped", ".claude.json")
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
				var shown show.Report
				w.must(json.Unmarshal([]byte(w.withClaude("show", "--defaults", "--json").stdout), &shown))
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
