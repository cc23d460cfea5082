package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"brickyard/core"
	"brickyard/net/wire"
)

var (
	selectCursor   = prepared(`SELECT epoch, sequence FROM zone_cursors WHERE property_id = ?`)
	updateSequence = prepared(`UPDATE zone_cursors SET sequence = ? WHERE property_id = ?`)
)

// cursor is how far a zone's commits have been stored.
type cursor struct {
	epoch, sequence int64
	moved           bool
}

// Commit implements [core.Store].
func (s *Store) Commit(ctx context.Context, batch []*core.Commit) error {
	return s.write(ctx, func(t *txn) error {
		cursors := map[wire.ObjectID]*cursor{}
		for _, commit := range batch {
			if cursors[commit.Zone] == nil {
				at, err := t.cursor(commit.Zone)
				if err != nil {
					return err
				}
				cursors[commit.Zone] = at
			}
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
}

func (t *txn) cursor(zone wire.ObjectID) (*cursor, error) {
	at := &cursor{}
	err := t.stmt(selectCursor).QueryRow(zone).Scan(&at.epoch, &at.sequence)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, rejectf("zone %d has never been opened", zone)
	}
	return at, err
}

func (t *txn) commit(at *cursor, c *core.Commit) error {
	switch {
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
		return t.execOr(rejectf("there is no account %d", row.ID), updateAccount, nil, nil, true, row.ID)
	default:
		return rejectf("%T is not a row that can be stored", row)
	}
}
