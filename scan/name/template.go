package name

import (
	"strings"

	"automode-setup/scan/text"
)

// maxExpression bounds the search for an expression's end, so a line full of
// openers is still read in linear time.
const maxExpression = 200

// BlankTemplates replaces each template expression by its default value, or by
// "$", which no name holds. Otherwise "${env}-api.acme.com" would leave a
// plausible fragment behind.
func BlankTemplates(line string) string {
	var out []byte
	done := 0
	for i := 0; i < len(line); i++ {
		if !opensExpression[line[i]] {
			continue
		}
		if size, value := expression(line[i:min(i+maxExpression, len(line))]); size > 0 {
			out = append(append(out, line[done:i]...), value...)
			done = i + size
			i = done - 1
		}
	}
	if done == 0 {
		return line
	}
	return string(append(out, line[done:]...))
}

var opensExpression = text.Bytes("$#%{<[")

// syntaxes lists how expressions open and close. Where the brackets also have
// other uses, only a variable's name may stand between them, with these marks.
var syntaxes = []struct{ open, close, marks string }{
	{"${{", "}}", ""}, {"{{", "}}", ""}, {"${", "}", ""}, {"#{", "}", ""}, {"%{", "}", ""},
	{"{", "}", "_.-"}, {"$(", ")", "_.- "}, {"%(", ")s", "_"}, {"<", ">", "_- "}, {"[", "]", "_-"},
}

// expression returns the length of the expression that s starts with, or 0.
func expression(s string) (size int, value string) {
	for _, syntax := range syntaxes {
		if s[0] != syntax.open[0] || !strings.HasPrefix(s, syntax.open) {
			continue
		}
		inner, _, closed := strings.Cut(s[len(syntax.open):], syntax.close)
		size = len(syntax.open) + len(inner) + len(syntax.close)
		variable, fallback, hasDefault := strings.Cut(inner, ":")
		switch {
		case !closed:
			return 0, ""
		case syntax.open == "${" && hasDefault && madeOf(variable, "_.-") && !strings.HasPrefix(fallback, "?") && len(fallback) > 1:
			return size, strings.TrimLeft(fallback, "-=")
		case strings.Contains(inner, "://"), syntax.marks != "" && inner != "" && !madeOf(inner, syntax.marks),
			syntax.open == "[" && (inner != strings.ToUpper(inner) || inner == ""):
			return 0, ""
		}
		return size, "$" + quotedHosts(inner)
	}
	return 0, ""
}

// quotedHosts keeps the hosts that an expression spells out: {{ .host | default "api.acme.com" }}.
func quotedHosts(expression string) (kept string) {
	// A default or an arm of a condition is a value, where other strings may name a template or a key.
	sure := strings.Contains(expression, " else ") || strings.Contains(expression, "default") && !strings.Contains(expression, "include")
	for {
		start := strings.IndexAny(expression, `"'`)
		if start < 0 {
			return kept
		}
		literal, rest, _ := strings.Cut(expression[start+1:], expression[start:start+1])
		if form, ok := bareForm(literal); ok && (form == Bare || sure && strings.Count(literal, ".") > 1) && Parse(literal).Ownable() {
			kept += `"` + literal + `"$`
		}
		expression = rest
	}
}
