package db

import (
	"context"
	"database/sql"
	"math"
	"slices"
	"time"
)

// expiryMargin is how long a creation stays stored after it has left the list of lost work. A zone
// that read it just before has that long to commit bringing it back, which lifts the expiry.
const expiryMargin = time.Hour

// blueprintStep is lower than pruneStep because a blueprint can be megabytes.
const blueprintStep = 20

const (
	// isForgotten is a condition on a creation c. The <> lets the ledger's partial index apply.
	isForgotten = isUsedUp + ` AND
		NOT EXISTS (SELECT 1 FROM past_models WHERE creation_id = c.id) AND
		NOT EXISTS (SELECT 1 FROM ledger WHERE creation_id = c.id AND creation_id <> 0) AND
		NOT EXISTS (SELECT 1 FROM ledger_balances WHERE creation_id = c.id)`
	isExpiring = isForgotten + ` AND NOT EXISTS (SELECT 1 FROM expired_creations WHERE creation_id = c.id)`
)

var (
	// With the limit outside, PostgreSQL would plan for every creation, and hash whole tables for each page.
	selectExpiring = prepared(`SELECT c.id, ` + isExpiring + ` FROM (SELECT id FROM creations WHERE id > ? ORDER BY id LIMIT ?) c ORDER BY c.id`)
	insertExpiry   = prepared(`
		INSERT INTO expired_creations (creation_id, expired_at)
		SELECT c.id, CAST(? AS BIGINT) FROM creations c WHERE c.id = ? AND ` + isExpiring + ` ON CONFLICT DO NOTHING`)
	deleteExpiry = prepared(`DELETE FROM expired_creations WHERE creation_id = ?`)

	selectDueExpiries = prepared(`SELECT creation_id, expired_at <= ? FROM expired_creations WHERE creation_id > ? ORDER BY creation_id LIMIT ?`)
	deleteDueExpiry   = prepared(`DELETE FROM expired_creations WHERE creation_id = ? AND expired_at <= ?`)
	deleteCreation    = prepared(`DELETE FROM creations AS c WHERE c.id = ? AND ` + isForgotten + ` RETURNING COALESCE(blueprint_id, 0)`)
	deleteItsBricks   = prepared(`
		DELETE FROM blueprints AS b WHERE b.id = ? AND b.origin <> 'shelved' AND NOT EXISTS (SELECT 1 FROM creations WHERE blueprint_id = b.id)`)

	selectOldRestored = prepared(`
		SELECT r.blueprint_id, COALESCE(b.created_at < ?, TRUE) FROM restored_blueprints r JOIN blueprints b ON b.id = r.blueprint_id
		WHERE r.blueprint_id > ? ORDER BY r.blueprint_id LIMIT ?`)
	deleteRestored = prepared(`
		DELETE FROM restored_blueprints AS r WHERE r.blueprint_id = ? AND NOT EXISTS (SELECT 1 FROM creations WHERE blueprint_id = r.blueprint_id)`)
	deleteBlueprint = prepared(`DELETE FROM blueprints WHERE id = ?`)
)

func (p *pruning) expireCreations(ctx context.Context) error {
	return p.sweep(ctx, pruneStep, selectExpiring, nil, func(t *txn, done *Pruned, id int64) error {
		return t.execCounting(&done.Expired, insertExpiry, p.now.UnixMilli(), id)
	})
}

func (p *pruning) deleteCreations(ctx context.Context) error {
	due := p.now.Add(-expiryMargin).UnixMilli()
	return p.sweep(ctx, blueprintStep, selectDueExpiries, []any{due}, func(t *txn, done *Pruned, id int64) error {
		var stillExpired int64
		if err := t.execCounting(&stillExpired, deleteDueExpiry, id, due); err != nil || stillExpired == 0 {
			return err
		}
		blueprints, err := all(t, scanValue[int64], deleteCreation, id)
		if err != nil || len(blueprints) == 0 {
			return err
		}
		done.Creations++
		return t.execCounting(&done.Blueprints, deleteItsBricks, blueprints[0])
	})
}

func (p *pruning) restoredBlueprints(ctx context.Context) error {
	return p.sweep(ctx, blueprintStep, selectOldRestored, []any{p.before}, func(t *txn, done *Pruned, id int64) error {
		var unused int64
		if err := t.execCounting(&unused, deleteRestored, id); err != nil || unused == 0 {
			return err
		}
		return t.execCounting(&done.Blueprints, deleteBlueprint, id)
	})
}

// keptShelved is how many of a character's shelved builds are kept however old they are.
const keptShelved = 20

var selectSurplusShelved = prepared(`
	SELECT b.id, COALESCE(b.created_at, 0) < ? AND ? <= (
		SELECT COUNT(*) FROM blueprints newer WHERE newer.creator_id = b.creator_id AND newer.origin = 'shelved' AND newer.id > b.id)
	FROM blueprints b WHERE ` + isShelved + ` AND b.id > ? ORDER BY b.id LIMIT ?`)

func (p *pruning) surplusShelved(ctx context.Context) error {
	return p.sweep(ctx, blueprintStep, selectSurplusShelved, []any{p.before, keptShelved}, func(t *txn, done *Pruned, id int64) error {
		if err := t.exec(deleteRestored, id); err != nil { // it may have been brought back just now
			return err
		}
		return t.execCounting(&done.Blueprints, deleteBlueprint, id)
	})
}

// sweep walks a table by id, with a query that gives ids and whether each is chosen. Its arguments are
// args, the id to go on from and a limit. The chosen may have changed by the time change gets them.
func (p *pruning) sweep(ctx context.Context, perStep int, query statement, args []any, change func(*txn, *Pruned, int64) error) error {
	type candidate struct {
		id     int64
		chosen bool
	}
	scan := func(rows *sql.Rows, c *candidate) error { return rows.Scan(&c.id, &c.chosen) }
	for after := int64(math.MinInt64); ; {
		page, err := readAll(ctx, p.store, scan, query, slices.Concat(args, []any{after, pruneStep})...)
		if err != nil || len(page) == 0 {
			return err
		}
		after = page[len(page)-1].id
		for some := range slices.Chunk(slices.DeleteFunc(page, func(c candidate) bool { return !c.chosen }), perStep) {
			err := p.step(ctx, func(t *txn, done *Pruned) error {
				for _, c := range some {
					if err := change(t, done, c.id); err != nil {
						return err
					}
				}
				return nil
			})
			if err != nil {
				return err
			}
		}
	}
}
