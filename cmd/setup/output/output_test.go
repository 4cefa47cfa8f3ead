package output

import (
	"flag"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"pgregory.net/rapid"
)

// The same cases every time; -rapid.seed picks others.
func init() { _ = flag.Set("rapid.seed", "1") }

func TestWrapLosesNothingAndFits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		prose := rapid.StringOfN(rapid.SampledFrom([]rune("ab-.長   ")), 1, 300, -1).Draw(t, "prose")
		width := rapid.IntRange(8, 60).Draw(t, "width")
		lines := Wrap(prose, width, "  ")
		if slices.ContainsFunc(lines, func(line string) bool { return ansi.StringWidth(strings.TrimRight(line, " ")) > width }) ||
			strings.ReplaceAll(strings.Join(lines, ""), " ", "") != strings.ReplaceAll(prose, " ", "") {
			t.Fatalf("%q", lines)
		}
	})
}

func TestWrapKeepsAHostWhole(t *testing.T) {
	if got, want := Wrap("trust eu-west-1.acme.com now", 22, "  "), []string{"trust", "  eu-west-1.acme.com", "  now"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAWrappedDiffLineKeepsItsSign(t *testing.T) {
	got := NewStyles(io.Discard).Diff("-  a.com, b.com\n+  a.com, b.com, c.com\x1b\n", 18)
	if want := []string{"-  a.com, b.com", "+  a.com, b.com,", `+    c.com\u001b`}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
