package db

import (
	"context"
	"database/sql"
	"errors"

	"brickyard/core"
	"brickyard/db/internal/canon"
	"brickyard/net/wire"
)

// Onlooker is who looks at properties. The zero value sees the public ones.
type Onlooker struct {
	Account int64 // adds those of its characters, and those open to friends that name one of them
	SeesAll bool
}

// SeenProperty is a claimed property as an onlooker finds it. It has no state and no timers,
// and its latest version counts as a change.
type SeenProperty struct {
	core.Property
	Own          bool // its owner is a character of the onlooker's account
	OwnerDeleted bool
	Version      int64
}

// PropertySearch narrows down what an onlooker sees.
type PropertySearch struct {
	Text          string // a part of the name, the description or the owner's name
	Own, Public   bool
	Offset, Limit int
}

// seenProperties takes the account, whether all are seen, and the account twice more.
const seenProperties = `
	SELECT ` + listingColumns + `, o.account_id = ? AND NOT o.deleted, o.deleted, COALESCE(v.number, 0),
		CASE WHEN v.happened_at > COALESCE(p.changed_at, 0) THEN v.happened_at ELSE p.changed_at END AS latest_change
	FROM properties p JOIN characters o ON o.id = p.owner_id
	LEFT JOIN versions v ON v.property_id = p.id AND v.number = (SELECT MAX(number) FROM versions WHERE property_id = p.id)
	WHERE (? OR NOT o.deleted AND (p.privacy = 2 OR o.account_id = ? OR p.privacy = 1 AND EXISTS (
		SELECT 1 FROM property_friends f JOIN characters c ON c.id = f.character_id
		WHERE f.property_id = p.id AND c.account_id = ? AND NOT c.deleted)))`

var (
	selectSeenProperty = prepared(seenProperties + ` AND p.id = ?`)
	selectPropertySize = prepared(`
		SELECT COUNT(*), COALESCE(SUM(b.bricks), 0) FROM placed_models holder ` + creationJoins + ` WHERE holder.property_id = ?`)
	selectVersionsBefore = prepared(`
		SELECT v.property_id, v.number, v.happened_at, v.actor_id, c.name, v.action, v.placed, v.removed, v.models
		FROM versions v LEFT JOIN characters c ON c.id = v.actor_id
		WHERE v.property_id = ? AND v.number < ? ORDER BY v.number DESC LIMIT ?`)
)

func (o Onlooker) arguments(more ...any) []any {
	return append([]any{o.Account, o.SeesAll, o.Account, o.Account}, more...)
}

func scanSeenProperty(rows *sql.Rows, p *SeenProperty) error {
	return scanListed(rows, &p.Property, &p.Own, &p.OwnerDeleted, &p.Version, timeColumn{&p.Changed})
}

// SeeProperty gives [core.ErrNotFound] also for one that the onlooker may not see.
func (s *Store) SeeProperty(ctx context.Context, who Onlooker, id wire.ObjectID) (SeenProperty, error) {
	return read(ctx, s, func(t *txn) (SeenProperty, error) {
		property, err := one(t, scanSeenProperty, selectSeenProperty, who.arguments(id)...)
		return property, about("property", id, err)
	})
}

// SeeProperties lists those that the onlooker may see, the latest changed first.
func (s *Store) SeeProperties(ctx context.Context, who Onlooker, search PropertySearch) ([]SeenProperty, error) {
	text, args := seenProperties, who.arguments()
	add := func(clause string, values ...any) {
		text += " " + clause
		args = append(args, values...)
	}
	if search.Own {
		add(`AND o.account_id = ? AND NOT o.deleted`, who.Account)
	}
	if search.Public {
		add(`AND p.privacy = ? AND NOT o.deleted`, core.Public)
	}
	if part := canon.Key(search.Text); part != "" {
		add(`AND (instr(p.name_key, ?) > 0 OR instr(p.description_key, ?) > 0 OR instr(o.name_key, ?) > 0)`, part, part, part)
	}
	add(`ORDER BY latest_change DESC NULLS LAST, p.id LIMIT ? OFFSET ?`, max(search.Limit, 0), max(search.Offset, 0))
	rows, err := s.readers.db.QueryContext(ctx, text, args...)
	if err != nil {
		return nil, err
	}
	return collect(rows, scanSeenProperty)
}

