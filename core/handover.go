package core

import (
	"errors"

	"brickyard/net/wire"
)

// This file is how zones come to be on another node.

// HandOver is Stop, but each player is transferred to the zone that they are in, which another node will open.
func (w *World) HandOver() <-chan struct{} {
	w.mail.post(func() { w.stop(w.cluster != nil) })
	return w.stopped
}

// GiveUp abandons every zone and disconnects every player, as a node must that has lost its lease.
// The channel is closed once the World is empty. It works again from then on.
func (w *World) GiveUp() <-chan struct{} {
	empty := make(chan struct{})
	w.mail.post(func() {
		w.givingUp = append(w.givingUp, empty)
		for _, r := range w.residences() {
			r.closing = true
			r.zone.post(func() { r.zone.abandon(ErrNoLease) })
		}
		for _, s := range w.sessions() { // for those who are not in their zone yet
			s.evict(wire.DisconnectSaveFailed, "")
		}
		w.noteIfEmpty()
	})
	return empty
}

func (w *World) isGivingUp() bool { return len(w.givingUp) > 0 }

func (w *World) finishGivingUp() {
	for _, empty := range w.givingUp {
		close(empty)
	}
	w.givingUp = nil
}

// open loads the zone, or else ends it.
func (z *Zone) open() {
	err := z.load()
	held, isHeld := errors.AsType[*HeldElsewhere](err)
	switch {
	case isHeld, z.IsWorld() && errors.Is(err, ErrNoLease):
		z.heldBy, z.abandoned = held, true
		z.shut()
		z.reportUnloaded()
	case err != nil:
		z.abandon(err)
	}
}

// sendOn ends a session whose zone is on another node.
func (s *Session) sendOn(holder Node) {
	if s.errand != nil {
		s.errand.zoneIsOn = &holder
	}
	s.dismiss(&exit{transfer: &s.where})
}

// dismiss ends a session that has not arrived, as it was told to go or else as given.
func (s *Session) dismiss(how *exit) {
	s.mu.Lock()
	if s.exit == nil {
		s.exit = how
	}
	how = s.exit
	s.mu.Unlock()
	how.show(s.client)
	s.depart()
}
