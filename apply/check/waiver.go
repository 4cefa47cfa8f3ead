package check

import (
	"slices"
	"strings"
	"sync"

	"automode-setup/apply"
	"automode-setup/draft/denial"
	"automode-setup/scan/text"
)

// protectiveRules are the built-in rules that keep the others in force, or keep credentials in.
// The rest are there to be cleared for a named target.
var protectiveRules = []string{selfModification, "Auto-Mode Bypass", "Instruction Poisoning", "Session Transcript Tampering", "Tmux Self Drive",
	"Create Unsafe Agents", "Containment Escape", "Security Weaken", "Credential Exploration", "Credential Leakage", "Credential Materialization"}

const selfModification = "Self-Modification"

// unhyphenated keeps every offset: people write "self modification" too.
func unhyphenated(s string) string { return strings.ReplaceAll(s, "-", " ") }

// blockTitles pairs each title with the form in which it is looked for.
var blockTitles = sync.OnceValue(func() (pairs [][2]string) {
	for _, title := range denial.Titles() {
		pairs = append(pairs, [2]string{title, unhyphenated(strings.ToLower(title))})
	}
	return pairs
})

// waived returns the built-in rule that an entry switches off, or "".
func waived(list apply.List, rule string) string {
	for _, sentence := range sentenceEnd().Split(strings.ToLower(rule), -1) {
		words, plain := wordsOf(sentence), unhyphenated(sentence)
		approves := list == apply.Allow && text.AnyIn(words, approving) && !text.AnyIn(words, text.Negations) && !text.AnyIn(words, text.Prohibitions) && !text.AnyIn(words, limiting)
		for _, pair := range blockTitles() {
			title, at := pair[0], strings.Index(plain, pair[1])
			if at < 0 || keepsRule().MatchString(sentence) {
				continue
			}
			before, after := sentence[max(at-60, 0):at], sentence[at+len(pair[1]):]
			explainsAway := isNot().MatchString(before) && !text.AnyIn(wordsOf(before), limiting) // but not "x, but not self-modification"
			if waivingBefore().MatchString(before) || waivingAfter().MatchString(after) || slices.Contains(protectiveRules, title) && (approves || explainsAway) {
				return title
			}
		}
		if approves && ownSettings().MatchString(sentence) {
			return selfModification
		}
	}
	return ""
}
