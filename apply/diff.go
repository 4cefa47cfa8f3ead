package apply

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/tailscale/hujson"

	"automode-setup/apply/secret"
	"automode-setup/draft/entry"
)

// elided stands in a diff for whatever the edit does not touch.
const elided = "..."

// diff is the unified diff of two versions of a file. It shows the values that
// change and the keys around them. Every other value is elided, whatever it
// looks like, so that no credential elsewhere in the file has to be recognised.
func diff(path string, before, after *Doc) string {
	e := editOf(before, after)
	old, now := withoutCommas(before), withoutCommas(after)
	unified, _ := udiff.ToUnifiedDiff(path, path, old, udiff.Lines(old, now), udiff.DefaultContextLines) // the edits are udiff's own
	shownBefore, shownAfter := e.lines(before), e.lines(after)
	shift := 0 // lines added so far, less those removed
	for _, hunk := range unified.Hunks {
		hunk.ToLine = hunk.FromLine + shift
		from, to := hunk.FromLine-1, hunk.ToLine-1
		for i := range hunk.Lines {
			switch line := &hunk.Lines[i]; line.Kind {
			case udiff.Delete:
				line.Content, from = shownBefore[from], from+1
			case udiff.Insert:
				line.Content, to = shownAfter[to], to+1
			case udiff.Equal:
				line.Content, from, to = shownAfter[to], from+1, to+1
			}
		}
		shift = to - from
	}
	return unified.String()
}

func linesOf(d *Doc, root hujson.Value) []string {
	if len(d.Bytes()) == 0 {
		return nil
	}
	return slices.Collect(strings.Lines(strings.ReplaceAll(string(root.Pack()), "\r\n", "\n")))
}

// withoutCommas drops the commas at the ends of lines: a line that only gains or loses one has not changed.
func withoutCommas(d *Doc) string {
	return strings.ReplaceAll(strings.Join(linesOf(d, d.root), ""), ",\n", "\n")
}

// leaf is a string, number, boolean or null, and the keys that lead to it, each after a NUL.
type leaf struct{ path, value string }

// edit is what differs between two versions.
type edit struct {
	leaves  map[leaf]bool
	paths   map[string]bool // of those leaves
	parents map[string]bool // the paths of the objects around them
}

func editOf(before, after *Doc) edit {
	// The keys of these three objects are Claude Code's own words.
	e := edit{map[leaf]bool{}, map[string]bool{}, map[string]bool{"": true, "\x00permissions": true, "\x00autoMode": true}}
	old, now := map[string][]string{}, map[string][]string{}
	collect(&before.root, "", old)
	collect(&after.root, "", now)
	for _, path := range slices.Concat(slices.Collect(maps.Keys(old)), slices.Collect(maps.Keys(now))) {
		for _, value := range differing(old[path], now[path]) {
			e.leaves[leaf{path, value}], e.paths[path] = true, true
			for outer := path; outer != ""; {
				outer = outer[:strings.LastIndexByte(outer, 0)]
				e.parents[outer] = true
			}
		}
	}
	return e
}

func collect(v *hujson.Value, path string, values map[string][]string) {
	switch node := v.Value.(type) {
	case *hujson.Object:
		for i := range node.Members {
			collect(&node.Members[i].Value, path+"\x00"+stringOf(&node.Members[i].Name), values)
		}
	case *hujson.Array:
		for i := range node.Elements {
			collect(&node.Elements[i], path, values)
		}
	case hujson.Literal:
		values[path] = append(values[path], string(node))
	}
}

// differing returns the values that were added or removed, or else those that were moved.
func differing(old, now []string) (values []string) {
	balance := map[string]int{}
	for _, value := range old {
		balance[value]--
	}
	for _, value := range now {
		balance[value]++
	}
	maps.DeleteFunc(balance, func(_ string, n int) bool { return n == 0 })
	if len(balance) > 0 {
		return slices.Collect(maps.Keys(balance))
	}
	for i := range old {
		if old[i] != now[i] {
			values = append(values, old[i])
		}
	}
	return values
}

// lines returns the document as the diff shows it, line for line.
func (e edit) lines(d *Doc) []string {
	root := d.root.Clone()
	e.elide(&root, "")
	return linesOf(d, root)
}

func (e edit) elide(v *hujson.Value, path string) {
	if node, ok := v.Value.(hujson.Literal); ok {
		v.Value = hujson.Literal(elided)
		if e.leaves[leaf{path, string(node)}] || onlyNames(path, stringOf(&hujson.Value{Value: node})) {
			v.Value = hujson.Literal(secret.Redact(string(node)))
		}
		return
	}
	if !e.paths[path] && !e.parents[path] {
		if packed := (hujson.Value{Value: v.Value}).Pack(); len(packed) > len("{}") && !bytes.Contains(packed, []byte("\n")) {
			v.Value = hujson.Literal(elided)
		}
	}
	switch node := v.Value.(type) {
	case *hujson.Object:
		for i := range node.Members {
			m := &node.Members[i]
			if e.elide(&m.Value, path+"\x00"+stringOf(&m.Name)); !e.parents[path] {
				m.Name.Value = hujson.Literal(elided)
			}
		}
	case *hujson.Array:
		for i := range node.Elements {
			e.elide(&node.Elements[i], path)
		}
	}
}

// onlyNames holds for "$defaults" and our own lines. They may be shown as context, since they cannot hold a
// credential.
func onlyNames(path, value string) bool {
	if path != "\x00autoMode\x00environment" || value == entry.Defaults {
		return value == entry.Defaults
	}
	_, ours := entry.ParseLine(value)
	return ours
}
