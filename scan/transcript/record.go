package transcript

import (
	"time"
	"unsafe"

	"automode-setup/scan/name"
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

type toolUse struct{ id, tool, input string }

// inputs names the one field that is read for each tool.
var inputs = map[string]string{"Bash": `"command"`, "PowerShell": `"command"`, "Monitor": `"command"`, "WebFetch": `"url"`}

// parseRecord returns nothing for a half-written line or another type of record.
func parseRecord(line []byte) (r record) {
	var kind, message, cwd, timestamp, denial, decision string
	whole := members(unsafe.String(unsafe.SliceData(line), len(line)), func(key, value string) bool { // spares a copy of every line
		switch key {
		case `"type"`:
			kind = value
		case `"message"`:
			message = value
		case `"cwd"`:
			cwd = value
		case `"timestamp"`:
			timestamp = value
		case `"toolDenialKind"`:
			denial = decode(value)
		case `"permissionDecision"`:
			decision = value
		}
		return true
	})
	switch {
	case whole && kind == `"assistant"`:
		r.cwd, r.calls = decode(cwd), toolUses(member(message, `"content"`))
		r.time, _ = time.Parse(time.RFC3339, decode(timestamp))
	case whole && kind == `"user"` && denial != "":
		members(member(message, `"content"`), func(_, block string) bool {
			if id := decode(member(block, `"tool_use_id"`)); id != "" {
				r.refused = append(r.refused, id)
			}
			return true
		})
		r.blocked = denial == "automode-blocked"
		if category := decode(member(decision, `"classifierCategory"`)); name.Word(category) {
			r.category = category
		}
	}
	return r
}

func toolUses(content string) (calls []toolUse) {
	members(content, func(_, block string) bool {
		var kind, id, tool, input string
		members(block, func(key, value string) bool {
			switch key {
			case `"type"`:
				kind = value
			case `"id"`:
				id = value
			case `"name"`:
				tool = decode(value)
			case `"input"`:
				input = value
			}
			return true
		})
		if field := inputs[tool]; field != "" && kind == `"tool_use"` {
			calls = append(calls, toolUse{decode(id), tool, decode(member(input, field))})
		}
		return true
	})
	return calls
}
