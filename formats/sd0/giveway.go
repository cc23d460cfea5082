package sd0

import (
	"runtime"
	"runtime/metrics"
	"sync"
)

var waitingSamples = sync.Pool{New: func() any {
	return &[1]metrics.Sample{{Name: "/sched/goroutines/runnable:goroutines"}}
}}

// GiveWay lets goroutines run that wait for a core, which Go by itself does only after 10 ms.
// Long work calls it after each chunk. It looks first, since yielding to nobody wakes a thread in vain.
func GiveWay() {
	sample := waitingSamples.Get().(*[1]metrics.Sample)
	metrics.Read(sample[:])
	waiting := sample[0].Value
	waitingSamples.Put(sample)
	if waiting.Kind() != metrics.KindUint64 || waiting.Uint64() > 0 {
		runtime.Gosched()
	}
}
