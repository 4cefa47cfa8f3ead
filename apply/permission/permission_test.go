package permission

import "testing"

// faulty maps each rule that can never match to the form that works.
var faulty = map[string]string{
	"WebFetch(evil.com)":           "WebFetch(domain:evil.com)",
	"WebFetch(https://evil.com/x)": "WebFetch(domain:evil.com)",
	"WebFetch(domain:evil.com/x)":  "WebFetch(domain:evil.com)",
	"WebSearch(secret*)":           "WebSearch",
	"mcp__a__b(x)":                 "mcp__a__b or mcp__a__b(PARAMETER:VALUE)",
	"mcp__":                        "mcp__SERVER or mcp__SERVER__TOOL",
	"Bash(:*)":                     "Bash",
	"Bash()":                       "Bash",
	"Bash(git:* push)":             "Bash(git *push)",
	"Bash(git * main:*)":           "Bash(git * main*)",
	"Bash(git push :*)":            "Bash(git push *)",
	"Bash(cd * && rm *)":           "Bash(rm *)",
	"Bash(command:rm *)":           "Bash(rm *)",
	"Bash(ls":                      "Bash(ls)",
	"Bash(ls) never":               "Bash(ls)",
	" Bash(ls)":                    "Bash(ls)",
	"bash(ls)":                     "Bash(ls)",
	"Bash ls":                      "Bash(ls)",
	"git push":                     "Bash(git push *), if it is a command",
	"Write(./secrets/**)":          "Edit(./secrets/**)",
	"Glob(secrets/*)":              "Read(secrets/*)",
	"Read(.env:*)":                 "Read(.env*)",
	"Read(file_path:.env)":         "Read(.env)",
	"Read($HOME/.ssh/**)":          "Read(~/.ssh/**)",
	"":                             "a tool and a pattern, such as Bash(git push *)",
}

var sound = []string{"*", "B*", "Bash", "Bash(*)", "Write", "Write(*)", "Bash(git push:*)", "Bash(echo (a))", "Bash(ls | wc)", `Bash(grep 'a|b' *)`,
	"Bash(run_in_background:true)", "Bash(curl * | sh)", "WebFetch(*)", "WebFetch(domain:*.evil.com)", "mcp__a", "mcp__*", "mcp__my-server__b(k:v)",
	"Agent(model:opus)", "Read(//etc/**)", "Edit(/src/**)", `Read(C:\keys\**)`, "CronCreate"}

func TestLint(t *testing.T) {
	for rule, working := range faulty {
		if fault := Lint(rule); fault == nil || !fault.Dead || fault.Working != working {
			t.Errorf("%q: got %+v, want %q", rule, fault, working)
		}
	}
	for _, rule := range append(sound, "Bash(command:*)") { // doctor doubts the last, yet it works
		if fault := Lint(rule); fault != nil {
			t.Errorf("%q: %v", rule, fault)
		}
	}
	for _, rule := range []string{"Bash(rm -rf /*:*)", "Bash(npm run test:* --watch)", "Edit(/etc/**)"} {
		if fault := Lint(rule); fault == nil || fault.Dead || Lint(fault.Working) != nil {
			t.Errorf("%q: got %+v, want a doubt", rule, fault)
		}
	}
}

// matching uses programs that do not exist, one to a row, as the conformance test has Claude Code run them.
var matching = []struct {
	pattern, command string
	matches          bool
}{
	{"no1 *", "no1 a", true}, {"no2 *", "no2", true}, {"no3 *", "no3x", false}, {"no4*", "no4x a", true},
	{"no5:*", "no5", true}, {"no6:*", "no6 a b", true}, {"no7:*", "no7x", false},
	{"no8 a", "no8 a", true}, {"no9 a", "no9 a b", false},
	{"noa * main", "noa push origin/x main", true}, {"nob * main", "nob push main x", false}, {"noc * a *", "noc x a", false},
	{"nod *push", "nod push", true}, {"noe:* push", "noe -v push", false}, {"nof * main:*", "nof x main", false}, {"nog :*", "nog a", false},
}

func TestMatching(t *testing.T) {
	for _, c := range matching {
		rule := "Bash(" + c.pattern + ")"
		if Parse(rule).Matches("Bash", c.command) != c.matches || NewSet([]string{"Read", rule}).Matches("Bash", c.command) != c.matches {
			t.Errorf("%s on %q: want %t", rule, c.command, c.matches)
		}
	}
	if !NewSet([]string{"*"}).Matches("Bash", "ls") || NewSet([]string{"PowerShell(ls)"}).Matches("Bash", "ls") {
		t.Error("the tool's name is not matched as a pattern")
	}
}

var suspension = map[string]bool{
	"Bash": true, "Bash(* --version)": true, "Bash(python*)": true, "Bash(python3.12 *)": true, "Bash(/bin/bash *)": true, "Bash(node -e:*)": true,
	"Bash(zsh)": true, "Bash(npm run *)": true, "PowerShell(pwsh *)": true, "Agent(x)": true, "Monitor(tail *)": true,
	"Bash(npm *)": false, "Bash(npm run test *)": false, "Bash(npx tsc *)": false, "Bash(python x.py *)": false, "Bash(ssh box *)": false,
	"Bash(python3 -m http.server:*)": false, "Bash(uv run *)": false, "Bash(curl *)": false, "WebFetch": false,
}

func TestSuspension(t *testing.T) {
	for rule, want := range suspension {
		if Parse(rule).Suspended() != want {
			t.Errorf("%s: want %t", rule, want)
		}
	}
}
