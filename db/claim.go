package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	// claimCheck is how often an idle server looks whether its connection, and so its lock, is still there.
	claimCheck = 500 * time.Millisecond
	// claimWait lets PostgreSQL notice that the lock's last holder has gone.
	claimWait = 2 * time.Second
)

// ErrSuperseded is why a server's writes fail once another has started on its database.
var ErrSuperseded = errors.New("another server started on the database while this one was cut off from it")

var errOtherServer = errors.New("another server is running on it")

// claim makes a server the only one on a PostgreSQL database. Its lock is on the very connection
// that it writes with, so it cannot write without it. Each server also takes the next run number:
// if that has moved on, what this server has in memory is stale, even when the other has stopped again.
type claim struct {
	run        atomic.Int64 // 0 until start
	superseded chan struct{}
	supersede  func()
	stop       func()
	keeper     sync.WaitGroup
}

func newClaim() *claim {
	c := &claim{superseded: make(chan struct{}), stop: func() {}}
	c.supersede = sync.OnceFunc(func() { close(c.superseded) })
	return c
}

// lock is called for each new writing connection.
func (c *claim) lock(ctx context.Context, conn *pgx.Conn) error {
	select {
	case <-c.superseded:
		return ErrSuperseded
	default:
	}
	_, lockErr := conn.Exec(ctx, fmt.Sprintf(`SET LOCAL lock_timeout = %d; SELECT pg_advisory_lock(%d)`, claimWait.Milliseconds(), serverLock))
	if hasState(lockErr, stateLockTimeout) {
		lockErr = errOtherServer // or this server's last connection, which is still ending
	} else if lockErr != nil {
		return lockErr
	}
	if ours := c.run.Load(); ours != 0 {
		var latest int64
		if err := conn.QueryRow(ctx, `SELECT latest FROM server_runs`).Scan(&latest); err != nil {
			return err
		}
		if latest != ours {
			c.supersede()
			return ErrSuperseded
		}
	}
	return lockErr
}

// start takes a run number, and from then on takes the lock again whenever the connection is lost.
func (c *claim) start(ctx context.Context, writer *sql.DB) error {
	var run int64
	if err := writer.QueryRowContext(ctx, `UPDATE server_runs SET latest = latest + 1 RETURNING latest`).Scan(&run); err != nil {
		return err
	}
	c.run.Store(run)
	ctx, c.stop = context.WithCancel(context.WithoutCancel(ctx))
	c.keeper.Go(func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(claimCheck):
				_ = writer.PingContext(ctx) // a write that fails says why
			}
		}
	})
	return nil
}

func (c *claim) Close() error {
	c.stop()
	c.keeper.Wait()
	return nil
}

// Superseded is closed when this server has lost its database for good: see [ErrSuperseded].
func (s *Store) Superseded() <-chan struct{} {
	if s.claim == nil {
		return nil
	}
	return s.claim.superseded
}
