package parse

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"
)

// leaves lists each value after its keys, as "a/b=value".
func leaves(root *Node, withLines bool) []string {
	var all []string
	root.Walk(func(n *Node) bool {
		if n.Value == "" {
			return true
		}
		leaf := n.Up(0) + "=" + n.Value
		for up := 1; n.Up(up) != ""; up++ {
			leaf = n.Up(up) + "/" + leaf
		}
		if withLines {
			leaf = fmt.Sprint(n.Line, ":", leaf)
		}
		all = append(all, leaf)
		return true
	})
	return all
}

func TestSyntaxes(t *testing.T) {
	for _, s := range []struct {
		parser        Parser
		content, want string
	}{
		{YAML, "a: &x {b: 1}\nc: &y {d: 2}\ne:\n  <<: [*x, *y]\n  b: 3\n---\nf: |\n  g\n", "1:a/b=1 2:c/d=2 5:e/b=3 2:e/d=2 8:f=g\n"},
		{YAML, "a: {{ .x }}\nb: c", "1:a={{ .x }} 2:b=c"},
		{YAML, "a: &x\n- b: 1\n{{- if .x }}\n  c: >\n    d\n    e\n- f\n---\ng: |\n  h\ni: j", "2:a/b=1 3:a/b={{- if .x }} 5:a/c=    d     e  7:a=f 10:g=  h\n 11:i=j"},
		{JSON, "{\"a\": [\n\"b\\/c\", 1,], // d\n}", "2:a=b/c 2:a=1"},
		{JSON, "{a: {b:'c'}, /* d: 'e' */}", "1:a/b=c"},
		{TOML, "a.b = 1\n[c.d]\ne = [\n'f', {g = 'h'}]", "1:a/b=1 4:c/d/e=f 4:c/d/e/g=h"},
		{TOML, "[a]\nb = {{ x }}", "2:a/b={{ x }}"},
		{HCL, "a \"b\" {\n  c = f([\"d\"], (\"e\"))[0]\n  g = lookup(x, \"key\", \"h\")\n  i = [for j in [\"k\"] : \"${j}\"]\n  l = <<END\nm\nEND\n}\n",
			"2:a \"b\"/c=d 2:a \"b\"/c=e 3:a \"b\"/g=x 3:a \"b\"/g=h 4:a \"b\"/i=k 4:a \"b\"/i=${j} 6:a \"b\"/l=m\n"},
		{HCL, "{{ range }}\n/* a = \"b\" */\nc \"d\" {\n  e = \"f\"\n}", "1:={{ range }} 4:c \"d\"/e=f"},
		{XML, "<?xml version=\"1.1\" encoding=\"UTF-16\"?>\n<a b='c'>d<e>f</e></a>", "2:a/b=c 2:a/value=d 2:a/e=f"},
		{XML, "a = b", "1:a=b"},
		{Lines, "[a]\nb = c # d\n  e\nsh '''\nf\n'''\ng { h \"i\" }", "2:a/b=c 3:a/b=e 4:a/sh=\nf\n 7:a/g/h=i"},
		{Lines, "public static final String A = \"b\";\nconst c: string = 'd'\nset :e, 'f'", "1:A=b 2:c=d 3:e=f"},
	} {
		root, err := s.parser(s.content)
		if got := strings.Join(leaves(root, true), " "); got != s.want || err != nil {
			t.Errorf("%q: %v\n got %q\nwant %q", s.content, err, got, s.want)
		}
	}
}

func TestEverySyntaxGivesTheSameTree(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		tree := randomTree(random, 3)
		asYAML, _ := yaml.Marshal(tree)
		asJSON, _ := json.MarshalIndent(tree, "", "  ")
		asLine, _ := json.Marshal(tree)
		var assignments strings.Builder // both TOML and HCL
		for _, key := range slices.Sorted(maps.Keys(tree)) {
			value, _ := json.Marshal(tree[key])
			fmt.Fprintf(&assignments, "%s = %s\n", key, strings.ReplaceAll(string(value), `":`, `"=`))
		}
		want, _ := JSON(string(asJSON))
		for _, form := range []struct {
			parser  Parser
			content string
		}{{YAML, string(asYAML)}, {TOML, assignments.String()}, {HCL, assignments.String()},
			{Lines, string(asYAML)}, {Lines, string(asJSON)}, {Lines, string(asLine)}, {Lines, assignments.String()}} {
			if got, _ := form.parser(form.content); !slices.Equal(leaves(got, false), leaves(want, false)) {
				t.Fatalf("%s\n got %q\nwant %q", form.content, leaves(got, false), leaves(want, false))
			}
		}
	}
}

func randomTree(random *rand.Rand, depth int) map[string]any {
	values := []string{"a", "https://a.acme.com/x?y=z", "a.acme.com:80", "two words", "a, b", "a#b"}
	tree := map[string]any{}
	for range 1 + random.IntN(3) {
		key, value := fmt.Sprint("key", random.IntN(9)), values[random.IntN(len(values))]
		switch choice := random.IntN(4); {
		case choice == 0 && depth > 0:
			tree[key] = randomTree(random, depth-1)
		case choice == 1 && depth > 0:
			tree[key] = []any{randomTree(random, depth-1), value}
		default:
			tree[key] = value
		}
	}
	return tree
}

func TestLimits(t *testing.T) {
	bomb := "a0: &a0 [x]\n"
	for i := range 25 {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d]\n", i+1, i)
	}
	nested := func(depth int) string { return strings.Repeat("[", depth) + strings.Repeat("]", depth) }
	for _, s := range []struct {
		parser  Parser
		content string
	}{
		{YAML, bomb}, {YAML, "a: &a [*a]"}, {YAML, nested(100)}, {XML, strings.Repeat("<a>", 100)}, {XML, "<a><!-- b"},
		{JSON, nested(100)}, {TOML, "a = " + nested(100)}, {HCL, "a = " + nested(100)}, {HCL, strings.Repeat("a {\n", 100) + strings.Repeat("}\n", 100)},
		{JSON, nested(1e6)}, {TOML, "a = " + nested(1e6)}, {HCL, "a = " + nested(5e4)},
	} {
		if root, err := s.parser(s.content); root == nil || err == nil {
			t.Errorf("%.40q gives no error", s.content)
		}
	}
}

func TestComments(t *testing.T) {
	got := fmt.Sprint(slices.Collect(LineComments("# a\n# b\nc = \"# d\" # e\nhttps://f\n\n// g")))
	if want := "[{1 a\nb} {3 e} {6 g}]"; got != want {
		t.Errorf("got %q", got)
	}
	code, comments := CutBlockComments("a = \"x /* y\"\nb/* = 1\nc /* d\ne */ f /* g")
	if code != "a = \"x /* y\"\nb/* = 1\nc \n f /* g" || fmt.Sprint(comments) != "[{3  d\ne }]" {
		t.Errorf("got %q and %v", code, comments)
	}
}
