package db

import (
	"database/sql"
	"math"
	"strings"
	"testing"

	"brickyard/core"
	"brickyard/net/wire"
)

func onSQLiteAndPostgres(t *testing.T, test func(*testing.T, *Store)) {
	t.Run("SQLite", func(t *testing.T) { test(t, open(t, Config{Dir: t.TempDir()})) })
	t.Run("PostgreSQL", func(t *testing.T) { test(t, open(t, Config{URL: postgres.NewDatabase(t, swedish)})) })
}

func enrol(t *testing.T, store *Store, id wire.ObjectID, name string) (account int64) {
	t.Helper()
	account, err := store.CreateAccount(t.Context(), core.Account{Name: "of " + name, GMLevel: 3, Banned: true})
	check(t, err)
	_, err = store.CreateCharacter(t.Context(), core.Identity{ID: id, Account: account, Name: name}, nil)
	check(t, err)
	return account
}

func TestTheRollIsSearchedAndPaged(t *testing.T) {
	onSQLiteAndPostgres(t, func(t *testing.T, store *Store) {
		settle(t, store)
		account := enrol(t, store, 10, "bob")
		enrol(t, store, 11, "Zed")
		enrol(t, store, 12, "100%")
		check(t, store.DeleteCharacter(t.Context(), enrol(t, store, 13, "Gone"), 13))

		playing := []wire.ObjectID{11, 10, 13}
		for want, query := range map[string]RollQuery{
			"100% Ann bob Zed": {Limit: 9},
			"bob Zed 100% Ann": {Limit: 9, First: playing},
			"bob":              {Limit: 1, First: playing},
			"Zed 100%":         {Limit: 2, Offset: 1, First: playing},
			"Ann":              {Limit: 2, Offset: 3, First: playing},
			"100%":             {Limit: 9, Text: "%", First: playing},
			"Zed":              {Limit: 9, Text: "OF Z"},
		} {
			entries, err := store.Roll(t.Context(), query)
			check(t, err)
			var names []string
			for _, entry := range entries {
				names = append(names, entry.Name)
			}
			same(t, "the names", strings.Join(names, " "), want)
		}
		bob, err := store.RollEntry(t.Context(), 10)
		check(t, err)
		same(t, "Bob", bob, RollEntry{ID: 10, Name: "bob", Account: account, AccountName: "of bob", GMLevel: 3, Banned: true})
	})
}

func TestABackpackHasOnlyItsOwnersThings(t *testing.T) {
	onSQLiteAndPostgres(t, func(t *testing.T, store *Store) {
		blueprint := core.Blueprint{ID: 20, Bricks: 4}
		tower := core.Creation{ID: 21, LOT: 6662, Name: "Tower", Blueprint: &blueprint}
		beds := core.Pile{Place: core.Place{Holder: ann, Bag: core.FurnitureStock}, LOT: 100101, Count: 2}
		settle(t, store, core.NewBlueprint{Blueprint: blueprint}, tower, beds,
			core.Item{ID: 22, Owner: ann, Bag: wire.BagModels, LOT: 6662, Count: 1, Creation: &tower},
			core.Item{ID: 23, Owner: ann, Bag: wire.BagBricks, Slot: 3, LOT: 29, Count: 7})
		enrol(t, store, 10, "Bob")

		model := Stack{ID: 22, Bag: wire.BagModels, LOT: 6662, Count: 1, Name: "Tower", Blueprint: 20, Bricks: 4}
		backpack, err := store.Backpack(t.Context(), ann)
		check(t, err)
		same(t, "the backpack", backpack, Backpack{
			Stacks: []Stack{{ID: 23, Bag: wire.BagBricks, Slot: 3, LOT: 29, Count: 7}, model}, Piles: []core.Pile{beds},
		})
		held, err := store.HeldModel(t.Context(), ann, 20)
		check(t, err)
		same(t, "the model", held, model)
		if _, err := store.HeldModel(t.Context(), 10, 20); err == nil {
			t.Error("Bob holds Ann's model")
		}
	})
}

func TestACharactersLedgerIsPagedNewestFirst(t *testing.T) {
	onSQLiteAndPostgres(t, func(t *testing.T, store *Store) {
		const bob = 10
		enrol(t, store, bob, "Bob")
		entry := func(reason string, from, to wire.ObjectID) core.Row {
			return core.LedgerEntry{Zone: yard, Actor: bob, Reason: reason, Count: 1, From: core.Place{Holder: from}, To: core.Place{Holder: to}}
		}
		settle(t, store, entry("made", 0, ann), entry("not hers", 0, bob), entry("moved", ann, ann), entry("placed", ann, yard),
			entry("passed", bob, ann))

		var pages []string
		for before := int64(math.MaxInt64); ; {
			lines, err := store.LedgerPage(t.Context(), ann, before, 3)
			check(t, err)
			if len(lines) == 0 {
				break
			}
			page := ""
			for _, l := range lines {
				page, before = page+l.Reason+" "+l.FromName+">"+l.ToName+" by "+l.ActorName+";", l.Serial
			}
			pages = append(pages, page)
		}
		same(t, "the pages", pages, []string{"passed Bob>Ann by Bob;placed Ann> by Bob;moved Ann>Ann by Bob;", "made >Ann by Bob;"})
	})
}

func TestALedgerPageReadsOnlyItsOwnRows(t *testing.T) {
	store := open(t, Config{Dir: t.TempDir()})
	rows, err := store.readers.db.Query("EXPLAIN QUERY PLAN "+statementTexts[selectLedgerPage], ann, 9, 9, ann, 9, 9, 9)
	check(t, err)
	steps, err := collect(rows, func(rows *sql.Rows, step *string) error { return rows.Scan(new(int), new(int), new(int), step) })
	check(t, err)
	if plan := strings.Join(steps, "\n") + "\n"; !strings.Contains(plan, "ledger_by_giver") || !strings.Contains(plan, "ledger_by_taker") ||
		strings.Contains(plan, "SCAN l\n") {
		t.Error(plan)
	}
}
