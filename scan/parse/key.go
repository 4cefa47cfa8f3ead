package parse

import (
	"strings"

	"automode-setup/scan/text"
)

// SplitKey cuts `key: value`, `key = value`, `key "value"` and `key { ... }`.
// A line that opens a block, such as `resource "a" "b" {`, is all key. Any other has none.
func SplitKey(line string) (key, value string) {
	if line == "" || line[0] == '{' || line[0] == '[' || strings.HasPrefix(line, `"""`) || strings.HasPrefix(line, "'''") {
		return "", line
	}
	end := 0
	if line[0] == '"' || line[0] == '\'' {
		end = stringLength(line)
	} else {
		for end < len(line) && !endsKey[line[end]] && !colonEndsKey(line, end) {
			end++
		}
	}
	key = line[:end]
	if end > 0 && (isQuote[key[0]] || isQuote[key[end-1]]) {
		key = strings.Trim(key, `"'`)
	}
	rest, _ := trimIndent(line[end:])
	if (key == "if" || key == "elif" || key == "case") && strings.HasSuffix(line, ":") && !strings.HasPrefix(rest, ":") {
		return line, rest
	}
	if strings.HasPrefix(line, "set :") && strings.Contains(rest, ", ") { // Capistrano
		key, value, _ = strings.Cut(rest[1:], ", ")
		return key, value
	}
	if value, ok := cutOperator(rest); ok && !strings.Contains(key, "://") {
		if typed, assigned, ok := strings.Cut(value, " = "); ok && rest[0] == ':' && isType(typed) {
			value = assigned
		}
		return key, value
	}
	if declaration, value, ok := strings.Cut(line, "="); ok && declarers[key] && !strings.ContainsAny(declaration, `("'`) {
		return declared(declaration), strings.TrimSpace(value)
	}
	last := line[len(line)-1]
	head, block, _ := strings.Cut(line, " {")
	switch {
	case (last == '{' || last == '[' || last == '(' || strings.HasSuffix(line, " do")) && !strings.Contains(line, "://") && !strings.Contains(line, ".") ||
		last == '{' && strings.HasSuffix(line, `" {`):
		return strings.TrimSpace(strings.TrimSuffix(line[:len(line)-1], " d")), ""
	case last == '}' && len(head) < len(line) && !strings.ContainsAny(head, ":=(.") && !strings.HasPrefix(block, "{"):
		return head, line[len(head)+1:]
	case rest != "" && strings.IndexByte(`"'(`, rest[0]) >= 0 && !strings.Contains(key, "/"):
		return key, rest
	case last == '{':
		return strings.TrimSpace(line[:len(line)-1]), ""
	}
	return "", line
}

func cutOperator(s string) (value string, ok bool) {
	for _, operator := range [...]string{"=>", ":=", "?=", "+=", "||=", "=", ":"} {
		if value, ok := strings.CutPrefix(s, operator); ok {
			return strings.TrimSpace(value), true
		}
	}
	return "", false
}

var endsKey, isQuote = text.Bytes(" \t=({?,"), text.Bytes(`"'`)

// colonEndsKey is false inside "https://", "host:5432" and "@acme:registry".
func colonEndsKey(line string, i int) bool {
	return line[i] == ':' && (i+1 == len(line) || strings.IndexByte(" \t=\"'[{", line[i+1]) >= 0)
}

// declarers start a variable's declaration.
var declarers = map[string]bool{"export": true, "const": true, "var": true, "let": true, "val": true, "def": true, "param": true,
	"readonly": true, "local": true, "declare": true, "public": true, "private": true, "protected": true, "internal": true,
	"static": true, "final": true, "pub": true, "String": true, "string": true, "set": true, "SET": true}

// declared finds the variable in "static final String URL" and "const url: string".
func declared(declaration string) string {
	declaration, _, _ = strings.Cut(declaration, ":")
	words := strings.Fields(declaration)
	if len(words) > 2 && isType(words[len(words)-1]) {
		return words[len(words)-2]
	}
	return words[len(words)-1]
}

func isType(s string) bool { return s == "str" || strings.EqualFold(s, "string") }
