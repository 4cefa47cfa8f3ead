package transcript

import (
	"encoding/binary"
	"math/bits"
	"strings"

	"github.com/tidwall/gjson"

	"automode-setup/scan/text"
)

// cursor walks one line of JSON in a single pass. It decodes nothing, so user
// text and tool output are only stepped over.
type cursor struct {
	json   string
	at     int
	broken bool // as a half-written line is
}

// peek returns the next byte that is not white space, or 0 at the end.
func (c *cursor) peek() byte {
	for ; c.at < len(c.json); c.at++ {
		if b := c.json[c.at]; b > ' ' {
			return b
		}
	}
	return 0
}

// each calls visit before every value of an object or array, with its key in
// quotes. A value that visit does not take is skipped, and so is anything that
// does not start with open.
func (c *cursor) each(open byte, visit func(key string)) {
	if c.peek() != open {
		c.value()
		return
	}
	closer := open + 2 // in ASCII, for both pairs of brackets
	if c.at++; c.peek() == closer {
		c.at++
		return
	}
	for !c.broken {
		key := ""
		if open == '{' {
			key = c.value()
			c.expect(':')
		}
		before := c.at
		if visit(key); c.at == before {
			c.value()
		}
		if c.peek() != ',' {
			break
		}
		c.at++
	}
	c.expect(closer)
}

func (c *cursor) expect(b byte) {
	if c.peek() == b {
		c.at++
	} else {
		c.broken = true
	}
}

// value takes the next value as it is written.
func (c *cursor) value() string {
	first := c.peek()
	json, start := c.json, c.at
	if first == '"' {
		c.at = min(stringEnd(json, start)+1, len(json))
		return json[start:c.at]
	}
	depth, i := 0, start
	for ; i < len(json); i++ {
		switch b := json[i]; {
		case !structural[b]:
		case b == '"':
			i = stringEnd(json, i)
		case b == '{' || b == '[':
			depth++
		case depth == 0:
			c.at = i
			return json[start:i]
		case b != ',':
			depth--
		}
	}
	c.at, c.broken = len(json), true
	return ""
}

var structural = text.Bytes(`"{}[],`)

// stringEnd finds the quote that closes the one at open.
func stringEnd(json string, open int) int {
	for at := open + 1; ; at++ {
		i := indexQuote(json[at:])
		if i < 0 {
			return len(json)
		}
		at += i
		escapes := 0
		for json[at-1-escapes] == '\\' {
			escapes++
		}
		if escapes%2 == 0 {
			return at
		}
	}
}

// indexQuote finds the next quote. It tests the first 48 bytes itself, eight at a time, since most strings end
// before a call to strings.IndexByte would pay off.
func indexQuote(s string) int {
	const ones, quotes = 0x0101010101010101, 0x2222222222222222
	at := 0
	for ; at < 48 && at+8 <= len(s); at += 8 {
		word := binary.LittleEndian.Uint64([]byte(s[at:at+8])) ^ quotes
		if zeros := (word - ones) &^ word & (ones << 7); zeros != 0 {
			return at + bits.TrailingZeros64(zeros)/8
		}
	}
	if i := strings.IndexByte(s[at:], '"'); i >= 0 {
		return at + i
	}
	return -1
}

// decode gives the text of a raw string, or "" for any other value.
func decode(raw string) string {
	if len(raw) >= 2 && raw[0] == '"' && strings.IndexByte(raw, '\\') < 0 {
		return raw[1 : len(raw)-1]
	}
	return gjson.Parse(raw).Str
}
