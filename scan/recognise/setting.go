package recognise

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/parse"
	"automode-setup/scan/prose"
	"automode-setup/scan/text"
)

// setting is one value, and what the keys above it say.
type setting struct {
	*parse.Node
	key   string // the nearest that says something: DB_HOST for a "value" beside "name: DB_HOST"
	value string // with the file's variables filled in
	own   trait  // of that key
	all   trait  // of every key
}

// settings returns a reader of configuration in the parser's syntax.
func settings(parser parse.Parser) func(*file) {
	return func(f *file) {
		content := f.content
		var comments []parse.Comment
		if strings.HasPrefix(strings.TrimLeft(content, " \t\n"), "<") {
			content, comments = parse.CutXMLComments(content)
		} else if f.code || strings.Contains(f.base, ".json") {
			content, comments = parse.CutBlockComments(content)
		}
		for _, c := range comments {
			f.comment(c)
		}
		if !f.skim(content) {
			return
		}
		for c := range parse.LineComments(content) {
			if f.ecosystem != "npm" || !strings.Contains(c.Text, ":_") { // //host/:_authToken is no comment
				f.comment(c)
			}
		}
		root, err := parser(content)
		f.Fault = err
		f.tree(root)
	}
}

// tree offers each value to the recognisers.
func (f *file) tree(root *parse.Node) {
	f.trees = append(f.trees, root)
	root.Walk(func(n *parse.Node) bool {
		splitAssignment(n)
		if !f.enter(n) {
			return false
		}
		f.offer(n)
		return true
	})
}

// splitAssignment gives a list's item "DB_HOST=x" its key.
func splitAssignment(n *parse.Node) {
	if n.Key != "" {
		return
	}
	if key, value, ok := strings.Cut(n.Value, "="); ok && isIdentifier(key) && !strings.ContainsAny(value, " \n") {
		n.Key, n.Value = key, strings.Trim(value, `"'`)
	}
}

// enter reads a key itself, since a few keys are names. It reports whether to read on under it.
func (f *file) enter(n *parse.Node) bool {
	f.site(n)
	if f.Program {
		return true
	}
	f.login(n)
	return f.kubernetesKey(n)
}

func (f *file) offer(n *parse.Node) {
	if n.Value == "" || f.code && !n.Quoted && !strings.ContainsAny(n.Value, "\"'`") {
		return
	}
	s := setting{Node: n, value: f.expand(n.Value)}
	for key := range keysOf(n) {
		t := traitsOf(key)
		if s.key, s.own = key, s.own|t; t&blandKey == 0 {
			break
		}
	}
	// Most values are a plain word, a number or a version under a key that says nothing.
	if s.own&(wantedKeys|hostKey|wordKey) == 0 && s.Key != "name" && isWordOrVersion(s.value) && !s.inBucketMap() {
		return
	}
	s.value = endHosts(s.value)
	for key := range keysOf(n) {
		s.all |= traitsOf(key)
	}
	for _, recognise := range recognisers {
		if recognise(f, s) {
			return
		}
	}
}

func isWordOrVersion(value string) bool {
	for i := range len(value) {
		if c := value[i]; joinsParts[c] && (c != '.' || i+1 == len(value) || value[i+1] > '9') {
			return false
		}
	}
	return strings.Count(value, ".") < 3 // or it may be an IP address
}

var joinsParts = text.Bytes(". /:=")

// assignment reads a key and a value that stand in a script.
func (f *file) assignment(line int, key, value string) {
	n := (&parse.Node{}).Add("", "", line).Add(key, strings.Trim(value, `"'`), line)
	n.Quoted = true
	f.offer(n)
	f.define(key, f.expand(n.Value))
}

// keysOf yields the keys above a value, nearest first.
func keysOf(n *parse.Node) iter.Seq[string] {
	return func(yield func(string) bool) {
		for ; n != nil; n = n.Parent {
			if n.Key != "" && !yield(n.Key) {
				return
			}
			if label := labelOf(n); label != "" && !yield(label) {
				return
			}
		}
	}
}

// labelOf returns the name in a pair such as {name: DB_HOST, value: x}, given its value.
func labelOf(n *parse.Node) string {
	switch n.Key {
	case "value", "default", "Value", "ParameterValue":
		for _, key := range [...]string{"name", "key", "Name", "Key", "ParameterKey"} {
			if label := n.Parent.Get(key); label != "" {
				return label
			}
		}
	}
	return ""
}

// keyPath joins the keys in lower case, outermost first: "/tool/poetry/source/url/".
func (s setting) keyPath() string {
	keys := []string{""}
	for key := range keysOf(s.Node) {
		keys = append(keys, tail(key, 200))
	}
	slices.Reverse(keys)
	return "/" + strings.ToLower(strings.Join(keys, "/"))
}

// document returns the top of the value's document.
func (s setting) document() *parse.Node { return documentOf(s.Node) }

func documentOf(n *parse.Node) *parse.Node {
	for n.Parent != nil && n.Parent.Parent != nil {
		n = n.Parent
	}
	return n
}

// word returns the value if it is one plain word, and otherwise "".
func (f *file) word(s setting) string {
	if word := name.BlankTemplates(s.value); (s.Quoted || !f.code) && name.Word(word) && word != "true" && word != "false" && word != "null" {
		return word
	}
	return ""
}

// stage comes from the nearest key that names one, or from the name or the environment of a block around the value.
func (s setting) stage() finding.Stage {
	for n := s.Node; n != nil; n = n.Parent {
		stage := finding.StageOf(tail(n.Key, 200))
		if text.ContainsAny(n.Key, "!", " not ", "unless ") { // a condition that may say the opposite
			return finding.NoStage
		}
		if stage == finding.NoStage && len(n.Children) > 0 {
			said := cmp.Or(n.Get("environment"), n.Child("environment").Get("name"), n.Get("Environment"), n.Get("env"), n.Get("stage"), n.Get("name"))
			if len(said) < 80 && !strings.Contains(said, "{") {
				stage = finding.StageOf(said)
			}
		}
		if stage != finding.NoStage {
			return stage
		}
	}
	return finding.NoStage
}

// record adds a finding with what the setting's keys say of it.
func (f *file) record(s setting, found finding.Finding) {
	if found.Name.Ownable() || found.Subject != finding.Destination {
		f.add(s.Line, s.describe(found))
	}
}

func (s setting) describe(found finding.Finding) finding.Finding {
	found.Stage = cmp.Or(found.Stage, s.stage())
	if found.Subject == finding.Destination {
		found.Service = cmp.Or(found.Service, finding.ServiceIn(s.key), finding.ServiceIn(s.Up(1)))
		found.Personal = s.personal()
	}
	return found
}

// personal reports whether the key, or a note or a tag beside it, says that personal data is kept there.
func (s setting) personal() bool {
	says := func(n *parse.Node) bool {
		note := strings.ReplaceAll(n.Key+" "+n.Value, "_", " ")
		return len(note) < 200 && !slices.Contains([]string{"false", "no", "none"}, strings.ToLower(n.Value)) && prose.HoldsPersonalData(note)
	}
	if says(&parse.Node{Key: s.key}) {
		return true
	}
	for _, key := range [...]string{"tags", "labels", "description", "classification", "data_classification", "pii", "contains_pii"} {
		if note := s.Parent.Child(key); note != nil && s.Parent.Parent.Parent != nil &&
			(says(note) || slices.ContainsFunc(note.Children[:min(len(note.Children), 30)], says)) {
			return true
		}
	}
	return false
}
