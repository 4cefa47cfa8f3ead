package transcript

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"

	"automode-setup/scan/git"
)

// The same cases every time; -rapid.seed picks others.
func init() { _ = flag.Set("rapid.seed", "1") }

func TestFolder(t *testing.T) {
	for dir, want := range map[string]string{
		"/srv/a.b_c/É😀x": "-srv-a-b-c----x",
		// The hash of 201 slashes is that of Java's String.hashCode.
		strings.Repeat("/", 201): strings.Repeat("-", 201) + "jl7975",
	} {
		if got := Folder(dir); got != want {
			t.Errorf("Folder(%q) = %q, want %q", dir, got, want)
		}
	}
}

func callLine(id, command string) string {
	quoted, _ := json.Marshal(command)
	return fmt.Sprintf(`{"message":{"content":[{"type":"tool_use","id":%q,"name":"Bash","input":{"command":%s}}]},"type":"assistant","cwd":"/p"}`+"\n", id, quoted)
}

func deniedLine(id, output string) string {
	return fmt.Sprintf(`{"type":"user","message":{"role":"user","content":[{"content":"%s","tool_use_id":%q}]},"toolDenialKind":"automode-blocked"}`+"\n", output, id)
}

func TestALongLineTakesBoundedMemory(t *testing.T) {
	config := t.TempDir()
	content := callLine("1", "ssh a.acme.com") + callLine("2", "ls") + deniedLine("2", strings.Repeat(`x\"\\ y`, 10<<20)) +
		callLine("3", "ssh b.acme.com\ncat <<X\n"+strings.Repeat("é\n", 1<<20))
	writeTranscript(t, config, content)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	r := Read(t.Context(), Options{ConfigDir: config, Done: new(atomic.Int64)})
	runtime.ReadMemStats(&after)
	if used := after.TotalAlloc - before.TotalAlloc; used > 20<<20 {
		t.Errorf("allocated %d MB", used>>20)
	}
	var values []string
	for _, f := range r.Findings[0] {
		values = append(values, f.Name.Value)
	}
	if !slices.Contains(values, "a.acme.com") || !slices.Contains(values, "b.acme.com") || len(r.Blocks[0]) != 1 || r.Blocks[0][0].Actions[0].Command != "ls" {
		t.Errorf("found %q and %+v", values, r.Blocks)
	}
}

// Wherever the buffer's edges fall, the same records are found.
func TestBufferEdges(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var content, want, got string
		for i, size := range rapid.SliceOfN(rapid.IntRange(0, 400), 1, 8).Draw(t, "sizes") {
			id := fmt.Sprint(i)
			content += callLine(id, strings.Repeat(`\"`, size/2)) + deniedLine(id, strings.Repeat("x", size)) + strings.Repeat("y", size) + "\n"
			want += "call " + id + " denial " + id + " "
		}
		buffer := make([]byte, rapid.IntRange(16, 600).Draw(t, "buffer"))
		err := eachCandidateLine(t.Context(), strings.NewReader(content), buffer, func(line []byte, _ span) {
			if r := parseRecord(line, nil); len(r.calls) == 1 {
				got += "call " + r.calls[0].id + " "
			} else if len(r.refused) == 1 {
				got += "denial " + r.refused[0] + " "
			}
		})
		if err != nil || got != want {
			t.Fatalf("got %q, %v; want %q", got, err, want)
		}
	})
}

// On valid JSON the cursor finds no call that encoding/json does not see in an assistant's record.
func FuzzRecord(f *testing.F) {
	f.Add([]byte(callLine("1", "a \"b\"\n")))
	f.Add([]byte(deniedLine("1", `\"type\":\"tool_use\"`)))
	f.Add([]byte(`{ "type" : "assistant", "message" : {"content":[1,{"input":{"url":"u"},"name":"WebFetch","type":"tool_use"}]}}`))
	f.Fuzz(func(t *testing.T, line []byte) {
		r := parseRecord(line, nil)
		if short, _ := shorten(bytes.NewReader(line)); !bytes.Equal(short, line) && len(line) < maxString {
			t.Fatalf("a short line was changed to %q", short)
		}
		var whole map[string]any
		if json.Unmarshal(line, &whole) != nil || bytes.Contains(line, []byte(`\u`)) {
			return
		}
		if len(r.calls) > 0 && whole["type"] != "assistant" || len(r.refused) > 0 && whole["type"] != "user" {
			t.Fatalf("took %+v from a record of type %v", r, whole["type"])
		}
		if half := parseRecord(bytes.TrimSpace(line)[:len(bytes.TrimSpace(line))-1], nil); len(half.calls)+len(half.refused) > 0 {
			t.Fatalf("took %+v from a half-written line", half)
		}
	})
}

func TestLetterCase(t *testing.T) {
	defer func(was bool) { git.FoldsCase = was }(git.FoldsCase)
	for _, root := range []string{"C:/Users/me/Shop", "C:/Users/" + strings.Repeat("Long/", 50) + "Shop"} {
		root = filepath.FromSlash(root)
		recorded := "c" + root[1:]
		for _, git.FoldsCase = range []bool{true, false} {
			r := newRoots(map[string]int{root: 7})
			for _, cwd := range []string{recorded, filepath.Join(recorded, "Sub")} {
				if _, ok := r.projectOf(cwd); ok != git.FoldsCase || r.folderFilter()(Folder(cwd)) != git.FoldsCase {
					t.Errorf("%s, ignoring case %v: found %v", cwd, git.FoldsCase, ok)
				}
			}
		}
	}
}

func TestABlockFarFromItsCall(t *testing.T) {
	config := t.TempDir()
	lines := []string{callLine("first", "git push")}
	for i := range 5000 {
		lines = append(lines, callLine(fmt.Sprint(i), "ls"))
	}
	writeTranscript(t, config, strings.Join(lines, "")+deniedLine("first", "")+deniedLine("never called", ""))
	r := Read(t.Context(), Options{ConfigDir: config, Done: new(atomic.Int64)})
	if len(r.Blocks[0]) != 1 || r.Blocks[0][0].Actions[0].Command != "git push" || r.Calls != 5001 {
		t.Errorf("found %+v among %d calls", r.Blocks, r.Calls)
	}
}

func writeTranscript(t *testing.T, config, content string) {
	folder := filepath.Join(config, "projects", "-p")
	if err := os.MkdirAll(folder, 0o700); err != nil || os.WriteFile(filepath.Join(folder, "a.jsonl"), []byte(content), 0o600) != nil {
		t.Fatal("cannot write the transcript")
	}
}
