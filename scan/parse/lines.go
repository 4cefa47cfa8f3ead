package parse

import (
	"strings"

	"automode-setup/scan/text"
)

// Lines reads whatever has about one setting to a line, and shows nesting by
// indentation or by [section]: templates, INI, .env, and configuration written
// as code. It rejects nothing.
func Lines(content string) (*Node, error) {
	l := lineReader{root: newRoot(), rest: content}
	l.newDocument()
	for l.rest != "" {
		var line string
		line, l.rest, _ = strings.Cut(l.rest, "\n")
		l.number++
		l.line(line)
	}
	return l.root, nil
}

type lineReader struct {
	root   *Node
	rest   string
	number int
	open   []level // from the document inwards
}

type level struct {
	node   *Node
	indent int
}

// A document and a section hold lines of any indentation.
const documentIndent, sectionIndent = -2, -1

func (l *lineReader) newDocument() {
	l.open = append(l.open[:0], level{l.root.Add("", "", l.number+1), documentIndent})
}

// parent closes what a line with this indentation does not belong to.
func (l *lineReader) parent(indent int) *Node {
	for l.open[len(l.open)-1].indent >= indent || len(l.open) > maxDepth {
		l.open = l.open[:len(l.open)-1]
	}
	return l.open[len(l.open)-1].node
}

func (l *lineReader) push(key string, indent int) *Node {
	node := l.parent(indent).Add(key, "", l.number)
	l.open = append(l.open, level{node, indent})
	return node
}

var closers, afterValue = text.Bytes("}]),;"), text.Bytes(",; \t")

func (l *lineReader) line(line string) {
	body, indent := trimIndent(line)
	body, _ = CutComment(body)
	switch last := len(body) - 1; {
	case last < 0 || closers[body[last]] && strings.Trim(body, "}]),;") == "":
		return
	case body == "---":
		l.newDocument()
		return
	case (strings.HasPrefix(body, "{{") || strings.HasPrefix(body, "{%")) && body[last] == '}' && !strings.Contains(body, "}: "):
		l.open[len(l.open)-1].node.Add("", body, l.number) // a directive, whose indentation means nothing
		return
	case body[0] == '[' && body[last] == ']' && !strings.ContainsAny(body, ",/") && (indent == 0 || l.open[min(1, len(l.open)-1)].indent < 0):
		l.push(strings.Trim(body, "[]' "), sectionIndent)
		return
	}
	for body == "-" || strings.HasPrefix(body, "- ") {
		l.push("", indent+1) // a list may stand at its key's own indentation
		rest, more := trimIndent(body[1:])
		body, indent = rest, indent+1+max(more, 1)
		if first, _, _ := strings.Cut(body, " "); first != "-" && !strings.HasSuffix(first, ":") {
			l.value(l.open[len(l.open)-1].node, body, indent-2)
			return
		}
	}
	key, value := SplitKey(body)
	// A plain value holds no keys, however the next line is indented.
	if above := l.open[len(l.open)-1]; indent > above.indent && key != "" && above.node.Key != "" && above.node.Value != "" && !strings.ContainsAny(above.node.Value, " ({[:|>&!") {
		indent = min(indent, above.indent)
	}
	l.value(l.push(key, indent), value, indent)
}

// value sets a node's value, which may go on for lines.
func (l *lineReader) value(node *Node, value string, indent int) {
	if strings.HasPrefix(value, "&") && !strings.Contains(value, " ") { // a YAML anchor
		return
	}
	end := 0
	switch quotes := tripleQuotes(value); {
	case value != "" && len(value) <= 3 && (value[0] == '|' || value[0] == '>'):
		for line := range strings.Lines(l.rest) {
			if body, depth := trimIndent(line); depth <= indent && body != "\n" {
				break
			}
			end += len(line)
		}
		node.Value, node.Line = l.rest[:end], l.number+1
		if value[0] == '>' {
			node.Value = strings.ReplaceAll(node.Value, "\n", " ")
		}
	case quotes != "":
		inside, _, closed := strings.Cut(l.rest, quotes)
		if end = len(inside); closed {
			end += len(quotes)
		}
		node.Value = value[strings.Index(value, quotes)+len(quotes):] + "\n" + inside
	default:
		setInline(node, value, 0)
		return
	}
	node.Quoted, node.Block = true, true
	l.number, l.rest = l.number+strings.Count(l.rest[:end], "\n"), l.rest[end:]
}

// tripleQuotes returns the quotes of a long string that the value leaves open, or "".
func tripleQuotes(value string) string {
	for _, quotes := range [...]string{`"""`, "'''"} {
		if strings.IndexByte(value, quotes[0]) >= 0 && strings.Count(value, quotes) == 1 {
			return quotes
		}
	}
	return ""
}

// maxInline bounds the brackets that are taken apart within one line.
const maxInline = 8

// setInline takes apart "{a: 1, b: 2}" and "[a, b]".
func setInline(node *Node, value string, depth int) {
	for value != "" && afterValue[value[len(value)-1]] {
		value = value[:len(value)-1]
	}
	last := len(value) - 1
	switch {
	case last < 0 || last == 0 && strings.Contains("{[(", value):
	case depth < maxInline && !strings.HasPrefix(value, "{{") && (value[0] == '{' && value[last] == '}' || value[0] == '[' && value[last] == ']'):
		for rest := value[1:last]; rest != ""; {
			var item string
			item, rest = cutItem(rest)
			if item = strings.TrimSpace(item); item != "" {
				key, inner := SplitKey(item)
				setInline(node.Add(key, "", node.Line), inner, depth+1)
			}
		}
	default:
		node.Value = unquote(value)
		node.Quoted = len(node.Value) < len(value)
	}
}

// cutItem cuts at the first comma or semicolon outside strings and brackets.
func cutItem(s string) (item, rest string) {
	depth := 0
	for i := 0; i < len(s); i++ {
		switch s[i] {
		case '"', '\'', '`':
			i += stringLength(s[i:]) - 1
		case '{', '[', '(':
			depth++
		case '}', ']', ')':
			depth--
		case ',', ';':
			if depth <= 0 {
				return s[:i], s[i+1:]
			}
		}
	}
	return s, ""
}

// unquote strips the quotes from a value that is one string.
func unquote(value string) string {
	last := len(value) - 1
	if last < 1 || strings.IndexByte("\"'`", value[0]) < 0 || value[last] != value[0] ||
		stringLength(value) < len(value) && !strings.Contains(value, "{") {
		return value
	}
	return value[1:last]
}

func trimIndent(line string) (body string, indent int) {
	for indent < len(line) && (line[indent] == ' ' || line[indent] == '\t') {
		indent++
	}
	return line[indent:], indent
}

// trimEnd is several times quicker than strings.TrimRight, which builds a set on each call.
func trimEnd(line string) string {
	for line != "" && (line[len(line)-1] == ' ' || line[len(line)-1] == '\t') {
		line = line[:len(line)-1]
	}
	return line
}
