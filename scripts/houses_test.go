package scripts_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"brickyard/bindings"
	"brickyard/bindings/lua51"
	"brickyard/bindings/sim"
	"brickyard/core"
	"brickyard/net/wire"
	"brickyard/plan"
)

const (
	stepsPerTown = 50

	stoolLOT wire.LOT = 100106
	boxLOT   wire.LOT = 100114
)

var townMaps = []uint16{1150, 1250}

// Random games of three players who plan, deliver, furnish and trade houses, while online, offline and elsewhere,
// with crashes and changes of rules. To replay one: -run Houses -seed N -games 1
func TestHousesLoseAndDoubleNothing(t *testing.T) {
	count := *games
	if count == 0 && testing.Short() {
		count = 3
	} else if count == 0 {
		count = 16
	}
	happened := map[string]int{}
	for i := range count {
		town := newTown(*firstSeed + uint64(i))
		if err := town.play(); err != nil {
			t.Fatalf("seed %d: %v\nafter:\n%s", town.seed, err, strings.Join(town.story, "\n"))
		}
		for reason := range town.reasons {
			happened[reason]++
		}
	}
	t.Logf("games with each reason on the ledger: %v", happened)
	for _, reason := range []string{
		"delivered", "raised", "surplus", "cancelled", "taken from crate", "put in chest", "chest taken down", "furnished",
		"back in stock", "furniture posted", "crafted", "sold", "house bought", "permit", "building grant",
	} {
		if count >= 16 && happened[reason] == 0 {
			t.Errorf("nothing was ever %q", reason)
		}
	}
}

// A town begins and ends under the first of these. Prices are the same in all.
var townRules = []string{
	``,
	`plan = { salvage = 1 }`,
	`plan = { permit = { needed = true }, lot = { w = 5, h = 6 } }`,
	`plan = { salvage = 0 }, plan_catalog = { floors = { rug = false } }`,
	`property = { max_models = 4 }`,
	`bbb = { exact_accounting = true }`, // with the broken mod
}

var townScripts = sync.OnceValue(func() (sets []*bindings.Set) {
	budget := lua51.DefaultBudget
	budget.Time = 0
	for i, rules := range townRules {
		files := bindings.Files{"rules.lua": []byte(`return { character = { bricks = 6 }, ` + rules + ` }`)}
		if i == len(townRules)-1 {
			files["mods/broken.lua"] = []byte(`on.ModelPlaced(function() if math.random(6) == 1 then error "the broken mod" end end)`)
		}
		sets = append(sets, must(bindings.Load(files, bindings.Options{Budget: budget})))
	}
	return sets
})

// town is one game. It uses the dice and the story of the other kind.
type town struct {
	game
	folk        []*sim.Player
	whereabouts map[*sim.Player]core.ZoneKey
	states      propertyStates
	houses      int   // standing, or bought and on their way
	posted      int64 // furniture in the post, by the ledger
	grants      map[wire.ObjectID]int
}

// propertyStates is a store that notes the scripts' state of each property.
type propertyStates struct {
	core.Store
	latest map[wire.ObjectID]string
}

func (s propertyStates) Commit(ctx context.Context, batch []*core.Commit) error {
	for _, commit := range batch {
		for _, row := range commit.Rows {
			if property, ok := row.(core.Property); ok {
				s.latest[property.ID] = property.State
			}
		}
	}
	return s.Store.Commit(ctx, batch)
}

func newTown(seed uint64) *town {
	g := &town{game: game{Rand: rand.New(rand.NewPCG(seed, 1)), seed: seed, reasons: map[string]bool{}}, grants: map[wire.ObjectID]int{}}
	g.states.latest, g.whereabouts = map[wire.ObjectID]string{}, map[*sim.Player]core.ZoneKey{}
	g.world = must(sim.NewWorld(sim.Options{Scripts: townScripts()[0], Seed: seed, Wrap: func(store core.Store) core.Store {
		g.states = propertyStates{store, g.states.latest}
		return g.states
	}}))
	for _, name := range []string{"Ann", "Bob", "Cat"} {
		p := must(g.world.Add(name, core.OperatorLevel))
		for _, place := range townMaps {
			p.Connect(core.ZoneKey{Map: place, Clone: p.Clone})
			g.faults = append(g.faults, p.Do(func(tx *core.Tx, who *core.Player) error {
				if tx.Zone().Property().Owner != 0 {
					return nil
				}
				return tx.Claim(who)
			}), p.Send(&wire.SetPropertyAccess{AccessType: 2}))
		}
		g.folk = append(g.folk, p)
	}
	g.readLedger()
	return g
}

