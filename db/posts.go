package db

import (
	"context"
	"database/sql"

	"brickyard/core"
	"brickyard/net/wire"
)

var (
	upsertPost  = prepared(upsertInto("posts", "id", "target_id", "sent_at", "name", "data", "allowance"))
	deletePost  = prepared(`DELETE FROM posts WHERE id = ?`)
	selectPosts = prepared(`SELECT id, target_id, sent_at, name, data, allowance FROM posts WHERE target_id = ? ORDER BY serial`)
)

func (t *txn) putPost(p core.Post) error {
	return t.exec(upsertPost, p.ID, p.Target, millis(p.Sent), p.Name, p.Data, p.Allowance)
}

// Posts implements [core.Store].
func (s *Store) Posts(ctx context.Context, target wire.ObjectID) ([]core.Post, error) {
	return read(ctx, s, func(t *txn) ([]core.Post, error) { return all(t, scanPost, selectPosts, target) })
}

func scanPost(rows *sql.Rows, p *core.Post) error {
	return rows.Scan(&p.ID, &p.Target, timeColumn{&p.Sent}, &p.Name, &p.Data, &p.Allowance)
}
