package format

import (
	"errors"
	"strings"

	"github.com/tidwall/gjson"

	"automode-setup/scan/finding"
	"automode-setup/scan/text"
)

// jsonText lexes JSON as tools really accept it: with comments, trailing commas
// and template expressions. Only strings matter, so it skips all else.
func jsonText(r *reader, content string) {
	var stack keys   // one level for each open object
	var label string // the last "name", which is the real key of a "value" beside it
	line := 1
	for i := 0; i < len(content); i++ {
		switch content[i] {
		case '\n':
			line++
		case '{':
			stack, label = append(stack, key{}), ""
		case '}':
			stack = stack[:max(len(stack)-1, 0)]
		case '/':
			comment := jsonComment(content[i:])
			for part := range strings.Lines(comment) {
				r.mentions(finding.Docs, line, part)
				line += strings.Count(part, "\n")
			}
			i += len(comment) - 1
		case '"':
			s, size := jsonString(content[i:])
			if size == 0 {
				r.Fault = errors.New("malformed JSON: a string does not end")
				return
			}
			i += size - 1
			switch own := stack.up(0); {
			case len(stack) > 0 && strings.HasPrefix(strings.TrimLeft(content[i+1:], " \t\n"), ":"):
				stack[len(stack)-1].text = s
				r.enter(line, stack)
			case !text.Clean(s):
			case stack.up(1) == "scripts" || strings.HasSuffix(own, "Command"):
				r.script(r.origin, line, s, false)
			case own == "value" && label != "" && len(stack) < maxDepth:
				r.setting(line, stack[:len(stack)-1].with(label).with(own), s)
			default:
				if own == "name" || own == "key" {
					label = s
				}
				r.setting(line, stack, s)
			}
		}
	}
}

// jsonString reads the string that s starts with. size is 0 if it does not end on its line.
func jsonString(s string) (value string, size int) {
	escaped := false
	for i := 1; i < len(s) && s[i] != '\n'; i++ {
		switch {
		case s[i] == '\\':
			escaped = true
			i++
		case s[i] == '"' && escaped:
			return gjson.Parse(s[:i+1]).Str, i + 1
		case s[i] == '"':
			return s[1:i], i + 1
		}
	}
	return "", 0
}

// jsonComment returns the comment that s starts with, or its first byte.
func jsonComment(s string) string {
	end := "\n"
	if strings.HasPrefix(s, "/*") {
		end = "*/"
	} else if !strings.HasPrefix(s, "//") {
		return s[:1]
	}
	comment, _, _ := strings.Cut(s, end)
	return comment
}
