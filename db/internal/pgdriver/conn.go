// Package pgdriver lays over pgx what lets one set of queries serve SQLite and PostgreSQL:
//
//   - Placeholders are ?.
//   - Text may hold any bytes, and NaN is stored as NULL.
//   - A transaction is either one snapshot that only reads, or a writer that begins by taking locks.
//   - A transaction's changes are sent together, when an answer is needed or at its commit.
//     So the error of an Exec may be given by a later call.
//
// This package is not offered to other programs.
package pgdriver

import (
	"bytes"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
)

// Changes are sent once this many wait, or this many bytes of arguments.
const (
	maxWaiting      = 1000
	maxWaitingBytes = 4 << 20

	rollbackLimit = 5 * time.Second
)

// Role says what a pool's transactions do.
type Role struct {
	// WriteLock is the advisory lock that a transaction holds, unless [WithLocks] names others. With 0 they only read.
	WriteLock int64
	// Connected, if set, must agree to each new connection.
	Connected func(context.Context, *pgx.Conn) error
}

type locksKey struct{}

// WithLocks has a transaction that begins with the context run those statements in place of taking its role's WriteLock.
func WithLocks(ctx context.Context, statements string) context.Context {
	return context.WithValue(ctx, locksKey{}, statements)
}

// At this level the statements that follow a lock see what its last holder stored.
const beginWriting = `BEGIN ISOLATION LEVEL READ COMMITTED; `

// Open gives a pool, which connects when it is first used.
func Open(config *pgx.ConnConfig, role Role) *sql.DB {
	return sql.OpenDB(connector{stdlib.GetConnector(*config), role})
}

type connector struct {
	driver.Connector
	role Role
}

func (c connector) Connect(ctx context.Context) (driver.Conn, error) {
	opened, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	inner := opened.(*stdlib.Conn)
	if c.role.Connected != nil {
		if err := c.role.Connected(ctx, inner.Conn()); err != nil {
			_ = inner.Close() // the first error is the one that explains
			return nil, err
		}
	}
	begin := `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY`
	if c.role.WriteLock != 0 {
		begin = beginWriting + fmt.Sprintf(`SELECT pg_advisory_xact_lock(%d)`, c.role.WriteLock)
	}
	return &conn{inner: inner, begin: begin}, nil
}

type conn struct {
	inner *stdlib.Conn
	begin string
	tx    *transaction // nil between transactions
}

func (c *conn) Close() error                           { return c.inner.Close() }
func (c *conn) Ping(ctx context.Context) error         { return c.inner.Ping(ctx) }
func (c *conn) ResetSession(ctx context.Context) error { return c.inner.ResetSession(ctx) }
func (c *conn) IsValid() bool                          { return !c.inner.Conn().IsClosed() }

// Prepare leaves the compiling to pgx's cache, at the statement's first use.
func (c *conn) Prepare(text string) (driver.Stmt, error) { return statement{c, Numbered(text)}, nil }

func (c *conn) Begin() (driver.Tx, error) { return c.BeginTx(context.Background(), driver.TxOptions{}) }

func (c *conn) BeginTx(ctx context.Context, _ driver.TxOptions) (driver.Tx, error) {
	c.tx = &transaction{conn: c, ctx: ctx, waiting: &pgx.Batch{}}
	begin := c.begin
	if locks, ok := ctx.Value(locksKey{}).(string); ok {
		begin = beginWriting + locks
	}
	_, err := c.inner.Conn().Exec(ctx, begin)
	if err == nil {
		return c.tx, nil
	}
	if c.tx.Rollback() != nil && ctx.Err() == nil {
		return nil, fmt.Errorf("%w: %w", driver.ErrBadConn, err) // the pool tries another
	}
	return nil, err
}

type transaction struct {
	conn         *conn
	ctx          context.Context
	waiting      *pgx.Batch
	waitingBytes int
	failure      error // of a change, after which PostgreSQL takes no more
}

func (t *transaction) send() error {
	if t.failure == nil && t.waiting.Len() > 0 {
		t.failure = t.conn.inner.Conn().SendBatch(t.ctx, t.waiting).Close()
	}
	t.waiting, t.waitingBytes = &pgx.Batch{}, 0
	return t.failure
}

