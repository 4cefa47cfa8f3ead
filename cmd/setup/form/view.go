package form

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"
)

// minList is how many lines a list keeps, however small the terminal.
const minList = 4

func (m *model) resize(width, height int) {
	m.width, m.height, m.body, m.scroll = width, height, nil, 0
	m.form.WithWidth(width)
	for line := range strings.Lines(m.page.Body) {
		m.body = append(m.body, paint(m.styles.diffLine(line), wrap(line, width, continuation(line)))...)
	}
}

// continuation keeps a diff line's sign on the lines that it wraps onto.
func continuation(line string) string {
	if strings.IndexByte("+- ", line[0]) >= 0 {
		return line[:1] + "        "
	}
	return ""
}

func paint(style lipgloss.Style, lines []string) []string {
	for i, line := range lines {
		lines[i] = style.Render(line)
	}
	return lines
}

// View lays the page out in the terminal's height: the body and the list get
// the room that the rest leaves.
func (m *model) View() string {
	if m.done {
		return ""
	}
	s := m.styles
	head := slices.Concat(paint(s.accent, wrap(m.page.Title, m.width, "")), wrap(m.page.Intro, m.width, ""))
	foot := m.foot()
	head = append(head[:min(len(head), max(m.height-len(foot)-minList-1, 1))], "")
	room := m.height - len(head) - len(foot)

	var middle []string
	if len(m.body) > 0 {
		middle = m.drawBody(room - min(len(m.page.Rows), minList))
	}
	if m.list != nil {
		middle = append(middle, m.list.draw(s, m.width, room-len(middle), m.onList())...)
	}
	return strings.Join(slices.Concat(head, middle, foot), "\n")
}

func (m *model) drawBody(room int) []string {
	m.shown = max(room-1, 1)
	end := min(m.scroll+m.shown, len(m.body))
	status := ""
	if len(m.body) > m.shown {
		status = m.styles.accent.Render(fit(fmt.Sprintf("lines %d-%d of %d: space for more, b to go up", m.scroll+1, end, len(m.body)), m.width))
	}
	return append(slices.Clone(m.body[m.scroll:end]), status)
}

func (m *model) foot() []string {
	s := m.styles
	var foot []string
	if slices.ContainsFunc(m.page.Rows, func(row Row) bool { return row.Detail != "" }) {
		// The first line is wrapped unless the detail brings a second of its own.
		first, second, twoLines := strings.Cut(m.page.Rows[m.list.cursor()].Detail, "\n")
		if lines := wrap(first, m.width-2, ""); !twoLines && len(lines) > 1 {
			first, second = lines[0], strings.Join(lines[1:], " ")
		}
		foot = []string{s.faint.Render(strings.Repeat("─", m.width)), "  " + fit(first, m.width-2), "  " + fit(second, m.width-2)}
	}
	if m.input != nil {
		foot = append(foot, strings.Split(m.input.View(), "\n")...)
	}
	if m.invalid != nil {
		return append(foot, paint(s.bad, wrap(m.invalid.Error(), m.width, ""))...)
	}
	if m.input == nil && len(foot) == 0 {
		foot = append(foot, "")
	}
	return append(foot, paint(s.faint, wrap(m.help(), m.width, ""))...)
}

func (m *model) help() string {
	keys := []string{"enter continue"}
	switch {
	case m.onList() && m.page.PickOne:
		keys = []string{"↑↓ move", "enter choose"}
	case m.onList():
		keys = []string{"↑↓ move", "space tick", "enter next"}
	case m.list != nil:
		keys = append(keys, "↑ list")
	}
	if m.page.CanBack && (m.onList() || m.list == nil) {
		keys = append(keys, "esc back")
	}
	return strings.Join(append(keys, "ctrl+c cancel"), " · ")
}
