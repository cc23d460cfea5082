package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// Settings go in the address, so that a connection which is opened again has them too.
var (
	writerSettings = url.Values{
		"_txlock": {"immediate"}, // waits for the write lock at the start, where the busy timeout applies
		"_pragma": {
			"busy_timeout(10000)",
			"synchronous(FULL)",
			"fullfsync(ON)", // on macOS a plain fsync stops at the drive's cache
			"foreign_keys(ON)",
			"temp_store(MEMORY)",
			"cache_size(-16384)",           // KiB
			"wal_autocheckpoint(12000)",    // pages; the checkpointer comes sooner
			"journal_size_limit(67108864)", // what the log shrinks to after a burst
		},
	}
	readerSettings = url.Values{"_pragma": {"busy_timeout(10000)", "query_only(ON)", "temp_store(MEMORY)"}}
)

func (s *Store) openSQLite(ctx context.Context, config Config, files fs.FS) error {
	if IsURL(config.Dir) {
		return errors.New("--data takes a folder; give a PostgreSQL URL to --db")
	}
	if config.Existing && IsAbsent(config.Dir) {
		return fmt.Errorf("there is no database in %s; name the server's data folder with --data", config.Dir)
	}
	dir, err := makeFolder(config.Dir)
	if err != nil {
		return err
	}
	turn, err := dir.awaitTurn(ctx, config.turn)
	if err != nil {
		return err
	}
	defer turn.Close()

	// A server takes its lock during its turn. So whoever finds it locked has met one that is done migrating.
	mayMigrate := func() error {
		claim, err := dir.claim(errOlderServer)
		if err != nil {
			return err
		}
		return claim.Close()
	}
	if config.Serve {
		claim, err := dir.claim(fmt.Errorf("another server is running on the data folder %q; stop it, or choose another folder with --data", dir))
		if err != nil {
			return err
		}
		s.closers = append(s.closers, claim)
		mayMigrate = func() error { return nil }
	}
	if config.KeepSchema {
		mayMigrate = func() error { return ErrOlderData }
	}
	if err := dir.createDatabase(); err != nil {
		return err
	}
	path := dir.path(databaseFile)
	if err := s.connectSQLite(ctx, path, files, mayMigrate); err != nil {
		return explainOpening(path, err)
	}
	return nil
}

func (s *Store) connectSQLite(ctx context.Context, path string, files fs.FS, mayMigrate func() error) error {
	writer, err := s.connections(path, writerSettings, 1)
	if err != nil {
		return err
	}
	if err := adopt(ctx, writer); err != nil {
		return err
	}
	if err := sqliteDialect.migrate(ctx, writer, files, mayMigrate); err != nil {
		return err
	}
	// SQLite opens a file that it may not write without complaint, until the first write.
	if _, err := writer.ExecContext(ctx, `DELETE FROM counters WHERE FALSE`); err != nil {
		return err
	}
	readers, err := s.connections(path, readerSettings, readerConnections)
	if err != nil {
		return err
	}
	copier, err := s.connections(path, writerSettings, 1)
	if err != nil {
		return err
	}
	s.checkpoints = startCheckpointer(copier, writer)
	s.closers = append(s.closers, s.checkpoints)
	return s.prepare(ctx, writer, readers)
}

func (s *Store) connections(path string, settings url.Values, count int) (*sql.DB, error) {
	db, err := sql.Open("sqlite", address(path, settings))
	if err != nil {
		return nil, err
	}
	return s.keep(db, count), nil
}

// address is a file: URI, in which ?, # and % in an absolute path are escaped.
func address(path string, settings url.Values) string {
	path = filepath.ToSlash(path)
	if !strings.HasPrefix(path, "/") {
		path = "/" + path // a drive letter
	}
	return (&url.URL{Scheme: "file", Path: path, RawQuery: settings.Encode()}).String()
}

// adopt turns the write-ahead log on, which lasts, unless the database is somebody else's.
func adopt(ctx context.Context, db *sql.DB) error {
	if _, err := sqliteDialect.inspect(ctx, db); err != nil {
		return err
	}
	var mode string
	if err := db.QueryRowContext(ctx, `PRAGMA journal_mode = WAL`).Scan(&mode); err != nil {
		return err
	}
	if mode != "wal" {
		return errors.New("its file system does not support a write-ahead log")
	}
	return nil
}

// resultCode is SQLite's primary result code in an error, or SQLITE_OK.
func resultCode(err error) int {
	if failure, ok := errors.AsType[*sqlite.Error](err); ok {
		return failure.Code() & 0xff
	}
	return sqlite3.SQLITE_OK
}

func isBadSQLiteRow(err error) bool {
	code := resultCode(err)
	return code == sqlite3.SQLITE_CONSTRAINT || code == sqlite3.SQLITE_TOOBIG || code == sqlite3.SQLITE_MISMATCH
}

func explainOpening(path string, err error) error {
	cure := "check the file and its disk, or choose another folder with --data"
	switch code := resultCode(err); {
	case releaseCure(err) != "":
		cure = releaseCure(err)
	case errors.Is(err, errForeignData):
		cure = "move it away, or choose another folder with --data"
	case code == sqlite3.SQLITE_NOTADB:
		err, cure = errors.New("it is not a database"), "move it away, or choose another folder with --data"
	case code == sqlite3.SQLITE_CORRUPT:
		err, cure = errors.New("it is damaged"), "put back a copy of the data folder"
	case code == sqlite3.SQLITE_READONLY, code == sqlite3.SQLITE_CANTOPEN, code == sqlite3.SQLITE_PERM:
		err, cure = errors.New("it is not a file that this user can write"), "let this user write its folder and every file there"
	case code == sqlite3.SQLITE_FULL:
		err, cure = errors.New("the disk is full"), "free some space"
	case code == sqlite3.SQLITE_BUSY:
		err, cure = errors.New("another program is keeping it locked"), "close that program"
	}
	return fmt.Errorf("cannot open %q: %w; %s", path, err, cure)
}
