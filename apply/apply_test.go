package apply

import (
	"bytes"
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"automode-setup/draft/memory"
)

// The same cases every time; -rapid.seed picks others.
func init() { _ = flag.Set("rapid.seed", "1") }

// drawSettings writes a settings file in some style, with any white space between its tokens.
func drawSettings(t *rapid.T) []byte {
	space := func() string {
		return rapid.SampledFrom([]string{"", "", " ", "\n  ", "\r\n\t", "\n\n"}).Draw(t, "space")
	}
	join := func(open string, parts []string, end string) string {
		for i := range parts {
			parts[i] = space() + parts[i] + space()
		}
		return open + strings.Join(parts, ",") + space() + end
	}
	pair := func(key, value string) string { return `"` + key + `"` + space() + ":" + space() + value }
	var lists, members []string
	for _, list := range rapid.SliceOfN(rapid.SampledFrom(Lists), 0, 4).Draw(t, "lists") {
		rules := rapid.SliceOfN(rapid.SampledFrom([]string{`"$defaults"`, `"\u0024defaults"`, `"$Defaults"`, `"a"`, `"\u00e9 \"]"`, `""`}), 0, 4).Draw(t, "rules")
		lists = append(lists, pair(string(list), join("[", rules, "]")))
	}
	for _, value := range rapid.SliceOfN(rapid.SampledFrom([]string{"", "", "1e999", `"&\/😀"`, `{"autoMode": [null]}`}), 0, 4).Draw(t, "members") {
		if value == "" {
			members = append(members, pair("autoMode", join("{", slices.Clone(lists), "}")))
		} else {
			members = append(members, pair("other", value))
		}
	}
	encoding := rapid.SampledFrom([]Encoding{UTF8, UTF8, UTF8BOM, UTF16LE}).Draw(t, "encoding")
	return encoding.encode([]byte(space() + join("{", members, "}") + space()))
}

type failer interface {
	Helper()
	Fatalf(string, ...any)
}

// meaning decodes a file with encoding/json, and takes one list out of it.
func meaning(t failer, data []byte, list List) (rest map[string]any, rules []any) {
	t.Helper()
	text, _ := decode(data)
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	if rest = map[string]any{}; len(bytes.TrimSpace(text)) > 0 && (!json.Valid(text) || decoder.Decode(&rest) != nil) {
		t.Fatalf("not JSON: %q", text)
	}
	autoMode, _ := rest["autoMode"].(map[string]any)
	rules, _ = autoMode[string(list)].([]any)
	if delete(autoMode, string(list)); len(autoMode) == 0 {
		delete(rest, "autoMode")
	}
	return rest, rules
}

// checkSplice holds an edit of one list to what it may change.
func checkSplice(t failer, before, after []byte, list List, rule string) {
	t.Helper()
	restBefore, _ := meaning(t, before, list)
	restAfter, rules := meaning(t, after, list)
	defaults := len(rules) - len(slices.DeleteFunc(slices.Clone(rules), func(r any) bool { return r == "$defaults" }))
	if !reflect.DeepEqual(restBefore, restAfter) || !slices.Contains(rules, any(rule)) || defaults != 1 {
		t.Fatalf("%q became %q", before, after)
	}
	old, _ := Parse(before)
	text, encoding := decode(after)
	var start, end int // of the list, or else of the white space where a member is added
	if v := old.find(split(list.Path())); v != nil {
		start, end = v.StartOffset, v.EndOffset
	} else {
		if v = old.find([]string{"autoMode"}); v == nil {
			v = &old.root
		}
		end = v.EndOffset - 1
		start = len(strings.TrimRight(old.Text()[:end], " \t\r\n"))
	}
	if encoding != old.encoding || !bytes.HasPrefix(text, []byte(old.Text()[:start])) || !bytes.HasSuffix(text, []byte(old.Text()[end:])) {
		t.Fatalf("bytes outside the edit changed: %q became %q", before, after)
	}
}

