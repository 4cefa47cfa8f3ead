package output

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"automode-setup/scan/text"
)

// Diff prints a unified diff on stdout.
func (p *Printer) Diff(diff string) {
	if !IsTerminal(p.Stdout) {
		fmt.Fprint(p.Stdout, text.EscapeLines(diff))
		return
	}
	for _, line := range NewStyles(p.Stdout).Diff(diff, 0) {
		fmt.Fprintln(p.Stdout, line)
	}
}

// Changes says what a write does, on stderr. A terminal gets it wrapped and coloured like a diff.
func (p *Printer) Changes(lines string) {
	if IsTerminal(p.Stderr) {
		width, _ := Size(p.Stderr)
		for _, line := range NewStyles(p.Stderr).Diff(lines, width) {
			fmt.Fprintln(p.Stderr, line)
		}
	} else if lines != "" {
		p.Say("%s", lines)
	}
}

// Diff colours the lines that start with + or -, and marks the words in which
// a line differs from the one that it replaces. A width of 0 wraps nothing.
func (s Styles) Diff(diff string, width int) (out []string) {
	var run []string // removed and added lines that stand together
	endRun := func() {
		removed, added := wordsOf(run, '-'), wordsOf(run, '+')
		for _, line := range run {
			style, other := s.Good, removed
			if line[0] == '-' {
				style, other = s.Bad, added
			}
			words := strings.Fields(line[1:])
			reworded := len(words) > 0 && other[bare(words[0])]
			for _, piece := range pieces(line, width) {
				if reworded {
					out = append(out, markNew(style, piece, other))
				} else {
					out = append(out, style.Render(piece))
				}
			}
		}
		run = nil
	}
	for line := range strings.Lines(text.EscapeLines(diff)) {
		line = strings.TrimSuffix(line, "\n")
		style := s.Plain
		if strings.HasPrefix(line, "+++ ") || strings.HasPrefix(line, "--- ") || strings.HasPrefix(line, "@@") {
			style = s.Faint
		} else if strings.HasPrefix(line, "+") || strings.HasPrefix(line, "-") {
			run = append(run, line)
			continue
		}
		endRun()
		for _, piece := range pieces(line, width) {
			out = append(out, style.Render(piece))
		}
	}
	endRun()
	return out
}

// pieces wraps a line, and keeps a diff line's sign on each piece.
func pieces(line string, width int) []string {
	switch {
	case width == 0 || line == "":
		return []string{line}
	case strings.ContainsAny(line[:1], "+- "):
		depth := len(line) - len(strings.TrimLeft(line[1:], " \t"))
		return Wrap(line, width, line[:1]+strings.Repeat(" ", min(depth+1, 8)))
	}
	return Wrap(line, width, "  ")
}

// bare strips the punctuation that comes and goes with a word's place in a list.
func bare(word string) string { return strings.Trim(word, `",;[]{}`+"\t") }

func wordsOf(lines []string, sign byte) map[string]bool {
	words := map[string]bool{}
	for _, line := range lines {
		if line[0] == sign {
			for word := range strings.FieldsSeq(line[1:]) {
				words[bare(word)] = true
			}
		}
	}
	return words
}

// markNew renders a line that starts with its sign, with the unknown words in reverse video.
func markNew(style lipgloss.Style, line string, known map[string]bool) string {
	var out strings.Builder
	from, at := 0, 1
	for word := range strings.SplitSeq(line[1:], " ") {
		if core := bare(word); core != "" && !known[core] {
			start := at + strings.Index(word, core)
			out.WriteString(style.Render(line[from:start]) + style.Reverse(true).Render(core))
			from = start + len(core)
		}
		at += len(word) + 1
	}
	return out.String() + style.Render(line[from:])
}
