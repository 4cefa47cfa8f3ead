package check

import (
	"slices"

	"automode-setup/apply"
	"automode-setup/apply/secret"
	"automode-setup/scan/text"
)

// toolPattern matches a permission rule with no words around it. With some, the classifier can make sense of it.
var toolPattern = text.LazyRegexp(`^\s*([A-Z]\w+\(([^()\n]|\([^()\n]*\))*\)|mcp__[\w*-]+)\s*$`)

// rules has the checks that apply to every list under autoMode.
func (c *checker) rules(list apply.List) {
	seen := map[string]int{}
	var repeated []string
	for _, rule := range c.Doc.Rules(list) {
		if seen[rule]++; seen[rule] == 2 {
			repeated = append(repeated, inList(list, rule))
		} else if seen[rule] == 1 {
			c.rule(list, rule)
		}
	}
	if len(repeated) > 0 {
		c.rewrite(c.report(Problem{Check: "duplicate", Severity: Warning, Message: "entries are repeated",
			Cost: "An edit to one leaves the other in force.", Fix: "Keep one of each."}, repeated...), list, unique)
	}
}

func (c *checker) rule(list apply.List, rule string) {
	if secret.In(rule) {
		p := Problem{Check: "credential", Severity: Warning, Message: "entries may hold a credential",
			Cost: "Entries are sent to the classifier with every call that it reviews.", Fix: "Take the credential out, and replace it."}
		if secret.Sure(rule) {
			p.Severity, p.Message = Error, "entries hold a credential"
		}
		c.report(p, inList(list, rule))
	}
	if toolPattern().MatchString(rule) {
		c.report(Problem{Check: "tool-pattern", Severity: Warning, Message: "entries are bare tool patterns",
			Cost: "These lists are prose for the classifier; nothing matches the pattern.",
			Fix:  "Describe the action in words, or move the pattern under permissions."}, inList(list, rule))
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

func (c *checker) contradiction(item string) {
	c.report(Problem{Check: "contradiction", Severity: Warning, Message: "entries disagree",
		Cost: "The classifier has to guess which you meant.", Fix: "Remove or reword one of each pair."}, item)
}
