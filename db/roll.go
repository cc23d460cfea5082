package db

import (
	"context"
	"database/sql"
	"slices"
	"strconv"
	"strings"
	"time"

	"brickyard/db/internal/canon"
	"brickyard/net/wire"
)

// RollEntry is a character and its account, as the console lists them.
type RollEntry struct {
	ID          wire.ObjectID
	Name        string
	Account     int64
	AccountName string
	GMLevel     uint8
	Banned      bool
	Coins       int64
	LastLogin   time.Time
}

// RollQuery selects characters.
type RollQuery struct {
	Text          string          // part of the character's or the account's name, in any case; no wildcards
	First         []wire.ObjectID // listed before the others
	Offset, Limit int
}

const rollQuery = `
	SELECT c.id, c.name, a.id, a.name, a.gm_level, a.banned, p.coins, p.last_login_at
	FROM characters c JOIN accounts a ON a.id = c.account_id JOIN progress p ON p.character_id = c.id
	WHERE NOT c.deleted`

var selectRollEntry = prepared(rollQuery + ` AND c.id = ?`)

func scanRollEntry(rows *sql.Rows, e *RollEntry) error {
	return rows.Scan(&e.ID, &e.Name, &e.Account, &e.AccountName, &e.GMLevel, &e.Banned, &e.Coins, timeColumn{&e.LastLogin})
}

// RollEntry finds a character that has not been deleted.
func (s *Store) RollEntry(ctx context.Context, character wire.ObjectID) (RollEntry, error) {
	return read(ctx, s, func(t *txn) (RollEntry, error) {
		entry, err := one(t, scanRollEntry, selectRollEntry, character)
		return entry, about("character", character, err)
	})
}

// Roll lists characters by name.
func (s *Store) Roll(ctx context.Context, q RollQuery) ([]RollEntry, error) {
	// The ids are written out, because there can be more of them than a statement has parameters.
	ids := []string{"0"}
	for _, id := range q.First {
		ids = append(ids, strconv.FormatInt(int64(id), 10))
	}
	among, part := `IN (`+strings.Join(ids, ",")+`)`, canon.Key(q.Text)
	return read(ctx, s, func(t *txn) ([]RollEntry, error) {
		list := func(condition string, limit, offset int) ([]RollEntry, error) {
			rows, err := t.tx.Query(rollQuery+` AND c.id `+condition+` AND (instr(c.name_key, ?) > 0 OR instr(a.name_key, ?) > 0)
				ORDER BY c.name_key LIMIT ? OFFSET ?`, part, part, limit, offset)
			if err != nil {
				return nil, err
			}
			return collect(rows, scanRollEntry)
		}
		first, err := list(among, q.Offset+q.Limit, 0)
		if err != nil {
			return nil, err
		}
		skipped := min(q.Offset, len(first))
		first = first[skipped:]
		others, err := list(`NOT `+among, q.Limit-len(first), q.Offset-skipped)
		return slices.Concat(first, others), err
	})
}
