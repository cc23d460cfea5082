package darkflame

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// source is DarkflameServer's database, opened so that it cannot be written.
type source struct {
	name      string // fit to print: no password
	db        *sql.DB
	isSQLite  bool
	unchanged func() error // says whether what was read can be trusted
}

func openSource(where string) (*source, error) {
	switch scheme, _, isURL := strings.Cut(where, "://"); {
	case !isURL:
		return openSQLite(where)
	case strings.EqualFold(scheme, "mysql"), strings.EqualFold(scheme, "mariadb"):
		return openMySQL(where)
	}
	return nil, errors.New("the source is a SQLite file or a URL such as " + mysqlForm)
}

func openSQLite(name string) (*source, error) {
	path, err := filepath.EvalSymlinks(name)
	switch {
	case err != nil && strings.Contains(name, "@"): // it may be an address, with its password
		return nil, errors.New("the source is neither a file nor a URL such as " + mysqlForm)
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("there is no file %q; DarkflameServer's is usually resServer/dlu.sqlite", name)
	case err != nil:
		return nil, err
	}
	if path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	before, logged, err := inspectSQLite(path)
	if err != nil {
		return nil, err
	}

	s := &source{name: name, isSQLite: true, unchanged: func() error { return nil }}
	settings := url.Values{"mode": {"ro"}, "_pragma": {"busy_timeout(10000)"}}
	if logged && !exists(path+"-wal") {
		// Even a reader would make a log and its index beside the file. This takes no lock, hence the check.
		settings.Set("immutable", "1")
		s.unchanged = func() error {
			if after, err := os.Stat(path); err != nil || !after.ModTime().Equal(before.ModTime()) {
				return errors.New("it changed while it was read; stop DarkflameServer and try again")
			}
			return nil
		}
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: settings.Encode()}
	s.db, err = sql.Open("sqlite", address.String())
	return s, err
}

// inspectSQLite reads from a file's header whether it uses a write-ahead log.
func inspectSQLite(path string) (info fs.FileInfo, logged bool, err error) {
	if info, err = os.Stat(path); err != nil {
		return nil, false, err
	} else if !info.Mode().IsRegular() {
		return nil, false, fmt.Errorf("%q is not a file; DarkflameServer's is usually resServer/dlu.sqlite", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, false, err
	}
	defer file.Close()
	const magic, writeVersion, withLog = "SQLite format 3\x00", 18, 2
	header := make([]byte, writeVersion+1)
	if _, err := io.ReadFull(file, header); err != nil || !strings.HasPrefix(string(header), magic) {
		return nil, false, fmt.Errorf("%q is not a SQLite database; load a MySQL dump into a server and give its URL", path)
	}
	return info, header[writeVersion] == withLog, nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// tables maps each table's name in lower case to its own spelling.
func (s *source) tables(ctx context.Context, tx *sql.Tx) (map[string]string, error) {
	query := `SELECT table_name AS name FROM information_schema.tables WHERE table_schema = DATABASE()`
	if s.isSQLite {
		query = `SELECT name FROM sqlite_schema WHERE type = 'table'`
	}
	names := map[string]string{}
	err := scan(ctx, tx, query, func(r row) error {
		names[strings.ToLower(r.text("name"))] = r.text("name")
		return nil
	})
	return names, err
}

// readTable visits every row that can be read, and says whether that was all of them.
func (s *source) readTable(ctx context.Context, tx *sql.Tx, table string, visit func(row) error) (whole bool, err error) {
	if !s.isSQLite {
		return true, scan(ctx, tx, "SELECT * FROM `"+table+"`", visit)
	}
	query, rest := `SELECT rowid AS row_number, * FROM "`+table+`"`, ""
	var last any
	err = scan(ctx, tx, query+` ORDER BY rowid`, func(r row) error {
		last = r["row_number"]
		return visit(r)
	})
	if !isCorrupt(err) {
		return true, err
	}
	// What lies beyond a damaged page is reached from the other end.
	if last != nil {
		rest = fmt.Sprintf(` WHERE rowid > %d`, last)
	}
	if err = scan(ctx, tx, query+rest+` ORDER BY rowid DESC`, visit); isCorrupt(err) {
		err = nil
	}
	return false, err
}

func isCorrupt(err error) bool {
	failure, ok := errors.AsType[*sqlite.Error](err)
	return ok && failure.Code()&0xff == sqlite3.SQLITE_CORRUPT
}

// scan prepares its query, because MySQL rounds a FLOAT to six digits in the answer to a plain one.
func scan(ctx context.Context, tx *sql.Tx, query string, visit func(row) error) error {
	stmt, err := tx.PrepareContext(ctx, query)
	if err != nil {
		return err
	}
	defer stmt.Close()
	rows, err := stmt.Query()
	if err != nil {
		return err
	}
	return visitRows(rows, visit)
}
