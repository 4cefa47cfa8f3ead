package format

import (
	"slices"
	"strings"
	"unicode"

	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

var (
	// "Internal", in the languages that documentation is most often written in.
	internalWords = text.Set(`internal intranet in-house corporate intern interne internem internen interner internes internt
		interna internas interno internos interní dahili`)
	internalStems = strings.Fields("wewnętrzn sisäi внутренн внутрішн 社内 内部 內部 内网 사내 내부")
	// These count after "our".
	privateWords = text.Set("own private self-hosted")
	// What may stand between a name and "internal": "x is only internal".
	linkingWords = text.Set("is are ist est es er är a an the our only requires needs behind")
	// A heading or lead-in must be about places for its list to be internal.
	placeStems = strings.Fields("servic dienst host domain endpoint url tool infra system server registr サービス 服务 сервис")
	// What a sentence warns of or disowns is no evidence that it is in use.
	warningWords = text.Set("never not don't avoid deprecated untrusted third-party external vendor nicht nie jamais nunca ikke")
	// After a name, "not" is as often "is not public".
	disowningWords = text.Set("untrusted third-party external deprecated decommissioned")
	// In "the internal docs are built with x", x is not internal.
	instrumentWords = text.Set("with using uses by based like")
	joiningWords    = text.Set("and or und et y og")
)

// wordsIn leaves a dotted word whole, so that db.acme.internal does not say "internal".
func wordsIn(s string) []string {
	words := strings.FieldsFunc(strings.ToLower(s), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-'./", r)
	})
	for i, word := range words {
		words[i] = strings.Trim(word, "-'.")
	}
	return slices.DeleteFunc(words, func(word string) bool { return word == "" })
}

func holdsAny(word string, stems []string) bool {
	return slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(word, stem) })
}

func saysInternal(words []string) bool {
	for i, word := range words {
		if internalWords[word] || holdsAny(word, internalStems) || privateWords[word] && i > 0 && words[i-1] == "our" {
			return true
		}
	}
	return false
}

// leadsToInternal reads the words before a name.
func leadsToInternal(words []string) bool {
	start := len(words)
	for start > max(len(words)-8, 0) && !instrumentWords[words[start-1]] {
		start--
	}
	return saysInternal(words[start:])
}

// disowned reads what follows a name: "is not ours", "(deprecated)".
func disowned(after string) bool {
	after = strings.TrimLeft(after, "`*> ")
	if !strings.HasPrefix(after, "is ") && !strings.HasPrefix(after, "are ") && !strings.HasPrefix(after, "(") {
		return false
	}
	for _, stop := range [...]string{". ", ", ", ";", ")"} {
		after, _, _ = strings.Cut(after, stop)
	}
	words := wordsIn(after)
	said := strings.Join(words, " ")
	return strings.Contains(said, "not trust") || strings.Contains(said, "not ours") ||
		slices.ContainsFunc(words, func(word string) bool { return disowningWords[word] })
}

const containers = "containers"

var (
	registryWords = text.Set("registry index mirror feed repository")
	ecosystems    = map[string]string{"npm": "npm", "pypi": "Python", "pip": "Python", "maven": "Maven", "nuget": "NuGet",
		"cargo": "Cargo", "gem": "Ruby", "helm": "Helm", "docker": containers, "container": containers, "image": containers}
)

// registryFor reads "npm registry" and the like, just before a name.
func registryFor(words []string) string {
	for i := len(words) - 1; i >= max(len(words)-4, 1); i-- {
		if registryWords[words[i]] {
			return ecosystems[words[i-1]]
		}
	}
	return ""
}

func warns(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return warningWords[word] })
}

// calledInternal reads what follows a name: "is internal", "(VPN only)".
func calledInternal(after string) bool {
	after, _, _ = strings.Cut(after, ". ")
	words := slices.DeleteFunc(wordsIn(after), func(word string) bool { return linkingWords[word] })
	return len(words) > 0 && (words[0] == "vpn" || saysInternal(words[:1]))
}

func introducesInternal(words []string) bool {
	return saysInternal(words) && (len(words) == 1 || slices.ContainsFunc(words, func(word string) bool { return holdsAny(word, placeStems) }))
}

// isPicture knows the images that goldmark does not: HTML, reStructuredText and AsciiDoc.
func isPicture(before string) bool {
	before = strings.TrimRight(tail(before, 12), `"' `)
	return strings.HasSuffix(before, "src=") || strings.HasSuffix(before, "image::") || strings.HasSuffix(before, "figure::")
}

// lastClause is the end of s, since the last full stop or address.
func lastClause(s string) string {
	s = tail(s, 160)
	for _, stop := range [...]string{". ", "! ", "? ", "; ", "。", "；"} {
		if i := strings.LastIndex(s, stop); i >= 0 {
			s = s[i+len(stop):]
		}
	}
	for end := len(s); end > 0; {
		start := strings.LastIndexByte(s[:end], ' ') + 1
		// The last word touches the name, and may be its link text.
		if word := s[start:end]; end < len(s) && name.MayHold(word) {
			return s[end:]
		}
		end = start - 1
	}
	return s
}
