package check

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"automode-setup/apply"
	"automode-setup/apply/secret"
	"automode-setup/draft/entry"
)

func (c *checker) defaults(list apply.List) {
	rules := c.Doc.Rules(list)
	on := apply.BuiltInsOn(apply.Merged(c.inEffect, list.Path()))
	lost := "You lose " + list.BuiltIns() + "."
	for _, rule := range rules {
		if apply.MisspeltDefaults(rule) {
			p := Problem{Check: "misspelt-defaults", Severity: Error, Message: fmt.Sprintf(`%s has %s, not "$defaults"`, list, quote(rule)),
				Cost: "It is read as an ordinary entry.", Fix: `Spell it "$defaults".`, repair: c.rewrite(list, without(apply.MisspeltDefaults))}
			if !on {
				p.Cost += " " + lost
			}
			c.add(p)
		}
	}
	if on || len(rules) == 0 || slices.ContainsFunc(rules, apply.MisspeltDefaults) {
		return
	}
	p := Problem{Check: "no-defaults", Severity: Warning, Message: fmt.Sprintf(`%s replaces the built-in list: it lacks "$defaults"`, list),
		Cost: lost, Fix: `Add "$defaults" to the list.`, repair: c.rewrite(list, slices.Clone)}
	if list == apply.SoftDeny || list == apply.HardDeny {
		p.Severity = Error
	}
	c.add(p)
}

var toolPattern = regexp.MustCompile(`^\s*([A-Z]\w+\([^\n]*\)|mcp__[\w*-]+)\s*$|^\s*[A-Z]\w+\([^()]*\*\)`)

func (c *checker) rules(list apply.List) {
	seen := map[string]bool{}
	rules := c.Doc.Rules(list)
	for _, rule := range rules {
		where := fmt.Sprintf("%s has %s", list, quote(rule))
		if secret.In(rule) {
			c.add(Problem{Check: "credential", Severity: Error, Message: where + ", which holds a credential",
				Cost: "Entries are sent to the classifier with every call that it reviews.", Fix: "Take the credential out, and replace it."})
		}
		if seen[rule] {
			c.add(Problem{Check: "duplicate", Severity: Warning, Message: where + " twice",
				Cost: "An edit to one leaves the other in force.", Fix: "Keep one.", repair: c.rewrite(list, unique)})
		}
		seen[rule] = true
		if toolPattern.MatchString(rule) {
			c.add(Problem{Check: "tool-pattern", Severity: Warning, Message: where + ", which is a tool pattern",
				Cost: "These lists are prose for the classifier; nothing matches the pattern.",
				Fix:  "Describe the action in words, or move the pattern under permissions."})
		}
	}
	if list == apply.Allow {
		c.exceptions(apply.WithoutDefaults(rules))
	}
}

func unique(rules []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(rules, func(rule string) bool {
		again := seen[rule]
		seen[rule] = true
		return again
	})
}

func (c *checker) exceptions(allowed []string) {
	blocks := slices.Concat(apply.Merged(c.inEffect, apply.SoftDeny.Path()), apply.Merged(c.inEffect, apply.HardDeny.Path()))
	for _, block := range blocks {
		if slices.ContainsFunc(allowed, func(rule string) bool { return strings.EqualFold(rule, block.Text) }) {
			c.add(Problem{Check: "contradiction", Severity: Warning, Message: quote(block.Text) + " is both allowed and denied",
				Cost: "The classifier has to guess which you meant.", Fix: "Remove one."})
		}
	}
	managed := slices.ContainsFunc(apply.Merged(c.inEffect, apply.SoftDeny.Path()), func(r apply.Rule) bool {
		return r.Scope == apply.Managed && r.Text != entry.Defaults
	})
	if c.Name == apply.User && len(allowed) > 0 && managed {
		c.add(Problem{Check: "overrides-managed", Severity: Warning, Message: "your allow entries stand beside managed soft_deny rules",
			Cost: "An allow entry may override your organisation's rule.",
			Fix:  "Compare them with the show command. What must hold belongs in managed hard_deny or permissions.deny."})
	}
}
