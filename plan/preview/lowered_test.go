package preview_test

import (
	"testing"

	"brickyard/plan/preview"
)

func TestABreachLeavesTheCutawayAsItWas(t *testing.T) {
	closed := preview.New(hut(t), catalog())
	breached := preview.New(hut(t, `{"tool": "sledgehammer", "from": {"x": 1, "y": 3}, "side": "west"}`), catalog())
	for _, toward := range corners {
		view := preview.View{Walls: preview.Cutaway, Toward: toward}
		before, after := filled(closed.Show(view)), filled(breached.Show(view))
		for name, at := range map[string][2]int{"north": {12, 5}, "east": {30, 12}, "south": {22, 25}, "west": {5, 7}, "diagonal": {28, 23}} {
			if top := (voxel{at[0], wallTop - 1, at[1]}); before[top] != after[top] {
				t.Errorf("from the %s, the %s wall stands: %v, and after the breach: %v", toward, name, before[top], after[top])
			}
		}
	}
}
