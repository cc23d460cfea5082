package gamefiles

import (
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	_ "modernc.org/sqlite" // the driver

	"brickyard/formats/fdb"
)

// database is the client's tables, from cdclient.fdb or from a conversion of it to SQLite.
type database struct {
	path  string
	scan  func(table string, columns []string, each func([]any)) error // as fdb.Database.Scan
	close func()
}

// row is the columns that were asked for. Converters differ in the types that they store.
type row []any

func (r row) text(i int) string {
	switch value := r[i].(type) {
	case string:
		return value
	case []byte:
		return string(value)
	}
	return ""
}

func (r row) number(i int) float64 {
	switch value := r[i].(type) {
	case int64:
		return float64(value)
	case float64:
		return value
	}
	number, _ := strconv.ParseFloat(r.text(i), 64)
	return number
}

func (r row) int(i int) int32 { return int32(int64(r.number(i))) }

// each visits a table's rows. The columns' names are split by spaces.
func (db *database) each(table, columns string, visit func(row)) error {
	if err := db.scan(table, strings.Fields(columns), func(values []any) { visit(values) }); err != nil {
		return fmt.Errorf("table %s: %w", table, err)
	}
	return nil
}

// eachIfThere is for a table that can be done without.
func (c *Client) eachIfThere(db *database, purpose, table, columns string, visit func(row)) {
	if err := db.each(table, columns, visit); err != nil {
		c.miss(db.path, purpose, err)
	}
}

func (c *Client) openDatabase(at place) (db *database, err error) {
	path := at.database
	switch {
	case at.layout == DatabaseOnly:
		db, err = openDatabaseFile(path)
	case !c.files.has(fdbName) && at.disk.find(at.res, sqliteName) != "":
		path = at.disk.find(at.res, sqliteName)
		db, err = openDatabaseFile(path)
	default:
		path = c.files.describe(fdbName)
		db, err = openFDB(c.files.read(fdbName, maxDatabaseBytes))
	}
	if errors.Is(err, errAlreadyNamed) {
		err = fmt.Errorf("%s: %w", c.missing[0].Path, c.missing[0].Err)
	}
	if err != nil {
		return nil, fmt.Errorf("the game client's database %s cannot be read: %w", path, err)
	}
	db.path = path
	return db, nil
}

func openDatabaseFile(path string) (*database, error) {
	const sqliteSignature = "SQLite format 3\x00"
	if _, err := regularSize(path); err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, int64(len(sqliteSignature))))
	switch {
	case err != nil:
		return nil, err
	case string(start) == sqliteSignature:
		return openSQLite(path)
	case strings.EqualFold(filepath.Ext(path), ".fdb"):
		return openFDB(readFile(path, maxDatabaseBytes))
	}
	return nil, errors.New("it is neither an SQLite file nor an .fdb; give the client's folder, or a " + sqliteName)
}

func openFDB(file []byte, err error) (*database, error) {
	if err != nil {
		return nil, err
	}
	tables, err := fdb.Open(file)
	if err != nil {
		return nil, err
	}
	return &database{scan: tables.Scan, close: func() {}}, nil
}

func openSQLite(path string) (*database, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	// Immutable, so that nothing is written beside the file, not even a lock.
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: "mode=ro&immutable=1"}
	db, err := sql.Open("sqlite", address.String())
	if err != nil {
		return nil, err
	}
	return &database{
		scan: func(table string, columns []string, each func([]any)) error {
			return scanSQLite(db, table, columns, each)
		},
		close: func() { _ = db.Close() },
	}, nil
}

func scanSQLite(db *sql.DB, table string, columns []string, each func([]any)) error {
	var found int // a view is not taken for a table: it might never end
	if err := db.QueryRow(`SELECT count(*) FROM sqlite_master WHERE type = 'table' AND name = ? COLLATE NOCASE`, table).Scan(&found); err != nil {
		return err
	} else if found == 0 {
		return fdb.ErrNoTable
	}
	rows, err := db.Query(`SELECT * FROM "` + table + `"`)
	if err != nil {
		return err
	}
	defer rows.Close()
	names, err := rows.Columns()
	if err != nil {
		return err
	}
	values, targets := make([]any, len(columns)), make([]any, len(names))
	for i, name := range names {
		targets[i] = new(any)
		if at := slices.IndexFunc(columns, func(wanted string) bool { return strings.EqualFold(wanted, name) }); at >= 0 {
			targets[i] = &values[at]
		}
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return err
		}
		each(values)
	}
	return rows.Err()
}