func (g *town) play() error {
	for _, p := range g.folk[:2] { // so that there is something to change and to sell
		at := wire.PlanRequest{Owner: p.Name, Map: townMaps[0]}
		g.goTo(p, &at)
		for _, request := range g.building(p, at) {
			g.ask(p, request)
		}
		if err := g.checkStep(); err != nil {
			return err
		}
	}
	for range stepsPerTown {
		g.step()
		if err := g.checkStep(); err != nil {
			return err
		}
	}

	// Once everybody has been home under rules that refuse nothing, nothing is left on its way.
	g.note("everybody goes round their properties")
	g.world.Reload(townScripts()[0])
	for range 2 {
		for _, p := range g.folk {
			for _, place := range townMaps {
				p.Connect(core.ZoneKey{Map: place, Clone: p.Clone})
			}
		}
	}
	return errors.Join(g.checkStep(), g.checkFurnitureIsAtRest())
}

func (g *town) step() {
	p, owner := pick(&g.game, g.folk), pick(&g.game, g.folk)
	if !g.chance(3) {
		owner = p
	}
	at := wire.PlanRequest{Owner: owner.Name, Map: townMaps[g.IntN(4)/3]}
	switch roll := g.IntN(100); {
	case roll < 6:
		g.note("%s drops", p.Name)
		p.Disconnect()
	case roll < 14:
		g.goTo(p, &at)
	case roll < 19:
		rules := g.IntN(len(townRules))
		g.note("rules %d", rules)
		g.world.Reload(townScripts()[rules])
	case roll < 21:
		g.note("a minute passes")
		g.world.Advance(time.Minute)
	case roll < 24 && p.Connected():
		line := pick(&g.game, []string{"/househits all 30", "/housesale on", fmt.Sprint("/give ", stoolLOT)})
		g.note("%s types %s", p.Name, line)
		g.faults = append(g.faults, p.Send(&wire.ParseChatMessage{Text: line}))
	default:
		g.sendRequests(p, at)
	}
}

func (g *town) sendRequests(p *sim.Player, at wire.PlanRequest) {
	requests := g.someRequests(p, at)
	if p.Connected() && !g.chance(6) { // or most would be refused for being sent from elsewhere
		g.goTo(p, requests[0].(interface{ Address() *wire.PlanRequest }).Address())
	}
	for i, request := range requests {
		if i == len(requests)-1 && g.chance(12) {
			g.note("%s asks %s of %+v, and the server crashes", p.Name, wire.TypeOf(request).Name, at)
			g.faults = append(g.faults, p.PostRequest(request, func(core.Reply) {}))
			for range g.IntN(10) {
				g.world.Step()
			}
			g.faults = append(g.faults, g.world.Crash())
		} else {
			g.ask(p, request)
		}
	}
}

func (g *town) goTo(p *sim.Player, at *wire.PlanRequest) {
	owner := g.folk[slices.IndexFunc(g.folk, func(other *sim.Player) bool { return other.Name == at.Owner })]
	if where := (core.ZoneKey{Map: at.Map, Clone: owner.Clone}); g.whereabouts[p] != where || !p.Connected() {
		g.note("%s goes to %v", p.Name, where)
		g.whereabouts[p] = where
		p.Connect(where)
	}
}

func (g *town) ask(p *sim.Player, request wire.Message) wire.Message {
	reply, err := p.Ask(request)
	refused, _ := reply.Answer.(*wire.PlanRefused)
	g.note("%s asks %.120s: %v", p.Name, strings.Join(strings.Fields(string(must(wire.ToJSON(request)))), ""), refused)
	g.faults = append(g.faults, err)
	return reply.Answer
}

