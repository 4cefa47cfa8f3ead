package transcript

import (
	"strings"

	"github.com/tidwall/gjson"
)

// members calls visit with the raw key and value of each member of a JSON
// object, or each element of an array, until visit returns false. It decodes
// nothing, so user text and tool output are only stepped over. It reports
// whether it reached the closing bracket, which a half-written line lacks.
func members(json string, visit func(key, value string) bool) (whole bool) {
	if json = strings.TrimLeft(json, " \t"); json == "" || json[0] != '{' && json[0] != '[' {
		return false
	}
	key, start, depth := "", 1, 0
	for i := 1; i < len(json); i++ {
		if !structural[json[i]] {
			continue
		}
		switch c := json[i]; {
		case c == '"':
			i = stringEnd(json, i)
		case c == '{' || c == '[':
			depth++
		case depth > 0:
			if c == '}' || c == ']' {
				depth--
			}
		case c == ':':
			key, start = trimSpace(json[start:i]), i+1
		case !visit(key, trimSpace(json[start:i])):
			return false
		case c == ',':
			start = i + 1
		default:
			return trimSpace(json[i+1:]) == ""
		}
	}
	return false
}

var structural = [256]bool{'"': true, '{': true, '}': true, '[': true, ']': true, ':': true, ',': true}

// stringEnd finds the quote that closes the one at open.
func stringEnd(json string, open int) int {
	at := open + 1
	for short := min(at+24, len(json)); at < short; at++ { // most strings end before a call would pay
		if json[at] == '"' {
			if json[at-1] != '\\' {
				return at
			}
			break
		}
	}
	for ; ; at++ {
		i := strings.IndexByte(json[at:], '"')
		if i < 0 {
			return len(json)
		}
		at += i
		escapes := 0
		for json[at-1-escapes] == '\\' {
			escapes++
		}
		if escapes%2 == 0 {
			return at
		}
	}
}

func trimSpace(s string) string {
	if s != "" && s[0] > ' ' && s[len(s)-1] > ' ' {
		return s
	}
	return strings.TrimSpace(s)
}

// member returns the raw value of an object's key, given in its quotes.
func member(object, quotedKey string) (raw string) {
	members(object, func(key, value string) bool {
		if key == quotedKey {
			raw = value
		}
		return raw == ""
	})
	return raw
}

// decode gives the text of a raw string, or "" for any other value.
func decode(raw string) string {
	if len(raw) >= 2 && raw[0] == '"' && strings.IndexByte(raw, '\\') < 0 {
		return raw[1 : len(raw)-1]
	}
	return gjson.Parse(raw).Str
}
