package apply

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/tailscale/hujson"

	"automode-setup/scan/text"
)

// ReminderArguments are what the reminder's hook runs this program with, and how we know that hook among the user's own.
const ReminderArguments = "remind session-start"

var sessionStartPath = []string{"hooks", "SessionStart"}

// Reminder is our SessionStart hook. The zero value stands for none.
type Reminder struct {
	Command string
	Shell   string // "" for Claude Code's default
}

// shellWord is a path, bare or quoted for a shell.
const shellWord = `(?:\$'(?:[^'\\]|\\.)*'|'[^']*'|"(?:[^"\\]|\\.)*"|[^\s'";&|])+`

// ourCommand is the whole of what we write. A command that only holds it is the user's.
var ourCommand = text.LazyRegexp(`^(?:& )?` + shellWord + ` ` + ReminderArguments + `(?: --settings ` + shellWord + `)?; exit 0$`)

func isReminder(hook hujson.Value) bool {
	return ourCommand().MatchString(stringOf(valueOf(&hook, "command")))
}

// Reminder returns the hook that the file holds.
func (d *Doc) Reminder() Reminder {
	for _, group := range elementsOf(d.find(sessionStartPath)) {
		for _, hook := range elementsOf(valueOf(&group, "hooks")) {
			if isReminder(hook) {
				return Reminder{stringOf(valueOf(&hook, "command")), stringOf(valueOf(&hook, "shell"))}
			}
		}
	}
	return Reminder{}
}

// SetReminder adds, replaces or removes our hook, and leaves all others as they are.
func (d *Doc) SetReminder(r Reminder) {
	if d.Reminder() == r {
		return
	}
	if d.Reminder() != (Reminder{}) {
		d.removeReminder()
	}
	if r != (Reminder{}) {
		d.addReminder(r)
	} else if len(elementsOf(d.find(sessionStartPath))) == 0 {
		if d.delete(sessionStartPath); len(d.Keys("hooks")) == 0 {
			d.Delete("hooks")
		}
	}
}

func (d *Doc) removeReminder() {
	d.changed = true
	deleteElements(d.find(sessionStartPath), func(group hujson.Value) bool {
		hooks := valueOf(&group, "hooks")
		if !slices.ContainsFunc(elementsOf(hooks), isReminder) {
			return false
		}
		deleteElements(hooks, isReminder)
		return len(elementsOf(hooks)) == 0
	})
}

func (d *Doc) addReminder(r Reminder) {
	type hook struct {
		Type    string `json:"type"`
		Command string `json:"command"`
		Shell   string `json:"shell,omitempty"`
		Timeout int    `json:"timeout"` // in seconds; the hook gives up long before
	}
	group := literal(struct {
		Matcher string `json:"matcher"`
		Hooks   []hook `json:"hooks"`
	}{"startup", []hook{{"command", r.Command, r.Shell, 5}}})

	v, at := d.findOrCreate(sessionStartPath)
	if kindOf(v) != '[' {
		v.Value = &hujson.Array{}
	}
	array := v.Value.(*hujson.Array)
	var spaces []hujson.Extra
	for _, element := range array.Elements {
		spaces = append(spaces, element.BeforeExtra)
	}
	space, between := d.spacing(spaces, &array.AfterExtra, at)
	if len(spaces) > 0 {
		space = between
	}
	if indent, ownLine := indentOf(space); ownLine {
		var indented bytes.Buffer
		_ = json.Indent(&indented, group, indent, d.style.indent) // it was just encoded
		group = bytes.ReplaceAll(indented.Bytes(), []byte("\n"), []byte(d.style.newline))
	}
	element, _ := hujson.Parse(group)
	element.BeforeExtra = space
	array.Elements = append(array.Elements, element)
}

// undoReminder takes back a change to the hook, unless it has been changed again since.
func (d *Doc) undoReminder(before, after *Doc) {
	if d.Reminder() == after.Reminder() {
		d.SetReminder(before.Reminder())
	}
}
