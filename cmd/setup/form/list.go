package form

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/huh"
	"github.com/charmbracelet/x/ansi"

	"automode-setup/cmd/setup/output"
	"automode-setup/scan/text"
)

// listField is huh's Select or MultiSelect, over row numbers.
type listField interface {
	huh.Field
	Hovered() (int, bool)
	GetFiltering() bool
}

// list runs a page's rows in a field of huh's. A field renders every option
// on every key, and scrolls the rows above its cursor out of sight, so it gets
// only the rows that are on screen, except while a filter is being typed.
type list struct {
	page    *Page
	styles  output.Styles
	options []string // for each row, what the field draws
	column  int      // where the notes start

	shown       []int // the rows that the page's filter lets through
	top, height int   // the part of those that is on screen
	field       listField
	inField     []int
}

// separator stands between the label, note and keywords of an option. It has
// no width, and cannot be typed into the filter. Nor can noBox, which
// starts the option of a row that is drawn without its box.
const (
	separator = "\x1f"
	noBox     = "\x1e"
)

func newList(p *Page, s output.Styles) *list {
	l := &list{page: p, styles: s, height: 1}
	p.Choice = max(min(p.Choice, len(p.Rows)-1), 0)
	repeats := map[string]int{}
	for _, row := range p.Rows {
		label := text.Escape(row.Label)
		if row.Opens {
			label += " →"
		}
		if row.NoBox && !p.PickOne {
			label = noBox + label
		}
		if row.Note != "" {
			l.column = max(l.column, ansi.StringWidth(label))
		}
		option := label + separator + text.Escape(row.Note) + separator
		l.options = append(l.options, option+strings.Repeat(separator, repeats[option])) // huh ticks equal options together
		repeats[option]++
	}
	l.narrow(p.Filter)
	return l
}

// narrow sets the filter, unless nothing matches it.
func (l *list) narrow(filter string) {
	if l.page.Filter, l.shown = filter, l.page.matching(filter); len(l.shown) == 0 {
		l.page.Filter, l.shown = "", l.page.matching("")
	}
	l.moveTo(l.position())
}

// position is the cursor's place among the shown rows.
func (l *list) position() int {
	at, _ := slices.BinarySearch(l.shown, l.page.Choice)
	return at
}

// moveTo puts the cursor at a position, and scrolls to keep its neighbours in view.
func (l *list) moveTo(at int) {
	at = max(min(at, len(l.shown)-1), 0)
	l.page.Choice = l.shown[at]
	l.top = max(min(max(min(l.top, at-1), at+2-l.height), len(l.shown)-l.height, at), 0)
	l.fill(l.shown[l.top:min(l.top+l.height, len(l.shown))], false)
	for range at - l.top { // a field has no other way to place its cursor without scrolling
		l.field.Update(tea.KeyMsg{Type: tea.KeyDown})
	}
}

// fill makes a new field. One to type a filter in scrolls by itself, and gets the keywords, which can be long.
func (l *list) fill(rows []int, toFilter bool) {
	title, height := l.status(), 0
	options, ticked := make([]huh.Option[int], len(rows)), []int{}
	for i, row := range rows {
		options[i] = huh.NewOption(l.options[row], row)
	}
	if toFilter {
		height = l.height + 1
		for i, row := range rows {
			// Inside an escape sequence they have no width, so the other rows are not padded to it. view cuts them off.
			options[i].Key += "\x1b]" + text.Escape(l.page.Rows[row].Keywords) + "\a"
		}
	}
	theme := newTheme(l.styles)
	if l.page.PickOne {
		field := huh.NewSelect[int]()
		field.WithTheme(theme)
		l.field = field.Title(title).Height(height).Options(options...)
	} else {
		field := huh.NewMultiSelect[int]()
		field.WithTheme(theme)
		l.field = field.Title(title).Height(height).Options(options...).Value(&ticked)
		for i, row := range rows { // set before Options, a tick would move the cursor to it
			options[i] = options[i].Selected(l.page.Rows[row].Ticked)
		}
	}
	l.inField = rows
	l.field.WithKeyMap(newKeyMap()).Focus()
}

