package text

import (
	"fmt"
	"iter"
	"regexp"
	"strings"
	"sync"
)

// Words yields the runs of ASCII letters in a key, path or host, in lower case.
// A capital after a small letter starts a new word.
func Words(s string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for i := 0; i < len(s); {
			start := i
			for i < len(s) && s[i] >= 'A' && s[i] <= 'Z' {
				i++
			}
			for i < len(s) && s[i] >= 'a' && s[i] <= 'z' {
				i++
			}
			if i == start {
				i++
			} else if !yield(strings.ToLower(s[start:i])) {
				return
			}
		}
	}
}

// Set makes a lookup table from words separated by white space.
func Set(words string) map[string]bool {
	set := make(map[string]bool, len(words)/8)
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// Bytes makes a lookup table from single bytes, for loops in which the functions of strings are too slow.
func Bytes(members string) (set [256]bool) {
	for i := range len(members) {
		set[members[i]] = true
	}
	return set
}

// HasWord reports whether one of the Words of s is in set.
func HasWord(s string, set map[string]bool) bool {
	for word := range Words(s) {
		if set[word] {
			return true
		}
	}
	return false
}

// ContainsAny reports whether s holds one of the parts.
func ContainsAny(s string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(s, part) {
			return true
		}
	}
	return false
}

// LazyRegexp compiles an expression when it is first used, which keeps that out of start-up.
func LazyRegexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// Count words a number of things: "1 file", "2 files", "3 entries".
func Count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	if stem, ok := strings.CutSuffix(thing, "ry"); ok {
		thing = stem + "rie"
	}
	return fmt.Sprintf("%d %ss", n, thing)
}
