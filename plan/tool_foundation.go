package plan

import (
	"cmp"
	"slices"
)

func (e *edit) placeFoundation() error {
	if e.Whole {
		return e.cutCorner()
	}
	if err := firstError(e.onLot(0, e.drag), e.useFooting("set", cmp.Or(e.Set, e.plan.Footing))); err != nil {
		return err
	}
	for t := range e.drag.tiles {
		e.plan.Foundation = append(e.plan.Foundation, Footprint{Tile: t})
	}
	return nil
}

func (e *edit) useFooting(field, name string) error {
	if name != "" && name == e.plan.Footing {
		return nil
	}
	e.plan.Footing = name
	return e.inCatalog(field, name, FootingLayer, "")
}

// cutCorner turns the walls around the corner, if it has any, into a diagonal.
func (e *edit) cutCorner() error {
	var covered quarters
	for _, side := range Directions {
		if e.was.at(0, e.From.Step(side, 1)).footing&side.Opposite().quarter() != 0 {
			covered |= side.quarter()
		}
	}
	i := slices.IndexFunc(corners, func(c Corner) bool { return c.half()&covered == 0 && (e.Corner == "" || e.Corner == c) })
	if i < 0 || e.was.at(0, e.From).footing == 0 {
		return refuse("from", "is not an outer corner of the foundation")
	}
	cut := corners[i]
	e.plan.SetFoundation(e.From, cut)
	for _, side := range Directions {
		if edge := e.was.edge(0, e.From, side); edge != nil && side.quarter()&cut.half() != 0 {
			e.erase(0, among(0, []Edge{*edge}, nil))
			e.plan.SetDiagonal(0, Diagonal{e.From, cut.Slant(), edge.Kind.plain(), edge.Set})
		}
	}
	return nil
}

// plain is the wall without its opening.
func (k EdgeKind) plain() EdgeKind {
	if k.Tall() {
		return Wall
	}
	return k
}

func (e *edit) removeFoundation() error {
	r := e.drag.region()
	if footing := e.was.at(0, e.From).footing; e.Whole && footing.missing() != "" {
		e.restoreCorner(footing.missing())
		return nil
	} else if e.Whole {
		r = e.slab()
	}
	e.erase(0, func(en entry) bool { return en.layer == FootingLayer && r.sides(en) > 0 })
	return nil
}

func (e *edit) restoreCorner(cut Corner) {
	e.plan.SetFoundation(e.From, "")
	d := e.was.at(0, e.From).diagonal
	if d == nil || d.Slant != cut.Slant() {
		return
	}
	e.erase(0, among(0, nil, []Diagonal{*d}))
	for _, side := range Directions {
		if side.quarter()&cut.half() != 0 {
			e.plan.SetEdge(0, Edge{Tile: e.From, Side: side, Kind: d.Kind.plain(), Set: d.Set})
		}
	}
}

// slab is all the foundation that is joined to the stroke's first tile.
func (e *edit) slab() region {
	joined := map[Tile]quarters{}
	for queue := []Tile{e.From}; len(queue) > 0; queue = queue[1:] {
		if t := queue[0]; joined[t] == 0 && e.was.at(0, t).footing != 0 {
			joined[t] = whole
			for _, side := range Directions {
				queue = append(queue, t.Step(side, 1))
			}
		}
	}
	return region{e.was.bounds, func(t Tile) quarters { return joined[t] }}
}

func (l *Layout) footprint() region {
	return region{l.bounds, func(t Tile) quarters { return l.at(0, t).footing }}
}

// WallItIn puts walls of a set around the foundation, with diagonals on its cut corners. Full walls that stand there stay.
func (p *Plan) WallItIn(set string) *Plan {
	l := p.Layout(nil)
	q := l.plan.Clone()
	l.enclose(q, 0, l.footprint(), Edge{Kind: Wall, Set: set})
	q.Normalize()
	return q
}

func (e *edit) wallItIn() error {
	e.was.enclose(e.plan, 0, e.was.footprint(), Edge{Kind: Wall, Set: e.Set, Inside: e.Inside})
	return e.wallSets(Wall)
}

func (e *edit) removeOutline() error {
	footprint := e.was.footprint()
	e.erase(0, func(en entry) bool { return footprint.sides(en) == 1 })
	return nil
}

// enclose gives q walls like the model around a region, wherever the layout has no full wall.
func (l *Layout) enclose(q *Plan, storey int, r region, model Edge) {
	s := q.Storey(storey)
	for t := range r.tiles {
		part := r.part(t)
		if cut, old := part.missing(), l.at(storey, t).diagonal; cut != "" && (old == nil || !old.Kind.Tall() || old.Slant != cut.Slant()) {
			s.Diagonals = append(s.Diagonals, Diagonal{t, cut.Slant(), model.Kind, model.Set})
		}
		for _, side := range Directions {
			if part&side.quarter() == 0 || r.part(t.Step(side, 1))&side.Opposite().quarter() != 0 {
				continue
			}
			if old := l.edge(storey, t, side); old == nil || !old.Kind.Tall() {
				model.Tile, model.Side = EdgeAt(t, side)
				s.Edges = append(s.Edges, model)
			}
		}
	}
}
