package plan

import "cmp"

func (e *edit) placeRoom() error {
	r, err := e.region()
	if err != nil {
		return err
	}
	if err := firstError(e.onLot(e.Storey, r.bounds), e.wallSets(Wall), e.inCatalog("floor", e.Floor, FloorLayer, "")); err != nil {
		return err
	}
	if e.Whole {
		e.repaint(func(en entry) bool { return r.sides(en) == 1 })
	} else {
		r = e.followingCuts(e.Storey)
		e.was.enclose(e.plan, e.Storey, r, Edge{Kind: Wall, Set: e.Set, Inside: e.Inside})
	}
	e.lay(e.Storey, r, e.Floor)
	if e.Storey > 0 {
		return nil
	}
	for t := range r.tiles {
		e.plan.Foundation = append(e.plan.Foundation, Footprint{t, (r.part(t) | e.was.at(0, t).footing).missing()})
	}
	return e.useFooting("footing", cmp.Or(e.plan.Footing, e.Footing))
}

// followingCuts is the rectangle dragged out, less those of its corners that are cut off what it stands on.
func (e *edit) followingCuts(storey int) region {
	r := e.drag.region()
	return region{r.bounds, func(t Tile) quarters {
		under := e.was.at(0, t).footing
		if storey > 0 {
			under = e.was.at(storey-1, t).indoors()
		}
		if under.missing() == "" {
			return r.part(t)
		}
		for _, side := range Directions {
			if under&side.quarter() == 0 && e.drag.has(t.Step(side, 1)) {
				return r.part(t)
			}
		}
		return r.part(t) & under
	}}
}

func (e *edit) lay(storey int, r region, set string) {
	s := e.plan.Storey(storey)
	for t := range r.tiles {
		s.Floors = append(s.Floors, Floor{t, set})
	}
}

// removeRoom leaves the roof, and the walls of the rooms next door.
func (e *edit) removeRoom() error {
	r, err := e.region()
	if err == nil {
		e.clear(e.Storey, r, func(en entry) bool { return en.layer != RoofLayer })
	}
	return err
}

// clear removes what a test selects in a region and around it, but nothing that a room beyond it needs.
func (e *edit) clear(storey int, r region, selected func(entry) bool) {
	beyond := region{e.was.bounds, func(t Tile) quarters { return e.was.at(storey, t).indoors() &^ r.part(t) }}
	e.erase(storey, func(en entry) bool {
		shared := en.isWall() || en.layer == FloorLayer || en.layer == FootingLayer
		return selected(en) && r.sides(en) > 0 && (!shared || beyond.sides(en) == 0)
	})
}

func (e *edit) placeFloors() error {
	r, err := e.region()
	if err != nil {
		return err
	}
	if err := firstError(e.onLot(e.Storey, r.bounds), e.inCatalog("set", e.Set, FloorLayer, "")); err != nil {
		return err
	}
	e.lay(e.Storey, r, e.Set)
	return nil
}
