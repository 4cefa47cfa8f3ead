package prose

import (
	"slices"
	"strings"

	"automode-setup/scan/text"
)

// A warning outweighs every use of a host, so these rules are generous. They
// leave alone a negation that forbids nothing: "if it does not load", "don't forget".

// force is how a word forbids.
type force uint8

const (
	harmless  force = iota
	order           // "never upload", "do not use": of what follows, or of "it"
	verdict         // "is forbidden", "is not ours", "must not be used": of what stands next to it
	attribute       // "third-party": only of a place, or where something is said to be so
)

var (
	// These forbid as an order. Other prohibitions describe.
	orderWords = text.Set("never avoid forbid forbids prohibit prohibits distrust nie niemals nooit jamais nunca aldri aldrig älä nigdy никогда")
	// These disown only what they are said to be: "x is external", but not "the external URL is x".
	predicates = text.Set(`external vendor vendor's deprecated decommissioned retired obsolete unsafe insecure dangerous hostile blocked
		blacklisted blocklisted denylisted world-readable world-writable public outside someone somebody`)
	// In scripts that put no space between words.
	forbiddingStems = strings.Fields("禁止 しないで 使わない 送らない いけません 不要 请勿 請勿 切勿 严禁 不得 금지 마세요 " + unreadable)

	// What may be done to a host, in the forms that follow a negation.
	contactWords = text.Set(`send sends sent sending upload uploads uploaded uploading use used using push pushed pushes post posted
		paste pasted share shared publish published put copy copied go goes leak write written contact contacted touch touched
		trust receive senden schicken hochladen verwenden benutzen nutzen gebruiken envoyer utiliser bruk bruke usar use envie`)
	// What a host is not, when it is disowned.
	standingWords = text.Set(`ours our us own owned control controlled operate operated trusted trustworthy allowed permitted approved
		authorised authorized safe secure private internal affiliated belong belongs ok okay`)
	// "Don't forget", "no need", "never mind".
	harmlessWords = text.Set(`forget hesitate worry need needs have know see want miss panic mind require required only just fails
		expires changes been seen heard`)
	fillerWords = text.Set("be to ever a an the one of longer considered part under run by for yet even")

	copulas     = text.Set("is are was were remains ist sind est es er är")
	modals      = text.Set("must should shall may mustn't shouldn't")
	conditions  = text.Set("if when whenever unless whether until why wenn falls si")
	exceptions  = text.Set("except excluding besides")
	pointsBack  = text.Set("it there them here")
	placeNouns  = text.Set("host hosts server servers site sites service services domain domains bucket buckets registry endpoint endpoints url urls one")
	cargoWords  = text.Set("anything any code data files logs secrets source ever at all our customer company or and , to")
	politeWords = text.Set("please and but so also claude always important note warning")
	// After a comma, these start a clause that an earlier prohibition does not reach.
	clauseStarts = text.Set(`use see it it's its instead so then please always prefer go ask contact check we you they this which
		visit read open run email report follow try install get as because since only just rather`)
)

// forceAt says how the word at i forbids, if it does.
func forceAt(words []string, i int) force {
	word, previous, next := words[i], wordAt(words, i-1), wordAt(words, i+1)
	passive := copulas[previous] || modals[previous] || modals[word]
	switch {
	case orderWords[word] && harmlessWords[next], word == "avoid" && previous == "to":
	case word == "third-party", word == "party" && previous == "third":
		return attribute
	case orderWords[word] && !passive:
		return order
	case text.Prohibitions[word]:
		if !text.Negations[previous] {
			return verdict
		}
	case word == "off" && next == "limits", word == "pastebin", word == "out" && wordAt(words, i+2) == "bounds",
		word[0] >= 0x80 && holdsAny(word, forbiddingStems):
		return verdict
	case word == "keep" || word == "stay" || word == "steer" || word == "kept":
		if rest := words[i:min(i+7, len(words))]; slices.Contains(rest, "off") || slices.Contains(rest, "away") ||
			slices.Contains(rest, "out") || slices.Contains(rest, "clear") {
			return order
		}
	case word == "stop" && next == "using", word == "refrain":
		return order
	case text.Negations[word] && !harmlessWords[next]:
		return negationAt(words, i)
	}
	return harmless
}

