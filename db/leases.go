package db

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"brickyard/core"
	"brickyard/net/wire"
)

const (
	// keptFor is how long a zone is kept for the node that somebody was sent to.
	keptFor = time.Minute
	// placingLock has zones placed one at a time, so that each placing counts the one before.
	placingLock int64 = 0x4272_6963_6b80

	// leaseStands says that the zone of the lease l is open, or is still kept for a node that can take it.
	leaseStands = `(l.kept_until IS NULL OR (l.kept_until > ` + clockNow + `
		AND EXISTS (SELECT FROM nodes n WHERE n.id = l.node_id AND ` + nodeWelcomes + `)))`
	standingLease = ` FROM zone_leases l JOIN nodes n ON n.id = l.node_id WHERE ` + leaseStands
)

// leaseZone takes a zone's lease for the store's node. A store that is no node's only makes sure that nobody has it.
func (t *txn) leaseZone(seat *Seat, key core.ZoneKey) error {
	var self int64
	if seat != nil {
		self = seat.ID()
		// The lock keeps a reaper waiting until it can see this lease.
		if err := t.tx.QueryRow(`SELECT id FROM nodes WHERE id = ? FOR KEY SHARE`, self).Scan(&self); errors.Is(err, sql.ErrNoRows) {
			return core.ErrNoLease
		} else if err != nil {
			return err
		}
	}
	for {
		held := &core.HeldElsewhere{Where: key}
		err := t.tx.QueryRow(`SELECT `+nodeColumns+standingLease+` AND l.map = ? AND l.clone = ? AND n.id <> ?`, key.Map, key.Clone, self).
			Scan(&held.Node.ID, &held.Node.Name, &held.Node.Host, &held.Node.Port)
		switch {
		case err == nil:
			return held
		case !errors.Is(err, sql.ErrNoRows):
			return err
		case seat == nil:
			return nil
		}
		err = t.tx.QueryRow(`
			INSERT INTO zone_leases AS l (map, clone, node_id) VALUES (?, ?, ?)
			ON CONFLICT (map, clone) DO UPDATE SET node_id = excluded.node_id, kept_until = NULL
			WHERE l.node_id = excluded.node_id OR NOT `+leaseStands+` RETURNING node_id`, key.Map, key.Clone, self).Scan(&self)
		if !errors.Is(err, sql.ErrNoRows) {
			return err
		}
	}
}

func (t *txn) noteLeasedEpoch(key core.ZoneKey, property wire.ObjectID, epoch, turn int64) error {
	_, err := t.tx.Exec(`UPDATE zone_leases SET property_id = ?, epoch = ?, turn = ? WHERE map = ? AND clone = ?`,
		property, epoch, turn, key.Map, key.Clone)
	return err
}

// Place gives the node that has a zone, after keeping it for the least loaded one if none has.
// It is not ready while that node, or every node, is draining or late with its renewal.
func (s *Seat) Place(ctx context.Context, key core.ZoneKey) (node core.Node, ready bool, err error) {
	const holder = `SELECT ` + nodeColumns + `, ` + nodeWelcomes + standingLease + ` AND l.map = $1 AND l.clone = $2`
	found := false
	scan := func(row pgx.Row) error {
		err := row.Scan(&node.ID, &node.Name, &node.Host, &node.Port, &ready)
		if found = err == nil; errors.Is(err, pgx.ErrNoRows) {
			return nil
		}
		return err
	}
	// A node that is alone has nothing to write down.
	err = scan(s.work.QueryRow(ctx, holder+`
		UNION ALL SELECT `+nodeColumns+`, `+nodeWelcomes+` FROM nodes n WHERE NOT EXISTS (SELECT FROM nodes WHERE id <> n.id) LIMIT 1`,
		key.Map, key.Clone))
	if found || err != nil {
		return node, ready, err
	}
	batch := &pgx.Batch{}
	batch.Queue(`SELECT pg_advisory_xact_lock($1)`, placingLock)
	batch.Queue(`
		INSERT INTO zone_leases AS l (map, clone, node_id, kept_until)
		SELECT $1, $2, n.id, `+clockNow+` + $3 FROM nodes n WHERE `+nodeWelcomes+` ORDER BY
			(SELECT count(*) FROM character_leases WHERE node_id = n.id AND playing) +
			(SELECT count(*) FROM zone_leases WHERE node_id = n.id AND kept_until > `+clockNow+`),
			(SELECT count(*) FROM zone_leases WHERE node_id = n.id AND property_id <> $4), n.id
		LIMIT 1 FOR KEY SHARE OF n SKIP LOCKED
		ON CONFLICT (map, clone) DO UPDATE SET node_id = excluded.node_id, kept_until = excluded.kept_until WHERE NOT `+leaseStands,
		key.Map, key.Clone, keptFor.Milliseconds(), int64(core.WorldID))
	batch.Queue(holder, key.Map, key.Clone).QueryRow(scan)
	err = s.work.SendBatch(ctx, batch).Close()
	return node, ready && err == nil, err
}

