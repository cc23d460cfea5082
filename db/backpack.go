package db

import (
	"context"
	"database/sql"

	"brickyard/core"
	"brickyard/net/wire"
)

// Backpack is what a character holds. Unlike a load, reading it touches no blueprint's data.
type Backpack struct {
	Stacks []Stack // by bag, then slot
	Piles  []core.Pile
}

// Stack is an item with what describes its creation, if it is one.
type Stack struct {
	ID        wire.ObjectID
	Bag       wire.Bag
	Slot      int32
	LOT       wire.LOT
	Count     int64
	Equipped  bool
	Name      string
	Blueprint wire.ObjectID
	Bricks    int
}

const stackQuery = `
	SELECT holder.id, holder.bag, holder.slot, holder.lot, holder.count, holder.equipped, c.name, b.id, b.bricks
	FROM items holder ` + creationJoins + ` WHERE holder.owner_id = ?`

var (
	selectStacks           = prepared(stackQuery + ` ORDER BY holder.bag, holder.slot, holder.id`)
	selectStackOfBlueprint = prepared(stackQuery + ` AND c.blueprint_id = ? LIMIT 1`)
)

func scanStack(rows *sql.Rows, s *Stack) error {
	return rows.Scan(&s.ID, &s.Bag, &s.Slot, &s.LOT, &s.Count, &s.Equipped, nullable(&s.Name), nullable(&s.Blueprint), nullable(&s.Bricks))
}

// Backpack reads a character's bags and stockpiles.
func (s *Store) Backpack(ctx context.Context, character wire.ObjectID) (Backpack, error) {
	return read(ctx, s, func(t *txn) (b Backpack, err error) {
		if b.Stacks, err = all(t, scanStack, selectStacks, character); err == nil {
			b.Piles, err = all(t, scanPile, selectPiles, character)
		}
		return b, err
	})
}

// HeldModel finds the model of a blueprint in a character's bags.
func (s *Store) HeldModel(ctx context.Context, character, blueprint wire.ObjectID) (Stack, error) {
	return read(ctx, s, func(t *txn) (Stack, error) {
		stack, err := one(t, scanStack, selectStackOfBlueprint, character, blueprint)
		return stack, about("blueprint", blueprint, err)
	})
}
