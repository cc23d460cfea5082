package client

import (
	"context"
	"maps"
	"slices"

	"brickyard/formats/bricks"
	"brickyard/formats/lxfml"
	"brickyard/formats/sd0"
	"brickyard/net/wire"
)

// PackSD0 compresses LXFML into the form that saves travel in.
func PackSD0(xml []byte) []byte { return sd0.Pack(xml) }

// UnpackSD0 is the LXFML in a blueprint, up to 64 MiB.
func UnpackSD0(packed []byte) ([]byte, error) { return sd0.Unpack(packed, lxfml.MaxBytes) }

// EnterBrickMode begins a new brick-by-brick build, while editing.
func (c *Client) EnterBrickMode(ctx context.Context) error {
	plaque, err := c.plaque()
	if err != nil {
		return err
	}
	next := c.doneWithHat(plaque)
	next.NewSourceBag, next.NewSourceType = wire.BagBricks, arrangingBrick
	if held := c.view.Items(wire.BagBricks); len(held) > 0 {
		next.NewSourceID, next.NewSourceLOT = held[0].ID, held[0].LOT
	}
	if err := c.arrange(ctx, next); err != nil {
		return err
	}
	return c.setBrickMode(ctx, true)
}

// LeaveBrickMode ends the build. What has not been saved is for the server to recover or give back.
func (c *Client) LeaveBrickMode(ctx context.Context) error { return c.setBrickMode(ctx, false) }

func (c *Client) setBrickMode(ctx context.Context, enter bool) error {
	plaque, err := c.plaque()
	if err != nil {
		return err
	}
	request := wire.New[wire.ActivateBrickMode]()
	request.BuildObjectID, request.EnterBuildFromWorld, request.EnterFlag = plaque, false, enter
	c.brickMode = enter
	_, err = c.exchange(ctx, request, c.buildModeSet(enter))
	return err
}

// TakeBricks moves bricks from the backpack into the build.
func (c *Client) TakeBricks(ctx context.Context, lot wire.LOT, count uint32) error {
	return c.moveBricks(ctx, wire.BagBricks, wire.BagBricksInBBB, lot, count)
}

// ReturnBricks moves bricks from the build back to the backpack.
func (c *Client) ReturnBricks(ctx context.Context, lot wire.LOT, count uint32) error {
	return c.moveBricks(ctx, wire.BagBricksInBBB, wire.BagBricks, lot, count)
}

func (c *Client) moveBricks(ctx context.Context, from, to wire.Bag, lot wire.LOT, count uint32) error {
	before := c.view.Count(to, lot)
	request := &wire.MoveInventoryBatch{FromBag: from, ToBag: to, LOT: lot, Count: count}
	answer, err := c.exchange(ctx, request)
	if err == nil && int64(c.view.Count(to, lot)-before) < int64(count) {
		return answer.refusal(request, 0)
	}
	return err
}

// OpenModel takes a model apart to build on it, while editing, and enters brick mode if need be. The id is
// of a model on the property, or of an item in the MODELS bag. It returns the item in MODELS_IN_BBB,
// which the next save replaces.
func (c *Client) OpenModel(ctx context.Context, id wire.ObjectID) (Item, error) {
	if model, placed := c.view.Model(id); placed {
		item, err := c.takeApart(ctx, model)
		if err != nil {
			return Item{}, err
		}
		id = item.ID
	}
	request := &wire.BBBLoadItemRequest{ItemID: id}
	answer, err := c.exchange(ctx, request)
	if err != nil {
		return Item{}, err
	}
	response := last[*wire.BlueprintLoadItemResponse](answer)
	if response == nil || !response.Success {
		return Item{}, answer.refusal(request, 0)
	}
	opened, ok := c.view.Item(response.DestItemID)
	if !ok {
		return Item{}, contradictionf("item %d was opened as item %d, which the player lacks", id, response.DestItemID)
	}
	if !c.brickMode {
		err = c.setBrickMode(ctx, true)
	}
	return opened, err
}

