// Package storetest is the contract that every store keeps, as tests.
//
// This package is not offered to other programs.
package storetest

import (
	"errors"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"brickyard/core"
	"brickyard/formats/lxfml"
	"brickyard/net/wire"
)

// Store is what is tested.
type Store interface {
	core.Store
	core.Accounts
	core.Past
}

// Run tests a kind of store. open gives an empty one, and closes it when its test ends.
func Run(t *testing.T, open func(*testing.T) Store) {
	for _, c := range []struct {
		name string
		run  func(*world)
	}{
		{"accounts", accounts},
		{"names fold case", namesFoldCase},
		{"character list", characterList},
		{"a character is created wholly or not at all", characterCreationIsAtomic},
		{"rename", rename},
		{"delete", deletion},
		{"ids are never reissued", idsAreNeverReissued},
		{"a new zone is unclaimed", newZone},
		{"a character reads back", characterReadsBack},
		{"a zone reads back", zoneReadsBack},
		{"rows are replaced whole", rowsAreReplacedWhole},
		{"a creation moves", creationMoves},
		{"nothing is shared with callers", nothingIsShared},
		{"times and text", timesAndText},
		{"posts", posts},
		{"rescue copies", rescues},
		{"ledger", ledger},
		{"stored commits are skipped", storedCommitsAreSkipped},
		{"epochs and sequences", epochsAndSequences},
		{"a bad row rejects its batch", badRowsRejectTheBatch},
		{"a cancelled call is not a rejection", cancellation},
		{"a batch cut short can be sent again", unknownOutcomes},
		{"loads see whole commits", loadsSeeWholeCommits},
		{"listings", listings},
		{"versions", versionsAreListed},
		{"what stood at each version", pastStates},
		{"a bad row of the past rejects its batch", badPastIsRejected},
		{"lost work", lostWork},
		{"piles", piles},
		{"a house's parts", houseParts},
		{"a bad row of a house rejects its batch", badHouseIsRejected},
		{"a torn-down house is not lost work", raisedIsNotLost},
	} {
		t.Run(c.name, func(t *testing.T) { c.run(newWorld(t, open(t))) })
	}
}

// Ids have the bit of stored objects, so that one which passes through a float64 comes back wrong.
const (
	ann wire.ObjectID = 1<<60 + 1 + iota
	bob
	yard
	someone
	nobody
)

func id(n int) wire.ObjectID { return 1<<60 + 1000 + wire.ObjectID(n) }

var (
	yardKey = core.ZoneKey{Map: 1150, Clone: 1}
	noon    = time.Date(2026, time.March, 1, 12, 0, 0, 123e6, time.UTC)
	looks   = wire.Looks{
		ShirtColor: 15, ShirtStyle: 21, PantsColor: 84, HairStyle: 1, HairColor: 2,
		LeftHand: 3, RightHand: 4, Eyebrows: 5, Eyes: 6, Mouth: 7,
	}
)

// world is a store with one account, its characters Ann and Bob, and an open zone.
type world struct {
	*testing.T
	store   Store
	account int64
	zone    *zone
}

// zone numbers the commits of one epoch.
type zone struct {
	*core.StoredZone
	sequence int64
}

func newWorld(t *testing.T, store Store) *world {
	w := &world{T: t, store: store}
	w.account = w.addAccount("family")
	w.addCharacter(ann, "Ann")
	w.addCharacter(bob, "Bob")
	w.zone = w.open(yardKey, yard)
	return w
}

func (w *world) ok(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) fails(what string, err, want error) {
	w.Helper()
	if !errors.Is(err, want) {
		w.Errorf("%s: got %v, want %v", what, err, want)
	}
}

