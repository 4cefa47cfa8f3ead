//go:build unix

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"automode-setup/scan/transcript"
)

var words = strings.Fields(`account billing cache catalog checkout client config context error event export gateway handler index
	invoice ledger message metrics order payment queue record report request result search session store token user value worker`)

type generator struct{ *rand.Rand }

func (g generator) word() string { return words[g.IntN(len(words))] }

// fill replaces each §W in a template by a word, and each §N by a number.
func (g generator) fill(template string) string {
	var out strings.Builder
	for {
		before, after, ok := strings.Cut(template, "§")
		if out.WriteString(before); !ok {
			return out.String()
		}
		if template = after[1:]; after[0] == 'W' {
			out.WriteString(g.word())
		} else {
			fmt.Fprint(&out, g.IntN(10000))
		}
	}
}

func (g generator) pick(templates []string) string { return g.fill(templates[g.IntN(len(templates))]) }

var commands = []string{
	"go test ./§W/... -run Test§W§N 2>&1 | tail -§N", `grep -rn "§W_§W" src/§W --include='*.go' | head -§N`,
	"git diff HEAD~§N -- §W/§W.go", `git add -A && git commit -m "Fix the §W §W (#§N)"`, "sed -n '§N,§Np' §W/§W.go", "ls -la §W/§W-§N",
	`curl -sS -H "Authorization: Bearer $TOKEN" https://§W.acme.com/v1/§W/§N | jq '.§W[0]'`,
	"kubectl -n §W-prod logs deploy/§W --tail=§N", "cd §W && npm run §W -- --grep §N", "aws s3 cp §W-§N.tar s3://acme-§W/§W/",
	`ssh deploy@§W.corp.acme.com "journalctl -u §W -n §N"`, `psql -h §W-db.acme.internal -c "select * from §W where id = §N"`,
	"docker build -t ghcr.io/acme/§W:§N . && docker push ghcr.io/acme/§W", `for f in §W/*.§N; do wc -l "$f"; done`,
	"python3 - <<'EOF'\nimport json\nprint(json.load(open('§W-§N.json'))['§W'])\nEOF",
}

// quote escapes no more than Claude Code does.
func quote(s string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	check(encoder.Encode(s))
	return strings.TrimSpace(out.String())
}

// record adds the bookkeeping that Claude Code writes around a message.
func record(kind, cwd, message, more string) string {
	const id = `"23da0be9-52f0-49c5-b90d-5034ca7eb6bc"`
	return fmt.Sprintf(`{"parentUuid":%s,"isSidechain":false,"message":%s,"requestId":"req_d31b66f61299","type":%q,"uuid":%s,`+
		`"timestamp":%q,%s"userType":"external","entrypoint":"cli","cwd":%s,"sessionId":%s,"version":"2.1.358","gitBranch":"main"}`+"\n",
		id, message, kind, id, time.Now().UTC().Format(time.RFC3339), more, quote(cwd), id)
}

func assistant(cwd, block string) string {
	return record("assistant", cwd, `{"model":"model","id":"msg_535b6a7aa0ef","type":"message","role":"assistant","content":[`+block+
		`],"stop_reason":"tool_use","stop_sequence":null,"usage":{"input_tokens":10,"cache_creation_input_tokens":512,`+
		`"cache_read_input_tokens":48211,"output_tokens":95,"server_tool_use":{"web_search_requests":0,"web_fetch_requests":0},`+
		`"service_tier":"standard","cache_creation":{"ephemeral_1h_input_tokens":0,"ephemeral_5m_input_tokens":512}}}`, "")
}

func call(cwd, id, command string) string {
	return assistant(cwd, fmt.Sprintf(`{"type":"tool_use","id":%q,"name":"Bash","input":{"command":%s,"description":"Run it"}}`, id, quote(command)))
}

func result(cwd, id, quoted, more string) string {
	return record("user", cwd, fmt.Sprintf(`{"role":"user","content":[{"tool_use_id":%q,"type":"tool_result","content":%s}]}`, id, quoted), more)
}

func transcriptFile(home, project, name string) (*bufio.Writer, func()) {
	dir := filepath.Join(home, ".claude", "projects", transcript.Folder(project))
	check(os.MkdirAll(dir, 0o700))
	f := must(os.Create(filepath.Join(dir, name+".jsonl")))
	w := bufio.NewWriter(f)
	return w, func() { check(w.Flush()); check(f.Close()) }
}

// source is real code and comments to stand for tool output and source files, since
// the speed of a search depends on how common each byte is.
var source = sync.OnceValue(func() string {
	root := strings.TrimSpace(string(must(exec.Command("go", "env", "GOROOT").Output())))
	var all strings.Builder
	for _, folder := range []string{"net/http", "os", "go/types", "runtime/cgo"} {
		for _, file := range must(filepath.Glob(filepath.Join(root, "src", folder, "*.*"))) {
			all.Write(must(os.ReadFile(file)))
		}
	}
	return all.String()
})

// code is some whole lines of source, up to about limit bytes.
func (g generator) code(limit int) string {
	start := g.IntN(len(source()) - limit)
	_, lines, _ := strings.Cut(source()[start:start+g.IntN(limit)], "\n")
	return lines[:strings.LastIndexByte(lines, '\n')+1]
}

