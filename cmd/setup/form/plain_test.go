package form

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// askWith answers a page in accessible mode, and returns what was said.
func askWith(t *testing.T, p *Page, lines string) (string, error) {
	t.Setenv("ACCESSIBLE", "1")
	dir := t.TempDir()
	errWrite := os.WriteFile(filepath.Join(dir, "in"), []byte(lines), 0o600)
	in, errIn := os.Open(filepath.Join(dir, "in"))
	out, errOut := os.Create(filepath.Join(dir, "out"))
	if err := errors.Join(errWrite, errIn, errOut); err != nil {
		t.Fatal(err)
	}
	defer in.Close()
	defer out.Close()
	err := New(in, out).Ask(t.Context(), p)
	said, _ := os.ReadFile(out.Name())
	return string(said), err
}

func TestAccessibleRows(t *testing.T) {
	for _, c := range []struct {
		lines   string
		outcome error
		ticks   []int
		choice  int
		says    string
	}{
		{lines: "1, 4\r\n\r\n", ticks: []int{0, 3}, says: "4. [x] h3.acme.com - in use"},
		{lines: "a\n\n", ticks: []int{0, 1, 3}},
		{lines: "/H1\na\n\n", ticks: []int{1}, says: `1 of 5 rows match "H1"`},
		{lines: "1\n>1\n>2\n", outcome: ErrOpen, ticks: []int{0}, choice: 1, says: "That row does not open"},
		{lines: "5\n", outcome: ErrOpen, choice: 4, says: "5. More"},
		{lines: "1\n<\n", outcome: ErrBack, ticks: []int{0}, says: "(>2 opens it)"},
		{lines: "9\n", outcome: ErrCancelled, says: "from 1 to 5"},
		{lines: "", outcome: ErrCancelled, says: `4. [ ] h3.acme.com - in use`},
	} {
		p := &Page{Rows: append(hosts(4), Row{Label: "More", Opens: true, NoBox: true}), CanBack: true}
		p.Rows[1].Opens, p.Rows[2].OptIn = true, true
		said, err := askWith(t, p, c.lines)
		if !errors.Is(err, c.outcome) || !slices.Equal(ticks(p), c.ticks) || !strings.Contains(said, c.says) || p.Filter != "" || p.Choice != c.choice {
			t.Errorf("%q: outcome %v, ticks %v, after:\n%s", c.lines, err, ticks(p), said)
		}
	}
}

func TestAccessibleInput(t *testing.T) {
	for lines, want := range map[string]string{"\n": "kept", "-\n": "", "bad\ngood\n": "good", "bad\n\n": "kept"} {
		input := &Input{Title: "Name", Value: "kept", Validate: func(s string) error {
			return map[string]error{"bad": errors.New("not that")}[s]
		}}
		if said, err := askWith(t, &Page{Input: input}, lines); err != nil || input.Value != want {
			t.Errorf("%q gives %q, %v, after:\n%s", lines, input.Value, err, said)
		}
	}
}
