// Package db keeps the world in a SQL database. docs/storage.md describes the tables.
//
// What is particular to SQLite is in sqlite.go, folder.go and migrations/sqlite. The other files
// keep to SQL that PostgreSQL has too, apart from the ? placeholders and instr.
//
// This package is not offered to other programs.
package db

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"

	"brickyard/core"
)

// Config says which data to open.
type Config struct {
	// Dir is the data folder. It is made if it is not there.
	Dir string
	// Serve claims the folder for this server until Close, or until the process ends.
	// Stores opened without it work beside a server.
	Serve bool
}

// Store is a [core.Store] and [core.Accounts].
type Store struct {
	writer, readers *pool
	closers         []io.Closer // in the order they were opened
}

var (
	_ core.Store    = (*Store)(nil)
	_ core.Accounts = (*Store)(nil)
)

// Open opens the data folder and brings its schema up to date. An error is one line for the operator.
func Open(ctx context.Context, config Config) (*Store, error) {
	s := &Store{}
	if err := s.openSQLite(ctx, config); err != nil {
		_ = s.Close() // the first error is the one that explains
		return nil, err
	}
	return s, nil
}

// Close closes the database and gives up the claim on the folder. Calls that follow it fail.
func (s *Store) Close() error {
	var err error
	for _, closer := range slices.Backward(s.closers) {
		err = errors.Join(err, closer.Close())
	}
	return err
}

// write runs change in a transaction that is durable when it returns.
func (s *Store) write(ctx context.Context, change func(*txn) error) error {
	err := s.writer.transact(ctx, change)
	if isBadRow(err) {
		return fmt.Errorf("%w: %w", core.ErrRejected, err)
	}
	return err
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
