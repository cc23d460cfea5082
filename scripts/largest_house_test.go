package scripts_test

import (
	"errors"
	"fmt"
	"testing"

	"brickyard/bindings"
	"brickyard/bindings/lua51"
	"brickyard/bindings/sim"
	"brickyard/core"
	"brickyard/net/wire"
	"brickyard/plan"
)

// largestHouse has four storeys, nearly the most pieces, and the most furniture.
func largestHouse(set *bindings.Set) wire.Document {
	const w, h = 23, 21
	rules := plan.Rules{Catalog: set.PlanCatalog().Plan(), W: plan.MaxLot, H: plan.MaxLot, Storeys: plan.MaxStoreys, Pieces: plan.MaxPieces, Furniture: plan.MaxFurniture}
	p := plan.New(plan.MaxLot, plan.MaxLot)
	xy := func(x, y int) plan.Tile { return plan.Tile{X: x, Y: y} }
	draw := func(s plan.Stroke) { p = must(p.Apply(s, rules)) }
	for s := range plan.MaxStoreys {
		draw(plan.Stroke{Tool: plan.RoomTool, Storey: s, To: new(xy(w-1, h-1)), Set: "stone", Floor: "plank", Footing: "stone"})
		draw(plan.Stroke{Tool: plan.OpeningTool, Storey: s, Side: plan.North, Kind: plan.Window, Whole: true})
		if s > 0 {
			draw(plan.Stroke{Tool: plan.StairTool, Storey: s - 1, From: xy(1, s%2), Facing: plan.East, Set: "wood"})
		}
		for i := range w * (h - 4) {
			if at := xy(i%w, 3+i/w); at.X%3 != 1 && len(p.Furniture) < plan.MaxFurniture {
				p.Furniture = append(p.Furniture, plan.Furniture{Storey: s, Tile: at, Item: "box", Facing: plan.South})
			}
		}
	}
	draw(plan.Stroke{Tool: plan.OpeningTool, From: xy(4, h-1), Side: plan.South, Kind: plan.Door})
	draw(plan.Stroke{Tool: plan.ChestTool, From: xy(7, 0)})
	p = p.AutoRoof("slate")
	p.Normalize()
	return wire.Document(p.JSON())
}

// The budget's steps and memory are the real ones. Its clock is off, since the machine may be busy.
func TestTheLargestHouseLivesItsLifeWithinTheBudget(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes seconds")
	}
	t.Parallel()
	budget := lua51.DefaultBudget
	budget.Time = 0
	rules := bindings.Files{"rules.lua": []byte(`return { plan = { lot = { w = 64, h = 64 }, grant = 1000000 } }`)}
	set := must(bindings.Load(rules, bindings.Options{Budget: budget}))
	world := must(sim.NewWorld(sim.Options{Scripts: set}))
	ann, bob := must(world.Add("Ann", core.OperatorLevel)), must(world.Add("Bob", 0))
	ann.Connect(ann.Home())
	bob.Connect(bob.Home())
	bob.Disconnect()
	ask := func(p *sim.Player, request wire.Message) wire.Message {
		t.Helper()
		answer := must(p.Ask(request)).Answer
		if refused, is := answer.(*wire.PlanRefused); is {
			t.Fatalf("%T: %s %v", request, refused.Text, world.TakeFailures())
		}
		return answer
	}

	ask(ann, &wire.SaveDraft{Plan: largestHouse(set)})
	ask(ann, &wire.CommitPlan{Revision: 1})
	ask(ann, &wire.BuyMissing{})
	ask(ann, &wire.BuyItems{Items: []wire.ItemCount{{LOT: boxLOT, Count: plan.MaxFurniture}}})
	house := ask(ann, &wire.Deliver{}).(*wire.House)
	if !house.Raised || len(house.Waiting) > 0 {
		t.Fatalf("raised: %v, and %v wait", house.Raised, house.Waiting)
	}
	damaged := errors.Join(ann.Send(&wire.ParseChatMessage{Text: "/househits all 30"}), ann.Send(&wire.SetPropertyAccess{AccessType: 2}))
	ask(ann, &wire.ReleaseHouse{})
	ask(bob, &wire.BuyHouse{PlanRequest: wire.PlanRequest{Owner: "Ann"}, Price: 1 << 30})
	if ask(bob, &wire.GetHouse{}).(*wire.House).Built != house.Built {
		t.Error("the house did not arrive on the buyer's lot")
	}
	ask(bob, &wire.Demolish{})
	if err := errors.Join(append(world.TakeFailures(), damaged, world.Audit())...); err != nil {
		t.Error(err)
	}
}

// A raise asks this for everybody who is present.
func TestFindingRefugesForAFullPropertyIsOffTheScriptsClock(t *testing.T) {
	t.Parallel()
	mod := fmt.Sprintf(`command("crowd", {}, function()
		local house = plans.read [[%s]]
		for _ = 1, %d do plans.refuge(house, house, { 0, 0, 0 }, { 20, 0, 30 }) end
	end)`, largestHouse(townScripts()[0]), core.MaxPlayers)
	world := must(sim.NewWorld(sim.Options{Scripts: must(bindings.Load(bindings.Files{"mods/crowd.lua": []byte(mod)}, bindings.Options{}))}))
	ann := must(world.Add("Ann", 0))
	ann.Connect(ann.Home())
	sent := ann.Send(&wire.ParseChatMessage{Text: "/crowd"})
	if err := errors.Join(append(world.TakeFailures(), sent)...); err != nil {
		t.Error(err)
	}
}
