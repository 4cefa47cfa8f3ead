package prose

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// running reads text outside code spans.
func (r *reader) running(s *sentence, line int, part string, c context) {
	if strings.Contains(part, "*.") {
		part = " " + part
		for _, before := range [...]string{" ", "\n", "(", "**", "://"} {
			part = strings.ReplaceAll(part, before+"*.", before+" "+zoneMark)
		}
	}
	part = name.BlankTemplates(part)
	done := 0
	for m := range name.Find(part) {
		gap := m.Before[min(done, len(m.Before)):]
		line = r.between(s, line, gap, c)
		done = len(m.Before) + len(m.Text)
		f := finding.Finding{Line: line}
		if m.Ownable() && !isPicture(m) {
			// What may be an identifier or a credential still carries a warning.
			f.Name, f.Form, f.Zone, f.Guess = m.Name, m.Form, strings.HasSuffix(m.Before, zoneMark), !Plausible(m)
			if strings.HasPrefix(m.Text, "git@") || strings.HasSuffix(m.Text, ".git") {
				f.Name = cmp.Or(name.Repository(m.Text), m.Name)
			}
		}
		_, _, urlPath := name.Split(m.Text)
		link := strings.HasPrefix(m.Text, "http")
		cited := link && m.Ownable() && m.Provider.Use == name.Forge && strings.Count(urlPath, "/") > 2
		s.add(named{Finding: f, cited: cited, link: link, page: link && (strings.Contains(urlPath, "/") || strings.Contains(m.Text, "#"))})
	}
	r.between(s, line, part[min(done, len(part)):], c)
}

// zoneMark takes the place of "*.", which would make what follows a pattern.
const zoneMark = "*|"

// between reads the text between two addresses, and returns the line that it ends on.
func (r *reader) between(s *sentence, line int, gap string, c context) int {
	if !strings.ContainsAny(gap, "@_"+unreadable) {
		r.plain(s, line, gap, c)
		return line + strings.Count(gap, "\n")
	}
	for word := range strings.FieldsSeq(gap) {
		pieces := strings.FieldsFunc(word, func(r rune) bool { return r == '@' || r == '_' || r == utf8.RuneError })
		if !slices.ContainsFunc(pieces, name.MayHold) {
			r.plain(s, line, word, c)
			continue
		}
		if wordAt(wordsIn(word), 0) == unreadable {
			s.words = append(s.words, unreadable)
		}
		for _, piece := range pieces {
			if s.guess(line, piece); strings.Contains(word, unreadable) {
				s.guess(line, piece[1:]) // in some encodings, the letter after such a byte is the rest of its character
			}
		}
	}
	return line + strings.Count(gap, "\n")
}

// guess adds the names in a part of a word. They only count as warnings.
func (s *sentence) guess(line int, piece string) {
	for m := range name.Find(piece) {
		s.add(named{Finding: finding.Finding{Name: m.Name, Form: m.Form, Line: line, Guess: true}})
	}
}

// plain reads words that hold no address.
func (r *reader) plain(s *sentence, line int, gap string, c context) {
	words := wordsIn(gap)
	for i, word := range words {
		switch hyphenated := strings.Contains(word, "-") && !text.Prohibitions[word]; {
		case hyphenated && r.bucket(s, line, word, false, c):
		case hyphenated && name.Word(word) && (wordAt(words, i+1) == "bucket" || wordAt(words, i-1) == "bucket"):
			s.guessWord(line, word)
		default:
			s.words = append(s.words, word)
		}
	}
}

// guessWord adds a word that may be a bucket's name or a dotless host. It only counts as a warning.
func (s *sentence) guessWord(line int, word string) {
	s.add(named{Finding: finding.Finding{Name: name.Parse(word), Line: line, Guess: true}})
}

// unreadable stands for a byte that was not valid in the file's encoding.
const unreadable = "\ufffd"

