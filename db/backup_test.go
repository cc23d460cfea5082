package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"brickyard/core"
	"brickyard/db/archive"
	"brickyard/net/wire"
)

// backupKinds name a place where there is no data yet.
var backupKinds = map[string]func(testing.TB) Config{
	"SQLite":     func(t testing.TB) Config { return Config{Dir: filepath.Join(t.TempDir(), "new", "data")} },
	"PostgreSQL": func(t testing.TB) Config { return Config{URL: postgres.NewDatabase(t)} },
}

func onBackupKinds(t *testing.T, test func(t *testing.T, config Config)) {
	for name, fresh := range backupKinds {
		t.Run(name, func(t *testing.T) { test(t, fresh(t)) })
	}
}

func unwatched(_, _ int64) {}

func backedUp(t testing.TB, source Config) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "world.backup")
	_, err := Backup(t.Context(), source, path, unwatched)
	check(t, err)
	return path
}

func wantPhrase(t *testing.T, err error, phrase string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), phrase) || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v, want one line with %q", err, phrase)
	}
}

// alter changes a database without migrating it.
func alter(t testing.TB, config Config, change func(*sql.Tx, dialect) error) {
	t.Helper()
	site, err := siteOf(config)
	check(t, err)
	check(t, site.occupy(t.Context(), func(tx *sql.Tx) error { return change(tx, site.dialect()) }))
}

func alterWith(t testing.TB, config Config, text string) {
	t.Helper()
	alter(t, config, func(tx *sql.Tx, _ dialect) error {
		_, err := tx.Exec(text)
		return err
	})
}

// everyRow is what a database holds by its own account, whatever a backup takes it to hold: sorted lines by table.
func everyRow(t testing.TB, config Config) map[string][]string {
	t.Helper()
	site, err := siteOf(config)
	check(t, err)
	found := map[string][]string{}
	err = site.view(t.Context(), func(tx *sql.Tx) error {
		query := `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'`
		if config.URL != "" {
			query = postgresDialect.tableNames
		}
		names, err := texts(tx, query)
		check(t, err)
		for _, name := range names {
			columns := "*"
			if name == versionTable {
				columns = "version_id"
			}
			rows, err := tx.Query(`SELECT ` + columns + ` FROM ` + name)
			check(t, err)
			found[name], err = collect(rows, scanAsLine)
			check(t, err)
			slices.Sort(found[name])
		}
		return nil
	})
	if !errors.Is(err, ErrNoData) {
		check(t, err)
	}
	return found
}

func scanAsLine(rows *sql.Rows, line *string) error {
	columns, _ := rows.Columns()
	values := make([]any, len(columns))
	for i := range values {
		values[i] = new(sql.NullString)
	}
	err := rows.Scan(values...)
	for i, column := range columns {
		value := values[i].(*sql.NullString)
		if number, ok := map[string]string{"false": "0", "true": "1"}[value.String]; ok {
			value.String = number
		}
		*line += fmt.Sprintf("%s=%v%q ", column, value.Valid, value.String)
	}
	return err
}

// fillFirstTables gives every table of schema 1 a row, with awkward values, and ids that run against the order of storing.
func fillFirstTables(t testing.TB, store *Store) {
	const bob, awkward = 1<<60 + 1, "it's \x00 \xff \U0010FE00 é?"
	blueprint, tower := builtRows(10)
	blueprint.Max = wire.Vec3{X: 0.1, Y: -6e20}
	settle(t, store)
	account, err := store.CreateAccount(t.Context(), core.Account{Name: "Straße", PasswordHash: "hash", Banned: true})
	check(t, err)
	_, err = store.CreateCharacter(t.Context(), core.Identity{ID: bob, Account: account, Name: "Bob"}, nil)
	check(t, err)
	rows := []core.Row{
		blueprint, tower, core.Model{ID: 10, Property: yard, Creation: &tower, Position: wire.Vec3{X: 0.1, Y: 433.25}},
		core.Progress{Character: ann, Coins: 1<<62 + 1}, core.Item{ID: 11, Owner: ann, LOT: 31, Count: 7, Equipped: true},
		core.Property{ID: yard, Key: yardKey, Owner: ann, Name: awkward}, core.Friend{Property: yard, Character: bob},
		core.Autosave{Character: ann, Data: []byte{0, 255}},
	}
	for _, id := range []wire.ObjectID{23, 21, 22} {
		rows = append(rows, orderedRows(id)...)
	}
	check(t, commitToYard(t.Context(), store, 2, rows...))
	check(t, commitToYard(t.Context(), store, 3, core.HandledPost{ID: 23})) // which leaves a gap in the serials
}

