package db

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"brickyard/core"
	"brickyard/db/internal/canon"
	"brickyard/net/wire"
)

// listingColumns are those of a property p and its owner o that others may see.
const listingColumns = `p.id, p.map, p.clone, p.owner_id, o.name, p.privacy, p.claimed_at, p.changed_at, p.name, p.description`

var (
	propertyColumns = []string{
		"id", "map", "clone", "owner_id", "privacy", "claimed_at", "changed_at",
		"name", "name_key", "description", "description_key", "timers", "script_state",
	}
	insertProperty   = prepared(insertInto("properties", propertyColumns...))
	upsertProperty   = prepared(upsertInto("properties", propertyColumns[0], propertyColumns[1:]...))
	selectPropertyID = prepared(`SELECT id FROM properties WHERE map = ? AND clone = ?`)
	selectProperty   = prepared(`
		SELECT ` + listingColumns + `, p.timers, p.script_state
		FROM properties p LEFT JOIN characters o ON o.id = p.owner_id WHERE p.id = ?`)

	startEpoch = prepared(`
		INSERT INTO zone_cursors (property_id, epoch, sequence) VALUES (?, 1, 0)
		ON CONFLICT (property_id) DO UPDATE SET epoch = zone_cursors.epoch + 1, sequence = 0
		RETURNING epoch`)

	insertFriend  = prepared(insertInto("property_friends", "property_id", "character_id") + ` ON CONFLICT DO NOTHING`)
	deleteFriend  = prepared(`DELETE FROM property_friends WHERE property_id = ? AND character_id = ?`)
	selectFriends = prepared(`
		SELECT f.property_id, c.id, c.name
		FROM property_friends f JOIN characters c ON c.id = f.character_id
		WHERE f.property_id = ? AND NOT c.deleted ORDER BY c.name_key`)
)

// OpenZone implements [core.Store].
func (s *Store) OpenZone(ctx context.Context, key core.ZoneKey, idIfNew wire.ObjectID) (_ *core.StoredZone, err error) {
	var id wire.ObjectID
	var epoch, turn int64
	seat, write := s.currentSeat(), s.write
	if seat != nil { // the lease keeps two nodes from making one property, so neither need wait for a third
		write = func(ctx context.Context, change func(*txn) error) error { return s.writeWith(ctx, besideAll, change) }
		turn = seat.openings.turn.Add(1)
		defer func() {
			if err != nil && epoch != 0 { // the caller has no epoch to release it by
				seat.openings.noteFailed(key, turn)
			}
		}()
	}
	err = write(ctx, func(t *txn) (err error) {
		if s.IsShared() {
			if err := t.leaseZone(seat, key); err != nil {
				return err
			}
		}
		id, err = one(t, scanValue[wire.ObjectID], selectPropertyID, key.Map, key.Clone)
		if errors.Is(err, core.ErrNotFound) {
			id, err = idIfNew, t.putProperty(insertProperty, core.Property{ID: idIfNew, Key: key})
		}
		if err == nil {
			epoch, err = one(t, scanValue[int64], startEpoch, id)
		}
		if err == nil && seat != nil {
			err = t.noteLeasedEpoch(key, id, epoch, turn)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	// The new epoch shuts out earlier commits, so a large property can be read without holding up the writer.
	return read(ctx, s, func(t *txn) (zone *core.StoredZone, err error) {
		zone = &core.StoredZone{Epoch: epoch}
		if zone.Property, err = one(t, scanProperty, selectProperty, id); err != nil {
			return nil, err
		}
		if zone.Friends, err = all(t, scanFriend, selectFriends, id); err != nil {
			return nil, err
		}
		if zone.Version, err = one(t, scanValue[int64], selectLatestVersion, id); err != nil {
			return nil, err
		}
		if zone.Piles, err = all(t, scanPile, selectPiles, id); err != nil {
			return nil, err
		}
		if zone.House, err = all(t, scanHousePart, selectHouseParts, id); err != nil {
			return nil, err
		}
		zone.Models, err = all(t, scanModel, selectModels, id)
		return zone, err
	})
}

func (t *txn) putProperty(how statement, p core.Property) error {
	timers := make(map[string]int64, len(p.Timers))
	for name, due := range p.Timers {
		timers[name] = due.UnixMilli()
	}
	return t.exec(how, p.ID, p.Key.Map, p.Key.Clone, reference(p.Owner), p.Privacy, millis(p.Claimed), millis(p.Changed),
		p.Name, canon.Key(p.Name), p.Description, canon.Key(p.Description), jsonMap(timers), p.State)
}

// scanListed reads listingColumns and then the rest.
func scanListed(rows *sql.Rows, p *core.Property, rest ...any) error {
	return rows.Scan(append([]any{
		&p.ID, &p.Key.Map, &p.Key.Clone, nullable(&p.Owner), nullable(&p.OwnerName), &p.Privacy,
		timeColumn{&p.Claimed}, timeColumn{&p.Changed}, &p.Name, &p.Description,
	}, rest...)...)
}

func scanProperty(rows *sql.Rows, p *core.Property) error {
	var timers map[string]int64
	err := scanListed(rows, p, jsonColumn{&timers}, &p.State)
	if len(timers) > 0 {
		p.Timers = make(map[string]time.Time, len(timers))
		for name, due := range timers {
			p.Timers[name] = time.UnixMilli(due).UTC()
		}
	}
	return err
}

func scanFriend(rows *sql.Rows, f *core.Friend) error {
	return rows.Scan(&f.Property, &f.Character, &f.Name)
}
