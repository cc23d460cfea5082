package db

import (
	"cmp"
	"database/sql"
	"fmt"
	"maps"
	"slices"
	"strings"

	"brickyard/core"
	"brickyard/net/wire"
)

// The stock queries give a stock, a count that is held and a count that is on the ledger. Go adds them
// up, because a GROUP BY would have SQLite sort the whole ledger in memory.
var (
	selectCreationSpan   = prepared(`SELECT id FROM creations WHERE id >= ? ORDER BY id LIMIT 1 OFFSET ?`)
	selectCreationStocks = stockQueries(`creation_id <> 0 AND creation_id BETWEEN ? AND ?`)

	selectHolderSpan  = prepared(`SELECT id FROM characters WHERE id >= ? ORDER BY id LIMIT 1 OFFSET ?`)
	selectPlainStocks = append(stockQueries(`COALESCE(creation_id, 0) = 0 AND HOLDER BETWEEN ? AND ?`),
		prepared(`SELECT 0, holder_id, bag, lot, count, 0 FROM piles WHERE holder_id BETWEEN ? AND ?`),
		prepared(`SELECT 0, character_id, 0, 0, coins, 0 FROM progress WHERE character_id BETWEEN ? AND ?`))

	selectSharedSlots = prepared(withHolder(`, found.bag, found.slot, found.stacks`, `
		SELECT owner_id AS holder_id, bag, slot, COUNT(*) AS stacks FROM items WHERE owner_id BETWEEN ? AND ?
		GROUP BY owner_id, bag, slot HAVING COUNT(*) > 1`))
)

// stockQueries selects from every table of goods. In the condition, HOLDER is that table's column for one.
func stockQueries(condition string) (queries []statement) {
	for _, source := range []struct{ table, holder, rest string }{
		{"items", "owner_id", "bag, lot, count, 0"},
		{"placed_models", "property_id", "0, lot, 1, 0"},
		{"ledger_balances", "holder_id", "bag, lot, 0, count"},
		{"ledger", "to_holder_id", "to_bag, lot, 0, count"},
		{"ledger", "from_holder_id", "from_bag, lot, 0, -count"},
	} {
		queries = append(queries, prepared(fmt.Sprintf(`SELECT COALESCE(creation_id, 0), %s, %s FROM %s WHERE %s`,
			source.holder, source.rest, source.table, strings.ReplaceAll(condition, "HOLDER", source.holder))))
	}
	return queries
}

// balance is how much of a stock there is, and how much the ledger says.
type balance struct {
	stock
	held, booked int64
}

// balances lists those that are not nothing on both sides, by creation and then place.
func (a *auditor) balances(queries []statement, first, last int64) ([]balance, error) {
	sums := map[stock]balance{}
	add := func(rows *sql.Rows) error {
		var row balance
		if err := rows.Scan(&row.creation, &row.place.Holder, &row.place.Bag, &row.lot, &row.held, &row.booked); err != nil {
			return err
		}
		sum := sums[row.stock]
		row.held, row.booked = row.held+sum.held, row.booked+sum.booked
		if row.place == (core.Place{}) || row.held == 0 && row.booked == 0 {
			delete(sums, row.stock)
		} else {
			sums[row.stock] = row
		}
		return nil
	}
	for _, query := range queries {
		if err := a.stream(add, query, first, last); err != nil {
			return nil, err
		}
	}
	return slices.SortedFunc(maps.Values(sums), func(a, b balance) int {
		return cmp.Or(cmp.Compare(a.creation, b.creation), cmp.Compare(a.place.Holder, b.place.Holder),
			cmp.Compare(a.place.Bag, b.place.Bag), cmp.Compare(a.lot, b.lot))
	}), nil
}

func (a *auditor) creations() error {
	return a.inSpans(selectCreationSpan, func(first, last int64) error {
		list, err := a.balances(selectCreationStocks, first, last)
		for err == nil && len(list) > 0 {
			end := 1
			for end < len(list) && list[end].creation == list[0].creation {
				end++
			}
			err, list = a.creation(list[:end]), list[end:]
		}
		return err
	})
}

// creation judges the balances of one.
func (a *auditor) creation(list []balance) error {
	if len(list) == 1 && list[0].held == 1 && list[0].booked == 1 {
		return nil
	}
	var (
		copies       int64
		held, booked []string
		concerns     = list[0].place.Holder
	)
	for _, b := range list {
		place, err := a.place(b.place)
		if err != nil {
			return err
		}
		if b.held != 0 {
			held = append(held, fmt.Sprintf("%d of LOT %d %s", b.held, b.lot, place))
			copies, concerns = copies+b.held, b.place.Holder
		}
		if b.booked != 0 {
			booked = append(booked, fmt.Sprintf("%d of LOT %d %s", b.booked, b.lot, place))
		}
	}
	kind := Misplaced
	if copies > 1 {
		kind = Doubled
	}
	a.findf(kind, concerns, "creation %d is %s; the ledger says %s", list[0].creation,
		cmp.Or(strings.Join(held, " and "), "nowhere"), cmp.Or(strings.Join(booked, " and "), "nowhere"))
	return nil
}

func (a *auditor) place(p core.Place) (string, error) {
	h, err := a.holder(p.Holder)
	if name := core.StockpileName(p.Bag); name != "" {
		return fmt.Sprintf("in the %s of %v", name, h), err
	}
	if h.onMap.Valid {
		return "on " + h.String(), err
	}
	return fmt.Sprintf("in bag %d of %v", p.Bag, h), err
}

func (a *auditor) holders() error {
	return a.inSpans(selectHolderSpan, func(first, last int64) error {
		list, err := a.balances(selectPlainStocks, first, last)
		if err != nil {
			return err
		}
		for _, b := range list {
			if err := a.plainStock(b); err != nil {
				return err
			}
		}
		return a.stream(a.sharedSlot, selectSharedSlots, first, last)
	})
}

func (a *auditor) plainStock(b balance) error {
	if b.held == b.booked {
		return nil
	}
	if b.lot == core.Coins {
		h, err := a.holder(b.place.Holder)
		if err == nil {
			a.findf(Unbalanced, h.id, "%v has %d coins; the ledger says %d", h, b.held, b.booked)
		}
		return err
	}
	place, err := a.place(b.place)
	if err == nil {
		a.findf(Unbalanced, b.place.Holder, "%d of LOT %d %s; the ledger says %d", b.held, b.lot, place, b.booked)
	}
	return err
}

func (a *auditor) sharedSlot(rows *sql.Rows) error {
	var (
		h            holder
		bag          wire.Bag
		slot, stacks int64
	)
	err := h.scan(rows, &bag, &slot, &stacks)
	if err == nil {
		a.findf(Crowded, h.id, "%d stacks are in slot %d of bag %d of %v", stacks, slot, bag, h)
	}
	return err
}
