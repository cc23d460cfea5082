package plan

// OnLot is the same house on a lot of another size, moved as little as it takes. Its error is a *FieldError.
// Furniture is taken to be within the floors that it stands on.
func (p *Plan) OnLot(w, h int) (*Plan, error) {
	if w < 1 || h < 1 || w > MaxLot || h > MaxLot {
		return nil, refuse("plan", "a lot is 1 to %d tiles a side, not %d by %d", MaxLot, w, h)
	}
	q := p.normalized()
	bounds, _ := q.extent(nil)
	if bounds.w > w || bounds.h > h {
		return nil, refuse("plan", "the house is %d by %d tiles and does not fit a lot of %d by %d", bounds.w, bounds.h, w, h)
	}
	q.move(max(0, min(bounds.X, w-bounds.w))-bounds.X, max(0, min(bounds.Y, h-bounds.h))-bounds.Y)
	q.W, q.H = w, h
	return q, nil
}

func (p *Plan) move(dx, dy int) {
	shift := func(t *Tile) { t.X, t.Y = t.X+dx, t.Y+dy }
	for i := range p.Foundation {
		shift(&p.Foundation[i].Tile)
	}
	for _, s := range p.Storeys {
		for i := range s.Floors {
			shift(&s.Floors[i].Tile)
		}
		for i := range s.Edges {
			shift(&s.Edges[i].Tile)
		}
		for i := range s.Diagonals {
			shift(&s.Diagonals[i].Tile)
		}
	}
	for i := range p.Stairs {
		shift(&p.Stairs[i].Tile)
	}
	for i := range p.Roofs {
		shift(&p.Roofs[i].Tile)
	}
	for i := range p.Furniture {
		shift(&p.Furniture[i].Tile)
	}
	if p.Chest != nil {
		shift(&p.Chest.Tile)
	}
}

// turn turns the house a quarter clockwise about the lot's north-west corner, which takes it off the lot.
func (p *Plan) turn(c *Catalog) {
	turned := func(a area) Tile { return Tile{-a.Y - a.h, a.X} }
	for i, f := range p.Foundation {
		p.Foundation[i] = Footprint{turned(single(f.Tile)), f.Cut.turn(1)}
	}
	for _, s := range p.Storeys {
		for i, f := range s.Floors {
			s.Floors[i].Tile = turned(single(f.Tile))
		}
		for i, e := range s.Edges {
			s.Edges[i].Tile, s.Edges[i].Side = EdgeAt(turned(single(e.Tile)), e.Side.Turn(1))
		}
		for i, d := range s.Diagonals {
			corner, _ := d.Slant.halves()
			s.Diagonals[i].Tile, s.Diagonals[i].Slant = turned(single(d.Tile)), corner.turn(1).Slant()
		}
	}
	for i, s := range p.Stairs {
		p.Stairs[i].Tile, p.Stairs[i].Rises = turned(single(s.Tile)), s.Rises.Turn(1)
	}
	for i, r := range p.Roofs {
		p.Roofs[i] = Roof{r.Storey, turned(r.area()), r.H, r.W, r.Set}
	}
	for i, f := range p.Furniture {
		p.Furniture[i].Tile, p.Furniture[i].Facing = turned(f.area(c)), f.Facing.Turn(1)
	}
	if chest := p.Chest; chest != nil {
		chest.Tile, chest.Facing = turned(single(chest.Tile)), chest.Facing.Turn(1)
	}
}
