package db

import (
	"context"
	"slices"
	"strings"

	"brickyard/core"
)

var (
	selectOldestEntries = prepared(ledgerQuery + ` LIMIT ?`)
	// What is folded is exactly what was deleted, whoever else writes or prunes.
	takeLedgerEntries = prepared(`
		DELETE FROM ledger WHERE serial <= ? AND (happened_at < ? OR happened_at IS NULL)
		RETURNING serial, ` + strings.Join(ledgerColumns, ", "))
	addToBalance = prepared(insertInto("ledger_balances", "creation_id", "holder_id", "bag", "lot", "count") + `
		ON CONFLICT (creation_id, holder_id, bag, lot) DO UPDATE SET count = ledger_balances.count + excluded.count
		RETURNING count`)
	deleteBalance = prepared(`DELETE FROM ledger_balances WHERE creation_id = ? AND holder_id = ? AND bag = ? AND lot = ?`)
)

// ledger folds entries in the order they were stored and stops at the first that is retained,
// so the balances are what was held at one moment even if the clock has been set back.
func (p *pruning) ledger(ctx context.Context) error {
	for {
		old, err := readAll(ctx, p.store, scanLedgerRow, selectOldestEntries, pruneStep)
		if err != nil {
			return err
		}
		if i := slices.IndexFunc(old, func(e ledgerRow) bool { return !e.At.IsZero() && e.At.UnixMilli() >= p.before }); i >= 0 {
			old = old[:i]
		}
		if len(old) == 0 {
			return nil
		}
		err = p.step(ctx, func(t *txn, done *Pruned) error {
			entries, err := all(t, scanLedgerRow, takeLedgerEntries, old[len(old)-1].serial, p.before)
			if err != nil {
				return err
			}
			done.LedgerEntries += int64(len(entries))
			return t.carryForward(entries)
		})
		if err != nil || len(old) < pruneStep {
			return err
		}
	}
}

func (t *txn) carryForward(entries []ledgerRow) error {
	changes := map[stock]int64{}
	for _, e := range entries {
		changes[stock{e.Creation, e.From, e.LOT}] -= e.Count
		changes[stock{e.Creation, e.To, e.LOT}] += e.Count
	}
	for s, change := range changes {
		if change == 0 || s.place == (core.Place{}) {
			continue
		}
		balance, err := one(t, scanValue[int64], addToBalance, s.creation, s.place.Holder, s.place.Bag, s.lot, change)
		if err == nil && balance == 0 {
			err = t.exec(deleteBalance, s.creation, s.place.Holder, s.place.Bag, s.lot)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
