package client

import (
	"context"
	"errors"
	"fmt"

	"brickyard/net/wire"
)

// The templates that building starts from.
const (
	PlaqueLOT      wire.LOT = 3315
	ThinkingHatLOT wire.LOT = 6086
)

// What is being arranged, in the source and target types of the building messages.
const (
	arrangingHat   = 1
	arrangingBrick = 2
	arrangingModel = 4
)

// Why a model is taken off the property.
const (
	pickingUp   = 0
	puttingAway = 1
	takingApart = 2
)

// The responses of a PlaceModelResponse.
const (
	modelPlaced  = 14
	modelRemoved = 16
)

func on(subject wire.ObjectID) wire.GameMessage { return wire.GameMessage{Subject: subject} }

func (c *Client) plaque() (wire.ObjectID, error) {
	if err := c.requireWorld(); err != nil {
		return 0, err
	}
	plaque, ok := c.view.Object(PlaqueLOT)
	if !ok {
		return 0, errors.New("this zone has no property plaque")
	}
	return plaque.ID, nil
}

// hat is the thinking hat's item id, or zero.
func (c *Client) hat() wire.ObjectID {
	for _, item := range c.view.Items(wire.BagItems) {
		if item.LOT == ThinkingHatLOT {
			return item.ID
		}
	}
	return 0
}

// StartEditing puts the thinking hat to use on the property. Placing, picking up and brick mode need it.
func (c *Client) StartEditing(ctx context.Context) error {
	plaque, err := c.plaque()
	if err != nil {
		return err
	}
	if err := c.enterBuildMode(ctx, plaque); err != nil {
		return err
	}
	begin := wire.New[wire.PropertyEditorBegin]()
	begin.PropertyObjectID = plaque
	c.editing = true
	_, err = c.exchange(ctx, begin, &wire.PropertyContentsFromClient{}, c.buildModeSet(true))
	return err
}

// StopEditing ends what [Client.StartEditing] began, and brick mode with it.
func (c *Client) StopEditing(ctx context.Context) error {
	plaque, err := c.plaque()
	if err == nil && c.brickMode {
		err = c.LeaveBrickMode(ctx)
	}
	if err != nil {
		return err
	}
	c.editing = false
	_, err = c.exchange(ctx, append(c.leavingBuildMode(plaque), &wire.PropertyEditorEnd{}, c.buildModeSet(false))...)
	return err
}

func (c *Client) enterBuildMode(ctx context.Context, area wire.ObjectID) error {
	hat := c.hat()
	if hat == 0 {
		return errors.New("the player has no thinking hat")
	}
	start := &wire.StartBuildingWithItem{
		GameMessage: on(area), FirstTime: true, SourceBag: wire.BagItems,
		SourceID: hat, SourceLOT: ThinkingHatLOT, SourceType: arrangingHat, TargetLOT: wire.NoLOT,
	}
	if err := c.arrange(ctx, start); err != nil {
		return err
	}
	request := c.setBuildMode(area, true)
	answer, err := c.exchange(ctx, request)
	if confirmed := last[*wire.SetBuildModeConfirmed](answer); err == nil && (confirmed == nil || !confirmed.Start) {
		return answer.refusal(request, 0)
	}
	return err
}

// arrange sends a request that the server grants with StartArrangingWithItem.
func (c *Client) arrange(ctx context.Context, request wire.Message) error {
	answer, err := c.exchange(ctx, request)
	if err == nil && last[*wire.StartArrangingWithItem](answer) == nil {
		return answer.refusal(request, 0)
	}
	return err
}

func (c *Client) leavingBuildMode(area wire.ObjectID) []wire.Message {
	return []wire.Message{c.setBuildMode(area, false), &wire.PopEquippedItemsState{}, c.doneWithHat(area)}
}

func (c *Client) doneWithHat(area wire.ObjectID) *wire.DoneArrangingWithItem {
	return &wire.DoneArrangingWithItem{
		GameMessage: on(area), NewSourceLOT: wire.NoLOT, NewTargetLOT: wire.NoLOT,
		OldItemBag: wire.BagItems, OldItemID: c.hat(), OldItemLOT: ThinkingHatLOT, OldItemType: arrangingHat,
	}
}

func (c *Client) setBuildMode(area wire.ObjectID, start bool) *wire.SetBuildMode {
	m := wire.New[wire.SetBuildMode]()
	m.Subject, m.Start, m.PlayerID, m.StartPosition = area, start, c.view.id, c.view.Position()
	return m
}

func (c *Client) buildModeSet(start bool) *wire.BuildModeSet {
	m := wire.New[wire.BuildModeSet]()
	m.Start, m.PlayerID, m.StartPosition = start, c.view.id, c.view.Position()
	return m
}

