package main

import "testing"

func TestOnlyASmallHeapGetsMoreRoomForGarbage(t *testing.T) {
	for live, want := range map[uint64]int{0: 500, 10 << 20: 500, 200 << 20: 200, 8 << 30: 100} {
		if got := gcPercentFor(live); got != want {
			t.Errorf("with %d MiB in use the pace is %d, want %d", live>>20, got, want)
		}
	}
}
