package db

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"brickyard/core"
	"brickyard/internal/testenv"
)

func TestReopening(t *testing.T) {
	config := Config{Dir: filepath.Join(t.TempDir(), "not", "there"), Serve: true}
	store := open(t, config)
	item, entry := core.Item{ID: 10, Owner: ann, Count: 7}, core.LedgerEntry{Count: 7}
	settle(t, store, item, entry)
	_, err := store.ReserveIDs(t.Context(), 100, 10)
	check(t, err)
	check(t, store.Close())
	if _, err := store.LoadCharacter(t.Context(), ann); err == nil {
		t.Error("a closed store answered")
	}

	store = open(t, config)
	check(t, commitToYard(t.Context(), store, 1, item, entry))
	same(t, "the ledger", ledgerOf(t, store), []core.LedgerEntry{entry})
	character, err := store.LoadCharacter(t.Context(), ann)
	check(t, err)
	same(t, "items", character.Items, []core.Item{item})
	next, err := store.ReserveIDs(t.Context(), 1, 1)
	check(t, err)
	same(t, "the next id", next, 110)
}

func TestDataIsPrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits")
	}
	dir := filepath.Join(t.TempDir(), "data")
	open(t, Config{Dir: dir})
	for name, want := range map[string]fs.FileMode{".": 0o700, databaseFile: 0o600, databaseFile + "-wal": 0o600} {
		info, err := os.Stat(filepath.Join(dir, name))
		check(t, err)
		same(t, name, info.Mode().Perm(), want)
	}
}

func TestDurabilitySettings(t *testing.T) {
	store := open(t, Config{Dir: t.TempDir()})
	for pragma, want := range map[string]string{"journal_mode": "wal", "synchronous": "2", "foreign_keys": "1", "busy_timeout": "10000"} {
		same(t, pragma, queryText(t, store.writer.db, "PRAGMA "+pragma), want)
	}
}

func TestAwkwardFolderNames(t *testing.T) {
	t.Chdir(t.TempDir())
	names := []string{"my data", "a#b", "100%", "%41", "積木 & 'more'"}
	if runtime.GOOS != "windows" {
		names = append(names, "why?mode=memory", "file:x")
	}
	for _, name := range names {
		store := open(t, Config{Dir: name, Serve: true})
		settle(t, store)
		check(t, store.Close())
		data, err := os.ReadFile(filepath.Join(name, databaseFile))
		check(t, err)
		if !bytes.Contains(data, []byte("family")) {
			t.Errorf("the account is not in the folder %q", name)
		}
	}
	entries, err := os.ReadDir(".")
	check(t, err)
	same(t, "entries beside the folders", len(entries), len(names))
}

func TestOneServerToAFolder(t *testing.T) {
	dir := t.TempDir()
	server := open(t, Config{Dir: dir, Serve: true})
	refused(t, Config{Dir: dir, Serve: true}, "another server is running", "stop it")

	command := open(t, Config{Dir: dir})
	_, err := command.CreateAccount(t.Context(), core.Account{Name: "late"})
	check(t, err)
	_, err = server.FindAccount(t.Context(), "late")
	check(t, err)

	check(t, server.Close())
	open(t, Config{Dir: dir, Serve: true})
}

// TestMain lets the test binary stand in for another process on the same folder.
func TestMain(m *testing.M) {
	if dir := os.Getenv("DB_TEST_CHILD_DIR"); dir != "" {
		runChild(Config{Dir: dir, Serve: os.Args[1] == "server"}, os.Args[1])
		return
	}
	defer postgres.Close()
	m.Run()
}

// runChild adds an account, says how that went, and stays until its input ends.
func runChild(config Config, account string) {
	store, err := Open(context.Background(), config)
	if err == nil {
		defer store.Close()
		_, err = store.CreateAccount(context.Background(), core.Account{Name: account})
	}
	fmt.Println(err)
	_, _ = io.Copy(io.Discard, os.Stdin)
}

