package prose

import (
	"cmp"
	"slices"
	"strings"

	"automode-setup/scan/finding"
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
	all, doubtful := forces(s.words)
	warned := warnedNames(s.words, all, func(i int) bool { return s.names[i].page })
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
			f.Zone = f.Zone || wordAt(before, len(before)-1) == "under" || text.AnyIn(before, subdomainWords) || text.AnyIn(after, subdomainWords)
		} else if doubtful && r.instructions && !f.Internal {
			f.Role = finding.Listed // in instructions, a mere mention would count as a use
		}
		switch last = f; {
		case n.code != "":
			r.Code = append(r.Code, Code{Line: f.Line, Text: n.code, Warned: f.Warned, Stage: f.Stage})
		case f.Name.Value != "" && (f.Warned || !f.Guess && (!f.Zone || r.instructions)):
			r.Findings, r.pages = append(r.Findings, f), append(r.pages, n.page)
		}
	}
}

var subdomainWords = text.Set("subdomain subdomains sub-domain sub-domains")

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
	if c.foreign || text.AnyIn(near, foreignWords) {
		f.Role, f.Internal = finding.Listed, false
	}
	return f
}