// PropertySize is how much stands on a property. The bricks are those of brick-built models.
type PropertySize struct{ Models, Bricks int }

// PropertySize counts what stands now.
func (s *Store) PropertySize(ctx context.Context, property wire.ObjectID) (PropertySize, error) {
	return read(ctx, s, func(t *txn) (PropertySize, error) {
		return one(t, func(rows *sql.Rows, size *PropertySize) error { return rows.Scan(&size.Models, &size.Bricks) }, selectPropertySize, property)
	})
}

// VersionsBefore lists up to limit of a property's versions with a lower number, newest first.
// It also gives the oldest version that can still be seen.
func (s *Store) VersionsBefore(ctx context.Context, property wire.ObjectID, before int64, limit int) (_ []core.Version, oldest int64, _ error) {
	versions, err := read(ctx, s, func(t *txn) (_ []core.Version, err error) {
		if oldest, err = one(t, scanValue[int64], selectOldestVersion, property); err != nil {
			return nil, about("property", property, err)
		}
		return all(t, scanVersion, selectVersionsBefore, property, before, max(limit, 0))
	})
	if oldest == 1 {
		oldest = 0
	}
	return versions, oldest, err
}

// NoVersion is no version at all. To [Store.Changes] it means "from nothing" and "until now".
const NoVersion = -1

// SeenModel is a model without its bricks, with the names that go with it.
type SeenModel struct {
	ID        wire.ObjectID
	LOT       wire.LOT
	Position  wire.Vec3
	Rotation  wire.Quat
	Name      string
	Blueprint wire.ObjectID // 0 for a premade model
	Bricks    int
	Min, Max  wire.Vec3 // the box around the bricks, from the model's origin
	House     bool

	// The builder of a premade model is whoever placed it.
	Builder     wire.ObjectID
	BuilderName string
}

// Changes lead from what stood at one version to what stood at another. A model that moved is in both lists.
type Changes struct {
	Version int64 // the one they lead to
	Whole   bool  // they lead from nothing
	Added   []SeenModel
	Removed []wire.ObjectID
}

// These take a property, a version at which a model stood, and one at which it did not.
const (
	placedBetween = ` WHERE holder.property_id = ? AND holder.since_version <= ? AND holder.since_version > ?`
	pastBetween   = ` WHERE holder.property_id = ? AND holder.since_version <= ? AND holder.until_version > ?
		AND (holder.since_version > ? OR holder.until_version <= ?)`
)

var (
	selectSeenPlaced = prepared(seenModelQuery("placed_models") + placedBetween)
	selectSeenPast   = prepared(seenModelQuery("past_models") + pastBetween)
	selectPlacedIDs  = prepared(`SELECT holder.id FROM placed_models holder` + placedBetween)
	selectPastIDs    = prepared(`SELECT holder.id FROM past_models holder` + pastBetween)

	selectSeenModel     = prepared(seenModelQuery("placed_models") + ` WHERE holder.property_id = ? AND holder.id = ?`)
	selectSeenPastModel = prepared(seenModelQuery("past_models") + ` WHERE holder.property_id = ? AND holder.id = ? LIMIT 1`)

	selectStandingBlueprint = prepared(blueprintOn("placed_models"))
	selectPastBlueprint     = prepared(blueprintOn("past_models"))
)

func seenModelQuery(table string) string {
	return `
		SELECT holder.id, holder.lot, holder.position_x, holder.position_y, holder.position_z,
			holder.rotation_x, holder.rotation_y, holder.rotation_z, holder.rotation_w, c.name, c.blueprint_id, b.bricks,
			b.min_x, b.min_y, b.min_z, b.max_x, b.max_y, b.max_z, b.origin = '` + string(core.Raised) + `',
			builder.id, builder.name
		FROM ` + table + ` holder ` + creationJoins + `
		LEFT JOIN characters builder ON builder.id = COALESCE(b.creator_id, holder.placer_id)`
}

