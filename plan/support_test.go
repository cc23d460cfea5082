package plan

import (
	"bytes"
	"errors"
	"strings"
	"testing"
)

func setsNamed(names ...string) map[string]Set {
	sets := map[string]Set{}
	for _, name := range names {
		sets[name] = Set{}
	}
	return sets
}

var yard = Rules{W: 16, H: 12, Cantilever: 1, Catalog: &Catalog{
	Footings: setsNamed("stone", "timber"), Floors: setsNamed("plank", "marble"),
	Stairs: setsNamed("wood", "stone"), Roofs: setsNamed("slate", "thatch"),
	Walls: map[string]WallSet{"stone": {Crenellated: true}, "plaster": {}, "log": {}},
	Furniture: map[string]FurnitureKind{
		"bed": {W: 1, H: 2, Blocks: true, Back: true}, "barrel": {W: 1, H: 1, Blocks: true}, "stool": {W: 1, H: 1},
	},
	Rooms: map[string][]string{"bedroom": {"bed", "stool"}},
}}

func xy(x, y int) Tile { return Tile{x, y} }

func roomStroke(storey, x0, y0, x1, y1 int) Stroke {
	return Stroke{Tool: RoomTool, Storey: storey, From: xy(x0, y0), To: &Tile{x1, y1}, Set: "stone", Floor: "plank", Footing: "stone"}
}

func wallStroke(x0, y0, x1, y1 int) Stroke {
	return Stroke{Tool: WallTool, From: xy(x0, y0), To: &Tile{x1, y1}, Set: "plaster"}
}

func openingStroke(storey, x, y int, side Direction, kind EdgeKind) Stroke {
	return Stroke{Tool: OpeningTool, Storey: storey, From: xy(x, y), Side: side, Kind: kind}
}

var roofAll = Stroke{Tool: AutoRoofTool, Set: "slate"}

// drawn applies strokes that must all be taken.
func drawn(t testing.TB, p *Plan, strokes ...Stroke) *Plan {
	t.Helper()
	for _, s := range strokes {
		var err error
		if p, err = p.Apply(s, yard); err != nil {
			t.Fatalf("%s at %v: %v", s.Tool, s.From, err)
		}
	}
	return p
}

// hut is one room from (2, 2) to (9, 8), with a door south of (5, 8) and the chest at (9, 8).
func hut(t testing.TB) *Plan {
	return drawn(t, nil, roomStroke(0, 2, 2, 9, 8), openingStroke(0, 5, 8, South, Door), Stroke{Tool: ChestTool, From: xy(9, 8)}, roofAll)
}

// loftedHut has a second storey, and a stair from (4, 3) to (7, 3).
func loftedHut(t testing.TB) *Plan {
	return drawn(t, hut(t), roomStroke(1, 2, 2, 9, 8), openingStroke(1, 5, 8, South, Window),
		Stroke{Tool: StairTool, From: xy(4, 3), Facing: East, Set: "wood"}, roofAll)
}

func wantSound(t testing.TB, p *Plan) {
	t.Helper()
	if report := p.Check(yard); len(report.Problems)+len(report.Warnings) > 0 {
		t.Errorf("the plan has issues: %+v", report)
	}
}

func wantSamePlan(t testing.TB, got, want *Plan) {
	t.Helper()
	if !bytes.Equal(got.JSON(), want.JSON()) {
		t.Errorf("got  %s\nwant %s", got.JSON(), want.JSON())
	}
}

func wantRefusal(t testing.TB, err error, field, reason string) {
	t.Helper()
	if got, ok := errors.AsType[*FieldError](err); !ok || got.Field != field || !strings.Contains(got.Reason, reason) {
		t.Errorf("got %v, want %s: ...%s...", err, field, reason)
	}
}

func piecesByKey(p *Plan) map[string]Piece {
	pieces := map[string]Piece{}
	for _, piece := range p.Pieces() {
		pieces[piece.Key()] = piece
	}
	return pieces
}
