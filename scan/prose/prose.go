// Package prose reads documentation for names, and for what the words around
// them say: that a host is internal, in production, or not to be used.
//
// goldmark cuts a document into headings, paragraphs and code. Each sentence
// and table row is then read under its headings and the line that leads into
// it. Plain text, reStructuredText and AsciiDoc are close enough to Markdown
// to go the same way.
package prose

import (
	"slices"

	"automode-setup/scan/finding"
	"automode-setup/scan/text"
)

// Document is what a text says. Its findings have a Line, and no Origin or Source yet.
type Document struct {
	Findings []finding.Finding
	Hidden   []finding.Finding // in HTML comments, which readers do not see and Claude Code leaves out
	Code     []Code
	Imports  []string // the @paths
}

// Code is a block or a span of code, which the caller may read as commands.
type Code struct {
	Line           int
	Language, Text string
	// What the words around it say of it.
	Warned bool
	Stage  finding.Stage
}

// Read reads a document. instructions is set for what Claude Code loads as its
// memory, where "*.zone" names a zone and "@path" imports a file.
func Read(content string, instructions bool) Document {
	r := reader{instructions: instructions}
	r.markdown(content)
	return r.Document
}

// Comment reads the text of a comment that starts on the given line.
func Comment(line int, comment string) []finding.Finding {
	var r reader
	r.paragraph(line, comment, nil)
	return r.Findings
}

type reader struct {
	Document
	instructions bool
	pages        []bool // for each finding, whether it is a link to a page
}

// context is what headings, a lead-in or a table's header say of all that stands under them.
type context struct {
	warned, foreign, internal, personal bool
	stage                               finding.Stage
	service                             string
	bucketScheme                        string // set under "S3 buckets"
}

// titles is the headings and the lead-in above a block. Most blocks name nothing, so they are read on demand.
type titles struct {
	text  string
	outer *titles
	said  *context
}

func (t *titles) under(title string) *titles { return &titles{text: title, outer: t} }

func (t *titles) context() context {
	if t == nil {
		return context{}
	}
	if t.said == nil {
		t.said = new(t.outer.context().under(t.text))
	}
	return *t.said
}

// under adds what a heading or a lead-in says.
func (c context) under(title string) context {
	title = tail(title, 300)
	words := wordsIn(title)
	c.warned = c.warned || forbidsAll(words)
	c.foreign = c.foreign || text.AnyIn(words, foreignWords)
	c.internal = introducesInternal(words) || c.internal && len(words) <= 4 && !c.foreign && !slices.Contains(words, "public")
	c.personal = holdsPersonalData(words)
	c.bucketScheme = bucketScheme(words)
	if len(words) <= 8 {
		c.service = finding.ServiceIn(title)
	}
	if stage := stageIn(words); stage != finding.NoStage {
		c.stage = stage
	}
	return c
}

func tail(s string, n int) string { return s[max(len(s)-n, 0):] }
