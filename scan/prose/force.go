package prose

import (
	"slices"
	"strings"

	"automode-setup/scan/text"
)

// force is how a word forbids.
type force uint8

const (
	harmless  force = iota // most words, and the negations in "if it does not load" and "don't forget"
	order                  // "never upload", "do not use": of what follows, or of "it"
	verdict                // "is forbidden", "is not ours", "must not be used": of what stands next to it
	attribute              // "third-party": only of a place, or where something is said to be so
)

var (
	// These forbid as an order. The other text.Prohibitions describe.
	orderWords = text.Set(`never avoid refrain refuse forbid forbids prohibit prohibits distrust
		nie niemals nooit jamais nunca aldri aldrig älä nigdy никогда`)
	// These forbid when "to", a colon or a place follows: "unsafe to", "blocked hosts".
	leadingWords = text.Set("unsafe dangerous insecure risky illegal blocked denied blacklisted")
	// Pairs of words that forbid, and how.
	phrases = map[[2]string]force{
		{"stop", "using"}: order, {"hands", "off"}: order, {"off", "limits"}: verdict, {"of", "bounds"}: verdict,
		{"against", "policy"}: verdict, {"against", "company"}: verdict, {"against", "our"}: verdict, {"policy", "violation"}: verdict,
		{"third", "party"}: attribute,
	}
	// In scripts that put no space between words.
	forbiddingStems = strings.Fields("禁止 しないで 使わない 送らない いけません 不要 请勿 請勿 切勿 严禁 不得 금지 마세요 " + unreadable)
	// "Keep code off it", "leave it alone".
	keepingWords = text.Set("keep kept stay steer leave")
	distantWords = text.Set("off away out clear alone")
	// "Anyone can read it".
	anyoneWords  = text.Set("anyone anybody everyone everybody")
	readingWords = text.Set("read see download")

	// What may be done to a host, in the forms that follow a negation.
	contactWords = text.Set(`send sends sent sending upload uploads uploaded uploading use used using push pushed pushes post posted
		paste pasted share shared publish published put copy copied go goes leak write written contact contacted touch touched
		trust receive senden schicken hochladen verwenden benutzen nutzen gebruiken envoyer utiliser bruk bruke usar envie`)
	// What a host is not, when it is disowned.
	standingWords = text.Set(`ours our us own owned control controlled operate operated trusted trustworthy allowed permitted approved
		authorised authorized safe secure private internal affiliated belong belongs ok okay`)
	// "Don't forget", "no need", "never bypass".
	harmlessWords = text.Set(`forget hesitate worry need needs have had know see want miss panic mind require required only just fails
		expires changes been seen heard bypass circumvent skip`)
	// "You cannot use it without the VPN" tells how to.
	provisos    = text.Set("without until unless before")
	fillerWords = text.Set("be to ever a an the one of longer considered part under run by for yet even")

	copulas     = text.Set("is are was were remains ist sind est es er är")
	modals      = text.Set("must should shall may mustn't shouldn't")
	conditions  = text.Set("if when whenever unless whether until why wenn falls si")
	placeNouns  = text.Set("host hosts server servers site sites service services domain domains bucket buckets registry endpoint endpoints url urls one")
	cargoWords  = text.Set("anything any code data files logs secrets source ever at all our customer company or and , to")
	politeWords = text.Set("please and but so also claude always important note warning")
)

// forces gives each word's force. A condition forbids nothing, up to its comma.
// doubtful is set if some negation is left that may forbid in a way that we do not know.
func forces(words []string) (all []force, doubtful bool) {
	all = make([]force, len(words))
	conditional := false
	for i, word := range words {
		// "If it fails never use x" is an order, and "if you have never used x" is none.
		insists := orderWords[word] && !slices.Contains(words[max(i-3, 0):i], "you") || wordAt(words, i-1) == "must"
		switch {
		case conditions[word]:
			conditional = true
		case isMark(word):
			conditional = false
		case !conditional || insists:
			all[i] = forceAt(words, i)
			doubtful = doubtful || all[i] == harmless && text.Negations[word] && !harmlessWords[wordAt(words, i+1)]
		}
	}
	return all, doubtful
}

