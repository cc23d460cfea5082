package core

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"brickyard/net/wire"
)

const (
	// blueprintPacketBytes is where a long list of blueprints is cut into another packet.
	blueprintPacketBytes = 256 << 10
	// resendBlueprintAfter spaces out answers: the client asks three times for each blueprint it lacks.
	resendBlueprintAfter = 10 * time.Second
	rereadBlueprintAfter = 250 * time.Millisecond
)

// blueprintRequests is what a client has asked for. It holds only ids that were known here.
type blueprintRequests struct {
	sent      map[wire.ObjectID]time.Time
	postponed []wire.ObjectID
}

// SendBlueprint sends the bricks of a model that stands here or that somebody here holds, and says
// whether there is one. A client in brick mode would take the packet for the answer to a save and
// clear its build, so it is sent when they leave the mode.
func (tx *Tx) SendBlueprint(p *Player, id wire.ObjectID) bool {
	if !tx.zone.knowsBlueprint(id, p) {
		return false
	}
	asked := &p.blueprints
	if last, ok := asked.sent[id]; ok && tx.now.Sub(last) < resendBlueprintAfter {
		return true
	}
	if asked.sent == nil || len(asked.sent) >= MaxModels {
		asked.sent = map[wire.ObjectID]time.Time{}
	}
	tx.onUndo(func() { delete(asked.sent, id) })
	asked.sent[id] = tx.now
	switch {
	case !p.InBrickMode():
		tx.streamBlueprints(p, []wire.ObjectID{id})
	case !slices.Contains(asked.postponed, id):
		set(tx, &asked.postponed, append(asked.postponed, id))
	}
	return true
}

// Shows says whether a character who is in a zone can see a blueprint there. It is false if ctx ends first.
func (w *World) Shows(ctx context.Context, character, blueprint wire.ObjectID) bool {
	answer := make(chan bool, 1)
	w.mail.post(func() {
		s := w.live[character]
		var z *Zone
		if s != nil {
			z = s.currentZone()
		}
		if z == nil {
			answer <- false
			return
		}
		z.mail.post(func() {
			var shown bool
			z.guard(func() { shown = s.player.phase != gone && z.knowsBlueprint(blueprint, s.player) })
			answer <- shown
		})
	})
	select {
	case shown := <-answer:
		return shown
	case <-ctx.Done():
		return false
	}
}

// knowsBlueprint looks at what stands here, what the asker holds and what others are seen to carry.
func (z *Zone) knowsBlueprint(id wire.ObjectID, asker *Player) bool {
	if z.models.blueprints[id] > 0 {
		return true
	}
	for _, p := range z.players {
		for _, item := range p.inventory.byID {
			if c := item.Creation; c != nil && c.Blueprint != nil && c.Blueprint.ID == id && (p == asker || item.Equipped) {
				return !c.Blueprint.Damaged
			}
		}
	}
	return false
}

func (z *Zone) sendPostponedBlueprints(p *Player) {
	ids := slices.Compact(slices.Sorted(slices.Values(p.blueprints.postponed)))
	p.blueprints.postponed = nil
	_ = z.transact("postponed blueprints", p, func(tx *Tx) error {
		tx.streamBlueprints(p, ids)
		return nil
	})
}

func (tx *Tx) streamStandingBlueprints(p *Player) {
	tx.streamBlueprints(p, slices.Sorted(maps.Keys(tx.zone.models.blueprints)))
}

// streamBlueprints reads them only when the client is ready for more, so a zone never holds their bytes.
func (tx *Tx) streamBlueprints(p *Player, ids []wire.ObjectID) {
	if len(ids) == 0 {
		return
	}
	z := tx.zone
	stream := func(send func([]byte) bool) {
		for rest := ids; len(rest) > 0; {
			var models []wire.BlueprintModel
			models, rest = z.readBlueprints(rest)
			if p.brickMode.Load() { // entered while this waited its turn
				z.post(func() { z.postpone(p, models, rest) })
				return
			}
			if len(models) > 0 && !send(mustEncode(&wire.BlueprintSaveResponse{Models: models})) {
				return
			}
		}
	}
	tx.queue(delivery{to: p, packet: Packet{Stream: stream}}, arriving)
}

func (z *Zone) postpone(p *Player, read []wire.BlueprintModel, unread []wire.ObjectID) {
	for _, model := range read {
		p.blueprints.postponed = append(p.blueprints.postponed, model.BlueprintID)
	}
	p.blueprints.postponed = append(p.blueprints.postponed, unread...)
	if !p.InBrickMode() {
		z.sendPostponedBlueprints(p)
	}
}

// readBlueprints reads one packet's worth. It runs off the zone's goroutine.
func (z *Zone) readBlueprints(ids []wire.ObjectID) (models []wire.BlueprintModel, rest []wire.ObjectID) {
	ctx, cancel := storeContext()
	defer cancel()
	for size := 0; len(ids) > 0 && size < blueprintPacketBytes; ids = ids[1:] {
		data, err := z.awaitBlueprint(ctx, ids[0])
		if err != nil {
			z.log.Error("a blueprint could not be read, and is not sent", "blueprint", ids[0], "error", err)
			continue
		}
		if size > 0 && size+len(data) > blueprintPacketBytes {
			break
		}
		models = append(models, wire.BlueprintModel{BlueprintID: ids[0], LXFML: data})
		size += len(data)
	}
	return models, ids
}

// awaitBlueprint waits out a restart of the database, until ctx ends: a model whose bricks are not sent stays invisible.
func (z *Zone) awaitBlueprint(ctx context.Context, id wire.ObjectID) ([]byte, error) {
	for {
		data, err := z.world.store.BlueprintData(ctx, id)
		if err == nil || errors.Is(err, ErrNotFound) || errors.Is(err, ErrDamaged) {
			return data, err
		}
		select {
		case <-ctx.Done():
			return nil, err
		case <-time.After(rereadBlueprintAfter):
		}
	}
}
