package apply

import (
	"cmp"
	"fmt"
	"slices"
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
	return firstElement(v, func(element *hujson.Value) bool { return kindOf(element) != '"' })
}}

// firstElement returns the first wrong element of a list, or v if it is no list.
func firstElement(v *hujson.Value, wrong func(*hujson.Value) bool) *hujson.Value {
	if kindOf(v) != '[' {
		return v
	}
	for _, element := range elementsOf(v) {
		if wrong(&element) {
			return &element
		}
	}
	return nil
}

// shapeAt gives the shape of the values at some paths, which spaces separate.
type shapeAt struct {
	paths string
	shape
}

// editedShapes are those of the keys that we edit.
var editedShapes = []shapeAt{
	{"autoMode permissions", ofKind("an object", "{")},
	{"autoMode.environment autoMode.allow autoMode.soft_deny autoMode.hard_deny", stringList},
	{"autoMode.classifyAllShell", ofKind("true or false", "tf")},
	{"permissions.allow permissions.deny permissions.ask", ofKind("a list", "[")},
}

// commonShapes stand in when Claude Code cannot be asked. They are a few common
// mistakes and not its schema. The conformance test confirms each both ways.
var commonShapes = []shapeAt{
	{"env statusLine enabledPlugins sandbox", ofKind("an object", "{")},
	{"permissions.additionalDirectories fallbackModel", stringList},
	{"includeCoAuthoredBy alwaysThinkingEnabled enableAllProjectMcpServers disableAllHooks sandbox.enabled", ofKind("true or false", "tf")},
	{"model apiKeyHelper outputStyle language $schema", ofKind("a string", `"`)},
	{"permissions.defaultMode", oneOf("default", "manual", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions")},
	{"disableAutoMode permissions.disableAutoMode permissions.disableBypassPermissionsMode", oneOf("disable")},
	{"hooks.PreToolUse", shape{`a list of objects that each have "hooks"`, func(v *hujson.Value) *hujson.Value {
		if kindOf(v) == 'n' {
			return nil
		}
		return firstElement(v, func(element *hujson.Value) bool { return member(element, "hooks") == nil })
	}}},
}

// Validate returns the first *Fault that we know of ourselves for which Claude
// Code would ignore the file as it was parsed, or nil. Judge finds them all.
func (d *Doc) Validate() error { return cmp.Or(d.validateEdited(), d.validate(commonShapes)) }

func (d *Doc) validateEdited() error { return d.validate(editedShapes) }

func (d *Doc) validate(rules []shapeAt) error {
	for _, row := range rules {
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

// uncheckedKeys returns the top-level keys under which Validate may miss a fault.
func (d *Doc) uncheckedKeys() []string {
	var known []string
	for _, row := range slices.Concat(editedShapes, commonShapes) {
		known = append(known, strings.Fields(row.paths)...)
	}
	return slices.DeleteFunc(keysOf(&d.root), func(key string) bool {
		unknown := func(inner string) bool { return !slices.Contains(known, key+"."+inner) }
		// Any variable loads, and a status line needs keys that may be missing.
		return key == "env" || key != "statusLine" && slices.Contains(known, key) && !slices.ContainsFunc(d.Keys(key), unknown)
	})
}