func negationAt(words []string, i int) force {
	word, previous := words[i], wordAt(words, i-1)
	object := i + 1
	for object < i+5 && fillerWords[wordAt(words, object)] {
		object++
	}
	said := wordAt(words, object)
	start := i
	if previous == "do" {
		start--
	}
	opener := wordAt(words, start-1)
	switch {
	case word == "no" || word == "nothing" || word == "nobody":
		rest := words[i:min(i+7, len(words))]
		if said == "circumstances" || contactWords[previous] && previous != "use" || contactWords[said] || hasAny(rest, modals) ||
			hasAny(rest, contactWords) && (cargoWords[said] || word != "no") || wordAt(words, i+1) == "longer" && standingWords[said] {
			return verdict
		}
	case standingWords[said], previous != "may" && (modals[previous] || modals[word]) && (said == aName || opener != aName || wordAt(words, i+1) == "be"):
		return verdict
	case (word == "don't" || word == "dont" || previous == "do") && (opener == "" || isMark(opener) || politeWords[opener] || opener == aName):
		return order
	case word == "cannot" || word == "can't" || word == "doesn't" || previous == "does" || word == "won't":
	case contactWords[said] && (copulas[previous] || modals[previous] || word == "isn't"):
		return verdict
	case contactWords[said] && said != "used", wordAt(words, i+1) == aName && !copulas[previous], word == "nicht" && hasAny(words[i:min(i+8, len(words))], contactWords):
		return order
	}
	return harmless
}

func wordAt(words []string, i int) string {
	if i < 0 || i >= len(words) {
		return ""
	}
	return words[i]
}

func isMark(word string) bool { return len(word) == 1 && strings.Contains(",;:()", word) }

// forces gives each word's force. A condition forbids nothing, up to its comma.
func forces(words []string) []force {
	all := make([]force, len(words))
	conditional := false
	for i, word := range words {
		switch {
		case conditions[word]:
			conditional = true
		case isMark(word):
			conditional = false
		case !conditional || orderWords[word] && !slices.Contains(words[max(i-3, 0):i], "you") || wordAt(words, i-1) == "must":
			all[i] = forceAt(words, i)
		}
	}
	return all
}

func startsClause(words []string, i int) bool {
	switch word, previous := words[i], wordAt(words, i-1); {
	case word == ";", word == "but":
		return true
	case word == "instead":
		return wordAt(words, i+1) != "of"
	default:
		// "Never copy, paste or upload" is one order, and "Never do this: use x" is two.
		return (previous == "," || previous == "(" || previous == ":") && clauseStarts[word] &&
			wordAt(words, i+1) != "," && wordAt(words, i+1) != "or"
	}
}

// warnedNames reports, for each name among the words, whether they prohibit or
// disown it. A link to a page may be the reason for a prohibition, so it only
// counts right after one, or after a word such as "upload".
func warnedNames(words []string, isPage func(name int) bool) []bool {
	all := forces(words)
	var warned []bool
	since := -1        // where the prohibition in force starts
	var outside []int  // the same, before each open bracket
	contact := false   // whether it speaks of contact
	group, gap := 0, 0 // the first name of "a, b and c", and the first word since the last name
	for i, word := range words {
		switch {
		case all[i] == attribute:
			if next := wordAt(words, i+1); next == aName || placeNouns[next] || isMark(next) {
				since, contact = i, false
			}
		case all[i] != harmless:
			since, contact = i, false
		case since >= 0 && (exceptions[word] || word == "other" && wordAt(words, i+1) == "than" || word == "outside"):
			since = -1 // "never push anywhere except x"
		case exceptions[word] && hasAny(words[max(i-8, 0):i], standingWords):
			since = i // "all are trusted except x"
		case word == "(":
			outside = append(outside, since)
		case word == ")" && len(outside) > 0: // what is said in brackets stays in them
			since, outside = outside[len(outside)-1], outside[:len(outside)-1]
		case word == ";" && len(warned) == 0 && i+2 == len(words): // "do not use - x"
		case startsClause(words, i):
			since = -1
		case contactWords[word]:
			contact = true
		case word == aName:
			page, previous := isPage(len(warned)), len(warned) > 0 && joins(words[gap:i])
			if !previous {
				group = len(warned)
			}
			reached := !page || i-since <= 3 || contact && !slices.ContainsFunc(words[max(i-3, 0):i], isCiting) || previous && warned[len(warned)-1]
			warned, gap = append(warned, since >= 0 && reached), i+1
			end := len(words)
			if next := slices.Index(words[gap:], aName); next >= 0 {
				end = gap + next
			}
			if page {
				end = min(end, gap+4)
			}
			if forbidsBackwards(words[gap:end], all[gap:end], end < len(words)) {
				for ; group < len(warned); group++ {
					warned[group] = true
				}
			}
		}
	}
	return warned
}

func isCiting(word string) bool { return word == ":" || word == "for" || word == "per" }

