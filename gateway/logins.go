package gateway

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/hex"
	"sync"
	"time"

	"brickyard/core"
)

// logins holds each account's one session key.
type logins struct {
	lifetime time.Duration

	mu        sync.Mutex
	byAccount map[int64]*login
}

type login struct {
	key      string      // empty once revoked
	holder   *connection // the latest to show a key, until it has finished
	lastUsed time.Time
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

// issue replaces an account's key, and gives the connection that holds the old one, if any.
func (l *logins) issue(account int64, now time.Time) (key string, ousted *connection) {
	var secret [16]byte
	_, _ = rand.Read(secret[:]) // never fails
	l.mu.Lock()
	defer l.mu.Unlock()
	if earlier := l.byAccount[account]; earlier != nil {
		ousted = earlier.holder
	}
	key = hex.EncodeToString(secret[:])
	l.byAccount[account] = &login{key: key, holder: ousted, lastUsed: now}
	return key, ousted
}

// claim makes c the account's connection if the ticket is good. It gives where the client was sent,
// and the connection before it; either may be nil.
func (l *logins) claim(t ticket, c *connection, now time.Time) (next *visit, earlier *connection, ok bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	found := l.find(t)
	if found == nil || l.hasExpired(found, now) {
		return nil, nil, false
	}
	next, earlier = found.next, found.holder
	found.next, found.holder = nil, c
	return next, earlier, true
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
