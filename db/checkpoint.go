package db

import (
	"context"
	"database/sql"
	"sync"
	"time"
)

const (
	// checkpointAfter lets a page that is written again and again be copied once.
	checkpointAfter = 500 * time.Millisecond
	// restartLogAt is the length in pages at which writes pause, so that the log can begin again.
	restartLogAt = 4000
)

// checkpointer copies SQLite's log into the database beside the writer. Left to SQLite, some commit
// would do that, and every reply in its batch would wait. SQLite still does if this falls behind or fails.
type checkpointer struct {
	own, writer *sql.DB
	written     chan struct{}
	stop        func()
	running     sync.WaitGroup
}

func startCheckpointer(own, writer *sql.DB) *checkpointer {
	ctx, stop := context.WithCancel(context.Background())
	c := &checkpointer{own: own, writer: writer, written: make(chan struct{}, 1), stop: stop}
	c.running.Go(func() {
		for receives(ctx, c.written) && receives(ctx, time.After(checkpointAfter)) {
			// The log begins again only once all of it is copied. Each pass leaves less, and the last is between two writes.
			if checkpoint(c.own) >= restartLogAt {
				checkpoint(c.own)
				checkpoint(c.writer)
			}
		}
	})
	return c
}

func receives[T any](ctx context.Context, from <-chan T) bool {
	select {
	case <-from:
		return true
	case <-ctx.Done():
		return false
	}
}

// checkpoint gives the length of the log. It waits for nobody, and a failure loses nothing.
func checkpoint(db *sql.DB) (pages int) {
	var busy, copied int
	_ = db.QueryRow(`PRAGMA wal_checkpoint(PASSIVE)`).Scan(&busy, &pages, &copied)
	return pages
}

// noteWrite does nothing on PostgreSQL, which has no checkpointer.
func (c *checkpointer) noteWrite() {
	if c != nil {
		select {
		case c.written <- struct{}{}:
		default:
		}
	}
}

func (c *checkpointer) Close() error {
	c.stop()
	c.running.Wait()
	return nil
}
