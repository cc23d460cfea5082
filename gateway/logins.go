package gateway

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/hex"
	"errors"
	"sync"
	"time"

	"brickyard/core"
)

// logins holds each account's one session key.
type logins struct {
	lifetime time.Duration
	seats    int // how many accounts may be connected

	mu        sync.Mutex
	byAccount map[int64]*login
}

type login struct {
	key      string      // empty once revoked
	holder   *connection // the latest to show a key, until it has finished
	lastUsed time.Time
	// passwordHash is the account's, as it was when the key was given or shown.
	passwordHash string
	// next is where the client was last sent. Validation names neither a character nor a zone.
	next *visit
}

// ticket is what a validated connection showed.
type ticket struct {
	account int64
	key     string
}

// visit is a character and the zone that it is bound for or in.
type visit struct {
	character core.Identity
	where     core.ZoneKey
}

// seatKept is how long an account that is between two connections still counts as playing.
const seatKept = 10 * time.Second

var (
	errFull   = errors.New("the server is full")
	errBadKey = errors.New("wrong or expired session key")
)

func (found *login) isSeated(now time.Time) bool {
	return found != nil && (found.holder != nil || now.Sub(found.lastUsed) < seatKept)
}

// hasSeatFor always lets a GM in, since a full server is when one is needed.
func (l *logins) hasSeatFor(account core.Account, now time.Time) bool {
	if len(l.byAccount) < l.seats || account.GMLevel > 0 || l.byAccount[account.ID].isSeated(now) {
		return true
	}
	taken := 0
	for _, other := range l.byAccount {
		if other.isSeated(now) {
			taken++
		}
	}
	return taken < l.seats
}

// issue replaces an account's key, and gives the connection that holds the old one, if any.
func (l *logins) issue(account core.Account, now time.Time) (key string, ousted *connection, _ error) {
	var secret [16]byte
	_, _ = rand.Read(secret[:]) // never fails
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.hasSeatFor(account, now) {
		return "", nil, errFull
	}
	if earlier := l.byAccount[account.ID]; earlier != nil {
		ousted = earlier.holder
	}
	key = hex.EncodeToString(secret[:])
	l.byAccount[account.ID] = &login{key: key, holder: ousted, lastUsed: now, passwordHash: account.PasswordHash}
	return key, ousted, nil
}

// claim makes c the account's connection if the key is good. It gives where the client was sent,
// and the connection before it; either may be nil.
func (l *logins) claim(account core.Account, key string, c *connection, now time.Time) (next *visit, earlier *connection, _ error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	found := l.find(ticket{account.ID, key})
	if found == nil || l.hasExpired(found, now) {
		return nil, nil, errBadKey
	}
	if !l.hasSeatFor(account, now) {
		return nil, nil, errFull
	}
	next, earlier = found.next, found.holder
	found.next, found.holder = nil, c
	return next, earlier, nil
}

// direct records where a client is being sent, unless another connection has taken over.
func (l *logins) direct(t ticket, c *connection, next visit) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	found := l.find(t)
	if found == nil || found.holder != c {
		return false
	}
	found.next = &next
	return true
}

func (l *logins) release(t ticket, c *connection, now time.Time) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if found := l.byAccount[t.account]; found != nil && found.holder == c {
		found.holder, found.lastUsed = nil, now
	}
}

// revoke voids an account's key, and gives the connection that was using it, if any.
func (l *logins) revoke(account int64) *connection {
	l.mu.Lock()
	defer l.mu.Unlock()
	found := l.byAccount[account]
	if found == nil || found.key == "" {
		return nil
	}
	found.key = ""
	return found.holder
}

// sweep forgets the expired keys and counts the rest.
func (l *logins) sweep(now time.Time) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	for account, found := range l.byAccount {
		if l.hasExpired(found, now) {
			delete(l.byAccount, account)
		}
	}
	return len(l.byAccount)
}

func (l *logins) find(t ticket) *login {
	found := l.byAccount[t.account]
	if found == nil || found.key == "" || subtle.ConstantTimeCompare([]byte(found.key), []byte(t.key)) != 1 {
		return nil
	}
	return found
}

func (l *logins) hasExpired(found *login, now time.Time) bool {
	return found.holder == nil && now.Sub(found.lastUsed) > l.lifetime
}
