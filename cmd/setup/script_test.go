package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"

	"automode-setup/apply"
	"automode-setup/examples/sandbox"
	"automode-setup/scan/transcript"
)

var update = flag.Bool("update", false, "rewrite the files that the scripts compare with cmp")

// TestScript runs testdata/script/*.txtar. The README there explains the commands.
func TestScript(t *testing.T) {
	dependOnSources()
	testscript.Run(t, testscript.Params{
		Dir:                filepath.Join("testdata", "script"),
		Setup:              isolate,
		UpdateScripts:      *update,
		RequireUniqueNames: true,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"setup":     scriptSetup,
			"exits":     scriptExits,
			"json":      scriptJSON,
			"entries":   scriptEntries,
			"snapshot":  scriptSnapshot,
			"unchanged": scriptUnchanged,
			"call":      scriptCall,
			"typed":     scriptTyped,
			"claude":    scriptClaude,
		},
	})
}

// isolate gives a script a home of its own, and a PATH with nothing but the program.
func isolate(env *testscript.Env) error {
	home := filepath.Join(env.WorkDir, "home")
	env.Cd = filepath.Join(env.WorkDir, "project")
	env.Vars = append(env.Vars, sandbox.Environment(home)...)
	env.Setenv("PATH", filepath.Dir(program))
	env.Setenv("SETTINGS", filepath.Join(home, ".claude", "settings.json"))
	env.Setenv("defaults", "$defaults") // so that cmpenv leaves it as it is
	return errors.Join(os.MkdirAll(home, 0o755), os.MkdirAll(env.Cd, 0o755))
}

func scriptSetup(ts *testscript.TestScript, negated bool, args []string) {
	code := 0
	if negated {
		code = exitFailed
	}
	scriptExits(ts, false, append([]string{strconv.Itoa(code), "setup"}, args...))
}

func scriptExits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM [ARG...]")
	}
	code, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = exit.ExitCode(), nil
	}
	if ts.Check(err); strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit %d, want %s", code, args[0])
	}
}

func scriptJSON(ts *testscript.TestScript, negated bool, args []string) {
	report := ts.ReadFile("stdout")
	if len(args) != 2 || !gjson.Valid(report) {
		ts.Fatalf("usage: json PATH VALUE, after a command that prints JSON")
	}
	got := gjson.Get(report, args[0])
	if got.Type == gjson.JSON {
		got = got.Get("@ugly")
	}
	if (got.String() == args[1]) == negated {
		ts.Fatalf("%s is %q", args[0], got)
	}
}

func scriptEntries(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 1 || len(args) > 2 {
		ts.Fatalf("usage: entries LIST [FILE]")
	}
	doc, err := apply.Read(ts.MkAbs(append(args, ts.Getenv("SETTINGS"))[1]))
	ts.Check(err)
	stdout := ts.Stdout()
	for _, rule := range doc.Rules(apply.List(args[0])) {
		fmt.Fprintln(stdout, rule)
	}
}

func homeDigest(ts *testscript.TestScript) string {
	all, err := contents(ts.Getenv("HOME"))
	ts.Check(err)
	return fmt.Sprintf("%x", sha256.Sum256([]byte(all)))
}

func scriptSnapshot(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Setenv("SNAPSHOT", homeDigest(ts))
}

func scriptUnchanged(ts *testscript.TestScript, negated bool, _ []string) {
	if ts.Getenv("SNAPSHOT") == "" {
		ts.Fatalf("unchanged needs a snapshot before it")
	}
	if same := homeDigest(ts) == ts.Getenv("SNAPSHOT"); same == negated {
		ts.Fatalf("the home folder is as it was: %t", same)
	}
}

func scriptCall(ts *testscript.TestScript, negated bool, args []string) {
	flags := flag.NewFlagSet("call", flag.ContinueOnError)
	c := toolCall{id: fmt.Sprint("toolu_", callNumber.Add(1)), cwd: ts.MkAbs(".")}
	flags.StringVar(&c.tool, "tool", "Bash", "")
	flags.StringVar(&c.denial, "denied", "", "")
	flags.StringVar(&c.category, "category", "data_exfiltration", "")
	blocked, times, days := flags.Bool("blocked", false, ""), flags.Int("times", 1, ""), flags.Int("days-ago", 0, "")
	if ts.Check(flags.Parse(args)); negated || flags.NArg() != 1 {
		ts.Fatalf("usage: call [FLAG...] COMMAND")
	}
	if *blocked {
		c.denial = "automode-blocked"
	}
	c.input, c.time = flags.Arg(0), time.Now().AddDate(0, 0, -*days)
	for range *times {
		c.id += "x"
		appendTranscript(ts, c.records())
	}
}

func scriptTyped(ts *testscript.TestScript, _ bool, args []string) {
	appendTranscript(ts, record(ts.MkAbs("."), time.Now(), "user", strings.Join(args, " "), nil))
}

func appendTranscript(ts *testscript.TestScript, records string) {
	folder := filepath.Join(ts.Getenv("HOME"), ".claude", "projects", transcript.Folder(ts.MkAbs(".")))
	ts.Check(os.MkdirAll(folder, 0o755))
	path := filepath.Join(folder, "session.jsonl")
	before, _ := os.ReadFile(path) // there is none before the first call
	ts.Check(os.WriteFile(path, append(before, records...), 0o644))
}