func orderedRows(id wire.ObjectID) []core.Row {
	return []core.Row{core.Post{ID: id, Target: ann}, core.Rescue{ID: id, Character: ann}, core.LedgerEntry{Count: int64(id)}}
}

func fillEveryTable(t testing.TB, config Config) *Store {
	store := open(t, config)
	fillFirstTables(t, store)
	check(t, store.write(t.Context(), func(t *txn) error {
		_, err := t.tx.Exec(`
			UPDATE placed_models SET since_version = 2;
			INSERT INTO versions VALUES (3, 1, NULL, 2, 'place', 1, 0, 1);
			INSERT INTO past_models VALUES (3, 2, 10, 1, 6662, 1, 2, 3, 0, 0, 0, 1, 2, 10);
			INSERT INTO restored_blueprints VALUES (10);
			INSERT INTO expired_creations VALUES (10, 1000);
			INSERT INTO imported VALUES ('character', 'f00d', 2, 'dlu.sqlite', 1000);
			INSERT INTO piles VALUES (2, 100, 31, 4), (3, 103, 31, 7);
			INSERT INTO house_parts VALUES (3, 'revision', '1');
			INSERT INTO library_plans VALUES (31, 1, 'Hut', 'hut', 4, 3, 1000, 2, '{}');
			INSERT INTO ledger_balances VALUES (0, 2, 2, 31, -7)`)
		return errors.Join(err, t.exec(insertBehavior, 30, ann, []byte("<Behavior/>\x00")), t.exec(insertAttached, 11, 0, 30))
	}))
	return store
}

// backupContents is a file's header and rows.
func backupContents(t testing.TB, path string) (archive.Header, [][]any) {
	t.Helper()
	file, err := os.Open(path)
	check(t, err)
	defer file.Close()
	info, err := file.Stat()
	check(t, err)
	backup, err := archive.Open(t.Context(), file, info.Size())
	check(t, err)
	var rows [][]any
	check(t, backup.Each(t.Context(), func(_ *archive.Table, row []any) error {
		row = slices.Clone(row)
		for i, value := range row {
			if data, ok := value.([]byte); ok {
				row[i] = slices.Clone(data)
			}
		}
		rows = append(rows, row)
		return nil
	}))
	return backup.Header, rows
}

func TestABackupIsTheSameFromEitherDatabase(t *testing.T) {
	var contents []any
	for _, fresh := range backupKinds {
		source := fresh(t)
		fillEveryTable(t, source)
		header, rows := backupContents(t, backedUp(t, source))
		contents = append(contents, []any{header.Schema, header.NextID, header.Tables, rows})
	}
	same(t, "the contents", contents[0], contents[1])
}

func TestABackupIsOneSnapshotAndHoldsNoCommitUp(t *testing.T) {
	onBackupKinds(t, func(t *testing.T, source Config) {
		source.Serve = true
		store := fillEveryTable(t, source)
		_, before := backupContents(t, backedUp(t, source))
		path := filepath.Join(t.TempDir(), "b")
		var last [2]int64
		_, err := Backup(t.Context(), source, path, func(done, total int64) {
			last = [2]int64{done, total}
			check(t, commitToYard(t.Context(), store, 3+done, orderedRows(wire.ObjectID(100+done))...))
		})
		check(t, err)
		_, during := backupContents(t, path)
		same(t, "the rows", during, before)
		same(t, "the last progress", last, [2]int64{int64(len(before)), int64(len(before))})
	})
}

func TestABackupDoesNotMigrate(t *testing.T) {
	onBackupKinds(t, func(t *testing.T, source Config) {
		alter(t, source, func(tx *sql.Tx, d dialect) error { return d.advance(t.Context(), tx, 0, 1) })
		rows, files := everyRow(t, source), filesUnder(t, source.Dir)
		header, _ := backupContents(t, backedUp(t, source))
		same(t, "the schema", header.Schema, 1)
		same(t, "the source", everyRow(t, source), rows)
		same(t, "its files", filesUnder(t, source.Dir), files)
	})
}

func filesUnder(t testing.TB, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	entries, err := os.ReadDir(dir)
	if !errors.Is(err, fs.ErrNotExist) {
		check(t, err)
	}
	for _, entry := range entries {
		data, _ := os.ReadFile(filepath.Join(dir, entry.Name())) // a folder counts by its name
		files[entry.Name()] = string(data)
	}
	return files
}

