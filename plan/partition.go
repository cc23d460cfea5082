package plan

// partition cuts a shape into the fewest rectangles.
//
// Every concave corner needs a cut, and each cut adds a rectangle, so the best partition has as many cuts as
// possible that serve two corners at once. Those are the chords, straight lines from one concave corner to another.
// Only a horizontal and a vertical chord can meet, so the largest set of which no two meet follows from a maximum
// bipartite matching, by König's theorem. The corners that remain get a cut each.
func partition(bounds area, has func(Tile) bool) []area {
	s := shape{bounds, make([]bool, bounds.w*bounds.h), map[Edge]bool{}}
	for t := range bounds.tiles {
		s.tiles[s.index(t)] = has(t)
	}
	var concave []Tile
	for point := range bounds.tiles {
		if s.around(point) == 3 {
			concave = append(concave, point)
		}
	}
	for _, chord := range independent(s.chords(concave, East), s.chords(concave, South)) {
		s.cut(chord.from, chord.way)
	}
	for _, point := range concave {
		if s.isCutAt(point) {
			continue
		}
		if s.inner(point, East) {
			s.cut(point, East)
		} else {
			s.cut(point, West)
		}
	}
	return s.rectangles()
}

// shape is a set of tiles. A point is named as the tile south-east of it.
type shape struct {
	bounds area
	tiles  []bool
	cuts   map[Edge]bool
}

func (s shape) index(t Tile) int { return (t.Y-s.bounds.Y)*s.bounds.w + t.X - s.bounds.X }
func (s shape) has(t Tile) bool  { return s.bounds.has(t) && s.tiles[s.index(t)] }

// around is how many of the four tiles at a point it has.
func (s shape) around(point Tile) (n int) {
	for t := range between(point, Tile{point.X - 1, point.Y - 1}).tiles {
		if s.has(t) {
			n++
		}
	}
	return n
}

// edgeFrom is the edge that leads from a point to the next.
func edgeFrom(point Tile, way Direction) Edge {
	if way == North || way == West {
		point = point.Step(way, 1)
	}
	if way == East || way == West {
		return Edge{Tile: point, Side: North}
	}
	return Edge{Tile: point, Side: West}
}

// inner reports whether the edge from a point has the shape on both sides.
func (s shape) inner(point Tile, way Direction) bool {
	e := edgeFrom(point, way)
	return s.has(e.Tile) && s.has(e.Step(e.Side, 1))
}

func (s shape) isCutAt(point Tile) bool {
	for _, way := range Directions {
		if s.cuts[edgeFrom(point, way)] {
			return true
		}
	}
	return false
}

// cut runs from a point until it meets the outline or another cut.
func (s shape) cut(point Tile, way Direction) {
	for met := false; !met && s.inner(point, way); {
		next := point.Step(way, 1)
		met = s.isCutAt(next)
		s.cuts[edgeFrom(point, way)] = true
		point = next
	}
}

type chord struct {
	from, to Tile
	way      Direction
}

func (s shape) chords(concave []Tile, way Direction) (chords []chord) {
	for _, from := range concave {
		to := from
		for s.inner(to, way) {
			to = to.Step(way, 1)
		}
		if to != from && s.around(to) == 3 {
			chords = append(chords, chord{from, to, way})
		}
	}
	return chords
}

// independent is a largest set of chords of which no two cross or share an end.
func independent(across, down []chord) (chosen []chord) {
	meets := make([][]int, len(across))
	for i, a := range across {
		for j, d := range down {
			if a.from.X <= d.from.X && d.from.X <= a.to.X && d.from.Y <= a.from.Y && a.from.Y <= d.to.Y {
				meets[i] = append(meets[i], j)
			}
		}
	}
	partner := make([]int, len(down))
	for j := range partner {
		partner[j] = -1
	}
	seenAcross, seenDown := make([]bool, len(across)), make([]bool, len(down))
	var augment func(i int) bool
	augment = func(i int) bool {
		seenAcross[i] = true
		for _, j := range meets[i] {
			if seenDown[j] {
				continue
			}
			if seenDown[j] = true; partner[j] < 0 || augment(partner[j]) {
				partner[j] = i
				return true
			}
		}
		return false
	}
	var unmatched []int
	for i := range across {
		if clear(seenDown); !augment(i) {
			unmatched = append(unmatched, i)
		}
	}
	// The matching is now largest, so these searches fail, and mark what alternating paths reach.
	clear(seenAcross)
	clear(seenDown)
	for _, i := range unmatched {
		augment(i)
	}
	for i, a := range across {
		if seenAcross[i] {
			chosen = append(chosen, a)
		}
	}
	for j, d := range down {
		if !seenDown[j] {
			chosen = append(chosen, d)
		}
	}
	return chosen
}

// rectangles are the parts between the cuts, once none has a concave corner.
func (s shape) rectangles() (parts []area) {
	joined := func(t Tile, side Direction) bool {
		return s.has(t) && s.has(t.Step(side, 1)) && !s.cuts[Edge{Tile: t, Side: side}]
	}
	for t := range s.bounds.tiles {
		if !s.has(t) || joined(t, North) || joined(t, West) {
			continue
		}
		part := single(t)
		for joined(t.Step(East, part.w), West) {
			part.w++
		}
		for joined(t.Step(South, part.h), North) {
			part.h++
		}
		parts = append(parts, part)
	}
	return parts
}
