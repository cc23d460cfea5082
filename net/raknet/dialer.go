package raknet

import (
	"fmt"
	"net/netip"
	"time"
)

const (
	knockEvery     = 500 * time.Millisecond
	openLimit      = 4 * time.Second
	handshakeLimit = 10 * time.Second
)

// dialer is the client's half of the handshake: open request and reply,
// connection request and acceptance, then our confirmation and its ack.
type dialer struct {
	local, server netip.AddrPort
	password      string

	startedAt instant
	knockAt   instant // the next open request; never once the server has answered
	requested bool
	accepted  bool
}

func newDialingSession(now instant, cfg *Config, shared *budget, local, server netip.AddrPort) *session {
	s := newSession(now, cfg, shared)
	s.phase, s.phaseEnd = dialing, now+openLimit
	s.dialer = &dialer{local: local, server: server, password: cfg.Password, startedAt: now, knockAt: now}
	return s
}

// knock writes an open request. The library ignores repeats while it holds a
// slot for us, so after one silence we also go on as if its reply was lost.
func (d *dialer) knock(now instant, s *session, buf []byte) []byte {
	if d.knockAt > d.startedAt {
		d.request(s)
	}
	d.knockAt = now + knockEvery
	return append(buf[:0], idOpen, 0)
}

func (d *dialer) request(s *session) {
	if !d.requested {
		d.requested = true
		s.out.push(append([]byte{idRequest}, d.password...), Reliable, 0)
	}
}

func (d *dialer) answered(s *session) {
	d.knockAt, s.phaseEnd = never, d.startedAt+handshakeLimit
}

// receiveOffline takes an offline datagram from the server. These are easy to
// forge, so they count only until the server has answered.
func (d *dialer) receiveOffline(s *session, b []byte) {
	if s.phase != dialing || d.knockAt == never || len(b) != 2 {
		return
	}
	switch b[0] {
	case idOpenReply:
		d.answered(s)
		d.request(s)
	case idFull:
		s.end(ErrFull)
	case idAlreadyConnected:
		if !d.requested { // else it may speak of this very attempt
			s.end(ErrAlreadyConnected)
		}
	case idBanned:
		s.end(fmt.Errorf("%w: this address is banned", ErrRefused))
	case idFailed:
		s.end(ErrRefused)
	}
}

// deliver takes a connection message.
func (d *dialer) deliver(now instant, s *session, payload []byte) {
	switch id := payload[0]; {
	case id == idAccepted && len(payload) == acceptedSize && d.requested && !d.accepted:
		d.accepted = true
		d.answered(s)
		s.out.push(appendAddress(appendAddress([]byte{idNewConnection}, d.server), d.local), Reliable, 0)
	case id == idWrongPassword:
		s.part(now, ErrWrongPassword)
	case id == idFull:
		s.part(now, ErrFull)
	case id == idSecured:
		s.part(now, fmt.Errorf("%w: it demands a secured connection, which is not supported", ErrRefused))
	}
}

// heard runs after each connected datagram. We are connected once the server
// has our confirmation, because only then does it give us a slot.
func (d *dialer) heard(s *session) {
	if d.accepted && (s.out.idle() || s.in.inbox.queue.len > 0) {
		s.phase, s.phaseEnd = connected, never
	}
}
