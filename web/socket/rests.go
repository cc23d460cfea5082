package socket

import (
	"maps"
	"sync"
	"time"
)

// longestWork is the most that one request counts for, since a stalled store is not its sender's doing.
const longestWork = 5 * time.Second

// rests keeps an account from holding zones for more than half of the time. Counting frames cannot, since one
// request may take a thousand times as long as another. It outlasts the account's sockets.
type rests struct {
	mu    sync.Mutex
	until map[int64]time.Time // when each account will have rested for as long as it has worked
}

func (r *rests) owed(account int64) time.Duration {
	r.mu.Lock()
	defer r.mu.Unlock()
	return max(0, time.Until(r.until[account]))
}

// noteWork counts a request that has just been answered.
func (r *rests) noteWork(account int64, began time.Time) {
	r.mu.Lock()
	defer r.mu.Unlock()
	from, known := r.until[account]
	if !known {
		maps.DeleteFunc(r.until, func(_ int64, until time.Time) bool { return until.Before(began) })
	}
	if from.Before(began) {
		from = began
	}
	r.until[account] = from.Add(2 * min(time.Since(began), longestWork))
}

// rest waits until the account may ask again, and says whether anybody is left to answer.
func (c *connection) rest() bool {
	s := c.server
	if wait := s.rests.owed(c.guest.Account) - s.limits.Work; wait > 0 {
		select {
		case <-time.After(wait):
		case <-s.stopping.Done():
		case <-c.alive.Done():
			return false
		}
	}
	return true
}
