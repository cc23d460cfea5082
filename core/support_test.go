package core_test

import (
	"bytes"
	"context"
	"errors"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickyard/bindings"
	"brickyard/bindings/sim"
	"brickyard/core"
	"brickyard/formats/lxfml"
	"brickyard/formats/sd0"
	"brickyard/net/wire"
)

const (
	brick wire.LOT = 31
	bench wire.LOT = 16248
)

var (
	errDiskFull = errors.New("the disk is full")
	compiler    = &bindings.Compiler{}
)

// game is a simulated world with a store that can be made to fail. It is audited when its test ends.
type game struct {
	*sim.World
	t     *testing.T
	store *flakyStore
	log   *logBook
}

func scripts(t *testing.T, mod string) *bindings.Set {
	t.Helper()
	set, err := bindings.Load(bindings.Files{"mods/test.lua": []byte(mod)}, bindings.Options{Compiler: compiler})
	must(t, err)
	return set
}

func newGame(t *testing.T, mod string) *game {
	t.Helper()
	g := &game{t: t, store: &flakyStore{}, log: &logBook{}}
	var err error
	g.World, err = sim.NewWorld(sim.Options{
		Scripts: scripts(t, mod),
		Log:     slog.New(slog.NewTextHandler(g.log, nil)),
		Wrap:    func(inner core.Store) core.Store { g.store.Store = inner; return g.store },
	})
	must(t, err)
	t.Cleanup(func() { must(t, errors.Join(append(g.TakeFailures(), g.Audit())...)) })
	return g
}

func (g *game) add(name string) *sim.Player {
	g.t.Helper()
	p, err := g.Add(name, 0)
	must(g.t, err)
	return p
}

// join brings a new character onto their own property, and opens it to visitors.
func (g *game) join(name string) *sim.Player {
	g.t.Helper()
	p := g.add(name)
	p.Connect(p.Home())
	must(g.t, p.Do(func(tx *core.Tx, _ *core.Player) error { return tx.SetPrivacy(core.Public) }))
	p.Received = nil
	return p
}

func (g *game) visit(name string, host *sim.Player) *sim.Player {
	g.t.Helper()
	p := g.add(name)
	p.Connect(host.Home())
	p.Received = nil
	return p
}

func (g *game) wantFailure(text string) {
	g.t.Helper()
	if err := errors.Join(g.TakeFailures()...); err == nil || !strings.Contains(err.Error(), text) {
		g.t.Fatalf("want a failure with %q, got %v", text, err)
	}
}

func (g *game) coins(p *sim.Player) int64 { return g.Store.Dump().Coins[p.ID] }

func (g *game) rescues(p *sim.Player) []core.Rescue {
	g.t.Helper()
	rescues, err := g.Store.Rescues(g.t.Context(), p.ID)
	must(g.t, err)
	return rescues
}

func (g *game) propertyOf(p *sim.Player) core.Property {
	g.t.Helper()
	found, err := g.Store.Properties(g.t.Context(), core.PropertyQuery{Owner: p.ID})
	must(g.t, err)
	return found[0].Property
}

// save enters brick mode and sends a build. It leaves the player in the mode.
func (g *game) save(p *sim.Player, build []byte) {
	g.t.Helper()
	must(g.t, p.Send(&wire.ActivateBrickMode{EnterFlag: true}))
	must(g.t, p.Send(&wire.BBBSaveRequest{LocalID: 7, Model: build}))
}

// flakyStore is a store with a way into each call that a test wants to go wrong.
type flakyStore struct {
	core.Store
	batches   [][]*core.Commit // those that were stored
	postReads int

	before, after func(batch []*core.Commit) error // a commit
	onPosts       func() error
	onZone        func(*core.StoredZone) error
	onCharacter   func(*core.StoredCharacter)
	onBlueprint   func(id wire.ObjectID, data []byte) ([]byte, error)
}

func always(err error) func([]*core.Commit) error { return func([]*core.Commit) error { return err } }

func (s *flakyStore) Commit(ctx context.Context, batch []*core.Commit) error {
	if s.before != nil {
		if err := s.before(batch); err != nil {
			return err
		}
	}
	if err := s.Store.Commit(ctx, batch); err != nil {
		return err
	}
	s.batches = append(s.batches, batch)
	if s.after != nil {
		return s.after(batch)
	}
	return nil
}

func (s *flakyStore) Posts(ctx context.Context, target wire.ObjectID) ([]core.Post, error) {
	s.postReads++
	if s.onPosts != nil {
		if err := s.onPosts(); err != nil {
			return nil, err
		}
	}
	return s.Store.Posts(ctx, target)
}

func (s *flakyStore) OpenZone(ctx context.Context, key core.ZoneKey, id wire.ObjectID) (*core.StoredZone, error) {
	zone, err := s.Store.OpenZone(ctx, key, id)
	if err == nil && s.onZone != nil {
		err = s.onZone(zone)
	}
	return zone, err
}

func (s *flakyStore) LoadCharacter(ctx context.Context, id wire.ObjectID) (*core.StoredCharacter, error) {
	character, err := s.Store.LoadCharacter(ctx, id)
	if err == nil && s.onCharacter != nil {
		s.onCharacter(character)
	}
	return character, err
}

func (s *flakyStore) BlueprintData(ctx context.Context, id wire.ObjectID) ([]byte, error) {
	data, err := s.Store.BlueprintData(ctx, id)
	if err == nil && s.onBlueprint != nil {
		return s.onBlueprint(id, data)
	}
	return data, err
}

// logBook keeps the log. Writing an entry that holds panicOn panics, which is a fault outside any transaction.
type logBook struct {
	bytes.Buffer
	panicOn string
}

func (l *logBook) Write(entry []byte) (int, error) {
	if text := l.panicOn; text != "" && bytes.Contains(entry, []byte(text)) {
		l.panicOn = ""
		panic("the log broke")
	}
	return l.Buffer.Write(entry)
}

func (l *logBook) count(text string) int { return strings.Count(l.String(), text) }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func received[M wire.Message](p *sim.Player) []M {
	var found []M
	for _, message := range p.Received {
		if message, ok := message.(M); ok {
			found = append(found, message)
		}
	}
	return found
}

func names(p *sim.Player) []string {
	var list []string
	for _, message := range p.Received {
		list = append(list, wire.TypeOf(message).Name)
	}
	return list
}

func wasTold(p *sim.Player, text string) bool {
	return slices.ContainsFunc(received[*wire.ChatMessage](p), func(m *wire.ChatMessage) bool { return strings.Contains(m.Text, text) })
}

func wantKicked(t *testing.T, p *sim.Player, reason wire.DisconnectReason) {
	t.Helper()
	equal(t, p.Name+"'s disconnect reason", p.Kicked, &reason)
}

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

func towers(bricks, models int) []byte {
	return sd0.Pack(lxfml.Towers(lxfml.TowerSpec{Bricks: bricks, Models: models}))
}

func earn(amount int64) func(*core.Tx, *core.Player) error {
	return func(tx *core.Tx, p *core.Player) error { return tx.AddCoins(p, amount, "test") }
}

// begin starts a transaction and runs nothing.
func begin(p *sim.Player, body func(*core.Tx, *core.Player) error) {
	p.Session().Do("test", body, func(error) {})
}

func placeBench(tx *core.Tx, p *core.Player) error {
	item, err := tx.Give(p, wire.BagModels, bench, 1, core.Change{})
	if err == nil {
		_, err = tx.Place(p, item, wire.Vec3{X: 1}, wire.Identity)
	}
	return err
}

func errorOf[T any](_ T, err error) error { return err }
