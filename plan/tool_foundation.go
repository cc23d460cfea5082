package plan

// WallItIn puts walls of a set around the foundation, with diagonals on its cut corners. What stands there already stays.
func (p *Plan) WallItIn(set string) *Plan {
	l := p.Layout(nil)
	q := l.plan.Clone()
	l.enclose(q, 0, Wall, set, func(t Tile) quarters { return l.at(0, t).footing }, l.bounds)
	q.Normalize()
	return q
}

// enclose adds to q the walls around a shape that the layout does not have. All of the shape is within bounds.
func (l *Layout) enclose(q *Plan, storey int, kind EdgeKind, set string, shape func(Tile) quarters, bounds area) {
	s := q.Storey(storey)
	for t := range bounds.tiles {
		part := shape(t)
		if cut := part.missing(); cut != "" && l.at(storey, t).diagonal == nil {
			s.Diagonals = append(s.Diagonals, Diagonal{t, cut.Slant(), kind, set})
		}
		for _, side := range Directions {
			if part&side.quarter() != 0 && shape(t.Step(side, 1))&side.Opposite().quarter() == 0 && l.edge(storey, t, side) == nil {
				e := Edge{Kind: kind, Set: set}
				e.Tile, e.Side = EdgeAt(t, side)
				s.Edges = append(s.Edges, e)
			}
		}
	}
}
