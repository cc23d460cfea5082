package client

import (
	"context"
	"slices"

	"brickyard/net/wire"
)

// Assemble makes a rocket or a car from parts in the MODELS bag. The area is the id of the build area
// for that kind, which must be within reach.
func (c *Client) Assemble(ctx context.Context, area wire.ObjectID, parts []wire.LOT) (Item, error) {
	if err := c.requireWorld(); err != nil {
		return Item{}, err
	}
	if err := c.enterBuildMode(ctx, area); err != nil {
		return Item{}, err
	}
	requests := []wire.Message{c.buildModeSet(true)}
	for _, lot := range parts {
		requests = append(requests, &wire.MoveItemBetweenInventoryTypes{FromBag: wire.BagModels, ToBag: wire.BagTempModels, LOT: lot, Count: 1})
	}
	finish := &wire.ModularBuildFinish{GameMessage: on(area), Parts: parts}
	requests = append(append(requests, finish), c.leavingBuildMode(area)...)
	answer, err := c.exchange(ctx, append(requests, c.buildModeSet(false))...)
	if err != nil {
		return Item{}, err
	}
	item, ok := c.newItem(answer, func(item Item) bool { return item.Subkey != 0 && !slices.Contains(parts, item.LOT) })
	if !ok {
		return Item{}, answer.refusal(finish, 0)
	}
	return item, nil
}
