package db

import (
	"context"
	"database/sql"
	"errors"

	"brickyard/core"
	"brickyard/db/internal/canon"
	"brickyard/net/wire"
)

const (
	// isUsedUp is a condition on a creation c.
	isUsedUp = `
		NOT EXISTS (SELECT 1 FROM items WHERE creation_id = c.id) AND
		NOT EXISTS (SELECT 1 FROM placed_models WHERE creation_id = c.id)`
	// isShelved is a condition on a blueprint b. The origin is spelt out so that its partial index applies.
	isShelved = `b.origin = 'shelved' AND NOT EXISTS (SELECT 1 FROM restored_blueprints WHERE blueprint_id = b.id)`
	// isRaised is a condition on a blueprint b.
	isRaised = `b.origin = '` + string(core.Raised) + `'`

	usedUpModels = `
		FROM creations c JOIN blueprints b ON b.id = c.blueprint_id
		WHERE c.creator_id = ? AND c.blueprint_id IS NOT NULL AND NOT ` + isRaised + ` AND ` + isUsedUp + `
			AND NOT EXISTS (SELECT 1 FROM expired_creations WHERE creation_id = c.id)`
	shelvedBuilds = `SELECT b.id, b.created_at, b.bricks FROM blueprints b WHERE b.creator_id = ? AND ` + isShelved
	rescueCopies  = `SELECT id, rescued_at, bricks FROM rescues WHERE character_id = ?`
)

var (
	// The inner query picks the ids, so that no blueprint's data goes through the sorter.
	selectUsedUpModels = prepared(`
		SELECT ` + creationColumns + `
		FROM (SELECT c.id AS creation_id ` + usedUpModels + ` ORDER BY b.created_at DESC NULLS LAST, c.id DESC LIMIT ?) holder ` + creationJoins)
	selectShelvedBuilds = prepared(shelvedBuilds + ` ORDER BY b.created_at DESC NULLS LAST, b.id DESC LIMIT ?`)
	selectRescueCopies  = prepared(rescueCopies + ` ORDER BY rescued_at DESC NULLS LAST, id DESC LIMIT ?`)

	selectUsedUpModel  = prepared(`SELECT ` + creationColumns + usedUpModels + ` AND c.id = ?`)
	selectShelvedBuild = prepared(shelvedBuilds + ` AND b.id = ?`)
	selectRescueCopy   = prepared(rescueCopies + ` AND id = ?`)
	selectRescueData   = prepared(`SELECT data FROM rescues WHERE id = ?`)

	markRestored = prepared(`
		INSERT INTO restored_blueprints (blueprint_id)
		SELECT b.id FROM blueprints b WHERE b.creator_id = ? AND b.id = ? AND ` + isShelved)
	deleteRescue = prepared(`DELETE FROM rescues WHERE character_id = ? AND id = ?`)
)

// workSources says how each kind of lost work is read.
var workSources = []struct {
	list, byID statement
	scan       scanner[core.Work]
}{
	{selectUsedUpModels, selectUsedUpModel, scanUsedUpModel},
	{selectShelvedBuilds, selectShelvedBuild, scanBuild(core.ShelvedBuild)},
	{selectRescueCopies, selectRescueCopy, scanBuild(core.RescueCopy)},
}

func scanUsedUpModel(rows *sql.Rows, w *core.Work) error {
	c, err := scanWithCreation(rows)
	if err == nil {
		*w = core.Work{ID: c.ID, Kind: core.UsedUpModel, At: c.Blueprint.Created, Bricks: c.Blueprint.Bricks, Creation: c}
	}
	return err
}

func scanBuild(kind core.WorkKind) scanner[core.Work] {
	return func(rows *sql.Rows, w *core.Work) error {
		w.Kind = kind
		return rows.Scan(&w.ID, timeColumn{&w.At}, &w.Bricks)
	}
}

func (t *txn) restoreWork(r core.RestoredWork) error {
	if err := t.exec(markRestored, r.Character, r.ID); err != nil {
		return err
	}
	return t.exec(deleteRescue, r.Character, r.ID)
}

// LostWork implements [core.Past].
func (s *Store) LostWork(ctx context.Context, character wire.ObjectID, limit int) ([]core.Work, error) {
	return read(ctx, s, func(t *txn) ([]core.Work, error) {
		var list []core.Work
		for _, source := range workSources {
			some, err := all(t, source.scan, source.list, character, max(limit, 0))
			if err != nil {
				return nil, err
			}
			list = append(list, some...)
		}
		return canon.LatestWork(list, limit), nil
	})
}

// ReadLostWork implements [core.Past].
func (s *Store) ReadLostWork(ctx context.Context, character, id wire.ObjectID) (core.Work, []byte, error) {
	var work core.Work
	data, err := read(ctx, s, func(t *txn) (_ []byte, err error) {
		if work, err = t.lostWork(character, id); err != nil {
			return nil, err
		}
		switch work.Kind {
		case core.UsedUpModel:
			return one(t, scanBlueprintData, selectBlueprintData, work.Creation.Blueprint.ID)
		case core.ShelvedBuild:
			return one(t, scanBlueprintData, selectBlueprintData, id)
		default:
			return one(t, scanValue[[]byte], selectRescueData, id)
		}
	})
	if err != nil {
		return core.Work{}, nil, about("lost work", id, err)
	}
	return work, data, nil
}

func (t *txn) lostWork(character, id wire.ObjectID) (core.Work, error) {
	for _, source := range workSources {
		if work, err := one(t, source.scan, source.byID, character, id); !errors.Is(err, core.ErrNotFound) {
			return work, err
		}
	}
	return core.Work{}, core.ErrNotFound
}
