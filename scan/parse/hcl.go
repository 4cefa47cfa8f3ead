package parse

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// HCL gives a block its whole header as a key: resource "aws_s3_bucket" "logs".
// Of an expression it keeps the strings, with their ${...} as written.
func HCL(content string) (*Node, error) {
	if tooDeep(content) {
		return &Node{}, errTooDeep
	}
	if len(content) <= maxParsed {
		file, problems := hclsyntax.ParseConfig([]byte(content), "", hcl.InitialPos)
		if body, ok := file.Body.(*hclsyntax.Body); ok && !problems.HasErrors() {
			root, c := newRoot(), hclCopier{content: content}
			c.body(root.Add("", "", 1), body, 0)
			return root, c.err
		}
	}
	code, _ := CutBlockComments(content)
	return Lines(code)
}

type hclCopier struct {
	content string
	err     error
}

func (c *hclCopier) body(to *Node, from *hclsyntax.Body, depth int) {
	if depth > maxDepth {
		c.err = errTooDeep
		return
	}
	inOrder := func(a, b *hclsyntax.Attribute) int { return a.SrcRange.Start.Byte - b.SrcRange.Start.Byte }
	for _, attribute := range slices.SortedFunc(maps.Values(from.Attributes), inOrder) {
		c.expression(to.Add(attribute.Name, "", attribute.SrcRange.Start.Line), attribute.Expr, depth+1)
	}
	for _, block := range from.Blocks {
		key := block.Type
		for _, label := range block.Labels {
			key += " " + strconv.Quote(label)
		}
		c.body(to.Add(key, "", block.TypeRange.Start.Line), block.Body, depth+1)
	}
}

func (c *hclCopier) expression(to *Node, from hclsyntax.Expression, depth int) {
	if depth > maxDepth {
		c.err = errTooDeep
		return
	}
	var parts []hclsyntax.Expression
	switch from := from.(type) {
	case *hclsyntax.TemplateExpr, *hclsyntax.TemplateWrapExpr:
		to.Value, to.Quoted = unquote(c.source(from)), true
		if strings.HasPrefix(to.Value, "<<") { // a here document
			_, to.Value, _ = strings.Cut(to.Value[:strings.LastIndexByte(strings.TrimSpace(to.Value), '\n')+1], "\n")
			to.Line, to.Block = to.Line+1, true
		}
	case *hclsyntax.LiteralValueExpr, *hclsyntax.ScopeTraversalExpr:
		to.Value = c.source(from)
	case *hclsyntax.ObjectConsExpr:
		for _, item := range from.Items {
			c.expression(to.Add(unquote(c.source(item.KeyExpr)), "", item.ValueExpr.Range().Start.Line), item.ValueExpr, depth+1)
		}
	case *hclsyntax.TupleConsExpr:
		parts = from.Exprs
	case *hclsyntax.FunctionCallExpr:
		parts = from.Args
		if from.Name == "lookup" && len(parts) > 1 { // its second argument is a key
			parts = append([]hclsyntax.Expression{parts[0]}, parts[2:]...)
		}
	case *hclsyntax.ConditionalExpr:
		parts = []hclsyntax.Expression{from.TrueResult, from.FalseResult}
	case *hclsyntax.ForExpr:
		parts = []hclsyntax.Expression{from.CollExpr, from.ValExpr}
	case *hclsyntax.ParenthesesExpr:
		parts = []hclsyntax.Expression{from.Expression}
	case *hclsyntax.RelativeTraversalExpr:
		parts = []hclsyntax.Expression{from.Source}
	case *hclsyntax.IndexExpr:
		parts = []hclsyntax.Expression{from.Collection}
	}
	for _, part := range parts {
		c.expression(to.Add("", "", part.Range().Start.Line), part, depth+1)
	}
}

func (c *hclCopier) source(e hclsyntax.Expression) string {
	return c.content[e.Range().Start.Byte:e.Range().End.Byte]
}
