package form

import (
	"time"

	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/bubbles/viewport"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/huh"

	"automode-setup/cmd/setup/output"
)

// model runs one page. It has either a list or an input, or neither if the page is only to be read.
type model struct {
	page          *Page
	styles        output.Styles
	list          *list
	input         *huh.Input
	body          viewport.Model
	width, height int

	done    bool
	outcome error
	ahead   []tea.KeyMsg // keys that came once it was done
	closed  bool
}

func newModel(p *Page, s output.Styles) *model {
	m := &model{page: p, styles: s}
	if len(p.Rows) > 0 {
		m.list = newList(p, s)
	} else if p.Input != nil {
		m.input = huh.NewInput().Title(p.Input.Title).Placeholder(p.Input.Placeholder).Value(&p.Input.Value).Validate(p.Input.validate)
		theme := newTheme(s)
		theme.Focused.Title = s.Plain
		m.input.WithTheme(theme).WithKeyMap(newKeyMap()).Focus()
	}
	return m
}

func (m *model) Init() tea.Cmd { return nil }

// quiet is sent a moment after a key, with the number of keys kept so far. Bubble Tea drops the keys that it has
// read when it quits, so a finished page quits only once no more have come.
type quiet struct{ kept int }

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		if msg.Width > 0 && msg.Height > 0 && (msg.Width != m.width || msg.Height != m.height) {
			m.resize(msg.Width, msg.Height)
		}
	case tea.KeyMsg:
		if m.press(msg); m.done {
			kept := len(m.ahead)
			return m, tea.Tick(10*time.Millisecond, func(time.Time) tea.Msg { return quiet{kept} })
		}
	case quiet:
		if msg.kept == len(m.ahead) {
			m.closed = true
			return m, tea.Quit
		}
	}
	return m, nil
}

// press takes apart the keys that were typed faster than they were read.
func (m *model) press(msg tea.KeyMsg) {
	switch {
	case m.done:
		m.ahead = append(m.ahead, msg)
	case msg.Alt && m.input == nil: // Esc and another key
		msg.Alt = false
		m.press(tea.KeyMsg{Type: tea.KeyEsc})
		m.press(msg)
	case msg.Type == tea.KeyRunes && len(msg.Runes) > 1 && !msg.Paste:
		for _, r := range msg.Runes {
			m.press(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
		}
	default:
		m.handle(msg)
	}
}

func (m *model) handle(msg tea.KeyMsg) {
	l, back := m.list, key.Matches(msg, keyBack)
	switch {
	case key.Matches(msg, keyCancel):
		m.finish(ErrCancelled)
	case back && m.filtered():
		l.narrow("")
	case back || msg.Type == tea.KeyLeft && l != nil && !l.typing():
		if m.page.CanBack {
			m.finish(ErrBack)
		}
	case m.input != nil:
		if m.input.Update(msg); key.Matches(msg, keyEnter) && m.input.Error() == nil {
			m.finish(nil)
		}
	case key.Matches(msg, keyEnter):
		// Where rows are ticked, the first Enter ends the filter, so that its matches can be.
		if l == nil || !l.typing() || l.endTyping() && m.page.PickOne {
			m.finish(nil)
		}
	case m.scrolls() && key.Matches(msg, keyMore):
		m.body.PageDown()
	case m.scrolls() && key.Matches(msg, keyLess):
		m.body.PageUp()
	case l == nil || m.page.Body != "" && key.Matches(msg, keyFilter):
	case key.Matches(msg, keyOpen) && m.page.Rows[m.page.Choice].Opens, key.Matches(msg, keyTick) && m.page.Rows[m.page.Choice].NoBox && !l.typing():
		if l.endTyping() {
			m.finish(ErrOpen)
		}
	default:
		l.press(msg)
	}
}

func (m *model) filtered() bool { return m.list != nil && (m.list.typing() || m.page.Filter != "") }

func (m *model) scrolls() bool { return m.body.TotalLineCount() > m.body.Height }

func (m *model) finish(outcome error) { m.outcome, m.done = outcome, true }
