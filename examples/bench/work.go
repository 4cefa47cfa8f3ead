//go:build unix

package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"automode-setup/apply"
)

// input returns a folder that is made once.
func (b bench) input(name string, create func(dir string)) string {
	dir := filepath.Join(b.dir, name)
	if _, err := os.Stat(dir + ".done"); err != nil {
		check(os.RemoveAll(dir))
		check(os.MkdirAll(dir, 0o700))
		create(dir)
		check(exec.Command("sync").Run()) // or the disk would still be busy while we measure
		check(os.WriteFile(dir+".done", nil, 0o600))
	}
	return dir
}

func (b bench) smallProject() string {
	return b.input("small", func(dir string) { writeRepository(dir, 0, 20, 5) })
}

func (b bench) largeProject() string {
	return b.input("monorepo", func(dir string) { writeRepository(dir, 0, 100_000, 10_000) })
}

func (b bench) emptyHome() string { return b.input("empty-home", func(string) {}) }

func (b bench) home400() string {
	return b.input("home-400mb", func(home string) { writeTranscripts(home, b.smallProject(), 40, 550) })
}

func (b bench) transcripts() {
	home, project := b.home400(), b.smallProject()
	b.compare("400 MB of transcripts, 22,000 Bash calls (target: rg | jq takes 4x as long, the built-in scan 10x)",
		b.withBuiltIn(home, project, b.ours(home, project, "--dry-run"),
			b.shell("rg | jq", home, `rg -IN '"name":"Bash"' .claude/projects | jq -r '.message.content[]?.input.command // empty'`),
			b.shell("cat", home, "cat .claude/projects/*/*.jsonl"))...)
}

func (b bench) large() {
	project := b.smallProject()
	home := b.input("home-4gb", func(home string) {
		writeTranscripts(home, project, 400, 550)
		writeLongLine(home, project, 70<<20)
	})
	b.compare("4 GB of transcripts and one 70 MB line (target: linear, so about 10x; under 100 MB)",
		b.ours(b.home400(), project, "--dry-run").called("setup on 400 MB"), b.ours(home, project, "--dry-run").called("setup on 4 GB"))
}

func (b bench) repositories() {
	home := b.emptyHome()
	jobs := func(dir string) []job { return b.withBuiltIn(home, dir, b.ours(home, dir, "--dry-run"), b.rg(dir)) }
	b.compare("A made-up repository of 400 files, 80 of them configuration",
		jobs(b.input("typical", func(dir string) { writeRepository(dir, 0, 400, 80) }))...)
	if b.repos == "" {
		fmt.Println("\nReal repositories are left out; -repos adds them.")
		return
	}
	type row struct {
		name     string
		ours     timing
		baseline timing // the built-in scan, or else rg
	}
	var all []row
	for _, entry := range must(os.ReadDir(b.repos)) {
		if dir := realPath(filepath.Join(b.repos, entry.Name())); must(os.Stat(dir)).IsDir() {
			timings := b.measure(jobs(dir)...)
			all = append(all, row{entry.Name(), timings[0], timings[len(timings)-1]})
		}
	}
	slices.SortFunc(all, func(a, b row) int { return cmp.Compare(ratio(a.baseline, a.ours), ratio(b.baseline, b.ours)) })
	baseline := jobs(home)[len(jobs(home))-1].label
	fmt.Printf("\n%d real repositories: how many times as long %q takes (target for the built-in scan: 3x at worst, 10x at the median)\n", len(all), baseline)
	for i, r := range all {
		if place := map[int]string{1: "second worst", 2: "third worst", len(all) / 2: "median", 0: "worst"}[i]; place != "" {
			fmt.Printf("  %-42s %7.2fx %s, against %s\n", place+": "+r.name, ratio(r.baseline, r.ours), r.ours, strings.TrimSpace(timing{wall: r.baseline.wall}.String()))
		}
	}
}

func (b bench) monorepo() {
	b.compare("100,000 files: 90,000 of source code and 10,000 of configuration (target: within 2x of rg)",
		b.rg(b.largeProject()), b.ours(b.emptyHome(), b.largeProject(), "--dry-run"))
}

const repositoryPrefix = "repo-"

// fleet returns a folder of 200 repositories, and their names.
func (b bench) fleet() (dir string, names []string) {
	for i := range 200 {
		names = append(names, fmt.Sprint(repositoryPrefix, i))
	}
	return b.input("repositories", func(dir string) {
		for i, name := range names {
			writeRepository(filepath.Join(dir, name), i, 200, 40)
		}
	}), names
}

func (b bench) many() {
	dir, names := b.fleet()
	b.compare("200 repositories, each with 160 files of source code and 40 of configuration (target: within 2x of rg)",
		b.rg(dir), b.ours(b.emptyHome(), dir, append([]string{"--dry-run"}, names...)...))

	crowded := b.input("home-1000", func(home string) {
		for i := range 1000 {
			writeTranscripts(home, fmt.Sprintf("/elsewhere/project-%d", i), 1, 3)
		}
	})
	project := b.smallProject()
	b.compare("A small project", b.ours(b.emptyHome(), project, "--dry-run"),
		b.ours(crowded, project, "--dry-run").called("beside 1,000 other projects' transcripts"), b.ours(b.emptyHome(), project, "--version"))
}

// usedHome has transcripts of the project, and the settings that some folders give.
func (b bench) usedHome(name, project string, transcripts int, parent string, folders ...string) string {
	return b.input(name, func(home string) {
		writeTranscripts(home, project, transcripts, 550)
		b.ours(home, parent, append([]string{"--yes", "--own", "acme.com", "--own", "github.com/acme"}, folders...)...).run()
	})
}

func (b bench) commands() {
	small, large := b.smallProject(), b.largeProject()
	fleet, names := b.fleet()
	b.commandsOn("20 files, 10 MB of transcripts and the settings that they give", b.usedHome("home-used-small", small, 1, small), small)
	b.runs = min(b.runs, 3)
	b.commandsOn("100,000 files, 400 MB of transcripts and the settings that 200 repositories give",
		b.usedHome("home-used-large", large, 40, fleet, names...), large)
}

func (b bench) commandsOn(what, home, project string) {
	hook := func(env []string, flags ...string) timing {
		event := fmt.Sprintf(`{"hook_event_name":"SessionStart","source":"startup","cwd":%s}`, quote(project))
		return execute(0, home, project, env, event, slices.Concat([]string{b.setup}, strings.Fields(apply.ReminderArguments), flags)...)
	}
	whole := job{"the hook's scan, to its end", func() timing { return hook(nil, "--wait", timeout.String()) }}
	b.compare("Commands on "+what, b.ours(home, project, "--dry-run"), b.ours(home, project, "status"), b.ours(home, project, "why", "ci.acme.com"),
		b.ours(home, project, "denials"), b.ours(home, project, "denials", "--fix", "--dry-run"), b.ours(home, project, "check"),
		b.ours(home, project, "show"), whole)

	// The hook leaves a slow scan to the background and remembers that, so it runs once, with a state of its own.
	state := must(os.MkdirTemp(b.dir, "state"))
	defer os.RemoveAll(state)
	scan := whole.run().wall
	fmt.Printf("  %-51s %s\n", "the hook, as a session waits for it (one run)", hook([]string{"XDG_STATE_HOME=" + state}))
	time.Sleep(2 * scan)
}