// span reads what stands between backticks.
func (r *reader) span(s *sentence, line int, code string, c context) {
	recent := s.words[max(len(s.words)-3, 0):]
	switch {
	case strings.Contains(code, " "):
		if r.instructions || mayHold(code) {
			s.add(named{Finding: finding.Finding{Line: line}, code: strings.ReplaceAll(code, "\n", " ")})
		}
	case r.bucket(s, line, code, true, c):
	case name.MayHold(code):
		r.running(s, line, code, c)
	case !name.Word(code):
	case slices.Contains(recent, "cli"):
		s.add(named{Finding: at(line, finding.Of(finding.Program, strings.ToLower(code)))})
	case isNamespace(code) && s.speaksOfNamespaces:
		s.add(named{Finding: at(line, finding.Of(finding.KubeNamespace, code))})
	case strings.Contains(code, "-") || placeNouns[wordAt(recent, len(recent)-1)] || wordAt(recent, len(recent)-1) == "to":
		s.guessWord(line, code)
	default:
		s.words = append(s.words, "`"+code)
	}
}

func at(line int, f finding.Finding) finding.Finding {
	f.Line = line
	return f
}

// isNamespace is false for a stage's own name: "the `dev` and `prod` namespaces" speaks of kinds.
func isNamespace(code string) bool {
	return code == strings.ToLower(code) && !strings.ContainsAny(code, "._") && strings.Contains(code, "-") &&
		finding.StageOfName(code) != finding.NoStage
}

// bucket reads a bucket's bare name, after "S3 bucket" or under such a title.
// Outside backticks it must follow a colon or stand alone.
func (r *reader) bucket(s *sentence, line int, word string, quoted bool, c context) bool {
	recent := s.words[max(len(s.words)-4, 0):]
	scheme := ""
	switch last := len(recent) - 1; {
	case last < 0:
		scheme = c.bucketScheme
	case recent[last] == ":", quoted && recent[last] == "is":
		if last > 0 && strings.HasPrefix(recent[last-1], "bucket") {
			scheme = bucketScheme(recent)
		}
	case quoted && strings.HasPrefix(recent[last], "bucket"):
		scheme = bucketScheme(recent)
	}
	if scheme == "" || word != strings.ToLower(word) || strings.ContainsAny(word, "/_") || !quoted && len(recent) == 0 && !r.instructions {
		return false
	}
	n := name.Parse(scheme + "://" + word)
	if n.Ownable() {
		s.add(named{Finding: finding.Finding{Name: n, Line: line}})
	}
	return n.Ownable()
}

// Plausible reports whether a match in free text may be a name, rather than an identifier or a credential.
func Plausible(m name.Match) bool {
	if m.Form == name.Explicit {
		return m.Ownable() && m.Kind != name.Dotless && !strings.HasSuffix(m.Before, "xmlns=\"")
	}
	if !m.Ownable() || m.Form == name.Unlikely && strings.Count(m.Value, ".") < 2 || strings.HasPrefix(m.After, "(") {
		return false
	}
	return !afterSecret(m.Before)
}

// afterSecret reports whether what follows is a credential: "password: ", "token is ".
func afterSecret(before string) bool {
	before = strings.TrimSuffix(strings.TrimRight(tail(before, 32), " \t:=\"'`*"), " is")
	last := before[strings.LastIndexAny(before, " \n\t")+1:]
	return !strings.HasSuffix(last, ".") && !strings.HasSuffix(last, ",") && text.HasWord(last, text.CredentialWords)
}

var pictureEndings = text.Set(".svg .png .jpg .jpeg .gif .webp .ico")

// isPicture knows an image or a badge in Markdown, HTML, reStructuredText and AsciiDoc.
func isPicture(m name.Match) bool {
	before := strings.TrimRight(tail(m.Before, 200), `"' `)
	if alt, ok := strings.CutSuffix(before, "]("); ok {
		open := strings.LastIndexAny(alt, "[]")
		if open > 0 && alt[open-1:open+1] == "![" || strings.HasSuffix(alt, "!") {
			return true
		}
	}
	file, _, _ := strings.Cut(m.Text, "?")
	return strings.HasSuffix(before, "src=") || strings.HasSuffix(before, "image::") || strings.HasSuffix(before, "figure::") ||
		strings.HasSuffix(before, "]:") && pictureEndings[path.Ext(file)]
}
