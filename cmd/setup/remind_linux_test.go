package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

// standInReport is what TestStandInSession reports.
type standInReport struct {
	Output   string
	Requests []string
}

func TestConformanceOfTheHook(t *testing.T) {
	if os.Getenv(claudeVariable) == "" {
		t.Skip("not run by the real Claude Code: set " + claudeVariable + " to its program, as .ci/run does")
	}
	w := withNews(t)
	// The user's own hook shows that what a hook gives the model would be seen here.
	w.write(files{settingsFile: strings.Replace(w.read(settingsFile), "{",
		`{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "echo meant-for-the-model"}]}]},`, 1)})
	w.run("remind", "on", "--yes")
	w.write(files{settingsFile: strings.Replace(w.read(settingsFile), "; exit 0", " --wait 4s; exit 0", 1)})

	tests, err := os.Executable()
	w.must(err)
	o := w.isolated("env", "PATH=/usr/bin:/bin", standInVariable+"="+os.Getenv(claudeVariable), "AUTOMODE_SETUP_TEST_PROGRAM="+program,
		tests, "-test.run=^TestStandInSession$")
	var report standInReport
	if err := json.Unmarshal([]byte(w.read("~/session.json")), &report); err != nil {
		t.Fatalf("%v\n%s", err, o.all())
	}
	w.contains(report.Output, "systemMessage", "ledger.acme.com")
	requests := strings.Join(report.Requests, "\n")
	w.contains(requests, "Say hello", "meant-for-the-model")
	w.lacks(requests, "ledger.acme.com", "unknown to auto mode", "session-start")
}

// standInVariable names the real Claude Code, inside the network namespace.
const standInVariable = "AUTOMODE_SETUP_TEST_STAND_IN"

// TestStandInSession is the part of TestConformanceOfTheHook that runs with no
// network: one session, against a local stand-in for the model.
func TestStandInSession(t *testing.T) {
	if os.Getenv(standInVariable) == "" {
		t.Skip("is run by TestConformanceOfTheHook")
	}
	if err := bringUpLoopback(); err != nil {
		t.Fatal(err)
	}
	requests := make(chan string, 100)
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		requests <- string(body)
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, `{"id": "msg_1", "type": "message", "role": "assistant", "model": "stand-in", "stop_reason": "end_turn",
			"content": [{"type": "text", "text": "Hello"}], "usage": {"input_tokens": 1, "output_tokens": 1}}`)
	}))
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	command := exec.CommandContext(ctx, os.Getenv(standInVariable), "-p", "Say hello", "--output-format", "stream-json", "--verbose")
	command.Env = append(os.Environ(), "ANTHROPIC_BASE_URL="+model.URL, "ANTHROPIC_API_KEY=not-a-key", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1")
	output, err := command.CombinedOutput()
	if model.Close(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	close(requests)
	report := standInReport{Output: string(output)}
	for request := range requests {
		report.Requests = append(report.Requests, request)
	}
	data, _ := json.Marshal(report)
	if err := os.WriteFile(filepath.Join(os.Getenv("HOME"), "session.json"), data, 0o600); err != nil {
		t.Fatal(err)
	}
}

// bringUpLoopback is "ip link set lo up", which a new network namespace needs.
func bringUpLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}
