package core

import (
	"fmt"
	"sync"
	"time"
	"unicode/utf8"

	"brickyard/net/wire"
)

// This file is what a transaction can know of, and do to, the server beyond its zone.

// Presence is somebody who is in a zone.
type Presence struct {
	ID    wire.ObjectID
	Name  string
	Where ZoneKey
}

// roster is who is playing. Zones write it and anyone reads it, so it is only ever about right.
type roster struct {
	mu      sync.Mutex
	present map[wire.ObjectID]Presence
}

func (r *roster) add(p Presence) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.present == nil {
		r.present = map[wire.ObjectID]Presence{}
	}
	r.present[p.ID] = p
}

func (r *roster) remove(id wire.ObjectID) {
	r.mu.Lock()
	defer r.mu.Unlock()
	delete(r.present, id)
}

// Playing lists everyone on any node, by name.
func (tx *Tx) Playing() []Presence { return tx.zone.world.Playing() }

// IsPlaying says whether a character is in any zone.
func (tx *Tx) IsPlaying(id wire.ObjectID) bool {
	if _, playing := tx.zone.world.elsewhere().Playing[id]; playing {
		return true
	}
	r := &tx.zone.world.roster
	r.mu.Lock()
	defer r.mu.Unlock()
	_, playing := r.present[id]
	return playing
}

// Started is when the server started.
func (tx *Tx) Started() time.Time { return tx.zone.world.started }

// TellEveryone shows a line to all players on every node, once this transaction is stored.
func (tx *Tx) TellEveryone(text string) {
	w := tx.zone.world
	tx.intend("message", "Everyone reads %q", text[:min(len(text), MaxChatLine)])
	tx.atRelease(func() {
		w.tellEveryoneHere(text)
		w.tell(0, subjectAnnouncement, announcement{text[:min(len(text), utf8.UTFMax*(MaxChatLine+1))]})
	})
}

func (w *World) tellEveryoneHere(text string) {
	w.mail.post(func() {
		for _, r := range w.residences() {
			r.zone.post(func() { r.zone.tellEveryone(text) })
		}
	})
}

func (z *Zone) tellEveryone(text string) {
	z.mustTransact("announcement", nil, func(tx *Tx) {
		for _, p := range z.players {
			tx.Tell(p, text)
		}
	})
}

// StopServer has the World stop after a pause, once this transaction is stored. Other nodes go on.
func (tx *Tx) StopServer(after time.Duration) {
	w := tx.zone.world
	tx.intend("other", "The server shuts down in %v", after)
	tx.atRelease(func() {
		w.log.Warn("a script has asked the server to shut down", "action", tx.action, "in", after)
		w.clock.After(after, func() { w.Stop() })
	})
}

const (
	noteBanned    = "banned"
	noteBanLifted = "ban lifted"
)

// Ban bars a character's account. The packet side finds that in the store, and disconnects it.
func (tx *Tx) Ban(who Identity) {
	tx.write(BannedAccount{ID: who.Account})
	tx.note(who.ID, noteBanned)
}

// LiftBan takes that back.
func (tx *Tx) LiftBan(who Identity) {
	tx.write(BannedAccount{ID: who.Account, Lifted: true})
	tx.note(who.ID, noteBanLifted)
}

// SetGMLevel changes a player's level for this stay, up to their account's.
func (tx *Tx) SetGMLevel(p *Player, level uint8) error {
	if level > p.accountLevel {
		return fmt.Errorf("%s's account has GM level %d, and no script can raise that", p.Name, p.accountLevel)
	}
	set(tx, &p.GMLevel, level)
	return nil
}

// AccountLevel is the highest GM level that the player can have.
func (p *Player) AccountLevel() uint8 { return p.accountLevel }
