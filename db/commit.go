package db

import (
	"context"
	"database/sql"
	"fmt"
	"slices"

	"brickyard/core"
	"brickyard/net/wire"
)

// cursorsAtOnce is how many cursors one query reads, to spare round trips to PostgreSQL.
const cursorsAtOnce = 32

var (
	cursorQuery   = `SELECT property_id, epoch, sequence FROM zone_cursors WHERE property_id IN (` + placeholders(cursorsAtOnce) + `)`
	selectCursors = prepared(cursorQuery)
	// The lock is the fence: an epoch cannot end between a commit's look at it and the commit's end.
	lockCursors    = preparedOnPostgres(cursorQuery + ` ORDER BY property_id FOR NO KEY UPDATE`)
	updateSequence = prepared(`UPDATE zone_cursors SET sequence = ? WHERE property_id = ?`)
)

// cursor is how far a zone's commits have been stored.
type cursor struct {
	zone            wire.ObjectID
	epoch, sequence int64
	moved           bool
}

// Commit implements [core.Store].
func (s *Store) Commit(ctx context.Context, batch []*core.Commit) error {
	query, locks := selectCursors, besideAll
	if s.IsShared() {
		query = lockCursors
		if slices.ContainsFunc(batch, changesAnAccount) {
			locks = commitInTurn
		}
	}
	err := s.writeWith(ctx, locks, func(t *txn) error {
		cursors, err := t.cursors(query, batch)
		if err != nil {
			return err
		}
		for _, commit := range batch {
			if err := t.commit(cursors[commit.Zone], commit); err != nil {
				return err
			}
		}
		for zone, at := range cursors {
			if !at.moved {
				continue
			}
			if err := t.exec(updateSequence, at.sequence, zone); err != nil {
				return err
			}
		}
		return nil
	})
	if err == nil {
		s.noteStored(batch)
	}
	return err
}

// changesAnAccount tells a commit that must not run beside a login, whose session would outlast the ban.
func changesAnAccount(c *core.Commit) bool {
	return slices.ContainsFunc(c.Rows, func(row core.Row) bool {
		_, is := row.(core.BannedAccount)
		return is
	})
}

// cursors goes by rising id, so that two batches cannot each lock one that the other waits for.
func (t *txn) cursors(query statement, batch []*core.Commit) (map[wire.ObjectID]*cursor, error) {
	ids := make([]wire.ObjectID, len(batch))
	for i, commit := range batch {
		ids[i] = commit.Zone
	}
	slices.Sort(ids)
	cursors := map[wire.ObjectID]*cursor{}
	for some := range slices.Chunk(slices.Compact(ids), cursorsAtOnce) {
		zones := make([]any, cursorsAtOnce) // the rest are NULL
		for i, id := range some {
			zones[i] = id
		}
		found, err := all(t, scanCursor, query, zones...)
		if err != nil {
			return nil, err
		}
		for _, at := range found {
			cursors[at.zone] = &at
		}
	}
	return cursors, nil
}

func scanCursor(rows *sql.Rows, at *cursor) error {
	return rows.Scan(&at.zone, &at.epoch, &at.sequence)
}

func (t *txn) commit(at *cursor, c *core.Commit) error {
	switch {
	case at == nil:
		return rejectf("zone %d has never been opened", c.Zone)
	case c.Epoch != at.epoch:
		return rejectf("zone %d is in epoch %d, not %d", c.Zone, at.epoch, c.Epoch)
	case c.Sequence < 1 || c.Sequence > at.sequence+1:
		return rejectf("commit %d of zone %d does not follow %d", c.Sequence, c.Zone, at.sequence)
	case c.Sequence <= at.sequence:
		return nil
	}
	at.sequence, at.moved = c.Sequence, true
	if err := t.applyAll(c.Rows); err != nil {
		return fmt.Errorf("commit %d of zone %d: %w", c.Sequence, c.Zone, err)
	}
	return nil
}

func (t *txn) applyAll(rows []core.Row) error {
	for i, row := range rows {
		if err := t.apply(row); err != nil {
			return fmt.Errorf("row %d, a %T: %w", i+1, row, err)
		}
	}
	return nil
}

func (t *txn) apply(row core.Row) error {
	switch row := row.(type) {
	case core.Progress:
		return t.putProgress(row)
	case core.Item:
		return t.putItem(row)
	case core.RemovedItem:
		return t.exec(deleteItem, row.ID)
	case core.Creation:
		return t.putCreation(row)
	case core.NewBlueprint:
		return t.addBlueprint(row)
	case core.Property:
		return t.putProperty(upsertProperty, row)
	case core.Friend:
		return t.exec(insertFriend, row.Property, row.Character)
	case core.RemovedFriend:
		return t.exec(deleteFriend, row.Property, row.Character)
	case core.Model:
		return t.putModel(row)
	case core.RemovedModel:
		return t.exec(deleteModel, row.ID)
	case core.Pile:
		return t.putPile(row)
	case core.HousePart:
		return t.putHousePart(row)
	case core.Version:
		return t.addVersion(row)
	case core.PastModel:
		return t.addPastModel(row)
	case core.RestoredWork:
		return t.restoreWork(row)
	case core.Autosave:
		return t.putAutosave(row)
	case core.Rescue:
		return t.putRescue(row)
	case core.LedgerEntry:
		return t.addLedgerEntry(row)
	case core.Post:
		return t.putPost(row)
	case core.HandledPost:
		return t.execOr(rejectf("post %d has been handled before", row.ID), deletePost, row.ID)
	case core.BannedAccount:
		if err := t.endSessionsAfter(row.ID, core.AccountChange{Banned: new(!row.Lifted)}); err != nil {
			return err
		}
		return t.execOr(rejectf("there is no account %d", row.ID), updateAccount, nil, nil, !row.Lifted, row.ID)
	default:
		return rejectf("%T is not a row that can be stored", row)
	}
}
