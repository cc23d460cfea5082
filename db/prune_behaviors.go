package db

import "context"

// The past is looked through once for a page of objects, since it has no index by id.
var (
	selectDetached = prepared(`
		WITH page AS (SELECT DISTINCT object_id FROM attached_behaviors WHERE object_id > ? ORDER BY object_id LIMIT ?)
		SELECT object_id,
			NOT EXISTS (SELECT 1 FROM items WHERE id = object_id) AND
			NOT EXISTS (SELECT 1 FROM placed_models WHERE id = object_id) AND
			object_id NOT IN (SELECT id FROM past_models WHERE id IN (SELECT object_id FROM page))
		FROM page ORDER BY object_id`)
	deleteAttached = prepared(`DELETE FROM attached_behaviors WHERE object_id = ?`)
)

func (p *pruning) detachBehaviors(ctx context.Context) error {
	return p.sweep(ctx, pruneStep, selectDetached, nil, func(t *txn, done *Pruned, id int64) error {
		return t.execCounting(&done.Attachments, deleteAttached, id)
	})
}
