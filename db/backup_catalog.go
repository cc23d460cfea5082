package db

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"
)

// tableShape is a table as a backup holds it.
type tableShape struct {
	name         string
	columns, key []string
	parents      []string // the tables that it has foreign keys into
}

// tablesAt lists the tables of a schema version, each after its parents. It runs the migrations in memory
// and looks, so there is no list to keep up, and a backup is the same from either database.
func tablesAt(ctx context.Context, version int64) (tables []tableShape, err error) {
	scratch, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return nil, err
	}
	defer scratch.Close()
	err = transact(ctx, scratch, func(tx *sql.Tx) error {
		if err := sqliteDialect.advance(ctx, tx, 0, version); err != nil {
			return err
		}
		names, err := texts(tx, `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name <> ? ORDER BY name`, versionTable)
		if err != nil {
			return err
		}
		for _, name := range names {
			table := tableShape{name: name}
			for into, query := range map[*[]string]string{
				&table.columns: `SELECT name FROM pragma_table_info(?) ORDER BY cid`,
				&table.key:     `SELECT name FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk`,
				&table.parents: `SELECT "table" FROM pragma_foreign_key_list(?)`,
			} {
				if *into, err = texts(tx, query, name); err != nil {
					return err
				}
			}
			tables = append(tables, table)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return parentsFirst(tables)
}

// backedUpAt is tablesAt without the logins and the nodes, which a restore must not bring back.
func backedUpAt(ctx context.Context, version int64) ([]tableShape, error) {
	tables, err := tablesAt(ctx, version)
	return slices.DeleteFunc(tables, func(table tableShape) bool {
		return table.name == sessionsTable || table.name == sessionKeysTable || slices.Contains(nodeTables, table.name)
	}), err
}

func parentsFirst(waiting []tableShape) (ordered []tableShape, err error) {
	for len(waiting) > 0 {
		ready := slices.IndexFunc(waiting, func(child tableShape) bool {
			return !slices.ContainsFunc(waiting, func(other tableShape) bool { return slices.Contains(child.parents, other.name) })
		})
		if ready < 0 {
			return nil, fmt.Errorf("the foreign keys around the table %s form a circle, so a backup could not be loaded", waiting[0].name)
		}
		ordered = append(ordered, waiting[ready])
		waiting = slices.Delete(waiting, ready, ready+1)
	}
	return ordered, nil
}

// storedSchema is the version of a database that this release can read, or 0 if it has no tables.
func (d dialect) storedSchema(tx *sql.Tx) (version int64, err error) {
	names, err := texts(tx, d.tableNames)
	if err != nil || len(names) == 0 {
		return 0, err
	}
	if !slices.Contains(names, versionTable) {
		return 0, errForeignData
	}
	err = tx.QueryRow(`SELECT COALESCE(MAX(version_id), 0) FROM ` + versionTable).Scan(&version)
	if known := latestSchema(); version > known {
		return 0, fmt.Errorf("%w (schema %d; this release knows up to %d)", errNewerData, version, known)
	}
	return version, err
}

// transact is a transaction without the prepared statements, which need the latest schema.
func transact(ctx context.Context, db *sql.DB, body func(*sql.Tx) error) error {
	return (&pool{db: db}).transact(ctx, func(t *txn) error { return body(t.tx) })
}

func texts(tx *sql.Tx, query string, args ...any) ([]string, error) {
	rows, err := tx.Query(query, args...)
	if err != nil {
		return nil, err
	}
	return collect(rows, scanValue[string])
}

func commaList(names []string) string { return strings.Join(names, ", ") }
