package db

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"brickyard/core"
	"brickyard/db/archive"
	"brickyard/net/wire"
)

// firstBackup is fillFirstTables at schema 1, in format 1. Every release must restore it, so it is never made again.
const firstBackup = "testdata/schema1.backup"

func restoreTo(t *testing.T, target Config, path string) {
	t.Helper()
	_, err := Restore(t.Context(), target, path, unwatched)
	check(t, err)
}

// restoreRefused wants a refusal that leaves the target as it was.
func restoreRefused(t *testing.T, target Config, path, phrase string) {
	t.Helper()
	before := everyRow(t, target)
	_, err := Restore(t.Context(), target, path, unwatched)
	wantPhrase(t, err, phrase)
	same(t, "the target", everyRow(t, target), before)
}

func rowsBesideIDs(t *testing.T, config Config) map[string][]string {
	rows := everyRow(t, config)
	rows["counters"] = slices.DeleteFunc(rows["counters"], func(line string) bool { return strings.Contains(line, objectIDCounter) })
	return rows
}

// goesOn wants a store restored from fillFirstTables to number and order new rows after the old.
func goesOn(t *testing.T, config Config) {
	t.Helper()
	config.Serve = true
	store := open(t, config)
	check(t, commitToYard(t.Context(), store, 4, orderedRows(20)...))
	var order [3][]wire.ObjectID
	posts, err := store.Posts(t.Context(), ann)
	check(t, err)
	for _, post := range posts {
		order[0] = append(order[0], post.ID)
	}
	rescues, err := store.Rescues(t.Context(), ann)
	check(t, err)
	for _, rescue := range rescues {
		order[1] = append(order[1], rescue.ID)
	}
	for _, entry := range ledgerOf(t, store) {
		if entry.Count > 0 { // not the balance
			order[2] = append(order[2], wire.ObjectID(entry.Count))
		}
	}
	same(t, "posts, rescues and ledger", order, [3][]wire.ObjectID{{21, 22, 20}, {20, 22, 21, 23}, {23, 21, 22, 20}})

	account, err := store.CreateAccount(t.Context(), core.Account{Name: "third"})
	check(t, err)
	clone, err := store.CreateCharacter(t.Context(), core.Identity{ID: 40, Account: account, Name: "Cy"}, nil)
	check(t, err)
	same(t, "the next account and clone", []int64{account, int64(clone)}, []int64{3, 3})
}

func TestRestoringBetweenDatabasesMissesNothing(t *testing.T) {
	onBackupKinds(t, func(t *testing.T, source Config) {
		store := fillEveryTable(t, source)
		reserved, err := store.ReserveIDs(t.Context(), 1<<45, 1)
		check(t, err)
		want := rowsBesideIDs(t, source)
		for table, rows := range want {
			if len(rows) == 0 && table != sessionsTable && table != sessionKeysTable && !slices.Contains(nodeTables, table) { // which backups leave out
				t.Errorf("fillEveryTable must give %s a row", table)
			}
		}
		path := backedUp(t, source)
		onBackupKinds(t, func(t *testing.T, target Config) {
			restoreTo(t, target, path)
			same(t, "the rows", rowsBesideIDs(t, target), want)
			goesOn(t, target)
			first, err := open(t, target).ReserveIDs(t.Context(), 1, 1)
			if err != nil || first < reserved+idMargin {
				t.Errorf("ids go on at %d, after %d: %v", first, reserved, err)
			}
		})
	})
}

func TestTheFirstBackupStillRestores(t *testing.T) {
	fresh := backupKinds["SQLite"](t)
	fillFirstTables(t, open(t, fresh))
	want := rowsBesideIDs(t, fresh)
	for name, prepare := range map[string]func(*testing.T, Config){
		"into nothing":           func(*testing.T, Config) {},
		"into the latest schema": func(t *testing.T, target Config) { open(t, target) },
	} {
		t.Run(name, func(t *testing.T) {
			onBackupKinds(t, func(t *testing.T, target Config) {
				prepare(t, target)
				restoreTo(t, target, firstBackup)
				same(t, "the rows", rowsBesideIDs(t, target), want)
				goesOn(t, target)
			})
		})
	}
}

// rewritten is the first backup with a change, and a true checksum.
func rewritten(t *testing.T, change func(*archive.Header, [][]any)) string {
	header, rows := backupContents(t, firstBackup)
	change(&header, rows)
	path := filepath.Join(t.TempDir(), "rewritten")
	file, err := os.Create(path)
	check(t, err)
	defer file.Close()
	writer, err := archive.NewWriter(file, header)
	check(t, err)
	for _, row := range rows {
		check(t, writer.Write(row))
	}
	check(t, writer.Finish())
	return path
}

