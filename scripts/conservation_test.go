package scripts_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"brickyard/bindings"
	"brickyard/bindings/lua51"
	"brickyard/bindings/sim"
	"brickyard/core"
	"brickyard/core/catalog"
	"brickyard/net/wire"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the seed of the first random game")
	games     = flag.Int("games", 0, "how many random games to play")
)

const stepsPerGame = 30

// Random games of honest and dishonest players, with disconnects, crashes and changes of rules.
// After every step nothing may be lost or doubled. To replay one: -run Nothing -seed N -games 1
func TestNothingIsLostOrDoubled(t *testing.T) {
	count := *games
	if count == 0 && testing.Short() {
		count = 100
	} else if count == 0 {
		count = 2000
	}
	t.Logf("seeds %d to %d", *firstSeed, *firstSeed+uint64(count)-1)

	const tables = 2
	var mu sync.Mutex
	var playing sync.WaitGroup
	happened := map[string]int{}
	for table := range tables {
		playing.Go(func() {
			for i := table; i < count && !t.Failed(); i += tables {
				g := newGame(*firstSeed + uint64(i))
				if err := g.play(); err != nil {
					t.Errorf("seed %d: %v\nafter:\n%s", g.seed, err, strings.Join(g.story, "\n"))
				}
				mu.Lock()
				for reason := range g.reasons {
					happened[reason]++
				}
				mu.Unlock()
			}
		})
	}
	playing.Wait()

	// Games in which everything was refused would prove nothing.
	t.Logf("games with each reason on the ledger: %v", happened)
	for _, reason := range []string{"placed", "picked up", "save", "recovered", "rebuilt", "opened", "closed", "built", "assembled", "taken apart", "rolled back", "brought back"} {
		if count >= 100 && happened[reason] == 0 && !t.Failed() {
			t.Errorf("nothing was ever %q", reason)
		}
	}
}

// ruleChoice is one way of setting the rules that change how things are counted.
type ruleChoice struct{ consume, exact, removeEmptied, friendsBuild, brokenMod bool }

// brokenMod fails half of the time, in the places where that does most harm.
const brokenMod = `
	local function fail() if math.random(2) == 1 then error "the broken mod" end end
	on.BuildCreated(fail) on.BuildRecovered(fail) on.ModelPlaced(fail) on.PlayerJoined(fail) on.PlayerLeft(fail)`

// smallCatalog has few kinds of brick, which keeps a character quick to make and to audit.
var smallCatalog = sync.OnceValue(func() *catalog.Catalog {
	items := slices.DeleteFunc(slices.Clone(catalog.BuiltIn().Items()), func(item *catalog.Item) bool {
		return item.Kind == catalog.Brick && !slices.Contains(brickLOTs, item.LOT)
	})
	return catalog.New(items, catalog.BuiltIn().Maps())
})

var ruleSets sync.Map

