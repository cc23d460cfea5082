package raknet

import (
	"crypto/subtle"
	"net/netip"
)

// maxHalfOpen bounds the addresses that have given the password and nothing more.
const maxHalfOpen = 8192

type halfOpen struct {
	request uint32 // the number of the connection request
	at      instant
	turn    uint64
}

// gate is the server's half of the handshake. It answers each datagram from a
// stranger at most once and never resends, so a forged source address takes no
// slot and draws no stream of datagrams at its owner. An answer carries the ack
// of its request: if it is lost, the client asks again.
type gate struct {
	password []byte
	local    netip.AddrPort

	waiting map[netip.AddrPort]halfOpen
	arrived ring[netip.AddrPort] // oldest first
	turns   uint64
	buf     [64]byte // the latest answer
}

func newGate(password string, local netip.AddrPort) *gate {
	return &gate{password: []byte(password), local: local, waiting: map[netip.AddrPort]halfOpen{}}
}

func isOpenRequest(b []byte) bool { return len(b) == 2 && b[0] == idOpen }

// answerOffline returns the answer to an offline datagram, if it has one.
func (g *gate) answerOffline(b []byte, isConnected, isFull bool) ([]byte, error) {
	markerAt := func(i int) bool {
		return len(b) >= i+len(offlineMarker) && string(b[i:i+len(offlineMarker)]) == offlineMarker
	}
	switch {
	case isOpenRequest(b) && isConnected:
		return append(g.buf[:0], idAlreadyConnected, 0), nil
	case isOpenRequest(b) && isFull:
		return append(g.buf[:0], idFull, 0), nil
	case isOpenRequest(b):
		return append(g.buf[:0], idOpenReply, 0), nil
	case markerAt(5) && (b[0] == idOfflinePing || b[0] == idOfflinePingOpen && !isFull):
		return append(append(g.buf[:0], idOfflinePong), b[1:5+len(offlineMarker)]...), nil
	case markerAt(5) && (b[0] == idOfflinePingOpen || b[0] == idOfflinePong),
		markerAt(1) && (b[0] == idAdvertisement || b[0] == idOutOfBand):
		return nil, nil
	}
	return nil, errOffline
}

// answer handles a connected datagram from an address with no connection. It
// returns a reply, or the entry of a client that is now to get a session.
func (g *gate) answer(now instant, from netip.AddrPort, d *datagram, isFull bool) (reply []byte, admitted halfOpen, ok bool) {
	for i := range d.messages {
		if m := &d.messages[i]; m.is(idRequest) {
			return g.answerRequest(now, from, d, m, isFull), halfOpen{}, false
		}
	}
	if entry, found := g.waiting[from]; found && len(d.messages) > 0 && now-entry.at < handshakeLimit {
		if isFull { // it lost the race for the last slot, and believes it is connected
			w := beginDatagram(g.buf[:], wireTime(now), nil, 0)
			w.add(&message{number: 1, reliability: Reliable, payload: []byte{idFull}})
			w.add(&message{number: 2, reliability: Reliable, payload: []byte{idDisconnect}})
			delete(g.waiting, from)
			return w.finish(), halfOpen{}, false
		}
		delete(g.waiting, from)
		return nil, entry, true
	}
	for i := range d.messages {
		if m := &d.messages[i]; m.is(idDisconnect) { // our ack of its goodbye was lost
			w := beginDatagram(g.buf[:], 0, []ackRange{{m.number, m.number}}, d.time)
			return w.finish(), halfOpen{}, false
		}
	}
	return nil, halfOpen{}, false
}

func (g *gate) answerRequest(now instant, from netip.AddrPort, d *datagram, m *message, isFull bool) []byte {
	var body [acceptedSize]byte
	payload := body[:1]
	switch {
	case subtle.ConstantTimeCompare(m.payload[1:], g.password) != 1:
		payload[0] = idWrongPassword
	case isFull:
		payload[0] = idFull
	default:
		payload[0] = idAccepted
		payload = appendAddress(append(appendAddress(payload, from), 0, 0), g.local)
		g.remember(now, from, m.number)
	}
	w := beginDatagram(g.buf[:], wireTime(now), []ackRange{{m.number, m.number}}, d.time)
	w.add(&message{reliability: Reliable, payload: payload})
	return w.finish()
}

// remember makes room by forgetting the oldest, so that a flood has to outrun
// a client's round trip to keep it out.
func (g *gate) remember(now instant, from netip.AddrPort, request uint32) {
	if g.arrived.len == maxHalfOpen {
		if oldest := g.arrived.pop(); g.waiting[oldest].turn == g.turns-maxHalfOpen {
			delete(g.waiting, oldest)
		}
	}
	g.arrived.push(from)
	g.waiting[from] = halfOpen{request: request, at: now, turn: g.turns}
	g.turns++
}

// session starts where the gate left off: the request taken, number 0 spent on the answer.
func (h halfOpen) session(now instant, cfg *Config, shared *budget) *session {
	s := newSession(now, cfg, shared)
	s.in.numbers.next = h.request
	s.in.numbers.add(h.request)
	s.out.flight.base = 1
	return s
}
