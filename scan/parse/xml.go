package parse

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"
)

// XML makes children of an element's attributes, and then of its text too, under the key "value".
func XML(content string) (*Node, error) {
	if !strings.HasPrefix(strings.TrimSpace(content), "<") { // .config is also used for key=value
		return Lines(content)
	}
	content = strings.Replace(content, `version="1.1"`, `version="1.0"`, 1) // which the decoder refuses
	decoder := xml.NewDecoder(strings.NewReader(content))
	decoder.Strict = false
	// The text is already decoded, whatever its declaration says.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	root := newRoot()
	open, depth := root.Add("", "", 1), 0
	for depth <= maxDepth {
		line, _ := decoder.InputPos()
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			return root, nil
		} else if err != nil {
			return root, fmt.Errorf("malformed XML at line %d", line)
		}
		switch token := token.(type) {
		case xml.StartElement:
			open, depth = open.Add(token.Name.Local, "", line), depth+1
			for _, attribute := range token.Attr {
				if attribute.Name.Space != "xmlns" {
					open.Add(attribute.Name.Local, attribute.Value, line).Quoted = true
				}
			}
		case xml.EndElement:
			if depth > 0 {
				open, depth = open.Parent, depth-1
			}
		case xml.CharData:
			if value := strings.TrimSpace(string(token)); value != "" && len(open.Children) == 0 && open.Value == "" {
				open.Value, open.Quoted, open.Block = value, true, strings.Contains(value, "\n")
			} else if value != "" {
				open.Add("value", value, line).Quoted = true
			}
		}
	}
	return root, errTooDeep
}