// status is the line above the rows, where the filter is typed.
func (l *list) status() string {
	var parts []string
	if l.page.Filter != "" {
		parts = append(parts, "/"+text.Escape(l.page.Filter))
	}
	if !l.page.PickOne {
		ticked, boxes := 0, 0
		for _, row := range l.shown {
			if l.page.Rows[row].Ticked {
				ticked++
			}
			if !l.page.Rows[row].NoBox {
				boxes++
			}
		}
		parts = append(parts, fmt.Sprintf("%d of %d ticked", ticked, boxes))
	}
	if len(l.shown) > l.height {
		parts = append(parts, fmt.Sprintf("↕ row %d of %d", l.position()+1, len(l.shown)))
	}
	return strings.Join(parts, " · ") + " " // huh leaves an empty title out
}

func (l *list) typing() bool { return l.field.GetFiltering() }

// endTyping keeps the filter that is being typed, and reports whether it has a match.
func (l *list) endTyping() (matches bool) {
	if _, matches = l.field.Hovered(); l.typing() {
		line, _, _ := strings.Cut(l.field.View(), "\n") // the field has no getter for it
		l.narrow(strings.TrimSpace(strings.TrimPrefix(ansi.Strip(line), "/")))
	}
	return matches
}

// press handles a key that does not end the page.
func (l *list) press(msg tea.KeyMsg) {
	at, last := l.position(), len(l.shown)-1
	jumps := map[string]int{"home": 0, "g": 0, "end": last, "G": last, "pgup": at - l.height, "pgdown": at + l.height}
	to, jump := jumps[msg.String()]
	_, matches := l.field.Hovered()
	switch {
	case key.Matches(msg, keyAll) && !l.page.PickOne:
		if l.endTyping() {
			l.page.tickAll(l.shown)
			l.moveTo(l.position())
		}
	case l.typing():
		if matches || msg.Type != tea.KeyUp && msg.Type != tea.KeyDown { // or the field's cursor goes out of range
			l.pass(msg)
		}
	case key.Matches(msg, keyFilter):
		l.fill(l.page.matching(""), true)
		l.pass(msg)
	case jump:
		l.moveTo(to)
	case at == 0 && key.Matches(msg, keyUp), at == last && key.Matches(msg, keyDown): // a Select would wrap round, within the rows on screen
	default:
		l.pass(msg)
		l.moveTo(l.position())
	}
}

// pass gives a key to the field, and copies its answers to the page.
func (l *list) pass(msg tea.KeyMsg) {
	l.field.Update(msg)
	if row, ok := l.field.Hovered(); ok {
		l.page.Choice = row
	}
	if ticked, ok := l.field.GetValue().([]int); ok {
		for _, row := range l.inField {
			_, l.page.Rows[row].Ticked = slices.BinarySearch(ticked, row)
		}
	}
}

// view is the field's own, with the notes in a column and each row cut to the width.
func (l *list) view(width int) []string {
	lines := strings.Split(l.field.View(), "\n")
	for i, line := range lines {
		label, rest, _ := strings.Cut(strings.Replace(line, "[ ] "+noBox, "    ", 1), separator)
		note, _, _ := strings.Cut(rest, separator)
		label = ansi.Truncate(strings.TrimRight(label, " "), width, "…")
		column := min(l.column+len("> [x] "), width/2)
		if l.page.PickOne {
			column = min(l.column+len("> "), width/2)
		}
		column = max(column, ansi.StringWidth(label)) + 2
		if lines[i] = label; note != "" && width-column >= 9 {
			lines[i] += strings.Repeat(" ", column-ansi.StringWidth(label)) + l.styles.Faint.Render(output.Fit(note, width-column))
		}
	}
	return lines
}
