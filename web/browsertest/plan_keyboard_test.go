package browsertest

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"brickyard/internal/testserver"
)

func TestAHouseIsDrawnWithTheKeyboardAlone(t *testing.T) {
	lot := openLot(t, testserver.Start(t).Console("Ada", 0))

	// The cursor appears in the middle of the lot, on tile 8, 6.
	lot.Press("2" + kb.Enter)
	lot.Wait(".build-hint", "Q starts a drag")
	lot.Press("qaaawww")
	lot.Wait(`.plan-signs[data-tone="good"] .plan-tip`, "16 walls")
	lot.Screenshot("keys-drag")
	lot.Press(kb.Enter + "qa" + kb.Escape + "dd") // a second room is given up
	lot.WaitGone(".plan-cursor.dragging")
	lot.Wait(".plan-names", "No way in")

	// With a tool that aims at walls it goes by half tiles.
	lot.Press("5w" + kb.Enter + "dd" + kb.Enter + "f")
	lot.Press("3dqssss" + kb.Enter)
	lot.Press("kw" + kb.Enter)
	lot.Press("8a" + kb.Enter)
	lot.Press("4dqs" + kb.Delete + "aa")
	lot.Press(kb.Enter, chromedp.ModifierCtrl)
	p := lot.wantPieces(map[string]string{
		"0/floor/5/3": something, "0/floor/8/6": something, "0/floor/4/3": "", "0/north/6/3": "door", "0/north/7/3": "door",
		"0/west/8/3": "wall", "0/west/8/4": "", "0/chest/7/4": "chest",
		"0/floor/8/4": "", "0/floor/8/5": "", "0/floor/6/5": "", "0/floor/7/5": something,
	})
	for _, edge := range p.Storeys[0].Edges {
		if edge.Front != (edge.Kind == "door" && edge.X == 7) {
			t.Errorf("the front door is not the one that F was pressed on: %+v", edge)
		}
	}

	// Seen from the north, ahead is south. Shift takes the whole room.
	for range 12 {
		lot.Press(kb.ArrowRight, chromedp.ModifierShift)
	}
	lot.Press("1wwqd" + kb.Enter + "4ss")
	lot.Press(kb.Enter, chromedp.ModifierShift)
	lot.wantPieces(map[string]string{"0/footing/6/7": something, "0/footing/5/7": something, "0/floor/6/5": something, "0/floor/8/5": something})

	lot.Press("sssqa")
	lot.Wait(`.plan-signs[data-tone="bad"] .plan-tip`, "off the foundation")

	// The mouse takes over when it moves.
	lot.MoveTo(lot.pixel(spot{2, 2, 0}))
	lot.MoveTo(lot.pixel(spot{12, 9, 0}))
	lot.WaitGone(".plan-cursor")
	lot.Wait(".build-hint", "Click or drag")
}
