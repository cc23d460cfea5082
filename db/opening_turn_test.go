package db

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"brickyard/db/internal/pgdriver"
)

func TestAProcessThatFreezesWhileOpeningLosesItsTurn(t *testing.T) {
	for name, last := range map[string]string{"between statements": `SELECT 1`, "in an upgrade": `BEGIN; CREATE TABLE accounts ()`} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			config := Config{URL: postgres.NewDatabase(t)}
			target, err := parseURL(config.URL)
			check(t, err)
			take := turnLimits{idle: 200 * time.Millisecond}.takeTurn()
			frozen := pgdriver.Open(target, pgdriver.Role{Connected: func(ctx context.Context, conn *pgx.Conn) error {
				if err := take(ctx, conn); err != nil {
					return err
				}
				_, _ = conn.Exec(ctx, last) // on a slow machine the turn is lost already
				return nil
			}})
			defer frozen.Close()
			conn, err := frozen.Conn(t.Context())
			if err == nil {
				defer conn.Close()
			}

			config.turn.wait = 30 * time.Second
			open(t, config)
			if err := frozen.PingContext(t.Context()); !errors.Is(err, errLostTurn) {
				t.Errorf("on waking it gets %v, want %v", err, errLostTurn)
			}
		})
	}
}

func TestTheWaitForATurnEndsWithItsCause(t *testing.T) {
	t.Parallel()
	soon := turnLimits{wait: 50 * time.Millisecond}
	config := Config{URL: postgres.NewDatabase(t), turn: soon}
	holder := queryText(t, postgresOutsider(t, config.URL), fmt.Sprintf(`SELECT pg_backend_pid() FROM pg_advisory_lock(%d)`, openingLock))
	refused(t, config, "another process is still opening", "after 50ms", "process "+holder+", for a client at 127.0.0.1", "if it is frozen")

	config = Config{Dir: t.TempDir(), turn: soon}
	turn, err := folder(config.Dir).awaitTurn(t.Context(), turnLimits{})
	check(t, err)
	refused(t, config, "another process is still opening", "after 50ms", "if it is frozen")
	check(t, turn.Close())
	open(t, Config{Dir: config.Dir})
}

func TestAnOlderServerCannotSlipBackInDuringAnUpgrade(t *testing.T) {
	t.Parallel()
	config := Config{URL: postgres.NewDatabase(t), Serve: true}
	names := migrationNames(t, postgresDialect)
	older, err := openWith(t.Context(), config, copied(t, names[:len(names)-1]))
	check(t, err)
	defer older.Close()
	check(t, older.claim.Close()) // so that it stays cut off
	watcher := postgresOutsider(t, config.URL)
	execute(t, watcher, `SELECT pg_terminate_backend(`+queryText(t, older.writer.db, `SELECT pg_backend_pid()`)+`, 60000)`)
	waiting := func(count string) bool {
		return queryText(t, watcher, `SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`) == count
	}

	held, err := postgresOutsider(t, config.URL).Begin()
	check(t, err)
	defer held.Rollback() //nolint:errcheck // for a test that has failed already
	_, err = held.Exec(`LOCK ` + versionTable + ` IN SHARE MODE`)
	check(t, err)
	upgraded, wrote := make(chan error, 1), make(chan error, 1)
	go func() {
		newer, err := Open(t.Context(), config)
		if err == nil {
			err = newer.Close()
		}
		upgraded <- err
	}()
	eventually(t, "the upgrade to be under way", func() bool { return waiting("1") || len(upgraded) > 0 })
	write := func() error { _, err := older.ReserveIDs(t.Context(), 1, 1); return err }
	go func() { wrote <- write() }()
	eventually(t, "the older server to be back", func() bool { return waiting("2") || len(wrote) > 0 })
	check(t, held.Rollback())
	check(t, <-upgraded)
	if during, after := <-wrote, write(); during == nil || !errors.Is(after, ErrOutdated) {
		t.Errorf("its writes gave %v during the upgrade and %v after it", during, after)
	}
}
