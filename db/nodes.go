package db

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"brickyard/core"
)

// nodeTables hold what lasts only as long as the servers do.
var nodeTables = []string{"nodes", "zone_leases", "character_leases", "letters"}

const (
	processLength   = 16
	seatConnections = 4

	// clockNow is the time at which the transaction began.
	clockNow = `(extract(epoch FROM now()) * 1000)::bigint`
	// nodeAnswers says that less than half of the lease of the node n has gone by.
	nodeAnswers = `(n.renewed_at + n.lease_until) / 2 > ` + clockNow
	// nodeWelcomes says that players may be sent to the node n.
	nodeWelcomes = `(NOT n.draining AND ` + nodeAnswers + `)`
	nodeColumns  = `n.id, n.name, n.host, n.port`
	// flushAtCommit makes a seat's transaction durable. The others do not wait for the disk.
	flushAtCommit = `SELECT set_config('synchronous_commit', 'on', true)`
)

func durableBatch() *pgx.Batch {
	batch := &pgx.Batch{}
	batch.Queue(flushAtCommit)
	return batch
}

// sharing is what a store on PostgreSQL needs to be one node of several.
type sharing struct {
	target  *pgx.ConnConfig
	process string
	sockets sockets
	seat    atomic.Pointer[Seat]
}

// share marks every connection that is made from target as this store's, so that a reaper can end them.
func (s *Store) share(target *pgx.ConnConfig) {
	s.sharing = &sharing{target: target, process: rand.Text()[:processLength]}
	target.DialFunc = s.sharing.sockets.track(target.DialFunc)
	// PostgreSQL spells out other characters, and then cuts the name at 63 bytes.
	name := strings.Map(func(r rune) rune {
		if r < ' ' || r > '~' {
			return '?'
		}
		return r
	}, target.RuntimeParams["application_name"])
	target.RuntimeParams["application_name"] = fmt.Sprintf("%.40s %s", name, s.sharing.process)
}

func (s *Store) currentSeat() *Seat {
	if s.sharing == nil {
		return nil
	}
	return s.sharing.seat.Load()
}

// Seat is a server's place among the nodes. It has connections of its own, and sends each transaction whole,
// so that a server that freezes holds none of its locks.
type Seat struct {
	store               *Store
	lease               time.Duration
	id                  atomic.Int64
	stored              func([]*core.Commit)
	heart, reaper, work *pgxpool.Pool
	openings            openings
}

// TakeSeat makes the store a node's: from now on it opens zones only under a lease, which [Seat.Join] takes.
// stored is told of each batch that has been committed, and must not wait.
func (s *Store) TakeSeat(lease time.Duration, stored func([]*core.Commit)) (*Seat, error) {
	if !s.IsShared() {
		return nil, errors.New("only a PostgreSQL database can have several nodes")
	}
	seat := &Seat{store: s, lease: lease, stored: stored}
	for pool, size := range map[**pgxpool.Pool]int32{&seat.heart: 1, &seat.reaper: 1, &seat.work: seatConnections} {
		config, err := pgxpool.ParseConfig("")
		if err != nil {
			return nil, err
		}
		config.ConnConfig, config.MaxConns = s.sharing.target.Copy(), size
		config.MaxConnLifetime = 100 * 365 * 24 * time.Hour // a new connection counts as an outage
		config.BeforeClose = abandonIfBroken
		settings := config.ConnConfig.RuntimeParams
		settings["synchronous_commit"] = "off"
		settings["default_transaction_isolation"] = "read committed"
		settings["lock_timeout"] = fmt.Sprint(max(lease/4, time.Second).Milliseconds())
		if *pool, err = pgxpool.NewWithConfig(context.Background(), config); err != nil {
			return nil, err
		}
	}
	s.sharing.seat.Store(seat)
	return seat, nil
}

// abandonIfBroken frees a pool's place at once. pgx would wait 15 s, longer than a lease, for a silent peer to hang up.
func abandonIfBroken(conn *pgx.Conn) {
	if conn.IsClosed() {
		_ = conn.PgConn().Conn().Close() // pgx may have closed it
	}
}

// Close ends the seat's connections. The store opens no more zones.
func (s *Seat) Close() {
	s.id.Store(0)
	s.heart.Close()
	s.reaper.Close()
	s.work.Close()
}

// ID is the node's, and 0 while it has no lease.
func (s *Seat) ID() int64 { return s.id.Load() }

// Join makes the node's row, under a new id.
func (s *Seat) Join(ctx context.Context, node core.Node, version string) error {
	// A node that cannot write, as after an upgrade that it missed, must not be sent players.
	if err := s.store.writer.db.PingContext(ctx); err != nil {
		return err
	}
	var id int64
	batch := durableBatch()
	// An attempt whose answer was lost may have left a row, under which nothing was opened.
	batch.Queue(`DELETE FROM nodes WHERE process = $1`, s.store.sharing.process)
	batch.Queue(notifyOthers, 0, NodesChanged)
	batch.Queue(`
		INSERT INTO nodes (process, name, host, port, version, scripts, scripts_since, players, draining, renewed_at, lease_until)
		VALUES ($1, $2, $3, $4, $5, '', `+clockNow+`, 0, FALSE, `+clockNow+`, `+clockNow+` + $6) RETURNING id`,
		s.store.sharing.process, node.Name, node.Host, node.Port, version, s.lease.Milliseconds(),
	).QueryRow(func(row pgx.Row) error { return row.Scan(&id) })
	if err := s.heart.SendBatch(ctx, batch).Close(); err != nil {
		return err
	}
	s.id.Store(id)
	return nil
}

