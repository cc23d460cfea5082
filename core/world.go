package core

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"sync"
	"time"

	"brickyard/core/catalog"
	"brickyard/net/wire"
)

const (
	// storeTimeout bounds one call to the store.
	storeTimeout = 30 * time.Second
	// unloadAfter is how long an empty zone stays loaded, so that a quick return finds it there.
	unloadAfter = 30 * time.Second
)

func storeContext() (context.Context, context.CancelFunc) {
	return context.WithTimeout(context.Background(), storeTimeout)
}

// Options is what a World is made of. Store and Rules are required.
type Options struct {
	Store   Store
	Rules   Rules
	Catalog *catalog.Catalog
	Log     *slog.Logger
	Clock   Clock
	// Cluster is the other servers on the same store, or nil if there can be none.
	Cluster Cluster
	// Spawn starts a goroutine. A simulation gives one that queues the function instead.
	Spawn func(func())
	// Seed makes the zones' random sources repeatable. With 0 they are not.
	Seed uint64
	// Observer, if set, is told how long things take.
	Observer Observer
	// OnFailure hears of every transaction that failed for any reason but a refusal.
	OnFailure func(action string, err error)
}

// World is the zones of one server. It sees to it that a property is loaded once, and that
// a character is live in one zone.
type World struct {
	store     Store
	cluster   Cluster // nil if the store is not shared
	rules     Rules
	catalog   *catalog.Catalog
	log       *slog.Logger
	clock     Clock
	spawn     func(func())
	seed      uint64
	ids       idSource
	committer committer
	failures  failureLog

	observer Observer
	gauges   gauges
	started  time.Time
	roster   roster
	state    worldState
	watchers watchers
	underWay underWay
	editing  sync.Map // ids of the properties that are being edited

	mail     mailbox // owns the rest
	zones    map[ZoneKey]*residence
	byID     map[wire.ObjectID]*Zone
	live     map[wire.ObjectID]*Session
	turns    turnstile
	stays    int64 // how many sessions have been live
	reopen   alarm // for the world's own zone
	givingUp []chan struct{}
	handOver bool // while stopping, players are sent on
	stopping bool
	stopped  chan struct{}
}

// residence is the World's record of a loaded zone.
type residence struct {
	zone    *Zone
	guests  int
	idle    alarm
	closing bool
	waiting []func() // for it to have closed, so that it can be opened again
}

// NewWorld opens the world's own zone, and no other until somebody enters.
func NewWorld(opts Options) (*World, error) {
	w := &World{
		store: opts.Store, cluster: opts.Cluster, rules: opts.Rules, catalog: opts.Catalog, log: opts.Log,
		clock: opts.Clock, spawn: opts.Spawn, seed: opts.Seed, observer: opts.Observer,
		zones:   map[ZoneKey]*residence{},
		byID:    map[wire.ObjectID]*Zone{},
		live:    map[wire.ObjectID]*Session{},
		turns:   newTurnstile(),
		state:   worldState{known: make(chan struct{})},
		stopped: make(chan struct{}),
	}
	w.useDefaults()
	w.started = w.clock.Now()
	w.mail.spawn = w.spawn
	w.ids.world = w
	w.committer = committer{world: w, mail: mailbox{spawn: w.spawn}}
	w.failures.notify = opts.OnFailure

	own := newZone(w, ZoneKey{})
	w.zones[own.key] = &residence{zone: own}
	err := own.load()
	if _, isHeld := errors.AsType[*HeldElsewhere](err); isHeld {
		own.reportUnloaded()
	} else if err != nil {
		return nil, err
	}
	if w.cluster != nil {
		w.listen()
	}
	return w, nil
}

func (w *World) useDefaults() {
	if w.catalog == nil {
		w.catalog = catalog.BuiltIn()
	}
	if w.log == nil {
		w.log = slog.New(slog.DiscardHandler)
	}
	if w.clock == nil {
		w.clock = systemClock{}
	}
	if w.spawn == nil {
		w.spawn = newWorkers(w.stopped).spawn
	}
	if w.seed == 0 {
		w.seed = rand.Uint64()
	}
}

// Catalog is the items and maps that the world knows.
func (w *World) Catalog() *catalog.Catalog { return w.catalog }

// RulesChanged has every zone look at the new timers and retry the posts that failed.
// Messages need no such notice: each runs under the version that is live when its turn comes.
func (w *World) RulesChanged() {
	w.failures.forget()
	w.mail.post(func() {
		for _, r := range w.residences() {
			r.zone.post(r.zone.rulesChanged)
		}
	})
}

// announce passes on what stored commits mean for other zones. A target is woken once, since it reads all its posts.
func (w *World) announce(commits []*Commit) {
	woken := map[wire.ObjectID]bool{}
	for _, commit := range commits {
		for _, row := range commit.Rows {
			switch row := row.(type) {
			case Property:
				if row.ID == WorldID {
					w.state.keep(row.State)
				}
			case Post:
				if !woken[row.Target] {
					woken[row.Target] = true
					w.mail.post(func() { w.wake(row.Target) })
				}
			}
		}
	}
}

// wake tells a loaded target that it has posts. One that is not loaded looks when it loads.
func (w *World) wake(target wire.ObjectID) {
	zone := w.byID[target]
	if s := w.live[target]; s != nil {
		zone = s.currentZone()
	}
	if zone != nil {
		zone.post(func() { zone.handlePostsInTurns(target) })
	}
}

// Stop tells every player, stores everything and unloads every zone. The channel is closed when that is done.
func (w *World) Stop() <-chan struct{} {
	w.mail.post(func() { w.stop(false) })
	return w.stopped
}

func (w *World) stop(handOver bool) {
	if !w.stopping {
		w.stopping, w.handOver = true, handOver
	}
	for _, s := range w.sessions() {
		if w.handOver {
			s.leaveBy(&exit{transfer: &s.where})
		} else {
			s.evict(wire.DisconnectShutdown, "The server is shutting down. Everything you built is saved.")
		}
	}
	for _, r := range w.residences() {
		w.unloadIfEmpty(r)
	}
	w.noteIfEmpty()
}

// Stopped is closed once the World has stopped, which a script can also ask for.
func (w *World) Stopped() <-chan struct{} { return w.stopped }

// Close is Stop, waiting until it is done or ctx ends.
func (w *World) Close(ctx context.Context) error {
	select {
	case <-w.Stop():
		return nil
	case <-ctx.Done():
		return fmt.Errorf("the last changes could not be stored; no player was told that they were: %w", ctx.Err())
	}
}

func (w *World) noteIfEmpty() {
	if len(w.zones) > 0 || len(w.live) > 0 {
		return
	}
	w.finishGivingUp()
	select {
	case <-w.stopped:
	default:
		if w.stopping {
			close(w.stopped)
		}
	}
}
