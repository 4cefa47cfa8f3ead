// Package form asks the user questions, one page at a time: with huh on a
// terminal that can draw, and as numbered lines in accessible mode.
package form

import (
	"bufio"
	"context"
	"errors"
	"os"
	"os/exec"

	tea "github.com/charmbracelet/bubbletea"

	_ "automode-setup/cmd/setup/form/noquery" // must be initialised before Bubble Tea
)

var (
	// ErrCancelled is Ctrl-C, or the end of input.
	ErrCancelled = errors.New("cancelled")
	// ErrBack asks for the page before this one.
	ErrBack = errors.New("back")
)

// Page is one question. Ask fills in the answers: Row.Ticked, Choice, Input.Value.
type Page struct {
	Title, Intro string
	Body         string // scrolls; lines that start with + or - are coloured as a diff
	// Rows are ticked one by one, unless PickOne is set; then Choice is the row picked.
	Rows    []Row
	PickOne bool
	Choice  int
	Input   *Input
	CanBack bool
}

// Row is one line of a list.
type Row struct {
	Heading string // shown above the first of the rows that share it
	Label   string
	Note    string // beside the label
	Detail  string // under the list while the cursor is on the row
	Ticked  bool
}

// Input is a line to type.
type Input struct {
	Title, Placeholder, Value string
	Validate                  func(string) error
}

func (in *Input) validate() error {
	if in == nil || in.Validate == nil {
		return nil
	}
	return in.Validate(in.Value)
}

// Terminal is where questions are asked.
type Terminal struct {
	in, out *os.File
	plain   *bufio.Reader // set in accessible mode
}

// New uses accessible mode if ACCESSIBLE is set or the terminal cannot draw.
func New(in, out *os.File) *Terminal {
	t := &Terminal{in: in, out: out}
	if os.Getenv("ACCESSIBLE") != "" || os.Getenv("TERM") == "dumb" {
		t.plain = bufio.NewReader(in)
	}
	return t
}

// Ask shows a page until the user answers it, goes back or cancels.
func (t *Terminal) Ask(ctx context.Context, p *Page) error {
	if t.plain != nil {
		return t.askPlainly(ctx, p)
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	m := newModel(p, newStyles(t.out))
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
