package core

import "time"

// Clock is time, passed in so that a test can make it pass.
type Clock interface {
	Now() time.Time
	// After calls f, on any goroutine, once d has passed. Calling cancel before then prevents it.
	After(d time.Duration, f func()) (cancel func())
}

type systemClock struct{}

func (systemClock) Now() time.Time { return time.Now() }

func (systemClock) After(d time.Duration, f func()) func() {
	timer := time.AfterFunc(d, f)
	return func() { timer.Stop() }
}

// alarm is one pending wake-up of a mailbox's owner.
type alarm struct {
	due    time.Time
	cancel func()
	round  int // tells a wake-up that was already in the mailbox from the current one
}

// set arranges for ring to run in mail at due, unless the alarm is already set for sooner.
func (a *alarm) set(clock Clock, mail *mailbox, due time.Time, ring func()) {
	if a.cancel != nil && !a.due.After(due) {
		return
	}
	a.stop()
	round := a.round
	a.due = due
	a.cancel = clock.After(due.Sub(clock.Now()), func() {
		mail.post(func() {
			if a.round == round {
				a.stop()
				ring()
			}
		})
	})
}

func (a *alarm) isSet() bool { return a.cancel != nil }

func (a *alarm) stop() {
	if a.cancel != nil {
		a.cancel()
		a.cancel = nil
	}
	a.round++
}
