package bench

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime/debug"
	"time"

	"brickyard/core"
	"brickyard/db"
	"brickyard/net/wire"
)

// serverGCPercent is the pace that `serve` gives the collector while its heap is small. At Go's own, a baseline would be slower.
const serverGCPercent = 500

// onBareStore gives use an empty store of the same kind and settings as the server's, with no game on it.
// It ends the server and the bots, so that the baseline has the machine to itself.
func (t *trial) onBareStore(ctx context.Context, use func(*db.Store) error) error {
	t.dismiss()
	t.servers.stop()
	defer debug.SetGCPercent(debug.SetGCPercent(serverGCPercent))
	site, err := newSite(ctx, t.Config)
	if err != nil {
		return err
	}
	store, err := db.Open(ctx, site.data)
	if err == nil {
		err = errors.Join(use(store), store.Close())
	}
	return errors.Join(err, site.remove())
}

// bareCommits times the smallest durable commit, of one number in one row, from when each was due.
func (t *trial) bareCommits(ctx context.Context, step time.Duration) (waits []time.Duration, err error) {
	err = t.onBareStore(ctx, func(store *db.Store) error {
		start := time.Now()
		for due := start; due.Sub(start) < t.Duration; due = due.Add(step) {
			t.showTime("bare commits", start)
			if err := sleepUntil(ctx, due); err != nil {
				return err
			}
			if _, err := store.ReserveIDs(ctx, 1, 1); err != nil {
				return err
			}
			waits = append(waits, time.Since(due))
		}
		return nil
	})
	return waits, err
}

// barePlacements is how many placements' rows the store takes a second, in one group for all players.
func (t *trial) barePlacements(ctx context.Context) (rate float64, err error) {
	err = t.onBareStore(ctx, func(store *db.Store) error {
		yards, err := newBareYards(ctx, store, t.Players)
		if err != nil {
			return err
		}
		start, stored := time.Now(), 0
		for ; time.Since(start) < t.Duration; stored += len(yards.all) {
			t.showTime("bare commits", start)
			if err := store.Commit(ctx, yards.placeOneEach()); err != nil {
				return err
			}
		}
		rate = float64(stored) / time.Since(start).Seconds()
		return nil
	})
	return rate, err
}

type bareYards struct {
	all    []*bareYard
	lastID wire.ObjectID
}

type bareYard struct {
	property core.Property
	stack    core.Item
	sequence int64
}

func (y *bareYards) newID() wire.ObjectID {
	y.lastID++
	return wire.IDBitStored | y.lastID
}

// newBareYards gives each player as many stacks as a new character has, so that the tables are as large.
func newBareYards(ctx context.Context, store *db.Store, count int) (*bareYards, error) {
	const stacksEach = 100
	y := &bareYards{}
	account, err := store.CreateAccount(ctx, core.Account{Name: "bare"})
	if err != nil {
		return nil, err
	}
	for i := range count {
		zone, err := store.OpenZone(ctx, core.ZoneKey{Map: 1150, Clone: uint32(i + 1)}, y.newID())
		if err != nil {
			return nil, err
		}
		yard := &bareYard{property: zone.Property}
		yard.property.Owner = y.newID()
		var rows []core.Row
		for slot := range int32(stacksEach) {
			yard.stack = core.Item{ID: y.newID(), Owner: yard.property.Owner, Bag: wire.BagModels, Slot: slot, LOT: wall, Count: 1 << 30}
			rows = append(rows, yard.stack)
		}
		if _, err := store.CreateCharacter(ctx, core.Identity{ID: yard.property.Owner, Account: account, Name: nameOf(i)}, rows); err != nil {
			return nil, err
		}
		y.all = append(y.all, yard)
	}
	return y, nil
}

func (y *bareYards) placeOneEach() []*core.Commit {
	const action = "UpdateModelFromClient"
	batch, now := make([]*core.Commit, len(y.all)), time.Now()
	for i, yard := range y.all {
		yard.sequence++
		yard.stack.Count--
		id, owner := yard.property.ID, yard.property.Owner
		batch[i] = &core.Commit{Zone: id, Epoch: 1, Sequence: yard.sequence, Rows: []core.Row{
			yard.stack,
			core.Model{
				ID: y.newID(), Property: id, LOT: wall, PlacedBy: owner, Since: yard.sequence,
				Position: wire.Vec3{X: rand.Float32(), Y: 432.85, Z: rand.Float32()}, Rotation: wire.Identity,
			},
			core.LedgerEntry{
				At: now, Zone: id, Actor: owner, Action: action, Reason: "placed", LOT: wall, Count: 1,
				From: core.Place{Holder: owner, Bag: wire.BagModels}, To: core.Place{Holder: id},
			},
			core.Version{Property: id, Number: yard.sequence, At: now, Actor: owner, Action: action, Placed: 1},
		}}
	}
	return batch
}
