package db

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	databaseFile = "brickyard.db"
	// serverLockFile is locked for as long as a server runs.
	serverLockFile = "server.lock"
	// openingLockFile is locked while a process opens and migrates the database.
	openingLockFile = "opening.lock"

	lockRetry = 10 * time.Millisecond
)

// folder is the absolute path of a data folder. The locks on its files are the operating system's,
// so a process that is killed leaves none behind.
type folder string

func makeFolder(dir string) (folder, error) {
	if dir == "" {
		return "", errors.New("no data folder was named; give one with --data")
	}
	path, err := filepath.Abs(dir)
	if err != nil {
		return "", fmt.Errorf("cannot find the data folder %q: %w; give its full path with --data", dir, err)
	}
	if err := os.MkdirAll(path, 0o700); err != nil {
		if file := fileInTheWay(path); file != "" {
			return "", fmt.Errorf("%q is a file, where the data needs a folder; move it away, or choose another folder with --data", file)
		}
		return "", folder(path).unwritable(err)
	}
	return folder(path), nil
}

// fileInTheWay is the part of a path that exists and is not a folder, if there is one.
func fileInTheWay(path string) string {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if info, err := os.Stat(path); err == nil && !info.IsDir() {
			return path
		}
	}
	return ""
}

func (f folder) path(file string) string { return filepath.Join(string(f), file) }

func (f folder) unwritable(cause error) error {
	if inner, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = inner.Err
	}
	return fmt.Errorf("cannot write in the data folder %q: %w; let this user write there, or choose another folder with --data", f, cause)
}

// awaitTurn waits until no other process is opening the folder.
func (f folder) awaitTurn(ctx context.Context, limits turnLimits) (*flock.Flock, error) {
	lock := flock.New(f.path(openingLockFile))
	waiting, cancel := context.WithTimeout(ctx, limits.waiting())
	defer cancel()
	if _, err := lock.TryLockContext(waiting, lockRetry); err != nil {
		if ctx.Err() != nil {
			return nil, fmt.Errorf("gave up waiting for another process to finish opening %q: %w", f, err)
		}
		if waiting.Err() != nil {
			return nil, fmt.Errorf("cannot open the data folder %q: %w after %v; %s", f, errNoTurn, limits.waiting(), noTurnCure)
		}
		return nil, f.unwritable(err)
	}
	return lock, nil
}

// claim takes the server's lock, or gives ifServed.
func (f folder) claim(ifServed error) (*flock.Flock, error) {
	lock := flock.New(f.path(serverLockFile))
	switch locked, err := lock.TryLock(); {
	case err != nil:
		return nil, f.unwritable(err)
	case !locked:
		return nil, ifServed
	}
	return lock, nil
}

// createDatabase makes an empty file that only its owner can read, since it will hold password hashes.
// One that exists is not opened: closing it again would drop the locks that SQLite holds on it in this process.
func (f folder) createDatabase() error {
	file, err := os.OpenFile(f.path(databaseFile), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	switch {
	case errors.Is(err, fs.ErrExist):
		return nil
	case err != nil:
		return f.unwritable(err)
	}
	return file.Close()
}

// IsAbsent says that a folder has no database, or is not there.
func IsAbsent(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, databaseFile))
	return errors.Is(err, os.ErrNotExist)
}
