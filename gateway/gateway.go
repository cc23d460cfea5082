// Package gateway is the packet side of the server. It logs players in, runs character select, sends
// clients from zone to zone, and carries messages between each connection and its zone.
//
// One goroutine reads each connection and handles its packets in order. Where a limit is reached that
// goroutine waits, which makes the transport slow the sender. Sending never waits: see outlet.
//
// This package is not offered to other programs.
package gateway

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"brickyard/gateway/trace"
	"brickyard/net/raknet"
	"brickyard/net/wire"
)

const (
	// flushLimit is how long Close lets queued packets go out.
	flushLimit = 2 * time.Second
	// storeTimeout bounds one request's calls to the store.
	storeTimeout = 30 * time.Second
	// endPoll is how often a state is looked at while the server is ending.
	endPoll = 5 * time.Millisecond
)

// Gateway serves the auth port and the world port.
type Gateway struct {
	opts      Options
	listeners []*raknet.Listener

	logins     logins
	guesses    *guesses
	creations  creations
	online     directory
	guests     guests
	passwords  *semaphore.Weighted
	builds     turnstile
	complaints *complaints
	watches    *trace.Watches
	audience   audience

	ctx      context.Context // ends with Close
	cancel   context.CancelFunc
	running  sync.WaitGroup
	stopping atomic.Bool
	// unsettled counts the builds that are not yet stored or rescued, and the connections that may still bring one.
	unsettled atomic.Int64

	draining   atomic.Bool  // from HandOver until Close
	travelling atomic.Int64 // connections whose next node is being found

	mu          sync.Mutex
	connections map[*connection]struct{}
}

// New starts serving on two listeners, which it takes over and will close.
func New(opts Options, auth, world *raknet.Listener) *Gateway {
	opts = opts.withDefaults()
	opts.PublicHost = cmp.Or(opts.PublicHost, boundHost(world))
	opts.PublicPort = cmp.Or(opts.PublicPort, world.Addr().Port())
	g := &Gateway{
		opts:        opts,
		listeners:   []*raknet.Listener{auth, world},
		logins:      logins{lifetime: opts.KeyLifetime, seats: opts.MaxPlayers, byAccount: map[int64]*login{}},
		guesses:     newGuesses(),
		creations:   creations{made: newTally[int64](creationBurst, creationEvery)},
		online:      directory{byName: map[string]*stay{}},
		guests:      guests{present: map[*Guest]struct{}{}},
		passwords:   semaphore.NewWeighted(int64(opts.Workers)),
		builds:      turnstile{free: opts.Workers},
		complaints:  newComplaints(),
		watches:     trace.NewWatches(opts.Log),
		audience:    audience{asking: semaphore.NewWeighted(maxShowsAsked)},
		connections: map[*connection]struct{}{},
	}
	g.ctx, g.cancel = context.WithCancel(context.Background())
	if opts.Cluster != nil {
		g.listen()
		g.running.Go(g.tendKeys)
	}
	g.running.Go(func() { g.accept(auth, wire.ServiceAuth) })
	g.running.Go(func() { g.accept(world, wire.ServiceWorld) })
	g.running.Go(g.patrol)
	return g
}

func boundHost(listener *raknet.Listener) string {
	if address := listener.Addr().Addr(); !address.IsUnspecified() {
		return address.String()
	}
	return "127.0.0.1"
}

// PublicAddress is where players are told to find the world port.
func (g *Gateway) PublicAddress() (host string, port uint16) {
	return g.opts.PublicHost, g.opts.PublicPort
}

func (g *Gateway) allConnections() []*connection {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Collect(maps.Keys(g.connections))
}

func (g *Gateway) accept(listener *raknet.Listener, service wire.Service) {
	for {
		peer, err := listener.Accept(g.ctx)
		if err != nil {
			return
		}
		c := newConnection(g, peer, service)
		g.mu.Lock()
		g.connections[c] = struct{}{}
		g.mu.Unlock()
		if g.stopping.Load() && !g.draining.Load() {
			c.disconnect(wire.DisconnectShutdown)
		}
		g.running.Go(c.serve)
		g.running.Go(func() {
			c.watch()
			g.mu.Lock()
			defer g.mu.Unlock()
			delete(g.connections, c)
		})
	}
}

