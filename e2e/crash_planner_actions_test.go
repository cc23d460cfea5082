package e2e

import (
	"maps"
	"slices"

	"brickyard/net/wire"
)

// play leans towards finishing a house, and ends only with an error.
func (p *planner) play() error {
	for p.err == nil {
		switch h, roll := p.told, p.random.IntN(20); {
		case roll == 0 && h.Project != "":
			p.do("cancel", &wire.CancelProject{}, (*household).cancel)
		case roll == 1 && h.Built != "":
			p.do("demolish", &wire.Demolish{}, func(h *household) {
				h.cancel()
				h.raise("", p.shop)
			})
		case roll == 2 || roll == 3:
			p.buyFurniture()
		case (roll == 4 || roll == 5) && h.Built != "":
			p.useChest()
		case (roll == 6 || roll == 7) && len(h.Crate) > 0:
			some := p.some(h.Crate)
			p.do("take from the crate", &wire.CrateTake{Items: some.items()}, func(h *household) { h.Crate.move(h.Carried, some) })
		case roll == 8 || h.Project == "" && (h.Revision == 0 || h.Draft == h.Built):
			p.saveDraft()
		case h.Revision > 0 && h.Draft != h.Project && h.Draft != h.Built:
			p.commit()
		case h.Project != "":
			p.supply()
		}
	}
	return p.err
}

// some is a part of a few of the counts, and nothing only of nothing.
func (p *planner) some(of counts) counts {
	some, lots := counts{}, slices.Sorted(maps.Keys(of))
	for range min(3, len(lots)) {
		lot := lots[p.random.IntN(len(lots))]
		some[lot] = 1 + p.random.IntN(min(of[lot], 50))
	}
	return some
}

// saveDraft saves a new template, or the house with another roof or without a piece of furniture.
func (p *planner) saveDraft() {
	draft := planIn(p.told.Built)
	switch roll := p.random.IntN(3); {
	case roll == 0 && len(draft.Roofs) > 0:
		reroof(draft)
	case roll == 1 && len(draft.Furniture) > 0:
		draft.Furniture = draft.Furniture[1:]
	default:
		kinds := []string{"cottage", "workshop", "smithy"}
		draft = planIn(query[wire.PlanTemplate](p, &wire.GetTemplate{Kind: kinds[p.random.IntN(len(kinds))], Seed: p.random.Uint32N(1000)}).Plan)
	}
	document := wire.Document(draft.JSON())
	p.do("save a draft", &wire.SaveDraft{Plan: document, Revision: p.told.Revision}, func(h *household) {
		h.Draft, h.Revision = document, h.Revision+1
	})
}

func (p *planner) commit() {
	cost := counts{}
	for _, line := range query[wire.PlanDraft](p, &wire.GetDraft{}).Report.Materials {
		cost.add(line.LOT, max(0, int(line.Bill-line.Salvage)))
	}
	p.do("commit", &wire.CommitPlan{Revision: p.told.Revision}, func(h *household) { h.commit(cost, p.shop) })
}

func (p *planner) supply() {
	switch missing, ready := p.told.Due.beyond(p.told.Carried), p.told.Due.within(p.told.Carried); {
	case len(ready) > 0 && p.random.IntN(3) == 0:
		some := p.some(ready)
		p.do("deliver a part", &wire.Deliver{Items: some.items()}, func(h *household) { h.deliver(some, p.shop) })
	case len(missing) > 0:
		p.do("buy what is missing", &wire.BuyMissing{}, func(h *household) { h.buy(h.Carried, missing, p.shop) })
	default:
		p.do("deliver the rest", &wire.Deliver{}, func(h *household) { h.deliver(ready, p.shop) })
	}
}

// buyFurniture buys for the house and for the draft, so that some stands at once and some is in stock for a raise.
func (p *planner) buyFurniture() {
	wanted := p.shop.furnitureOf(p.told.Draft).beyond(p.told.Stock)
	maps.Copy(wanted, p.told.Waiting)
	maps.DeleteFunc(wanted, func(lot wire.LOT, _ int) bool { return p.shop.wares[lot].Price == 0 })
	if some := p.some(wanted); len(some) > 0 {
		p.do("buy furniture", &wire.BuyItems{Items: some.items()}, func(h *household) {
			h.buy(h.Stock, some, p.shop)
			h.furnish()
		})
	}
}

func (p *planner) useChest() {
	if some := p.some(p.told.Chest); len(some) > 0 && p.random.IntN(2) == 0 {
		p.do("take from the chest", &wire.ChestTake{Items: some.items()}, func(h *household) { h.Chest.move(h.Carried, some) })
	} else if some := p.some(p.told.Carried); len(some) > 0 {
		p.do("put into the chest", &wire.ChestPut{Items: some.items()}, func(h *household) { h.Carried.move(h.Chest, some) })
	}
}
