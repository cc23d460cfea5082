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
	// ErrOlderData is what [Config.KeepSchema] refuses with.
	ErrOlderData = errors.New("it is from an older release, and this command does not upgrade it")
	errUpgrade   = errors.New("its upgrade failed, and changed nothing")
)

// releaseCure says what to do about data or a server of another release, and is empty for any other error.
func releaseCure(err error) string {
	switch {
	case errors.Is(err, errNewerData):
		return "run that release or a later one"
	case errors.Is(err, ErrOlderData):
		return "use that release, or take a backup and start this one's server"
	case errors.Is(err, errOlderServer):
		return "stop that server first, so that the data can be upgraded"
	}
	return ""
}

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
	scripts := d.scripts(files)
	versions, err := database.NewStore(d.name, versionTable)
	if err != nil {
		return err
	}
	var stored int64
	empty, err := d.inspect(ctx, db)
	if err == nil && !empty {
		stored, err = versions.GetLatestVersion(ctx, db)
	}
	switch known := int64(len(scripts)); {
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
	if err := d.apply(ctx, tx, scripts, stored); err != nil {
		return fmt.Errorf("%w (%w)", errUpgrade, err)
	}
	return tx.Commit()
}

// scripts are the texts of the migrations. The first makes version 1.
func (d dialect) scripts(files fs.FS) (scripts []string) {
	names, _ := fs.Glob(files, d.migrations) // embedded files always read
	for _, name := range names {
		script, _ := fs.ReadFile(files, name)
		scripts = append(scripts, string(script))
	}
	return scripts
}

func latestSchema() int64 { return int64(len(sqliteDialect.scripts(migrations))) }

// advance migrates from one version to another within the caller's transaction.
func (d dialect) advance(ctx context.Context, tx *sql.Tx, from, to int64) error {
	return d.apply(ctx, tx, d.scripts(migrations)[:to], from)
}

// apply runs the scripts that come after the version that is stored.
func (d dialect) apply(ctx context.Context, tx *sql.Tx, scripts []string, version int64) error {
	versions, err := database.NewStore(d.name, versionTable)
	if err == nil && version == 0 && len(scripts) > 0 {
		err = versions.CreateVersionTable(ctx, tx)
	}
	if err != nil {
		return err
	}
	for _, script := range scripts[version:] {
		version++
		if _, err = tx.ExecContext(ctx, script); err == nil {
			err = versions.Insert(ctx, tx, database.InsertRequest{Version: version})
		}
		if err != nil {
			return about("migration", version, err)
		}
	}
	return nil
}
