package e2e

import (
	"context"
	"database/sql"
	"fmt"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// fleet is several servers with one database and one scripts folder.
type fleet struct {
	*site
	database *sql.DB
	options  []string // of each server

	mu    sync.Mutex
	nodes []*node // all that were ever started
}

type node struct {
	*server
	name string
	port uint32      // its world's
	down atomic.Bool // it has been stopped, killed or frozen
	// retired says that it was stopped, so that its players can expect to be sent on.
	retired atomic.Bool
}

func newFleet(t *testing.T, url string, options ...string) *fleet {
	f := &fleet{site: postgresSite(t, url), options: options}
	f.database = f.connect()
	f.write("scripts/rules.lua", "return { bbb = { exact_accounting = true }, character = { bricks = 100000 } }")
	return f
}

func (f *fleet) add(flags ...string) *node {
	f.t.Helper()
	n := &node{name: fmt.Sprint("node", len(f.nodes)+1)}
	n.server = f.folder.serve(slices.Concat(f.flags, f.options, flags, []string{"--node-name", n.name})...)
	n.port = uint32(netip.MustParseAddrPort(n.world).Port())
	f.mu.Lock()
	f.nodes = append(f.nodes, n)
	f.mu.Unlock()
	return n
}

func (f *fleet) up() []*node {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(f.nodes), func(n *node) bool { return n.down.Load() })
}

func (f *fleet) awaitAcquaintance() {
	f.t.Helper()
	up := f.up()
	for _, n := range up {
		n.eventually(n.name+" knows the others", func() bool { return int(n.metric("brickyard_nodes")) == len(up) })
	}
}

// nodeOf is the node that a builder is connected to, or on its way to.
func (f *fleet) nodeOf(b *builder) *node {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, n := range slices.Backward(f.nodes) {
		if n.port == b.worldPort.Load() {
			return n
		}
	}
	panic(fmt.Sprintf("%s was sent to port %d, which is no node's", b, b.worldPort.Load()))
}

// anyBut is a node that is up.
func (f *fleet) anyBut(other *node) *node {
	up := f.up()
	return up[slices.IndexFunc(up, func(n *node) bool { return n != other })]
}

// logIn is [builder.logIn] at a node. A new builder does it twice, since it hears nothing during its first.
func (n *node) logIn(ctx context.Context, b *builder) error {
	wasNew := b.mayBeNew
	b.worldPort.Store(n.port)
	if err := b.logIn(ctx, n.auth, true); err != nil || !wasNew {
		return err
	}
	return n.logIn(ctx, b)
}

func (f *fleet) number(query string, args ...any) (n int64) {
	f.t.Helper()
	check(f.t, f.database.QueryRowContext(patience(f.t), query, args...).Scan(&n))
	return n
}

func (f *fleet) await(what string, holds func() bool) {
	f.t.Helper()
	for ctx := patience(f.t); !holds(); time.Sleep(10 * time.Millisecond) {
		if ctx.Err() != nil {
			f.t.Fatalf("gave up waiting until %s", what)
		}
	}
}

// act has a builder take some actions, and put its hat away.
func (b *builder) act(actions int64) error {
	enough := b.confirmed.Load() + actions
	_ = b.play(func() bool { return b.confirmed.Load() < enough })
	b.then(b.StopEditing)
	return b.err
}

// lookAround fails unless a builder who has come home finds what it was told.
func (b *builder) lookAround() error {
	found, err := b.look()
	if err != nil {
		return err
	}
	if diff := b.diff(b.told, found); diff != "" {
		return fmt.Errorf("at home again (-want +got):\n%s", diff)
	}
	b.accept(found)
	return b.err
}