func (t *transaction) Commit() error {
	t.waiting.Queue(`COMMIT`).Exec(func(tag pgconn.CommandTag) error {
		if tag.String() != "COMMIT" {
			return pgx.ErrTxCommitRollback
		}
		return nil
	})
	err := t.send()
	if err != nil {
		_ = t.Rollback() // if that fails too, the pool drops the connection
	}
	t.conn.tx = nil
	return err
}

func (t *transaction) Rollback() error {
	t.conn.tx = nil
	ctx, cancel := context.WithTimeout(context.Background(), rollbackLimit)
	defer cancel()
	_, err := t.conn.inner.Conn().Exec(ctx, `ROLLBACK`)
	return err
}

// change is the result of a statement that may not have been sent yet.
type change struct {
	tx   *transaction
	done bool
	rows int64
}

func (t *transaction) queue(text string, args []driver.NamedValue) (driver.Result, error) {
	values := make([]any, len(args))
	for i, arg := range args {
		values[i] = arg.Value
		switch value := arg.Value.(type) {
		case string:
			t.waitingBytes += len(value)
		case []byte:
			values[i] = bytes.Clone(value) // the caller may use its buffer again
			t.waitingBytes += len(value)
		}
	}
	result := &change{tx: t}
	t.waiting.Queue(text, values...).Exec(func(tag pgconn.CommandTag) error {
		result.done, result.rows = true, tag.RowsAffected()
		return nil
	})
	if t.waiting.Len() >= maxWaiting || t.waitingBytes >= maxWaitingBytes {
		return result, t.send()
	}
	return result, t.failure
}

func (c *change) LastInsertId() (int64, error) { return 0, errors.ErrUnsupported } //nolint:revive // database/sql's name

func (c *change) RowsAffected() (int64, error) {
	if c.done {
		return c.rows, nil
	}
	err := c.tx.send()
	return c.rows, err
}

type statement struct {
	conn *conn
	text string
}

func (statement) Close() error                               { return nil }
func (statement) NumInput() int                              { return -1 }
func (statement) Exec([]driver.Value) (driver.Result, error) { return nil, errors.ErrUnsupported }
func (statement) Query([]driver.Value) (driver.Rows, error)  { return nil, errors.ErrUnsupported }

func (s statement) ExecContext(ctx context.Context, args []driver.NamedValue) (driver.Result, error) {
	makeStorable(args)
	if tx := s.conn.tx; tx != nil {
		if len(args) > 0 {
			return tx.queue(s.text, args)
		}
		// Text without arguments may be several statements, which a batch does not take.
		if err := tx.send(); err != nil {
			return nil, err
		}
		ctx = tx.ctx
	}
	return s.conn.inner.ExecContext(ctx, s.text, args)
}

func (s statement) QueryContext(ctx context.Context, args []driver.NamedValue) (driver.Rows, error) {
	makeStorable(args)
	if tx := s.conn.tx; tx != nil {
		if err := tx.send(); err != nil {
			return nil, err
		}
		ctx = tx.ctx
	}
	found, err := s.conn.inner.QueryContext(ctx, s.text, args)
	if err != nil {
		if s.conn.tx == nil && !s.conn.IsValid() && ctx.Err() == nil {
			err = fmt.Errorf("%w: %w", driver.ErrBadConn, err) // changes are made in transactions, so it can be asked again
		}
		return nil, err
	}
	return rows{found}, nil
}

func makeStorable(args []driver.NamedValue) {
	for i, arg := range args {
		switch value := arg.Value.(type) {
		case string:
			args[i].Value = escape(value)
		case float64:
			if math.IsNaN(value) {
				args[i].Value = nil
			}
		}
	}
}

type rows struct{ driver.Rows }

func (r rows) Next(values []driver.Value) error {
	if err := r.Rows.Next(values); err != nil {
		return err
	}
	for i, value := range values {
		if text, ok := value.(string); ok && mayHaveStandIns(text) {
			values[i] = unescape(text)
		}
	}
	return nil
}
