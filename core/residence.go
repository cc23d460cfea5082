package core

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"brickyard/net/wire"
)

// This file is the World's bookkeeping of who is where. All of it runs in the World's mailbox.

// reopenWorldAfter is the pause before the world's own zone is loaded again after a failure.
const reopenWorldAfter = time.Second

func (w *World) isProperty(key ZoneKey) bool { return key.Clone != 0 && w.catalog.Map(key.Map) != nil }

func notAProperty(key ZoneKey) *Refusal { return refusef("Map %d is not a property.", key.Map) }

// enter makes s its character's live session, once any earlier one has gone and its changes are stored.
func (w *World) enter(s *Session) {
	if !w.isProperty(s.where) {
		w.log.Error("a character was sent to a place that is not a property", "character", s.character, "zone", s.where.String())
		s.turnAway(wire.DisconnectMapLoadFailed)
		return
	}
	earlier := w.live[s.character]
	if earlier == nil {
		w.live[s.character] = s
		w.admit(s)
		return
	}
	if earlier.successor != nil {
		earlier.successor.turnAway(wire.DisconnectDuplicateLogin)
	}
	earlier.successor = s
	earlier.evict(wire.DisconnectDuplicateLogin, "")
}

func (w *World) admit(s *Session) {
	if w.stopping {
		s.client.Disconnect(wire.DisconnectShutdown)
		w.forget(s)
		return
	}
	r := w.zones[s.where]
	if r == nil {
		r = w.open(s.where)
	}
	if r.closing {
		r.waiting = append(r.waiting, func() { w.admit(s) })
		return
	}
	r.guests++
	r.idle.stop()
	s.residence = r
	w.spawn(func() { s.load(r.zone) })
}

func (w *World) open(key ZoneKey) *residence {
	zone := newZone(w, key)
	r := &residence{zone: zone}
	w.zones[key] = r
	w.countZones()
	zone.post(func() {
		if err := zone.load(); err != nil {
			zone.abandon(err)
		}
	})
	return r
}

// departed is called once s is in no zone and all that it changed is stored or abandoned.
func (w *World) departed(s *Session) {
	r := s.residence
	if r == nil {
		return
	}
	s.residence = nil
	w.forget(s)
	w.vacate(r)
}

// vacate counts a guest out: a session, or a task.
func (w *World) vacate(r *residence) {
	r.guests--
	if w.stopping {
		w.unloadIfEmpty(r)
	} else if r.guests == 0 && !r.closing && !r.zone.IsWorld() {
		r.idle.set(w.clock, &w.mail, w.clock.Now().Add(unloadAfter), func() { w.unloadIfEmpty(r) })
	}
}

func (w *World) forget(s *Session) {
	if !s.elsewhere {
		delete(w.live, s.character)
		w.roster.remove(s.character)
	}
	s.end()
	if s.successor != nil {
		w.enter(s.successor)
	}
	for _, resume := range s.awaitedBy {
		resume()
	}
	w.noteIfStopped()
}

func (w *World) unloadIfEmpty(r *residence) {
	if r.guests == 0 && !r.closing {
		r.closing = true
		r.idle.stop()
		r.zone.post(r.zone.close)
	}
}

// unloaded is called once a zone will write nothing more.
func (w *World) unloaded(zone *Zone, id wire.ObjectID) {
	r := w.zones[zone.key]
	if r == nil || r.zone != zone {
		return
	}
	r.closing = true
	r.idle.stop()
	delete(w.zones, zone.key)
	w.countZones()
	delete(w.byID, id)
	for _, resume := range r.waiting {
		resume()
	}
	if zone.key == (ZoneKey{}) && !w.stopping {
		w.clock.After(reopenWorldAfter, func() { w.mail.post(w.reopenOwnZone) })
	}
	w.noteIfStopped()
}

func (w *World) reopenOwnZone() {
	if !w.stopping {
		w.open(ZoneKey{})
	}
}

// residences and sessions are sorted so that map order never decides what happens first.
func (w *World) residences() []*residence {
	return slices.SortedFunc(maps.Values(w.zones), func(a, b *residence) int {
		return cmp.Or(cmp.Compare(a.zone.key.Clone, b.zone.key.Clone), cmp.Compare(a.zone.key.Map, b.zone.key.Map))
	})
}

func (w *World) sessions() []*Session {
	return slices.SortedFunc(maps.Values(w.live), func(a, b *Session) int { return cmp.Compare(a.character, b.character) })
}
