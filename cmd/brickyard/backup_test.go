package main

import (
	"os"
	"strings"
	"testing"
)

func TestARunningServerIsBackedUpAndRestored(t *testing.T) {
	inEmptyFolder(t)
	const bots = "bot --count 2 --actions 4 --pace 1ms --server "
	auth, _ := serve(t)
	brickyard(t, bots+auth).prints(0)
	r := brickyard(t, "backup world.backup")
	r.prints(0, "backed up ", " rows to world.backup\n")
	equal(t, "standard error, which is no terminal", r.err, "")
	accounts := brickyard(t, "account list").prints(0)

	brickyard(t, "restore world.backup").complains(1, "not empty", "--data")
	t.Setenv("BRICKYARD_DATA", "copy")
	brickyard(t, "restore world.backup").prints(0, "restored "+strings.Fields(r.out)[2]+" rows")
	equal(t, "accounts", brickyard(t, "account list").prints(0), accounts)
	auth, _ = serve(t)
	brickyard(t, bots+auth).prints(0, "8 actions, 0 refused")
}

func TestBackupMistakes(t *testing.T) {
	inEmptyFolder(t)
	write(t, "notes.txt", "mine")
	brickyard(t, "backup").complains(2, "<file>")
	brickyard(t, "backup world.backup").complains(1, "no database", "--data")
	brickyard(t, "backup notes.txt").complains(1, "notes.txt", "not replaced")
	brickyard(t, "restore notes.txt").complains(1, "notes.txt", "not a Brickyard backup")
	brickyard(t, "restore missing").complains(1, "missing")
	brickyard(t, "restore postgres://ann:secret@127.0.0.1/world").complains(2, "--db")
	left, err := os.ReadDir(".")
	check(t, err)
	equal(t, "files", len(left), 1)
}

func TestTheBarShowsRowsAndIsErased(t *testing.T) {
	var screen strings.Builder
	bar := rowBar{screen: &screen, label: "restoring"}
	bar.show(1, 200)
	bar.show(200, 200)
	bar.erase()
	contains(t, screen.String(), "restoring", "100%", "200/200")
	if !strings.HasSuffix(screen.String(), " \r") {
		t.Errorf("the bar is still there: %q", screen.String())
	}
}