func TestBadFilesAreRefusedBeforeAnythingIsWritten(t *testing.T) {
	whole, err := os.ReadFile(firstBackup)
	check(t, err)
	onBackupKinds(t, func(t *testing.T, target Config) {
		path := filepath.Join(t.TempDir(), "bad")
		restoreRefused(t, target, path, "bad")
		restoreRefused(t, target, filepath.Dir(path), "not a regular file")
		for at := 0; at < len(whole); at += 7 {
			flipped := slices.Clone(whole)
			flipped[at] ^= 0x10
			for _, damaged := range [][]byte{flipped, whole[:at]} {
				check(t, os.WriteFile(path, damaged, 0o600))
				_, err := Restore(t.Context(), target, path, unwatched)
				wantPhrase(t, err, map[bool]string{true: "not a Brickyard backup", false: "damaged or cut off"}[at < 25])
			}
		}
		for phrase, change := range map[string]func(*archive.Header, [][]any){
			"newer release":     func(h *archive.Header, _ [][]any) { h.Schema = latestSchema() + 1 },
			"those of schema 2": func(h *archive.Header, _ [][]any) { h.Schema = 2 },
			"those of schema 1": func(h *archive.Header, _ [][]any) { h.Tables[0].Columns[0] = "id); --" },
			"ids would run out": func(h *archive.Header, _ [][]any) { h.NextID = 1<<63 - 1 },
		} {
			restoreRefused(t, target, rewritten(t, change), phrase)
		}
		same(t, "tables made", len(everyRow(t, target)), 0)
		if _, err := os.Stat(filepath.Dir(target.Dir)); target.Dir != "" && err == nil {
			t.Error("a folder was made")
		}
	})
}

func TestTargetsThatAreRefused(t *testing.T) {
	onBackupKinds(t, func(t *testing.T, target Config) {
		target.Serve = true
		store := open(t, target)
		restoreRefused(t, target, firstBackup, "a server is running")
		_, err := store.OpenZone(t.Context(), yardKey, yard)
		check(t, err)
		restoreRefused(t, target, firstBackup, "not empty (it has properties)")
	})
	onBackupKinds(t, func(t *testing.T, target Config) {
		alterWith(t, target, `CREATE TABLE recipes (name TEXT)`)
		if target.Dir != "" {
			check(t, os.Remove(filepath.Join(target.Dir, serverLockFile)))
		}
		files := filesUnder(t, target.Dir)
		restoreRefused(t, target, firstBackup, "another program's")
		same(t, "its files", filesUnder(t, target.Dir), files)
	})
}

func TestARestoreThatStopsLeavesTheTargetEmptyAndUsable(t *testing.T) {
	header, _ := backupContents(t, firstBackup)
	badLastRow := rewritten(t, func(_ *archive.Header, rows [][]any) { rows[len(rows)-1][1] = nil })
	onBackupKinds(t, func(t *testing.T, target Config) {
		for range 2 { // the second time, it has been opened
			before := everyRow(t, target)
			for _, stop := range []int64{1, header.Rows() / 2, header.Rows()} {
				ctx, interrupt := context.WithCancel(t.Context())
				_, err := Restore(ctx, target, firstBackup, func(done, _ int64) {
					if done == stop {
						interrupt()
					}
				})
				interrupt()
				wantPhrase(t, err, "canceled")
				same(t, "the target", everyRow(t, target), before)
			}
			restoreRefused(t, target, badLastRow, "epoch")
			open(t, target)
		}
		restoreTo(t, target, firstBackup)
		goesOn(t, target)
	})
}

func TestIDsAfterARestore(t *testing.T) {
	const day = 24 * time.Hour
	origin := time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC)
	for name, c := range map[string]struct {
		taken, now    time.Duration // since the origin
		counter, want int64         // in days' worth of ids
	}{
		"at once":                     {100 * day, 100 * day, 100, 130},
		"an idle server":              {100 * day, 110 * day, 0, 140},
		"a counter ahead of its time": {100 * day, 110 * day, 500, 540},
		"a clock behind the backup":   {100 * day, -9000 * day, 0, 495},
		"both":                        {100 * day, 99 * day, 500, 895},
		"a backup by a clock in 1970": {-20454 * day, 110 * day, 100, 20694},
	} {
		got, err := firstIDAfter(archive.Header{Taken: origin.Add(c.taken), NextID: c.counter * 16384 * 86400}, origin.Add(c.now))
		check(t, err)
		same(t, name, got, c.want*16384*86400)
	}
	_, err := firstIDAfter(archive.Header{Taken: origin}, origin.AddDate(140, 0, 0))
	wantPhrase(t, err, "check the clock")
}
