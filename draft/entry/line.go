package entry

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// Line is an entry in our own grammar, which we may extend, merge and shorten:
//
//	SLOT: ITEM, ITEM[ENDING][; only for repositories under REMOTE]
//
// Any other entry is the user's prose, and is never edited.
type Line struct {
	Slot      Slot
	Items     []Item
	Qualifier string // the remote, or ""
}

// Item is one value in a Line.
type Item struct {
	Kind  string // the words before it: "Jenkins at", "container registry", "namespace"
	Value string
	Aside string // in brackets after it: what a package registry serves
}

// String is the item as it stands in its line.
func (i Item) String() string {
	s := strings.TrimPrefix(i.Kind+" "+i.Value, " ")
	if i.Aside != "" {
		s += " (" + i.Aside + ")"
	}
	return s
}

// String is the entry.
func (l Line) String() string {
	items := make([]string, len(l.Items))
	for i, item := range l.Items {
		items[i] = item.String()
	}
	s := string(l.Slot) + ": " + strings.Join(items, ", ") + ending(l.Slot, len(items))
	if l.Qualifier != "" {
		s += Qualify(l.Qualifier)
	}
	return s
}

const qualifying = "; only for repositories under "

// Qualify words the end of a line that holds for one organisation's repositories alone.
func Qualify(remote string) string { return qualifying + remote }

func ending(slot Slot, items int) string {
	switch {
	case slot != SourceControl:
		return slot.Heuristic()
	case items > 1:
		return " and all repositories under them"
	}
	return " and all repositories under it"
}

// formerEndings are those of release 0.1. Its lines are still ours, and get today's ending when they next change.
var formerEndings = map[Slot]string{
	IaCScopes:     ", in addition to IAM, RBAC, networking, quota and node pools, and " + productionNames,
	SensitiveData: ", in addition to anything personal, confidential or regulated, and any credential",
}

// ParseLine reports whether an entry is ours, whoever typed it.
func ParseLine(entry string) (Line, bool) {
	label, body, _ := strings.Cut(entry, ": ")
	l := Line{Slot: Slot(label)}
	if !l.Slot.listsNames() {
		return Line{}, false
	}
	if former := formerEndings[l.Slot]; former != "" && strings.HasSuffix(body, former) {
		body = strings.TrimSuffix(body, former) + l.Slot.Heuristic()
		entry = label + ": " + body
	}
	body, l.Qualifier, _ = strings.Cut(body, qualifying)
	if l.Qualifier != "" && !isDestination(l.Qualifier) {
		return Line{}, false
	}
	body = strings.TrimSuffix(strings.TrimSuffix(body, ending(l.Slot, 1)), ending(l.Slot, 2))
	for written := range strings.SplitSeq(body, ", ") {
		item, ok := ParseItem(l.Slot, written)
		if !ok {
			return Line{}, false
		}
		l.Items = append(l.Items, item)
	}
	return l, l.String() == entry
}

// ParseItem reads one item of a slot's line.
func ParseItem(slot Slot, written string) (Item, bool) {
	var item Item
	rest, aside, _ := strings.Cut(written, " (")
	if item.Aside = strings.TrimSuffix(aside, ")"); aside != "" && (slot != Registry || !servesGrammar().MatchString(item.Aside)) {
		return Item{}, false
	}
	last := strings.LastIndexByte(rest, ' ')
	item.Kind, item.Value = rest[:max(last, 0)], rest[last+1:]
	ok := isKind(item.Kind) && isValue(slot, item.Value)
	if !ok && slot.Heuristic() == "" && !slot.Trusts() && isProperName(rest) { // "AWS Secrets Manager"
		item, ok = Item{Value: rest}, true
	}
	return item, ok && item.String() == written
}

// ItemOf is ParseItem for any text. What is outside our grammar becomes the value, whole.
func ItemOf(slot Slot, written string) Item {
	if item, ok := ParseItem(slot, written); ok {
		return item
	}
	return Item{Value: written}
}

// Serving words what a package registry serves. A registry that does not say so makes
// Claude Code block every install that goes elsewhere.
func Serving(packages []string) string {
	return "for " + strings.Join(packages, " and ") + "; others come from the usual registry"
}

var servesGrammar = sync.OnceValue(func() *regexp.Regexp {
	const packages = `\w+ (packages|modules|charts|gems|crates) in (the @[\w.-]+ scope|repositories configured to use it)`
	return regexp.MustCompile("^" + Serving([]string{packages + "( and " + packages + ")*"}) + "$")
})

// kinds say what a value is. The stage may stand before one: "production cluster".
var kinds = []string{"", "container registry", "database", "cluster", "SSH host", "sign-in", "namespace", "path", "environment",
	"AWS account", "GCP project", "Azure subscription"}

func isKind(kind string) bool {
	kind = strings.TrimPrefix(strings.TrimPrefix(kind, "production "), "non-production ")
	service, located := strings.CutSuffix(kind, " at")
	return slices.Contains(kinds, service) || located && isProperName(service)
}

// isProperName holds for a product's name, and not for a sentence.
func isProperName(s string) bool {
	words := strings.Split(s, " ")
	return len(words) <= 4 && !slices.ContainsFunc(words, func(word string) bool {
		return word != "or" && (!name.Word(word) || word[0] >= 'a' || Reserved(strings.ToLower(word)))
	})
}

func isValue(slot Slot, value string) bool {
	if slot.Trusts() {
		return isDestination(value)
	}
	if strings.Contains(value, "://") { // many buckets may stand as one: s3://acme-live-*
		value = strings.TrimSuffix(value, "*")
	}
	value = strings.TrimPrefix(value, "*.")
	return madeOfNames(value) && !Reserved(strings.ToLower(value))
}

func isDestination(value string) bool {
	zone, wildcard := strings.CutPrefix(value, "*.")
	n := name.Parse(zone)
	if !n.Ownable() && !wildcard {
		n = name.OnForge(zone)
	}
	return n.Ownable() && madeOfNames(zone) && zone == strings.ToLower(zone) && !Reserved(zone) && (!wildcard || n.Kind != name.Dotless) &&
		(n.Kind == name.Bucket) == strings.Contains(zone, ":")
}

// madeOfNames holds for a host, a path or a bucket, and not for a word that ends a sentence.
func madeOfNames(value string) bool {
	if scheme, rest, ok := strings.Cut(value, "://"); ok && name.Word(scheme) {
		value = rest
	}
	return value != "" && text.Clean(value) && !strings.HasSuffix(value, ".") && !strings.HasSuffix(value, "/") &&
		!strings.ContainsFunc(value, func(r rune) bool {
			return (r|0x20 < 'a' || r|0x20 > 'z') && (r < '0' || r > '9') && !strings.ContainsRune("._-/~", r)
		})
}
