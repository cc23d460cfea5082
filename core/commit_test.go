package core_test

import (
	"slices"
	"testing"
	"time"

	"brickyard/bindings/sim"
	"brickyard/core"
	"brickyard/net/wire"
)

// deliver sends a message, and counts the calls of its Done.
func deliver(p *sim.Player, message wire.Message) (done *int) {
	done = new(int)
	request := core.NewRequest(message)
	request.Done = func() { *done++ }
	p.Session().Deliver(request)
	return done
}

func TestRepliesWaitForTheStoreAndKeepTheirOrder(t *testing.T) {
	g := newGame(t, "")
	ann := g.join("Ann")
	bob := g.visit("Bob", ann)
	g.Advance(time.Minute)
	ann.Received, bob.Received = nil, nil

	g.store.before = always(errDiskFull)
	begin(ann, earn(5))
	begin(ann, func(*core.Tx, *core.Player) error { return &core.Refusal{Text: "No."} })
	done := deliver(ann, &wire.PropertyContentsFromClient{})
	must(t, ann.Send(&wire.GeneralChat{Text: "hello"}))
	must(t, ann.Send(&wire.PositionUpdate{Frame: wire.Frame{Position: wire.Vec3{X: 9}, Rotation: wire.Identity}}))
	g.Advance(time.Second)
	equal(t, "Ann, while it is held", names(ann), []string{"ChatMessage"})
	equal(t, "Bob, while it is held", names(bob), []string{"ChatMessage", "Serialization"})
	equal(t, "Done, while it is held", *done, 0)

	ann.Received, g.store.before = nil, nil
	g.Advance(2 * time.Second)
	equal(t, "Ann, once it is stored", names(ann), []string{"SetCurrency", "ChatMessage", "GetModelsOnProperty"})
	equal(t, "Done", *done, 1)
}

func TestACrashAtAnyStepLosesNoBuildThatWasConfirmed(t *testing.T) {
	for steps, more := 0, true; more; steps++ {
		g := newGame(t, "")
		ann := g.join("Ann")
		must(t, ann.Send(&wire.ActivateBrickMode{EnterFlag: true}))
		must(t, ann.Post(&wire.BBBSaveRequest{LocalID: 7, Model: towers(6, 3)}))
		for range steps {
			more = g.Step()
		}
		confirmed := len(received[*wire.BlueprintSaveResponse](ann)) > 0
		must(t, g.Crash())
		ann.Connect(ann.Home())
		if models := len(ann.View.Models()); models != 3 && (confirmed || !more || models != 0) {
			t.Fatalf("after %d steps: confirmed %v, and %d of 3 models stand", steps, confirmed, models)
		}
	}
}

func TestZonesShareABatch(t *testing.T) {
	g := newGame(t, "")
	players := []*sim.Player{g.join("Ann"), g.join("Bob"), g.join("Cat")}
	g.store.batches = nil
	for _, p := range players {
		begin(p, earn(1))
		begin(p, earn(1))
	}
	g.Settle()
	equal(t, "batches", len(g.store.batches), 1)
	equal(t, "commits", len(g.store.batches[0]), 6)

	g.store.batches = nil
	for range 450 {
		begin(players[0], earn(1))
	}
	g.Settle()
	equal(t, "batches of a long burst", len(g.store.batches), 3)
	equal(t, "coins", players[0].View.Coins(), g.coins(players[1])+450)
}

func TestACommitWithAnUnknownOutcomeIsNotDoubled(t *testing.T) {
	g := newGame(t, "")
	ann := g.join("Ann")
	g.store.after = always(errDiskFull)
	g.save(ann, towers(4, 2))
	g.Advance(time.Second)
	equal(t, "answers while it is unknown", len(received[*wire.BlueprintSaveResponse](ann)), 0)
	g.store.after = nil
	g.Advance(2 * time.Second)
	equal(t, "answers", len(received[*wire.BlueprintSaveResponse](ann)), 1)
	equal(t, "models", len(g.Store.Dump().Models), 2)
}

func TestAZoneStallsAndRecovers(t *testing.T) {
	g := newGame(t, "")
	ann := g.join("Ann")
	before := g.coins(ann)
	g.store.before = always(errDiskFull)
	begin(ann, earn(1))
	g.Advance(10 * time.Second)
	equal(t, "told of the pause", wasTold(ann, "building is paused"), true)

	begin(ann, earn(10))
	g.save(ann, towers(3, 1))
	equal(t, "told of the refusal at once", wasTold(ann, "Try again"), true)

	g.store.before = nil
	g.Advance(2 * time.Second)
	equal(t, "the save's answer", received[*wire.BlueprintSaveResponse](ann)[0].Reason, wire.SavePlacementFailed)
	equal(t, "rescue copies", len(g.rescues(ann)), 1)
	must(t, ann.Do(earn(100)))
	equal(t, "coins", g.coins(ann), before+101)
	equal(t, "log", []int{g.log.count("storing failed"), g.log.count("takes no more"), g.log.count("works again")}, []int{1, 1, 1})
}

