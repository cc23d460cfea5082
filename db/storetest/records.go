package storetest

import (
	"errors"
	"slices"
	"time"

	"brickyard/core"
	"brickyard/net/wire"
)

func newZone(w *world) {
	same(w, "the zone", w.zone.StoredZone, &core.StoredZone{Epoch: 1, Property: core.Property{ID: yard, Key: yardKey}})
	same(w, "the zone again", w.reopen(), &core.StoredZone{Epoch: 2, Property: core.Property{ID: yard, Key: yardKey}})
	same(w, "the world's zone", w.open(core.ZoneKey{}, core.WorldID).StoredZone, &core.StoredZone{Epoch: 1, Property: core.Property{ID: core.WorldID}})
	w.fails("an id in use", errorOf(w.store.OpenZone(w.Context(), core.ZoneKey{Map: 1250, Clone: 1}, yard)), core.ErrRejected)
}

func fullProgress() core.Progress {
	return core.Progress{
		Character: ann, HomeMap: 1150, Coins: 1<<62 + 1, BagSizes: map[wire.Bag]int32{0: 30, 5: 500},
		Flags: []int32{-1, 66}, State: `{"a": 1}`, LastLogin: noon,
	}
}

func fullProperty() core.Property {
	return core.Property{
		ID: yard, Key: yardKey, Owner: ann, OwnerName: "Ann", Name: "Yard", Description: "Mine", Privacy: core.Public,
		Claimed: noon, Changed: noon.Add(time.Hour), State: `{"b": 2}`, Timers: map[string]time.Time{"rent": noon, "never": {}},
	}
}

func rocket(n int) *core.Creation {
	return &core.Creation{ID: id(n), LOT: 6416, Creator: ann, Parts: []wire.LOT{4713, 4714, 4715}}
}

func characterReadsBack(w *world) {
	blueprint, tower := build(1)
	items := []core.Item{
		{ID: id(13), Owner: ann, Bag: 0, Slot: 9, LOT: 6086, Count: 1, Equipped: true},
		{ID: id(12), Owner: ann, Bag: 2, Slot: 0, LOT: 31, Count: 1<<32 - 1},
		{ID: id(11), Owner: ann, Bag: 5, Slot: 1, LOT: 6662, Count: 1, Creation: tower},
		{ID: id(10), Owner: ann, Bag: 5, Slot: 2, LOT: 6416, Count: 1, Creation: rocket(3)},
	}
	autosave := core.Autosave{Character: ann, Saved: noon, Data: []byte{0, 1, 255}}
	w.commit(blueprint, *tower, *rocket(3), items[2], items[0], items[3], items[1], fullProgress(), autosave, stack(20, bob, nil))

	same(w, "Ann", w.load(ann), &core.StoredCharacter{
		Identity: core.Identity{ID: ann, Account: w.account, Name: "Ann", Looks: looks, Clone: 1},
		Progress: fullProgress(), Items: items, Autosave: autosave,
	})
	same(w, "the bricks", w.blueprintData(blueprint.ID), blueprint.Data)
	w.fails("an unknown blueprint", errorOf(w.store.BlueprintData(w.Context(), nobody)), core.ErrNotFound)
}

func zoneReadsBack(w *world) {
	w.addCharacter(someone, "abe")
	blueprint, tower := build(1)
	property := fullProperty()
	property.OwnerName, blueprint.Damaged = "never written", true
	elsewhere := placed(9, nil)
	elsewhere.Property = w.open(core.ZoneKey{Map: 1150, Clone: 2}, id(50)).Property.ID
	w.commit(property, blueprint, *tower, placed(7, nil), placed(1, tower), elsewhere,
		core.Friend{Property: yard, Character: bob, Name: "never written"}, core.Friend{Property: yard, Character: bob},
		core.Friend{Property: yard, Character: someone},
		core.Friend{Property: yard, Character: ann}, core.RemovedFriend{Property: yard, Character: ann})

	same(w, "the zone", w.reopen(), &core.StoredZone{
		Epoch: 2, Property: fullProperty(),
		Friends: []core.Friend{{Property: yard, Character: someone, Name: "abe"}, {Property: yard, Character: bob, Name: "Bob"}},
		Models:  []core.Model{placed(1, tower), placed(7, nil)},
	})
}

