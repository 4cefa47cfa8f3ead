package form

import (
	"github.com/charmbracelet/bubbles/key"
	"github.com/charmbracelet/huh"

	"automode-setup/cmd/setup/output"
)

func newTheme(s output.Styles) *huh.Theme {
	field := huh.FieldStyles{
		Base:                s.Plain,
		Title:               s.Faint,
		ErrorMessage:        s.Bad,
		SelectSelector:      s.Plain.SetString(s.Accent.Render(">") + " "),
		MultiSelectSelector: s.Plain.SetString(s.Accent.Render(">") + " "),
		SelectedPrefix:      s.Plain.SetString(s.Good.Render("[x]") + " "),
		UnselectedPrefix:    s.Plain.SetString("[ ] "),
		TextInput:           huh.TextInputStyles{Cursor: s.Plain, Placeholder: s.Faint, Prompt: s.Accent},
	}
	theme := &huh.Theme{Focused: field, Blurred: field}
	theme.Help.ShortKey, theme.Help.ShortDesc, theme.Help.ShortSeparator = s.Plain, s.Faint, s.Faint
	return theme
}

func bind(label, help string, keys ...string) key.Binding {
	return key.NewBinding(key.WithKeys(keys...), key.WithHelp(label, help))
}

// The keys that mean the same on every page.
var (
	keyEnter  = bind("enter", "continue", "enter", "ctrl+j") // typed between two pages, Enter arrives as Ctrl-J
	keyBack   = bind("esc", "back", "esc", "shift+tab")
	keyCancel = bind("ctrl+c", "cancel", "ctrl+c", "ctrl+d")
	keyOpen   = bind("→", "open", "right")
	keyAll    = bind("ctrl+a", "all", "ctrl+a")
	keyFilter = bind("/", "filter", "/")
	keyTick   = bind("space", "tick", " ", "x")
	keyUp     = bind("", "", "up", "k")
	keyDown   = bind("", "", "down", "j")
	keyMore   = bind("", "", "pgdown", " ")
	keyLess   = bind("", "", "pgup", "b")
)

// newKeyMap gives huh's fields the keys that they handle themselves.
func newKeyMap() *huh.KeyMap {
	return &huh.KeyMap{
		Input:       huh.InputKeyMap{Submit: keyEnter},
		Select:      huh.SelectKeyMap{Up: keyUp, Down: keyDown, Filter: keyFilter},
		MultiSelect: huh.MultiSelectKeyMap{Up: keyUp, Down: keyDown, Filter: keyFilter, Toggle: keyTick},
	}
}
