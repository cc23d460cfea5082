package db

import (
	"database/sql"
	"math"

	"brickyard/net/wire"
)

// unfinishedBuilds reads the next row of each table whose builds are in no blueprint, and have no checksum.
var unfinishedBuilds = []struct {
	kind string
	next statement
}{
	{"autosave", prepared(`SELECT character_id, character_id, data FROM autosaves WHERE character_id > ? ORDER BY character_id LIMIT 1`)},
	{"rescue copy", prepared(`SELECT id, character_id, data FROM rescues WHERE id > ? ORDER BY id LIMIT 1`)},
}

type unfinishedBuild struct {
	id      int64
	builder wire.ObjectID
	data    []byte
}

func (a *auditor) unfinishedBuilds() error {
	scan := func(rows *sql.Rows, b *unfinishedBuild) error { return rows.Scan(&b.id, &b.builder, &b.data) }
	for _, table := range unfinishedBuilds {
		for after := int64(math.MinInt64); ; {
			next, err := all(a.txn, scan, table.next, after)
			if err != nil {
				return err
			} else if len(next) == 0 {
				break
			}
			after = next[0].id
			if _, fault := countBricks(next[0].data); fault != nil {
				builder, err := a.holder(next[0].builder)
				if err != nil {
					return err
				}
				a.findf(Unreadable, builder.id, "%s %d of %v: %s", table.kind, after, builder, printable(fault.Error()))
			}
		}
	}
	return nil
}
