package browsertest

import (
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"

	"brickyard/internal/testserver"
	"brickyard/plan"
)

func TestCornersRoofsPaintAndFurnishingFollowTheirCards(t *testing.T) {
	lot := openLot(t, testserver.Start(t).Console("Ada", 0))
	lot.use("Foundation")
	lot.drag(spot{3.5, 2.5, 0}, spot{8.5, 7.5, 0})
	lot.click(spot{3.5, 2.5, 0}, chromedp.ModifierShift)
	lot.use("Wall: Stone")
	lot.use("Wall it in")
	lot.use("Openings")
	lot.click(spot{5.5, 8, 0})
	lot.use("Window")
	lot.click(spot{3.5, 2.5, 0.5})
	lot.Screenshot("tools-corner")

	lot.use("Room")
	lot.drag(spot{9.5, 2.5, 0}, spot{12.5, 6.5, 0})
	end := lot.pixel(spot{1.5, 5.5, 0})
	lot.Grab(lot.pixel(spot{0.5, 3.5, 0}), chromedp.ButtonLeft)
	lot.Pull(end, chromedp.ButtonLeft)
	lot.ClickWhileDragging(end)
	lot.Drop(end, chromedp.ButtonLeft)
	lot.Wait(labelled("Room") + "[aria-pressed=true]")

	lot.use("Roof")
	lot.use("Roof: Slate")
	lot.drag(spot{3.5, 2.5, 1}, spot{8.5, 7.5, 1})
	lot.use("Terrace")
	lot.drag(spot{9.5, 2.5, 1}, spot{12.5, 6.5, 1})
	lot.Screenshot("tools-roofs")

	lot.use("Material brush")
	lot.use("Footing: Timber")
	lot.click(spot{5.5, 5.5, 0})
	lot.use("Wall: Brick")
	lot.use("Outside face")
	lot.drag(spot{5.5, 2, 0.5}, spot{6.5, 2, 0.5})
	lot.use("Wall: Log")
	lot.use("Inside face")
	lot.click(spot{6.5, 2, 0.5}, chromedp.ModifierShift)
	lot.use("Floor: Marble")
	lot.click(spot{10.5, 2, 0.1}) // a floor's paint is not for the wall, though there are marble walls
	lot.click(spot{10.5, 4.5, 0})
	lot.Screenshot("tools-brush")
	lot.use("Roof: Thatch")
	lot.settle()
	lot.click(spot{6, 6, 1.2})
	lot.use("Eyedropper") // the roof is hidden now, and not what a click on the bare foundation means
	lot.settle()
	lot.click(spot{5.5, 5.5, 0})
	lot.Wait(labelled("Foundation") + "[aria-pressed=true]")

	lot.use("Floors")
	lot.click(spot{5.5, 5.5, 0}, chromedp.ModifierShift)
	lot.use("Furniture")
	lot.click(spot{10.5, 4.5, 0})
	lot.use("Furnish room: Bedroom")
	lot.click(spot{5.5, 5.5, 0})
	lot.use("Move furniture")
	lot.settle()
	lot.drag(spot{10.5, 4.5, 0.15}, spot{11.5, 3.5, 0.15})
	lot.Screenshot("tools-furnished")

	p := lot.wantPieces(map[string]string{
		"0/diagonal/3/2": "window", "0/north/3/2": "", "0/floor/0/3": "", "0/footing/5/5": "timber", "0/roof/3/2": "thatch",
		"1/floor/12/6": something, "1/north/12/7": "low", "0/chest/11/3": "chest", "0/floor/10/4": "marble",
	})
	faces := map[int][2]string{}
	for _, edge := range p.Storeys[0].Edges {
		if edge.Side == plan.North && edge.Y == 2 && slices.Contains([]int{5, 6, 7, 10}, edge.X) {
			faces[edge.X] = [2]string{edge.Set, edge.Inside}
		}
	}
	if diff := cmp.Diff(map[int][2]string{5: {"brick", "log"}, 6: {"brick", "log"}, 7: {"stone", "log"}, 10: {"stone"}}, faces); diff != "" {
		t.Errorf("the north wall's faces (-want +got):\n%s", diff)
	}
	if !slices.ContainsFunc(p.Furniture, func(f plan.Furniture) bool { return f.Item == "bed" || f.Item == "double_bed" }) {
		t.Errorf("the bedroom has no bed: %v", p.Furniture)
	}
}
