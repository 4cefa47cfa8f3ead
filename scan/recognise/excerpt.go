package recognise

import (
	"slices"
	"strings"

	"automode-setup/scan/text"
)

// This file picks the few lines of a program that are worth parsing. A line is known by its offset.

// maxCodeLine is the length past which a line is minified or holds data.
const maxCodeLine = 2000

func lineAt(content string, start int) string {
	line, _, _ := strings.Cut(content[start:], "\n")
	return line
}

func lineStart(content string, at int) int { return strings.LastIndexByte(content[:at], '\n') + 1 }

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// candidateLines returns the lines that hold a URL, the word "bucket", or what ends like a host's name.
func candidateLines(content string) []int {
	var starts []int
	search := func(b byte, holds func(content string, at int) bool) {
		for at := 0; at < len(content); at++ {
			i := strings.IndexByte(content[at:], b)
			if i < 0 {
				return
			}
			if at += i; holds(content, at) {
				start := lineStart(content, at)
				if at = start + len(lineAt(content, start)); at-start <= maxCodeLine {
					starts = append(starts, start)
				}
			}
		}
	}
	// A search is quickest for a rare byte.
	search(':', endsScheme)
	search('k', inBucket)
	search('K', inBucket)
	search('.', endsHostName)
	slices.Sort(starts)
	return slices.Compact(starts)
}

func endsScheme(content string, colon int) bool { return strings.HasPrefix(content[colon:], "://") }

func inBucket(content string, k int) bool {
	return k >= 3 && content[k-2]|0x20 == 'u' && strings.EqualFold(content[k-3:min(k+3, len(content))], "bucket")
}

// endsHostName reports whether the dot may be the last of a host's name: one
// that starts a string, or one with three labels and a common ending.
func endsHostName(content string, dot int) bool {
	end := dot + 1
	for end < len(content) && content[end] >= 'a' && content[end] <= 'z' {
		end++
	}
	if end < dot+3 || end < len(content) && !afterHost[content[end]] {
		return false
	}
	start := dot
	for start > 0 && dot-start < 253 && inHost[content[start-1]] {
		start--
	}
	if start == 0 || start == dot || content[start] == '.' {
		return false
	}
	if isQuote[content[start-1]] {
		return true
	}
	ending := content[dot+1 : end]
	return strings.IndexByte(content[start:dot], '.') >= 0 && (len(ending) == 2 && ending != "id" || commonEndings[ending])
}

var (
	isQuote       = text.Bytes("\"'`")
	afterHost     = text.Bytes("\"'`/:,; \n")
	inHost        = text.Bytes("abcdefghijklmnopqrstuvwxyz0123456789-.")
	commonEndings = text.Set("com org net gov edu dev cloud internal corp")
)

// How far an excerpt reaches from a picked line, and how many variables it looks up.
const maxReach, maxLookups = 40, 16

// excerpt empties all lines but the picked ones, the blocks that they open or
// stand in, and those that set the variables which they use.
func excerpt(content string, picked []int) string {
	kept := slices.Clone(picked)
	sought := map[string]bool{"": true}
	for _, start := range picked {
		line := lineAt(content, start)
		kept = append(append(kept, enclosingLines(content, start)...), innerLines(content, start)...)
		for i := 0; i < len(line) && len(sought) <= maxLookups; i++ {
			if line[i] != '{' {
				continue
			}
			if variable, _ := reference(line[i:]); !sought[variable] && isIdentifier(variable) {
				sought[variable] = true
				kept = append(kept, assigningLines(content, variable)...)
			}
		}
	}
	slices.Sort(kept)
	var out strings.Builder
	done := 0
	for _, start := range slices.Compact(kept) {
		out.WriteString(strings.Repeat("\n", strings.Count(content[done:start], "\n")))
		// What would open a long string cannot be closed in an excerpt.
		if line := lineAt(content, start); len(line) <= maxCodeLine {
			out.WriteString(strings.ReplaceAll(strings.ReplaceAll(line, `"""`, `"`), "'''", "'"))
		}
		done = start
	}
	return out.String()
}

func enclosingLines(content string, start int) (starts []int) {
	indent, floor := indentOf(lineAt(content, start)), max(start-maxReach*100, 0)
	for above := 0; start > floor && indent > 0 && above < maxReach; above++ {
		end := start - 1
		start = floor + lineStart(content[floor:], end-floor)
		if line := content[start:end]; indentOf(line) < min(indent, len(line)) && (start == 0 || content[start-1] == '\n') {
			indent, starts = indentOf(line), append(starts, start)
		}
	}
	return starts
}

func innerLines(content string, start int) (starts []int) {
	opener := lineAt(content, start)
	for start += len(opener) + 1; start < len(content) && len(starts) < maxReach; {
		line := lineAt(content, start)
		if indentOf(line) <= indentOf(opener) || len(line) > maxCodeLine {
			break
		}
		starts, start = append(starts, start), start+len(line)+1
	}
	return starts
}

func assigningLines(content, variable string) (starts []int) {
	for at := 0; len(starts) < 4; at++ {
		i := strings.Index(content[at:], variable+" =")
		if i < 0 {
			break
		}
		at += i
		starts = append(starts, lineStart(content, at))
	}
	return starts
}
