package permission

import (
	"slices"
	"strings"
)

// Set holds deny or ask rules by the text that they start with, so that a
// long list costs no more to match than a short one.
type Set struct{ byStart map[string][]Rule }

// NewSet leaves out the rules that can never match.
func NewSet(rules []string) *Set {
	s := &Set{map[string][]Rule{}}
	for _, rule := range rules {
		if fault := Lint(rule); fault == nil || !fault.Dead {
			r := Parse(rule)
			start, _, _ := strings.Cut(r.Pattern, "*")
			start = strings.TrimRight(start[:min(len(start), longestStart)], " :")
			s.byStart[start] = append(s.byStart[start], r)
		}
	}
	return s
}

const longestStart = 100

// Matches reports whether any rule covers the call.
func (s *Set) Matches(tool, input string) bool {
	for end := range min(len(input), longestStart) + 1 {
		if slices.ContainsFunc(s.byStart[input[:end]], func(r Rule) bool { return r.Matches(tool, input) }) {
			return true
		}
	}
	return false
}
