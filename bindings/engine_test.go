package bindings_test

import (
	"context"
	"fmt"
	"log/slog"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"brickyard/bindings"
	"brickyard/bindings/lua51"
	"brickyard/bindings/sim"
	"brickyard/core"
	"brickyard/db/memory"
	"brickyard/formats/lxfml"
	"brickyard/formats/sd0"
	"brickyard/net/wire"
)

// listener is a client that keeps the chat lines it is sent.
type listener struct{ lines chan string }

func (l listener) Send(packet core.Packet) {
	if message, _ := wire.Decode(wire.FromServer, packet.Data); message != nil {
		if line, ok := message.(*wire.ChatMessage); ok {
			l.lines <- line.Text
		}
	}
}
func (listener) Transfer(core.ZoneKey)            {}
func (listener) Disconnect(wire.DisconnectReason) {}

// liveWorld runs on real goroutines and the real clock.
type liveWorld struct {
	*core.World
	t     *testing.T
	store *memory.Store
}

func startWorld(t *testing.T, engine *bindings.Engine, log *slog.Logger) liveWorld {
	store := memory.New()
	world := must(core.NewWorld(core.Options{Store: store, Rules: engine, Log: log}))
	t.Cleanup(func() { check(world.Close(context.Background())) })
	return liveWorld{world, t, store}
}

// join gives a way to type a line and read the answer.
func (w liveWorld) join(name string) (ask func(line string) string) {
	account := must(w.store.CreateAccount(w.t.Context(), core.Account{Name: name}))
	character := must(w.CreateCharacter(w.t.Context(), account, name, wire.Looks{}))
	client := listener{make(chan string, 100)}
	session := w.Enter(character.ID, character.Home(), client)
	session.Deliver(core.NewRequest(&wire.PlayerLoaded{}))
	return func(line string) string {
		session.Deliver(core.NewRequest(&wire.ParseChatMessage{Text: line}))
		select {
		case answer := <-client.lines:
			return answer
		case <-time.After(30 * time.Second):
			return "no answer"
		}
	}
}

func untimed(mod string) *bindings.Set {
	budget := lua51.DefaultBudget
	budget.Time = 0
	return must(bindings.Load(bindings.Files{"mods/a.lua": []byte(mod)}, bindings.Options{Budget: budget}))
}

func TestEachActionRunsUnderOneVersion(t *testing.T) {
	var versions [2]*bindings.Set
	for i := range versions {
		versions[i] = untimed(fmt.Sprintf(`
			before.ParseChatMessage(function(player) player.session.seen = "%d" end)
			on.SlotsNeeded(function(player) player.session.seen = (player.session.seen or "") .. "%[1]d" end)
			command("go", function(player) player.bags.TEMP_ITEMS:add(6086, 1, "test"):use_up "test" end)
			after.ParseChatMessage(function(player) player:tell(player.session.seen .. "%[1]d") end)`, i))
	}
	engine := bindings.NewEngine(versions[0])
	world := startWorld(t, engine, nil)

	var swaps atomic.Int64
	var players sync.WaitGroup
	var seen sync.Map
	for i := range 6 {
		ask := world.join(fmt.Sprint("Player", i))
		players.Go(func() {
			for range 100 {
				seen.Store(ask("/go"), true)
				engine.Swap(versions[swaps.Add(1)%2])
			}
		})
	}
	players.Wait()
	kinds := 0
	for answer := range seen.Range {
		if kinds++; answer != "000" && answer != "111" {
			t.Errorf("one action saw the versions %q", answer)
		}
	}
	if kinds != 2 {
		t.Errorf("%d versions were seen, want both", kinds)
	}
}

// gate is a log in which a script that says "slow" gets stuck, with its VM, until the gate is opened.
type gate struct {
	slog.Handler
	stuck chan struct{}
	open  chan struct{}
}

func (g gate) Enabled(context.Context, slog.Level) bool { return true }
func (g gate) WithAttrs([]slog.Attr) slog.Handler       { return g }

func (g gate) Handle(_ context.Context, record slog.Record) error {
	if record.Message == "slow" {
		select {
		case g.stuck <- struct{}{}:
		default:
		}
		<-g.open
	}
	return nil
}

func TestSlowTimersLeaveVMsForPlayers(t *testing.T) {
	log := gate{slog.DiscardHandler, make(chan struct{}, 1), make(chan struct{})}
	engine := bindings.NewEngine(untimed(""))
	world := startWorld(t, engine, slog.New(log))
	defer close(log.open)
	for i := range 16 * runtime.GOMAXPROCS(0) {
		world.join(fmt.Sprint("Player", i))("/info")
	}

	engine.Swap(untimed(`every("slow", 0.1, function() log.info "slow" end)`))
	world.RulesChanged()
	<-log.stuck
	time.Sleep(100 * time.Millisecond) // for the other zones' timers to ask for VMs too

	// Even a zone whose own timer is waiting for its turn goes on.
	ask := world.join("Late")
	for range 3 {
		if answer := ask("/info"); !strings.Contains(answer, "Brickyard") {
			t.Fatalf("while timers were stuck a player got %q", answer)
		}
		time.Sleep(100 * time.Millisecond)
	}
}

// BenchmarkRunaway shows how long each mistake holds its zone, through the whole of a transaction,
// on a property of 10,000 models. The first is a command that does nothing.
func BenchmarkRunaway(b *testing.B) {
	for _, runaway := range [][2]string{
		{"baseline", ""},
		{"loop", "while true do end"},
		{"loop in a listener", "player.session.spin = true player.zone.property:place(player.bags.MODELS:find(12504), player.position)"},
		{"tables", "local t = {} while true do t[#t + 1] = { 1 } end"},
		{"doubling string", "local s = 'x' while true do s = s .. s end"},
		{"pattern", "(('a'):rep(5000)):find '.-.-.-.-b'"},
		{"chat", "while true do player:tell 'x' end"},
		{"gifts", "while true do player.bags.BRICKS:add(31, 1, 'x') end"},
		{"model lists", "while true do player.zone:broadcast(wire.GetModelsOnProperty { models = player.zone.property:model_list() }) end"},
		{"pausing", "local on = false while true do on = not on player.zone.property:pause_models(on) end"},
		{"look-ups", "while true do world:properties {} end"},
	} {
		b.Run(runaway[0], func(b *testing.B) {
			mod := bindings.Files{"rules.lua": []byte("return { property = { max_models = 20000 } }"), "mods/a.lua": fmt.Appendf(nil, `
				on.ModelPlaced(function(player) while player.session.spin do end end)
				command("go", function(player) %s end)`, runaway[1])}
			world := must(sim.NewWorld(sim.Options{Scripts: must(bindings.Load(mod, bindings.Options{}))}))
			ann := must(world.Add("Ann", 0))
			ann.Connect(ann.Home())
			check(ann.Send(&wire.ActivateBrickMode{EnterFlag: true}))
			for save := range wire.ObjectID(4) {
				check(ann.Send(&wire.BBBSaveRequest{LocalID: save, Model: sd0.Pack(lxfml.Towers(lxfml.TowerSpec{Bricks: 2500, Models: 2500}))}))
			}
			if standing := len(ann.View.Models()); standing != 10_000 {
				b.Fatalf("%d models stand: %v", standing, world.TakeFailures())
			}
			for b.Loop() {
				b.StopTimer()
				world.Reload(must(bindings.Load(mod, bindings.Options{}))) // or it would soon fail at once
				b.StartTimer()
				check(ann.Send(&wire.ParseChatMessage{Text: "/go"}))
			}
		})
	}
}
