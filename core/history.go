package core

import (
	"context"
	"errors"
	"slices"
	"time"

	"brickyard/net/wire"
)

const (
	// MaxVersionsListed is the most versions that one question gives.
	MaxVersionsListed = 1000
	// pastTimeout allows for reading a version, which is as much work as loading the zone.
	pastTimeout = 10 * time.Second
)

// Version counts the transactions that have changed what stands on the property, stored or not.
func (z *Zone) Version() int64 { return z.version }

// writeVersion ends a transaction that placed or removed models with the row that says so.
func (tx *Tx) writeVersion() {
	z, placed, removed := tx.zone, 0, 0
	for _, row := range tx.rows {
		switch row.(type) {
		case Model:
			placed++
		case RemovedModel:
			removed++
		}
	}
	if placed+removed == 0 {
		return
	}
	z.version++
	version := Version{
		Property: z.property.ID, Number: z.version, At: tx.now,
		Placed: placed, Removed: removed, Models: len(z.models.list),
	}
	version.Actor, version.Action = tx.credit()
	tx.write(version)
}

// Versions lists the property's stored versions, newest first: those made by until, or with the zero time, all.
func (tx *Tx) Versions(until time.Time, limit int) ([]Version, error) {
	ctx, cancel := context.WithTimeout(context.Background(), pastTimeout)
	defer cancel()
	return tx.zone.world.store.Versions(ctx, tx.zone.property.ID, until, min(limit, MaxVersionsListed))
}

// Difference is how a property differs from an earlier version. A model that has moved is in both lists.
// The house is in neither, since only a plan changes it.
type Difference struct {
	Extra   []*PlacedModel // stands now, and did not stand so then
	Missing []Model        // stood then, and does not stand so now
}

// standing is what makes two placements the same. A premade model's id is new each time, so it is no part of it.
type standing struct {
	creation, placedBy wire.ObjectID
	lot                wire.LOT
	position           wire.Vec3
	rotation           wire.Quat
}

func standingOf(m Model) standing {
	s := standing{placedBy: m.PlacedBy, lot: m.LOT, position: m.Position, rotation: m.Rotation}
	if m.Creation != nil {
		s.creation = m.Creation.ID
	}
	return s
}

// DifferenceFrom compares the property with a version. It gives nil for one that is not stored yet, or no longer.
func (tx *Tx) DifferenceFrom(version int64) (*Difference, error) {
	ctx, cancel := context.WithTimeout(context.Background(), pastTimeout)
	defer cancel()
	then, err := tx.zone.world.store.ModelsAt(ctx, tx.zone.property.ID, version)
	if errors.Is(err, ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}

	then = slices.DeleteFunc(then, func(m Model) bool { return m.IsHouse() })
	unmatched := make(map[standing]int, len(then))
	for _, m := range then {
		unmatched[standingOf(m)]++
	}
	difference := &Difference{}
	for _, m := range tx.zone.models.list {
		if s := standingOf(m.Model); unmatched[s] > 0 {
			unmatched[s]--
		} else if !m.IsHouse() {
			difference.Extra = append(difference.Extra, m)
		}
	}
	for _, m := range then {
		if s := standingOf(m); unmatched[s] > 0 {
			unmatched[s]--
			difference.Missing = append(difference.Missing, m)
		}
	}
	return difference, nil
}
