// Package db keeps the world in a SQL database. docs/storage.md describes the tables.
//
// What is particular to SQLite is in sqlite.go, folder.go and migrations/sqlite; to PostgreSQL, in postgres.go,
// claim.go, writers.go, internal/pgdriver and migrations/postgres. The other files keep to SQL that both have.
//
// This package is not offered to other programs.
package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"slices"

	"brickyard/core"
)

const readerConnections = 4

// Config says which data to open.
type Config struct {
	// Dir is the data folder. It is made if it is not there.
	Dir string
	// URL names a PostgreSQL database, which is then used instead of Dir.
	URL string
	// Existing refuses a folder or database that has no data yet.
	Existing bool
	// KeepSchema refuses data that would have to be migrated.
	KeepSchema bool
	// Serve claims the data for this server until Close, or until the process ends. On PostgreSQL other servers
	// share the claim. Stores opened without it work beside a server.
	Serve bool

	alone bool // with Serve, shares the claim with nobody
	turn  turnLimits
}

// Store is a [core.Store] and [core.Accounts].
type Store struct {
	writer, readers *pool
	closers         []io.Closer   // in the order they were opened
	checkpoints     *checkpointer // of SQLite
	claim           *claim        // of a server on PostgreSQL
	sharing         *sharing      // on PostgreSQL
}

var (
	_ core.Store    = (*Store)(nil)
	_ core.Accounts = (*Store)(nil)
)

// Open opens the data and brings its schema up to date. An error is one line for the operator.
func Open(ctx context.Context, config Config) (*Store, error) {
	return openWith(ctx, config, migrations)
}

func openWith(ctx context.Context, config Config, files fs.FS) (*Store, error) {
	s := &Store{}
	connect := s.openSQLite
	if config.URL != "" {
		connect = s.openPostgres
	}
	if err := connect(ctx, config, files); err != nil {
		_ = s.Close() // the first error is the one that explains
		return nil, err
	}
	return s, nil
}

// keep has a pool hold that many connections until Close.
func (s *Store) keep(db *sql.DB, connections int) *sql.DB {
	db.SetMaxOpenConns(connections)
	db.SetMaxIdleConns(connections)
	s.closers = append(s.closers, db)
	return db
}

func (s *Store) prepare(ctx context.Context, writer, readers *sql.DB) (err error) {
	if s.writer, err = newPool(ctx, writer, s.IsShared()); err == nil {
		s.readers, err = newPool(ctx, readers, s.IsShared())
	}
	return err
}

// Close closes the database and gives up the claim on it. Calls that follow it fail.
func (s *Store) Close() error {
	var err error
	for _, closer := range slices.Backward(s.closers) {
		err = errors.Join(err, closer.Close())
	}
	return err
}

// isBadRow tells an error that the rows cause, and will cause again, from one of the disk, the network or a lock.
func isBadRow(err error) bool {
	return isBadSQLiteRow(err) || hasState(err, stateConstraint, stateBadData, stateTooLarge)
}

// read runs query on one snapshot of the database.
func read[T any](ctx context.Context, s *Store, query func(*txn) (T, error)) (T, error) {
	var result, none T
	err := s.readers.transact(ctx, func(t *txn) (err error) {
		result, err = query(t)
		return err
	})
	if err != nil {
		return none, err
	}
	return result, nil
}

func rejectf(format string, args ...any) error {
	return fmt.Errorf("%w: %s", core.ErrRejected, fmt.Sprintf(format, args...))
}

const (
	objectIDCounter = "object_id"
	cloneCounter    = "clone"
)

var (
	selectCounter = prepared(`SELECT next_value FROM counters WHERE name = ?`)
	updateCounter = prepared(`UPDATE counters SET next_value = ? WHERE name = ?`)
)

// ReserveIDs implements [core.Store].
func (s *Store) ReserveIDs(ctx context.Context, atLeast, count int64) (first int64, err error) {
	err = s.write(ctx, func(t *txn) error {
		first, err = t.take(objectIDCounter, atLeast, count)
		return err
	})
	return first, err
}

func (t *txn) take(counter string, atLeast, count int64) (int64, error) {
	next, err := one(t, scanValue[int64], selectCounter, counter)
	if err != nil {
		return 0, fmt.Errorf("counter %s: %w", counter, err)
	}
	first := max(next, atLeast)
	if count < 1 || first > math.MaxInt64-count {
		return 0, rejectf("cannot reserve %d ids from %d", count, first)
	}
	return first, t.exec(updateCounter, first+count, counter)
}
