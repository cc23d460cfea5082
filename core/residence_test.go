package core_test

import (
	"slices"
	"testing"
	"time"

	"brickyard/core"
	"brickyard/net/wire"
)

func TestASecondLoginWaitsForTheFirstOnesChanges(t *testing.T) {
	g := newGame(t, "")
	ann, bob := g.join("Ann"), g.join("Bob")
	before, first := g.coins(ann), ann.Session()
	g.store.before = always(errDiskFull)
	begin(ann, earn(5))
	ann.Connect(bob.Home())
	overtaken := ann.Session()
	ann.Connect(bob.Home())
	g.Advance(time.Second)
	equal(t, "sent to the new login", slices.Contains(names(ann), "CreateCharacter"), false)
	equal(t, "gone", []bool{isClosed(first.Gone()), isClosed(overtaken.Gone())}, []bool{false, true})

	g.store.before = nil
	g.Advance(2 * time.Second)
	equal(t, "the first is gone", isClosed(first.Gone()), true)
	equal(t, "coins", ann.View.Coins(), before+5)
	equal(t, "players whom Bob sees", len(bob.View.Players()), len(ann.View.Players()))
}

func TestATransferWaitsForItsChanges(t *testing.T) {
	g := newGame(t, "")
	ann, bob := g.join("Ann"), g.join("Bob")
	before, first := g.coins(ann), ann.Session()
	g.store.before = always(errDiskFull)
	begin(ann, earn(5))
	begin(ann, func(tx *core.Tx, p *core.Player) error { return tx.Transfer(p, bob.Home()) })
	late := deliver(ann, &wire.PropertyContentsFromClient{})
	g.Advance(time.Second)
	equal(t, "has been sent on", ann.Session() != first, false)

	g.store.before = nil
	g.Advance(2 * time.Second)
	equal(t, "clone", ann.View.Zone().Clone, bob.Clone)
	equal(t, "coins", ann.View.Coins(), before+5)
	equal(t, "Done of a message that came too late", *late, 1)
}

func TestLeavingCannotBeRefused(t *testing.T) {
	g := newGame(t, `on.PlayerLeft(function() refuse "Stay." end)`)
	ann := g.join("Ann")
	session := ann.Session()
	ann.Disconnect()
	equal(t, "gone", isClosed(session.Gone()), true)
}

func TestAnIdleZoneUnloads(t *testing.T) {
	g := newGame(t, "")
	ann, loads := g.join("Ann"), 0
	must(t, ann.Do(placeBench))
	g.store.onZone = func(*core.StoredZone) error { loads++; return nil }
	for _, c := range []struct{ away, loads int }{{29, 0}, {29, 0}, {31, 1}} {
		ann.Disconnect()
		g.Advance(time.Duration(c.away) * time.Second)
		ann.Connect(ann.Home())
		equal(t, "loads", loads, c.loads)
		equal(t, "models", len(ann.View.Models()), 1)
	}
}

func TestAnArrivalWaitsForAClosingZone(t *testing.T) {
	g := newGame(t, `every("late", 29, function(zone) zone.state.runs = (zone.state.runs or 0) + 1 end)`)
	ann := g.join("Ann")
	ann.Disconnect()
	g.store.before = always(errDiskFull)
	g.Advance(31 * time.Second)
	ann.Connect(ann.Home())
	equal(t, "in, while the zone's last change is not stored", ann.View.Ready(), false)
	g.store.before = nil
	g.Advance(2 * time.Second)
	equal(t, "in", ann.View.Ready(), true)
	equal(t, "the zone's state", zoneState(t, ann), `{"runs":1}`)
}

func TestStopStoresEverythingAndTellsEveryone(t *testing.T) {
	g := newGame(t, "")
	ann := g.join("Ann")
	before := g.coins(ann)
	g.store.before = always(errDiskFull)
	begin(ann, earn(5))
	equal(t, "stopped with a change not stored", g.Stop(), false)
	equal(t, "told too early", wasTold(ann, "is saved"), false)

	g.store.before = nil
	g.Advance(time.Second)
	equal(t, "stopped", g.Stop(), true)
	equal(t, "coins", g.coins(ann), before+5)
	equal(t, "told", wasTold(ann, "is saved"), true)
	wantKicked(t, ann, wire.DisconnectShutdown)
	ann.Connect(ann.Home())
	wantKicked(t, ann, wire.DisconnectShutdown)
}

func TestAPanicOutsideATransactionEndsOnlyItsZone(t *testing.T) {
	for name, where := range map[string]string{"in a request": "an action failed", "as a player leaves": "player left"} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, `on.PropertyContentsFromClient(function() error "oops" end)`)
			ann, bob := g.join("Ann"), g.join("Bob")
			cat := g.visit("Cat", ann)
			anns, cats := ann.Session(), cat.Session()
			g.log.panicOn = where
			done := deliver(ann, &wire.PropertyContentsFromClient{})
			ann.Disconnect()
			g.wantFailure("oops")

			wantKicked(t, cat, wire.DisconnectSaveFailed)
			equal(t, "Done", *done, 1)
			equal(t, "gone", []bool{isClosed(anns.Gone()), isClosed(cats.Gone())}, []bool{true, true})
			must(t, bob.Do(earn(1)))
			ann.Connect(ann.Home())
			must(t, ann.Do(earn(1)))
			equal(t, "stopped", g.Stop(), true)
		})
	}
}

func TestWhatCannotBeLoadedTurnsOnlyThatPlayerAway(t *testing.T) {
	g := newGame(t, "")
	ann := g.add("Ann")
	for _, nowhere := range []core.ZoneKey{{}, {Map: 1150}, {Map: 7, Clone: 1}} {
		ann.Connect(nowhere)
		wantKicked(t, ann, wire.DisconnectMapLoadFailed)
	}

	g.store.onZone = func(*core.StoredZone) error { return errDiskFull }
	ann.Connect(ann.Home())
	wantKicked(t, ann, wire.DisconnectMapLoadFailed)
	g.store.onZone = nil

	g.store.onCharacter = func(c *core.StoredCharacter) { c.Items[0].Bag = 99 }
	ann.Connect(ann.Home())
	wantKicked(t, ann, wire.DisconnectCorruptCharacter)
	g.store.onCharacter = nil

	ann.Connect(ann.Home())
	equal(t, "in", ann.View.Ready(), true)
	equal(t, "stopped", g.Stop(), true)
}
