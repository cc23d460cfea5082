package core

import (
	"cmp"
	"fmt"
	"slices"

	"brickyard/net/wire"
)

// MaxBagSize is the most slots that any rule can give a bag.
const MaxBagSize = 4096

// bagCount is how many bags the client has; its number 16 means all of them.
const bagCount = 16

// IsBag says whether the client has a bag with that number.
func IsBag(bag wire.Bag) bool { return bag >= 0 && bag < bagCount }

// inventory is a character's stacks, each bag's in slot order.
type inventory struct {
	byID map[wire.ObjectID]*Item
	bags [bagCount][]*Item
}

func (inv *inventory) search(bag wire.Bag, slot int32) (int, bool) {
	return slices.BinarySearchFunc(inv.bags[bag], slot, func(item *Item, slot int32) int { return cmp.Compare(item.Slot, slot) })
}

func (inv *inventory) insert(item *Item) {
	i, _ := inv.search(item.Bag, item.Slot)
	inv.bags[item.Bag] = slices.Insert(inv.bags[item.Bag], i, item)
	inv.byID[item.ID] = item
}

func (inv *inventory) delete(item *Item) {
	i := slices.Index(inv.bags[item.Bag], item)
	inv.bags[item.Bag] = slices.Delete(inv.bags[item.Bag], i, i+1)
	delete(inv.byID, item.ID)
}

// freeSlot is the lowest slot with nothing in it.
func (inv *inventory) freeSlot(bag wire.Bag) int32 {
	items := inv.bags[bag]
	if len(items) == 0 || int(items[len(items)-1].Slot) == len(items)-1 {
		return int32(len(items))
	}
	for i, item := range items {
		if int(item.Slot) != i {
			return int32(i)
		}
	}
	return int32(len(items))
}

// Item finds one of the player's stacks, or gives nil. It must only be changed through a [Tx].
func (p *Player) Item(id wire.ObjectID) *Item { return p.inventory.byID[id] }

// Creation finds the item that a creation is, or gives nil.
func (p *Player) Creation(id wire.ObjectID) *Item {
	for _, items := range p.inventory.bags {
		for _, item := range items {
			if item.Creation != nil && item.Creation.ID == id {
				return item
			}
		}
	}
	return nil
}

// Holds says whether the stack still exists.
func (p *Player) Holds(item *Item) bool { return p.inventory.byID[item.ID] == item }

// Items lists a bag's stacks by slot. The list is only good until the next change.
func (p *Player) Items(bag wire.Bag) []*Item { return p.inventory.bags[bag] }

// ItemAt is the stack in a slot, or nil.
func (p *Player) ItemAt(bag wire.Bag, slot int32) *Item {
	if i, found := p.inventory.search(bag, slot); found {
		return p.inventory.bags[bag][i]
	}
	return nil
}

// Count is how many of a LOT are in a bag.
func (p *Player) Count(bag wire.Bag, lot wire.LOT) int64 {
	var count int64
	for _, item := range p.inventory.bags[bag] {
		if item.LOT == lot {
			count += int64(item.Count)
		}
	}
	return count
}

// Equipped lists what the player wears and carries.
func (p *Player) Equipped() []*Item {
	var equipped []*Item
	for _, items := range p.inventory.bags {
		for _, item := range items {
			if item.Equipped {
				equipped = append(equipped, item)
			}
		}
	}
	return equipped
}

// BagSize is a bag's number of slots, never fewer than its items need.
func (p *Player) BagSize(bag wire.Bag) int32 {
	size, ok := p.progress.BagSizes[bag]
	if !ok {
		size = defaultBagSize(bag)
	}
	if items := p.inventory.bags[bag]; len(items) > 0 {
		size = max(size, items[len(items)-1].Slot+1)
	}
	return size
}

func defaultBagSize(bag wire.Bag) int32 {
	switch bag {
	case wire.BagItems:
		return 20
	case wire.BagVaultItems, wire.BagVaultModels:
		return 40
	default:
		return 240
	}
}

// FreeSlots is how many more stacks a bag has room for.
func (p *Player) FreeSlots(bag wire.Bag) int { return int(p.BagSize(bag)) - len(p.inventory.bags[bag]) }

// ResizeBag gives a bag that many slots, or as near to it as its items and [MaxBagSize] allow.
func (tx *Tx) ResizeBag(p *Player, bag wire.Bag, size int32) {
	size = min(max(size, 0), MaxBagSize)
	if items := p.Items(bag); len(items) > 0 {
		size = max(size, items[len(items)-1].Slot+1)
	}
	if size == p.BagSize(bag) {
		return
	}
	tx.updateProgress(p, func(progress *Progress) {
		sizes := map[wire.Bag]int32{bag: size}
		for other, otherSize := range progress.BagSizes {
			if other != bag {
				sizes[other] = otherSize
			}
		}
		progress.BagSizes = sizes
	})
	tx.sync(p, &wire.SetInventorySize{Bag: bag, Size: size})
}

// needSlots lets the rules grow a bag, and refuses if it is too small even then.
func (tx *Tx) needSlots(p *Player, bag wire.Bag, slots int) error {
	if slots == 0 {
		return nil
	}
	if err := tx.raise(Event{Name: SlotsNeeded, Player: p, Bag: bag, Slots: slots}); err != nil {
		return err
	}
	missing := slots - p.FreeSlots(bag)
	if missing <= 0 {
		return nil
	}
	if p != tx.actor {
		return refusef("%s has no room for that.", p.Name)
	}
	return &Refusal{
		Text:   fmt.Sprintf("There is no room in your backpack. Free %d more %s.", missing, plural(missing, "slot")),
		Notice: &wire.NotifyNotEnoughInvSpace{FreeSlotsNeeded: uint32(missing), Bag: bag},
	}
}

func plural(count int, noun string) string {
	if count == 1 {
		return noun
	}
	return noun + "s"
}
