package plan

import (
	"cmp"
	"fmt"
	"slices"
)

// Directions are the four, clockwise from north.
var Directions = [4]Direction{North, East, South, West}

var (
	corners       = []Corner{NorthWest, NorthEast, SouthEast, SouthWest} // clockwise
	slants        = []Slant{Rising, Falling}
	edgeSides     = []Direction{North, West}
	edgeKinds     = []EdgeKind{Wall, Window, Slit, Door, Arch, Low, Crenel}
	diagonalKinds = []EdgeKind{Wall, Window, Low, Crenel}
)

// Turn is the direction after so many quarter turns clockwise.
func (d Direction) Turn(quarters int) Direction {
	return Directions[(slices.Index(Directions[:], d)+quarters)&3]
}

// Opposite is the direction after half a turn.
func (d Direction) Opposite() Direction { return d.Turn(2) }

// Opposite is the corner across the tile.
func (c Corner) Opposite() Corner { return c.turn(2) }

func (c Corner) turn(quarters int) Corner {
	if c == "" {
		return ""
	}
	return corners[(slices.Index(corners, c)+quarters)&3]
}

// Slant is that of the diagonal which cuts this corner off.
func (c Corner) Slant() Slant {
	if c == NorthWest || c == SouthEast {
		return Rising
	}
	return Falling
}

// halves are the corners on either side of the diagonal, the northern first.
func (s Slant) halves() (Corner, Corner) {
	if s == Rising {
		return NorthWest, SouthEast
	}
	return NorthEast, SouthWest
}

// Step is the tile n tiles away.
func (t Tile) Step(d Direction, n int) Tile {
	switch d {
	case North:
		t.Y -= n
	case East:
		t.X += n
	case South:
		t.Y += n
	case West:
		t.X -= n
	}
	return t
}

// EdgeAt names any side of a tile as a plan does: as the north or the west side of it or its neighbour.
func EdgeAt(t Tile, side Direction) (Tile, Direction) {
	if side == South || side == East {
		return t.Step(side, 1), side.Opposite()
	}
	return t, side
}

func compareTiles(a, b Tile) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }

func (t Tile) text() string { return fmt.Sprintf("(%d, %d)", t.X, t.Y) }

// Tall reports whether it is a whole storey high, and so closes a room.
func (k EdgeKind) Tall() bool { return k != Low && k != Crenel }

// Passable reports whether one can walk through it.
func (k EdgeKind) Passable() bool { return k == Door || k == Arch }

func (k EdgeKind) isOpening() bool { return k != Wall && k.Tall() }

// ends are the two points of the grid that it joins. A point is named as the tile south-east of it.
func (e Edge) ends() [2]Tile {
	if e.Side == North {
		return [2]Tile{e.Tile, e.Step(East, 1)}
	}
	return [2]Tile{e.Tile, e.Step(South, 1)}
}

func (d Diagonal) ends() [2]Tile {
	if d.Slant == Rising {
		return [2]Tile{d.Step(South, 1), d.Step(East, 1)}
	}
	return [2]Tile{d.Tile, {d.X + 1, d.Y + 1}}
}

// Tiles are those that it covers, from the bottom up.
func (s Stair) Tiles() []Tile {
	tiles := make([]Tile, StairLength)
	for i := range tiles {
		tiles[i] = s.Step(s.Rises, i)
	}
	return tiles
}

// Approach is the tile before its bottom step.
func (s Stair) Approach() Tile { return s.Step(s.Rises, -1) }

// Landing is the tile beyond its top step, on the next storey.
func (s Stair) Landing() Tile { return s.Step(s.Rises, StairLength) }

func (s Stair) area() area { return between(s.Tile, s.Step(s.Rises, StairLength-1)) }

func (r Roof) area() area { return area{r.Tile, r.W, r.H} }

// furniture gives a single blocking tile for an item that the catalog has lost.
func (c *Catalog) furniture(item string) FurnitureKind {
	if c != nil {
		if kind, ok := c.Furniture[item]; ok {
			return kind
		}
	}
	return FurnitureKind{Title: item, W: 1, H: 1, Blocks: true}
}

// Size is how many tiles it covers from west to east and from north to south, as it is turned.
func (f Furniture) Size(c *Catalog) (w, h int) {
	kind := c.furniture(f.Item)
	if f.Facing == East || f.Facing == West {
		return kind.H, kind.W
	}
	return kind.W, kind.H
}

// Tiles are those that it covers.
func (f Furniture) Tiles(c *Catalog) []Tile { return slices.Collect(f.area(c).tiles) }

func (f Furniture) area(c *Catalog) area {
	w, h := f.Size(c)
	return area{f.Tile, w, h}
}

// quarters is a part of a tile, as a set of the four triangles that its two diagonals cut it into.
// Each triangle is named for the side that it lies along, so it is a set of sides too.
type quarters uint8

const whole quarters = 0b1111

func (d Direction) quarter() quarters {
	switch d {
	case North:
		return 1
	case East:
		return 2
	case South:
		return 4
	}
	return 8
}

// half is the part of a tile at that corner, and nothing for no corner.
func (c Corner) half() quarters {
	switch c {
	case NorthEast:
		return 0b0011
	case SouthEast:
		return 0b0110
	case SouthWest:
		return 0b1100
	case NorthWest:
		return 0b1001
	}
	return 0
}

// missing is the corner whose half is not part of it, if it is a half.
func (q quarters) missing() Corner {
	for _, corner := range corners {
		if q == whole&^corner.half() {
			return corner
		}
	}
	return ""
}
