package core_test

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"testing"
	"time"

	"brickyard/core"
	"brickyard/core/catalog"
	"brickyard/net/wire"
)

// snapshot is all that a handler can see of its zone.
func snapshot(t *testing.T, tx *core.Tx) string {
	z := tx.Zone()
	all := []any{z.Property(), z.Friends(), z.Editing(), tx.IsBeingEdited(z.Property().ID), z.Models(), z.Bricks(), z.FixtureID(catalog.Plaque)}
	for _, m := range z.Models() {
		all = append(all, z.Stands(m), z.Model(m.ID) == m)
	}
	for _, p := range z.Players() {
		all = append(all, p.Coins(), p.State(), p.Scratch(), p.Flag(5), p.Autosave())
		for bag := wire.Bag(0); core.IsBag(bag); bag++ {
			all = append(all, p.BagSize(bag))
			for _, item := range p.Items(bag) {
				all = append(all, item, p.Holds(item))
			}
		}
	}
	text, err := json.Marshal(all)
	must(t, err)
	return string(text)
}

func firstBricks(p *core.Player) *core.Item { return p.Items(wire.BagBricks)[0] }

func guest(tx *core.Tx) *core.Player { return tx.Zone().Players()[1] }

func assemble(tx *core.Tx, p *core.Player) (*core.Item, error) {
	return tx.Assemble(p, wire.BagModels, 6416, []wire.LOT{4713, 4714, 4715}, core.Change{})
}

func withDraft(then func(*core.Tx, *core.Player, *core.Draft) error) func(*core.Tx, *core.Player) error {
	return func(tx *core.Tx, p *core.Player) error {
		draft, err := tx.Create(p, p.Autosave())
		if err != nil {
			return err
		}
		return then(tx, p, draft)
	}
}

// sure adapts a change that cannot fail.
func sure(change func(*core.Tx, *core.Player)) func(*core.Tx, *core.Player) error {
	return func(tx *core.Tx, p *core.Player) error { change(tx, p); return nil }
}

var changes = map[string]func(*core.Tx, *core.Player) error{
	"give": func(tx *core.Tx, p *core.Player) error {
		return errorOf(tx.Give(p, wire.BagModels, bench, 2500, core.Change{}))
	},
	"take some": func(tx *core.Tx, p *core.Player) error { return tx.Take(p, wire.BagBricks, brick, 3, "test") },
	"use a stack up": func(tx *core.Tx, p *core.Player) error {
		return tx.UseUp(p, firstBricks(p), firstBricks(p).Count, "test")
	},
	"move to another player": func(tx *core.Tx, p *core.Player) error {
		return errorOf(tx.MoveLOT(p, wire.BagBricks, brick, 5, guest(tx), wire.BagBricks, core.Change{}))
	},
	"move keeping the id": func(tx *core.Tx, p *core.Player) error {
		return errorOf(tx.Move(p, firstBricks(p), firstBricks(p).Count, p, wire.BagBricksInBBB, core.Change{KeepID: true}))
	},
	"move within a bag": func(tx *core.Tx, p *core.Player) error {
		return errors.Join(
			errorOf(tx.Move(p, firstBricks(p), 3, p, wire.BagBricks, core.Change{})),
			errorOf(tx.Move(p, firstBricks(p), firstBricks(p).Count, p, wire.BagBricks, core.Change{})))
	},
	"swap slots": func(tx *core.Tx, p *core.Player) error { return tx.MoveToSlot(p, firstBricks(p), 1) },
	"undress":    func(tx *core.Tx, p *core.Player) error { return tx.SetEquipped(p, p.Equipped()[0], false) },
	"resize":     sure(func(tx *core.Tx, p *core.Player) { tx.ResizeBag(p, wire.BagItems, 77) }),
	"assemble":   func(tx *core.Tx, p *core.Player) error { return errorOf(assemble(tx, p)) },
	"coins":      earn(5),
	"flag":       func(tx *core.Tx, p *core.Player) error { return tx.SetFlag(p, 5, true) },
	"state":      func(tx *core.Tx, p *core.Player) error { return tx.SetState(p, `{"a":1}`) },
	"scratch":    func(tx *core.Tx, p *core.Player) error { return tx.SetScratch(p, `{"a":1}`) },
	"place":      placeBench,
	"pick up": func(tx *core.Tx, p *core.Player) error {
		return errorOf(tx.PickUp(tx.Zone().Models()[0], p, wire.BagModels, core.Change{}))
	},
	"name a model": func(tx *core.Tx, _ *core.Player) error { return tx.DescribeModel(tx.Zone().Models()[0], "Tower", "") },
	"build and place": withDraft(func(tx *core.Tx, _ *core.Player, draft *core.Draft) error {
		return errorOf(tx.PlaceDraft(draft))
	}),
	"build and stow": withDraft(func(tx *core.Tx, p *core.Player, draft *core.Draft) error {
		return errorOf(tx.StowDraft(draft, p, wire.BagModels, core.Change{}))
	}),
	"clear the autosave":  func(tx *core.Tx, p *core.Player) error { return tx.ClearAutosave(p) },
	"shelve the autosave": func(tx *core.Tx, p *core.Player) error { return errorOf(tx.ShelveAutosave(p)) },
	"name the property":   func(tx *core.Tx, _ *core.Player) error { return tx.DescribeProperty("Farm", "") },
	"privacy":             func(tx *core.Tx, _ *core.Player) error { return tx.SetPrivacy(core.Private) },
	"editing":             sure(func(tx *core.Tx, _ *core.Player) { tx.SetEditing(!tx.Zone().Editing()) }),
	"zone state":          func(tx *core.Tx, _ *core.Player) error { return tx.SetZoneState(`{"a":1}`) },
	"add a friend":        func(tx *core.Tx, p *core.Player) error { return tx.AddFriend(p.ID, p.Name) },
	"remove a friend":     sure(func(tx *core.Tx, _ *core.Player) { tx.RemoveFriend(guest(tx).ID) }),
	"remove a fixture":    sure(func(tx *core.Tx, _ *core.Player) { tx.RemoveFixture(tx.Zone().FixtureFor(catalog.Plaque)) }),
}

