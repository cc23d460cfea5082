package plan

import "fmt"

// entry is an element of any of a plan's lists, for the jobs that treat them all alike.
type entry struct {
	layer  Layer
	index  int
	storey int
	area   area
	set    string // or the item
	inside string
	kind   EdgeKind
}

// entries runs through everything that is drawn. Without a catalog, furniture covers one tile.
func (p *Plan) entries(c *Catalog, visit func(entry)) {
	for i, f := range p.Foundation {
		visit(entry{layer: FootingLayer, index: i, area: single(f.Tile), set: p.Footing})
	}
	for s, storey := range p.Storeys {
		for i, f := range storey.Floors {
			visit(entry{layer: FloorLayer, index: i, storey: s, area: single(f.Tile), set: f.Set})
		}
		for i, e := range storey.Edges {
			visit(entry{layer: Layer(e.Side), index: i, storey: s, area: e.area(), set: e.Set, inside: e.Inside, kind: e.Kind})
		}
		for i, d := range storey.Diagonals {
			visit(entry{layer: DiagonalLayer, index: i, storey: s, area: single(d.Tile), set: d.Set, kind: d.Kind})
		}
	}
	for i, s := range p.Stairs {
		visit(entry{layer: StairLayer, index: i, storey: s.Storey, area: s.area(), set: s.Set})
	}
	for i, r := range p.Roofs {
		visit(entry{layer: RoofLayer, index: i, storey: r.Storey, area: r.area(), set: r.Set})
	}
	for i, f := range p.Furniture {
		visit(entry{layer: FurnitureLayer, index: i, storey: f.Storey, area: f.area(c), set: f.Item})
	}
	if p.Chest != nil {
		visit(entry{layer: ChestLayer, storey: p.Chest.Storey, area: single(p.Chest.Tile)})
	}
}

// extent is the rectangle around all that is drawn, and how many storeys that takes.
func (p *Plan) extent(c *Catalog) (bounds area, storeys int) {
	p.entries(c, func(e entry) {
		if storeys == 0 {
			bounds = e.area
		}
		bounds, storeys = bounds.union(e.area), max(storeys, e.storey+1, 1)
	})
	return bounds, storeys
}

func (p *Plan) entryCount() (n int) {
	p.entries(nil, func(entry) { n++ })
	return n
}

// field is its path in the JSON form.
func (e entry) field() string {
	switch e.layer {
	case FootingLayer:
		return fmt.Sprintf("foundation[%d]", e.index)
	case FloorLayer, DiagonalLayer:
		return fmt.Sprintf("storeys[%d].%ss[%d]", e.storey, e.layer, e.index)
	case StairLayer, RoofLayer:
		return fmt.Sprintf("%ss[%d]", e.layer, e.index)
	case FurnitureLayer:
		return fmt.Sprintf("furniture[%d]", e.index)
	case ChestLayer:
		return "chest"
	}
	return fmt.Sprintf("storeys[%d].edges[%d]", e.storey, e.index)
}

// noun is what a player calls it.
func (e entry) noun() string {
	switch e.layer {
	case FootingLayer:
		return "foundation"
	case NorthLayer, WestLayer, DiagonalLayer:
		return e.kind.noun()
	}
	return string(e.layer)
}

func (k EdgeKind) noun() string {
	switch k {
	case Low:
		return "low wall"
	case Crenel:
		return "crenellation"
	}
	return string(k)
}
