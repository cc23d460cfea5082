package cluster

import (
	"testing"
	"time"

	"brickyard/core"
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
	check(t, b.Leave(t.Context())) // or on a slow machine it might reap a again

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
	url := postgres.NewDatabase(t)
	outside := outsider(t, url)
	b := frozen(t, url, "b", long)
	id, epoch := b.Self().ID, b.open(t, yardKey, yard)
	a := frozen(t, url, "a", long)
	check(t, a.renew(t.Context()))
	a.steady.since = a.steady.since.Add(-long) // it is fit to reap
	execute(t, outside, `UPDATE nodes SET lease_until = 0 WHERE name = 'b'`)
	execute(t, outside, `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()`)
	before := a.steady.connection
	eventually(t, "a to be back", func() bool { return a.renew(t.Context()) == nil && a.steady.connection != before })
	eventually(t, "a to see that b's lease has run out", func() bool { return a.look(t.Context()) == nil && a.view.Load().hasLapsed() })
	for range 2 { // the first may only find its connection gone
		_ = a.reap(t.Context())
	}

	eventually(t, "b to renew", func() bool { _, err := b.seat.Renew(t.Context(), b.pulse()); return err == nil || b.Self().ID != id })
	if b.Self().ID != id {
		t.Fatal("b was reaped")
	}
	eventually(t, "b to go on in its epoch", func() bool { return b.commit(yard, epoch, 1) == nil })
}

func TestNodeDoesNotRenewAnothersRowOfItsID(t *testing.T) {
	t.Parallel()
	url := postgres.NewDatabase(t)
	a := frozen(t, url, "a", long)
	execute(t, outsider(t, url), `UPDATE nodes SET process = 'after a restore'`)
	_, err := a.seat.Renew(t.Context(), a.pulse())
	want(t, err, core.ErrNoLease)
}
