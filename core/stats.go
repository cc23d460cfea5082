package core

import (
	"sync/atomic"
	"time"
)

// Observer is told how long things take. It is called from any goroutine, and must be quick.
type Observer interface {
	// Handled is told of each transaction, with the error or refusal that it failed with.
	Handled(action string, took time.Duration, err error)
	// Committed is told of each attempt to store a batch of transactions.
	Committed(transactions int, took time.Duration, err error)
}

// Stats is how the World stands.
type Stats struct {
	Players int
	Zones   int // loaded properties
	// Held is how many transactions have replies waiting for the store.
	Held int
	// Commits is how many transactions have been stored since the start.
	Commits int64
	// Failing says that some zone's commits are being retried, or that the store has stopped answering.
	Failing bool
}

type gauges struct {
	zones, held  atomic.Int64
	commits      atomic.Int64
	failingLanes atomic.Int64
	storingSince atomic.Int64 // in Unix nanoseconds; 0 between commits
}

// Stats may be called from any goroutine.
func (w *World) Stats() Stats {
	w.roster.mu.Lock()
	players := len(w.roster.present)
	w.roster.mu.Unlock()
	since := w.gauges.storingSince.Load()
	hangs := since != 0 && w.clock.Now().Sub(time.Unix(0, since)) >= stallAfter
	return Stats{
		Players: players, Zones: int(w.gauges.zones.Load()), Held: int(w.gauges.held.Load()),
		Commits: w.gauges.commits.Load(), Failing: hangs || w.gauges.failingLanes.Load() > 0,
	}
}

func (w *World) countZones() {
	count := len(w.zones)
	if w.zones[ZoneKey{}] != nil {
		count--
	}
	w.gauges.zones.Store(int64(count))
}
