package sd0

import (
	"bytes"
	standard "hash/adler32"
	"math/rand/v2"
	"runtime"
	"sync/atomic"
	"testing"
)

func TestChecksumIsTheStandardOne(t *testing.T) {
	noise := make([]byte, ChunkSize)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for _, data := range [][]byte{noise, bytes.Repeat([]byte{0xff}, ChunkSize)} {
		for _, size := range []int{0, 1, 127, 128, 129, 256, 5553, ChunkSize - 1, ChunkSize} {
			if got, want := adler32(data[:size]), standard.Checksum(data[:size]); got != want {
				t.Errorf("%d bytes: got %08x, want %08x", size, got, want)
			}
		}
	}
}

func TestGiveWayRunsAWaitingGoroutine(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	var ran atomic.Bool
	go ran.Store(true)
	for range 10 { // the scheduler now and then picks the yielding goroutine again
		GiveWay()
	}
	if !ran.Load() {
		t.Error("it is still waiting")
	}
}
