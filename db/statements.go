package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"brickyard/core"
)

// statement is an index into statementTexts.
type statement int

var statementTexts []string

// prepared declares a statement, for a package-level variable. All are compiled when a store opens.
func prepared(text string) statement {
	statementTexts = append(statementTexts, text)
	return statement(len(statementTexts) - 1)
}

var postgresOnly = map[statement]bool{}

// preparedOnPostgres declares a statement that SQLite does not have, and that is run only where the data is shared.
func preparedOnPostgres(text string) statement {
	s := prepared(text)
	postgresOnly[s] = true
	return s
}

// insertInto is the SQL that inserts a row. Its arguments are the columns in order.
func insertInto(table string, columns ...string) string {
	return fmt.Sprintf("INSERT INTO %s (%s) VALUES (%s)", table, strings.Join(columns, ", "), placeholders(len(columns)))
}

// upsertInto is the SQL that inserts a row or replaces the one with that key, which is its first argument.
func upsertInto(table, key string, columns ...string) string {
	assignments := make([]string, len(columns))
	for i, column := range columns {
		assignments[i] = column + " = excluded." + column
	}
	return fmt.Sprintf("%s ON CONFLICT (%s) DO UPDATE SET %s",
		insertInto(table, append([]string{key}, columns...)...), key, strings.Join(assignments, ", "))
}

func placeholders(count int) string { return strings.Join(slices.Repeat([]string{"?"}, count), ", ") }

// pool is some connections and the statements prepared on them.
type pool struct {
	db         *sql.DB
	statements []*sql.Stmt
}

func newPool(ctx context.Context, db *sql.DB, onPostgres bool) (*pool, error) {
	p := &pool{db: db}
	for i, text := range statementTexts {
		if postgresOnly[statement(i)] && !onPostgres {
			p.statements = append(p.statements, nil)
			continue
		}
		stmt, err := db.PrepareContext(ctx, text)
		if err != nil {
			return nil, err
		}
		p.statements = append(p.statements, stmt)
	}
	return p, nil
}

func (p *pool) transact(ctx context.Context, body func(*txn) error) error {
	tx, err := p.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it only acts when body has failed, and that error is the cause
	if err = body(&txn{tx: tx, pool: p, bound: make([]*sql.Stmt, len(p.statements))}); err == nil {
		err = tx.Commit()
	}
	if errors.Is(err, sql.ErrTxDone) && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

// txn is a transaction. It ends with the context that began it; its statements take none,
// because the driver would start a goroutine for each to watch it.
type txn struct {
	tx    *sql.Tx
	pool  *pool
	bound []*sql.Stmt
}

func (t *txn) stmt(s statement) *sql.Stmt {
	if t.bound[s] == nil {
		t.bound[s] = t.tx.Stmt(t.pool.statements[s])
	}
	return t.bound[s]
}

func (t *txn) exec(s statement, args ...any) error {
	_, err := t.stmt(s).Exec(args...)
	return err
}

// execOr gives ifNone when the statement changes no row.
func (t *txn) execOr(ifNone error, s statement, args ...any) error {
	result, err := t.stmt(s).Exec(args...)
	if err != nil {
		return err
	}
	changed, err := result.RowsAffected()
	if err == nil && changed == 0 {
		return ifNone
	}
	return err
}

// scanner reads the current row into a record.
type scanner[T any] func(*sql.Rows, *T) error

func scanValue[T any](rows *sql.Rows, value *T) error { return rows.Scan(value) }

func all[T any](t *txn, scan scanner[T], s statement, args ...any) ([]T, error) {
	rows, err := t.stmt(s).Query(args...)
	if err != nil {
		return nil, err
	}
	return collect(rows, scan)
}

func collect[T any](rows *sql.Rows, scan scanner[T]) ([]T, error) {
	defer rows.Close()
	var records []T
	for rows.Next() {
		records = append(records, *new(T))
		if err := scan(rows, &records[len(records)-1]); err != nil {
			return nil, err
		}
	}
	return records, rows.Err()
}

// one gives [core.ErrNotFound] when there is no row.
func one[T any](t *txn, scan scanner[T], s statement, args ...any) (record T, err error) {
	records, err := all(t, scan, s, args...)
	if err != nil {
		return record, err
	}
	if len(records) == 0 {
		return record, core.ErrNotFound
	}
	return records[0], nil
}

// about says what an error concerns, if there is one.
func about(kind string, which any, err error) error {
	if err == nil {
		return nil
	}
	if name, ok := which.(string); ok {
		return fmt.Errorf("%s %q: %w", kind, name, err)
	}
	return fmt.Errorf("%s %v: %w", kind, which, err)
}