func rowsAreReplacedWhole(w *world) {
	blueprint, tower := build(1)
	w.commit(fullProgress(), fullProperty(), blueprint, *tower, stack(1, ann, tower), stack(2, ann, nil), placed(3, nil),
		core.Autosave{Character: ann, Saved: noon, Data: []byte("old")})

	bare := &core.Creation{ID: tower.ID}
	first, second := stack(1, ann, &core.Creation{ID: tower.ID, Name: "only the id counts"}), stack(2, ann, nil)
	first.Slot, second.Slot = second.Slot, first.Slot
	moved := core.Model{ID: id(3), Property: yard}
	w.commit(core.Progress{Character: ann, BagSizes: map[wire.Bag]int32{}, Flags: []int32{}}, core.Property{ID: yard, Key: yardKey},
		*bare, first, second, moved, core.Autosave{Character: ann, Saved: noon},
		core.RemovedItem{ID: nobody}, core.RemovedModel{ID: nobody}, core.RemovedFriend{Property: yard, Character: nobody})

	first.Creation = bare
	got := w.load(ann)
	same(w, "progress", got.Progress, core.Progress{Character: ann})
	same(w, "items", got.Items, []core.Item{second, first})
	same(w, "autosave", got.Autosave, core.Autosave{Character: ann})
	same(w, "the zone", w.reopen(), &core.StoredZone{Epoch: 2, Property: core.Property{ID: yard, Key: yardKey}, Models: []core.Model{moved}})
}

func creationMoves(w *world) {
	blueprint, tower := build(1)
	item := stack(10, ann, tower)
	w.commit(blueprint, *tower, item)
	item.Owner, item.Bag = bob, 12
	w.commit(item)
	same(w, "Ann's items", w.load(ann).Items, nil)
	same(w, "Bob's items", w.load(bob).Items, []core.Item{item})

	w.commit(core.RemovedItem{ID: item.ID}, placed(1, tower))
	w.commit(placed(1, tower))
	same(w, "Bob's items after placing", w.load(bob).Items, nil)
	same(w, "models", w.reopen().Models, []core.Model{placed(1, tower)})

	w.commit(core.RemovedModel{ID: tower.ID})
	same(w, "models after using it up", w.reopen().Models, nil)
	w.commit(stack(11, ann, tower))
	same(w, "Ann's items after bringing it back", w.load(ann).Items, []core.Item{stack(11, ann, tower)})
}

func nothingIsShared(w *world) {
	type everything struct {
		Progress         core.Progress
		Property         core.Property
		Tower, Rocket    *core.Creation
		Bricks, Autosave []byte
		Rescue           []byte
	}
	fresh := func() everything {
		blueprint, tower := build(1)
		return everything{fullProgress(), fullProperty(), tower, rocket(3), blueprint.Data, []byte("autosave"), []byte("rescue")}
	}
	scribble := func(e everything) {
		clear(e.Progress.BagSizes)
		clear(e.Progress.Flags)
		clear(e.Property.Timers)
		clear(e.Tower.Blueprint.Designs)
		clear(e.Rocket.Parts)
		clear(e.Bricks)
		clear(e.Autosave)
		clear(e.Rescue)
		e.Tower.Name, e.Tower.Blueprint.Bricks, e.Rocket.Name = "scribbled", -1, "scribbled"
	}
	e := fresh()
	w.commit(e.Progress, e.Property, core.NewBlueprint{Blueprint: *e.Tower.Blueprint, Data: e.Bricks}, *e.Tower, *e.Rocket,
		placed(1, e.Tower), stack(10, ann, e.Rocket),
		core.Autosave{Character: ann, Data: e.Autosave}, core.Rescue{ID: id(20), Character: ann, Data: e.Rescue})
	for _, whose := range []string{"the writer's", "a reader's"} {
		scribble(e)
		c, z := w.load(ann), w.reopen()
		e = everything{c.Progress, z.Property, z.Models[0].Creation, c.Items[0].Creation, w.blueprintData(id(2)), c.Autosave.Data, w.rescues(ann)[0].Data}
		same(w, "after changing "+whose+" copy", e, fresh())
	}
}

