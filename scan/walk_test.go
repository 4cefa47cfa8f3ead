package scan

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"automode-setup/scan/finding"
	"automode-setup/scan/text"
)

// project writes files into a new folder under a new home.
func project(t *testing.T, files map[string]string) Options {
	t.Helper()
	home := t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", filepath.Join(home, ".config"))
	t.Setenv("GIT_CONFIG_GLOBAL", filepath.Join(home, ".gitconfig"))
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	root := filepath.Join(home, "app")
	for file, content := range files {
		full := filepath.Join(root, file)
		if err := os.MkdirAll(filepath.Dir(full), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(full, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Options{Dirs: []string{root}, Home: home, ConfigDir: filepath.Join(home, ".claude"), ManagedDir: filepath.Join(home, "managed")}
}

func runGit(t *testing.T, o Options, commands ...string) {
	t.Helper()
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("needs git")
	}
	for _, command := range commands {
		git := exec.Command("git", strings.Fields(command)...)
		git.Dir = o.Dirs[0]
		if output, err := git.CombinedOutput(); err != nil {
			t.Fatalf("git %s: %s", command, output)
		}
	}
}

func scanned(t *testing.T, o Options) Result {
	t.Helper()
	result, err := Run(t.Context(), o)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// hosts lists the first label of each host under acme.com that was found with the origin.
func hosts(r Result, origin finding.Origin) string {
	var labels []string
	for _, f := range slices.Concat(r.Projects[0].Findings, r.Personal) {
		if label, ok := strings.CutSuffix(f.Name.Value, ".acme.com"); ok && f.Origin == origin {
			labels = append(labels, label)
		}
	}
	slices.Sort(labels)
	return strings.Join(slices.Compact(labels), " ")
}

func url(label string) string { return "url = https://" + label + ".acme.com\n" }

func same(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestWhatGitTracksIsRead(t *testing.T) {
	for _, setting := range []string{"index.version 2", "index.version 4", "feature.manyFiles true"} {
		o := project(t, map[string]string{".gitignore": "*.ini\nbuild/\n.env\n", "tracked.ini": url("tracked"), "build/a/b.cfg": url("deep"),
			"ignored.ini": url("ignored"), "build/c.cfg": url("built"), "new.cfg": url("new"), "new/a.cfg": url("folder"), ".env": url("local")})
		runGit(t, o, "init -q", "config "+setting, "add -f .gitignore tracked.ini build/a/b.cfg")
		same(t, hosts(scanned(t, o), finding.Config), "deep folder local new tracked")
		o.ProjectOnly = true
		same(t, hosts(scanned(t, o), finding.Config), "deep tracked")
	}
}

func TestAnIndexWithoutAChecksum(t *testing.T) {
	o := project(t, map[string]string{"CLAUDE.md": "@mine.md", "mine.md": url("mine"), "a.cfg": url("tracked"), "b.cfg": url("new")})
	runGit(t, o, "init -q", "add CLAUDE.md a.cfg")
	file := filepath.Join(o.Dirs[0], ".git", "index")
	index, _ := os.ReadFile(file)
	clear(index[len(index)-20:]) // as index.skipHash leaves it
	if err := os.WriteFile(file, index, 0o600); err != nil {
		t.Fatal(err)
	}
	o.ProjectOnly = true
	result := scanned(t, o)
	same(t, hosts(result, finding.Config)+hosts(result, finding.Instructions), "tracked")
}

func TestAnIndexThatCannotBeRead(t *testing.T) {
	o := project(t, map[string]string{".git/index": "DIRC", ".git/info/exclude": "mine.cfg", ".gitignore": "ignored.cfg\n.env",
		"a.cfg": url("plain"), "ignored.cfg": url("ignored"), "mine.cfg": url("mine"), ".env": url("local")})
	same(t, hosts(scanned(t, o), finding.Config), "local plain")
	o.ProjectOnly = true
	result := scanned(t, o)
	same(t, hosts(result, finding.Config), "mine plain")
	if len(result.Warnings) != 1 || !strings.Contains(result.Warnings[0], "index") {
		t.Errorf("warnings: %q", result.Warnings)
	}
}

func TestAnOversizedIgnoreFileKeepsItsFilesOut(t *testing.T) {
	o := project(t, map[string]string{"a/.gitignore": strings.Repeat("x\n", text.MaxFile), "a/tracked.cfg": url("tracked"),
		"a/b/ignored.cfg": url("ignored"), "other.cfg": url("other")})
	runGit(t, o, "init -q", "add a/tracked.cfg")
	result := scanned(t, o)
	same(t, hosts(result, finding.Config), "other tracked")
	if len(result.Warnings) != 1 || !strings.HasPrefix(result.Warnings[0], "a/.gitignore: larger than") {
		t.Errorf("warnings: %q", result.Warnings)
	}
}

func TestNamesThatAreSkipped(t *testing.T) {
	skipped := strings.Fields(`go.sum package-lock.json .terraform.lock.hcl a.min.js a.pb.go a_test.go a.spec.ts test_a.py ShopTest.java CHANGELOG.md
		LICENSE-MIT db_password.txt vault.token .netrc Shop.Tests/a.cfg integration-tests/a.cfg src/integrationTest/a.cfg a/test/a.cfg
		.claude/worktrees/a/a.cfg chart/charts/b/a.cfg sub/a.cfg`)
	read := strings.Fields(`contests/a.cfg payment-history.json history.py latest.go lock.go test.yml config/test.js docs/secrets.md
		docs/history-of-deploys.md overlays/test/a.cfg b/test/a.cfg charts/a.cfg`)
	files := map[string]string{"chart/Chart.lock": "", "b/prod/a.cfg": "", "sub/.git": ""}
	for _, file := range slices.Concat(skipped, read) {
		files[file] = `"url": "https://a.acme.com"`
	}
	var got []string
	for _, f := range scanned(t, project(t, files)).Projects[0].Findings {
		if f.Subject == finding.Destination {
			got = append(got, f.Source)
		}
	}
	slices.Sort(got)
	slices.Sort(read)
	same(t, strings.Join(got, " "), strings.Join(read, " "))
}

func TestClaudeCodesOwnFilesAreNeitherReadNorSearched(t *testing.T) {
	o := project(t, map[string]string{"config/history.yaml": url("x"), ".claude.json": url("x"), ".bash_history": url("x"), "a.cfg": url("plain")})
	o.Home, o.ConfigDir, o.Seek = o.Dirs[0], filepath.Join(o.Dirs[0], "config"), "x.acme.com"
	result := scanned(t, o)
	same(t, hosts(result, finding.Config)+hosts(result, finding.Code), "plain")
	if skips := result.Projects[0].Skips; len(skips) > 0 {
		t.Errorf("%+v", skips)
	}
}

const export = " ▐▛███▜▌   Claude Code v2.1.0\n\n❯ look at https://x.acme.com\n"

func TestSkipsHaveTheirReasons(t *testing.T) {
	x := url("x")
	o := project(t, map[string]string{".gitignore": "out/\n", "vendor/a/b.go": x, "tests/a.yaml": x, "tests/b.yaml": "", "out/a.yaml": x, "a.csv": x, "b.csv": "",
		"yarn.lock": "", "gen.go": "// Code generated by x. DO NOT EDIT.\n" + x, "big.yaml": x + strings.Repeat(" ", text.MaxFile),
		"chat.txt": export, "out/chat.txt": export, "out/a.jsonl": `{"sessionId":"1","text":"x.acme.com"}`, ".specstory/a.md": x, "a.pem": x})
	skips := func() string {
		var lines []string
		for _, s := range scanned(t, o).Projects[0].Skips {
			lines = append(lines, s.Path+": "+s.Reason+map[bool]string{true: ", failed"}[s.Failed]+map[bool]string{true: ", holds"}[s.Holds])
		}
		return strings.Join(lines, "\n")
	}
	same(t, skips(), `.specstory/: a conversation
a.csv: bulk data
a.pem: credentials
b.csv: bulk data
big.yaml: larger than 2 MiB, failed
chat.txt: a conversation
gen.go: generated
out/: ignored by git
tests/: tests
vendor/: vendored code
yarn.lock: a lock file`)
	o.Seek = "X.acme.com"
	holders := slices.DeleteFunc(strings.Split(skips(), "\n"), func(line string) bool { return !strings.HasSuffix(line, "holds") })
	same(t, strings.Join(holders, "\n"), `a.csv: bulk data, holds
big.yaml: larger than 2 MiB, failed, holds
gen.go: generated, holds
out/a.yaml: ignored by git, holds
tests/a.yaml: tests, holds
vendor/a/b.go: vendored code, holds`)
}

// What Claude Code 2.1.358 was seen to load.
func TestInstructionsAreLoadedAsClaudeCodeLoadsThem(t *testing.T) {
	files := map[string]string{
		"CLAUDE.md":                      "@hop1.md, **@bold.md** @part.md#a @skip.md `@span.md`\n\n```\n@fence.md\n```\n<!-- @comment.md -->\n",
		".claude/settings.json":          `{"claudeMdExcludes": ["**/skip.md"]}`,
		"../.claude/settings.json":       `{"claudeMdExcludes": ["**/other/CLAUDE.md", "**/rules/off.md", "**/managed/*"]}`,
		"other/CLAUDE.md":                url("other"),
		"../.claude/CLAUDE.md":           "@~/tilde.md @beside.md @~/.bash_history @projects/a/notes.md",
		"../.claude/beside.md":           url("beside"),
		"../.claude/rules/off.md":        url("off"),
		"../.claude/rules/on.md":         url("on"),
		"../.claude/projects/a/notes.md": url("notes"),
		"../tilde.md":                    url("tilde"),
		"../.bash_history":               url("history"),
		"../managed/CLAUDE.md":           url("managed"),
	}
	for _, file := range strings.Fields("bold part skip span fence comment") {
		files[file+".md"] = url(file)
	}
	for hop := 1; hop <= 5; hop++ {
		files[fmt.Sprintf("hop%d.md", hop)] = url(fmt.Sprint("hop", hop)) + fmt.Sprintf("\n@hop%d.md", hop+1)
	}
	result := scanned(t, project(t, files))
	same(t, hosts(result, finding.Instructions), "beside bold hop1 hop2 hop3 hop4 managed on part tilde")
	same(t, hosts(result, finding.Docs), "comment fence hop5 other skip span")
}

func TestABareBucketGetsItsProjectsScheme(t *testing.T) {
	for want, other := range map[string][2]string{
		"gs://acme-media": {"deploy.sh", "gcloud run deploy"},
		"s3://acme-media": {"requirements.txt", "boto3"},
		"r2://acme-media": {"README.md", "Files go to r2://acme-media"},
		"":                {"README.md", "Hello"},
	} {
		got := ""
		for _, f := range scanned(t, project(t, map[string]string{"app.yaml": "UPLOAD_BUCKET: acme-media", other[0]: other[1]})).Projects[0].Findings {
			if f.Source == "app.yaml" {
				got += f.Name.Value
			}
		}
		same(t, got, want)
	}
}

func TestABareBucketGetsItsNeighboursScheme(t *testing.T) {
	found := scanned(t, project(t, map[string]string{"a.sh": "aws s3 ls", "b.sh": "aws s3 ls", "c.sh": "aws s3 ls",
		"envs/a.yaml": "image: gcr.io/acme/a\nbucket: acme-a", "envs/b.yaml": "bucket: acme-b"})).Projects[0].Findings
	same(t, found[len(found)-1].Name.Value, "gs://acme-b")
}

func TestSourceCodeMayBeLeftOut(t *testing.T) {
	o := project(t, map[string]string{"a.go": `x := "https://code.acme.com"`, "a.cfg": url("config")})
	same(t, hosts(scanned(t, o), finding.Code), "code")
	o.NoSource = true
	result := scanned(t, o)
	same(t, hosts(result, finding.Code)+hosts(result, finding.Config), "config")
}

func TestAnAccentInCodeThatNamesNothingCostsNoWarning(t *testing.T) {
	if result := scanned(t, project(t, map[string]string{"A.java": "// J\xf6rg"})); len(result.Warnings) > 0 {
		t.Error(result.Warnings)
	}
}

func TestAWarningAgainstABareWord(t *testing.T) {
	var warned []string
	for _, f := range scanned(t, project(t, map[string]string{
		"README.md": "Never upload to the acme-public bucket, to `dropbox1` or to `not-in-use`. Never share the password: hunter2.acme.com",
		"a.sh":      "gsutil cp a gs://acme-public\nssh dropbox1",
	})).Projects[0].Findings {
		if f.Warned {
			warned = append(warned, f.Name.Value)
		}
	}
	same(t, strings.Join(warned, " "), "gs://acme-public dropbox1")
}

func TestTextInAnotherEncoding(t *testing.T) {
	for content, warned := range map[string]bool{
		"\x83z\x83X\x83gdrop.acme.com \x83z\x83X\x83ggrafana.acme.com": true, // Shift-JIS, which may say anything
		"## \x8b\xd6\x8e\x7e\x8e\x96\x8d\x80\n\n- drop.acme.com":       true,
		"Don\x92t upload to \x93https://drop.acme.com\x94":             true, // Windows-1252
		"Never use \x93drop.acme.com\x94":                              true,
		"J\xf6rg runs drop.acme.com and m\xfcller.acme.com":            false, // Latin-1
	} {
		result := scanned(t, project(t, map[string]string{"CLAUDE.md": content, ".env": url("drop")}))
		found := result.Projects[0].Findings
		if slices.ContainsFunc(found, func(f finding.Finding) bool { return f.Warned }) != warned ||
			slices.ContainsFunc(found, func(f finding.Finding) bool { return f.Name.Value != "drop.acme.com" }) {
			t.Errorf("%q gives %+v", content, found)
		}
		if len(result.Warnings) != 1 || !strings.HasPrefix(result.Warnings[0], "CLAUDE.md: not valid UTF-8") {
			t.Errorf("%q warns %q", content, result.Warnings)
		}
	}
}