// blueprintOn goes by the creation, not through all that the property has: "+ 0" keeps the planner from its index.
func blueprintOn(table string) string {
	return `
		SELECT b.data_crc32c, b.data FROM blueprints b WHERE b.id = ? AND EXISTS (
			SELECT 1 FROM creations c JOIN ` + table + ` holder ON holder.creation_id = c.id
			WHERE c.blueprint_id = b.id AND holder.property_id + 0 = ?)`
}

func scanSeenModel(rows *sql.Rows, m *SeenModel) error {
	p, r := &m.Position, &m.Rotation
	return rows.Scan(&m.ID, &m.LOT, floatColumn{&p.X}, floatColumn{&p.Y}, floatColumn{&p.Z},
		floatColumn{&r.X}, floatColumn{&r.Y}, floatColumn{&r.Z}, floatColumn{&r.W},
		nullable(&m.Name), nullable(&m.Blueprint), nullable(&m.Bricks),
		floatColumn{&m.Min.X}, floatColumn{&m.Min.Y}, floatColumn{&m.Min.Z},
		floatColumn{&m.Max.X}, floatColumn{&m.Max.Y}, floatColumn{&m.Max.Z}, nullable(&m.House),
		nullable(&m.Builder), nullable(&m.BuilderName))
}

// Changes compares two versions of a property, in either order. If from is not kept, they lead from nothing.
// If to is not kept, that is [core.ErrNotFound].
func (s *Store) Changes(ctx context.Context, property wire.ObjectID, from, to int64) (Changes, error) {
	return read(ctx, s, func(t *txn) (changes Changes, err error) {
		if to == NoVersion {
			to, err = one(t, scanValue[int64], selectLatestVersion, property)
		} else {
			err = about("version", to, t.needVersion(property, to))
		}
		if changes.Version = to; err != nil || from == to {
			return changes, err
		}
		if err = t.needVersion(property, from); errors.Is(err, core.ErrNotFound) {
			from, changes.Whole = NoVersion, true
		} else if err != nil {
			return changes, err
		}
		changes.Added, err = onlyAt(t, scanSeenModel, selectSeenPlaced, selectSeenPast, property, to, from)
		if err == nil && !changes.Whole {
			changes.Removed, err = onlyAt(t, scanValue[wire.ObjectID], selectPlacedIDs, selectPastIDs, property, from, to)
		}
		return changes, err
	})
}

// onlyAt lists what stood at one version and not at the other.
func onlyAt[T any](t *txn, scan scanner[T], placed, past statement, property wire.ObjectID, at, other int64) ([]T, error) {
	gone, err := all(t, scan, past, property, at, at, other, other)
	if err != nil || at < other {
		return gone, err
	}
	standing, err := all(t, scan, placed, property, at, other)
	return append(standing, gone...), err
}

// SeeModel finds a model that stands on a property or, with past, one that has stood there.
func (s *Store) SeeModel(ctx context.Context, property, id wire.ObjectID, past bool) (SeenModel, error) {
	return read(ctx, s, func(t *txn) (SeenModel, error) {
		model, err := one(t, scanSeenModel, selectSeenModel, property, id)
		if past && errors.Is(err, core.ErrNotFound) {
			model, err = one(t, scanSeenModel, selectSeenPastModel, property, id)
		}
		return model, about("model", id, err)
	})
}

// BlueprintsOn reads blueprints that stand on a property or, with past, that have stood there. It gives the sd0 of
// each in turn, or nil for one that is not there or is damaged, and stops early once it has read enough bytes.
func (s *Store) BlueprintsOn(ctx context.Context, property wire.ObjectID, ids []wire.ObjectID, past bool, enough int) ([][]byte, error) {
	return read(ctx, s, func(t *txn) (found [][]byte, _ error) {
		for _, id := range ids {
			data, err := one(t, scanBlueprintData, selectStandingBlueprint, id, property)
			if past && errors.Is(err, core.ErrNotFound) {
				data, err = one(t, scanBlueprintData, selectPastBlueprint, id, property)
			}
			if err != nil && !errors.Is(err, core.ErrNotFound) && !errors.Is(err, core.ErrDamaged) {
				return nil, err
			}
			found = append(found, data)
			if enough -= len(data); enough <= 0 {
				break
			}
		}
		return found, nil
	})
}
