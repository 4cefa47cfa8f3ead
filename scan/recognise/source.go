package recognise

import (
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/parse"
	"automode-setup/scan/prose"
	"automode-setup/scan/text"
)

// maxUnknown is the size past which a file of no known format is data rather than settings.
const maxUnknown = 32 << 10

// unknownText reads a file whose name tells nothing.
func unknownText(f *file) {
	switch {
	case isScript(f.content):
		shellScript(f)
	case strings.HasPrefix(f.content, "#!") || len(f.content) > maxUnknown:
		f.Kind = source
		sourceCode(f)
	default:
		lines(f)
	}
}

// sourceCode reads the strings and comments of a program. Most files name
// nothing, so only lines that a byte search picks out are looked at.
func sourceCode(f *file) {
	aside := finding.Docs
	if f.Source {
		aside = finding.Code
	}
	var picked, incomplete []int // the second hold a URL that a picked line may complete
	number, offset := 1, 0
	for _, start := range candidateLines(f.content) {
		number, offset = number+strings.Count(f.content[offset:start], "\n"), start
		line := lineAt(f.content, start)
		code, comment := parse.CutComment(strings.TrimLeft(line, " \t"))
		isComment := strings.HasPrefix(code, "*") || strings.HasPrefix(code, "/*") || strings.HasPrefix(code, "--")
		// A line without a string may be inside a long one, where only a URL is sure.
		isCode := !isComment && code != "" && !strings.ContainsAny(code, "\"'`{[")
		if isComment || isCode {
			code, comment = "", line
		}
		for m := range name.Find(comment) {
			// Comments link to other people's issues all the time.
			if (m.Form == name.Explicit || m.Form == name.Bare && m.Value != m.Owner && !isCode) && prose.Plausible(m) && m.Provider.Use != name.Forge {
				f.addFrom(aside, number, finding.Finding{Name: m.Name, Form: m.Form})
			}
		}
		if namesSomething(code) {
			picked = append(picked, start)
		} else if strings.Contains(code, "://") && strings.Contains(code, "{") {
			incomplete = append(incomplete, start)
		}
	}
	if len(picked) > 0 {
		if f.Source {
			f.readPath()
		}
		code, _ := parse.CutBlockComments(excerpt(f.content, append(picked, incomplete...)))
		root, _ := parse.Lines(code)
		f.tree(root)
	}
}

// namesSomething is false for an import, whose path only looks like an address.
func namesSomething(code string) bool {
	if text.ContainsAny(code, "ucket", "UCKET") {
		key, value := parse.SplitKey(code)
		if traitsOf(key)&bucketKey != 0 && value != "" || text.ContainsAny(code, `ucket="`, "ucket='", `ucket: "`, "ucket: '") {
			return true
		}
	}
	for m := range name.Find(endHosts(code)) {
		isImport := !strings.Contains(m.Text, ":") && strings.Contains(m.Text, "/") && m.Provider.Use != name.Images && inlineKey(m.Before) == ""
		if m.Ownable() && !isImport && (m.Form != name.Unlikely || m.Value != m.Owner) && m.Kind != name.Dotless {
			return true
		}
	}
	return false
}
