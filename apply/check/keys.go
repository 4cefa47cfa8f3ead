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

// keysByLooseSpelling maps a key, loosely spelt, to the real one.
var keysByLooseSpelling = map[string]string{"deny": "soft_deny", "softdeny": "soft_deny", "block": "soft_deny", "harddeny": "hard_deny",
	"allow": "allow", "allowed": "allow", "environment": "environment", "enviroment": "environment", "env": "environment",
	"classifyallshell": "classifyAllShell"}

func (c *checker) keys() {
	if encoding := c.Doc.Encoding(); encoding != apply.UTF8 {
		c.report(Problem{Check: "encoding", Severity: Warning, Message: fmt.Sprintf("the file is saved as %s (it starts with a BOM)", encoding),
			Cost: "Claude Code reads it, but its desktop app is reported not to.", Fix: "Save it as plain UTF-8."})
	}
	misspelt := Problem{Check: "misspelt-key", Severity: Warning, Message: "keys are not settings",
		Cost: "Claude Code does not read them, so what is under them has no effect.", Fix: "Rename each as shown."}
	for _, parent := range []string{"", "permissions."} {
		for _, key := range c.Doc.Keys(parent) {
			if loosely(key) == "automode" && parent+key != "autoMode" {
				c.report(misspelt, quote(parent+key)+` should be "autoMode", at the top level`)
			}
		}
	}
	for _, key := range c.Doc.Keys("autoMode") {
		right, path := keysByLooseSpelling[loosely(key)], "autoMode."+key
		if right == "" || right == key {
			continue
		}
		p := c.report(misspelt, fmt.Sprintf("%s should be %q", quote(path), right))
		// Renaming is safe for a deny list, since that only adds blocks.
		if list := apply.List(right); (list == apply.SoftDeny || list == apply.HardDeny) && c.Doc.OnlyStrings(path) {
			p.repairs = append(p.repairs, func(doc *apply.Doc) {
				doc.SetRules(list, slices.Concat(doc.Rules(list), doc.Strings(path)))
				doc.Delete(path)
			})
		}
	}
}

func (c *checker) switches() {
	for _, path := range []string{"disableAutoMode", "permissions.disableAutoMode"} {
		if c.Doc.String(path) == "disable" {
			c.report(Problem{Check: "disabled", Severity: Warning, Message: "auto mode is disabled by " + path,
				Cost: "None of the autoMode lists is used.", Fix: "Remove that key, if you want auto mode."})
		}
	}
}

func (c *checker) projectKeys() {
	const cost = "Claude Code ignores it in a project, so that a repository cannot grant itself trust."
	if c.Doc.Has("autoMode") {
		c.report(Problem{Check: "project-scope", Severity: Warning, Message: "autoMode is set in project settings",
			Cost: cost, Fix: "Move the entries that you agree with to your user settings."})
	}
	if c.Doc.String(apply.DefaultModePath) == "auto" {
		c.report(Problem{Check: "project-scope", Severity: Warning, Message: `defaultMode: "auto" is set in project settings`,
			Cost: cost, Fix: "Set it in your user settings; the edit command can."})
	}
}
