package gateway

import (
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"brickyard/core"
	"brickyard/net/wire"
)

// A deleted character stays stored, so making and deleting them has to be limited too.
const (
	creationBurst = 20
	creationEvery = 6 * time.Hour
)

// Why a character is not made, beside core.ErrNameTaken.
var (
	ErrBadName = fmt.Errorf("a name has up to %d characters, starts with a letter or digit, and may also hold -_.' and single spaces", maxNameUnits)
	ErrNoRoom  = fmt.Errorf("an account has %d characters at most", MaxCharacters)
	ErrTooMany = errors.New("the account has made too many characters lately")
)

// creations counts each account's new characters.
type creations struct {
	mu   sync.Mutex
	made tally[int64]
	// turns keep an account's game client and guests from each taking its last place. Accounts share them.
	turns [64]sync.Mutex
}

func (c *creations) isSpent(account int64, now time.Time) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.made.isSpent(account, now)
}

func (c *creations) add(account int64, now time.Time) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.made.add(account, now)
}

func (g *Gateway) createCharacter(log *slog.Logger, account int64, name string, looks wire.Looks) (made core.CharacterSummary, _ error) {
	if !isCharacterName(name) {
		return made, ErrBadName
	}
	turn := &g.creations.turns[uint64(account)%uint64(len(g.creations.turns))]
	turn.Lock()
	defer turn.Unlock()

	ctx, cancel := g.storeContext()
	defer cancel()
	existing, err := g.opts.Accounts.Characters(ctx, account)
	switch {
	case err != nil:
	case len(existing) >= MaxCharacters:
		return made, ErrNoRoom
	case g.creations.isSpent(account, time.Now()):
		g.complaints.warn(log, "an account has made too many characters lately", "limit", creationBurst)
		return made, ErrTooMany
	default:
		made, err = g.opts.World.CreateCharacter(ctx, account, name, looks)
	}
	if err == nil {
		g.creations.add(account, time.Now())
		log.Info("character created", "player", name)
	} else if !errors.Is(err, core.ErrNameTaken) {
		g.complaints.warn(log, "a character could not be created", "name", name, "error", err)
	}
	return made, err
}
