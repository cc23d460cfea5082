package raknet

import "time"

// Windows are in bytes. The library advertises none and asks for a 256 KiB
// socket buffer, which maxWindow stays well inside.
const (
	minWindow     = 8 * maxDatagramOut
	initialWindow = 16 * maxDatagramOut
	maxWindow     = 64 * maxDatagramOut
	// datagramCost is charged per datagram, because a socket buffer fills up
	// with tiny datagrams long before their bytes would fill it.
	datagramCost = 256
)

const (
	initialTimeout = 300 * time.Millisecond
	peerAckDelay   = 25 * time.Millisecond // the library acks on a tick of 10 to 16 ms
	// peerStall takes the place of peerAckDelay until a gap in the acks shows
	// that the link loses datagrams. Silence more often means a busy machine,
	// which resends make busier. The library waits as long.
	peerStall  = 100 * time.Millisecond
	maxBackoff = time.Second
	maxTimeout = 3 * time.Second
)

// congestion decides how much may be in flight and how long to wait for an
// ack. It times our own sends: the time a peer echoes could be forged.
type congestion struct {
	window, threshold int
	recoveryEnd       uint64        // losses up to this datagram have already shrunk the window
	timeouts          int           // in a row
	patience          time.Duration // peerStall or peerAckDelay

	measured                     bool
	smoothed, variation, fastest time.Duration
}

func newCongestion() congestion {
	return congestion{window: initialWindow, threshold: maxWindow, patience: peerStall}
}

// allows reports whether another datagram may join inFlight bytes. A peer
// that has gone quiet gets one datagram at a time.
func (c *congestion) allows(inFlight int) bool {
	if c.timeouts >= 2 {
		return inFlight == 0
	}
	return inFlight < c.window
}

func (c *congestion) measure(roundTrip time.Duration) {
	if !c.measured {
		c.measured, c.smoothed, c.variation, c.fastest = true, roundTrip, roundTrip/2, roundTrip
		return
	}
	c.variation += ((c.smoothed - roundTrip).Abs() - c.variation) / 4
	c.smoothed += (roundTrip - c.smoothed) / 8
	c.fastest = min(c.fastest, roundTrip)
}

// acked grows the window, if it was in real use before these bytes were acked.
func (c *congestion) acked(bytes, wasInFlight int) {
	c.timeouts = 0
	if wasInFlight < c.window/2 {
		return
	}
	if c.window >= c.threshold {
		bytes = max(1, bytes*maxDatagramOut/c.window)
	}
	c.window = min(c.window+bytes, maxWindow)
}

// lost shrinks the window, once for all that was in flight together.
func (c *congestion) lost(datagram, newest uint64) {
	if datagram > c.recoveryEnd {
		c.recoveryEnd = newest
		c.window = max(c.window*7/10, minWindow)
		c.threshold = c.window
	}
}

func (c *congestion) sawGap() { c.patience = peerAckDelay }

func (c *congestion) timedOut() {
	c.timeouts++
	c.window = minWindow
}

// timeout is how long a message waits for an ack when nothing later was acked.
func (c *congestion) timeout() time.Duration {
	base := initialTimeout
	if c.measured {
		base = min(c.smoothed+4*c.variation+c.patience, maxTimeout)
	}
	return max(base, min(base<<min(c.timeouts, 6), maxBackoff))
}

// reorderWait is how long it waits once a later one was acked.
func (c *congestion) reorderWait() time.Duration {
	return min(c.smoothed+c.smoothed/4+c.variation+time.Millisecond, c.timeout())
}
