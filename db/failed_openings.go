package db

import (
	"context"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"brickyard/core"
)

// openings numbers a node's openings of zones, and remembers those that failed and may have left it with the lease.
type openings struct {
	turn   atomic.Int64
	mu     sync.Mutex
	failed map[core.ZoneKey]failedOpening
}

type failedOpening struct {
	turn int64
	// settled is when its transaction has ended for certain. Until then its lease may yet appear.
	settled time.Time
}

func (o *openings) noteFailed(key core.ZoneKey, turn int64) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.failed == nil {
		o.failed = map[core.ZoneKey]failedOpening{}
	}
	o.failed[key] = failedOpening{turn, time.Now().Add(idleWriterLimit + lockLimit)}
}

// ReleaseUnopened gives up the zones whose opening has failed. One that has been opened since stays.
func (s *Seat) ReleaseUnopened(ctx context.Context) error {
	o, began := &s.openings, time.Now()
	o.mu.Lock()
	var mapIDs, clones, turns []int64
	for key, opening := range o.failed {
		mapIDs, clones, turns = append(mapIDs, int64(key.Map)), append(clones, int64(key.Clone)), append(turns, opening.turn)
	}
	o.mu.Unlock()
	if len(turns) == 0 {
		return nil
	}
	batch := durableBatch()
	batch.Queue(releaseZones(`l.turn <= r.bound`), s.ID(), mapIDs, clones, turns)
	if err := s.work.SendBatch(ctx, batch).Close(); err != nil {
		return err
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	maps.DeleteFunc(o.failed, func(_ core.ZoneKey, opening failedOpening) bool { return opening.settled.Before(began) })
	return nil
}
