package db

import (
	"context"
	"database/sql"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickyard/core"
	"brickyard/net/wire"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func open(t testing.TB, config Config) *Store {
	t.Helper()
	store, err := Open(t.Context(), config)
	check(t, err)
	t.Cleanup(func() { check(t, store.Close()) })
	return store
}

// refused expects Open to fail with one line that has all the phrases, and gives the line.
func refused(t *testing.T, config Config, phrases ...string) string {
	t.Helper()
	store, err := Open(t.Context(), config)
	if err == nil {
		check(t, store.Close())
		t.Fatal("the store opened")
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %q, want one line with %q", err, phrase)
		}
	}
	return err.Error()
}

// outsider is another program's connection to the database in dir.
func outsider(t testing.TB, dir string) *sql.DB {
	t.Helper()
	db, err := sql.Open("sqlite", address(filepath.Join(dir, databaseFile), nil))
	check(t, err)
	db.SetMaxOpenConns(1)
	t.Cleanup(func() { check(t, db.Close()) })
	return db
}

func execute(t testing.TB, db *sql.DB, text string) {
	t.Helper()
	_, err := db.Exec(text)
	check(t, err)
}

func queryText(t testing.TB, db *sql.DB, text string) (result string) {
	t.Helper()
	check(t, db.QueryRow(text).Scan(&result))
	return result
}

const (
	ann  wire.ObjectID = 2
	yard wire.ObjectID = 3
)

var yardKey = core.ZoneKey{Map: 1150, Clone: 1}

type anyStore interface {
	core.Store
	core.Accounts
}

// settle makes the character Ann, opens the zone yard, and stores the rows as its first commit.
func settle(t testing.TB, store anyStore, rows ...core.Row) {
	t.Helper()
	account, err := store.CreateAccount(t.Context(), core.Account{Name: "family"})
	check(t, err)
	_, err = store.CreateCharacter(t.Context(), core.Identity{ID: ann, Account: account, Name: "Ann", Looks: wire.Looks{ShirtColor: 15}}, nil)
	check(t, err)
	_, err = store.OpenZone(t.Context(), yardKey, yard)
	check(t, err)
	check(t, commitToYard(t.Context(), store, 1, rows...))
}

func commitToYard(ctx context.Context, store core.Store, sequence int64, rows ...core.Row) error {
	return store.Commit(ctx, []*core.Commit{{Zone: yard, Epoch: 1, Sequence: sequence, Rows: rows}})
}

func ledgerOf(t testing.TB, store core.Store) (entries []core.LedgerEntry) {
	t.Helper()
	check(t, store.Ledger(t.Context(), func(entry core.LedgerEntry) error {
		entries = append(entries, entry)
		return nil
	}))
	return entries
}
