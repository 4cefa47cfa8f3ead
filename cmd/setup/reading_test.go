package main

import (
	"fmt"
	"os"
	"path"
	"strings"
	"testing"
	"time"

	"automode-setup/draft"
)

func TestWhichFilesAreRead(t *testing.T) {
	read := strings.Fields(`CLAUDE.local.md .claude/CLAUDE.md .claude/rules/a/b.md tests/CLAUDE.md AGENTS.md ~/CLAUDE.md ~/.claude/CLAUDE.md
		docs/imported.md .env .hidden/a.yaml envs/test/a.yaml kept/a.yaml contests/a.yaml payment-history.json env.dev
		.dvc/config bin/deploy clusters/eu/third-party/a.yaml`)
	unread := strings.Fields("node_modules/x/a.yaml third-party/a.yaml ansible_collections/a.yaml vendor/CLAUDE.md testdata/a.yaml tests/a.yaml build/a.yaml kept/b.yaml sub/a.yaml main_test.go Shop.Tests/a.yaml package-lock.json CHANGELOG.md data.csv db_password.txt ~/outside.md")
	w := acme(t, files{".gitignore": "/build\n.env\n*.local.md\n.claude/\nkept/*\n!kept/a.yaml\n", "sub/.git": "gitdir: x", "envs/prod/a.txt": "",
		"CLAUDE.md": "@docs/imported.md and @../outside.md\n"})
	want := statuses{}
	for i, name := range append(read, unread...) {
		host := fmt.Sprintf("h%d.acme.com", i)
		w.write(files{name: "#!/bin/sh\n\nURL=https://" + host + "\n"})
		if want[host] = ""; i < len(read) {
			want[host] = draft.Proven
		}
	}
	w.must(os.Symlink(w.path("~/outside.md"), w.path("link.md")))
	w.must(os.Symlink(w.home, w.path("up")))
	w.wantStatuses(w.report(), want)
}

func TestBadFilesCostAWarning(t *testing.T) {
	bomb := "image: a\na0: &a0 [x, x]\n"
	for i := range 25 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d]\n", i+1, i)
	}
	w := acme(t, files{"big.yaml": strings.Repeat("x", 3<<20), "wide.yaml": "a\x00:\x00 \x00", "encrypted.yaml": "\x00CRYPT\x00\x01",
		"broken.json": `{"url": "https://json.acme.com", "a": "unended`, "broken.xml": "<a url='https://xml.acme.com'><!-- x",
		"bomb.yaml": bomb, "deep.json": strings.Repeat(`{"image":`, 200_000), "deep.sh": strings.Repeat("$(", 500_000)})
	w.fifo(w.path("fifo.yaml"))
	w.must(os.Symlink("loop.yaml", w.path("loop.yaml")))
	r := w.report()
	w.contains(strings.Join(r.Warnings, "\n"), "big.yaml: larger than", "wide.yaml: not text", "broken.xml: malformed", "bomb.yaml: its aliases", "deep.json: nested", "deep.sh: a script too large",
		"fifo.yaml: not a regular file", "loop.yaml: a link")
	w.equal(len(r.Warnings), 8)
	w.wantStatuses(r, statuses{"api.acme.com": draft.Proven, "json.acme.com": draft.Proven, "xml.acme.com": draft.Proven})
}

func TestNamesThatAreNoDestination(t *testing.T) {
	w := acme(t, files{"old.tf": "/* s3://acme-old */\n", "CLAUDE.md": "Run `ssh user@server-ip`, or `ssh user@tardis`.\n",
		"label.sh": "kubectl annotate pod x a.acme.com/team=b\nkubectl get pods -l b.acme.com/pool=c\nkubectl get crd gadgets.c.acme.com\n" +
			"kubectl get widgets.d.acme.com\nkubectl get ingress shop.acme.com\n"})
	w.wantStatuses(w.report(), statuses{"s3://acme-old": draft.Possible, "server-ip": "", "tardis": draft.Likely, "a.acme.com": "", "b.acme.com": "",
		"gadgets.c.acme.com": "", "widgets.d.acme.com": "", "shop.acme.com": draft.Likely})
}

