package db

import (
	"context"
	"database/sql"
	"fmt"
	"math"
	"time"

	"brickyard/net/wire"
)

// pruneStep is the most rows that one transaction of a pruning takes, so that commits get in between.
const pruneStep = 200

// Pruned counts the rows that a pruning deleted.
type Pruned struct {
	Versions      int64
	PastModels    int64
	LedgerEntries int64
	Creations     int64
	Blueprints    int64
	// Attachments is the notes that a model or item had a behavior. The behaviors stay.
	Attachments int64
	// Expired is the used-up creations that it took off the lists of lost work. A later pruning deletes them.
	Expired int64
}

// Prune forgets the past before a time, as docs/storage.md describes. It is safe beside a running
// game. If it is cut short, what it counted is gone, the audit holds, and the next call does the rest.
func (s *Store) Prune(ctx context.Context, before time.Time) (Pruned, error) {
	return s.prune(ctx, before, time.Now())
}

func (s *Store) prune(ctx context.Context, before, now time.Time) (Pruned, error) {
	p := &pruning{store: s, before: before.UnixMilli(), now: now}
	// Past models and ledger entries keep creations, and creations keep blueprints.
	for _, stage := range []func(context.Context) error{p.histories, p.ledger, p.expireCreations, p.deleteCreations, p.restoredBlueprints, p.surplusShelved, p.detachBehaviors} {
		if err := stage(ctx); err != nil {
			return p.done, fmt.Errorf("pruning: %w", err)
		}
	}
	return p.done, nil
}

// pruning looks for its work on a reader, and takes the writer only to delete.
type pruning struct {
	store  *Store
	before int64
	now    time.Time
	done   Pruned
}

// step runs one transaction, and keeps its counts only if it is stored.
func (p *pruning) step(ctx context.Context, change func(*txn, *Pruned) error) error {
	done := p.done
	if err := p.store.writeAlone(ctx, func(t *txn) error { return change(t, &done) }); err != nil {
		return err
	}
	p.done = done
	return nil
}

// execCounting adds the number of rows that a statement changes to total.
func (t *txn) execCounting(total *int64, s statement, args ...any) error {
	result, err := t.stmt(s).Exec(args...)
	if err != nil {
		return err
	}
	changed, err := result.RowsAffected()
	*total += changed
	return err
}

func readAll[T any](ctx context.Context, s *Store, scan scanner[T], query statement, args ...any) ([]T, error) {
	return read(ctx, s, func(t *txn) ([]T, error) { return all(t, scan, query, args...) })
}

var (
	selectHistories = prepared(`
		SELECT p.id,
			(SELECT MIN(number) FROM versions WHERE property_id = p.id),
			COALESCE(
				(SELECT MIN(number) FROM versions WHERE property_id = p.id AND happened_at >= ?) - 1,
				(SELECT MAX(number) FROM versions WHERE property_id = p.id)),
			(SELECT MIN(until_version) FROM past_models WHERE property_id = p.id)
		FROM properties p WHERE p.id > ? ORDER BY p.id LIMIT ?`)
	deleteVersions = prepared(`DELETE FROM versions WHERE property_id = ? AND number < ?`)

	selectDepartures = prepared(`
		SELECT until_version, id FROM past_models WHERE property_id = ? AND until_version <= ? ORDER BY until_version, id LIMIT ?`)
	deletePastModels = prepared(`DELETE FROM past_models WHERE property_id = ? AND (until_version, id) <= (?, ?)`)
)

// history is version numbers of one property, each 0 if there is none.
type history struct {
	property       wire.ObjectID
	oldest         int64
	lastOld        int64 // the one before the first that is retained, whatever the clock said later
	firstDeparture int64
}

func scanHistory(rows *sql.Rows, h *history) error {
	return rows.Scan(&h.property, nullable(&h.oldest), nullable(&h.lastOld), nullable(&h.firstDeparture))
}

func (p *pruning) histories(ctx context.Context) error {
	for after := int64(math.MinInt64); ; {
		page, err := readAll(ctx, p.store, scanHistory, selectHistories, p.before, after, pruneStep)
		if err != nil || len(page) == 0 {
			return err
		}
		for _, h := range page {
			if err := p.history(ctx, h); err != nil {
				return err
			}
			after = int64(h.property)
		}
	}
}

// history deletes versions before their models, so that none which is listed lacks any.
func (p *pruning) history(ctx context.Context, h history) error {
	keep := max(h.oldest, h.lastOld)
	for h.oldest < keep {
		h.oldest = min(h.oldest+pruneStep, keep)
		err := p.step(ctx, func(t *txn, done *Pruned) error {
			return t.execCounting(&done.Versions, deleteVersions, h.property, h.oldest)
		})
		if err != nil {
			return err
		}
	}
	// Version 0 is kept with 1, and needs the models that left in 1.
	if keep <= 1 || h.firstDeparture == 0 || h.firstDeparture > keep {
		return nil
	}
	return p.pastModels(ctx, h.property, keep)
}

func (p *pruning) pastModels(ctx context.Context, property wire.ObjectID, goneBy int64) error {
	type departure struct{ version, model int64 }
	scan := func(rows *sql.Rows, d *departure) error { return rows.Scan(&d.version, &d.model) }
	for {
		page, err := readAll(ctx, p.store, scan, selectDepartures, property, goneBy, pruneStep)
		if err != nil || len(page) == 0 {
			return err
		}
		last := page[len(page)-1]
		err = p.step(ctx, func(t *txn, done *Pruned) error {
			return t.execCounting(&done.PastModels, deletePastModels, property, last.version, last.model)
		})
		if err != nil {
			return err
		}
	}
}
