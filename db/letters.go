package db

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"brickyard/core"
	"brickyard/net/wire"
)

// A hint tells a node to look now at what it would find within a second anyway.
const (
	LettersCame  = "letters"
	NodesChanged = "nodes"
	WorldChanged = "world"
	// PostsCame is followed by the id of their target.
	PostsCame = "posts "
)

const (
	// No more is sent to a node for which this much is waiting.
	maxWaitingLetters     = 4096
	maxWaitingLetterBytes = 128 << 20
	letterLife            = 30 * time.Second

	channelPrefix = "brickyard_"
	nodeChannel   = `'` + channelPrefix + `' || n.process`
	notifyOthers  = `SELECT pg_notify(` + nodeChannel + `, $2) FROM nodes n WHERE n.id <> $1`
)

// Letter is a message between nodes.
type Letter struct {
	To       int64 // 0 for every other node
	From     int64 // filled in on the way
	Kind     string
	Question int64
	Subject  string
	Body     []byte
	Patience time.Duration
}

// Send stores letters in order, and says how many. One for a node that is gone, or has too many waiting, is left out.
func (s *Seat) Send(ctx context.Context, letters ...Letter) (sent int64, err error) {
	batch := &pgx.Batch{}
	for _, l := range letters {
		batch.Queue(`
			WITH sent AS (
				INSERT INTO letters (node_id, sender_id, kind, question, subject, body, patience, expires_at)
				SELECT n.id, $2, $3, $4, $5, $6, $7, `+clockNow+` + $8 FROM nodes n
				WHERE (n.id = $1::bigint OR ($1 = 0 AND n.id <> $2::bigint))
				AND (SELECT count(*) < $9 AND coalesce(sum(octet_length(body)), 0) < $10 FROM letters WHERE node_id = n.id)
				RETURNING node_id)
			SELECT pg_notify(`+nodeChannel+`, $11) FROM sent JOIN nodes n ON n.id = sent.node_id`,
			l.To, s.ID(), l.Kind, l.Question, l.Subject, l.Body, l.Patience.Milliseconds(),
			letterLife.Milliseconds(), maxWaitingLetters, maxWaitingLetterBytes, LettersCame,
		).Query(func(rows pgx.Rows) error {
			for rows.Next() {
				sent++
			}
			return rows.Err()
		})
	}
	err = s.work.SendBatch(ctx, batch).Close()
	return sent, err
}

// Collect takes the node's oldest letters out of the database.
func (s *Seat) Collect(ctx context.Context, limit int) ([]Letter, error) {
	rows, _ := s.work.Query(ctx, `
		WITH taken AS (
			DELETE FROM letters WHERE id = ANY(ARRAY(
				SELECT id FROM letters WHERE node_id = $1 AND expires_at >= `+clockNow+` ORDER BY id LIMIT $2 FOR UPDATE SKIP LOCKED))
			RETURNING *)
		SELECT node_id, sender_id, kind, question, subject, body, patience FROM taken ORDER BY id`, s.ID(), limit)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (l Letter, err error) {
		var patience int64
		err = row.Scan(&l.To, &l.From, &l.Kind, &l.Question, &l.Subject, &l.Body, &patience)
		l.Patience = time.Duration(patience) * time.Millisecond
		return l, err
	})
}

// Withdraw takes back a letter that has not been collected. It also says whether both of its nodes are still there.
func (s *Seat) Withdraw(ctx context.Context, l Letter) (withdrawn, present bool, err error) {
	err = s.work.QueryRow(ctx, `
		WITH withdrawn AS (DELETE FROM letters WHERE node_id = $1 AND sender_id = $2 AND kind = $3 AND question = $4 RETURNING id)
		SELECT EXISTS (SELECT FROM withdrawn), EXISTS (SELECT FROM nodes WHERE id = $1) AND EXISTS (SELECT FROM nodes WHERE id = $2)`,
		l.To, l.From, l.Kind, l.Question).Scan(&withdrawn, &present)
	return withdrawn, present, err
}

// HintOthers gives every other node a hint.
func (s *Seat) HintOthers(ctx context.Context, hint string) error {
	_, err := s.work.Exec(ctx, notifyOthers, s.ID(), hint)
	return err
}

// HintPosts tells the other nodes that hold any of the targets that posts have been stored for them.
func (s *Seat) HintPosts(ctx context.Context, targets []wire.ObjectID) error {
	ids := make([]int64, len(targets))
	for i, target := range targets {
		ids[i] = int64(target)
	}
	_, err := s.work.Exec(ctx, `
		SELECT pg_notify(`+nodeChannel+`, $3::text || held.id) FROM (
			SELECT character_id AS id, node_id FROM character_leases WHERE character_id = ANY($2)
			UNION ALL SELECT property_id, node_id FROM zone_leases WHERE property_id = ANY($2)) AS held
		JOIN nodes n ON n.id = held.node_id WHERE n.id <> $1`, s.ID(), ids, PostsCame)
	return err
}

// Listen passes on hints until its connection or ctx ends. It begins with those that it may have missed.
func (s *Seat) Listen(ctx context.Context, hear func(hint string)) error {
	conn, err := pgx.ConnectConfig(ctx, s.store.sharing.target)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, `LISTEN `+pgx.Identifier{channelPrefix + s.store.sharing.process}.Sanitize()); err != nil {
		return err
	}
	hear(LettersCame)
	hear(NodesChanged)
	for {
		quiet, cancel := context.WithTimeout(ctx, s.lease)
		notice, err := conn.WaitForNotification(quiet)
		cancel()
		if err == nil {
			hear(notice.Payload)
			continue
		}
		if errors.Is(err, context.DeadlineExceeded) { // a connection that was cut is silent too
			limit, cancel := context.WithTimeout(ctx, s.lease)
			err = conn.Ping(limit)
			cancel()
		}
		if err != nil {
			return err
		}
	}
}

// noteStored tells the store's node, if it has one, of a batch that has been committed.
func (s *Store) noteStored(batch []*core.Commit) {
	if seat := s.currentSeat(); seat != nil {
		seat.stored(batch)
	}
}
