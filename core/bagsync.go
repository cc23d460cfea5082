package core

import (
	"fmt"
	"slices"
	"strings"

	"brickyard/net/wire"
)

// This file keeps each client's view of its bags equal to the server's.

// presumed is what a client did to its own view as it sent a request, without waiting for an answer.
// A change that the rules then make is not sent again, and one that they do not make is put right.
type presumed struct {
	removed []presumedRemoval
	slot    *presumedSlot
}

type presumedRemoval struct {
	item  *Item
	count uint32
}

type presumedSlot struct {
	item, displaced *Item
	slot            int32
	made            bool
}

func (tx *Tx) presume(message wire.Message) {
	p := tx.actor
	switch m := message.(type) {
	case *wire.MoveInventoryBatch:
		tx.presumeRemoval(m.FromBag, m.LOT, m.StartObjectID, m.Count)
	case *wire.RemoveItemFromInventory:
		if item := p.Item(m.ItemID); m.Confirmed && item != nil {
			tx.presumed.removed = []presumedRemoval{{item, min(m.Count, item.Count)}}
		} else if m.Confirmed && m.ItemID == 0 {
			tx.presumeRemoval(m.Bag, m.LOT, 0, m.Count)
		}
	case *wire.MoveItemInInventory:
		if item := p.Item(m.ItemID); item != nil {
			tx.presumed.slot = &presumedSlot{item: item, displaced: p.ItemAt(item.Bag, m.Slot), slot: m.Slot}
		}
	case *wire.EquipInventory, *wire.UnEquipInventory, *wire.ResyncEquipment:
		tx.redress = []*Player{p}
	}
}

func (tx *Tx) presumeRemoval(bag wire.Bag, lot wire.LOT, first wire.ObjectID, count uint32) {
	if !IsBag(bag) {
		return
	}
	stacks := slices.Clone(tx.actor.Items(bag))
	if i := slices.IndexFunc(stacks, func(item *Item) bool { return item.ID == first }); i > 0 {
		stacks = slices.Concat(stacks[i:i+1], stacks[:i], stacks[i+1:])
	}
	for _, item := range stacks {
		if item.LOT == lot && count > 0 {
			some := min(count, item.Count)
			tx.presumed.removed = append(tx.presumed.removed, presumedRemoval{item, some})
			count -= some
		}
	}
}

// removalNotice tells of count having left a stack, or is nil if the client took them off itself.
func (tx *Tx) removalNotice(item *Item, count uint32) wire.Message {
	for i := range tx.presumed.removed {
		if presumption := &tx.presumed.removed[i]; presumption.item == item {
			known := min(count, presumption.count)
			set(tx, &presumption.count, presumption.count-known)
			count -= known
		}
	}
	if count == 0 {
		return nil
	}
	return removal(item, count, item.Count)
}

func removal(item *Item, count, remaining uint32) wire.Message {
	notice := wire.New[wire.RemoveItemFromInventory]()
	notice.Confirmed, notice.Bag, notice.ItemID, notice.LOT = true, item.Bag, item.ID, item.LOT
	notice.Count, notice.Remaining = count, remaining
	return notice
}

func additionNotice(item *Item, count uint32, change Change) wire.Message {
	notice := &wire.AddItemToInventoryClientSync{
		Source: change.Source, LOT: item.LOT, Bag: item.Bag, Count: count, Total: item.Count,
		ItemID: item.ID, ShowFlyingLoot: change.Flying, Slot: item.Slot,
	}
	if item.Creation != nil {
		notice.Subkey, notice.ExtraInfo = item.Creation.ID, item.Creation.config("+").String()
	}
	return notice
}

func (tx *Tx) confirmSlotMove(item *Item, slot int32) bool {
	presumption := tx.presumed.slot
	if presumption == nil || presumption.made || presumption.item != item || presumption.slot != slot {
		return false
	}
	set(tx, &presumption.made, true)
	return true
}

// resend takes stacks out of the client's view and puts them back where they really are.
func (tx *Tx) resend(p *Player, items ...*Item) {
	items = slices.DeleteFunc(slices.Compact(items), func(item *Item) bool { return item == nil || !p.Holds(item) })
	for _, item := range items {
		tx.sync(p, removal(item, item.Count, 0))
	}
	for _, item := range items {
		tx.sync(p, additionNotice(item, item.Count, Change{}))
	}
}

func (tx *Tx) putClientRight() {
	for _, presumption := range tx.presumed.removed {
		if presumption.count > 0 {
			tx.sync(tx.actor, additionNotice(presumption.item, presumption.count, Change{}))
		}
	}
	if presumption := tx.presumed.slot; presumption != nil && !presumption.made {
		tx.resend(tx.actor, presumption.item, presumption.displaced)
	}
}

// config is a creation's item config. The client wants an assembly's parts joined by "+" in a bag,
// and each followed by ";" when it is carried.
func (c *Creation) config(separator string) wire.LDF {
	if c.Blueprint == nil {
		parts := make([]string, len(c.Parts))
		for i, lot := range c.Parts {
			parts[i] = fmt.Sprintf("1:%d", lot)
		}
		if separator == ";" {
			parts = append(parts, "")
		}
		return wire.LDF{wire.Entry("assemblyPartLOTs", strings.Join(parts, separator))}
	}
	return wire.LDF{
		wire.Entry("blueprintid", c.Blueprint.ID),
		wire.Entry("userModelID", c.ID),
		wire.Entry("userModelName", c.Name),
		wire.Entry("userModelDesc", c.Description),
		wire.Entry("userModelHasBhvr", c.Behaviors != [5]wire.ObjectID{}),
		wire.Entry("userModelBehaviors", behaviorList(c.Behaviors)),
		wire.Entry("userModelBehaviorSourceIDs", behaviorList([5]wire.ObjectID{})),
		wire.Entry("userModelOpt", true),
		wire.Entry("userModelMod", int32(1)),
		wire.Entry("userModelPhysicsType", int32(2)),
	}
}

func behaviorList(ids [5]wire.ObjectID) []byte {
	return fmt.Appendf(nil, "%d,%d,%d,%d,%d", ids[0], ids[1], ids[2], ids[3], ids[4])
}
