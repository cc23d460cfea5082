package raknet

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
)

// Dial connects to a server at an address such as "localhost:1001". It gives
// up with ErrNoAnswer after 4 s of silence; ErrFull, ErrWrongPassword,
// ErrAlreadyConnected and ErrRefused are the server's refusals. ctx governs
// only the dialling.
func Dial(ctx context.Context, address string, cfg Config) (*Conn, error) {
	server, err := resolve(ctx, address)
	if err != nil {
		return nil, fmt.Errorf("connect to %s: %w", address, err)
	}
	local := &net.UDPAddr{}
	if server.Addr().IsLoopback() {
		local.IP = net.IPv4(127, 0, 0, 1)
	}
	socket, err := net.ListenUDP("udp4", local)
	if err != nil {
		return nil, fmt.Errorf("connect to %s: %w", address, err)
	}
	growReadBuffer(socket)
	return DialOn(ctx, socket, server, cfg)
}

func resolve(ctx context.Context, address string) (netip.AddrPort, error) {
	host, service, err := net.SplitHostPort(address)
	if err != nil {
		return netip.AddrPort{}, err
	}
	port, err := net.DefaultResolver.LookupPort(ctx, "udp", service)
	if err != nil {
		return netip.AddrPort{}, err
	}
	ip := netip.IPv4Unspecified()
	if host != "" {
		ips, err := net.DefaultResolver.LookupNetIP(ctx, "ip4", host)
		if err != nil {
			return netip.AddrPort{}, err
		}
		ip = ips[0].Unmap()
	}
	if ip.IsUnspecified() { // this machine, which will answer from its loopback address
		ip = netip.AddrFrom4([4]byte{127, 0, 0, 1})
	}
	return netip.AddrPortFrom(ip, uint16(port)), nil
}

// DialOn is Dial on a given link, which it takes over and will close.
func DialOn(ctx context.Context, link Link, server netip.AddrPort, cfg Config) (*Conn, error) {
	server = plainIPv4(server)
	e, err := newEndpoint(link, cfg, MaxSend, dialerBatch)
	if err != nil {
		return nil, errors.Join(err, link.Close())
	}
	c := newConn(e, server, newDialingSession(e.now(), &e.cfg, &e.budget, e.local, server))
	e.onGone = func(*Conn) { _ = e.shutdown() } // nobody is left to hear of a failure
	var parsed datagram
	go e.read(func(from netip.AddrPort, b []byte) {
		if from != server {
			return
		}
		if isOffline(b) {
			c.update(func(_ instant, s *session) { s.dialer.receiveOffline(s, b) })
		} else if err := parsed.parse(b); err != nil {
			e.log.warn("dropped a malformed datagram", from, err)
		} else {
			c.receive(&parsed)
		}
	})
	go e.write()
	c.update(func(instant, *session) {})

	if err := c.await(ctx, wasConnected); err != nil {
		_ = c.Close()
		return nil, fmt.Errorf("connect to %s: %w", server, err)
	}
	return c, nil
}

// wasConnected also holds if the server let us in and has left again, since
// what it said in between is still to be read.
func wasConnected(s *session) bool {
	return s.phase == connected || s.dialer.accepted && (s.in.inbox.queue.len > 0 || errors.Is(s.err, ErrPeerClosed))
}
