package format

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"automode-setup/scan/finding"
)

func xmlText(r *reader, content string) {
	if !strings.HasPrefix(strings.TrimSpace(content), "<") { // .config is also used for key=value
		lines(r, content)
		return
	}
	decoder := xml.NewDecoder(strings.NewReader(content))
	decoder.Strict = false
	// The text is already decoded, whatever its declaration says.
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	var stack keys
	for {
		line, _ := decoder.InputPos()
		token, err := decoder.RawToken()
		if err != nil {
			if !errors.Is(err, io.EOF) {
				r.Fault = fmt.Errorf("malformed XML at line %d", line)
			}
			return
		}
		switch token := token.(type) {
		case xml.StartElement:
			stack = append(stack, key{text: token.Name.Local})
			r.attributes(line, stack[max(len(stack)-maxDepth, 0):], token.Attr)
		case xml.EndElement:
			stack = stack[:max(len(stack)-1, 0)]
		case xml.CharData:
			r.setting(line, stack, strings.TrimSpace(string(token)))
		case xml.Comment:
			for i, part := range strings.Split(string(token), "\n") {
				r.mentions(finding.Docs, line+i, part)
			}
		}
	}
}

func (r *reader) attributes(line int, stack keys, attributes []xml.Attr) {
	for _, a := range attributes {
		if a.Name.Local == "key" || a.Name.Local == "name" { // <add key="ApiUrl" value="..."/>
			stack = stack.with(a.Value)
			break
		}
	}
	for _, a := range attributes {
		if a.Name.Space != "xmlns" && a.Name.Local != "key" && a.Name.Local != "name" {
			r.setting(line, stack.with(a.Name.Local), a.Value)
		}
	}
}
