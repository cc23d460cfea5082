package db

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"brickyard/core"
	"brickyard/db/internal/canon"
	"brickyard/net/wire"
)

// The limits of one account's library.
const (
	MaxLibraryPlans = 100
	MaxLibraryBytes = 4 << 20
)

// Why a plan is not saved.
var (
	ErrPlanNameTaken   = errors.New("the library has a plan of that name")
	ErrTooManyPlans    = errors.New("the library has as many plans as it may")
	ErrLibraryTooLarge = errors.New("the library has no room for a plan of that size")
)

// LibraryPlan is a house plan that an account has saved.
type LibraryPlan struct {
	ID    wire.ObjectID
	Name  string
	W, H  int
	Saved time.Time
	JSON  string // empty in a list
}

var (
	insertLibraryPlan = prepared(insertInto("library_plans", "id", "account_id", "name", "name_key", "w", "h", "saved_at", "bytes", "data"))
	deleteLibraryPlan = prepared(`DELETE FROM library_plans WHERE account_id = ? AND id = ?`)
	deleteLibraryName = prepared(`DELETE FROM library_plans WHERE account_id = ? AND name_key = ?`)

	selectLibraryName  = prepared(`SELECT id FROM library_plans WHERE account_id = ? AND name_key = ?`)
	selectLibrarySizes = prepared(`SELECT bytes FROM library_plans WHERE account_id = ?`)
	selectLibrary      = prepared(`SELECT id, name, w, h, saved_at, '' FROM library_plans WHERE account_id = ? ORDER BY id DESC`)
	selectLibraryPlan  = prepared(`SELECT id, name, w, h, saved_at, data FROM library_plans WHERE account_id = ? AND id = ?`)
)

// SaveLibraryPlan adds a plan under a new id. Only with replace does it take the place of one whose name is the same
// without regard to case.
func (s *Store) SaveLibraryPlan(ctx context.Context, account int64, p LibraryPlan, replace bool) (LibraryPlan, error) {
	key := canon.Key(p.Name)
	p.Saved = canon.Time(p.Saved)
	err := s.write(ctx, func(t *txn) error {
		if replace {
			if err := t.exec(deleteLibraryName, account, key); err != nil {
				return err
			}
		}
		if err := t.requireLibraryRoom(account, key, len(p.JSON)); err != nil {
			return err
		}
		id, err := t.take(objectIDCounter, 1, 1)
		if err != nil {
			return err
		}
		p.ID = wire.ObjectID(id)
		return t.exec(insertLibraryPlan, p.ID, account, p.Name, key, p.W, p.H, millis(p.Saved), len(p.JSON), p.JSON)
	})
	return p, err
}

func (t *txn) requireLibraryRoom(account int64, nameKey string, bytes int) error {
	namesakes, err := all(t, scanValue[int64], selectLibraryName, account, nameKey)
	if err != nil {
		return err
	}
	sizes, err := all(t, scanValue[int], selectLibrarySizes, account)
	for _, size := range sizes {
		bytes += size
	}
	switch {
	case err != nil:
		return err
	case len(namesakes) > 0:
		return ErrPlanNameTaken
	case len(sizes) >= MaxLibraryPlans:
		return ErrTooManyPlans
	case bytes > MaxLibraryBytes:
		return ErrLibraryTooLarge
	}
	return nil
}

// Library lists an account's plans, the newest first.
func (s *Store) Library(ctx context.Context, account int64) ([]LibraryPlan, error) {
	return read(ctx, s, func(t *txn) ([]LibraryPlan, error) { return all(t, scanLibraryPlan, selectLibrary, account) })
}

// LibraryPlan gives one of an account's plans, or [core.ErrNotFound].
func (s *Store) LibraryPlan(ctx context.Context, account int64, id wire.ObjectID) (LibraryPlan, error) {
	return read(ctx, s, func(t *txn) (LibraryPlan, error) { return one(t, scanLibraryPlan, selectLibraryPlan, account, id) })
}

func scanLibraryPlan(rows *sql.Rows, p *LibraryPlan) error {
	return rows.Scan(&p.ID, &p.Name, &p.W, &p.H, timeColumn{&p.Saved}, &p.JSON)
}

// DeleteLibraryPlan forgets one of an account's plans, or gives [core.ErrNotFound].
func (s *Store) DeleteLibraryPlan(ctx context.Context, account int64, id wire.ObjectID) error {
	return s.write(ctx, func(t *txn) error { return t.execOr(core.ErrNotFound, deleteLibraryPlan, account, id) })
}
