package db

import (
	"database/sql"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	sqlite3 "modernc.org/sqlite/lib"

	"brickyard/core"
	"brickyard/db/memory"
	"brickyard/db/storetest"
	"brickyard/formats/lxfml"
	"brickyard/net/wire"
)

func TestContract(t *testing.T) {
	storetest.Run(t, func(t *testing.T) storetest.Store { return open(t, Config{Dir: t.TempDir()}) })
}

// builtRows is a blueprint and a creation of it, both with that id.
func builtRows(id wire.ObjectID) (core.NewBlueprint, core.Creation) {
	blueprint := core.Blueprint{ID: id, Bricks: 2, Designs: []lxfml.DesignCount{{Design: 3001, Count: 2}}}
	return core.NewBlueprint{Blueprint: blueprint, Data: []byte("123456789")}, core.Creation{ID: id, Blueprint: &blueprint}
}

func TestDamagedBlueprintsStillLoad(t *testing.T) {
	for name, c := range map[string]struct {
		damage    string
		dataReads bool
	}{
		"changed data":   {damage: `UPDATE blueprints SET data = CAST('123456780' AS BLOB) WHERE id < 12`},
		"emptied data":   {damage: `UPDATE blueprints SET data = x'' WHERE id < 12`},
		"a missing row":  {damage: `DELETE FROM blueprints WHERE id < 12`},
		"broken designs": {damage: `UPDATE blueprints SET designs = '[[3001,' WHERE id < 12`, dataReads: true},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			store := open(t, Config{Dir: dir})
			b10, inBag := builtRows(10)
			b11, standing := builtRows(11)
			b12, sound := builtRows(12)
			settle(t, store, b10, b11, b12, inBag, standing, sound, core.Item{ID: 20, Owner: ann, Count: 1, Creation: &inBag},
				core.Model{ID: 11, Property: yard, Creation: &standing}, core.Model{ID: 12, Property: yard, Creation: &sound})
			execute(t, outsider(t, dir), c.damage)

			character, err := store.LoadCharacter(t.Context(), ann)
			check(t, err)
			zone, err := store.OpenZone(t.Context(), yardKey, 0)
			check(t, err)
			damaged := map[wire.ObjectID]bool{}
			for _, creation := range []*core.Creation{character.Items[0].Creation, zone.Models[0].Creation, zone.Models[1].Creation} {
				damaged[creation.Blueprint.ID] = creation.Blueprint.Damaged
			}
			same(t, "damaged", damaged, map[wire.ObjectID]bool{10: true, 11: true, 12: false})
			if _, err = store.BlueprintData(t.Context(), 11); (err == nil) != c.dataReads {
				t.Errorf("reading the data: %v", err)
			}
		})
	}
}

func TestPassingFailuresAreNotRejections(t *testing.T) {
	blueprint, _ := builtRows(10)
	blueprint.Data = make([]byte, 1<<20)
	rows := []core.Row{core.LedgerEntry{Count: 1}, blueprint}
	try := func(t *testing.T, store *Store, want int, cure func()) {
		if err := commitToYard(t.Context(), store, 2, rows...); resultCode(err) != want || errors.Is(err, core.ErrRejected) {
			t.Errorf("got %v, want SQLite's code %d and no rejection", err, want)
		}
		cure()
		check(t, commitToYard(t.Context(), store, 2, rows...))
		same(t, "the ledger", ledgerOf(t, store), []core.LedgerEntry{{Count: 1}})
	}
	t.Run("full", func(t *testing.T) {
		store := open(t, Config{Dir: t.TempDir()})
		settle(t, store)
		execute(t, store.writer.db, `PRAGMA max_page_count = 100`)
		try(t, store, sqlite3.SQLITE_FULL, func() { execute(t, store.writer.db, `PRAGMA max_page_count = 10000`) })
	})
	t.Run("busy", func(t *testing.T) {
		dir := t.TempDir()
		store, other := open(t, Config{Dir: dir}), outsider(t, dir)
		settle(t, store)
		execute(t, store.writer.db, `PRAGMA busy_timeout = 1`)
		execute(t, other, `BEGIN IMMEDIATE`)
		try(t, store, sqlite3.SQLITE_BUSY, func() { execute(t, other, `ROLLBACK`) })
	})
}

// The store's upserts meet the insert triggers; a plain UPDATE meets the others.
func TestUpdatesCannotDoubleACreation(t *testing.T) {
	store := open(t, Config{Dir: t.TempDir()})
	inBag, standing := core.Creation{ID: 10}, core.Creation{ID: 11}
	settle(t, store, inBag, standing, core.Item{ID: 20, Owner: ann, Count: 1, Creation: &inBag}, core.Model{ID: 11, Property: yard, Creation: &standing})
	for _, update := range []string{`UPDATE items SET creation_id = 11`, `UPDATE placed_models SET creation_id = 10`} {
		if _, err := store.writer.db.Exec(update); !isBadRow(err) {
			t.Errorf("%s: got %v, want a constraint failure", update, err)
		}
	}
}