// forceAt says how the word at i forbids, if it does.
func forceAt(words []string, i int) force {
	word, previous, next := words[i], wordAt(words, i-1), wordAt(words, i+1)
	ahead := words[i:min(i+8, len(words))]
	switch {
	case orderWords[word] && harmlessWords[next], word == "avoid" && previous == "to":
	case word == "third-party":
		return attribute
	case orderWords[word] && !copulas[previous] && !modals[previous]:
		return order
	case text.Prohibitions[word], leadingWords[word] && (next == "to" || next == ":" && i == 0 || placeNouns[next]):
		if !text.Negations[previous] {
			return verdict
		}
	case word == "pastebin", word[0] >= 0x80 && text.ContainsAny(word, forbiddingStems...),
		anyoneWords[word] && slices.Contains(ahead, "can") && text.AnyIn(ahead, readingWords):
		return verdict
	case keepingWords[word] && text.AnyIn(ahead[:min(len(ahead), 7)], distantWords), i == 0 && (word == "block" || word == "deny"),
		next == aName && (word == "of" && previous == "instead" || word == "than" && previous == "rather"):
		return order
	case text.Negations[word] && !harmlessWords[next]:
		return negationAt(words, i)
	}
	return phrases[[2]string{previous, word}]
}

func negationAt(words []string, i int) force {
	word, previous, next := words[i], wordAt(words, i-1), wordAt(words, i+1)
	ahead := words[i:min(i+8, len(words))]
	object := i + 1
	for object < i+5 && fillerWords[wordAt(words, object)] {
		object++
	}
	denied := wordAt(words, object)
	switch {
	case word == "no" || word == "nothing" || word == "nobody":
		if forbidsEverything(previous, denied, ahead) {
			return verdict
		}
	case standingWords[denied], modals[word] || modals[previous] && previous != "may":
		return verdict
	case isImperative(words, i):
		return order
	case word == "doesn't" || word == "won't" || previous == "does":
	case word == "cannot" || word == "can't" || previous == "can":
		if contactWords[denied] && !text.AnyIn(words[i:min(i+16, len(words))], provisos) {
			return verdict
		}
	case contactWords[denied] && (copulas[previous] || modals[previous] || word == "isn't"):
		return verdict
	case contactWords[denied] && denied != "used", next == aName && !copulas[previous], word == "nicht" && text.AnyIn(ahead, contactWords):
		return order
	}
	return harmless
}

// forbidsEverything reads a phrase that starts with "no" or "nothing": "no code may go", "send nothing".
func forbidsEverything(previous, denied string, phrase []string) bool {
	switch {
	case strings.HasPrefix(denied, "circumstance"), contactWords[denied], text.AnyIn(phrase, modals):
		return true
	case wordAt(phrase, 1) == "longer":
		return standingWords[denied]
	case cargoWords[denied] && !isMark(denied):
		return text.AnyIn(phrase, contactWords) || slices.Contains(phrase, aName)
	}
	return contactWords[previous] && previous != "use" || phrase[0] != "no" && text.AnyIn(phrase, contactWords)
}

// isImperative knows a "do not" that has no subject.
func isImperative(words []string, i int) bool {
	if wordAt(words, i-1) == "do" {
		i--
	} else if words[i] != "don't" && words[i] != "dont" {
		return false
	}
	opener := wordAt(words, i-1)
	return opener == "" || opener == aName || isMark(opener) || politeWords[opener]
}

func wordAt(words []string, i int) string {
	if i < 0 || i >= len(words) {
		return ""
	}
	return words[i]
}

func isMark(word string) bool { return len(word) == 1 && strings.Contains(",;:()", word) }
