package raknet

import (
	"context"
	"errors"
	"net/netip"
	"slices"
	"sync"
)

// Conn is a connection to one peer. Its methods are safe from any goroutine.
type Conn struct {
	endpoint *endpoint
	remote   netip.AddrPort
	readable chan struct{} // signalled when Receive may have something to return
	done     chan struct{}

	mu        sync.Mutex
	session   *session
	scheduled bool // with the writer, or gone
	timer     Timer
	timerAt   instant
	watchers  []*watcher
}

// watcher is a goroutine waiting for the session to meet a condition.
type watcher struct {
	met  func(*session) bool
	wake chan struct{}
}

func newConn(e *endpoint, remote netip.AddrPort, s *session) *Conn {
	return &Conn{endpoint: e, remote: remote, session: s, readable: make(chan struct{}, 1), done: make(chan struct{})}
}

// RemoteAddr returns the peer's address.
func (c *Conn) RemoteAddr() netip.AddrPort { return c.remote }

// Receive returns the next game message, which the caller then owns. What
// arrived before the connection ended is returned first, and then Err. While
// too much is unread, the peer is made to wait.
func (c *Conn) Receive(ctx context.Context) ([]byte, error) {
	for {
		c.mu.Lock()
		payload, err := c.session.read(), c.session.err
		c.signalReader()
		c.mu.Unlock()
		if payload != nil {
			return payload, nil
		}
		if err != nil {
			return nil, err
		}
		select {
		case <-c.readable:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// WaitWholeMessages waits while part of a message has arrived, or one that waits for an earlier one.
// It fails only if ctx ends first.
func (c *Conn) WaitWholeMessages(ctx context.Context) error {
	return c.await(ctx, func(s *session) bool { return s.err != nil || s.in.unfinished() == 0 })
}

// Send queues a message, reliable and ordered on channel 0. It never blocks.
// It keeps payload without changing it: the same slice may go to many peers,
// and the caller must not change it afterwards. A message that takes the
// backlog past Config.MaxBacklog ends the connection with ErrBacklog.
func (c *Conn) Send(payload []byte) error { return c.SendWith(payload, ReliableOrdered, 0) }

// SendWith is Send with a choice of reliability and channel (0 to 31). A
// message too large for one datagram is always sent reliably.
func (c *Conn) SendWith(payload []byte, reliability Reliability, channel int) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := c.endpoint.now()
	err := c.session.send(now, payload, reliability, channel)
	c.settle(now)
	return err
}

// Backlog returns how many bytes are queued or not yet acked. After the
// connection has ended, that is how many were never confirmed.
func (c *Conn) Backlog() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.session.out.backlog
}

// WaitBacklog waits until Backlog is at most atMost. It returns Err if the
// connection ends short of that.
func (c *Conn) WaitBacklog(ctx context.Context, atMost int) error {
	return c.await(ctx, func(s *session) bool { return s.out.backlog <= max(atMost, 0) })
}

// SetMaxMessage sets the size limit for incoming messages, up to 8 MiB, or
// MaxSend for a dialled connection. Zero or less means 8 MiB. A larger message
// ends the connection with ErrTooLarge.
func (c *Conn) SetMaxMessage(bytes int) {
	if bytes <= 0 {
		bytes = DefaultMaxMessage
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.session.in.maxMessage = min(bytes, c.endpoint.messageCeiling)
}

// Close returns at once. What is queued is still delivered, then the peer is
// told and Done is closed. The error is always nil.
func (c *Conn) Close() error {
	c.update(func(now instant, s *session) { s.close(now) })
	return nil
}

// Done is closed once the connection is wholly gone, a dialled one's socket included.
func (c *Conn) Done() <-chan struct{} { return c.done }

// Err returns nil while the connection is open, and from the moment it starts
// to end, why: ErrClosed, ErrPeerClosed, ErrTimeout, ErrTooLarge, ErrBacklog
// or ErrProtocol.
func (c *Conn) Err() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.session.err
}

// await waits until met holds, or until nothing more will be delivered.
func (c *Conn) await(ctx context.Context, met func(*session) bool) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	for !met(c.session) {
		if c.session.phase >= leaving {
			return c.session.err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		w := &watcher{met: met, wake: make(chan struct{}, 1)}
		c.watchers = append(c.watchers, w)
		c.mu.Unlock()
		select {
		case <-w.wake:
		case <-ctx.Done():
		}
		c.mu.Lock()
		c.watchers = slices.DeleteFunc(c.watchers, func(other *watcher) bool { return other == w })
	}
	return nil
}

func (c *Conn) update(change func(now instant, s *session)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	now := c.endpoint.now()
	change(now, c.session)
	c.settle(now)
}

func (c *Conn) receive(d *datagram) {
	c.update(func(now instant, s *session) { s.receive(now, d) })
}

// settle follows every change to the session: it wakes whoever waits on it,
// and arranges the next flush.
func (c *Conn) settle(now instant) {
	c.signalReader()
	for _, w := range c.watchers {
		if c.session.phase >= leaving || w.met(c.session) {
			signal(w.wake)
		}
	}
	if c.scheduled {
		return
	}
	due := c.session.deadline()
	switch at := nextTick(due); {
	case due <= now:
		c.scheduled = true
		c.endpoint.schedule(c)
	case c.timer == nil:
		c.timer, c.timerAt = c.endpoint.cfg.Clock.AfterFunc(at-now, c.timerFired), at
	case at != c.timerAt:
		c.timer.Reset(at - now)
		c.timerAt = at
	}
}

func (c *Conn) timerFired() {
	c.update(func(instant, *session) { c.timerAt = 0 })
}

func (c *Conn) signalReader() {
	if c.session.in.inbox.queue.len > 0 || c.session.err != nil {
		signal(c.readable)
	}
}

// flush is one turn with the writer. The lock is not held while writing.
func (c *Conn) flush() {
	for turn := 1; ; turn++ {
		c.mu.Lock()
		now := c.endpoint.now()
		out := c.session.poll(now, c.endpoint.outbox.nextBuffer())
		isGone := c.session.phase == gone
		more := out != nil && turn < datagramsPerTurn && c.session.deadline() <= now
		if !more {
			c.scheduled = isGone
			c.settle(now)
		}
		c.mu.Unlock()
		if out != nil {
			c.endpoint.post(out, c.remote)
		}
		if isGone {
			c.endpoint.emptyOutbox() // before a dialled socket is closed
			c.finish()
		}
		if !more {
			return
		}
	}
}

func (c *Conn) finish() {
	if c.timer != nil {
		c.timer.Stop()
	}
	if err := c.Err(); errors.Is(err, ErrProtocol) || errors.Is(err, ErrTooLarge) || errors.Is(err, ErrBacklog) {
		c.endpoint.log.warn("dropped a peer", c.remote, err)
	}
	c.endpoint.onGone(c)
	close(c.done)
}
