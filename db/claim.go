package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	// claimCheck is how often an idle server looks whether its connection, and so its lock, is still there.
	claimCheck = 500 * time.Millisecond
	// pingLimit is how long it waits for the answer. There is one writing connection, so a silent one stops every write.
	pingLimit = 5 * time.Second
	// claimWait lets PostgreSQL notice that the lock's last holder has gone.
	claimWait = 2 * time.Second
)

var (
	errOtherServer = errors.New("another server is running on it")
	errImporting   = errors.New("an upgrade or an import is running on it")
	// ErrOutdated is what a server's writes fail with once [Store.Outdated] is closed.
	ErrOutdated = errors.New("a newer release of Brickyard upgraded the database while this server was cut off from it; run that release or a later one")
)

// claim keeps off a PostgreSQL database whatever needs no server running. Servers share the lock.
// It is on the very connection that a server writes with, so none can write without it.
type claim struct {
	alone  bool
	schema int64 // that this process was built for
	stop   func()
	keeper sync.WaitGroup

	outdated chan struct{}
	outdate  sync.Once
}

// Outdated is closed when a server finds that the schema has been upgraded. It can store nothing more, and should stop.
func (s *Store) Outdated() <-chan struct{} {
	if s.claim == nil {
		return nil
	}
	return s.claim.outdated
}

// lock is called for each new writing connection.
func (c *claim) lock(ctx context.Context, conn *pgx.Conn) error {
	take, refusal := "pg_advisory_lock_shared", errImporting
	if c.alone {
		take, refusal = "pg_advisory_lock", errOtherServer
	}
	_, err := conn.Exec(ctx, fmt.Sprintf(`SET LOCAL lock_timeout = %d; SELECT %s(%d)`, claimWait.Milliseconds(), take, serverLock))
	if hasState(err, stateLockTimeout) {
		return refusal
	} else if err != nil {
		return err
	}
	// The data may have been upgraded while this server was cut off from it.
	var stored int64
	if err := conn.QueryRow(ctx, `SELECT MAX(version_id) FROM `+versionTable).Scan(&stored); err != nil {
		return err
	}
	if stored > c.schema {
		c.outdate.Do(func() { close(c.outdated) })
		return ErrOutdated
	}
	return nil
}

// keep takes the lock again whenever the connection is lost.
func (c *claim) keep(ctx context.Context, writer *sql.DB) {
	ctx, c.stop = context.WithCancel(context.WithoutCancel(ctx))
	c.keeper.Go(func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(claimCheck):
			}
			ping, cancel := context.WithTimeout(ctx, pingLimit)
			_ = writer.PingContext(ping) // a write that fails says why
			cancel()
		}
	})
}

func (c *claim) Close() error {
	c.stop()
	c.keeper.Wait()
	return nil
}
