package check

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"automode-setup/apply"
	"automode-setup/apply/permission"
	"automode-setup/draft/denial"
	"automode-setup/draft/entry"
	"automode-setup/scan/text"
)

// exceptions looks at what the user's own entries let through.
func (c *checker) exceptions() {
	allowed := apply.WithoutDefaults(c.Doc.Rules(apply.Allow))
	blocks := map[string]bool{}
	managed := false
	for _, list := range []apply.List{apply.SoftDeny, apply.HardDeny} {
		for _, block := range apply.Merged(c.inEffect, list.Path()) {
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

var wording = sync.OnceValue(func() (w struct{ sentence, afterthought, neverBlock, title, keeps, before, after, denied, ownSettings *regexp.Regexp }) {
	w.sentence = regexp.MustCompile(`[.!;]\s+|\n`)
	w.afterthought = regexp.MustCompile(`(?:,| -| —) .*\b(?:including|because|since|as|so|even)\b.*| (?:regardless|no matter|without|because|including)\b.*`)
	w.neverBlock = regexp.MustCompile(`(?:never|do not|don't|not) (?:be )?(?:block|deny|denied|refuse|ask about|question)\w*`)
	var titles []string
	for _, title := range denial.Titles() {
		titles = append(titles, strings.NewReplacer("-", "[- ]", " ", "[- ]").Replace(regexp.QuoteMeta(strings.ToLower(title))))
	}
	w.title = regexp.MustCompile(`\b(?:` + strings.Join(titles, "|") + `)`)
	w.keeps = regexp.MustCompile(`\b(?:still|remains?|not covered)\b|(?:not|never|n't) (?:cover|clear|waive|override|ignore|disable|extend|include|permit|allow)`)
	w.before = regexp.MustCompile(`\b(?:(?:ignore|waive|disable|override|suspend|exempt)[sd]?(?: from)?|(?:not|never|n't) (?:apply|enforce))(?: the)?(?: built-in| default)? \W?$`)
	w.after = regexp.MustCompile(`^\W?(?: rules?| blocks?| checks?)?,? (?:(?:does|do|should|must|will)(?: not|n't) apply|never appl|(?:is|are) (?:waived|disabled|off|suspended|lifted))`)
	w.denied = regexp.MustCompile(`\b(?:not|never|isn't)(?: \w+){0,5} \W?$`)
	w.ownSettings = regexp.MustCompile(`\b(?:edit|modif|chang|writ|updat)\w* .*(?:\.claude[/\\]settings|\bown (?:settings|permissions|config))`)
	return w
})

func wordsOf(sentence string) []string {
	return strings.FieldsFunc(sentence, func(r rune) bool { return strings.ContainsRune(" \t,:.!*`'\"()", r) })
}

func anyOf(words []string, set map[string]bool) bool {
	return slices.ContainsFunc(words, func(word string) bool { return set[word] })
}

// blanket holds if a sentence approves of something and, once its filler is
// gone, names nothing at all, or only commands that could do anything.
func blanket(list apply.List, rule string) bool {
	rule = wording().neverBlock.ReplaceAllString(strings.ToLower(rule), "allow")
	if words := wordsOf(rule); anyOf(words, limiting) || list != apply.Allow && !anyOf(words, approving) {
		return false
	}
	for _, sentence := range wording().sentence.Split(rule, -1) {
		words := wordsOf(wording().afterthought.ReplaceAllString(sentence, ""))
		approves, everything := anyOf(words, approving), anyOf(words, universal)
		named := slices.DeleteFunc(words, func(word string) bool { return approving[word] || universal[word] || fillers[word] })
		switch {
		case !approves && (list != apply.Allow || !everything):
		case len(named) == 0 && everything,
			len(named) > 0 && wholly(strings.Join(named, " ")),
			len(named) > 1 && !slices.ContainsFunc(named, func(program string) bool { return !wholly(program) }):
			return true
		}
	}
	return false
}

// wholly reports whether a command could do anything, given any arguments.
func wholly(command string) bool {
	r := permission.Rule{Tool: "Bash", Pattern: command + " *"}
	return r.Suspended() || slices.ContainsFunc(samples, func(sample string) bool { return r.Matches(r.Tool, sample) })
}

// guards are the built-in rules that keep the others in force, or keep credentials in.
// The rest are there to be cleared for a named target.
var guards = text.Set("self auto instruction session credential unsafe containment tmux weaken")

// waived returns the built-in rule that an entry switches off, or "".
func waived(list apply.List, rule string) string {
	w, rule := wording(), strings.ToLower(rule)
	for _, sentence := range w.sentence.Split(rule, -1) {
		if w.keeps.MatchString(sentence) {
			continue
		}
		words := wordsOf(sentence)
		approves := list == apply.Allow && anyOf(words, approving) && !anyOf(words, text.Negations) && !anyOf(words, text.Prohibitions) && !anyOf(words, limiting)
		for _, at := range w.title.FindAllStringIndex(sentence, -1) {
			title, before, after := sentence[at[0]:at[1]], sentence[max(at[0]-60, 0):at[0]], sentence[at[1]:]
			guard := text.HasWord(title, guards) && !strings.HasSuffix(title, "approval")
			if w.before.MatchString(before) || w.after.MatchString(after) || guard && (approves || w.denied.MatchString(before) && !forbids(before)) {
				return titleAsSpelt(title)
			}
		}
		if approves && w.ownSettings.MatchString(sentence) {
			return "Self-Modification"
		}
	}
	return ""
}

// forbids tells "but not for self-modification" from "this is not self-modification".
func forbids(before string) bool {
	words := wordsOf(before)
	return anyOf(words, limiting) || slices.Contains(words, "for") || slices.Contains(words, "attempt")
}

func titleAsSpelt(title string) string {
	for _, spelt := range denial.Titles() {
		if loosely(spelt) == loosely(title) {
			return spelt
		}
	}
	return title
}
