package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// A collection takes about as long whatever was freed, and players feel each. So the heap may grow by this much
// between two, though by no less than Go's default and no more than five times what is in use.
const (
	garbageAllowed = 400 << 20
	leastGCPercent = 100
	mostGCPercent  = 500
)

func gcPercentFor(liveBytes uint64) int {
	return int(min(mostGCPercent, max(leastGCPercent, 100*garbageAllowed/max(1, liveBytes))))
}

// spaceCollections sets the collector's pace anew after each collection, unless GOGC has set it.
func spaceCollections() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(gcPercentFor(live[0].Value.Uint64()))
	runtime.AddCleanup(new([64]byte), func(struct{}) { spaceCollections() }, struct{}{})
}
