// Package entry reads and writes the strings of the environment list.
//
// A Line is an entry in our own grammar, and only those are ever edited. Every
// other entry is prose, which Parse reads for its slot and the names in it. When
// prose leaves a doubt, a name counts as not trusted.
package entry

import (
	"regexp"
	"slices"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// Defaults is the entry that stands for Claude Code's built-in list.
const Defaults = "$defaults"

// Entry is one string of the environment list.
type Entry struct {
	Text      string
	Slot      Slot   // "" for a heading or plain prose
	Body      string // without the label and the qualifier
	Qualifier string // the X of "for repositories under X"
	Unset     bool   // says "None configured"
	BareList  bool   // only names, under a label that is no slot's and need not mean trust

	Trusted   []string // values and wildcards
	Sensitive []string
	Denied    []string // named in a negated clause
	TooBroad  []string // shared hosts and public suffixes that it trusts whole
}

var (
	qualifier       = regexp.MustCompile(`(?i)[;,]?\s*\(?(?:only )?for repositories under ([^\s,;)]+)\)?`)
	unset           = regexp.MustCompile(`(?i)^\W*(none|not) (configured|specified)|^\W*(none|n/a)\W*$`)
	sensitiveWords  = text.Set("sensitive protected confidential")
	everythingWords = text.Set("all any anything everything every")
	forges          = text.Set("github gitlab bitbucket")
	// "GitHub (github.com), organisation acme" trusts no more than that account.
	namesAccount     = text.LazyRegexp(`(?i)(,|\b(the|our|in|under|only)) (org|organi[sz]ation|account|group|workspace):? +\W?\w`)
	beforeSubdomains = text.Set("and including with all its of")
	prepositions     = text.Set("on in at from via to of under like as")
)

// Parse reads "Label: value", "**Label**: value", "- **Label:** value" and plain prose.
func Parse(text string) Entry {
	e := Entry{Text: text, Body: strings.TrimSpace(text)}
	if strings.HasPrefix(e.Body, "#") && !strings.Contains(e.Body, "\n") || text == Defaults {
		return e
	}
	if i := strings.LastIndex(e.Body, "or repositories under "); i >= 0 {
		e.cutQualifier(max(i-len("; (only f"), 0))
	}
	label, body, labelled := strings.Cut(e.Body, ":")
	if e.Slot = slotsByLabel[normalLabel(strings.Trim(label, "-*_ \t"))]; e.Slot != "" && labelled {
		e.Body = strings.TrimSpace(strings.TrimPrefix(body, "**"))
	} else {
		e.Slot = ""
	}
	if line, ok := ParseLine(text); ok {
		e.takeItems(line.Items)
	} else if e.Unset = unset.MatchString(e.Body); !e.Unset {
		e.BareList = e.Slot == "" && labelled && isList(label, body) && !hasTrustWord(label)
		e.readProse()
	}
	return e
}

func (e *Entry) takeItems(items []Item) {
	for _, item := range items {
		if e.Slot.Trusts() {
			e.Trusted = append(e.Trusted, item.Value)
		} else if e.Slot.Sensitive() {
			e.Sensitive = append(e.Sensitive, strings.ToLower(item.Value))
		}
	}
}

// isList holds for nothing but names under a label of the user's own: "Login tenants: a.com, b.com".
func isList(label, body string) bool {
	return !name.MayHold(label) && finding.StageOf(label) != finding.Production && !strings.HasPrefix(body, "//") &&
		!slices.ContainsFunc(tokens(body), func(word string) bool { return len(word) > 2 && word != "and" && !strings.ContainsAny(word, "./") })
}

func hasTrustWord(s string) bool { return text.AnyIn(tokens(s), trustWords) }

func (e *Entry) readProse() {
	trusts, protects := e.Slot.Trusts(), e.Slot.Sensitive()
	if e.Slot == "" {
		all := tokens(e.Body)
		protects = text.AnyIn(all, sensitiveWords)
		trusts = !protects && (e.BareList || text.AnyIn(all, trustWords))
	}
	account := namesAccount().MatchString(e.Body)
	for _, c := range clauses(e.Body) {
		values, broad := e.names(c.tokens, account)
		switch {
		case c.negated:
			e.Denied = append(e.Denied, values...)
		case trusts && !c.isRemark():
			e.Trusted, e.TooBroad = append(e.Trusted, values...), append(e.TooBroad, broad...)
		case protects:
			e.Sensitive = append(e.Sensitive, values...)
		}
	}
}

func (e *Entry) cutQualifier(from int) {
	if found := qualifier.FindStringSubmatch(e.Body[from:]); found != nil {
		e.Qualifier = strings.ToLower(strings.TrimRight(found[1], ".:"))
		e.Body = e.Body[:from] + strings.Replace(e.Body[from:], found[0], "", 1)
	}
}

// KeepsHeuristic reports whether a sensitivity entry leaves its slot's default in force.
func (e Entry) KeepsHeuristic() bool {
	return keeps.MatchString(e.Body)
}

var keeps = regexp.MustCompile(`(?i)in addition to|as well as|on top of|heuristic|\bdefaults?\b|` +
	`\bany\w* .*\b(prod\b.*\bproduction|personal\b.*\bcredential)`)

// Reserved reports whether a word means something in an entry's prose, so that
// a dotless host of that name would change what the entry says.
func Reserved(word string) bool {
	return negates(word) || contrastWords[word] || everythingWords[word] || word == "and" || word == "at"
}
