package recognise

import (
	"strings"

	"automode-setup/scan/name"
)

// Keys whose values matter though they look like no address.
const wantedKeys = imageKey | scriptKey | bucketKey | namespaceKey | accountKey

// skim takes the markers from a configuration file, and reports whether it may
// hold anything else of interest. It is far quicker than a parser.
func (f *file) skim(content string) bool {
	wanted := f.ecosystem != "" || containsAny(content, "ucket", "UCKET", "}.", `"auths"`)
	number := 0
	for line := range strings.SplitSeq(content, "\n") {
		number++
		line = strings.TrimLeft(line, " \t-")
		end := strings.IndexAny(line, ":={")
		if end <= 0 || line[0] == '#' {
			wanted = wanted || end == 0 && len(line) > 2 // a whole object on one line
			continue
		}
		key, value := strings.Trim(line[:end], `"' `), strings.TrimLeft(line[end+1:], " ")
		f.marker(number, key, value)
		if !wanted && (!f.code || value == "" || value[0] == '"' || value[0] == '\'') {
			if key == "name" {
				key = value
			}
			wanted = f.traitsOf(key)&wantedKeys != 0 || strings.HasPrefix(value, "{") && len(value) > 2 && value[1] != '{'
		}
	}
	return wanted || holdsName(content)
}

func holdsName(content string) bool {
	for line := range strings.SplitSeq(content, "\n") {
		for m := range name.Find(line) {
			if m.Ownable() && (m.Form != name.Unlikely || m.Value != m.Owner || traitsOf(inlineKey(m.Before))&hostKey != 0) {
				return true
			}
		}
		if strings.Contains(line, "{{") && strings.Contains(line, ".") && len(quotedInTemplates(line)) > 0 {
			return true
		}
	}
	return false
}
