package db

import (
	"cmp"
	"context"
	"database/sql"
	"math"
	"slices"
	"time"

	"brickyard/core"
	"brickyard/net/wire"
)

var _ core.Past = (*Store)(nil)

var (
	insertVersion  = prepared(insertInto("versions", "property_id", "number", "happened_at", "actor_id", "action", "placed", "removed", "models"))
	selectVersions = prepared(`
		SELECT v.property_id, v.number, v.happened_at, v.actor_id, c.name, v.action, v.placed, v.removed, v.models
		FROM versions v LEFT JOIN characters c ON c.id = v.actor_id
		WHERE v.property_id = ? AND (v.happened_at <= ? OR v.happened_at IS NULL) ORDER BY v.number DESC LIMIT ?`)
	selectLatestVersion = prepared(`SELECT COALESCE(MAX(number), 0) FROM versions WHERE property_id = ?`)
	selectOldestVersion = prepared(`
		SELECT COALESCE((SELECT MIN(number) FROM versions WHERE property_id = p.id), 0) FROM properties p WHERE p.id = ?`)

	insertPastModel = prepared(insertInto("past_models", append([]string{"id", "until_version"}, modelColumns...)...))

	selectModelsSince = prepared(modelQuery("placed_models") + ` AND holder.since_version <= ?`)
	selectPastModels  = prepared(modelQuery("past_models") + ` AND holder.since_version <= ? AND holder.until_version > ?`)
)

func (t *txn) addVersion(v core.Version) error {
	return t.exec(insertVersion, v.Property, v.Number, millis(v.At), v.Actor, v.Action, v.Placed, v.Removed, v.Models)
}

func (t *txn) addPastModel(m core.PastModel) error {
	if m.Until <= m.Since {
		return nil // it came and went within one version
	}
	return t.exec(insertPastModel, append([]any{m.ID, m.Until}, modelValues(m.Model)...)...)
}

// Versions implements [core.Past].
func (s *Store) Versions(ctx context.Context, property wire.ObjectID, until time.Time, limit int) ([]core.Version, error) {
	latest := int64(math.MaxInt64)
	if !until.IsZero() {
		latest = until.UnixMilli()
	}
	return read(ctx, s, func(t *txn) ([]core.Version, error) {
		return all(t, scanVersion, selectVersions, property, latest, max(limit, 0))
	})
}

func scanVersion(rows *sql.Rows, v *core.Version) error {
	return rows.Scan(&v.Property, &v.Number, timeColumn{&v.At}, &v.Actor, nullable(&v.ActorName), &v.Action, &v.Placed, &v.Removed, &v.Models)
}

// ModelsAt implements [core.Past].
func (s *Store) ModelsAt(ctx context.Context, property wire.ObjectID, version int64) ([]core.Model, error) {
	models, err := read(ctx, s, func(t *txn) ([]core.Model, error) {
		if err := t.needVersion(property, version); err != nil {
			return nil, about("version", version, err)
		}
		standing, err := all(t, scanModel, selectModelsSince, property, version)
		if err != nil {
			return nil, err
		}
		gone, err := all(t, scanModel, selectPastModels, property, version, version)
		return append(standing, gone...), err
	})
	slices.SortFunc(models, func(a, b core.Model) int { return cmp.Compare(a.ID, b.ID) })
	return models, about("property", property, err)
}

func (t *txn) needVersion(property wire.ObjectID, version int64) error {
	oldest, err := one(t, scanValue[int64], selectOldestVersion, property)
	if err != nil {
		return err
	}
	latest, err := one(t, scanValue[int64], selectLatestVersion, property)
	if oldest == 1 {
		oldest = 0
	}
	if err == nil && (version < oldest || version > latest) {
		return core.ErrNotFound
	}
	return err
}
