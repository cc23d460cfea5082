package raknet

import (
	"errors"
	"net"
	"net/netip"
	"sync"
	"time"
)

const (
	// datagramsPerTurn keeps one bulk transfer from delaying other connections.
	datagramsPerTurn = 16
	// readErrorsBeforePause tells a broken link from the single errors that
	// some systems report for an oversized or undeliverable datagram.
	readErrorsBeforePause = 100
	readErrorPause        = 10 * time.Millisecond
	// timerTick is the grid that timers fire on, so that one wake-up and one
	// system call serve the acks of many connections. No message waits for it.
	timerTick = 4 * time.Millisecond
)

// endpoint drives the connections of one link. Senders only queue and wake the
// writer, so they never wait on the network, and messages sent in a burst
// share datagrams.
type endpoint struct {
	link           Link
	carrier        carrier
	outbox         outbox // the writer's alone
	cfg            Config
	messageCeiling int
	local          netip.AddrPort
	started        time.Time
	budget         budget
	log            *limitedLog
	onGone         func(*Conn) // called once for each, by the writer

	mu    sync.Mutex
	ready ring[*Conn]
	wake  chan struct{}

	stop     chan struct{}
	stopOnce sync.Once
}

func newEndpoint(link Link, cfg Config, messageCeiling, batch int) (*endpoint, error) {
	cfg, err := cfg.resolve(messageCeiling)
	if err != nil {
		return nil, err
	}
	e := &endpoint{
		link: link, cfg: cfg, messageCeiling: messageCeiling,
		carrier: newCarrier(link, batch), outbox: newOutbox(batch),
		started: lastTick(cfg.Clock.Now()), log: newLimitedLog(&cfg),
		wake: make(chan struct{}, 1), stop: make(chan struct{}),
	}
	e.budget.limit = int64(cfg.MaxBuffered)
	if addr, ok := link.LocalAddr().(*net.UDPAddr); ok {
		e.local = plainIPv4(addr.AddrPort())
	}
	return e, nil
}

// lastTick gives all endpoints of a process the same grid.
func lastTick(t time.Time) time.Time { return t.Add(-time.Duration(t.UnixNano()) % timerTick) }

func nextTick(at instant) instant { return (at + timerTick - 1) / timerTick * timerTick }

func plainIPv4(a netip.AddrPort) netip.AddrPort {
	return netip.AddrPortFrom(a.Addr().Unmap(), a.Port())
}

func (e *endpoint) now() instant { return e.cfg.Clock.Now().Sub(e.started) }

// read hands each datagram to handle until the link is closed.
func (e *endpoint) read(handle func(from netip.AddrPort, b []byte)) {
	failures := 0
	take := func(from netip.AddrPort, b []byte) {
		failures = 0
		handle(from, b)
	}
	for {
		switch err := e.carrier.read(take); {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			e.log.warn("could not read a datagram", e.local, err)
			if failures++; failures >= readErrorsBeforePause {
				e.wait(readErrorPause, e.stop)
			}
		}
	}
}

// wait returns after d, or sooner if done is closed.
func (e *endpoint) wait(d time.Duration, done <-chan struct{}) {
	expired := make(chan struct{})
	defer e.cfg.Clock.AfterFunc(d, func() { close(expired) }).Stop()
	select {
	case <-expired:
	case <-done:
	}
}

// schedule gives c a turn with the writer.
func (e *endpoint) schedule(c *Conn) {
	e.mu.Lock()
	e.ready.push(c)
	e.mu.Unlock()
	signal(e.wake)
}

func signal(ch chan<- struct{}) {
	select {
	case ch <- struct{}{}:
	default:
	}
}

func (e *endpoint) nextReady() *Conn {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.ready.len == 0 {
		return nil
	}
	return e.ready.pop()
}

// write serves scheduled connections in turn until shutdown.
func (e *endpoint) write() {
	for stopped := false; !stopped; {
		select {
		case <-e.wake:
		case <-e.stop:
			stopped = true // after one more round, which finishes the ended
		}
		for c := e.nextReady(); c != nil; c = e.nextReady() {
			c.flush()
		}
		e.emptyOutbox()
	}
}

// post takes a datagram that the writer has built in the outbox's next buffer.
func (e *endpoint) post(b []byte, to netip.AddrPort) {
	if e.outbox.parcels = append(e.outbox.parcels, parcel{to, b}); e.outbox.isFull() {
		e.emptyOutbox()
	}
}

func (e *endpoint) emptyOutbox() {
	for rest := e.outbox.parcels; len(rest) > 0; {
		n, err := e.carrier.write(rest)
		e.noteFailedSend(rest[0].to, err)
		rest = rest[max(n, 1):]
	}
	e.outbox.parcels = e.outbox.parcels[:0]
}

// reply sends at once, past the writer.
func (e *endpoint) reply(b []byte, to netip.AddrPort) {
	_, err := e.link.WriteToUDPAddrPort(b, to)
	e.noteFailedSend(to, err)
}

// noteFailedSend only logs: a failed write is a lost datagram.
func (e *endpoint) noteFailedSend(to netip.AddrPort, err error) {
	if err != nil && !errors.Is(err, net.ErrClosed) {
		e.log.warn("could not send a datagram", to, err)
	}
}

func (e *endpoint) shutdown() (err error) {
	e.stopOnce.Do(func() {
		close(e.stop)
		err = e.link.Close()
	})
	return err
}
