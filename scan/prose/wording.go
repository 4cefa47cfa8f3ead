package prose

import (
	"slices"
	"strings"
	"unicode"

	"automode-setup/scan/finding"
	"automode-setup/scan/text"
)

// wordsIn cuts text into lower-case words and the marks , ; : ( and ). Dashes
// and cell borders become ";". A dotted word stays whole, so that
// db.acme.internal does not say "internal".
func wordsIn(s string) []string {
	s = strings.ToLower(s)
	words := make([]string, 0, len(s)/5+1)
	if strings.Contains(s, unreadable) {
		// One or two such bytes are quotes or accents. More are a word that may say anything.
		if slices.ContainsFunc(strings.Fields(s), func(word string) bool { return strings.Count(word, unreadable) > 2 }) {
			words = append(words, unreadable)
		}
		s = strings.ReplaceAll(s, unreadable, "'")
	}
	s = strings.ReplaceAll(s, "’", "'")
	start := -1
	for i, r := range s + " " {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' || r == '-' || r == '\'' || r == '.' || r == '/' || r >= 0x80 && unicode.IsLetter(r) {
			if start < 0 {
				start = i
			}
			continue
		}
		if start >= 0 {
			if word := strings.Trim(s[start:i], "-'."); word != "" {
				words = append(words, word)
			} else if s[start] == '-' && len(words)+start > 0 {
				words = append(words, ";")
			}
			start = -1
		}
		switch r {
		case ',', ';', ':', '(', ')':
			words = append(words, s[i:i+1])
		case '❌', '🚫', '⛔', '✗', '✘', '🛑':
			words = append(words, "never")
		case '—', '–', '；':
			words = append(words, ";")
		}
	}
	return words
}

var joiningWords = text.Set(", ( ) and or nor und oder et ou y og")

// joins reports whether words only join two names into a list.
func joins(words []string) bool {
	return len(words) <= 3 && !slices.ContainsFunc(words, func(word string) bool { return !joiningWords[word] })
}

// asideIn returns the bracketed words that follow a name at once.
func asideIn(after []string) []string {
	if wordAt(after, 0) == ")" { // the end of a link
		after = after[1:]
	}
	if end := slices.Index(after, ")"); end > 0 && after[0] == "(" {
		return after[1:end]
	}
	return nil
}

var (
	// "Internal", in the languages that documentation is most often written in.
	internalWords = text.Set(`internal intranet in-house corporate intern interne internem internen interner internes internt
		interna internas interno internos interní dahili`)
	internalStems = strings.Fields("wewnętrzn sisäi внутренн внутрішн 社内 内部 內部 内网 사내 내부")
	// These count after "our".
	privateWords = text.Set("own private self-hosted")
	// What may stand between a name and "internal": "x is only internal".
	linkingWords = text.Set("( ) ; , : is are ist est es er är a an the our only requires needs behind")
	// A heading or lead-in must be about places for its list to be internal.
	placeStems = strings.Fields("servic dienst host domain endpoint url tool infra system server registr サービス 服务 сервис")
	// In "the internal docs are built with x", x is not internal.
	instrumentWords = text.Set("; with using uses by based like")
	// Often somebody else's, though no warning: the "external URL" may be the project's own.
	foreignWords = text.Set("external third-party vendor vendors deprecated acknowledgements acknowledgments credits sponsors")
)

func saysInternal(words []string) bool {
	for i, word := range words {
		if internalWords[word] || word[0] >= 'a' && len(word) > 5 && text.ContainsAny(word, internalStems...) || privateWords[word] && i > 0 && words[i-1] == "our" {
			return !text.Negations[wordAt(words, i-1)]
		}
	}
	return false
}

// leadsToInternal reads the words before a name.
func leadsToInternal(words []string) bool {
	start := len(words)
	for start > max(len(words)-9, 0) && !instrumentWords[words[start-1]] {
		start--
	}
	return saysInternal(words[start:])
}

