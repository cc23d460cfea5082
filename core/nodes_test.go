package core_test

import (
	"testing"
	"time"

	"brickyard/bindings"
	"brickyard/core"
	"brickyard/net/wire"
)

func hasCoins(t *testing.T, want int64) func(*core.Tx, *core.Player) error {
	return func(_ *core.Tx, p *core.Player) error {
		if p.Coins() != want {
			t.Errorf("%s has %d coins, want %d", p.Name, p.Coins(), want)
		}
		return nil
	}
}

func TestAVisitorIsSentOnToTheNodeThatHasTheZone(t *testing.T) {
	withFleet(t, 2, "", func(f *fleet) {
		t, a, b, ann, bob := f.t, f.nodes[0], f.nodes[1], f.add("Ann"), f.add("Bob")
		host := a.join(ann)
		equal(t, "on the wrong node", b.enter(bob, ann.Home()).ended(), sentTo(ann.Home()))
		visitor := a.enter(bob, ann.Home())
		equal(t, "on the right one", []any{visitor.ended(), host.ended(), a.Stats().Players}, []any{"", "", 2})

		host.session.Leave()
		visitor.session.Leave()
		f.pass(time.Minute)
		b.enter(bob, ann.Home()).do(t, earn(1))
		equal(t, "the holder once it was unloaded", f.holderOf(ann.Home()), b.self.ID)
	})
}

func TestASecondLoginTakesOverOnceTheFirstIsStored(t *testing.T) {
	withFleet(t, 2, "", func(f *fleet) {
		t, a, b, ann, bob := f.t, f.nodes[0], f.nodes[1], f.add("Ann"), f.add("Bob")
		first := a.join(ann)
		b.join(bob)
		f.change(func() { a.commitsFail, a.deaf = true, true })
		first.do(t, earn(5))
		second := b.enter(ann, bob.Home())
		f.pass(time.Second)
		f.change(func() { a.deaf = false })
		f.pass(time.Second)
		equal(t, "players on the second node while the first cannot store", b.Stats().Players, 1)

		f.change(func() { a.commitsFail = false })
		f.pass(3 * time.Second)
		equal(t, "the first login", first.ended(), kicked(wire.DisconnectDuplicateLogin))
		second.do(t, hasCoins(t, 5))

		third := a.enter(ann, ann.Home())
		f.pass(time.Second)
		for _, deliverAgain := range f.told {
			deliverAgain()
		}
		f.pass(time.Second)
		equal(t, "after late letters", []string{second.ended(), third.ended()}, []string{kicked(wire.DisconnectDuplicateLogin), ""})
	})
}

func TestALoginWaitsForADeadHolderButNotForEver(t *testing.T) {
	withFleet(t, 2, "", func(f *fleet) {
		t, a, b, ann, bob := f.t, f.nodes[0], f.nodes[1], f.add("Ann"), f.add("Bob")
		a.join(ann)
		b.join(bob)
		f.change(func() { a.deaf = true })
		early := b.enter(ann, bob.Home())
		f.pass(31 * time.Second)
		equal(t, "the login that waited too long", early.ended(), kicked(wire.DisconnectDuplicateLogin))

		late := b.enter(ann, bob.Home())
		f.pass(8 * time.Second)
		f.reap(a)
		f.pass(time.Second)
		late.do(t, earn(1))
	})
}

func TestASummonsLeavesAloneWhoPlaysOnAnotherNode(t *testing.T) {
	withFleet(t, 2, "", func(f *fleet) {
		t, ann, bob := f.t, f.add("Ann"), f.add("Bob")
		playing := f.nodes[0].join(ann)
		f.nodes[1].join(bob).do(t, func(tx *core.Tx, _ *core.Player) error { return tx.Summon(ann.ID) })
		f.pass(time.Second)
		equal(t, "Ann's stay", playing.ended(), "")
		began := time.Now()
		must(t, f.order(f.nodes[1], core.Order{Character: ann.ID, What: core.Give(core.Coins, 1)}))
		equal(t, "an order's wait for the summons to end", time.Since(began), 0)
	})
}

func TestHandOverSendsPlayersOnOnceTheirWorkIsStored(t *testing.T) {
	withFleet(t, 2, "", func(f *fleet) {
		t, a, b, ann := f.t, f.nodes[0], f.nodes[1], f.add("Ann")
		before := a.join(ann)
		before.session.Deliver(core.NewRequest(&wire.ActivateBrickMode{EnterFlag: true}))
		f.pass(0)
		f.change(func() { a.commitsFail = true })
		before.session.Deliver(core.NewRequest(&wire.SetBBBAutosave{Model: towers(3, 1)}))
		before.do(t, earn(5))
		before.takeLines()
		stopped := a.HandOver()
		f.pass(time.Second)
		equal(t, "before it is stored", []any{before.ended(), f.holderOf(ann.Home())}, []any{"", a.self.ID})

		f.change(func() { a.commitsFail = false })
		<-stopped
		equal(t, "after", []any{before.ended(), before.takeLines(), f.holderOf(ann.Home())}, []any{sentTo(ann.Home()), []string(nil), int64(0)})
		equal(t, "a latecomer", a.enter(ann, ann.Home()).ended(), sentTo(ann.Home()))
		stored, err := f.store.LoadCharacter(t.Context(), ann.ID)
		must(t, err)
		equal(t, "the unfinished build", stored.Autosave.Data, towers(3, 1))
		b.enter(ann, ann.Home()).do(t, hasCoins(t, 5))
	})
}

