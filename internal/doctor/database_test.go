package doctor

import (
	"crypto/sha256"
	"database/sql"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickyard/core"
	"brickyard/db"
	"brickyard/internal/testenv"
	"brickyard/internal/testenv/pgtest"
)

func (in Installation) addAccounts(t *testing.T, accounts ...core.Account) {
	t.Helper()
	store, err := db.Open(t.Context(), db.Config{Dir: in.Data, URL: in.DatabaseURL})
	check(t, err)
	for _, account := range accounts {
		account.PasswordHash = "hash"
		_, err := store.CreateAccount(t.Context(), account)
		check(t, err)
	}
	check(t, store.Close())
}

func (in Installation) execute(t *testing.T, statement string) {
	t.Helper()
	database, err := sql.Open("sqlite", filepath.Join(in.Data, "brickyard.db"))
	check(t, err)
	_, err = database.Exec(statement)
	check(t, err)
	check(t, database.Close())
}

// findsInData also wants every file of the data folder left as it was.
func (in Installation) findsInData(t *testing.T, worst Level, words ...string) {
	t.Helper()
	sums := func() map[string][32]byte {
		found := map[string][32]byte{}
		entries, _ := os.ReadDir(in.Data) // it need not be there
		for _, entry := range entries {
			data, err := os.ReadFile(filepath.Join(in.Data, entry.Name()))
			check(t, err)
			found[entry.Name()] = sha256.Sum256(data)
		}
		return found
	}
	before := sums()
	finds(t, in.checkDatabase, worst, words...)
	if diff := cmp.Diff(before, sums()); diff != "" {
		t.Errorf("the data folder has changed:\n%s", diff)
	}
}

func TestSQLite(t *testing.T) {
	t.Parallel()
	in := installation(t)
	in.findsInData(t, Warning, "there is no database")
	in.addAccounts(t, core.Account{Name: "bot:stud"}, core.Account{Name: "Eve", Banned: true})
	in.findsInData(t, Warning, "no account that a player could log in with", "account add")
	in.addAccounts(t, core.Account{Name: "Ann"})
	in.findsInData(t, OK, "accounts for players: 1")

	served, err := db.Open(t.Context(), db.Config{Dir: in.Data, Serve: true})
	check(t, err)
	finds(t, in.checkDatabase, OK, "accounts for players: 1")
	check(t, served.Close())

	in.execute(t, `DELETE FROM schema_versions WHERE version_id > 1`)
	in.findsInData(t, Warning, "the server upgrades it", "take a backup")
	in.execute(t, `INSERT INTO schema_versions (version_id, is_applied) VALUES (999, TRUE)`)
	in.findsInData(t, Failure, "newer release", "To mend: run that release or a later one")
	write(t, in.Data, "brickyard.db", strings.Repeat("notes\n", 100))
	in.findsInData(t, Failure, "not a database")

	in.Data = filepath.Join(in.Data, "brickyard.db", "below")
	in.findsInData(t, Failure, "is a file")
	in.Data = "postgres://ann:secret@127.0.0.1/game"
	in.findsInData(t, Failure, "To mend: give a PostgreSQL URL to --db")
}

func TestDataThatCannotBeWritten(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits")
	}
	if testenv.RanUnprivileged(t) {
		return
	}
	in := installation(t)
	in.addAccounts(t, core.Account{Name: "Ann"})
	check(t, os.Chmod(filepath.Join(in.Data, "brickyard.db"), 0o400))
	finds(t, in.checkDatabase, Failure, "not a file that this user can write")

	in.Data = t.TempDir()
	check(t, os.Chmod(in.Data, 0o500))
	in.findsInData(t, Failure, "cannot write in")
	in.Data = filepath.Join(in.Data, "new", "data")
	in.findsInData(t, Failure, "cannot write in")
}

func TestPostgreSQL(t *testing.T) {
	t.Parallel()
	cluster := pgtest.Start(t)
	in := installation(t)
	in.DatabaseURL = cluster.NewDatabase(t)
	for range 2 { // the first look must have made no tables
		in.findsInData(t, Warning, "is empty")
	}
	in.addAccounts(t, core.Account{Name: "Ann"})
	in.findsInData(t, OK, "accounts for players: 1")

	readOnly, separator := in, "?"
	if strings.Contains(in.DatabaseURL, "?") {
		separator = "&"
	}
	readOnly.DatabaseURL += separator + "default_transaction_read_only=on"
	readOnly.findsInData(t, Failure, "cannot be written")

	cluster.Stop()
	in.findsInData(t, Failure, "cannot be reached", "To mend: check that PostgreSQL is running")
}
