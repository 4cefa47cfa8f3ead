package main

import (
	"runtime"
	"runtime/debug"

	"golang.org/x/sys/unix"
)

// Many distributions give huge pages only to memory that asks for them. A scan of a
// large repository spends a tenth of its time on touching small pages for the first time.
func init() {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	_ = unix.Madvise(make([]byte, spareHeap), unix.MADV_HUGEPAGE) // it is only advice
	runtime.GC()                                                  // frees that memory, untouched, for the heap to grow into
}
