package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/jackc/pgx/v5"

	"brickyard/db/internal/pgdriver"
)

// site is a database as backups reach it: at whatever version it has, where [Open] would migrate it.
type site interface {
	dialect() dialect
	// view runs look on one snapshot, and changes nothing. It gives ErrNoData if there is no file to look at.
	view(ctx context.Context, look func(*sql.Tx) error) error
	// occupy runs change in one transaction, with servers and other openers kept out.
	occupy(ctx context.Context, change func(*sql.Tx) error) error
	// dropExtras drops what the migrations made besides the tables that a backup holds.
	dropExtras(tx *sql.Tx) error
	// resumeSerials has new rows numbered after those that were loaded. The schema must be the latest.
	resumeSerials(tx *sql.Tx) error
	// booleanColumns are those of a table that take a bool, where a backup has 0 or 1.
	booleanColumns(tx *sql.Tx, table string) ([]string, error)
	// explain makes one line for the operator of a failure to open the database.
	explain(err error) error
}

func siteOf(config Config) (site, error) {
	if config.URL == "" {
		if IsURL(config.Dir) || config.Dir == "" {
			return nil, errors.New("--data takes a folder; give a PostgreSQL URL to --db")
		}
		dir, err := filepath.Abs(config.Dir)
		return sqliteSite{folder(dir)}, err
	}
	target, err := parseURL(config.URL)
	if err != nil {
		return nil, err
	}
	// A whole table is one statement, and the file may be on a slow disk.
	maps.Copy(target.RuntimeParams, map[string]string{"statement_timeout": "0", "idle_in_transaction_session_timeout": "0"})
	return postgresSite{target}, nil
}

type sqliteSite struct{ dir folder }

func (sqliteSite) dialect() dialect                                 { return sqliteDialect }
func (sqliteSite) dropExtras(*sql.Tx) error                         { return nil }
func (sqliteSite) resumeSerials(*sql.Tx) error                      { return nil }
func (sqliteSite) booleanColumns(*sql.Tx, string) ([]string, error) { return nil, nil }

func (s sqliteSite) explain(err error) error {
	if errors.Is(err, ErrNoData) {
		return fmt.Errorf("there is no database in %s; name the server's data folder with --data", s.dir)
	}
	return explainOpening(s.dir.path(databaseFile), err)
}

func (s sqliteSite) view(ctx context.Context, look func(*sql.Tx) error) error {
	if IsAbsent(string(s.dir)) || fileInTheWay(string(s.dir)) != "" {
		return ErrNoData
	}
	settings := maps.Clone(readerSettings)
	settings.Set("mode", "rw") // which creates no database and, unlike ro, leaves no log files behind
	db, err := sql.Open("sqlite", address(s.dir.path(databaseFile), settings))
	if err != nil {
		return err
	}
	defer db.Close()
	return transact(ctx, db, look)
}

func (s sqliteSite) occupy(ctx context.Context, change func(*sql.Tx) error) error {
	if _, err := makeFolder(string(s.dir)); err != nil {
		return err
	}
	turn, err := s.dir.awaitTurn(ctx, turnLimits{})
	if err != nil {
		return err
	}
	defer turn.Close()
	claim, err := s.dir.claim(errServed)
	if err != nil {
		return err
	}
	defer claim.Close()
	if err := s.dir.createDatabase(); err != nil {
		return err
	}
	db, err := sql.Open("sqlite", address(s.dir.path(databaseFile), writerSettings))
	if err != nil {
		return err
	}
	defer db.Close()
	if err := adopt(ctx, db); err != nil {
		return s.explain(err)
	}
	return transact(ctx, db, change)
}

type postgresSite struct{ target *pgx.ConnConfig }

func (postgresSite) dialect() dialect          { return postgresDialect }
func (s postgresSite) explain(err error) error { return explainPostgres(s.target, err) }

func (s postgresSite) view(ctx context.Context, look func(*sql.Tx) error) error {
	db := pgdriver.Open(s.target, pgdriver.Role{})
	defer db.Close()
	return transact(ctx, db, look)
}

func (s postgresSite) occupy(ctx context.Context, change func(*sql.Tx) error) error {
	db := pgdriver.Open(s.target, pgdriver.Role{WriteLock: writeLock, Connected: turnLimits{}.awaitTurn})
	defer db.Close()
	if err := db.PingContext(ctx); err != nil {
		return s.explain(err)
	}
	return transact(ctx, db, func(tx *sql.Tx) error {
		var free bool
		if err := tx.QueryRow(`SELECT pg_try_advisory_xact_lock(?)`, serverLock).Scan(&free); err != nil {
			return err
		}
		if !free {
			return errServed
		}
		return change(tx)
	})
}

var functionMade = regexp.MustCompile(`CREATE FUNCTION (\w+\([^)]*\))`)

func (postgresSite) dropExtras(tx *sql.Tx) error {
	drops := `DROP TABLE IF EXISTS server_runs`
	for _, function := range functionMade.FindAllStringSubmatch(strings.Join(postgresDialect.scripts(migrations), "\n"), -1) {
		drops += `; DROP FUNCTION IF EXISTS ` + function[1]
	}
	_, err := tx.Exec(drops)
	return err
}

func (postgresSite) resumeSerials(tx *sql.Tx) error {
	_, err := tx.Exec(`SELECT resume_serials()`)
	return err
}

func (postgresSite) booleanColumns(tx *sql.Tx, table string) ([]string, error) {
	return texts(tx, `SELECT column_name FROM information_schema.columns
		WHERE table_schema = current_schema() AND table_name = ? AND data_type = 'boolean'`, table)
}
