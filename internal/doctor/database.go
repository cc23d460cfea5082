package doctor

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"brickyard/core"
	"brickyard/db"
)

const (
	// openLimit ends the wait for another process's upgrade.
	openLimit  = 30 * time.Second
	addAccount = "brickyard account add NAME --gm, with the same --data or --db"
)

func (in Installation) checkDatabase(ctx context.Context, found topic) {
	if in.DatabaseURL == "" && !db.IsURL(in.Data) && !in.checkDataFolder(found) {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, openLimit)
	defer cancel()
	store, err := db.Open(ctx, db.Config{Dir: in.Data, URL: in.DatabaseURL, Existing: true, KeepSchema: true})
	switch {
	case err == nil:
		defer store.Close()
		in.checkAccounts(ctx, found, store)
	case errors.Is(err, db.ErrOlderData):
		found.warn("the data is from an older release; the server upgrades it when it starts, and there is no way back",
			"take a backup with the release that you have been running, stop its server, and start this one")
	case errors.Is(err, db.ErrNoData):
		found.warn("the PostgreSQL database is empty, so nobody can log in", addAccount)
	default:
		found.failWith(err, "correct --data or --db")
	}
}

// checkDataFolder says whether there is a database to open.
func (in Installation) checkDataFolder(found topic) bool {
	const another = ", or choose another folder with --data"
	if in.Data == "" {
		found.fail("no data folder is named", "give one with --data")
		return false
	}
	existing := filepath.Clean(in.Data)
	info, err := os.Stat(existing)
	for err != nil && existing != filepath.Dir(existing) {
		existing = filepath.Dir(existing)
		info, err = os.Stat(existing)
	}
	switch {
	case err == nil && !info.IsDir():
		found.fail(fmt.Sprintf("%q is a file, where the data needs a folder", existing), "move it away"+another)
	case !mayWriteIn(existing):
		found.fail(fmt.Sprintf("this user cannot write in %q", existing), "run doctor as the server's user, let that user write there"+another)
	case db.IsAbsent(in.Data):
		found.warn(fmt.Sprintf("there is no database in %s; the server would start an empty one, where nobody can log in", in.Data),
			"name the folder that has yours with --data, or begin with: brickyard account add NAME --gm")
	default:
		return true
	}
	return false
}

func (in Installation) checkAccounts(ctx context.Context, found topic, store *db.Store) {
	// This write finds no row and sets nothing, but takes the right to write.
	if err := store.UpdateAccount(ctx, -1, core.AccountChange{}); !errors.Is(err, core.ErrNotFound) {
		found.fail(fmt.Sprintf("the database cannot be written: %v", err), "use a database that this user owns, and that is not a standby")
		return
	}
	accounts, err := store.ListAccounts(ctx)
	if err != nil {
		found.fail(fmt.Sprintf("the accounts cannot be read: %v", err), "check the database and its disk, or restore a backup")
		return
	}
	usable := 0
	for _, account := range accounts {
		if !account.Banned && !in.IsBot(account.Name) {
			usable++
		}
	}
	if usable == 0 {
		found.warn("the database is up to date, but has no account that a player could log in with", addAccount)
	} else {
		found.ok(fmt.Sprintf("the database is up to date and can be written; accounts for players: %d", usable))
	}
}
