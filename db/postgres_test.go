package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"brickyard/core"
	"brickyard/db/internal/pgdriver"
	"brickyard/db/storetest"
	"brickyard/internal/testenv/pgtest"
	"brickyard/net/wire"
)

// postgres is the cluster of the tests that do not stop it.
var postgres pgtest.Shared

// In this collation neither order nor case is that of the bytes.
const swedish = `LOCALE_PROVIDER icu ICU_LOCALE 'sv'`

// postgresOutsider is another program's connection, though with ? for placeholders.
func postgresOutsider(t testing.TB, url string) *sql.DB {
	t.Helper()
	config, err := pgx.ParseConfig(url)
	check(t, err)
	db := pgdriver.Open(config, pgdriver.Role{WriteLock: 1})
	db.SetMaxOpenConns(1)
	t.Cleanup(func() { check(t, db.Close()) })
	return db
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for limit := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatal("gave up waiting for", what)
		}
	}
}

func wantPassing(t *testing.T, err error) {
	t.Helper()
	if err == nil || errors.Is(err, core.ErrRejected) {
		t.Errorf("got %v, want a failure that is no rejection", err)
	}
}

func TestContractOnPostgres(t *testing.T) {
	storetest.Run(t, func(t *testing.T) storetest.Store { return open(t, Config{URL: postgres.NewDatabase(t, swedish)}) })
}

// PostgreSQL compiles a statement at its first use, which no test may reach.
func TestEveryStatementSuitsPostgres(t *testing.T) {
	config := Config{URL: postgres.NewDatabase(t)}
	open(t, config)
	conn, err := pgx.Connect(t.Context(), config.URL)
	check(t, err)
	defer conn.Close(t.Context())
	for _, text := range statementTexts {
		if _, err := conn.Prepare(t.Context(), "", pgdriver.Numbered(text)); err != nil {
			t.Errorf("%s\n%v", text, err)
		}
	}
}

func TestBothOrderByBytesAndRejectNaN(t *testing.T) {
	for _, config := range []Config{{Dir: t.TempDir()}, {URL: postgres.NewDatabase(t, swedish)}} {
		store := open(t, config)
		settle(t, store)
		for _, name := range []string{"Ärla", "Åsa", "a_b", "A1"} {
			_, err := store.CreateAccount(t.Context(), core.Account{Name: name})
			check(t, err)
		}
		accounts, err := store.ListAccounts(t.Context())
		check(t, err)
		var names []string
		for _, account := range accounts {
			names = append(names, account.Name)
		}
		same(t, "the order", names, []string{"A1", "a_b", "family", "Ärla", "Åsa"})

		nowhere := core.Model{ID: 10, Property: yard, Position: wire.Vec3{X: float32(math.NaN())}}
		if err := commitToYard(t.Context(), store, 2, nowhere); !errors.Is(err, core.ErrRejected) {
			t.Errorf("a model at NaN: got %v, want a rejection", err)
		}
	}
}

func TestDatabaseDefaultsAreOverruled(t *testing.T) {
	config := Config{URL: postgres.NewDatabase(t)}
	outside := postgresOutsider(t, config.URL)
	alter := `ALTER DATABASE ` + queryText(t, outside, `SELECT current_database()`)
	execute(t, outside, alter+` SET synchronous_commit = off;`+alter+` SET default_transaction_isolation = serializable`)
	store := open(t, config)
	settings := func(p *pool) (text string) {
		check(t, p.transact(t.Context(), func(t *txn) error {
			return t.tx.QueryRow(`SELECT current_setting('synchronous_commit') || ', ' || current_setting('transaction_isolation')`).Scan(&text)
		}))
		return text
	}
	same(t, "the writer", settings(store.writer), "on, read committed")
	same(t, "a reader", settings(store.readers), "on, repeatable read")
}

func TestUnusableDatabases(t *testing.T) {
	const password = "4711secret"
	good := postgres.NewDatabase(t)
	parsed, err := url.Parse(good)
	check(t, err)
	right, _ := parsed.User.Password()
	foreign := postgres.NewDatabase(t)
	execute(t, postgresOutsider(t, foreign), `CREATE TABLE recipes (name TEXT); CREATE USER guest PASSWORD '`+password+`'`)
	t.Cleanup(func() { execute(t, postgresOutsider(t, foreign), `DROP USER guest`) })
	withPassword := func(password string) string { return strings.Replace(good, right, password, 1) }

	for name, c := range map[string]struct {
		config  Config
		phrases []string
	}{
		"another scheme":   {Config{URL: strings.Replace(good, "postgres", "mysql", 1)}, []string{"not a PostgreSQL URL", "postgres://USER"}},
		"a URL as folder":  {Config{Dir: good}, []string{"give a PostgreSQL URL to --db"}},
		"an @":             {Config{URL: withPassword("a@" + password)}, []string{"%40"}},
		"a slash":          {Config{URL: withPassword("1/" + password)}, []string{"%2F"}},
		"a percent sign":   {Config{URL: withPassword(password + "%zz")}, []string{"not a well-formed URL", "%25"}},
		"wrong password":   {Config{URL: withPassword(password)}, []string{"the password is wrong", "correct it"}},
		"no TLS":           {Config{URL: strings.Replace(good, "disable", "require", 1)}, []string{"refused TLS", "sslmode"}},
		"no such database": {Config{URL: strings.Replace(good, "/test", "/absent", 1)}, []string{`"absent`, "no such database", "createdb"}},
		"not UTF-8":        {Config{URL: postgres.NewDatabase(t, `ENCODING LATIN1`)}, []string{"not UTF-8 but LATIN1", "--encoding UTF8"}},
		"somebody else's":  {Config{URL: foreign}, []string{"another program's database", "empty database"}},
		"empty":            {Config{URL: good, Existing: true}, []string{"no Brickyard data", "--db"}},
		"not the owner":    {Config{URL: strings.Replace(withPassword(password), "brickyard", "guest", 1)}, []string{"permission denied", "owner"}},
	} {
		t.Run(name, func(t *testing.T) {
			if line := refused(t, c.config, c.phrases...); strings.Contains(line, password) || strings.Contains(line, right) {
				t.Errorf("%q shows the password", line)
			}
		})
	}
	same(t, "what they left", columnsOf(t, Config{URL: good}, postgresOutsider(t, good)), nil)
	open(t, Config{URL: strings.Replace(good, "postgres", "postgresql", 1)})
}

