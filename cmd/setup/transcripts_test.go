package main

import (
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"automode-setup/draft"
	"automode-setup/scan/transcript"
)

func TestOnlyThisProjectsRecentRecordsCount(t *testing.T) {
	w := acme(t, files{".git/worktrees/tree/gitdir": "../../../../tree/.git\n"})
	root := w.dir
	for host, dir := range map[string]string{"sub": "/app/sub", "tree": "/tree", "inner": "/app/.claude/worktrees/x",
		"collides": "/app-sub", "neighbour": "/app2"} {
		w.dir = w.home + dir
		w.transcript(host, w.call("curl https://"+host+".acme.com", ""))
	}
	w.dir = root
	w.transcript("id/subagents/a/b/agent-1", w.call("curl https://agent.acme.com", ""))
	w.transcript("id/tool-results/x", w.call("curl https://output.acme.com", ""))
	old := strings.ReplaceAll(w.call("curl https://old.acme.com", ""), time.Now().UTC().Format("2006-01-02"), "2020-01-01")
	whole := w.call("curl https://half.acme.com", "")
	w.transcript("main", old, "{\"type\":\"novel\"}\nnot json\n", w.call("curl https://main.acme.com", ""), whole[:strings.Index(whole, "\n")-1])
	w.wantStatuses(w.report(), statuses{"sub.acme.com": draft.Proven, "tree.acme.com": draft.Proven, "inner.acme.com": draft.Proven,
		"agent.acme.com": draft.Proven, "main.acme.com": draft.Proven,
		"collides.acme.com": "", "neighbour.acme.com": "", "output.acme.com": "", "old.acme.com": "", "half.acme.com": ""})
	w.wantStatuses(w.report("--since", "9999w"), statuses{"old.acme.com": draft.Proven})
}

func TestUnreadableTranscriptsAreNotNone(t *testing.T) {
	w := acme(t)
	w.contains(w.run("--dry-run").stderr, "no recent transcripts found")
	folder := w.path("~/.claude/projects/" + transcript.Folder(w.dir))
	w.must(os.MkdirAll(folder, 0o755))
	w.fifo(folder + "/a.jsonl")
	o := w.run("--dry-run")
	w.contains(o.stderr, "transcripts could not be read", "a.jsonl")
	w.lacks(o.stderr, "no recent transcripts")
}

func TestAQuotedRecordIsNoCall(t *testing.T) {
	w := acme(t)
	quoted := w.call("curl https://quoted.acme.com", "automode-blocked")
	block := object{"type": "tool_use", "id": "x", "name": "Bash", "input": object{"command": "curl https://nested.acme.com"}}
	w.transcript("a", w.record("user", quoted, nil), w.record("user", []object{block}, nil), w.record("progress", []object{block}, nil),
		w.record("user", []object{{"type": "tool_result", "tool_use_id": "y", "content": quoted}}, object{"toolUseResult": block}),
		w.record("assistant", []object{{"type": "text", "text": quoted}}, nil), w.call("curl https://real.acme.com", ""))
	all := w.run("--dry-run", "--json").all() + w.run("denials").all()
	w.contains(all, "real.acme.com", "0 classifier blocks among 1 call ")
	w.lacks(all, "quoted.acme", "nested.acme")
}

func TestAForkRepeatsItsParentsCalls(t *testing.T) {
	w := acme(t)
	call := w.call("curl https://new.acme.com", "automode-blocked")
	w.transcript("parent", call)
	w.transcript("fork", call)
	w.contains(w.run("denials").stdout, "1 classifier block among 1 call ")
}

func TestRefusedCallsAreNoEvidence(t *testing.T) {
	w := acme(t)
	w.transcript("a", w.call("curl https://blocked.acme.com", "automode-blocked"), w.call("curl https://refused.acme.com", "user-rejected"),
		w.call("curl https://ran.acme.com", ""))
	w.run("--yes")
	w.contains(w.read(settingsFile), "ran.acme.com")
	w.lacks(w.read(settingsFile), "blocked", "refused")
}

func TestLetterCaseOfAPath(t *testing.T) {
	w := acme(t)
	root := w.dir
	w.dir = strings.ToLower(root[:1]) + strings.ToUpper(root[1:])
	w.transcript("a", w.call("ssh box", "automode-blocked"))
	w.dir = root
	want := "0 classifier blocks"
	if runtime.GOOS == "windows" || runtime.GOOS == "darwin" {
		want = "1 classifier block"
	}
	w.contains(w.run("denials").stdout, want)
}
