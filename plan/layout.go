package plan

// Layout is a plan laid out on a grid, to be asked what is where. It does not follow later changes to the plan,
// and any number of goroutines may ask it.
type Layout struct {
	plan    *Plan // a normalized copy
	catalog *Catalog
	bounds  area // all that is drawn, and a rim of open ground
	storeys int
	cells   []cell // by storey, then row
	rooms   []int  // how many each storey has
}

// cell is one tile of one storey.
type cell struct {
	north, west *Edge
	diagonal    *Diagonal
	floor       *Floor
	space       [4]space    // of each quarter
	shut        [2]quarters // for each barrier, the sides that it closes
	footing     quarters
	cut         quarters // the half that its floor lacks
	stairs      uint8    // how many stand on it, up to 2
	things      uint8    // how many pieces of furniture or chests do, up to 2
	well        bool     // a stair comes up through it
	blocked     bool     // by furniture or the chest
	keepClear   bool
	joint       bool // a wall ends at its north-west corner
}

// nowhere is every cell off the grid. It is only read.
var nowhere cell

// Layout lays the plan out. Without a catalog, every piece of furniture blocks one tile.
func (p *Plan) Layout(c *Catalog) *Layout {
	l := &Layout{plan: p.normalized(), catalog: c}
	bounds, storeys := l.plan.extent(c)
	// What a plan made by hand has far off any lot is left out. The storey added is for the last stairwell.
	l.bounds = bounds.grown(1).within(area{w: MaxLot, h: MaxLot}.grown(2 * StairLength))
	l.storeys = min(storeys, MaxStoreys+1) + 1
	l.cells = make([]cell, l.storeys*l.bounds.w*l.bounds.h)
	l.layShell()
	l.layContents()
	l.findRooms()
	l.cutFloors()
	return l
}

func (l *Layout) index(storey int, t Tile) int {
	if storey < 0 || storey >= l.storeys || !l.bounds.has(t) {
		return -1
	}
	return (storey*l.bounds.h+t.Y-l.bounds.Y)*l.bounds.w + t.X - l.bounds.X
}

func (l *Layout) place(index int) (storey int, t Tile) {
	row := index / l.bounds.w
	return row / l.bounds.h, Tile{l.bounds.X + index%l.bounds.w, l.bounds.Y + row%l.bounds.h}
}

func (l *Layout) at(storey int, t Tile) *cell {
	if i := l.index(storey, t); i >= 0 {
		return &l.cells[i]
	}
	return &nowhere
}

// edit is at for writing: what is written off the grid is lost.
func (l *Layout) edit(storey int, t Tile) *cell {
	if c := l.at(storey, t); c != &nowhere {
		return c
	}
	return new(cell)
}

func (l *Layout) layShell() {
	for _, f := range l.plan.Foundation {
		l.edit(0, f.Tile).footing = whole &^ f.Cut.half()
	}
	for s, storey := range l.plan.Storeys {
		for i, f := range storey.Floors {
			l.edit(s, f.Tile).floor = &storey.Floors[i]
		}
		for i, d := range storey.Diagonals {
			l.edit(s, d.Tile).diagonal = &storey.Diagonals[i]
			l.join(s, d.ends())
		}
		for i, e := range storey.Edges {
			l.join(s, e.ends())
			here, there := l.edit(s, e.Tile), l.edit(s, e.Step(e.Side, 1))
			if e.Side == North {
				here.north = &storey.Edges[i]
			} else {
				here.west = &storey.Edges[i]
			}
			for _, b := range [...]barrier{toRooms, toWalkers} {
				if b.is(e.Kind) {
					here.shut[b] |= e.Side.quarter()
					there.shut[b] |= e.Side.Opposite().quarter()
				}
			}
			if e.Kind.Passable() {
				here.keepClear, there.keepClear = true, true
			}
		}
	}
}

func (l *Layout) join(storey int, ends [2]Tile) {
	l.edit(storey, ends[0]).joint, l.edit(storey, ends[1]).joint = true, true
}

