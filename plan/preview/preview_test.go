package preview_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickyard/bindings"
	"brickyard/formats/bricks"
	"brickyard/formats/lxfml"
	"brickyard/plan"
	"brickyard/plan/masonry"
	"brickyard/plan/preview"
	"brickyard/plan/templates"
)

var catalog = sync.OnceValue(func() *masonry.Catalog {
	set, err := bindings.Load(nil, bindings.Options{})
	if err != nil {
		panic(err)
	}
	return set.PlanCatalog()
})

var corners = []plan.Corner{plan.NorthWest, plan.NorthEast, plan.SouthEast, plan.SouthWest}

func drawn(t *testing.T, p *plan.Plan, strokes ...string) *plan.Plan {
	t.Helper()
	for _, text := range strokes {
		stroke, err := plan.ReadStroke([]byte(text))
		if err == nil {
			p, err = p.Apply(stroke, plan.Rules{Catalog: catalog().Plan()})
		}
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
	}
	return p
}

// hut is a room from (1, 1) to (5, 4), cut at the south-east, with a door to the south and a window to the north.
func hut(t *testing.T, more ...string) *plan.Plan {
	return drawn(t, plan.New(12, 12), append([]string{
		`{"tool": "room", "from": {"x": 1, "y": 1}, "to": {"x": 5, "y": 4}, "set": "stone", "inside": "timber", "floor": "plank", "footing": "stone"}`,
		`{"tool": "foundation", "from": {"x": 5, "y": 4}, "whole": true}`,
		`{"tool": "opening", "from": {"x": 2, "y": 4}, "side": "south"}`,
		`{"tool": "opening", "from": {"x": 3, "y": 1}, "side": "north", "kind": "window"}`,
	}, more...)...)
}

// voxel is a stud east, a plate up and a stud south.
type voxel [3]int

func box(brick lxfml.Brick) (low, high voxel) {
	design, _ := bricks.ByID(brick.Design)
	a, b := design.Box()
	a, b = brick.Parts[0].Bones[0].Apply(a), brick.Parts[0].Bones[0].Apply(b)
	for axis, unit := range [...]float64{bricks.Stud, bricks.PlateHeight, bricks.Stud} {
		low[axis], high[axis] = int(math.Round(float64(min(a[axis], b[axis]))/unit)), int(math.Round(float64(max(a[axis], b[axis]))/unit))
	}
	return low, high
}

func filled(shown []preview.Shown) map[voxel]bool {
	voxels := map[voxel]bool{}
	for _, piece := range shown {
		for _, brick := range piece.Bricks {
			low, high := box(brick)
			for x := low[0]; x < high[0]; x++ {
				for y := low[1]; y < high[1]; y++ {
					for z := low[2]; z < high[2]; z++ {
						voxels[voxel{x, y, z}] = true
					}
				}
			}
		}
	}
	return voxels
}

// In plates from the ground.
const lowTop, wallTop = 8, 23

func TestAViewLowersTheWallsBeforeARoom(t *testing.T) {
	studs := map[string][2]int{"north": {12, 5}, "east": {30, 12}, "south": {22, 25}, "west": {5, 12}, "diagonal": {28, 23}, "corner": {5, 25}, "frieze": {6, 12}}
	scene := preview.New(hut(t), catalog())
	for view, want := range map[preview.View][]string{
		{Walls: preview.Down}:                            nil,
		{Walls: preview.Cutaway, Toward: plan.SouthEast}: {"corner", "frieze", "north", "west"},
		{Walls: preview.Cutaway, Toward: plan.NorthWest}: {"corner", "diagonal", "east", "south"},
		{Walls: preview.Cutaway, Toward: plan.SouthWest}: {"east", "north"},
		{Walls: preview.Cutaway, Toward: plan.NorthEast}: {"corner", "frieze", "south", "west"},
		{Walls: preview.Up}:                              slices.Sorted(maps.Keys(studs)),
		{Walls: preview.Down, Storey: 1}:                 slices.Sorted(maps.Keys(studs)),
	} {
		voxels := filled(scene.Show(view))
		var standing []string
		for _, name := range slices.Sorted(maps.Keys(studs)) {
			at := studs[name]
			if voxels[voxel{at[0], wallTop - 1, at[1]}] {
				standing = append(standing, name)
			} else if name != "frieze" && (!voxels[voxel{at[0], lowTop - 1, at[1]}] || voxels[voxel{at[0], lowTop, at[1]}]) {
				t.Errorf("%+v: the %s is not as high as a low wall", view, name)
			}
		}
		if !slices.Equal(standing, want) {
			t.Errorf("%+v leaves %v standing", view, standing)
		}
	}
}

