package core_test

import (
	"testing"

	"brickyard/bindings/sim"
	"brickyard/core"
	"brickyard/net/wire"
)

// These replace built-in handlers, so that they show what Go does whatever the rules are.
const errandRules = `
on.BuyPermit(function(player)
  player:earn(1, "test")
  player:tell "Here you are."
  player:send(wire.Store { permits = player.coins })
end)
on.GetStore(function(player) player:send(wire.Store { permits = player.coins }) end)
on.SaveDraft(function(player, msg)
  player.zone.property.house:save_draft(plans.read(msg.plan), msg.revision)
  player:send(wire.PlanDraft { revision = player.zone.property.house.revision })
end)
on.GetDraft(function() end)
`

const emptyPlan = `{"version": 1, "w": 4, "h": 4}`

func (g *game) ask(p *sim.Player, request wire.Message) core.Reply {
	g.t.Helper()
	reply, err := p.Ask(request)
	must(g.t, err)
	return reply
}

func refusalIn(reply core.Reply) wire.PlanRefused {
	if refusal, ok := reply.Answer.(*wire.PlanRefused); ok {
		return *refusal
	}
	return wire.PlanRefused{}
}

func TestAPlanRequestPutsNoGameClientOff(t *testing.T) {
	g := newGame(t, errandRules)
	ann := g.join("Ann")
	reply := g.ask(ann, &wire.BuyPermit{})
	equal(t, "the reply", reply.Lines, []string{"Here you are."})
	equal(t, "connected, with the coin in view", []any{ann.Connected(), ann.View.Coins()}, []any{true, int64(1)})
	equal(t, "what the game client got", names(ann), []string{"SetCurrency"})
}

func TestAnOfflineCharacterIsTakenThereForEachRequestInTurn(t *testing.T) {
	g := newGame(t, errandRules)
	ann := g.add("Ann")
	var coins []int32
	for range 5 {
		must(t, ann.PostRequest(&wire.BuyPermit{}, func(r core.Reply) { coins = append(coins, r.Answer.(*wire.Store).Permits) }))
	}
	g.Settle()
	equal(t, "the answers", coins, []int32{1, 2, 3, 4, 5})
	ann.Connect(ann.Home())
	equal(t, "coins at the next login", ann.View.Coins(), int64(5))
}

func TestALoginAtAnyStepOfARequestLosesAndDoublesNothing(t *testing.T) {
	for steps := range 16 {
		g := newGame(t, errandRules)
		ann, answers := g.add("Ann"), 0
		must(t, ann.PostRequest(&wire.BuyPermit{}, func(r core.Reply) {
			answers++
			equal(t, "the refusal", refusalIn(r).Text, "")
		}))
		for range steps {
			g.Step()
		}
		ann.Connect(ann.Home())
		equal(t, "answers, coins and the client", []any{answers, g.coins(ann), ann.View.Ready()}, []any{1, int64(1), true})
	}
}

func TestSomebodyWhoPlaysElsewhereCanDrawButNotChange(t *testing.T) {
	g := newGame(t, errandRules)
	ann, bob := g.join("Ann"), g.join("Bob")
	ann.Connect(bob.Home())
	equal(t, "the refusal", refusalIn(g.ask(ann, &wire.BuyPermit{})).Text, "You are playing on another property. Go to this one for that.")
	equal(t, "the revision", g.ask(ann, &wire.SaveDraft{Plan: emptyPlan}).Answer.(*wire.PlanDraft).Revision, 1)
	equal(t, "coins and the client", []any{g.coins(ann), ann.Connected()}, []any{int64(0), true})

	// She is still the one live copy, so a request where she is acts on her.
	g.ask(ann, &wire.BuyPermit{PlanRequest: wire.PlanRequest{Owner: "Bob"}})
	equal(t, "coins in view", ann.View.Coins(), int64(1))
	equal(t, "it stops", g.Stop(), true)
}

func TestNoDraftIsOverwrittenUnseen(t *testing.T) {
	g := newGame(t, errandRules)
	ann := g.join("Ann")
	g.ask(ann, &wire.SaveDraft{Plan: emptyPlan})
	must(t, g.Crash())
	equal(t, "a stale save", refusalIn(g.ask(ann, &wire.SaveDraft{Plan: emptyPlan})).Field, "revision")
	equal(t, "a bad plan", refusalIn(g.ask(ann, &wire.SaveDraft{Plan: `{"version": 1, "w": 400, "h": 4}`, Revision: 1})).Field, "w")
}

func TestEveryPlanRequestIsAnsweredAndOnlyOnceItIsStored(t *testing.T) {
	g := newGame(t, errandRules)
	ann := g.join("Ann")
	equal(t, "with no answer from the script", refusalIn(g.ask(ann, &wire.GetDraft{})).Text, "That went wrong on the server, and nothing was changed.")
	g.wantFailure("waits for a PlanDraft")
	equal(t, "on no map", refusalIn(g.ask(ann, &wire.GetStore{PlanRequest: wire.PlanRequest{Map: 7}})).Text, "Map 7 is not a property.")

	g.store.before = always(core.ErrRejected)
	reply := g.ask(ann, &wire.BuyPermit{})
	equal(t, "lines of what was not stored", len(reply.Lines), 0)
	equal(t, "refused, with no coin", []any{refusalIn(reply).Text != "", g.coins(ann)}, []any{true, int64(0)})
}
