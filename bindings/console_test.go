package bindings_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"brickyard/bindings"
	"brickyard/core"
	"brickyard/db"
	"brickyard/internal/testenv/pgtest"
	"brickyard/net/wire"
)

type deafClient struct{}

func (deafClient) Send(core.Packet)                 {}
func (deafClient) Transfer(core.ZoneKey)            {}
func (deafClient) Disconnect(wire.DisconnectReason) {}

func TestOrdersAndPromptsThatRaceLoginsLeaveADatabaseThatAddsUp(t *testing.T) {
	t.Run("SQLite", func(t *testing.T) { raceOrdersAndPrompts(t, db.Config{Dir: t.TempDir()}) })
	t.Run("PostgreSQL", func(t *testing.T) { raceOrdersAndPrompts(t, db.Config{URL: pgtest.Start(t).NewDatabase(t)}) })
}

func raceOrdersAndPrompts(t *testing.T, config db.Config) {
	ctx := t.Context()
	store := must(db.Open(ctx, config))
	defer func() { check(store.Close()) }()
	engine := bindings.NewEngine(must(bindings.Load(nil, bindings.Options{})))
	world := must(core.NewWorld(core.Options{Store: store, Rules: engine}))
	ann := must(world.CreateCharacter(ctx, must(store.CreateAccount(ctx, core.Account{Name: "ann"})), "Ann", wire.Looks{ShirtStyle: 1}))
	olga := core.Author{Name: "olga", GMLevel: core.OperatorLevel}

	var given atomic.Int64
	order := func(what core.Deed) bool {
		_, err := world.Order(ctx, core.Order{Character: ann.ID, By: olga, What: what})
		if _, refused := errors.AsType[*core.Refusal](err); err != nil && !refused {
			t.Error(err)
		}
		return err == nil
	}
	give := func() {
		if order(core.Give(core.Coins, 1)) {
			given.Add(1)
		}
	}
	prompt := func(source string, commit bool) string {
		result := must(engine.Prompt(ctx, world, bindings.PromptRequest{Where: ann.Home(), By: olga, Source: source, Commit: commit}))
		return fmt.Sprint(result.Values, result.Error)
	}
	const rounds = 8
	var all sync.WaitGroup
	for _, work := range []func(){
		give, give, give,
		func() { _ = order(core.Ban()) && order(core.LiftBan()) },
		func() { order(core.Kick()) },
		func() { world.Enter(ann.ID, ann.Home(), deafClient{}); give() },
		func() { prompt("zone.state.n = (zone.state.n or 0) + 1", true) },
		func() { prompt("zone.state.n = 1000; for _, p in pairs(players) do p:earn(1000, 'no') end", false) },
	} {
		all.Go(func() {
			for range rounds {
				work()
			}
		})
	}
	all.Wait()
	if got := prompt("zone.state.n", false); got != fmt.Sprintf("[%d]", rounds) {
		t.Errorf("the zone counted %s prompts of %d", got, rounds)
	}
	check(world.Close(context.Background()))

	if coins := must(store.LoadCharacter(ctx, ann.ID)).Progress.Coins; coins != given.Load() || coins == 0 {
		t.Errorf("Ann has %d coins after %d gifts", coins, given.Load())
	}
	for range 2 { // the notes on the ledger, and then what they are folded into
		must(store.Audit(ctx, func(finding db.Finding) { t.Error(finding) }))
		must(store.Prune(ctx, time.Now().Add(time.Hour)))
	}
}
