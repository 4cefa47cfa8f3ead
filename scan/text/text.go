// Package text reads other people's files as text, and keeps it from acting on a terminal.
package text

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"
	"unicode"
	"unicode/utf8"
	"unsafe"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxFile is the largest file that is read, transcripts and shell history aside.
const MaxFile = 2 << 20

var errIrregular = errors.New("not a regular file")

// Open opens a regular file, and refuses a FIFO or a device without waiting on it.
func Open(path string) (*os.File, fs.FileInfo, error) {
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, nil, err
	}
	info, err := f.Stat()
	if err == nil && !info.Mode().IsRegular() {
		err = errIrregular
	}
	if err != nil {
		_ = f.Close()
		return nil, nil, err
	}
	return f, info, nil
}

// ErrBinary is for a file that is not text.
var ErrBinary = errors.New("not text")

// ErrUTF16 is for a file with NUL bytes that may yet be text.
var ErrUTF16 = errors.New("not text, or UTF-16 without a byte order mark; save it as UTF-8")

// ReadFile returns a file's text, without a byte order mark, with "\n" line ends and plain spaces.
func ReadFile(path string) (string, error) {
	return new(Buffer).ReadFile(nil, path)
}

// Buffer reads one file after another into the same memory.
type Buffer struct{ data []byte }

// ReadFile is like the function, but its text only lasts until the next call.
// The path starts from folder, unless that is nil. An open folder spares the system the way to it.
func (b *Buffer) ReadFile(folder *os.File, path string) (string, error) {
	data, size, err := readStart(folder, path, func(size int64) []byte {
		if size > MaxFile {
			size = 4 << 10 // enough to tell whether it is text at all
		}
		b.data = slices.Grow(b.data[:0], int(size))
		return b.data[:size]
	})
	if err != nil {
		return "", err
	}
	if len(data) > 0 && data[0] >= utf8.RuneSelf { // it may be a byte order mark
		if data, _, err = transform.Bytes(encoding.BOMOverride(transform.Nop), data); err != nil {
			return "", err
		}
	}
	s := unsafe.String(unsafe.SliceData(data), len(data))
	switch {
	case len(s) > 3 && (s[0] == 0) != (s[1] == 0) && (s[0] == 0) == (s[2] == 0) && (s[1] == 0) == (s[3] == 0):
		return "", ErrUTF16
	case strings.Contains(s, "\x00"):
		return "", ErrBinary
	case size > MaxFile:
		return "", fmt.Errorf("larger than %d MiB", MaxFile>>20)
	}
	for _, pair := range [...][2]string{{"\r\n", "\n"}, {"\r", "\n"}, {"\u00a0", " "}} {
		if strings.IndexByte(s, pair[0][0]) >= 0 {
			s = strings.ReplaceAll(s, pair[0], pair[1])
		}
	}
	return s, nil
}

// ErrEncoding is what Valid reports.
var ErrEncoding = errors.New("not valid UTF-8, so words outside ASCII were not understood; save it as UTF-8")

// Valid returns a text as it is if it is UTF-8. Otherwise no byte outside ASCII
// can be trusted, even where some happen to form a character, and each becomes U+FFFD.
func Valid(s string) (string, error) {
	if utf8.ValidString(s) {
		return s, nil
	}
	var out strings.Builder
	for i := range len(s) {
		if s[i] < utf8.RuneSelf {
			out.WriteByte(s[i])
		} else {
			out.WriteRune(utf8.RuneError)
		}
	}
	return out.String(), ErrEncoding
}

// Warning words a failure to read the file that the user knows as label.
func Warning(label string, err error) string {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return Escape(label + ": " + err.Error())
}

// Missing reports whether err only says that there is no such file.
func Missing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

func hidden(r rune) bool {
	if r < 0x7f {
		return r < ' '
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp, unicode.Variation_Selector,
		unicode.Other_Default_Ignorable_Code_Point)
}

// Clean reports whether s is free of control, invisible and bidi characters.
func Clean(s string) bool {
	for _, r := range s {
		if (r < ' ' || r >= 0x7f) && hidden(r) {
			return false
		}
	}
	return true
}

// Escape spells out the characters that Clean rejects.
func Escape(s string) string { return escape(s, "") }

// EscapeLines is Escape for text whose newlines and tabs are meant.
func EscapeLines(s string) string { return escape(s, "\n\t") }

func escape(s, keep string) string {
	if Clean(s) && utf8.ValidString(s) {
		return s
	}
	var out strings.Builder
	out.Grow(len(s))
	for _, r := range s {
		if hidden(r) && !strings.ContainsRune(keep, r) {
			fmt.Fprintf(&out, `\u%04x`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
