package browsertest

import (
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"

	"brickyard/client"
	"brickyard/client/bots"
	"brickyard/formats/lxfml"
	"brickyard/internal/browser"
	"brickyard/internal/testserver"
	"brickyard/net/wire"
)

// browse opens the list of properties. Unless it is for screenshots the window is small, since each pixel is drawn in software.
func browse(t *testing.T, who *testserver.Console) *browser.Tab {
	t.Helper()
	tab := visit(t, who, "/properties")
	if os.Getenv("BRICKYARD_SCREENSHOTS") == "" {
		tab.Resize(760, 440)
	}
	return tab
}

// awaitModels waits until the view has drawn that many.
func awaitModels(tab *browser.Tab, models int) {
	tab.Wait(fmt.Sprintf(`.brick-view[data-state="drawn"][data-groups="%d"]`, models))
}

func TestABotsModelAppearsAndIsRolledBack(t *testing.T) {
	server := testserver.Start(t)
	show := bots.Config{
		Address: server.Auth, Pace: time.Nanosecond, Show: true,
		Logins: []bots.Login{{User: "StudBot", Password: server.AddAccount("StudBot", 0), Character: "StudBot"}},
	}
	play := func(actions int) {
		t.Helper()
		show.Actions = actions
		if _, err := bots.Run(t.Context(), show); err != nil {
			t.Fatal(err)
		}
	}
	play(1)
	tab := browse(t, server.Console("Olive", 9))
	tab.Until(`document.querySelector(".property-card img[src]")?.naturalWidth > 0`)
	tab.Type(".search input", "lighthouse")
	tab.WaitGone(".property-card", "Olive")
	tab.Click(".property-card", "Lighthouse Bay")
	awaitModels(tab, 1)

	tab.Click(".brick-view canvas")
	tab.Wait(".model-card", "Lighthouse", "StudBot", "Bricks")
	browser.Eval[bool](tab, `(HTMLAnchorElement.prototype.click = function () { window.saved = this.download; }, true)`)
	tab.Click(".model-card button", "Download")
	tab.Until(`window.saved === "Lighthouse.lxfml"`)

	play(2) // the lighthouse is put away and built anew, and a boat joins it
	awaitModels(tab, 2)
	tab.Wait(".history-caption", "Version 4", "StudBot placed 1")
	tab.WaitGone(".model-card")

	track := browser.Eval[struct{ Left, Right, Y float64 }](tab,
		`(({ left, right, top }) => ({ left, right, y: top + 20 }))(document.querySelector(".history-marks").getBoundingClientRect())`)
	tab.Drag(browser.Point{X: track.Right, Y: track.Y}, browser.Point{X: track.Left + (track.Right-track.Left)/2, Y: track.Y})
	tab.Wait(".stage-notice", "Nothing stood here")
	tab.Press(kb.ArrowLeft)
	tab.Wait(".stage-moment", "version 1")
	awaitModels(tab, 1)
	tab.Screenshot("property-past")

	tab.Click("button", "Roll back to here")
	tab.Click("dialog button", "Roll back")
	tab.Wait("dialog", "Rolled back", "2 taken down and 1 put up")
	awaitModels(tab, 1)
	tab.Click("dialog button", "Undo")
	tab.Wait("dialog", "undone")
	awaitModels(tab, 2)
	tab.Wait(".history-caption", "Version 6", "Olive placed 2")
	tab.Click("dialog button", "Done")

	login := show.Logins[0]
	game, err := client.Play(t.Context(), server.Auth, login.User, login.Password, login.Character)
	if err != nil {
		t.Fatal(err)
	}
	defer game.Close()
	for _, item := range game.View().Items(wire.BagModels) {
		if err := game.ThrowAway(t.Context(), item.ID, item.Count); err != nil {
			t.Fatal(err)
		}
	}
	tab.Press(kb.ArrowLeft) // closing the dialog has given the strip the focus back
	tab.Click("button", "Roll back to here")
	tab.Click("dialog button", "Roll back")
	tab.Wait("dialog", "1 model did not come back")
	tab.Screenshot("property-rolled-back")
	tab.Wait(`dialog a[href$="/lost-work"]`)
}

func TestAPropertysNamesStayTextAndItsHistoryPages(t *testing.T) {
	const markup = `<img src=x onerror=alert(1)>`
	server, ctx := testserver.Start(t), t.Context()
	ann := server.Console("Ann", 0)
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	game, err := client.Play(ctx, server.Auth, ann.Name, ann.Password, ann.Name)
	must(err)
	defer game.Close()
	must(game.StartEditing(ctx))
	models, err := game.Build(ctx, lxfml.Towers(lxfml.TowerSpec{Bricks: 5}))
	must(err)
	model := models[0]
	for range 51 {
		item, err := game.PutAway(ctx, model.ID)
		must(err)
		model, err = game.Place(ctx, item.ID, wire.Vec3{}, wire.Identity)
		must(err)
	}
	for _, named := range []wire.ObjectID{0, model.UGID} {
		must(game.Send(&wire.UpdatePropertyOrModelForFilterCheck{
			GameMessage: wire.GameMessage{Subject: game.View().ID()}, IsProperty: named == 0, UGID: named, NewName: markup, NewDescription: markup,
		}))
	}
	must(game.StopEditing(ctx))
	must(game.SetPrivacy(ctx, client.Public))

	tab := browse(t, ann)
	tab.Click(".property-card", markup)
	tab.Wait("h1", markup)
	tab.Wait("[role=option]", markup)
	browser.Eval[bool](tab, `(document.querySelector("[role=listbox]").focus(), true)`)
	tab.Press(kb.ArrowDown)
	tab.Wait(".model-card", markup, "Ann")
	tab.Wait(`.history input[min="3"][max="103"]`)
	tab.Screenshot("property-long-history")
	tab.Click(`[aria-label="Earlier versions"]`)
	tab.Wait(`.history input[min="0"][max="3"]`)
	tab.Press(kb.Home)
	tab.Wait(".history-caption", "Before the first change")
	awaitModels(tab, 0)
	tab.Click("button", "Back to now")
	tab.Wait(`.history input[max="103"]`)
	awaitModels(tab, 1)

	visitor := browse(t, server.Console("Bob", 0))
	visitor.Click(".property-card", markup)
	visitor.Click("[role=option]")
	visitor.Wait(".model-card", markup)
	visitor.WaitGone(".history")
	visitor.WaitGone("button", "Download")
	must(game.SetPrivacy(ctx, client.Private))
	visitor.Wait(".empty", "no longer open to you")
}
