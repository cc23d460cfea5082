package plan

import (
	"cmp"
	"slices"
)

// placeRoof replaces the roofs that it overlaps.
func (e *edit) placeRoof() error {
	r, err := e.region()
	if err != nil {
		return err
	}
	if err := firstError(e.onLot(e.Storey, r.bounds), e.inCatalog("set", e.Set, RoofLayer, "")); err != nil {
		return err
	}
	parts := []area{e.drag}
	if e.Whole {
		parts = partition(r.bounds, func(t Tile) bool { return r.part(t) != 0 && !e.was.builtOver(e.Storey, t) })
	}
	e.erase(e.Storey, func(en entry) bool { return en.layer == RoofLayer && slices.ContainsFunc(parts, en.area.overlaps) })
	for _, a := range parts {
		e.plan.Roofs = append(e.plan.Roofs, Roof{e.Storey, a.Tile, a.w, a.h, e.Set})
	}
	return nil
}

func (e *edit) autoRoof() error {
	e.plan = e.plan.AutoRoof(e.Set)
	return e.inCatalog("set", e.Set, RoofLayer, "")
}

func (e *edit) removeRoofs() error {
	e.plan.Roofs = nil
	return nil
}

// terrace is the part of the storey above the stroke's that it covers, and that no room takes.
func (e *edit) terrace() (region, error) {
	r, err := e.region()
	if !e.Whole {
		r = e.followingCuts(e.Storey + 1)
	}
	return region{r.bounds, func(t Tile) quarters { return r.part(t) &^ e.was.at(e.Storey+1, t).indoors() }}, err
}

// placeTerrace joins up with any terrace beside it, and gets a door from a room beside it.
func (e *edit) placeTerrace() error {
	top, kind := e.Storey+1, cmp.Or(e.Kind, Low)
	r, err := e.terrace()
	if err := firstError(err, e.onLot(top, r.bounds), optional("kind", kind, []EdgeKind{Low, Crenel}),
		e.inCatalog("set", e.Set, NorthLayer, kind), e.inCatalog("floor", e.Floor, FloorLayer, "")); err != nil {
		return err
	}
	e.erase(e.Storey, func(en entry) bool { return en.layer == RoofLayer && r.sides(en) > 0 })
	e.lay(top, r, e.Floor)
	e.was.enclose(e.plan, top, r, Edge{Kind: kind, Set: e.Set})
	deck := region{e.lot, func(t Tile) quarters {
		if c := e.was.at(top, t); c.floor != nil {
			return r.part(t) | whole&^c.cut
		}
		return r.part(t)
	}}
	e.erase(top, func(en entry) bool { return en.isWall() && !en.kind.Tall() && r.sides(en) > 0 && deck.sides(en) == 2 })
	e.openOnto(top, r)
	return nil
}

// openOnto puts a door in the middle of the walls between rooms and a region, unless they have a doorway.
func (e *edit) openOnto(storey int, r region) {
	var walls []Edge
	for t := range r.tiles {
		for _, side := range Directions {
			if e.was.InsideOf(storey, t, side) != side {
				continue
			}
			edge, _ := e.was.Edge(storey, t, side)
			if edge.Kind.Passable() {
				return
			}
			behind := e.was.Free(storey, t.Step(side, 1))
			if edge.Kind == Wall && behind && e.was.TakesOpening(storey, t, side) {
				walls = append(walls, edge)
			}
		}
	}
	if len(walls) > 0 {
		door := walls[len(walls)/2]
		door.Kind = Door
		e.plan.SetEdge(storey, door)
	}
}

func (e *edit) removeTerrace() error {
	r, err := e.terrace()
	if err == nil {
		e.clear(e.Storey+1, r, func(en entry) bool { return en.layer != RoofLayer && (!en.isWall() || !en.kind.Tall()) })
	}
	return err
}
