package text

import (
	"hash/maphash"
	"strings"
	"sync/atomic"
)

// Memo makes a pure function of a short string remember its recent answers, since
// keys and hosts repeat. Its memory is bounded, and any goroutine may call it.
func Memo[T any](compute func(string) T) func(string) T {
	type answer struct {
		question string
		value    T
	}
	const longest = 256
	seed, answers := maphash.MakeSeed(), new([4096]atomic.Pointer[answer])
	return func(s string) T {
		if len(s) > longest {
			return compute(s)
		}
		slot := &answers[maphash.String(seed, s)%uint64(len(answers))]
		a := slot.Load()
		if a == nil || a.question != s {
			s = strings.Clone(s) // it may be part of a buffer that is used again
			a = &answer{s, compute(s)}
			slot.Store(a)
		}
		return a.value
	}
}
