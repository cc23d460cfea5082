package browsertest

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"brickyard/client"
	"brickyard/internal/browser"
	"brickyard/internal/testserver"
	"brickyard/net/wire"
)

// openHouse opens one's own house window, which is small unless it is for screenshots.
func openHouse(t *testing.T, who *testserver.Console) *browser.Tab {
	t.Helper()
	tab := visit(t, who, "/house")
	if os.Getenv("BRICKYARD_SCREENSHOTS") == "" {
		tab.Coarsen(800, 520)
	}
	return tab
}

func (p planner) commitCottage() *wire.House {
	p.t.Helper()
	saved := p.save(answerTo[*wire.PlanTemplate](p, &wire.GetTemplate{Kind: "cottage"}).Plan)
	return answerTo[*wire.House](p, &wire.CommitPlan{Revision: saved.Revision})
}

func (p planner) house() *wire.House {
	p.t.Helper()
	return answerTo[*wire.House](p, &wire.GetHouse{})
}

func awaitBricks(tab *browser.Tab, wanted bool) {
	tab.Until(`(view => view?.state === "drawn" && view.bricks > 0 === %s)(document.querySelector(".brick-view")?.dataset)`, wanted)
}

func TestAHouseGoesFromCommitToRaise(t *testing.T) {
	server := testserver.Start(t)
	ann := server.Console("Ann", 0)
	other := plannerOf(t, server, ann)
	tab := openHouse(t, ann)
	tab.Wait(".house-next .primary", "Plan a house")
	tab.Screenshot("house-empty")

	first := other.commitCottage().Materials[0]
	tab.Wait(".house-materials tr", first.Name)
	tab.Screenshot("house-due")
	answerTo[*wire.House](other, &wire.Deliver{Items: []wire.ItemCount{{LOT: first.LOT, Count: 1}}})
	tab.Wait(".house-next", "1 delivered")

	tab.Click(".house-next button", "Cancel")
	tab.Click("dialog button", "Give it up")
	tab.Wait(`[aria-label=Crate] .item-tile`, first.Name)
	tab.Screenshot("house-crate")
	tab.Click(`[aria-label=Crate] button`, "Take all")
	tab.WaitGone(`[aria-label=Crate]`)

	other.commitCottage()
	tab.Click(".house-next .primary", "Deliver")
	tab.Wait(".house-next .primary:focus", "Buy what's missing")
	purse := func() int64 { return answerTo[*wire.Store](other, &wire.GetStore{}).Coins }
	before, quoted := purse(), tab.Text(".house-next .house-price")
	tab.Click(".house-next button", "Buy what's missing")
	tab.Wait(".house-next .primary:focus", "Deliver")
	if paid := before - purse(); !browser.Eval[bool](tab, `parseInt(%s.replace(",", "")) === %s`, quoted, paid) {
		t.Errorf("the button said %q, and %d coins were paid", quoted, paid)
	}
	awaitBricks(tab, false)
	tab.Screenshot("house-carried")
	tab.Press("\r")
	awaitBricks(tab, true)
	tab.Screenshot("house-raised")
	tab.Click(".house-next button", "Buy the furniture")
	tab.Wait(".house-next .primary", "Change the plan")

	tab.Click(".house-tabs button", "Store")
	tab.Click(`[role=group][aria-label=Stool] button`, "Buy")
	tab.Wait(`[role=group][aria-label=Stool]`, "1 in stock")
	tab.Screenshot("house-store")
	tab.Click(`[role=group][aria-label=Stool] button`, "Sell")
	tab.WaitGone(`[role=group][aria-label=Stool]`, "in stock")
	tab.Type(".house-store input", first.Name)
	tab.WaitGone(`[aria-label=Furniture]`)
	tab.Click(fmt.Sprintf(`[data-key="Buy %d"]`, first.LOT))
	tab.Type("dialog input", "7\r")

	tab.Click(".house-tabs button", "Chest")
	tab.Click(fmt.Sprintf(`[data-key="Put in %d"]`, first.LOT))
	tab.Screenshot("house-count")
	tab.Type("dialog input", "5\r")
	tab.Wait(`[aria-label="In the chest"] .item-corner`, "5")
	tab.Screenshot("house-chest")

	tab.Click(".house-tabs button", "Manage")
	tab.Click(".house-tab button", "Release")
	tab.Click("dialog button", "Release")
	tab.Click(".house-next button", "Move back in")
	tab.Click(".house-tab button", "Demolish")
	tab.Click("dialog button", "Demolish")
	awaitBricks(tab, false)
	if house := other.house(); house.Built != "" || len(house.Crate) != 1 || house.Crate[0].Count != 5 {
		t.Errorf("after demolishing, the crate has %v, and %d bytes of plan stand", house.Crate, len(house.Built))
	}
}