func startChild(t *testing.T, dir, account string) (answer *bufio.Reader, kill func()) {
	t.Helper()
	self, err := os.Executable()
	check(t, err)
	child := exec.Command(self, account)
	child.Env = append(os.Environ(), "DB_TEST_CHILD_DIR="+dir)
	_, err = child.StdinPipe()
	check(t, err)
	output, err := child.StdoutPipe()
	check(t, err)
	check(t, child.Start())
	kill = func() { _, _ = child.Process.Kill(), child.Wait() }
	t.Cleanup(kill)
	return bufio.NewReader(output), kill
}

func TestProcessesStartAtOnceAndAreKilled(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "data")
	names := []string{"first", "server", "second", "third"}
	answers, kills := make([]*bufio.Reader, len(names)), make([]func(), len(names))
	for i, name := range names {
		answers[i], kills[i] = startChild(t, dir, name)
	}
	for i, name := range names {
		line, err := answers[i].ReadString('\n')
		check(t, err)
		same(t, "the error of "+name, line, "<nil>\n")
	}
	refused(t, Config{Dir: dir, Serve: true}, "another server is running")

	for _, kill := range kills {
		kill()
	}
	accounts, err := open(t, Config{Dir: dir, Serve: true}).ListAccounts(t.Context())
	check(t, err)
	same(t, "accounts", len(accounts), len(names))
}

func TestDataIsNotUpgradedUnderARunningServer(t *testing.T) {
	dir := t.TempDir()
	olderServer, err := folder(dir).claim(errOlderServer)
	check(t, err)
	defer olderServer.Close()
	refused(t, Config{Dir: dir}, "older release is running", "stop that server")
}

func TestUnusableFolders(t *testing.T) {
	t.Run("no name", func(t *testing.T) { refused(t, Config{}, "no data folder", "--data") })
	t.Run("a file", func(t *testing.T) {
		file := filepath.Join(t.TempDir(), "data")
		check(t, os.WriteFile(file, nil, 0o600))
		refused(t, Config{Dir: file}, `data" is a file`, "move it away")
		refused(t, Config{Dir: filepath.Join(file, "below")}, `data" is a file`, "move it away")
	})
	t.Run("not a database", func(t *testing.T) {
		dir, notes := t.TempDir(), bytes.Repeat([]byte("some notes\n"), 100)
		check(t, os.WriteFile(filepath.Join(dir, databaseFile), notes, 0o600))
		refused(t, Config{Dir: dir}, databaseFile, "it is not a database", "move it away")
		after, err := os.ReadFile(filepath.Join(dir, databaseFile))
		check(t, err)
		same(t, "the file", after, notes)
	})
	t.Run("a folder for a database", func(t *testing.T) {
		dir := t.TempDir()
		check(t, os.Mkdir(filepath.Join(dir, databaseFile), 0o700))
		refused(t, Config{Dir: dir}, databaseFile, "it is not a file")
	})
	t.Run("another program's database", func(t *testing.T) {
		dir := t.TempDir()
		execute(t, outsider(t, dir), `CREATE TABLE recipes (name)`)
		refused(t, Config{Dir: dir}, "another program's database", "move it away")
	})
	t.Run("cut short", func(t *testing.T) {
		dir := t.TempDir()
		check(t, open(t, Config{Dir: dir}).Close())
		check(t, os.Truncate(filepath.Join(dir, databaseFile), 8192))
		refused(t, Config{Dir: dir}, "it is damaged", "put back a copy")
	})
}

func TestUnwritableData(t *testing.T) {
	if testenv.RanUnprivileged(t) {
		return
	}
	dir := t.TempDir()
	check(t, os.Chmod(dir, 0o500))
	refused(t, Config{Dir: dir}, "cannot write in the data folder", "permission denied", "let this user write")
	refused(t, Config{Dir: filepath.Join(dir, "below")}, "cannot write in the data folder")

	check(t, os.Chmod(dir, 0o700))
	check(t, open(t, Config{Dir: dir}).Close())
	check(t, os.Chmod(filepath.Join(dir, databaseFile), 0o400))
	refused(t, Config{Dir: dir}, databaseFile, "let this user write")
}
