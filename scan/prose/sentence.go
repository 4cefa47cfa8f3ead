package prose

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// sentence is a run of words in which each name is one word, aName.
type sentence struct {
	words []string
	names []named

	speaksOfNamespaces bool
}

// named is a name, a code span or a command, and its place among a sentence's words.
type named struct {
	finding.Finding
	word  int
	code  string
	cited bool // a link to an issue or a file on a forge, which nothing is sent to
	link  bool // written with http or https
	page  bool // a link to one page of a site, which is more often cited than used
}

// aName stands for a name among a sentence's words.
const aName = "\x00"

func (s *sentence) add(n named) {
	n.word = len(s.words)
	s.names, s.words = append(s.names, n), append(s.words, aName)
}

func (r *reader) sentence(line int, written string, c context) {
	if !r.worthReading(written) && c.bucketScheme == "" {
		return
	}
	s := sentence{speaksOfNamespaces: strings.Contains(written, "amespace")}
	parts := strings.Split(written, "`")
	for i, part := range parts {
		if i%2 == 1 && i < len(parts)-1 {
			r.span(&s, line, part, c)
		} else {
			r.running(&s, line, part, c)
		}
		line += strings.Count(part, "\n")
	}
	if len(s.names) == 0 {
		return
	}
	warned := warnedNames(s.words, func(i int) bool { return s.names[i].page })
	personal := c.personal || holdsPersonalData(s.words)
	var last finding.Finding
	for i, n := range s.names {
		from, to := 0, len(s.words)
		if i > 0 {
			from = s.names[i-1].word + 1
		}
		if i+1 < len(s.names) {
			to = s.names[i+1].word
		}
		before, after := s.words[from:n.word], s.words[n.word+1:to]
		f := describe(n.Finding, before, after, c)
		if i > 0 && joins(before) { // "a, b and c" share what is said of them
			f.Role, f.Internal = last.Role, last.Internal
		}
		f.Personal = personal && f.Subject == finding.Destination && !n.link
		if f.Warned = !n.cited && (warned[i] || c.warned && !recommends(before, after)); f.Warned {
			f.Internal, f.Role = false, finding.Listed
		}
		switch last = f; {
		case n.code != "":
			r.Code = append(r.Code, Code{Line: f.Line, Text: n.code, Inline: true, Warned: f.Warned, Stage: f.Stage})
		case f.Name.Value != "" && (!f.Guess || f.Warned):
			r.Findings, r.pages = append(r.Findings, f), append(r.pages, n.page)
		}
	}
}

// describe adds what the words on either side of a name say, up to the next name.
func describe(f finding.Finding, before, after []string, c context) finding.Finding {
	near, aside := before[max(len(before)-6, 0):], asideIn(after)
	if end := slices.Index(near, ")"); end >= 0 && wordAt(near, end+1) != ":" && wordAt(near, end+1) != "" { // the last name's aside
		near = near[end+1:]
	}
	f.Stage = cmp.Or(stageIn(aside), stageAfter(after), stageIn(near), c.stage)
	f.Internal = leadsToInternal(before) || calledInternal(after) || c.internal
	if f.Subject != finding.Destination {
		return f
	}
	f.Service = cmp.Or(finding.ServiceIn(strings.Join(near, " ")), finding.ServiceIn(strings.Join(aside, " ")))
	if f.Service == "" && len(before) <= 2 {
		f.Service = c.service
	}
	if serves := registryFor(before); serves == containers {
		f.Service = "container registry"
	} else {
		f.Ecosystem = serves
	}
	if c.foreign || hasAny(near, foreignWords) {
		f.Role, f.Internal = finding.Listed, false
	}
	return f
}

// running reads text outside code spans.
func (r *reader) running(s *sentence, line int, part string, c context) {
	if r.instructions && strings.Contains(part, "*.") {
		part = strings.ReplaceAll(" "+part, " *.", " "+zoneMark)[1:]
	}
	part = name.BlankTemplates(part)
	done := 0
	for m := range name.Find(part) {
		gap := m.Before[min(done, len(m.Before)):]
		line = r.between(s, line, gap, c)
		done = len(m.Before) + len(m.Text)
		f := finding.Finding{Line: line}
		if m.Form == name.Unlikely && m.Ownable() && !Plausible(m) { // an identifier or a file
			continue
		}
		if m.Ownable() && Plausible(m) && !isPicture(m) {
			f.Name, f.Form, f.Zone = m.Name, m.Form, strings.HasSuffix(m.Before, zoneMark)
			if strings.HasPrefix(m.Text, "git@") || strings.HasSuffix(m.Text, ".git") {
				f.Name = name.Repository(m.Text)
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
	if !strings.Contains(gap, unreadable) {
		for _, word := range wordsIn(gap) {
			if !strings.Contains(word, "-") || !r.bucket(s, line, word, false, c) {
				s.words = append(s.words, word)
			}
		}
		return line + strings.Count(gap, "\n")
	}
	for word := range strings.FieldsSeq(gap) {
		words := wordsIn(word)
		if !name.MayHold(strings.ReplaceAll(word, unreadable, " ")) {
			s.words = append(s.words, words...)
			continue
		}
		if wordAt(words, 0) == unreadable {
			s.words = append(s.words, unreadable)
		}
		// In some encodings, the letter after such a byte is the rest of its character.
		for piece := range strings.SplitSeq(word, unreadable) {
			for _, reading := range []string{piece, piece[min(len(piece), 1):]} {
				for m := range name.Find(reading) {
					s.add(named{Finding: finding.Finding{Name: m.Name, Form: m.Form, Line: line, Guess: true}})
				}
			}
		}
	}
	return line + strings.Count(gap, "\n")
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
	last := before[strings.LastIndexByte(before, ' ')+1:]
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
