package core_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"brickyard/core"
	"brickyard/net/wire"
)

func TestAFailedSaveIsAnsweredAndRescued(t *testing.T) {
	const answer = `player:send(wire.BlueprintSaveResponse { localID = %s, reason = %s })`
	const keep = `player.zone.property:place_all(player:create(msg.build)) `
	for name, c := range map[string]struct {
		handler string
		reason  int
		told    string
		failure string
	}{
		"refusal":             {keep + `refuse "Not today."`, 11, "Not today.", ""},
		"refusal with fields": {keep + `refuse("Too big.", { reason = 8 })`, 8, "Too big.", ""},
		"refusal as success":  {`refuse("No.", { reason = 0 })`, 11, "No.", ""},
		"error":               {keep + `error "oops"`, 11, "went wrong", "oops"},
		"no answer":           {keep, 11, "went wrong", "no script sent one"},
		"wrong id":            {keep + fmt.Sprintf(answer, "8", "0"), 11, "went wrong", "waits for localID 7"},
		"success, not kept":   {fmt.Sprintf(answer, "msg.localID", "0"), 11, "went wrong", "no script kept it"},
		"failure, but kept":   {keep + fmt.Sprintf(answer, "msg.localID", "11"), 11, "went wrong", "models were made too"},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, "on.BBBSaveRequest(function(player, msg) "+c.handler+" end)")
			ann, build := g.join("Ann"), towers(3, 1)
			g.save(ann, build)

			answers := received[*wire.BlueprintSaveResponse](ann)
			equal(t, "answers", len(answers), 1)
			equal(t, "id and reason", []int{int(answers[0].LocalID), int(answers[0].Reason)}, []int{7, c.reason})
			equal(t, "told why", wasTold(ann, c.told), true)
			equal(t, "blueprints", len(g.Store.Dump().Blueprints), 0)
			equal(t, "rescue copies", len(g.rescues(ann)), 1)
			equal(t, "the copy", g.rescues(ann)[0].Data, build)
			if c.failure != "" {
				g.wantFailure(c.failure)
			}
		})
	}
}

func TestEveryWaitingClientIsAnsweredWhenItsHandlerFails(t *testing.T) {
	var requests []*wire.Type
	mod := ""
	for _, kind := range wire.Types() {
		if core.AnswerTo(kind) != nil && kind.Kind != wire.KindPlan {
			requests = append(requests, kind)
			mod += fmt.Sprintf("before.%s(function() refuse() end)\n", kind.Name)
		}
	}
	g := newGame(t, mod)
	ann := g.join("Ann")
	equal(t, "some requests owe an answer", len(requests) > 10, true)
	for _, kind := range requests {
		request := kind.New()
		if unuse, ok := request.(*wire.UnUseBBBModel); ok {
			unuse.HasWorldTransform = true
		}
		ann.Received = nil
		must(t, ann.Send(request))
		equal(t, "the answer to "+kind.Name, slices.Contains(names(ann), core.AnswerTo(kind).Name), true)
	}
}

func TestAnAnswerToALoadingBystanderDoesNotCount(t *testing.T) {
	g := newGame(t, `on.PropertyContentsFromClient(function(player) player.zone:broadcast(wire.GetModelsOnProperty {}, player) end)`)
	ann, bob := g.join("Ann"), g.add("Bob")
	bob.Unready = true
	bob.Connect(ann.Home())
	must(t, ann.Send(&wire.PropertyContentsFromClient{}))
	equal(t, "answers", len(received[*wire.GetModelsOnProperty](ann)), 1)
	g.wantFailure("no script sent one")
}