func same[T any](w *world, what string, got, want T) {
	w.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		w.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func errorOf[T any](_ T, err error) error { return err }

func (w *world) addAccount(name string) int64 {
	w.Helper()
	account, err := w.store.CreateAccount(w.Context(), core.Account{Name: name})
	w.ok(err)
	return account
}

func (w *world) create(character wire.ObjectID, name string, rows ...core.Row) (uint32, error) {
	return w.store.CreateCharacter(w.Context(), core.Identity{ID: character, Account: w.account, Name: name, Looks: looks}, rows)
}

func (w *world) addCharacter(character wire.ObjectID, name string, rows ...core.Row) uint32 {
	w.Helper()
	clone, err := w.create(character, name, rows...)
	w.ok(err)
	return clone
}

func (w *world) load(character wire.ObjectID) *core.StoredCharacter {
	w.Helper()
	stored, err := w.store.LoadCharacter(w.Context(), character)
	w.ok(err)
	return stored
}

func (w *world) open(key core.ZoneKey, idIfNew wire.ObjectID) *zone {
	w.Helper()
	stored, err := w.store.OpenZone(w.Context(), key, idIfNew)
	w.ok(err)
	return &zone{StoredZone: stored}
}

func (w *world) reopen() *core.StoredZone {
	w.Helper()
	w.zone = w.open(yardKey, nobody)
	return w.zone.StoredZone
}

func (z *zone) next(rows ...core.Row) *core.Commit {
	z.sequence++
	return &core.Commit{Zone: z.Property.ID, Epoch: z.Epoch, Sequence: z.sequence, Rows: rows}
}

func (w *world) send(batch ...*core.Commit) error { return w.store.Commit(w.Context(), batch) }

func (w *world) commit(rows ...core.Row) {
	w.Helper()
	w.ok(w.send(w.zone.next(rows...)))
}

func (w *world) entries() (entries []core.LedgerEntry) {
	w.Helper()
	w.ok(w.store.Ledger(w.Context(), func(entry core.LedgerEntry) error {
		entries = append(entries, entry)
		return nil
	}))
	return entries
}

func (w *world) posts(target wire.ObjectID) []core.Post {
	w.Helper()
	list, err := w.store.Posts(w.Context(), target)
	w.ok(err)
	return list
}

func (w *world) rescues(character wire.ObjectID) []core.Rescue {
	w.Helper()
	list, err := w.store.Rescues(w.Context(), character)
	w.ok(err)
	return list
}

func (w *world) blueprintData(blueprint wire.ObjectID) []byte {
	w.Helper()
	data, err := w.store.BlueprintData(w.Context(), blueprint)
	w.ok(err)
	return data
}

// build is a brick-built model with every field set. It takes the ids n and n+1.
func build(n int) (core.NewBlueprint, *core.Creation) {
	blueprint := core.Blueprint{
		ID: id(n + 1), Creator: ann, Created: noon, Origin: core.FromAutosave, Bricks: 5,
		Designs: []lxfml.DesignCount{{Design: 3001, Count: 3}, {Design: 3023, Count: 2}},
		Min:     wire.Vec3{X: -0.1, Y: -2, Z: -3}, Max: wire.Vec3{X: 4, Y: 5.5, Z: 6e20},
	}
	return core.NewBlueprint{Blueprint: blueprint, Data: []byte("sd0\x01\xff\x00bricks")}, &core.Creation{
		ID: id(n), LOT: 6662, Creator: bob, Name: "Tower", Description: "Tall",
		Behaviors: [5]wire.ObjectID{id(901), 0, id(903), 0, id(905)}, Blueprint: &blueprint,
	}
}

func stack(n int, owner wire.ObjectID, creation *core.Creation) core.Item {
	return core.Item{ID: id(n), Owner: owner, Bag: 5, Slot: int32(n), LOT: 6662, Count: 1, Creation: creation}
}

func placed(n int, creation *core.Creation) core.Model {
	return core.Model{
		ID: id(n), Property: yard, LOT: 6662, PlacedBy: bob, Creation: creation,
		Position: wire.Vec3{X: 0.1, Y: 433.25, Z: -7}, Rotation: wire.Quat{X: 0.1, Y: 0.2, Z: 0.3, W: 0.927},
	}
}