// forbidsBackwards reads the words after a name, up to the next one if there is one.
func forbidsBackwards(words []string, all []force, nameFollows bool) bool {
	subject := true // the name is still what is spoken of
	for i, word := range words {
		if startsClause(words, i) || word == "," || word == "and" {
			next := wordAt(words, i+1)
			subject = pointsBack[word] || word == "which" || word == "it's" || word == "this" || next == "a" || next == "an" || all[min(i+1, len(all)-1)] == verdict && !nameFollows
		} else if word == "it" || word == "which" || word == "it's" {
			subject = true
		}
		switch {
		case all[i] == attribute:
			if subject && (i <= 2 || isSaidToBe(words[:i])) {
				return true
			}
		case all[i] == verdict && (subject || pointsAtLast(words[i:])):
			return true
		case all[i] != harmless && (pointsAtLast(words[i:]) || !nameFollows && hasNoObject(words[i:])):
			return true
		case subject && isPredicate(words, i):
			return true
		}
	}
	return false
}

// isPredicate knows "is a vendor" and "(deprecated)".
func isPredicate(words []string, i int) bool {
	if !predicates[words[i]] {
		return false
	}
	alone := i <= 2 && isMark(wordAt(words, i-1)) && (i+1 == len(words) || isMark(words[i+1]))
	return isSaidToBe(words[:i]) || alone && words[i] != "public" && words[i] != "external"
}

// isSaidToBe reports whether words end in "is", "is a" or "run by a".
func isSaidToBe(words []string) bool {
	for len(words) > 0 && slices.Contains([]string{"a", "an", "now", "third"}, words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	last := wordAt(words, len(words)-1)
	return copulas[last] || last == "it's" || last == "by" || last == "to" && wordAt(words, len(words)-2) == "belongs"
}

// clauseOf cuts words where their first clause ends. Only a clause's start matters, so it is kept short.
func clauseOf(words []string) []string {
	words = words[:min(len(words), 16)]
	for i := 1; i < len(words); i++ {
		if startsClause(words, i) || words[i] == ")" {
			return words[:i]
		}
	}
	return words
}

// pointsAtLast reports whether a prohibition speaks of "it" or "that host".
func pointsAtLast(words []string) bool {
	words = clauseOf(words)
	for i, word := range words {
		// In "never commit it", "it" is what is sent, and not where to.
		if word == "there" || pointsBack[word] && (hasAny(words[:i], contactWords) || i <= 1 || words[0] == "keep" || words[0] == "stay") ||
			(word == "this" || word == "that" || word == "these" || word == "those") && placeNouns[wordAt(words, i+1)] {
			return true
		}
	}
	return false
}

// hasNoObject knows "do not upload anything", which can only be about what was just named.
func hasNoObject(words []string) bool {
	return !slices.ContainsFunc(clauseOf(words)[1:], func(word string) bool {
		return !contactWords[word] && !cargoWords[word] && !fillerWords[word] && word != "away" && word != "off" && word != "out"
	})
}

// forbidsLastNamed reports whether a sentence without a name prohibits or disowns the one before it.
func forbidsLastNamed(words []string) bool {
	all := forces(words)
	subject := pointsBack[wordAt(words, 0)] || slices.Contains([]string{"it's", "this", "that", "they", "these"}, wordAt(words, 0))
	for i := range words {
		if all[i] != harmless && all[i] != attribute && (pointsAtLast(words[i:]) || i <= 2 && hasNoObject(words[i:])) ||
			(subject || i <= 1 && len(words) <= 3) && (all[i] >= verdict || words[i] != "public" && isPredicate(words, i)) {
			return true
		}
	}
	return false
}

var forbiddingTitles = text.Set("don'ts donts deprecated decommissioned blocked")

// forbidsAll reports whether a heading or a lead-in prohibits what stands under it.
func forbidsAll(words []string) bool {
	this := slices.Index(words, "this")
	if next := wordAt(words, this+1); this >= 0 && next != "" && !isMark(next) && !placeNouns[next] && next != "command" { // "Don't touch this folder"
		return false
	}
	if slices.Contains(words, "do's") || slices.Contains(words, "dos") {
		return false
	}
	if len(words) <= 3 && hasAny(words, forbiddingTitles) && (len(words) == 1 || hasAny(words, placeNouns) || words[1] == ":") || slices.Contains(words, "not") && wordAt(words, len(words)-1) == "do" {
		return true
	}
	all := warnedNames(append(slices.Clip(words), ":", aName), func(int) bool { return false })
	return all[len(all)-1]
}

// recommends knows "use x instead", which is the way out even under "Never do this".
func recommends(before, after []string) bool {
	return wordAt(after, 0) == "instead" && wordAt(after, 1) != "of" ||
		slices.Contains(before, "instead") && !slices.Contains(before, "of")
}
