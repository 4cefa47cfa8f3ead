package name

import (
	"iter"
	"strings"
	"unicode"

	"automode-setup/scan/text"
)

// Form is how an address was written, which says how sure we can be that it is one.
type Form uint8

const (
	// Explicit has a scheme, or can be nothing but an address.
	Explicit Form = iota
	// Bare is a lower-case dotted word that ends like a host: api.acme.com.
	Bare
	// Unlikely is a dotted word that could as well be an identifier: user.name.
	Unlikely
)

// Match is an address found in running text. Its strings may hold credentials.
type Match struct {
	Name
	Form                Form
	Before, Text, After string // the line around the address, and the address as written
}

// Find yields the addresses in one line of text.
func Find(line string) iter.Seq[Match] {
	return func(yield func(Match) bool) {
		if !MayHold(line) {
			return
		}
		line, end := BlankTemplates(line), 0
		for word := range strings.FieldsSeq(line) {
			end += strings.Index(line[end:], word) + len(word)
			if !MayHold(word) || !text.Clean(word) {
				continue
			}
			for word != "" {
				start := end - len(word)
				var token string
				token, word = nextToken(word)
				m, ok := match(token)
				start += strings.Index(token, m.Text)
				if m.Before, m.After = line[:start], line[start+len(m.Text):]; ok && !yield(m) {
					return
				}
			}
		}
	}
}

// nextToken cuts word at the first character that cannot be part of an address.
func nextToken(word string) (token, rest string) {
	keep, inURL := 0, false
	for i, r := range word {
		switch {
		case i < keep:
		case r == ':' && !inURL && strings.HasPrefix(word[i:], "://"):
			inURL, keep = true, i+credentialsEnd(word[i:])
		case r == '=' && inURL:
		case separates(r):
			return word[:i], word[i+len(string(r)):]
		}
	}
	return word, ""
}

// credentialsEnd finds the end of "://user:password@", since a password may
// hold any separator and none of it may be read as a name.
func credentialsEnd(url string) int {
	url = url[:min(len(url), 512)]
	if end := strings.IndexAny(url, "\"'`"); end >= 0 {
		url = url[:end]
	}
	if next := strings.Index(url[3:], "://"); next >= 0 {
		url = url[:3+next]
	}
	if authority, _ := cutAuthority(url[3:]); !strings.Contains(authority, ":") {
		url = url[:3+len(authority)]
	}
	return strings.LastIndexByte(url, '@') + 1
}

var separators = text.Bytes("\"'`,;()[]{}<>|=")

func separates(r rune) bool {
	if r < 0x80 {
		return separators[r]
	}
	// These scripts put no space between a word and an address. Letters of
	// other scripts stay in the token, so that a homograph is read whole.
	return r == 'ー' || unicode.In(r, unicode.P, unicode.S, unicode.Han, unicode.Hiragana, unicode.Katakana,
		unicode.Hangul, unicode.Thai) && r != unicode.ReplacementChar
}

func match(token string) (Match, bool) {
	if !MayHold(token) {
		return Match{}, false
	}
	if strings.HasPrefix(token, "*.") || strings.HasSuffix(token, "-*") {
		return Match{}, false // a pattern, not a name
	}
	if strings.HasPrefix(token, "arn:") && strings.HasSuffix(token, "*") && !strings.Contains(token, "/") {
		return Match{}, false
	}
	token = strings.TrimRight(strings.TrimLeft(token, "*~"), `.:!?*~\`)
	token = strings.TrimPrefix(token, "tcp:")     // SQL Server's "tcp:host,1433"
	if strings.HasPrefix(token, "jdbc:oracle:") { // its address follows an "@", with or without "//"
		token = strings.TrimPrefix(token[strings.LastIndexByte(token, '@')+1:], "//")
		token, _ = cutAuthority(token)
	}
	m := Match{Text: token, Form: Explicit}
	if !strings.Contains(token, "://") && !isBucketARN(token) && !strings.HasPrefix(token, "git@") {
		var ok bool
		if m.Form, ok = bareForm(token); !ok {
			return Match{}, false
		}
	}
	if m.Name = Parse(token); m.Kind == Invalid {
		return Match{}, false
	}
	if m.Kind == Tenant || m.Kind == Namespace || m.Kind == Bucket {
		m.Form = Explicit
	}
	return m, true
}
