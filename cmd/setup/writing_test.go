package main

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"automode-setup/draft"
)

func utf16LE(s string) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + s)) {
		out = append(out, byte(unit), byte(unit>>8))
	}
	return string(out)
}

const newRule = "a && b <é>"

// styles maps a settings file to what adding newRule to soft_deny makes of it.
var styles = map[string]string{
	"": "{\n  \"autoMode\": {\n    \"soft_deny\": [\n      \"$defaults\",\n      \"a && b <é>\"\n    ]\n  }\n}\n",
	"{\r\n\t\"n\": 12345678901234567890e0\r\n}": "{\r\n\t\"n\": 12345678901234567890e0,\r\n\t\"autoMode\": {\r\n\t\t\"soft_deny\": [\r\n" +
		"\t\t\t\"$defaults\",\r\n\t\t\t\"a && b <é>\"\r\n\t\t]\r\n\t}\r\n}",
	`{"s":"\u00e9\/"}`: `{"s":"\u00e9\/","autoMode":{"soft_deny":["$defaults","a && b <é>"]}}`,
	`{ "autoMode" : { "soft_deny" : [ "\u0078" ] } }`:                   `{ "autoMode" : { "soft_deny" : [ "$defaults", "\u0078", "a && b <é>" ] } }`,
	`{"autoMode": {"soft_deny": ["x", "$defaults", "y", "$defaults"]}}`: `{"autoMode": {"soft_deny": ["x", "$defaults", "y", "a && b <é>"]}}`,
	`{"autoMode": {"soft_deny": ["$Defaults"]}}`:                        `{"autoMode": {"soft_deny": ["$defaults", "$Defaults", "a && b <é>"]}}`,
	`{"autoMode": 5, "autoMode": {"soft_deny": []}}`:                    `{"autoMode": 5, "autoMode": {"soft_deny": ["$defaults", "a && b <é>"]}}`,
	"\ufeff{\"a\": 1}":   "\ufeff{\"a\": 1, \"autoMode\": {\"soft_deny\": [\"$defaults\", \"a && b <é>\"]}}",
	utf16LE(`{"a":"😀"}`): utf16LE(`{"a":"😀","autoMode":{"soft_deny":["$defaults","a && b <é>"]}}`),
}

func TestEveryOtherByteStays(t *testing.T) {
	for before, after := range styles {
		w := newWorld(t, files{settingsFile: before})
		w.run("add", "soft_deny", newRule, "--yes")
		w.equal(w.read(settingsFile), after)
		w.run("undo", "--yes")
		w.equal(w.read(settingsFile), before)
	}
}

// dropped maps files that Claude Code ignores to what we say of them.
var dropped = map[string]string{
	"{\n  // mine\n}":                     "line 2, column 3: a comment",
	"{\n  \"a\": [1,]\n}":                 "line 2, column 10: a trailing comma",
	`{} x`:                                "line 1, column 4: text after",
	`{"a": `:                              "ends too early",
	`[]`:                                  "one JSON object",
	"\xfe\xff\x00{\x00}":                  "encoding",
	`{"autoMode": null}`:                  "line 1, column 14: autoMode must be an object",
	`{"autoMode": {"allow": ["a", 1]}}`:   "line 1, column 30: autoMode.allow must be a list of strings",
	`{"autoMode":{"classifyAllShell":1}}`: "true or false",
	`{"model": 5}`:                        "model must be a string",
	`{"fallbackModel": "sonnet"}`:         "fallbackModel must be a list",
	`{"sandbox": {"enabled": "true"}}`:    "sandbox.enabled must be true or false",
	`{"hooks": {"PreToolUse": [{"command": "x"}]}}`: `line 1, column 27: hooks.PreToolUse must be a list of objects that each have "hooks"`,
	`{"env": "x"}`:                               "env must be an object",
	`{"permissions": {"deny": "Bash"}}`:          "permissions.deny must be a list",
	`{"permissions":{"defaultMode":"on"}}`:       "must be one of",
	`{"a":"` + strings.Repeat("x", 2<<20) + `"}`: "over the limit",
}

