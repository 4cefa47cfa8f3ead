package draft

import (
	"strings"

	"automode-setup/scan/name"
	"automode-setup/scan/text"
)

var (
	// In "never send data outside acme.com", the name is an exception to the rule and not its target.
	exceptWords = text.Set("outside except besides than")
	listWords   = text.Set("of for to and or the our")
)

// namedIn lists the hosts, wildcards and buckets in a rule, be it prose or a tool pattern.
// Any word may be a dotless host.
func namedIn(rule string) (values []string) {
	excepted, withSubdomains := false, strings.Contains(strings.ToLower(rule), "subdomain")
	for word := range strings.FieldsFuncSeq(strings.ToLower(rule), func(r rune) bool { return r > 'z' || r <= ')' || strings.ContainsRune(",;<=>[]`", r) }) {
		parts := []string{word}
		if !strings.Contains(word, "://") {
			parts = strings.FieldsFunc(word, func(r rune) bool { return r == ':' || r == '@' })
		}
		for _, part := range parts {
			if value := ruleName(part); value != "" && !excepted {
				values = append(values, value)
				if withSubdomains && strings.Contains(value, ".") {
					values = append(values, "*."+value)
				}
			}
		}
		excepted = exceptWords[word] || excepted && (listWords[word] || name.MayHold(word)) && !strings.HasSuffix(word, ".")
	}
	return values
}

func ruleName(word string) string {
	word = strings.TrimRight(word, "*.:/?")
	before, zone, wildcard := strings.Cut(word, "*.")
	if wildcard && strings.Trim(before, "*") != "" && !strings.HasSuffix(before, "://") || !wildcard {
		zone, wildcard = strings.TrimPrefix(strings.TrimLeft(word, "*"), "://"), false
	}
	n := name.Parse(zone)
	_, _, path := name.Split(zone)
	switch {
	case wildcard && n.Kind != name.Invalid:
		return "*." + n.Value
	case !n.Ownable(), n.Kind == name.Namespace && !strings.HasSuffix(n.Value, "/"+path): // a rule for one repository
		return ""
	}
	return n.Value
}
