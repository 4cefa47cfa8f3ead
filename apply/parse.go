package apply

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"unicode/utf8"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
)

// MaxSize is the largest settings file that Claude Code loads.
const MaxSize = 2 << 20

// Encoding is one of those that Claude Code reads.
type Encoding string

// A file is saved in the encoding that it came in.
const (
	UTF8    Encoding = "UTF-8"
	UTF8BOM Encoding = "UTF-8 with a byte order mark"
	UTF16LE Encoding = "UTF-16LE"
)

const utf8BOM = "\xef\xbb\xbf"

var utf16 = unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM)

func decode(data []byte) ([]byte, Encoding) {
	if text, ok := bytes.CutPrefix(data, []byte(utf8BOM)); ok {
		return text, UTF8BOM
	}
	if bytes.HasPrefix(data, []byte("\xff\xfe")) {
		text, _ := utf16.NewDecoder().Bytes(data) // Parse checks the round trip
		return text, UTF16LE
	}
	return data, UTF8
}

func (e Encoding) encode(text []byte) []byte {
	switch e {
	case UTF8BOM:
		return append([]byte(utf8BOM), text...)
	case UTF16LE:
		data, _ := utf16.NewEncoder().Bytes(text) // every character has a UTF-16 form
		return data
	}
	return text
}

// Fault is a reason for Claude Code to ignore a whole file.
type Fault struct {
	Line, Column int
	Cause        string
}

func (f *Fault) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", f.Line, f.Column, f.Cause)
}

func faultAt(text []byte, offset int, cause string) *Fault {
	before := text[:min(offset, len(text))]
	return &Fault{bytes.Count(before, []byte("\n")) + 1, utf8.RuneCount(before[bytes.LastIndexByte(before, '\n')+1:]) + 1, cause}
}

// Parse reads a settings file's bytes. An empty file is an empty object. The
// error is a *Fault; Validate finds the faults of a file that does parse.
func Parse(data []byte) (*Doc, error) {
	if len(data) > MaxSize {
		return nil, &Fault{1, 1, fmt.Sprintf("the file is over the limit of %d bytes", MaxSize)}
	}
	text, encoding := decode(data)
	if bytes.IndexByte(text[:min(len(text), 4)], 0) >= 0 || !bytes.Equal(encoding.encode(text), data) && len(text) > 0 {
		return nil, &Fault{1, 1, "the encoding is neither UTF-8 nor well-formed UTF-16LE with a byte order mark"}
	}
	if len(bytes.Trim(text, " \t\r\n")) == 0 {
		text = []byte("{}\n")
	}
	if err := json.Unmarshal(text, new(json.RawMessage)); err != nil {
		return nil, syntaxFault(text, err)
	}
	root, err := hujson.Parse(text)
	if err != nil {
		return nil, &Fault{1, 1, err.Error()}
	}
	object, ok := root.Value.(*hujson.Object)
	if !ok {
		return nil, faultAt(text, root.StartOffset, "the file must hold one JSON object")
	}
	return &Doc{root: root, original: data, encoding: encoding, style: styleOf(text, object)}, nil
}

// syntaxFault gives the usual accidents their own words.
func syntaxFault(text []byte, err error) *Fault {
	syntax, ok := errors.AsType[*json.SyntaxError](err)
	if !ok || syntax.Error() == "unexpected end of JSON input" {
		return faultAt(text, len(text), "the file ends too early")
	}
	at := max(int(syntax.Offset)-1, 0)
	before := bytes.TrimRight(text[:at], " \t\r\n")
	switch c := text[at]; {
	case c == '/' || c == '#':
		return faultAt(text, at, "a comment, which JSON does not allow")
	case (c == '}' || c == ']') && bytes.HasSuffix(before, []byte(",")):
		return faultAt(text, len(before)-1, "a trailing comma, which JSON does not allow")
	case json.Valid(before):
		return faultAt(text, at, "text after the end of the JSON")
	case bytes.HasPrefix(text[at:], []byte("“")) || bytes.HasPrefix(text[at:], []byte("\u00a0")):
		return faultAt(text, at, "a curly quote or a no-break space, which JSON does not allow here")
	}
	return faultAt(text, at, syntax.Error())
}