func TestACoBuilderFindsAHouseByItsOwnersName(t *testing.T) {
	server := testserver.Start(t)
	ann, bob := server.Console("Ann", 0), server.Console("Bob", 0)
	bobs := plannerOf(t, server, bob)
	bobs.commitCottage()
	tab := openHouse(t, ann)

	tab.Click(".house-tabs button", "Manage")
	tab.Type("input[name=builder]", "bob\r")
	tab.Wait(`[aria-label="Remove Bob"]`)
	tab.Screenshot("house-manage")
	tab.Click(`[aria-label="Remove Bob"]`)
	tab.WaitGone(`[aria-label="Remove Bob"]`)

	tab.Type("input[name=owner]", "bob\r")
	tab.Wait(".toast", "private")
	answerTo[*wire.House](bobs, &wire.SetCoBuilder{Name: "Ann", Allowed: true})
	tab.Press("\r")
	tab.Wait("h1", "Bob's house", "Co-builder")
	tab.Wait(`.page-header a[href^="#/plan/Bob/"]`)
	tab.WaitGone(".house-next button", "Cancel")
	tab.Click("button", "Show the project")
	awaitBricks(tab, true)
	tab.Screenshot("house-co-builder")

	answerTo[*wire.House](bobs, &wire.SetCoBuilder{Name: "Ann"})
	tab.Wait("main > .empty", "private")
}

func TestAVisitorDeliversAndBuysTheHouse(t *testing.T) {
	server := testserver.Start(t)
	ann, bob := server.Console("Ann", 0), server.Console("Bob", 0)
	game, err := client.Play(t.Context(), server.Auth, bob.Name, bob.Password, bob.Name)
	if err != nil {
		t.Fatal(err)
	}
	defer game.Close()
	if err := game.SetPrivacy(t.Context(), client.Public); err != nil {
		t.Fatal(err)
	}
	bobs := plannerOf(t, server, bob)
	bobs.commitCottage()
	if err := os.WriteFile(filepath.Join(server.Scripts, "rules.lua"), []byte("return { plan = { permit = { needed = true } } }"), 0o600); err != nil {
		t.Fatal(err)
	}
	server.Reload()

	tab := openHouse(t, ann)
	tab.Click(".house-next button", "Buy a permit")
	tab.WaitGone(".house-next", "permit")
	tab.Click(".side-bar a", "Properties")
	tab.Click(".property-card", "Bob")
	tab.Click(".page-header a", "House")
	tab.Wait("h1", "Bob's house", "Visitor")
	tab.Screenshot("house-visitor")
	tab.WaitGone(".house-tabs, .page-header a, .house-next .quiet")
	tab.Click(".house-next .primary", "Deliver")
	tab.Wait(".house-next", "you carry 0")

	// The rest comes from somebody else.
	answerTo[*wire.House](bobs, &wire.BuyMissing{})
	answerTo[*wire.House](bobs, &wire.Deliver{})
	awaitBricks(tab, true)
	answerTo[*wire.House](bobs, &wire.ReleaseHouse{})
	tab.Click(".house-next button", "Buy this house")
	tab.Click("dialog button", "Buy it")
	tab.Wait("h1", "Your house")
	tab.Wait(".house-next", "The house stands")
}

func TestAClickOutlastsAChangeWhileTheButtonIsDown(t *testing.T) {
	server := testserver.Start(t)
	ann := server.Console("Ann", 0)
	other := plannerOf(t, server, ann)
	first := other.commitCottage().Materials[0]
	tab := openHouse(t, ann)
	browser.Eval[bool](tab, `(parse => !!(JSON.parse = text => (answer => {
		if (answer.name === "House" && answer.fields.materials.some(line => line.delivered)) window.heardOfDelivery = true;
		if (answer.name === "Store") window.refreshed = window.heardOfDelivery;
		return answer;
	})(parse(text))))(JSON.parse)`)

	deliver := tab.Middle(".house-next .primary", "Deliver")
	tab.Grab(deliver, chromedp.ButtonLeft)
	answerTo[*wire.House](other, &wire.Deliver{Items: []wire.ItemCount{{LOT: first.LOT, Count: 1}}})
	tab.Until("window.refreshed")
	tab.Drop(deliver, chromedp.ButtonLeft)
	tab.Wait(".house-next", "you carry 0")
}
