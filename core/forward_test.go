package core_test

import (
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"brickyard/bindings"
	"brickyard/core"
	"brickyard/net/wire"
)

func (f *fleet) order(from *node, order core.Order) error {
	order.By = operator
	return errorOf(from.Order(f.t.Context(), order))
}

func (n *node) attend(who core.CharacterSummary, where core.ZoneKey, request wire.Message) core.Reply {
	replied := make(chan core.Reply, 1)
	n.Attend(who.ID, where, request, func(reply core.Reply) { replied <- reply })
	return <-replied
}

func TestAnOrderFollowsItsCharacterOrZoneToAnotherNode(t *testing.T) {
	withFleet(t, 3, "", func(f *fleet) {
		t, a, b, c, ann, bob := f.t, f.nodes[0], f.nodes[1], f.nodes[2], f.add("Ann"), f.add("Bob")
		coin := core.Order{Character: ann.ID, What: core.Give(core.Coins, 1)}
		a.join(ann).session.Leave()
		f.pass(0)
		must(t, f.order(c, coin)) // to her home

		b.join(bob)
		visiting := b.enter(ann, bob.Home())
		must(t, f.order(c, coin))
		visiting.do(t, hasCoins(t, 2))

		wantRefusal(t, f.order(c, core.Order{Character: ann.ID, Where: ann.Home(), What: core.Kick()}), "Ann is playing on another property")
		wantRefusal(t, f.order(c, core.Order{Character: ann.ID, What: core.Recover(7)}), "No lost work")
		wantError(t, f.order(c, core.Order{Character: ann.ID + 1000, What: core.Kick()}), core.ErrNotFound)

		build, err := core.ReadUpload(towers(3, 1))
		must(t, err)
		herself := core.Author{Character: ann.ID, Name: ann.Name, GMLevel: core.OperatorLevel}
		must(t, errorOf(c.Order(t.Context(), core.Order{Character: ann.ID, By: herself, What: core.Upload(build, "Tower")})))
		stored, err := f.store.LoadCharacter(t.Context(), ann.ID)
		must(t, err)
		var bricks int
		for _, item := range stored.Items {
			if item.Creation != nil {
				bricks += item.Creation.Blueprint.Bricks
			}
		}
		equal(t, "the bricks of her models", bricks, 3)
	})
}

func TestAForwardedOrderSaysWhetherItMayHaveRun(t *testing.T) {
	withFleet(t, 2, "", func(f *fleet) {
		t, a, b, ann := f.t, f.nodes[0], f.nodes[1], f.add("Ann")
		coin := core.Order{Character: ann.ID, What: core.Give(core.Coins, 1)}
		a.join(ann)
		f.change(func() { a.deaf = true })
		wantRefusal(t, f.order(b, coin), "nothing was changed")
		equal(t, "coins", f.coins(ann), 0)

		f.change(func() { a.deaf, a.mute = false, true })
		wantError(t, f.order(b, coin), core.ErrUnconfirmed)
		equal(t, "coins", f.coins(ann), 1)

		f.change(func() { a.deaf = true })
		time.AfterFunc(100*time.Millisecond, func() { f.reap(a) })
		must(t, f.order(b, coin))
		equal(t, "coins once the holder was reaped", f.coins(ann), 2)
	})
}

func TestAPlanRequestGoesToItsZonesNode(t *testing.T) {
	withFleet(t, 3, errandRules, func(f *fleet) {
		t, a, b, c, ann, bob := f.t, f.nodes[0], f.nodes[1], f.nodes[2], f.add("Ann"), f.add("Bob")
		a.join(ann)
		b.join(bob)
		equal(t, "the reply", c.attend(ann, ann.Home(), &wire.BuyPermit{}).Lines, []string{"Here you are."})

		var changes atomic.Int32
		defer c.WatchHouse(ann.Home(), func() { changes.Add(1) })()
		equal(t, "the refusal of a draft", refusalIn(c.attend(ann, ann.Home(), &wire.SaveDraft{Plan: emptyPlan})).Text, "")
		f.pass(0)
		equal(t, "changes heard of", changes.Load(), 1)

		for _, from := range f.nodes {
			store, _ := from.attend(ann, bob.Home(), &wire.GetStore{}).Answer.(*wire.Store)
			equal(t, "her copy on another node has her coin", store != nil && store.Permits == 1, true)
			equal(t, "a change to it", refusalIn(from.attend(ann, bob.Home(), &wire.BuyPermit{})).Text,
				"You are playing on another property. Go to this one for that.")
		}
		equal(t, "coins", f.coins(ann), 1)
	})
}

