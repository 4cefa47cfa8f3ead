package transcript

import (
	"time"
	"unsafe"

	"github.com/tidwall/gjson"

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
var inputs = map[string]string{"Bash": "command", "PowerShell": "command", "Monitor": "command", "WebFetch": "url"}

// parseRecord returns nothing for a half-written line or another type of record.
func parseRecord(line []byte) (r record) {
	json := unsafe.String(unsafe.SliceData(line), len(line)) // spares a copy of every line
	// Get steps over the values that it is not asked for, so user text and tool
	// output are never decoded.
	switch gjson.Get(json, "type").Str {
	case "assistant":
		if r.calls = toolUses(gjson.Get(json, "message.content")); len(r.calls) == 0 {
			break
		}
		r.cwd = gjson.Get(json, "cwd").Str
		r.time, _ = time.Parse(time.RFC3339, gjson.Get(json, "timestamp").Str)
	case "user":
		denial := gjson.Get(json, "toolDenialKind").Str
		if denial == "" {
			break
		}
		for _, id := range gjson.Get(json, "message.content.#.tool_use_id").Array() {
			r.refused = append(r.refused, id.Str)
		}
		r.blocked = denial == "automode-blocked"
		if category := gjson.Get(json, "permissionDecision.classifierCategory").Str; name.Word(category) {
			r.category = category
		}
	}
	if len(r.calls)+len(r.refused) == 0 || !gjson.Valid(json) {
		return record{}
	}
	return r
}

func toolUses(content gjson.Result) (calls []toolUse) {
	content.ForEach(func(_, block gjson.Result) bool {
		if tool := block.Get("name").Str; inputs[tool] != "" && block.Get("type").Str == "tool_use" {
			calls = append(calls, toolUse{block.Get("id").Str, tool, block.Get("input").Get(inputs[tool]).Str})
		}
		return true
	})
	return calls
}
