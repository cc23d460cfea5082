package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"brickyard/db/archive"
)

var (
	errNotEmpty = errors.New("the target is not empty")
	errServed   = errors.New("a server is running on the target; stop it first")
)

// Restore loads a backup into an empty store, and brings it up to the latest schema. The file and the target
// are checked before anything is written, and the rest is one transaction.
func Restore(ctx context.Context, target Config, path string, progress Progress) (archive.Header, error) {
	header, err := restore(ctx, target, path, progress)
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if err != nil {
		return header, fmt.Errorf("cannot restore %q: %w", path, err)
	}
	return header, nil
}

func restore(ctx context.Context, target Config, path string, progress Progress) (none archive.Header, err error) {
	site, err := siteOf(target)
	if err != nil {
		return none, err
	}
	info, err := os.Stat(path)
	if err != nil {
		return none, err
	}
	if !info.Mode().IsRegular() { // it is read more than once, so a pipe will not do
		return none, errors.New("it is not a regular file")
	}
	file, err := os.Open(path)
	if err != nil {
		return none, err
	}
	defer file.Close()
	backup, err := archive.Open(ctx, file, info.Size())
	if err != nil {
		return none, err
	}
	if err := checkShape(ctx, backup.Header); err != nil {
		return none, err
	}
	firstID, err := firstIDAfter(backup.Header, time.Now())
	if err != nil {
		return none, err
	}

	// Occupying makes a folder and lock files, so a first look comes before it.
	switch err := site.view(ctx, func(tx *sql.Tx) error {
		_, _, err := needEmpty(ctx, tx, site.dialect())
		return err
	}); {
	case errors.Is(err, errNotEmpty):
		return none, err
	case err != nil && !errors.Is(err, ErrNoData):
		return none, site.explain(err)
	}
	return backup.Header, site.occupy(ctx, func(tx *sql.Tx) error {
		if err := makeSchema(ctx, tx, site, backup.Schema); err != nil {
			return err
		}
		if err := load(ctx, tx, site, backup, progress); err != nil {
			return err
		}
		if _, err := tx.Exec(`UPDATE counters SET next_value = ? WHERE name = ?`, firstID, objectIDCounter); err != nil {
			return err
		}
		if err := site.dialect().advance(ctx, tx, backup.Schema, latestSchema()); err != nil {
			return err
		}
		return site.resumeSerials(tx)
	})
}

// checkShape wants exactly the tables and columns of the backup's schema. So no other name from a file gets into SQL.
func checkShape(ctx context.Context, header archive.Header) error {
	if known := latestSchema(); header.Schema > known {
		return fmt.Errorf("%w (schema %d; this release knows up to %d)", archive.ErrNewer, header.Schema, known)
	}
	tables, err := backedUpAt(ctx, header.Schema)
	if err != nil {
		return err
	}
	matches := len(tables) == len(header.Tables)
	for _, want := range tables {
		matches = matches && slices.ContainsFunc(header.Tables, func(got archive.Table) bool {
			return got.Name == want.name && slices.Equal(got.Columns, want.columns)
		})
	}
	if !matches {
		return fmt.Errorf("its tables are not those of schema %d", header.Schema)
	}
	return nil
}

// needEmpty refuses a database with a row in any table but the counters.
func needEmpty(ctx context.Context, tx *sql.Tx, d dialect) (version int64, tables []tableShape, err error) {
	if version, err = d.storedSchema(tx); err == nil {
		tables, err = tablesAt(ctx, version)
	}
	if err != nil {
		return 0, nil, err
	}
	for _, table := range tables {
		var used bool
		if err := tx.QueryRow(`SELECT EXISTS (SELECT 1 FROM ` + table.name + `)`).Scan(&used); err != nil {
			return 0, nil, err
		}
		if used && table.name != "counters" {
			return 0, nil, fmt.Errorf("%w (it has %s); name a new folder with --data, or a new database with --db", errNotEmpty, table.name)
		}
	}
	return version, tables, nil
}

// makeSchema brings an empty database to a version. One that is past it starts over.
func makeSchema(ctx context.Context, tx *sql.Tx, site site, version int64) error {
	stored, tables, err := needEmpty(ctx, tx, site.dialect())
	if err != nil {
		return err
	}
	if stored > version {
		for _, table := range slices.Backward(append(tables, tableShape{name: versionTable})) {
			if _, err := tx.Exec(`DROP TABLE ` + table.name); err != nil {
				return err
			}
		}
		if err := site.dropExtras(tx); err != nil {
			return err
		}
		stored = 0
	}
	return site.dialect().advance(ctx, tx, stored, version)
}

func load(ctx context.Context, tx *sql.Tx, site site, backup *archive.Backup, progress Progress) error {
	if _, err := tx.Exec(`DELETE FROM counters`); err != nil {
		return err
	}
	inserters := map[string]inserter{}
	for _, table := range backup.Tables {
		var err error
		if inserters[table.Name], err = newInserter(tx, site, table); err != nil {
			return err
		}
	}
	done, total := int64(0), backup.Rows()
	return backup.Each(ctx, func(table *archive.Table, row []any) error {
		done++
		defer progress(done, total)
		if err := inserters[table.Name](row); err != nil {
			return fmt.Errorf("the table %s, at or before the row with %s %v: %w", table.Name, table.Columns[0], row[0], err)
		}
		return nil
	})
}

// inserter adds a row to one table, until its transaction ends.
type inserter func(row []any) error

func newInserter(tx *sql.Tx, site site, table archive.Table) (inserter, error) {
	booleans, err := site.booleanColumns(tx, table.Name)
	if err != nil {
		return nil, err
	}
	insert, err := tx.Prepare(insertInto(table.Name, table.Columns...))
	return func(row []any) error {
		for i, column := range table.Columns {
			if number, ok := row[i].(int64); ok && slices.Contains(booleans, column) {
				row[i] = number != 0
			}
		}
		_, err := insert.Exec(row...)
		return err
	}, err
}
