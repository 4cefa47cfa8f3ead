package apply

import (
	"slices"

	"automode-setup/draft/memory"
)

// Merge carries the change from base to changed over to a list that others may have edited since.
func Merge(base, changed, now []string) []string {
	if slices.Equal(base, now) {
		return changed
	}
	inBase := memory.Set(base)
	result, at := Minus(now, Minus(base, changed)), 0
	for _, line := range changed {
		if i := slices.Index(result, line); i >= 0 {
			at = i + 1
		} else if !inBase[line] {
			result = slices.Insert(result, at, line)
			at++
		}
	}
	return result
}

// Minus returns the strings of all that are not among some.
func Minus(all, some []string) []string {
	unwanted := memory.Set(some)
	return slices.DeleteFunc(slices.Clone(all), func(s string) bool { return unwanted[s] })
}