func timesAndText(w *world) {
	const text = "'); DROP TABLE items; -- \"?\" $1 %_\\ \x00 \xff 積木"
	fine := noon.Add(999 * time.Microsecond).In(time.FixedZone("", 5*3600))
	unixZero, early := time.Unix(0, 0), time.Date(1969, time.July, 20, 20, 17, 0, 0, time.UTC)
	w.commit(core.Property{ID: yard, Key: yardKey, Name: text, State: text, Claimed: fine, Changed: unixZero, Timers: map[string]time.Time{"a": early, "b": fine}})
	same(w, "the property", w.reopen().Property,
		core.Property{ID: yard, Key: yardKey, Name: text, State: text, Claimed: noon, Changed: unixZero, Timers: map[string]time.Time{"a": early, "b": noon}})
}

func posts(w *world) {
	first := core.Post{ID: id(3), Target: ann, Name: "gift", Data: `{"lot":31}`, Sent: noon}
	second := core.Post{ID: id(1), Target: ann, Name: "after the clock was set back", Sent: noon.Add(-time.Hour)}
	toWorld := core.Post{ID: id(2), Target: core.WorldID, Name: "tally"}
	w.commit(first, toWorld, second)
	same(w, "Ann's posts", w.posts(ann), []core.Post{first, second})

	w.commit(core.HandledPost{ID: first.ID})
	same(w, "Ann's posts after one is handled", w.posts(ann), []core.Post{second})
	same(w, "the world's posts", w.posts(core.WorldID), []core.Post{toWorld})
	w.fails("handling it twice", w.send(w.zone.next(core.HandledPost{ID: first.ID})), core.ErrRejected)
}

func rescues(w *world) {
	rescue := func(n int, character wire.ObjectID, origin core.Origin) core.Rescue {
		return core.Rescue{ID: id(n), Character: character, At: noon, Origin: origin, Why: "refused", Bricks: n, Data: []byte{byte(n)}}
	}
	recovered, bobs := rescue(1, ann, core.FromAutosave), rescue(2, bob, core.FromSave)
	w.commit(recovered, bobs)
	var saves []core.Rescue
	for n := range core.KeptRescues + 2 {
		saves = slices.Insert(saves, 0, rescue(10+n, ann, core.FromSave))
		w.commit(saves[0])
	}
	same(w, "Ann's", w.rescues(ann), append(saves[:core.KeptRescues], recovered))
	same(w, "Bob's", w.rescues(bob), []core.Rescue{bobs})

	notice := func(n int, character wire.ObjectID) core.Post {
		return core.Post{ID: id(n), Target: character, Name: "kept line", Data: `"late"`, Sent: noon}
	}
	other := core.Post{ID: id(29), Target: bob, Name: "kept line", Data: `"other"`}
	w.commit(other)
	for _, n := range []int{30, 30, 31} {
		w.ok(w.store.AddRescue(w.Context(), rescue(n, bob, core.FromSave), notice(n+10, bob)))
	}
	same(w, "those from outside a zone", w.rescues(bob), []core.Rescue{rescue(31, bob, core.FromSave), rescue(30, bob, core.FromSave), bobs})
	same(w, "their one notice", w.posts(bob), []core.Post{other, notice(40, bob)})
	w.fails("nobody's", w.store.AddRescue(w.Context(), rescue(32, nobody, core.FromSave), notice(42, nobody)), core.ErrRejected)
	same(w, "nobody's notices", w.posts(nobody), nil)
}

func ledger(w *world) {
	var want []core.LedgerEntry
	var rows []core.Row
	for n := range int64(1100) {
		entry := core.LedgerEntry{
			At: noon.Add(-time.Duration(n) * time.Second), Zone: yard, Actor: ann, Action: "Move", Reason: "gift", LOT: 31, Count: n,
			Creation: id(1), From: core.Place{Holder: someone, Bag: 2}, To: core.Place{Holder: bob, Bag: 5},
		}
		want, rows = append(want, entry), append(rows, entry)
	}
	w.commit(rows...)
	if got := w.entries(); !slices.Equal(got, want) {
		same(w, "the ledger", got, want)
	}

	enough, visits := errors.New("enough"), 0
	w.fails("a visitor that stops", w.store.Ledger(w.Context(), func(core.LedgerEntry) error { visits++; return enough }), enough)
	same(w, "its visits", visits, 1)

	visits = 0
	w.ok(w.store.Ledger(w.Context(), func(core.LedgerEntry) error {
		if visits++; visits == 1 {
			w.commit(core.LedgerEntry{})
		}
		return nil
	}))
	same(w, "the visits of one that commits", visits, len(want))
}