// patrol kicks the accounts that another process has banned or given a new password, and forgets expired keys.
func (g *Gateway) patrol() {
	ticker := time.NewTicker(g.opts.BanInterval)
	defer ticker.Stop()
	for {
		select {
		case <-g.ctx.Done():
			return
		case now := <-ticker.C:
			if left := g.logins.sweep(now); left > 0 || g.guests.count() > 0 {
				g.kickBanned()
				g.kickOldPasswords()
			}
		}
	}
}

func (g *Gateway) kickBanned() {
	ctx, cancel := g.storeContext()
	defer cancel()
	banned, err := g.opts.Accounts.BannedAccounts(ctx)
	if err != nil && g.ctx.Err() == nil {
		g.opts.Log.Error("the list of banned accounts could not be read", "error", err)
	}
	g.guests.dismiss(ErrBanned, func(guest *Guest) bool { return slices.Contains(banned, guest.Account) })
	for _, account := range banned {
		if c := g.logins.revoke(account); c != nil {
			c.log.Info("kicked a banned account", "account", account)
			c.disconnect(wire.DisconnectKicked)
		}
	}
}

// StopAccepting has every new connection told that the server is shutting down, unless it is handing over.
func (g *Gateway) StopAccepting() { g.stopping.Store(true) }

// AwaitBuilds waits until all that has arrived or begun to arrive is with its zone, or ctx ends.
// It comes before the World is closed, which makes only rescue copies of the builds that arrive later.
func (g *Gateway) AwaitBuilds(ctx context.Context) {
	var catchingUp sync.WaitGroup
	for _, c := range g.allConnections() {
		if c.service == wire.ServiceWorld {
			catchingUp.Go(func() {
				_ = c.peer.WaitWholeMessages(ctx)
				c.hurry()
				_ = await(ctx, c.caughtUp)
			})
		}
	}
	catchingUp.Wait()
}

// awaitRescues comes after the listeners are closed, when no more builds can arrive.
func (g *Gateway) awaitRescues(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, g.opts.DrainDeadline)
	defer cancel()
	for g.unsettled.Load() > 0 {
		if err := sleep(ctx, endPoll); err != nil {
			return fmt.Errorf("the last builds to arrive may not have been kept as rescue copies: %w", err)
		}
	}
	return nil
}

// Close tells everyone still connected that the server is shutting down, gives that a moment to arrive,
// and closes the listeners. Close the World first, so that its players hear that their work is stored.
func (g *Gateway) Close(ctx context.Context) error {
	g.StopAccepting()
	handingOver := g.draining.Load()
	if handingOver {
		g.awaitTransfers(ctx)
		g.draining.Store(false)
	}
	left := g.allConnections()
	for _, c := range left {
		if !handingOver || !c.out.wasRedirected() {
			c.disconnect(wire.DisconnectShutdown)
		}
	}
	flush, cancel := context.WithTimeout(ctx, flushLimit)
	defer cancel()
	for _, c := range left {
		select {
		case <-c.peer.Done():
		case <-flush.Done():
			c.out.cutShort()
		}
	}

	failures := make([]error, len(g.listeners))
	var closing sync.WaitGroup
	for i, listener := range g.listeners {
		closing.Go(func() { failures[i] = listener.Close() })
	}
	closing.Wait()
	failures = append(failures, g.awaitRescues(ctx))
	g.cancel()

	stopped := make(chan struct{})
	go func() {
		g.running.Wait()
		close(stopped)
	}()
	if err := await(ctx, stopped); err != nil {
		failures = append(failures, fmt.Errorf("some connections were still busy: %w", err))
	}
	return errors.Join(failures...)
}

func await(ctx context.Context, done <-chan struct{}) error {
	select {
	case <-done:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
