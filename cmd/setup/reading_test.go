package main

import (
	"os"
	"strings"
	"testing"

	"automode-setup/draft"
)

func TestWhichFilesAreRead(t *testing.T) {
	read := strings.Fields(`CLAUDE.local.md .claude/CLAUDE.md .claude/rules/a/b.md tests/CLAUDE.md AGENTS.md ~/CLAUDE.md ~/.claude/CLAUDE.md
		docs/imported.md .env .hidden/a.yaml envs/test/a.yaml kept/a.yaml`)
	unread := strings.Fields("node_modules/x/a.yaml vendor/CLAUDE.md testdata/a.yaml tests/a.yaml build/a.yaml kept/b.yaml sub/a.yaml main.go ~/outside.md")
	w := acme(t, files{".gitignore": "/build\n.env\n*.local.md\n.claude/\nkept/*\n!kept/a.yaml\n", "sub/.git": "gitdir: x", "envs/prod/a.txt": "",
		"CLAUDE.md": "@docs/imported.md and @../outside.md\n"})
	want := statuses{}
	for i, name := range append(read, unread...) {
		host := "h" + string(rune('a'+i)) + ".acme.com"
		w.write(files{name: "url: https://" + host + "\n"})
		if want[host] = ""; i < len(read) {
			want[host] = draft.Proven
		}
	}
	w.must(os.Symlink(w.path("~/outside.md"), w.path("link.md")))
	w.must(os.Symlink(w.home, w.path("up")))
	w.wantStatuses(w.report(), want)
}

func TestBadFilesCostAWarning(t *testing.T) {
	bomb := "a0: &a0 [x, x]\n"
	for range 60 {
		bomb += "a0: &a0 [*a0, *a0, *a0, *a0]\n"
	}
	w := acme(t, files{"big.yaml": strings.Repeat("x", 3<<20), "binary.yaml": "\x00\x01", "broken.json": `{"a": "unended`, "broken.xml": "<a><!-- x",
		"bomb.yaml": bomb, "deep.json": strings.Repeat(`{"a":`, 300_000), "deep.sh": strings.Repeat("$(", 500_000)})
	w.fifo(w.path("fifo.yaml"))
	w.must(os.Symlink("loop.yaml", w.path("loop.yaml")))
	r := w.report()
	w.contains(strings.Join(r.Warnings, "\n"), "big.yaml: larger than", "binary.yaml: not text", "broken.json: malformed", "broken.xml: malformed",
		"fifo.yaml: not a regular file", "loop.yaml: a link")
	w.wantStatuses(r, statuses{"api.acme.com": draft.Proven})
}

func TestAnEmptyDraftExplainsItself(t *testing.T) {
	w := newWorld(t, files{"README.md": "Hello", "vendor/a.yaml": ""})
	w.contains(w.start().ends(0), "Read 1 doc", "Nothing to suggest", "1 folder of vendored")
	w.contains(w.run("--dry-run", "--json").stdout, `"owners": []`, `"facts": []`, `"warnings": []`)
}
