package core_test

import (
	"context"
	"fmt"
	"testing"

	"brickyard/bindings"
	"brickyard/core"
	"brickyard/db/memory"
	"brickyard/net/wire"
)

// rig is a world that runs on the benchmark's goroutine, with the real clock and scripts. Its store and its
// clients only count, so that what is timed is the zone's work.
type rig struct {
	*core.World
	tb    testing.TB
	store *countingStore
	jobs  []func()
	sent  int // bytes, to all clients
}

type countingStore struct {
	*memory.Store
	rows int
}

func (s *countingStore) Commit(_ context.Context, batch []*core.Commit) error {
	for _, commit := range batch {
		s.rows += len(commit.Rows)
	}
	return nil
}

func (r *rig) Send(packet core.Packet)        { r.sent += len(packet.Data) }
func (*rig) Transfer(core.ZoneKey)            {}
func (*rig) Disconnect(wire.DisconnectReason) {}

func newRig(tb testing.TB, files bindings.Files) *rig {
	r := &rig{tb: tb, store: &countingStore{Store: memory.New()}}
	set, err := bindings.Load(files, bindings.Options{Compiler: compiler})
	r.check(err)
	r.World, err = core.NewWorld(core.Options{
		Store: r.store, Rules: bindings.NewEngine(set),
		Spawn:     func(job func()) { r.jobs = append(r.jobs, job) },
		OnFailure: func(action string, err error) { r.check(fmt.Errorf("%s: %w", action, err)) },
	})
	r.check(err)
	tb.Cleanup(func() {
		r.Stop()
		r.settle()
	})
	return r
}

func (r *rig) check(err error) {
	if err != nil {
		r.tb.Fatal(err)
	}
}

func (r *rig) settle() {
	for i := 0; i < len(r.jobs); i++ {
		r.jobs[i]()
	}
	r.jobs = r.jobs[:0]
}

// join brings a new character onto their own property.
func (r *rig) join() *core.Session {
	account, err := r.store.CreateAccount(r.tb.Context(), core.Account{Name: "Ann"})
	r.check(err)
	character, err := r.CreateCharacter(r.tb.Context(), account, "Ann", wire.Looks{})
	r.check(err)
	session := r.Enter(character.ID, character.Home(), r)
	r.send(session, &wire.PlayerLoaded{})
	return session
}

func (r *rig) send(session *core.Session, message wire.Message) {
	session.Deliver(core.NewRequest(message))
	r.settle()
}

func (r *rig) do(session *core.Session, body func(*core.Tx, *core.Player) error) {
	session.Do("benchmark", body, r.check)
	r.settle()
}
