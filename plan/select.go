package plan

import "slices"

// region is the tiles, or halves of them, that a stroke is meant for.
type region struct {
	bounds area
	part   func(Tile) quarters
}

func (a area) region() region {
	return region{a, func(t Tile) quarters {
		if a.has(t) {
			return whole
		}
		return 0
	}}
}

func (r region) tiles(yield func(Tile) bool) {
	for t := range r.bounds.tiles {
		if r.part(t) != 0 && !yield(t) {
			return
		}
	}
}

// sides is how many of a wall's two faces look into the region. Of anything else it is 2 if it is there at all.
func (r region) sides(en entry) (n int) {
	switch en.layer {
	case NorthLayer, WestLayer:
		side := Direction(en.layer)
		if r.part(en.area.Tile)&side.quarter() != 0 {
			n++
		}
		if r.part(en.area.Step(side, 1))&side.Opposite().quarter() != 0 {
			n++
		}
		return n
	case DiagonalLayer:
		if r.part(en.area.Tile).missing() != "" {
			return 1
		}
	}
	for t := range en.area.within(r.bounds).tiles {
		if r.part(t) != 0 {
			return 2
		}
	}
	return 0
}

// room is the one under the stroke's first tile.
func (e *edit) room() (region, error) {
	l, storey := e.was, e.Storey
	id := l.roomAt(storey, e.From, e.Side)
	if id == outside {
		return region{}, refuse("from", "is in no room")
	}
	r := region{single(e.From), func(t Tile) quarters { return l.at(storey, t).partIn(id) }}
	for t := range l.bounds.tiles {
		if r.part(t) != 0 {
			r.bounds = r.bounds.union(single(t))
		}
	}
	return r, nil
}

// region is the rectangle dragged out, or the whole room.
func (e *edit) region() (region, error) {
	if e.Whole {
		return e.room()
	}
	return e.drag.region(), nil
}

func (en entry) isWall() bool { return en.kind != "" }

// sideRun is the edges on the stroke's side of the tiles that it covers, or with Whole the straight wall they are in.
func (e *edit) sideRun() (edges []Edge) {
	along, drag := e.Side.Turn(1), e.drag
	if e.Whole {
		drag = single(e.From)
		for _, way := range [...]Direction{along, along.Opposite()} {
			for t := e.From; e.was.edge(e.Storey, t, e.Side) != nil; t = t.Step(way, 1) {
				drag = drag.union(single(t))
			}
		}
	}
	for t := range drag.tiles {
		at, side := EdgeAt(t, e.Side)
		edges = append(edges, Edge{Tile: at, Side: side})
	}
	return edges
}

// among selects the entries of a storey that are in the places of these.
func among(storey int, edges []Edge, diagonals []Diagonal) func(entry) bool {
	places := map[PieceID]bool{}
	for _, edge := range edges {
		places[PieceID{storey, Layer(edge.Side), edge.Tile}] = true
	}
	for _, d := range diagonals {
		places[PieceID{storey, DiagonalLayer, d.Tile}] = true
	}
	return func(en entry) bool { return places[PieceID{en.storey, en.layer, en.area.Tile}] }
}

// topmostFirst is the order in which a click finds what is on a tile.
var topmostFirst = []Layer{FurnitureLayer, ChestLayer, StairLayer, DiagonalLayer, FloorLayer, RoofLayer, FootingLayer}

// under is what a click is on: the edge on its side, what is in its layer, or else the first of these layers to have anything.
func (e *edit) under(layers []Layer) (found entry, err error) {
	at := e.From
	if e.Side != "" {
		var side Direction
		at, side = EdgeAt(at, e.Side)
		layers = []Layer{Layer(side)}
	} else if e.Layer != "" {
		layers = []Layer{e.Layer}
	}
	best := len(layers)
	e.was.plan.entries(e.rules.Catalog, func(en entry) {
		if en.storey != e.Storey || en.area.Tile != at && !en.area.has(at) {
			return
		}
		if rank := slices.Index(layers, en.layer); rank >= 0 && rank < best {
			best, found = rank, en
		}
	})
	if best == len(layers) {
		return found, refuse("from", "there is nothing here")
	}
	return found, nil
}

// erase removes the entries that a test selects.
func (p *Plan) erase(c *Catalog, selected func(entry) bool) {
	var doomed []bool // in the order of entries
	p.entries(c, func(en entry) { doomed = append(doomed, selected(en)) })
	p.Foundation = sieve(p.Foundation, &doomed)
	for i := range p.Storeys {
		s := &p.Storeys[i]
		s.Floors = sieve(s.Floors, &doomed)
		s.Edges = sieve(s.Edges, &doomed)
		s.Diagonals = sieve(s.Diagonals, &doomed)
	}
	p.Stairs = sieve(p.Stairs, &doomed)
	p.Roofs = sieve(p.Roofs, &doomed)
	p.Furniture = sieve(p.Furniture, &doomed)
	if p.Chest != nil && doomed[0] {
		p.Chest = nil
	}
}

// sieve uses up one verdict for each element.
func sieve[T any](list []T, doomed *[]bool) []T {
	kept := list[:0]
	for i, element := range list {
		if !(*doomed)[i] {
			kept = append(kept, element)
		}
	}
	*doomed = (*doomed)[len(list):]
	return kept
}

func (e *edit) erase(storey int, selected func(entry) bool) {
	e.plan.erase(e.rules.Catalog, func(en entry) bool { return en.storey == storey && selected(en) })
}

// removing is the remove form of a tool that fills those layers.
func removing(layers ...Layer) func(*edit) error {
	return func(e *edit) error {
		r, err := e.region()
		if err == nil {
			e.erase(e.Storey, func(en entry) bool { return slices.Contains(layers, en.layer) && r.sides(en) > 0 })
		}
		return err
	}
}
