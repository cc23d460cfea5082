package masonry

import (
	"iter"
	"slices"

	"brickyard/formats/bricks"
	"brickyard/formats/lxfml"
	"brickyard/plan"
)

// cell is a stud of the ground.
type cell struct{ x, z int }

func (c cell) plus(x, z int) cell { return cell{c.x + x, c.z + z} }

func (c cell) step(d plan.Direction, n int) cell {
	t := plan.Tile{X: c.x, Y: c.z}.Step(d, n)
	return cell{t.X, t.Y}
}

// postOf is the north-west stud of a tile.
func postOf(t plan.Tile) cell { return cell{t.X * tileStuds, t.Y * tileStuds} }

// rect is w studs eastwards and d southwards.
type rect struct {
	cell
	w, d int
}

func spanning(a, b cell) rect {
	low := cell{min(a.x, b.x), min(a.z, b.z)}
	return rect{low, max(a.x, b.x) - low.x + 1, max(a.z, b.z) - low.z + 1}
}

func (r rect) cells(yield func(cell) bool) {
	for z := range r.d {
		for x := range r.w {
			if !yield(r.plus(x, z)) {
				return
			}
		}
	}
}

// block is a design in a place, y plates up. A slope falls the way it faces; facing south, a design is unturned.
type block struct {
	design bricks.Design
	rect
	y      int
	facing plan.Direction
}

type shape struct {
	kind bricks.Kind
	x, z int
}

var designs = func() map[shape]bricks.Design {
	byShape := map[shape]bricks.Design{}
	for _, d := range bricks.All() {
		byShape[shape{d.Kind, d.X, d.Z}] = d
	}
	return byShape
}()

// facingBlock finds the design of a kind that fills a rectangle when it faces that way.
func facingBlock(kind bricks.Kind, r rect, y int, facing plan.Direction) (block, bool) {
	wanted := shape{kind, r.w, r.d}
	if facing == plan.East || facing == plan.West {
		wanted.x, wanted.z = r.d, r.w
	}
	design, ok := designs[wanted]
	return block{design, r, y, facing}, ok
}

// plainBlock is for the kinds that look the same from both sides.
func plainBlock(kind bricks.Kind, r rect, y int) (block, bool) {
	if r.d > r.w {
		return facingBlock(kind, r, y, plan.East)
	}
	return facingBlock(kind, r, y, plan.South)
}

var rotations = map[plan.Direction]lxfml.Transformation{
	plan.South: {1, 0, 0, 0, 1, 0, 0, 0, 1},
	plan.East:  {0, 0, -1, 0, 1, 0, 1, 0, 0},
	plan.North: {-1, 0, 0, 0, 1, 0, 0, 0, -1},
	plan.West:  {0, 0, 1, 0, 1, 0, -1, 0, 0},
}

func (b block) place() lxfml.Transformation {
	place := rotations[b.facing]
	low, high := b.design.Box()
	low, high = place.Apply(low), place.Apply(high)
	origin := b.cell // the corner stud that the design extends from
	if low[0]+high[0] < 0 {
		origin.x += b.w - 1
	}
	if low[2]+high[2] < 0 {
		origin.z += b.d - 1
	}
	place[9] = float32((float64(origin.x) + 0.5) * bricks.Stud)
	place[10] = float32(float64(b.y) * bricks.PlateHeight)
	place[11] = float32((float64(origin.z) + 0.5) * bricks.Stud)
	return place
}

// kiln makes bricks in batches, since each would otherwise take three allocations.
type kiln []struct {
	part     [1]lxfml.Part
	material [1]int32
	bone     [1]lxfml.Transformation
}

func (k *kiln) brick(b block, material int32) lxfml.Brick {
	if len(*k) == 0 {
		*k = make(kiln, 128)
	}
	made := &(*k)[0]
	*k = (*k)[1:]
	made.material[0], made.bone[0] = material, b.place()
	made.part[0] = lxfml.Part{Design: b.design.ID, Materials: made.material[:], Bones: made.bone[:]}
	return lxfml.Brick{Design: b.design.ID, Parts: made.part[:]}
}

// column has a bit for each plate of height. The highest roof ends below 128.
type column [2]uint64

func heights(y, plates int) column {
	below := func(h int) uint64 { return 1<<max(h, 0) - 1 } // all ones from 64 up
	return column{below(y+plates) &^ below(y), below(y+plates-64) &^ below(y-64)}
}

const (
	patchShift = 4
	patchStuds = 1 << patchShift
)

// field has a value for every stud, in square patches that are made when first asked for.
type field[T any] struct {
	patches map[cell]*[patchStuds * patchStuds]T
	// near spares most look-ups the map: neighbouring patches never share a place in it.
	near [8][8]struct {
		key   cell
		patch *[patchStuds * patchStuds]T
	}
}

func (f *field[T]) at(c cell) *T {
	key := cell{c.x >> patchShift, c.z >> patchShift}
	near := &f.near[key.z&7][key.x&7]
	if near.patch == nil || near.key != key {
		near.key, near.patch = key, f.patch(key)
	}
	return &near.patch[c.z&(patchStuds-1)*patchStuds+c.x&(patchStuds-1)]
}

func (f *field[T]) patch(key cell) *[patchStuds * patchStuds]T {
	if f.patches == nil {
		f.patches = map[cell]*[patchStuds * patchStuds]T{}
	}
	if f.patches[key] == nil {
		f.patches[key] = new([patchStuds * patchStuds]T)
	}
	return f.patches[key]
}

// space is what bricks have taken.
type space struct{ columns field[column] }

func (s *space) free(r rect, y, plates int) bool {
	wanted := heights(y, plates)
	for c := range r.cells {
		if taken := s.columns.at(c); taken[0]&wanted[0]|taken[1]&wanted[1] != 0 {
			return false
		}
	}
	return true
}

// take reports whether the block's box was free.
func (s *space) take(b block) bool {
	if !s.free(b.rect, b.y, b.design.H) {
		return false
	}
	wanted := heights(b.y, b.design.H)
	for c := range b.cells {
		taken := s.columns.at(c)
		taken[0], taken[1] = taken[0]|wanted[0], taken[1]|wanted[1]
	}
	return true
}

// site is a house that is being built. Every brick goes through lay, so no two overlap.
type site struct {
	*Catalog
	space
	kiln    kiln
	pieces  []Piece
	lowered map[plan.PieceID]bool
}

func newSite(c *Catalog, pieces []plan.Piece, lowered map[plan.PieceID]bool) *site {
	s := &site{Catalog: c, pieces: make([]Piece, len(pieces)), lowered: lowered}
	for i, piece := range pieces {
		s.pieces[i].Piece = piece
	}
	return s
}

const anyStorey = -1

// on runs through the pieces of some layers, with their indexes.
func (s *site) on(storey int, layers ...plan.Layer) iter.Seq2[int, *Piece] {
	return func(yield func(int, *Piece) bool) {
		for i := range s.pieces {
			p := &s.pieces[i]
			if (storey == anyStorey || p.Storey == storey) && slices.Contains(layers, p.Layer) && !yield(i, p) {
				return
			}
		}
	}
}

func (s *site) lay(owner int, b block, p paint) bool {
	if !s.take(b) {
		return false
	}
	s.pieces[owner].Bricks = append(s.pieces[owner].Bricks, s.kiln.brick(b, p.at(b.cell, b.y)))
	return true
}

// layPlain also fails if there is no such design.
func (s *site) layPlain(owner int, kind bricks.Kind, r rect, y int, p paint) bool {
	b, ok := plainBlock(kind, r, y)
	return ok && s.lay(owner, b, p)
}
