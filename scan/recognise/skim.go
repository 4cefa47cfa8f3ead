package recognise

import (
	"strings"

	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// Keys whose values matter though they look like no address.
const wantedKeys = imageKey | scriptKey | bucketKey | namespaceKey | accountKey

// skim takes the markers from a configuration file, and reports whether it may
// hold anything else of interest. It is far quicker than a parser.
func (f *file) skim(content string) bool {
	wanted, number := f.ecosystem != "" || f.isPipeline(), 0
	for line := range strings.SplitSeq(content, "\n") {
		if number++; wanted {
			key, _, value := cutKey(line)
			f.marker(number, key, value)
		} else if _, wanted = f.skimLine(number, line); !wanted {
			wanted = holdsName(line)
		}
	}
	return wanted
}

// skimLine takes a line's marker, and reports whether one of its keys is of interest.
func (f *file) skimLine(number int, line string) (key string, wanted bool) {
	key, cut, value := cutKey(line)
	f.marker(number, key, value)
	return key, cut != 0 && (f.wants(key, cut, value) || f.wantsInline(cut, value))
}

// cutKey cuts a line at its first colon, equals sign or brace. cut is that byte, or 0 if the line sets nothing.
func cutKey(line string) (key string, cut byte, value string) {
	for line != "" && beforeKey[line[0]] {
		line = line[1:]
	}
	end := 0
	for end < len(line) && !endsKey[line[end]] {
		end++
	}
	if end == len(line) || line[0] == '#' {
		return "", 0, ""
	}
	if key = strings.TrimSpace(line[:end]); line[0] == '"' {
		key = strings.TrimSuffix(key[1:], `"`)
	}
	return key, line[end], strings.TrimSpace(line[end+1:])
}

func (f *file) wants(key string, cut byte, value string) bool {
	switch {
	case f.code && strings.HasPrefix(key, "resource "):
		return text.ContainsAny(key, `_bucket" `, `storage_account" `, `_zone" `)
	case f.code && cut != '{' && len(value) > 1 && !strings.ContainsAny(value, `"'`): // an expression
		return false
	case key == "name" && (!f.code || name.Shouted(value)):
		key = value
	}
	traits := traitsOf(key)
	if traits&hostKey != 0 && (strings.Contains(value, "@") || f.code && (value == "[" || strings.Contains(value, "${"))) {
		return true
	}
	return traits&wantedKeys != 0 || loginKeys[key] || key == "provider" || f.code && (key == "cloud" || key == `backend "remote"`)
}

// wantsInline looks at the keys of an object that is written on one line.
func (f *file) wantsInline(cut byte, value string) bool {
	if cut != '{' && strings.IndexByte(value, '{') < 0 || !strings.ContainsAny(value, ":=") {
		return false
	}
	for member := range strings.FieldsFuncSeq(value, func(r rune) bool { return r == '{' || r == '[' || r == ',' }) {
		if key, cut, value := cutKey(member); cut != 0 && f.wants(key, cut, value) {
			return true
		}
	}
	return false
}

var beforeKey, endsKey = text.Bytes(" \t-"), text.Bytes(":={")

// holdsName looks for an address, and for a flag that names a bucket.
func holdsName(line string) bool {
	if strings.IndexByte(line, 'k') >= 0 && text.ContainsAny(line, "bucket=", "-bucket ") {
		return true
	}
	if strings.IndexByte(line, '.') < 0 && strings.IndexByte(line, '/') < 0 && !strings.Contains(line, ":::") {
		return false
	}
	// A variable may complete the name.
	for m := range name.Find(strings.ReplaceAll(line, "}.", "} word.")) {
		if m.Ownable() && (m.Form != name.Unlikely || m.Value != m.Owner || traitsOf(inlineKey(m.Before))&hostKey != 0) {
			return true
		}
	}
	return false
}
