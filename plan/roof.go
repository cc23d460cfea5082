package plan

// AutoRoof replaces all roofs with hip roofs, as few as can be, over every room that has no storey or terrace above it.
// A tile of which half is in a room is roofed whole.
func (p *Plan) AutoRoof(set string) *Plan {
	l := p.Layout(nil)
	q := l.plan
	q.Roofs = nil
	for s := range l.storeys {
		for _, a := range partition(l.bounds, func(t Tile) bool { return l.Indoors(s, t) && !l.builtOver(s, t) }) {
			q.Roofs = append(q.Roofs, Roof{s, a.Tile, a.w, a.h, set})
		}
	}
	return q.normalized()
}
