package output

import (
	"io"
	"os"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"automode-setup/scan/text"
)

// Styles use only the terminal's own foreground and palette, which its theme
// has made readable on its background, light or dark.
type Styles struct {
	Plain, Faint, Accent, Good, Bad lipgloss.Style
}

// NewStyles returns styles that do nothing unless out is a terminal and NO_COLOR is not set.
func NewStyles(out io.Writer) Styles {
	plain := lipgloss.NewRenderer(out).NewStyle().TabWidth(lipgloss.NoTabConversion)
	colour := func(number string) lipgloss.Style { return plain.Foreground(lipgloss.Color(number)) }
	return Styles{Plain: plain, Faint: plain.Faint(true), Accent: colour("5").Bold(true), Good: colour("2"), Bad: colour("1")}
}

// Size returns a terminal's columns and rows, or 80 by 24 if the stream does not say.
func Size(stream any) (width, height int) {
	if f, ok := stream.(*os.File); ok {
		if width, height, err := term.GetSize(int(f.Fd())); err == nil && width > 0 && height > 0 {
			return width, height
		}
	}
	return 80, 24
}

// Fit makes one harmless line of at most width cells.
func Fit(s string, width int) string { return ansi.Truncate(text.Escape(s), max(width, 1), "…") }

// Wrap makes harmless lines of at most width cells, and starts each further
// line of a paragraph with indent. It breaks at spaces alone, where the
// libraries also break at hyphens and so cut hosts in two.
func Wrap(s string, width int, indent string) (lines []string) {
	width = max(width, len(indent)+4)
	for paragraph := range strings.Lines(strings.ReplaceAll(text.EscapeLines(s), "\t", "  ")) {
		line, used, blank := "", 0, true
		for word := range strings.SplitAfterSeq(strings.TrimSuffix(paragraph, "\n"), " ") {
			size := ansi.StringWidth(strings.TrimSuffix(word, " "))
			for used+size > width {
				if blank { // the word is longer than a line
					head := ansi.Truncate(word[:min(len(word), 16*width)], width-used, "")
					line, word, size = line+head, word[len(head):], size-ansi.StringWidth(head)
				}
				lines = append(lines, strings.TrimRight(line, " "))
				line, used, blank = indent, len(indent), true
			}
			line, used, blank = line+word, used+ansi.StringWidth(word), blank && len(word) <= 2
		}
		lines = append(lines, line)
	}
	return lines
}
