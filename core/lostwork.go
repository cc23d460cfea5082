package core

import (
	"context"
	"errors"
	"fmt"

	"brickyard/net/wire"
)

// MaxWorkListed is the most lost work that one question gives.
const MaxWorkListed = 1000

var errNoSuchWork = &Refusal{Text: "No lost work has that id."}

// LostWork lists what a character built and no longer has, as it was last stored, the latest built first.
func (tx *Tx) LostWork(character wire.ObjectID, limit int) ([]Work, error) {
	ctx, cancel := context.WithTimeout(context.Background(), pastTimeout)
	defer cancel()
	return tx.zone.world.store.LostWork(ctx, character, min(limit, MaxWorkListed))
}

// Restore brings back a piece of the player's lost work, once, and raises BuildCreated.
// A model that was used up is the same creation again. Paying for it is up to the rules.
func (tx *Tx) Restore(p *Player, id wire.ObjectID) (*Draft, error) {
	// Until a restore is stored, the store still lists the work as lost.
	z := tx.zone
	if p.restoredBy[id] > z.durable {
		return nil, errNoSuchWork
	}
	ctx, cancel := context.WithTimeout(context.Background(), pastTimeout)
	defer cancel()
	work, data, err := z.world.store.ReadLostWork(ctx, p.ID, id)
	if errors.Is(err, ErrNotFound) {
		return nil, errNoSuchWork
	} else if err != nil {
		return nil, err
	}

	pending := map[wire.ObjectID]int64{id: z.submitted + 1}
	for other, commit := range p.restoredBy {
		if commit > z.durable {
			pending[other] = commit
		}
	}
	set(tx, &p.restoredBy, pending)

	draft, err := tx.draftOf(p, work, data)
	if err != nil {
		return nil, err
	}
	return draft, tx.raise(Event{Name: BuildCreated, Player: p, Build: draft.Build})
}

func (tx *Tx) draftOf(p *Player, work Work, data []byte) (*Draft, error) {
	if creation := work.Creation; creation != nil {
		tx.write(*creation) // which keeps it, should a pruning have marked it just now
		b := creation.Blueprint
		model := BuildModel{Bricks: b.Bricks, Designs: b.Designs, Min: b.Min, Max: b.Max, Data: data}
		build := &Build{Origin: Restored, Data: data, Bricks: b.Bricks, Designs: b.Designs, Models: []BuildModel{model}}
		return tx.keepDraft(&Draft{Build: build, builder: p, Creations: []*Creation{creation}}), nil
	}
	build, err := ReadBuild(data, Restored)
	if err != nil {
		return nil, fmt.Errorf("lost work %d cannot be read: %w", work.ID, err)
	} else if build == nil {
		return nil, errNoSuchWork
	}
	tx.write(RestoredWork{Character: p.ID, ID: work.ID})
	return tx.newDraft(p, build)
}
