package form

import (
	"fmt"
	"strconv"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/huh"
	"github.com/charmbracelet/x/ansi"

	"automode-setup/scan/text"
)

// list is huh's multi-select with a view of its own, which has headings and
// columns, and draws only the rows on screen.
type list struct {
	*huh.MultiSelect[int]
	page   *Page
	ticked []int
	top    int   // the first line on screen
	lines  []int // each line's row, or -1 for the heading of the next
	column int   // where the notes start
}

func newList(p *Page) *list {
	l := &list{page: p}
	options := make([]huh.Option[int], len(p.Rows))
	for i, row := range p.Rows {
		options[i] = huh.NewOption(strconv.Itoa(i), i)
		if row.Ticked {
			l.ticked = append(l.ticked, i)
		}
		if row.Heading != "" && (i == 0 || row.Heading != p.Rows[i-1].Heading) {
			l.lines = append(l.lines, -1)
		}
		l.lines = append(l.lines, i)
		if row.Note != "" {
			l.column = max(l.column, ansi.StringWidth(row.Label))
		}
	}
	const pageKeys = 20 // a page key moves by half of this
	l.MultiSelect = huh.NewMultiSelect[int]().Height(pageKeys).Filterable(false).Options(options...).Value(&l.ticked)
	return l
}

// Update keeps the wrapper in the form, in place of the field inside it.
func (l *list) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	_, cmd := l.MultiSelect.Update(msg)
	return l, cmd
}

// View is empty because the page calls draw, once it knows the room.
func (l *list) View() string { return "" }

func (l *list) cursor() int {
	row, _ := l.Hovered()
	return row
}

// record copies the answers to the page.
func (l *list) record() {
	l.page.Choice = l.cursor()
	for i := range l.page.Rows {
		l.page.Rows[i].Ticked = false
	}
	for _, i := range l.ticked {
		l.page.Rows[i].Ticked = true
	}
}

func (l *list) draw(s styles, width, height int, focused bool) []string {
	scrolls := len(l.lines) > height
	if scrolls {
		height = max(height-1, 1)
	}
	at := l.cursor()
	for l.lines[at] != l.cursor() {
		at++
	}
	// The line above the cursor stays in view, as it may be the heading.
	l.top = max(min(l.top, at-1, len(l.lines)-height), at-height+1, 0)
	var out []string
	for i := l.top; i < min(l.top+height, len(l.lines)); i++ {
		if row := l.lines[i]; row < 0 {
			out = append(out, s.bold.Render(fit(l.page.Rows[l.lines[i+1]].Heading, width)))
		} else {
			out = append(out, l.drawRow(s, l.page.Rows[row], width, focused && row == l.cursor()))
		}
	}
	if scrolls {
		status := fmt.Sprintf("  ↕ row %d of %d  %s", l.cursor()+1, len(l.page.Rows), l.page.Rows[l.cursor()].Heading)
		out = append(out, s.faint.Render(fit(status, width)))
	}
	return out
}

func (l *list) drawRow(s styles, row Row, width int, current bool) string {
	pointer, style, box := "  ", s.plain, ""
	if current {
		pointer, style = s.accent.Render("> "), s.bold
	}
	if !l.page.PickOne {
		if box, width = "[ ] ", width-4; row.Ticked {
			box = s.good.Render("[x] ")
		}
	}
	label := fit(row.Label, width-2)
	gap := max(min(l.column, width*2/5)-ansi.StringWidth(label), 0) + 2
	line := pointer + box + style.Render(label)
	if room := width - 2 - ansi.StringWidth(label) - gap; row.Note != "" && room >= 9 {
		line += strings.Repeat(" ", gap) + s.faint.Render(fit(row.Note, room))
	}
	return line
}

// fit makes one harmless line of at most width cells.
func fit(s string, width int) string { return ansi.Truncate(text.Escape(s), max(width, 1), "…") }

// wrap makes harmless lines of at most width cells. It breaks at spaces, so
// that a host stays whole if it can, and starts each further line with indent.
func wrap(s string, width int, indent string) (lines []string) {
	width = max(width, len(indent)+4)
	for paragraph := range strings.Lines(strings.ReplaceAll(text.EscapeLines(s), "\t", "  ")) {
		line, used, blank := "", 0, true
		for word := range strings.SplitAfterSeq(strings.TrimSuffix(paragraph, "\n"), " ") {
			for size := ansi.StringWidth(strings.TrimSuffix(word, " ")); used+size > width; size = ansi.StringWidth(word) {
				if blank {
					head := ansi.Truncate(word, width-used, "")
					line, word = line+head, word[len(head):]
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
