package text

import (
	"strconv"
	"testing"
	"unsafe"
)

func TestMemoAnswersAsItsFunctionDoes(t *testing.T) {
	calls := 0
	same := Memo(func(s string) string { calls++; return s })
	buffer := make([]byte, 0, 8)
	for i := range 60_000 { // more questions than it has room for, each asked twice running, all from one buffer
		want := strconv.Itoa(i / 2 % 10_000)
		buffer = append(buffer[:0], want...)
		if got := same(unsafe.String(&buffer[0], len(buffer))); got != want {
			t.Fatalf("got %q for %q", got, want)
		}
	}
	if calls > 30_000 {
		t.Errorf("%d calls: a repeated question was worked out again", calls)
	}
}
