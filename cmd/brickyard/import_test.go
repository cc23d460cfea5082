package main

import (
	"os"
	"strings"
	"testing"

	"brickyard/internal/darkflame/darkflametest"
)

func TestImportDarkflame(t *testing.T) {
	inEmptyFolder(t)
	old := darkflametest.SQLite(t)
	old.Player(1, "Ann", "secret", "")
	old.Model(2, 1, 12504, nil)
	old.Close()
	check(t, os.Rename(old.Address, "dlu.sqlite"))

	brickyard(t, "import darkflame dlu.sqlite --dry-run").prints(0, "nothing was written", " 1 placed models")
	brickyard(t, "account list").complains(1, "no database")

	done := brickyard(t, "import darkflame dlu.sqlite")
	done.prints(0, "Imported from dlu.sqlite", " 1 placed models", "Repaired:", "Left behind: nothing")
	equal(t, "progress, with no terminal", done.err, "")
	brickyard(t, "import darkflame dlu.sqlite").prints(0, " 0 placed models", "Already imported")
	brickyard(t, "audit").prints(0, "clean", "placed models 1")
}

func TestImportHidesThePassword(t *testing.T) {
	inEmptyFolder(t)
	for line, status := range map[string]int{
		"import darkflame mysql://u:hunter2@127.0.0.1":     1,
		"import mysql://u:hunter2@127.0.0.1/dlu":           2,
		"import darkflame a mysql://u:hunter2@127.0.0.1/b": 2,
	} {
		r := brickyard(t, line)
		r.complains(status)
		equal(t, "the password is in "+r.err, strings.Contains(r.err, "hunter2"), false)
	}
}
