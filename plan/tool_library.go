package plan

import (
	"cmp"
	"errors"
)

// Excerpt is what lies wholly within a rectangle, on every storey, as a plan of that size for a library.
func (p *Plan) Excerpt(from, to Tile, c *Catalog) *Plan {
	a, q := between(from, to).within(area{w: MaxLot, h: MaxLot}), p.Clone()
	q.erase(c, func(en entry) bool { return !a.holds(en.area) })
	q.move(-a.X, -a.Y)
	q.W, q.H = max(a.w, 1), max(a.h, 1)
	q.Normalize()
	return q
}

// libraryPlan is the stroke's plan, turned, with the north-west corner of what is drawn on the stroke's tile.
func (e *edit) libraryPlan() (*Plan, area, error) {
	if e.Plan.IsEmpty() {
		return nil, area{}, refuse("plan", "is missing or empty")
	}
	q, err := Read(e.Plan.JSON()) // a stroke is no more to be trusted than a draft
	if err != nil {
		return nil, area{}, inLibraryPlan(err)
	}
	for range e.Turns & 3 {
		q.turn(e.rules.Catalog)
	}
	bounds, _ := q.extent(e.rules.Catalog)
	q.move(e.From.X-bounds.X, e.From.Y-bounds.Y)
	q.W, q.H, bounds.Tile = e.lot.w, e.lot.h, e.From
	return q, bounds, nil
}

func inLibraryPlan(err error) error {
	if field, ok := errors.AsType[*FieldError](err); ok && field.Field != "plan" {
		return &FieldError{"plan." + field.Field, field.Reason}
	}
	return err
}

// placeLibraryPlan replaces what is in its rectangle. The house keeps its own footing, chest and front door.
func (e *edit) placeLibraryPlan() error {
	q, bounds, err := e.libraryPlan()
	if err != nil {
		return err
	}
	_, storeys := q.extent(nil)
	if err := firstError(e.onLot(storeys-1, bounds), inLibraryPlan(q.Admit(e.rules))); err != nil {
		return err
	}
	if e.Whole {
		e.plan = q
		return nil
	}
	e.clearUnder(bounds)
	p := e.plan
	p.Normalize()
	p.Footing, p.Chest = cmp.Or(p.Footing, q.Footing), cmp.Or(p.Chest, q.Chest)
	p.Foundation, p.Stairs = append(p.Foundation, q.Foundation...), append(p.Stairs, q.Stairs...)
	p.Roofs, p.Furniture = append(p.Roofs, q.Roofs...), append(p.Furniture, q.Furniture...)
	for i, from := range q.Storeys {
		s := p.Storey(i)
		s.Floors, s.Edges = append(s.Floors, from.Floors...), append(s.Edges, from.Edges...)
		s.Diagonals = append(s.Diagonals, from.Diagonals...)
	}
	for _, edge := range e.was.plan.storey(0).Edges {
		if edge.Front {
			e.markFront(&edge)
		}
	}
	return nil
}

func (e *edit) clearUnder(bounds area) {
	for storey := range MaxStoreys {
		e.clear(storey, bounds.region(), func(entry) bool { return true })
	}
}

func (e *edit) clearForLibraryPlan() error {
	_, bounds, err := e.libraryPlan()
	if err == nil {
		e.clearUnder(bounds)
	}
	return err
}
