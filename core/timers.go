package core

import (
	"maps"
	"time"
)

// retryTimersAfter is how soon a zone that cannot store looks at its timers again.
const retryTimersAfter = time.Second

// runTimers fires each timer that is due, once however late it is, and waits for the next.
func (z *Zone) runTimers() {
	z.timers.stop()
	if z.closed || z.IsWorld() {
		return
	}
	now := z.world.clock.Now()
	if z.stalled {
		z.wakeForTimers(now.Add(retryTimersAfter))
		return
	}
	timers := z.world.rules.Timers()
	z.scheduleTimers(timers, now)
	for _, timer := range timers {
		if !z.property.Timers[timer.Name].After(now) {
			z.fire(timer, now)
		}
		z.wakeForTimers(z.property.Timers[timer.Name])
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
