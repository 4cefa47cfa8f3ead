package name

import (
	"slices"
	"strings"
	"unicode"

	"automode-setup/scan/text"
)

var (
	reservedSuffixes = text.Set("example test invalid")
	// Words that make a stand-in of any name that holds them.
	standIns = text.Set(`example examples placeholder changeme dummy fake foobar xxx xxxx yourdomain mydomain hostname somewhere
		someone your contoso fabrikam attacker malicious invalid bogus nonexistent`)
	// A name that is made of nothing but these is a stand-in too: my-app, another-bucket.
	standInAdjectives = strings.Fields("my your some another other sample source src dest destination target public private remote new old evil")
	standInNouns      = text.Set(`domain host server site website company corp org organization organisation owner user username name
		app application project bucket registry repo account team test service api url namespace instance tenant cluster storage
		storageaccount acr image key path id ip addr address s3 gcs xyz abc foo bar baz todo`)
	// These only after "my": my-data.
	ownedNouns = text.Set("data files logs backups assets cdn vault db database blog shop store state")
)

// Placeholder reports whether the name is reserved for examples, or looks
// like one that documentation invented.
func (n Name) Placeholder() bool {
	if n.Kind == Address {
		return strings.HasPrefix(n.Value, "192.0.2.") || strings.HasPrefix(n.Value, "198.51.100.") ||
			strings.HasPrefix(n.Value, "203.0.113.")
	}
	label := n.Label()
	if reservedSuffixes[topLevel(n.Host())] || strings.HasPrefix(label, "12345") || strings.HasPrefix(label, "0000") {
		return true
	}
	words := strings.FieldsFunc(label, func(r rune) bool { return r == '-' || r == '_' || r == '.' })
	if len(words) == 0 {
		return false
	}
	last := words[len(words)-1]
	switch {
	case slices.ContainsFunc(words, func(word string) bool { return standIns[word] }):
		return true
	case len(words) == 1 && slices.Contains(standInAdjectives, label): // target.com is somebody's
		return false
	case words[0] == "my" && n.Kind != InZone && (standInNouns[last] || ownedNouns[last]), ownedNouns[strings.TrimPrefix(label, "my")] && label[0] == 'm':
		return true
	}
	return !slices.ContainsFunc(words, func(word string) bool { return !isStandIn(word) })
}

// Vague reports whether the owner's name is only a word that documentation might use, as in other.com.
// Unlike a placeholder, it may well be somebody's.
func (n Name) Vague() bool { return isStandIn(n.Label()) }

func isStandIn(word string) bool {
	word = strings.TrimSuffix(word, "name")
	isNoun := func(s string) bool { return standInNouns[s] || standInNouns[strings.TrimRight(s, "0123456789")] }
	return word == "" || isNoun(word) || slices.ContainsFunc(standInAdjectives, func(adjective string) bool {
		rest, ok := strings.CutPrefix(word, adjective)
		return ok && isStandIn(rest)
	})
}

// Shouted reports whether s is in capitals, as manuals write what the reader
// must replace: HOST, PROJECT_ID.
func Shouted(s string) bool {
	return !strings.ContainsFunc(s, unicode.IsLower) && strings.ContainsFunc(s, unicode.IsUpper)
}
