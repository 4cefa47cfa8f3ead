package transcript

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
)

const (
	bufferSize = 256 << 10 // stays in the processor's cache between the read and the search
	maxString  = 256 << 10 // of a string in a line that outgrows the buffer
	maxRecord  = 8 << 20   // of such a line, once its strings are cut
)

// Text inside a JSON string has its quotes escaped, so a quoted record never
// matches these. Each starts with a rare byte, which makes the search fast.
var (
	callNeedle   = []byte(`_use"`) // ends "tool_use"
	denialNeedle = []byte(`Kind"`) // ends "toolDenialKind"
	userMessage  = []byte(`{"role":"user"`)
)

const needleLength = 5

var errLongRecord = errors.New("a record is too large")

// span is where a line is in its file.
type span struct{ start, end int64 }

// eachCandidateLine calls visit with each line that holds a needle, in bounded memory.
// The line is only valid during the call.
func eachCandidateLine(ctx context.Context, f io.ReaderAt, buffer []byte, visit func(line []byte, at span)) (skipped error) {
	for offset := int64(0); ctx.Err() == nil; {
		n, err := f.ReadAt(buffer, offset)
		last := errors.Is(err, io.EOF)
		if err != nil && !last {
			return err
		}
		start := offset
		for line := range bytes.Lines(buffer[:n]) {
			if !last && line[len(line)-1] != '\n' {
				break // it is read again, at the start of the next round
			}
			at := span{offset, offset + int64(len(line))}
			if offset = at.end; hasCall(line) || bytes.Contains(line, denialNeedle) {
				visit(line, at)
			}
		}
		if last {
			break
		} else if offset > start {
			continue
		}
		end, matched, err := skipLine(f, buffer, offset)
		if err != nil {
			return err
		}
		if matched {
			if line, ok := shorten(io.NewSectionReader(f, offset, end-offset)); ok {
				visit(line, span{offset, end})
			} else {
				skipped = errLongRecord
			}
		}
		offset = end
	}
	return skipped
}

// hasCall may say yes in error, since the line is parsed afterwards.
func hasCall(line []byte) bool {
	// Most bytes are tool output, in records that say early on that they are the user's.
	if i := bytes.Index(line[:min(len(line), 256)], userMessage); i >= 0 {
		line = line[:i]
	}
	for {
		before, after, found := bytes.Cut(line, callNeedle)
		if !found || bytes.HasSuffix(before, []byte(`"tool`)) && !bytes.HasSuffix(before, []byte(`"stop_reason":"tool`)) {
			return found
		}
		line = after
	}
}

// skipLine finds the end of a line longer than the buffer, which holds its
// start, and whether a needle is in it.
func skipLine(f io.ReaderAt, buffer []byte, offset int64) (end int64, matched bool, err error) {
	for n := len(buffer); ; {
		part, _, found := bytes.Cut(buffer[:n], []byte("\n"))
		matched = matched || bytes.Contains(part, callNeedle) || bytes.Contains(part, denialNeedle)
		if found || n < len(buffer) {
			return offset + int64(len(part)), matched, nil
		}
		offset += int64(n - needleLength) // a needle may straddle two reads
		if n, err = f.ReadAt(buffer, offset); err != nil && !errors.Is(err, io.EOF) {
			return 0, false, err
		}
	}
}

// shorten copies a JSON line with the tail of each long string replaced by "$",
// which no name holds, so that a cut never makes one.
func shorten(line io.Reader) (short []byte, ok bool) {
	in := bufio.NewReaderSize(line, 64<<10)
	inString, start, backslashes := false, 0, 0
	for len(short) <= maxRecord {
		part, err := in.ReadSlice('"')
		quoted := err == nil
		if quoted {
			part = part[:len(part)-1]
		}
		if trailing := len(part) - len(bytes.TrimRight(part, `\`)); trailing == len(part) {
			backslashes += trailing
		} else {
			backslashes = trailing
		}
		closes := quoted && backslashes%2 == 0
		full := inString && len(short)-start > maxString
		if !full {
			short = append(short, part...)
		} else if closes {
			short = append(cutEscape(short[:start+maxString], start), '$')
		}
		if closes || quoted && !full {
			short = append(short, '"')
		}
		if closes {
			inString, start = !inString, len(short)
		}
		if quoted {
			backslashes = 0
		} else if !errors.Is(err, bufio.ErrBufferFull) {
			return short, true
		}
	}
	return nil, false
}

// cutEscape drops an escape sequence that the end of s may have cut in half.
func cutEscape(s []byte, start int) []byte {
	tail := len(s) - len(`\u0000`)
	if i := bytes.LastIndexByte(s[tail:], '\\'); i >= 0 {
		return s[:start+len(bytes.TrimRight(s[start:tail+i], `\`))]
	}
	return s
}