func TestNoUpgradeBesideAServer(t *testing.T) {
	config := Config{URL: postgres.NewDatabase(t), Serve: true}
	names := migrationNames(t, postgresDialect)
	older, err := openWith(t.Context(), config, copied(t, names[:len(names)-1]))
	check(t, err)
	refused(t, Config{URL: config.URL}, "older release is running", "stop that server")
	refused(t, config, "older release is running", "stop that server")
	open(t, Config{URL: postgres.NewDatabase(t), Serve: true})
	check(t, older.Close())
	open(t, config)
}

func TestProcessesShareANewDatabase(t *testing.T) {
	const processes, rounds = 4, 20
	address := postgres.NewDatabase(t)
	var group errgroup.Group
	ids := make([]int64, processes*rounds)
	for p := range processes {
		group.Go(func() error {
			store, err := Open(t.Context(), Config{URL: address, Serve: p == 1})
			if err != nil {
				return err
			}
			defer store.Close()
			for i := 0; i < rounds && err == nil; i++ {
				if ids[p*rounds+i], err = store.ReserveIDs(t.Context(), 1, 1); err == nil {
					_, err = store.CreateAccount(t.Context(), core.Account{Name: fmt.Sprint(p, i)})
				}
			}
			return err
		})
	}
	check(t, group.Wait())
	slices.Sort(ids)
	same(t, "different ids", len(slices.Compact(ids)), processes*rounds)
}

func TestRetryWhileTheFirstAttemptRuns(t *testing.T) {
	config := Config{URL: postgres.NewDatabase(t)}
	first, second, outside := open(t, config), open(t, config), postgresOutsider(t, config.URL)
	settle(t, first)
	execute(t, outside, `BEGIN; LOCK ledger`)
	var group errgroup.Group
	for i, store := range []*Store{first, second} {
		group.Go(func() error { return commitToYard(t.Context(), store, 2, core.LedgerEntry{Count: 1}) })
		eventually(t, "the attempt to stall", func() bool {
			var waiting int
			check(t, first.readers.db.QueryRow(`SELECT COUNT(*) FROM pg_locks WHERE NOT granted`).Scan(&waiting))
			return waiting > i
		})
	}
	execute(t, outside, `ROLLBACK`)
	check(t, group.Wait())
	same(t, "the ledger", ledgerOf(t, first), []core.LedgerEntry{{Count: 1}})
}

func TestLocksAndDeadlinesAreNotRejections(t *testing.T) {
	config := Config{URL: postgres.NewDatabase(t), Serve: true}
	store, entry := open(t, config), core.LedgerEntry{Count: 1}
	settle(t, store)
	locked, err := postgresOutsider(t, config.URL).Begin()
	check(t, err)
	_, err = locked.Exec(`LOCK ledger`)
	check(t, err)

	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	wantPassing(t, commitToYard(ctx, store, 2, entry))
	eventually(t, "the writer", func() bool { return store.writer.db.Ping() == nil })
	execute(t, store.writer.db, `SET lock_timeout = 1`)
	wantPassing(t, commitToYard(t.Context(), store, 2, entry))

	check(t, locked.Rollback())
	check(t, commitToYard(t.Context(), store, 2, entry))
	same(t, "the ledger", ledgerOf(t, store), []core.LedgerEntry{entry})
}

func TestServerOutlivesItsDatabase(t *testing.T) {
	cluster := pgtest.Start(t)
	config := Config{URL: cluster.NewDatabase(t), Serve: true}
	store, entry := open(t, config), core.LedgerEntry{Count: 1}
	settle(t, store, entry)
	for i, end := range []func(){cluster.Crash, cluster.Stop} {
		sequence := int64(i + 2)
		end()
		wantPassing(t, commitToYard(t.Context(), store, sequence, entry))
		refused(t, config, "cannot be reached (connection refused)", "check that PostgreSQL is running")
		cluster.Start()
		outside := postgresOutsider(t, config.URL)
		eventually(t, "the idle server's lock", func() bool {
			return queryText(t, outside, `SELECT COUNT(*) FROM pg_locks WHERE locktype = 'advisory' AND granted`) == "1"
		})
		check(t, commitToYard(t.Context(), store, sequence, entry))
		same(t, "ledger entries", len(ledgerOf(t, store)), int(sequence))
	}
}
