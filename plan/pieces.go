package plan

import (
	"cmp"
	"fmt"
	"slices"
)

var layerOrder = []Layer{
	FootingLayer, FloorLayer, NorthLayer, WestLayer, PostLayer, DiagonalLayer, StairLayer, RoofLayer, ChestLayer, FurnitureLayer,
}

// Key names the place, as storey/layer/x/y. Keys are stored, so their form never changes.
func (p PieceID) Key() string { return fmt.Sprintf("%d/%s/%d/%d", p.Storey, p.Layer, p.X, p.Y) }

// Pieces are all that is built, by storey, layer and row. Posts are added, and floors over stairs are left out.
func (p *Plan) Pieces() []Piece { return p.Layout(nil).Pieces() }

// Pieces are those of its plan.
func (l *Layout) Pieces() []Piece {
	pieces := slices.Grow([]Piece(nil), l.plan.entryCount()*9/8) // with some room for posts
	l.eachPiece(func(p Piece) { pieces = append(pieces, p) })
	slices.SortStableFunc(pieces, func(a, b Piece) int {
		if a.Layer != b.Layer {
			return cmp.Or(a.Storey-b.Storey, slices.Index(layerOrder, a.Layer)-slices.Index(layerOrder, b.Layer))
		}
		return cmp.Or(a.Storey-b.Storey, compareTiles(a.Tile, b.Tile))
	})
	return pieces
}

func (l *Layout) eachPiece(visit func(Piece)) {
	p := l.plan
	for _, f := range p.Foundation {
		visit(Piece{PieceID: PieceID{0, FootingLayer, f.Tile}, Set: p.Footing, Cut: f.Cut})
	}
	for s, storey := range p.Storeys {
		for _, f := range storey.Floors {
			if c := l.at(s, f.Tile); !c.well {
				visit(Piece{PieceID: PieceID{s, FloorLayer, f.Tile}, Set: f.Set, Cut: (whole &^ c.cut).missing()})
			}
		}
		for _, e := range storey.Edges {
			visit(Piece{PieceID: PieceID{s, Layer(e.Side), e.Tile}, Set: e.Set, Inside: e.Inside, Kind: e.Kind})
		}
		l.each(s, func(c *cell) bool { return c.joint }, func(t Tile, _ *cell) {
			if kind, set := l.post(s, t); kind != "" {
				visit(Piece{PieceID: PieceID{s, PostLayer, t}, Set: set, Kind: kind})
			}
		})
		for _, d := range storey.Diagonals {
			visit(Piece{PieceID: PieceID{s, DiagonalLayer, d.Tile}, Set: d.Set, Kind: d.Kind, Slant: d.Slant})
		}
	}
	for _, s := range p.Stairs {
		visit(Piece{PieceID: PieceID{s.Storey, StairLayer, s.Tile}, Set: s.Set, Facing: s.Rises})
	}
	for _, r := range p.Roofs {
		visit(Piece{PieceID: PieceID{r.Storey, RoofLayer, r.Tile}, Set: r.Set, W: r.W, H: r.H})
	}
	if c := p.Chest; c != nil {
		visit(Piece{PieceID: PieceID{c.Storey, ChestLayer, c.Tile}, Facing: c.Facing})
	}
	for _, f := range p.Furniture {
		visit(Piece{PieceID: PieceID{f.Storey, FurnitureLayer, f.Tile}, Set: f.Item, Facing: f.Facing})
	}
}

// arm is a wall that ends at a point of the grid.
type arm struct {
	line  string // the Side or the Slant: two arms that share it are in line
	kind  EdgeKind
	set   string
	outer bool
}

func (a arm) straight() bool { return a.line == string(North) || a.line == string(West) }

// arms appends the walls that end at a tile's north-west corner.
func (l *Layout) arms(arms []arm, storey int, t Tile) []arm {
	se, sw, ne := l.at(storey, t), l.at(storey, Tile{t.X - 1, t.Y}), l.at(storey, Tile{t.X, t.Y - 1})
	for _, e := range [...]*Edge{se.north, sw.north, se.west, ne.west} {
		if e != nil {
			arms = append(arms, arm{string(e.Side), e.Kind, e.Set, l.InsideOf(storey, e.Tile, e.Side) != ""})
		}
	}
	for i, c := range [...]*cell{se, sw, l.at(storey, Tile{t.X - 1, t.Y - 1}), ne} {
		if d := c.diagonal; d != nil && (d.Slant == Falling) == (i%2 == 0) {
			arms = append(arms, arm{string(d.Slant), d.Kind, d.Set, l.InsideOfDiagonal(storey, d.Tile) != ""})
		}
	}
	return arms
}

// post is what stands at a tile's north-west corner, unless no wall does or one runs straight past at one height.
// It is like the tallest wall there, and an outer before an inner one, so that partitions do not show in a facade.
func (l *Layout) post(storey int, t Tile) (kind EdgeKind, set string) {
	var room [8]arm
	arms := l.arms(room[:0], storey, t)
	if len(arms) == 2 && arms[0].line == arms[1].line && arms[0].kind.height() == arms[1].kind.height() {
		return "", ""
	}
	best := -1
	for _, a := range arms {
		rank := 2 * a.kind.height()
		if a.outer {
			rank++
		}
		if rank > best {
			best, kind, set = rank, a.kind, a.set
		}
	}
	if kind.Tall() && best >= 0 {
		kind = Wall
	}
	return kind, set
}

// height is only an order.
func (k EdgeKind) height() int {
	switch k {
	case Low:
		return 0
	case Crenel:
		return 1
	}
	return 2
}

// Difference is what it takes to get from one plan to another. A piece that changes is removed and added.
type Difference struct{ Kept, Removed, Added []Piece }

// Diff compares two plans piece by piece. Either may be nil. Each list is in the order of Pieces.
func Diff(built, draft *Plan) Difference { return DiffPieces(built.Pieces(), draft.Pieces()) }

// DiffPieces is Diff for plans whose pieces are at hand.
func DiffPieces(before, after []Piece) Difference {
	var d Difference
	unmatched := make(map[Piece]bool, len(before))
	for _, piece := range before {
		unmatched[piece] = true
	}
	for _, piece := range after {
		if unmatched[piece] {
			d.Kept = append(d.Kept, piece)
			delete(unmatched, piece)
		} else {
			d.Added = append(d.Added, piece)
		}
	}
	for _, piece := range before {
		if unmatched[piece] {
			d.Removed = append(d.Removed, piece)
		}
	}
	return d
}
