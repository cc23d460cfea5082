package db

import (
	"context"
	"database/sql"
	"fmt"

	"brickyard/core"
	"brickyard/net/wire"
)

var (
	countPostsNamed  = prepared(`SELECT COUNT(*) FROM posts WHERE target_id = ? AND name = ?`)
	selectPostsNamed = prepared(`SELECT id, target_id FROM posts WHERE name = ?`)
)

// AddPost stores a post from outside any zone, unless limit of that name are waiting for its target.
func (s *Store) AddPost(ctx context.Context, post core.Post, limit int) error {
	return s.write(ctx, func(t *txn) error {
		waiting, err := one(t, scanValue[int], countPostsNamed, post.Target, post.Name)
		if err != nil {
			return err
		}
		if waiting >= limit {
			return fmt.Errorf("%d are waiting for that character already, which is the limit; they are handed over at the next login", waiting)
		}
		return t.putPost(post)
	})
}

// PostsNamed lists the unhandled posts of one name. Only their ids and targets are filled in.
func (s *Store) PostsNamed(ctx context.Context, name string) ([]core.Post, error) {
	return read(ctx, s, func(t *txn) ([]core.Post, error) {
		return all(t, func(rows *sql.Rows, p *core.Post) error { return rows.Scan(&p.ID, &p.Target) }, selectPostsNamed, name)
	})
}

// StandingModels lists a property's models by id, without opening it as a zone.
func (s *Store) StandingModels(ctx context.Context, property wire.ObjectID) ([]core.Model, error) {
	return read(ctx, s, func(t *txn) ([]core.Model, error) { return all(t, scanModel, selectModels, property) })
}