// writeTranscripts writes about 18 kB for each call, nearly all of it tool output.
func writeTranscripts(home, project string, files, calls int) {
	g := generator{rand.New(rand.NewPCG(1, 2))}
	outputs := make([]string, min(files*calls, 300))
	for i := range outputs {
		outputs[i] = quote(g.code(15_100))
	}
	for file := range files {
		w, done := transcriptFile(home, project, fmt.Sprintf("00000000-0000-4000-8000-%012d", file))
		for i := range calls {
			id, output := fmt.Sprintf("toolu_%d_%d", file, i), outputs[g.IntN(len(outputs))]
			more := `"toolUseResult":{"stdout":` + output + `,"stderr":""},`
			if g.IntN(200) == 0 {
				more += `"toolDenialKind":"automode-blocked",`
			}
			if g.IntN(3) == 0 {
				must(w.WriteString(assistant(project, `{"type":"text","text":`+quote(g.fill("Now I will look at the §W of each §W."))+`}`)))
			}
			must(w.WriteString(call(project, id, g.pick(commands)) + result(project, id, output, more)))
		}
		done()
	}
}

func writeLongLine(home, project string, size int) {
	w, done := transcriptFile(home, project, "long-line")
	defer done()
	before, after, _ := strings.Cut(result(project, "toolu_long", `"§"`, `"toolDenialKind":"user-rejected",`), "§")
	chunk := quote(source()[:1<<20])
	must(w.WriteString(call(project, "toolu_long", "cat big.log") + before))
	for range size / len(chunk) {
		must(w.WriteString(chunk[1 : len(chunk)-1]))
	}
	must(w.WriteString(after + call(project, "toolu_after", "ssh after.acme.com")))
}

var configs = []struct{ name, head, item, tail string }{
	{"values-prod.yaml", "image:\n  repository: ghcr.io/acme/§W\ningress:\n  host: §W.§W.acme.com\nenv:\n  API_URL: https://§W.acme.com/v1\n",
		"§W:\n  # How many §W each §W may hold\n  enabled: true\n  replicas: §N\n  limits:\n    memory: §NMi\n", ""},
	{"deployment.yaml", "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  namespace: §W\n  labels:\n    app.kubernetes.io/name: §W\nspec:\n  env:\n",
		"    - name: MAX_§W\n      value: \"§N\"\n    - name: §W_§W\n      valueFrom:\n        secretKeyRef:\n          key: §W\n", ""},
	{"package.json", "{\n  \"name\": \"@acme/§W\",\n  \"homepage\": \"https://§W.example.org\",\n  \"scripts\": {\"test\": \"jest --ci\"},\n  \"dependencies\": {\n",
		"    \"§W-§W\": \"^1.§N.0\",\n    \"@types/§W\": \"~2.§N.1\",\n    \"§W\": \"3.§N\",\n", "    \"last\": \"1\"\n  }\n}\n"},
	{"main.tf", "resource \"aws_s3_bucket\" \"§W\" {\n  bucket = \"acme-§W\"\n}\n",
		"resource \"aws_sqs_queue\" \"§W\" {\n  name  = \"${var.stage}-§W\"\n  tags  = local.tags\n  delay = §N\n}\n", ""},
	{"settings.toml", "[database]\nhost = \"§W-db.acme.internal\"\n", "[§W.§W]\ntimeout = §N\nlabel = \"§W §W\"\nretries = §N\nstrict = false\n", ""},
}

// writeRepository spreads the files over services with a few folders each.
func writeRepository(dir string, seed, files, configFiles int) {
	g := generator{rand.New(rand.NewPCG(uint64(seed), 5))}
	var paths strings.Builder
	write := func(path, content string) {
		writeFile(dir, path, content)
		paths.WriteString(path + "\n")
	}
	write("CLAUDE.md", "# Notes\n\nOur internal Jenkins is at ci.acme.com. Run `make test` first.\n")
	write("README.md", strings.Repeat(g.fill("## The §W\n\nEach §W has one §W; see [the guide](https://docs.example.org/§W).\n\n"), 40))
	write(".gitignore", "*.log\n*.tmp\n/build/\nnode_modules/\n.env.local\ncoverage/\n**/generated/*.json\n")
	for i := range configFiles {
		c := configs[i%len(configs)]
		content := g.fill(c.head)
		for range 4 + g.IntN(20) {
			content += g.fill(c.item)
		}
		write(fmt.Sprintf("services/s%d/%s", i/len(configs), c.name), content+c.tail)
	}
	services := max(configFiles/len(configs), 1)
	for i := range files - configFiles {
		code := g.code(5000)
		if i%50 == 0 {
			code += g.fill("const §WURL = \"https://§W.acme.com/v1\"\n")
		}
		write(fmt.Sprintf("services/s%d/src/part%d/file%d.go", i%services, i/services%3, i), code)
	}
	// The files are tracked, as in a clone, but no objects are written.
	for _, args := range [][]string{{"init", "-q"}, {"remote", "add", "origin", fmt.Sprintf("https://github.com/acme/app-%d.git", seed)},
		{"update-index", "--add", "--info-only", "--stdin"}} {
		git := exec.Command("git", args...)
		git.Dir, git.Env, git.Stdin = dir, []string{"GIT_CONFIG_GLOBAL=" + os.DevNull}, strings.NewReader(paths.String())
		check(git.Run())
	}
}

func writeFile(dir, path, content string) {
	check(os.MkdirAll(filepath.Dir(filepath.Join(dir, path)), 0o700))
	check(os.WriteFile(filepath.Join(dir, path), []byte(content), 0o600))
}
