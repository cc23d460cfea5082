package db

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"brickyard/db/archive"
)

// mayReplace lets a backup take the place of nothing, or of another backup.
func mayReplace(path string) error {
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case info.Mode().IsRegular():
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		if archive.IsBackup(file) {
			return nil
		}
	}
	return fmt.Errorf("%q exists and is not a backup file, so it is not replaced; choose another name", path)
}

// writeBackupFile has fill write a file that only its owner can read, and gives it its name once it is on the disk.
func writeBackupFile(path string, fill func(io.Writer) error) error {
	if err := mayReplace(path); err != nil {
		return err
	}
	dir := filepath.Dir(path)
	file, err := os.CreateTemp(dir, filepath.Base(path)+".*.partial")
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return fmt.Errorf("cannot write in the folder %q: %w", dir, err)
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if err := fill(file); err != nil {
		return err
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := mayReplace(path); err != nil { // again, since a backup takes a while
		return err
	}
	if err := os.Rename(file.Name(), path); err != nil {
		return err
	}
	if entries, err := os.Open(dir); err == nil {
		_ = entries.Sync() // Windows and some network file systems cannot sync a folder
		_ = entries.Close()
	}
	return nil
}
