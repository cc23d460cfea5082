//go:build unix

package core_test

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"brickyard/bindings"
	"brickyard/core"
	"brickyard/db/memory"
	"brickyard/net/wire"
)

// BenchmarkIdleProperties has owners load their properties and leave, on real goroutines and the real clock, and then
// watches the process for a second. A property's memory is what unloading it frees.
// The baseline is a world with no property.
func BenchmarkIdleProperties(b *testing.B) {
	for _, zones := range []int{0, 1000} {
		b.Run(fmt.Sprint(zones, " loaded"), func(b *testing.B) {
			for b.Loop() {
				watchIdleProperties(b, zones)
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

func watchIdleProperties(b *testing.B, zones int) {
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	set, err := bindings.Load(nil, bindings.Options{Compiler: compiler})
	check(err)
	var wakeUps atomic.Int64
	store := memory.New()
	world, err := core.NewWorld(core.Options{Store: store, Rules: bindings.NewEngine(set), Spawn: func(job func()) {
		wakeUps.Add(1)
		go job()
	}})
	check(err)

	owners := make([]core.CharacterSummary, zones)
	for i := range owners {
		account, err := store.CreateAccount(b.Context(), core.Account{Name: fmt.Sprint("Owner", i)})
		check(err)
		owners[i], err = world.CreateCharacter(b.Context(), account, fmt.Sprint("Owner", i), wire.Looks{})
		check(err)
	}
	for _, owner := range owners {
		session := world.Enter(owner.ID, owner.Home(), &rig{})
		loaded, request := make(chan struct{}), core.NewRequest(&wire.PlayerLoaded{})
		request.Done = func() { close(loaded) }
		session.Deliver(request)
		<-loaded
		session.Leave()
		<-session.Gone()
	}
	time.Sleep(2 * time.Second) // the scripts send each arrival a delayed message
	withZones := memoryInUse()

	time.Sleep(200 * time.Millisecond)
	wakeUps.Store(0)
	cpu := cpuTime(b)
	time.Sleep(time.Second)
	b.ReportMetric(float64((cpuTime(b) - cpu).Microseconds()), "CPU-µs/s")
	b.ReportMetric(float64(wakeUps.Load()), "wake-ups/s")
	b.ReportMetric(float64(runtime.NumGoroutine()), "goroutines")
	if loaded := world.Stats().Zones; loaded != zones {
		b.Fatalf("%d properties are loaded", loaded)
	}
	check(world.Close(b.Context()))
	if zones > 0 {
		b.ReportMetric(float64(withZones-memoryInUse())/float64(zones), "B/property")
	}
	runtime.KeepAlive(world)
}

func memoryInUse() int64 {
	var stats runtime.MemStats
	runtime.GC()
	debug.FreeOSMemory() // or the runtime would do it while the CPU is being watched
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc + stats.StackInuse)
}

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
		b.Fatal(err)
	}
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
