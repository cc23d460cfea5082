package cluster

import (
	"context"
	"testing"
	"time"

	"brickyard/core"
	"brickyard/internal/testenv/pgtest"
)

func TestNodeWhoseConnectionsNeverAnswerAgainJoinsWithNewOnes(t *testing.T) {
	t.Parallel()
	url := postgres.NewDatabase(t)
	relay := pgtest.NewRelay(t, url)
	a := live(t, relay.URL, "a", short)
	defer relay.Close()
	close(a.empty)
	first, epoch := a.Self().ID, a.open(t, yardKey, yard)
	_, err := a.store.Posts(t.Context(), yard) // so that a reader is connected too
	check(t, err)

	relay.Cut()
	stale, read := make(chan error, 1), make(chan error, 1)
	go func() { stale <- a.commit(yard, epoch, 1, core.Post{ID: 50, Target: yard}) }()
	go func() { _, err := a.store.Posts(context.Background(), yard); read <- err }()
	b := live(t, url, "b", short)
	eventually(t, "the reaping", func() bool { return len(b.Nodes()) == 1 })
	b.open(t, yardKey, yard)
	check(t, b.Leave(t.Context())) // or on a slow machine it might reap a again
	relay.Forget()
	relay.Resume()

	eventually(t, "a to join again", func() bool { return a.gaveUp.Load() && a.Self().ID > first })
	eventually(t, "its calls to end", func() bool { return len(stale)+len(read) == 2 })
	if <-stale == nil {
		t.Error("the stale commit was confirmed")
	}
	want(t, a.commit(yard, epoch, 1, core.Post{ID: 50, Target: yard}), core.ErrRejected)
	if posts, err := a.store.Posts(t.Context(), yard); err != nil || len(posts) > 0 {
		t.Errorf("the stale commit left %v, %v", posts, err)
	}
}

func TestIdleNodeThatKeepsItsLeaseReplacesSilentConnections(t *testing.T) {
	t.Parallel()
	relay := pgtest.NewRelay(t, postgres.NewDatabase(t))
	a := frozen(t, relay.URL, "a", long)
	defer relay.Close()
	epoch := a.open(t, yardKey, yard)
	relay.Forget()
	eventually(t, "a new connection", func() bool { return relay.Connections() > 0 })
	within := func(limit time.Duration) context.Context {
		ctx, cancel := context.WithTimeout(t.Context(), limit)
		t.Cleanup(cancel)
		return ctx
	}
	check(t, a.store.Commit(within(time.Minute), []*core.Commit{{Zone: yard, Epoch: epoch, Sequence: 1}}))

	want(t, a.renew(within(100*time.Millisecond)), context.DeadlineExceeded)
	check(t, a.renew(within(12*time.Second))) // pgx by itself would take 15
}
