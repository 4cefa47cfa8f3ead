// Package form asks the user questions, one Page at a time: with huh's fields
// on a terminal that can draw, and as numbered lines in accessible mode.
//
// The fields run in a model of ours and not in a huh.Form, which ends a page
// one message late, when keys that were typed ahead have already reached it.
package form

import (
	"bufio"
	"context"
	"errors"
	"os"
	"os/exec"

	tea "github.com/charmbracelet/bubbletea"

	_ "automode-setup/cmd/setup/form/noquery" // must be initialised before Bubble Tea
	"automode-setup/cmd/setup/output"
)

var (
	// ErrCancelled is Ctrl-C, or the end of input.
	ErrCancelled = errors.New("cancelled")
	// ErrBack asks for the page before this one.
	ErrBack = errors.New("back")
	// ErrOpen asks to look inside the row that Page.Choice names.
	ErrOpen = errors.New("open")
)

// Page is one question: either Rows or an Input. Ask fills in the answers,
// however the page ends, so asking it again resumes where the user left it.
type Page struct {
	Title, Intro string
	Body         string // scrolls above the rows; lines that start with + or - are coloured as a diff
	// Rows are ticked one by one, unless PickOne is set.
	Rows    []Row
	PickOne bool
	Choice  int    // the row under the cursor, at the start and at the end
	Filter  string // only rows that hold this text are shown; Ask clears it unless a row is opened
	Input   *Input
	CanBack bool
}

// Row is one line of a list.
type Row struct {
	Label    string
	Note     string // beside the label
	Detail   string // up to two lines under the list, while the cursor is on the row
	Keywords string // not shown, but the filter finds the row by them
	Ticked   bool
	OptIn    bool // ticking all rows passes over it
	Opens    bool // the right arrow ends the page with ErrOpen
	NoBox    bool // with Opens: it cannot be ticked, and space opens it too
}

// Input is a line to type.
type Input struct {
	Title, Placeholder, Value string
	Validate                  func(string) error
}

func (in *Input) validate(value string) error {
	if in.Validate == nil {
		return nil
	}
	return in.Validate(value)
}

// Terminal is where questions are asked.
type Terminal struct {
	in, out *os.File
	plain   *bufio.Reader // set in accessible mode
	ahead   []tea.KeyMsg  // keys that were read after the last page had ended
}

// New uses accessible mode if ACCESSIBLE is set or the terminal cannot draw.
func New(in, out *os.File) *Terminal {
	t := &Terminal{in: in, out: out}
	if os.Getenv("ACCESSIBLE") != "" || os.Getenv("TERM") == "dumb" {
		t.plain = bufio.NewReader(in)
	}
	return t
}

// Ask shows a page until the user answers it, opens a row, goes back or cancels.
func (t *Terminal) Ask(ctx context.Context, p *Page) (err error) {
	if t.plain != nil {
		err = t.askPlainly(ctx, p)
	} else {
		err = t.draw(ctx, p)
	}
	if !errors.Is(err, ErrOpen) {
		p.Filter = ""
	}
	return err
}

func (t *Terminal) draw(ctx context.Context, p *Page) error {
	m := newModel(p, output.NewStyles(t.out))
	m.resize(output.Size(t.out))
	for _, key := range t.ahead {
		m.press(key)
	}
	defer func() { t.ahead = m.ahead }()
	if m.done {
		return m.outcome
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	_, err := tea.NewProgram(m, tea.WithContext(ctx), tea.WithInput(watchedInput{t.in, cancel}), tea.WithOutput(t.out),
		tea.WithoutSignalHandler()).Run()
	if ctx.Err() != nil {
		return ErrCancelled
	} else if err != nil {
		return err
	}
	return m.outcome
}

// Run lends the terminal to another program, such as an editor.
func (t *Terminal) Run(command *exec.Cmd) error {
	t.ahead = nil // they were meant for that program, and must not answer the next page
	command.Stdin, command.Stdout, command.Stderr = t.in, t.out, t.out
	return command.Run()
}

// watchedInput cancels at the end of input, where Bubble Tea would wait for ever.
type watchedInput struct {
	*os.File
	cancel func()
}

func (w watchedInput) Read(p []byte) (int, error) {
	n, err := w.File.Read(p)
	if err != nil {
		w.cancel()
	}
	return n, err
}
