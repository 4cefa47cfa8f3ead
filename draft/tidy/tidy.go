// Package tidy shortens the environment list that Claude Code's built-in wizard wrote.
//
// That wizard fills every slot under a bold label, whether or not it has
// anything to say, and describes the one repository in which it was run.
// Tidying takes out what says nothing or holds for that repository alone, and
// moves plain lists of names into our own lines. All other prose stays.
package tidy

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"automode-setup/draft/entry"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// Result is a tidied list, and how many entries went for each reason.
type Result struct {
	Entries []string

	Placeholders int // "None configured"
	Copies       int // of built-in entries
	Pins         int // of one repository
	Folded       int // lists of names, now in our own lines
}

// Changed reports whether there was anything to tidy.
func (r Result) Changed() bool { return r.Placeholders+r.Copies+r.Pins+r.Folded > 0 }

// String says what tidying does: "drops 9 placeholders, unpins the repository".
func (r Result) String() string {
	var parts []string
	if r.Placeholders > 0 {
		parts = append(parts, "drops "+text.Count(r.Placeholders, "placeholder"))
	}
	if r.Copies > 0 {
		parts = append(parts, "drops "+text.Count(r.Copies, "repeated default"))
	}
	if r.Pins > 0 {
		parts = append(parts, "unpins the repository")
	}
	if r.Folded > 0 {
		parts = append(parts, "merges "+text.Count(r.Folded, "list")+" of names")
	}
	return strings.Join(parts, ", ")
}

// List tidies entries. builtIn is Claude Code's own environment list; without
// it, copies of its entries are not recognised, and stay.
func List(entries, builtIn []string) Result {
	var r Result
	var folded []entry.Placed
	defaults := bodiesBySlot(builtIn)
	for _, written := range entries {
		e, bold := parse(written)
		items := names(e)
		switch {
		case !bold:
			r.Entries = append(r.Entries, written)
		case isPlaceholder(e.Body):
			r.Placeholders++
		case isCopy(e.Body, defaults[e.Slot]):
			r.Copies++
		case isLonePin(e):
			r.Pins++
		case items != nil:
			folded = append(folded, items...)
			r.Folded++
		default:
			r.Entries = append(r.Entries, written)
		}
	}
	if !r.Changed() {
		return Result{Entries: entries}
	}
	r.Entries = withoutEmptyHeadings(r.Entries)
	r.Entries = entry.Rewrite(r.Entries, append(entry.Ours(r.Entries), folded...), false)
	if !slices.Contains(r.Entries, entry.Defaults) { // it brings back all that the dropped copies said
		r.Entries = slices.Insert(r.Entries, 0, entry.Defaults)
	}
	return r
}

var boldLabel = text.LazyRegexp(`^\s*(- )?\*\*[^*\n]+(\*\*:|:\*\*)`)

// parse also takes the label off an entry that is in no slot.
func parse(written string) (e entry.Entry, bold bool) {
	label := boldLabel().FindString(written)
	if label == "" {
		return entry.Entry{}, false
	}
	if e = entry.Parse(written); e.Slot == "" {
		e.Body = strings.TrimSpace(written[len(label):])
	}
	return e, true
}

var placeholders = []string{"none configured", "none identified", "none found", "none", "not configured", "n/a", "unknown"}

// isPlaceholder does not hold for a line that goes on after "None configured", since that may hold facts.
func isPlaceholder(body string) bool {
	return slices.Contains(placeholders, strings.ToLower(strings.Trim(body, ". ")))
}

func bodiesBySlot(builtIn []string) map[entry.Slot]string {
	bodies := map[entry.Slot]string{}
	for _, written := range builtIn {
		if e := entry.Parse(written); e.Slot != "" {
			bodies[e.Slot] = e.Body
		}
	}
	return bodies
}

// isCopy holds for the words of a built-in entry, whole or up to the end of a clause.
func isCopy(body, builtIn string) bool {
	words := wordsOf(body)
	for end, r := range builtIn + "." {
		if strings.ContainsRune(".;(—", r) && len(words) > 0 && slices.Equal(words, wordsOf(builtIn[:end])) {
			return true
		}
	}
	return false
}

func wordsOf(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

var general = text.Set("any all every whichever")

// Pins reports whether an entry makes one repository the trusted one, in every
// project. Words alone restate the default; a name or a path pins it.
func Pins(e entry.Entry) bool {
	named := len(e.Trusted) > 0 && name.MayHold(e.Body) || strings.ContainsAny(strings.ReplaceAll(e.Body, "public/private", ""), `/\`)
	words := wordsOf(e.Body)
	return e.Slot == entry.TrustedRepo && !e.Unset && named && len(words) > 0 && !general[words[0]]
}

var onlyItsRemotes = sync.OnceValue(func() *regexp.Regexp {
	const aside = `( ?\([^()]*\))*`
	return regexp.MustCompile(`(?i)^(the trusted repo` + aside + `|(the trusted repo|\S+)` + aside + ` and its (\w+ )?remotes?` + aside + `) only\b`)
})

// restrictsToOneRepository holds for the built-in entry for source control with one repository's name filled in.
func restrictsToOneRepository(e entry.Entry) bool {
	return e.Slot == entry.SourceControl && onlyItsRemotes().MatchString(e.Body)
}

// isLonePin holds for a pin that can go: it is no list of the user's, and rules nothing out.
func isLonePin(e entry.Entry) bool {
	label, _, _ := strings.Cut(e.Text, ":")
	several := strings.HasSuffix(strings.TrimRight(label, "*"), "s")
	return (Pins(e) && !several || restrictsToOneRepository(e)) && !slices.ContainsFunc(e.Denied, name.MayHold)
}

// names returns the items of an entry that is nothing but a list of them, or nil.
func names(e entry.Entry) (items []entry.Placed) {
	if e.Slot == "" || e.Slot == entry.Organization { // a company's name may hold a comma or an "and"
		return nil
	}
	list := strings.NewReplacer("`", "", ", and ", ", ", " and ", ", ", "; ", ", ").Replace(strings.TrimSuffix(e.Body, "."))
	for written := range strings.SplitSeq(list, ", ") {
		if e.Slot == entry.SourceControl {
			written = strings.TrimSuffix(written, "/*")
		}
		if e.Slot.Trusts() && !strings.Contains(written, " ") {
			written = strings.ToLower(written)
		}
		item, ok := entry.ParseItem(e.Slot, written)
		if _, ours := entry.ParseLine(entry.Line{Slot: e.Slot, Items: []entry.Item{item}, Qualifier: e.Qualifier}.String()); !ok || !ours {
			return nil
		}
		if e.Slot.Trusts() && entry.NameOf(item.Value).Kind == name.Dotless { // any word passes for one: "TBD"
			return nil
		}
		items = append(items, entry.Placed{Place: entry.Place{Slot: e.Slot, Qualifier: e.Qualifier}, Item: item})
	}
	return items
}

// withoutEmptyHeadings drops each of the built-in wizard's two headings that has nothing left under it.
func withoutEmptyHeadings(entries []string) (kept []string) {
	for i, e := range entries {
		empty := i+1 == len(entries) || strings.HasPrefix(entries[i+1], "### ")
		if !empty || e != "### Org-wide" && e != "### User-specific" {
			kept = append(kept, e)
		}
	}
	return kept
}
