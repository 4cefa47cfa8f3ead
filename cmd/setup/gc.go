package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// The heap may grow by half between collections, and by spareHeap besides, so most runs need none.
const (
	growthPercent = 50
	spareHeap     = 32 << 20
	leastHeap     = 4 << 20 // the runtime takes no heap to be smaller
)

// paceGC sets how far a heap of so many live bytes may grow, and does so again after each collection.
func paceGC(live uint64) {
	debug.SetGCPercent(int(growthPercent + 100*spareHeap/max(live, leastHeap)))
	garbage := new(*int)
	runtime.AddCleanup(garbage, func(struct{}) { paceGC(liveHeap()) }, struct{}{})
}

func liveHeap() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
