package entry

import (
	"regexp"
	"slices"
	"strings"

	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

var (
	// Punctuation that ends a clause becomes the word ";".
	punctuation   = strings.NewReplacer(". ", " ; ", "! ", " ; ", ";", " ; ", "\n", " ; ", " - ", " ; ", " -- ", " ; ", " – ", " ; ", "—", " ; ", ",", " , ")
	contrastWords = text.Set("but except excluding other")
	aside         = regexp.MustCompile(`\([^()]*\)`)
	// Beside the negations and prohibitions of any prose, these put a name outside an entry's trust.
	distrustWords = text.Set("except excluding outside external vendor vendors blocked deny denied blocklist denylist blacklist")
	trustWords    = text.Set("trust trusted trusts internal our ours own safe approved allowed")
	linkingVerbs  = text.Set("is are was were belongs")
)

func negates(word string) bool {
	return text.Negations[word] || text.Prohibitions[word] || distrustWords[word]
}

// clause is the part of a sentence that one negation reaches.
type clause struct {
	tokens  []string
	negated bool
}

// isRemark holds for a sentence about a name that does not say to trust it: "x.com is our vendor's".
func (c clause) isRemark() bool {
	return len(c.tokens) > 2 && name.MayHold(c.tokens[0]) && linkingVerbs[c.tokens[1]] && !text.AnyIn(c.tokens, trustWords)
}

func clauses(body string) (all []clause) {
	add := func(words []string) {
		negated := slices.ContainsFunc(words, negates) || len(words) > 1 && words[0] == "other" && words[1] == "than"
		// In "x.com is a vendor, not internal" the last words speak of the name before them.
		if negated && len(all) > 0 && (words[0] == "not" || contrastWords[words[0]]) && text.AnyIn(words, trustWords) && !slices.ContainsFunc(words, name.MayHold) {
			last := &all[len(all)-1]
			start := len(last.tokens)
			for start > 0 && !slices.ContainsFunc(last.tokens[start:min(start+1, len(last.tokens))], name.MayHold) {
				start--
			}
			last.tokens, words = last.tokens[:start], slices.Concat(last.tokens[start:], words)
		}
		all = append(all, clause{words, negated})
	}
	// An aside is a clause of its own, unless it names nothing: "x (not trusted)".
	body = aside.ReplaceAllStringFunc(body, func(inner string) string {
		if name.MayHold(inner) {
			all = append(all, clauses(inner[1:len(inner)-1])...)
		} else if words := tokens(inner); slices.ContainsFunc(words, negates) && (text.AnyIn(words, trustWords) || len(words) == 1) {
			return " not ,"
		}
		return ","
	})
	words, start := tokens(body), 0
	for i, word := range words {
		// The word that ends a clause may negate the next: "a.com, not b.com".
		if word == ";" || contrastWords[word] || (word == "not" || word == "never") && i > 0 && (words[i-1] == "," || words[i-1] == "and") {
			add(words[start:i])
			if start = i; word == ";" {
				start++
			}
		}
	}
	add(words[start:])
	return all
}

// tokens cuts text into lower-case words, with each comma and full stop as a word of its own.
func tokens(text string) []string {
	words := strings.FieldsFunc(punctuation.Replace(strings.ToLower(text)), func(r rune) bool {
		return r <= ' ' || r < 'a' && strings.ContainsRune("`\"()[]<>", r)
	})
	for i, word := range words {
		word = strings.Trim(strings.TrimRight(word, ".:!'"), "'")
		words[i] = strings.TrimSuffix(strings.TrimPrefix(word, "**"), "**")
	}
	return words
}
