package cluster

import (
	"context"
	"errors"
	"os"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"brickyard/core"
	"brickyard/db"
	"brickyard/internal/testenv/pgtest"
	"brickyard/net/wire"
)

const (
	short = 800 * time.Millisecond
	// long is a lease under which nothing is polled while a test runs.
	long = time.Hour

	ann  wire.ObjectID = 2
	yard wire.ObjectID = 3
)

var (
	postgres pgtest.Shared
	yardKey  = core.ZoneKey{Map: 1150, Clone: 1}
)

func TestMain(m *testing.M) {
	code := m.Run()
	postgres.Close()
	os.Exit(code)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func want(t testing.TB, err, target error) {
	t.Helper()
	if !errors.Is(err, target) {
		t.Fatalf("got %v, want %v", err, target)
	}
}

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for limit := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatal("gave up waiting for", what)
		}
	}
}

// notebook stands in for a World, and notes what it is told.
type notebook struct {
	gaveUp atomic.Bool
	empty  chan struct{}
	woken  atomic.Int64 // for the yard
	state  atomic.Value
}

func (n *notebook) GiveUp() <-chan struct{}        { n.gaveUp.Store(true); return n.empty }
func (n *notebook) WorldStateChanged(state string) { n.state.Store(state) }
func (n *notebook) Stats() core.Stats              { return core.Stats{Players: 7} }

func (n *notebook) PostsArrived(targets ...wire.ObjectID) {
	for _, target := range targets {
		if target == yard {
			n.woken.Add(1)
		}
	}
}

type node struct {
	*Member
	*notebook
	store *db.Store
}

// frozen joins, and then does nothing until it is started.
func frozen(t testing.TB, url, name string, lease time.Duration) node {
	t.Helper()
	store, err := db.Open(t.Context(), db.Config{URL: url, Serve: true})
	check(t, err)
	t.Cleanup(func() { _ = store.Close() })
	m, err := seated(t.Context(), Options{Store: store, Name: name, Host: "127.0.0.1", Port: 2000, Version: "1.0", Lease: lease})
	check(t, err)
	t.Cleanup(func() { _ = m.Leave(context.Background()) })
	n := node{m, &notebook{empty: make(chan struct{})}, store}
	m.attach(n.notebook, func() string { return "rules of " + name })
	return n
}

// deaf hears no notification, and polls often whatever its lease.
func deaf(t testing.TB, url, name string, lease time.Duration) node {
	t.Helper()
	n := frozen(t, url, name, lease)
	n.beat = short / beatsPerLease
	n.start()
	return n
}

func live(t testing.TB, url, name string, lease time.Duration) node {
	t.Helper()
	n := frozen(t, url, name, lease)
	n.start()
	n.running.Go(n.listen)
	return n
}

func pair(t *testing.T, join func(testing.TB, string, string, time.Duration) node) (a, b node) {
	t.Helper()
	t.Parallel()
	url := postgres.NewDatabase(t)
	a, b = join(t, url, "a", long), join(t, url, "b", long)
	eventually(t, "a to see b", func() bool { return len(a.Elsewhere().Nodes) == 1 })
	return a, b
}

func (n node) open(t testing.TB, key core.ZoneKey, id wire.ObjectID) int64 {
	t.Helper()
	zone, err := n.store.OpenZone(t.Context(), key, id)
	check(t, err)
	return zone.Epoch
}

func (n node) commit(zone wire.ObjectID, epoch, sequence int64, rows ...core.Row) error {
	return n.store.Commit(context.Background(), []*core.Commit{{Zone: zone, Epoch: epoch, Sequence: sequence, Rows: rows}})
}

func wantHeldBy(t testing.TB, err error, holder node) core.HeldElsewhere {
	t.Helper()
	held, ok := errors.AsType[*core.HeldElsewhere](err)
	if !ok || held.Node != holder.Self() {
		t.Fatalf("got %v, want it held by %v", err, holder.Self())
	}
	return *held
}

func outsider(t testing.TB, url string) *pgx.Conn {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), url)
	check(t, err)
	t.Cleanup(func() { _ = conn.Close(context.Background()) })
	return conn
}

func execute(t testing.TB, conn *pgx.Conn, text string) {
	t.Helper()
	_, err := conn.Exec(t.Context(), text)
	check(t, err)
}

func together(count int, do func(i int)) {
	var all sync.WaitGroup
	for i := range count {
		all.Go(func() { do(i) })
	}
	all.Wait()
}