func TestOneZonesBadCommitHarmsNoOther(t *testing.T) {
	for name, cause := range map[string]error{"rejected": core.ErrRejected, "passing": errDiskFull} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, "")
			ann, bob := g.join("Ann"), g.join("Bob")
			cat, before, bad, session := g.visit("Cat", ann), g.coins(ann), g.propertyOf(ann).ID, ann.Session()
			g.store.before = func(batch []*core.Commit) error {
				if slices.ContainsFunc(batch, func(c *core.Commit) bool { return c.Zone == bad }) {
					return cause
				}
				return nil
			}
			begin(ann, earn(1))
			begin(bob, earn(1))
			done := deliver(ann, &wire.PropertyContentsFromClient{})
			g.Settle()
			equal(t, "Bob's coins", bob.View.Coins(), before+1)
			equal(t, "Ann's coins", ann.View.Coins(), before)

			g.store.before = nil
			g.Advance(time.Second)
			equal(t, "Done", *done, 1)
			if name == "passing" {
				equal(t, "Ann's coins after the retry", ann.View.Coins(), before+1)
				return
			}
			wantKicked(t, ann, wire.DisconnectSaveFailed)
			wantKicked(t, cat, wire.DisconnectSaveFailed)
			equal(t, "gone", isClosed(session.Gone()), true)
			ann.Connect(ann.Home())
			must(t, ann.Do(earn(10)))
			equal(t, "Ann's coins after a new login", ann.View.Coins(), before+10)
		})
	}
}

func TestAPlacementWritesTheSameRowsOnAFullProperty(t *testing.T) {
	rowsWith := func(models int) int {
		g := newGame(t, "")
		ann := g.join("Ann")
		for range models / 10 {
			begin(ann, func(tx *core.Tx, p *core.Player) error {
				for range min(10, models-1-len(tx.Zone().Models())) {
					must(t, placeBench(tx, p))
				}
				return nil
			})
		}
		must(t, ann.Send(&wire.ActivateBrickMode{EnterFlag: true}))
		item := ann.View.Items(wire.BagModels)[0]
		for _, other := range ann.View.Items(wire.BagModels) {
			if other.LOT == bench {
				item = other
			}
		}
		g.store.batches = nil
		must(t, ann.Send(&wire.UpdateModelFromClient{ItemID: item.ID, Rotation: wire.Identity}))
		equal(t, "models", len(ann.View.Models()), models)
		equal(t, "commits", len(slices.Concat(g.store.batches...)), 1)
		return len(g.store.batches[0][0].Rows)
	}
	few := rowsWith(10)
	equal(t, "rows", rowsWith(10_000), few)
	equal(t, "they are few", few <= 5, true)
}

func TestIDsAreNeverReissued(t *testing.T) {
	g := newGame(t, "")
	ann := g.join("Ann")
	var lost wire.ObjectID
	g.store.before = always(errDiskFull)
	begin(ann, func(tx *core.Tx, p *core.Player) error {
		item, err := assemble(tx, p)
		lost = item.ID
		return err
	})
	g.Settle()
	g.store.before = nil
	must(t, g.Crash())
	afterCrash := g.add("Bob").ID
	equal(t, "an id after a crash is above one that was never stored", afterCrash > lost, true)

	// An empty store is the oldest copy there can be.
	restored, err := sim.NewWorld(sim.Options{Scripts: scripts(t, ""), Time: g.Now().Add(10 * time.Second)})
	must(t, err)
	cat, err := restored.Add("Cat", 0)
	must(t, err)
	equal(t, "an id after a restore is above those of the lost future", cat.ID > afterCrash, true)
}

func TestOnlyABatchOfSeveralZonesWithRoomToSpareMakesTheNextLinger(t *testing.T) {
	for name, c := range map[string]struct {
		zones, commitsEach int
		storing, linger    time.Duration
	}{
		"two zones":    {2, 1, time.Millisecond, 0},
		"three zones":  {3, 1, time.Millisecond, 2 * time.Millisecond},
		"a slow store": {3, 1, time.Second, 5 * time.Millisecond},
		"a full batch": {4, 50, time.Millisecond, 0},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, "")
			var players []*sim.Player
			for _, name := range []string{"Ann", "Bob", "Cat", "Dan"}[:c.zones] {
				players = append(players, g.join(name))
			}
			g.store.batches = nil
			g.store.after = func([]*core.Commit) error { g.Advance(c.storing); return nil }
			for _, p := range players {
				for range c.commitsEach {
					begin(p, earn(1))
				}
			}
			g.Settle()
			g.store.after = nil
			begin(players[0], earn(1))
			if g.Settle(); c.linger > 0 {
				g.Advance(c.linger - 1)
				equal(t, "batches while it lingers", len(g.store.batches), 1)
				g.Advance(1)
			}
			equal(t, "batches", len(g.store.batches), 2)
		})
	}
}
