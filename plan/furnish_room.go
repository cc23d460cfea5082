package plan

import (
	"fmt"
	"iter"
	"slices"
)

// bearing is an index of Directions. Every place and facing is weighed for every piece, and names are slow to turn.
type bearing uint8

func bearingOf(d Direction) bearing        { return bearing(max(0, slices.Index(Directions[:], d))) }
func (b bearing) turned(n bearing) bearing { return (b + n) % 4 }
func (b bearing) from(t Tile, n int) Tile {
	return Tile{t.X + n*[4]int{0, 1, 0, -1}[b], t.Y + n*[4]int{-1, 0, 1, 0}[b]}
}

// furnishing is a piece of furniture at its place.
type furnishing struct {
	Tile
	w, h   int
	facing bearing
	item   string
	kind   FurnitureKind
}

func newFurnishing(item string, kind FurnitureKind, at Tile, facing bearing) furnishing {
	w, h := kind.W, kind.H
	if facing%2 == 1 {
		w, h = h, w
	}
	return furnishing{at, w, h, facing, item, kind}
}

func (f *furnishing) covers(t Tile) bool {
	return t.X >= f.X && t.X < f.X+f.w && t.Y >= f.Y && t.Y < f.Y+f.h
}

func (f *furnishing) tiles(yield func(Tile) bool) {
	for i := range f.w * f.h {
		if !yield(Tile{f.X + i%f.w, f.Y + i/f.w}) {
			return
		}
	}
}

// along gives its tiles on one side.
func (f *furnishing) along(side bearing) iter.Seq[Tile] {
	return func(yield func(Tile) bool) {
		for t := range f.tiles {
			if !f.covers(side.from(t, 1)) && !yield(t) {
				return
			}
		}
	}
}

// boundary is what furniture needs to know of a tile's side.
type boundary uint8

const (
	noBoundary boundary = iota
	doorBoundary
	lightBoundary // a window, a slit or a parapet: nothing tall goes before it
	wallBoundary
)

var boundaries = map[EdgeKind]boundary{Door: doorBoundary, Arch: doorBoundary, Window: lightBoundary, Slit: lightBoundary, Low: lightBoundary, Crenel: lightBoundary, Wall: wallBoundary}

// floorTile is a whole tile of the floor that is being furnished.
type floorTile struct {
	piece *furnishing
	sides [4]boundary
	way   bool // it must stay bare
}

// interior is a room, yard or terrace that is being furnished. Each piece leaves joined all of it that was,
// without a way round through another room, so nothing elsewhere in the house can be cut off.
type interior struct {
	*Layout
	storey      int
	floor       []*floorTile // by cell of storey 0; nil where it is not this floor
	tiles, ways []Tile
	twiceCentre Tile
	pieces      []*furnishing
	covered     int        // how many tiles they take
	footing     []quarters // by cell, where one can stand in it
	flood       *flood
}

func (l *Layout) interior(storey int, start Tile) (*interior, error) {
	if !l.at(storey, start).floored() {
		return nil, fmt.Errorf("there is no floor to furnish at %s on storey %d", start.text(), storey)
	}
	r := &interior{Layout: l, storey: storey, floor: make([]*floorTile, l.bounds.w*l.bounds.h), footing: make([]quarters, len(l.cells))}
	room := l.roomAt(storey, start, "")
	r.flood = &flood{layout: l, barrier: toWalkers, open: make([]quarters, len(l.cells))}
	for i := storey * len(r.floor); i < (storey+1)*len(r.floor); i++ {
		c := &l.cells[i]
		part := c.partIn(room)
		if room == outside {
			part = whole &^ c.indoors()
		}
		if c.floored() {
			r.flood.open[i] = part
		}
		if !c.blocked {
			r.footing[i] = part & l.ground(i)
		}
	}
	first := l.index(storey, start)
	r.lay(r.flood.from(first, r.flood.open[first]&-r.flood.open[first]))

	for _, f := range l.plan.Furniture {
		if f.Storey == storey {
			r.note(newFurnishing(f.Item, l.catalog.furniture(f.Item), f.Tile, bearingOf(f.Facing)))
		}
	}
	if chest := l.plan.Chest; chest != nil && chest.Storey == storey {
		r.note(newFurnishing(chestItem, chestKind, chest.Tile, bearingOf(chest.Facing)))
	}
	return r, nil
}

