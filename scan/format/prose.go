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

// internalWords say "internal" in the languages that documentation is most often written in.
const internalWords = `\b(?:internal|intranet|in-house|intern(?:e[mnrs]?|[ao]s?|t)?|interní|wewnętrzn\pL*|sisäi\pL*|dahili|corporate|` +
	`(?:our|company|company's) (?:own|private|self-hosted))(?:[^\w.-]|$|\.\s|\.$)|внутренн|внутрішн|社内|内部|內部|内网|사내|내부`

var (
	internal = regexp.MustCompile(`(?i)` + internalWords)
	// "x is internal", "x (internal)", "x | VPN only"
	internalAfter = regexp.MustCompile(`(?i)^[\s)>\]*,:|(—–` + "`" + `-]*(?:(?:is|are|ist|est|es|er|är) )?(?:(?:an?|our|the|only) )?` +
		`(?:` + internalWords + `|vpn|(?:requires|needs|behind)(?: the)? vpn)|^[はが是为는은].{0,6}(?:社内|内部|내부|사내)`)
	// A heading or lead-in must be about places for its list to be internal.
	places = regexp.MustCompile(`(?i)service|servic|dienst|host|domain|endpoint|url|tool|infra|system|server|registr|サービス|服务|сервис|^\W*\pL+\W*$`)
	// What a sentence warns of or disowns is no evidence that it is in use.
	warning = regexp.MustCompile(`(?i)\b(?:never|not|don't|avoid|no longer|deprecated|untrusted|third[- ]party|external|vendor|` +
		`nicht|nie|jamais|nunca|ikke)\b`)
	picture    = regexp.MustCompile(`(?:src=["']?|image:: |figure:: |image::)$`)
	importPath = regexp.MustCompile("`[^`]*`|(?:^|\\s)@([\\w./~-]*\\w)")
)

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
			leadIn += p.lines[i-1] // a table's header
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

func (p *prose) sentence(number int, line, heading, leadIn string) {
	var last finding.Finding
	for m := range name.Find(line) {
		if !plausible(m) || p.images[m.Text] || picture.MatchString(tail(m.Before, 12)) {
			continue
		}
		leadIn := lastClause(leadIn)
		before, after := lastClause(m.Before), m.After[:min(len(m.After), 40)]
		f := finding.Finding{Name: m.Name, Form: m.Form, Stage: finding.StageOf(tail(before, 40))}
		if strings.HasPrefix(m.Text, "git@") || strings.HasSuffix(m.Text, ".git") {
			f.Name = name.Repository(m.Text)
		}
		if f.Service = finding.ServiceIn(tail(before, 40)); strings.HasPrefix(after, " (") {
			aside, _, _ := strings.Cut(after, ")")
			f.Service = cmp.Or(f.Service, finding.ServiceIn(aside))
		}
		switch {
		case last.Name.Ownable() && listJoint.MatchString(before): // "a, b and c" share what is said of them
			f.Role, f.Internal = last.Role, last.Internal
		case warning.MatchString(before) || warning.MatchString(leadIn) || warning.MatchString(heading):
			f.Role = finding.Listed
		default:
			f.Internal = internal.MatchString(tail(before, 60)) || internalAfter.MatchString(after) ||
				introducesInternal(heading) || introducesInternal(leadIn)
		}
		last = f
		p.add(number, f)
	}
}

var listJoint = regexp.MustCompile("^[\\s`*,)\\](<>]*(?:(?:and|or|und|et|y|og) )?[\\s`*\\[<]*$")

func introducesInternal(s string) bool {
	return s != "" && internal.MatchString(s) && places.MatchString(s)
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
