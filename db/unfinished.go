package db

import (
	"context"
	"database/sql"
	"errors"

	"brickyard/core"
	"brickyard/net/wire"
)

// Autosaves and rescue copies are builds that have not become creations.
var (
	upsertAutosave = prepared(upsertInto("autosaves", "character_id", "saved_at", "data"))
	deleteAutosave = prepared(`DELETE FROM autosaves WHERE character_id = ?`)
	selectAutosave = prepared(`SELECT saved_at, data FROM autosaves WHERE character_id = ?`)

	upsertRescue = prepared(upsertInto("rescues", "id", "character_id", "rescued_at", "origin", "reason", "bricks", "data"))
	pruneRescues = prepared(`
		DELETE FROM rescues WHERE character_id = ? AND origin = ? AND serial <= (
			SELECT serial FROM rescues WHERE character_id = ? AND origin = ? ORDER BY serial DESC LIMIT 1 OFFSET ?)`)
	selectRescues = prepared(`
		SELECT id, character_id, rescued_at, origin, reason, bricks, data
		FROM rescues WHERE character_id = ? ORDER BY serial DESC`)
	countPostsAlike = prepared(`SELECT COUNT(*) FROM posts WHERE target_id = ? AND name = ? AND data = ?`)
)

func (t *txn) putAutosave(a core.Autosave) error {
	if len(a.Data) == 0 {
		return t.exec(deleteAutosave, a.Character)
	}
	return t.exec(upsertAutosave, a.Character, millis(a.Saved), a.Data)
}

func (t *txn) autosave(character wire.ObjectID) (core.Autosave, error) {
	a := core.Autosave{Character: character}
	err := t.stmt(selectAutosave).QueryRow(character).Scan(timeColumn{&a.Saved}, &a.Data)
	if errors.Is(err, sql.ErrNoRows) {
		return a, nil
	}
	return a, err
}

func (t *txn) putRescue(r core.Rescue) error {
	if err := t.exec(upsertRescue, r.ID, r.Character, millis(r.At), r.Origin, r.Why, r.Bricks, blob(r.Data)); err != nil {
		return err
	}
	return t.exec(pruneRescues, r.Character, r.Origin, r.Character, r.Origin, core.KeptRescues)
}

// AddRescue implements [core.Store].
func (s *Store) AddRescue(ctx context.Context, rescue core.Rescue, notice core.Post) error {
	return s.write(ctx, func(t *txn) error {
		if s.IsShared() {
			if isFirst, err := t.takeReceipt(rescue.ID); err != nil || !isFirst {
				return err
			}
		}
		waiting, err := one(t, scanValue[int], countPostsAlike, notice.Target, notice.Name, notice.Data)
		if err == nil && waiting == 0 {
			err = t.putPost(notice)
		}
		if err != nil {
			return err
		}
		return t.putRescue(rescue)
	})
}

// Rescues implements [core.Store].
func (s *Store) Rescues(ctx context.Context, character wire.ObjectID) ([]core.Rescue, error) {
	return read(ctx, s, func(t *txn) ([]core.Rescue, error) { return all(t, scanRescue, selectRescues, character) })
}

func scanRescue(rows *sql.Rows, r *core.Rescue) error {
	return rows.Scan(&r.ID, &r.Character, timeColumn{&r.At}, &r.Origin, &r.Why, &r.Bricks, &r.Data)
}