func (r *interior) lay(region []patch) {
	var sum Tile
	for _, p := range region {
		_, t := r.place(int(p.index))
		if c := &r.cells[p.index]; !c.wholeFloor() || c.stairs > 0 {
			continue
		}
		here := &floorTile{way: r.MustStayClear(r.storey, t)}
		for side, d := range Directions {
			if e := r.edge(r.storey, t, d); e != nil {
				here.sides[side] = boundaries[e.Kind]
			}
		}
		r.floor[r.index(0, t)], r.tiles, sum = here, append(r.tiles, t), Tile{sum.X + t.X, sum.Y + t.Y}
		if here.way {
			r.ways = append(r.ways, t)
		}
	}
	slices.SortFunc(r.tiles, compareTiles)
	n := max(len(r.tiles), 1)
	r.twiceCentre = Tile{2 * sum.X / n, 2 * sum.Y / n}
}

func (r *interior) tile(t Tile) *floorTile {
	if i := r.index(0, t); i >= 0 {
		return r.floor[i]
	}
	return nil
}

// note records a piece, if it is on this floor.
func (r *interior) note(f furnishing) {
	before := r.covered
	for t := range f.tiles {
		if here := r.tile(t); here != nil {
			here.piece = &f
			r.covered++
		}
	}
	if r.covered > before {
		r.pieces = append(r.pieces, &f)
	}
}

func (r *interior) inventory() map[string]int {
	counts := map[string]int{}
	for _, f := range r.pieces {
		counts[f.item]++
	}
	return counts
}

// crowdedBy is whether one more piece would leave less than half of the floor bare.
func (r *interior) crowdedBy(kind FurnitureKind) bool {
	return 2*(r.covered+kind.W*kind.H) > len(r.tiles)+1
}

// beside is the tile of this floor on one side of another, or nil if something parts them.
func (r *interior) beside(t Tile, side bearing) *floorTile {
	if here := r.tile(t); here == nil || here.sides[side] != noBoundary {
		return nil
	}
	return r.tile(side.from(t, 1))
}

// vacant is whether a piece would be on bare floor, off the ways, and cross no wall.
func (r *interior) vacant(f *furnishing) bool {
	for t := range f.tiles {
		if here := r.tile(t); here == nil || here.way || here.piece != nil {
			return false
		}
		for side := range bearing(4) {
			if f.covers(side.from(t, 1)) && r.beside(t, side) == nil {
				return false
			}
		}
	}
	return true
}

// try puts a piece down, unless it would cut floor off or shut a piece in.
func (r *interior) try(f *furnishing) bool {
	inUse := []*furnishing{f}
	for _, o := range r.pieces {
		if r.frontClear(o) {
			inUse = append(inUse, o)
		}
	}
	r.cover(f, f)
	cramped := slices.ContainsFunc(inUse, func(o *furnishing) bool { return !r.frontClear(o) })
	if cramped || !r.joined(r.around(f)) || slices.ContainsFunc(r.pieces, func(o *furnishing) bool { return f.distance(o) == 1 && r.shutIn(o) }) {
		r.cover(f, nil)
		return false
	}
	r.note(*f)
	for t := range f.tiles {
		r.edit(r.storey, t).blocked = f.kind.Blocks
	}
	return true
}

// cover puts a piece, or nothing, on a piece's tiles.
func (r *interior) cover(f, with *furnishing) {
	footing := whole
	if with != nil && with.kind.Blocks {
		footing = 0
	}
	for t := range f.tiles {
		r.tile(t).piece, r.footing[r.index(r.storey, t)] = with, footing
	}
}

// frontClear is whether a piece that is used from the front has bare floor there, or the seat that goes with it.
func (r *interior) frontClear(f *furnishing) bool {
	if !f.kind.Back || isBed(f.item) || isSeat(f.item) {
		return true
	}
	for t := range f.along(f.facing) {
		if next := r.beside(t, f.facing); next == nil || next.piece != nil && (f.item != "workbench" || !isSeat(next.piece.item)) {
			return false
		}
	}
	return true
}

// shutIn is whether the last walk came to no side of a piece. A table is reached from its seats.
func (r *interior) shutIn(f *furnishing) bool {
	return !isTable(f.item) && !slices.ContainsFunc(r.around(f), r.walkedTo)
}

func (r *interior) walkedTo(p patch) bool { return r.flood.open[p.index]&p.part == 0 }

// around lists the places from which one steps up to a piece.
func (r *interior) around(f *furnishing) []patch {
	var places []patch
	for side, d := range Directions {
		for t := range f.along(bearing(side)) {
			i, near := r.index(r.storey, t.Step(d, 1)), d.Opposite().quarter()
			if i >= 0 && r.footing[i]&near != 0 && r.Passable(r.storey, t, d) {
				places = append(places, patch{int32(i), near})
			}
		}
	}
	return places
}

// joined walks from the first place, and reports whether it came to them all.
func (r *interior) joined(places []patch) bool {
	if len(places) == 0 {
		return false
	}
	copy(r.flood.open, r.footing)
	r.flood.from(int(places[0].index), places[0].part)
	return !slices.ContainsFunc(places, func(p patch) bool { return !r.walkedTo(p) })
}
