package plan

// area is a rectangle of tiles.
type area struct {
	Tile
	w, h int
}

func single(t Tile) area { return area{t, 1, 1} }

// between is the rectangle with these two tiles at opposite corners.
func between(a, b Tile) area {
	first := Tile{min(a.X, b.X), min(a.Y, b.Y)}
	return area{first, max(a.X, b.X) - first.X + 1, max(a.Y, b.Y) - first.Y + 1}
}

func (a area) last() Tile { return Tile{a.X + a.w - 1, a.Y + a.h - 1} }

func (a area) has(t Tile) bool { return t.X >= a.X && t.Y >= a.Y && t.X < a.X+a.w && t.Y < a.Y+a.h }

// holds reports whether all of b is in it. An edge's area is a line, with no width or no height.
func (a area) holds(b area) bool {
	return b.X >= a.X && b.Y >= a.Y && b.X <= a.X+a.w-b.w && b.Y <= a.Y+a.h-b.h
}

func (a area) overlaps(b area) bool {
	return a.X < b.X+b.w && b.X < a.X+a.w && a.Y < b.Y+b.h && b.Y < a.Y+a.h
}

func (a area) union(b area) area {
	first := Tile{min(a.X, b.X), min(a.Y, b.Y)}
	return area{first, max(a.X+a.w, b.X+b.w) - first.X, max(a.Y+a.h, b.Y+b.h) - first.Y}
}

func (a area) within(b area) area {
	first := Tile{max(a.X, b.X), max(a.Y, b.Y)}
	return area{first, max(0, min(a.X+a.w, b.X+b.w)-first.X), max(0, min(a.Y+a.h, b.Y+b.h)-first.Y)}
}

func (a area) grown(by int) area { return area{Tile{a.X - by, a.Y - by}, a.w + 2*by, a.h + 2*by} }

// tiles runs through it row by row.
func (a area) tiles(yield func(Tile) bool) {
	for y := range a.h {
		for x := range a.w {
			if !yield(Tile{a.X + x, a.Y + y}) {
				return
			}
		}
	}
}

func (e Edge) area() area {
	if e.Side == North {
		return area{e.Tile, 1, 0}
	}
	return area{e.Tile, 0, 1}
}
