package parse

import (
	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"
)

// JSON also reads comments and trailing commas. JSON5 is left to Lines.
func JSON(content string) (*Node, error) {
	if tooDeep(content) {
		return &Node{}, errTooDeep
	}
	if !gjson.Valid(content) {
		standard, err := hujson.Standardize([]byte(content)) // which keeps every offset
		if err != nil {
			code, _ := CutBlockComments(content)
			return Lines(code)
		}
		content = string(standard)
	}
	root := newRoot()
	c := jsonCopier{lines: lineCounter{content: content}}
	c.copy(root.Add("", "", 1), gjson.Parse(content), 0)
	return root, c.err
}

type jsonCopier struct {
	lines lineCounter
	err   error
}

func (c *jsonCopier) copy(to *Node, from gjson.Result, depth int) {
	if depth > maxDepth {
		c.err = errTooDeep
		return
	}
	switch to.Line = c.lines.at(from.Index); from.Type {
	case gjson.String:
		to.Value, to.Quoted = from.Str, true
	case gjson.JSON:
		from.ForEach(func(key, value gjson.Result) bool {
			c.copy(to.Add(key.Str, "", 0), value, depth+1)
			return true
		})
	default:
		to.Value = from.Raw
	}
}
