package browsertest

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"brickyard/client"
	"brickyard/formats/lxfml"
	"brickyard/internal/browser"
	"brickyard/internal/testserver"
	"brickyard/net/wire"
)

func playAs(t *testing.T, server *testserver.Server, who *testserver.Console) *client.Client {
	t.Helper()
	game, err := client.Play(t.Context(), server.Auth, who.Name, who.Password, who.Name)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = game.Close() })
	return game
}

const tileIsDrawn = `[...document.querySelectorAll(".bags .item-tile")].some(e => e.textContent.includes(%s) && e.querySelector("img")?.naturalWidth)`

func TestAnOperatorGivesWatchesAndBans(t *testing.T) {
	server := testserver.Start(t)
	olive, ann := server.Console("Olive", 9), server.Console("Ann", 0)
	game := playAs(t, server, ann)
	tab := visit(t, olive, "/players")
	tab.Wait("tbody tr:first-child", "Ann", "Playing on Block Yard")
	tab.Screenshot("players")
	tab.Click("tbody a", "Ann")

	tab.Click("button", "Give")
	tab.Wait("dialog label", "Coins")
	tab.Screenshot("players-give")
	tab.Type("dialog input[type=search]", "fireplace")
	tab.WaitGone("dialog label", "Coins")
	tab.Click("dialog label", "Fireplace")
	tab.Type("dialog input[name=count]", "3\r")
	tab.Until(tileIsDrawn, "Fireplace3")
	tab.Screenshot("players-bags")

	tab.Click(".tabs a", "Ledger")
	tab.Wait("tbody tr", "Fireplace", "+3", "Olive")
	tab.Screenshot("players-ledger")

	tab.Click(".tabs a", "Messages")
	tab.Wait(".panel header", "Watching")
	if err := game.Move(wire.Vec3{X: 1}, wire.Identity); err != nil {
		t.Fatal(err)
	}
	if err := game.Say(t.Context(), "<i>hello</i>"); err != nil {
		t.Fatal(err)
	}
	tab.Click("summary", "GeneralChat")
	tab.Wait("details pre", `"text": "<i>hello</i>"`)
	tab.WaitGone("summary", "PositionUpdate")
	tab.Click("button", "Hide movement")
	tab.Wait("summary", "PositionUpdate")
	tab.Screenshot("players-messages")
	tab.Type(".panel input[type=search]", "position")
	tab.WaitGone("summary", "GeneralChat")

	tab.Click("button", "Ban")
	tab.Click("dialog button", "Ban")
	tab.Wait(".badge", "Banned")
	tab.Click("button", "Lift ban")
	tab.WaitGone(".badge", "Banned")
	tab.Click(".tabs a", "Ledger")
	if row := tab.Text("tbody tr", "ban lifted", "Olive"); strings.Contains(row, "Coins") {
		t.Errorf("a note on the ledger reads %q", row)
	}
	tab.Screenshot("players-ledger-notes")
}

func TestAPlayerUploadsAndRecovers(t *testing.T) {
	server := testserver.Start(t)
	ann := server.Console("Ann", 0)
	keep := filepath.Join(t.TempDir(), "Keep.lxfml")
	if err := os.WriteFile(keep, lxfml.Towers(lxfml.TowerSpec{Bricks: 12, Models: 4}), 0o600); err != nil {
		t.Fatal(err)
	}
	tab := visit(t, ann, fmt.Sprint("/players/", ann.Character))
	tab.ChooseFiles("input[type=file]", keep)
	tab.Until(tileIsDrawn, "Keep")
	tab.WaitGone("button", "Give")
	tab.WaitGone(".tabs a", "Messages")

	browser.Eval[chromedp.Void](tab, `{
		const dataTransfer = new DataTransfer();
		dataTransfer.items.add(new File(["not a model"], "notes.txt"));
		dataTransfer.items.add(new File([%s], "<img src=x>.lxfml"));
		document.querySelector(".bags").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
	}`, string(lxfml.Towers(lxfml.TowerSpec{Bricks: 2})))
	tab.Wait(".toast.bad", "notes.txt: That file cannot be used")
	tab.Until(tileIsDrawn, "<img src=x>")
	tab.Screenshot("players-backpack")

	game := playAs(t, server, ann)
	models := game.View().Items(wire.BagModels)
	first := models[slices.IndexFunc(models, func(item client.Item) bool { return item.Subkey != 0 })]
	if err := game.ThrowAway(t.Context(), first.ID, 1); err != nil {
		t.Fatal(err)
	}
	tab.Click(".tabs a", "Lost work")
	tab.Wait("article", "Keep", "12 bricks")
	tab.Screenshot("players-lost-work")
	tab.Click("article button", "Recover")
	tab.Wait(".empty", "Nothing is lost")
}
