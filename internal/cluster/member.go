// Package cluster makes a server one node of those that share a PostgreSQL database. It keeps the node's lease,
// reaps nodes that have lost theirs, and carries letters. The SQL is in package db.
//
// This package is not offered to other programs.
package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"brickyard/core"
	"brickyard/db"
	"brickyard/net/wire"
)

const (
	defaultLease = 8 * time.Second
	// beatsPerLease is how often within a lease it is renewed, and everything is polled.
	beatsPerLease = 8
	minLease      = 100 * time.Millisecond
)

// Options describes a node.
type Options struct {
	Store   *db.Store
	Log     *slog.Logger
	Name    string
	Host    string // with Port, where clients reach its world port
	Port    uint16
	Version string        // of the program
	Lease   time.Duration // 8 s if 0
}

// world is what a member needs of a [core.World].
type world interface {
	GiveUp() <-chan struct{}
	PostsArrived(targets ...wire.ObjectID)
	WorldStateChanged(state string)
	Stats() core.Stats
}

// Member is this server as a node.
type Member struct {
	seat        *db.Seat
	log         *slog.Logger
	node        core.Node // without its id
	version     string
	lease, beat time.Duration

	attached chan struct{} // closed once world and scripts are set
	world    world
	scripts  func() string

	life     context.Context
	end      context.CancelFunc
	running  sync.WaitGroup
	draining atomic.Bool
	steady   steadiness
	view     atomic.Pointer[view]
	looking  sync.Mutex

	holdings holdings
	mail     mail
	news     news

	lookNow, reapNow, releaseNow, collectNow, sendNow, hintNow, worldNow bell
}

var _ core.Cluster = (*Member)(nil)

// Join makes a server a node, until [Member.Leave].
func Join(ctx context.Context, opts Options) (*Member, error) {
	m, err := seated(ctx, opts)
	if err != nil {
		return nil, fmt.Errorf("cannot join the database's nodes: %w", err)
	}
	m.start()
	m.running.Go(m.listen)
	return m, nil
}

func seated(ctx context.Context, opts Options) (m *Member, err error) {
	m = &Member{
		log: cmp.Or(opts.Log, slog.New(slog.DiscardHandler)), version: opts.Version, lease: cmp.Or(opts.Lease, defaultLease),
		node:     core.Node{Name: opts.Name, Host: opts.Host, Port: opts.Port},
		attached: make(chan struct{}), holdings: newHoldings(), mail: newMail(),
		lookNow: newBell(), reapNow: newBell(), releaseNow: newBell(), collectNow: newBell(),
		sendNow: newBell(), hintNow: newBell(), worldNow: newBell(),
	}
	if m.lease < minLease {
		return nil, fmt.Errorf("a lease lasts %v at least, not %v", minLease, m.lease)
	}
	m.beat = m.lease / beatsPerLease
	m.view.Store(&view{})
	if m.seat, err = opts.Store.TakeSeat(m.lease, m.stored); err != nil {
		return nil, err
	}
	vanished, err := m.seat.ReapVanished(ctx, m.node)
	m.logReaped(vanished)
	if err != nil {
		m.log.Warn("nodes that have vanished keep their zones until their leases run out", "error", err)
	}
	if err = m.seat.Join(ctx, m.node, m.version); err == nil {
		err = m.look(ctx)
	}
	if err != nil {
		m.seat.Close()
		return nil, err
	}
	m.life, m.end = context.WithCancel(context.WithoutCancel(ctx))
	return m, nil
}

func (m *Member) start() {
	m.repeat("renewing this node's lease", m.beat, nil, m.renew)
	m.repeat("looking at the other nodes", m.beat, m.lookNow, m.look)
	m.repeat("reaping nodes", m.lease, m.reapNow, m.reap)
	m.repeat("sweeping letters", m.lease, nil, m.seat.Sweep)
	m.repeat("releasing leases", m.beat, m.releaseNow, m.release)
	m.repeat("releasing zones that failed to open", m.beat, nil, m.seat.ReleaseUnopened)
	m.repeat("collecting letters", m.beat, m.collectNow, m.collect)
	m.repeat("sending letters", m.beat, m.sendNow, m.send)
	m.repeat("announcing posts", m.beat, m.hintNow, m.hint)
	m.repeat("looking for posts", m.beat, nil, m.findPosts)
	m.repeat("reading the world's state", m.beat, m.worldNow, m.findWorldState)
}

// Attach gives the member its World, once. scriptVersion is called at each renewal.
func (m *Member) Attach(w *core.World, scriptVersion func() string) { m.attach(w, scriptVersion) }

func (m *Member) attach(w world, scriptVersion func() string) {
	m.world, m.scripts = w, scriptVersion
	close(m.attached)
	m.worldNow.ring()
}

func (m *Member) isAttached() bool {
	select {
	case <-m.attached:
		return true
	default:
		return false
	}
}

// Self implements [core.Cluster].
func (m *Member) Self() core.Node {
	self := m.node
	self.ID = m.seat.ID()
	return self
}

// Drain has nobody else sent to this node, and says whether another can take its players.
func (m *Member) Drain(ctx context.Context) (othersAlive bool, err error) {
	m.draining.Store(true)
	if _, err := m.seat.Renew(ctx, m.pulse()); err != nil {
		return false, err
	}
	if err := errors.Join(m.look(ctx), m.seat.HintOthers(ctx, db.NodesChanged)); err != nil {
		return false, err
	}
	return len(m.Elsewhere().Welcoming()) > 0, nil
}

// Leave gives up all that the node holds, and is called once its World has stopped.
// If it fails, the other nodes wait for the lease to run out.
func (m *Member) Leave(ctx context.Context) error {
	m.end()
	m.running.Wait()
	defer m.seat.Close()
	if m.seat.ID() == 0 {
		return nil
	}
	_ = m.send(ctx) // letters may be lost
	return m.seat.Leave(ctx)
}

// bell wakes a loop. Rings that come while it is busy count as one.
type bell chan struct{}

func newBell() bell { return make(bell, 1) }

func (b bell) ring() {
	select {
	case b <- struct{}{}:
	default:
	}
}

// repeat does a job at intervals and when the bell rings. Of a run of failures it logs the first.
func (m *Member) repeat(what string, interval time.Duration, now bell, job func(context.Context) error) {
	m.running.Go(func() {
		ticker := time.NewTicker(interval)
		defer ticker.Stop()
		for failing := false; ; {
			select {
			case <-m.life.Done():
				return
			case <-ticker.C:
			case <-now:
			}
			ctx, cancel := m.attempt()
			err := job(ctx)
			cancel()
			if err != nil && !failing && m.life.Err() == nil {
				m.log.Warn(what+" failed", "error", err)
			}
			failing = err != nil
		}
	})
}

// attempt bounds one dealing with the database, so that a connection that was cut is replaced within the lease.
func (m *Member) attempt() (context.Context, context.CancelFunc) {
	return context.WithTimeout(m.life, max(m.lease/2, 2*time.Second))
}

func pause(ctx context.Context, length time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(length):
		return nil
	}
}
