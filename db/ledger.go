package db

import (
	"context"
	"database/sql"
	"strings"

	"brickyard/core"
	"brickyard/net/wire"
)

var (
	ledgerColumns = []string{
		"happened_at", "property_id", "actor_id", "action", "reason", "lot", "count", "creation_id",
		"from_holder_id", "from_bag", "to_holder_id", "to_bag",
	}
	insertLedgerEntry = prepared(insertInto("ledger", ledgerColumns...))
	ledgerQuery       = `SELECT serial, ` + strings.Join(ledgerColumns, ", ") + ` FROM ledger ORDER BY serial`
	selectLedger      = prepared(ledgerQuery)
	selectBalances    = prepared(`SELECT creation_id, holder_id, bag, lot, count FROM ledger_balances ORDER BY creation_id, holder_id, bag, lot`)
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

// stock is one kind of goods in one place: what the ledger keeps a balance of.
type stock struct {
	creation wire.ObjectID
	place    core.Place
	lot      wire.LOT
}

func scanCarriedForward(rows *sql.Rows, e *core.LedgerEntry) error {
	e.Reason = "carried forward"
	return rows.Scan(&e.Creation, &e.To.Holder, &e.To.Bag, &e.LOT, &e.Count)
}

// Ledger implements [core.Store]. Before the entries it visits the balances that pruned ones have left,
// as entries from nowhere with the reason "carried forward". All are from one snapshot, so it keeps one
// of the reading connections until it returns. A visit may use the store.
func (s *Store) Ledger(ctx context.Context, visit func(core.LedgerEntry) error) error {
	_, err := read(ctx, s, func(t *txn) (struct{}, error) {
		if err := each(t, scanCarriedForward, visit, selectBalances); err != nil {
			return struct{}{}, err
		}
		return struct{}{}, each(t, scanLedgerRow, func(row ledgerRow) error { return visit(row.LedgerEntry) }, selectLedger)
	})
	return err
}

// each visits a query's records without keeping them.
func each[T any](t *txn, scan scanner[T], visit func(T) error, query statement) error {
	return t.stream(func(rows *sql.Rows) error {
		var record T
		if err := scan(rows, &record); err != nil {
			return err
		}
		return visit(record)
	}, query)
}

// stream visits a query's rows. A visit may not run another query in the transaction.
func (t *txn) stream(visit func(*sql.Rows) error, query statement, args ...any) error {
	rows, err := t.stmt(query).Query(args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if err := visit(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}
