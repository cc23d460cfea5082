package gateway

import (
	"net/netip"
	"sync"
	"time"
)

const (
	// maxTallies is the size of each table of failed logins.
	maxTallies = 1 << 16
	// evictionSample is how many entries of a full table are compared to find one to forget.
	evictionSample = 16
)

// attempt is who tries which account.
type attempt struct {
	account string
	from    netip.Addr
}

// guesses limits failed logins. An account is forgiven faster than one address may fail at it, so
// no single stranger can lock its owner out. Nor can many, at the address where the owner last logged in.
type guesses struct {
	mu        sync.Mutex
	byAttempt tally[attempt]
	byAddress tally[netip.Addr]
	byAccount tally[string]
	lastGood  map[string]netip.Addr // at most one entry for each real account
}

func newGuesses() *guesses {
	return &guesses{
		byAttempt: newTally[attempt](5, time.Minute),
		byAddress: newTally[netip.Addr](30, 10*time.Second),
		byAccount: newTally[string](50, 20*time.Second),
		lastGood:  map[string]netip.Addr{},
	}
}

// exceeded names the limit that forbids an attempt, or is empty.
func (g *guesses) exceeded(a attempt, now time.Time) string {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case g.byAttempt.isSpent(a, now):
		return "failed logins to one account from one address"
	case g.lastGood[a.account] == a.from:
		return ""
	case g.byAddress.isSpent(a.from, now):
		return "failed logins from one address"
	case g.byAccount.isSpent(a.account, now):
		return "failed logins to one account"
	}
	return ""
}

func (g *guesses) failed(a attempt, now time.Time) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.byAttempt.add(a, now)
	g.byAddress.add(a.from, now)
	g.byAccount.add(a.account, now)
}

func (g *guesses) succeeded(a attempt) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.lastGood[a.account] = a.from
	delete(g.byAttempt.clearAt, a)
}

// tally allows each key a number of failures, and forgives them one at a time.
type tally[K comparable] struct {
	allowed      int
	forgiveEvery time.Duration
	clearAt      map[K]time.Time // when all of a key's failures will have been forgiven
}

func newTally[K comparable](allowed int, forgiveEvery time.Duration) tally[K] {
	return tally[K]{allowed: allowed, forgiveEvery: forgiveEvery, clearAt: map[K]time.Time{}}
}

func (t *tally[K]) isSpent(key K, now time.Time) bool {
	return t.clearAt[key].Sub(now) > time.Duration(t.allowed-1)*t.forgiveEvery
}

func (t *tally[K]) add(key K, now time.Time) {
	at, known := t.clearAt[key]
	if !known && len(t.clearAt) >= maxTallies {
		t.evict()
	}
	if at.Before(now) {
		at = now
	}
	t.clearAt[key] = at.Add(t.forgiveEvery)
}

// evict forgets a key that owes little, so that filling the table does not free one that is locked.
func (t *tally[K]) evict() {
	var least K
	seen := 0
	for key, at := range t.clearAt {
		if seen == 0 || at.Before(t.clearAt[least]) {
			least = key
		}
		if seen++; seen == evictionSample {
			break
		}
	}
	delete(t.clearAt, least)
}
