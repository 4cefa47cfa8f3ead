package form

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/help"
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/viewport"
	"github.com/charmbracelet/lipgloss"

	"automode-setup/cmd/setup/output"
)

// minRows is how many rows a list keeps on screen, however small the terminal.
const minRows = 3

// resize shares out the terminal's height: the body and the list get the room that the rest leaves.
func (m *model) resize(width, height int) {
	m.width, m.height = width, height
	if m.input != nil {
		m.input.WithWidth(width)
	}
	if m.list != nil {
		m.list.endTyping()
	}
	room := height - len(m.head()) - m.footHeight()
	if m.page.Body != "" {
		lines := m.styles.Diff(m.page.Body, width)
		m.body = viewport.New(0, max(min(len(lines), room-2-min(len(m.page.Rows), minRows)), 1))
		m.body.SetContent(strings.Join(lines, "\n"))
		room -= m.body.Height + 1
	}
	if m.list != nil {
		m.list.height = max(min(room-1, len(m.page.Rows)), minRows)
		m.list.moveTo(m.list.position())
	}
}

func (m *model) View() string {
	if m.closed {
		return ""
	}
	lines := m.head()
	if m.page.Body != "" {
		lines = append(lines, "", m.body.View())
	}
	if m.list != nil {
		rows := m.list.view(m.width)
		if m.scrolls() {
			rows[0] = m.bodyStatus()
		}
		lines = append(lines, rows...)
	} else if m.input != nil {
		lines = append(lines, "", m.input.View())
	}
	return strings.Join(slices.Concat(lines, m.detail(), m.help(m.keys())), "\n")
}

func (m *model) paragraph(style lipgloss.Style, s string) []string {
	lines := output.Wrap(s, m.width, "")
	for i, line := range lines {
		lines[i] = style.Render(line)
	}
	return lines
}

// head is the title and as much of the intro as leaves room for the question.
func (m *model) head() []string {
	head := slices.Concat(m.paragraph(m.styles.Accent, m.page.Title), m.paragraph(m.styles.Plain, m.page.Intro))
	return head[:min(len(head), max(m.height-m.footHeight()-minRows-1, 1))]
}

// footHeight leaves room for the longest help, so that a filter pushes nothing off the screen.
func (m *model) footHeight() int {
	return len(m.detail()) + max(len(m.help(m.pageKeys())), len(m.help(m.filterKeys(true))), len(m.help(m.filterKeys(false))))
}

func (m *model) bodyStatus() string {
	status := fmt.Sprintf("lines %d-%d of %d: space for more, b to go up", m.body.YOffset+1, m.body.YOffset+m.body.Height, m.body.TotalLineCount())
	return m.styles.Accent.Render(output.Fit(status, m.width))
}

// detail is what stands under the field: the hovered row's evidence, or why the input is refused.
func (m *model) detail() []string {
	if m.input != nil && m.input.Error() != nil {
		return m.paragraph(m.styles.Bad, m.input.Error().Error())
	}
	if !m.page.hasRow(func(row Row) bool { return row.Detail != "" }) {
		return []string{""}
	}
	detail := m.page.Rows[m.page.Choice].Detail
	if _, matches := m.list.field.Hovered(); !matches {
		detail = "No row matches."
	}
	// The first line is wrapped unless the detail brings a second of its own.
	first, second, twoLines := strings.Cut(detail, "\n")
	first, second = first[:min(len(first), 16*m.width)], second[:min(len(second), 16*m.width)] // far more than is shown
	if lines := output.Wrap(first, m.width-2, ""); !twoLines && len(lines) > 1 {
		first, second = lines[0], strings.Join(lines[1:], " ")
	}
	return []string{m.styles.Faint.Render(strings.Repeat("─", m.width)), "  " + output.Fit(first, m.width-2), "  " + output.Fit(second, m.width-2)}
}

// pageKeys are those of the page with no filter.
func (m *model) pageKeys() (keys []key.Binding) {
	if m.list != nil && m.page.PickOne {
		keys = append(keys, bind("↑↓", "move", "up"), bind("enter", "choose", "enter"))
	} else if m.list != nil {
		keys = append(keys, keyTick, keyEnter, keyAll)
	} else {
		keys = append(keys, keyEnter)
	}
	if m.page.hasRow(opens) {
		keys = slices.Insert(keys, 1, keyOpen)
	}
	if len(m.page.Rows) > minRows && m.page.Body == "" {
		keys = append(keys, keyFilter)
	}
	if m.page.CanBack {
		keys = append(keys, keyBack)
	}
	return append(keys, keyCancel)
}

func (m *model) filterKeys(typing bool) []key.Binding {
	keys := []key.Binding{keyTick, keyEnter, keyAll}
	if m.page.PickOne {
		keys = []key.Binding{bind("enter", "choose", "enter")}
	} else if typing {
		keys = []key.Binding{bind("enter", "go to the matches", "enter")}
	}
	if m.page.hasRow(opens) {
		keys = slices.Insert(keys, 1, keyOpen)
	}
	return append(keys, bind("esc", "show all", "esc"), keyCancel)
}

func (m *model) keys() []key.Binding {
	if m.filtered() {
		return m.filterKeys(m.list.typing())
	}
	return m.pageKeys()
}

// help wraps the help line, which would otherwise lose its last keys.
func (m *model) help(keys []key.Binding) (lines []string) {
	view := help.Model{ShortSeparator: " · ", Styles: newTheme(m.styles).Help}.ShortHelpView
	for len(keys) > 0 {
		n := len(keys)
		for n > 1 && lipgloss.Width(view(keys[:n])) > m.width {
			n--
		}
		lines, keys = append(lines, view(keys[:n])), keys[n:]
	}
	return lines
}
