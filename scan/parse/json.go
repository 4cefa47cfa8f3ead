package parse

import (
	"bytes"

	"github.com/tailscale/hujson"
)

// JSON also reads comments and trailing commas. JSON5 is left to Lines.
func JSON(content string) (*Node, error) {
	if tooDeep(content) {
		return &Node{}, errTooDeep
	}
	value, err := hujson.Parse([]byte(content))
	if err != nil {
		code, _ := CutBlockComments(content)
		return Lines(code)
	}
	root := &Node{}
	c := jsonCopier{lines: indexLines(content)}
	c.copy(root.Add("", "", 1), &value, 0)
	return root, c.err
}

type jsonCopier struct {
	lines lineIndex
	err   error
}

func (c *jsonCopier) copy(to *Node, from *hujson.Value, depth int) {
	if depth > maxDepth {
		c.err = errTooDeep
		return
	}
	to.Line = c.lines.at(from.StartOffset)
	switch value := from.Value.(type) {
	case hujson.Literal:
		to.Value, to.Quoted = jsonText(value), value[0] == '"'
	case *hujson.Array:
		for i := range value.Elements {
			c.copy(to.Add("", "", 0), &value.Elements[i], depth+1)
		}
	case *hujson.Object:
		for i := range value.Members {
			key, _ := value.Members[i].Name.Value.(hujson.Literal)
			c.copy(to.Add(jsonText(key), "", 0), &value.Members[i].Value, depth+1)
		}
	}
}

// jsonText spares most strings the decoder.
func jsonText(literal hujson.Literal) string {
	if bytes.IndexByte(literal, '\\') < 0 {
		return string(bytes.Trim(literal, `"`))
	}
	return literal.String()
}
