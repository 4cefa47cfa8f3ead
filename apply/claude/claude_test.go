//go:build unix

package claude

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestAProgramThatHangsIsStoppedAndLeavesNothing(t *testing.T) {
	bin, scratch := t.TempDir(), t.TempDir()
	t.Setenv("PATH", bin)
	t.Setenv("TMPDIR", scratch)
	if err := os.WriteFile(filepath.Join(bin, "claude"), []byte("#!/bin/sh\nexec /bin/sleep 60\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	timeLimit = 50 * time.Millisecond
	if _, err := Defaults(t.Context()); err == nil || !strings.Contains(err.Error(), "gave no answer") {
		t.Errorf("got %v", err)
	}
	if left, _ := os.ReadDir(scratch); len(left) > 0 {
		t.Errorf("%s was left behind", left[0].Name())
	}
}