func put(list List, rule string, drop int) Action {
	return Action{Edit: func(doc *Doc, _ *memory.Memory) error {
		if rules := doc.Rules(list); !slices.Contains(rules, rule) {
			doc.SetRules(list, append(rules[min(drop, len(rules)):], rule))
		}
		return nil
	}}
}

func TestSavingAndUndoing(t *testing.T) {
	top := t.TempDir()
	t.Setenv("PATH", top) // no claude
	rapid.Check(t, func(t *rapid.T) {
		dir, _ := os.MkdirTemp(top, "")
		path := filepath.Join(dir, "settings.json")
		versions := [][]byte{drawSettings(t)}
		if err := os.WriteFile(path, versions[0], 0o600); err != nil {
			t.Fatal(err)
		}
		save := func(action func(*File) Action) []byte {
			f, err := Paths{Home: dir, Managed: filepath.Join(dir, "managed"), State: dir}.Open(path, false)
			if err == nil {
				_, err = f.Save(t.Context(), action(f))
			}
			if err != nil {
				t.Fatal(err)
			}
			data, _ := os.ReadFile(path)
			return data
		}
		for i := range rapid.IntRange(1, 3).Draw(t, "edits") {
			list, rule := rapid.SampledFrom(Lists).Draw(t, "list"), strings.Repeat("n", i+1)+"|"+rapid.String().Draw(t, "rule")
			action := put(list, rule, rapid.IntRange(0, 2).Draw(t, "dropped"))
			after := save(func(*File) Action { return action })
			checkSplice(t, versions[i], after, list, rule)
			if again := save(func(*File) Action { return action }); !bytes.Equal(again, after) {
				t.Fatalf("a second apply made %q of %q", again, after)
			}
			versions = append(versions, after)
		}
		for _, want := range slices.Backward(versions[:len(versions)-1]) {
			if got := save(func(f *File) Action { undo, _ := f.Undo(); return undo }); !bytes.Equal(got, want) {
				t.Fatalf("undo gave %q, want %q", got, want)
			}
		}
	})
}

func FuzzSplice(f *testing.F) {
	for _, seed := range []string{"", "{}", "\ufeff{\r\n\t\"a\": [1]\r\n}", `{"autoMode":{"allow":["a" , "$defaults"]},"autoMode":{ }}`, "\xff\xfe{\x00}\x00", "{,}"} {
		f.Add([]byte(seed), uint8(0))
	}
	f.Fuzz(func(t *testing.T, data []byte, drop uint8) {
		doc, err := Parse(data)
		if err != nil || doc.Validate() != nil || slices.Contains(doc.Rules(Allow), "new") {
			return
		}
		_ = put(Allow, "new", int(drop%3)).Edit(doc, nil)
		checkSplice(t, data, doc.Bytes(), Allow, "new")
		doc.Delete("autoMode")
		if rest, _ := meaning(t, doc.Bytes(), Allow); rest["autoMode"] != nil {
			t.Fatalf("autoMode is left in %q", doc.Bytes())
		}
	})
}

func TestPathsOnEachSystem(t *testing.T) {
	getenv := func(variable string) string {
		return map[string]string{"LOCALAPPDATA": "local", "XDG_STATE_HOME": "relative"}[variable]
	}
	state := filepath.Join("home", ".local", "state", "automode-setup")
	for system, want := range map[string][2]string{
		"linux":   {"/etc/claude-code", state},
		"darwin":  {"/Library/Application Support/ClaudeCode", state},
		"windows": {`C:\Program Files\ClaudeCode`, filepath.Join("local", "automode-setup")},
	} {
		if p := pathsOn(system, "home", getenv); p.Managed != want[0] || p.State != want[1] || p.Config != filepath.Join("home", ".claude") {
			t.Errorf("%s: %+v", system, p)
		}
	}
}
