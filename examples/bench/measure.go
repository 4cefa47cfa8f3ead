//go:build unix

package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"time"

	"automode-setup/examples/sandbox"
)

const (
	slow    = 2 * time.Second // a command that takes longer is not repeated after the first timed run
	timeout = 30 * time.Second
)

// job is something to time.
type job struct {
	label string
	run   func() timing
}

type timing struct {
	wall, cpu time.Duration
	memory    int64 // the peak, in bytes
	exit      int   // -1 if it ran out of time
}

func command(ctx context.Context, home, dir string, args ...string) *exec.Cmd {
	c := exec.CommandContext(ctx, args[0], args[1:]...)
	c.Dir, c.Env = dir, sandbox.Environment(home)
	return c
}

// execute fails the benchmark on an exit code above worst.
func execute(worst int, home, dir string, env []string, stdin string, args ...string) timing {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	c := command(ctx, home, dir, args...)
	var stderr strings.Builder
	if c.Env, c.Stderr = append(c.Env, env...), &stderr; stdin != "" {
		c.Stdin = strings.NewReader(stdin)
	}
	start := time.Now()
	err := c.Run()
	wall, state := time.Since(start), c.ProcessState
	if state == nil || ctx.Err() == nil && (state.ExitCode() < 0 || state.ExitCode() > worst) {
		log.Panicf("%.200s: %v\n%s", strings.Join(args, " "), err, stderr.String())
	}
	memory := state.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		memory *= 1024
	}
	return timing{wall, state.UserTime() + state.SystemTime(), memory, state.ExitCode()}
}

// ours runs the program with no PATH, so that check does not wait for Claude Code.
func (b bench) ours(home, dir string, args ...string) job {
	worst := 0
	if args[0] == "status" || args[0] == "check" || args[0] == "why" { // these answer with their exit code
		worst = 1
	}
	label := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return strings.HasPrefix(arg, repositoryPrefix) })
	return job{"setup " + strings.Join(label, " "), func() timing { return execute(worst, home, dir, nil, "", append([]string{b.setup}, args...)...) }}
}

func (b bench) shell(label, dir, script string) job {
	home := b.emptyHome()
	return job{label, func() timing {
		return execute(0, home, dir, []string{"PATH=" + os.Getenv("PATH")}, "", "sh", "-c", script)
	}}
}

func (b bench) rg(dir string) job {
	return b.shell("rg --hidden -c ://", dir, "rg --hidden -c '://' . || test $? = 1")
}

func (j job) called(label string) job { return job{label, j.run} }

// measure runs the jobs in turn, so that a busy moment hits all alike.
func (b bench) measure(jobs ...job) []timing {
	// Linux starts a child's peak memory at its parent's, so ours is brought down first.
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)

	samples := make([][]timing, len(jobs))
	for round := range b.runs + 1 {
		for i, j := range jobs {
			if n := len(samples[i]); n > 0 && samples[i][n-1].wall > slow {
				continue
			}
			if t := j.run(); round > 0 || t.exit < 0 { // the first run warms the cache
				samples[i] = append(samples[i], t)
			}
		}
	}
	medians := make([]timing, len(jobs))
	for i, some := range samples {
		slices.SortFunc(some, func(a, b timing) int { return cmp.Compare(a.wall, b.wall) })
		medians[i] = some[len(some)/2]
		for _, t := range some {
			medians[i].memory = max(medians[i].memory, t.memory)
		}
	}
	return medians
}

// compare prints each job's time, and how many times the first job's that is.
func (b bench) compare(title string, jobs ...job) {
	fmt.Printf("\n%s\n", title)
	timings := b.measure(jobs...)
	for i, t := range timings {
		fmt.Printf("  %-42s %7.2fx %s\n", jobs[i].label, ratio(t, timings[0]), t)
	}
}

func ratio(a, b timing) float64 { return a.wall.Seconds() / b.wall.Seconds() }

func (t timing) String() string {
	s := fmt.Sprintf("%7.3f s", t.wall.Seconds())
	if t.memory > 0 {
		s += fmt.Sprintf(" %7.3f s of CPU %4d MB", t.cpu.Seconds(), t.memory/1e6)
	}
	if t.exit < 0 {
		s += ", stopped"
	}
	return s
}
