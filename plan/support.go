package plan

import "slices"

// Unfounded lists only the problems of pieces that are off the foundation or have nothing under them.
func (l *Layout) Unfounded(rules Rules) []Issue {
	if l.plan.IsEmpty() {
		return nil
	}
	c := &checker{Layout: l, rules: rules, listed: map[string]int{}}
	c.checkFoundation()
	c.checkStoreysAndRoofs()
	return slices.DeleteFunc(c.report.Problems, func(issue Issue) bool { return issue.Code == RoofOverlap })
}

func (c *checker) checkFoundation() {
	ground := c.plan.storey(0)
	for _, f := range ground.Floors {
		if c.at(0, f.Tile).footing == 0 {
			c.problem(OffFoundation, 0, f.Tile, "The floor is off the foundation.")
		}
	}
	for _, e := range ground.Edges {
		near, far := c.at(0, e.Tile), c.at(0, e.Step(e.Side, 1))
		if near.footing&e.Side.quarter() == 0 && far.footing&e.Side.Opposite().quarter() == 0 {
			c.problem(OffFoundation, 0, e.Tile, "The %s is off the foundation.", e.Kind.noun())
		}
	}
	for _, d := range ground.Diagonals {
		footing := c.at(0, d.Tile).footing
		if footing == 0 || footing != whole && footing.missing().Slant() != d.Slant {
			c.problem(OffFoundation, 0, d.Tile, "The %s is off the foundation.", d.Kind.noun())
		}
	}
}

func (c *checker) checkStoreysAndRoofs() {
	for s := range c.storeys - 1 {
		carried := c.carriedBy(s, c.rules.Cantilever)
		c.checkCarried(s+1, carried)
		c.checkRoofs(s, carried)
	}
}

// carriedBy tells which tiles are over a storey's rooms, or at most so many steps, straight or diagonal, beyond them.
func (l *Layout) carriedBy(storey, cantilever int) func(Tile) bool {
	const far = 4 * MaxLot
	w, h := l.bounds.w, l.bounds.h
	stride := w + 2 // a border spares the sweeps their bounds checks
	distance := make([]int16, stride*(h+2))
	for i := range distance {
		distance[i] = far
	}
	// One sweep forwards and one back give every tile its distance, whatever the cantilever.
	for y := range h {
		for x := range w {
			i := (y+1)*stride + x + 1
			distance[i] = 1 + min(distance[i-1], distance[i-stride-1], distance[i-stride], distance[i-stride+1])
			if l.cells[(storey*h+y)*w+x].inRoom() {
				distance[i] = 0
			}
		}
	}
	for y := h; y > 0; y-- {
		for i := y*stride + w; i > y*stride; i-- {
			distance[i] = min(distance[i], 1+min(distance[i+1], distance[i+stride+1], distance[i+stride], distance[i+stride-1]))
		}
	}
	reach := int16(min(max(cantilever, 0), far-1))
	return func(t Tile) bool {
		return l.bounds.has(t) && distance[(t.Y-l.bounds.Y+1)*stride+t.X-l.bounds.X+1] <= reach
	}
}

// checkCarried lets an upper wall stand on a floor that is carried, or on a full wall right below it.
func (c *checker) checkCarried(s int, carried func(Tile) bool) {
	storey := c.plan.storey(s)
	firm := func(t Tile) bool { return c.at(s, t).floored() && carried(t) }
	for _, f := range storey.Floors {
		if !carried(f.Tile) {
			c.problem(Unsupported, s, f.Tile, "The floor is too far from any room below it.")
		}
	}
	for _, e := range storey.Edges {
		below := c.edge(s-1, e.Tile, e.Side)
		if (below == nil || !below.Kind.Tall()) && !firm(e.Tile) && !firm(e.Step(e.Side, 1)) {
			c.problem(Unsupported, s, e.Tile, "The %s has nothing to stand on.", e.Kind.noun())
		}
	}
	for _, d := range storey.Diagonals {
		below := c.at(s-1, d.Tile).diagonal
		if (below == nil || !below.Kind.Tall() || below.Slant != d.Slant) && !firm(d.Tile) {
			c.problem(Unsupported, s, d.Tile, "The %s has nothing to stand on.", d.Kind.noun())
		}
	}
}

// builtOver reports whether the next storey takes the place of a roof.
func (l *Layout) builtOver(storey int, t Tile) bool {
	above := l.at(storey+1, t)
	return above.floored() || above.indoors() != 0
}

func (c *checker) checkRoofs(s int, carried func(Tile) bool) {
	roofed := make([]bool, c.bounds.w*c.bounds.h)
	for _, r := range c.plan.Roofs {
		if r.Storey == s {
			c.checkRoof(r, carried, roofed)
		}
	}
	warned := make([]bool, c.rooms[s]+1)
	c.each(s, (*cell).inRoom, func(t Tile, _ *cell) {
		if room := c.roomAt(s, t, ""); !warned[room] && !roofed[c.index(0, t)] && !c.builtOver(s, t) {
			warned[room] = true
			c.warn(NoRoof, s, t, "The room has no roof or terrace above it.")
		}
	})
}

func (c *checker) checkRoof(r Roof, carried func(Tile) bool, roofed []bool) {
	sound := true
	for t := range r.area().within(c.bounds).tiles {
		i := c.index(0, t)
		switch {
		case roofed[i]:
			c.problem(RoofOverlap, r.Storey, t, "The roof overlaps another.")
			return // so that a heap of roofs costs no more than the tiles under it
		case sound && c.builtOver(r.Storey, t):
			sound = false
			c.problem(RoofOverlap, r.Storey, t, "The roof runs into the storey above.")
		case sound && !carried(t):
			sound = false
			c.problem(Unsupported, r.Storey, t, "The roof is too far from any room below it.")
		}
		roofed[i] = true
	}
}
