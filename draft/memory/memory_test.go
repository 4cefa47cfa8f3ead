package memory

import (
	"maps"
	"slices"
	"testing"
)

func TestRevertKeepsTheWarningsLearnedSince(t *testing.T) {
	before := Memory{Warned: map[string][]string{"lifted": {"old.acme.com"}}}
	after := Memory{Warned: map[string][]string{"lifted": {"old.acme.com"}, "undone": {"a.acme.com"}}}
	now := Memory{Warned: map[string][]string{"undone": {"a.acme.com"}, "later": {"drop.acme.com"}}}
	now.Revert(before, after)
	if want := map[string][]string{"later": {"drop.acme.com"}}; !maps.EqualFunc(now.Warned, want, slices.Equal) {
		t.Errorf("got %v, want %v", now.Warned, want)
	}
}