func TestEveryChangeIsUndone(t *testing.T) {
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		t.Run(name, func(t *testing.T) {
			g, change := newGame(t, `on.SetBBBAutosave(function(player, msg) player:set_autosave(msg.build) end)`), changes[name]
			ann := g.join("Ann")
			g.save(ann, towers(4, 2))
			must(t, ann.Send(&wire.SetBBBAutosave{Model: towers(6, 2)}))
			bob := g.visit("Bob", ann)
			must(t, ann.Do(func(tx *core.Tx, _ *core.Player) error { return tx.AddFriend(bob.ID, bob.Name) }))
			look := func() (seen string) {
				must(t, ann.Do(func(tx *core.Tx, _ *core.Player) error { seen = snapshot(t, tx); return nil }))
				return seen
			}
			before := look()
			ann.Received, bob.Received, g.store.batches = nil, nil, nil

			for _, fail := range []func() error{
				func() error { return &core.Refusal{} },
				func() error { return errDiskFull },
				func() error { panic("a bug") },
			} {
				err := ann.Do(func(tx *core.Tx, p *core.Player) error { must(t, change(tx, p)); return fail() })
				equal(t, "failed", err != nil, true)
				equal(t, "the zone after a failure", look(), before)
			}
			equal(t, "sent", len(ann.Received)+len(bob.Received), 0)
			equal(t, "stored", len(g.store.batches), 0)

			// What comes before a mark stays, and the change can be made again after the rewind.
			must(t, ann.Do(func(tx *core.Tx, p *core.Player) error {
				must(t, errors.Join(placeBench(tx, p), tx.AddCoins(p, 1, "test")))
				atMark, mark := snapshot(t, tx), tx.Mark()
				must(t, change(tx, p))
				equal(t, "the change shows", snapshot(t, tx) != atMark, true)
				tx.Rewind(mark)
				equal(t, "the zone after a rewind", snapshot(t, tx), atMark)
				return change(tx, p)
			}))
		})
	}
}

func TestWhatOnlyClientsSeeIsUndoneToo(t *testing.T) {
	g := newGame(t, "")
	ann := g.join("Ann")
	must(t, ann.Do(placeBench))
	g.Advance(time.Minute)
	ann.Received, g.store.batches = nil, nil
	must(t, ann.Do(func(tx *core.Tx, p *core.Player) error {
		defer tx.Rewind(tx.Mark())
		tx.PauseModels(true)
		tx.Tell(p, "hello")
		tx.Kick(p)
		return errors.Join(tx.Post(p.ID, "Gift", ""), tx.SendLater(p, time.Second, &wire.PlayerReady{}))
	}))
	g.Advance(time.Minute)
	equal(t, "sent", names(ann), nil)
	equal(t, "stored", len(g.store.batches), 0)
	equal(t, "connected", ann.Connected(), true)
}

func TestADraftIsPutInOnePlace(t *testing.T) {
	for name, misuse := range map[string]func(*core.Tx, *core.Player) error{
		"nowhere": withDraft(func(*core.Tx, *core.Player, *core.Draft) error { return nil }),
		"twice": withDraft(func(tx *core.Tx, p *core.Player, draft *core.Draft) error {
			return errors.Join(errorOf(tx.PlaceDraft(draft)), errorOf(tx.StowDraft(draft, p, wire.BagModels, core.Change{})))
		}),
		"made twice": withDraft(func(tx *core.Tx, p *core.Player, draft *core.Draft) error {
			return errors.Join(errorOf(tx.PlaceDraft(draft)), errorOf(tx.Create(p, draft.Build)))
		}),
		"after its making was undone": func(tx *core.Tx, p *core.Player) error {
			mark := tx.Mark()
			draft, _ := tx.Create(p, p.Autosave())
			tx.Rewind(mark)
			return errorOf(tx.PlaceDraft(draft))
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t, "")
			ann := g.join("Ann")
			must(t, ann.Send(&wire.ActivateBrickMode{EnterFlag: true}))
			must(t, ann.Send(&wire.SetBBBAutosave{Model: towers(2, 1)}))
			equal(t, "failed", ann.Do(misuse) != nil, true)
			equal(t, "panics", g.log.count("panic"), 0)
			equal(t, "creations", len(g.Store.Dump().Creations), 0)
		})
	}
}

func TestATransactionThatHasEndedChangesNothing(t *testing.T) {
	g := newGame(t, "")
	ann := g.join("Ann")
	var old *core.Tx
	var start core.Mark
	must(t, ann.Do(func(tx *core.Tx, p *core.Player) error { old, start = tx, tx.Mark(); return placeBench(tx, p) }))
	for name, use := range map[string]func(*core.Player){
		"rewind":  func(*core.Player) { old.Rewind(start) },
		"pick up": func(p *core.Player) { _, _ = old.PickUp(old.Zone().Models()[0], p, wire.BagModels, core.Change{}) },
		"tell":    func(p *core.Player) { old.Tell(p, "hello") },
	} {
		err := ann.Do(func(_ *core.Tx, p *core.Player) error { use(p); return nil })
		equal(t, name+" panics", err != nil, true)
		equal(t, "models after "+name, len(old.Zone().Models()), 1)
	}
}
