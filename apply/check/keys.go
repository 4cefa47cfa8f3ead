package check

import (
	"fmt"
	"slices"
	"strings"

	"automode-setup/apply"
)

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

func loosely(key string) string {
	return strings.TrimSuffix(separators.Replace(strings.ToLower(key)), "s")
}

// meant maps a key, loosely spelt, to the real one.
var meant = map[string]string{"deny": "soft_deny", "softdeny": "soft_deny", "block": "soft_deny", "harddeny": "hard_deny",
	"allow": "allow", "allowed": "allow", "environment": "environment", "enviroment": "environment", "env": "environment",
	"classifyallshell": "classifyAllShell"}

func (c *checker) keys() {
	if encoding := c.Doc.Encoding(); encoding != apply.UTF8 {
		c.add(Problem{Check: "encoding", Severity: Warning, Message: fmt.Sprintf("the file is saved as %s (it starts with a BOM)", encoding),
			Cost: "Claude Code reads it, but its desktop app is reported not to.", Fix: "Save it as plain UTF-8."})
	}
	const unread = "Claude Code does not read this key, so what is under it has no effect."
	for _, parent := range []string{"", "permissions."} {
		for _, key := range c.Doc.Keys(parent) {
			if loosely(key) == "automode" && parent+key != "autoMode" {
				c.add(Problem{Check: "misspelt-key", Severity: Warning, Message: quote(parent+key) + " is not a setting",
					Cost: unread, Fix: `Move its content to "autoMode", at the top level.`})
			}
		}
	}
	for _, key := range c.Doc.Keys("autoMode") {
		right, path := meant[loosely(key)], "autoMode."+key
		if right == "" || right == key {
			continue
		}
		p := Problem{Check: "misspelt-key", Severity: Warning, Message: quote(path) + " is not a setting",
			Cost: unread, Fix: fmt.Sprintf("Rename it to %q.", right)}
		// Bringing a deny list to life only adds blocks.
		if list := apply.List(right); (list == apply.SoftDeny || list == apply.HardDeny) && c.Doc.OnlyStrings(path) {
			p.repair = func(doc *apply.Doc) {
				doc.SetRules(list, slices.Concat(doc.Rules(list), doc.Strings(path)))
				doc.Delete(path)
			}
		}
		c.add(p)
	}
}

func (c *checker) switches() {
	for _, path := range []string{"disableAutoMode", "permissions.disableAutoMode"} {
		if c.Doc.String(path) == "disable" {
			c.add(Problem{Check: "disabled", Severity: Warning, Message: "auto mode is disabled by " + path,
				Cost: "None of the autoMode lists is used.", Fix: "Remove that key, if you want auto mode."})
		}
	}
}

func (c *checker) projectKeys() {
	const cost = "Claude Code ignores it in a project, so that a repository cannot grant itself trust."
	if c.Doc.Has("autoMode") {
		c.add(Problem{Check: "project-scope", Severity: Warning, Message: "autoMode is set in project settings",
			Cost: cost, Fix: "Move the entries that you agree with to your user settings."})
	}
	if c.Doc.String("permissions.defaultMode") == "auto" {
		c.add(Problem{Check: "project-scope", Severity: Warning, Message: `defaultMode: "auto" is set in project settings`,
			Cost: cost, Fix: "Set it in your user settings; the edit command can."})
	}
}
