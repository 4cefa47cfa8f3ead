// Package check finds the mistakes in auto mode's configuration that Claude
// Code keeps silent about.
//
// A check is a Problem that words one kind of mistake, and a method that
// reports each instance of it. The instances in one file become one Problem
// with a list.
package check

import (
	"slices"
	"strings"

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

// Problem is one kind of mistake in one file, what it costs and how to mend it.
type Problem struct {
	Check    string   `json:"check"`
	Severity string   `json:"severity"`
	File     string   `json:"file"`
	Message  string   `json:"message"`
	Items    []string `json:"items"` // each place where it occurs
	Cost     string   `json:"cost"`
	Fix      string   `json:"fix"`
	// Fixable is set where the repair adds no trust and no exception.
	Fixable bool `json:"fixable"`

	// Removable are the permissions.allow rules that the user may choose to drop.
	Removable []string `json:"-"`
	repairs   []func(*apply.Doc)
}

// Input is what the checks look at. All but Scopes is optional.
type Input struct {
	Scopes   []apply.Scope // only the first, the file being worked on, can be repaired
	Lost     []string      // values that we saved, and that another program has dropped since
	Doubtful []string      // values that an earlier release saved on a voucher that no longer counts

	// What Ask learns from the installed Claude Code.
	builtIns     map[apply.List][]string
	unknownTools []string
}

// checker looks at one file, among all those in effect.
type checker struct {
	apply.Scope
	input    Input
	inEffect []apply.Scope // all but a project's
	entries  *entry.Index  // the environment in effect
	problems []*Problem
}

// Run checks the files without asking Claude Code.
func Run(scopes []apply.Scope) []Problem { return Input{Scopes: scopes}.Run() }

// Run returns the problems, errors first.
func (in Input) Run() []Problem {
	inEffect := slices.DeleteFunc(slices.Clone(in.Scopes), func(s apply.Scope) bool { return s.Name == apply.Project })
	entries := entry.NewIndex(apply.MergedTexts(inEffect, apply.Environment))
	problems := []Problem{}
	for i, s := range in.Scopes {
		c := checker{Scope: s, input: in, inEffect: inEffect, entries: entries}
		if c.run(); i == 0 {
			c.history()
		}
		for _, p := range c.problems {
			p.File, p.Fixable = s.Path, i == 0 && len(p.repairs) > 0
			if i > 0 {
				p.Removable = nil
			}
			problems = append(problems, *p)
		}
	}
	order := []string{Error, Warning}
	slices.SortStableFunc(problems, func(a, b Problem) int { return slices.Index(order, a.Severity) - slices.Index(order, b.Severity) })
	return problems
}

// Repair applies every safe fix to doc, which stands for the first of the scopes.
func (in Input) Repair(doc *apply.Doc) {
	in.Scopes = slices.Clone(in.Scopes)
	in.Scopes[0].Doc = doc
	// One repair may uncover another, as when a renamed list holds duplicates.
	for before := ""; before != doc.Text(); {
		before = doc.Text()
		for _, p := range in.Run() {
			for _, repair := range p.repairs {
				if p.Fixable {
					repair(doc)
				}
			}
		}
	}
}

func (c *checker) run() {
	if c.Err != nil && !c.loadable() {
		return
	}
	c.switches()
	c.deadRules()
	c.broadRules()
	if c.Name == apply.Project {
		c.projectKeys()
		return
	}
	c.keys()
	for _, list := range apply.Lists {
		c.defaults(list)
		c.staleCopies(list)
		c.rules(list)
	}
	c.exceptions()
	c.environment()
}

// loadable reports the file's fault, and whether Claude Code loads the rest of it.
func (c *checker) loadable() bool {
	p := Problem{Check: "ignored-file", Severity: Error, Message: c.Err.Error(),
		Cost: "Claude Code ignores this whole file, its permissions.deny rules included.", Fix: "Correct it in an editor."}
	salvaged := c.Name == apply.Managed && len(c.Doc.Keys("")) > 0
	if salvaged {
		p.Cost = "Claude Code leaves that value out, and loads the rest of a managed file."
	}
	c.report(p)
	return salvaged
}

func (c *checker) history() {
	if len(c.input.Lost) > 0 {
		c.report(Problem{Check: "lost", Severity: Warning, Message: "values that you saved are no longer in the file",
			Cost: "Something else rewrote the list, and they are not trusted now.",
			Fix:  "Save them again with --yes --restore. If the file is generated, pass its source to --settings."}, c.input.Lost...)
	}
	if len(c.input.Doubtful) > 0 {
		c.report(Problem{Check: "unvouched", Severity: Warning, Message: "release 0.1 saved values on evidence that no longer proves them yours",
			Cost: "If one is somebody else's, it can receive your code.",
			Fix:  "Confirm each with --own VALUE, or take it out with --not VALUE."}, c.input.Doubtful...)
	}
}

// report adds items to the file's problem of that kind, and returns it.
func (c *checker) report(kind Problem, items ...string) *Problem {
	i := slices.IndexFunc(c.problems, func(p *Problem) bool { return p.Check == kind.Check && p.Message == kind.Message })
	if i < 0 {
		kind.Items = []string{}
		i, c.problems = len(c.problems), append(c.problems, &kind)
	}
	c.problems[i].Items = append(c.problems[i].Items, items...)
	return c.problems[i]
}

// rewrite gives a problem the repair that changes one list, unless that would
// bring back the built-in exceptions, as any change to a bare allow list does.
func (c *checker) rewrite(p *Problem, list apply.List, change func([]string) []string) {
	if list != apply.Allow || c.builtInsOn(list) {
		p.repairs = append(p.repairs, func(doc *apply.Doc) { doc.SetRulesWithDefaults(list, change(doc.Rules(list))) })
	}
}

func (c *checker) builtInsOn(list apply.List) bool {
	return apply.BuiltInsOn(apply.MergedTexts(c.inEffect, list))
}

// shorten shows the start of somebody's text, safely.
func shorten(s string) string {
	runes := []rune(secret.Redact(s))
	if len(runes) > 70 {
		runes = append(runes[:67], []rune("...")...)
	}
	return text.Escape(string(runes))
}

func quote(s string) string { return `"` + shorten(s) + `"` }

// inList words an item that could stand in any of the lists.
func inList(list apply.List, rule string) string {
	return strings.TrimPrefix(string(list), "permissions.") + ": " + quote(rule)
}
