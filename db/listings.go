package db

import (
	"context"
	"database/sql"
	"math"

	"brickyard/core"
	"brickyard/db/internal/canon"
)

// Properties implements [core.Directory].
func (s *Store) Properties(ctx context.Context, query core.PropertyQuery) ([]core.Listing, error) {
	text, args := listingQuery(query)
	rows, err := s.readers.db.QueryContext(ctx, text, args...)
	if err != nil {
		return nil, err
	}
	return collect(rows, func(rows *sql.Rows, l *core.Listing) error { return scanListed(rows, &l.Property, &l.Friend) })
}

// listingQuery has only the conditions that are asked for, so that the planner can use an index for them.
func listingQuery(q core.PropertyQuery) (text string, args []any) {
	add := func(clause string, values ...any) {
		text += " " + clause
		args = append(args, values...)
	}
	add(`SELECT `+listingColumns+`, f.character_id IS NOT NULL
		FROM properties p JOIN characters o ON o.id = p.owner_id
		LEFT JOIN property_friends f ON f.property_id = p.id AND f.character_id = ?
		WHERE NOT o.deleted`, q.Viewer)
	if q.Map != 0 {
		add(`AND p.map = ?`, q.Map)
	}
	if q.Owner != 0 {
		add(`AND p.owner_id = ?`, q.Owner)
	}
	if q.OpenOnly {
		add(`AND p.owner_id <> ? AND (p.privacy = ? OR p.privacy = ? AND f.character_id IS NOT NULL)`, q.Viewer, core.Public, core.FriendsOnly)
	}
	if q.FriendsOnly {
		add(`AND f.character_id IS NOT NULL`)
	}
	if part := canon.Key(q.Text); part != "" {
		add(`AND (instr(p.name_key, ?) > 0 OR instr(p.description_key, ?) > 0 OR instr(o.name_key, ?) > 0)`, part, part, part)
	}
	if len(q.Except) > 0 {
		add(`AND p.id NOT IN (` + placeholders(len(q.Except)) + `)`)
		for _, id := range q.Except {
			args = append(args, id)
		}
	}
	if q.Newest {
		add(`ORDER BY p.changed_at DESC NULLS LAST, p.id`)
	} else {
		add(`ORDER BY o.name_key, p.id`)
	}
	if q.Limit <= 0 {
		q.Limit = math.MaxInt
	}
	add(`LIMIT ? OFFSET ?`, q.Limit, max(q.Offset, 0))
	return text, args
}
