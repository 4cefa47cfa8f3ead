package apply

import (
	"strings"

	"github.com/tailscale/hujson"
)

// Doc is a settings file as a syntax tree that holds every byte, so an edit
// leaves all else as it was. A path is keys joined by dots: "autoMode.allow".
type Doc struct {
	root     hujson.Value
	original []byte
	encoding Encoding
	style    style
	changed  bool
	notes    []string
}

// Text is the file as UTF-8, without a byte order mark.
func (d *Doc) Text() string { return string(d.root.Pack()) }

// Bytes is the file in its own encoding.
func (d *Doc) Bytes() []byte {
	if !d.changed {
		return d.original
	}
	return d.encoding.encode(d.root.Pack())
}

// Encoding says how the file is stored.
func (d *Doc) Encoding() Encoding { return d.encoding }

// member finds a key. Of duplicates the last counts, as in Claude Code.
func member(v *hujson.Value, key string) *hujson.ObjectMember {
	if object, ok := v.Value.(*hujson.Object); ok {
		for i := len(object.Members) - 1; i >= 0; i-- {
			if stringOf(&object.Members[i].Name) == key {
				return &object.Members[i]
			}
		}
	}
	return nil
}

func split(path string) []string {
	return strings.FieldsFunc(path, func(r rune) bool { return r == '.' })
}

func (d *Doc) find(path []string) *hujson.Value {
	v := &d.root
	for _, key := range path {
		if v = valueOf(v, key); v == nil {
			return nil
		}
	}
	return v
}

func kindOf(v *hujson.Value) hujson.Kind {
	if v == nil {
		return 0
	}
	return v.Value.Kind()
}

func stringOf(v *hujson.Value) string {
	if kindOf(v) != '"' {
		return ""
	}
	return v.Value.(hujson.Literal).String()
}

func stringsOf(v *hujson.Value) []string {
	var all []string
	for _, element := range elementsOf(v) {
		if kindOf(&element) == '"' {
			all = append(all, stringOf(&element))
		}
	}
	return all
}

func keysOf(v *hujson.Value) []string {
	var keys []string
	if kindOf(v) == '{' {
		for _, m := range v.Value.(*hujson.Object).Members {
			keys = append(keys, stringOf(&m.Name))
		}
	}
	return keys
}

// String returns the string at path, or "".
func (d *Doc) String(path string) string { return stringOf(d.find(split(path))) }

// Strings returns the strings in the list at path.
func (d *Doc) Strings(path string) []string { return stringsOf(d.find(split(path))) }

// OnlyStrings reports whether the value at path is a list of nothing but strings.
func (d *Doc) OnlyStrings(path string) bool {
	return d.Has(path) && stringList.test(d.find(split(path))) == nil
}

// Keys returns the keys of the object at path.
func (d *Doc) Keys(path string) []string { return keysOf(d.find(split(path))) }

// IsTrue reports whether the value at path is true.
func (d *Doc) IsTrue(path string) bool { return kindOf(d.find(split(path))) == 't' }

// Has reports whether there is a value at path.
func (d *Doc) Has(path string) bool { return d.find(split(path)) != nil }

// elementsOf returns those of a list, or nil for any other value.
func elementsOf(v *hujson.Value) []hujson.Value {
	if kindOf(v) != '[' {
		return nil
	}
	return v.Value.(*hujson.Array).Elements
}

func valueOf(object *hujson.Value, key string) *hujson.Value {
	if m := member(object, key); m != nil {
		return &m.Value
	}
	return nil
}
