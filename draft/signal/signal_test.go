package signal

import "testing"

// Package judge has a case for and against each signal, from the findings on.
func TestWeighSumsAndPutsTheHeaviestFirst(t *testing.T) {
	sum, held := Weigh(&Owner{Configured: true, Vendor: true, Pushed: true})
	want := []string{"a well-known vendor", "a deploy or push target", "in the configuration"}
	if len(held) != len(want) {
		t.Fatalf("%d signals hold", len(held))
	}
	for i, s := range held {
		if sum -= s.Weight; s.Reason != want[i] {
			t.Errorf("signal %d is %q", i, s.Reason)
		}
	}
	if sum != 0 {
		t.Errorf("the sum is out by %d", sum)
	}
}
