package prose

import (
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	source "github.com/yuin/goldmark/text"

	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

// Only blocks are parsed: links and emphasis take goldmark most of its time,
// which grows with the square of a paragraph's length.
var blockParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...))
})

// maxNesting bounds the quote and list markers that start a line, each of which opens a block.
const maxNesting = 64

var marksBlock = text.Bytes(" \t>-+*.)0123456789")

// blocks walks a document's tree.
type blocks struct {
	*reader
	content      string
	offset, line int // a place in content, and its line
}

func (r *reader) markdown(content string) {
	data := []byte(content)
	offset := 0
	for line := range strings.Lines(content) {
		markers := 0
		for markers < len(line) && marksBlock[line[markers]] {
			markers++
		}
		if markers > maxNesting {
			copy(data[offset:], strings.Repeat("_", markers-1))
		}
		offset += len(line)
	}
	b := blocks{reader: r, content: content, line: 1}
	b.children(blockParser().Parse(source.NewReader(data)), nil, span{})
}

// text returns a block's lines, and the number of the first. Blocks must be asked for in order.
func (b *blocks) text(node ast.Node) (line int, text string) {
	lines := node.Lines()
	if lines.Len() == 0 {
		return b.line, ""
	}
	start := max(lines.At(0).Start, b.offset)
	b.line += strings.Count(b.content[b.offset:start], "\n")
	b.offset = start
	if lines.Len() == 1 && node.Kind() != ast.KindHTMLBlock {
		return b.line, strings.TrimSuffix(b.content[lines.At(0).Start:lines.At(0).Stop], "\n")
	}
	parts := make([]string, lines.Len())
	for i := range parts {
		parts[i] = strings.TrimSuffix(b.content[lines.At(i).Start:lines.At(i).Stop], "\n")
	}
	if html, ok := node.(*ast.HTMLBlock); ok && html.HasClosure() {
		parts = append(parts, b.content[html.ClosureLine.Start:html.ClosureLine.Stop])
	}
	return b.line, strings.Join(parts, "\n")
}

// section is a heading that is still open.
type section struct {
	level int
	*titles
}

// boldLevel is the level of a paragraph that is all bold, and so serves as a heading.
const boldLevel = 7

// children reads the blocks in parent. topic is the names in the heading or the list item that they stand under.
func (b *blocks) children(parent ast.Node, outer *titles, topic span) {
	sections := []section{{0, outer}}
	open := func(level int, title string) {
		sections = slices.DeleteFunc(sections, func(s section) bool { return s.level >= level })
		sections = append(sections, section{level, sections[len(sections)-1].under(title)})
	}
	leadIn := ""
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		line, text := b.text(node)
		led := sections[len(sections)-1].titles
		if leadIn != "" {
			led, leadIn = led.under(leadIn), ""
		}
		first := len(b.Findings)
		switch node := node.(type) {
		case *ast.Heading:
			open(node.Level, text)
			b.paragraph(line, text, sections[len(sections)-2].titles)
			topic = span{first, len(b.Findings)}
		case *ast.FencedCodeBlock:
			language := ""
			if node.Info != nil {
				language, _, _ = strings.Cut(b.content[node.Info.Segment.Start:node.Info.Segment.Stop], " ")
			}
			b.code(line, strings.ToLower(language), text, led)
		case *ast.CodeBlock:
			b.code(line, "", text, led)
		case *ast.Paragraph, *ast.TextBlock, *ast.HTMLBlock:
			b.paragraph(line, b.hideComments(line, text), led)
			if names := (span{first, len(b.Findings)}); names.first == names.end {
				b.warnOfTopic(topic, text)
			} else if parent.Kind() == ast.KindListItem || len(text) < 80 {
				topic = names
			}
			if isBold(text) {
				open(boldLevel, text)
			}
			next := node.NextSibling()
			leadIn = leadInOf(text, parent.Kind() == ast.KindListItem && next != nil && next.Kind() == ast.KindList)
		default:
			b.children(node, led, topic)
		}
	}
}

// warnOfTopic reads a paragraph that names nothing, such as "Never upload anything here."
func (r *reader) warnOfTopic(topic span, paragraph string) {
	if topic.first == topic.end || topic.end-topic.first > maxTopic || name.MayHold(paragraph) {
		return
	}
	for s := range sentences(paragraph) {
		if forbidsLastNamed(wordsIn(s)) {
			r.warnAfterwards(topic)
		}
	}
}

// maxTopic is how many names "here" or "it" can mean.
const maxTopic = 8

func isBold(text string) bool {
	return len(text) < 80 && strings.HasPrefix(text, "**") && strings.Count(text, "**") == 2 &&
		strings.HasSuffix(strings.TrimSuffix(text, ":"), "**") && !strings.ContainsAny(text, ".!")
}

// leadInOf returns the sentence with which a paragraph introduces the next block, or "".
func leadInOf(text string, hasSubitems bool) string {
	for last := range sentences(strings.TrimRight(tail(text, 300), "*_ ")) {
		text = last
	}
	if hasSubitems || strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：") || !strings.ContainsAny(text, ".!?") && len(text) < 40 ||
		strings.Contains(text, "these") || strings.Contains(text, "following") || strings.Contains(text, "below") {
		return text
	}
	return ""
}

func (r *reader) code(line int, language, text string, above *titles) {
	var c context
	if mayHold(text) {
		c = above.context()
	}
	r.Code = append(r.Code, Code{Line: line, Language: language, Text: text, Warned: c.warned, Stage: c.stage})
	if language == "" || language == "text" || language == "txt" { // may as well be indented prose
		for _, f := range Comment(line, text) {
			if f.Warned {
				r.Findings, r.pages = append(r.Findings, f), append(r.pages, false)
			}
		}
	}
}

// hideComments reads the HTML comments in a text, and returns it without them.
func (r *reader) hideComments(line int, text string) string {
	if !strings.Contains(text, "<!--") {
		return text
	}
	var shown strings.Builder
	for text != "" {
		before, rest, _ := strings.Cut(text, "<!--")
		comment, after, closed := strings.Cut(rest, "-->")
		if !closed {
			return shown.String() + text
		}
		line += strings.Count(before, "\n")
		r.Hidden = append(r.Hidden, Comment(line, comment)...)
		lines := strings.Count(comment, "\n")
		shown.WriteString(before + strings.Repeat("\n", lines))
		line, text = line+lines, after
	}
	return shown.String()
}
