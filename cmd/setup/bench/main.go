// Command bench makes its own inputs, and times the whole program beside its
// baselines in one run. It needs rg, jq and a POSIX shell:
//
//	go run ./cmd/setup/bench [-only WORDS] [-keep DIR] [-repos DIR]
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"automode-setup/examples/sandbox"
)

var (
	only  = flag.String("only", "", "run only these, separated by commas: transcripts, large, repository, monorepo, many")
	keep  = flag.String("keep", "", "keep the inputs in `DIR`, and reuse those that are there")
	repos = flag.String("repos", "", "also time each repository in `DIR`, and report the median")
	runs  = flag.Int("runs", 7, "how often to run each command; the median counts")
)

// bench is a scratch folder with the program built in it.
type bench struct{ dir, setup string }

func main() {
	log.SetFlags(0)
	flag.Parse()
	dir := *keep
	if dir == "" {
		dir = must(os.MkdirTemp("", "automode-bench"))
		defer os.RemoveAll(dir)
	}
	check(os.MkdirAll(dir, 0o700))
	b := bench{dir: must(filepath.EvalSymlinks(must(filepath.Abs(dir))))}
	b.setup = must(sandbox.Build(b.dir))
	fmt.Printf("%s/%s, %d cores, median of %d runs, warm cache\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), *runs)
	for _, work := range []struct {
		name string
		run  func()
	}{{"transcripts", b.transcripts}, {"large", b.large}, {"repository", b.repository}, {"monorepo", b.monorepo}, {"many", b.many}} {
		if *only == "" || slices.Contains(strings.Split(*only, ","), work.name) {
			work.run()
		}
	}
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// job is a command to time, in a project and a scratch home.
type job struct {
	label, home, dir string
	args             []string
}

type timing struct {
	time.Duration
	memory int64 // the peak, in bytes
}

func (b bench) ours(home, dir string, args ...string) job {
	return job{label: "setup " + args[0], home: home, dir: dir, args: append([]string{b.setup}, args...)}
}

func shell(label, dir, script string) job {
	return job{label: label, home: dir, dir: dir, args: []string{"sh", "-c", script}}
}

func (j job) run() timing {
	command := exec.Command(j.args[0], j.args[1:]...)
	command.Dir = j.dir
	command.Env = append(sandbox.Environment(j.home), "PATH="+os.Getenv("PATH"))
	var stderr strings.Builder
	command.Stderr = &stderr
	start := time.Now()
	if err := command.Run(); err != nil {
		log.Panicf("%s: %v\n%s", j.label, err, stderr.String())
	}
	return timing{time.Since(start), peakMemory(command.ProcessState)}
}

// measure runs the jobs in turn, so that a busy moment hits all alike.
func measure(jobs ...job) []timing {
	samples := make([][]timing, len(jobs))
	for round := range *runs + 1 {
		for i, j := range jobs {
			if t := j.run(); round > 0 { // the first warms the cache
				samples[i] = append(samples[i], t)
			}
		}
	}
	medians := make([]timing, len(jobs))
	for i := range jobs {
		medians[i] = median(samples[i])
	}
	return medians
}

func median(samples []timing) timing {
	slices.SortFunc(samples, func(a, b timing) int { return int(a.Duration - b.Duration) })
	middle := samples[len(samples)/2]
	for _, t := range samples {
		middle.memory = max(middle.memory, t.memory)
	}
	return middle
}

// compare prints each job's time, and how many times the first job's that is.
func compare(title string, jobs ...job) timing {
	timings := measure(jobs...)
	report(title, jobs, timings)
	return timings[0]
}

// recorded sets our time beside a figure for Claude Code's own scan, which
// cannot be run here because it needs a signed-in account.
func recorded(ours timing, seconds float64) {
	fmt.Printf("  %-34s %8.3f s %8.2fx\n", "built-in scan (recorded, 2 cores)", seconds, seconds/ours.Seconds())
}

func report(title string, jobs []job, timings []timing) {
	fmt.Printf("\n%s\n", title)
	for i, t := range timings {
		fmt.Printf("  %-34s %8.3f s %8.2fx", jobs[i].label, t.Seconds(), t.Seconds()/timings[0].Seconds())
		if strings.HasPrefix(jobs[i].label, "setup") && t.memory > 0 {
			fmt.Printf(" %5d MB", t.memory/1e6)
		}
		fmt.Println()
	}
}
