package parse

import (
	"sync"

	toml "github.com/pelletier/go-toml/v2/unstable"
)

// TOML gives each table a path of its own from the document, and each part of a dotted key a node.
func TOML(content string) (*Node, error) {
	if tooDeep(content) {
		return &Node{}, errTooDeep
	}
	root := newRoot()
	document := root.Add("", "", 1)
	c := tomlCopier{lines: lineCounter{content: content}}
	parser := tomlParsers.Get().(*toml.Parser)
	defer tomlParsers.Put(parser)
	parser.Reset([]byte(content))
	for table, depth := document, 0; parser.NextExpression(); {
		if expression := parser.Expression(); expression.Kind == toml.KeyValue {
			c.copy(table, expression, depth)
		} else {
			table, depth = c.key(document, expression, 0)
		}
	}
	if parser.Error() != nil {
		return Lines(content)
	}
	return root, c.err
}

var tomlParsers = sync.Pool{New: func() any { return new(toml.Parser) }}

type tomlCopier struct {
	lines lineCounter
	err   error
}

func (c *tomlCopier) key(to *Node, from *toml.Node, depth int) (*Node, int) {
	for parts := from.Key(); parts.Next() && depth <= maxDepth; depth++ {
		to = to.Add(string(parts.Node().Data), "", c.lines.at(int(parts.Node().Raw.Offset)))
	}
	return to, depth
}

func (c *tomlCopier) copy(to *Node, from *toml.Node, depth int) {
	if depth > maxDepth {
		c.err = errTooDeep
		return
	}
	switch from.Kind {
	case toml.KeyValue:
		to, depth = c.key(to, from, depth)
		c.copy(to, from.Value(), depth)
	case toml.InlineTable:
		for members := from.Children(); members.Next(); {
			c.copy(to, members.Node(), depth)
		}
	case toml.Array:
		for items := from.Children(); items.Next(); {
			c.copy(to.Add("", "", to.Line), items.Node(), depth+1)
		}
	case toml.String:
		to.Value, to.Line, to.Quoted = string(from.Data), c.lines.at(int(from.Raw.Offset)), true
	default:
		to.Value = string(from.Data)
	}
}
