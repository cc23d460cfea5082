package core

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"brickyard/net/wire"
)

const (
	storedBit   = 1 << 60
	runTimeBits = 1<<58 | 1<<46
	idBlock     = 1 << 16
)

// The id counter never starts a block below IDsPerSecond for each second since IDOrigin, so a store put back from
// an old copy does not reissue the ids of its lost future: clients cache blueprints by id. 46 bits last for 136 years.
const (
	IDOrigin     = 1767225600 // the start of 2026, in Unix time
	IDsPerSecond = 1 << 14
)

// IDFloor is the lowest count at which a block of ids may start now.
func IDFloor(now time.Time) int64 { return max(1, (now.Unix()-IDOrigin)*IDsPerSecond) }

// StoredID is the id that a count from the store's counter stands for.
func StoredID(count int64) wire.ObjectID { return wire.ObjectID(storedBit | count) }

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
		first, err := s.world.store.ReserveIDs(ctx, IDFloor(s.world.clock.Now()), idBlock)
		if err != nil {
			return 0, fmt.Errorf("reserving ids: %w", err)
		}
		s.next, s.end = first, first+idBlock
	}
	s.next++
	return StoredID(s.next - 1), nil
}

// spawned is an id for an object that lasts until its zone unloads.
func (s *idSource) spawned() wire.ObjectID {
	return wire.ObjectID(runTimeBits | s.runTime.Add(1))
}
