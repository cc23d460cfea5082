package client

import (
	"cmp"
	"slices"

	"brickyard/net/wire"
	"brickyard/net/wire/charxml"
)

// Item is one stack in a bag.
type Item struct {
	ID       wire.ObjectID
	LOT      wire.LOT
	Bag      wire.Bag
	Slot     int32
	Count    uint32
	Subkey   wire.ObjectID // the brick-built model or the assembly that the item stands for
	Config   wire.LDF
	Equipped bool
}

// Items is the stacks in a bag, by slot.
func (v *View) Items(bag wire.Bag) []Item {
	var items []Item
	for _, item := range v.bags.in(bag) {
		items = append(items, v.bags.show(item))
	}
	return items
}

// Item is the stack with this id, in any bag.
func (v *View) Item(id wire.ObjectID) (Item, bool) {
	item := v.bags.byID[id]
	if item == nil {
		return Item{}, false
	}
	return v.bags.show(item), true
}

// Count is how many of a LOT a bag holds, over all its stacks.
func (v *View) Count(bag wire.Bag, lot wire.LOT) int {
	count := 0
	for _, item := range v.bags.byID {
		if item.Bag == bag && item.LOT == lot {
			count += int(item.Count)
		}
	}
	return count
}

// BagSize is the number of slots in a bag, or zero if the server has not said.
func (v *View) BagSize(bag wire.Bag) int { return int(v.bags.sizes[bag]) }

type place struct {
	bag  wire.Bag
	slot int32
}

type bags struct {
	byID     map[wire.ObjectID]*Item
	byPlace  map[place]*Item
	sizes    map[wire.Bag]int32
	equipped map[wire.ObjectID]bool
}

func emptyBags() bags {
	return bags{
		byID: map[wire.ObjectID]*Item{}, byPlace: map[place]*Item{},
		sizes: map[wire.Bag]int32{}, equipped: map[wire.ObjectID]bool{},
	}
}

func (b *bags) show(item *Item) Item {
	shown := *item
	shown.Equipped = b.equipped[item.ID]
	return shown
}

func (b *bags) in(bag wire.Bag) []*Item {
	var items []*Item
	for _, item := range b.byID {
		if item.Bag == bag {
			items = append(items, item)
		}
	}
	slices.SortFunc(items, func(x, y *Item) int { return cmp.Compare(x.Slot, y.Slot) })
	return items
}

func (b *bags) load(character *charxml.Character) error {
	for _, size := range character.Sizes {
		b.sizes[size.Bag] = size.Slots
	}
	for _, bag := range character.Bags {
		for _, item := range bag.Items {
			err := b.insert(&Item{
				ID: item.ID, LOT: item.LOT, Bag: bag.Bag, Slot: int32(item.Slot), Count: item.Count,
				Subkey: item.Subkey, Config: wire.LDF(item.Config),
			})
			if err != nil {
				return err
			}
			b.equipped[item.ID] = bool(item.Equipped)
		}
	}
	return nil
}

func (b *bags) wear(equipment []wire.EquippedItem) {
	clear(b.equipped)
	for _, item := range equipment {
		b.equipped[item.ID] = true
	}
}

func (b *bags) hasSlot(bag wire.Bag, slot int32) bool {
	size, known := b.sizes[bag]
	return slot >= 0 && (!known || slot < size)
}

func (b *bags) insert(item *Item) error {
	at := place{item.Bag, item.Slot}
	switch {
	case b.byID[item.ID] != nil:
		return contradictionf("there are two items with the id %d", item.ID)
	case item.Count == 0:
		return contradictionf("item %d is an empty stack", item.ID)
	case !b.hasSlot(item.Bag, item.Slot):
		return contradictionf("item %d is in slot %d of %s, which has %d slots", item.ID, item.Slot, item.Bag, b.sizes[item.Bag])
	case b.byPlace[at] != nil:
		return contradictionf("item %d is in slot %d of %s, which holds item %d", item.ID, item.Slot, item.Bag, b.byPlace[at].ID)
	}
	b.byID[item.ID], b.byPlace[at] = item, item
	return nil
}

func (b *bags) add(m *wire.AddItemToInventoryClientSync) error {
	if item := b.byID[m.ItemID]; item != nil {
		if item.LOT != m.LOT || item.Bag != m.Bag {
			return contradictionf("item %d is LOT %d in %s, and is topped up with LOT %d in %s", item.ID, item.LOT, item.Bag, m.LOT, m.Bag)
		}
		item.Count += m.Count
		return nil
	}
	config, err := wire.ParseLDF(m.ExtraInfo)
	if err != nil {
		return contradictionf("the config of item %d: %v", m.ItemID, err)
	}
	return b.insert(&Item{ID: m.ItemID, LOT: m.LOT, Bag: m.Bag, Slot: m.Slot, Count: m.Count, Subkey: m.Subkey, Config: config})
}

// remove applies the server's word that items are gone.
func (b *bags) remove(m *wire.RemoveItemFromInventory) error {
	if m.ItemID == 0 {
		if missing := b.takeAcrossStacks(m.Bag, m.LOT, 0, m.Count); missing > 0 {
			return contradictionf("%d of LOT %d leave %s, which holds %d", m.Count, m.LOT, m.Bag, m.Count-missing)
		}
		return nil
	}
	item := b.byID[m.ItemID]
	switch {
	case item == nil:
		return contradictionf("there is no item %d", m.ItemID)
	case m.Count > item.Count:
		return contradictionf("%d leave item %d, which is a stack of %d", m.Count, item.ID, item.Count)
	}
	b.take(item, m.Count)
	return nil
}

// discard applies the player's own request to throw items away.
func (b *bags) discard(m *wire.RemoveItemFromInventory) {
	if !m.Confirmed {
		return
	}
	if item := b.byID[m.ItemID]; item != nil {
		b.take(item, m.Count)
	} else if m.ItemID == 0 {
		b.takeAcrossStacks(m.Bag, m.LOT, 0, m.Count)
	}
}

func (b *bags) take(item *Item, most uint32) (taken uint32) {
	taken = min(most, item.Count)
	if item.Count -= taken; item.Count == 0 {
		delete(b.byID, item.ID)
		delete(b.byPlace, place{item.Bag, item.Slot})
	}
	return taken
}

func (b *bags) takeAcrossStacks(bag wire.Bag, lot wire.LOT, first wire.ObjectID, count uint32) (missing uint32) {
	if item := b.byID[first]; item != nil && item.Bag == bag && item.LOT == lot {
		count -= b.take(item, count)
	}
	for _, item := range b.in(bag) {
		if item.LOT == lot {
			count -= b.take(item, count)
		}
	}
	return count
}

// sameBag is MoveItemInInventory's destination for a move within a bag.
const sameBag wire.Bag = -1

func (b *bags) moveToSlot(m *wire.MoveItemInInventory) {
	item := b.byID[m.ItemID]
	if item == nil || m.ToBag != sameBag && m.ToBag != item.Bag || !b.hasSlot(item.Bag, m.Slot) {
		return
	}
	from, to := place{item.Bag, item.Slot}, place{item.Bag, m.Slot}
	if displaced := b.byPlace[to]; displaced != nil {
		displaced.Slot, b.byPlace[from] = from.slot, displaced
	} else {
		delete(b.byPlace, from)
	}
	item.Slot, b.byPlace[to] = to.slot, item
}