// each runs through the cells of a storey that pass a test. Most of a large lot is empty, and this skips it quickly.
func (l *Layout) each(storey int, test func(*cell) bool, visit func(Tile, *cell)) {
	size := l.bounds.w * l.bounds.h
	for i := storey * size; i < min((storey+1)*size, len(l.cells)); i++ {
		if c := &l.cells[i]; test(c) {
			_, t := l.place(i)
			visit(t, c)
		}
	}
}

func (l *Layout) layContents() {
	for _, s := range l.plan.Stairs {
		for t := range s.area().tiles {
			c := l.edit(s.Storey, t)
			c.stairs = min(c.stairs+1, 2)
			l.edit(s.Storey+1, t).well = true
		}
		l.edit(s.Storey, s.Approach()).keepClear = true
		l.edit(s.Storey+1, s.Landing()).keepClear = true
	}
	for _, thing := range l.things() {
		for t := range thing.area.tiles {
			c := l.edit(thing.storey, t)
			c.things, c.blocked = min(c.things+1, 2), c.blocked || thing.blocks
		}
	}
}

// cutFloors takes from a floor the half that the foundation lacks, or that lies idle beyond a diagonal.
func (l *Layout) cutFloors() {
	for i := range l.cells {
		c := &l.cells[i]
		switch {
		case c.floor == nil:
		case c.footing != 0 && c.footing != whole:
			c.cut = whole &^ c.footing
		case c.diagonal != nil:
			storey, t := l.place(i)
			a, b := c.diagonal.Slant.halves()
			if needA, needB := l.needsFloor(storey, t, a), l.needsFloor(storey, t, b); needA && !needB {
				c.cut = b.half()
			} else if needB && !needA {
				c.cut = a.half()
			}
		}
	}
}

// needsFloor reports whether half of a tile is in a room, is a room's ceiling, or adjoins more floor.
func (l *Layout) needsFloor(storey int, t Tile, half Corner) bool {
	c := l.at(storey, t)
	if (c.indoors()|l.at(storey-1, t).indoors())&half.half() != 0 {
		return true
	}
	for _, side := range Directions {
		if side.quarter()&half.half()&^c.shut[toWalkers] != 0 && l.at(storey, t.Step(side, 1)).floored() {
			return true
		}
	}
	return false
}

// floored counts a stairwell as floor.
func (c *cell) floored() bool { return c.floor != nil || c.well }

// wholeFloor reports whether there is a full tile of floor to put something on.
func (c *cell) wholeFloor() bool { return c.floor != nil && !c.well && c.cut == 0 && c.diagonal == nil }

func (l *Layout) edge(storey int, t Tile, side Direction) *Edge {
	if t, side = EdgeAt(t, side); side == North {
		return l.at(storey, t).north
	}
	return l.at(storey, t).west
}

// Edge is what stands on any side of a tile.
func (l *Layout) Edge(storey int, t Tile, side Direction) (Edge, bool) {
	if e := l.edge(storey, t, side); e != nil {
		return *e, true
	}
	return Edge{}, false
}

// Diagonal is what crosses a tile.
func (l *Layout) Diagonal(storey int, t Tile) (Diagonal, bool) {
	if d := l.at(storey, t).diagonal; d != nil {
		return *d, true
	}
	return Diagonal{}, false
}

// HasFloor reports whether a tile has a floor or half of one. A stairwell has none.
func (l *Layout) HasFloor(storey int, t Tile) bool {
	c := l.at(storey, t)
	return c.floor != nil && !c.well
}

// MustStayClear reports whether a tile is beside a doorway, or is a stair, its approach, its well or its landing.
func (l *Layout) MustStayClear(storey int, t Tile) bool {
	c := l.at(storey, t)
	return c.keepClear || c.stairs > 0 || c.well
}

// Free reports whether a tile is whole floor with nothing on it, and need not stay clear.
func (l *Layout) Free(storey int, t Tile) bool {
	c := l.at(storey, t)
	return c.wholeFloor() && c.things == 0 && !l.MustStayClear(storey, t)
}

// Passable reports whether that side of a tile is open or a doorway.
func (l *Layout) Passable(storey int, t Tile, side Direction) bool {
	return l.at(storey, t).shut[toWalkers]&side.quarter() == 0
}
