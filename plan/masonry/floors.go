package masonry

import (
	"brickyard/formats/bricks"
	"brickyard/plan"
)

// spread marks the tiles of a layer, and then margins round them where nothing else is.
func (s *site) spread(storey int, layer plan.Layer, y, margin int, set func(name string) surfaceSet) {
	sh := &sheet{}
	for _, reach := range [...]rect{{cell{}, tileStuds, tileStuds}, {cell{-margin, -margin}, tileStuds + 1 + 2*margin, tileStuds + 1 + 2*margin}} {
		for i, p := range s.on(storey, layer) {
			surface := set(p.Set)
			for within := range reach.cells {
				c := postOf(p.Tile).plus(within.x, within.z)
				if !sh.has(c) && pastCut(p.Cut, within) <= 2*margin && s.free(rect{c, 1, 1}, y, 1) {
					sh.mark(c, surface.paintAt(c), i)
				}
			}
		}
	}
	s.cover(sh, bricks.Plate, y)
}

// pastCut is how far a stud of a tile lies in its missing half.
func pastCut(cut plan.Corner, c cell) int {
	switch cut {
	case plan.NorthWest:
		return tileStuds - c.x - c.z
	case plan.SouthEast:
		return c.x + c.z - tileStuds
	case plan.NorthEast:
		return c.x - c.z
	case plan.SouthWest:
		return c.z - c.x
	}
	return 0
}

func (f surfaceSet) paintAt(c cell) paint {
	switch f.pattern {
	case "boards":
		return f.colors.nth(c.z >> 1)
	case "checks": // squares of 6 and 4 studs, as the plates are
		square := func(n int) int { return n/bay*2 + n%bay/6 }
		return f.colors.nth(square(c.x) + square(c.z))
	}
	return f.colors
}

func (s *site) layFooting() { s.spread(0, plan.FootingLayer, 0, 1, s.footing) }

func (s *site) layFloors(storey int) {
	s.spread(storey, plan.FloorLayer, floorLevel(storey), 0, s.floor)
}

// layStair makes solid steps, two studs deep and two or three plates high. The last is level with the landing.
func (s *site) layStair(i int) {
	const length, steps = plan.StairLength*tileStuds - 1, plan.StairLength * tileStuds / 2
	p := &s.pieces[i]
	set, floor := s.stair(p.Set), floorLevel(p.Storey)+1
	// The first row of studs, on the bottom tile's side that is away from the top.
	near, far := postOf(p.Tile).plus(1, 1), postOf(p.Tile).plus(tileStuds-1, tileStuds-1)
	switch p.Facing {
	case plan.North:
		near.z = far.z
	case plan.South:
		far.z = near.z
	case plan.West:
		near.x = far.x
	case plan.East:
		far.x = near.x
	}
	for step := range steps {
		from, to := 2*step, min(2*step+1, length-1)
		r := spanning(near.step(p.Facing, from), far.step(p.Facing, to))
		if p.Facing == plan.North || p.Facing == plan.West {
			r = spanning(near.step(p.Facing, to), far.step(p.Facing, from))
		}
		tread := floor + (step+1)*storeyPlates/steps - 1
		y := floor
		for ; y+coursePlates <= tread; y += coursePlates {
			s.layPlain(i, bricks.Brick, r, y, set.colors)
		}
		for ; y < tread; y++ {
			s.layPlain(i, bricks.Plate, r, y, set.colors)
		}
		s.layPlain(i, bricks.Plate, r, tread, set.trim)
	}
}
