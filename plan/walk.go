package plan

// Walk is where one can get to on foot from the street, through doorways and up stairs.
type Walk struct {
	layout  *Layout
	reached []quarters // by cell
}

// Walk walks the house, around the furniture that blocks.
func (l *Layout) Walk() *Walk { return l.walk(true) }

func (l *Layout) walk(furnished bool) *Walk {
	w := &Walk{l, make([]quarters, len(l.cells))}
	f := l.newFlood(toWalkers, func(i int) quarters {
		if furnished && l.cells[i].blocked {
			return 0
		}
		return l.ground(i)
	})
	f.links = map[int][]int{}
	for _, s := range l.plan.Stairs {
		if code, _, _ := l.stairFault(s); code == "" {
			foot, head := l.index(s.Storey, s.Approach()), l.index(s.Storey+1, s.Landing())
			f.links[foot], f.links[head] = append(f.links[foot], head), append(f.links[head], foot)
		}
	}
	if len(l.cells) > 0 {
		for _, p := range f.from(0, North.quarter()) {
			w.reached[p.index] |= p.part
		}
	}
	return w
}

// ground is the part of a cell that one could stand on if it had no furniture.
func (l *Layout) ground(index int) quarters {
	switch c := &l.cells[index]; {
	case c.stairs > 0 || c.well:
		return 0
	case index < l.bounds.w*l.bounds.h:
		return whole
	case c.floor != nil:
		return whole &^ c.cut
	}
	return 0
}

// Reaches reports whether one can get onto a tile, or half of it.
func (w *Walk) Reaches(storey int, t Tile) bool {
	if i := w.layout.index(storey, t); i >= 0 {
		return w.reached[i] != 0
	}
	return storey == 0
}

// Enters reports whether one can get to any part of a room.
func (w *Walk) Enters(storey int, room Room) bool {
	for _, t := range room.Tiles {
		if i := w.layout.index(storey, t); i >= 0 && w.reached[i]&^room.Cuts[t].half() != 0 {
			return true
		}
	}
	return false
}

// ReachesBeside reports whether one can get next to a tile, with no wall between.
func (w *Walk) ReachesBeside(storey int, t Tile) bool {
	for _, side := range Directions {
		i := w.layout.index(storey, t.Step(side, 1))
		if i >= 0 && w.reached[i]&side.Opposite().quarter() != 0 && w.layout.Passable(storey, t, side) {
			return true
		}
	}
	return false
}

// Refuge is where somebody who stands on a tile goes when one plan is raised in place of another. They are moved if
// the tile is now blocked, gone or shut in: to the nearest tile from which they can walk out, inside the house if they
// were inside and there is one, and otherwise outside, which may be just off the lot. Either plan may be nil.
func Refuge(before, after *Plan, c *Catalog, storey int, at Tile) (toStorey int, to Tile, moved bool) {
	was, now := before.Layout(c), after.Layout(c)
	walk := now.Walk()
	if !displaced(was, now, walk, storey, at) {
		return storey, at, false
	}
	wasInside := storey > 0 || was.Indoors(storey, at)
	// Being on the right side of the walls counts most, then the storey, then the distance.
	const storeyCost, sideCost = 1 << 16, 1 << 24
	best := -1
	consider := func(s int, t Tile) {
		if !walk.Reaches(s, t) || now.at(s, t).diagonal != nil {
			return
		}
		cost := (t.X-at.X)*(t.X-at.X) + (t.Y-at.Y)*(t.Y-at.Y) + storeyCost*max(s-storey, storey-s)
		if wasInside != (s > 0 || now.Indoors(s, t)) {
			cost += sideCost
		}
		if best < 0 || cost < best {
			best, toStorey, to = cost, s, t
		}
	}
	consider(0, at)
	for i := range now.cells {
		consider(now.place(i))
	}
	return toStorey, to, true
}

func displaced(was, now *Layout, walk *Walk, storey int, at Tile) bool {
	old, c := was.at(storey, at), now.at(storey, at)
	switch {
	case c.blocked && !old.blocked, c.stairs > 0 && old.stairs == 0, c.diagonal != nil && old.diagonal == nil:
		return true
	case storey > 0 && !now.HasFloor(storey, at): // unless they were on a roof or on the stair, and still are
		return was.HasFloor(storey, at) || old.well != c.well || c.indoors() != 0 && old.indoors() == 0
	case c.blocked || c.stairs > 0: // they stood on it already
		return false
	}
	return !walk.Reaches(storey, at) && (was.Walk().Reaches(storey, at) || !was.HasFloor(storey, at))
}
