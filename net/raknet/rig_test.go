package raknet

import (
	"bytes"
	"net/netip"
	"testing"
	"time"
)

// These addresses only ever appear on simulated links.
var (
	serverAddr = netip.MustParseAddrPort("192.0.2.1:1001")
	clientAddr = stranger(0)
)

func stranger(i int) netip.AddrPort {
	return netip.AddrPortFrom(netip.MustParseAddr("192.0.2.2"), uint16(2000+i))
}

func settings(cfg Config) *Config {
	cfg = must(cfg.resolve(MaxSend))
	return &cfg
}

// drain returns what s sends now, and checks what must hold of any sending.
func drain(t testing.TB, s *session, now instant) (out [][]byte) {
	t.Helper()
	for b := s.poll(now, nil); b != nil; b = s.poll(now, nil) {
		if len(b) > maxDatagramOut || len(out) > 10_000 {
			t.Fatalf("datagram %d has %d bytes", len(out), len(b))
		}
		if !isOffline(b) {
			decode(b)
		}
		out = append(out, b)
	}
	if s.phase != gone && s.deadline() <= now {
		t.Fatalf("nothing to send at %v, yet the deadline is %v", now, s.deadline())
	}
	return out
}

func reliable(number uint32, payload string) message {
	return message{number: number, reliability: Reliable, payload: []byte(payload)}
}

func ordered(index uint32, payload string) message {
	return message{number: index, index: index, reliability: ReliableOrdered, payload: []byte(payload)}
}

// part is a piece of the ordered message whose index and split id are id.
func part(id, part, parts uint32, size int) message {
	return message{
		number: id*parts + part, index: id, reliability: ReliableOrdered,
		split: true, splitID: uint16(id), part: part, parts: parts, payload: bytes.Repeat([]byte("S"), size),
	}
}

// rig is a session whose peer is played by the test.
type rig struct {
	*session
	t   testing.TB
	now instant
}

func newRig(t testing.TB, cfg Config) *rig {
	resolved := settings(cfg)
	return &rig{t: t, session: newSession(0, resolved, &budget{limit: int64(resolved.MaxBuffered)})}
}

func (r *rig) feed(messages ...message) { r.receive(r.now, decode(encode(0, nil, 0, messages...))) }
func (r *rig) ack(first, last uint32)   { r.receive(r.now, &datagram{acks: []ackRange{{first, last}}}) }

func (r *rig) queue(size int) {
	r.t.Helper()
	check(r.t, r.send(r.now, gamePayload(size, 1), ReliableOrdered, 0))
}

// pass lets d go by, deadline by deadline, and returns what was sent.
func (r *rig) pass(d time.Duration) (out []*datagram) {
	r.t.Helper()
	end := r.now + d
	for r.phase != gone && r.deadline() <= end {
		r.now = max(r.now, r.deadline())
		for _, b := range drain(r.t, r.session, r.now) {
			out = append(out, decode(b))
		}
	}
	r.now = end
	return out
}

// passAcking is pass with a peer that acks everything promptly.
func (r *rig) passAcking(d time.Duration) {
	for end := r.now + d; r.now < end; {
		r.pass(10 * time.Millisecond)
		r.ack(0, 1<<30)
	}
}

// offer feeds m and reports whether it was acked.
func (r *rig) offer(m message) bool {
	r.feed(m)
	r.in.acks.hurry(r.now)
	for _, d := range r.pass(0) {
		for _, a := range d.acks {
			if a.first <= m.number && m.number <= a.last {
				return true
			}
		}
	}
	return false
}

// text reads all that waits, joined by spaces.
func (r *rig) text() string {
	var all [][]byte
	for payload := r.read(); payload != nil; payload = r.read() {
		all = append(all, payload)
	}
	return string(bytes.Join(all, []byte(" ")))
}

func messagesOf(datagrams []*datagram) (all []message) {
	for _, d := range datagrams {
		all = append(all, d.messages...)
	}
	return all
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %v, want %v", what, got, want)
	}
}
