package trace

import (
	"bytes"
	"sync"
	"time"

	"brickyard/net/wire"
)

// maxAnonymous is how many records are kept of a connection that has not said whose it is.
const maxAnonymous = 16

// record is a packet or an event, not yet decoded.
type record struct {
	at         time.Time
	connection int64
	port       string
	event      string
	note       string
	from       wire.Sender
	packet     []byte
	nameless   bool // it may be anybody's
	private    bool // the bytes of what does not decode may hold a password or a key
}

type verdict uint8

const (
	undecided verdict = iota
	followed
	ignored
)

// Tap is the trace of one connection. A nil Tap does nothing.
type Tap struct {
	tracer     *Tracer
	connection int64
	port       string

	mu        sync.Mutex
	verdict   verdict
	validated bool
	early     []record
}

// Tap starts on a new connection to the "auth" or "world" port. A nil Tracer gives a nil Tap.
func (t *Tracer) Tap(port string) *Tap {
	if t == nil {
		return nil
	}
	tap := &Tap{tracer: t, connection: t.connections.Add(1), port: port}
	tap.add(record{event: "connected"})
	return tap
}

// Identify says whether the connection is the traced player's. A client may try one name after another.
func (t *Tap) Identify(theirs bool) {
	if t == nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if theirs {
		t.tracer.found.Store(true)
		t.follow()
	} else {
		t.verdict, t.early = ignored, nil
	}
}

// NamedNobody says that a login named no account. It may still be the traced player's, mistyped or misread,
// and the name may be a password.
func (t *Tap) NamedNobody() {
	if t != nil {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.withholdNames()
	}
}

func (t *Tap) withholdNames() {
	for i := range t.early {
		t.early[i].nameless = true
	}
}

func (t *Tap) follow() {
	t.verdict = followed
	for _, r := range t.early {
		t.tracer.add(r)
	}
	t.early = nil
}

// Validated says that the connection is past its password or key.
func (t *Tap) Validated() {
	if t != nil {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.validated = true
	}
}

// Packet records a packet in either direction.
// A login is held back until Identify has said whose it is.
func (t *Tap) Packet(from wire.Sender, packet []byte) {
	if t == nil {
		return
	}
	t.mu.Lock()
	if !t.validated && beginsLikeASecret(packet) {
		t.verdict = undecided
	}
	t.mu.Unlock()
	t.add(record{from: from, packet: packet})
}

// Unanswered records that the last packet was understood, and that nothing was done about it.
func (t *Tap) Unanswered(name string) {
	if t != nil {
		t.add(record{event: "ignored", note: name})
	}
}

// Closed ends the connection's trace. One that never said whose it was is written as well,
// since a client that is turned away at the handshake is what a trace is wanted for.
func (t *Tap) Closed(why error) {
	if t == nil {
		return
	}
	t.mu.Lock()
	if t.verdict == undecided {
		t.withholdNames()
		t.follow()
	}
	t.mu.Unlock()
	last := record{event: "closed"}
	if why != nil {
		last.note = why.Error()
	}
	t.add(last)
}

func (t *Tap) add(r record) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.verdict == ignored || t.verdict == undecided && len(t.early) == maxAnonymous {
		return
	}
	r.at, r.connection, r.port, r.private = time.Now(), t.connection, t.port, !t.validated
	r.packet = bytes.Clone(r.packet)
	if t.verdict == followed {
		t.tracer.add(r)
	} else {
		t.early = append(t.early, r)
	}
}
