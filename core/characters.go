package core

import (
	"context"

	"brickyard/core/catalog"
	"brickyard/net/wire"
)

// CreateCharacter stores a new character wearing the clothes chosen for it. Everything else that it
// starts with is a rule: a CharacterCreated post is stored with it, and handled when it first enters.
func (w *World) CreateCharacter(ctx context.Context, account int64, name string, looks wire.Looks) (CharacterSummary, error) {
	var ids [4]wire.ObjectID
	for i := range ids {
		var err error
		if ids[i], err = w.ids.stored(); err != nil {
			return CharacterSummary{}, err
		}
	}
	character, post, clothes := ids[0], ids[1], ids[2:]

	now := w.clock.Now()
	summary := CharacterSummary{
		Identity: Identity{ID: character, Account: account, Name: name, Looks: looks},
		HomeMap:  w.rules.HomeMap(),
		Equipped: []wire.LOT{catalog.Shirt(looks.ShirtColor, looks.ShirtStyle), catalog.Pants(looks.PantsColor)},
	}
	rows := []Row{
		Progress{Character: character, HomeMap: summary.HomeMap},
		Post{ID: post, Target: character, Name: string(CharacterCreated), Sent: now},
	}
	for slot, lot := range summary.Equipped {
		rows = append(rows,
			Item{ID: clothes[slot], Owner: character, Bag: wire.BagItems, Slot: int32(slot), LOT: lot, Count: 1, Equipped: true},
			LedgerEntry{
				At: now, Actor: character, Action: string(CharacterCreated), Reason: "clothes",
				LOT: lot, Count: 1, To: Place{character, wire.BagItems},
			})
	}
	var err error
	summary.Clone, err = w.store.CreateCharacter(ctx, summary.Identity, rows)
	return summary, err
}
