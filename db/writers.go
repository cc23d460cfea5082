package db

import (
	"context"
	"errors"
	"fmt"
	"time"

	"brickyard/core"
	"brickyard/db/internal/pgdriver"
)

const (
	// idleWriterLimit is how long a frozen process can keep the locks of a transaction. It is below lockLimit,
	// so that those who wait for it get their turn.
	idleWriterLimit = 5 * time.Second
	lockLimit       = 10 * time.Second

	// While a transaction waits for the commits under way to end, new ones wait for it. So it soon gives way.
	lullWait  = 100 * time.Millisecond
	lullPause = 400 * time.Millisecond
)

// The locks that a transaction can begin with on PostgreSQL, in place of writeLock alone. That one always comes first.
var (
	besideAll    = fmt.Sprintf(`SELECT pg_advisory_xact_lock_shared(%d)`, commitLock)
	commitInTurn = fmt.Sprintf(`SELECT pg_advisory_xact_lock(%d); %s`, writeLock, besideAll)
	besideNone   = fmt.Sprintf(
		`SELECT pg_advisory_xact_lock(%d); SET LOCAL lock_timeout = %d; SELECT pg_advisory_xact_lock(%d); SET LOCAL lock_timeout TO DEFAULT`,
		writeLock, lullWait.Milliseconds(), commitLock)
)

// IsShared says that several servers can run on the data at once, as they can on PostgreSQL.
func (s *Store) IsShared() bool { return s.sharing != nil }

// write runs change in a transaction that is durable when it returns. There is one at a time among all processes,
// but on PostgreSQL commits go on beside it, and the error of an exec may come from a later statement, or from the commit.
func (s *Store) write(ctx context.Context, change func(*txn) error) error {
	err := s.writer.transact(ctx, change)
	s.checkpoints.noteWrite()
	if isBadRow(err) || errors.Is(err, ErrOutdated) {
		return fmt.Errorf("%w: %w", core.ErrRejected, err)
	}
	return err
}

// writeWith is write under other locks.
func (s *Store) writeWith(ctx context.Context, locks string, change func(*txn) error) error {
	if s.IsShared() {
		ctx = pgdriver.WithLocks(ctx, locks)
	}
	return s.write(ctx, change)
}

// writeAlone is write with no commit under way. It calls change once at most.
func (s *Store) writeAlone(ctx context.Context, change func(*txn) error) error {
	for limit := time.Now().Add(lockLimit); ; {
		begun := false
		err := s.writeWith(ctx, besideNone, func(t *txn) error {
			begun = true
			return change(t)
		})
		if begun || !hasState(err, stateLockTimeout) || time.Now().After(limit) {
			return err
		}
		select {
		case <-ctx.Done():
			return errors.Join(ctx.Err(), err)
		case <-time.After(lullPause):
		}
	}
}
