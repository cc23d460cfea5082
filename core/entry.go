package core

import (
	"slices"
	"time"

	"brickyard/net/wire"
)

const (
	// MaxPlayers is the most on one property.
	MaxPlayers = 500
	// loadingLimit is how long a client may take from being sent the zone to saying that it has it.
	loadingLimit = 10 * time.Minute
)

// arrive brings a loaded character in. The rules see it before its client is sent anything, so what
// they give or change is simply part of what it is sent.
func (z *Zone) arrive(p *Player) {
	s := p.session
	if z.abandoned {
		p.client.Disconnect(wire.DisconnectMapLoadFailed)
		s.depart()
		return
	}
	defer z.abandonOnPanic()
	s.player = p
	if how := s.attach(z); how != nil {
		how.show(p.client)
		s.depart()
		return
	}

	p.frame = wire.Frame{Position: z.terrain.Spawn, Rotation: z.terrain.Facing, OnGround: true}
	if s.elsewhere {
		z.runErrandFromElsewhere(p)
		return
	}
	z.arrivals++
	p.arrival = z.arrivals
	z.players = append(slices.Clip(z.players), p)
	if z.property.Owner == p.ID {
		z.property.OwnerName = p.Name // it may have been changed since the zone loaded
	}
	z.retryPosts()
	z.handlePosts(p.ID)
	if s.errand != nil {
		z.handle(p, s.errand)
	}
	if s.summoned {
		z.remove(p, &exit{})
	}
	if p.phase == gone {
		return
	}

	atOwnClone := z.key.Clone == p.Clone
	err := z.transact(string(PlayerArriving), p, func(tx *Tx) error {
		if len(z.players) > MaxPlayers && !atOwnClone {
			return refusef("That property is full.")
		}
		return tx.raise(Event{Name: PlayerArriving, Player: p})
	})
	switch {
	case p.phase == gone:
	case err != nil && !atOwnClone:
		home := p.Home()
		z.remove(p, &exit{transfer: &home})
	default:
		z.mustTransact("entering", p, func(tx *Tx) { tx.sendZone(p) })
		p.giveUp.set(z.world.clock, &z.mail, z.world.clock.Now().Add(loadingLimit), func() {
			s.evict(wire.DisconnectMapLoadFailed, "")
		})
	}
}

// mustTransact is for Go's own steps, which no script can fail and a stalled store does not stop.
func (z *Zone) mustTransact(action string, p *Player, body func(*Tx)) {
	err := z.transact(action, p, func(tx *Tx) error {
		body(tx)
		tx.keepSoFar()
		return nil
	})
	if err != nil {
		panic(err)
	}
}

// sendZone is the answer to LevelLoadComplete, in the order that the client is known to take.
func (tx *Tx) sendZone(p *Player) {
	z := tx.zone
	p.phase, p.network = loading, z.handles.take(tx)
	tx.updateProgress(p, func(progress *Progress) { progress.LastLogin = tx.now })

	z.world.roster.add(Presence{ID: p.ID, Name: p.Name, Where: z.key})

	tx.mustSend(p, p.characterData())
	tx.mustSend(p, &wire.ServerStates{State: 1})
	if err := tx.broadcast(p.construction(), p, false); err != nil {
		panic(err)
	}
	tx.mustSend(p, z.controlConstruction())
	tx.mustSend(p, p.construction())
	for _, other := range z.players {
		if other != p {
			tx.mustSend(p, other.construction())
		}
	}
	tx.showFixtures(p)
	for _, model := range z.models.list {
		tx.mustSend(p, z.modelConstruction(model))
	}
	tx.streamStandingBlueprints(p)
	tx.mustSend(p, &wire.InvalidZoneTransferList{})
	tx.mustSend(p, &wire.ServerDoneLoadingAllObjects{})
	tx.mustSend(p, &wire.PlayerReachedRespawnCheckpoint{Position: z.terrain.Spawn, Rotation: z.terrain.Facing})
	tx.atRelease(func() { p.visible = true })
}

// finishLoading is the answer to PlayerLoaded, after which the player can move.
func (z *Zone) finishLoading(p *Player) {
	if p.phase != loading {
		return
	}
	p.giveUp.stop()
	z.mustTransact("entering", p, func(tx *Tx) {
		p.phase = playing
		tx.sendDeferred(p)
		tx.mustSend(p, &wire.PlayerReady{})
		tx.mustSend(p, &wire.PlayerReady{GameMessage: on(wire.ZoneControlID)})
		tx.mustSend(p, &wire.SetInventorySize{Bag: wire.BagItems, Size: p.BagSize(wire.BagItems)})
		tx.mustSend(p, &wire.RestoreToPostLoadStats{})
		tx.mustSend(p, p.equipmentUpdate())
		tx.atRelease(func() {
			p.settled = true
			z.catchUp()
			z.log.Info("player joined", "player", p.Name, "map", z.terrain.Name)
		})
	})
	z.notify(PlayerJoined, p)
}

func (tx *Tx) sendDeferred(p *Player) {
	for _, packet := range p.deferred.packets {
		tx.outbox = append(tx.outbox, delivery{to: p, packet: packet})
	}
	p.deferred = backlog{}
}
