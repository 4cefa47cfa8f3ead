package form

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
	"pgregory.net/rapid"

	"automode-setup/cmd/setup/output"
)

// The same cases every time; -rapid.seed picks others.
func init() { _ = flag.Set("rapid.seed", "1") }

var namedKeys = map[string]tea.KeyType{"enter": tea.KeyEnter, "esc": tea.KeyEsc, "space": tea.KeySpace, "up": tea.KeyUp, "down": tea.KeyDown,
	"left": tea.KeyLeft, "right": tea.KeyRight, "pgup": tea.KeyPgUp, "pgdown": tea.KeyPgDown, "end": tea.KeyEnd, "home": tea.KeyHome,
	"backspace": tea.KeyBackspace, "ctrl+a": tea.KeyCtrlA, "ctrl+d": tea.KeyCtrlD}

func start(p *Page, width, height int) *model {
	m := newModel(p, output.NewStyles(io.Discard))
	m.resize(width, height)
	return m
}

// typeKeys presses named keys and types all other words, and returns the screen.
func (m *model) typeKeys(keys string) string {
	for word := range strings.FieldsSeq(keys) {
		msg := tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(word)}
		if kind, ok := namedKeys[word]; ok {
			msg = tea.KeyMsg{Type: kind}
		}
		m.Update(msg)
		m.View()
	}
	return m.View()
}

func hosts(n int) (rows []Row) {
	for i := range n {
		rows = append(rows, Row{Label: fmt.Sprintf("h%d.acme.com", i), Note: "in use", Detail: fmt.Sprintf("values.yaml:%d", i)})
	}
	return rows
}

func ticks(p *Page) (rows []int) {
	for i, row := range p.Rows {
		if row.Ticked {
			rows = append(rows, i)
		}
	}
	return rows
}

func TestKeys(t *testing.T) {
	open := errors.New("the page is still open")
	for _, c := range []struct {
		name, keys string
		pickOne    bool
		outcome    error
		choice     int
		ticks      []int
		shows      string
	}{
		{name: "space ticks", keys: "down space down down x enter", choice: 3, ticks: []int{1, 3}},
		{name: "a tick stays when it scrolls away", keys: "space end space enter", choice: 39, ticks: []int{0, 39}},
		{name: "the detail follows the cursor", keys: "jjj", outcome: open, choice: 3, shows: "values.yaml:3"},
		{name: "Enter ends the filter first", keys: "/h27 enter", outcome: open, choice: 27, shows: "/h27 · 0 of 1 ticked"},
		{name: "a match can be ticked", keys: "/H27 enter space enter", choice: 27, ticks: []int{27}},
		{name: "j and k are letters in the filter", keys: "/kafka", outcome: open, choice: 5, shows: "> [ ] h5"},
		{name: "Esc drops the filter and stays on the row", keys: "/h27 esc down", outcome: open, choice: 28, shows: "h26"},
		{name: "a filter with no match", keys: "/zz down up", outcome: open, shows: "No row matches"},
		{name: "the cursor comes back with the matches", keys: "/zz down backspace backspace", outcome: open, shows: "> [ ] h0"},
		{name: "all, with no match", keys: "/zz ctrl+a", outcome: open},
		{name: "all passes over an opt-in row", keys: "/2.acme enter ctrl+a enter", choice: 2, ticks: []int{12, 22, 32}},
		{name: "all keeps an opt-in tick", keys: "/2.acme enter space ctrl+a enter", choice: 2, ticks: []int{2, 12, 22, 32}},
		{name: "all never unticks", keys: "/h27 ctrl+a ctrl+a enter", choice: 27, ticks: []int{27}},
		{name: "equal rows are ticked apart", keys: "/twin enter space enter", choice: 6, ticks: []int{6}},
		{name: "a row opens", keys: "space right jjjjj right", outcome: ErrOpen, choice: 5, ticks: []int{0}},
		{name: "a row without a box", keys: "/h8 enter ctrl+a", outcome: open, choice: 8, shows: "0 of 0 ticked\n>     h8.acme.com →"},
		{name: "space opens it", keys: "/h8 enter space", outcome: ErrOpen, choice: 8},
		{name: "the last row is the end", pickOne: true, keys: "end down enter", choice: 39},
		{name: "Esc goes back with the ticks", keys: "space esc", outcome: ErrBack, ticks: []int{0}},
		{name: "so does the left arrow", keys: "left", outcome: ErrBack},
		{name: "the end of input cancels", keys: "ctrl+d enter", outcome: ErrCancelled},
		{name: "pick", pickOne: true, keys: "up down down enter", choice: 2},
		{name: "pick a match", pickOne: true, keys: "/h3 down enter", choice: 30},
		{name: "no match is no pick", pickOne: true, keys: "/zz enter", outcome: open, shows: "h1.acme.com"},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := &Page{Title: "Hosts", Rows: hosts(40), PickOne: c.pickOne, CanBack: true}
			p.Rows[2].OptIn, p.Rows[5].Opens, p.Rows[5].Keywords, p.Rows[6].Label, p.Rows[7].Label = true, true, "kafka", "twin", "twin"
			p.Rows[8].Opens, p.Rows[8].NoBox = true, true
			m := start(p, 80, 24)
			screen := m.typeKeys(c.keys)
			if !m.done {
				m.outcome = open
			}
			if !errors.Is(m.outcome, c.outcome) || p.Choice != c.choice || !slices.Equal(ticks(p), c.ticks) || !strings.Contains(screen, c.shows) {
				t.Errorf("outcome %v, choice %d, ticks %v, on:\n%s", m.outcome, p.Choice, ticks(p), screen)
			}
		})
	}
}

