package db

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3/database"
)

//go:embed migrations
var migrations embed.FS

const versionTable = "schema_versions"

var (
	errNewerData   = errors.New("it was written by a newer release of Brickyard")
	errForeignData = errors.New("it is another program's database")
	errOlderServer = errors.New("a server of an older release is running on it")
	errUpgrade     = errors.New("its upgrade failed, and changed nothing")
)

// dialect is what migrating needs to know of a kind of database.
type dialect struct {
	name       database.Dialect
	migrations string // a pattern; the nth file in name order is version n
	tableNames string // a query
}

var (
	sqliteDialect   = dialect{database.DialectSQLite3, "migrations/sqlite/*.sql", `SELECT name FROM sqlite_schema`}
	postgresDialect = dialect{
		database.DialectPostgres, "migrations/postgres/*.sql", `SELECT tablename AS name FROM pg_tables WHERE schemaname = current_schema()`,
	}
)

// inspect says whether the database is empty, and refuses one that is somebody else's.
func (d dialect) inspect(ctx context.Context, db *sql.DB) (empty bool, err error) {
	var tables, ours int
	query := `SELECT COUNT(*), COUNT(*) FILTER (WHERE name = ?) FROM (` + d.tableNames + `) AS tables`
	if err := db.QueryRowContext(ctx, query, versionTable).Scan(&tables, &ours); err != nil {
		return false, err
	}
	if tables > 0 && ours == 0 {
		return false, errForeignData
	}
	return tables == 0, nil
}

// migrate applies all the migrations that are missing in one transaction, if mayChange agrees.
// The caller keeps other processes from migrating meanwhile.
func (d dialect) migrate(ctx context.Context, db *sql.DB, files fs.FS, mayChange func() error) error {
	names, err := fs.Glob(files, d.migrations)
	if err != nil {
		return err
	}
	versions, err := database.NewStore(d.name, versionTable)
	if err != nil {
		return err
	}
	var stored int64
	empty, err := d.inspect(ctx, db)
	if err == nil && !empty {
		stored, err = versions.GetLatestVersion(ctx, db)
	}
	switch known := int64(len(names)); {
	case err != nil:
		return err
	case stored > known:
		return fmt.Errorf("%w (schema %d; this release knows up to %d)", errNewerData, stored, known)
	case stored == known:
		return nil
	}
	if err := mayChange(); err != nil {
		return err
	}
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it only acts after a failure, which is the cause
	if empty {
		if err := versions.CreateVersionTable(ctx, tx); err != nil {
			return err
		}
	}
	for version := stored + 1; version <= int64(len(names)); version++ {
		script, err := fs.ReadFile(files, names[version-1])
		if err == nil {
			_, err = tx.ExecContext(ctx, string(script))
		}
		if err == nil {
			err = versions.Insert(ctx, tx, database.InsertRequest{Version: version})
		}
		if err != nil {
			return fmt.Errorf("%w (migration %d: %w)", errUpgrade, version, err)
		}
	}
	return tx.Commit()
}
