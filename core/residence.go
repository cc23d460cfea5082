package core

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"brickyard/net/wire"
)

// This file is the World's bookkeeping of who is where. All of it runs in the World's mailbox.

// reopenWorldAfter is the pause before the world's own zone is tried again, after a failure or while another node has it.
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
		w.stays++
		s.number = w.stays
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
	if w.stopping || w.isGivingUp() {
		w.farewell(s).show(s.client)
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
	if w.cluster == nil {
		w.spawn(func() { s.load(r.zone) })
	} else {
		r.zone.mail.post(func() { s.loadAmongNodes(r.zone) })
	}
}

// farewell is what becomes of a session that the World can no longer admit.
func (w *World) farewell(s *Session) *exit {
	switch {
	case w.handOver:
		return &exit{transfer: &s.where}
	case w.stopping:
		return &exit{disconnect: true, reason: wire.DisconnectShutdown}
	}
	return &exit{disconnect: true, reason: wire.DisconnectMapLoadFailed}
}

func (w *World) open(key ZoneKey) *residence {
	zone := newZone(w, key)
	r := &residence{zone: zone}
	w.zones[key] = r
	w.countZones()
	zone.post(zone.open)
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
	if s.leased.Load() {
		w.cluster.ReleaseCharacter(s.character)
	}
	s.end()
	if s.successor != nil {
		w.enter(s.successor)
	}
	for _, resume := range s.awaitedBy {
		resume()
	}
	w.noteIfEmpty()
}

func (w *World) unloadIfEmpty(r *residence) {
	if r.guests == 0 && !r.closing {
		r.closing = true
		r.idle.stop()
		r.zone.post(r.zone.close)
	}
}

// unloaded is called once a zone will write nothing more.
func (w *World) unloaded(zone *Zone, id wire.ObjectID, epoch int64) {
	r := w.zones[zone.key]
	if r == nil || r.zone != zone {
		return
	}
	r.closing = true
	r.idle.stop()
	delete(w.zones, zone.key)
	w.countZones()
	delete(w.byID, id)
	if zone.IsWorld() { // before it can be opened again
		w.state.letGo()
	}
	if w.cluster != nil && epoch != 0 {
		w.cluster.ReleaseZone(zone.key, epoch)
	}
	for _, resume := range r.waiting {
		resume()
	}
	if zone.IsWorld() && !w.stopping {
		w.reopenOwnZoneLater()
	}
	w.noteIfEmpty()
}

func (w *World) reopenOwnZoneLater() {
	w.reopen.set(w.clock, &w.mail, w.clock.Now().Add(reopenWorldAfter), func() {
		switch {
		case w.stopping || w.zones[ZoneKey{}] != nil:
		case w.isGivingUp():
			w.reopenOwnZoneLater()
		default:
			w.open(ZoneKey{})
		}
	})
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
