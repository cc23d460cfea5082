package storetest

import (
	"context"
	"errors"
	"math"
	"slices"
	"sync"
	"time"

	"brickyard/core"
	"brickyard/net/wire"
)

func idsAreNeverReissued(w *world) {
	reserve := func(atLeast, count int64) int64 {
		first, err := w.store.ReserveIDs(w.Context(), atLeast, count)
		if err != nil {
			w.Error(err)
		}
		return first
	}
	same(w, "blocks", []int64{reserve(0, 10), reserve(5, 10), reserve(1000, 10), reserve(1, 10)}, []int64{1, 11, 1000, 1010})
	w.fails("a negative count", errorOf(w.store.ReserveIDs(w.Context(), 1, -10)), core.ErrRejected)
	w.fails("an overflow", errorOf(w.store.ReserveIDs(w.Context(), 1, math.MaxInt64)), core.ErrRejected)

	firsts := make([]int64, 4)
	var group sync.WaitGroup
	for i := range firsts {
		group.Go(func() { firsts[i] = reserve(1, 10) })
	}
	group.Wait()
	slices.Sort(firsts)
	same(w, "blocks taken at once", firsts, []int64{1020, 1030, 1040, 1050})
}

func entry(n int64) core.LedgerEntry { return core.LedgerEntry{Count: n} }

func storedCommitsAreSkipped(w *world) {
	other := w.open(core.ZoneKey{Map: 1150, Clone: 2}, id(50))
	blueprint, _ := build(1)
	batch := []*core.Commit{w.zone.next(entry(1), blueprint), other.next(entry(2)), w.zone.next(entry(3))}
	w.ok(w.send(batch...))
	w.ok(w.send(batch...))
	w.ok(w.send(batch[0]))
	w.ok(w.send(append(batch, other.next(entry(4)), w.zone.next(), w.zone.next(entry(5)))...))
	w.ok(w.send())
	same(w, "the ledger", w.entries(), []core.LedgerEntry{entry(1), entry(2), entry(3), entry(4), entry(5)})
}

func epochsAndSequences(w *world) {
	w.commit(entry(1))
	stale := w.zone.next(entry(-1))
	w.reopen()
	w.fails("a stale epoch", w.send(stale), core.ErrRejected)
	for name, commit := range map[string]core.Commit{
		"a stale epoch with the next number": {Zone: yard, Epoch: 1, Sequence: 1},
		"a future epoch":                     {Zone: yard, Epoch: 3, Sequence: 1},
		"a gap":                              {Zone: yard, Epoch: 2, Sequence: 2},
		"no number":                          {Zone: yard, Epoch: 2},
		"an unknown zone":                    {Zone: nobody, Sequence: 1},
	} {
		commit.Rows = []core.Row{entry(-1)}
		w.fails(name, w.send(&commit), core.ErrRejected)
	}
	w.commit(entry(2))
	same(w, "the ledger", w.entries(), []core.LedgerEntry{entry(1), entry(2)})
}

