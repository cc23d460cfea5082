package plan_test

import (
	"fmt"
	"testing"

	"brickyard/plan"
)

func TestAStrokeTouchesWhatItWorksOn(t *testing.T) {
	rules := plan.Rules{Catalog: &plan.Catalog{Furniture: map[string]plan.FurnitureKind{"bed": {W: 1, H: 2}}}}
	p, err := plan.New(12, 12).Apply(plan.Stroke{
		Tool: plan.RoomTool, From: plan.Tile{X: 1, Y: 1}, To: &plan.Tile{X: 4, Y: 3}, Set: "stone", Floor: "plank", Footing: "stone",
	}, plan.Rules{})
	if err != nil {
		t.Fatal(err)
	}
	p.Furniture = []plan.Furniture{{Tile: plan.Tile{X: 2, Y: 1}, Item: "bed", Facing: plan.South}}
	const room, bed = "[[1 4 5 4] [1 1 5 1] [1 1 1 4] [5 1 5 4]]", "[[2 3 3 3] [2 1 3 1] [2 1 2 3] [3 1 3 3]]"
	for fields, want := range map[string]string{
		`"tool": "floor", "to": {"x": 20, "y": 2}`:           "[[2 2 21 2] [2 3 21 3] [2 2 2 3] [21 2 21 3]]",
		`"tool": "floor", "whole": true`:                     room,
		`"tool": "furnish"`:                                  room,
		`"tool": "wall_it_in"`:                               room,
		`"tool": "brush", "whole": true`:                     room,
		`"tool": "wall", "to": {"x": 9, "y": 3}`:             "[[2 2 9 2]]",
		`"tool": "wall", "to": {"x": 4, "y": 0}`:             "[[2 2 4 0]]",
		`"tool": "opening", "side": "east"`:                  "[[3 2 3 3]]",
		`"tool": "stair", "facing": "north", "turns": 1`:     "[[2 2 6 2] [2 3 6 3] [2 2 2 3] [6 2 6 3]]",
		`"tool": "furniture", "item": "bed", "turns": 1`:     "[[2 2 4 2] [2 3 4 3] [2 2 2 3] [4 2 4 3]]",
		`"tool": "move", "to": {"x": 4, "y": 2}`:             "[[4 1 5 1] [4 3 5 3] [4 1 4 3] [5 1 5 3]]",
		`"tool": "sledgehammer"`:                             bed,
		`"tool": "furniture", "item": "bed", "remove": true`: bed,
	} {
		stroke, err := plan.ReadStroke([]byte(`{"from": {"x": 2, "y": 2}, ` + fields + `}`))
		if got := fmt.Sprint(p.Touches(stroke, rules)); err != nil || got != want {
			t.Errorf("%s touches %s, not %s (%v)", fields, got, want, err)
		}
	}
}
