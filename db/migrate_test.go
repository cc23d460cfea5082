package db

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"brickyard/core"
)

// onBoth runs a test on empty data of each kind.
func onBoth(t *testing.T, test func(t *testing.T, config Config, outside *sql.DB)) {
	t.Run("SQLite", func(t *testing.T) {
		dir := t.TempDir()
		test(t, Config{Dir: dir, Serve: true}, outsider(t, dir))
	})
	t.Run("PostgreSQL", func(t *testing.T) {
		url := postgres.NewDatabase(t)
		test(t, Config{URL: url, Serve: true}, postgresOutsider(t, url))
	})
}

func dialectOf(config Config) dialect {
	if config.URL != "" {
		return postgresDialect
	}
	return sqliteDialect
}

func migrationNames(t *testing.T, d dialect) []string {
	names, err := fs.Glob(migrations, d.migrations)
	check(t, err)
	return names
}

// copied is some of the migrations.
func copied(t *testing.T, names []string) fstest.MapFS {
	files := fstest.MapFS{}
	for _, name := range names {
		data, err := fs.ReadFile(migrations, name)
		check(t, err)
		files[name] = &fstest.MapFile{Data: data}
	}
	return files
}

// writeFirstSchema leaves what a release with one migration would: Ann, and a yard with a model but no owner.
func writeFirstSchema(t *testing.T, config Config, outside *sql.DB) {
	d := dialectOf(config)
	check(t, d.migrate(t.Context(), outside, copied(t, migrationNames(t, d)[:1]), func() error { return nil }))
	execute(t, outside, `
		INSERT INTO accounts VALUES (1, 'family', 'family', '', 0, FALSE, NULL);
		INSERT INTO characters VALUES (2, 1, 'Ann', 'ann', '{}', 1, FALSE);
		INSERT INTO properties VALUES (3, 1150, 1, NULL, 0, NULL, NULL, '', '', '', '', '{}', '');
		INSERT INTO placed_models VALUES (3, 10, 12504, 0, 0, 0, 0, 0, 0, 0, 2, NULL)`)
}

// columnsOf lists every table.column.
func columnsOf(t *testing.T, config Config, outside *sql.DB) []string {
	query := `SELECT t.name || '.' || c.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table'`
	if config.URL != "" {
		query = `SELECT table_name || '.' || column_name FROM information_schema.columns WHERE table_schema = 'public'`
	}
	rows, err := outside.Query(query)
	check(t, err)
	columns, err := collect(rows, scanValue[string])
	check(t, err)
	slices.Sort(columns)
	return columns
}

func TestOldDataIsUpgradedAtStart(t *testing.T) {
	onBoth(t, func(t *testing.T, config Config, outside *sql.DB) {
		writeFirstSchema(t, config, outside)
		onlyLooking := config
		onlyLooking.KeepSchema = true
		_, err := Open(t.Context(), onlyLooking)
		same(t, "it is refused where the schema must be kept", errors.Is(err, ErrOlderData), true)

		store := open(t, config)
		same(t, "the schema", queryText(t, outside, `SELECT MAX(version_id) FROM schema_versions`), fmt.Sprint(len(migrationNames(t, dialectOf(config)))))

		zone, err := store.OpenZone(t.Context(), yardKey, 0)
		check(t, err)
		same(t, "the models", zone.Models, []core.Model{{ID: 10, Property: yard, LOT: 12504, PlacedBy: ann}})
		zone.Property.Owner = ann
		check(t, commitToYard(t.Context(), store, 1, zone.Property, core.Version{Property: yard, Number: 1, Actor: ann}))
		zone, err = store.OpenZone(t.Context(), yardKey, 0)
		check(t, err)
		same(t, "the owner", zone.Property.OwnerName, "Ann")
	})
}

func TestFailedUpgradeChangesNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, config Config, outside *sql.DB) {
		d := dialectOf(config)
		files := copied(t, migrationNames(t, d))
		files[strings.Replace(d.migrations, "*", "99999_broken", 1)] = &fstest.MapFile{Data: []byte("DELETE FROM placed_models;\nINSERT INTO missing VALUES (1);")}
		fail := func() {
			before := columnsOf(t, config, outside)
			if _, err := openWith(t.Context(), config, files); !errors.Is(err, errUpgrade) {
				t.Fatalf("got %v, want a failed upgrade", err)
			}
			same(t, "the columns", columnsOf(t, config, outside), before)
		}
		fail()
		writeFirstSchema(t, config, outside)
		fail()
		same(t, "the schema", queryText(t, outside, `SELECT MAX(version_id) FROM schema_versions`), "1")
		open(t, config)
		same(t, "the models", queryText(t, outside, `SELECT COUNT(*) FROM placed_models`), "1")
	})
}

func TestNewerDataIsRefused(t *testing.T) {
	onBoth(t, func(t *testing.T, config Config, outside *sql.DB) {
		check(t, open(t, config).Close())
		execute(t, outside, `INSERT INTO schema_versions (version_id, is_applied) VALUES (999, TRUE)`)
		for range 2 { // the first refusal leaves no lock behind
			refused(t, config, "newer release", "schema 999", "run that release")
		}
	})
}

func TestDialectsHaveTheSameSchema(t *testing.T) {
	for i, name := range migrationNames(t, sqliteDialect) {
		if file := path.Base(name); !strings.HasPrefix(file, fmt.Sprintf("%05d_", i+1)) || !slices.Contains(migrationNames(t, postgresDialect), "migrations/postgres/"+file) {
			t.Errorf("%s must have the number %d, and a twin for PostgreSQL", name, i+1)
		}
	}
	lite, post := Config{Dir: t.TempDir()}, Config{URL: postgres.NewDatabase(t)}
	want := slices.DeleteFunc(columnsOf(t, lite, open(t, lite).readers.db), func(c string) bool { return strings.HasPrefix(c, "sqlite_") })
	got := columnsOf(t, post, open(t, post).readers.db)
	same(t, "PostgreSQL's columns", got, want)
}
