package permission

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/tidwall/gjson"
	"golang.org/x/sys/unix"
)

// TestConformance compares with the real Claude Code. It starts itself again in
// namespaces where /etc is empty and there is no network but loopback.
func TestConformance(t *testing.T) {
	const variable, inside = "AUTOMODE_SETUP_TEST_CLAUDE", "AUTOMODE_SETUP_TEST_INSIDE"
	claude := os.Getenv(variable)
	if claude == "" {
		t.Skip("not compared with the real Claude Code: set " + variable + " to its program, as .ci/run does")
	}
	if os.Getenv(inside) == "" {
		again := exec.Command("unshare", "-rmn", os.Args[0], "-test.run=^TestConformance$")
		again.Env = []string{variable + "=" + claude, inside + "=1", "TMPDIR=" + t.TempDir()}
		if output, err := again.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, output)
		}
		return
	}
	isolate(t)
	run := func(permissions map[string][]string, env []string, args ...string) string {
		home := t.TempDir()
		settings, _ := json.Marshal(map[string]any{"permissions": permissions})
		must(t, os.WriteFile(filepath.Join(home, "settings.json"), settings, 0o600))
		command := exec.Command(claude, args...)
		command.Dir = t.TempDir()
		command.Env = append(env, "HOME="+home, "CLAUDE_CONFIG_DIR="+home, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1")
		output, _ := command.CombinedOutput() // it exits 1 without a login
		return string(output)
	}

	t.Run("it complains of no sound rule and no working form", func(t *testing.T) {
		rules := slices.Clone(sound)
		for _, working := range faulty {
			if !strings.Contains(working, " or ") && !strings.Contains(working, ", ") {
				rules = append(rules, working)
			}
		}
		for line := range strings.Lines(run(map[string][]string{"deny": append(rules, "Bash()")}, nil, "doctor")) {
			if strings.Contains(strings.ToLower(line), "permission") && strings.HasPrefix(line, "- ") && !strings.Contains(line, `"Bash()"`) {
				t.Error(line)
			}
		}
	})
	t.Run("it complains of the dead rules that it knows", func(t *testing.T) {
		// It is silent on these. For the commands, the next test shows that they stop nothing.
		silent := []string{"Bash(git push :*)", "Bash(git:* push)", "Bash(cd * && rm *)", "WebFetch(domain:evil.com/x)", "Read($HOME/.ssh/**)", "mcp__"}
		output := run(map[string][]string{"deny": slices.Collect(maps.Keys(faulty))}, nil, "doctor")
		for rule := range faulty {
			if !slices.Contains(silent, rule) && !strings.Contains(output, `"`+rule+`"`) && !strings.Contains(output, ": "+rule+" ") {
				t.Errorf("nothing is said of %q", rule)
			}
		}
	})
	t.Run("what a deny rule stops", func(t *testing.T) {
		cases := slices.Clone(matching)
		for _, more := range [][3]string{{"nop * | noq", "nop a | noq", "stops"}, {"nor * && nos *", "nor a && nos b"}, {"nou *", "not a && nou b", "stops"}} {
			c := cases[0]
			c.pattern, c.command, c.matches = more[0], more[1], more[2] != ""
			cases = append(cases, c)
		}
		var rules, commands []string
		for _, c := range cases {
			rules, commands = append(rules, "Bash("+c.pattern+")"), append(commands, c.command)
		}
		model := &model{commands: commands}
		server := httptest.NewServer(model)
		defer server.Close()
		output := run(map[string][]string{"allow": {"Bash"}, "deny": rules}, []string{"ANTHROPIC_API_KEY=none", "ANTHROPIC_BASE_URL=" + server.URL},
			"-p", "go", "--permission-mode", "default")
		for i, c := range cases {
			if result, ok := model.results.Load(fmt.Sprint("toolu_", i)); !ok || strings.Contains(result.(string), "denied") != c.matches {
				t.Errorf("Bash(%s) on %q: %v\n%.200s", c.pattern, c.command, result, output)
			}
		}
	})
	t.Run("what auto mode suspends", func(t *testing.T) {
		rules, log := maps.Clone(suspension), filepath.Join(t.TempDir(), "log")
		for runner := range codeRunners {
			rules["Bash("+strings.ReplaceAll(runner, ":", " ")+" *)"] = true
		}
		run(map[string][]string{"allow": slices.Collect(maps.Keys(rules))}, nil, "-p", "go", "--permission-mode", "auto", "--debug-file", log)
		logged, err := os.ReadFile(log)
		must(t, err)
		for rule, want := range rules {
			if r := Parse(rule); strings.Contains(string(logged), "dangerous permission "+r.with(r.Pattern)+" from") != want {
				t.Errorf("%s: want %t", rule, want)
			}
		}
	})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// isolate hides the machine's managed settings, and brings up the namespace's own loopback.
func isolate(t *testing.T) {
	must(t, unix.Mount(t.TempDir(), "/etc", "", unix.MS_BIND, ""))
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	must(t, err)
	defer unix.Close(socket)
	loopback, err := unix.NewIfreq("lo")
	must(t, err)
	loopback.SetUint16(unix.IFF_UP)
	must(t, unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, loopback))
}

// model stands in for the API. It asks for each command once, and keeps the results by the calls' ids.
type model struct {
	commands []string
	results  sync.Map
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	type object = map[string]any
	body, _ := io.ReadAll(r.Body)
	commands, stop := m.commands, "tool_use"
	for _, block := range gjson.GetBytes(body, "messages.#.content|@flatten").Array() {
		if block.Get("type").Str == "tool_result" {
			m.results.Store(block.Get("tool_use_id").Str, block.Get("content").String())
			commands, stop = nil, "end_turn"
		}
	}
	w.Header().Set("Content-Type", "text/event-stream")
	send := func(kind string, event object) {
		event["type"] = kind
		data, _ := json.Marshal(event)
		fmt.Fprintf(w, "event: %s\ndata: %s\n\n", kind, data)
	}
	usage := object{"input_tokens": 1, "output_tokens": 1}
	send("message_start", object{"message": object{"id": stop, "type": "message", "role": "assistant", "model": "none", "content": []any{}, "usage": usage}})
	block := func(i int, start, delta object) {
		send("content_block_start", object{"index": i, "content_block": start})
		send("content_block_delta", object{"index": i, "delta": delta})
		send("content_block_stop", object{"index": i})
	}
	block(0, object{"type": "text", "text": ""}, object{"type": "text_delta", "text": "Here."})
	for i, command := range commands {
		input, _ := json.Marshal(object{"command": command})
		block(i+1, object{"type": "tool_use", "id": fmt.Sprint("toolu_", i), "name": "Bash", "input": object{}},
			object{"type": "input_json_delta", "partial_json": string(input)})
	}
	send("message_delta", object{"delta": object{"stop_reason": stop}, "usage": usage})
	send("message_stop", object{})
}
