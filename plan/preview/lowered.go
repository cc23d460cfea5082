package preview

import (
	"slices"

	"brickyard/plan"
)

// lowered is the walls and posts that a view shows at the height of a low wall.
func (s *Scene) lowered(v View) map[plan.PieceID]bool {
	if v.Walls != Down && v.Walls != Cutaway {
		return nil
	}
	lowered := map[plan.PieceID]bool{}
	standing := map[plan.Tile]int{} // the height of the tallest wall that is left at each point
	floors := s.floors(v.Storey)
	for _, p := range s.pieces {
		if p.Storey != v.Storey || !isWall(p.Layer) || p.Layer == plan.PostLayer || p.Kind == plan.Low {
			continue
		}
		line := lineOf(p)
		if (v.Walls == Down || s.isInTheWay(p, v.Toward, floors)) && (!v.Roofs || !s.carriesRoof(v.Storey, line)) {
			lowered[p.PieceID] = true
			continue
		}
		for _, end := range [...]plan.Tile{{X: line[0], Y: line[1]}, {X: line[2], Y: line[3]}} {
			standing[end] = max(standing[end], height(p.Kind))
		}
	}
	for _, p := range s.pieces {
		if p.Storey == v.Storey && p.Layer == plan.PostLayer && standing[p.Tile] < height(p.Kind) {
			lowered[p.PieceID] = true
		}
	}
	return lowered
}

// height is only an order.
func height(kind plan.EdgeKind) int {
	switch kind {
	case plan.Low:
		return 0
	case plan.Crenel:
		return 1
	}
	return 2
}

func lineOf(wall plan.Piece) plan.Line {
	if wall.Layer == plan.DiagonalLayer {
		return plan.Diagonal{Tile: wall.Tile, Slant: wall.Slant}.Line()
	}
	return plan.Edge{Tile: wall.Tile, Side: plan.Direction(wall.Layer)}.Line()
}

// floors is the tiles of a storey that are floored, stairwells included.
func (s *Scene) floors(storey int) map[plan.Tile]bool {
	floors := map[plan.Tile]bool{}
	if storey < len(s.plan.Storeys) {
		for _, floor := range s.plan.Storeys[storey].Floors {
			floors[floor.Tile] = true
		}
	}
	return floors
}

// isInTheWay reports whether a wall has a room on the side away from the camera, or is a full one with floor there:
// a room that has lost a wall is still looked into.
// A diagonal that points at the camera may hide either side, since the camera stands anywhere in its quarter.
func (s *Scene) isInTheWay(wall plan.Piece, toward plan.Corner, floors map[plan.Tile]bool) bool {
	fromSouth := toward == plan.SouthEast || toward == plan.SouthWest
	fromEast := toward == plan.SouthEast || toward == plan.NorthEast
	t, side := wall.Tile, plan.Direction(wall.Layer)
	hidesFloor := func(t plan.Tile) bool { return wall.Kind.Tall() && floors[t] }
	switch {
	case wall.Layer != plan.DiagonalLayer:
		if side == plan.North && fromSouth || side == plan.West && fromEast {
			t, side = t.Step(side, 1), side.Opposite()
		}
		return s.layout.IndoorsAt(wall.Storey, t, side) || hidesFloor(t)
	case wall.Slant != toward.Slant():
		return s.layout.Indoors(wall.Storey, t) || hidesFloor(t)
	case fromSouth:
		side = plan.North
	default:
		side = plan.South
	}
	return s.layout.IndoorsAt(wall.Storey, t, side) || hidesFloor(t.Step(side, 1))
}

// carriesRoof reports whether a roof or a terrace would hang in the air without the wall on a line.
func (s *Scene) carriesRoof(storey int, line plan.Line) bool {
	west, east, north, south := line[0], line[2], min(line[1], line[3]), max(line[1], line[3])
	for _, t := range [...]plan.Tile{{X: west, Y: north}, {X: east - 1, Y: south - 1}} { // on either side of it
		if s.layout.HasFloor(storey+1, t) && !s.layout.Indoors(storey+1, t) {
			return true
		}
	}
	return slices.ContainsFunc(s.plan.Roofs, func(r plan.Roof) bool {
		return r.Storey == storey && r.X <= west && east <= r.X+r.W && r.Y <= north && south <= r.Y+r.H
	})
}

// Mark is an opening in a lowered wall.
type Mark struct {
	Kind plan.EdgeKind `json:"kind" doc:"window, door, arch or slit."`
	Line plan.Line     `json:"line"`
}

func (s *Scene) marks(v View) []Mark {
	marks, lowered := []Mark{}, s.lowered(v)
	for _, p := range s.pieces {
		if p.Kind != plan.Wall && p.Kind.Tall() && lowered[p.PieceID] {
			marks = append(marks, Mark{p.Kind, lineOf(p)})
		}
	}
	return marks
}
