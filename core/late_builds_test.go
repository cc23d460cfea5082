package core_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"brickyard/bindings/sim"
	"brickyard/core"
	"brickyard/net/wire"
)

func (s *flakyStore) AddRescue(ctx context.Context, rescue core.Rescue, notice core.Post) error {
	if err := s.Store.AddRescue(ctx, rescue, notice); err != nil || s.after == nil {
		return err
	}
	return s.after(nil)
}

// deliverSave gives a way to ask whether the request is done.
func deliverSave(to *core.Session) (done *bool) {
	request, done := core.NewRequest(&wire.BBBSaveRequest{LocalID: 7, Model: towers(6, 1)}), new(bool)
	request.Done = func() { *done = true }
	to.Deliver(request)
	return done
}

func TestASaveThatNoZoneWillHandleCanBeRecoveredOnce(t *testing.T) {
	kick := func(tx *core.Tx, p *core.Player) error { tx.Kick(p); return nil }
	for name, leave := range map[string]func(*game, *sim.Player){
		"behind a kick": func(_ *game, p *sim.Player) { begin(p, kick) },
		"after a kick":  func(g *game, p *sim.Player) { must(g.t, p.Do(kick)) },
		"behind a transfer": func(_ *game, p *sim.Player) {
			begin(p, func(tx *core.Tx, p *core.Player) error { return tx.Transfer(p, p.Home()) })
		},
		"after a shutdown": func(g *game, _ *sim.Player) { g.Stop() },
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, "")
			ann := g.join("Ann")
			must(t, ann.Send(&wire.ActivateBrickMode{EnterFlag: true}))
			session := ann.Session()
			leave(g, ann)
			done := deliverSave(session)
			g.Settle()
			equal(t, "done, and the copies", []any{*done, len(g.rescues(ann))}, []any{true, 1})

			must(t, g.Crash())
			ann.Connect(ann.Home())
			equal(t, "told of it", wasTold(ann, "It is kept as lost work"), true)
			must(t, ann.Send(&wire.ParseChatMessage{Text: "/lost"}))
			equal(t, "listed", wasTold(ann, "rescue copy of 6 bricks"), true)
			command, before := fmt.Sprint("/recover ", int64(g.rescues(ann)[0].ID)), len(ann.View.Items(wire.BagModels))
			for range 2 {
				must(t, ann.Send(&wire.ParseChatMessage{Text: command}))
			}
			equal(t, "models in the bag, and standing", []int{len(ann.View.Items(wire.BagModels)), len(ann.View.Models())}, []int{before + 1, 0})
		})
	}
}

func TestALateSaveIsAnsweredWithAFailure(t *testing.T) {
	g := newGame(t, "")
	ann := g.join("Ann")
	ann.Session().Leave()
	deliverSave(ann.Session())
	must(t, ann.Send(&wire.SetBBBAutosave{Model: towers(4, 1)}))
	equal(t, "the answers", received[*wire.BlueprintSaveResponse](ann), []*wire.BlueprintSaveResponse{{LocalID: 7, Reason: wire.SavePlacementFailed}})
	copies := g.rescues(ann)
	equal(t, "the copies", []core.Origin{copies[0].Origin, copies[1].Origin}, []core.Origin{core.FromAutosave, core.FromSave})
}

func TestASaveIsKeptIfItsSenderNeverArrives(t *testing.T) {
	g := newGame(t, "")
	ann := g.join("Ann")
	begin(ann, func(tx *core.Tx, p *core.Player) error { return tx.Transfer(p, p.Home()) })
	for first := ann.Session(); ann.Session() == first; {
		g.Step()
	}
	deliverSave(ann.Session())
	ann.Disconnect()
	equal(t, "why it is a copy", g.rescues(ann)[0].Why, "it arrived after its builder had left")
}

// A save that has run may have been stored, so only the one behind it is certain to have become nothing.
func TestAZoneThatIsGivenUpKeepsTheSaveThatItHadNotRun(t *testing.T) {
	g := newGame(t, "")
	ann := g.join("Ann")
	session := ann.Session()
	must(t, ann.Send(&wire.ActivateBrickMode{EnterFlag: true}))
	g.store.before = always(core.ErrRejected)
	must(t, ann.Post(&wire.BBBSaveRequest{Model: towers(9, 1)}))
	for busy := true; busy && ann.Connected(); {
		busy = g.Step()
	}
	wantKicked(t, ann, wire.DisconnectSaveFailed)
	g.store.before = nil
	deliverSave(session)
	g.Settle()
	equal(t, "the copies", []int{len(g.rescues(ann)), g.rescues(ann)[0].Bricks}, []int{1, 6})
}

func TestALateSaveIsTriedForAMinuteAndKeptOnce(t *testing.T) {
	g := newGame(t, "")
	ann := g.join("Ann")
	session := ann.Session()
	ann.Disconnect()
	g.store.after = always(errDiskFull) // each try is stored, and its answer lost
	done := deliverSave(session)
	g.Advance(55 * time.Second)
	equal(t, "done while the store fails", *done, false)
	g.Advance(10 * time.Second)
	equal(t, "done, logged, and the copies", []any{*done, g.log.count("could not be kept"), len(g.rescues(ann))}, []any{true, 1, 1})
}
