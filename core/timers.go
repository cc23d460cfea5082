package core

import (
	"maps"
	"runtime"
	"slices"
	"time"
)

// retryTimersAfter is how soon a zone that cannot store looks at its timers again.
const retryTimersAfter = time.Second

// turnstile lets only a few zones run timers at once, so that slow timers in many zones leave cores and
// VMs for players. A zone that waits for its turn goes on with its messages. It is in the World's mailbox.
type turnstile struct {
	free    int
	waiting []*Zone
}

func newTurnstile() turnstile { return turnstile{free: max(1, runtime.GOMAXPROCS(0)/2)} }

func (w *World) askForTurn(z *Zone) {
	w.mail.post(func() {
		w.turns.waiting = append(w.turns.waiting, z)
		w.giveTurns()
	})
}

func (w *World) giveTurns() {
	for ; w.turns.free > 0 && len(w.turns.waiting) > 0; w.turns.waiting = w.turns.waiting[1:] {
		w.turns.free--
		z := w.turns.waiting[0]
		z.mail.post(func() {
			z.guard(z.takeTurn)
			w.mail.post(func() {
				w.turns.free++
				w.giveTurns()
			})
		})
	}
}

// runTimers asks for a turn if any timer is due, and waits for the next.
func (z *Zone) runTimers() {
	z.eachDueTimer(func(Timer, time.Time) {
		if !z.awaitsTurn {
			z.awaitsTurn = true
			z.world.askForTurn(z)
		}
	})
}

// takeTurn fires each timer that is due, once however late it is.
func (z *Zone) takeTurn() {
	z.awaitsTurn = false
	z.eachDueTimer(z.fire)
}

func (z *Zone) eachDueTimer(handle func(Timer, time.Time)) {
	z.timers.stop()
	if z.closed {
		return
	}
	now := z.world.clock.Now()
	if z.stalled {
		z.wakeForTimers(now.Add(retryTimersAfter))
		return
	}
	timers := slices.DeleteFunc(slices.Clone(z.world.rules.Timers()), func(timer Timer) bool { return timer.OfWorld != z.IsWorld() })
	z.scheduleTimers(timers, now)
	for _, timer := range timers {
		if !z.property.Timers[timer.Name].After(now) {
			handle(timer, now)
		}
		if next := z.property.Timers[timer.Name]; next.After(now) {
			z.wakeForTimers(next)
		}
	}
}

func (z *Zone) wakeForTimers(due time.Time) {
	z.timers.set(z.world.clock, &z.mail, due, func() { z.post(z.runTimers) })
}

// scheduleTimers starts new timers, brings forward those whose interval has shrunk, and forgets those
// that no script has any more.
func (z *Zone) scheduleTimers(timers []Timer, now time.Time) {
	due := make(map[string]time.Time, len(timers))
	for _, timer := range timers {
		due[timer.Name] = now.Add(timer.Every)
		if stored, ok := z.property.Timers[timer.Name]; ok && stored.Before(due[timer.Name]) {
			due[timer.Name] = stored
		}
	}
	if !maps.EqualFunc(due, z.property.Timers, time.Time.Equal) {
		_ = z.transact("timers", nil, func(tx *Tx) error {
			tx.updateProperty(func(p *Property) { p.Timers = due })
			return nil
		})
	}
}

func (z *Zone) fire(timer Timer, now time.Time) {
	// On schedule a timer keeps its beat; one that has missed a whole turn starts a new one.
	next := z.property.Timers[timer.Name].Add(timer.Every)
	if !next.After(now) {
		next = now.Add(timer.Every)
	}
	_ = z.transact("timer "+timer.Name, nil, func(tx *Tx) error {
		tx.updateProperty(func(p *Property) {
			p.Timers = maps.Clone(p.Timers)
			p.Timers[timer.Name] = next
		})
		tx.keepSoFar() // a timer that fails waits for its next turn
		return tx.rules().Fire(timer.Name)
	})
}
