// Package cli is what the commands share: their streams, the flags that choose
// the settings file, and the one way from a change to a write.
//
// A command that writes opens the file with Env.OpenUsable, words its change as
// an apply.Action, and hands both to Env.Save.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"

	"automode-setup/apply"
	"automode-setup/cmd/setup/form"
	"automode-setup/cmd/setup/output"
	"automode-setup/scan"
)

// Env holds the streams, folders and shared flags that every command gets.
type Env struct {
	Program string // as it was run
	In      io.Reader
	Out     *output.Printer
	Form    *form.Terminal // nil if there is nobody to ask

	// These are set once the flags are parsed.
	Paths    apply.Paths
	Settings string // --settings, as it was given
	Managed  bool
}

// NewEnv offers forms if both stdin and stderr are a terminal.
func NewEnv(program string, stdin io.Reader, stdout, stderr io.Writer) *Env {
	e := &Env{Program: program, In: stdin, Out: &output.Printer{Stdout: stdout, Stderr: stderr}}
	if output.IsTerminal(stdin) && output.IsTerminal(stderr) {
		e.Form = form.New(stdin.(*os.File), stderr.(*os.File))
	}
	return e
}

// ScanOptions reads dirs, or else the working directory.
func (e *Env) ScanOptions(dirs []string, since Period, done *atomic.Int64) scan.Options {
	if len(dirs) == 0 {
		dirs = []string{"."}
	}
	return scan.Options{Dirs: dirs, Home: e.Paths.Home, ConfigDir: e.Paths.Config, ManagedDir: e.Paths.Managed, Since: since.Start(), Done: done}
}

// UsageError is a mistake on the command line.
type UsageError struct{ error }

// Usage words a UsageError.
func Usage(format string, args ...any) error { return UsageError{fmt.Errorf(format, args...)} }

// ErrReported fails a command that has already said why.
var ErrReported = errors.New("reported")
