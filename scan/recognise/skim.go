package recognise

import (
	"strings"

	"automode-setup/scan/name"
)

// Keys whose values matter though they look like no address.
const wantedKeys = imageKey | scriptKey | bucketKey | namespaceKey | accountKey

// worthParsing returns the content, or "" if nothing in it is of interest. Of
// Terraform, whose parser is slow, it empties each block that is not.
func (f *file) worthParsing(content string) string {
	if !strings.HasSuffix(f.base, ".tf") {
		if f.skim(1, content) {
			return content
		}
		return ""
	}
	var out strings.Builder
	wanted, line := false, 1
	for block := range terraformBlocks(content) {
		lines := strings.Count(block, "\n")
		interesting := f.skim(line, block)
		if interesting || definesVariables(block) {
			out.WriteString(block)
		} else {
			out.WriteString(strings.Repeat("\n", lines))
		}
		wanted, line = wanted || interesting, line+lines
	}
	if !wanted {
		return ""
	}
	return out.String()
}

// skim takes the markers from a configuration file, and reports whether it may
// hold anything else of interest. It is far quicker than a parser.
func (f *file) skim(firstLine int, content string) bool {
	wanted := f.ecosystem != "" || strings.Contains(content, "bucket") && containsAny(content, "bucket=", "-bucket ")
	number := firstLine - 1
	for line := range strings.SplitSeq(content, "\n") {
		number++
		for line != "" && (line[0] == ' ' || line[0] == '-' || line[0] == '\t') {
			line = line[1:]
		}
		end := 0
		for end < len(line) && !endsKey[line[end]] {
			end++
		}
		if end == 0 || end == len(line) || line[0] == '#' {
			wanted = wanted || end == 0 && len(line) > 2 && line[1] != '{' // a whole object on one line
			continue
		}
		key, value := strings.TrimSpace(line[:end]), strings.TrimSpace(line[end+1:])
		if line[0] == '"' {
			key = strings.TrimSuffix(key[1:], `"`)
		}
		f.marker(number, key, value)
		if !wanted && (!f.code || value == "" || strings.ContainsAny(value, `"'`)) {
			if key == "name" {
				key = value
			}
			wanted = f.traitsOf(key)&wantedKeys != 0 || loginKeys[key] || f.code && value == "" && containsAny(key, `_bucket"`, "storage_account") || f.code && value != "" && (line[end] == '{' || value[0] == '[') ||
				strings.HasPrefix(value, "{") && len(value) > 2 && value[1] != '{'
		}
	}
	return wanted || holdsName(content)
}

var endsKey = byteSet(":={")

func holdsName(content string) bool {
	for line := range strings.SplitSeq(content, "\n") {
		if strings.IndexByte(line, '.') < 0 && !strings.Contains(line, "://") && !strings.Contains(line, ":::") {
			continue
		}
		// A variable may complete the name.
		for m := range name.Find(strings.ReplaceAll(line, "}.", "} x.")) {
			if m.Ownable() && (m.Form != name.Unlikely || m.Value != m.Owner || traitsOf(inlineKey(m.Before))&hostKey != 0) {
				return true
			}
		}
	}
	return false
}
