package raknet

import (
	"cmp"
	"math"
	"slices"
	"time"
)

const (
	ackDelay = 4 * time.Millisecond // the least that an ack waits for a reply to ride on
	// ackAtBytes keeps a bulk sender's window moving without that wait.
	ackAtBytes = 4 * partSize

	// Together these keep a datagram of acks under the 512 bytes at which the
	// library bans a sender it has just forgotten.
	maxFreshRanges    = 48
	maxRepeatedRanges = 8

	maxPendingRanges = 1024
)

// ackList collects the numbers that the peer is owed an ack for. Acks are not
// cumulative, so each goes out twice: one lost datagram then causes no resend.
type ackList struct {
	pending  []ackRange
	previous []ackRange
	merged   []ackRange
	owed     bool
	due      instant
	bytes    int
}

func (a *ackList) add(now instant, number uint32, size int) {
	if !a.owed {
		a.owed, a.due = true, now+ackDelay
	}
	if a.bytes += size; a.bytes >= ackAtBytes {
		a.hurry(now)
	}
	n := len(a.pending)
	switch {
	case n > 0 && a.pending[n-1].last == number-1 && number != 0:
		a.pending[n-1].last = number
	case n < maxPendingRanges: // past it, the peer's resend gets the ack
		a.pending = append(a.pending, ackRange{number, number})
	}
}

// hurry makes an ack due now. With nothing new to ack, the last ones are
// repeated: any ack tells a sender that is being held back that we are alive.
func (a *ackList) hurry(now instant) {
	if len(a.pending)+len(a.previous) > 0 {
		a.owed, a.due = true, now
	}
}

func (a *ackList) deadline() instant {
	if !a.owed {
		return never
	}
	return a.due
}

// take returns the ranges for one datagram, valid until the next call.
func (a *ackList) take() []ackRange {
	if !a.owed {
		return nil
	}
	fresh := a.pending[:min(len(a.pending), maxFreshRanges)]
	a.merged = mergeRanges(append(append(a.merged[:0], a.previous...), fresh...))
	if len(fresh) > 0 {
		a.previous = append(a.previous[:0], fresh[max(0, len(fresh)-maxRepeatedRanges):]...)
	}
	a.pending = slices.Delete(a.pending, 0, len(fresh))
	a.owed, a.bytes = len(a.pending) > 0, 0
	return a.merged
}

func mergeRanges(ranges []ackRange) []ackRange {
	slices.SortFunc(ranges, func(a, b ackRange) int { return cmp.Compare(a.first, b.first) })
	out := ranges[:0]
	for _, r := range ranges {
		if n := len(out); n > 0 && (out[n-1].last == math.MaxUint32 || r.first <= out[n-1].last+1) {
			out[n-1].last = max(out[n-1].last, r.last)
		} else {
			out = append(out, r)
		}
	}
	return out
}
