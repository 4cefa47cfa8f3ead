package main

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"automode-setup/examples/sandbox"
)

var update = flag.Bool("update", false, "rewrite the expected diffs")

func TestExamples(t *testing.T) {
	sandbox.DependOnSources("..")
	program, err := sandbox.Build(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	for _, story := range [][]string{{"onboarding", "rerun"}, {"dry-run"}, {"fleet"}} {
		home := t.TempDir()
		for _, example := range story {
			got := runExample(t, program, example, home)
			expected := filepath.Join(example, "expected.diff")
			if *update {
				if err := os.WriteFile(expected, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if want, _ := os.ReadFile(expected); got == "" || got != string(want) {
				t.Errorf("%s printed\n%s\nwant\n%s", example, got, want)
			}
		}
	}
}

func runExample(t *testing.T, program, example, home string) string {
	t.Helper()
	arguments, err := os.ReadFile(filepath.Join(example, "arguments"))
	if err != nil {
		t.Fatal(err)
	}
	run := exec.Command(program, strings.Fields(string(arguments))...)
	if run.Dir, err = sandbox.Copy(example, home); err != nil {
		t.Fatal(err)
	}
	run.Env = sandbox.Environment(home)
	output, err := run.Output()
	if err != nil {
		t.Fatalf("%s: %v", example, err)
	}
	lines := strings.SplitN(string(output), "\n", 3)
	for i := range min(len(lines), 2) { // the two that name the file
		lines[i] = filepath.ToSlash(strings.Replace(lines[i], home, "~", 1))
	}
	return strings.Join(lines, "\n")
}
