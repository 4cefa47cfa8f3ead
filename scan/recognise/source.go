package recognise

import (
	"slices"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/parse"
	"automode-setup/scan/prose"
)

// unknownText reads a file whose name tells nothing.
func unknownText(f *file) {
	if isScript(f.content) {
		shellScript(f)
	} else if strings.HasPrefix(f.content, "#!") {
		f.Kind = source
		sourceCode(f)
	} else {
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
	picked := map[int]bool{}
	number, offset := 1, 0
	for _, start := range candidateLines(f.content) {
		number, offset = number+strings.Count(f.content[offset:start], "\n"), start
		line, _, _ := strings.Cut(f.content[start:], "\n")
		code, comment := parse.CutComment(strings.TrimLeft(line, " \t"))
		if strings.HasPrefix(code, "*") || strings.HasPrefix(code, "/*") || strings.HasPrefix(code, "--") || !strings.ContainsAny(code, "\"'`{[") {
			code, comment = "", line
		}
		for m := range name.Find(comment) {
			// Comments link to other people's issues all the time.
			if m.Form == name.Explicit && prose.Plausible(m) && m.Provider.Use != name.Forge {
				f.addFrom(aside, number, finding.Finding{Name: m.Name})
			}
		}
		if namesSomething(code) {
			picked[number] = true
		}
	}
	if len(picked) == 0 {
		return
	}
	code, _ := parse.CutBlockComments(f.content)
	root, _ := parse.Lines(code)
	root.Walk(func(n *parse.Node) bool {
		f.defineFrom(n)
		return true
	})
	root.Walk(func(n *parse.Node) bool {
		if picked[n.Line] || picked[n.Parent.Line] && n.Parent.Key != "" || strings.Contains(n.Value, "://") {
			f.offer(n)
		}
		return true
	})
}

// namesSomething is false for an import, whose path only looks like an address.
func namesSomething(code string) bool {
	if containsAny(code, "ucket", "UCKET") {
		key, value := parse.SplitKey(code)
		if traitsOf(tail(key, 200))&bucketKey != 0 && value != "" || containsAny(code, `bucket="`, "bucket='") {
			return true
		}
	}
	for m := range name.Find(code) {
		isImport := !strings.Contains(m.Text, ":") && strings.Contains(m.Text, "/") && m.Provider.Use != name.Images && inlineKey(m.Before) == ""
		if isImport && containsAny(code, "nnotation", "abel", "inalizer") {
			return true
		}
		if m.Ownable() && !isImport && (m.Form != name.Unlikely || m.Value != m.Owner) && m.Kind != name.Dotless {
			return true
		}
	}
	return false
}

// maxCodeLine is the length past which a line is minified or holds data.
const maxCodeLine = 2000

// candidateLines returns where the lines start that hold a URL, the word
// "bucket", or a string that ends like a host's name.
func candidateLines(content string) []int {
	var starts []int
	// pick returns the end of the line.
	pick := func(at int) int {
		start := strings.LastIndexByte(content[:at], '\n') + 1
		line, _, _ := strings.Cut(content[start:], "\n")
		if len(line) <= maxCodeLine {
			starts = append(starts, start)
		}
		return start + len(line)
	}
	for _, needle := range [...]string{"://", "ket", "KET"} {
		for at := 0; at < len(content); at++ {
			i := strings.Index(content[at:], needle)
			if i < 0 {
				break
			}
			if at += i; needle == "://" || hasSuffixFold(content[:at], "buc") {
				at = pick(at)
			}
		}
	}
	for at := 0; at < len(content); at++ {
		i := strings.IndexByte(content[at:], '.')
		if i < 0 {
			break
		}
		if at += i; isQuotedHost(content, at) {
			at = pick(at)
		}
	}
	slices.Sort(starts)
	return slices.Compact(starts)
}

// isQuotedHost reports whether the dot is the last of a lower-case dotted name at the start of a string.
func isQuotedHost(content string, dot int) bool {
	end := dot + 1
	for end < len(content) && content[end] >= 'a' && content[end] <= 'z' {
		end++
	}
	if end < dot+3 || end == len(content) || !endsHost[content[end]] {
		return false
	}
	start := dot
	for start > 0 && dot-start < 253 && inHost[content[start-1]] {
		start--
	}
	return start > 0 && start < dot && content[start] != '.' && strings.IndexByte("\"'`", content[start-1]) >= 0
}

var (
	endsHost = byteSet("\"'`/:")
	inHost   = byteSet("abcdefghijklmnopqrstuvwxyz0123456789-.")
)

func byteSet(members string) (set [256]bool) {
	for i := range len(members) {
		set[members[i]] = true
	}
	return set
}
