package templates

import "brickyard/plan"

// glazing says what the i-th edge of a straight outer wall of n is. Each is symmetric, so that storeys line up.
type glazing func(i, n int, facing heading) plan.EdgeKind

func where(open bool, kind plan.EdgeKind) plan.EdgeKind {
	if open {
		return kind
	}
	return plan.Wall
}

func fromEnd(i, n int) int { return min(i, n-1-i) }

func blind(int, int, heading) plan.EdgeKind { return plan.Wall }

func sparse(i, n int, _ heading) plan.EdgeKind {
	return where(fromEnd(i, n)%3 == 1 && (n%2 == 1 || fromEnd(i, n) != n/2-1 || n == 4), plan.Window)
}

func slits(i, n int, _ heading) plan.EdgeKind { return where(fromEnd(i, n)%2 == 1, plan.Slit) }

// spaced has more windows towards the street than elsewhere, where furniture needs the walls.
func spaced(i, n int, facing heading) plan.EdgeKind {
	if facing != south {
		return sparse(i, n, facing)
	}
	return where(n <= 2 || fromEnd(i, n)%2 == 1, plan.Window)
}

func paired(i, n int, facing heading) plan.EdgeKind {
	if facing == north {
		return sparse(i, n, facing)
	}
	return where(fromEnd(i, n)%3 != 0, plan.Window)
}

func shopfront(_, _ int, facing heading) plan.EdgeKind {
	return where(facing == south, plan.Window)
}

// wall is what stands on an edge.
type wall struct {
	kind plan.EdgeKind
	set  string
}

// walls finds what stands between every two spaces, and around them.
func (s *sketch) walls() map[edge]wall {
	walls := map[edge]wall{}
	for _, sp := range s.spaces {
		for _, at := range sp.area.spots(sp.storey) {
			for _, side := range headings {
				if s.touching(at, side) != sp {
					continue
				}
				w, its := s.boundary(sp, at, side)
				if !its {
					continue
				}
				if kind, ok := s.openings[at.edge(side)]; ok {
					w.kind = kind
				}
				if w.kind != plan.Wall && w.kind.Tall() && w.kind != "" && s.onCorner(at.edge(side)) {
					w.kind = plan.Wall
				}
				if w.kind != "" {
					walls[at.edge(side)] = w
				}
			}
		}
	}
	for _, foot := range s.chimneys {
		for storey, kind := range []plan.EdgeKind{plan.Wall, plan.Wall, plan.Low} {
			for _, side := range headings {
				walls[spot{storey, foot.x, foot.y}.edge(side)] = wall{kind, s.style.Tower}
			}
		}
	}
	for _, sp := range s.spaces {
		s.light(sp, walls)
	}
	return walls
}

// boundary is what a space puts on one side of its tile, or false if that is for its neighbour to say.
func (s *sketch) boundary(sp *space, at spot, side heading) (wall, bool) {
	other := s.beyond(at, side)
	switch {
	case other == sp:
		return wall{}, false
	case sp.open:
		return wall{sp.fence, sp.walls}, other == nil || other.open && fenceRank[sp.fence] > fenceRank[other.fence]
	case other != nil && !other.open:
		return wall{plan.Wall, s.style.Inner}, true
	case s.hidden(at, side):
		return wall{plan.Wall, sp.walls}, true
	}
	before, after := s.run(at, side, side.right().back()), s.run(at, side, side.right())
	return wall{sp.windows(before, before+1+after, side), sp.walls}, true
}

// Where two open spaces meet, the higher fence stands.
var fenceRank = map[plan.EdgeKind]int{plan.Low: 1, plan.Crenel: 2, plan.Arch: 3}

func (s *sketch) beyond(at spot, side heading) *space {
	return s.touching(at.step(side, 1), side.back())
}

// outer is whether a side of a tile is in a room's outer wall.
func (s *sketch) outer(at spot, side heading) bool {
	own, other := s.touching(at, side), s.beyond(at, side)
	return own != nil && !own.open && (other == nil || other.open)
}

// enclosed is whether walls or arches close a space in.
func (sp *space) enclosed() bool { return sp != nil && (!sp.open || sp.fence == plan.Arch) }

// tall is whether an edge has a wall that is a storey high.
func (s *sketch) tall(e edge) bool {
	one, other := s.touching(e.spot, e.side), s.beyond(e.spot, e.side)
	return one != other && (one.enclosed() || other.enclosed())
}

// onCorner is whether all that an edge meets at one end is a wall at a right angle. No opening can be there.
func (s *sketch) onCorner(e edge) bool {
	for _, along := range []heading{e.side.right(), e.side.right().back()} {
		straightOn := s.tall(e.step(along, 1).edge(e.side))
		if !straightOn && s.tall(e.edge(along)) != s.tall(e.step(e.side, 1).edge(along)) && !s.diagonalNear(e, along) {
			return true
		}
	}
	return false
}

// diagonalNear is whether a diagonal ends at one end of an edge.
func (s *sketch) diagonalNear(e edge, along heading) bool {
	for _, across := range []int{0, 1} {
		for _, on := range []int{0, 1} {
			// The point is a corner of this tile, and a diagonal joins the two corners beside the one that it cuts off.
			dx := along.dx*(1-2*on) + e.side.dx*(1-2*across)
			dy := along.dy*(1-2*on) + e.side.dy*(1-2*across)
			if cut, ok := s.cuts[e.step(e.side, across).step(along, on)]; ok && cut.dx*dx+cut.dy*dy == 0 {
				return true
			}
		}
	}
	return false
}

// run counts the edges by which an outer wall goes straight on.
func (s *sketch) run(at spot, side, along heading) int {
	n := 0
	for s.outer(at.step(along, n+1), side) {
		n++
	}
	return n
}

// hidden is whether a lower roof stands against a side of a tile. A mere canopy stays below the sills.
func (s *sketch) hidden(at spot, side heading) bool {
	out := at.step(side, 1)
	for _, r := range s.roofs {
		if r.storey == at.storey-1 && min(r.w, r.h) > 1 && r.with(rect{out.x, out.y, 1, 1}) == r.rect {
			return true
		}
	}
	return false
}

// light gives a window to a room that the rhythm of the walls has left dark.
func (s *sketch) light(sp *space, walls map[edge]wall) {
	if sp.open {
		return
	}
	var blank []edge
	spots := sp.area.spots(sp.storey)
	for _, side := range []heading{south, east, west, north} {
		var along []edge
		for _, at := range spots {
			if s.touching(at, side) != sp || s.beyond(at, side).enclosed() || s.hidden(at, side) || s.onCorner(at.edge(side)) {
				continue
			}
			if walls[at.edge(side)].kind != plan.Wall {
				return
			}
			along = append(along, at.edge(side))
		}
		if len(along) > len(blank) {
			blank = along
		}
	}
	if len(blank) > 0 {
		walls[blank[len(blank)/2]] = wall{plan.Window, sp.walls}
	}
}

// diagonal is what crosses a cut tile: a window where the room has any to the street.
func (sp *space) diagonal() plan.EdgeKind {
	switch {
	case sp.fence == plan.Arch:
		return plan.Window
	case sp.open:
		return sp.fence
	}
	return where(sp.windows(0, 1, south) == plan.Window, plan.Window)
}