func badRowsRejectTheBatch(w *world) {
	inBagBlueprint, inBag := build(1)
	standingBlueprint, standing := build(3)
	w.commit(inBagBlueprint, *inBag, stack(10, ann, inBag), standingBlueprint, *standing, placed(3, standing),
		stack(11, ann, nil), placed(12, nil), stack(13, ann, nil), placed(14, nil), core.Post{ID: id(15), Target: ann},
		core.Autosave{Character: ann, Data: []byte("old")}, core.Friend{Property: yard, Character: ann})
	other := w.open(core.ZoneKey{Map: 1150, Clone: 2}, id(50))

	newBlueprint, unstored := build(5)
	harmless := other.next(fullProgress(), fullProperty(), newBlueprint, *rocket(7), core.Creation{ID: inBag.ID}, stack(20, ann, nil), placed(21, nil),
		core.RemovedItem{ID: id(13)}, core.RemovedModel{ID: id(14)}, core.HandledPost{ID: id(15)}, core.Post{ID: id(22), Target: ann},
		core.Friend{Property: yard, Character: bob}, core.RemovedFriend{Property: yard, Character: ann},
		core.Autosave{Character: ann}, core.Rescue{ID: id(23), Character: ann}, entry(1))
	everything := func() []any {
		zone := w.reopen()
		return []any{w.load(ann), zone.Property, zone.Friends, zone.Models, w.posts(ann), w.rescues(ann), w.entries()}
	}
	before := everything()

	nan := wire.Vec3{Y: float32(math.NaN())}
	for name, row := range map[string]core.Row{
		"a count of 0":                    core.Item{ID: id(30), Owner: ann},
		"a stack of one creation":         core.Item{ID: id(10), Owner: ann, Count: 2, Creation: inBag},
		"negative coins":                  core.Progress{Character: ann, Coins: -1},
		"a creation as two items":         stack(30, bob, inBag),
		"a creation as two models":        placed(30, standing),
		"an item's creation placed":       placed(30, inBag),
		"a model's creation as an item":   stack(30, ann, standing),
		"an item changed to a model's":    stack(11, ann, standing),
		"a model changed to an item's":    placed(12, inBag),
		"an unknown creation":             stack(30, ann, unstored),
		"an unknown blueprint":            core.Creation{ID: id(30), Blueprint: &core.Blueprint{ID: nobody}},
		"a blueprint stored again":        inBagBlueprint,
		"a box that is not a number":      core.NewBlueprint{Blueprint: core.Blueprint{ID: id(30), Max: nan}},
		"a position that is not a number": core.Model{ID: id(30), Property: yard, Position: nan},
		"a model on no property":          core.Model{ID: id(30), Property: nobody},
		"a second property for one zone":  core.Property{ID: id(30), Key: yardKey},
		"nobody's item":                   stack(30, nobody, nil),
		"nobody's progress":               core.Progress{Character: nobody},
		"nobody's property":               core.Property{ID: yard, Key: yardKey, Owner: nobody},
		"nobody's autosave":               core.Autosave{Character: nobody, Data: []byte{1}},
		"nobody's rescue copy":            core.Rescue{ID: id(30), Character: nobody},
		"nobody as a friend":              core.Friend{Property: yard, Character: nobody},
		"an unknown post":                 core.HandledPost{ID: nobody},
		"a pointer to a row":              &core.RemovedItem{},
	} {
		w.fails(name, w.send(harmless, w.zone.next(entry(2), row)), core.ErrRejected)
		same(w, "after "+name, everything(), before)
	}

	w.ok(w.send(harmless, w.zone.next(entry(2))))
	same(w, "the ledger after a batch without the bad row", w.entries(), []core.LedgerEntry{entry(1), entry(2)})
}

func cancellation(w *world) {
	ctx, cancel := context.WithCancel(w.Context())
	cancel()
	batch := []*core.Commit{w.zone.next(entry(1))}
	if err := w.store.Commit(ctx, batch); !errors.Is(err, context.Canceled) || errors.Is(err, core.ErrRejected) {
		w.Errorf("got %v, want only a cancellation", err)
	}
	w.fails("a load", errorOf(w.store.LoadCharacter(ctx, ann)), context.Canceled)
	w.ok(w.send(batch...))
	same(w, "the ledger", w.entries(), []core.LedgerEntry{entry(1)})
}

// The deadlines fall before, inside and after the commits. Wherever they do, sending again settles it.
func unknownOutcomes(w *world) {
	var want []core.LedgerEntry
	for n := range int64(40) {
		batch := []*core.Commit{w.zone.next(entry(n), entry(-n))}
		want = append(want, entry(n), entry(-n))
		ctx, cancel := context.WithTimeout(w.Context(), time.Duration(n*n)*time.Microsecond)
		err := w.store.Commit(ctx, batch)
		cancel()
		if errors.Is(err, core.ErrRejected) {
			w.Fatalf("a deadline caused a rejection: %v", err)
		}
		w.ok(w.send(batch...))
	}
	same(w, "the ledger", w.entries(), want)
}

func loadsSeeWholeCommits(w *world) {
	buy := func(n int) error {
		return w.send(w.zone.next(core.Progress{Character: ann, Coins: int64(100 - n)}, core.Item{ID: id(1), Owner: ann, Count: uint32(n)}))
	}
	w.ok(buy(1))
	bought := make(chan error, 1)
	go func() {
		var err error
		for n := 2; n <= 50 && err == nil; n++ {
			err = buy(n)
		}
		bought <- err
	}()
	for len(bought) == 0 {
		if c := w.load(ann); c.Progress.Coins+int64(c.Items[0].Count) != 100 {
			w.Errorf("loaded %d coins beside %d items, which no commit stored", c.Progress.Coins, c.Items[0].Count)
			break
		}
	}
	w.ok(<-bought)
}
