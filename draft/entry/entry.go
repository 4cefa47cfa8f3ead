// Package entry reads the prose of an environment entry, whoever wrote it, for
// its slot and the names that it holds.
package entry

import (
	"regexp"
	"strings"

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

	Trusted   []string // values and wildcards
	Sensitive []string
	Denied    []string // named in a negated clause
	TooBroad  []string // shared hosts and public suffixes that it trusts whole
}

// Qualify words the end of a line that holds for one organisation's repositories alone.
func Qualify(remote string) string { return "; only for repositories under " + remote }

var (
	qualifier = regexp.MustCompile(`(?i)[;,]?\s*\(?(?:only )?for repositories under ([^\s,;)]+)\)?`)
	unset     = regexp.MustCompile(`(?i)^\W*(none|not) (configured|specified)|^\W*(none|n/a)\W*$`)
	// Punctuation that ends a clause becomes the word ";".
	punctuation = strings.NewReplacer(". ", " ; ", "! ", " ; ", ";", " ; ", "\n", " ; ", " - ", " ; ", " -- ", " ; ", " – ", " ; ", "—", " ; ", ",", " , ")
	turning     = text.Set("but except excluding other")
	aside       = regexp.MustCompile(`\([^()]*\)`)
	negation    = text.Set(`not never no none nothing except excluding untrusted distrust outside external avoid don't doesn't
		isn't aren't cannot forbidden blocked deny denied`)
	trusting  = text.Set("trust trusted trusts internal our ours own safe approved allowed")
	guarding  = text.Set("sensitive protected confidential")
	wholesale = text.Set("all any anything everything every")
	forges    = text.Set("github gitlab bitbucket")
	// "GitHub (github.com), organisation acme" trusts no more than that account.
	namesAccount     = regexp.MustCompile(`(?i)(,|\b(the|our|in|under|only)) (org|organi[sz]ation|account|group|workspace):? +\W?\w`)
	beforeSubdomains = text.Set("and including with all its of")
	placing          = text.Set("on in at from via to of under like as")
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
	if label, body, ok := strings.Cut(e.Body, ":"); ok {
		if e.Slot = slotsByLabel[normalLabel(strings.Trim(label, "-*_ \t"))]; e.Slot != "" {
			e.Body = strings.TrimSpace(strings.TrimPrefix(body, "**"))
		}
	}
	if e.Unset = unset.MatchString(e.Body); e.Unset {
		return e
	}
	trusts, guards := e.Slot.Trusts(), e.Slot.Sensitive()
	if e.Slot == "" {
		all := tokens(e.Body)
		guards = hasAny(all, guarding)
		trusts = !guards && hasAny(all, trusting)
	}
	for _, c := range clauses(e.Body) {
		values, broad := e.names(c.tokens)
		switch {
		case c.negated:
			e.Denied = append(e.Denied, values...)
		case trusts:
			e.Trusted, e.TooBroad = append(e.Trusted, values...), append(e.TooBroad, broad...)
		case guards:
			e.Sensitive = append(e.Sensitive, values...)
		}
	}
	return e
}

func (e *Entry) cutQualifier(from int) {
	if found := qualifier.FindStringSubmatch(e.Body[from:]); found != nil {
		e.Qualifier = strings.ToLower(strings.TrimRight(found[1], ".:"))
		e.Body = e.Body[:from] + strings.Replace(e.Body[from:], found[0], "", 1)
	}
}

type clause struct {
	tokens  []string
	negated bool
}

