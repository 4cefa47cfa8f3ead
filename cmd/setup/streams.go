package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync/atomic"
	"time"
	"unicode/utf16"

	"golang.org/x/term"
	"mvdan.cc/sh/v3/syntax"

	"automode-setup/cmd/setup/form"
	"automode-setup/scan/text"
)

// streams sends results to stdout and all else to stderr. Everything passes
// through an escape, since much of it is other people's text.
type streams struct {
	terminal *form.Terminal // nil if there is nobody to ask
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

func newStreams() streams {
	if isTerminal(os.Stdin) && isTerminal(os.Stderr) {
		return streams{form.New(os.Stdin, os.Stderr)}
	}
	return streams{}
}

func (streams) print(format string, args ...any) {
	fmt.Println(text.EscapeLines(fmt.Sprintf(format, args...)))
}

func (streams) say(format string, args ...any) {
	fmt.Fprintln(os.Stderr, text.EscapeLines(fmt.Sprintf(format, args...)))
}

func (s streams) warn(warnings ...string) {
	const most = 10
	for i, warning := range warnings {
		if i == most {
			s.say("warning: and %d more; --json lists them all", len(warnings)-most)
			break
		}
		s.say("warning: %s", warning)
	}
}

func (streams) printDiff(diff string) { fmt.Print(form.ColourDiff(os.Stdout, text.EscapeLines(diff))) }

func (streams) printJSON(report any) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(report); err != nil {
		return err
	}
	// JSON allows bidi and C1 characters as they are; a terminal should not get them.
	var out strings.Builder
	out.Grow(encoded.Len())
	for _, r := range encoded.String() {
		if r < 0x7f || text.Clean(string(r)) {
			out.WriteRune(r)
			continue
		}
		for _, unit := range utf16.Encode([]rune{r}) {
			fmt.Fprintf(&out, `\u%04x`, unit)
		}
	}
	_, err := os.Stdout.WriteString(out.String())
	return err
}

// withProgress runs a scan. If that takes over a moment it counts the files on
// the terminal, and it returns as soon as ctx ends.
func withProgress[T any](ctx context.Context, work func(done *atomic.Int64) (T, error)) (T, error) {
	var done atomic.Int64
	var result T
	finished := make(chan error, 1)
	go func() {
		var err error
		result, err = work(&done)
		finished <- err
	}()
	ticks, line := time.NewTicker(200*time.Millisecond), ""
	defer ticks.Stop()
	defer func() {
		if line != "" {
			fmt.Fprint(os.Stderr, "\r", strings.Repeat(" ", len(line)), "\r")
		}
	}()
	for {
		select {
		case err := <-finished:
			return result, err
		case <-ctx.Done():
			var nothing T
			return nothing, ctx.Err()
		case <-ticks.C:
			if isTerminal(os.Stderr) {
				line = "Reading: " + text.Count(int(done.Load()), "file")
				fmt.Fprint(os.Stderr, "\r", line)
			}
		}
	}
}

// commandLine words a command of ours for the user to paste into a shell.
func commandLine(args ...string) string {
	words := []string{shellQuote(os.Args[0])}
	if strings.Contains(os.Args[0], "go-build") {
		words = []string{"go run ./cmd/setup"}
	} else if runtime.GOOS == "windows" && words[0] != os.Args[0] {
		words = []string{"&", words[0]} // or PowerShell takes it for a string
	}
	for _, arg := range args {
		words = append(words, shellQuote(arg))
	}
	return strings.Join(words, " ")
}

var plainInPowerShell = regexp.MustCompile(`^[\w./\\:-]+$`)

func shellQuote(word string) string {
	if runtime.GOOS == "windows" {
		if plainInPowerShell.MatchString(word) {
			return word
		}
		return "'" + strings.ReplaceAll(word, "'", "''") + "'"
	}
	quoted, _ := syntax.Quote(word, syntax.LangBash) // only a NUL fails, and no argument holds one
	return quoted
}

func programName() string { return strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe") }
