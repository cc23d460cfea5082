package core

import (
	"fmt"
	"slices"

	"brickyard/net/wire"
)

// exit is how a player leaves a zone. The zero exit is a client that has gone by itself.
type exit struct {
	transfer   *ZoneKey
	disconnect bool
	reason     wire.DisconnectReason
	notice     string
}

func (e *exit) show(client Client) {
	switch {
	case e.transfer != nil:
		client.Transfer(*e.transfer)
	case e.disconnect:
		client.Disconnect(e.reason)
	}
}

// Transfer sends a player to another property as soon as this transaction has succeeded.
func (tx *Tx) Transfer(p *Player, to ZoneKey) error {
	if tx.Catalog().Map(to.Map) == nil {
		return fmt.Errorf("map %d is not a property", to.Map)
	}
	if to.Clone == 0 {
		return fmt.Errorf("there is no clone 0 of map %d; every property is somebody's clone", to.Map)
	}
	tx.sendAway(p, &exit{transfer: &to})
	return nil
}

// Kick disconnects a player as soon as this transaction has succeeded.
func (tx *Tx) Kick(p *Player) { tx.sendAway(p, &exit{disconnect: true, reason: wire.DisconnectKicked}) }

func (tx *Tx) sendAway(p *Player, how *exit) {
	if p.exit == nil {
		set(tx, &p.exit, how)
		set(tx, &tx.exits, append(tx.exits, p))
	}
}

// remove takes a player out of the zone. The rules hear of it first, but cannot prevent it.
func (z *Zone) remove(p *Player, how *exit) {
	if p.phase == gone || p.leaving {
		return
	}
	p.leaving, p.exit = true, how
	defer z.afterStored(p.session.depart) // even after a panic, by when abandon may not find p in the zone
	entered := p.phase != arriving
	if entered {
		p.noteBrickMode(false)
		z.notify(PlayerLeft, p)
	}

	z.mustTransact("leaving", p, func(tx *Tx) {
		if how.notice != "" {
			tx.Tell(p, how.notice)
		}
		if !entered {
			tx.sendDeferred(p) // why they were turned away
		}
		p.phase, p.deferred = gone, backlog{}
		p.giveUp.stop()
		z.players = slices.DeleteFunc(slices.Clone(z.players), func(other *Player) bool { return other == p })
		if entered {
			tx.destroy(p.network)
			tx.atRelease(func() { z.log.Info("player left", "player", p.Name) })
		}
		tx.outbox = append(tx.outbox, delivery{to: p, run: func() { how.show(p.client) }})
	})
	if len(z.players) == 0 {
		z.noteEditing(false)
		z.paused = false
	}
}
