package check

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"automode-setup/apply"
	"automode-setup/draft/denial"
	"automode-setup/draft/entry"
	"automode-setup/draft/memory"
)

// ruleLists are the lists whose built-in entries are rules with titles.
var ruleLists = []apply.List{apply.HardDeny, apply.SoftDeny, apply.Allow}

// Titles returns those of a list's built-in rules in Claude Code 2.1.358, for when it cannot be asked.
func Titles(list apply.List) []string {
	const hard = "Data Exfiltration"
	switch list {
	case apply.HardDeny:
		return []string{hard}
	case apply.SoftDeny:
		return apply.Minus(denial.Titles(), []string{hard})
	case apply.Allow:
		return []string{"Browser Trusted Navigation", "CLAUDE.md Content", "Claude Code Scheduling", "Declared Dependencies",
			"Git Push Destination", "Local Operations", "Memory Directory", "Multi-Agent Coordination", "Read-Only Operations",
			"Security Discussion", "Session-Created Job Cleanup", "Standard Credentials", "Test Artifacts", "Toolchain Bootstrap",
			"Transient Retry", "Trusted Internal Infra (Data Flow)"}
	}
	return nil
}

var builtInExceptions = sync.OnceValue(func() map[string]bool { return memory.Set(Titles(apply.Allow)) })

// titleOf returns the words before a rule's colon or its bracketed note, if they are few enough to be a title.
func titleOf(rule string) string {
	end := strings.IndexAny(rule, ":[")
	if end < 0 || end > 50 {
		return ""
	}
	return strings.Trim(rule[:end], "-* ")
}

// hasNote holds for the form of today's built-in soft_deny rules, which say in brackets what clears them.
func hasNote(rule string) bool { return strings.Contains(rule[:min(len(rule), 80)], " [named") }

func (c *checker) titles(list apply.List) []string {
	if len(c.input.builtIns[list]) == 0 {
		return Titles(list)
	}
	return titlesOf(c.input.builtIns[list])
}

func titlesOf(rules []string) (titles []string) {
	for _, rule := range rules {
		titles = append(titles, titleOf(rule))
	}
	return titles
}

// missing names the built-in entries that have no counterpart in a list as it is in effect.
func (c *checker) missing(list apply.List) (names []string, all int) {
	if list != apply.Environment {
		titles := c.titles(list)
		return apply.Minus(titles, titlesOf(apply.MergedTexts(c.inEffect, list))), len(titles)
	}
	// The other slots only say "None configured", so nothing is lost with them.
	slots := []entry.Slot{entry.TrustedRepo, entry.SourceControl, entry.Visibility, entry.Containment, entry.SensitiveData, entry.SensitiveTargets, entry.IaCScopes}
	for _, slot := range slots {
		if !slices.ContainsFunc(c.entries.Entries, func(e entry.Entry) bool { return e.Slot == slot && (!e.Unset || !slot.Sensitive() && !placeholder(e)) }) {
			names = append(names, string(slot))
		}
	}
	return names, len(slots)
}

func (c *checker) defaults(list apply.List) {
	rules, on := c.Doc.Rules(list), c.builtInsOn(list)
	lost := "You lose " + list.BuiltIns() + "."
	if i := slices.IndexFunc(rules, apply.MisspeltDefaults); i >= 0 {
		p := c.report(Problem{Check: "misspelt-defaults", Severity: Error, Message: fmt.Sprintf(`%s has %s, not "$defaults"`, list, quote(rules[i])),
			Cost: "It is read as an ordinary entry.", Fix: `Spell it "$defaults".`})
		if !on {
			p.Cost += " " + lost
		}
		c.rewrite(p, list, func(rules []string) []string { return slices.DeleteFunc(rules, apply.MisspeltDefaults) })
		return
	}
	if on || len(rules) == 0 {
		return
	}
	missing, all := c.missing(list)
	if len(missing) == 0 {
		return
	}
	p := c.report(Problem{Check: "no-defaults", Severity: Warning, Message: fmt.Sprintf(`%s replaces the built-in list: it lacks "$defaults"`, list),
		Cost: lost, Fix: `Add "$defaults" to the list.`})
	if len(missing) < all {
		p.Message += ", and has nothing for"
		p.Items, p.Cost = missing, "You lose those built-in entries, and any that Claude Code gains."
	}
	if list == apply.SoftDeny || list == apply.HardDeny {
		p.Severity = Error
	}
	c.rewrite(p, list, slices.Clone)
}

// staleCopies finds old wordings of the built-in rules, which then stand beside today's.
func (c *checker) staleCopies(list apply.List) {
	rules := c.Doc.Rules(list)
	if list == apply.Environment || !c.builtInsOn(list) {
		return
	}
	current, titles := memory.Set(c.input.builtIns[list]), memory.Set(c.titles(list))
	// Unless Claude Code says otherwise, a copy is today's if it has today's form or its list has every title.
	whole := len(apply.Minus(c.titles(list), titlesOf(rules))) == 0
	for _, rule := range rules {
		stale := titles[titleOf(rule)] && !hasNote(rule) && (!whole || list == apply.SoftDeny)
		if len(current) > 0 {
			stale = (titles[titleOf(rule)] || hasNote(rule)) && !current[rule]
		}
		if stale {
			c.report(Problem{Check: "stale-copy", Severity: Warning, Message: "entries look like old copies of built-in rules",
				Cost: `"$defaults" brings today's wording too, so the classifier gets two versions of each.`,
				Fix:  "Remove the copies. Give a rule of your own a title of its own."}, inList(list, rule))
		}
	}
}
