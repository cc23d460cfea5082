package storetest

import (
	"brickyard/core"
	"brickyard/net/wire"
)

func pile(holder wire.ObjectID, bag wire.Bag, lot wire.LOT, count int64) core.Pile {
	return core.Pile{Place: core.Place{Holder: holder, Bag: bag}, LOT: lot, Count: count}
}

func part(name, data string) core.HousePart {
	return core.HousePart{Property: yard, Name: name, Data: data}
}

func piles(w *world) {
	chairs, beds := pile(ann, core.FurnitureStock, 9, 1<<40), pile(ann, core.FurnitureStock, 10, 2)
	site, moreSite, chest := pile(yard, core.SitePile, 31, 5), pile(yard, core.SitePile, 200, 6), pile(yard, core.ChestPile, 31, 7)
	w.commit(beds, chairs, chest, moreSite, site)
	same(w, "Ann's", w.load(ann).Piles, []core.Pile{chairs, beds})
	same(w, "Bob's", w.load(bob).Piles, nil)
	same(w, "the property's", w.reopen().Piles, []core.Pile{site, moreSite, chest})

	chest.Count = 3
	w.commit(chest, pile(yard, core.SitePile, 31, 0), pile(yard, core.CratePile, 31, 0),
		pile(ann, core.FurnitureStock, 9, 0), pile(ann, core.FurnitureStock, 10, 0))
	same(w, "the property's after a change", w.reopen().Piles, []core.Pile{moreSite, chest})
	same(w, "Ann's when emptied", w.load(ann).Piles, nil)

	first := pile(someone, core.FurnitureStock, 9, 1)
	w.addCharacter(someone, "Cy", first)
	same(w, "a new character's", w.load(someone).Piles, []core.Pile{first})
}

func houseParts(w *world) {
	draft, built := part(core.DraftPart, "{\"name\":\"é \x00 \xff\"}"), part(core.BuiltPart, "{}")
	elsewhere := core.HousePart{Property: w.open(core.ZoneKey{Map: 1150, Clone: 2}, id(50)).Property.ID, Name: core.DraftPart, Data: "1"}
	w.commit(draft, built, elsewhere)
	same(w, "the parts", w.reopen().House, []core.HousePart{built, draft})

	draft.Data = "[]"
	w.commit(draft, part(core.BuiltPart, ""), part(core.ProjectPart, ""))
	same(w, "the parts after a change", w.reopen().House, []core.HousePart{draft})
}

func badHouseIsRejected(w *world) {
	site, draft := pile(yard, core.SitePile, 31, 5), part(core.DraftPart, "{}")
	w.commit(site, draft)
	for name, row := range map[string]core.Row{
		"a negative count":            pile(yard, core.CratePile, 31, -1),
		"a count that turns negative": pile(yard, core.ChestPile, 31, -1),
		"a pile of nobody":            pile(nobody, core.SitePile, 31, 1),
		"a character's crate":         pile(ann, core.CratePile, 31, 1),
		"a property's stock":          pile(yard, core.FurnitureStock, 31, 1),
		"a part of no property":       core.HousePart{Property: nobody, Name: core.DraftPart, Data: "{}"},
	} {
		before := []core.Row{pile(yard, core.SitePile, 31, 0), pile(yard, core.ChestPile, 31, 2), part(core.DraftPart, ""), part(core.BuiltPart, "{}")}
		w.fails(name, w.send(w.zone.next(append(before, row)...)), core.ErrRejected)
		same(w, "the piles after "+name, w.reopen().Piles, []core.Pile{site})
		same(w, "the parts after "+name, w.zone.House, []core.HousePart{draft})
	}
}

func raisedIsNotLost(w *world) {
	blueprint, wall := build(1)
	wall.Creator, wall.Blueprint.Origin, blueprint.Origin = ann, core.Raised, core.Raised
	w.commit(blueprint, *wall, placed(1, wall))
	w.commit(core.RemovedModel{ID: id(1)})
	same(w, "Ann's lost work", w.lostWork(ann, 10), nil)
	_, _, err := w.store.ReadLostWork(w.Context(), ann, wall.ID)
	w.fails("reading the wall", err, core.ErrNotFound)
}
