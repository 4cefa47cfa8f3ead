package form

import (
	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/huh"
)

// model hosts the huh form of one page.
type model struct {
	page    *Page
	styles  styles
	form    *huh.Form
	list    *list
	input   *huh.Input
	outcome error
	done    bool
	invalid error

	width, height int
	body          []string // wrapped to the width
	scroll, shown int      // the body's first line on screen, and how many fit
}

func newModel(p *Page, s styles) *model {
	m := &model{page: p, styles: s}
	var fields []huh.Field
	if len(p.Rows) > 0 {
		m.list = newList(p)
		fields = append(fields, m.list)
	}
	if p.Input != nil {
		m.input = huh.NewInput().Title(p.Input.Title).Placeholder(p.Input.Placeholder).Value(&p.Input.Value)
		fields = append(fields, m.input)
	}
	keys := huh.NewDefaultKeyMap()
	keys.MultiSelect.HalfPageUp, keys.MultiSelect.HalfPageDown = key.NewBinding(key.WithKeys("pgup")), key.NewBinding(key.WithKeys("pgdown"))
	m.form = huh.NewForm(huh.NewGroup(fields...)).WithTheme(s.theme()).WithKeyMap(keys).WithShowHelp(false)
	for i := 0; m.list != nil && i < p.Choice; i++ {
		m.list.Update(tea.KeyMsg{Type: tea.KeyDown})
	}
	m.resize(80, 24)
	return m
}

func (m *model) Init() tea.Cmd { return m.form.Init() }

func (m *model) onList() bool { return m.list != nil && m.form.GetFocusedField() == huh.Field(m.list) }

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		if msg.Width > 0 && msg.Height > 0 {
			m.resize(msg.Width, msg.Height)
		}
		return m, nil
	case tea.KeyMsg:
		if msg.Type == tea.KeyRunes && len(msg.Runes) > 1 && m.onList() && !msg.Paste { // keys typed faster than they are read
			for _, r := range msg.Runes {
				m.key(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
			}
			return m, nil
		}
		return m, m.key(msg)
	}
	_, cmd := m.form.Update(msg)
	return m, cmd
}

// key moves between fields at once. huh would do it a message later, when the
// next keys may have gone to the wrong field.
func (m *model) key(msg tea.KeyMsg) tea.Cmd {
	if m.done {
		return nil
	}
	m.invalid = nil
	both := m.list != nil && m.input != nil
	switch pressed := msg.String(); {
	case pressed == "ctrl+c" || pressed == "ctrl+d":
		return m.finish(ErrCancelled)
	case both && m.onList() && (pressed == "enter" || pressed == "ctrl+j" || pressed == "tab"):
		return m.form.NextField()
	case both && !m.onList() && (pressed == "shift+tab" || pressed == "up" || pressed == "esc"):
		return m.form.PrevField()
	case pressed == "esc" || pressed == "shift+tab":
		if m.page.CanBack {
			return m.finish(ErrBack)
		}
	case pressed == "enter" || pressed == "ctrl+j":
		if m.invalid = m.page.Input.validate(); m.invalid == nil {
			return m.finish(nil)
		}
	case pressed == "tab":
	case len(m.body) > m.shown && (pressed == "pgdown" || pressed == " "):
		m.scroll = min(m.scroll+m.shown, len(m.body)-m.shown)
	case len(m.body) > m.shown && (pressed == "pgup" || pressed == "b"):
		m.scroll = max(m.scroll-m.shown, 0)
	default:
		_, cmd := m.form.Update(msg)
		if m.list != nil {
			m.list.record()
		}
		return cmd
	}
	return nil
}

func (m *model) finish(outcome error) tea.Cmd {
	m.outcome, m.done = outcome, true
	return tea.Quit
}
