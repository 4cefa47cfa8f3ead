package recognise

import (
	"strings"

	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// Keys whose values matter though they look like no address.
const wantedKeys = imageKey | scriptKey | bucketKey | namespaceKey | accountKey

// worthParsing returns as much of the content as may be of interest, or "".
func (f *file) worthParsing(content string) string {
	if f.isTerraform() {
		return f.skimTerraform(content)
	}
	if f.skim(1, content) {
		return content
	}
	return ""
}

func (f *file) isTerraform() bool { return strings.HasSuffix(f.base, ".tf") }

// skim takes the markers from a configuration file, and reports whether it may
// hold anything else of interest. It is far quicker than a parser.
func (f *file) skim(firstLine int, content string) bool {
	wanted := f.ecosystem != "" || strings.Contains(content, "bucket") && text.ContainsAny(content, "bucket=", "-bucket ")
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
		wanted = wanted || f.wants(key, line[end], value)
	}
	return wanted || f.holdsName(content)
}

// wants looks at one line, cut at its first colon, equals sign or brace.
func (f *file) wants(key string, cut byte, value string) bool {
	switch inline := cut == '{' || strings.HasPrefix(value, "{") || strings.HasPrefix(value, "[{"); {
	case inline && strings.ContainsAny(value, ":=") && !strings.HasPrefix(value, "{{"):
		return true // more keys on the same line
	case f.code && strings.HasPrefix(key, "resource "):
		return text.ContainsAny(key, `_bucket" `, `storage_account" `, `_zone" `)
	case f.code && cut != '{' && len(value) > 1 && !strings.ContainsAny(value, `"'`): // an expression
		return false
	case key == "name" && !f.code:
		key = value
	}
	traits := f.traitsOf(key)
	return traits&wantedKeys != 0 || loginKeys[key] || key == "provider" || traits&hostKey != 0 && strings.Contains(value, "@")
}

var endsKey = byteSet(":={")

func (f *file) holdsName(content string) bool {
	// Terraform's references, such as aws_vpc.main.id, look like hosts, but only strings and comments are read.
	onlyStrings := f.isTerraform() && !strings.Contains(content, "<<")
	for line := range strings.SplitSeq(content, "\n") {
		if onlyStrings && !strings.ContainsAny(line, `"#/`) {
			continue
		}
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
