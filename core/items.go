package core

import (
	"errors"
	"fmt"
	"slices"

	"brickyard/core/catalog"
	"brickyard/net/wire"
)

// Change says why items move, for the ledger, and how the client should show it.
type Change struct {
	Reason string
	Source wire.LootSource
	Flying bool // the item is seen flying into the backpack
	KeepID bool // what moves joins no other stack, and a whole stack keeps its id
}

// goods is some of one LOT on the way from one place to another.
type goods struct {
	lot      wire.LOT
	count    uint32
	creation *Creation
	from     Place
}

var errItemGone = errors.New("that item is no longer in the player's bags")

// Give makes new plain items, and gives the last stack that they went into.
func (tx *Tx) Give(p *Player, bag wire.Bag, lot wire.LOT, count uint32, change Change) (*Item, error) {
	kind := tx.Catalog().Item(lot)
	switch {
	case kind == nil:
		return nil, fmt.Errorf("no item has LOT %d", lot)
	case kind.Kind == catalog.Built || kind.Kind == catalog.Assembly:
		return nil, fmt.Errorf("LOT %d (%s) is made by building and cannot be given", lot, kind.Name)
	case count == 0:
		return nil, nil
	}
	return tx.stow(p, bag, goods{lot: lot, count: count}, change)
}

// UseUp destroys some of a stack. A creation that is used up stays stored and can be brought back.
func (tx *Tx) UseUp(p *Player, item *Item, count uint32, reason string) error {
	taken, notice, err := tx.deduct(p, item, count)
	if err != nil || count == 0 {
		return err
	}
	tx.sync(p, notice)
	tx.recordMove(taken, Place{}, reason)
	return nil
}

// Move takes some of a stack to a bag, the player's own or another's, and gives the stack it ends in.
func (tx *Tx) Move(p *Player, item *Item, count uint32, to *Player, bag wire.Bag, change Change) (*Item, error) {
	whole := count == item.Count
	taken, notice, err := tx.deduct(p, item, count)
	if err != nil || count == 0 {
		return nil, err
	}
	if !change.KeepID {
		if to == p && bag == item.Bag { // the goods may land in the stack or the slot that they left
			tx.sync(p, notice)
			notice = nil
		}
		moved, err := tx.stow(to, bag, taken, change)
		tx.sync(p, notice)
		return moved, err
	}
	tx.sync(p, notice) // first, or the client would hold one id twice
	if err := tx.needSlots(to, bag, 1); err != nil {
		return nil, err
	}
	id := item.ID
	if !whole {
		if id, err = tx.newID(); err != nil {
			return nil, err
		}
	}
	tx.recordMove(taken, Place{to.ID, bag}, change.Reason)
	return tx.startStack(to, bag, id, taken, change), nil
}

// Take uses up a number of one LOT from a bag, and refuses if there are too few.
func (tx *Tx) Take(p *Player, bag wire.Bag, lot wire.LOT, count uint32, reason string) error {
	return tx.acrossStacks(p, bag, lot, count, func(item *Item, count uint32) error {
		return tx.UseUp(p, item, count, reason)
	})
}

// MoveLOT moves a number of one LOT between bags, and refuses if there are too few.
// It gives the last stack that they went into.
func (tx *Tx) MoveLOT(p *Player, from wire.Bag, lot wire.LOT, count uint32, to *Player, bag wire.Bag, change Change) (*Item, error) {
	var moved *Item
	err := tx.acrossStacks(p, from, lot, count, func(item *Item, count uint32) (err error) {
		moved, err = tx.Move(p, item, count, to, bag, change)
		return err
	})
	return moved, err
}

func (tx *Tx) acrossStacks(p *Player, bag wire.Bag, lot wire.LOT, count uint32, use func(*Item, uint32) error) error {
	if held := p.Count(bag, lot); held < int64(count) {
		return refusef("That takes %d of %s, and you have %d.", count, tx.nameOf(lot), held)
	}
	for _, item := range slices.Clone(p.Items(bag)) {
		if item.LOT == lot && count > 0 {
			some := min(count, item.Count)
			if err := use(item, some); err != nil {
				return err
			}
			count -= some
		}
	}
	return nil
}

func (tx *Tx) nameOf(lot wire.LOT) string {
	if kind := tx.Catalog().Item(lot); kind != nil {
		return kind.Name
	}
	return fmt.Sprintf("LOT %d", lot)
}

// deduct takes count off a stack. The caller puts the goods somewhere, and sends the notice.
func (tx *Tx) deduct(p *Player, item *Item, count uint32) (goods, wire.Message, error) {
	if !p.Holds(item) {
		return goods{}, nil, errItemGone
	}
	if count > item.Count {
		return goods{}, nil, refusef("That takes %d of %s, and the stack has %d.", count, tx.nameOf(item.LOT), item.Count)
	}
	if count == 0 {
		return goods{}, nil, nil
	}
	set(tx, &item.Count, item.Count-count)
	if item.Count > 0 {
		tx.write(*item)
	} else {
		tx.dropStack(p, item)
	}
	taken := goods{lot: item.LOT, count: count, creation: item.Creation, from: Place{p.ID, item.Bag}}
	return taken, tx.removalNotice(item, count), nil
}

func (tx *Tx) dropStack(p *Player, item *Item) {
	tx.onUndo(func() { p.inventory.insert(item) })
	p.inventory.delete(item)
	tx.write(RemovedItem{ID: item.ID})
	if item.Equipped {
		tx.noteEquipment(p)
	}
}

