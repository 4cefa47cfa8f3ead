package apply

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// style is how the file lays out what it already has.
type style struct{ newline, indent, colon, comma string }

func styleOf(text []byte, root *hujson.Object) style {
	s := style{"\n", "  ", " ", " "}
	if bytes.Contains(text, []byte("\r\n")) {
		s.newline = "\r\n"
	}
	if len(root.Members) > 0 {
		first := root.Members[0]
		s.indent, _ = indentOf(first.Name.BeforeExtra)
		if s.colon = string(first.Value.BeforeExtra); strings.Contains(s.colon, "\n") {
			s.colon = " "
		}
		s.comma = s.colon[:min(len(s.colon), 1)]
	}
	return s
}

// indentOf reports whether the white space starts a line, and how deep.
func indentOf(space hujson.Extra) (indent string, ownLine bool) {
	i := bytes.LastIndexByte(space, '\n')
	if i < 0 {
		return "", false
	}
	return string(space[i+1:]), true
}

// literal leaves "&" and "<" as they are.
func literal(value any) hujson.Literal {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // a string or a bool always encodes
	return bytes.TrimSpace(out.Bytes())
}

// SetString puts a string at path.
func (d *Doc) SetString(path, value string) {
	if d.String(path) != value {
		d.set(split(path), literal(value))
	}
}

// SetBool puts true or false at path, unless that is its meaning already.
func (d *Doc) SetBool(path string, value bool) {
	if d.IsTrue(path) != value {
		d.set(split(path), literal(value))
	}
}

func (d *Doc) set(path []string, value hujson.ValueTrimmed) {
	v, _ := d.findOrCreate(path)
	v.Value = value
}

// position is where a value stands in the layout.
type position struct {
	indent  string
	ownLine bool
}

// findOrCreate finds the value at path, and adds the members that are missing on the way.
func (d *Doc) findOrCreate(path []string) (*hujson.Value, position) {
	d.changed = true
	v, at := &d.root, position{ownLine: true}
	for _, key := range path {
		if kindOf(v) != '{' {
			v.Value = &hujson.Object{}
		}
		if object := v.Value.(*hujson.Object); member(v, key) == nil {
			var spaces []hujson.Extra
			for _, m := range object.Members {
				spaces = append(spaces, m.Name.BeforeExtra)
			}
			first, between := d.spacing(spaces, &object.AfterExtra, at)
			if len(spaces) > 0 {
				first = between
			}
			object.Members = append(object.Members, hujson.ObjectMember{
				Name:  hujson.Value{BeforeExtra: first, Value: literal(key)},
				Value: hujson.Value{BeforeExtra: hujson.Extra(d.style.colon), Value: hujson.Literal("null")},
			})
		}
		m := member(v, key)
		v = &m.Value
		at.indent, at.ownLine = indentOf(m.Name.BeforeExtra)
	}
	return v, at
}

// spacing gives the white space before a container's first child and between
// the others, from what stands before the children that it has. It opens an
// empty container onto several lines if that stands on a line of its own.
func (d *Doc) spacing(spaces []hujson.Extra, closing *hujson.Extra, at position) (first, between hujson.Extra) {
	switch {
	case len(spaces) == 0 && at.ownLine:
		first, *closing = hujson.Extra(d.style.newline+at.indent+d.style.indent), hujson.Extra(d.style.newline+at.indent)
		return first, first
	case len(spaces) == 0:
		return nil, hujson.Extra(d.style.comma)
	}
	last := spaces[len(spaces)-1]
	if indent, ownLine := indentOf(last); ownLine {
		return spaces[0], hujson.Extra(d.style.newline + indent)
	} else if len(spaces) > 1 {
		return spaces[0], last
	}
	return spaces[0], hujson.Extra(d.style.comma)
}

// SetStrings makes the list at path hold want. Strings that stay keep their
// spelling, and elements that are not strings stay too.
func (d *Doc) SetStrings(path string, want []string) { d.setStrings(split(path), want) }

func (d *Doc) setStrings(path, want []string) {
	if slices.Equal(stringsOf(d.find(path)), want) {
		return
	}
	v, at := d.findOrCreate(path)
	if kindOf(v) != '[' {
		v.Value = &hujson.Array{}
	}
	array := v.Value.(*hujson.Array)
	old := array.Elements
	spaces, places := make([]hujson.Extra, len(old)), map[string][]int{}
	for i := range old {
		if spaces[i] = old[i].BeforeExtra; kindOf(&old[i]) == '"' {
			places[stringOf(&old[i])] = append(places[stringOf(&old[i])], i)
		}
	}
	first, between := d.spacing(spaces, &array.AfterExtra, at)
	if len(old) > 0 {
		old[0].BeforeExtra = between
	}
	var elements []hujson.Value
	next := 0
	keepOthers := func(upTo int) {
		for ; next < upTo; next++ {
			if kindOf(&old[next]) != '"' {
				elements = append(elements, old[next])
			}
		}
	}
	for _, s := range want {
		element := hujson.Value{BeforeExtra: between, Value: literal(s)}
		if at := places[s]; len(at) > 0 {
			keepOthers(at[0])
			element, places[s] = old[at[0]], at[1:]
		}
		elements = append(elements, element)
	}
	keepOthers(len(old))
	if array.Elements = elements; len(elements) == 0 {
		array.AfterExtra = nil
		return
	}
	elements[0].BeforeExtra = first
	elements[len(elements)-1].AfterExtra = nil // or a comma would follow it
}

// Delete removes the key at path, and any duplicate that would take its place.
func (d *Doc) Delete(path string) { d.delete(split(path)) }

func (d *Doc) delete(path []string) {
	if d.find(path) == nil {
		return
	}
	d.changed = true
	object := d.find(path[:len(path)-1]).Value.(*hujson.Object)
	first := object.Members[0].Name.BeforeExtra
	object.Members = slices.DeleteFunc(object.Members, func(m hujson.ObjectMember) bool { return stringOf(&m.Name) == path[len(path)-1] })
	if len(object.Members) == 0 {
		object.AfterExtra = nil
		return
	}
	object.Members[0].Name.BeforeExtra = first
	object.Members[len(object.Members)-1].Value.AfterExtra = nil
}

func deleteElements(list *hujson.Value, unwanted func(hujson.Value) bool) {
	array := list.Value.(*hujson.Array)
	first := array.Elements[0].BeforeExtra
	if array.Elements = slices.DeleteFunc(array.Elements, unwanted); len(array.Elements) == 0 {
		array.AfterExtra = nil
		return
	}
	array.Elements[0].BeforeExtra = first
	array.Elements[len(array.Elements)-1].AfterExtra = nil // or a comma would follow it
}