func clauses(body string) (all []clause) {
	add := func(words []string) {
		all = append(all, clause{words, hasAny(words, negation) || len(words) > 1 && words[0] == "other" && words[1] == "than"})
	}
	// An aside is a clause of its own, unless it names nothing: "x (not trusted)".
	body = aside.ReplaceAllStringFunc(body, func(inner string) string {
		if name.MayHold(inner) {
			all = append(all, clauses(inner[1:len(inner)-1])...)
		} else if words := tokens(inner); hasAny(words, negation) && (hasAny(words, trusting) || len(words) == 1) {
			return " not ,"
		}
		return ","
	})
	words, start := tokens(body), 0
	for i, word := range words {
		// The word that ends a clause may negate the next: "a.com, not b.com".
		if word == ";" || turning[word] || (word == "not" || word == "never") && i > 0 && (words[i-1] == "," || words[i-1] == "and") {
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

func hasAny(words []string, set map[string]bool) bool {
	for _, word := range words {
		if set[word] {
			return true
		}
	}
	return false
}

// names picks the values out of a clause.
func (e Entry) names(words []string) (values, broad []string) {
	everything := hasAny(words, wholesale)
	for i, word := range words {
		before, after := ",", ","
		if i > 0 {
			before = words[i-1]
		}
		if i+1 < len(words) {
			after = words[i+1]
		}
		zone, wild := strings.CutPrefix(word, "*.")
		_, host, path := name.Split(zone)
		n := name.Parse(strings.TrimSuffix(strings.TrimSuffix(zone, "*"), "/"))
		switch {
		case word == "*" && before == "," && after == ",", word == "s3://*", word == "gs://*":
			broad = append(broad, word)
		case (wild || strings.Contains(host, ".")) && (path == "" || path == "*") && n.Kind != name.Bucket && name.Shared(host):
			if wild || path == "*" || (everything || !placing[before] && after == ",") && !namesAccount.MatchString(e.Body) {
				broad = append(broad, word)
			}
		case forges[word] && i > 1 && words[i-2] == "all" && before == "of" && after == ",":
			broad = append(broad, word)
		case wild || strings.HasSuffix(word, "*") && strings.Contains(word, "://") && path == "":
			values = append(values, word)
		case !n.Ownable() || strings.Contains(word, "@") && !strings.ContainsAny(word, ":/"):
		case n.Kind == name.Dotless && path == "":
			if (before == "," || before == "at" || before == "and") && (after == "," || after == "and") && e.Slot != "" {
				values = append(values, n.Value)
			}
		case n.Kind == name.InZone && path == "" && withSubdomains(words, i):
			values = append(values, n.Value, "*."+n.Value)
		default:
			values = append(values, e.held(n, host, strings.TrimSuffix(path, "/*")))
		}
	}
	return values, broad
}

// withSubdomains reads "a.com and all its subdomains" and "subdomains of a.com".
func withSubdomains(words []string, i int) bool {
	rest := words[i+1:]
	for len(rest) > 0 && beforeSubdomains[rest[0]] {
		rest = rest[1:]
	}
	return len(rest) > 0 && rest[0] == "subdomains" && (len(rest) == 1 || rest[1] != "of") ||
		i > 1 && words[i-2] == "subdomains" && words[i-1] == "of"
}

// held is the value that an address holds: one repository does not hold its namespace.
func (e Entry) held(n name.Name, host, path string) string {
	narrower := n.Kind == name.Namespace && n.Provider.Use != name.Packages && !strings.HasSuffix(n.Value, "/"+path)
	onOwnForge := n.Kind != name.Namespace && n.Kind != name.Bucket && (e.Slot == SourceControl || e.Slot == TrustedRepo)
	if path != "" && path != "*" && (narrower || onOwnForge) {
		return host + "/" + path
	}
	return n.Value
}

// KeepsHeuristic reports whether a sensitivity entry leaves its slot's default in force.
func (e Entry) KeepsHeuristic() bool {
	return strings.HasSuffix(e.Body, e.Slot.Heuristic()) || keeps.MatchString(e.Body)
}

var keeps = regexp.MustCompile(`(?i)in addition to|as well as|on top of|heuristic|\bdefaults?\b|` +
	`\bany\w* .*\b(prod\b.*\bproduction|personal\b.*\bcredential)`)

// Reserved reports whether a word means something in an entry's prose, so that
// a dotless host of that name would change what the entry says.
func Reserved(word string) bool {
	return negation[word] || turning[word] || wholesale[word] || word == "and" || word == "at"
}
