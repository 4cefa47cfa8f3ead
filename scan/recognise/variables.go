package recognise

import (
	"strings"

	"automode-setup/scan/finding"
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
	if value = name.BlankTemplates(withAccount(value)); strings.ContainsAny(value, "$ \"'(") || value == "" {
		return
	}
	if old, known := f.variables[variable]; known && old != value {
		value = ambiguous
	}
	f.variables[variable] = value
}

// lookUp returns a variable's one plain value, or "". Credentials stay out.
func (f *file) lookUp(variable string) string {
	if !isIdentifier(variable) || traitsOf(variable)&secretKey != 0 {
		return ""
	}
	for _, root := range f.trees[f.defined:] {
		root.Walk(func(n *parse.Node) bool {
			if splitAssignment(n); n.Value != "" && n.Key != "" && (n.Quoted || !f.code) {
				f.define(variableOf(n), n.Value)
			}
			return true
		})
	}
	f.defined = len(f.trees)
	return strings.TrimPrefix(f.variables[variable], ambiguous)
}

// variableOf names the variable that a node sets.
func variableOf(n *parse.Node) string {
	variable := n.Key
	if label := labelOf(n); label != "" {
		variable = label
	} else if variable == "default" || variable == "Default" {
		variable = strings.Trim(strings.TrimPrefix(n.Up(1), "variable "), `"`)
	}
	return variable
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

// maxReference bounds the search for the end of one.
const maxReference = 100

// expand fills in the variables that the file sets to one plain value.
func (f *file) expand(value string) string {
	if strings.IndexByte(value, '$') < 0 && strings.IndexByte(value, '{') < 0 {
		return value
	}
	value = withAccount(value)
	var out strings.Builder
	done := 0
	for i := 0; i < len(value) && out.Len() < 2*len(value)+1024; i++ {
		if value[i] != '$' && value[i] != '{' && value[i] != '#' {
			continue
		}
		variable, size := reference(value[i:min(i+maxReference, len(value))])
		if known := f.lookUp(variable); known != "" {
			out.WriteString(value[done:i] + known)
			done = i + size
		}
		i += max(size-1, 0)
	}
	if done == 0 {
		return value
	}
	return out.String() + value[done:]
}

// RemoteAccount stands for the remote's account in a name, until the scan puts the real one there.
const RemoteAccount = "the-remote-account"

// withAccount fills in the variables that GitHub Actions sets from the repository's name.
func withAccount(value string) string {
	if !strings.Contains(value, "github.repository") {
		return value
	}
	return strings.NewReplacer("${{ github.repository_owner }}", RemoteAccount, "${{ github.repository }}", RemoteAccount+"/repository").Replace(value)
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

// endHosts puts a slash between a whole host and the variable after it: https://api.acme.com${path}.
func endHosts(value string) string {
	before, rest, isURL := strings.Cut(value, "://")
	end := strings.IndexAny(rest, "${#/ \"'")
	if !isURL || end < 0 || rest[end] != '$' && rest[end] != '{' && !strings.HasPrefix(rest[end:], "#{") {
		return value
	}
	host := rest[:end]
	// In api.dev${suffix} and auth.eu.prod${suffix}, the host goes on.
	if strings.Count(host, ".") < 2 && !strings.HasSuffix(host, ".com") || strings.HasSuffix(host, ".") || !name.MayHold(host) ||
		finding.StageOf(host[strings.LastIndexByte(host, '.'):]) != finding.NoStage {
		return value
	}
	return before + "://" + host + "/" + rest[end:]
}