// Pulse is what a node says of itself when it renews its lease.
type Pulse struct {
	Scripts  string
	Players  int
	Editing  []core.ZoneKey
	Draining bool // once said, it stays
}

// Renew extends the lease, or gives [core.ErrNoLease] if the node has been reaped.
// The number is that of its connection: when it changes, the database may have been away.
func (s *Seat) Renew(ctx context.Context, pulse Pulse) (connection int64, err error) {
	var editing []int64
	for _, key := range pulse.Editing {
		editing = append(editing, int64(key.Map)<<32|int64(key.Clone))
	}
	id := s.ID()
	err = s.heart.QueryRow(ctx, `
		UPDATE nodes SET renewed_at = `+clockNow+`, lease_until = `+clockNow+` + $2,
			scripts_since = CASE WHEN scripts = $3 THEN scripts_since ELSE `+clockNow+` END,
			scripts = $3, players = $4, editing = $5, draining = draining OR $6
		WHERE id = $1 AND process = $7 RETURNING pg_backend_pid()`, // a restore starts the ids again
		id, s.lease.Milliseconds(), pulse.Scripts, pulse.Players, editing, pulse.Draining, s.store.sharing.process).Scan(&connection)
	if errors.Is(err, pgx.ErrNoRows) {
		s.id.CompareAndSwap(id, 0)
		return 0, core.ErrNoLease
	}
	return connection, err
}

// Leave gives up the node's row and all that it holds.
func (s *Seat) Leave(ctx context.Context) error {
	id := s.id.Swap(0)
	if id == 0 {
		return nil
	}
	_, err := s.remove(ctx, `n.id = $1`, id)
	return err
}

// Reap removes the other nodes whose leases have run out, and gives their names.
func (s *Seat) Reap(ctx context.Context) ([]string, error) {
	const lapsed = `n.id <> $1 AND n.lease_until < ` + clockNow
	id := s.ID()
	// A frozen node's transactions hold locks that the removal needs. Those of another user cannot be ended.
	_, endErr := s.reaper.Exec(ctx, `
		SELECT pg_terminate_backend(a.pid) FROM nodes n JOIN pg_stat_activity a ON `+connectionOfNode+` WHERE `+lapsed, id)
	names, err := s.remove(ctx, lapsed, id)
	if err != nil {
		return nil, errors.Join(err, endErr)
	}
	return names, nil
}

var connectionOfNode = fmt.Sprintf(`a.datname = current_database() AND right(a.application_name, %d) = n.process`, processLength)

// ReapVanished removes the nodes that have no connection, and gives their names. Just after the database has
// started, those that have yet to find it again are spared, except one whose place the successor is taking.
func (s *Seat) ReapVanished(ctx context.Context, successor core.Node) ([]string, error) {
	const started = `(extract(epoch FROM pg_postmaster_start_time()) * 1000)::bigint`
	rows, _ := s.reaper.Query(ctx, `
		SELECT n.id FROM nodes n WHERE NOT EXISTS (SELECT FROM pg_stat_activity a WHERE `+connectionOfNode+`)
		AND (n.renewed_at > `+started+` OR `+clockNow+` - `+started+` > n.lease_until - n.renewed_at
			OR (n.name = $1 AND n.host = $2 AND n.port = $3))`, successor.Name, successor.Host, successor.Port)
	ids, err := pgx.CollectRows(rows, pgx.RowTo[int64])
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	return s.remove(ctx, `n.id = ANY($1)`, ids)
}

// remove is the fence. Once the nodes' rows are locked they can neither renew nor take a lease, and
// the new epochs shut out every commit that is not stored already.
func (s *Seat) remove(ctx context.Context, which string, arg any) (names []string, err error) {
	batch := durableBatch()
	batch.Queue(`SELECT FROM nodes n WHERE `+which+` ORDER BY n.id FOR UPDATE`, arg)
	batch.Queue(endEpochs(`SELECT l.property_id FROM zone_leases l JOIN nodes n ON n.id = l.node_id WHERE `+which), arg)
	batch.Queue(`DELETE FROM nodes n WHERE `+which+` RETURNING n.name`, arg).Query(func(rows pgx.Rows) (err error) {
		names, err = pgx.CollectRows(rows, pgx.RowTo[string])
		return err
	})
	batch.Queue(notifyOthers, 0, NodesChanged)
	if err := s.reaper.SendBatch(ctx, batch).Close(); err != nil {
		return nil, err
	}
	return names, nil
}

// endEpochs is the SQL that raises the epochs of some properties. It locks them in the order that commits do.
func endEpochs(properties string) string {
	return `UPDATE zone_cursors SET epoch = epoch + 1, sequence = 0 WHERE property_id IN (
		SELECT property_id FROM zone_cursors WHERE property_id IN (` + properties + `) ORDER BY property_id FOR NO KEY UPDATE)`
}