func TestLoweredTemplatesHangTogetherAndKeepTheirWalls(t *testing.T) {
	for i, kind := range templates.Kinds {
		p, err := templates.Make(kind, "town", 16, 14, 1, catalog().Plan())
		if err != nil {
			t.Fatal(err)
		}
		scene, storey := preview.New(p, catalog()), i%len(p.Storeys)
		shown := scene.Show(preview.View{Storey: storey, Walls: preview.Cutaway, Toward: corners[i%4]})
		voxels, standing := filled(shown), filled(scene.Show(preview.View{Storey: storey, Walls: preview.Up}))
		for _, piece := range shown {
			for _, brick := range piece.Bricks {
				low, high := box(brick)
				isEdge := piece.Layer == plan.NorthLayer || piece.Layer == plan.WestLayer
				isFrieze := low[0]%5 != 0 && high[0]-low[0] == 1 || low[2]%5 != 0 && high[2]-low[2] == 1
				if isEdge && !isFrieze && rests(standing, low, high) && !rests(voxels, low, high) && high[1] < 22*storey+wallTop {
					t.Errorf("%s: a brick of %s floats at %v", kind, piece.Key(), low)
				}
			}
		}
		down := scene.Show(preview.View{Storey: storey, Walls: preview.Down})
		for _, e := range p.Storeys[storey].Edges {
			id := plan.PieceID{Storey: storey, Layer: plan.Layer(e.Side), Tile: e.Tile}
			if e.Kind != plan.Low && !slices.ContainsFunc(down, func(s preview.Shown) bool { return s.PieceID == id }) {
				t.Errorf("%s: %s cannot be picked", kind, id.Key())
			}
		}
		walls := slices.DeleteFunc(down, func(s preview.Shown) bool {
			return s.Layer == plan.StairLayer || s.Layer == plan.FurnitureLayer || s.Layer == plan.ChestLayer
		})
		for v := range filled(walls) {
			if v[1] > 22*storey+lowTop {
				t.Fatalf("%s: with the walls down, something is left at %v", kind, v)
			}
		}
	}
}

func rests(voxels map[voxel]bool, low, high voxel) bool {
	for x := low[0]; x < high[0]; x++ {
		for z := low[2]; z < high[2]; z++ {
			if voxels[voxel{x, low[1] - 1, z}] {
				return true
			}
		}
	}
	return false
}

func TestRoofsAndTerracesShowOnlyWhenAskedForAndOnTheirWalls(t *testing.T) {
	for _, top := range []string{
		`{"tool": "auto_roof", "set": "slate"}`,
		`{"tool": "terrace", "from": {"x": 2, "y": 2}, "whole": true, "set": "stone", "floor": "plank"}`,
	} {
		scene := preview.New(hut(t, top), catalog())
		for view, want := range map[preview.View]bool{{Walls: preview.Down}: false, {Walls: preview.Down, Roofs: true}: true, {Walls: preview.Roof}: true} {
			shown := scene.Show(view)
			hasTop := slices.ContainsFunc(shown, func(s preview.Shown) bool { return s.Layer == plan.RoofLayer || s.Storey == 1 })
			if stands := filled(shown)[voxel{22, wallTop - 1, 25}]; hasTop != want || stands != want {
				t.Errorf("%s in %+v: the top is shown: %t, and the wall stands: %t", top, view, hasTop, stands)
			}
		}
	}
}

