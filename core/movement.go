package core

import (
	"time"

	"brickyard/net/wire"
)

// tick is how often players' movements are passed on, at most. The first after a pause goes at once.
const tick = 50 * time.Millisecond

// move notes where a player is. Movement is never stored and never undone, so it needs no transaction.
func (z *Zone) move(p *Player, frame wire.Frame) {
	if !isFrame(frame) {
		z.log.Debug("dropped a position that is not one", "player", p.Name)
		return
	}
	p.frame, p.moved = frame, true
	z.tickSoon()
}

func (z *Zone) tickSoon() {
	if len(z.players) < 2 || z.moves.isSet() {
		return
	}
	if due := z.movesShown.Add(tick); z.world.clock.Now().Before(due) {
		z.moves.set(z.world.clock, &z.mail, due, z.showMoves)
	} else {
		z.showMoves()
	}
}

// showMoves passes the hold, but only to clients that have been sent the mover already.
func (z *Zone) showMoves() {
	defer z.abandonOnPanic()
	z.movesShown = z.world.clock.Now()
	for _, mover := range z.players {
		if !mover.moved || !mover.visible {
			continue
		}
		mover.moved = false
		packet := Packet{Data: mustEncode(mover.moveUpdate()), Supersedes: mover.ID}
		for _, viewer := range z.players {
			if viewer != mover && viewer.settled {
				viewer.client.Send(packet)
			}
		}
	}
}

// catchUp shows a newcomer where everybody has got to since their constructions were made.
func (z *Zone) catchUp() {
	for _, p := range z.players {
		p.moved = true
	}
	z.post(z.tickSoon) // not from inside a release
}

func isFrame(frame wire.Frame) bool {
	vectors := []*wire.Vec3{&frame.Position, frame.Velocity, frame.AngularVelocity}
	if frame.Platform != nil {
		vectors = append(vectors, &frame.Platform.Position, frame.Platform.Velocity)
	}
	for _, v := range vectors {
		if v != nil && !isPosition(*v) {
			return false
		}
	}
	// A turn need not be exact to be shown, only finite.
	q := frame.Rotation
	return isPosition(wire.Vec3{X: q.X, Y: q.Y, Z: q.Z}) && isPosition(wire.Vec3{X: q.W})
}
