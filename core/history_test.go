package core_test

import (
	"testing"
	"time"

	"brickyard/core"
	"brickyard/net/wire"
)

func TestLostWorkComesBackOnceWhileTheStoreStillListsIt(t *testing.T) {
	g := newGame(t, "")
	ann := g.join("Ann")
	g.save(ann, towers(4, 1))
	var id wire.ObjectID
	must(t, ann.Do(func(tx *core.Tx, p *core.Player) error {
		item, err := tx.PickUp(tx.Zone().Models()[0], p, wire.BagModels, core.Change{})
		id = item.Creation.ID
		must(t, err)
		return tx.UseUp(p, item, 1, "test")
	}))

	restores := 0
	restore := func(tx *core.Tx, p *core.Player) error {
		draft, err := tx.Restore(p, id)
		if err != nil {
			return err
		}
		restores++
		return errorOf(tx.StowDraft(draft, p, wire.BagModels, core.Change{}))
	}
	g.store.before = always(errDiskFull)
	begin(ann, restore)
	begin(ann, restore)
	g.Advance(100 * time.Millisecond)
	g.store.before = nil
	g.Advance(time.Minute)
	equal(t, "restores", restores, 1)
}

func TestAModelThatIsPlacedAndPickedUpInOneActionIsInNoVersion(t *testing.T) {
	g := newGame(t, "")
	ann := g.join("Ann")
	must(t, ann.Do(func(tx *core.Tx, p *core.Player) error {
		must(t, placeBench(tx, p))
		return errorOf(tx.PickUp(tx.Zone().Models()[0], p, wire.BagModels, core.Change{}))
	}))
	must(t, ann.Do(func(tx *core.Tx, _ *core.Player) error {
		difference, err := tx.DifferenceFrom(1)
		equal(t, "the difference", difference, &core.Difference{})
		return err
	}))
}

func TestASummonsLeavesSomebodyWhoIsPlayingAlone(t *testing.T) {
	g := newGame(t, "")
	ann, bob := g.join("Ann"), g.join("Bob")
	must(t, ann.Do(func(tx *core.Tx, _ *core.Player) error { return tx.Summon(bob.ID) }))
	g.Advance(time.Second)
	equal(t, "Bob is connected", bob.Connected(), true)
}
