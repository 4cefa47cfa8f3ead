//go:build unix

package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync/atomic"
	"time"
)

const (
	// offlineFlag starts this program again, with a network and mounts of its own.
	offlineFlag = "-inside-namespace"
	// managedSettings are the machine's, and are hidden from that run.
	managedSettings = "/etc/claude-code"
)

// withBuiltIn adds Claude Code's own /auto-mode-setup to the jobs, if -claude names it.
func (b bench) withBuiltIn(home, project string, jobs ...job) []job {
	if b.claude == "" {
		return jobs
	}
	unshare := []string{"unshare", "--net", "--mount"}
	if os.Getuid() != 0 {
		unshare = append(unshare, "--map-root-user")
	}
	unshare = append(unshare, must(os.Executable()), offlineFlag, realPath(must(exec.LookPath(b.claude))))
	return append(jobs, job{"built-in scan", func() timing {
		c := command(context.Background(), home, project, unshare...)
		c.Env, c.Stderr = append(c.Env, "PATH="+os.Getenv("PATH")+":/usr/sbin:/sbin"), os.Stderr
		return timing{wall: must(time.ParseDuration(string(must(c.Output()))))}
	}})
}

// The built-in wizard scans, and hands what it found to a model. This is the least answer that it accepts.
const (
	proposal = `{"environment":["Organization: none"],"allow":[],"soft_deny":[],"hard_deny":[],"remove_from_permissions_allow":[],"notes":[]}`
	reply    = `{"type":"message","id":"msg_0","model":"none","role":"assistant","stop_reason":"end_turn",` +
		`"usage":{"input_tokens":0,"output_tokens":0},"content":[{"type":"text","text":%q}]}`
)

// runBuiltIn prints how long the wizard takes with a model that answers at
// once. Loopback is the only network, and HOME is a scratch folder.
func runBuiltIn(claude string) {
	if interfaces := must(net.Interfaces()); slices.ContainsFunc(interfaces, func(i net.Interface) bool { return i.Flags&net.FlagUp != 0 }) {
		log.Fatal(offlineFlag + " is for the benchmark's own use")
	}
	check(exec.Command("ip", "link", "set", "lo", "up").Run())
	if _, err := os.Stat(managedSettings); err == nil {
		check(exec.Command("mount", "-t", "tmpfs", "none", managedSettings).Run())
	}
	var asked atomic.Bool
	model := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if n, _ := io.Copy(io.Discard, r.Body); n > 0 {
			asked.Store(true)
		}
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, reply, proposal)
	}))
	defer model.Close()

	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	// The flags keep it from running a clone's hooks and servers, and from adding a transcript to the input.
	c := command(ctx, os.Getenv("HOME"), "", claude, "--setting-sources", "user", "--strict-mcp-config", "--no-session-persistence",
		"-p", "/auto-mode-setup --wizard posture=enterprise scope=project depth=here --propose")
	c.Env = append(c.Env, "PATH=/usr/bin:/bin", "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1",
		"ANTHROPIC_BASE_URL="+model.URL, "ANTHROPIC_API_KEY=none")
	start := time.Now()
	output, err := c.CombinedOutput()
	took := time.Since(start)
	if err != nil || !asked.Load() || !strings.Contains(string(output), "Organization: none") {
		log.Fatalf("the built-in scan did not run to its end (%v):\n%s", err, output)
	}
	fmt.Print(took)
}