func TestAWorldThatGaveUpStoresNothingStaleAndWorksAgain(t *testing.T) {
	withFleet(t, 1, "", func(f *fleet) {
		t, a, ann := f.t, f.nodes[0], f.add("Ann")
		before := a.join(ann)
		f.change(func() { a.commitsFail = true })
		before.do(t, earn(5))
		f.reap(a)
		a.WorldStateChanged(`{"n":1}`)
		<-a.GiveUp()
		equal(t, "the state that it heard of before it gave up", a.State(), `{"n":1}`)
		equal(t, "Ann's stay", before.ended(), kicked(wire.DisconnectSaveFailed))
		equal(t, "players and zones", []int{a.Stats().Players, a.Stats().Zones}, []int{0, 0})

		f.pass(3 * time.Second)
		f.change(func() { a.reaped, a.commitsFail = false, false })
		f.pass(time.Second)
		equal(t, "the holder of the world's own zone", f.holderOf(core.ZoneKey{}), a.self.ID)
		a.enter(ann, ann.Home()).do(t, hasCoins(t, 0))
	})
}

func TestTheWorldsOwnZoneIsOnOneNodeAndFailsOver(t *testing.T) {
	withFleet(t, 2, "", func(f *fleet) {
		t, a, b := f.t, f.nodes[0], f.nodes[1]
		count := bindings.PromptRequest{By: operator, Commit: true, Source: `world.state.n = (world.state.n or 0) + 1 return world.state.n`}
		result, err := b.engine.Prompt(t.Context(), b.World, count)
		must(t, err)
		equal(t, "a prompt from the other node", []any{result.Values, result.Committed, a.State()}, []any{[]string{"1"}, true, `{"n":1}`})
		a.WorldStateChanged("{}")
		equal(t, "the state on its holder, after stale news", a.State(), `{"n":1}`)

		<-a.HandOver()
		f.pass(time.Second)
		equal(t, "it has a new holder", f.holderOf(core.ZoneKey{}) > a.self.ID, true)
		result, err = b.engine.Prompt(t.Context(), b.World, count)
		must(t, err)
		equal(t, "the count", result.Values, []string{"2"})
	})
}

func TestANewNodeRunsNothingUntilItKnowsTheWorldsState(t *testing.T) {
	withFleet(t, 1, "", func(f *fleet) {
		t, ann, late := f.t, f.add("Ann"), f.start(f.nodes[0].engine.Live())
		read := bindings.PromptRequest{Where: ann.Home(), By: operator, Source: `return world.state.n`}
		wantRefusal(t, errorOf(late.engine.Prompt(t.Context(), late.World, read)), "cannot be reached just now")

		late.WorldStateChanged(`{"n":1}`)
		<-late.StateKnown()
		result, err := late.engine.Prompt(t.Context(), late.World, read)
		must(t, err)
		equal(t, "what the prompt read", result.Values, []string{"1"})
	})
}

func TestNodesKnowOfEachOthersPlayers(t *testing.T) {
	withFleet(t, 2, "", func(f *fleet) {
		t, a, b, ann, bob := f.t, f.nodes[0], f.nodes[1], f.add("Ann"), f.add("Bob")
		onA, onB := a.join(ann), b.join(bob)
		equal(t, "playing, and playing here", []int{len(b.Playing()), b.Stats().Players}, []int{2, 1})
		onB.takeLines()
		onA.do(t, func(tx *core.Tx, _ *core.Player) error {
			tx.SetEditing(true)
			tx.TellEveryone("Hello, all.")
			return nil
		})
		equal(t, "what Bob read", onB.takeLines(), []string{"Hello, all."})
		var seen []any
		onB.do(t, func(tx *core.Tx, p *core.Player) error {
			open, err := tx.Properties(core.PropertyQuery{Owner: ann.ID, Viewer: p.ID, OpenOnly: true})
			seen = []any{tx.IsPlaying(ann.ID), tx.IsBeingEdited(f.properties[ann.Home()]), len(open)}
			return err
		})
		equal(t, "Ann is playing, editing, and listed as open", seen, []any{true, true, 0})
	})
}
