package prose

import (
	"iter"
	"slices"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// paragraph reads running text, which may hold a table or a list of its own.
func (r *reader) paragraph(line int, paragraph string, above *titles) {
	if r.instructions {
		r.imports(paragraph)
	}
	if !r.worthReading(paragraph) && (above == nil || !strings.Contains(above.text, "ucket")) {
		return
	}
	outer := above.context()
	c := outer
	var header []string
	var last string
	var lastNames int // where the findings of the last sentence start
	for s := range sentences(paragraph) {
		start := len(r.Findings)
		switch trimmed := strings.TrimSpace(s); {
		case strings.HasPrefix(trimmed, "$ "):
			r.Code = append(r.Code, Code{Line: line, Text: trimmed, Warned: c.warned, Stage: c.stage})
		case strings.Contains(trimmed, "|") && strings.Contains(trimmed, "-") && strings.Trim(trimmed, "|-: ") == "":
			header = cells(last)
		case header != nil && strings.Contains(trimmed, "|"):
			r.row(line, header, trimmed, c)
		default:
			r.sentence(line, s, c)
			if start == len(r.Findings) && lastNames < start && last != "" && forbidsLastNamed(wordsIn(s)) {
				r.warnAfterwards(span{lastNames, start})
			}
			if strings.HasSuffix(strings.TrimRight(trimmed, "*"), ":") {
				c = outer.under(trimmed)
			}
		}
		last, lastNames = s, start
		line += strings.Count(s, "\n")
	}
}

// mayHold is a quick test for an address, or for a command that names an image, a namespace, a context or an account.
func mayHold(s string) bool {
	return name.MayHold(s) || strings.Contains(s, "docker ") ||
		strings.Contains(s, " -") && slices.ContainsFunc(namingFlags, func(flag string) bool { return strings.Contains(s, flag) })
}

var namingFlags = []string{" -n ", "--namespace", "-context", "--profile", "--project"}

func (r *reader) worthReading(s string) bool {
	emphasised := strings.Contains(s, " _") && name.MayHold(strings.ReplaceAll(s, "_", " "))
	return mayHold(s) || emphasised || strings.Contains(s, "ucket") || strings.Contains(s, "$ ") ||
		strings.Contains(s, "`") && (r.instructions || strings.Contains(s, "amespace") || strings.Contains(s, "CLI"))
}

// span is a range of a document's findings.
type span struct{ first, end int }

// warnAfterwards marks findings that a later sentence warns against.
func (r *reader) warnAfterwards(names span) {
	for i := names.first; i < names.end; i++ {
		if f := &r.Findings[i]; !r.pages[i] {
			f.Warned, f.Internal, f.Role = true, false, finding.Listed
		}
	}
}

// sentences yields all of a text, cut after each sentence and each line that is not merely wrapped.
func sentences(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, isRow := 0, strings.HasPrefix(s, "|")
		for i := 0; i < len(s)-1; i++ {
			ends := false
			switch s[i] {
			case '\n':
				ends = isRow || !wraps(s[start:i], s[i+1:])
				isRow = s[i+1] == '|'
			case ' ':
				ends = !isRow && i > 0 && mayEndSentence[s[i-1]] && endsSentence(s[start:i])
			case "。"[2]:
				ends = !isRow && strings.HasSuffix(s[:i+1], "。")
			}
			if ends {
				if !yield(s[start : i+1]) {
					return
				}
				start = i + 1
			}
		}
		yield(s[start:])
	}
}

var mayEndSentence = text.Bytes(`.!?*_)"`)

func endsSentence(s string) bool {
	s = strings.TrimRight(tail(s, 8), `*_)"`)
	return s != "" && strings.IndexByte(".!?", s[len(s)-1]) >= 0 &&
		!strings.HasSuffix(s, "e.g.") && !strings.HasSuffix(s, "i.e.") && !strings.HasSuffix(s, "etc.")
}

// A sentence cannot end in one of these.
var openEnds = text.Set("to on at from with of or and the a an in into for is are not never as via by")

// wraps reports whether the text after a line break goes on with the sentence before it.
func wraps(before, after string) bool {
	before, after = strings.TrimRight(tail(before, 200), " "), strings.TrimLeft(after[:min(len(after), 200)], " \t")
	after, _, _ = strings.Cut(after, "\n")
	first, _, _ := strings.Cut(after, " ")
	switch {
	case before == "" || after == "" || endsSentence(before) || strings.HasSuffix(before, ":") || strings.Contains(after, "|"):
		return false
	case strings.HasPrefix(after, "```"), strings.HasPrefix(after, "<"), len(first) == 1 && strings.Contains("-*+$", first), strings.HasSuffix(first, ":"):
		return false
	}
	capital := after[0] >= 'A' && after[0] <= 'Z'
	return !capital || strings.HasSuffix(before, ",") || openEnds[strings.ToLower(before[strings.LastIndexByte(before, ' ')+1:])]
}

func cells(row string) []string {
	return strings.Split(strings.Trim(strings.TrimSpace(row), "|"), "|")
}

// row reads each cell under its column's title and the cells that name nothing.
func (r *reader) row(line int, header []string, row string, table context) {
	if !r.worthReading(row) && !strings.Contains(strings.Join(header, ""), "ucket") {
		return
	}
	all := cells(row)
	var labels []string
	for _, cell := range all {
		if !name.MayHold(cell) && len(labels) < 16 {
			labels = append(labels, cell)
		}
	}
	for _, label := range labels {
		said := context{}.under(label)
		table.warned = table.warned || said.warned && (forbidsLastNamed(wordsIn(label)) || len(wordsIn(label)) <= 4)
		table.personal = table.personal || said.personal
		table.internal = table.internal || said.internal
	}
	for i, title := range header[:min(len(header), len(all))] {
		table.warned = table.warned || rulesOut(wordsIn(title), wordsIn(all[i]))
	}
	if len(labels) > 0 {
		said := table.under(labels[0])
		table.stage, table.service = said.stage, said.service
	}
	for i, cell := range all {
		c := table
		if c.bucketScheme = ""; i < len(header) {
			c = table.under(header[i])
			c.internal, c.personal = c.internal || table.internal, c.personal || table.personal
			if c.service == "" {
				c.service = table.service
			}
		}
		r.sentence(line, cell, c)
	}
}

// imports finds the @paths outside code spans.
func (r *reader) imports(paragraph string) {
	if !strings.Contains(paragraph, "@") {
		return
	}
	for i, part := range strings.Split(strings.ReplaceAll(paragraph, `\ `, "\x00"), "`") {
		for word := range strings.FieldsSeq(part) {
			if path, ok := strings.CutPrefix(strings.Trim(word, "*"), "@"); ok && i%2 == 0 {
				path, _, _ = strings.Cut(path, "#")
				r.Imports = append(r.Imports, strings.ReplaceAll(strings.TrimRight(path, ".,;:)"), "\x00", " "))
			}
		}
	}
}
