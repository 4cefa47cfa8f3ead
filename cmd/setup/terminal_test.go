package main

import (
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

// Keys, as a terminal sends them.
const (
	enter = "\r"
	space = " "
	down  = "\x1b[B"
	up    = "\x1b[A"
	right = "\x1b[C"
	ctrlA = "\x01"
	esc   = "\x1b"
	ctrlC = "\x03"
	ctrlD = "\x04"
	ctrlU = "\x15"
)

// session is the program on a pseudo-terminal that answers no query.
type session struct {
	*world
	process *exec.Cmd
	pty     *os.File
	closed  chan struct{}

	mutex    sync.Mutex
	emulator *vt.Emulator
	raw      strings.Builder
}

func (w *world) start(args ...string) *session { return w.startSized(80, 24, args...) }

func (w *world) startSized(width, height int, args ...string) *session {
	w.Helper()
	return w.startCommand(width, height, w.command(program, args...))
}

func (w *world) startCommand(width, height int, command *exec.Cmd) *session {
	w.Helper()
	w.needsUnix("a pseudo-terminal")
	s := &session{world: w, process: command, emulator: vt.NewEmulator(width, height), closed: make(chan struct{})}
	s.process.Env = append([]string{"TERM=xterm-256color"}, s.process.Env...)
	var err error
	s.pty, err = pty.StartWithSize(s.process, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)})
	w.must(err)
	w.Cleanup(func() { _ = s.process.Process.Kill(); _ = s.pty.Close() })
	go func() { _, _ = io.Copy(io.Discard, s.emulator) }() // its answers go nowhere
	go func() {
		_, _ = io.Copy(s, s.pty)
		close(s.closed)
	}()
	return s
}

func (s *session) Write(p []byte) (int, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.raw.Write(p)
	return s.emulator.Write(p)
}

func (s *session) screen() string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.emulator.String()
}

func (s *session) output() string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.raw.String()
}

func (s *session) until(what string, holds func(screen string) bool) string {
	s.Helper()
	for start := time.Now(); time.Since(start) < 20*time.Second; time.Sleep(5 * time.Millisecond) {
		if screen := s.screen(); holds(screen) {
			return screen
		}
	}
	s.Fatalf("waited for %s on:\n%s", what, s.screen())
	return ""
}

// see waits until the screen shows all the texts, and returns it.
func (s *session) see(texts ...string) string {
	s.Helper()
	return s.until(strings.Join(texts, ", "), func(screen string) bool {
		for _, text := range texts {
			if !strings.Contains(screen, text) {
				return false
			}
		}
		return true
	})
}

// page waits until a page is drawn whole.
func (s *session) page(title string) string { s.Helper(); return s.see(title, "cancel") }

func (s *session) press(keys ...string) {
	s.Helper()
	_, err := s.pty.WriteString(strings.Join(keys, ""))
	s.must(err)
}

func cursorRow(screen string) string {
	_, after, _ := strings.Cut(screen, "\n> ")
	row, _, _ := strings.Cut(after, "\n")
	return row
}

// moveTo goes to the row that holds label: up if it is on screen above the cursor, else down.
func (s *session) moveTo(label string) {
	s.Helper()
	for row := cursorRow(s.screen()); !strings.Contains(row, label); {
		before := s.screen()
		key := down
		if above, _, _ := strings.Cut(before, "\n> "); regexp.MustCompile(`(?m)^  .*`+regexp.QuoteMeta(label)).MatchString(above) && !strings.Contains(row, "Save") {
			key = up
		}
		s.press(key)
		row = cursorRow(s.until("a row with "+label, func(screen string) bool { return screen != before && cursorRow(screen) != "" }))
	}
}

func (s *session) toggle(label string) {
	s.Helper()
	s.moveTo(label)
	before := cursorRow(s.screen())
	s.press(space)
	s.until("the tick to change", func(screen string) bool { return cursorRow(screen) != before })
}

// choose picks a row of a menu, and waits for the menu to go.
func (s *session) choose(label string) {
	s.Helper()
	s.moveTo(label)
	s.leave(enter)
}

// open looks inside a row.
func (s *session) open(label string) {
	s.Helper()
	s.moveTo(label)
	s.leave(right)
}

// filter leaves only the rows that hold text, on a page where rows are ticked.
func (s *session) filter(text string) string {
	s.Helper()
	s.press("/", text, enter)
	return s.see("/" + text + " · ")
}

// leave presses keys that end a page, and waits for the next page or the end.
func (s *session) leave(keys ...string) {
	s.Helper()
	const hideCursor = "\x1b[?25l" // each page starts with it
	pages := strings.Count(s.output(), hideCursor)
	s.press(keys...)
	s.until("the page to end", func(screen string) bool {
		select {
		case <-s.closed:
			return true
		default:
			return strings.Count(s.output(), hideCursor) > pages && strings.Contains(screen, "cancel")
		}
	})
}

// next leaves a page with its answers as they stand.
func (s *session) next() { s.Helper(); s.leave(enter) }

func (s *session) ends(code int) string {
	s.Helper()
	select {
	case <-s.closed:
	case <-time.After(20 * time.Second):
		s.Fatalf("still running:\n%s", s.screen())
	}
	_ = s.process.Wait()
	if got := s.process.ProcessState.ExitCode(); got != code {
		s.Fatalf("exit %d, want %d\n%s", got, code, s.screen())
	}
	return s.output()
}

// acceptDefaults presses Enter through whatever the form asks.
func (w *world) acceptDefaults(args ...string) string {
	w.Helper()
	s := w.start(args...)
	for {
		select {
		case <-s.closed:
			return s.ends(0)
		case <-time.After(30 * time.Millisecond):
			_, _ = s.pty.WriteString(enter)
		}
	}
}
