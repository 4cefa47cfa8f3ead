package output

import (
	"fmt"
	"strings"

	"automode-setup/scan/text"
)

// Count is a number of things, named in the singular.
type Count struct {
	N     int
	Thing string
}

// Counted lists the counts that are not zero: "2 docs, 1 remote".
func Counted(counts ...Count) string {
	var parts []string
	for _, c := range counts {
		if c.N > 0 {
			parts = append(parts, text.Count(c.N, c.Thing))
		}
	}
	return strings.Join(parts, ", ")
}

// SomeOf lists the first few values, and counts the rest: "a, b and 7 more".
func SomeOf(values []string, most int) string {
	if len(values) <= most {
		return strings.Join(values, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(values[:most], ", "), len(values)-most)
}

// OnOrOff words the state of a switch.
func OnOrOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}
