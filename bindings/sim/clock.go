package sim

import (
	"slices"
	"time"
)

// Start is when a simulated world begins, unless it is told otherwise: noon on a Monday.
var Start = time.Date(2030, time.January, 7, 12, 0, 0, 0, time.UTC)

// clock is time that passes only when it is told to.
type clock struct {
	now     time.Time
	waiting []*wait // by due time, then by when they were set
}

type wait struct {
	due time.Time
	run func()
}

func (c *clock) Now() time.Time { return c.now }

func (c *clock) After(d time.Duration, f func()) func() {
	w := &wait{c.now.Add(max(0, d)), f}
	at := slices.IndexFunc(c.waiting, func(other *wait) bool { return other.due.After(w.due) })
	if at < 0 {
		at = len(c.waiting)
	}
	c.waiting = slices.Insert(c.waiting, at, w)
	return func() { c.waiting = slices.DeleteFunc(c.waiting, func(other *wait) bool { return other == w }) }
}

// step runs the next wait that is due by until, and says whether there was one.
func (c *clock) step(until time.Time) bool {
	if len(c.waiting) == 0 || c.waiting[0].due.After(until) {
		c.now = until
		return false
	}
	next := c.waiting[0]
	c.waiting, c.now = c.waiting[1:], next.due
	next.run()
	return true
}
