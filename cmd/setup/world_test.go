package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"automode-setup/draft"
	"automode-setup/examples/sandbox"
	"automode-setup/scan/transcript"
)

// program is the real binary, which every test here runs.
var program string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "setup-test")
	if err == nil {
		program, err = sandbox.Build(dir)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	code := m.Run()
	_ = os.RemoveAll(dir)
	os.Exit(code)
}

const (
	exitFailed    = 1
	exitUsage     = 2
	exitCancelled = 130
)

// world is a scratch home with a project in it.
type world struct {
	*testing.T
	home, dir string
	env       []string
}

// files maps paths to contents. A path is in the project, or in the home if it starts with "~/".
type files map[string]string

const (
	settingsFile = "~/.claude/settings.json"
	managedFile  = "~/.managed/managed-settings.json"
)

var dependOnSources = sync.OnceFunc(func() { sandbox.DependOnSources("../..") })

func newWorld(t *testing.T, all ...files) *world {
	t.Helper()
	dependOnSources()
	home, err := filepath.EvalSymlinks(t.TempDir())
	w := &world{T: t, home: home, dir: filepath.Join(home, "app"), env: sandbox.Environment(home)}
	w.must(err)
	w.must(os.Mkdir(w.dir, 0o755))
	w.write(all...)
	return w
}

func remote(url string) files {
	return files{".git/config": "[remote \"origin\"]\n\turl = " + url + "\n"}
}

func email(address string) files { return files{"~/.gitconfig": "[user]\n\temail = " + address + "\n"} }

// acme is a small project whose domain the user's e-mail vouches for.
func acme(t *testing.T, more ...files) *world {
	return newWorld(t, slices.Concat([]files{remote("git@github.com:acme/app.git"), email("dev@acme.com"),
		{"config.yaml": "api_url: https://api.acme.com\n"}}, more)...)
}

func environment(entries ...string) files {
	data, _ := json.MarshalIndent(map[string]any{"autoMode": map[string]any{"environment": entries}}, "", "  ")
	return files{settingsFile: string(data) + "\n"}
}

func (w *world) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

// needsUnix skips the rest of a test on Windows.
func (w *world) needsUnix(feature string) {
	if runtime.GOOS == "windows" {
		w.Skip("needs " + feature)
	}
}

func (w *world) fifo(path string) {
	w.Helper()
	w.needsUnix("a named pipe in the file system")
	w.must(exec.Command("mkfifo", path).Run())
}

func (w *world) path(name string) string {
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		return filepath.Join(w.home, rest)
	}
	return filepath.Join(w.dir, name)
}

func (w *world) write(all ...files) {
	w.Helper()
	for _, some := range all {
		for name, content := range some {
			w.must(os.MkdirAll(filepath.Dir(w.path(name)), 0o755))
			w.must(os.WriteFile(w.path(name), []byte(content), 0o644))
			past := time.Now().Add(-time.Minute) // so that an empty file is not waited for
			w.must(os.Chtimes(w.path(name), past, past))
		}
	}
}

func (w *world) read(name string) string {
	data, _ := os.ReadFile(w.path(name))
	return string(data)
}

// everything is every path under the home, with its content.
func (w *world) everything() string {
	all, err := contents(w.home)
	w.must(err)
	return all
}

func contents(dir string) (string, error) {
	var all strings.Builder
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if all.WriteString(path + "\n"); err == nil && entry.Type().IsRegular() {
			data, _ := os.ReadFile(path) // some tests make a file unreadable
			all.Write(data)
		}
		return err
	})
	return all.String(), err
}

func (w *world) list(name string) []string {
	w.Helper()
	var settings struct{ AutoMode map[string]json.RawMessage }
	var entries []string
	if text := w.read(settingsFile); text != "" {
		w.must(json.Unmarshal([]byte(text), &settings))
		if raw := settings.AutoMode[name]; raw != nil {
			w.must(json.Unmarshal(raw, &entries))
		}
	}
	return entries
}

type outcome struct {
	stdout, stderr string
	code           int
}

func (o outcome) all() string { return o.stdout + o.stderr }

