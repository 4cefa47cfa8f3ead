package check

import (
	"fmt"
	"slices"
	"strings"

	"automode-setup/apply"
	"automode-setup/draft/entry"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

func (c *checker) environment() {
	inEffect, parsed := c.entries, map[string]entry.Entry{}
	for _, e := range inEffect.Entries {
		parsed[e.Text] = e
	}
	leftovers := 0
	answers := map[entry.Slot]string{}
	for _, rule := range c.Doc.Rules(apply.Environment) {
		e := parsed[rule]
		c.trust(e, inEffect)
		c.heuristic(e)
		switch {
		case leftover(rule):
			leftovers++
		case e.Unset && slices.ContainsFunc(inEffect.Entries, func(other entry.Entry) bool { return other.Slot == e.Slot && !other.Unset }):
			c.contradiction(quote(rule) + " stands beside an entry that fills its slot")
		case (e.Slot == entry.Organization || e.Slot == entry.Visibility) && !e.Unset && e.Qualifier == "":
			if other := answers[e.Slot]; other != "" && !strings.EqualFold(other, e.Body) {
				c.contradiction(fmt.Sprintf("%s is both %s and %s", e.Slot, quote(other), quote(e.Body)))
			}
			answers[e.Slot] = e.Body
		}
	}
	if leftovers > 0 {
		c.add(Problem{Check: "none-configured", Severity: Warning,
			Message: fmt.Sprintf(`environment has %s saying only "None configured"`, text.Count(leftovers, "line")),
			Cost:    "Such a line adds nothing, and contradicts any real entry in its slot.", Fix: "Remove them.",
			repair: c.rewrite(apply.Environment, without(leftover))})
	}
}

// leftover spares a line that goes on after "None configured", since that may hold facts.
func leftover(rule string) bool {
	return strings.HasSuffix(strings.ToLower(strings.TrimRight(rule, ". ")), "none configured") && entry.Parse(rule).Unset
}

func (c *checker) contradiction(message string) {
	c.add(Problem{Check: "contradiction", Severity: Warning, Message: message,
		Cost: "The classifier has to guess which you meant.", Fix: "Remove or reword one."})
}

func (c *checker) trust(e entry.Entry, inEffect *entry.Index) {
	for _, broad := range e.TooBroad {
		c.add(Problem{Check: "shared-host", Severity: Error, Message: "environment trusts all of " + quote(broad),
			Cost: "Anyone can get an account or a name there, and receive your code.",
			Fix:  "Name your own namespace, tenant or zone instead."})
	}
	for _, denied := range e.Denied {
		if (e.Slot.Trusts() || strings.Contains(e.Body, "trust")) && inEffect.Names(denied) {
			c.contradiction(quote(denied) + " is trusted in one place and not in another")
		}
	}
	// Words alone restate the default; a name or a path pins it.
	if e.Slot == entry.TrustedRepo && !e.Unset && (len(e.Trusted) > 0 && name.MayHold(e.Body) || strings.Contains(e.Body, "/")) {
		c.add(Problem{Check: "pinned-repo", Severity: Warning, Message: quote(e.Text) + " pins one repository",
			Cost: "These settings apply to every project, and the others lose their trust.",
			Fix:  "Remove it: the default is whichever repository is open."})
	}
}

func (c *checker) heuristic(e entry.Entry) {
	if !e.Slot.Sensitive() || e.Unset || e.KeepsHeuristic() {
		return
	}
	c.add(Problem{Check: "drops-heuristic", Severity: Warning, Message: quote(e.Text) + " replaces its slot's default",
		Cost: "Only what it names is protected now.", Fix: fmt.Sprintf("End it with %q.", e.Slot.Heuristic()),
		repair: c.rewrite(apply.Environment, func(rules []string) []string {
			if i := slices.Index(rules, e.Text); i >= 0 {
				rules[i] = strings.TrimRight(e.Text, ". ") + e.Slot.Heuristic()
			}
			return rules
		})})
}
