package core_test

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"brickyard/bindings/sim"
	"brickyard/core"
	"brickyard/net/wire"
)

// The command is never run: a listener loads only if some script can post to it.
const (
	postsGifts  = `command("gift", {}, function(player) post(player.id, "Gift", {}) end) `
	countsGifts = postsGifts + `on.Gift(function(target) target.state.gifts = (target.state.gifts or 0) + 1 end)`
	oneGift     = `{"gifts":1}`
)

func gift(to wire.ObjectID) func(*core.Tx, *core.Player) error {
	return func(tx *core.Tx, _ *core.Player) error { return tx.Post(to, "Gift", "") }
}

func read(t *testing.T, p *sim.Player, what func(*core.Tx, *core.Player) string) (text string) {
	t.Helper()
	must(t, p.Do(func(tx *core.Tx, p *core.Player) error { text = what(tx, p); return nil }))
	return text
}

func zoneState(t *testing.T, p *sim.Player) string {
	t.Helper()
	return read(t, p, func(tx *core.Tx, _ *core.Player) string { return tx.Zone().Property().State })
}

func playerState(t *testing.T, p *sim.Player) string {
	t.Helper()
	return read(t, p, func(_ *core.Tx, p *core.Player) string { return p.State() })
}

func worldState(t *testing.T, p *sim.Player) string {
	t.Helper()
	return read(t, p, func(tx *core.Tx, _ *core.Player) string { return tx.WorldState() })
}

func (g *game) waitingPosts(target wire.ObjectID) int {
	posts, err := g.Store.Posts(g.t.Context(), target)
	must(g.t, err)
	return len(posts)
}

func TestPostsWaitForTargetsThatAreNotLoaded(t *testing.T) {
	g := newGame(t, countsGifts)
	ann, bob := g.join("Ann"), g.join("Bob")
	bob.Disconnect()
	g.Advance(time.Minute)
	property := g.propertyOf(bob).ID
	must(t, errors.Join(ann.Do(gift(bob.ID)), ann.Do(gift(property))))
	equal(t, "waiting", []int{g.waitingPosts(bob.ID), g.waitingPosts(property)}, []int{1, 1})
	for range 2 {
		bob.Connect(bob.Home())
		equal(t, "states", []string{playerState(t, bob), zoneState(t, bob)}, []string{oneGift, oneGift})
		must(t, g.Crash())
	}
}

func TestAPostRunsOnceWhereverTheServerCrashes(t *testing.T) {
	for steps, more := 0, true; more; steps++ {
		g := newGame(t, countsGifts)
		ann, bob := g.join("Ann"), g.join("Bob")
		before, property := g.coins(ann), g.propertyOf(bob).ID
		begin(ann, func(tx *core.Tx, p *core.Player) error {
			return errors.Join(earn(1)(tx, p), gift(bob.ID)(tx, p), gift(property)(tx, p), gift(core.WorldID)(tx, p))
		})
		for range steps {
			more = g.Step()
		}
		must(t, g.Crash())
		bob.Connect(bob.Home())
		want := ""
		if g.coins(ann) > before || !more {
			want = oneGift
		}
		got := []string{playerState(t, bob), zoneState(t, bob), worldState(t, bob)}
		equal(t, fmt.Sprintf("states after %d steps", steps), got, []string{want, want, want})
	}
}

func TestAPostIsNotRunAgainWhileItsHandlingIsBeingStored(t *testing.T) {
	g := newGame(t, countsGifts)
	ann, bob := g.join("Ann"), g.join("Bob")
	slow := g.propertyOf(bob).ID
	g.store.before = func(batch []*core.Commit) error {
		if batch[0].Zone == slow || len(batch) > 1 {
			return errDiskFull
		}
		return nil
	}
	must(t, errors.Join(ann.Do(gift(bob.ID)), ann.Do(gift(bob.ID))))
	g.Advance(10 * time.Second)
	must(t, ann.Do(gift(bob.ID))) // to a zone that has stalled
	g.store.before = nil
	g.Advance(5 * time.Second)
	equal(t, "state", playerState(t, bob), `{"gifts":3}`)
}

func TestAPostWhoseListenerFailsIsKept(t *testing.T) {
	g := newGame(t, postsGifts+`on.Gift(function(target) target.state.gifts = 9; error "oops" end)`)
	ann := g.join("Ann")
	must(t, ann.Do(gift(ann.ID)))
	g.wantFailure("oops")
	g.Advance(time.Minute)
	equal(t, "waiting", g.waitingPosts(ann.ID), 1)
	g.Reload(scripts(t, countsGifts))
	equal(t, "state", playerState(t, ann), oneGift)
	equal(t, "waiting after the mend", g.waitingPosts(ann.ID), 0)
}

func TestABurstOfPostsCostsFewReads(t *testing.T) {
	g := newGame(t, countsGifts)
	ann := g.join("Ann")
	g.store.postReads, g.store.onPosts = 0, func() error { return errDiskFull }
	for range 100 {
		begin(ann, gift(ann.ID))
	}
	g.Advance(3 * time.Second)
	g.store.onPosts = nil
	g.Advance(time.Second)
	equal(t, "state", playerState(t, ann), `{"gifts":100}`)
	equal(t, "few reads", g.store.postReads < 10, true)
	equal(t, "log entries", g.log.count("posts could not be read"), 1)
}

func TestATimerIsStoredAndAMissedOneRunsOnce(t *testing.T) {
	g := newGame(t, `every("rent", 3600, function(zone) zone.state.runs = (zone.state.runs or 0) + 1 end)`)
	ann := g.join("Ann")
	g.Advance(59 * time.Minute)
	must(t, g.Crash())
	ann.Connect(ann.Home())
	equal(t, "before it is due", zoneState(t, ann), "")
	g.Advance(time.Minute)
	equal(t, "when it is due", zoneState(t, ann), `{"runs":1}`)

	ann.Disconnect()
	g.Advance(600 * time.Minute)
	ann.Connect(ann.Home())
	g.Advance(59 * time.Minute)
	equal(t, "after ten missed turns", zoneState(t, ann), `{"runs":2}`)
}

func TestAFailingTimerIsUndoneAndWaitsForItsNextTurn(t *testing.T) {
	g := newGame(t, `every("rent", 60, function(zone) zone.state.runs = 1; error "oops" end)`)
	ann := g.join("Ann")
	g.Advance(3*time.Minute + time.Second)
	equal(t, "runs", len(g.TakeFailures()), 3)
	equal(t, "state", zoneState(t, ann), "")
}
