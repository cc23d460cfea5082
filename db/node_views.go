package db

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"brickyard/core"
	"brickyard/net/wire"
)

// NodeStatus is a node as of its last renewal.
type NodeStatus struct {
	core.Node
	Draining, Welcoming, Lapsed bool
	Version, Scripts            string
	ScriptsFor                  time.Duration
	Players, Zones              int
}

// Nodes lists the nodes by id.
func (s *Seat) Nodes(ctx context.Context) ([]NodeStatus, error) {
	rows, _ := s.work.Query(ctx, `
		SELECT `+nodeColumns+`, n.draining, `+nodeWelcomes+`, n.lease_until < `+clockNow+`,
			n.version, n.scripts, `+clockNow+` - n.scripts_since, n.players,
			(SELECT count(*) FROM zone_leases l WHERE l.node_id = n.id AND l.property_id <> $1)
		FROM nodes n ORDER BY n.id`, int64(core.WorldID))
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (n NodeStatus, err error) {
		var scriptsFor int64
		err = row.Scan(&n.ID, &n.Name, &n.Host, &n.Port, &n.Draining, &n.Welcoming, &n.Lapsed,
			&n.Version, &n.Scripts, &scriptsFor, &n.Players, &n.Zones)
		n.ScriptsFor = time.Duration(scriptsFor) * time.Millisecond
		return n, err
	})
}

// ReadElsewhere fills in who plays, and what is being edited, on the other nodes.
func (s *Seat) ReadElsewhere(ctx context.Context, into *core.Elsewhere) error {
	into.Playing, into.Editing = map[wire.ObjectID]core.RemotePresence{}, map[wire.ObjectID]bool{}
	batch := &pgx.Batch{}
	batch.Queue(`
		SELECT c.id, c.name, l.map, l.clone, c.account_id, l.node_id
		FROM character_leases l JOIN characters c ON c.id = l.character_id WHERE l.playing AND l.node_id <> $1`, s.ID(),
	).Query(func(rows pgx.Rows) error {
		var p core.RemotePresence
		_, err := pgx.ForEachRow(rows, []any{&p.ID, &p.Name, &p.Where.Map, &p.Where.Clone, &p.Account, &p.Node}, func() error {
			into.Playing[p.ID] = p
			return nil
		})
		return err
	})
	batch.Queue(`
		SELECT l.property_id FROM nodes n CROSS JOIN unnest(n.editing) AS zone
		JOIN zone_leases l ON l.map = zone >> 32 AND l.clone = zone & 4294967295 AND l.node_id = n.id
		WHERE n.id <> $1 AND l.property_id IS NOT NULL`, s.ID(),
	).Query(func(rows pgx.Rows) error {
		var property wire.ObjectID
		_, err := pgx.ForEachRow(rows, []any{&property}, func() error {
			into.Editing[property] = true
			return nil
		})
		return err
	})
	return s.work.SendBatch(ctx, batch).Close()
}

// WaitingPosts gives, for each character and property held here that has posts, a mark that changes when they do.
func (s *Seat) WaitingPosts(ctx context.Context) (map[wire.ObjectID]string, error) {
	rows, _ := s.work.Query(ctx, `
		SELECT target_id, count(*) || ' ' || sum(id) FROM posts WHERE target_id IN (
			SELECT character_id FROM character_leases WHERE node_id = $1
			UNION ALL SELECT property_id FROM zone_leases WHERE node_id = $1)
		GROUP BY target_id`, s.ID())
	marks := map[wire.ObjectID]string{}
	var target wire.ObjectID
	var mark string
	_, err := pgx.ForEachRow(rows, []any{&target, &mark}, func() error {
		marks[target] = mark
		return nil
	})
	return marks, err
}

var selectScriptState = prepared(`SELECT script_state FROM properties WHERE id = ?`)

// WorldStateMark changes when the world's state does. It is empty while the world's own zone is held here.
func (s *Seat) WorldStateMark(ctx context.Context) (mark string, err error) {
	err = s.work.QueryRow(ctx, `
		SELECT coalesce((SELECT xmin::text FROM properties WHERE id = $1
			AND NOT EXISTS (SELECT FROM zone_leases WHERE property_id = $1 AND node_id = $2)), '')`,
		int64(core.WorldID), s.ID()).Scan(&mark)
	return mark, err
}

// WorldState is the scripts' data about the world.
func (s *Seat) WorldState(ctx context.Context) (string, error) {
	return read(ctx, s.store, func(t *txn) (string, error) { return one(t, scanValue[string], selectScriptState, core.WorldID) })
}
