package raknet

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net"
	"net/netip"
	"slices"
	"sync"
	"time"
)

const (
	// listenerSocketBuffer is a request; the system may grant less.
	listenerSocketBuffer = 4 << 20

	closeFlushLimit   = time.Second
	closeGoodbyeLimit = 250 * time.Millisecond
)

// Listener accepts connections on one socket.
type Listener struct {
	endpoint *endpoint
	gate     *gate    // the reader's alone
	parsed   datagram // likewise
	accepted chan *Conn
	loops    sync.WaitGroup

	mu      sync.Mutex
	conns   map[netip.AddrPort]*Conn
	live    int // conns, and those replaced there but not yet gone
	closing chan struct{}
	emptied chan struct{} // closed when closing and no connection is left

	closeOnce sync.Once
	closeErr  error
}

// Listen serves on a UDP address such as "127.0.0.1:2005"; port 0 picks a free
// one. The system's error stays reachable with errors.Is.
func Listen(address string, cfg Config) (*Listener, error) {
	local, err := net.ResolveUDPAddr("udp4", address)
	if err != nil {
		return nil, fmt.Errorf("listen on %s: %w", address, err)
	}
	socket, err := net.ListenUDP("udp4", local)
	if err != nil {
		return nil, err // it names the address already
	}
	growReadBuffer(socket)
	return ListenOn(socket, cfg)
}

// growReadBuffer tries smaller sizes on systems that refuse one too large.
func growReadBuffer(socket *net.UDPConn) {
	for size := listenerSocketBuffer; size >= 256<<10; size /= 2 {
		if socket.SetReadBuffer(size) == nil {
			return
		}
	}
}

// ListenOn is Listen on a given link, which it takes over and will close.
func ListenOn(link Link, cfg Config) (*Listener, error) {
	e, err := newEndpoint(link, cfg, DefaultMaxMessage, listenerBatch)
	if err != nil {
		return nil, errors.Join(err, link.Close())
	}
	l := &Listener{
		endpoint: e,
		gate:     newGate(cfg.Password, e.local),
		accepted: make(chan *Conn, min(e.cfg.MaxConnections, defaultMaxConnections)),
		conns:    map[netip.AddrPort]*Conn{},
		closing:  make(chan struct{}),
		emptied:  make(chan struct{}),
	}
	e.onGone = l.forget
	l.loops.Go(func() { e.read(l.handle) })
	l.loops.Go(e.write)
	return l, nil
}

// Addr returns the address the Listener is bound to.
func (l *Listener) Addr() netip.AddrPort { return l.endpoint.local }

// Accept returns the next peer that has given the password, or ErrClosed
// after Close.
func (l *Listener) Accept(ctx context.Context) (*Conn, error) {
	if l.isClosing() {
		return nil, ErrClosed
	}
	select {
	case c := <-l.accepted:
		return c, nil
	case <-l.closing:
		return nil, ErrClosed
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// Close gives what is queued a second to arrive, says goodbye to every peer,
// and frees the socket. It takes 1.25 s at most.
func (l *Listener) Close() error {
	l.closeOnce.Do(func() {
		l.mu.Lock()
		close(l.closing)
		conns := slices.Collect(maps.Values(l.conns))
		l.noteIfEmptied()
		l.mu.Unlock()
		each := func(change func(now instant, s *session)) {
			for _, c := range conns {
				c.update(change)
			}
		}
		each(func(now instant, s *session) { s.close(now) })
		l.endpoint.wait(closeFlushLimit, l.emptied)
		each(func(now instant, s *session) { s.abort(now, ErrClosed) })
		l.endpoint.wait(closeGoodbyeLimit, l.emptied)
		each(func(_ instant, s *session) { s.end(ErrClosed) })
		l.closeErr = l.endpoint.shutdown()
		l.loops.Wait()
	})
	return l.closeErr
}

func (l *Listener) isClosing() bool {
	select {
	case <-l.closing:
		return true
	default:
		return false
	}
}

func (l *Listener) noteIfEmptied() {
	if l.live == 0 && l.isClosing() {
		close(l.emptied)
	}
}

func (l *Listener) forget(c *Conn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.conns[c.remote] == c {
		delete(l.conns, c.remote)
	}
	l.live--
	l.noteIfEmptied()
}

func (l *Listener) handle(from netip.AddrPort, b []byte) {
	var reply []byte
	var err error
	if isOffline(b) {
		reply, err = l.handleOffline(from, b)
	} else if err = l.parsed.parse(b); err == nil {
		var c *Conn
		if c, reply = l.route(from); c != nil {
			c.receive(&l.parsed)
		}
	}
	if err != nil {
		l.endpoint.log.warn("dropped a malformed datagram", from, err)
	}
	if reply != nil {
		l.endpoint.reply(reply, from)
	}
}

func (l *Listener) handleOffline(from netip.AddrPort, b []byte) ([]byte, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	c := l.conns[from]
	if c != nil && isOpenRequest(b) {
		// Two bytes that anyone can forge never end a live connection, but a
		// client may come back from the same port before our goodbye is acked.
		c.update(func(_ instant, s *session) {
			if s.phase >= leaving {
				s.end(ErrClosed)
				delete(l.conns, from)
			}
		})
	}
	return l.gate.answerOffline(b, l.conns[from] != nil, l.isFull())
}

// route finds the parsed datagram's connection, or else the gate's reply.
func (l *Listener) route(from netip.AddrPort) (*Conn, []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if c := l.conns[from]; c != nil {
		return c, nil
	}
	e, now := l.endpoint, l.endpoint.now()
	reply, admitted, ok := l.gate.answer(now, from, &l.parsed, l.isFull())
	if !ok {
		return nil, reply
	}
	c := newConn(e, from, admitted.session(now, &e.cfg, &e.budget))
	l.conns[from] = c
	l.live++
	l.accepted <- c // isFull has checked for room
	return c, nil
}

func (l *Listener) isFull() bool {
	return len(l.conns) >= l.endpoint.cfg.MaxConnections || len(l.accepted) == cap(l.accepted) || l.isClosing()
}
