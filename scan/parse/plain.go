package parse

import "strings"

// isPlainYAML reports whether Lines gives the same tree as the YAML parser,
// which takes ten times as long. That holds if each line is a comment, a list's
// item or a key, with a value that ends on the line and needs no decoding.
func isPlainYAML(content string) bool {
	for i := range len(content) {
		if c := content[i]; c > '~' || c < ' ' && c != '\n' {
			return false
		}
	}
	const deepest = maxDepth/2 - 2 // a column may hold both a key and its list
	limit := deepest               // a line that is indented further goes on with the value above
	for line := range strings.SplitSeq(content, "\n") {
		body, indent := trimIndent(line)
		body, comment := CutComment(body)
		if comment != "" && comment[0] != '#' {
			return false
		}
		if body == "" || line == "---" {
			continue
		}
		value, isItem := strings.CutPrefix(body, "- ")
		rest, hasKey := cutPlainKey(value)
		if indent > limit || !hasKey && !isItem {
			return false
		}
		if limit = indent; hasKey {
			limit, value = indent+len(body)-len(value), rest
		}
		if hasKey && value == "" {
			limit = deepest
		} else if !isPlainValue(value) {
			return false
		}
	}
	return true
}

func cutPlainKey(s string) (value string, ok bool) {
	end := 0
	for end < len(s) && (isWordByte(s[end]) || end > 0 && s[end] == '-') {
		end++
	}
	if end == 0 || s[end:] != ":" && !strings.HasPrefix(s[end:], ": ") {
		return "", false
	}
	return strings.TrimLeft(s[end+1:], " "), true
}

func isPlainValue(s string) bool {
	if s == "" || strings.IndexByte(s, ' ') >= 0 && (strings.Contains(s, ": ") || strings.Contains(s, " = ")) {
		return false
	}
	last := s[len(s)-1]
	if s[0] == '"' || s[0] == '\'' {
		return len(s) > 1 && last == s[0] && !strings.ContainsAny(s[1:len(s)-1], `"'\`)
	}
	return s == "{}" || s == "[]" || (isWordByte(s[0]) || s[0] == '$') && last != ':' && last != ',' && last != ';' && !strings.ContainsAny(s, "\"'`")
}

func isWordByte(c byte) bool {
	return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || c == '_' || c == '.' || c == '/'
}