func TestSourcesThatCannotBeBackedUp(t *testing.T) {
	onBackupKinds(t, func(t *testing.T, source Config) {
		dir := t.TempDir()
		refuse := func(phrase string) {
			t.Helper()
			_, err := Backup(t.Context(), source, filepath.Join(dir, "b"), unwatched)
			wantPhrase(t, err, phrase)
			same(t, "files left", len(filesUnder(t, dir)), 0)
		}
		refuse("name the server's")
		open(t, source)
		alterWith(t, source, `UPDATE schema_versions SET version_id = version_id + 1000`)
		refuse("newer release")
		alterWith(t, source, `DROP TABLE schema_versions`)
		refuse("another program's")
	})
}

func TestWhatABackupReplaces(t *testing.T) {
	source := backupKinds["SQLite"](t)
	store := fillEveryTable(t, source)
	path := backedUp(t, source)
	dir := filepath.Dir(path)
	check(t, os.WriteFile(filepath.Join(dir, "notes"), []byte("mine"), 0o600))
	check(t, os.WriteFile(filepath.Join(dir, "empty"), nil, 0o600))
	check(t, os.Mkdir(filepath.Join(dir, "folder"), 0o700))
	check(t, commitToYard(t.Context(), store, 4, orderedRows(30)...))
	before := filesUnder(t, dir)

	for _, name := range []string{"notes", "empty", "folder"} {
		_, err := Backup(t.Context(), source, filepath.Join(dir, name), unwatched)
		wantPhrase(t, err, "not a backup")
	}
	_, err := Backup(t.Context(), source, filepath.Join(dir, "missing", "b"), unwatched)
	wantPhrase(t, err, "cannot write in the folder")
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	_, err = Backup(ctx, source, path, func(_, _ int64) { interrupt() })
	wantPhrase(t, err, "no backup was made")
	same(t, "the folder", filesUnder(t, dir), before)

	old, _ := backupContents(t, path)
	check(t, os.Chmod(path, 0o644))
	_, err = Backup(t.Context(), source, path, unwatched)
	check(t, err)
	replaced, _ := backupContents(t, path)
	same(t, "rows added", replaced.Rows()-old.Rows(), 3)
	if info, err := os.Stat(path); err != nil || runtime.GOOS != "windows" && info.Mode() != 0o600 {
		t.Errorf("the file is %v, %v", info, err)
	}

	late := filepath.Join(dir, "late")
	_, err = Backup(t.Context(), source, late, func(_, _ int64) { check(t, os.WriteFile(late, []byte("mine"), 0o600)) })
	wantPhrase(t, err, "not a backup")
}

// BenchmarkBackups moves 20,000 blueprints of 2 KiB that do not compress, and 100,000 ledger entries.
func BenchmarkBackups(b *testing.B) {
	for name, fresh := range backupKinds {
		b.Run(name, func(b *testing.B) {
			source, random := fresh(b), rand.NewChaCha8([32]byte{})
			store := open(b, source)
			settle(b, store)
			for batch := range 20 {
				var rows []core.Row
				for i := range 1000 {
					blueprint, _ := builtRows(wire.ObjectID(100 + batch*1000 + i))
					blueprint.Data = make([]byte, 2048)
					_, _ = random.Read(blueprint.Data)
					rows = append(append(rows, blueprint), slices.Repeat([]core.Row{core.LedgerEntry{Action: "place", Count: int64(i)}}, 5)...)
				}
				check(b, commitToYard(b.Context(), store, int64(2+batch), rows...))
			}
			path := backedUp(b, source)
			measure := func(name string, run func(context.Context, Config, string, Progress) (archive.Header, error), config func(testing.TB) Config) {
				b.Run(name, func(b *testing.B) {
					var live uint64
					for b.Loop() {
						_, err := run(b.Context(), config(b), path, func(done, _ int64) {
							if done%10000 == 0 {
								var memory runtime.MemStats
								runtime.GC()
								runtime.ReadMemStats(&memory)
								live = max(live, memory.HeapAlloc)
							}
						})
						check(b, err)
					}
					b.ReportMetric(float64(live>>20), "live-MiB")
				})
			}
			measure("backup", Backup, func(testing.TB) Config { return source })
			measure("restore", Restore, fresh)
		})
	}
}
