package browsertest

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"brickyard/client/bots"
	"brickyard/internal/browser"
	"brickyard/internal/testserver"
	"brickyard/net/wire"
)

func TestThePointerMeansWhatItIsOn(t *testing.T) {
	lot := openLot(t, testserver.Start(t).Console("Ada", 0))
	lot.Screenshot("lot-empty")
	lot.Press("2")
	lot.Grab(lot.pixel(spot{3.5, 2.5, 0}), chromedp.ButtonLeft)
	lot.Pull(lot.pixel(spot{9.5, 7.5, 0}), chromedp.ButtonLeft)
	lot.Wait(`.plan-signs[data-tone="good"] .plan-tip`, "26 walls")
	lot.Screenshot("lot-drag")
	release := lot.Hold("Control", chromedp.ModifierCtrl)
	lot.WaitGone(".plan-tip", "26 walls")
	release()
	lot.Wait(".plan-tip", "26 walls")
	lot.Drop(lot.pixel(spot{9.5, 7.5, 0}), chromedp.ButtonLeft)

	// Esc gives a drag up.
	lot.Grab(lot.pixel(spot{11.5, 2.5, 0}), chromedp.ButtonLeft)
	lot.Pull(lot.pixel(spot{13.5, 4.5, 0}), chromedp.ButtonLeft)
	lot.Press(kb.Escape)
	lot.Drop(lot.pixel(spot{13.5, 4.5, 0}), chromedp.ButtonLeft)

	lot.Press("3")
	lot.drag(spot{7, 2, 0.5}, spot{7, 8, 0})
	lot.drag(spot{11, 8, 0}, spot{13, 10, 0})
	lot.Press("5")
	lot.click(spot{4.5, 8, 0})
	lot.click(spot{4.5, 2, 0.7})
	lot.ClickAt(lot.pixel(spot{4.5, 2, 0.4}), chromedp.ButtonRight) // through the doorway
	lot.MoveTo(lot.pixel(spot{13.5, 5.5, 0}))
	lot.Wait(`.plan-signs[data-tone="bad"] .plan-tip`, "needs a full wall")
	lot.Screenshot("lot-refused")

	// The preview takes the wall away, and the pointer stays on it.
	lot.Press("k")
	face := lot.pixel(spot{3, 4.5, 0.6})
	lot.MoveTo(face)
	lot.Wait(".plan-tip", "1 wall")
	lot.settle()
	lot.ClickAt(browser.Point{X: face.X + 1, Y: face.Y})

	lot.Press("8")
	lot.click(spot{8.5, 6.5, 0})
	p := lot.wantPieces(map[string]string{
		"0/floor/3/2": something, "0/floor/9/7": something, "0/floor/11/2": "", "0/west/7/2": "wall", "0/west/7/7": "wall",
		"0/diagonal/12/9": "wall", "0/north/4/8": "door", "0/north/4/2": "door", "0/west/3/4": "", "0/west/3/3": "wall", "0/chest/8/6": "chest",
	})
	for _, edge := range p.Storeys[0].Edges {
		if edge.Front != (edge.Kind == "door" && edge.Y == 2) {
			t.Errorf("the front door is not the one that was right-clicked: %+v", edge)
		}
	}
	lot.Screenshot("lot-house")

	lot.Press("e")
	lot.click(spot{8.5, 3.5, 0})
	lot.settle()
	lot.drag(spot{9.5, 6.5, 0}, spot{9.5, 7.5, 0}, chromedp.ModifierCtrl)
	lot.wantPieces(map[string]string{"0/floor/9/7": "", "0/footing/9/7": something})

	release = lot.Hold(" ")
	lot.Wait(`.brick-view[data-state="drawn"][data-groups="0"]`)
	release()
	lot.WaitGone(`.brick-view[data-groups="0"]`)
}