// CharacterLease is one taking of a character.
type CharacterLease struct {
	Character wire.ObjectID
	Turn      int64 // higher than that of any earlier taking by this store
	Where     core.ZoneKey
	Playing   bool
	// Again says that the node has the lease already, so that a crash of the database may lose this change.
	Again bool
}

const selectCharacterHolder = `SELECT ` + nodeColumns + `, l.map, l.clone, l.playing
	FROM character_leases l JOIN nodes n ON n.id = l.node_id WHERE l.character_id = $1`

func scanHolder(row pgx.Row) (*core.HeldElsewhere, error) {
	var h core.HeldElsewhere
	switch err := row.Scan(&h.Node.ID, &h.Node.Name, &h.Node.Host, &h.Node.Port, &h.Where.Map, &h.Where.Clone, &h.Playing); {
	case errors.Is(err, pgx.ErrNoRows):
		return nil, nil
	case err != nil:
		return nil, err
	}
	return &h, nil
}

// HoldCharacter takes a character's lease, or fails with a [*core.HeldElsewhere] or [core.ErrNoLease].
func (s *Seat) HoldCharacter(ctx context.Context, lease CharacterLease) error {
	self := s.ID()
	if self == 0 {
		return core.ErrNoLease
	}
	var holder *core.HeldElsewhere
	batch := &pgx.Batch{}
	batch.Queue(`
		INSERT INTO character_leases AS l (character_id, node_id, turn, map, clone, playing)
		SELECT $1, id, $3, $4, $5, $6 FROM nodes WHERE id = $2 FOR KEY SHARE
		ON CONFLICT (character_id) DO UPDATE SET turn = excluded.turn, map = excluded.map, clone = excluded.clone, playing = excluded.playing
		WHERE l.node_id = excluded.node_id AND l.turn < excluded.turn`,
		int64(lease.Character), self, lease.Turn, lease.Where.Map, lease.Where.Clone, lease.Playing)
	batch.Queue(selectCharacterHolder, int64(lease.Character)).QueryRow(func(row pgx.Row) (err error) {
		holder, err = scanHolder(row)
		return err
	})
	if !lease.Again {
		batch.Queue(flushAtCommit+` FROM character_leases WHERE character_id = $1 AND node_id = $2`, int64(lease.Character), self)
	}
	switch err := s.work.SendBatch(ctx, batch).Close(); {
	case err != nil:
		return err
	case holder == nil:
		return core.ErrNoLease
	case holder.Node.ID != self:
		return holder
	}
	return nil
}

// FindCharacter gives who holds a character, or nil if no other node does.
func (s *Seat) FindCharacter(ctx context.Context, character wire.ObjectID) (*core.HeldElsewhere, error) {
	return scanHolder(s.work.QueryRow(ctx, selectCharacterHolder+` AND n.id <> $2`, int64(character), s.ID()))
}

// Release gives up zones, each in one epoch, and characters, each as taken up to one turn. What has been taken again stays.
func (s *Seat) Release(ctx context.Context, zones map[core.ZoneKey]int64, characters map[wire.ObjectID]int64) error {
	batch := durableBatch()
	if len(zones) > 0 {
		var maps, clones, epochs []int64
		for key, epoch := range zones {
			maps, clones, epochs = append(maps, int64(key.Map)), append(clones, int64(key.Clone)), append(epochs, epoch)
		}
		batch.Queue(releaseZones(`l.epoch = r.bound`), s.ID(), maps, clones, epochs)
	}
	if len(characters) > 0 {
		var ids, turns []int64
		for character, turn := range characters {
			ids, turns = append(ids, int64(character)), append(turns, turn)
		}
		batch.Queue(`
			DELETE FROM character_leases l USING unnest($2::bigint[], $3::bigint[]) AS r (id, turn)
			WHERE l.node_id = $1 AND l.character_id = r.id AND l.turn <= r.turn`, s.ID(), ids, turns)
	}
	return s.work.SendBatch(ctx, batch).Close()
}

// releaseZones is the SQL that frees zones of the node $1, and ends their epochs.
// $2 to $4 are their maps, their clones, and the bounds that the condition tests.
func releaseZones(condition string) string {
	return `
		WITH released AS (
			DELETE FROM zone_leases l USING unnest($2::bigint[], $3::bigint[], $4::bigint[]) AS r (map, clone, bound)
			WHERE l.node_id = $1 AND l.map = r.map AND l.clone = r.clone AND ` + condition + ` RETURNING l.property_id)
		` + endEpochs(`SELECT property_id FROM released`)
}

// Sweep deletes the letters and the kept zones whose time has passed.
func (s *Seat) Sweep(ctx context.Context) error {
	batch := &pgx.Batch{}
	batch.Queue(`DELETE FROM letters WHERE id IN (SELECT id FROM letters WHERE expires_at < ` + clockNow + ` FOR UPDATE SKIP LOCKED)`)
	batch.Queue(`DELETE FROM zone_leases WHERE (map, clone) IN (
		SELECT map, clone FROM zone_leases WHERE kept_until < ` + clockNow + ` FOR UPDATE SKIP LOCKED)`)
	return s.work.SendBatch(ctx, batch).Close()
}
