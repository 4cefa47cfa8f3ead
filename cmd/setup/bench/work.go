package main

import (
	"fmt"
	"os"
	"path/filepath"
)

// input returns a folder that is made once.
func (b bench) input(name string, create func(dir string)) string {
	dir := filepath.Join(b.dir, name)
	if _, err := os.Stat(dir + ".done"); err != nil {
		check(os.MkdirAll(dir, 0o700))
		create(dir)
		check(os.WriteFile(dir+".done", nil, 0o600))
	}
	return dir
}

func (b bench) smallProject() string {
	return b.input("small", func(dir string) { writeRepository(dir, 0, 20, 5) })
}

func (b bench) emptyHome() string { return b.input("empty-home", func(string) {}) }

func (b bench) home400() string {
	return b.input("home-400mb", func(home string) { writeTranscripts(home, b.smallProject(), 40, 550) })
}

func (b bench) transcripts() {
	home, project := b.home400(), b.smallProject()
	ours := compare("400 MB of transcripts, 22,000 Bash calls (target: 3x faster than rg | jq)",
		b.ours(home, project, "--dry-run"),
		b.ours(home, project, "denials"),
		shell("rg | jq", home, `rg -IN '"name":"Bash"' .claude/projects | jq -r '.message.content[]?.input.command // empty'`),
		shell("cat", home, "cat .claude/projects/*/*.jsonl"))
	recorded(ours, 0.95)
}

func (b bench) large() {
	project := b.smallProject()
	home := b.input("home-4gb", func(home string) {
		writeTranscripts(home, project, 400, 550)
		writeLongLine(home, project, 70<<20)
	})
	small, large := b.ours(b.home400(), project, "--dry-run"), b.ours(home, project, "--dry-run")
	small.label, large.label = "setup on 400 MB", "setup on 4 GB"
	compare("4 GB of transcripts and one 70 MB line (target: at most 12x, under 100 MB)", small, large)
}

func (b bench) repository() {
	home := b.emptyHome()
	project := b.input("typical", func(dir string) { writeRepository(dir, 0, 400, 80) })
	jobs := func(dir string) []job {
		return []job{b.ours(home, dir, "--dry-run"), shell("rg --hidden -c ://", dir, "rg --hidden -c '://' . || true")}
	}
	ours := compare("A repository of 400 files, 80 of them configuration (target: 5x faster than the built-in scan)", jobs(project)...)
	recorded(ours, 0.32)
	if *repos == "" {
		return
	}
	samples := make([][]timing, len(jobs(project)))
	for _, entry := range must(os.ReadDir(*repos)) {
		for i, t := range measure(jobs(filepath.Join(*repos, entry.Name()))...) {
			samples[i] = append(samples[i], t)
		}
	}
	var medians []timing
	for _, s := range samples {
		medians = append(medians, median(s))
	}
	report(fmt.Sprintf("The median of %d given repositories", len(samples[0])), jobs(project), medians)
	recorded(medians[0], 0.32)
}

func (b bench) monorepo() {
	project := b.input("monorepo", func(dir string) { writeRepository(dir, 0, 100_000, 10_000) })
	compare("A monorepo of 100,000 files, 10,000 of them configuration (target: within 2x of rg)",
		shell("rg --hidden -c ://", project, "rg --hidden -c '://' ."), b.ours(b.emptyHome(), project, "--dry-run"))
}

func (b bench) many() {
	project := b.smallProject()
	crowded := b.input("home-1000", func(home string) {
		for i := range 1000 {
			writeTranscripts(home, fmt.Sprintf("/elsewhere/project-%d", i), 1, 3)
		}
	})
	beside := b.ours(crowded, project, "--dry-run")
	beside.label = "setup beside 1,000 other projects"
	compare("A small project", b.ours(b.emptyHome(), project, "--dry-run"), beside, b.ours(b.emptyHome(), project, "--version"))

	var names []string
	for i := range 200 {
		names = append(names, fmt.Sprint("repo-", i))
	}
	all := b.input("repositories", func(dir string) {
		for i, name := range names {
			writeRepository(filepath.Join(dir, name), i, 200, 40)
		}
	})
	compare("200 repositories of 200 files in one run", shell("rg --hidden -c ://", all, "rg --hidden -c '://' ."),
		b.ours(b.emptyHome(), all, append([]string{"--dry-run"}, names...)...))

	saved := b.input("home-saved", func(home string) {
		b.ours(home, all, append([]string{"--yes", "--own", "acme.com", "--own", "github.com/acme"}, names...)...).run()
	})
	compare("With the settings that those 200 give", b.ours(saved, project, "--dry-run"), b.ours(saved, project, "check"),
		b.ours(saved, project, "show"), b.ours(saved, project, "denials"))
}
