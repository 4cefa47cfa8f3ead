package check

import (
	"fmt"
	"slices"
	"strings"

	"automode-setup/apply"
	"automode-setup/draft/entry"
	"automode-setup/draft/memory"
	"automode-setup/draft/tidy"
	"automode-setup/scan/name"
)

func (c *checker) environment() {
	here := memory.Set(c.Doc.Rules(apply.Environment))
	var own []entry.Entry // this file's, once each
	filled, kept := map[entry.Slot]bool{}, map[entry.Slot]bool{}
	for _, e := range c.entries.Entries {
		if here[e.Text] {
			own, here[e.Text] = append(own, e), false
		}
		filled[e.Slot] = filled[e.Slot] || !e.Unset
		kept[e.Slot] = kept[e.Slot] || e.Slot.Sensitive() && !e.Unset && e.KeepsHeuristic()
	}
	for _, e := range own {
		c.trust(e)
	}
	c.placeholders(own, filled)
	c.heuristics(own, kept)
	c.conflictingAnswers(own)
	c.furtherOrganisations(own)
}

// placeholder holds for a line that says "None configured" and nothing more.
func placeholder(e entry.Entry) bool {
	return e.Slot != "" && strings.EqualFold(strings.TrimRight(e.Body, ". "), "none configured")
}

// placeholders finds "None configured" in a slot that another entry fills. In an empty slot it is Claude Code's
// own default.
func (c *checker) placeholders(own []entry.Entry, filled map[entry.Slot]bool) {
	var outdated, slots []string
	for _, e := range own {
		if placeholder(e) && filled[e.Slot] {
			outdated, slots = append(outdated, e.Text), append(slots, string(e.Slot))
		}
	}
	if len(outdated) > 0 {
		p := c.report(Problem{Check: "none-configured", Severity: Warning, Message: `lines say "None configured" of slots that other entries fill`,
			Cost: "They contradict those entries.", Fix: "Remove them."}, slots...)
		c.rewrite(p, apply.Environment, func(rules []string) []string { return apply.Minus(rules, outdated) })
	}
}

// heuristics finds sensitivity entries that replace their slot's default. The repair restates it in a new entry,
// and leaves the user's line alone.
func (c *checker) heuristics(own []entry.Entry, kept map[entry.Slot]bool) {
	for _, e := range own {
		if !e.Slot.Sensitive() || e.Unset || kept[e.Slot] {
			continue
		}
		kept[e.Slot] = true
		restated := string(e.Slot) + ": also " + strings.TrimPrefix(e.Slot.Heuristic(), ", in addition to ")
		p := c.report(Problem{Check: "drops-heuristic", Severity: Warning, Message: "sensitivity entries replace their slot's default",
			Cost: "Only what they name is protected now, and no longer whatever looks like production or personal data.",
			Fix:  "Restate the default in an entry of its own."}, quote(e.Text))
		c.rewrite(p, apply.Environment, func(rules []string) []string { return append(rules, restated) })
	}
}

// conflictingAnswers finds two different answers to a question that has one.
func (c *checker) conflictingAnswers(own []entry.Entry) {
	first := map[entry.Slot]string{}
	for _, e := range own {
		answer := strings.ToLower(strings.TrimRight(e.Body, ". "))
		// A longer text may well say which repositories or which work it is about.
		plain := e.Slot == entry.Organization && len(strings.Fields(answer)) <= 3 || e.Slot == entry.Visibility && (answer == "public" || answer == "private")
		switch other := first[e.Slot]; {
		case !plain || e.Unset || e.Qualifier != "":
		case other == "":
			first[e.Slot] = answer
		case !strings.Contains(other, answer) && !strings.Contains(answer, other):
			c.contradiction(fmt.Sprintf("%s is both %s and %s", e.Slot, quote(other), quote(answer)))
		}
	}
}

// furtherOrganisations finds "no additional orgs" beside an entry that trusts one.
func (c *checker) furtherOrganisations(own []entry.Entry) {
	closed := func(e entry.Entry) bool {
		return e.Slot == entry.SourceControl && strings.Contains(strings.ToLower(e.Body), "no additional org")
	}
	if !slices.ContainsFunc(own, closed) {
		return
	}
	for _, e := range c.entries.Entries {
		for _, value := range e.Trusted {
			if !closed(e) && (e.Slot == entry.SourceControl && strings.Contains(value, ".") || e.Slot == "" && entry.NameOf(value).Kind == name.Namespace) {
				c.contradiction(`Source control says "no additional orgs", and another entry trusts ` + shorten(value))
				return
			}
		}
	}
}

func (c *checker) trust(e entry.Entry) {
	if len(e.TooBroad) > 0 {
		c.report(Problem{Check: "shared-host", Severity: Error, Message: "environment trusts the whole of a shared host",
			Cost: "Anyone can get an account or a name there, and receive your code.",
			Fix:  "Name your own namespace, tenant or zone instead."}, shorten(strings.Join(unique(slices.Clone(e.TooBroad)), ", "))+", in "+quote(e.Text))
	}
	if len(e.Denied) > 0 && (e.Slot.Trusts() || strings.Contains(strings.ToLower(e.Body), "trust")) {
		for _, denied := range unique(slices.Clone(e.Denied)) {
			if c.entries.Names(denied) {
				c.contradiction(quote(denied) + " is trusted in one place and not in another")
			}
		}
	}
	if tidy.Pins(e) {
		c.report(Problem{Check: "pinned-repo", Severity: Warning, Message: "Trusted repo names a particular repository",
			Cost: "These settings apply to every project, and the others lose their trust.",
			Fix:  "Remove it: the default is whichever repository is open. Source control can trust a whole account."}, quote(e.Text))
	}
}
