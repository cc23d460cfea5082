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

// roofStud is a stud under a roof, so many in from the eaves. Its depth is -1 until that is measured.
type roofStud struct {
	depth, owner int32
	roofed       bool
}

// roofing is all of a storey's roofs of one set. They are built as one, so that they meet in valleys.
type roofing struct {
	studs field[roofStud]
	cells []cell
}

func (r *roofing) owner(c cell) int { return int(r.studs.at(c).owner) }

func (r *roofing) depth(c cell) int {
	if stud := r.studs.at(c); stud.roofed {
		return int(stud.depth)
	}
	return -1
}

func around(c cell) rect { return rect{c.plus(-1, -1), 3, 3} }

func (s *site) layRoofs(storey int) {
	y := floorLevel(storey + 1)
	bySet, claimed := map[string]*roofing{}, field[bool]{}
	claim := func(r *roofing, c cell, owner int) {
		if !*claimed.at(c) && s.free(rect{c, 1, 1}, y, storeyPlates) {
			*claimed.at(c), *r.studs.at(c), r.cells = true, roofStud{-1, int32(owner), true}, append(r.cells, c)
		}
	}
	tiles := 0
	for i, p := range s.on(storey, plan.RoofLayer) {
		if tiles += p.W * p.H; tiles > plan.MaxLot*plan.MaxLot { // only roofs that overlap come to more
			break
		}
		if bySet[p.Set] == nil {
			bySet[p.Set] = &roofing{}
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
					claim(r, c, r.owner(edge))
				}
			}
		}
		s.layRoofing(r, set, y)
	}
}

// edge is the studs that have open air beside them.
func (r *roofing) edge() (edge []cell) {
	for _, c := range r.cells {
		for beside := range around(c).cells {
			if !r.studs.at(beside).roofed {
				edge = append(edge, c)
				break
			}
		}
	}
	return edge
}

// rings measures every stud's depth, and lists them by it.
func (r *roofing) rings() (rings [][]cell) {
	ring := r.edge()
	for _, c := range ring {
		r.studs.at(c).depth = 0
	}
	for len(ring) > 0 {
		slices.SortFunc(ring, byRow)
		rings = append(rings, ring)
		var next []cell
		for _, c := range ring {
			for beside := range around(c).cells {
				if stud := r.studs.at(beside); stud.roofed && stud.depth < 0 {
					stud.depth, next = int32(len(rings)), append(next, beside)
				}
			}
		}
		ring = next
	}
	return rings
}

func (s *site) layRoofing(r *roofing, set surfaceSet, y int) {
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
	flat := &sheet{}
	for _, c := range slices.Concat(rings...) {
		flat.mark(c, set.colors, r.owner(c))
	}
	s.cover(flat, bricks.Plate, y)
}

// layWidest lays the widest design of a kind that starts at a stud and goes on along studs that suit it.
func (s *site) layWidest(owner int, kind bricks.Kind, c cell, length int, facing plan.Direction, y int, p paint, suits func(cell) bool) {
	if !s.free(rect{c, 1, 1}, y, 1) {
		return
	}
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
func (s *site) laySlopes(r *roofing, ring []cell, length int, facing plan.Direction, y int, p paint) {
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
		s.layWidest(r.owner(c), kind, c, length, facing, y, p, rises)
	}
}

// layRidges crowns the stretches of a ring that are two studs wide.
func (s *site) layRidges(r *roofing, ring []cell, y int, p paint) {
	depth := r.depth(ring[0])
	for _, facing := range [...]plan.Direction{plan.North, plan.West} {
		crest := func(c cell) bool {
			return r.depth(c) == depth && r.depth(c.step(facing, -1)) == depth &&
				r.depth(c.step(facing, 1)) < depth && r.depth(c.step(facing, -2)) < depth
		}
		for _, c := range ring {
			s.layWidest(r.owner(c), bricks.Ridge, c, 2, facing, y, p, crest)
		}
	}
}

// layHips closes what slopes cannot, as there is no corner slope: hips and valleys climb in steps, and a crest that
// is too narrow for a ridge gets plates.
func (s *site) layHips(r *roofing, band []cell, y int, p paint) {
	steps, crest := &sheet{}, &sheet{}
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
		sh.mark(c, p, r.owner(c))
	}
	s.cover(steps, bricks.Brick, y)
	s.cover(crest, bricks.Plate, y)
}
