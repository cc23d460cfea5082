package masonry

import (
	"cmp"
	"maps"
	"slices"

	"brickyard/formats/bricks"
)

// paint is the materials that a brick may have, a byte each, so that paints can be compared.
type paint string

// at picks by place alone, so that a brick keeps its colour when the plan changes elsewhere.
func (p paint) at(c cell, y int) int32 {
	h := uint32(c.x)*0x9E3779B1 ^ uint32(c.z)*0x85EBCA77 ^ uint32(y)*0xC2B2AE3D
	h = (h ^ h>>15) * 0x2C1B3C6D
	return int32(p[int(h>>16)%len(p)])
}

// nth is its colours in turn.
func (p paint) nth(n int) paint {
	n = (n%len(p) + len(p)) % len(p)
	return p[n : n+1]
}

// spot is what a stud is to be, and whose. One with no paint stays open.
type spot struct {
	paint paint
	owner int
}

// sheet is one level as the pieces want it. It is cut into bricks afterwards, across the pieces.
type sheet struct {
	studs field[int32] // an index of spots, from 1, or 0 where nothing is marked
	spots []spot
}

// mark leaves a stud to whoever wanted it first.
func (sh *sheet) mark(c cell, p paint, owner int) {
	stud := sh.studs.at(c)
	if *stud != 0 {
		return
	}
	if n := len(sh.spots); n == 0 || sh.spots[n-1] != (spot{p, owner}) {
		sh.spots = append(sh.spots, spot{p, owner})
	}
	*stud = int32(len(sh.spots))
}

func (sh *sheet) has(c cell) bool { return *sh.studs.at(c) != 0 }

func (sh *sheet) at(c cell) spot {
	if i := *sh.studs.at(c); i != 0 {
		return sh.spots[i-1]
	}
	return spot{}
}

func byRow(a, b cell) int { return cmp.Or(a.z-b.z, a.x-b.x) }

// inRows runs through the studs that are still marked when their turn comes.
func (sh *sheet) inRows(yield func(cell) bool) {
	for keys := slices.SortedFunc(maps.Keys(sh.studs.patches), byRow); len(keys) > 0; {
		var band []*[patchStuds * patchStuds]int32
		for len(band) < len(keys) && keys[len(band)].z == keys[0].z {
			band = append(band, sh.studs.patches[keys[len(band)]])
		}
		for z := range patchStuds {
			for i, patch := range band {
				for x, stud := range patch[z*patchStuds:][:patchStuds] {
					if stud != 0 && !yield(cell{keys[i].x*patchStuds + x, keys[i].z*patchStuds + z}) {
						return
					}
				}
			}
		}
		keys = keys[len(band):]
	}
}

func (sh *sheet) all(r rect, p paint) bool {
	for c := range r.cells {
		if sh.at(c).paint != p {
			return false
		}
	}
	return true
}

func (sh *sheet) clear(r rect) {
	for c := range r.cells {
		*sh.studs.at(c) = 0
	}
}

// bay is the side of the squares that no plate of a surface crosses, so that a change stays in its own. It is two
// tiles, which plates of at most 6 by 6 cover with one for each tile.
const bay = 2 * tileStuds

var surfaceSizes = [][2]int{
	{6, 6}, {6, 4}, {4, 6}, {10, 2}, {2, 10}, {4, 4}, {8, 2}, {2, 8}, {6, 2}, {2, 6}, {4, 2}, {2, 4}, {8, 1}, {1, 8},
	{3, 2}, {2, 3}, {6, 1}, {1, 6}, {2, 2}, {4, 1}, {1, 4}, {3, 1}, {1, 3}, {2, 1}, {1, 2}, {1, 1},
}

// cover lays a sheet in the largest parts that fit, each for whichever of its pieces has the fewest.
func (s *site) cover(sh *sheet, kind bricks.Kind, y int) {
	left := func(n int) int { return bay - (n%bay+bay)%bay }
	for c := range sh.inRows {
		first := sh.at(c)
		if first.paint == "" {
			continue
		}
		for _, size := range surfaceSizes {
			r := rect{c, size[0], size[1]}
			if r.w > left(c.x) || r.d > left(c.z) || !sh.all(r, first.paint) {
				continue
			}
			owner := first.owner
			for inside := range r.cells {
				if other := sh.at(inside).owner; len(s.pieces[other].Bricks) < len(s.pieces[owner].Bricks) {
					owner = other
				}
			}
			if s.layPlain(owner, kind, r, y, first.paint) {
				sh.clear(r)
				break
			}
		}
	}
}

// stretcher is the length of a wall's whole bricks.
const stretcher = 8

// bond lays a course of walls. Joints are at fixed places of the lot, half a brick from those of the course below,
// and the two directions take turns to run through the corners.
func (s *site) bond(sh *sheet, kind bricks.Kind, y, course int) {
	odd := course & 1
	for pass, along := range [...]cell{{1 - odd, odd}, {odd, 1 - odd}} {
		for c := range sh.inRows {
			first := sh.at(c)
			if first.paint == "" {
				continue
			}
			at := func(n int) cell { return c.plus(n*along.x, n*along.z) }
			// The 2 keeps whole bricks from ending at every other post.
			toJoint := stretcher - (c.x*along.x+c.z*along.z+2+odd*stretcher/2)&(stretcher-1)
			jointBelow := (toJoint + stretcher/2) % stretcher
			if toJoint == 1 {
				toJoint += stretcher
			}
			length := 1
			for length <= toJoint+1 && sh.at(at(length)).paint == first.paint {
				length++
			}
			if length > toJoint+1 { // else the run ends within a stud of the joint, which would leave a stub
				length = toJoint
			}
			if length == 1 && pass == 0 {
				continue
			}
			for done := 0; done < length; {
				n := firstLength(length-done, odd, jointBelow)
				r := spanning(at(done), at(done+n-1))
				s.layPlain(sh.at(at(done+n/2)).owner, kind, r, y, first.paint)
				sh.clear(r)
				done += n
			}
		}
	}
}

// cuts makes up the lengths that bricks and plates do not both come in.
var cuts = map[int][2]int{5: {2, 3}, 7: {3, 4}, 9: {3, 6}, 10: {4, 6}}

// firstLength cuts differently in odd courses, and not over a joint.
func firstLength(length, odd, jointBelow int) int {
	cut, ok := cuts[length]
	switch {
	case !ok:
		return length
	case cut[odd] == jointBelow:
		return cut[1-odd]
	}
	return cut[odd]
}