// What is inside columns is as much a released format as the schema is.
func TestStoredForms(t *testing.T) {
	store := open(t, Config{Dir: t.TempDir()})
	blueprint, creation := builtRows(10)
	creation.Behaviors[1], creation.Parts = 1<<60+1, []wire.LOT{4713}
	settle(t, store, blueprint, creation, core.Progress{Character: ann, BagSizes: map[wire.Bag]int32{5: 300}})
	for query, want := range map[string]string{
		`SELECT printf('%x', data_crc32c) FROM blueprints`: "e3069283", // CRC-32C's published check value
		`SELECT designs FROM blueprints`:                   "[[3001,2]]",
		`SELECT behaviors || parts FROM creations`:         "[0,1152921504606846977,0,0,0][4713]",
		`SELECT bag_sizes || flags FROM progress`:          `{"5":300}[]`,
		`SELECT looks ->> 'shirt_color' FROM characters`:   "15",
	} {
		same(t, query, queryText(t, store.readers.db, query), want)
	}
}

// Specs run on the memory store, so it must accept and refuse exactly what this one does.
func TestMemoryStoreAgrees(t *testing.T) {
	onBoth(t, func(t *testing.T, config Config, _ *sql.DB) { compareWithMemory(t, open(t, config)) })
}

func compareWithMemory(t *testing.T, ours *Store) {
	const seed = 1
	random := rand.New(rand.NewPCG(seed, 0))
	theirs := memory.New()
	settle(t, ours)
	settle(t, theirs)
	sequence, rejections := int64(2), 0
	for range 400 {
		rows := make([]core.Row, 1+random.IntN(4))
		for i := range rows {
			rows[i] = randomRow(random)
		}
		ourErr, theirErr := commitToYard(t.Context(), ours, sequence, rows...), commitToYard(t.Context(), theirs, sequence, rows...)
		switch {
		case ourErr == nil && theirErr == nil:
			sequence++
		case errors.Is(ourErr, core.ErrRejected) && errors.Is(theirErr, core.ErrRejected):
			rejections++
		default:
			t.Fatalf("seed %d: %+v\ndatabase: %v\nmemory: %v", seed, rows, ourErr, theirErr)
		}
		if same(t, fmt.Sprintf("seed %d: after %+v", seed, rows), annsRecords(t, theirs), annsRecords(t, ours)); t.Failed() {
			return
		}
	}
	if sequence < 100 || rejections < 100 {
		t.Errorf("%d commits were stored and %d rejected; the test needs plenty of each", sequence, rejections)
	}
	ourZone, err := ours.OpenZone(t.Context(), yardKey, 0)
	check(t, err)
	theirZone, err := theirs.OpenZone(t.Context(), yardKey, 0)
	check(t, err)
	same(t, "the zone", theirZone, ourZone)
	same(t, "the ledger", ledgerOf(t, theirs), ledgerOf(t, ours))
}

func annsRecords(t *testing.T, store core.Store) []any {
	character, err := store.LoadCharacter(t.Context(), ann)
	check(t, err)
	posts, err := store.Posts(t.Context(), ann)
	check(t, err)
	rescues, err := store.Rescues(t.Context(), ann)
	check(t, err)
	return []any{character, posts, rescues}
}

// randomRow draws from so few ids that rows often collide.
func randomRow(random *rand.Rand) core.Row {
	id := func(among int) wire.ObjectID { return wire.ObjectID(10 + random.IntN(among)) }
	var held *core.Creation
	if random.IntN(3) > 0 {
		held = &core.Creation{ID: id(5)}
	}
	n := random.IntN(10)
	blueprint, creation := builtRows(id(5))
	creation.Name = fmt.Sprint(n)
	rows := []core.Row{
		blueprint, creation,
		core.Item{ID: id(5), Owner: ann, Bag: wire.Bag(n % 2), Slot: int32(n % 3), Count: 1, Creation: held},
		core.Item{ID: id(5), Owner: ann, Count: uint32(n)},
		core.RemovedItem{ID: id(5)},
		core.Model{ID: id(5), Property: yard, Creation: held},
		core.RemovedModel{ID: id(5)},
		core.Progress{Character: ann, Coins: int64(n - 1)},
		core.Autosave{Character: ann, Data: make([]byte, n%3)},
		core.Rescue{ID: id(20), Character: ann, Origin: []core.Origin{core.FromSave, core.FromAutosave}[n%2], Data: []byte{byte(n)}},
		core.Post{ID: id(5), Target: ann + wire.ObjectID(n%2), Name: fmt.Sprint(n)},
		core.HandledPost{ID: id(5)},
		core.LedgerEntry{Count: int64(n)},
	}
	return rows[random.IntN(len(rows))]
}