func (g *town) someRequests(p *sim.Player, at wire.PlanRequest) []wire.Message {
	some := func(lots ...wire.LOT) []wire.ItemCount {
		return []wire.ItemCount{{LOT: pick(&g.game, lots), Count: pick(&g.game, []int32{1, 1, 1, 2, 2, 0, 1 << 30})}}
	}
	switch g.IntN(24) {
	case 0, 1, 2, 3:
		return g.building(p, at)[:pick(&g.game, []int{3, 4, 4, 6, 7})]
	case 4, 5, 6:
		return []wire.Message{&wire.BuyMissing{PlanRequest: at}, &wire.Deliver{PlanRequest: at}}
	case 7:
		return []wire.Message{&wire.CancelProject{PlanRequest: at}}
	case 8:
		return []wire.Message{&wire.Demolish{PlanRequest: at}}
	case 9, 10:
		return []wire.Message{&wire.BuyItems{PlanRequest: at, Items: some(stoolLOT, boxLOT, brickLOT)}}
	case 11:
		return []wire.Message{&wire.BuyItems{PlanRequest: at, Items: some(stoolLOT)}, &wire.SellFurniture{PlanRequest: at, Items: some(stoolLOT, boxLOT)}}
	case 12:
		return []wire.Message{&wire.BuyItems{PlanRequest: at, Items: []wire.ItemCount{{LOT: brickLOT, Count: 6}}}, &wire.CraftFurniture{PlanRequest: at, Items: some(stoolLOT, boxLOT)}}
	case 13, 14:
		return []wire.Message{&wire.ChestPut{PlanRequest: at, Items: some(wallLOT, rocketParts[0], brickLOT)}}
	case 15:
		return []wire.Message{&wire.ChestTake{PlanRequest: at}, &wire.CrateTake{PlanRequest: at}}
	case 16:
		return []wire.Message{&wire.SetCoBuilder{PlanRequest: at, Name: pick(&g.game, g.folk).Name, Allowed: !g.chance(3)}}
	case 17:
		return []wire.Message{&wire.ReleaseHouse{PlanRequest: at}}
	case 18:
		return []wire.Message{&wire.BuyHouse{PlanRequest: at, Price: 1 << 30}}
	case 19, 20: // a change of mind halfway
		for _, request := range g.building(p, at)[:4] {
			g.ask(p, request)
		}
		return append(g.building(p, at)[:3], pick(&g.game, []wire.Message{&wire.CancelProject{PlanRequest: at}, &wire.CrateTake{PlanRequest: at}}))
	default: // somebody sells, and this one makes room and buys
		seller := pick(&g.game, g.folk)
		g.ask(seller, &wire.ReleaseHouse{PlanRequest: wire.PlanRequest{Map: at.Map}})
		g.ask(p, pick(&g.game, []wire.Message{&wire.CancelProject{PlanRequest: at}, &wire.Demolish{PlanRequest: at}}))
		return []wire.Message{&wire.BuyHouse{PlanRequest: wire.PlanRequest{Owner: seller.Name, Map: at.Map}, Price: 1 << 30}}
	}
}

// building is every step from a new draft to a house with something in its chest.
func (g *town) building(p *sim.Player, at wire.PlanRequest) []wire.Message {
	var revision int32
	if draft, ok := g.ask(p, &wire.GetDraft{PlanRequest: at}).(*wire.PlanDraft); ok {
		revision = draft.Revision
	}
	return []wire.Message{
		&wire.BuyPermit{PlanRequest: at}, &wire.SaveDraft{PlanRequest: at, Plan: g.hut(), Revision: revision},
		&wire.CommitPlan{PlanRequest: at, Revision: revision + 1}, &wire.Deliver{PlanRequest: at},
		&wire.BuyMissing{PlanRequest: at}, &wire.Deliver{PlanRequest: at},
		&wire.ChestPut{PlanRequest: at, Items: []wire.ItemCount{{LOT: wallLOT, Count: 1}}},
	}
}

// hut is one room of 3 by 2 tiles.
func (g *town) hut() wire.Document {
	p := &plan.Plan{Version: plan.Version, W: 16, H: 12, Footing: "stone", Storeys: make([]plan.Storey, 1)}
	floor, walls, room := pick(&g.game, []string{"plank", "rug"}), pick(&g.game, []string{"stone", "stone", "log"}), &p.Storeys[0]
	edge := func(x, y int, side plan.Direction, kind plan.EdgeKind) {
		room.Edges = append(room.Edges, plan.Edge{Tile: plan.Tile{X: x, Y: y}, Side: side, Kind: kind, Set: walls})
	}
	for x := range 3 {
		edge(x, 0, plan.North, plan.Wall)
		edge(x, 2, plan.North, []plan.EdgeKind{plan.Wall, plan.Door, plan.Wall}[x])
		for y := range 2 {
			p.Foundation = append(p.Foundation, plan.Footprint{Tile: plan.Tile{X: x, Y: y}})
			room.Floors = append(room.Floors, plan.Floor{Tile: plan.Tile{X: x, Y: y}, Set: floor})
		}
	}
	for y := range 2 {
		edge(0, y, plan.West, plan.Wall)
		edge(3, y, plan.West, plan.Wall)
		if item := pick(&g.game, []string{"stool", "box", ""}); item != "" {
			p.Furniture = append(p.Furniture, plan.Furniture{Tile: plan.Tile{X: 2, Y: y}, Item: item, Facing: plan.West})
		}
	}
	p.Chest = &plan.Chest{Tile: plan.Tile{Y: g.IntN(2)}, Facing: plan.East}
	p.Normalize()
	return wire.Document(p.JSON())
}