func (c ruleChoice) scripts() *bindings.Set {
	load, _ := ruleSets.LoadOrStore(c, sync.OnceValue(func() *bindings.Set {
		// Small bags and limits, so that games run into them.
		rules := fmt.Sprintf(`return {
			bbb = { consume_bricks = %v, exact_accounting = %v, remove_emptied_models = %v, max_bricks = 8 },
			property = { friends_build = %v, max_models = 5 },
			bags = { slots = { MODELS = 9 } },
			character = { bricks = 12, items = {
				[16248] = false, [100010] = false, [4720] = false, [4721] = false, [13264] = false, [13265] = false, [13266] = false,
				[8130] = false, [9330] = false, [9320] = false, [9355] = false, [9365] = false, [9345] = false,
			} },
		}`, c.consume, c.exact, c.removeEmptied, c.friendsBuild)
		budget := lua51.DefaultBudget
		budget.Time = 0
		files := bindings.Files{"rules.lua": []byte(rules)}
		if c.brokenMod {
			files["mods/broken.lua"] = []byte(brokenMod)
		}
		return must(bindings.Load(files, bindings.Options{Catalog: smallCatalog(), Budget: budget}))
	}))
	return load.(func() *bindings.Set)()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

type game struct {
	*rand.Rand
	seed    uint64
	world   *sim.World
	players []*player
	story   []string
	faults  []error

	alwaysExact bool // then bricks are conserved, loose and built together
	alwaysFree  bool // then loose bricks are, and no model is ever removed for being emptied
	broken      bool // the broken mod has been live
	matter      map[wire.LOT]int64
	ledgerSeen  int
	reasons     map[string]bool
	ids         []wire.ObjectID // all that anyone has seen, stale ones included
}

func newGame(seed uint64) *game {
	g := &game{Rand: rand.New(rand.NewPCG(seed, 0)), seed: seed, reasons: map[string]bool{}, ids: []wire.ObjectID{0}}
	kind := g.IntN(3)
	g.alwaysExact, g.alwaysFree = kind == 0, kind == 1
	g.world = must(sim.NewWorld(sim.Options{Scripts: g.chooseRules(), Catalog: smallCatalog(), Seed: seed}))
	for i, name := range []string{"Ann", "Bob"} {
		p := &player{Player: must(g.world.Add(name, 0)), game: g}
		p.Modified = g.chance(3 - i)
		p.Connect(p.Home())
		g.players = append(g.players, p)
	}
	if ann, bob := g.players[0], g.players[1]; g.chance(2) {
		ann.send(&wire.SetPropertyAccess{AccessType: 1}, &wire.ParseChatMessage{Text: "/friend Bob"})
		bob.send(&wire.ParseChatMessage{Text: "/visit Ann"})
	}
	return g
}

func (g *game) chance(oneIn int) bool { return g.IntN(oneIn) == 0 }

func (g *game) note(format string, args ...any) {
	g.story = append(g.story, fmt.Sprintf(format, args...))
}

func (g *game) chooseRules() *bindings.Set {
	choice := ruleChoice{friendsBuild: g.chance(2), brokenMod: g.chance(8)}
	if !g.alwaysFree {
		choice.consume, choice.exact, choice.removeEmptied = g.chance(2), g.alwaysExact || g.chance(2), g.chance(6)
	}
	g.broken = g.broken || choice.brokenMod
	g.note("rules %+v", choice)
	return choice.scripts()
}

func (g *game) play() error {
	g.readLedger()
	g.matter = g.weigh()
	for range stepsPerGame {
		g.step()
		if err := g.check(); err != nil {
			return err
		}
	}
	return nil
}

func (g *game) step() {
	p := g.players[max(0, g.IntN(3)-1)]
	switch roll := g.IntN(100); {
	case !p.Connected():
		g.note("%s logs in", p.Name)
		p.Connect(p.Home())
	case roll < 2:
		g.note("%s drops", p.Name)
		p.Disconnect()
	case roll < 4:
		g.note("%s logs in a second time", p.Name)
		p.Connect(p.Home())
	case roll < 7:
		g.crashDuring(p)
	case roll < 12:
		g.world.Reload(g.chooseRules())
	case roll < 13:
		g.note("a minute passes")
		g.world.Advance(time.Minute)
	case p.Modified && roll < 55:
		p.cheat()
	default:
		p.act()
	}
}

// crashDuring kills the server at some point between an action being sent and being answered.
func (g *game) crashDuring(p *player) {
	p.hurried, p.uncertain = true, true
	p.act()
	p.hurried = false
	for range g.IntN(4) {
		g.world.Step()
	}
	g.note("the server crashes")
	g.faults = append(g.faults, g.world.Crash())
}

func (g *game) check() error {
	failures := slices.DeleteFunc(g.world.TakeFailures(), func(err error) bool { return strings.HasSuffix(err.Error(), "the broken mod") })
	entries := g.readLedger()
	problems := slices.Concat(g.faults, failures, []error{g.world.Audit(), g.checkVanished(entries)})
	for _, p := range g.players {
		problems = append(problems, p.checkOriginals(entries))
	}
	if now := g.weigh(); !maps.Equal(now, g.matter) {
		problems = append(problems, fmt.Errorf("there is now %v of what was %v", now, g.matter))
	}
	return errors.Join(problems...)
}

// readLedger gives the new entries. Loose things that a player threw away no longer count as matter.
func (g *game) readLedger() (fresh []core.LedgerEntry) {
	skip := g.ledgerSeen
	_ = g.world.Store.Ledger(context.Background(), func(entry core.LedgerEntry) error {
		if skip--; skip < 0 {
			fresh = append(fresh, entry)
		}
		return nil
	})
	g.ledgerSeen += len(fresh)
	for _, entry := range fresh {
		g.reasons[entry.Reason] = true
		if _, counted := g.matter[entry.LOT]; counted && entry.Reason == "thrown away" {
			g.matter[entry.LOT] -= entry.Count
		}
		if g.alwaysFree && entry.Reason == "taken apart" && slices.Contains(brickLOTs, entry.LOT) {
			g.matter[entry.LOT] += entry.Count // of a premade model that was thrown away
		}
	}
	return fresh
}

// checkVanished allows a model to be in no place only if its owner threw it away, a new build took its
// place, or a rule that the operator chose removed it.
func (g *game) checkVanished(entries []core.LedgerEntry) error {
	built := slices.ContainsFunc(entries, func(e core.LedgerEntry) bool { return e.LOT == catalog.BrickModel && e.From.Holder == 0 })
	for _, e := range entries {
		kind := smallCatalog().Item(e.LOT)
		if kind == nil || (kind.Kind != catalog.Built && kind.Kind != catalog.Premade) {
			continue
		}
		switch {
		case e.From.Holder == 0 && kind.Kind == catalog.Premade:
			return fmt.Errorf("a premade model came from nowhere: %+v", e)
		case e.To.Holder != 0:
		case e.Action == "RemoveItemFromInventory":
		case e.From.Bag == wire.BagModelsInBBB && (built || !g.alwaysFree):
		default:
			return fmt.Errorf("a model vanished: %+v", e)
		}
	}
	return nil
}

// weigh adds up every part, loose or assembled, and every brick that the rules conserve.
// It goes by what is stored, not by the ledger.
func (g *game) weigh() map[wire.LOT]int64 {
	total := map[wire.LOT]int64{}
	for _, item := range smallCatalog().Items() {
		if item.Kind == catalog.Part || (item.Kind == catalog.Brick && (g.alwaysExact || g.alwaysFree)) {
			total[item.LOT] = 0
		}
	}
	add := func(lot wire.LOT, count int64) {
		if _, counted := total[lot]; counted {
			total[lot] += count
		}
	}
	addThing := func(lot wire.LOT, count int64, creation *core.Creation) {
		add(lot, count)
		if creation != nil {
			for _, part := range creation.Parts {
				add(part, 1)
			}
		}
		if !g.alwaysExact {
			return
		}
		for _, bricks := range smallCatalog().Item(lot).Bricks {
			add(bricks.LOT, count*int64(bricks.Count))
		}
		if creation != nil && creation.Blueprint != nil {
			for _, bricks := range creation.Blueprint.Designs {
				add(smallCatalog().Brick(bricks.Design).LOT, int64(bricks.Count))
			}
		}
	}
	dump := g.world.Store.Dump()
	for _, item := range dump.Items {
		if item.Bag != wire.BagModelsInBBB { // an opened model's bricks are loose
			addThing(item.LOT, int64(item.Count), item.Creation)
		}
	}
	for _, model := range dump.Models {
		addThing(model.LOT, 1, model.Creation)
	}
	return total
}

// checkOriginals follows what an honest player has opened. A new build replaces the models that went
// into it, never both stay, and a model that is not part of it is not touched.
func (p *player) checkOriginals(entries []core.LedgerEntry) error {
	if p.Modified {
		return nil
	}
	var saved, recovered bool
	var replaced int
	for _, e := range entries {
		saved = saved || (e.Actor == p.ID && e.Reason == "save")
		recovered = recovered || (e.Actor == p.ID && e.Reason == "recovered")
		if e.Actor == p.ID && e.Reason == "rebuilt" {
			replaced++
		}
	}
	switch {
	case saved && !recovered && replaced != p.savedWith:
		return fmt.Errorf("%s saved with %d models open, and %d were replaced", p.Name, p.savedWith, replaced)
	case !p.uncertain && recovered && !saved && replaced != len(p.autosavedWith):
		return fmt.Errorf("%s autosaved with %d models open, and %d were replaced", p.Name, len(p.autosavedWith), replaced)
	case p.Connected() && (p.mode == walking || p.session != p.Session()) && !p.game.broken &&
		len(p.View.Items(wire.BagModelsInBBB))+len(p.View.Items(wire.BagBricksInBBB))+len(p.View.Items(wire.BagTempModels)) > 0:
		return fmt.Errorf("%s is not building, and has things stranded in the building bags", p.Name)
	}
	return nil
}

// send also checks that a request which a client waits on is answered.
func (p *player) send(messages ...wire.Message) {
	for _, message := range messages {
		if !p.Connected() {
			return
		}
		kind, session := wire.TypeOf(message), p.Session()
		p.game.note("%s sends %s", p.Name, kind.Name)
		p.Received = p.Received[:0]
		p.game.faults = append(p.game.faults, p.Post(message))
		if p.hurried {
			continue
		}
		p.game.world.Settle()

		undo, isUndo := message.(*wire.UnUseBBBModel)
		if answer := core.AnswerTo(kind); answer != nil && session == p.Session() && (!isUndo || undo.HasWorldTransform) &&
			!slices.ContainsFunc(p.Received, func(m wire.Message) bool { return reflect.TypeOf(m) == reflect.TypeOf(answer.New()) }) {
			p.game.faults = append(p.game.faults, fmt.Errorf("%s got no %s", p.Name, answer.Name))
		}
	}
}