func TestFilesThatClaudeCodeIgnoresAreRefused(t *testing.T) {
	for content, message := range dropped {
		w := acme(t, files{settingsFile: content})
		before := w.everything()
		w.contains(w.exits(exitFailed, "--yes").stderr, message)
		w.contains(w.exits(exitFailed, "add", "allow", "x", "--yes").stderr, message)
		w.contains(w.exits(exitFailed, "check", "--fix", "--yes").stdout, message)
		if w.everything() != before {
			t.Errorf("something was written despite: %s", message)
		}
	}
}

func TestAWriteNeverCrossesTheSizeLimit(t *testing.T) {
	content := `{"a":"` + strings.Repeat("x", 2<<20-20) + `"}`
	w := acme(t, files{settingsFile: content})
	w.contains(w.exits(exitFailed, "--yes").stderr, "over the limit")
	w.equal(w.read(settingsFile) == content, true)
}

func TestLinksStay(t *testing.T) {
	w := acme(t, files{"~/dotfiles/claude.json": "{}\n", "~/dotfiles/.git/config": "", "~/store/x": "", "~/.claude/x": ""})
	w.needsUnix("symbolic links")
	w.must(os.Symlink("../dotfiles/claude.json", w.path("~/store/link")))
	w.must(os.Symlink(w.path("~/store/link"), w.path(settingsFile)))
	w.must(os.Chmod(w.path("~/store"), 0o555))
	t.Cleanup(func() { _ = os.Chmod(w.path("~/store"), 0o755) })
	w.contains(w.run("--yes").stderr, "may get published")
	w.contains(w.read("~/dotfiles/claude.json"), "api.acme.com")
	for _, link := range []string{settingsFile, "~/store/link"} {
		_, err := os.Readlink(w.path(link))
		w.must(err)
	}
	w.write(files{"~/dotfiles/.gitignore": "*.json\n"})
	w.lacks(w.run("add", "allow", "x", "--yes").stderr, "published")

	w.must(os.Remove(w.path("~/dotfiles/claude.json"))) // a dangling link
	w.run("add", "allow", "again", "--yes")
	w.contains(w.read("~/dotfiles/claude.json"), "again")
}

func (w *world) mode(name string) fs.FileMode {
	w.Helper()
	info, err := os.Stat(w.path(name))
	w.must(err)
	return info.Mode().Perm()
}

func TestModes(t *testing.T) {
	w := acme(t)
	run := func(umask, args string) {
		w.equal(w.execute(w.command("/bin/sh", "-c", "umask "+umask+"; "+program+" --yes "+args)).code, 0)
	}
	run("022", "")
	w.equal(w.mode(settingsFile), fs.FileMode(0o600))
	w.must(os.Chmod(w.path(settingsFile), 0o664))
	run("022", "--own github.com/acme")
	w.equal(w.mode(settingsFile), fs.FileMode(0o664))
	w.must(filepath.Walk(w.path("~/.local/state/automode-setup"), func(path string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
		return err
	}))
	run("077", "--own acme.com --managed --settings out/drop-in.json")
	w.equal([]fs.FileMode{w.mode("out"), w.mode("out/drop-in.json")}, []fs.FileMode{0o755, 0o644})
}

func TestAMomentaryTruncationIsNotAnEmptyFile(t *testing.T) {
	w := acme(t, files{settingsFile: "{}"})
	w.must(os.Truncate(w.path(settingsFile), 0))
	command := w.command(program, "--yes")
	w.must(command.Start())
	time.Sleep(200 * time.Millisecond)
	w.write(files{settingsFile: `{"model": "opus"}`})
	w.must(command.Wait())
	w.contains(w.read(settingsFile), `"model": "opus"`, "api.acme.com")
}

