package transcript

import (
	"time"
	"unsafe"
)

// record is all that is ever taken from a line. Its strings may point into the
// line, so whatever is kept must be copied.
type record struct {
	cwd   string
	time  time.Time
	calls []toolUse // from an assistant record

	refused  []string // from a user record: the ids of calls that never ran
	blocked  bool     // by the classifier, rather than a rule, an outage or the user
	category string
}

// toolUse is one call. Its input is a shell tool's command or WebFetch's URL; of
// any other tool, only the name is taken.
type toolUse struct{ id, tool, input string }

func (u toolUse) isShell() bool {
	return u.tool == "Bash" || u.tool == "PowerShell" || u.tool == "Monitor"
}

// contentBlock is the raw text of the few fields of a content block that we may need.
type contentBlock struct{ kind, id, tool, command, url, resultOf string }

// parseRecord returns nothing for a half-written line or another type of record. It may use room for the calls.
func parseRecord(line []byte, room []toolUse) (r record) {
	r.calls = room[:0]
	c := cursor{json: unsafe.String(unsafe.SliceData(line), len(line))} // spares a copy of every line
	var kind, cwd, timestamp, denial, category string
	blocks := make([]contentBlock, 0, 2)
	c.each('{', func(key string) {
		switch key {
		case `"type"`:
			kind = c.value()
		case `"cwd"`:
			cwd = c.value()
		case `"timestamp"`:
			timestamp = c.value()
		case `"toolDenialKind"`:
			denial = decode(c.value())
		case `"permissionDecision"`:
			c.member(`"classifierCategory"`, func() { category = decode(c.value()) })
		case `"message"`:
			c.member(`"content"`, func() { c.each('[', func(string) { blocks = append(blocks, c.contentBlock()) }) })
		}
	})
	if c.broken || c.peek() != 0 {
		return r
	}
	for _, b := range blocks {
		if kind == `"user"` && denial != "" && b.resultOf != "" {
			r.refused = append(r.refused, decode(b.resultOf))
		} else if kind == `"assistant"` && b.kind == `"tool_use"` {
			r.calls = append(r.calls, b.toolUse())
		}
	}
	if len(r.calls) > 0 {
		r.cwd = decode(cwd)
		r.time, _ = time.Parse(time.RFC3339, decode(timestamp))
	}
	r.blocked, r.category = denial == "automode-blocked", category
	return r
}

func (b contentBlock) toolUse() toolUse {
	use := toolUse{id: decode(b.id), tool: decode(b.tool)}
	if use.isShell() {
		use.input = decode(b.command)
	} else if use.tool == "WebFetch" {
		use.input = decode(b.url)
	}
	return use
}

// member calls take before the value of one key of an object.
func (c *cursor) member(wanted string, take func()) {
	c.each('{', func(key string) {
		if key == wanted {
			take()
		}
	})
}

func (c *cursor) contentBlock() (b contentBlock) {
	c.each('{', func(key string) {
		switch key {
		case `"type"`:
			b.kind = c.value()
		case `"id"`:
			b.id = c.value()
		case `"name"`:
			b.tool = c.value()
		case `"tool_use_id"`:
			b.resultOf = c.value()
		case `"input"`:
			c.each('{', func(key string) {
				switch key {
				case `"command"`:
					b.command = c.value()
				case `"url"`:
					b.url = c.value()
				}
			})
		}
	})
	return b
}
