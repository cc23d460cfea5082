package templates

import "brickyard/plan"

// rect is w by h tiles whose north-west one is (x, y). A sketch's origin is anywhere, so both may be negative.
type rect struct{ x, y, w, h int }

// The strips inside a rectangle, n tiles thick, along each of its sides.

func (r rect) north(n int) rect { return rect{r.x, r.y, r.w, n} }
func (r rect) south(n int) rect { return rect{r.x, r.y + r.h - n, r.w, n} }
func (r rect) west(n int) rect  { return rect{r.x, r.y, n, r.h} }
func (r rect) east(n int) rect  { return rect{r.x + r.w - n, r.y, n, r.h} }

// The strips that adjoin it.

func (r rect) behind(n int) rect  { return rect{r.x, r.y - n, r.w, n} }
func (r rect) inFront(n int) rect { return rect{r.x, r.y + r.h, r.w, n} }
func (r rect) toWest(n int) rect  { return rect{r.x - n, r.y, n, r.h} }
func (r rect) toEast(n int) rect  { return rect{r.x + r.w, r.y, n, r.h} }

// middle is n columns, midway from west to east.
func (r rect) middle(n int) rect { return rect{r.x + (r.w-n)/2, r.y, n, r.h} }

// jettied reaches a tile further south.
func (r rect) jettied() rect { return rect{r.x, r.y, r.w, r.h + 1} }

// columns divides it from west to east into as many parts as can be at least n wide.
func (r rect) columns(n int) []rect {
	parts := make([]rect, max(1, r.w/n))
	for i := range parts {
		from, to := r.w*i/len(parts), r.w*(i+1)/len(parts)
		parts[i] = rect{r.x + from, r.y, to - from, r.h}
	}
	return parts
}

// with is the least rectangle that holds both.
func (r rect) with(o rect) rect {
	if r.w == 0 {
		return o
	}
	x, y := min(r.x, o.x), min(r.y, o.y)
	return rect{x, y, max(r.x+r.w, o.x+o.w) - x, max(r.y+r.h, o.y+o.h) - y}
}

func (r rect) spots(storey int) []spot {
	var all []spot
	for y := r.y; y < r.y+r.h; y++ {
		for x := r.x; x < r.x+r.w; x++ {
			all = append(all, spot{storey, x, y})
		}
	}
	return all
}

// spot is a tile of a storey.
type spot struct{ storey, x, y int }

// heading is a step of one tile.
type heading struct{ dx, dy int }

var (
	north, east, south, west = heading{0, -1}, heading{1, 0}, heading{0, 1}, heading{-1, 0}

	headings   = []heading{north, east, south, west}
	directions = map[heading]plan.Direction{north: plan.North, east: plan.East, south: plan.South, west: plan.West}
)

func (h heading) back() heading  { return heading{-h.dx, -h.dy} }
func (h heading) right() heading { return heading{-h.dy, h.dx} }

// A corner is a diagonal step.
var (
	northWest, northEast, southWest, southEast = heading{-1, -1}, heading{1, -1}, heading{-1, 1}, heading{1, 1}

	corners = map[heading]plan.Corner{northWest: plan.NorthWest, northEast: plan.NorthEast, southWest: plan.SouthWest, southEast: plan.SouthEast}
)

func (s spot) step(h heading, n int) spot { return spot{s.storey, s.x + h.dx*n, s.y + h.dy*n} }
func (s spot) above() spot                { return spot{s.storey + 1, s.x, s.y} }

// edge is the north or west side of a spot.
type edge struct {
	spot
	side heading
}

func (s spot) edge(side heading) edge {
	if side == south || side == east {
		return edge{s.step(side, 1), side.back()}
	}
	return edge{s, side}
}
