// Package memory is a store that lasts as long as its process, for specs and tests.
// It accepts and refuses what the SQL store does, and shares no memory with its callers.
//
// This package is not offered to other programs.
package memory

import (
	"context"
	"fmt"
	"math"
	"sync"

	"brickyard/core"
	"brickyard/net/wire"
)

// Store is a [core.Store] and [core.Accounts].
type Store struct {
	mu      sync.RWMutex
	journal journal

	nextID    int64
	arrivals  int64 // numbers posts and rescue copies in the order they are stored
	lastClone uint32

	accounts       map[int64]core.Account
	accountNames   map[string]int64
	characters     map[wire.ObjectID]character
	characterNames map[string]wire.ObjectID
	progress       map[wire.ObjectID]core.Progress
	autosaves      map[wire.ObjectID]core.Autosave
	items          owned[item]
	rescues        owned[arrival[core.Rescue]]

	properties map[wire.ObjectID]core.Property
	zoneKeys   map[core.ZoneKey]wire.ObjectID
	cursors    map[wire.ObjectID]cursor
	friends    map[wire.ObjectID]map[wire.ObjectID]bool // by property, then character
	models     owned[model]
	histories  map[wire.ObjectID]history
	houses     map[wire.ObjectID]map[string]core.HousePart
	piles      map[wire.ObjectID]map[pileKey]core.Pile // of characters too

	creations  map[wire.ObjectID]creation
	held       map[wire.ObjectID]bool // creations that are an item or a placed model
	blueprints map[wire.ObjectID]core.NewBlueprint
	restored   map[wire.ObjectID]bool // shelved blueprints that their builders have had back
	posts      owned[arrival[core.Post]]
	ledger     []core.LedgerEntry
}

var (
	_ core.Store    = (*Store)(nil)
	_ core.Accounts = (*Store)(nil)
)

// New makes an empty store.
func New() *Store { return &Store{nextID: 1} }

// write runs change alone, and takes back what it did if it fails.
func (s *Store) write(ctx context.Context, change func() error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	err := change()
	if err != nil {
		s.journal.undo()
	}
	s.journal = nil
	return err
}

func read[T any](ctx context.Context, s *Store, query func() (T, error)) (T, error) {
	if err := ctx.Err(); err != nil {
		var none T
		return none, err
	}
	s.mu.RLock()
	defer s.mu.RUnlock()
	return query()
}

func rejectf(format string, args ...any) error {
	return fmt.Errorf("%w: %s", core.ErrRejected, fmt.Sprintf(format, args...))
}

// ReserveIDs implements [core.Store].
func (s *Store) ReserveIDs(ctx context.Context, atLeast, count int64) (first int64, err error) {
	err = s.write(ctx, func() error {
		first = max(s.nextID, atLeast)
		if count < 1 || first > math.MaxInt64-count {
			return rejectf("cannot reserve %d ids from %d", count, first)
		}
		s.nextID = first + count
		return nil
	})
	return first, err
}

// Ledger implements [core.Store].
func (s *Store) Ledger(ctx context.Context, visit func(core.LedgerEntry) error) error {
	// Stored entries never change, so they can be visited without the lock.
	entries, err := read(ctx, s, func() ([]core.LedgerEntry, error) { return s.ledger, nil })
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if err := visit(entry); err != nil {
			return err
		}
	}
	return nil
}

// Posts implements [core.Store].
func (s *Store) Posts(ctx context.Context, target wire.ObjectID) ([]core.Post, error) {
	return read(ctx, s, func() ([]core.Post, error) { return inOrder(s.posts.byOwner[target]), nil })
}

// BlueprintData implements [core.Store].
func (s *Store) BlueprintData(ctx context.Context, id wire.ObjectID) ([]byte, error) {
	return read(ctx, s, func() ([]byte, error) {
		blueprint, ok := s.blueprints[id]
		if !ok {
			return nil, fmt.Errorf("blueprint %d: %w", id, core.ErrNotFound)
		}
		return clone(blueprint.Data), nil
	})
}