// Place takes a model item in hand and puts one of it on the property, while editing.
func (c *Client) Place(ctx context.Context, item wire.ObjectID, position wire.Vec3, rotation wire.Quat) (Model, error) {
	var carrying []wire.Message
	if held, ok := c.view.Item(item); ok && !held.Equipped {
		carrying = []wire.Message{
			&wire.EquipInventory{ItemID: item},
			&wire.ZonePropertyModelEquipped{GameMessage: on(wire.ZoneControlID), PlayerID: c.view.id},
		}
	}
	request := &wire.UpdateModelFromClient{ItemID: item, Position: position, Rotation: rotation}
	answer, err := c.exchange(ctx, append(carrying, &wire.PlacePropertyModel{}, request)...)
	if err != nil {
		return Model{}, err
	}
	if response := modelResponse(answer); response != modelPlaced {
		return Model{}, answer.refusal(request, response)
	}
	if notice := last[*wire.HandleUGCEquipPreCreateBasedOnEditMode](answer); notice != nil {
		for _, model := range c.newModels(answer) {
			if model.UGID == notice.ModelID {
				return model, nil
			}
		}
	}
	return Model{}, contradictionf("item %d was placed, and no model appeared", item)
}

func modelResponse(a answer) int {
	if response := last[*wire.PlaceModelResponse](a); response != nil {
		return int(response.Response)
	}
	return 0
}

// newModels is the models that an answer has brought.
func (c *Client) newModels(a answer) []Model {
	var models []Model
	for _, message := range a.messages {
		if m, ok := message.(*wire.Construction); ok {
			if model, ok := c.view.Model(m.ObjectID); ok {
				models = append(models, model)
			}
		}
	}
	return models
}

// newItem is the first wanted stack that an answer has brought or topped up.
func (c *Client) newItem(a answer, wanted func(Item) bool) (Item, bool) {
	for _, message := range a.messages {
		if m, ok := message.(*wire.AddItemToInventoryClientSync); ok {
			if item, ok := c.view.Item(m.ItemID); ok && wanted(item) {
				return item, true
			}
		}
	}
	return Item{}, false
}

// PickUp takes a model off the property and into the player's hands, while editing. It returns the stack
// that the model has joined, which is the zero Item if the model went back to another builder.
func (c *Client) PickUp(ctx context.Context, model wire.ObjectID) (Item, error) {
	return c.removeModel(ctx, model, pickingUp)
}

// PutAway is like [Client.PickUp], but the model goes straight into the bag.
func (c *Client) PutAway(ctx context.Context, model wire.ObjectID) (Item, error) {
	return c.removeModel(ctx, model, puttingAway)
}

func (c *Client) removeModel(ctx context.Context, id wire.ObjectID, reason int32) (Item, error) {
	model, _ := c.view.Model(id)
	request := &wire.DeleteModelFromClient{ModelID: id, Reason: reason}
	answer, err := c.exchange(ctx, request)
	if err != nil {
		return Item{}, err
	}
	if response := modelResponse(answer); response != modelRemoved {
		return Item{}, answer.refusal(request, response)
	}
	if _, stands := c.view.Model(id); stands {
		return Item{}, contradictionf("model %d was removed, and still stands", id)
	}
	item, _ := c.newItem(answer, func(item Item) bool { return item.LOT == model.LOT || item.Subkey == model.UGID })
	return item, nil
}

// ThrowAway destroys count items of a stack.
func (c *Client) ThrowAway(ctx context.Context, item wire.ObjectID, count uint32) error {
	before, ok := c.view.Item(item)
	if !ok || count > before.Count {
		return fmt.Errorf("the player does not have %d of item %d", count, item)
	}
	request := wire.New[wire.RemoveItemFromInventory]()
	request.Confirmed, request.Bag, request.ItemID, request.LOT, request.Count = true, before.Bag, item, before.LOT, count
	answer, err := c.exchange(ctx, request)
	if _, givenBack := c.newItem(answer, func(stack Item) bool { return stack.ID == item }); err == nil && givenBack {
		return answer.refusal(request, 0)
	}
	return err
}

// Privacy says who may visit a property.
type Privacy uint8

// The privacy settings, with the values of [wire.DownloadPropertyData]'s AccessType.
const (
	Private Privacy = 0
	Friends Privacy = 1
	Public  Privacy = 2
)

// SetPrivacy chooses who may visit the property, which must be the player's own.
func (c *Client) SetPrivacy(ctx context.Context, privacy Privacy) error {
	const privateFromClient = 3
	plaque, err := c.plaque()
	if err != nil {
		return err
	}
	request := &wire.SetPropertyAccess{GameMessage: on(plaque), AccessType: uint8(privacy)}
	if privacy == Private {
		request.AccessType = privateFromClient
	}
	answer, err := c.exchange(ctx, request, &wire.QueryPropertyData{GameMessage: on(plaque)})
	if err != nil {
		return err
	}
	// A property shows as private for as long as it is being edited.
	data := last[*wire.DownloadPropertyData](answer)
	if data == nil || data.OwnerID != c.view.id || !c.editing && Privacy(data.AccessType) != privacy {
		return answer.refusal(request, 0)
	}
	return nil
}
