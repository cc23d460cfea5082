package console

import (
	"cmp"
	"context"
	"maps"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"brickyard/web/route"
)

// Limits bound the requests to the API. A zero field means its default.
type Limits struct {
	// PerSecond and Burst are where an account's requests are slowed down, or those of an address that has no login.
	// All of an address's together may be addressShare times that. Defaults 200 and 1000.
	PerSecond, Burst int
	// AtOnce is how many of them are handled at a time. Default 8.
	AtOnce int
	// InAll is how many of all players' are, and how many more of those without a login. Operators' do not count,
	// nor one whose JSON is still arriving. Default 128.
	InAll int
	// Wait is how long a request may wait for its turn, among its caller's and again among all, before it is refused. Default 30 seconds.
	Wait time.Duration
}

const (
	// addressShare allows for several accounts behind one router.
	addressShare = 4
	// sweepEvery is how often the callers who have gone quiet are forgotten.
	sweepEvery = 10 * time.Second
)

func (l Limits) withDefaults() Limits {
	return Limits{
		PerSecond: cmp.Or(l.PerSecond, 200), Burst: cmp.Or(l.Burst, 1000), AtOnce: cmp.Or(l.AtOnce, 8),
		InAll: cmp.Or(l.InAll, 128), Wait: cmp.Or(l.Wait, 30*time.Second),
	}
}

// pace has requests wait their turn. Strangers cannot crowd out players, nor players an operator.
type pace struct {
	addresses, strangers     *gate[netip.Addr]
	accounts                 *gate[int64]
	allStrangers, allPlayers *semaphore.Weighted
	wait                     time.Duration
}

func newPace(limits Limits) *pace {
	shared := limits
	shared.PerSecond, shared.Burst = addressShare*limits.PerSecond, addressShare*limits.Burst
	return &pace{
		addresses: newGate[netip.Addr](shared), strangers: newGate[netip.Addr](limits), accounts: newGate[int64](limits),
		allStrangers: semaphore.NewWeighted(int64(limits.InAll)), allPlayers: semaphore.NewWeighted(int64(limits.InAll)), wait: limits.Wait,
	}
}

// enter waits for a request's turn among its caller's own.
func (p *pace) enter(ctx context.Context, caller route.Caller) (leave func(), err error) {
	if caller.Account.ID == 0 {
		return p.strangers.enter(ctx, caller.From)
	}
	return p.accounts.enter(ctx, caller.Account.ID)
}

// share waits for one of the places that callers share.
func (p *pace) share(ctx context.Context, caller route.Caller) (leave func(), err error) {
	if caller.IsOperator() {
		return func() {}, nil
	}
	all := p.allPlayers
	if caller.Account.ID == 0 {
		all = p.allStrangers
	}
	ctx, cancel := context.WithTimeout(ctx, p.wait)
	defer cancel()
	if all.Acquire(ctx, 1) != nil {
		return nil, route.Errorf(route.Busy, "The server is busy. Try again in a moment.")
	}
	return func() { all.Release(1) }, nil
}

// gate bounds the rate of each key's requests, and how many are under way.
type gate[K comparable] struct {
	limits Limits

	mu    sync.Mutex
	lanes map[K]*lane
	swept time.Time
}

type lane struct {
	rate   *rate.Limiter
	atOnce *semaphore.Weighted
	users  int // under the gate's lock
}

func newGate[K comparable](limits Limits) *gate[K] {
	return &gate[K]{limits: limits, lanes: map[K]*lane{}}
}

func (g *gate[K]) enter(ctx context.Context, key K) (leave func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, g.limits.Wait)
	defer cancel()
	l := g.join(key)
	if l.rate.Wait(ctx) != nil || l.atOnce.Acquire(ctx, 1) != nil {
		g.part(l)
		return nil, route.Errorf(route.TooManyTries, "Too many requests. Try again in a moment.")
	}
	return func() { l.atOnce.Release(1); g.part(l) }, nil
}

func (g *gate[K]) join(key K) *lane {
	g.mu.Lock()
	defer g.mu.Unlock()
	if now := time.Now(); now.Sub(g.swept) > sweepEvery {
		g.swept = now
		maps.DeleteFunc(g.lanes, func(_ K, l *lane) bool { return l.users == 0 && l.rate.TokensAt(now) >= float64(g.limits.Burst) })
	}
	l := g.lanes[key]
	if l == nil {
		l = &lane{rate: rate.NewLimiter(rate.Limit(g.limits.PerSecond), g.limits.Burst), atOnce: semaphore.NewWeighted(int64(g.limits.AtOnce))}
		g.lanes[key] = l
	}
	l.users++
	return l
}

func (g *gate[K]) part(l *lane) {
	g.mu.Lock()
	defer g.mu.Unlock()
	l.users--
}
