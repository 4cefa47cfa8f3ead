package apply

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
)

// shape is what a key must hold. test returns the offending value, or nil.
type shape struct {
	want string
	test func(*hujson.Value) *hujson.Value
}

func holds(want string, ok func(*hujson.Value) bool) shape {
	return shape{want, func(v *hujson.Value) *hujson.Value {
		if ok(v) {
			return nil
		}
		return v
	}}
}

func ofKind(want, kinds string) shape {
	return holds(want, func(v *hujson.Value) bool { return strings.IndexByte(kinds, byte(kindOf(v))) >= 0 })
}

func oneOf(values ...string) shape {
	return holds("one of: "+strings.Join(values, ", "), func(v *hujson.Value) bool { return slices.Contains(values, stringOf(v)) })
}

var stringList = shape{"a list of strings", func(v *hujson.Value) *hujson.Value {
	if kindOf(v) != '[' {
		return v
	}
	for _, element := range v.Value.(*hujson.Array).Elements {
		if kindOf(&element) != '"' {
			return &element
		}
	}
	return nil
}}

// shapes lists the common keys whose wrong type makes Claude Code drop the
// whole file. The conformance test checks each against the real program.
var shapes = []struct {
	paths string
	shape
}{
	{"autoMode env permissions statusLine enabledPlugins sandbox attribution", ofKind("an object", "{")},
	{"autoMode.environment autoMode.allow autoMode.soft_deny autoMode.hard_deny permissions.additionalDirectories", stringList},
	{"permissions.allow permissions.deny permissions.ask hooks.PreToolUse", ofKind("a list", "[")},
	{"autoMode.classifyAllShell includeCoAuthoredBy alwaysThinkingEnabled enableAllProjectMcpServers disableAllHooks",
		ofKind("true or false", "tf")},
	{"model apiKeyHelper outputStyle language $schema", ofKind("a string", `"`)},
	{"permissions.defaultMode", oneOf("default", "manual", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions")},
	{"disableAutoMode permissions.disableAutoMode permissions.disableBypassPermissionsMode", oneOf("disable")},
	{"statusLine", holds(`an object with "type" and "command"`, func(v *hujson.Value) bool {
		return member(v, "type") != nil && member(v, "command") != nil
	})},
	{"cleanupPeriodDays", holds("a whole number above 0", func(v *hujson.Value) bool {
		if kindOf(v) != '0' {
			return false
		}
		days, _ := strconv.ParseFloat(string(v.Value.(hujson.Literal)), 64)
		return days >= 1 && days == float64(int64(days))
	})},
}

// Validate returns the first *Fault for which Claude Code would ignore the
// file as it was parsed, or nil.
func (d *Doc) Validate() error {
	for _, row := range shapes {
		for path := range strings.FieldsSeq(row.paths) {
			if v := d.find(split(path)); v != nil {
				if wrong := row.test(v); wrong != nil {
					return faultAt(d.root.Pack(), wrong.StartOffset, fmt.Sprintf("%s must be %s", path, row.want))
				}
			}
		}
	}
	return nil
}
