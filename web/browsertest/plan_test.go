package browsertest

import (
	"fmt"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/google/go-cmp/cmp"

	"brickyard/core"
	"brickyard/internal/browser"
	"brickyard/internal/testserver"
	"brickyard/net/wire"
	"brickyard/plan"
	"brickyard/plan/templates"
)

// raise commits the draft, and buys and delivers what is due.
func (lot lotTab) raise(screenshot string) {
	lot.t.Helper()
	lot.use("Commit")
	lot.Click(".house-next button", "Buy what's missing")
	lot.WaitGone(".house-next button", "Buy what's missing")
	lot.Click(".house-next .primary", "Deliver")
	lot.Wait(".house-next", "The house stands")
	awaitBricks(lot.Tab, true)
	lot.Screenshot(screenshot)
}

func TestAHouseIsDrawnWithTheMouseRaisedAndRebuilt(t *testing.T) {
	server := testserver.Start(t)
	ada := server.Console("Ada", 0)
	lot, other := openLot(t, ada), plannerOf(t, server, ada)

	lot.use("Foundation")
	lot.drag(spot{4.5, 2.5, 0}, spot{9.5, 8.5, 0})
	lot.use("Wall it in")
	lot.use("Floors")
	lot.drag(spot{4.5, 2.5, 0}, spot{9.5, 8.5, 0})
	lot.use("Openings")
	lot.click(spot{7.5, 9, 0})
	lot.use("Window")
	lot.drag(spot{6.5, 2, 0.5}, spot{8.5, 2, 0.5})
	lot.Screenshot("plan-ground")
	lot.use("Storey up")
	lot.use("Room")
	lot.drag(spot{4.5, 2.5, 1}, spot{9.5, 8.5, 1})
	lot.use("Roof")
	lot.use("Auto roof")
	lot.Screenshot("plan-roof")
	lot.use("Storey down")
	lot.use("Stairs")
	lot.click(spot{5.5, 7.5, 0})
	lot.use("Furniture")
	lot.click(spot{8.5, 3.5, 0})
	lot.use("Stool")
	lot.click(spot{7.5, 5.5, 0})
	lot.use("Move furniture")
	lot.settle()
	lot.drag(spot{7.6, 5.6, 0.2}, spot{8.6, 6.6, 0.2})
	lot.use("Undo")
	lot.use("Undo")
	lot.wantPieces(map[string]string{"0/chest/8/3": "chest", "0/furniture/7/5": "", "0/furniture/8/6": ""})
	lot.use("Redo")
	lot.use("Redo")
	lot.settle()
	lot.Screenshot("plan-furnished")

	lot.Reload() // before the draft has saved itself
	lot.settle()
	drawn := lot.wantPieces(map[string]string{
		"0/footing/4/2": something, "0/floor/9/8": something, "0/north/7/9": "door", "0/north/6/2": "window", "0/north/8/2": "window",
		"1/west/10/8": "wall", "1/roof/4/2": something, "0/stair/5/7": something, "0/chest/8/3": "chest", "0/furniture/8/6": "stool",
	})
	lot.raise("plan-raised")
	house := other.house()
	built, err := plan.Read([]byte(house.Built))
	if diff := cmp.Diff(drawn, built); err != nil || diff != "" {
		t.Errorf("what stands is not what was drawn: %v\n%s", err, diff)
	}
	before := modelsOn(t, server, house)

	lot.Go("/plan")
	lot.settle()
	lot.use("Walls")
	lot.Click(`.build button[aria-label^="Wall: "][aria-pressed=false]`)
	lot.drag(spot{4, 4, 0.5}, spot{4, 7, 0.5})
	lot.use("Cost")
	lot.Until(`parseInt(document.querySelector(".build-breakdown tfoot td:nth-child(3)").textContent) > 0`)
	salvage := browser.Eval[int32](lot.Tab, `parseInt(document.querySelector(".build-breakdown tfoot td:nth-child(3)").textContent)`)
	lot.Screenshot("plan-salvage")
	lot.saved()
	for _, line := range other.draft().Report.Materials {
		salvage -= line.Salvage
	}
	if salvage != 0 {
		t.Errorf("the breakdown's salvage is %d off the server's", salvage)
	}
	lot.raise("plan-rebuilt")
	after := modelsOn(t, server, house)
	kept := slices.DeleteFunc(slices.Clone(after), func(model core.Model) bool {
		return !slices.ContainsFunc(before, func(old core.Model) bool { return old.ID == model.ID })
	})
	if len(after) != len(before) || len(kept) == 0 || len(kept) == len(after) {
		t.Errorf("%d models became %d, of which %d were kept; want the wall's replaced and the others kept", len(before), len(after), len(kept))
	}
}

func modelsOn(t *testing.T, server *testserver.Server, house *wire.House) []core.Model {
	t.Helper()
	models, err := server.Store.StandingModels(t.Context(), house.Property)
	if err != nil {
		t.Fatal(err)
	}
	return models
}

func TestEveryTemplateTakesAStroke(t *testing.T) {
	server := testserver.Start(t)
	ada := server.Console("Ada", 0)
	lot, other := openLot(t, ada), plannerOf(t, server, ada)
	lot.use("Walls down")
	lot.use("Floors")
	listed := answerTo[*wire.TemplateList](other, &wire.ListTemplates{}).Templates
	if len(listed) != len(templates.Kinds) {
		t.Errorf("%d of the %d templates fit the lot", len(listed), len(templates.Kinds))
	}
	for _, template := range listed {
		p, err := plan.Read([]byte(other.save(answerTo[*wire.PlanTemplate](other, &wire.GetTemplate{Kind: template.Kind}).Plan).Plan))
		if err != nil {
			t.Fatal(err)
		}
		browser.Eval[bool](lot.Tab, `dispatchEvent(new Event("focus"))`) // as on coming back from another window
		lot.Until(`document.querySelector(".build-cost").dataset.tip.replace(",", "").startsWith(%s + " ")`, template.Bricks)
		floors := p.Storeys[0].Floors
		tile := floors[len(floors)/2].Tile
		lot.click(spot{float64(tile.X) + 0.5, float64(tile.Y) + 0.5, 0}, chromedp.ModifierCtrl)
		if got := lot.wantPieces(map[string]string{fmt.Sprintf("0/floor/%d/%d", tile.X, tile.Y): ""}); len(got.Storeys[0].Floors) != len(floors)-1 {
			t.Errorf("the %s had %d floor tiles, and has %d after losing one", template.Kind, len(floors), len(got.Storeys[0].Floors))
		}
	}
}
