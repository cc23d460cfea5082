package darkflame

import (
	"math"

	"brickyard/core"
	"brickyard/core/catalog"
	"brickyard/net/wire"
)

const (
	rocketLOT   = 6416
	carLOT      = 8092
	behaviorLOT = 7965

	anySlot = -1
)

// slots are those of one bag.
type slots struct {
	taken map[int64]bool
	low   int64 // all below it are taken
}

func (s *slots) has(slot int64) bool { return slot >= 0 && slot < core.MaxBagSize && !s.taken[slot] }

// take gives the slot that is wanted, or else the lowest free one.
func (s *slots) take(slot int64) int32 {
	if s.taken == nil {
		s.taken = map[int64]bool{}
	}
	if !s.has(slot) {
		for s.taken[s.low] {
			s.low++
		}
		slot = s.low
	}
	s.taken[slot] = true
	return int32(slot)
}

// homeBag is where the contents of a bag belong once nobody is building.
func homeBag(number int64) wire.Bag {
	if number < 0 || number >= int64(wire.BagAll) {
		return wire.BagItems
	}
	switch bag := wire.Bag(number); bag {
	case wire.BagModelsInBBB, wire.BagTempModels:
		return wire.BagModels
	case wire.BagBricksInBBB:
		return wire.BagBricks
	default:
		return bag
	}
}

func (a *arrival) bringBags(items []oldItem) {
	a.old.each(func(clash row) {
		a.report.repair("items whose id clashed with another's; each has its own now", "item %d of %q", clash.number("id"), a.Name)
	}, `SELECT id FROM clashes WHERE owner = ?`, a.oldID)

	var displaced []oldItem // these wait, so as not to take another's slot
	for _, item := range items {
		switch bag := homeBag(item.bag); {
		case item.isSubItem:
			a.report.leave("pieces of another item, which are not items here", "LOT %d of %q", item.lot, a.Name)
		case bag == wire.BagVaultItems || bag == wire.BagVaultModels:
			a.report.repair("stacks moved from a vault to the backpack, as there is no vault here", "LOT %d of %q", item.lot, a.Name)
			item.bag, item.slot, item.equipped = int64(wire.BagModels), anySlot, false
			if bag == wire.BagVaultItems {
				item.bag = int64(a.usualBag(item))
			}
			displaced = append(displaced, item)
		case int64(bag) != item.bag:
			a.report.repair("stacks put back from a temporary or unknown bag", "LOT %d of %q, from bag %d", item.lot, a.Name, item.bag)
			item.bag, item.slot = int64(bag), anySlot
			displaced = append(displaced, item)
		case !a.bags[bag].has(item.slot):
			a.report.repair("stacks moved to a free slot", "LOT %d of %q", item.lot, a.Name)
			displaced = append(displaced, item)
		default:
			a.stow(item)
		}
	}
	for _, item := range displaced {
		a.stow(item)
	}
	if !a.hasHat {
		a.report.repair("characters given a thinking hat, without which nobody can build", "%q", a.Name)
		a.stow(oldItem{lot: int64(catalog.ThinkingHat), count: 1, slot: anySlot})
	}
}

func (a *arrival) reportOverfullBags() {
	for bag, slots := range a.bags {
		if stacks := len(slots.taken); stacks > core.MaxBagSize {
			a.report.warn("bags with more stacks than a bag can grow to; they take no more until some are used", "%d in bag %d of %q", stacks, bag, a.Name)
		}
	}
}

// bringMail puts attachments into the bags, since there is no mail here. One that was taken has no count.
func (a *arrival) bringMail() {
	a.old.each(func(mail row) {
		subkey := mail.number("attachment_subkey")
		item := oldItem{lot: mail.number("attachment_lot"), count: mail.number("attachment_count"), subkey: subkey, blueprint: subkey, slot: anySlot}
		item.bag = int64(a.usualBag(item))
		if a.stow(item) {
			a.report.repair("mail attachments put into their receivers' bags", "LOT %d of %q", item.lot, a.Name)
		}
	}, `SELECT * FROM mail WHERE receiver_id = ? AND attachment_lot > 0 AND attachment_count > 0`, a.oldID)
}

