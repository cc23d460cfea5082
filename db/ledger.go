package db

import (
	"context"
	"database/sql"
	"strings"

	"brickyard/core"
)

// ledgerPage is how many entries are read at a time.
const ledgerPage = 1000

var (
	ledgerColumns = []string{
		"happened_at", "property_id", "actor_id", "action", "reason", "lot", "count", "creation_id",
		"from_holder_id", "from_bag", "to_holder_id", "to_bag",
	}
	insertLedgerEntry = prepared(insertInto("ledger", ledgerColumns...))
	selectLedgerEnd   = prepared(`SELECT COALESCE(MAX(serial), 0) FROM ledger`)
	selectLedgerPage  = prepared(`SELECT serial, ` + strings.Join(ledgerColumns, ", ") + `
		FROM ledger WHERE serial > ? AND serial <= ? ORDER BY serial LIMIT ?`)
)

func (t *txn) addLedgerEntry(e core.LedgerEntry) error {
	return t.exec(insertLedgerEntry, millis(e.At), e.Zone, e.Actor, e.Action, e.Reason, e.LOT, e.Count, e.Creation,
		e.From.Holder, e.From.Bag, e.To.Holder, e.To.Bag)
}

type ledgerRow struct {
	serial int64
	core.LedgerEntry
}

func scanLedgerRow(rows *sql.Rows, e *ledgerRow) error {
	return rows.Scan(&e.serial, timeColumn{&e.At}, &e.Zone, &e.Actor, &e.Action, &e.Reason, &e.LOT, &e.Count, &e.Creation,
		&e.From.Holder, &e.From.Bag, &e.To.Holder, &e.To.Bag)
}

// Ledger implements [core.Store]. It visits the entries that were there when it was called.
// No connection is held during a visit, so a slow one holds nothing up, and it may use the store.
func (s *Store) Ledger(ctx context.Context, visit func(core.LedgerEntry) error) error {
	end, err := read(ctx, s, func(t *txn) (int64, error) { return one(t, scanValue[int64], selectLedgerEnd) })
	if err != nil {
		return err
	}
	for after := int64(0); ; {
		page, err := read(ctx, s, func(t *txn) ([]ledgerRow, error) {
			return all(t, scanLedgerRow, selectLedgerPage, after, end, ledgerPage)
		})
		if err != nil || len(page) == 0 {
			return err
		}
		for _, row := range page {
			if err := visit(row.LedgerEntry); err != nil {
				return err
			}
			after = row.serial
		}
	}
}
