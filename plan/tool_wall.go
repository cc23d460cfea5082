package plan

import (
	"cmp"
	"slices"
)

// line is the walls from one point of the grid to another, snapped to the nearest of the eight directions.
func line(from, to Tile) (edges []Edge, diagonals []Diagonal) {
	dx, dy := to.X-from.X, to.Y-from.Y
	w, h := max(dx, -dx), max(dy, -dy)
	step, length := Tile{cmp.Compare(dx, 0), cmp.Compare(dy, 0)}, min(w, h)
	if w >= 2*h {
		step.Y, length = 0, w
	} else if h >= 2*w {
		step.X, length = 0, h
	}
	for i := range length {
		t := Tile{from.X + i*step.X + min(step.X, 0), from.Y + i*step.Y + min(step.Y, 0)}
		switch {
		case step.Y == 0:
			edges = append(edges, Edge{Tile: t, Side: North})
		case step.X == 0:
			edges = append(edges, Edge{Tile: t, Side: West})
		case step.X == step.Y:
			diagonals = append(diagonals, Diagonal{Tile: t, Slant: Falling})
		default:
			diagonals = append(diagonals, Diagonal{Tile: t, Slant: Rising})
		}
	}
	return edges, diagonals
}

// wallPlaces is where a stroke of the wall tool goes: along a side of tiles, around a room, or from point to point.
func (e *edit) wallPlaces() (edges []Edge, diagonals []Diagonal, err error) {
	switch {
	case e.Side != "":
		return e.sideRun(), nil, nil
	case !e.Whole:
		edges, diagonals = line(e.From, *e.To)
		return edges, diagonals, nil
	}
	r, err := e.room()
	if err != nil {
		return nil, nil, err
	}
	storey := e.was.plan.storey(e.Storey)
	e.was.plan.entries(nil, func(en entry) {
		switch {
		case en.storey != e.Storey || r.sides(en) != 1 || !en.isWall():
		case en.layer == DiagonalLayer:
			diagonals = append(diagonals, storey.Diagonals[en.index])
		default:
			edges = append(edges, storey.Edges[en.index])
		}
	})
	return edges, diagonals, nil
}

// placeWalls keeps the doors and windows that a full wall is drawn over.
func (e *edit) placeWalls() error {
	kind := cmp.Or(e.Kind, Wall)
	edges, diagonals, err := e.wallPlaces()
	if err := firstError(err, optional("kind", kind, []EdgeKind{Wall, Low, Crenel}), e.wallSets(kind)); err != nil {
		return err
	}
	s := e.plan.Storey(e.Storey)
	for _, edge := range edges {
		if err := e.onLot(e.Storey, edge.area()); err != nil {
			return err
		}
		edge.Kind, edge.Set, edge.Inside = kind, e.Set, e.Inside
		if old := e.was.edge(e.Storey, edge.Tile, edge.Side); old != nil && old.Kind.plain() == kind {
			edge.Kind, edge.Front = old.Kind, old.Front
		}
		s.Edges = append(s.Edges, edge)
	}
	for _, d := range diagonals {
		if err := e.onLot(e.Storey, single(d.Tile)); err != nil {
			return err
		}
		d.Kind, d.Set = kind, e.Set
		if old := e.was.at(e.Storey, d.Tile).diagonal; old != nil && old.Slant == d.Slant && old.Kind.plain() == kind {
			d.Kind = old.Kind
		}
		s.Diagonals = append(s.Diagonals, d)
	}
	return nil
}

func (e *edit) removeWalls() error {
	edges, diagonals, err := e.wallPlaces()
	diagonals = slices.DeleteFunc(diagonals, func(d Diagonal) bool {
		old := e.was.at(e.Storey, d.Tile).diagonal
		return old == nil || old.Slant != d.Slant
	})
	e.erase(e.Storey, among(e.Storey, edges, diagonals))
	return err
}

// placeOpenings passes over the places that take none, and refuses if that is all of them.
func (e *edit) placeOpenings() error {
	kind := cmp.Or(e.Kind, Door)
	if err := optional("kind", kind, []EdgeKind{Door, Arch, Window, Slit}); err != nil {
		return err
	}
	if e.Side == "" {
		return e.placeDiagonalWindow(kind)
	}
	s, placed := e.plan.Storey(e.Storey), false
	refusal := refuse("from", "the %s needs a full wall to go in", kind)
	for _, at := range e.sideRun() {
		old := e.was.edge(e.Storey, at.Tile, at.Side)
		// A row of windows leaves the doorways in it.
		if old == nil || !old.Kind.Tall() || old.Kind.Passable() && (e.Whole || *e.To != e.From) {
			continue
		}
		if code, why := e.was.openingFault(e.Storey, old.ends()); code != "" {
			refusal = refuse("from", "the %s %s", kind, why)
			continue
		}
		edge := *old
		edge.Kind, placed = kind, true
		s.Edges = append(s.Edges, edge)
	}
	if !placed {
		return refusal
	}
	if kind == Door && e.Storey == 0 {
		e.settleFrontDoor()
	}
	return nil
}

// settleFrontDoor keeps the first exterior door as the front, when more are added.
func (e *edit) settleFrontDoor() {
	door, _, ok := e.was.FrontDoor()
	if !ok {
		door, _, ok = e.plan.Layout(nil).FrontDoor()
	}
	if ok {
		e.markFront(&door)
	}
}

func (e *edit) markFront(door *Edge) {
	edges := e.plan.Storey(0).Edges
	for i := range edges {
		edges[i].Front = door != nil && compareEdges(edges[i], *door) == 0
	}
}

func (e *edit) placeDiagonalWindow(kind EdgeKind) error {
	d := e.was.at(e.Storey, e.From).diagonal
	if d == nil || !d.Kind.Tall() {
		return refuse("from", "the %s needs a full wall to go in", kind)
	}
	if kind != Window {
		return refuse("kind", "only a window goes in a diagonal wall")
	}
	if code, why := e.was.openingFault(e.Storey, d.ends()); code != "" {
		return refuse("from", "the window %s", why)
	}
	e.plan.SetDiagonal(e.Storey, Diagonal{d.Tile, d.Slant, Window, d.Set})
	return nil
}

func (e *edit) removeOpenings() error {
	selected, err := e.selection(func(en entry) bool { return en.isWall() })
	if err != nil {
		return err
	}
	s := e.plan.Storey(e.Storey)
	e.plan.entries(nil, func(en entry) {
		switch {
		case !selected(en):
		case en.layer == DiagonalLayer:
			s.Diagonals[en.index].Kind = en.kind.plain()
		default:
			s.Edges[en.index].Kind = en.kind.plain()
		}
	})
	return nil
}

func (e *edit) chooseFrontDoor() error {
	door := e.was.edge(0, e.From, e.Side)
	if e.Side == "" || e.Storey != 0 || door == nil || e.was.opensTo(*door) == "" {
		return refuse("from", "the front door must be a door from a room to the outside")
	}
	e.markFront(door)
	return nil
}

func (e *edit) forgetFrontDoor() error {
	e.markFront(nil)
	return nil
}
