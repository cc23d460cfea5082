package plan

// Trimmed is the same house on the least lot that holds it.
func (p *Plan) Trimmed(c *Catalog) *Plan {
	q := p.normalized()
	bounds, _ := q.extent(c)
	q.move(-bounds.X, -bounds.Y)
	q.W, q.H = max(bounds.w, 1), max(bounds.h, 1)
	return q
}
