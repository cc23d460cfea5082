package core

import (
	"errors"
	"slices"
	"time"
)

const (
	// maxBatch keeps one batch's time, which every reply in it waits for, in the milliseconds.
	maxBatch = 200

	// Once batches hold a few zones, the writer never rests and spends most of its time on flushes. Until they hold
	// enough to make up for that, the next one lingers, which leaves the cores to the zones.
	crowdedBatch  = 3
	ampleBatch    = 50
	longestLinger = 5 * time.Millisecond

	firstRetry   = 50 * time.Millisecond
	longestRetry = 2 * time.Second
	// stallAfter is how long a zone's commits may fail before it stops taking changes.
	stallAfter = 3 * time.Second
)

// committer is the one writer. It takes whatever all zones have queued while it was busy and stores
// that as one batch, so a lone commit waits for no timer and a burst shares one disk flush.
type committer struct {
	world *World
	mail  mailbox

	ready       []*lane // lanes with commits that are not waiting for a retry
	flushPosted bool
	began       time.Time // the latest batch: a store that hangs has been failing since then
}

// lane is one zone's queue of commits. Only the committer touches it.
type lane struct {
	zone         *Zone
	queue        []*Commit
	queued       bool // in ready, or waiting for a retry
	rejected     bool
	failingSince time.Time
	backoff      time.Duration
}

// share is the part of a lane's queue that is in the batch being stored.
type share struct {
	lane  *lane
	count int
}

func (c *committer) submit(l *lane, commit *Commit) {
	c.mail.post(func() {
		if l.rejected {
			return
		}
		l.queue = append(l.queue, commit)
		if !l.queued {
			c.enqueue(l)
		}
	})
}

// drop forgets a lane's commits, now and later, and then calls done.
func (c *committer) drop(l *lane, done func()) {
	c.mail.post(func() {
		c.reject(l)
		c.ready = slices.DeleteFunc(c.ready, func(other *lane) bool { return other == l })
		done()
	})
}

func (c *committer) reject(l *lane) {
	l.rejected, l.queue = true, nil
	c.stopFailing(l)
}

func (c *committer) stopFailing(l *lane) (wasFailing bool) {
	if l.failingSince.IsZero() {
		return false
	}
	l.failingSince, l.backoff = time.Time{}, 0
	c.world.gauges.failingLanes.Add(-1)
	return true
}

func (c *committer) enqueue(l *lane) {
	if l.rejected {
		return
	}
	l.queued = true
	c.ready = append(c.ready, l)
	c.flushSoon()
}

// flushSoon goes to the back of the mailbox, behind the commits that have arrived meanwhile.
func (c *committer) flushSoon() {
	if !c.flushPosted && len(c.ready) > 0 {
		c.flushPosted = true
		c.mail.post(c.flush)
	}
}

func (c *committer) flush() {
	var shares []share
	room := maxBatch
	for ; room > 0 && len(c.ready) > 0; c.ready = c.ready[1:] {
		next := share{c.ready[0], min(room, len(c.ready[0].queue))}
		shares = append(shares, next)
		room -= next.count
	}
	c.began = c.world.clock.Now()
	var err error
	if len(shares) > 0 {
		err = c.store(shares...)
	}
	for _, s := range shares {
		if err != nil && len(shares) > 1 {
			c.settle(s, c.store(s)) // alone, so that one zone's bad row harms no other
		} else {
			c.settle(s, err)
		}
	}
	c.flushPosted = false
	isCrowded := len(shares) >= crowdedBatch && len(shares) < ampleBatch && room > 0 // a full batch cannot grow
	if took := c.world.clock.Now().Sub(c.began); isCrowded && took > 0 {
		c.flushPosted = true
		c.world.clock.After(min(2*took, longestLinger), func() { c.mail.post(c.flush) })
	}
	c.flushSoon()
}

func (c *committer) store(shares ...share) error {
	var batch []*Commit
	for _, s := range shares {
		batch = append(batch, s.lane.queue[:s.count]...)
	}
	ctx, cancel := storeContext()
	defer cancel()
	w, began := c.world, c.world.clock.Now()
	w.gauges.storingSince.Store(began.UnixNano())
	err := w.store.Commit(ctx, batch)
	w.gauges.storingSince.Store(0)
	if w.observer != nil {
		w.observer.Committed(len(batch), w.clock.Now().Sub(began), err)
	}
	return err
}

func (c *committer) settle(s share, err error) {
	l, zone := s.lane, s.lane.zone
	switch {
	case err == nil:
		c.stored(s)
	case errors.Is(err, ErrRejected):
		c.reject(l)
		zone.post(func() { zone.abandon(err) })
	default:
		c.retryLater(l, err)
	}
}

func (c *committer) stored(s share) {
	l, zone := s.lane, s.lane.zone
	if c.stopFailing(l) {
		zone.log.Info("storage works again")
	}
	c.world.gauges.commits.Add(int64(s.count))
	c.world.announce(l.queue[:s.count])
	sequence := l.queue[s.count-1].Sequence
	zone.post(func() { zone.stored(sequence) })
	l.queue = slices.Delete(l.queue, 0, s.count)
	l.queued = false
	if len(l.queue) > 0 {
		c.enqueue(l)
	}
}

func (c *committer) retryLater(l *lane, err error) {
	now, zone := c.world.clock.Now(), l.zone
	if l.failingSince.IsZero() {
		l.failingSince = c.began
		c.world.gauges.failingLanes.Add(1)
		zone.log.Error("storing failed; replies are held while it is retried", "error", err)
	}
	if now.Sub(l.failingSince) >= stallAfter {
		zone.post(zone.stall)
	}
	l.backoff = min(longestRetry, max(firstRetry, 2*l.backoff))
	c.world.clock.After(l.backoff, func() { c.mail.post(func() { c.enqueue(l) }) })
}