func (a *arrival) usualBag(item oldItem) wire.Bag {
	if item.isBrickBuild() || item.lot == rocketLOT || item.lot == carLOT {
		return wire.BagModels
	}
	if kind := a.catalog.Item(wire.LOT(item.lot)); kind != nil {
		return kind.Bag
	}
	return a.usualBags[item.lot]
}

// stow says whether the stack came.
func (a *arrival) stow(old oldItem) bool {
	if old.count < 1 || old.count > math.MaxUint32 {
		a.report.leave("stacks with no usable count", "LOT %d of %q", old.lot, a.Name)
		return false
	}
	lot, creation, _, ok := a.recreate(old)
	if !ok {
		return false
	}
	if creation != nil && old.count > 1 {
		a.report.repair("stacks of one build, which is now one item", "%d of LOT %d of %q", old.count, old.lot, a.Name)
		old.count = 1
	}
	bag := wire.Bag(old.bag)
	item := core.Item{
		ID: a.new.NewID(), Owner: a.ID, Bag: bag, Slot: a.bags[bag].take(old.slot), LOT: lot, Count: uint32(old.count),
		Equipped: old.equipped, Creation: creation,
	}
	a.new.Add(item)
	a.hasHat = a.hasHat || lot == catalog.ThinkingHat && bag == wire.BagItems
	a.book(lot, old.count, creation, core.Place{Holder: a.ID, Bag: bag})
	if lot == behaviorLOT {
		old.behaviors = [5]int64{old.subkey}
	}
	if creation == nil {
		a.attachBehaviors(item.ID, old.behaviors)
	}
	a.report.Came.Stacks++
	return true
}

// recreate stores the creation that a thing is, if it is one. A brick build's origin moves to center.
func (a *arrival) recreate(old oldItem) (lot wire.LOT, creation *core.Creation, center [3]float32, ok bool) {
	if !isLOT(old.lot) {
		a.report.leave("items and models with no usable LOT", "%d of %q", old.id, a.Name)
		return 0, nil, center, false
	}
	c := core.Creation{LOT: wire.LOT(old.lot), Creator: a.ID, Name: ownLabel(old.name), Description: ownLabel(old.description)}
	if old.isBrickBuild() {
		var blueprint wire.ObjectID
		if blueprint, center = a.blueprint(old.blueprint); blueprint == 0 {
			a.report.leave("brick-built models whose bricks are missing or unreadable", "%d of %q, with ugc %d", old.id, a.Name, old.blueprint)
			return 0, nil, center, false
		}
		c.LOT, c.Blueprint = catalog.BrickModel, &core.Blueprint{ID: blueprint}
	} else if c.Parts = a.parts(old); c.Parts != nil {
		a.report.Came.Assemblies++
	} else {
		if c.Name != "" || c.Description != "" {
			a.report.leave("names of premade models, which have none here", "%q of %q", c.Name, a.Name)
		}
		return c.LOT, nil, center, true
	}
	c.ID, c.Behaviors = a.new.NewID(), a.behaviors(old.behaviors)
	a.new.Add(c)
	return c.LOT, &c, center, true
}

// parts trusts the item's own list: old rockets and cars have no subkey, and no row.
func (a *arrival) parts(old oldItem) []wire.LOT {
	parts := readParts(old.parts)
	if parts == nil && (old.lot == rocketLOT || old.lot == carLOT) {
		parts = readParts(a.old.first(`SELECT ldf_config FROM ugc_modular_build WHERE ugc_id = ? AND ugc_id <> 0`, old.subkey).text("ldf_config"))
		if parts == nil {
			a.report.repair("rockets and cars with no list of parts, kept as plain items", "LOT %d of %q", old.lot, a.Name)
		}
	}
	return parts
}
