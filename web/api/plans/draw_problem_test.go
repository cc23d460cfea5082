package plans

import (
	"testing"

	"brickyard/plan"
)

func TestAStrokeThatLeavesAPieceWithNothingToStandOnSaysSo(t *testing.T) {
	e := newEasel(t)
	draw := func(p any, s plan.Stroke) Drawn {
		t.Helper()
		out := e.draw(members{"plan": p, "stroke": s, "keep": true, "limits": DrawLimits{Cantilever: 1}})
		if !out.Changed {
			t.Fatalf("%+v changed nothing: %s", s, out.Refusal)
		}
		return out
	}
	floor := func(storey, x int) plan.Stroke {
		return plan.Stroke{Tool: plan.FloorTool, Storey: storey, From: plan.Tile{X: x, Y: 2}, Set: "marble"}
	}
	room := draw(members{"version": 1, "w": 16, "h": 12}, plan.Stroke{
		Tool: plan.RoomTool, From: plan.Tile{X: 1, Y: 1}, To: &plan.Tile{X: 3, Y: 3}, Set: "stone", Floor: "plank", Footing: "stone",
	}).Result.Plan
	flawed := draw(room, floor(0, 9)).Result.Plan

	for name, c := range map[string]struct {
		plan   any
		stroke plan.Stroke
		want   string
	}{
		"on the foundation":   {room, floor(0, 2), ""},
		"off it":              {room, floor(0, 4), "The floor is off the foundation."},
		"a balcony":           {room, floor(1, 4), ""},
		"in the air":          {room, floor(1, 5), "The floor is too far from any room below it."},
		"beside an old flaw":  {flawed, floor(0, 2), ""},
		"a new flaw after it": {flawed, floor(1, 5), "The floor is too far from any room below it."},
	} {
		if got := draw(c.plan, c.stroke).Problem; got != c.want {
			t.Errorf("%s: the problem is %q, want %q", name, got, c.want)
		}
	}
}
