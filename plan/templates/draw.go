package templates

import (
	"slices"

	"brickyard/plan"
)

// siting is how a sketch lies on its lot.
type siting struct {
	mirrored bool
	dx, dy   int
}

// site centres the building from west to east, with a little more ground behind it than in front.
func (s *sketch) site(w, h int) siting {
	b := s.bounds
	at := siting{mirrored: s.roll(2) == 1, dx: (w-b.w)/2 - b.x, dy: (h-b.h)*2/3 - b.y}
	if at.mirrored {
		at.dx = (w-b.w)/2 + b.x + b.w - 1
	}
	return at
}

func (on siting) tile(at spot) plan.Tile {
	if on.mirrored {
		at.x = -at.x
	}
	return plan.Tile{X: at.x + on.dx, Y: at.y + on.dy}
}

func (on siting) heading(h heading) heading {
	if on.mirrored {
		h.dx = -h.dx
	}
	return h
}

func (on siting) edge(e edge) plan.Edge {
	if on.mirrored && e.side == west {
		e.x--
	}
	return plan.Edge{Tile: on.tile(e.spot), Side: directions[e.side]}
}

// draw turns the sketch into a furnished plan.
func (s *sketch) draw(w, h int, c *plan.Catalog) (*plan.Plan, error) {
	ways, err := s.connect()
	if err != nil {
		return nil, err
	}
	on := s.site(w, h)
	p := &plan.Plan{Version: plan.Version, W: w, H: h, Footing: s.style.Footing, Storeys: make([]plan.Storey, plan.MaxStoreys)}
	s.drawFloors(p, on)
	for e, wall := range s.walls() {
		drawn := on.edge(e)
		drawn.Kind, drawn.Set, drawn.Front = wall.kind, wall.set, e == s.front
		p.Storeys[e.storey].Edges = append(p.Storeys[e.storey].Edges, drawn)
	}
	for _, f := range ways.placed {
		p.Stairs = append(p.Stairs, plan.Stair{Storey: f.bottom.storey, Tile: on.tile(f.bottom), Rises: directions[on.heading(f.rises)], Set: s.style.Stairs})
	}
	for _, r := range s.roofs {
		one, other := on.tile(spot{0, r.x, r.y}), on.tile(spot{0, r.x + r.w - 1, r.y})
		p.Roofs = append(p.Roofs, plan.Roof{Storey: r.storey, Tile: plan.Tile{X: min(one.X, other.X), Y: one.Y}, W: r.w, H: r.h, Set: s.style.Roof})
	}
	p.Normalize()
	return ways.furnish(p, on, c)
}

func (s *sketch) drawFloors(p *plan.Plan, on siting) {
	for at, sp := range s.tiles {
		storey, tile := &p.Storeys[at.storey], on.tile(at)
		storey.Floors = append(storey.Floors, plan.Floor{Tile: tile, Set: sp.floor})
		corner, cut := s.cuts[at]
		corner = on.heading(corner)
		if at.storey == 0 {
			p.Foundation = append(p.Foundation, plan.Footprint{Tile: tile, Cut: corners[corner]})
		}
		if cut {
			storey.Diagonals = append(storey.Diagonals, plan.Diagonal{Tile: tile, Slant: corners[corner].Slant(), Kind: sp.diagonal(), Set: sp.walls})
		}
	}
}

// more is what a large room gets, again and again, beyond the catalog's list.
var more = map[string][]string{
	"taproom":  {"round_table", "stool", "stool"},
	"store":    {"box", "barrel", "box"},
	"shop":     {"bookcase", "box"},
	"workshop": {"workbench", "stool"},
	"bedroom":  {"bed"},
}

func (sp *space) furniture(tiles int, c *plan.Catalog) []string {
	const usual, further = 20, 12 // tiles
	items := slices.Concat(c.Rooms[sp.purpose], sp.things, slices.Repeat(more[sp.purpose], max(0, tiles-usual)/further))
	// A bedroom that is roomy, but not a dormitory, has a double bed if there is such a thing.
	if bed := slices.Index(items, "bed"); bed >= 0 && tiles >= 16 && tiles < usual+further && c.Furniture["double_bed"].W == 2 {
		items[bed] = "double_bed"
	}
	return items
}

func (w *ways) furnish(p *plan.Plan, on siting, c *plan.Catalog) (*plan.Plan, error) {
	f := p.Furnisher(c, w.random.Uint64())
	if err := f.StowChest(w.chest.storey, on.tile(w.floor(w.chest)[0])); err != nil {
		return nil, err
	}
	for _, sp := range w.spaces {
		floor := w.floor(sp)
		if items := sp.furniture(len(floor), c); len(items) > 0 && len(floor) > 0 {
			if err := f.Arrange(sp.storey, on.tile(floor[0]), items); err != nil {
				return nil, err
			}
		}
	}
	return f.Plan(), nil
}
