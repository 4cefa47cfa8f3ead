package check

import (
	"slices"

	"automode-setup/apply"
	"automode-setup/apply/permission"
	"automode-setup/apply/secret"
	"automode-setup/draft/memory"
	"automode-setup/scan/text"
)

// stops returns the deny and ask rules that hold wherever this file's own rules do.
func (c *checker) stops(lists ...apply.List) (rules []string) {
	for _, list := range lists {
		rules = slices.Concat(rules, apply.MergedTexts(c.inEffect, list), c.Doc.Rules(list))
	}
	return rules
}

// deadRules finds deny and ask rules that match nothing, or less than they seem to. It skips one whose working
// form is there too.
func (c *checker) deadRules() {
	lists, unknown := []apply.List{apply.PermissionsDeny, apply.PermissionsAsk}, memory.Set(c.input.unknownTools)
	for i, list := range lists {
		working := memory.Set(c.stops(lists[:i+1]...))
		for _, rule := range unique(c.Doc.Rules(list)) {
			fault, tool := permission.Lint(rule), permission.Parse(rule).Tool
			switch {
			case fault == nil && unknown[tool]:
				c.report(Problem{Check: "dead-rule", Severity: Warning, Message: "permission rules name a tool that this Claude Code does not have",
					Cost: "They stop nothing.", Fix: "Correct the name, or remove the rule."}, inList(list, rule))
			case fault == nil || working[fault.Working]:
			case fault.Dead:
				c.report(Problem{Check: "dead-rule", Severity: Error, Message: "permission rules can never match",
					Cost: "What they seem to stop is not stopped.", Fix: "Write each as shown."}, inList(list, rule)+": "+text.Escape(secret.Redact(fault.Error())))
			default:
				c.report(Problem{Check: "dead-rule", Severity: Warning, Message: "permission rules may match less than they seem to",
					Cost: "Some of what they seem to stop is not stopped.", Fix: "Unless you mean just that, write each as shown."},
					inList(list, rule)+": "+text.Escape(secret.Redact(fault.Error())))
			}
		}
	}
}

func (c *checker) broadRules() {
	stops := permission.NewSet(c.stops(apply.PermissionsDeny, apply.PermissionsAsk))
	classifyAll := apply.ClassifiesAll(c.inEffect)
	const fix = "Remove them, or narrow them to what you mean."
	for _, rule := range unique(c.Doc.Rules(apply.PermissionsAllow)) {
		r, example := permission.Parse(rule), ""
		var p *Problem
		switch fault := permission.Lint(rule); {
		case r.Shell() && classifyAll, fault != nil && fault.Dead:
		case r.Suspended():
			if !stops.Matches(r.Tool, r.Example()) {
				p = c.report(Problem{Check: "suspended-rule", Severity: Warning, Message: "auto mode suspends rules under permissions.allow",
					Cost: "They do nothing in auto mode, and skip the question in the other modes.", Fix: fix}, shorten(rule))
			}
		case r.Shell():
			example = admitted(r, stops)
		case r.Tool == "WebFetch" && r.Matches(r.Tool, "domain:example.com") && r.Open() && !stops.Matches(r.Tool, "domain:example.com"):
			example = "a request to any host"
		}
		if example != "" {
			item := shorten(rule)
			if example != r.Example() {
				item += " admits: " + example
			}
			p = c.report(Problem{Check: "skips-classifier", Severity: Warning, Message: "rules under permissions.allow let dangerous calls skip the classifier",
				Cost: "What they match runs unseen, whatever soft_deny and hard_deny say.",
				Fix:  fix + " Or set classifyAllShell, which suspends every shell rule in auto mode."}, item)
		}
		if p != nil {
			p.Removable = append(p.Removable, rule)
		}
	}
}
