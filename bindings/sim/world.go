// Package sim plays the game without a network, a disk or a wait: the real core and scripts, with a
// store in memory, a clock that a test moves, and clients that exchange real packets with them.
// Everything runs on the caller's goroutine, so a run repeats exactly.
//
// Specs reach it as the Lua global sim; Go tests use it directly.
//
// This package is not offered to other programs.
package sim

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"brickyard/bindings"
	"brickyard/core"
	"brickyard/core/catalog"
	"brickyard/db/memory"
	"brickyard/net/wire"
)

const (
	// maxJobs ends a world that never comes to rest, as when two listeners keep posting to each other.
	maxJobs = 50_000
	// maxWakeUps ends an advance over which a quick timer would run for minutes.
	maxWakeUps = 500_000
)

// Options is what a World starts with. Only Scripts is required.
type Options struct {
	Scripts *bindings.Set
	Catalog *catalog.Catalog
	Log     *slog.Logger
	Seed    uint64
	Time    time.Time
	// Wrap puts something between the world and its store, to make it fail.
	Wrap func(core.Store) core.Store
	// Interrupt, if set, is asked between steps. An error drops the work that is waiting, and is a failure.
	Interrupt func() error
}

// World is a simulated server.
type World struct {
	Store *memory.Store

	options  Options
	engine   *bindings.Engine
	core     *core.World
	clock    *clock
	jobs     []func()
	players  []*Player
	failures []error
	cutShort bool // work has been dropped for an interrupt, so the world may not add up
}

// NewWorld starts an empty world.
func NewWorld(options Options) (*World, error) {
	if options.Time.IsZero() {
		options.Time = Start
	}
	w := &World{Store: memory.New(), options: options, engine: bindings.NewEngine(options.Scripts), clock: &clock{now: options.Time}}
	return w, w.boot()
}

func (w *World) boot() (err error) {
	var store core.Store = w.Store
	if w.options.Wrap != nil {
		store = w.options.Wrap(store)
	}
	w.core, err = core.NewWorld(core.Options{
		Store: store, Rules: w.engine, Catalog: w.options.Catalog, Log: w.options.Log, Clock: w.clock,
		Seed:  max(1, w.options.Seed),
		Spawn: func(job func()) { w.jobs = append(w.jobs, job) },
		OnFailure: func(action string, err error) {
			if action != outsideAction {
				w.failures = append(w.failures, fmt.Errorf("%s failed: %w", action, err))
			}
		},
	})
	w.Settle()
	return err
}

// Now is the simulated time.
func (w *World) Now() time.Time { return w.clock.now }

// Step runs one goroutine's worth of waiting work, and says whether there was any. Between two steps
// a change can be made and not yet stored, or stored and not yet told.
func (w *World) Step() bool {
	if len(w.jobs) == 0 {
		return false
	}
	job := w.jobs[0]
	w.jobs = w.jobs[1:]
	job()
	return true
}

// Settle runs until nothing is left to do at this moment.
func (w *World) Settle() {
	for range maxJobs {
		if !w.Step() || w.interrupted() {
			return
		}
	}
	w.jobs = nil
	w.failures = append(w.failures, errors.New("the world never came to rest; do posts keep causing more posts?"))
}

func (w *World) interrupted() bool {
	if w.options.Interrupt == nil {
		return false
	}
	err := w.options.Interrupt()
	if err != nil {
		w.jobs, w.cutShort, w.failures = nil, true, append(w.failures, err)
	}
	return err != nil
}

// Advance lets time pass.
func (w *World) Advance(d time.Duration) {
	w.Settle()
	until := w.clock.now.Add(d)
	for range maxWakeUps {
		if w.interrupted() || !w.clock.step(until) {
			return
		}
		w.Settle()
	}
	w.failures = append(w.failures, fmt.Errorf("timers ran more than %d times in one advance; let the players leave first", maxWakeUps))
}

// Crash ends the server where it stands and starts another on what was stored. Nobody is connected to it.
func (w *World) Crash() error {
	w.jobs, w.clock.waiting = nil, nil
	for _, p := range w.players {
		p.link = nil
	}
	return w.boot()
}

// Stop shuts the server down in order, and says whether that came to an end.
func (w *World) Stop() bool {
	stopped := w.core.Stop()
	w.Settle()
	select {
	case <-stopped:
		return true
	default:
		return false
	}
}

// Reload makes another version of the scripts live.
func (w *World) Reload(set *bindings.Set) {
	w.engine.Swap(set)
	w.core.RulesChanged()
	w.Settle()
}

// TakeFailures gives what has gone wrong since the last call: script errors, and packets that
// contradicted what a client had been told.
func (w *World) TakeFailures() []error {
	failures := w.failures
	w.failures = nil
	return failures
}

// Players lists everyone who has been added, connected or not.
func (w *World) Players() []*Player { return w.players }

// Add makes an account and a character, which is not connected yet.
func (w *World) Add(name string, gmLevel uint8) (*Player, error) {
	ctx := context.Background()
	account, err := w.Store.CreateAccount(ctx, core.Account{Name: name, GMLevel: gmLevel})
	if err != nil {
		return nil, fmt.Errorf("adding %s: %w", name, err)
	}
	character, err := w.core.CreateCharacter(ctx, account, name, wire.Looks{ShirtStyle: 1})
	if err != nil {
		return nil, fmt.Errorf("adding %s: %w", name, err)
	}
	character.GMLevel = gmLevel
	p := &Player{CharacterSummary: character, world: w}
	w.players = append(w.players, p)
	return p, nil
}