func TestGuidesNameRoomsAndMarkLoweredOpenings(t *testing.T) {
	p := hut(t, `{"tool": "furnish", "from": {"x": 2, "y": 2}, "room": "bedroom"}`,
		`{"tool": "room", "from": {"x": 8, "y": 8}, "to": {"x": 9, "y": 8}, "set": "stone", "floor": "plank"}`)
	g := preview.New(p, catalog()).Guides(preview.View{Walls: preview.Cutaway, Toward: plan.SouthEast})
	door := plan.Line{2, 5, 3, 5}
	if !slices.Equal(g.Marks, []preview.Mark{{Kind: plan.Door, Line: door}}) || *g.FrontDoor != door || len(g.Foundation) != 9 {
		t.Errorf("the marks are %v, the front door %v and the foundation %v", g.Marks, g.FrontDoor, g.Foundation)
	}
	if r := g.Rooms[0]; r.Name != "Bedroom" || r.Size != 19.5 || !r.Reachable || !cmp.Equal(r.Tiles[19], []any{5, 4, plan.SouthEast}) {
		t.Errorf("the first room is %+v", r)
	}
	if diff := cmp.Diff(preview.Room{
		Name: "Room", Size: 2, Tiles: [][]any{{8, 8}, {9, 8}}, Label: [2]float64{9, 8.5},
		Outline: []plan.Line{{8, 9, 10, 9}, {8, 8, 10, 8}, {8, 8, 8, 9}, {10, 8, 10, 9}},
	}, g.Rooms[1]); diff != "" {
		t.Error(diff)
	}
}

func TestATipSaysWhatAStrokeDoesAndCosts(t *testing.T) {
	before := hut(t, `{"tool": "chest", "from": {"x": 1, "y": 1}}`)
	cost := func(p *plan.Plan) (total int) {
		for _, piece := range catalog().Build(p).Pieces {
			for _, count := range piece.Cost {
				total += count.Count
			}
		}
		return total
	}
	for stroke, want := range map[string]string{
		`{"tool": "wall", "from": {"x": 1, "y": 8}, "to": {"x": 7, "y": 8}, "set": "stone"}`:                    "+6 walls",
		`{"tool": "room", "from": {"x": 8, "y": 8}, "to": {"x": 9, "y": 8}, "set": "stone", "floor": "plank"}`:  "+6 walls, +2 floor tiles, +2 foundation tiles",
		`{"tool": "opening", "from": {"x": 1, "y": 2}, "to": {"x": 1, "y": 3}, "side": "west", "kind": "arch"}`: "+2 arches",
		`{"tool": "opening", "from": {"x": 3, "y": 1}, "side": "north", "remove": true}`:                        "−1 window",
		`{"tool": "brush", "from": {"x": 1, "y": 2}, "side": "west", "set": "timber"}`:                          "1 wall changed",
		`{"tool": "move", "from": {"x": 1, "y": 1}, "to": {"x": 2, "y": 1}}`:                                    "1 chest moved",
		`{"tool": "sledgehammer", "from": {"x": 1, "y": 1}}`:                                                    "−1 chest",
	} {
		after := drawn(t, before, stroke)
		if more := cost(after) - cost(before); more > 0 {
			want += fmt.Sprintf(" · %d brick", more)
		} else if more < 0 {
			want += fmt.Sprintf(" · saves %d brick", -more)
		}
		if tip := preview.New(after, catalog()).Tip(before.Pieces(), cost(before), plan.Rules{}); tip != want && tip != want+"s" {
			t.Errorf("%s: %q, not %q", stroke, tip, want)
		}
	}
	if tip := preview.New(before, catalog()).Tip(nil, 0, plan.Rules{Pieces: 10}); !strings.HasSuffix(tip, " more · over the limit of 10 pieces") {
		t.Errorf("a whole house over the limit: %q", tip)
	}
}
