package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// A short run with a small heap gains little from collecting, so that heap may
// grow fourfold. A large one may grow by half, and by spareHeap besides.
const (
	smallHeapPercent, largeHeapPercent = 300, 50
	spareHeap                          = 24 << 20
)

// paceGC sets how far a heap of so many live bytes may grow, and does so again after each collection.
func paceGC(live uint64) {
	debug.SetGCPercent(int(min(smallHeapPercent, largeHeapPercent+100*spareHeap/max(live, 1))))
	garbage := new(*int)
	runtime.AddCleanup(garbage, func(struct{}) { paceGC(liveHeap()) }, struct{}{})
}

func liveHeap() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
