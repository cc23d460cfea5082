package plan

import (
	"bytes"
	"cmp"
	"encoding/json"
	"slices"
)

// New is an empty plan for a lot.
func New(w, h int) *Plan { return &Plan{Version: Version, W: w, H: h} }

// IsEmpty reports whether nothing is drawn. A nil plan is empty.
func (p *Plan) IsEmpty() bool { return p == nil || p.entryCount() == 0 }

// Clone is a copy that may be changed. That of a nil plan is empty.
func (p *Plan) Clone() *Plan {
	if p == nil {
		return New(0, 0)
	}
	q := *p
	q.Foundation, q.Storeys = slices.Clone(p.Foundation), slices.Clone(p.Storeys)
	q.Stairs, q.Roofs, q.Furniture = slices.Clone(p.Stairs), slices.Clone(p.Roofs), slices.Clone(p.Furniture)
	for i, s := range p.Storeys {
		q.Storeys[i] = Storey{slices.Clone(s.Floors), slices.Clone(s.Edges), slices.Clone(s.Diagonals)}
	}
	if p.Chest != nil {
		q.Chest = new(*p.Chest)
	}
	return &q
}

// Normalize sorts and trims a plan that is being made by hand. Of two footings, floors, edges or diagonals
// in one place the later stays, so appending is a way to replace.
func (p *Plan) Normalize() {
	p.Version = Version
	p.Foundation = sorted(p.Foundation, compareFootprints)
	if p.Foundation == nil {
		p.Footing = ""
	}
	used := 0
	for i := range p.Storeys {
		s := &p.Storeys[i]
		s.Floors, s.Edges = sorted(s.Floors, compareFloors), sorted(s.Edges, compareEdges)
		s.Diagonals = sorted(s.Diagonals, compareDiagonals)
		for j := range s.Edges {
			e := &s.Edges[j]
			if e.Inside == e.Set {
				e.Inside = ""
			}
			e.Front = e.Front && e.Kind == Door && i == 0
		}
		if len(s.Floors)+len(s.Edges)+len(s.Diagonals) > 0 {
			used = i + 1
		}
	}
	if p.Storeys = p.Storeys[:used]; used == 0 {
		p.Storeys = nil
	}
	p.Stairs, p.Roofs = sorted(p.Stairs, compareStairs), sorted(p.Roofs, compareRoofs)
	p.Furniture = sorted(p.Furniture, compareFurniture)
}

func (p *Plan) normalized() *Plan {
	q := p.Clone()
	q.Normalize()
	return q
}

// JSON is the plan as it is stored and sent. Equal plans give equal bytes, in whatever order they were drawn.
func (p *Plan) JSON() []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)       // escapes could take a plan of MaxEntries over MaxBytes
	_ = encoder.Encode(p.normalized()) // numbers and strings always encode
	return bytes.TrimSpace(out.Bytes())
}

// sorted sorts in place and keeps the last of equal elements.
func sorted[T any](list []T, compare func(a, b T) int) []T {
	if len(list) == 0 {
		return nil
	}
	if !slices.IsSortedFunc(list, compare) {
		slices.SortStableFunc(list, compare)
	}
	kept := list[:0]
	for i, element := range list {
		if i+1 == len(list) || compare(element, list[i+1]) != 0 {
			kept = append(kept, element)
		}
	}
	return kept
}

func compareFootprints(a, b Footprint) int { return compareTiles(a.Tile, b.Tile) }
func compareFloors(a, b Floor) int         { return compareTiles(a.Tile, b.Tile) }
func compareDiagonals(a, b Diagonal) int   { return compareTiles(a.Tile, b.Tile) }

func compareEdges(a, b Edge) int {
	return cmp.Or(compareTiles(a.Tile, b.Tile), cmp.Compare(a.Side, b.Side))
}

func compareStairs(a, b Stair) int {
	return cmp.Or(a.Storey-b.Storey, compareTiles(a.Tile, b.Tile), cmp.Compare(a.Rises, b.Rises), cmp.Compare(a.Set, b.Set))
}

func compareRoofs(a, b Roof) int {
	return cmp.Or(a.Storey-b.Storey, compareTiles(a.Tile, b.Tile), a.W-b.W, a.H-b.H, cmp.Compare(a.Set, b.Set))
}

func compareFurniture(a, b Furniture) int {
	return cmp.Or(a.Storey-b.Storey, compareTiles(a.Tile, b.Tile), cmp.Compare(a.Item, b.Item), cmp.Compare(a.Facing, b.Facing))
}

// Storey gives that storey of a plan that is being made, adding it if need be.
func (p *Plan) Storey(n int) *Storey {
	for len(p.Storeys) <= n {
		p.Storeys = append(p.Storeys, Storey{})
	}
	return &p.Storeys[n]
}

// SetFoundation adds or replaces a tile of the foundation, in a plan that is being made.
func (p *Plan) SetFoundation(t Tile, cut Corner) {
	p.Foundation = put(p.Foundation, Footprint{t, cut}, compareFootprints)
}

// SetFloor adds or replaces a floor, in a plan that is being made.
func (p *Plan) SetFloor(storey int, t Tile, set string) {
	s := p.Storey(storey)
	s.Floors = put(s.Floors, Floor{t, set}, compareFloors)
}

// SetEdge adds or replaces an edge, in a plan that is being made. Its Side may be any of the four.
func (p *Plan) SetEdge(storey int, e Edge) {
	e.Tile, e.Side = EdgeAt(e.Tile, e.Side)
	s := p.Storey(storey)
	s.Edges = put(s.Edges, e, compareEdges)
}

// SetDiagonal adds or replaces a diagonal, in a plan that is being made.
func (p *Plan) SetDiagonal(storey int, d Diagonal) {
	s := p.Storey(storey)
	s.Diagonals = put(s.Diagonals, d, compareDiagonals)
}

func put[T any](list []T, element T, compare func(a, b T) int) []T {
	return append(slices.DeleteFunc(list, func(old T) bool { return compare(old, element) == 0 }), element)
}
