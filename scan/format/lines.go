package format

import (
	"regexp"
	"strings"

	"automode-setup/scan/finding"
)

// lines lexes whatever has one setting to a line and shows nesting by
// indentation or by [section]: YAML, HCL, TOML, INI, .env, and configuration
// written as code. It builds no tree, so templates do not stop it and aliases
// are never expanded.
func lines(r *reader, content string) {
	l := lineLexer{reader: r, rest: content}
	for l.rest != "" {
		var line string
		line, l.rest, _ = strings.Cut(l.rest, "\n")
		l.number++
		l.line(line)
	}
}

type lineLexer struct {
	*reader
	rest   string
	number int
	stack  keys
	label  key // the last "name:", which is the real key of a "value:" beside it
}

// blockHead starts a block that may close on the same line: backend "s3" { ... }
var blockHead = regexp.MustCompile(`^\w+( "[\w-]+")* ?\{`)

func (l *lineLexer) line(line string) {
	body, indent := trimIndent(line)
	if l.ecosystem == "npm" && strings.HasPrefix(body, "//") {
		return // credentials
	}
	body, comment := cutComment(body, l.code)
	l.mentions(finding.Docs, l.number, comment)
	switch {
	case body == "":
		return
	case body == "---":
		l.stack, l.kind = l.stack[:0], ""
		return
	case body[0] == '[' && body[len(body)-1] == ']' && indent == 0 && !strings.ContainsAny(body, ",/"):
		l.stack = append(l.stack[:0], key{body, -1})
		return
	}
	for len(body) > 2 && body[0] == '-' && body[1] == ' ' {
		rest, more := trimIndent(body[1:])
		body, indent = rest, indent+1+more
		l.endItem()
	}
	for len(l.stack) > 0 && l.stack[len(l.stack)-1].indent >= indent {
		l.stack = l.stack[:len(l.stack)-1]
	}
	if isScript(l.stack.up(0)) && !l.code && (!strings.Contains(body, ": ") || strings.Contains(body, " -")) {
		l.script(l.origin, l.number, unquoteCommand(body), false)
		return
	}
	for l.code && strings.HasSuffix(body, "}") && len(l.stack) < maxDepth && blockHead.MatchString(body) {
		head, inner, _ := strings.Cut(body[:len(body)-1], "{")
		l.stack = append(l.stack, key{strings.TrimSpace(head), indent})
		l.enter(l.number, l.stack)
		if body, indent = strings.TrimSpace(inner), indent+1; body == "" {
			return
		}
	}
	own, value := splitKey(body)
	if own == "" {
		l.setting(l.number, l.stack, value)
		return
	}
	if own == "value" && l.label.indent != indent || own == "value" && indent > 1 && strings.HasPrefix(line[indent-2:], "- ") {
		next, _, _ := strings.Cut(l.rest, "\n")
		if label, ok := strings.CutPrefix(strings.TrimSpace(next), "name:"); ok {
			l.label = key{unquote(label), indent}
		}
	}
	if own == "name" || own == "key" {
		l.label = key{unquote(value), indent}
	} else if (own == "value" || own == "default") && l.label.indent == indent && l.label.text != "" {
		l.stack = append(l.stack, l.label)
	}
	l.stack = append(l.stack, key{own, indent})
	l.enter(l.number, l.stack)
	if isScript(own) && value != "" && value[0] != '[' && value[0] != '{' {
		l.command(own, value, indent)
	} else {
		l.setting(l.number, l.stack, value)
	}
}

// command reads the value of a key such as "run", which may go on for lines.
func (l *lineLexer) command(key, value string, indent int) {
	powerShell := key == "pwsh" || key == "powershell"
	if value[0] != '|' && value[0] != '>' && value != `"""` && value != "'''" {
		l.script(l.origin, l.number, unquoteCommand(value), powerShell)
		return
	}
	first, end := l.number+1, 0
	for line := range strings.Lines(l.rest) {
		if body, depth := trimIndent(line); depth <= indent && body != "\n" {
			break
		}
		end += len(line)
		l.number++
	}
	block := l.rest[:end]
	if l.rest = l.rest[end:]; value[0] == '>' {
		block = strings.ReplaceAll(block, "\n", " ")
	}
	l.script(l.origin, first, block, powerShell)
}

func unquoteCommand(value string) string {
	if n := len(value); n > 1 && (value[0] == '"' || value[0] == '\'') && value[n-1] == value[0] {
		return value[1 : n-1]
	}
	return value
}

func trimIndent(line string) (body string, indent int) {
	for indent < len(line) && (line[indent] == ' ' || line[indent] == '\t') {
		indent++
	}
	return line[indent:], indent
}

// cutComment splits a line, without its indentation, where a comment starts.
func cutComment(line string, slashes bool) (body, comment string) {
	if line != "" && (line[0] == ';' || slashes && (line[0] == '*' || strings.HasPrefix(line, "/*"))) {
		return "", line
	}
	if strings.IndexByte(line, '#') < 0 && !strings.Contains(line, "//") {
		return strings.TrimRight(line, " \t"), ""
	}
	var quote byte
	for i := range len(line) {
		switch c := line[i]; {
		case c == quote:
			quote = 0
		case quote != 0:
		case (c == '"' || c == '\'') && strings.IndexByte(line[i+1:], c) >= 0:
			quote = c
		case (c == '#' || strings.HasPrefix(line[i:], "//")) && (i == 0 || line[i-1] == ' ' || line[i-1] == '\t'):
			return strings.TrimRight(line[:i], " \t"), line[i:]
		}
	}
	return strings.TrimRight(line, " \t"), ""
}
