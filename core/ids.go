package core

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"brickyard/net/wire"
)

const (
	storedBit    = 1 << 60
	runTimeBits  = 1<<58 | 1<<46
	idBlock      = 1 << 16
	idsPerSecond = 1 << 14
)

// idOrigin is when the id counter would have stood at zero. The counter never starts a block below
// the seconds since then times idsPerSecond, so a store put back from an old copy does not reissue
// the ids of its lost future: clients cache blueprints by id. 46 bits last for 136 years.
var idOrigin = time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)

// idSource hands out object ids to all zones.
type idSource struct {
	world   *World
	runTime atomic.Int64

	mu        sync.Mutex
	next, end int64
}

// stored is an id for something that is kept. It was reserved durably, so it is never issued again.
func (s *idSource) stored() (wire.ObjectID, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.next == s.end {
		ctx, cancel := storeContext()
		defer cancel()
		floor := max(1, int64(s.world.clock.Now().Sub(idOrigin)/time.Second)*idsPerSecond)
		first, err := s.world.store.ReserveIDs(ctx, floor, idBlock)
		if err != nil {
			return 0, fmt.Errorf("reserving ids: %w", err)
		}
		s.next, s.end = first, first+idBlock
	}
	s.next++
	return wire.ObjectID(storedBit | (s.next - 1)), nil
}

// spawned is an id for an object that lasts until its zone unloads.
func (s *idSource) spawned() wire.ObjectID {
	return wire.ObjectID(runTimeBits | s.runTime.Add(1))
}