func (c *Client) takeApart(ctx context.Context, model Model) (Item, error) {
	plaque, err := c.plaque()
	if err != nil {
		return Item{}, err
	}
	if !c.brickMode {
		next := c.doneWithHat(plaque)
		next.NewTargetID, next.NewTargetLOT, next.NewTargetType = model.ID, model.LOT, arrangingModel
		next.NewTargetPosition = model.Position
		if err := c.arrange(ctx, next); err != nil {
			return Item{}, err
		}
	}
	return c.removeModel(ctx, model.ID, takingApart)
}

// Autosave gives the server the unfinished build, packed as sd0, to recover if no save follows.
// An empty one clears it. The server does not say whether it kept it.
func (c *Client) Autosave(ctx context.Context, packed []byte) error {
	if len(packed) == 0 {
		packed = sd0.Pack(nil)
	}
	_, err := c.exchange(ctx, &wire.SetBBBAutosave{Model: packed})
	return err
}

// Save sends a finished build, packed as sd0, and returns the models that now stand on the property for it.
// It is the bare request, for use in brick mode; [Client.Build] is the whole sequence.
// The code of a refusal is a [wire.SaveReason].
func (c *Client) Save(ctx context.Context, packed []byte) ([]Model, error) {
	c.saves++
	request := &wire.BBBSaveRequest{LocalID: wire.IDBitLocal | c.saves, Model: packed}
	answer, err := c.exchange(ctx, request)
	if err != nil {
		return nil, err
	}
	for _, message := range answer.messages {
		response, ok := message.(*wire.BlueprintSaveResponse)
		if !ok || response.LocalID != request.LocalID {
			continue
		}
		if response.Reason != wire.SaveOK {
			return nil, answer.refusal(request, int(response.Reason))
		}
		saved := map[wire.ObjectID]bool{}
		for _, model := range response.Models {
			saved[model.BlueprintID] = true
		}
		return slices.DeleteFunc(c.newModels(answer), func(model Model) bool { return !saved[model.BlueprintID] }), nil
	}
	return nil, contradictionf("the save got no answer")
}

// Build builds an LXFML document where its bricks say, as a player would: it enters brick mode, takes those
// of the bricks that the backpack holds, saves, and leaves brick mode. Unless the player is editing, it also
// starts and stops editing. After [Client.OpenModel], the build replaces the opened model.
func (c *Client) Build(ctx context.Context, xml []byte) ([]Model, error) {
	needed, err := brickCounts(xml)
	if err != nil {
		return nil, err
	}
	leave := c.LeaveBrickMode
	if !c.editing {
		if err := c.StartEditing(ctx); err != nil {
			return nil, err
		}
		leave = c.StopEditing
	}
	models, err := c.buildAndSave(ctx, needed, sd0.Pack(xml))
	if err == nil || isRefusal(err) {
		if err := leave(ctx); err != nil {
			return models, err
		}
	}
	return models, err
}

func (c *Client) buildAndSave(ctx context.Context, needed map[wire.LOT]int, packed []byte) ([]Model, error) {
	if !c.brickMode {
		if err := c.EnterBrickMode(ctx); err != nil {
			return nil, err
		}
	}
	for _, lot := range slices.Sorted(maps.Keys(needed)) {
		count := min(needed[lot]-c.view.Count(wire.BagBricksInBBB, lot), c.view.Count(wire.BagBricks, lot))
		if count <= 0 {
			continue
		}
		if err := c.TakeBricks(ctx, lot, uint32(count)); err != nil {
			return nil, err
		}
	}
	models, err := c.Save(ctx, packed)
	if err != nil {
		return nil, err
	}
	return models, c.Send(&wire.SetBBBAutosave{Model: sd0.Pack(nil)})
}

// brickCounts leaves out the designs whose LOT is not known.
func brickCounts(xml []byte) (map[wire.LOT]int, error) {
	list, err := lxfml.Bricks(xml)
	counts := map[wire.LOT]int{}
	for _, brick := range list {
		if design, ok := bricks.ByID(brick.Design); ok && design.LOT != 0 {
			counts[wire.LOT(design.LOT)]++
		}
	}
	return counts, err
}
