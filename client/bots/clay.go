package bots

import (
	"cmp"
	"errors"
	"maps"
	"math"
	"slices"

	"brickyard/formats/bricks"
	"brickyard/formats/lxfml"
	"brickyard/net/wire"
)

// bedStuds is the side of a sculpture's base. Its cells run from -6 to 5.
const bedStuds = 12

// cell is a stud wide and a brick high.
type cell struct{ x, y, z int }

// clay is a shape that is yet to be made of bricks: the colour of each cell.
type clay map[cell]int32

// box fills between two corners, both included. The colour 0 empties.
func (c clay) box(color int32, from, to cell) {
	for x := from.x; x <= to.x; x++ {
		for y := from.y; y <= to.y; y++ {
			for z := from.z; z <= to.z; z++ {
				if c[cell{x, y, z}] = color; color == 0 {
					delete(c, cell{x, y, z})
				}
			}
		}
	}
}

// pair fills a box and its mirror image on the other side of x = 0.
func (c clay) pair(color int32, from, to cell) {
	c.box(color, from, to)
	c.box(color, cell{-1 - to.x, from.y, from.z}, cell{-1 - from.x, to.y, to.z})
}

// four fills a box at each quarter turn round the middle.
func (c clay) four(color int32, from, to cell) {
	for range 4 {
		c.box(color, from, to)
		from, to = cell{-1 - to.z, from.y, from.x}, cell{-1 - from.z, to.y, to.x}
	}
}

// discs stacks one for each radius, round the middle, from a height up.
func (c clay) discs(color int32, y int, radii ...float64) {
	for i, radius := range radii {
		for x := -bedStuds / 2; x < bedStuds/2; x++ {
			for z := -bedStuds / 2; z < bedStuds/2; z++ {
				if math.Hypot(float64(x)+0.5, float64(z)+0.5) <= radius {
					c[cell{x, y + i, z}] = color
				}
			}
		}
	}
}

var errTooFewBricks = errors.New("too few bricks")

// lay makes the shape of the largest bricks that are held, on a base of plates whose middle is at a place.
func (c clay) lay(at wire.Vec3, ground int32, held func(bricks.Design) int) ([]lxfml.Brick, error) {
	m := mason{at: at, held: held, used: map[int32]int{}}
	base := clay{}
	base.box(ground, cell{-bedStuds / 2, 0, -bedStuds / 2}, cell{bedStuds/2 - 1, 0, bedStuds/2 - 1})
	if !m.fill(base, bricks.Plate) {
		return nil, errTooFewBricks
	}
	m.at.Y += bricks.PlateHeight
	if !m.fill(maps.Clone(c), bricks.Brick) {
		return nil, errTooFewBricks
	}
	return m.laid, nil
}

type mason struct {
	at   wire.Vec3
	held func(bricks.Design) int
	used map[int32]int
	laid []lxfml.Brick
}

// fill uses the shape up.
func (m *mason) fill(shape clay, kind bricks.Kind) bool {
	designs := slices.DeleteFunc(bricks.All(), func(d bricks.Design) bool { return d.Kind != kind })
	slices.SortStableFunc(designs, func(a, b bricks.Design) int { return cmp.Compare(b.X*b.Z, a.X*a.Z) })
	corners := slices.SortedFunc(maps.Keys(shape), func(a, b cell) int { return cmp.Or(a.y-b.y, a.z-b.z, a.x-b.x) })
	for _, corner := range corners {
		if shape[corner] != 0 && !slices.ContainsFunc(designs, func(d bricks.Design) bool {
			across := corner.y%2 == 1 // so that a course bridges the seams below
			return m.put(shape, corner, d, across) || m.put(shape, corner, d, !across)
		}) {
			return false
		}
	}
	return true
}

// put lays a brick from a corner towards +x and +z, if one is left and it fits.
func (m *mason) put(shape clay, corner cell, design bricks.Design, turned bool) bool {
	color, far := shape[corner], cell{corner.x + design.X - 1, corner.y, corner.z + design.Z - 1}
	if turned {
		far = cell{corner.x + design.Z - 1, corner.y, corner.z + design.X - 1}
	}
	for x := corner.x; x <= far.x; x++ {
		for z := corner.z; z <= far.z; z++ {
			if shape[cell{x, corner.y, z}] != color {
				return false
			}
		}
	}
	if m.used[design.ID] >= m.held(design) {
		return false
	}
	m.used[design.ID]++
	shape.box(0, corner, far)

	middle := func(index int) float32 { return (float32(index) + 0.5) * bricks.Stud }
	y, z := m.at.Y+float32(corner.y)*bricks.BrickHeight, m.at.Z+middle(far.z)
	place := lxfml.At(m.at.X+middle(corner.x), y, z)
	if turned {
		place = lxfml.Transformation{0, 0, -1, 0, 1, 0, 1, 0, 0, m.at.X + middle(far.x), y, z}
	}
	m.laid = append(m.laid, lxfml.NewBrick(design.ID, color, place))
	return true
}
