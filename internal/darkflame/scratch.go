package darkflame

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
)

// scratch is a private copy of the source in one shape, whatever its kind and version. The source lacks the
// indexes that an import needs, and may not be given them. SQLite keeps the copy in a temporary file that
// goes with the process. After a failure, or the end of ctx, its methods do nothing and err says why.
type scratch struct {
	ctx        context.Context
	db         *sql.DB
	tx         *sql.Tx
	statements map[string]*sql.Stmt
	err        error
}

func newScratch(ctx context.Context) (*scratch, error) {
	db, err := sql.Open("sqlite", "file:?_pragma=journal_mode(OFF)&_pragma=temp_store(FILE)&_pragma=cache_size(-8192)")
	if err != nil {
		return nil, err
	}
	tx, err := db.Begin()
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return &scratch{ctx: ctx, db: db, tx: tx, statements: map[string]*sql.Stmt{}}, nil
}

func (s *scratch) close() {
	_ = s.tx.Commit() // nothing of it is kept
	_ = s.db.Close()
}

func (s *scratch) use(query string, run func(*sql.Stmt) error) {
	if s.err == nil {
		s.err = s.ctx.Err()
	}
	if s.err != nil {
		return
	}
	var err error
	if s.statements[query] == nil {
		s.statements[query], err = s.tx.Prepare(query)
	}
	if err == nil {
		err = run(s.statements[query])
	}
	if err != nil && s.err == nil {
		s.err = fmt.Errorf("the working copy in the temporary folder: %w", err)
	}
}

// exec says whether a row changed.
func (s *scratch) exec(query string, args ...any) (changed bool) {
	s.use(query, func(stmt *sql.Stmt) error {
		result, err := stmt.Exec(args...)
		if err != nil {
			return err
		}
		count, err := result.RowsAffected()
		changed = count > 0
		return err
	})
	return changed
}

// each visits rows without keeping them. A visit may run any other query.
func (s *scratch) each(visit func(row), query string, args ...any) {
	s.use(query, func(stmt *sql.Stmt) error {
		rows, err := stmt.Query(args...)
		if err != nil {
			return err
		}
		return visitRows(rows, func(r row) error {
			visit(r)
			return s.err
		})
	})
}

func (s *scratch) all(query string, args ...any) (rows []row) {
	s.each(func(r row) { rows = append(rows, r) }, query, args...)
	return rows
}

// first is nil when there is no row.
func (s *scratch) first(query string, args ...any) (found row) {
	s.each(func(r row) { found = r }, query+` LIMIT 1`, args...)
	return found
}