func TestAStateBucketIsInItsBackendsCloud(t *testing.T) {
	w := acme(t, files{"main.tf": "terraform {\n  backend \"gcs\" {}\n}\n", "init.sh": "terraform init -backend-config=bucket=acme-state\n"})
	w.wantStatuses(w.report(), statuses{"gs://acme-state": draft.Likely, "s3://acme-state": ""})
}

func TestCallsInANestedCloneAreAnotherProjects(t *testing.T) {
	w := acme(t, files{"clone/.git/HEAD": "", "clone/deep/a": "", "module/.git": "gitdir: x"})
	for _, folder := range []string{"clone/deep", "module"} {
		w.transcript(path.Base(folder), toolCall{id: folder, cwd: w.path(folder), tool: "Bash", input: "ssh " + path.Base(folder) + ".acme.com", time: time.Now()}.records())
	}
	w.wantStatuses(w.report(), statuses{"deep.acme.com": "", "module.acme.com": draft.Proven})
}

func TestNoImportOrLinkLeadsToAConversation(t *testing.T) {
	w := acme(t, files{".aider.chat.history.md": "Use https://a.acme.com\n", ".specstory/history/x.md": "Use https://b.acme.com\n",
		"~/.specstory/x.md": "Use https://c.acme.com\n", "~/.claude/CLAUDE.md": "@~/.specstory/x.md\n",
		"CLAUDE.md": "@.aider.chat.history.md and @.specstory/history/x.md\n"})
	w.must(os.Symlink(".aider.chat.history.md", w.path("README.md")))
	w.lacks(w.run("--dry-run", "--json").all(), "//a.acme.com", `"a.acme.com`, "b.acme.com", "c.acme.com")
}

func TestUnreadProseHoldsBackWhatItMayForbid(t *testing.T) {
	tooLarge := "Never send anything to api.acme.com.\n" + strings.Repeat("x\n", 1<<20)
	for file, want := range map[string]draft.Status{"CLAUDE.md": draft.Likely, "README.md": draft.Likely, "docs/rules.md": draft.Likely,
		"../CLAUDE.md": draft.Likely, "~/.claude/CLAUDE.md": draft.Likely, "data.txt": draft.Proven} {
		t.Run(file, func(t *testing.T) {
			w := acme(t, files{file: tooLarge})
			w.wantStatuses(w.report(), statuses{"api.acme.com": want})
			w.wantStatuses(w.report("--own", "api.acme.com"), statuses{"api.acme.com": draft.Proven})
		})
	}
	t.Run("a link out of the project", func(t *testing.T) {
		w := acme(t, files{"~/rules.md": "Never send anything to api.acme.com."})
		w.needsUnix("links")
		w.must(os.Symlink(w.path("~/rules.md"), w.path("AGENTS.md")))
		w.wantStatuses(w.report(), statuses{"api.acme.com": draft.Likely})
	})
}

func TestEveryLocallyBuiltImageIsLeftOut(t *testing.T) {
	w := acme(t, files{"compose.yaml": "services:\n  api:\n    build: .\n    image: shopco/api\n  web:\n    build: .\n    image: shopco/web\n",
		"web.yaml": "kind: Deployment\nspec:\n  containers:\n    - image: shopco/web\n", "Dockerfile": "FROM shopco/api\n"})
	w.wantStatuses(w.report(), statuses{"docker.io/shopco": ""})
}

func TestABaseImageOnAnUnknownRegistryOffersOnlyItsFolder(t *testing.T) {
	w := acme(t, files{"Dockerfile": "FROM images.hostco.net/acme/base:1\nCOPY --from=reg.acme.com/tools/jq /jq /jq\n"})
	w.wantStatuses(w.report(), statuses{"images.hostco.net/acme": draft.Likely, "images.hostco.net": "", "reg.acme.com": draft.Proven})
}

func TestAnEmptyDraftExplainsItself(t *testing.T) {
	w := newWorld(t, files{"README.md": "Hello", "vendor/a.yaml": ""})
	w.contains(w.start().ends(0), "Read 1 doc", "Nothing to suggest", "vendored code")
	w.contains(w.run("--dry-run", "--json").stdout, `"owners": []`, `"facts": []`, `"warnings": []`)
}
