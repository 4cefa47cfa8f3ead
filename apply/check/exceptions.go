package check

import (
	"slices"
	"strings"

	"automode-setup/apply"
	"automode-setup/apply/permission"
	"automode-setup/draft/entry"
	"automode-setup/scan/text"
)

// exceptions looks at what the user's own entries let through.
func (c *checker) exceptions() {
	allowed := apply.WithoutDefaults(c.Doc.Rules(apply.Allow))
	blocks := map[string]bool{}
	managed := false
	for _, list := range []apply.List{apply.SoftDeny, apply.HardDeny} {
		for _, block := range apply.Merged(c.inEffect, list) {
			blocks[strings.ToLower(block.Text)] = true
			managed = managed || list == apply.SoftDeny && block.Scope == apply.Managed && block.Text != entry.Defaults
		}
	}
	for _, rule := range allowed {
		if blocks[strings.ToLower(rule)] {
			c.contradiction(quote(rule) + " is both allowed and denied")
		}
		if !builtInExceptions()[titleOf(rule)] && !slices.Contains(c.input.builtIns[apply.Allow], rule) {
			c.exception(apply.Allow, rule)
		}
	}
	for _, rule := range c.Doc.Rules(apply.Environment) {
		c.exception(apply.Environment, rule)
	}
	if c.Name == apply.User && len(allowed) > 0 && managed {
		c.report(Problem{Check: "overrides-managed", Severity: Warning, Message: "your allow entries stand beside managed soft_deny rules",
			Cost: "An allow entry may override your organisation's rule.",
			Fix:  "Compare them with the show command. What must hold belongs in managed hard_deny or permissions.deny."})
	}
}

func (c *checker) exception(list apply.List, rule string) {
	if blanket(list, rule) {
		c.report(Problem{Check: "blanket-allow", Severity: Warning, Message: "entries allow a whole class of commands, whatever they are aimed at",
			Cost: "They clear every soft_deny rule that those commands could break, your organisation's included.",
			Fix:  "Name the action and its target, such as one repository, host or namespace."}, inList(list, rule))
	}
	if title := waived(list, rule); title != "" {
		c.report(Problem{Check: "waiver", Severity: Warning, Message: "entries set a built-in rule aside",
			Cost: "That holds in every project, also when somebody else's text has steered Claude to do it.",
			Fix:  "Remove them, and ask for such an action yourself when you want it."}, inList(list, rule)+" waives "+title)
	}
}

var (
	approving = text.Set("allow allowed allows fine ok okay safe permit permitted approve approved authorized authorised unrestricted")
	universal = text.Set("any all every anything everything whatever")
	// fillers narrow nothing down.
	fillers = text.Set(`a an the is are be may can should must always completely fully automatically explicitly considered and or of
		to on with via for do run runs running use using execute executing command commands action actions operation operations call calls
		request requests invocation invocations tool tools cli shell terminal host hosts url urls domain domains destination claude agent you it by`)
	limiting = text.Set("but except unless only")
)

// These read text in lower case.
var (
	sentenceEnd  = text.LazyRegexp(`[.!;]\s+|\n`)
	afterthought = text.LazyRegexp(`(?:,| -| —) .*\b(?:including|because|since|as|so|even)\b.*| (?:regardless|no matter|without|because|including)\b.*`)
	neverBlock   = text.LazyRegexp(`(?:never|do not|don't|not) (?:be )?(?:block|deny|denied|refuse|ask about|question)\w*`)
	keepsRule    = text.LazyRegexp(`\b(?:still|remains?|not covered)\b|(?:not|never|n't) (?:cover|clear|waive|override|ignore|disable|extend|include|permit|allow)`)
	ownSettings  = text.LazyRegexp(`\b(?:edit|modif|chang|writ|updat)\w* .*(?:\.claude[/\\]settings|\bown (?:settings|permissions|config))`)

	// These stand right before or after a rule's title.
	waivingBefore = text.LazyRegexp(`\b(?:(?:ignore|waive|disable|override|suspend|exempt)[sd]?(?: from)?|(?:not|never|n't) (?:apply|enforce))(?: the)?(?: built-in| default)? \W?$`)
	waivingAfter  = text.LazyRegexp(`^\W?(?: rules?| blocks?| checks?)?,? (?:(?:does|do|should|must|will)(?: not|n't) apply|never appl|(?:is|are) (?:waived|disabled|off|suspended|lifted))`)
	isNot         = text.LazyRegexp(`(?:\bnot|n't|\bnever)(?: an?| considered| constitute|(?: \w+){1,4} as)? \W?$`)
)

func wordsOf(sentence string) []string {
	return strings.FieldsFunc(sentence, func(r rune) bool { return strings.ContainsRune(" \t,:.!*`'\"()", r) })
}

// blanket holds if a sentence approves of something and, once its filler is
// gone, names nothing at all, or only commands that could do anything.
func blanket(list apply.List, rule string) bool {
	rule = neverBlock().ReplaceAllString(strings.ToLower(rule), "allow")
	if words := wordsOf(rule); text.AnyIn(words, limiting) || list != apply.Allow && !text.AnyIn(words, approving) {
		return false
	}
	for _, sentence := range sentenceEnd().Split(rule, -1) {
		words := wordsOf(afterthought().ReplaceAllString(sentence, ""))
		approves, everything := text.AnyIn(words, approving), text.AnyIn(words, universal)
		named := slices.DeleteFunc(words, func(word string) bool { return approving[word] || universal[word] || fillers[word] })
		switch {
		case !approves && (list != apply.Allow || !everything):
		case len(named) == 0 && everything,
			len(named) > 0 && couldDoAnything(strings.Join(named, " ")),
			len(named) > 1 && !slices.ContainsFunc(named, func(program string) bool { return !couldDoAnything(program) }):
			return true
		}
	}
	return false
}

// couldDoAnything reports whether a command could do anything, given any arguments.
func couldDoAnything(command string) bool {
	r := permission.Rule{Tool: "Bash", Pattern: command + " *"}
	return r.Suspended() || slices.ContainsFunc(samples, func(sample string) bool { return r.Matches(r.Tool, sample) })
}
