package format

import (
	"cmp"
	"regexp"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
)

// prose reads sentences for names, and for what the words around them say.
type prose struct {
	*reader
	lines    []string
	headings map[int]bool
	images   map[string]bool
}

func newProse(r *reader, content string) *prose {
	return &prose{reader: r, lines: strings.Split(content, "\n"), headings: map[int]bool{}, images: map[string]bool{}}
}

func plain(r *reader, content string) {
	p := newProse(r, content)
	for i, line := range p.lines {
		if i > 0 && len(line) > 3 && strings.Trim(line, "=-~") == "" {
			p.headings[i-1] = true
		}
		if command, ok := strings.CutPrefix(strings.TrimSpace(line), "$ "); ok {
			r.script(r.origin, i+1, command, false)
			p.lines[i] = ""
		}
	}
	p.read()
}

var importPath = regexp.MustCompile("`[^`]*`|(?:^|\\s)@([\\w./~-]*\\w)")

// maxSentence is how much of a line around a name is looked at.
const maxSentence = 2000

func (p *prose) read() {
	heading, leadIn := "", ""
	for i, line := range p.lines {
		switch trimmed := strings.TrimSpace(line); {
		case trimmed == "":
			continue
		case p.headings[i]:
			heading, leadIn = trimmed, ""
		case strings.HasSuffix(strings.TrimRight(trimmed, "*"), ":"):
			leadIn = trimmed
		case strings.HasPrefix(trimmed, "|") && strings.Trim(trimmed, "|-: ") == "" && i > 0:
			leadIn = tail(leadIn+p.lines[i-1], 200) // a table's header
		case strings.IndexByte("-*+|123456789", trimmed[0]) < 0:
			leadIn = ""
		}
		if p.Instructions && strings.Contains(line, "@") {
			for _, found := range importPath.FindAllStringSubmatch(line, -1) {
				if found[1] != "" {
					p.Imports = append(p.Imports, found[1])
				}
			}
		}
		p.sentence(i+1, line, tail(heading, 200), leadIn)
	}
}

var (
	wildcard = regexp.MustCompile("(^|[ (`])\\*\\.")
	// A bucket's bare name is in backticks, or follows a colon and has a hyphen.
	namedBucket = regexp.MustCompile("(?i:(s3)|gcs) [Bb]uckets?(?:[*:]*(?: is)? `([a-z0-9.-]+)`|\\**:\\** ([a-z0-9]+-[a-z0-9-]+)(?:$|[ ,;]|\\.$|\\. ))")
)

// spellOut rewrites what only the words around it make an address.
func (p *prose) spellOut(line string) string {
	if len(line) > maxSentence {
		return line
	}
	if p.Instructions && strings.Contains(line, "*.") {
		line = wildcard.ReplaceAllString(line, "$1")
	}
	if !strings.Contains(line, "ucket") {
		return line
	}
	return namedBucket.ReplaceAllStringFunc(line, func(phrase string) string {
		found := namedBucket.FindStringSubmatch(phrase)
		if found[1] == "" {
			return "gs://" + found[2] + found[3] + " "
		}
		return "s3://" + found[2] + found[3] + " "
	})
}

func (p *prose) sentence(number int, written, heading, leadIn string) {
	var last finding.Finding
	line := p.spellOut(written)
	for m := range name.Find(line) {
		if !plausible(m) || p.images[m.Text] || isPicture(m.Before) {
			continue
		}
		before, after := lastClause(m.Before), m.After[:min(len(m.After), 60)]
		f := finding.Finding{Name: m.Name, Form: m.Form, Stage: finding.StageOf(tail(before, 40))}
		if strings.HasPrefix(m.Text, "git@") || strings.HasSuffix(m.Text, ".git") {
			f.Name = name.Repository(m.Text)
		}
		if f.Service = finding.ServiceIn(tail(before, 40)); strings.HasPrefix(after, " (") {
			aside, _, _ := strings.Cut(after, ")")
			f.Service = cmp.Or(f.Service, finding.ServiceIn(aside))
		}
		f.Zone = len(line) != len(written) && strings.Contains(written, "*."+m.Text)
		said, above, intro := wordsIn(before), wordsIn(heading), wordsIn(lastClause(leadIn))
		if serves := registryFor(said); serves == containers {
			f.Service = "container registry"
		} else {
			f.Ecosystem = serves
		}
		switch {
		case disowned(after):
			f.Role = finding.Listed
		case last.Name.Ownable() && (len(said) == 0 || len(said) == 1 && joiningWords[said[0]]) && !strings.Contains(tail(m.Before, 4), ". "):
			f.Role, f.Internal = last.Role, last.Internal // "a, b and c" share what is said of them
		case warns(said) || warns(intro) || warns(above):
			f.Role = finding.Listed
		default:
			f.Internal = leadsToInternal(said) || calledInternal(after) ||
				introducesInternal(above) || introducesInternal(intro)
		}
		last = f
		p.add(number, f)
	}
}
