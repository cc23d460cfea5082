package templates

import (
	"errors"
	"slices"

	"brickyard/plan"
)

// flight is a stair that has found its place.
type flight struct {
	bottom spot
	rises  heading
}

// ways are the stairs and inner doors of a sketch.
type ways struct {
	*sketch
	placed []flight
	solid  map[spot]bool // steps and stairwells
	clear  map[spot]bool // before doors, and at the ends of stairs
}

// connect places the stairs, and then doors until every room and terrace can be reached.
func (s *sketch) connect() (*ways, error) {
	w := &ways{sketch: s, solid: map[spot]bool{}, clear: map[spot]bool{}}
	for e, kind := range s.openings {
		if kind == plan.Door || kind == plan.Arch || kind == "" {
			w.clear[e.spot], w.clear[e.step(e.side, 1)] = true, true
		}
	}
	for _, pair := range s.flights {
		if !w.placeStair(pair[0], pair[1]) {
			return nil, errors.New("it has no place for a stair")
		}
	}
	return w, w.placeDoors()
}

// placeStair takes the best place that cuts no floor off.
func (w *ways) placeStair(from, to *space) bool {
	type candidate struct {
		flight
		merit int
	}
	var candidates []candidate
	for _, at := range w.spots(from) {
		for _, rises := range headings {
			if f := (flight{at, rises}); w.fits(f, from, to) {
				candidates = append(candidates, candidate{f, w.merit(f, from, to)*8 + w.roll(8)})
			}
		}
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return b.merit - a.merit })
	for _, c := range candidates {
		w.mark(c.flight, true)
		if w.inOnePiece(from) && w.inOnePiece(to) {
			w.clear[c.approach()], w.clear[c.landing()] = true, true
			w.placed = append(w.placed, c.flight)
			return true
		}
		w.mark(c.flight, false)
	}
	return false
}

func (f flight) approach() spot { return f.bottom.step(f.rises, -1) }
func (f flight) landing() spot  { return f.bottom.step(f.rises, plan.StairLength).above() }

func (w *ways) fits(f flight, from, to *space) bool {
	free := func(at spot, in *space) bool { return w.whole(at) == in && !w.solid[at] }
	for i := range plan.StairLength {
		at := f.bottom.step(f.rises, i)
		if !free(at, from) || !free(at.above(), to) || w.clear[at] || w.clear[at.above()] {
			return false
		}
	}
	return free(f.approach(), from) && free(f.landing(), to)
}

// merit is highest for a stair along an outer wall away from the street, where it takes no wall that a door needs.
func (w *ways) merit(f flight, from, to *space) int {
	merit := 0
	for i := range plan.StairLength {
		at := f.bottom.step(f.rises, i)
		for _, side := range []heading{f.rises.right(), f.rises.right().back()} {
			for _, level := range []struct {
				spot
				*space
			}{{at, from}, {at.above(), to}} {
				switch next := level.step(side, 1); {
				case w.tiles[next] != nil && w.tiles[next].open && next.storey > 0:
					merit -= 4
				case w.tiles[next] == nil && side != south:
					merit += 3
				case w.whole(next) != level.space || w.solid[next]:
					merit++
				}
			}
		}
	}
	return merit
}

func (w *ways) mark(f flight, solid bool) {
	for i := range plan.StairLength {
		at := f.bottom.step(f.rises, i)
		w.solid[at], w.solid[at.above()] = solid, solid
	}
}

func (w *ways) floor(sp *space) []spot {
	return slices.DeleteFunc(w.spots(sp), func(at spot) bool { return w.solid[at] })
}

// inOnePiece is whether one can walk all over a space, its half tiles included.
func (w *ways) inOnePiece(sp *space) bool {
	floor := slices.DeleteFunc(sp.area.spots(sp.storey), func(at spot) bool { return w.tiles[at] != sp || w.solid[at] })
	seen := map[spot]bool{floor[0]: true}
	for queue := []spot{floor[0]}; len(queue) > 0; queue = queue[1:] {
		for _, side := range headings {
			if next := queue[0].step(side, 1); w.beyond(queue[0], side) == sp && !w.solid[next] && !seen[next] {
				seen[next] = true
				queue = append(queue, next)
			}
		}
	}
	return len(seen) == len(floor)
}

// privacy is how loath one is to pass through a space on the way to another.
func (sp *space) privacy() int {
	if sp.open {
		return 5
	}
	return privacies[sp.purpose]
}

var privacies = map[string]int{"living": 1, "taproom": 1, "shop": 1, "workshop": 1, "kitchen": 2, "store": 2, "forge": 2, "study": 3, "bedroom": 4}

// doorway is a wall that two spaces share.
type doorway struct {
	from, to *space
	edges    []edge
}

func (w *ways) placeDoors() error {
	doorways := w.doorways()
	reached := map[*space]bool{w.entrance: true}
	for {
		for range w.flights { // they are in any order
			for _, pair := range w.flights {
				reached[pair[1]] = reached[pair[1]] || reached[pair[0]]
			}
		}
		var best *doorway
		for _, d := range doorways {
			if reached[d.from] && !reached[d.to] && (best == nil || d.from.privacy() < best.from.privacy()) {
				best = d
			}
		}
		if best == nil {
			break
		}
		w.hang(best)
		reached[best.to] = true
	}
	for _, sp := range w.spaces {
		if !reached[sp] && (!sp.open || sp.storey > 0) && len(w.floor(sp)) > 0 {
			return errors.New("it has a room with no place for a door")
		}
	}
	return nil
}

// doorways lists the walls that rooms and terraces share.
func (w *ways) doorways() []*doorway {
	var all []*doorway
	for _, from := range w.spaces {
		if from.open && from.storey == 0 {
			continue
		}
		shared := map[*space]*doorway{}
		for _, at := range w.floor(from) {
			for _, side := range headings {
				next := at.step(side, 1)
				to := w.whole(next)
				if to == nil || to == from || w.solid[next] || to.open && to.storey == 0 || w.onCorner(at.edge(side)) {
					continue
				}
				if shared[to] == nil {
					shared[to] = &doorway{from: from, to: to}
					all = append(all, shared[to])
				}
				shared[to].edges = append(shared[to].edges, at.edge(side))
			}
		}
	}
	return all
}

// hang puts a door in a wall that has no opening yet. It goes at one end of a short wall, to leave room for a bed.
func (w *ways) hang(d *doorway) {
	if slices.ContainsFunc(d.edges, func(e edge) bool { _, ok := w.openings[e]; return ok }) {
		return
	}
	place, kind := len(d.edges)/2, plan.Door
	switch {
	case d.to.open:
	case d.to.purpose == "bedroom" && len(d.edges) <= 3:
		place = len(d.edges) - 1
	case d.from.privacy() <= 1 && d.to.privacy() <= 1:
		kind = plan.Arch
	}
	w.openings[d.edges[place]] = kind
}
