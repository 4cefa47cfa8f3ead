// Package output prints. Results go to stdout and all else to stderr.
// Everything passes through an escape, since much of it is other people's text.
package output

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode/utf16"

	"golang.org/x/term"

	"automode-setup/scan/text"
)

// Printer writes to the streams that a command was handed.
type Printer struct{ Stdout, Stderr io.Writer }

// IsTerminal reports whether a stream is one.
func IsTerminal(stream any) bool {
	f, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(f.Fd()))
}

// Print prints a line of the result, on stdout.
func (p *Printer) Print(format string, args ...any) {
	fmt.Fprintln(p.Stdout, text.EscapeLines(fmt.Sprintf(format, args...)))
}

// Say prints a line for the user, on stderr.
func (p *Printer) Say(format string, args ...any) {
	fmt.Fprintln(p.Stderr, text.EscapeLines(fmt.Sprintf(format, args...)))
}

// Explain is Say for prose: on a terminal it wraps at spaces. A command to paste must not go through it.
func (p *Printer) Explain(format string, args ...any) {
	prose := fmt.Sprintf(format, args...)
	if IsTerminal(p.Stderr) {
		width, _ := Size(p.Stderr)
		prose = strings.Join(Wrap(prose, width, "  "), "\n")
	}
	p.Say("%s", prose)
}

// Warn says the first few warnings, and counts the rest.
func (p *Printer) Warn(warnings ...string) {
	const most = 10
	for i, warning := range warnings {
		if i == most {
			p.Say("warning: and %d more; --json lists them all", len(warnings)-most)
			break
		}
		p.Explain("warning: %s", warning)
	}
}

// JSON prints a report on stdout.
func (p *Printer) JSON(report any) error {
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
	_, err := io.WriteString(p.Stdout, out.String())
	return err
}