func TestAPageResumes(t *testing.T) {
	p := &Page{Rows: hosts(100), Choice: 57, Filter: "h5"}
	p.Rows[51].Ticked = true
	screen := start(p, 80, 24).View()
	if !strings.Contains(screen, "> [ ] h57") || !strings.Contains(screen, "[x] h51") || strings.Contains(screen, "h60") {
		t.Error(screen)
	}
}

func TestTheFirstPageHasNoWayBack(t *testing.T) {
	m := start(&Page{Rows: hosts(2)}, 80, 24)
	if screen := m.typeKeys("esc left"); m.done || strings.Contains(screen, "back") {
		t.Error(screen)
	}
}

func TestEscAndAKeyReadTogetherAreTwoKeys(t *testing.T) {
	m := start(&Page{Rows: hosts(2), CanBack: true}, 80, 24)
	if m.Update(tea.KeyMsg{Type: tea.KeyEnter, Alt: true}); !errors.Is(m.outcome, ErrBack) || len(m.ahead) != 1 || m.ahead[0].String() != "enter" {
		t.Errorf("outcome %v, and %v for the next page", m.outcome, m.ahead)
	}
}

func TestAnInputIsValidated(t *testing.T) {
	p := &Page{Input: &Input{Title: "Name", Validate: func(s string) error {
		if s != "up" {
			return errors.New("not that")
		}
		return nil
	}}}
	m := start(p, 80, 24)
	if screen := m.typeKeys("upx enter"); m.done || !strings.Contains(screen, "not that") {
		t.Fatal(screen)
	}
	if m.typeKeys("backspace enter next"); !m.done || p.Input.Value != "up" || len(m.ahead) != 1 {
		t.Errorf("done %t with %q, and %v for the next page", m.done, p.Input.Value, m.ahead)
	}
}

func TestTheBodyScrolls(t *testing.T) {
	m := start(&Page{Body: strings.Repeat("+ more\n", 40) + "+ last\n", Rows: []Row{{Label: "Save"}, {Label: "Cancel"}}, PickOne: true}, 60, 20)
	if screen := m.View(); strings.Contains(screen, "last") || !strings.Contains(screen, "space for more") {
		t.Error(screen)
	}
	if screen := m.typeKeys("/z space space space"); !strings.Contains(screen, "last") || !strings.Contains(screen, "> Save") {
		t.Error(screen)
	}
}

func TestAnyKeysKeepThePageOnScreen(t *testing.T) {
	keys := strings.Fields("esc space up down down left right pgup pgdown end home backspace ctrl+a / / h 1 z j enter")
	rapid.Check(t, func(t *rapid.T) {
		p := &Page{Title: "Title", Intro: strings.Repeat("Intro ", rapid.IntRange(0, 200).Draw(t, "intro")),
			Rows: hosts(rapid.IntRange(1, 40).Draw(t, "rows")), PickOne: rapid.Bool().Draw(t, "pick")}
		p.Rows[0].Label, p.Rows[0].OptIn = strings.Repeat("長い\x1b[2J", 30), true
		width, height := rapid.IntRange(40, 100).Draw(t, "width"), rapid.IntRange(14, 40).Draw(t, "height")
		m := start(p, width, height)
		for _, key := range rapid.SliceOfN(rapid.SampledFrom(keys), 1, 20).Draw(t, "keys") {
			screen := m.typeKeys(key)
			_, matches := m.list.field.Hovered()
			if w, h := lipgloss.Size(screen); w > width || h > height || strings.Contains(screen, "\x1b") || matches != strings.Contains(screen, "\n> ") {
				t.Fatalf("%d by %d:\n%s", w, h, screen)
			}
		}
	})
}

func TestAFiltersLongerHelpFits(t *testing.T) {
	screen := start(&Page{Intro: strings.Repeat("Intro ", 100), Rows: hosts(1), PickOne: true}, 40, 14).typeKeys("/")
	if lipgloss.Height(screen) > 14 {
		t.Error(screen)
	}
}

func BenchmarkKeypress(b *testing.B) {
	for name, keys := range map[string]string{"move twice": "down up", "tick": "space", "all": "ctrl+a", "filter of 5 keys": "/ h 4 2 esc"} {
		b.Run(name, func(b *testing.B) {
			rows := hosts(5000)
			rows[3].Keywords = strings.Repeat("h1.acme.com ", 5000) // a group
			rows[3].Detail = rows[3].Keywords
			m := start(&Page{Rows: rows, Choice: 3}, 80, 24)
			for b.Loop() {
				m.typeKeys(keys)
			}
		})
	}
}
