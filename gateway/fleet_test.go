package gateway

import (
	"context"
	"errors"
	"net"
	"os"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"brickyard/core"
	"brickyard/db"
	"brickyard/db/memory"
	"brickyard/internal/testenv/pgtest"
	"brickyard/net/wire"
)

var postgres pgtest.Shared

func TestMain(m *testing.M) {
	code := m.Run()
	postgres.Close()
	os.Exit(code)
}

// fleet is two gateways with their keys in PostgreSQL. The test says where zones are.
type fleet struct {
	*db.Store
	url  string
	a, b *server

	members     [2]*member
	started     chan struct{}
	place       atomic.Int64 // the node of every zone
	held        atomic.Pointer[core.HeldElsewhere]
	failures    atomic.Int64 // how many more calls about keys lose their answer
	asked       atomic.Int64
	lettersLost atomic.Bool
	closed      atomic.Bool // the other node takes no players
}

func startFleet(t *testing.T, opts Options) *fleet {
	t.Parallel()
	url := postgres.NewDatabase(t)
	f := &fleet{Store: must(db.Open(t.Context(), db.Config{URL: url})), url: url, started: make(chan struct{})}
	t.Cleanup(func() { _ = f.Close() })
	game := &store{Store: memory.New()}
	for i := range f.members {
		m := &member{fleet: f, id: int64(i + 1)}
		opts.Cluster, opts.Logins = m, f
		m.server, f.members[i] = startOn(t, game, opts), m
	}
	f.a, f.b = f.members[0].server, f.members[1].server
	f.place.Store(1)
	close(f.started)
	for _, name := range []string{"first", "second"} { // the keys refer to accounts of these ids
		must(f.CreateAccount(t.Context(), core.Account{Name: name}))
	}
	return f
}

func (f *fleet) orLost(err error) error {
	if f.failures.Add(-1) >= 0 {
		return errors.New("the database is restarting")
	}
	return err
}

// spareLife keeps a key with a short life from expiring on a slow machine.
const spareLife = time.Hour

func (f *fleet) IssueKey(ctx context.Context, account core.Account, hash string, life time.Duration) (core.KeyHolder, error) {
	return f.Store.IssueKey(ctx, core.Account{ID: account.ID}, hash, life+spareLife)
}

func (f *fleet) RenewKeys(ctx context.Context, accounts []int64, life time.Duration) error {
	return f.Store.RenewKeys(ctx, accounts, life+spareLife)
}

func (f *fleet) ClaimKey(ctx context.Context, key core.HeldKey, life time.Duration) (core.KeyHolder, string, error) {
	earlier, visit, err := f.Store.ClaimKey(ctx, key, life+spareLife)
	return earlier, visit, f.orLost(err)
}

func (f *fleet) DirectKey(ctx context.Context, key core.HeldKey, visit string) error {
	return f.orLost(f.Store.DirectKey(ctx, key, visit))
}

// follows has a client obey a transfer, which must be to that server.
func (p *peer) follows(to *server) *peer {
	p.s.t.Helper()
	transfer := skipTo[*wire.TransferToWorld](p)
	equal(p.s.t, net.JoinHostPort(transfer.Host, strconv.Itoa(int(transfer.Port))), to.games)
	again := to.validate(p.name, p.key)
	again.id = p.id
	return again
}

// playOn logs in at the first node, and enters a zone that is on the given one.
func (f *fleet) playOn(node int64, name string) *peer {
	f.a.t.Helper()
	f.place.Store(node)
	f.a.addAccount(name)
	p := f.a.logIn(name)
	p.id = p.create(name)
	p.send(&wire.CharacterSelect{CharacterID: p.id})
	p = p.follows(f.members[node-1].server)
	p.enter()
	return p
}

type handler = func(context.Context, []byte) ([]byte, error)

type member struct {
	core.Cluster // a gateway calls only what is below

	fleet    *fleet
	id       int64
	server   *server
	handlers sync.Map
}

func (m *member) other() *member {
	<-m.fleet.started
	return m.fleet.members[2-m.id]
}

func (m *member) Self() core.Node {
	<-m.fleet.started
	host, port := m.server.PublicAddress()
	return core.Node{ID: m.id, Host: host, Port: port}
}

func (m *member) Elsewhere() *core.Elsewhere {
	other := m.other()
	all := &core.Elsewhere{Nodes: []core.Node{other.Self()}, Playing: map[wire.ObjectID]core.RemotePresence{}}
	all.Closed = map[int64]bool{other.id: m.fleet.closed.Load()}
	for _, p := range other.server.world.Playing() {
		all.Playing[p.ID] = core.RemotePresence{Presence: p, Node: other.id}
	}
	return all
}

func (m *member) Place(context.Context, core.ZoneKey) (core.Node, error) {
	return m.fleet.members[m.fleet.place.Load()-1].Self(), nil
}

func (m *member) FindCharacter(context.Context, wire.ObjectID) (*core.HeldElsewhere, error) {
	return m.fleet.held.Load(), nil
}

func (m *member) Listen(subject string, handle handler) { m.handlers.Store(subject, handle) }

func (m *member) Tell(node int64, subject string, body []byte) {
	_, _ = m.Ask(context.Background(), node, subject, body)
}

func (m *member) Ask(ctx context.Context, node int64, subject string, body []byte) ([]byte, error) {
	m.fleet.asked.Add(1)
	if m.fleet.lettersLost.Load() || node == m.id {
		return nil, core.ErrUndelivered
	}
	handle, _ := m.other().handlers.Load(subject)
	return handle.(handler)(ctx, body)
}