func TestStrokesAndUndosKeepTheirOrderThroughAnOutage(t *testing.T) {
	server := testserver.Start(t)
	lot := openLot(t, server.Console("Ada", 0))
	lot.Press("2")
	lot.drag(spot{1.5, 1.5, 0}, spot{2.5, 2.5, 0})
	lot.settle()

	server.Close()
	lot.drag(spot{5.5, 5.5, 0}, spot{8.5, 7.5, 0})
	lot.drag(spot{11.5, 2.5, 0}, spot{12.5, 3.5, 0})
	lot.Press("z", chromedp.ModifierCtrl)
	lot.Press("5")
	lot.click(spot{6.5, 5, 0.6}) // on a wall that is not there yet
	lot.Wait(".plan-tip", "4 edits will be made")
	lot.Press("s", chromedp.ModifierCtrl)
	lot.Wait(".plan-tip", "5 edits will be made") // the save waits its turn too
	server.Restart()
	lot.wantPieces(map[string]string{"0/floor/1/1": something, "0/floor/8/7": something, "0/floor/11/2": "", "0/north/6/5": "door"})
}

func TestTheCameraAndTheViewsFollowMouseAndKeys(t *testing.T) {
	server := testserver.Start(t)
	ada := server.Console("Ada", 0)
	lot := openLot(t, ada)
	lot.Press("2")
	lot.drag(spot{4.5, 3.5, 0}, spot{9.5, 7.5, 0})
	lot.Press("1")
	lot.click(spot{10.2, 8.2, 0}, chromedp.ModifierShift) // just outside the corner
	lot.Press("]\t")
	lot.Wait(`[aria-label="Walls up"][aria-pressed=true]`)
	lot.Wait(`output[aria-label=Storey]`, "2")
	lot.Press("[")
	lot.Press("\t", chromedp.ModifierShift)
	lot.Wait(`[aria-label=Cutaway][aria-pressed=true]`)

	// From the other side the south wall is at the back, and stands full height. The tool stays in hand.
	lot.Press("5")
	home := lot.pixel(spot{0, 0, 0})
	turn := func(degrees float64, button chromedp.MouseOption) {
		const degreesPerPixel = 0.35
		lot.DragWith(browser.Point{X: 800, Y: 200}, browser.Point{X: 800 - degrees/degreesPerPixel, Y: 200}, button)
	}
	turn(180, chromedp.ButtonRight)
	lot.settle()
	lot.click(spot{6.5, 8, 0.8})
	lot.Press("k")
	lot.drag(spot{4.5, 8, 0.8}, spot{5.5, 8, 0.8})
	lot.Screenshot("lot-turned")
	lot.wantPieces(map[string]string{"0/diagonal/9/7": "wall", "0/north/6/8": "door", "0/north/4/8": "", "0/north/5/8": "", "0/floor/5/7": something})

	turn(170, chromedp.ButtonMiddle)
	lot.Press(kb.ArrowRight, chromedp.ModifierShift)
	for range 20 {
		lot.Press(kb.ArrowUp)
	}
	if far := lot.pixel(spot{8, 0, 0}); far.Y < home.Y || far.Y > 720 {
		t.Errorf("after panning as far north as may be, the lot's north side is at %v", far)
	}
	lot.Press(kb.Home)
	lot.settle()
	if back := lot.pixel(spot{0, 0, 0}); math.Hypot(back.X-home.X, back.Y-home.Y) > 2 {
		t.Errorf("after a whole turn and Home the lot's corner is at %v, want %v", back, home)
	}

	lot.use("Storey up")
	lot.use("Problems")
	lot.Click(".build-problems [data-code=no_chest]")
	lot.settle()
	problems := plannerOf(t, server, ada).draft().Report.Problems
	problem := problems[slices.IndexFunc(problems, func(issue wire.PlanIssue) bool { return issue.Code == "no_chest" })]
	framed := lot.pixel(spot{float64(problem.X) + 0.5, float64(problem.Y) + 0.5, 0})
	if middle := lot.pixel(spot{8, 6, 0}); math.Abs(framed.X-680) > 20 || middle.X < 800 {
		t.Errorf("the problem is at %v and the lot's middle at %v, want the problem in the middle of the free part", framed, middle)
	}
}

func TestThePropertysOtherModelsStandAroundTheLot(t *testing.T) {
	server := testserver.Start(t)
	ada := server.Console("Ada", 0)
	_, err := bots.Run(t.Context(), bots.Config{
		Address: server.Auth, Pace: time.Nanosecond, Show: true, Actions: 1,
		Logins: []bots.Login{{User: ada.Name, Password: ada.Password, Character: ada.Name}},
	})
	if err != nil {
		t.Fatal(err)
	}
	lot := openLot(t, ada)
	awaitModels(lot.Tab, 1)
	lot.Screenshot("lot-neighbours")
}
