package db

import (
	"context"
	"database/sql"
	"strings"

	"brickyard/core"
	"brickyard/net/wire"
)

// LedgerLine is a ledger entry with the names of what it refers to. A name that is not known is empty.
type LedgerLine struct {
	Serial int64
	core.LedgerEntry
	ActorName, CreationName string
	FromName, ToName        string // of characters
}

// latestEntries repeats the condition of its partial index, so that the index applies.
func latestEntries(holder string) string {
	return `SELECT serial FROM (
		SELECT serial FROM ledger WHERE ` + holder + ` = ? AND ` + holder + ` <> 0 AND ` + holder + ` <> property_id AND serial < ?
		ORDER BY serial DESC LIMIT ?) latest`
}

var selectLedgerPage = prepared(`
	SELECT l.serial, l.` + strings.Join(ledgerColumns, ", l.") + `, actor.name, c.name, giver.name, taker.name
	FROM ledger l
	LEFT JOIN characters actor ON actor.id = l.actor_id
	LEFT JOIN creations c ON c.id = l.creation_id
	LEFT JOIN characters giver ON giver.id = l.from_holder_id
	LEFT JOIN characters taker ON taker.id = l.to_holder_id
	WHERE l.serial IN (` + latestEntries("from_holder_id") + ` UNION ` + latestEntries("to_holder_id") + `)
	ORDER BY l.serial DESC LIMIT ?`)

func scanLedgerLine(rows *sql.Rows, l *LedgerLine) error {
	return rows.Scan(&l.Serial, timeColumn{&l.At}, &l.Zone, &l.Actor, &l.Action, &l.Reason, &l.LOT, &l.Count, &l.Creation,
		&l.From.Holder, &l.From.Bag, &l.To.Holder, &l.To.Bag,
		nullable(&l.ActorName), nullable(&l.CreationName), nullable(&l.FromName), nullable(&l.ToName))
}

// LedgerPage lists what came to a character or left them, newest first, from just before a serial.
func (s *Store) LedgerPage(ctx context.Context, character wire.ObjectID, before int64, limit int) ([]LedgerLine, error) {
	return readAll(ctx, s, scanLedgerLine, selectLedgerPage, character, before, limit, character, before, limit, limit)
}