func TestClaudeCodesLockIsHonoured(t *testing.T) {
	w := acme(t, files{settingsFile: "{}"})
	lock := w.path(settingsFile) + ".lock"
	w.must(os.Mkdir(lock, 0o700))
	command := w.command(program, "--yes")
	w.must(command.Start())
	time.Sleep(200 * time.Millisecond)
	w.equal(w.read(settingsFile), "{}")
	w.write(files{settingsFile: `{"model": "opus"}`})
	w.must(os.Remove(lock))
	w.must(command.Wait())
	w.contains(w.read(settingsFile), `"model": "opus"`, "api.acme.com")
}

func TestConfigDir(t *testing.T) {
	w := acme(t)
	w.write(files{"~/other/projects/named/a.jsonl": w.call("curl https://ran.acme.com", "")})
	w.env = append(w.env, "CLAUDE_CONFIG_DIR=../other", "CLAUDE_CODE_PROJECT_DIR_NAME=named", "XDG_STATE_HOME="+w.path("~/state"))
	w.run("--yes")
	w.contains(w.read("~/other/settings.json"), "ran.acme.com")
	w.lacks(w.everything(), "/.claude", "/.local")

	w = acme(t)
	w.write(files{settingsFile: fmt.Sprintf(`{"env": {"CLAUDE_CONFIG_DIR": %q}}`, w.path("~/moved"))})
	w.equal(w.report().Settings, w.path("~/moved/settings.json"))
}

func TestManaged(t *testing.T) {
	w := acme(t, files{"~/.npmrc": "registry=https://npm.acme.com\n", "~/.claude/CLAUDE.md": "mine.acme.com\n", ".gitignore": ".env\n",
		".env": "URL=https://local.acme.com\n", "~/b/a.yaml": "url: https://b.acme.com\n"})
	w.transcript("a", w.call("curl https://ran.acme.com", ""))
	const dropIn = "~/.managed/managed-settings.d/50-auto.json"
	args := []string{"--yes", "--managed", "--settings", w.path(dropIn), ".", "../b"}
	w.exits(exitFailed, args...) // the e-mail does not vouch
	w.run(append(args, "--own", "acme.com")...)
	w.contains(w.read(dropIn), `"Trusted internal domains: api.acme.com, b.acme.com"`)
	w.lacks(w.read(dropIn), "npm.", "mine.", "local.", "ran.")
	w.wantStatuses(w.report(), statuses{"api.acme.com": draft.Present, "ran.acme.com": draft.Proven})
	w.exits(exitFailed, "remove", "environment", "Trusted internal domains: api.acme.com, b.acme.com", "--yes")
}

func TestConcurrentRunsLoseNothing(t *testing.T) {
	w := newWorld(t)
	var commands []*exec.Cmd
	for i := range 20 {
		command := w.command(program, "--yes", "--own", fmt.Sprintf("h%d.acme.com", i))
		if i%2 == 0 {
			command = w.command(program, "add", "environment", fmt.Sprintf("Our host h%d.acme.com", i), "--yes")
		}
		if i%4 == 0 { // then only Claude Code's lock keeps them apart
			command.Env = append(command.Env, "XDG_STATE_HOME="+w.path(fmt.Sprint("~/state", i)))
		}
		w.must(command.Start())
		commands = append(commands, command)
	}
	for _, command := range commands {
		w.must(command.Wait())
	}
	for i := range commands {
		w.equal(strings.Count(w.read(settingsFile), fmt.Sprintf(" h%d.acme.com", i)), 1)
	}
	w.equal(strings.Count(w.read(settingsFile), "$defaults"), 1)
}