func (w *world) command(name string, args ...string) *exec.Cmd {
	if name == "/bin/sh" {
		w.needsUnix(name)
	}
	command := exec.Command(name, args...)
	command.Dir, command.Env = w.dir, slices.Clone(w.env)
	return command
}

func (w *world) execute(command *exec.Cmd) outcome {
	w.Helper()
	var stdout, stderr strings.Builder
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); command.ProcessState == nil {
		w.Fatal(err)
	}
	return outcome{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}

// exits runs the program, and checks its exit code.
func (w *world) exits(code int, args ...string) outcome {
	w.Helper()
	o := w.execute(w.command(program, args...))
	if o.code != code {
		w.Fatalf("setup %q: exit %d, want %d\n%s", args, o.code, code, o.all())
	}
	return o
}

func (w *world) run(args ...string) outcome { w.Helper(); return w.exits(0, args...) }

// report is the wizard's JSON.
type report struct {
	Settings string
	Owners   []draft.Owner
	Facts    []draft.Fact
	Warnings []string
	Diff     string
}

func (w *world) report(args ...string) (r report) {
	w.Helper()
	w.must(json.Unmarshal([]byte(w.run(append([]string{"--dry-run", "--json"}, args...)...).stdout), &r))
	return r
}

// trust returns the trust fact for a value; its status is "" if there is none.
func (r report) trust(value string) draft.Fact {
	for _, f := range r.Facts {
		if f.Value == value && f.Slot.Trusts() {
			return f
		}
	}
	return draft.Fact{}
}

func (w *world) wantStatuses(r report, want map[string]draft.Status) {
	w.Helper()
	for value, status := range want {
		if got := r.trust(value); got.Status != status {
			w.Errorf("%s is %q (%s), want %q", value, got.Status, got.Reason, status)
		}
	}
}

func (w *world) contains(text string, parts ...string) {
	w.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			w.Errorf("missing %q in:\n%s", part, text)
		}
	}
}

func (w *world) lacks(text string, parts ...string) {
	w.Helper()
	for _, part := range parts {
		if strings.Contains(strings.ToLower(text), strings.ToLower(part)) {
			w.Errorf("unwanted %q in:\n%s", part, text)
		}
	}
}

func (w *world) equal(got, want any) {
	w.Helper()
	if !reflect.DeepEqual(got, want) {
		w.Errorf("got\n%#v\nwant\n%#v", got, want)
	}
}

type object = map[string]any

// record is one line of a transcript.
func record(cwd string, at time.Time, kind string, content any, more object) string {
	r := object{"type": kind, "cwd": cwd, "timestamp": at.UTC().Format(time.RFC3339), "message": object{"role": kind, "content": content}}
	maps.Copy(r, more)
	data, _ := json.Marshal(r)
	return string(data) + "\n"
}

func (w *world) record(kind string, content any, more object) string {
	return record(w.dir, time.Now(), kind, content, more)
}

var callNumber atomic.Int64

// toolCall is a call that Claude made.
type toolCall struct {
	id, cwd, tool string
	input         string // a command, or the tool's whole input as a JSON object
	denial        string // its toolDenialKind, or "" if it ran
	category      string
	time          time.Time
}

// records are the call and its result.
func (c toolCall) records() string {
	var input, more object
	if json.Unmarshal([]byte(c.input), &input) != nil {
		input = object{"command": c.input}
	}
	if c.denial != "" {
		more = object{"toolDenialKind": c.denial, "permissionDecision": object{"classifierCategory": c.category}}
	}
	return record(c.cwd, c.time, "assistant", []object{{"type": "tool_use", "id": c.id, "name": c.tool, "input": input}}, nil) +
		record(c.cwd, c.time, "user", []object{{"type": "tool_result", "tool_use_id": c.id, "content": "done"}}, more)
}

// call is the record of a Bash call; denial is its toolDenialKind, or "" if it ran.
func (w *world) call(command, denial string) string {
	return toolCall{fmt.Sprint("toolu_", callNumber.Add(1)), w.dir, "Bash", command, denial, "data_exfiltration", time.Now()}.records()
}

func (w *world) transcript(name string, records ...string) {
	w.write(files{"~/.claude/projects/" + transcript.Folder(w.dir) + "/" + name + ".jsonl": strings.Join(records, "")})
}
