package recognise

import (
	"strings"

	"automode-setup/scan/name"
	"automode-setup/scan/parse"
)

// ambiguous is the value of a variable that the file sets in two ways.
const ambiguous = "\x00"

// define notes a value that may complete a name elsewhere in the file.
func (f *file) define(variable, value string) {
	if len(value) > 200 || !isIdentifier(variable) {
		return
	}
	if f.variables == nil {
		f.variables = map[string]string{}
	}
	if value = name.BlankTemplates(value); strings.ContainsAny(value, "$ \"'(") || value == "" {
		return
	}
	if old, known := f.variables[variable]; known && old != value {
		value = ambiguous
	}
	f.variables[variable] = value
}

func (f *file) defineFrom(n *parse.Node) {
	if n.Value == "" || n.Key == "" || f.code && !n.Quoted {
		return
	}
	variable := n.Key
	if label := labelOf(n); label != "" {
		variable = label
	} else if variable == "default" || variable == "Default" {
		variable = strings.Trim(strings.TrimPrefix(n.Up(1), "variable "), `"`)
	}
	f.define(variable, n.Value)
}

func isIdentifier(s string) bool {
	for i := range len(s) {
		if c := s[i] | 0x20; (c < 'a' || c > 'z') && s[i] != '_' && (i == 0 || s[i] != '-' && (s[i] < '0' || s[i] > '9')) {
			return false
		}
	}
	return s != ""
}

// references lists how a variable is referred to, longest opener first.
var references = [...]struct{ open, close string }{{"${{", "}}"}, {"{{", "}}"}, {"${", "}"}, {"#{", "}"}, {"$(", ")"}, {"{", "}"}}

// expand fills in the variables that the file sets to one plain value. Credentials stay out.
func (f *file) expand(value string) string {
	if f.variables == nil || !strings.ContainsAny(value, "${") {
		return value
	}
	var out strings.Builder
	done := 0
	for i := 0; i < len(value) && out.Len() < 2*len(value)+1024; i++ {
		if value[i] != '$' && value[i] != '{' && value[i] != '#' {
			continue
		}
		variable, size := reference(value[i:min(i+100, len(value))])
		if known := f.variables[variable]; known != "" && known != ambiguous && f.traitsOf(variable)&secretKey == 0 {
			out.WriteString(value[done:i] + known)
			done = i + size
		}
		i += max(size-1, 0)
	}
	return out.String() + value[done:]
}

// reference reads the reference that s starts with.
func reference(s string) (variable string, size int) {
	for _, r := range references {
		if rest, ok := strings.CutPrefix(s, r.open); ok {
			inner, _, closed := strings.Cut(rest, r.close)
			if !closed {
				return "", 0
			}
			variable = strings.TrimSpace(inner)
			for _, scope := range [...]string{"env.", "var.", "local.", "variables.", "parameters.", "self:custom."} {
				variable = strings.TrimPrefix(variable, scope)
			}
			return variable, len(r.open) + len(inner) + len(r.close)
		}
	}
	size = 1
	for s[0] == '$' && size < len(s) && s[size] != '-' && isIdentifier(s[1:size+1]) {
		size++
	}
	return s[1:size], size
}

// quotedInTemplates returns the dotted strings in a value's {{ }} expressions,
// such as the two arms of a condition. Those of an include name a template.
func quotedInTemplates(value string) (quoted []string) {
	for {
		_, rest, opened := strings.Cut(value, "{{")
		expression, after, closed := strings.Cut(rest, "}}")
		if value = after; !opened || !closed {
			return quoted
		}
		if containsAny(expression, "include", "template", "define", "lookup", "index", "required", "hashFiles") {
			continue
		}
		for i, part := range strings.Split(strings.ReplaceAll(expression, "'", `"`), `"`) {
			if i%2 == 1 && name.MayHold(part) && !strings.Contains(part, " ") {
				quoted = append(quoted, part)
			}
		}
	}
}