// calledInternal reads what follows a name: "is internal", "(VPN only)".
func calledInternal(after []string) bool {
	for len(after) > 0 && linkingWords[after[0]] {
		after = after[1:]
	}
	return len(after) > 0 && (after[0] == "vpn" || saysInternal(after[:1]))
}

func introducesInternal(words []string) bool {
	return saysInternal(words) && (len(words) == 1 || len(words) == 2 && words[1] == ":" ||
		slices.ContainsFunc(words, func(word string) bool { return text.ContainsAny(word, placeStems...) }))
}

// stageIn is NoStage for words that name both production and another stage.
func stageIn(words []string) finding.Stage {
	var seen [finding.Production + 1]bool
	for i, word := range words {
		if !strings.ContainsAny(word, "./") {
			stage := finding.StageOf(word)
			if before := wordAt(words, i-1); stage == finding.Production && (before == "non" || before == "pre" || before == "not") {
				stage = finding.NonProduction
			} else if word == "live" && (len(words) <= 2 || liveNouns[wordAt(words, i+1)]) {
				stage = finding.Production
			}
			seen[stage] = true
		}
	}
	switch {
	case seen[finding.Production] == seen[finding.NonProduction]:
		return finding.NoStage
	case seen[finding.Production]:
		return finding.Production
	}
	return finding.NonProduction
}

var liveNouns = text.Set("site at on environment service instance server url database :")

// stageAfter reads "x is production" and "x for staging".
func stageAfter(after []string) finding.Stage {
	if first := wordAt(after, 0); copulas[first] || first == "for" || first == "in" || first == ";" || first == ":" {
		after = after[:min(len(after), 4)]
		if end := slices.IndexFunc(after, func(word string) bool { return joiningWords[word] }); end >= 0 {
			after = after[:end]
		}
		return stageIn(after)
	}
	return finding.NoStage
}

var (
	personalWords = text.Set("pii phi gdpr hipaa personenbezogene persoonsgegevens personopplysninger")
	people        = text.Set("personal customer customers patient patients user employee student cardholder health medical")
	records       = text.Set("data records information details")
)

// HoldsPersonalData reports whether a label or a note says that something holds personal data.
func HoldsPersonalData(note string) bool { return holdsPersonalData(wordsIn(note)) }

// holdsPersonalData knows "holds customer data" and "PII", unless a negation comes first.
func holdsPersonalData(words []string) bool {
	for i, word := range words {
		if personalWords[word] || people[word] && records[wordAt(words, i+1)] {
			lead := words[max(i-5, 0):i]
			return !text.AnyIn(lead, text.Negations) && !text.AnyIn(lead, text.Prohibitions) && !text.AnyIn(lead, madeUp)
		}
	}
	return false
}

var madeUp = text.Set("without fake synthetic anonymised anonymized dummy")

// bucketScheme reads "S3 bucket" and the like.
func bucketScheme(words []string) string {
	for i, word := range words {
		if word == "bucket" || word == "buckets" {
			return bucketSchemes[wordAt(words, i-1)]
		}
	}
	return ""
}

var bucketSchemes = map[string]string{"s3": "s3", "aws": "s3", "gcs": "gs", "gcp": "gs", "r2": "r2"}

const containers = "containers"

var (
	registryWords = text.Set("registry index mirror feed repository")
	ecosystems    = map[string]string{"npm": "npm", "pypi": "Python", "pip": "Python", "maven": "Maven", "nuget": "NuGet",
		"cargo": "Cargo", "gem": "Ruby", "helm": "Helm", "docker": containers, "container": containers, "image": containers}
)

// registryFor reads "npm registry" and the like, just before a name.
func registryFor(words []string) string {
	for i := len(words) - 1; i >= max(len(words)-5, 1); i-- {
		if registryWords[words[i]] {
			return ecosystems[words[i-1]]
		}
	}
	return ""
}