func TestAKillLeavesAWholeFile(t *testing.T) {
	before := `{"pad": "` + strings.Repeat("x", 100_000) + `"}`
	w := newWorld(t, files{settingsFile: before})
	start := time.Now()
	w.run("add", "allow", "x", "--yes")
	length, after := time.Since(start), w.read(settingsFile)
	w.run("undo", "--yes")
	random := rand.New(rand.NewPCG(1, 1))
	for range 30 {
		// A kill seldom lands inside the write. The old file, kept under another
		// name, shows whether there was any moment at which one could have torn it.
		w.must(os.Link(w.path(settingsFile), w.path("~/old")))
		command := w.command(program, "add", "allow", "x", "--yes")
		w.must(command.Start())
		time.Sleep(time.Duration(random.Int64N(int64(length))))
		_ = command.Process.Kill()
		_ = command.Wait()
		if got := w.read(settingsFile); got != before && got != after {
			t.Fatalf("a torn file of %d bytes", len(got))
		}
		stale := time.Now().Add(-time.Minute) // spares the ten seconds
		_ = os.Chtimes(w.path(settingsFile)+".lock", stale, stale)
		w.run("add", "allow", "x", "--yes")
		if w.read("~/old") != before {
			t.Fatal("the file was written in place")
		}
		w.must(os.Remove(w.path("~/old")))
		w.run("undo", "--yes")
		w.equal(w.read(settingsFile) == before, true)
	}
	left, _ := os.ReadDir(w.path("~/.claude"))
	w.equal(len(left), 1)
}

// inNamespace runs a script with mounts and a network of its own, or skips the test.
func (w *world) inNamespace(script string, args ...string) outcome {
	w.Helper()
	if exec.Command("unshare", "-rmn", "true").Run() != nil {
		if os.Getenv("CI") != "" {
			w.Fatal("unshare -rmn does not work here")
		}
		w.Skip("needs Linux namespaces (unshare -rmn)")
	}
	return w.execute(w.command("unshare", append([]string{"-rmn", "/bin/sh", "-ec", script, "sh"}, args...)...))
}

func TestAFullDiskOrAFailedRenameLosesNothing(t *testing.T) {
	const before = `{"model": "opus"}`
	for title, c := range map[string]struct{ breaks, mends, message string }{
		"full disk": {`mount -t tmpfs -o size=8k x ~/.claude; cp ~/copy ~/.claude/settings.json; cat /dev/zero >~/.claude/fill || :`,
			"rm ~/.claude/fill", "no space"},
		"full state disk": {`mkdir ~/.local; mount -t tmpfs -o size=4k x ~/.local; cat /dev/zero >~/.local/fill || :`, "umount ~/.local", "backup"},
		"failed rename":   {"mount --bind ~/copy ~/.claude/settings.json", "umount ~/.claude/settings.json", "busy"},
	} {
		t.Run(title, func(t *testing.T) {
			w := acme(t, files{settingsFile: before, "~/copy": before})
			o := w.inNamespace(c.breaks+`; if "$1" --yes; then exit 9; fi; cmp ~/copy ~/.claude/settings.json; `+c.mends+
				`; test "$(ls -A ~/.claude)" = settings.json; "$1" --yes; "$1" undo --yes; cmp ~/copy ~/.claude/settings.json; ! "$1" undo --yes`, program)
			w.equal(o.code, 0)
			w.contains(o.all(), c.message, "not saved", "api.acme.com")
		})
	}
}

func TestAHardLinkIsPointedOut(t *testing.T) {
	w := newWorld(t, files{settingsFile: "{}"})
	w.lacks(w.run("add", "allow", "x", "--dry-run").stderr, "hard link")
	w.must(os.Link(w.path(settingsFile), w.path("~/other.json")))
	w.contains(w.run("add", "allow", "x", "--dry-run").stderr, "hard link")
}

// On Windows, a file that is open cannot be replaced.
func TestAFileThatIsOpenForAMomentIsSaved(t *testing.T) {
	w := newWorld(t, files{settingsFile: "{}"})
	open, err := os.Open(w.path(settingsFile))
	w.must(err)
	command := w.command(program, "add", "allow", "x", "--yes")
	w.must(command.Start())
	for start := time.Now(); time.Since(start) < 10*time.Second && w.read(settingsFile) == "{}"; time.Sleep(10 * time.Millisecond) {
		if temporary, _ := filepath.Glob(w.path("~/.claude/.settings.json.*")); len(temporary) > 0 {
			time.Sleep(200 * time.Millisecond) // it is about to rename
			break
		}
	}
	w.must(open.Close())
	w.must(command.Wait())
	w.equal(w.list("allow"), []string{"$defaults", "x"})
}
