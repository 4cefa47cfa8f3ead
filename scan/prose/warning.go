package prose

import (
	"slices"

	"automode-setup/scan/text"
)

// A warning outweighs every use of a host, so these rules are generous. force.go
// says which words forbid, and this file says which names they reach.

var (
	// These disown only what they are said to be: "x is external", but not "the external URL is x".
	predicates = text.Set(`external vendor vendor's deprecated decommissioned retired obsolete unsafe insecure dangerous hostile blocked
		denied avoided blacklisted blocklisted denylisted world-readable world-writable public outside someone somebody another
		contractor`)
	exceptions = text.Set("except excluding besides")
	pointsBack = text.Set("it there them here")
	// After a comma, these start a clause that an earlier prohibition does not reach.
	clauseStarts = text.Set(`use see it it's its instead so then please always prefer go ask contact check we you they this which
		visit read open run email report follow try install get as because since only just rather`)
)

func startsClause(words []string, i int) bool {
	word, previous, next := words[i], wordAt(words, i-1), wordAt(words, i+1)
	if word == ";" || word == "but" || word == "instead" && next != "of" {
		return true
	}
	// "Never copy, paste or upload" and "Never, ever, use" are one order each. "Never do this: use x" is two.
	return (previous == "," || previous == "(" || previous == ":") && clauseStarts[word] &&
		next != "," && next != "or" && next != "of" && wordAt(words, i-2) != "ever"
}

// warnedNames reports, for each name among the words, whether they prohibit or
// disown it. A link to a page may be the reason for a prohibition, so it only
// counts right after one, or after a word such as "upload".
func warnedNames(words []string, all []force, isPage func(name int) bool) []bool {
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
		case exceptions[word] && text.AnyIn(words[max(i-8, 0):i], standingWords):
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
			reached := !page || i-since <= 3 && wordAt(words, i-1) != "edit" || contact && !slices.ContainsFunc(words[max(i-3, 0):i], isCiting) || previous && warned[len(warned)-1]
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
		switch next := wordAt(words, i+1); {
		case word == "it" || word == "it's" || word == "which" || word == "this" && startsClause(words, i):
			subject = true
		case startsClause(words, i) || word == "," || word == "and":
			goesOn := next == "a" || next == "an" || copulas[next] || modals[next] // "x, a vendor", "x, despite its name, is"
			subject = goesOn || !nameFollows && next != "" && all[i+1] == verdict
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
	alone := (i == 0 || i <= 2 && isMark(words[i-1])) && (i+1 == len(words) || isMark(words[i+1]))
	return isSaidToBe(words[:i]) || alone && words[i] != "public" && words[i] != "external"
}

// isSaidToBe reports whether words end in "is", "is a" or "run by a".
func isSaidToBe(words []string) bool {
	for len(words) > 0 && slices.Contains([]string{"a", "an", "now", "third"}, words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	last := wordAt(words, len(words)-1)
	return copulas[last] || last == "it's" || last == "by" || last == "be" || last == "as" && len(words) == 1 ||
		last == "to" && wordAt(words, len(words)-2) == "belongs"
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
		if word == "there" || pointsBack[word] && (text.AnyIn(words[:i], contactWords) || i <= 1 || words[0] == "keep" || words[0] == "stay") ||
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
	all, _ := forces(words)
	subject := pointsBack[wordAt(words, 0)] || slices.Contains([]string{"it's", "this", "that", "they", "these"}, wordAt(words, 0))
	for i := range words {
		if all[i] != harmless && all[i] != attribute && (pointsAtLast(words[i:]) || i <= 2 && hasNoObject(words[i:])) ||
			(subject || i <= 1 && len(words) <= 3) && (all[i] >= verdict || words[i] != "public" && isPredicate(words, i)) {
			return true
		}
	}
	return false
}

// "Don't touch this folder" is not about what follows.
var ownThings = text.Set("file folder directory page document repo repository project package")

var forbiddingTitles = text.Set("don'ts donts deprecated decommissioned blocked")

// forbidsAll reports whether a heading or a lead-in prohibits what stands under it.
func forbidsAll(words []string) bool {
	if this := slices.Index(words, "this"); this >= 0 && ownThings[wordAt(words, this+1)] {
		return false
	}
	if wordAt(words, len(words)-2) == "no" && cargoWords[words[len(words)-1]] && !text.AnyIn(words, contactWords) { // "No data" is a topic
		return false
	}
	if slices.Contains(words, "do's") || slices.Contains(words, "dos") {
		return false
	}
	isLabel := len(words) == 1 || len(words) <= 3 && (text.AnyIn(words, placeNouns) || slices.Contains(words, ":"))
	if isLabel && text.AnyIn(words, forbiddingTitles) || slices.Contains(words, "not") && wordAt(words, len(words)-1) == "do" {
		return true
	}
	words = append(slices.Clip(words), ":", aName)
	all, _ := forces(words)
	warned := warnedNames(words, all, func(int) bool { return false })
	return warned[len(warned)-1]
}

// recommends knows "use x instead", which is the way out even under "Never do this".
func recommends(before, after []string) bool {
	return wordAt(after, 0) == "instead" && wordAt(after, 1) != "of" ||
		slices.Contains(before, "instead") && !slices.Contains(before, "of")
}

// rulesOut knows a "no" in the column "Allowed", and a "yes" in the column "Forbidden".
func rulesOut(column, cell []string) bool {
	answer := wordAt(cell, 0)
	if text.AnyIn(column, text.Prohibitions) || text.AnyIn(column, leadingWords) {
		return answer == "yes" || answer == "true"
	}
	permits := slices.ContainsFunc(column, func(word string) bool {
		return standingWords[word] && word != "internal" && word != "private" && word != "secure" || contactWords[word]
	})
	return permits && (answer == "no" || answer == "false" || answer == "never")
}