// stow puts goods into a bag: onto the smallest stack of their kind first, then into new ones.
func (tx *Tx) stow(p *Player, bag wire.Bag, g goods, change Change) (*Item, error) {
	tx.recordMove(g, Place{p.ID, bag}, change.Reason)
	if g.creation == nil && g.from.Holder != p.ID && g.from != (Place{Holder: tx.zone.property.ID}) {
		set(tx, &tx.gains, append(tx.gains, gain{p, g.lot}))
	}
	limit := uint32(1)
	if kind := tx.Catalog().Item(g.lot); kind != nil && g.creation == nil {
		limit = max(1, kind.Stack)
	}

	last := p.smallestStack(bag, g.lot)
	if last != nil && last.Count < limit {
		some := min(g.count, limit-last.Count)
		set(tx, &last.Count, last.Count+some)
		tx.write(*last)
		tx.sync(p, additionNotice(last, some, change))
		g.count -= some
	}
	if err := tx.needSlots(p, bag, int((uint64(g.count)+uint64(limit)-1)/uint64(limit))); err != nil {
		return nil, err
	}
	for left := g.count; left > 0; left -= g.count {
		id, err := tx.newID()
		if err != nil {
			return nil, err
		}
		g.count = min(left, limit)
		last = tx.startStack(p, bag, id, g, change)
	}
	return last, nil
}

func (p *Player) smallestStack(bag wire.Bag, lot wire.LOT) *Item {
	var smallest *Item
	for _, item := range p.Items(bag) {
		if item.LOT == lot && item.Creation == nil && (smallest == nil || item.Count < smallest.Count) {
			smallest = item
		}
	}
	return smallest
}

func (tx *Tx) startStack(p *Player, bag wire.Bag, id wire.ObjectID, g goods, change Change) *Item {
	item := &Item{ID: id, Owner: p.ID, Bag: bag, Slot: p.inventory.freeSlot(bag), LOT: g.lot, Count: g.count, Creation: g.creation}
	tx.onUndo(func() { p.inventory.delete(item) })
	p.inventory.insert(item)
	tx.write(*item)
	tx.sync(p, additionNotice(item, item.Count, change))
	return item
}

func (tx *Tx) recordMove(g goods, to Place, reason string) {
	entry := LedgerEntry{Reason: reason, LOT: g.lot, Count: int64(g.count), From: g.from, To: to}
	if g.creation != nil {
		entry.Creation = g.creation.ID
	}
	tx.record(entry)
}

// MoveToSlot puts a stack in another slot of its bag. Whatever was there takes the old slot.
func (tx *Tx) MoveToSlot(p *Player, item *Item, slot int32) error {
	if !p.Holds(item) {
		return errItemGone
	}
	if slot < 0 || slot >= p.BagSize(item.Bag) {
		return refusef("That bag has no slot %d.", slot)
	}
	other, vacated := p.ItemAt(item.Bag, slot), item.Slot
	if other != item {
		tx.setSlot(p, item, slot)
		if other != nil {
			tx.setSlot(p, other, vacated)
		}
	}
	if !tx.confirmSlotMove(item, slot) {
		tx.resend(p, item, other)
	}
	return nil
}

func (tx *Tx) setSlot(p *Player, item *Item, slot int32) {
	reslot := func(slot int32) {
		p.inventory.delete(item)
		item.Slot = slot
		p.inventory.insert(item)
	}
	old := item.Slot
	tx.onUndo(func() { reslot(old) })
	reslot(slot)
	tx.write(*item)
}

// SetEquipped puts an item on or takes it off. Everyone present sees it when the transaction ends.
func (tx *Tx) SetEquipped(p *Player, item *Item, equipped bool) error {
	if !p.Holds(item) {
		return errItemGone
	}
	if item.Equipped != equipped {
		set(tx, &item.Equipped, equipped)
		tx.write(*item)
		tx.noteEquipment(p)
	}
	return nil
}

// Assemble makes a rocket, a car or the like from a list of parts. Paying for it is up to the rules.
func (tx *Tx) Assemble(p *Player, bag wire.Bag, lot wire.LOT, parts []wire.LOT, change Change) (*Item, error) {
	const maxParts = 255
	if len(parts) == 0 || len(parts) > maxParts {
		return nil, fmt.Errorf("an assembly has 1 to %d parts, not %d", maxParts, len(parts))
	}
	if kind := tx.Catalog().Item(lot); kind != nil && kind.Kind != catalog.Assembly {
		return nil, fmt.Errorf("LOT %d (%s) is not something that is assembled", lot, kind.Name)
	}
	id, err := tx.newID()
	if err != nil {
		return nil, err
	}
	creation := &Creation{ID: id, LOT: lot, Creator: p.ID, Parts: parts}
	tx.write(*creation)
	item, err := tx.stow(p, bag, goods{lot: lot, count: 1, creation: creation}, change)
	if err != nil {
		return nil, err
	}
	return item, tx.raise(Event{Name: ModularFinished, Player: p, Item: item})
}

// DescribeItem names a creation that is in a bag.
func (tx *Tx) DescribeItem(p *Player, item *Item, name, description string) error {
	if !p.Holds(item) {
		return errItemGone
	}
	return tx.describe(&item.Creation, name, description)
}

func (tx *Tx) describe(creation **Creation, name, description string) error {
	if *creation == nil {
		return refusef("Only something you built can be named.")
	}
	if err := checkLabels(name, description); err != nil {
		return err
	}
	renamed := **creation
	renamed.Name, renamed.Description = name, description
	set(tx, creation, &renamed)
	tx.write(renamed)
	return nil
}
