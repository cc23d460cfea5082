package masonry

import (
	"maps"
	"slices"

	"brickyard/formats/bricks"
	"brickyard/plan"
)

// pitches gives how many studs each course of a roof steps in. Above the last course it is flat.
var pitches = map[string][]int{
	"low":   {2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2},
	"steep": {1, 1, 1, 1, 2, 2, 2, 2, 2, 2, 2, 2},
}

// roofStud is a stud under a roof, so many in from the eaves.
type roofStud struct{ depth, owner int }

// roofing is all of a storey's roofs of one set. They are built as one, so that they meet in valleys.
type roofing map[cell]roofStud

func (r roofing) depth(c cell) int {
	if stud, ok := r[c]; ok {
		return stud.depth
	}
	return -1
}

func around(c cell) rect { return rect{c.plus(-1, -1), 3, 3} }

func (s *site) layRoofs(storey int) {
	y := floorLevel(storey + 1)
	bySet, claimed := map[string]roofing{}, map[cell]bool{}
	claim := func(r roofing, c cell, owner int) {
		if !claimed[c] && s.free(rect{c, 1, 1}, y, storeyPlates) {
			claimed[c], r[c] = true, roofStud{-1, owner}
		}
	}
	tiles := 0
	for i, p := range s.on(storey, plan.RoofLayer) {
		if tiles += p.W * p.H; tiles > plan.MaxLot*plan.MaxLot { // only roofs that overlap come to more
			break
		}
		if bySet[p.Set] == nil {
			bySet[p.Set] = roofing{}
		}
		for c := range (rect{postOf(p.Tile), p.W*tileStuds + 1, p.H*tileStuds + 1}).cells {
			claim(bySet[p.Set], c, i)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(bySet)) {
		r, set := bySet[name], s.roof(name)
		for range pitches[set.pattern][0] { // the eaves reach so far that the first course rests on the walls
			for _, edge := range r.edge() {
				for c := range around(edge).cells {
					claim(r, c, r[edge].owner)
				}
			}
		}
		s.layRoofing(r, set, y)
	}
}

// edge is the studs that have open air beside them.
func (r roofing) edge() []cell {
	edge := map[cell]bool{}
	for c := range r {
		for beside := range around(c).cells {
			if _, roofed := r[beside]; !roofed {
				edge[c] = true
				break
			}
		}
	}
	return inRows(edge)
}

// rings measures every stud's depth, and lists them by it.
func (r roofing) rings() (rings [][]cell) {
	for ring := r.edge(); len(ring) > 0; {
		for _, c := range ring {
			r[c] = roofStud{len(rings), r[c].owner}
		}
		rings = append(rings, ring)
		next := map[cell]bool{}
		for _, c := range ring {
			for beside := range around(c).cells {
				if stud, roofed := r[beside]; roofed && stud.depth < 0 {
					next[beside] = true
				}
			}
		}
		ring = inRows(next)
	}
	return rings
}

func (s *site) layRoofing(r roofing, set surfaceSet, y int) {
	rings := r.rings()
	for _, run := range pitches[set.pattern] {
		if len(rings) == 0 {
			return
		}
		for length := run + 1; length >= 2; length-- {
			for _, facing := range [...]plan.Direction{plan.South, plan.North, plan.East, plan.West} {
				s.laySlopes(r, rings[0], length, facing, y, set.colors)
			}
		}
		s.layRidges(r, rings[0], y, set.trim)
		band := rings[:min(run, len(rings))]
		s.layHips(r, slices.Concat(band...), y, set.trim)
		rings, y = rings[len(band):], y+coursePlates
	}
	flat := sheet{}
	for _, c := range slices.Concat(rings...) {
		flat.mark(c, set.colors, r[c].owner)
	}
	s.cover(flat, bricks.Plate, y)
}

// layWidest lays the widest design of a kind that starts at a stud and goes on along studs that suit it.
func (s *site) layWidest(owner int, kind bricks.Kind, c cell, length int, facing plan.Direction, y int, p paint, suits func(cell) bool) {
	along := plan.East
	if facing == plan.East || facing == plan.West {
		along = plan.South
	}
	width := 0
	for width < 4 && suits(c.step(along, width)) {
		width++
	}
	for ; width > 0; width-- {
		b, ok := facingBlock(kind, spanning(c, c.step(along, width-1).step(facing, 1-length)), y, facing)
		if ok && s.lay(owner, b, p) {
			return
		}
	}
}

// laySlopes lays slopes of a length, with their feet on a ring, wherever the roof rises straight behind them.
func (s *site) laySlopes(r roofing, ring []cell, length int, facing plan.Direction, y int, p paint) {
	kind, depth := bricks.Slope45, r.depth(ring[0])
	if length == 3 {
		kind = bricks.Slope33
	}
	rises := func(c cell) bool {
		for i := -1; i < length; i++ {
			if r.depth(c.step(facing, -i)) != depth+i {
				return false
			}
		}
		return true
	}
	for _, c := range ring {
		s.layWidest(r[c].owner, kind, c, length, facing, y, p, rises)
	}
}

// layRidges crowns the stretches of a ring that are two studs wide.
func (s *site) layRidges(r roofing, ring []cell, y int, p paint) {
	depth := r.depth(ring[0])
	for _, facing := range [...]plan.Direction{plan.North, plan.West} {
		crest := func(c cell) bool {
			return r.depth(c) == depth && r.depth(c.step(facing, -1)) == depth &&
				r.depth(c.step(facing, 1)) < depth && r.depth(c.step(facing, -2)) < depth
		}
		for _, c := range ring {
			s.layWidest(r[c].owner, bricks.Ridge, c, 2, facing, y, p, crest)
		}
	}
}

// layHips closes what slopes cannot, as there is no corner slope: hips and valleys climb in steps, and a crest that
// is too narrow for a ridge gets plates.
func (s *site) layHips(r roofing, band []cell, y int, p paint) {
	steps, crest := sheet{}, sheet{}
	top := r.depth(band[len(band)-1])
	for _, c := range band {
		if !s.free(rect{c, 1, 1}, y, coursePlates) {
			continue
		}
		sh := crest
		for near := range (rect{c.plus(-2, -2), 5, 5}).cells {
			if r.depth(near) > top {
				sh = steps
			}
		}
		if r.depth(c) > r.depth(band[0]) {
			sh = steps // no course is under it
		}
		sh.mark(c, p, r[c].owner)
	}
	s.cover(steps, bricks.Brick, y)
	s.cover(crest, bricks.Plate, y)
}
