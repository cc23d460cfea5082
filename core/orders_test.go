package core_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"brickyard/bindings/sim"
	"brickyard/core"
)

var operator = core.Author{Name: "olga", GMLevel: core.OperatorLevel}

func coinFor(p *sim.Player) core.Order {
	return core.Order{Character: p.ID, By: operator, What: core.Give(core.Coins, 1)}
}

// post gives an order, runs nothing, and has room for more answers than there should be.
func (g *game) post(ctx context.Context, order core.Order) <-chan error {
	answers := make(chan error, 2)
	g.PostOrder(ctx, order, func(_ core.Outcome, err error) { answers <- err })
	return answers
}

func wantRefusal(t *testing.T, err error, text string) {
	t.Helper()
	if refusal, refused := errors.AsType[*core.Refusal](err); !refused || !strings.Contains(refusal.Text, text) {
		t.Fatalf("want a refusal with %q, got %v", text, err)
	}
}

func wantError(t *testing.T, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("want %v, got %v", want, err)
	}
}

func (g *game) lastEntry() (last core.LedgerEntry) {
	must(g.t, g.Store.Ledger(g.t.Context(), func(entry core.LedgerEntry) error {
		last = entry
		return nil
	}))
	return last
}

func TestAnOrderFindsItsCharacterWhereverTheyAre(t *testing.T) {
	g := newGame(t, "")
	ann, bob := g.add("Ann"), g.join("Bob")
	must(t, errorOf(g.Order(coinFor(ann))))
	ann.Connect(bob.Home())
	must(t, errorOf(g.Order(coinFor(ann))))
	equal(t, "coins stored and in view", []int64{g.coins(ann), ann.View.Coins()}, []int64{2, 2})
	equal(t, "the action of an author with no character", g.lastEntry().Action, "ConsoleGive by olga")
	equal(t, "lines in the log", g.log.count(`"an order from the console" by=olga`), 2)

	atHome := coinFor(ann)
	atHome.Where = ann.Home()
	wantRefusal(t, errorOf(g.Order(atHome)), "Ann is playing on another property")
	atHome.Where.Map = 7
	wantRefusal(t, errorOf(g.Order(atHome)), "Map 7 is not a property")
	wantError(t, errorOf(g.Order(core.Order{Character: 12345, By: operator, What: core.Kick()})), core.ErrNotFound)

	equal(t, "it stops", g.Stop(), true)
	wantRefusal(t, errorOf(g.Order(coinFor(ann))), "shutting down")
}

func TestARollbackIsUndoneByItsOutcome(t *testing.T) {
	g := newGame(t, "")
	ann, bob := g.join("Ann"), g.join("Bob")
	must(t, ann.Do(placeBench))
	ann.Disconnect()
	order := core.Order{Character: ann.ID, Where: ann.Home(), By: ann.Author(), What: core.RollBack(0)}
	outcome, err := g.Order(order)
	must(t, err)
	equal(t, "versions and models", []int64{outcome.Before, outcome.After, int64(len(g.Store.Dump().Models))}, []int64{1, 2, 0})
	order.What = core.RollBack(outcome.Before)
	must(t, errorOf(g.Order(order)))
	equal(t, "models after the undo", len(g.Store.Dump().Models), 1)

	bob.Disconnect()
	wantRefusal(t, errorOf(g.Order(core.Order{Character: bob.ID, Where: ann.Home(), By: bob.Author(), What: core.RollBack(0)})), "Only the owner")
}

func TestAnOrderHappensOnceAtWhateverStepItsCharacterComesOrGoes(t *testing.T) {
	for steps := range 24 {
		for _, playing := range []bool{false, true} {
			g := newGame(t, "")
			ann := g.add("Ann")
			if playing {
				ann.Connect(ann.Home())
			}
			answers := g.post(t.Context(), coinFor(ann))
			for range steps {
				g.Step()
			}
			if ann.Disconnect(); !playing {
				ann.Connect(ann.Home())
			}
			equal(t, fmt.Sprint("answers and coins after step ", steps), []int64{int64(len(answers)), g.coins(ann)}, []int64{1, 1})
			must(t, <-answers)
			equal(t, "connected", ann.Connected(), !playing)
		}
	}
}

func TestAnOrderThatIsGivenUpIsNotRunUnlessItSaysThatItMayBe(t *testing.T) {
	outcomes := map[bool]bool{}
	for steps := range 24 {
		g := newGame(t, "")
		ann := g.add("Ann")
		ctx, cancel := context.WithCancel(t.Context())
		answers := g.post(ctx, coinFor(ann))
		for range steps {
			g.Step()
		}
		cancel()
		err := <-answers
		g.Settle()
		ran := err == nil || errors.Is(err, core.ErrUnconfirmed)
		equal(t, fmt.Sprint("it ran, and further answers, after ", err), []any{g.coins(ann) == 1, len(answers)}, []any{ran, 0})
		outcomes[ran] = true
	}
	equal(t, "both were seen", len(outcomes), 2)
}

func TestAnOrderIsAnsweredOnlyOnceItIsStored(t *testing.T) {
	g := newGame(t, "")
	ann := g.join("Ann")
	g.store.before = always(errDiskFull)
	answers := g.post(t.Context(), coinFor(ann))
	g.Advance(5 * time.Second)
	equal(t, "answers while the store fails", len(answers), 0)
	wantRefusal(t, errorOf(g.Order(core.Order{Character: ann.ID, By: operator, What: core.Ban()})), "cannot save just now")

	g.store.before = nil
	g.Advance(5 * time.Second)
	must(t, <-answers)
	equal(t, "coins, and the client", []any{g.coins(ann), ann.Connected()}, []any{int64(1), true})

	g.store.before = always(core.ErrRejected)
	wantError(t, errorOf(g.Order(coinFor(ann))), core.ErrUnconfirmed)
	g.store.onZone = func(*core.StoredZone) error { return errDiskFull }
	wantRefusal(t, errorOf(g.Order(coinFor(ann))), "cannot be reached")
}

func TestOrdersUnderWayAreBounded(t *testing.T) {
	g := newGame(t, "")
	ann := g.join("Ann")
	order := coinFor(ann)
	for i := range core.MaxOrdersUnderWay {
		order.By.Name = fmt.Sprint("gm", i/core.MaxOrdersOfOneAuthor)
		g.post(t.Context(), order)
		if i == core.MaxOrdersOfOneAuthor-1 {
			wantRefusal(t, <-g.post(t.Context(), order), "Too many")
		}
	}
	wantRefusal(t, <-g.post(t.Context(), coinFor(ann)), "Too many")
	g.Settle()
	must(t, errorOf(g.Order(order)))
	equal(t, "coins", g.coins(ann), int64(core.MaxOrdersUnderWay+1))
}

func TestAListenerThatFailsUndoesAnOrder(t *testing.T) {
	g := newGame(t, `on.ConsoleGive(function() error "oops" end)`)
	ann := g.join("Ann")
	if _, inScript := errors.AsType[core.ScriptError](errorOf(g.Order(coinFor(ann)))); !inScript {
		t.Error("the order's error is not the script's")
	}
	g.wantFailure("oops")
	equal(t, "coins and messages", []int{int(g.coins(ann)), len(ann.Received)}, []int{0, 0})
}
