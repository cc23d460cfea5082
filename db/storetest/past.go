package storetest

import (
	"fmt"
	"math"
	"time"

	"brickyard/core"
	"brickyard/net/wire"
)

func hour(n int64) time.Time { return noon.Add(time.Duration(n) * time.Hour) }

func version(number int64) core.Version {
	return core.Version{
		Property: yard, Number: number, At: hour(number), Actor: ann, ActorName: "Ann", Action: "PlaceModel", Placed: 1, Removed: 2, Models: 3,
	}
}

func (w *world) versions(until time.Time, limit int) []core.Version {
	w.Helper()
	list, err := w.store.Versions(w.Context(), yard, until, limit)
	w.ok(err)
	return list
}

func (w *world) modelsAt(version int64) []core.Model {
	w.Helper()
	list, err := w.store.ModelsAt(w.Context(), yard, version)
	w.ok(err)
	return list
}

func (w *world) lostWork(character wire.ObjectID, limit int) []core.Work {
	w.Helper()
	list, err := w.store.LostWork(w.Context(), character, limit)
	w.ok(err)
	return list
}

func versionsAreListed(w *world) {
	same(w, "a new property's", w.versions(time.Time{}, 10), nil)
	renamed, byTimer, elsewhere := version(1), version(3), version(4)
	renamed.ActorName, byTimer.Actor, byTimer.ActorName = "never written", 0, ""
	elsewhere.Property = w.open(core.ZoneKey{Map: 1150, Clone: 2}, id(50)).Property.ID
	w.commit(renamed, version(2), byTimer, elsewhere)

	same(w, "all", w.versions(time.Time{}, 10), []core.Version{byTimer, version(2), version(1)})
	same(w, "the latest", w.versions(time.Time{}, 1), []core.Version{byTimer})
	same(w, "none", w.versions(time.Time{}, -1), nil)
	same(w, "until the second", w.versions(hour(2), 10), []core.Version{version(2), version(1)})
	same(w, "until just before it", w.versions(hour(2).Add(-time.Microsecond), 10), []core.Version{version(1)})
	same(w, "the zone's version", w.reopen().Version, 3)
}

func pastStates(w *world) {
	blueprint, tower := build(1)
	old, first, moved := placed(7, nil), placed(1, tower), placed(1, tower)
	first.Since, moved.Since, moved.Position.X = 1, 2, 50
	fleeting := placed(8, nil)
	fleeting.Since = 3
	w.commit(old)
	same(w, "before any version", w.modelsAt(0), []core.Model{old})

	w.commit(blueprint, *tower, first, version(1))
	w.commit(core.RemovedModel{ID: first.ID}, core.PastModel{Model: first, Until: 2}, moved, version(2))
	w.commit(core.RemovedModel{ID: old.ID}, core.PastModel{Model: old, Until: 3},
		core.PastModel{Model: fleeting, Until: 3}, core.PastModel{Model: fleeting, Until: 3}, version(3))
	same(w, "the zone's models", w.reopen().Models, []core.Model{moved})
	w.commit(core.RemovedModel{ID: moved.ID}, core.PastModel{Model: moved, Until: 4}, stack(10, ann, tower), version(4))

	for number, want := range [][]core.Model{{old}, {first, old}, {moved, old}, {moved}, nil} {
		same(w, fmt.Sprint("version ", number), w.modelsAt(int64(number)), want)
	}
	w.fails("a version to come", errorOf(w.store.ModelsAt(w.Context(), yard, 5)), core.ErrNotFound)
	w.fails("a negative version", errorOf(w.store.ModelsAt(w.Context(), yard, -1)), core.ErrNotFound)
	w.fails("an unknown property", errorOf(w.store.ModelsAt(w.Context(), nobody, 0)), core.ErrNotFound)
}

