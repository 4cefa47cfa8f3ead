package parse

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// outline lists all that a tree says, but for where its documents start and which are empty.
func outline(root *Node) (all []string) {
	root.Walk(func(n *Node) bool {
		if n.Parent != root {
			all = append(all, fmt.Sprintf("%d %q %q %t %t %d", n.Line, n.Key, n.Value, n.Quoted, n.Block, len(n.Children)))
		} else if n.Value != "" || len(n.Children) > 0 {
			all = append(all, fmt.Sprintf("document %q %d", n.Value, len(n.Children)))
		}
		return true
	})
	return all
}

// comparePlain reports whether the content is plain, and fails if the two readers then disagree.
func comparePlain(t *testing.T, content string) bool {
	t.Helper()
	if !isPlainYAML(content) {
		return false
	}
	got, _ := Lines(content)
	want, err := decodeYAML(content)
	if err != nil || !slices.Equal(outline(got), outline(want)) {
		t.Fatalf("%q: %v\n got %q\nwant %q", content, err, outline(got), outline(want))
	}
	return true
}

const manifest = "---\n# a\nkind: Pod\nspec:\n  env:\n  - name: URL # b\n    value: \"https://a.acme.com/#c\"\n\n  args:\n    - two words\n  tags: {}\n"

func TestPlainYAMLReadsAsTheParserDoes(t *testing.T) {
	if !comparePlain(t, manifest) {
		t.Error("an everyday manifest goes to the parser")
	}
	var deep strings.Builder
	for i := range maxDepth + 2 {
		deep.WriteString(strings.Repeat(" ", i) + "a:\n")
	}
	comparePlain(t, deep.String())

	random := rand.New(rand.NewPCG(5, 6))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	plain := 0
	for range 40_000 {
		content := ""
		for range 1 + random.IntN(3) {
			content += pick("", "", "", " ", "  ", "    ") + pick("a: ", "a: ", "b:", "- ", "- a: ", "- b:", "-", "if:", "") +
				pick("", "", "c", "c", "c", `"d"`, `'d'`, "---", "[]", "[c]", "|", "&c", "*c", "string = c", `"c: d"`, `"\n"`, `'c''d'`) +
				pick("", "", "", "", "", "", "", " # e", " // e", ",", ";", ":", ": e", " 'e # f'", "\u0085", "\t", ":\te", "\r") + "\n"
		}
		if comparePlain(t, content) {
			plain++
		}
	}
	if plain < 1000 {
		t.Errorf("only %d texts were plain", plain)
	}
}

func FuzzPlainYAML(f *testing.F) {
	f.Add(manifest)
	f.Fuzz(func(t *testing.T, content string) { comparePlain(t, content) })
}
