//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"strings"
)

// growing are inputs on which a careless loop costs more than their size.
// Each is written into a folder that is both the home and, under app/, the project.
var growing = []struct {
	name, unit string
	size       int
	write      func(home string, n int)
	args       string
}{
	{"entry", `times "github.com, " in one entry`, 3000, func(home string, n int) {
		writeEnvironment(home, []string{"Source control: " + strings.Repeat("github.com, ", n)})
	}, "check"},
	{"entries", "entries, half of them repeats", 5000, func(home string, n int) {
		half := strings.Split(strings.TrimSpace(numbered("Trusted internal domains: host%[1]d.acme.com\n", n/2)), "\n")
		writeEnvironment(home, append(half, half...))
	}, "check --fix --dry-run"},
	{"remotes", "git remotes", 10_000, func(home string, n int) {
		writeFile(home, "app/.git/config", numbered("[remote \"r%[1]d\"]\n\turl = https://github.com/owner%[1]d/app.git\n", n))
	}, "--dry-run"},
	{"ignores", "ignore patterns", 20_000, func(home string, n int) {
		writeFile(home, "app/.gitignore", numbered("build-%[1]d/\n*.tmp%[1]d\n/cache/%[1]d/*.json\n**/out-%[1]d/*.yaml\n", n/4))
	}, "--dry-run"},
	{"script", "if lines in a script", 19_990, func(home string, n int) {
		writeFile(home, "app/deploy.sh", "#!/bin/sh\n"+strings.Repeat("if a; then\n", n))
	}, "--dry-run"},
	{"owners", "owners", 50_000, func(home string, n int) {
		writeFile(home, "app/services.yaml", numbered("u%[1]d: https://api.own%[1]d.com\n", n))
	}, "--dry-run"},
}

func (b bench) growth() {
	for _, g := range growing {
		var jobs []job
		for _, n := range []int{g.size / 10, g.size} {
			home := b.input(fmt.Sprint("growth-", g.name, "-", n), func(home string) {
				writeRepository(home+"/app", 0, 400, 80)
				g.write(home, n)
			})
			jobs = append(jobs, b.ours(home, home+"/app", strings.Fields(g.args)...).called(fmt.Sprint(n, " ", g.unit)))
		}
		b.compare("setup "+g.args+" on a tenfold input (target: at most 10x)", jobs...)
	}
}

func numbered(format string, n int) string {
	var all strings.Builder
	for i := range n {
		fmt.Fprintf(&all, format, i)
	}
	return all.String()
}

func writeEnvironment(home string, entries []string) {
	settings := map[string]any{"autoMode": map[string]any{"environment": append([]string{"$defaults"}, entries...)}}
	writeFile(home, ".claude/settings.json", string(must(json.MarshalIndent(settings, "", "  "))))
}
