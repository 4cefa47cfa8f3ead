package parse

import (
	"iter"
	"strings"
)

// Comment is the text of a comment, or of several on consecutive lines, without their marks.
type Comment struct {
	Line int
	Text string
}

// LineComments yields the comments that start with "#", "//" or ";".
func LineComments(content string) iter.Seq[Comment] {
	return func(yield func(Comment) bool) {
		if !mayHoldComment(content) && strings.IndexByte(content, ';') < 0 {
			return
		}
		var run []string
		number := 0
		flush := func() bool {
			lines := run
			run = run[:0]
			return len(lines) == 0 || yield(Comment{number - len(lines), strings.Join(lines, "\n")})
		}
		for line := range strings.SplitSeq(content, "\n") {
			number++
			body, _ := trimIndent(line)
			body, comment := CutComment(body)
			if (body != "" || comment == "") && !flush() {
				return
			}
			if comment = strings.TrimLeft(comment, "#/; "); body == "" && comment != "" {
				run = append(run, comment)
			} else if !flush() || comment != "" && !yield(Comment{number, comment}) {
				return
			}
		}
		number++
		flush()
	}
}

// CutComment splits a line, without its indentation, where a comment starts.
func CutComment(line string) (body, comment string) {
	if line != "" && line[0] == ';' {
		return "", line
	}
	if !mayHoldComment(line) {
		return trimEnd(line), ""
	}
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '"' || c == '\'' || c == '`':
			i += stringLength(line[i:]) - 1
		case (c == '#' || c == '/' && strings.HasPrefix(line[i:], "//")) && (i == 0 || line[i-1] == ' ' || line[i-1] == '\t'):
			return trimEnd(line[:i]), line[i:]
		}
	}
	return trimEnd(line), ""
}

func mayHoldComment(s string) bool {
	return strings.IndexByte(s, '#') >= 0 || strings.IndexByte(s, '/') >= 0 && strings.Contains(s, "//")
}

// maxString bounds the search for a closing quote.
const maxString = 4 << 10

// stringLength measures the quoted string that s starts with. A quote that its line does not close has length 1.
func stringLength(s string) int {
	for i := 1; i < min(len(s), maxString) && s[i] != '\n'; i++ {
		switch s[i] {
		case '\\':
			i++
		case s[0]:
			return i + 1
		}
	}
	return 1
}

// CutBlockComments takes the /* */ comments out of code, and leaves its lines where they were.
func CutBlockComments(content string) (code string, comments []Comment) {
	if !strings.Contains(content, "/*") {
		return content, nil
	}
	return cutBlocks(content, "/*", "*/")
}

// CutXMLComments does the same for <!-- -->.
func CutXMLComments(content string) (code string, comments []Comment) {
	return cutBlocks(content, "<!--", "-->")
}

func cutBlocks(content, opener, closer string) (code string, comments []Comment) {
	var out strings.Builder
	done, line := 0, 1
	for from := 0; ; {
		i := strings.Index(content[from:], opener)
		if i < 0 {
			break
		}
		start := from + i
		if from = start + len(opener); opener == "/*" && !opensComment(content[max(done, start-maxString):start]) {
			continue
		}
		text, _, closed := strings.Cut(content[from:], closer)
		if !closed {
			break
		}
		line += strings.Count(content[done:start], "\n")
		comments = append(comments, Comment{line, strings.ReplaceAll(text, "\n *", "\n  ")})
		lines := strings.Count(text, "\n")
		out.WriteString(content[done:start] + strings.Repeat("\n", lines))
		from += len(text) + len(closer)
		done, line = from, line+lines
	}
	if done == 0 {
		return content, nil
	}
	return out.String() + content[done:], comments
}

// opensComment is false for the "/*" of a pattern, in a string or in a line comment.
func opensComment(before string) bool {
	before = before[strings.LastIndexByte(before, '\n')+1:]
	if before != "" && strings.IndexByte(" \t{(,;", before[len(before)-1]) < 0 {
		return false
	}
	_, comment := CutComment(before)
	return comment == "" && strings.Count(before, `"`)%2 == 0 && strings.Count(before, "'")%2 == 0
}
