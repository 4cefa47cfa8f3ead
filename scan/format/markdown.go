package format

import (
	"regexp"
	"sort"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	source "github.com/yuin/goldmark/text"

	"automode-setup/scan/finding"
	"automode-setup/scan/name"
	"automode-setup/scan/shell"
	"automode-setup/scan/text"
)

var markdownParser = goldmark.DefaultParser()

// markdown lets goldmark tell code, comments, headings and images from the
// sentences, which it then reads as plain text.
func markdown(r *reader, content string) {
	d := document{prose: newProse(r, content), source: []byte(content)}
	for offset := 0; offset < len(content); offset += len(d.lines[len(d.starts)-1]) + 1 {
		d.starts = append(d.starts, offset)
	}
	d.breakLongBlocks()
	_ = ast.Walk(markdownParser.Parse(source.NewReader(d.source)), func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if entering {
			d.visit(node)
		}
		return ast.WalkContinue, nil
	})
	d.read()
}

type document struct {
	*prose
	source []byte
	starts []int // the offset of each line
}

// maxBlock bounds a paragraph, since goldmark's time grows with the square of its length.
const maxBlock = 4 << 10

// breakLongBlocks shows goldmark a blank line now and then. Such a line is
// still read, as plain text or with its code block.
func (d *document) breakLongBlocks() {
	size := 0
	for i, start := range d.starts {
		line := d.lines[i]
		body, _ := trimIndent(line)
		fence := len(line) < 100 && (strings.HasPrefix(body, "```") || strings.HasPrefix(body, "~~~"))
		if size += len(line) + 1; body == "" || fence {
			size = 0
		} else if size > maxBlock {
			copy(d.source[start:], strings.Repeat(" ", len(line)))
			size = 0
		}
	}
}

func (d *document) lineAt(offset int) int { return sort.SearchInts(d.starts, offset+1) - 1 }

func (d *document) visit(node ast.Node) {
	switch node := node.(type) {
	case *ast.FencedCodeBlock:
		d.codeBlock(node, strings.ToLower(string(node.Language(d.source))))
	case *ast.CodeBlock:
		d.codeBlock(node, "")
	case *ast.HTMLBlock:
		if node.HTMLBlockType == ast.HTMLBlockType2 { // a comment, which Claude Code leaves out too
			d.take(node, func(i int) { d.mentions(finding.Docs, i+1, d.lines[i]) })
		}
	case *ast.Heading:
		if node.Lines().Len() > 0 {
			d.headings[d.lineAt(node.Lines().At(0).Start)] = true
		}
	case *ast.Image:
		d.images[string(node.Destination)] = true
	case *ast.CodeSpan:
		if text, ok := node.FirstChild().(*ast.Text); ok {
			d.codeSpan(d.lineAt(text.Segment.Start), string(text.Value(d.source)))
		}
	}
}

// take calls read with each line of a block, and hides it from the prose reader.
func (d *document) take(block ast.Node, read func(line int)) {
	for n := range block.Lines().Len() {
		i := d.lineAt(block.Lines().At(n).Start)
		read(i)
		d.lines[i] = ""
	}
}

var (
	shellLanguages      = text.Set("sh bash shell zsh console shell-session terminal")
	powerShellLanguages = text.Set("powershell pwsh ps ps1")
	prompt              = regexp.MustCompile(`^\s*(\$|%|>|PS>) `)
)

func (d *document) codeBlock(block ast.Node, language string) {
	if language != "" && !shellLanguages[language] && !powerShellLanguages[language] {
		d.take(block, func(i int) { d.mentions(d.origin, i+1, d.lines[i]) })
		return
	}
	var script strings.Builder
	first := 0
	d.take(block, func(i int) {
		if first == 0 {
			first = i + 1
		}
		script.WriteString(d.lines[i][len(prompt.FindString(d.lines[i])):] + "\n")
	})
	d.script(d.origin, first, script.String(), powerShellLanguages[language])
}

func (d *document) codeSpan(i int, code string) {
	line := d.lines[i]
	if len(line) > maxSentence {
		return
	}
	if strings.Contains(code, " ") {
		// In other docs, only a command with an address or a namespace is worth parsing.
		if d.Instructions || name.MayHold(code) || strings.Contains(code, " -n") {
			before, _, _ := strings.Cut(line, code)
			if result := shell.Read(code); len(result.Findings) == 0 || !warns(wordsIn(lastClause(before))) {
				d.commands(d.origin, i+1, result)
			}
		}
		if name.MayHold(code) && isQuiet(code) {
			d.lines[i] = strings.Replace(line, code, "", 1)
		}
	} else if finding.StageOfName(code) == finding.Production && name.Word(code) && !strings.ContainsAny(code, "._") &&
		code == strings.ToLower(code) && strings.Contains(strings.ToLower(line), "namespace") {
		d.add(i+1, finding.Of(finding.KubeNamespace, code))
	} else if before, _, ok := strings.Cut(line, "`"+code+"`"); ok && strings.Contains(tail(before, 16), "CLI") && name.Word(code) {
		f := finding.Of(finding.Program, strings.ToLower(code))
		f.Internal = leadsToInternal(wordsIn(lastClause(before)))
		d.add(i+1, f)
	}
}
