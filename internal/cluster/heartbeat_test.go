package cluster

import (
	"testing"
	"time"

	"brickyard/core"
	"brickyard/internal/testenv/pgtest"
)

func TestReapedNodeIsFencedAndStartsOver(t *testing.T) {
	t.Parallel()
	url := postgres.NewDatabase(t)
	a := frozen(t, url, "a", short)
	first, epoch := a.Self().ID, a.open(t, yardKey, yard)
	check(t, a.HoldCharacter(t.Context(), ann, yardKey, true))
	b := live(t, url, "b", short)
	eventually(t, "the reaping", func() bool { return len(b.Nodes()) == 1 })

	eventually(t, "a to connect again", func() bool { _, err := a.store.ReserveIDs(t.Context(), 1, 1); return err == nil })
	want(t, a.commit(yard, epoch, 1), core.ErrRejected)
	_, err := a.store.OpenZone(t.Context(), yardKey, yard)
	want(t, err, core.ErrNoLease)
	check(t, b.HoldCharacter(t.Context(), ann, yardKey, true))

	a.start()
	eventually(t, "a to give up", a.gaveUp.Load)
	time.Sleep(short / 4)
	want(t, a.HoldCharacter(t.Context(), 99, yardKey, true), core.ErrNoLease)
	close(a.empty)
	eventually(t, "a to join again", func() bool { return a.Self().ID > first })
	a.open(t, yardKey, yard)
}

func TestReaperEndsTransactionsThatHoldLocks(t *testing.T) {
	t.Parallel()
	url := postgres.NewDatabase(t)
	a := frozen(t, url, "a", short)
	a.open(t, yardKey, yard)
	stuck := outsider(t, url)
	_, err := stuck.Exec(t.Context(), `SELECT set_config('application_name', 'brickyard ' || process, false) FROM nodes`)
	check(t, err)
	_, err = stuck.Exec(t.Context(), `BEGIN; SELECT FROM nodes FOR KEY SHARE; UPDATE zone_cursors SET sequence = 1`)
	check(t, err)
	var unmarked int
	check(t, stuck.QueryRow(t.Context(), `SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()
		AND backend_type = 'client backend' AND application_name <> current_setting('application_name')`).Scan(&unmarked))
	if unmarked > 0 {
		t.Errorf("%d of the node's connections do not bear its name", unmarked)
	}

	b := live(t, url, "b", short)
	eventually(t, "the reaping", func() bool { return len(b.Nodes()) == 1 })
	b.open(t, yardKey, yard)
	if _, err := stuck.Exec(t.Context(), `COMMIT`); err == nil {
		t.Error("the frozen transaction could still commit")
	}
}

func TestStartingNodeReapsOnlyThoseWithoutConnections(t *testing.T) {
	t.Parallel()
	url := postgres.NewDatabase(t)
	crashed := frozen(t, url, "crashed", long)
	frozen(t, url, "slow", long)
	crashed.open(t, yardKey, yard)
	crashed.seat.Close()
	check(t, crashed.store.Close())
	outside := outsider(t, url)
	eventually(t, "its connections to end", func() (gone bool) {
		check(t, outside.QueryRow(t.Context(), `SELECT NOT EXISTS (
			SELECT FROM pg_stat_activity, nodes WHERE name = 'crashed' AND application_name LIKE '%' || process)`).Scan(&gone))
		return gone
	})
	next := frozen(t, url, "next", long)
	if others := next.Elsewhere().Nodes; len(others) != 1 || others[0].Name != "slow" {
		t.Errorf("the others are %v, want only the slow one", others)
	}
	next.open(t, yardKey, yard)
}

func TestNobodyIsReapedForTheDatabasesOutage(t *testing.T) {
	t.Parallel()
	const lease = 2 * time.Second
	database := pgtest.Start(t)
	url := database.NewDatabase(t)
	a := live(t, url, "a", lease)
	eventually(t, "a to be fit to reap", func() bool { return a.steady.hasLasted(lease) })
	b := frozen(t, url, "b", lease/4)
	id, epoch := b.Self().ID, b.open(t, yardKey, yard)
	database.Crash()
	time.Sleep(lease / 4)
	database.Start()
	eventually(t, "a to see that b's lease has run out", func() bool { return a.view.Load().hasLapsed() })
	time.Sleep(lease / 4)

	b.start()
	eventually(t, "b to renew", func() bool { return !a.view.Load().hasLapsed() })
	if b.Self().ID != id || len(a.Nodes()) != 2 {
		t.Fatal("b was reaped")
	}
	eventually(t, "b to go on in its epoch", func() bool { return b.commit(yard, epoch, 1) == nil })
}