func badPastIsRejected(w *world) {
	gone := core.PastModel{Model: placed(1, nil), Until: 1}
	w.commit(version(1))
	for name, row := range map[string]core.Row{
		"a version twice":          version(1),
		"version 0":                version(0),
		"a version of no property": core.Version{Property: nobody, Number: 1},
		"a past model twice":       gone,
		"one of no property":       core.PastModel{Model: core.Model{ID: id(2), Property: nobody}, Until: 1},
		"one of no creation":       core.PastModel{Model: placed(2, rocket(3)), Until: 1},
		"one that stood nowhere":   core.PastModel{Model: core.Model{ID: id(2), Property: yard, Position: wire.Vec3{X: float32(math.NaN())}}, Until: 1},
	} {
		w.fails(name, w.send(w.zone.next(version(2), gone, row)), core.ErrRejected)
		same(w, "the version after "+name, w.reopen().Version, 1)
		same(w, "the past after "+name, w.modelsAt(0), nil)
	}
}

func lostWork(w *world) {
	data := map[wire.ObjectID][]byte{}
	model := func(n int, at time.Time) *core.Creation {
		blueprint, c := build(n)
		c.Creator, c.Blueprint.Created, blueprint.Created, blueprint.Data = ann, at, at, []byte{byte(n)}
		data[c.ID] = blueprint.Data
		w.commit(blueprint, *c)
		return c
	}
	usedUp := func(n int, at time.Time) core.Work {
		return core.Work{ID: id(n), Kind: core.UsedUpModel, At: at, Bricks: 5, Creation: model(n, at)}
	}
	shelved := core.Work{ID: id(20), Kind: core.ShelvedBuild, At: hour(2), Bricks: 7}
	rescue := core.Work{ID: id(21), Kind: core.RescueCopy, At: hour(2), Bricks: 8}
	data[shelved.ID], data[rescue.ID] = []byte("shelved"), []byte("rescued")
	want := []core.Work{usedUp(1, hour(3)), rescue, shelved, usedUp(3, hour(1)), usedUp(5, time.Time{})}
	w.commit(stack(30, bob, model(7, hour(9))), placed(9, model(9, hour(9))), *rocket(11),
		core.NewBlueprint{Blueprint: core.Blueprint{ID: shelved.ID, Creator: ann, Created: hour(2), Origin: core.Shelved, Bricks: 7}, Data: data[shelved.ID]},
		core.Rescue{ID: rescue.ID, Character: ann, At: hour(2), Bricks: 8, Data: data[rescue.ID]},
		core.RestoredWork{Character: bob, ID: shelved.ID}, core.RestoredWork{Character: bob, ID: rescue.ID},
		core.RestoredWork{Character: ann, ID: nobody}, core.RestoredWork{Character: ann, ID: id(1)})

	same(w, "Ann's", w.lostWork(ann, 10), want)
	same(w, "her latest", w.lostWork(ann, 1), want[:1])
	same(w, "none of hers", w.lostWork(ann, -1), nil)
	same(w, "Bob's", w.lostWork(bob, 10), nil)
	missing := func(what string, character, work wire.ObjectID) {
		_, _, err := w.store.ReadLostWork(w.Context(), character, work)
		w.fails(what, err, core.ErrNotFound)
	}
	for _, work := range want {
		got, bricks, err := w.store.ReadLostWork(w.Context(), ann, work.ID)
		w.ok(err)
		same(w, "what was read", got, work)
		same(w, "its bricks", bricks, data[work.ID])
		missing("another's work", bob, work.ID)
	}

	w.commit(stack(31, ann, want[0].Creation), core.RestoredWork{Character: ann, ID: rescue.ID},
		core.RestoredWork{Character: ann, ID: shelved.ID}, core.RestoredWork{Character: ann, ID: shelved.ID})
	same(w, "Ann's after having three back", w.lostWork(ann, 10), want[3:])
	same(w, "her rescue copies", w.rescues(ann), nil)
	same(w, "the shelved bricks", w.blueprintData(shelved.ID), data[shelved.ID])
	for _, n := range []int{1, 4, 7, 9, 11, 20, 21} {
		missing(fmt.Sprint("what is not lost, ", n), ann, id(n))
	}
}
