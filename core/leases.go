package core

import (
	"context"
	"errors"
	"time"

	"brickyard/net/wire"
)

// This file keeps a character live on one node.

const (
	// leaseWait outlasts a dead holder, whose characters go free when it is reaped.
	leaseWait         = 30 * time.Second
	firstLeasePause   = 10 * time.Millisecond
	longestLeasePause = 250 * time.Millisecond
	// evictionWait is how long a holder has to answer, before the lease is tried again.
	evictionWait = time.Second
)

// loadAmongNodes runs in the zone's mailbox, after its loading: a character's lease names a zone that is open here.
func (s *Session) loadAmongNodes(zone *Zone) {
	w := s.world
	switch {
	case zone.heldBy != nil:
		s.sendOn(zone.heldBy.Node)
	case zone.abandoned:
		s.dismiss(&exit{disconnect: true, reason: wire.DisconnectMapLoadFailed})
	case s.elsewhere:
		w.spawn(func() { s.load(zone) })
	default:
		until := w.clock.Now().Add(leaseWait)
		w.spawn(func() { s.takeLease(zone, until, firstLeasePause) })
	}
}

func (s *Session) takeLease(zone *Zone, until time.Time, pause time.Duration) {
	w := s.world
	if s.isEnding() {
		s.dismiss(nil)
		return
	}
	ctx, cancel := storeContext()
	err := w.cluster.HoldCharacter(ctx, s.character, s.where, !s.summoned)
	cancel()
	held, isHeld := errors.AsType[*HeldElsewhere](err)
	s.leased.Store(!isHeld) // after a failure it may have been taken all the same
	switch {
	case err == nil:
		s.load(zone)
	case !isHeld:
		zone.log.Error("a character's lease could not be taken", "character", s.character, "error", err)
		s.dismiss(&exit{disconnect: true, reason: wire.DisconnectMapLoadFailed})
	case s.summoned && held.Where != s.where && w.stillPlays(s.character, held): // a lease for a zone that is here is about to end
		if s.errand != nil {
			s.errand.playsElsewhere = true
		}
		s.dismiss(&exit{})
	case w.clock.Now().After(until):
		zone.log.Warn("another node did not let a character go", "character", s.character, "node", held.Node.Name)
		s.dismiss(&exit{disconnect: true, reason: wire.DisconnectDuplicateLogin})
	default:
		if held.Playing && !s.summoned {
			s.askToEvict(held.Node)
		}
		w.clock.After(pause, func() {
			w.spawn(func() { s.takeLease(zone, until, min(2*pause, longestLeasePause)) })
		})
	}
}

// stay names one session of a character on one node.
type stay struct {
	Character wire.ObjectID `json:"character"`
	Number    int64         `json:"number"` // 0 if there is none
	Ending    bool          `json:"ending,omitempty"`
}

func (w *World) askWhichStay(holder Node, character wire.ObjectID) (stay, error) {
	ctx, cancel := context.WithTimeout(context.Background(), evictionWait)
	defer cancel()
	return ask[stay](ctx, w, holder, subjectWhichStay, stay{Character: character})
}

// stillPlays asks the holder, since a lease outlasts its stay by a moment. Without an answer it goes by the lease.
func (w *World) stillPlays(character wire.ObjectID, held *HeldElsewhere) bool {
	if !held.Playing {
		return false
	}
	current, err := w.askWhichStay(held.Node, character)
	return err != nil || current.Number != 0 && !current.Ending
}

// askToEvict first asks which stay holds the lease and then names it, so that a late letter cannot end a newer one.
func (s *Session) askToEvict(holder Node) {
	current, err := s.world.askWhichStay(holder, s.character)
	if err == nil && current.Number != 0 && !s.isEnding() {
		s.world.tell(holder.ID, subjectEvict, current)
	}
}

func (w *World) answerWhichStay(ctx context.Context, asked stay) (stay, error) {
	found := make(chan stay, 1)
	w.mail.post(func() {
		current := stay{Character: asked.Character}
		if s := w.live[asked.Character]; s != nil && s.leased.Load() && !s.summoned {
			current.Number, current.Ending = s.number, s.isEnding()
		}
		found <- current
	})
	select {
	case current := <-found:
		return current, nil
	case <-ctx.Done():
		return stay{}, ctx.Err()
	}
}

func (w *World) evictStay(named stay) {
	w.mail.post(func() {
		if s := w.live[named.Character]; s != nil && s.number == named.Number {
			s.evict(wire.DisconnectDuplicateLogin, "")
		}
	})
}
