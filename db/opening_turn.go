package db

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
)

// Processes take turns at opening the data, since any of them may have to upgrade it.

const (
	// turnWait is how long a process waits for its turn.
	turnWait = 2 * time.Minute
	// idleTurnLimit is how long PostgreSQL lets a process keep its turn without running a statement.
	idleTurnLimit = 10 * time.Second
)

var (
	errNoTurn   = errors.New("another process is still opening, upgrading or restoring it")
	errLostTurn = errors.New("this process was frozen or cut off while it opened the database, and has lost its turn")
)

const noTurnCure = "try again once that is done, or end that process if it is frozen"

// turnLimits has zeros for the defaults.
type turnLimits struct{ wait, idle time.Duration }

func (l turnLimits) waiting() time.Duration { return cmp.Or(l.wait, turnWait) }

// takeTurn is for a pool of one connection, which has the turn while it lasts. There is no second connection,
// because what was read of the schema during the first may no longer hold.
func (l turnLimits) takeTurn() func(context.Context, *pgx.Conn) error {
	var taken atomic.Bool
	return func(ctx context.Context, conn *pgx.Conn) error {
		if taken.Swap(true) {
			return errLostTurn
		}
		// PostgreSQL has had the second setting since 14.
		_, err := conn.Exec(ctx, fmt.Sprintf(`SELECT set_config(name, '%d', false) FROM pg_settings
			WHERE name IN ('idle_in_transaction_session_timeout', 'idle_session_timeout')`, cmp.Or(l.idle, idleTurnLimit).Milliseconds()))
		if err != nil {
			return err
		}
		return l.awaitTurn(ctx, conn)
	}
}

// awaitTurn waits until no other process is opening the database. Alone, it lets the turn be idle, as a restore's is while it reads.
func (l turnLimits) awaitTurn(ctx context.Context, conn *pgx.Conn) error {
	if encoding := conn.PgConn().ParameterStatus("server_encoding"); encoding != "UTF8" {
		return fmt.Errorf("%w but %s", errNotUTF8, encoding)
	}
	_, err := conn.Exec(ctx, fmt.Sprintf(`SET LOCAL lock_timeout = %d; SET statement_timeout = 0; SELECT pg_advisory_lock(%d)`,
		l.waiting().Milliseconds(), openingLock))
	if !hasState(err, stateLockTimeout) {
		return err
	}
	var holder string
	_ = conn.QueryRow(ctx, `
		SELECT concat(' (PostgreSQL''s process ', a.pid, ', for a client at ' || host(a.client_addr), ')')
		FROM pg_locks l JOIN pg_stat_activity a USING (pid) WHERE a.datname = current_database() AND l.locktype = 'advisory'
		AND l.granted AND (l.classid::bigint << 32 | l.objid::bigint) = $1`, openingLock).Scan(&holder) // it may just have ended
	return fmt.Errorf("%w after %v%s", errNoTurn, l.waiting(), holder)
}