func TestBricksThatTheClientTookItselfArePutBack(t *testing.T) {
	g := newGame(t, `after.MoveInventoryBatch(function() refuse "No." end)`)
	ann := g.join("Ann")
	before := ann.View.Count(wire.BagBricks, brick)
	must(t, ann.Send(&wire.ActivateBrickMode{EnterFlag: true}))
	must(t, ann.Post(&wire.MoveInventoryBatch{FromBag: wire.BagBricks, ToBag: wire.BagBricksInBBB, LOT: brick, Count: 4}))
	equal(t, "bricks as it asks", ann.View.Count(wire.BagBricks, brick), before-4)
	g.Settle()
	equal(t, "bricks after the refusal", ann.View.Count(wire.BagBricks, brick), before)
}

func TestOnlyWorkThatBecameNothingIsRescued(t *testing.T) {
	g := newGame(t, "")
	ann := g.join("Ann")
	g.save(ann, towers(2, 1))
	must(t, ann.Send(&wire.ActivateBrickMode{}))
	must(t, ann.Send(&wire.ActivateBrickMode{EnterFlag: true}))
	must(t, ann.Send(&wire.SetBBBAutosave{Model: towers(3, 1)}))
	must(t, ann.Send(&wire.SetBBBAutosave{Model: towers(4, 1)}))
	equal(t, "copies of work that was kept", len(g.rescues(ann)), 0)

	must(t, ann.Do(func(tx *core.Tx, p *core.Player) error { return tx.ClearAutosave(p) }))
	equal(t, "the autosave that a rule dropped", g.rescues(ann)[0].Data, towers(4, 1))

	g.Reload(scripts(t, `on.SetBBBAutosave(function() end)`))
	for bricks := range 9 {
		must(t, ann.Send(&wire.SetBBBAutosave{Model: towers(bricks+1, 1)}))
	}
	equal(t, "copies", len(g.rescues(ann)), core.KeptRescues)
	equal(t, "bricks in the newest", g.rescues(ann)[0].Bricks, 9)
}

func TestAnUnreadableSaveGetsReason10AndOneLogEntry(t *testing.T) {
	g := newGame(t, "")
	ann := g.join("Ann")
	for range 20 {
		g.save(ann, []byte("not sd0"))
	}
	equal(t, "reason", received[*wire.BlueprintSaveResponse](ann)[19].Reason, wire.SaveGenerationFailed)
	equal(t, "rescue copies", len(g.rescues(ann)), 0)
	equal(t, "log entries", g.log.count("cannot be read"), 1)
}

func TestRepeatsOfAFailureAreCounted(t *testing.T) {
	for name, handler := range map[string]string{
		"in a script": `error("oops " .. tostring(msg.localID))`,
		"in Go":       `player:send(wire.BlueprintSaveResponse { localID = 1 })`,
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, "on.BBBSaveRequest(function(player, msg) "+handler+" end)")
			ann := g.join("Ann")
			for id := range wire.ObjectID(30) {
				must(t, ann.Send(&wire.BBBSaveRequest{LocalID: 2 + id, Model: towers(1, 1)}))
			}
			equal(t, "failures", len(g.TakeFailures()), 30)
			g.Advance(5 * time.Minute)
			equal(t, "entries", g.log.count("an action failed"), 1)
			equal(t, "summaries", []int{g.log.count("kept happening"), g.log.count("repeats=29")}, []int{1, 1})

			g.save(ann, towers(1, 1))
			equal(t, "entries once it is news again", g.log.count("an action failed"), 2)
			g.TakeFailures()
		})
	}
}

func TestDelayedMessagesAreLimited(t *testing.T) {
	g := newGame(t, "")
	ann := g.join("Ann")
	g.Advance(time.Minute)
	sendLater := func(count int) error {
		return ann.Do(func(tx *core.Tx, p *core.Player) (err error) {
			for range count {
				err = errors.Join(err, tx.SendLater(p, time.Second, &wire.RequeryPropertyModels{}))
			}
			return err
		})
	}
	must(t, sendLater(1000))
	equal(t, "one more fails", sendLater(1) != nil, true)
	g.Advance(time.Second)
	equal(t, "delivered", len(received[*wire.RequeryPropertyModels](ann)), 1000)
	must(t, sendLater(1))
}
