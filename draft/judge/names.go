package judge

import (
	"slices"
	"strings"
	"unicode"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// genericWords are too common to tie two names together.
var genericWords = text.Set(`admin amazon android angular ansible api app apps auth awesome aws azure backend base build cdn chart
	charts cli client cloud code common community company config core corp data demo deploy dev developer digital django docker docs
	example frontend gcp github global golang google gov helm home infra infrastructure internal java kubernetes k8s lab labs
	lib main mobile net new node open operator ops org package platform plugin portal prod project public python rails react registry
	ruby rust sdk search server service services shared simple site smart software spring stack system systems team tech terraform test the
	tool tools user web www
	city council county department foundation government group health institute international library ministry national office
	research school solutions state technologies technology university engineering development`)

// What companies add to their name when it is taken.
var (
	companyPrefixes = []string{"get", "the", "use", "team", "try"}
	companySuffixes = []string{"corp", "inc", "ltd", "llc", "gmbh", "hq", "oss", "labs", "engineering", "eng", "tech", "team", "org", "dev", "io", "com", "co"}
)

// SameName reports whether two labels are one organisation's name: acme, acme-inc and getacme.
func SameName(a, b string) bool { return a != "" && stem(a) == stem(b) }

func isSeparator(r rune) bool { return r == '-' || r == '_' || r == '.' || r == '~' || r == '/' }

func wordsOf(label string) []string { return strings.FieldsFunc(strings.ToLower(label), isSeparator) }

func compact(label string) string {
	return strings.Map(func(r rune) rune {
		if isSeparator(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, label)
}

// stem is a name without one company prefix or suffix.
var stem = text.Memo(func(label string) string {
	label = compact(label)
	for _, suffix := range companySuffixes {
		if rest, ok := strings.CutSuffix(label, suffix); ok && len(rest) >= 4 {
			return rest
		}
	}
	for _, prefix := range companyPrefixes {
		if rest, ok := strings.CutPrefix(label, prefix); ok && len(rest) >= 4 {
			return rest
		}
	}
	return label
})

// chosenByOwner is the text in which a name counts as its owner's. Whoever has
// evil.net can put any word to the left of it, so that part is left out.
func chosenByOwner(n name.Name) string {
	if n.Kind == name.InZone && strings.Count(n.Owner, ".") == 1 && len(n.Owner)-len(n.Label()) <= 4 {
		return n.Owner // the ending may be part of the name: acme.io for acmeio
	}
	return n.Label()
}

// names is a set of the words that an organisation or a project goes by. Each
// says whether it is a whole name, rather than the first word of one.
type names map[string]bool

// add takes a label whole, as its stem, and by its first word.
func (n names) add(label string) {
	if words := wordsOf(label); len(words) > 1 && distinctive(words[0]) {
		n.addPart(words[0])
	}
	// A name may have a common word run on to it: acmedigital.
	for letters, size := compact(label), 3; size <= len(letters)-4; size++ {
		if genericWords[letters[size:]] && distinctive(letters[:size]) {
			n.addPart(letters[:size])
		}
	}
	for _, whole := range []string{compact(label), stem(label)} {
		if distinctive(whole) {
			n[whole] = true
		}
	}
}

// addWords takes each word of a label, and each two neighbours together.
func (n names) addWords(label string) {
	before := ""
	for _, word := range wordsOf(label) {
		if distinctive(word) && len(word) >= 4 {
			n.addPart(word)
		}
		if before != "" && len(before+word) >= 6 && (distinctive(before) || distinctive(word)) {
			n.addPart(before + word)
		}
		before = word
	}
}

func (n names) addPart(word string) {
	if !n.has(word) {
		n[word] = false
	}
}

func (n names) has(word string) bool {
	_, ok := n[word]
	return ok
}

// is reports whether s, with or without what follows a dot, is one of the whole names.
func (n names) is(s string) bool {
	label, _, _ := strings.Cut(s, ".")
	return n[compact(s)] || n[compact(label)] || n[stem(label)]
}

func distinctive(word string) bool {
	return len(word) >= 3 && !genericWords[word] && !storageWords[word] && finding.StageOf(word) == finding.NoStage && strings.Trim(word, "0123456789") != ""
}

// in reports whether s holds one of the names as a word, as a run of words
// (acme-corp, acme.io) or with a common affix (acmeprod, getacme).
func (n names) in(s string) bool {
	if len(n) == 0 || strings.HasPrefix(s, "xn--") { // punycode spells nothing
		return false
	}
	const longestRun = 4
	s = strings.ToLower(s)
	letters, end := compact(s), 0
	starts := make([]int, 0, 16) // of the words in letters
	for word := range strings.FieldsFuncSeq(s, isSeparator) {
		starts = append(starts, end)
		word, end = letters[end:end+len(word)], end+len(word)
		for _, start := range starts[max(len(starts)-longestRun, 0):] {
			if n.has(letters[start:end]) {
				return true
			}
		}
		for size := 3; size < len(word); size++ {
			if n.has(word[:size]) && isEnding(word[size:]) {
				return true
			}
		}
		if n[stem(word)] {
			return true
		}
	}
	return false
}

// startsOrIn is like in, for what a value's owner chose. Some clouds allow no
// hyphen in a name, so there a long name may be followed by anything.
func (n names) startsOrIn(v *seen) bool {
	label := v.Label()
	for size := 5; v.Kind == name.Tenant && size < len(label); size++ {
		if n.has(label[:size]) {
			return true
		}
	}
	return n.in(label)
}

// endOf reports whether a label ends in one of the long names: testacmeshop.
func (n names) endOf(label string) bool {
	for start := 1; start <= len(label)-7; start++ {
		if n[label[start:]] {
			return true
		}
	}
	return false
}

// isEnding is what may follow a short name without making it another word.
func isEnding(s string) bool {
	s = strings.TrimRight(s, "0123456789")
	return s == "" || s == "ctl" || genericWords[s] || finding.StageOf(s) != finding.NoStage
}

// alike reports whether a label holds an account's name or one of its long words, or is a part of that name.
func alike(label, account string) bool {
	holds := func(whole, part string) bool {
		return distinctive(part) && (len(part) >= 4 && strings.HasPrefix(whole, part) || len(part) >= 5 && strings.Contains(whole, part))
	}
	firstWord, _, _ := strings.Cut(label, "-")
	label, whole := compact(label), compact(account)
	if strings.HasPrefix(whole, label) { // acme may be the parent of acmeberlin, or the product that it works on
		return false
	}
	return holds(label, whole) || holds(whole, label) || holds(whole, firstWord) ||
		slices.ContainsFunc(wordsOf(account), func(word string) bool { return len(word) >= 6 && holds(label, word) })
}

// abbreviates reports whether a short label could stand for an account: it
// starts as one of the account's words does, and takes its letters in order.
func abbreviates(label, account string) bool {
	if len(label) >= 2 && strings.HasPrefix(compact(account), label) {
		return !genericWords[label]
	}
	if len(label) < 2 || len(label) > 5 || genericWords[label] {
		return false
	}
	words := wordsOf(account)
	start := slices.IndexFunc(words, func(word string) bool { return word[0] == label[0] })
	if start < 0 {
		return false
	}
	rest := strings.Join(words[start:], "")
	for _, letter := range label {
		var found bool
		if _, rest, found = strings.Cut(rest, string(letter)); !found {
			return false
		}
	}
	return true
}