func (g *town) checkStep() error {
	failures := slices.DeleteFunc(g.world.TakeFailures(), func(err error) bool { return strings.HasSuffix(err.Error(), "the broken mod") })
	entries := g.readLedger()
	return errors.Join(slices.Concat(g.faults, failures, []error{g.world.Audit(), g.checkTrades(entries), g.checkHouses(entries)})...)
}

// checkTrades allows things to be made and used up only in exchange for each other, at the default prices.
func (g *town) checkTrades(entries []core.LedgerEntry) error {
	price := map[wire.LOT]int64{core.Coins: 1, stoolLOT: 10, boxLOT: 10}
	const recipeBricks, sellsFor = 6, 3 // of both
	gained := map[string]int64{}
	for _, e := range entries {
		made := e.Count
		if e.To.Holder == 0 {
			made = -e.Count
		}
		switch isFurniture := e.LOT == stoolLOT || e.LOT == boxLOT; {
		case (e.From.Holder == 0) == (e.To.Holder == 0), e.Creation != 0, e.Reason == "GM gift":
		case e.Reason == "bought":
			gained[e.Reason] += made * max(1, price[e.LOT])
		case e.Reason == "crafted" && isFurniture:
			gained[e.Reason] += made * recipeBricks
		case e.Reason == "sold" && isFurniture:
			gained[e.Reason] += made * sellsFor
		case e.Reason == "crafted", e.Reason == "sold":
			gained[e.Reason] += made
		case e.Reason == "furniture posted":
			g.posted -= made
		case e.Reason == "building grant" && g.grants[e.To.Holder] == 0:
			g.grants[e.To.Holder]++
		case made < 0 && (e.Reason == "raised" || e.Reason == "permit" || e.Reason == "house bought"):
		default:
			return fmt.Errorf("nothing was given for this: %+v", e)
		}
	}
	if maps.DeleteFunc(gained, func(_ string, gain int64) bool { return gain == 0 }); len(gained) > 0 || g.posted < 0 {
		return fmt.Errorf("trades gained %v, and %d pieces of furniture are in the post", gained, g.posted)
	}
	return nil
}

// checkHouses allows a new house only where bricks were used up, and one to go only by being demolished.
func (g *town) checkHouses(entries []core.LedgerEntry) error {
	before, dump := g.houses, g.world.Store.Dump()
	g.houses = 0
	for _, part := range dump.Houses {
		if part.Name == core.BuiltPart {
			g.houses++
		}
	}
	for property, state := range g.states.latest {
		g.houses += strings.Count(state, `"plan":`)
		for _, post := range must(g.world.Store.Posts(context.Background(), property)) {
			g.houses += strings.Count(post.Name, "plan.HouseBought")
		}
	}
	paid := slices.ContainsFunc(entries, func(e core.LedgerEntry) bool { return e.Reason == "raised" })
	demolished := slices.ContainsFunc(entries, func(e core.LedgerEntry) bool { return e.Action == "Demolish" })
	if change := g.houses - before; change != 0 && (change != 1 || !paid) && (change != -1 || !demolished) {
		return fmt.Errorf("there are %d houses of what were %d", g.houses, before)
	}
	return nil
}

func (g *town) checkFurnitureIsAtRest() error {
	if g.posted != 0 {
		return fmt.Errorf("%d pieces of furniture never arrived", g.posted)
	}
	for _, p := range g.folk {
		p.Disconnect()
		store := g.ask(p, &wire.GetStore{}).(*wire.Store)
		for _, place := range townMaps {
			for _, waiting := range g.ask(p, &wire.GetHouse{PlanRequest: wire.PlanRequest{Map: place}}).(*wire.House).Waiting {
				if slices.ContainsFunc(store.Furniture, func(ware wire.Ware) bool { return ware.LOT == waiting.LOT && ware.Held > 0 }) {
					return fmt.Errorf("%s's house on %d waits for a %s that is in their stock", p.Name, place, waiting.Name)
				}
			}
		}
	}
	return nil
}