func TestWhoHasJustLeftAnotherNodeIsNotTakenToPlayThere(t *testing.T) {
	for name, request := range map[string]func(*fleet, *node, core.CharacterSummary){
		"a plan request": func(f *fleet, from *node, ann core.CharacterSummary) {
			equal(f.t, "the refusal", refusalIn(from.attend(ann, ann.Home(), &wire.BuyPermit{})).Text, "")
		},
		"an order": func(f *fleet, from *node, ann core.CharacterSummary) {
			must(f.t, f.order(from, core.Order{Character: ann.ID, Where: ann.Home(), What: core.Give(core.Coins, 1)}))
		},
	} {
		for _, isStored := range []bool{true, false} {
			t.Run(fmt.Sprint(name, ", her visit stored: ", isStored), func(t *testing.T) {
				mod := errandRules
				if name == "an order" {
					mod = ""
				}
				withFleet(t, 2, mod, func(f *fleet) {
					a, b, ann, bob := f.nodes[0], f.nodes[1], f.add("Ann"), f.add("Bob")
					a.join(bob)
					visit := a.enter(ann, bob.Home())
					f.change(func() { a.releaseLag, a.commitsFail = 100*time.Millisecond, !isStored })
					time.AfterFunc(time.Second, func() { f.change(func() { a.releaseLag, a.commitsFail = 0, false }) })
					visit.do(f.t, earn(5))
					visit.session.Leave()
					f.pass(0)
					request(f, b, ann)
					equal(f.t, "coins", f.coins(ann), 6)
					f.pass(2 * time.Second)
				})
			})
		}
	}
}

func TestAPromptRunsOnItsZonesNode(t *testing.T) {
	withFleet(t, 2, "", func(f *fleet) {
		t, b, ann := f.t, f.nodes[1], f.add("Ann")
		f.nodes[0].join(ann)
		prompt := func(source string) bindings.PromptResult {
			result, err := b.engine.Prompt(t.Context(), b.World, bindings.PromptRequest{Where: ann.Home(), By: operator, Source: source})
			must(t, err)
			return result
		}
		dry := prompt(`print "hi" players.Ann:earn(3, "test")`)
		equal(t, "a dry run", []any{dry.Output, len(dry.Effects) > 0, dry.Committed, f.coins(ann)}, []any{[]string{"hi"}, true, false, int64(0)})
		equal(t, "the line of a mistake", prompt("local a\nerror 'no'").Line, 2)
	})
}

func TestANoteAboutARuleReachesTheWorldsZoneFromAnyNode(t *testing.T) {
	withFleet(t, 2, "", func(f *fleet) {
		for i, n := range f.nodes {
			must(f.t, n.NoteRule(f.t.Context(), operator, fmt.Sprint("a.b set to ", i)))
		}
		var notes []string
		must(f.t, f.store.Ledger(f.t.Context(), func(e core.LedgerEntry) error {
			if e.IsNote() && e.Zone == core.WorldID && e.To.Holder == core.RulesID {
				notes = append(notes, e.Action+": "+e.Reason)
			}
			return nil
		}))
		equal(f.t, "notes", notes, []string{"ConsoleRule by olga: a.b set to 0", "ConsoleRule by olga: a.b set to 1"})
	})
}

func TestARollbackFetchesTheOwnerFromAnotherNode(t *testing.T) {
	withFleet(t, 3, "", func(f *fleet) {
		t, a, b, c, ann, bob := f.t, f.nodes[0], f.nodes[1], f.nodes[2], f.add("Ann"), f.add("Bob")
		atHome := a.join(ann)
		atHome.do(t, placeBench)
		atHome.session.Leave()
		f.pass(0)
		b.join(bob)
		for version, from := range []*node{c, b} {
			visiting := b.enter(ann, bob.Home())
			must(t, f.order(from, core.Order{Character: ann.ID, Where: ann.Home(), What: core.RollBack(int64(version))}))
			equal(t, "her client, which never arrives", visiting.ended(), sentTo(ann.Home()))
			equal(t, "models standing", len(f.store.Dump().Models), version)
			f.pass(0)
		}
	})
}
