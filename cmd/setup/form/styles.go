package form

import (
	"io"
	"strings"

	"github.com/charmbracelet/huh"
	"github.com/charmbracelet/lipgloss"
)

// styles use only the terminal's own foreground and palette, which its theme
// has made readable on its background, light or dark.
type styles struct {
	plain, bold, faint, accent, good, bad lipgloss.Style
}

func newStyles(out io.Writer) styles {
	plain := lipgloss.NewRenderer(out).NewStyle()
	return styles{plain, plain.Bold(true), plain.Faint(true), plain.Bold(true).Foreground(lipgloss.Color("5")),
		plain.Foreground(lipgloss.Color("2")), plain.Foreground(lipgloss.Color("1"))}
}

func (s styles) theme() *huh.Theme {
	theme := huh.ThemeBase()
	for _, field := range []*huh.FieldStyles{&theme.Focused, &theme.Blurred} {
		field.Base, field.TextInput.Placeholder = s.plain, s.faint
	}
	theme.Focused.Title, theme.Focused.TextInput.Prompt = s.accent, s.accent
	theme.Blurred.Title, theme.Blurred.TextInput.Prompt = s.bold, s.faint
	return theme
}

func (s styles) diffLine(line string) lipgloss.Style {
	switch {
	case strings.HasPrefix(line, "+++"), strings.HasPrefix(line, "---"), strings.HasPrefix(line, "@@"):
		return s.faint
	case strings.HasPrefix(line, "+"):
		return s.good
	case strings.HasPrefix(line, "-"):
		return s.bad
	}
	return s.plain
}

// ColourDiff colours a diff if out is a terminal and NO_COLOR is not set.
func ColourDiff(out io.Writer, diff string) string {
	s := newStyles(out)
	lines := strings.Split(diff, "\n")
	for i, line := range lines {
		if line != "" {
			lines[i] = s.diffLine(line).TabWidth(lipgloss.NoTabConversion).Render(line)
		}
	}
	return strings.Join(lines, "\n")
}
