// Package recognise finds the names in one file, and says what the file does with each.
//
// A file's name gives its Kind (kinds.go). Configuration is parsed into a tree,
// and each value in it is offered to the recognisers in turn: one for each
// ecosystem, in a file of its own, and last the generic one, which goes by the
// words in the keys. Scripts, documents and source code have their own readers,
// and hand the settings in them to the same recognisers.
package recognise

import (
	"cmp"
	"strings"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/parse"
	"automode-setup/scan/prose"
)

// A recogniser looks at one setting, and reports whether it has read all that is in it.
type recogniser func(*file, setting) bool

// recognisers are asked in this order.
var recognisers []recogniser

func init() { // a declaration would be a cycle, since a script holds settings
	recognisers = []recogniser{credential, ci, embedded, kubernetes, terraform, cloudflare, packages, helm, servers, accounts, buckets, images, generic}
}

// Result is what one file says. It holds no part of the file's text.
type Result struct {
	Findings []finding.Finding
	// BareBuckets have only a Name.Value, without a scheme. PlaceBuckets gives them one.
	BareBuckets []finding.Finding
	Scheme      string   // of buckets in the one cloud that the file speaks of, or ""
	Imports     []string // the @paths in an instruction file
	Fault       error    // what kept a part of the file from being read
}

// Read reads a file's content. Its path is the evidence's source, and tells
// which stage the file is for.
func (k *Kind) Read(source, content string) Result {
	f := openFile(k, source, content)
	switch {
	case k.Instructions:
		f.origin = finding.Instructions
	case k.Unknown && !isScript(content), k.Source:
		f.origin = finding.Code
	case k.Prose || isSample(source):
		f.origin = finding.Docs
	}
	if !k.Source { // which reads its path once it has found something
		f.readPath()
	}
	f.add(1, k.implies)
	k.read(f)
	f.finish()
	return f.close()
}

// sighting is what makes a finding new within a file.
type sighting struct {
	value, scope, service, image                            string
	subject                                                 finding.Subject
	role                                                    finding.Role
	origin                                                  finding.Origin
	stage                                                   finding.Stage
	form                                                    name.Form
	internal, zone, warned, personal, guess, aside, primary bool
}

// add records a finding in what the file does.
func (f *file) add(line int, found finding.Finding) { f.addFrom(f.origin, line, found) }

func (f *file) addFrom(origin finding.Origin, line int, found finding.Finding) {
	if found.Subject != finding.Destination && found.Name.Value != "" || found.Name.Ownable() {
		f.keep(&f.Findings, origin, line, found)
	}
}

func (f *file) keep(list *[]finding.Finding, origin finding.Origin, line int, found finding.Finding) {
	if origin == f.origin {
		found.Stage = cmp.Or(found.Stage, f.stage)
	}
	if f.warned {
		found.Warned, found.Role = true, finding.Listed
	}
	key := sighting{found.Name.Value, found.Scope, found.Service, found.Image, found.Subject, found.Role, origin, found.Stage, found.Form,
		found.Internal, found.Zone, found.Warned, found.Personal, found.Guess, found.Aside, found.Primary}
	if f.seen[key] {
		return
	}
	f.seen[key] = true
	// The copies let go of the file's text.
	found.Name.Value, found.Name.Owner = strings.Clone(found.Name.Value), strings.Clone(found.Name.Owner)
	found.Image, found.Scope, found.Tool = strings.Clone(found.Image), strings.Clone(found.Scope), strings.Clone(found.Tool)
	found.Service, found.Ecosystem = strings.Clone(found.Service), strings.Clone(found.Ecosystem)
	found.Origin, found.Source, found.Line = origin, f.path, line
	*list = append(*list, found)
}

// mentions records the names in text that nothing acts on.
func (f *file) mentions(origin finding.Origin, line int, text string) {
	for part := range strings.SplitSeq(text, "\n") {
		for m := range name.Find(part) {
			if prose.Plausible(m) {
				f.addFrom(origin, line, finding.Finding{Name: m.Name, Form: m.Form})
			}
		}
		line++
	}
}

// comment records the names in a comment as mentions, and keeps its warnings.
func (f *file) comment(c parse.Comment) {
	if name.MayHold(c.Text) {
		f.asides(prose.Comment(c.Line, c.Text))
	}
}

func (f *file) lineComments(firstLine int, code string) {
	for c := range parse.LineComments(code) {
		c.Line += firstLine - 1
		f.comment(c)
	}
}

func (f *file) asides(findings []finding.Finding) {
	for _, found := range findings {
		if found.Subject == finding.Destination {
			found.Aside, found.Internal, found.Ecosystem = true, false, ""
			f.addFrom(finding.Docs, found.Line, found)
		}
	}
}

// maxOwners is how many different owners a file may name and still be taken
// for configuration rather than a data set.
const maxOwners = 25

func (f *file) finish() {
	f.finishBuckets()
	if len(f.Findings) <= maxOwners {
		return
	}
	zones := map[string]bool{}
	for _, found := range f.Findings {
		if found.Name.Kind == name.InZone && found.Role == finding.Setting {
			zones[found.Name.Owner] = true
		}
	}
	for i, found := range f.Findings {
		if len(zones) > maxOwners && found.Subject == finding.Destination && found.Role == finding.Setting {
			f.Findings[i].Role = finding.Listed
		}
	}
}

func tail(s string, n int) string { return s[max(len(s)-n, 0):] }

func hasSuffixFold(s, suffix string) bool { return strings.EqualFold(tail(s, len(suffix)), suffix) }
