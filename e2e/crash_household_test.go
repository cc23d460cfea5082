package e2e

import (
	"maps"
	"slices"

	"brickyard/net/wire"
	"brickyard/plan"
)

// counts is how many there are of each LOT. It has no zeros.
type counts map[wire.LOT]int

func countsOf(items []wire.ItemCount) counts {
	c := counts{}
	for _, item := range items {
		c.add(item.LOT, int(item.Count))
	}
	return c
}

func (c counts) add(lot wire.LOT, count int) {
	if c[lot] += count; c[lot] == 0 {
		delete(c, lot)
	}
}

func (c counts) move(to counts, what counts) {
	for lot, count := range maps.Clone(what) {
		c.add(lot, -count)
		to.add(lot, count)
	}
}

func (c counts) total() (total int) {
	for _, count := range c {
		total += count
	}
	return total
}

func (c counts) items() (items []wire.ItemCount) {
	for _, lot := range slices.Sorted(maps.Keys(c)) {
		items = append(items, wire.ItemCount{LOT: lot, Count: int32(c[lot])})
	}
	return items
}

// within is as much of c as the limit has too.
func (c counts) within(limit counts) counts {
	both := counts{}
	for lot, count := range c {
		both.add(lot, min(count, limit[lot]))
	}
	return both
}

// beyond is as much of c as the other lacks.
func (c counts) beyond(other counts) counts {
	rest := counts{}
	for lot, count := range c {
		rest.add(lot, max(0, count-other[lot]))
	}
	return rest
}

// household is a character's plans and all that goes into them. Its methods work out what the rules must do.
type household struct {
	Revision              int32
	Draft, Project, Built wire.Document

	Coins                                 int64
	Carried, Due, Delivered, Crate, Chest counts // materials
	Stock, Standing, Waiting              counts // furniture
}

func (h household) clone() household {
	for _, c := range []*counts{&h.Carried, &h.Due, &h.Delivered, &h.Crate, &h.Chest, &h.Stock, &h.Standing, &h.Waiting} {
		*c = maps.Clone(*c)
	}
	return h
}

func (h *household) cancel() {
	h.Delivered.move(h.Crate, h.Delivered)
	h.Project, h.Due = "", counts{}
}

// commit takes the cost after salvage. What was delivered for an earlier project counts towards it.
func (h *household) commit(cost counts, shop *shop) {
	h.Delivered.move(h.Crate, h.Delivered.beyond(cost))
	h.Project, h.Due = h.Draft, cost.beyond(h.Delivered)
	h.deliver(nil, shop)
}

func (h *household) deliver(offered counts, shop *shop) {
	taken := offered.within(h.Carried).within(h.Due)
	h.Carried.move(h.Delivered, taken)
	if h.Due = h.Due.beyond(taken); len(h.Due) == 0 {
		h.raise(h.Project, shop)
		h.Project, h.Delivered = "", counts{}
	}
}

// raise takes the house down for an empty document.
func (h *household) raise(next wire.Document, shop *shop) {
	if planIn(next).Chest == nil {
		h.Chest.move(h.Crate, h.Chest)
	}
	h.Standing.move(h.Stock, h.Standing)
	h.Built, h.Waiting = next, shop.furnitureOf(next)
	h.furnish()
}

func (h *household) furnish() {
	found := h.Waiting.within(h.Stock)
	h.Stock.move(h.Standing, found)
	h.Waiting = h.Waiting.beyond(found)
}

func (h *household) buy(into, what counts, shop *shop) {
	for lot, count := range what {
		h.Coins -= int64(count) * int64(shop.wares[lot].Price)
		into.add(lot, count)
	}
}

// shop is the store's wares.
type shop struct {
	wares     map[wire.LOT]wire.Ware
	furniture map[string]wire.LOT
}

func shopOf(store *wire.Store) *shop {
	s := &shop{wares: map[wire.LOT]wire.Ware{}, furniture: map[string]wire.LOT{}}
	for _, ware := range slices.Concat(store.Materials, store.Furniture) {
		s.wares[ware.LOT] = ware
	}
	for _, ware := range store.Furniture {
		s.furniture[ware.Item] = ware.LOT
	}
	return s
}

func (s *shop) furnitureOf(document wire.Document) counts {
	used := counts{}
	for _, piece := range planIn(document).Furniture {
		used.add(s.furniture[piece.Item], 1)
	}
	return used
}

// planIn gives an empty plan for no document. Any other comes from the server, which has read it.
func planIn(document wire.Document) *plan.Plan {
	if document == "" {
		return &plan.Plan{}
	}
	p, err := plan.Read([]byte(document))
	if err != nil {
		panic(err)
	}
	return p
}

// inOrder undoes the reordering of a plan's members in a message.
func inOrder(document wire.Document) wire.Document {
	if document == "" {
		return ""
	}
	return wire.Document(planIn(document).JSON())
}

func householdIn(house *wire.House, draft *wire.PlanDraft, store *wire.Store) household {
	h := household{
		Revision: draft.Revision, Draft: inOrder(draft.Plan), Project: inOrder(house.Project), Built: inOrder(house.Built),
		Coins: store.Coins, Carried: counts{}, Due: counts{}, Delivered: counts{}, Stock: counts{},
		Crate: countsOf(house.Crate), Chest: countsOf(house.Chest), Waiting: countsOf(house.Waiting),
	}
	h.Standing = shopOf(store).furnitureOf(h.Built).beyond(h.Waiting)
	for _, line := range house.Materials {
		h.Due.add(line.LOT, int(line.Due))
		h.Delivered.add(line.LOT, int(line.Delivered))
	}
	for _, ware := range store.Materials {
		h.Carried.add(ware.LOT, int(ware.Held))
	}
	for _, ware := range store.Furniture {
		h.Stock.add(ware.LOT, int(ware.Held))
	}
	return h
}
