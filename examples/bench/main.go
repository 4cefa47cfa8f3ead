//go:build unix

// Command bench makes its own inputs, and times the whole program beside its
// baselines in one run. It needs git, rg, jq and a POSIX shell. On Linux, with
// unshare and ip, it also times the scan of Claude Code's built-in wizard.
//
//	go run ./examples/bench [-only ROWS] [-claude PROGRAM] [-repos DIR] [-keep DIR]
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"automode-setup/examples/sandbox"
)

// rows are the parts of a run, in order.
var rows = []struct {
	name string
	run  func(bench)
}{
	{"transcripts", bench.transcripts}, {"large", bench.large}, {"repositories", bench.repositories}, {"monorepo", bench.monorepo},
	{"many", bench.many}, {"commands", bench.commands}, {"form", bench.form}, {"growth", bench.growth},
}

// bench is a scratch folder with the program built in it.
type bench struct {
	dir, setup    string
	claude, repos string // either may be ""
	runs          int
}

func main() {
	log.SetFlags(0)
	if len(os.Args) == 3 && os.Args[1] == offlineFlag {
		runBuiltIn(os.Args[2])
		return
	}
	var names []string
	for _, row := range rows {
		names = append(names, row.name)
	}
	var b bench
	only := flag.String("only", strings.Join(names, ","), "the `ROWS` to run")
	flag.StringVar(&b.claude, "claude", "", "time the built-in scan of this Claude Code `PROGRAM`, offline and in a scratch home")
	flag.StringVar(&b.repos, "repos", "", "time each clone in `DIR`, or each link to one")
	flag.StringVar(&b.dir, "keep", "", "keep the inputs in `DIR`, and reuse those that are there")
	flag.IntVar(&b.runs, "runs", 5, "how often to run each command; the median counts")
	flag.Parse()
	wanted := strings.Split(*only, ",")
	if b.runs < 1 || flag.NArg() > 0 || slices.ContainsFunc(wanted, func(name string) bool { return !slices.Contains(names, name) }) {
		flag.Usage()
		os.Exit(2)
	}
	if b.dir == "" {
		b.dir = must(os.MkdirTemp("", "automode-bench"))
		defer os.RemoveAll(b.dir)
	}
	check(os.MkdirAll(b.dir, 0o700))
	b.dir = realPath(b.dir)
	b.setup = must(sandbox.Build(b.dir))
	fmt.Printf("%s/%s, %d cores, median of %d runs, warm cache\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), b.runs)
	if b.claude == "" {
		fmt.Println("The built-in scan is left out; -claude adds it.")
	}
	for _, row := range rows {
		if slices.Contains(wanted, row.name) {
			row.run(b)
		}
	}
}

func realPath(path string) string { return must(filepath.EvalSymlinks(must(filepath.Abs(path)))) }

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
