// Package preview shows a plan as an editor does: a storey at a time, with walls lowered, rooms named and strokes priced.
//
// This package is not offered to other programs.
package preview

import (
	"slices"

	"brickyard/formats/lxfml"
	"brickyard/plan"
	"brickyard/plan/masonry"
)

// Walls is how the walls of a view's storey are shown.
type Walls string

// The views.
const (
	Down    Walls = "down"
	Cutaway Walls = "cutaway" // lowered where a room or a floor is behind them
	Up      Walls = "up"
	Roof    Walls = "roof" // the whole house
)

// View is a way to look at a plan.
type View struct {
	Storey int
	Walls  Walls
	Roofs  bool        // with the roofs and terraces on top of the storey and of those below
	Toward plan.Corner // where the camera stands
}

// Scene is a plan that is laid out and built. Any number of goroutines may look at it.
type Scene struct {
	catalog *masonry.Catalog
	plan    *plan.Plan
	layout  *plan.Layout
	pieces  []plan.Piece
	house   *masonry.House
}

// New builds a plan.
func New(p *plan.Plan, c *masonry.Catalog) *Scene {
	layout := p.Layout(c.Plan())
	pieces := layout.Pieces()
	return &Scene{c, p, layout, pieces, c.BuildPieces(layout, pieces, nil)}
}

// Cost is how many bricks the whole house takes.
func (s *Scene) Cost() (total int) {
	for i := range s.house.Pieces {
		for _, count := range s.house.Pieces[i].Cost {
			total += count.Count
		}
	}
	return total
}

// Shown is the bricks in one place. Pieces that share a place, which is a problem, are shown as one.
type Shown struct {
	plan.PieceID
	Bricks []lxfml.Brick
}

// Show gives what a view shows, leaving out the pieces that have no brick of their own.
func (s *Scene) Show(v View) (shown []Shown) {
	add := func(house *masonry.House, wanted func(plan.Piece) bool) {
		for i := range house.Pieces {
			switch p, last := &house.Pieces[i], len(shown)-1; {
			case len(p.Bricks) == 0 || !wanted(p.Piece):
			case last >= 0 && shown[last].PieceID == p.PieceID:
				shown[last].Bricks = slices.Concat(shown[last].Bricks, p.Bricks)
			default:
				shown = append(shown, Shown{p.PieceID, p.Bricks})
			}
		}
	}
	// Bricks run across pieces, so a storey's walls are laid anew rather than cut.
	lowered := s.lowered(v)
	relaid := func(p plan.Piece) bool { return len(lowered) > 0 && p.Storey == v.Storey && isWall(p.Layer) }
	add(s.house, func(p plan.Piece) bool {
		return v.Walls == Roof || p.Storey <= v.Storey && (v.Roofs || p.Layer != plan.RoofLayer) && !relaid(p)
	})
	if len(lowered) > 0 {
		inTheWay := func(p plan.Piece) bool { return relaid(p) || p.Storey == v.Storey && p.Layer == plan.StairLayer }
		add(s.buildOnly(inTheWay, lowered), relaid)
	}
	if v.Roofs && v.Walls != Roof {
		terrace := func(p plan.Piece) bool { return p.Storey == v.Storey+1 && s.isOpenAir(p) }
		add(s.buildOnly(terrace, nil), terrace)
	}
	return shown
}

func (s *Scene) buildOnly(wanted func(plan.Piece) bool, lowered map[plan.PieceID]bool) *masonry.House {
	var pieces []plan.Piece
	for i := range s.house.Pieces {
		if p := s.house.Pieces[i].Piece; wanted(p) {
			pieces = append(pieces, p)
		}
	}
	return s.catalog.BuildPieces(s.layout, pieces, lowered)
}

func isWall(layer plan.Layer) bool {
	return layer == plan.NorthLayer || layer == plan.WestLayer || layer == plan.DiagonalLayer || layer == plan.PostLayer
}

// isOpenAir reports whether a piece is a terrace's floor or parapet.
func (s *Scene) isOpenAir(p plan.Piece) bool {
	if p.Layer == plan.FloorLayer {
		return !s.layout.Indoors(p.Storey, p.Tile)
	}
	side := plan.North
	if p.Layer == plan.WestLayer {
		side = plan.West
	}
	return isWall(p.Layer) && !p.Kind.Tall() && !s.layout.IndoorsAt(p.Storey, p.Tile, side)
}
