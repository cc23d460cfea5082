package core

import (
	"fmt"
	"slices"
	"sync/atomic"

	"brickyard/net/wire"
)

const (
	// MaxStateBytes limits each of a character's and a property's script data, as JSON.
	MaxStateBytes = 256 << 10
	// MaxFlags is how many of the client's flags a character can have set.
	MaxFlags = 4096
	// MaxCoins is the most a character can hold; a Lua number is exact far beyond it.
	MaxCoins = 1_000_000_000_000
)

// phase is how far a player's client has come.
type phase uint8

const (
	arriving phase = iota // it has not been sent its character yet
	loading               // it has been sent the zone, and has not said PlayerLoaded
	playing
	gone
)

// Player is a character that is live in a zone.
type Player struct {
	Identity
	session *Session
	client  Client

	accountLevel uint8
	progress     Progress
	inventory    inventory
	piles        piles
	autosave     *Build // nil if there is none
	// autosaveIsOld marks an autosave left from an earlier time in brick mode, which a new one does not continue.
	autosaveIsOld bool

	phase    phase
	deferred backlog
	delayed  int  // messages that wait for their time
	settled  bool // everything up to its PlayerLoaded has been released
	visible  bool // its construction has been released to the others
	network  uint16
	frame    wire.Frame
	moved    bool
	exit     *exit
	leaving  bool
	giveUp   alarm // on a client that never finishes loading

	brickMode      atomic.Bool // also read where blueprints are streamed
	arrival        int         // which of the zone's arrivals this was
	brickModeExits int
	blueprints     blueprintRequests
	restoredBy     map[wire.ObjectID]int64 // lost work, and the commit that brought it back
	rewardCodes    uint64
	scratch        string
}

func newPlayer(z *Zone, s *Session, stored *StoredCharacter) *Player {
	p := &Player{Identity: stored.Identity, session: s, client: s.client, progress: stored.Progress, accountLevel: stored.Identity.GMLevel}
	p.piles = pilesOf(stored.Piles)
	p.inventory.byID = make(map[wire.ObjectID]*Item, len(stored.Items))
	for i := range stored.Items {
		p.inventory.insert(&stored.Items[i])
	}
	if len(stored.Autosave.Data) > 0 {
		var err error
		if p.autosave, err = ReadBuild(stored.Autosave.Data, FromAutosave); err != nil {
			z.log.Error("a stored autosave cannot be read, and is passed over", "player", p.Name, "error", err)
		}
		p.autosaveIsOld = true
	}
	return p
}

// Frame is where the player is and how they are moving.
func (p *Player) Frame() wire.Frame { return p.frame }

// Home is the property where the character logs in.
func (p *Player) Home() ZoneKey { return ZoneKey{Map: p.progress.HomeMap, Clone: p.Clone} }

// InBrickMode is what the client last said with ActivateBrickMode, whatever the rules made of it.
func (p *Player) InBrickMode() bool { return p.brickMode.Load() }

// Sitting names the stretch of time that one build can last: it changes, beyond any undo, whenever the
// player enters a zone or leaves brick mode. What was begun in another sitting is left over.
func (z *Zone) Sitting(p *Player) string {
	return fmt.Sprintf("%d.%d.%d.%d", z.property.ID, z.epoch, p.arrival, p.brickModeExits)
}

// Coins is the player's money.
func (p *Player) Coins() int64 { return p.progress.Coins }

// State is the scripts' stored data about the character, as JSON.
func (p *Player) State() string { return p.progress.State }

// Scratch is the scripts' data about this stay in the zone, as JSON. It is not stored.
func (p *Player) Scratch() string { return p.scratch }

// Flag says whether one of the client's flags is set.
func (p *Player) Flag(flag int32) bool {
	_, set := slices.BinarySearch(p.progress.Flags, flag)
	return set
}

func (tx *Tx) updateProgress(p *Player, update func(*Progress)) {
	progress := p.progress
	update(&progress)
	set(tx, &p.progress, progress)
	tx.write(progress)
}

func checkStateSize(what, state string) error {
	if len(state) > MaxStateBytes {
		return fmt.Errorf("%s holds %d KiB at most, and would have %d", what, MaxStateBytes>>10, len(state)>>10)
	}
	return nil
}

// SetState replaces the scripts' stored data about a character.
func (tx *Tx) SetState(p *Player, state string) error {
	if state != p.progress.State {
		tx.updateProgress(p, func(progress *Progress) { progress.State = state })
	}
	return checkStateSize("player.state", state)
}

// SetScratch replaces the scripts' data about a player's stay.
func (tx *Tx) SetScratch(p *Player, scratch string) error {
	if scratch != p.scratch {
		set(tx, &p.scratch, scratch)
	}
	return checkStateSize("player.session", scratch)
}

// SetFlag stores one of the client's flags, to be sent back at each login.
func (tx *Tx) SetFlag(p *Player, flag int32, on bool) error {
	flags := p.progress.Flags
	i, isSet := slices.BinarySearch(flags, flag)
	switch {
	case isSet == on:
		return nil
	case flag < 0:
		return refusef("There is no flag %d.", flag)
	case !on:
		flags = slices.Delete(slices.Clone(flags), i, i+1)
	case len(flags) >= MaxFlags:
		return refusef("A character can have %d flags set at most.", MaxFlags)
	default:
		flags = slices.Insert(slices.Clone(flags), i, flag)
	}
	tx.updateProgress(p, func(progress *Progress) { progress.Flags = flags })
	return nil
}

// GrantRewardCode switches on one of the client's reward codes for this stay.
// The client reads them only as it enters, so this is for PlayerArriving.
func (tx *Tx) GrantRewardCode(p *Player, code int) error {
	switch {
	case code < 0 || code > 63:
		return fmt.Errorf("reward codes run from 0 to 63, not %d", code)
	case p.phase != arriving:
		return fmt.Errorf("the client reads reward codes only as it enters; grant them in on.%s", PlayerArriving)
	}
	set(tx, &p.rewardCodes, p.rewardCodes|1<<code)
	return nil
}

// AddCoins gives coins, or with a negative amount takes them. It refuses if the player has too few.
func (tx *Tx) AddCoins(p *Player, amount int64, reason string) error {
	switch {
	case amount == 0:
		return nil
	case amount < -p.Coins():
		return refusef("That costs %d coins, and you have %d.", -amount, p.Coins())
	case amount > MaxCoins-p.Coins():
		return refusef("Nobody can hold more than %d coins.", int64(MaxCoins))
	}
	tx.updateProgress(p, func(progress *Progress) { progress.Coins += amount })
	entry := LedgerEntry{Reason: reason, LOT: Coins, Count: amount, To: Place{Holder: p.ID}}
	if amount < 0 {
		entry.Count, entry.From, entry.To = -amount, entry.To, Place{}
	}
	tx.record(entry)
	notice := wire.New[wire.SetCurrency]()
	notice.Currency = p.Coins()
	tx.sync(p, notice)
	return nil
}
