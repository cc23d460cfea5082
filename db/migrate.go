package db

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
)

//go:embed migrations
var migrations embed.FS

const versionTable = "schema_versions"

var errNewerData = errors.New("it was written by a newer release of Brickyard")

// migrate applies what is missing of a dialect's migrations, each in a transaction of its own, if
// mayChange agrees. The caller keeps other processes from migrating meanwhile.
func migrate(ctx context.Context, db *sql.DB, dialect goose.Dialect, files fs.FS, mayChange func() error) error {
	provider, err := goose.NewProvider(dialect, db, files, goose.WithTableName(versionTable), goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	stored, known, err := provider.GetVersions(ctx)
	switch {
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
	_, err = provider.Up(ctx)
	return err
}
