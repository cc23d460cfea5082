package overview

import (
	"context"
	"slices"
	"sync"
	"time"

	"brickyard/core"
)

// secondsKept is how far back the overview's charts go.
const secondsKept = 120

// Second is what happened in one second.
type Second struct {
	Players       int     `json:"players"`
	Zones         int     `json:"zones" doc:"Loaded properties."`
	Transactions  int     `json:"transactions" doc:"How many were stored."`
	Batches       int     `json:"batches" doc:"How many commits to the database those took."`
	CommitMillis  float64 `json:"commit_ms" doc:"The time of those commits together."`
	SlowestMillis float64 `json:"slowest_commit_ms"`
	Errors        int     `json:"errors" doc:"Actions that failed and were undone. Refusals are not among them."`
}

// Recorder keeps the server's last two minutes. Its zero value is ready.
type Recorder struct {
	mu      sync.Mutex
	current Second
	past    []Second
}

// Failed counts an action that failed.
func (r *Recorder) Failed() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.current.Errors++
}

// Committed counts a batch that was stored.
func (r *Recorder) Committed(transactions int, took time.Duration) {
	millis := float64(took.Microseconds()) / 1000
	r.mu.Lock()
	defer r.mu.Unlock()
	r.current.Transactions += transactions
	r.current.Batches++
	r.current.CommitMillis += millis
	r.current.SlowestMillis = max(r.current.SlowestMillis, millis)
}

// Run closes a second every second, until ctx ends.
func (r *Recorder) Run(ctx context.Context, stats func() core.Stats) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			r.closeSecond(stats())
		}
	}
}

func (r *Recorder) closeSecond(stats core.Stats) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.current.Players, r.current.Zones = stats.Players, stats.Zones
	if len(r.past) == secondsKept {
		r.past = slices.Delete(r.past, 0, 1)
	}
	r.past, r.current = append(r.past, r.current), Second{}
}

func (r *Recorder) seconds() []Second {
	r.mu.Lock()
	defer r.mu.Unlock()
	return append([]Second{}, r.past...)
}
