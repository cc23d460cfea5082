package raknet

const (
	// maxSpan bounds how far numbers run ahead of the oldest unacked one. The
	// library scans its list of early messages for each arrival.
	maxSpan = 2048
	// reorderMargin is how many later datagrams must be acked to call one lost at once.
	reorderMargin = 3
)

type sendState uint8

const (
	settled sendState = iota // acked, or never to be
	flying
	lost
)

// sent is a numbered message and the story of its latest transmission.
type sent struct {
	message
	state           sendState
	resent          bool
	backlog         int // its share of the sender's backlog
	charge          int // its share of the window
	datagram        uint64
	firstAt, lastAt instant
}

// flight tracks messages from their first send to their ack, and finds the lost.
type flight struct {
	base     uint32     // the number of messages.at(0)
	messages ring[sent] // by number; the first is never settled
	byTime   ring[uint32]
	lostFrom int // nothing before this place in messages is lost

	bytes       int    // flying
	datagram    uint64 // counts those sent with messages
	newestAcked uint64
	congestion  congestion
}

func (f *flight) nextNumber() uint32 { return f.base + uint32(f.messages.len) }
func (f *flight) empty() bool        { return f.messages.len == 0 }
func (f *flight) hasNumbers() bool   { return f.messages.len < maxSpan }

// add takes a message that bears nextNumber and has just been written.
func (f *flight) add(now instant, m *message, backlog, overhead int) {
	if !m.reliability.acked() {
		f.messages.push(sent{})
		f.dropSettled()
		return
	}
	f.messages.push(sent{message: *m, backlog: backlog, firstAt: now})
	f.launch(now, f.messages.at(f.messages.len-1), overhead)
}

func (f *flight) launch(now instant, s *sent, overhead int) {
	s.state, s.datagram, s.lastAt = flying, f.datagram, now
	s.charge = max(len(s.payload)+maxHeader, overhead)
	f.bytes += s.charge
	f.byTime.push(s.number)
}

func (f *flight) dropSettled() {
	for !f.empty() && f.messages.at(0).state == settled {
		f.messages.pop()
		f.base++
		f.lostFrom = max(f.lostFrom-1, 0)
	}
}

// longestFlying returns the flying message that was sent longest ago, or nil.
func (f *flight) longestFlying() *sent {
	for ; f.byTime.len > 0; f.byTime.pop() {
		if i := *f.byTime.at(0) - f.base; i < uint32(f.messages.len) && f.messages.at(int(i)).state == flying {
			return f.messages.at(int(i))
		}
	}
	return nil
}

// nextResend returns the lost message with the lowest number, or nil. That is
// the one the peer waits for, and the only one it may have room for.
func (f *flight) nextResend() *sent {
	for ; f.lostFrom < f.messages.len; f.lostFrom++ {
		if s := f.messages.at(f.lostFrom); s.state == lost {
			return s
		}
	}
	return nil
}

// resend records that the message from nextResend has been written again.
func (f *flight) resend(now instant, s *sent, overhead int) {
	s.resent = true
	f.launch(now, s, overhead)
}

// ack settles the messages that ranges name and returns the backlog freed. The
// work depends on what is in flight, whatever the ranges claim.
func (f *flight) ack(now instant, ranges []ackRange) (freed int) {
	wasInFlight, acked, steps := f.bytes, 0, 0
	timedFrom := never
	for _, r := range ranges {
		for _, wrap := range [...]int64{0, 1 << 32} {
			from := max(int64(r.first)+wrap-int64(f.base), 0)
			to := min(int64(r.last)+wrap-int64(f.base), int64(f.messages.len)-1)
			for i := from; i <= to && steps < 4*maxSpan; i, steps = i+1, steps+1 {
				s := f.messages.at(int(i))
				if s.state == settled {
					continue
				}
				if s.state == flying {
					f.bytes -= s.charge
				}
				// The ack of a resent message may answer either copy.
				if !s.resent {
					timedFrom = s.lastAt
				}
				if !s.resent || now-s.lastAt >= f.congestion.fastest {
					f.newestAcked = max(f.newestAcked, s.datagram)
				}
				acked += s.charge
				freed += s.backlog
				*s = sent{}
			}
		}
	}
	if timedFrom != never {
		f.congestion.measure(now - timedFrom)
	}
	if acked > 0 {
		f.congestion.acked(acked, wasInFlight)
		f.dropSettled()
	}
	return freed
}

// lossDeadline is when the longest-flying message counts as lost.
func (f *flight) lossDeadline() instant {
	s := f.longestFlying()
	switch {
	case s == nil:
		return never
	case s.datagram+reorderMargin <= f.newestAcked:
		return s.lastAt
	case s.datagram < f.newestAcked:
		return s.lastAt + f.congestion.reorderWait()
	}
	return s.lastAt + f.congestion.timeout()
}

// findLosses queues overdue messages to be resent.
func (f *flight) findLosses(now instant) {
	silence := false
	for f.lossDeadline() <= now {
		s := f.longestFlying()
		if s.datagram < f.newestAcked {
			f.congestion.sawGap()
		} else {
			silence = true
		}
		s.state = lost
		f.bytes -= s.charge
		f.lostFrom = min(f.lostFrom, int(f.byTime.pop()-f.base))
		f.congestion.lost(s.datagram, f.datagram)
	}
	if silence {
		f.congestion.timedOut()
	}
}

// abandon forgets every message, but not the numbers they used.
func (f *flight) abandon() {
	*f = flight{base: f.nextNumber(), datagram: f.datagram, congestion: f.congestion}
	f.congestion.timeouts = 0
}

func (f *flight) trim() {
	f.messages.trim()
	f.byTime.trim()
}
