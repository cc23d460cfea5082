package cluster

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"brickyard/core"
	"brickyard/db"
	"brickyard/net/wire"
)

// A placing that has to wait looks again this soon at first, and then less often.
const firstPlacePause = 10 * time.Millisecond

// holdings is what this node holds, and what it has yet to release. A release names the epoch or turn that it ends,
// so one that is stored late cannot undo a later taking, and no taking has to wait for it.
type holdings struct {
	mu         sync.Mutex
	turn       int64
	characters map[wire.ObjectID]bool
	editing    map[core.ZoneKey]bool

	doneZones      map[core.ZoneKey]int64
	doneCharacters map[wire.ObjectID]int64
}

func newHoldings() holdings {
	return holdings{
		characters: map[wire.ObjectID]bool{}, editing: map[core.ZoneKey]bool{},
		doneZones: map[core.ZoneKey]int64{}, doneCharacters: map[wire.ObjectID]int64{},
	}
}

func (h *holdings) change(change func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	change()
}

func (h *holdings) forget() {
	h.change(func() {
		clear(h.characters)
		clear(h.editing)
	})
}

func (h *holdings) beingEdited() (keys []core.ZoneKey) {
	h.change(func() { keys = slices.Collect(maps.Keys(h.editing)) })
	return keys
}

// NoteEditing implements [core.Cluster].
func (m *Member) NoteEditing(key core.ZoneKey, editing bool) {
	h := &m.holdings
	h.change(func() {
		if editing {
			h.editing[key] = true
		} else {
			delete(h.editing, key)
		}
	})
}

// Place implements [core.Leases]. It also waits while the database is away.
func (m *Member) Place(ctx context.Context, key core.ZoneKey) (core.Node, error) {
	for wait := firstPlacePause; ; wait = min(2*wait, m.beat/4) {
		node, ready, err := m.seat.Place(ctx, key)
		if ready && err == nil {
			return node, nil
		}
		if ended := errors.Join(pause(ctx, wait), m.life.Err()); ended != nil {
			return core.Node{}, fmt.Errorf("no node is ready for the zone %v: %w", key, errors.Join(ended, err))
		}
	}
}

// ReleaseZone implements [core.Leases].
func (m *Member) ReleaseZone(key core.ZoneKey, epoch int64) {
	h := &m.holdings
	h.change(func() {
		h.doneZones[key] = max(h.doneZones[key], epoch)
		delete(h.editing, key)
	})
	m.releaseNow.ring()
}

// HoldCharacter implements [core.Leases]. Calls for one character must not overlap.
func (m *Member) HoldCharacter(ctx context.Context, character wire.ObjectID, where core.ZoneKey, playing bool) error {
	h := &m.holdings
	lease := db.CharacterLease{Character: character, Where: where, Playing: playing}
	h.change(func() {
		h.turn++
		lease.Turn, lease.Again = h.turn, h.characters[character]
	})
	err := m.seat.HoldCharacter(ctx, lease)
	_, refused := errors.AsType[*core.HeldElsewhere](err)
	switch {
	case err == nil:
		h.change(func() { h.characters[character] = true })
	case !refused && !lease.Again && !errors.Is(err, core.ErrNoLease):
		// It may have been stored all the same, or be still on its way.
		undo := func() { m.releaseUpTo(character, lease.Turn) }
		undo()
		time.AfterFunc(m.lease, undo)
	}
	return err
}

// FindCharacter implements [core.Leases].
func (m *Member) FindCharacter(ctx context.Context, character wire.ObjectID) (*core.HeldElsewhere, error) {
	return m.seat.FindCharacter(ctx, character)
}

// ReleaseCharacter implements [core.Leases].
func (m *Member) ReleaseCharacter(character wire.ObjectID) {
	h := &m.holdings
	h.change(func() {
		delete(h.characters, character)
		h.doneCharacters[character] = h.turn
	})
	m.releaseNow.ring()
}

func (m *Member) releaseUpTo(character wire.ObjectID, turn int64) {
	h := &m.holdings
	h.change(func() { h.doneCharacters[character] = max(h.doneCharacters[character], turn) })
	m.releaseNow.ring()
}

// release stores all the releases that are waiting, with one flush.
func (m *Member) release(ctx context.Context) error {
	h := &m.holdings
	var zones map[core.ZoneKey]int64
	var characters map[wire.ObjectID]int64
	h.change(func() { zones, characters = maps.Clone(h.doneZones), maps.Clone(h.doneCharacters) })
	if len(zones)+len(characters) == 0 {
		return nil
	}
	if err := m.seat.Release(ctx, zones, characters); err != nil {
		return err
	}
	h.change(func() {
		maps.DeleteFunc(h.doneZones, func(key core.ZoneKey, epoch int64) bool { return zones[key] == epoch })
		maps.DeleteFunc(h.doneCharacters, func(id wire.ObjectID, turn int64) bool { return characters[id] == turn })
	})
	return nil
}
