package gateway

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"time"

	"brickyard/core"
	"brickyard/net/wire"
)

// With a cluster the database says which key is good and who holds it. logins then only knows this node's connections.

// renewalsPerLife is how often the keys in use are renewed within KeyLifetime.
const renewalsPerLife = 10

// storedVisit is a visit as other nodes read it. With no character, it is to character select.
type storedVisit struct {
	Character core.Identity
	Where     core.ZoneKey
}

// oustLetter ends a connection whose key another has taken.
type oustLetter struct {
	Account, Connection int64
	Wait                bool // until its changes are stored
}

func hashKey(key string) string {
	sum := sha256.Sum256([]byte(key))
	return hex.EncodeToString(sum[:])
}

func (c *connection) heldKey(t ticket) core.HeldKey {
	holder := core.KeyHolder{Node: c.gateway.opts.Cluster.Self().ID, Connection: c.id}
	return core.HeldKey{Account: t.account, Hash: hashKey(t.key), Holder: holder}
}

// shareKey makes a new key good on every node, and puts off whoever has the old one on another.
func (c *connection) shareKey(account core.Account, key string) error {
	g := c.gateway
	if g.opts.Cluster == nil {
		return nil
	}
	err := c.persist(func(ctx context.Context) error {
		earlier, err := g.opts.Logins.IssueKey(ctx, account, hashKey(key), g.opts.KeyLifetime)
		if err == nil && g.isOther(earlier.Node) {
			g.opts.Cluster.Tell(earlier.Node, subjectOust, mustMarshal(oustLetter{Account: account.ID, Connection: earlier.Connection}))
		}
		return err
	})
	if errors.Is(err, core.ErrNotFound) {
		return errors.New("the account was banned or given a new password during the login")
	}
	return err
}

// claimKey is logins.claim, for a key that any node may have issued.
func (c *connection) claimKey(account core.Account, key string) (next *visit, earlier *connection, _ error) {
	g := c.gateway
	if g.opts.Cluster == nil {
		return g.logins.claim(account, key, c, time.Now())
	}
	if account.ID == 0 {
		return nil, nil, errBadKey
	}
	var before core.KeyHolder
	var stored string
	err := c.persist(func(ctx context.Context) (err error) {
		before, stored, err = g.opts.Logins.ClaimKey(ctx, c.heldKey(ticket{account.ID, key}), g.opts.KeyLifetime)
		return err
	})
	switch {
	case errors.Is(err, core.ErrNotFound):
		return nil, nil, errBadKey
	case err != nil:
		return nil, nil, err
	case stored != "": // so the connection before has left its zone, and its client hangs up by itself
		var sent storedVisit
		if err := json.Unmarshal([]byte(stored), &sent); err != nil {
			return nil, nil, err
		}
		next = &visit{character: sent.Character, where: sent.Where}
	case g.isOther(before.Node):
		// If that node does not answer, the character's lease still keeps the two apart.
		_, _ = ask[struct{}](c.listening, g, before.Node, subjectOust, oustLetter{Account: account.ID, Connection: before.Connection, Wait: true})
	}
	earlier, err = g.logins.seat(account, key, c, next != nil, time.Now())
	return next, earlier, err
}

// seat makes c the account's connection on this node. There is always room for one who was sent here.
func (l *logins) seat(account core.Account, key string, c *connection, sent bool, now time.Time) (earlier *connection, _ error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !sent && !l.hasSeatFor(account, now) {
		return nil, errFull
	}
	if found := l.byAccount[account.ID]; found != nil {
		earlier = found.holder
	}
	l.byAccount[account.ID] = &login{key: key, holder: c, lastUsed: now, passwordHash: account.PasswordHash}
	return earlier, nil
}

func (l *logins) holder(account int64) *connection {
	l.mu.Lock()
	defer l.mu.Unlock()
	if found := l.byAccount[account]; found != nil {
		return found.holder
	}
	return nil
}

// keyUse is a connection and the latest key that this node knows for its account.
type keyUse struct {
	holder *connection
	key    string
}

func (l *logins) inUse() map[int64]keyUse {
	l.mu.Lock()
	defer l.mu.Unlock()
	uses := map[int64]keyUse{}
	for account, found := range l.byAccount {
		if found.holder != nil && found.key != "" {
			uses[account] = keyUse{found.holder, found.key}
		}
	}
	return uses
}

func (g *Gateway) oustForOther(ctx context.Context, letter oustLetter) struct{} {
	if c := g.logins.holder(letter.Account); c != nil && c.id == letter.Connection {
		c.disconnect(wire.DisconnectDuplicateLogin)
		if letter.Wait {
			_ = await(ctx, c.finished)
		}
	}
	return struct{}{}
}

// tendKeys keeps the keys in use from expiring, and makes up for lost letters.
func (g *Gateway) tendKeys() {
	checks := time.NewTicker(g.opts.BanInterval)
	defer checks.Stop()
	for renewed := time.Now(); ; {
		select {
		case <-g.ctx.Done():
			return
		case now := <-checks.C:
			if len(g.otherNodes()) > 0 {
				g.oustSuperseded()
			}
			if now.Sub(renewed) >= g.opts.KeyLifetime/renewalsPerLife && g.renewKeys() == nil {
				renewed = now
			}
		}
	}
}

func (g *Gateway) renewKeys() error {
	accounts := slices.Collect(maps.Keys(g.logins.inUse()))
	if len(accounts) == 0 {
		return nil
	}
	ctx, cancel := g.storeContext()
	defer cancel()
	return g.opts.Logins.RenewKeys(ctx, accounts, g.opts.KeyLifetime)
}

func (g *Gateway) oustSuperseded() {
	uses := g.logins.inUse()
	if len(uses) == 0 {
		return
	}
	ctx, cancel := g.storeContext()
	defer cancel()
	keys, _ := g.opts.Logins.FindKeys(ctx, slices.Collect(maps.Keys(uses))) // kickBanned reports an outage
	for _, key := range keys {
		if use := uses[key.Account]; key.Holder.Connection != use.holder.id || key.Hash != hashKey(use.key) {
			use.holder.giveWay()
		}
	}
}
