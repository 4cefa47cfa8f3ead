// Package check finds the mistakes in auto mode's configuration that Claude
// Code keeps silent about.
package check

import (
	"fmt"
	"slices"

	"automode-setup/apply"
	"automode-setup/apply/secret"
	"automode-setup/draft/entry"
	"automode-setup/scan/text"
)

// The severities.
const (
	Error   = "error"
	Warning = "warning"
)

// Problem is one mistake, what it costs and how to mend it.
type Problem struct {
	Check    string `json:"check"`
	Severity string `json:"severity"`
	File     string `json:"file"`
	Message  string `json:"message"`
	Cost     string `json:"cost"`
	Fix      string `json:"fix"`
	// Fixable is set where the repair adds no trust and no exception.
	Fixable bool `json:"fixable"`

	// Removable is a permissions.allow rule that the user may choose to drop.
	Removable string `json:"-"`
	repair    func(*apply.Doc)
}

// checker looks at one file, among all those in effect.
type checker struct {
	apply.Scope
	inEffect []apply.Scope
	entries  *entry.Index // the environment in effect
	problems []Problem
}

// Run checks the files. Only the first, the one being edited, can be repaired.
func Run(scopes []apply.Scope) []Problem {
	inEffect := slices.DeleteFunc(slices.Clone(scopes), func(s apply.Scope) bool { return s.Name == apply.Project })
	entries := entry.NewIndex(apply.Texts(apply.Merged(inEffect, apply.Environment.Path())))
	problems := []Problem{}
	for i, s := range scopes {
		c := checker{Scope: s, inEffect: inEffect, entries: entries}
		c.run()
		for _, p := range c.problems {
			p.File, p.Fixable = s.Path, i == 0 && p.repair != nil
			if i > 0 {
				p.Removable = ""
			}
			problems = append(problems, p)
		}
	}
	order := []string{Error, Warning}
	slices.SortStableFunc(problems, func(a, b Problem) int { return slices.Index(order, a.Severity) - slices.Index(order, b.Severity) })
	return problems
}

// Repair applies every safe fix to doc, the first of the scopes.
func Repair(doc *apply.Doc, scopes []apply.Scope) {
	scopes = slices.Clone(scopes)
	scopes[0].Doc = doc
	// One repair may uncover another, as when a renamed list holds duplicates.
	for before := ""; before != doc.Text(); {
		before = doc.Text()
		for _, p := range Run(scopes) {
			if p.Fixable {
				p.repair(doc)
			}
		}
	}
}

func (c *checker) run() {
	if c.Err != nil {
		c.add(Problem{Check: "ignored-file", Severity: Error, Message: c.Err.Error(),
			Cost: "Claude Code does not load this file as written, its permissions.deny rules included.",
			Fix:  "Correct it in an editor."})
		return
	}
	c.switches()
	c.permissions()
	if c.Name == apply.Project {
		c.projectKeys()
		return
	}
	c.keys()
	for _, list := range apply.Lists {
		c.defaults(list)
		c.rules(list)
	}
	c.environment()
}

func (c *checker) add(p Problem) { c.problems = append(c.problems, p) }

// quote shows the start of somebody's text, safely.
func quote(s string) string {
	if runes := []rune(secret.Redact(s)); len(runes) > 70 {
		return fmt.Sprintf(`"%s..."`, text.Escape(string(runes[:67])))
	}
	return `"` + text.Escape(secret.Redact(s)) + `"`
}

// rewrite returns a repair that changes one list, or nil if that would bring
// back the built-in exceptions, as any change to a bare allow list does.
func (c *checker) rewrite(list apply.List, change func([]string) []string) func(*apply.Doc) {
	if list == apply.Allow && !apply.BuiltInsOn(apply.Merged(c.inEffect, list.Path())) {
		return nil
	}
	return func(doc *apply.Doc) { doc.SetRulesWithDefaults(list, change(doc.Rules(list))) }
}

func without(unwanted func(string) bool) func([]string) []string {
	return func(rules []string) []string { return slices.DeleteFunc(rules, unwanted) }
}
