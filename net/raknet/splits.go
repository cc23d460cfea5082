package raknet

import (
	"bytes"
	"fmt"
	"time"
)

const (
	maxOpenSplits = 64
	// unreliableSplitLife is how long a split waits for parts nobody will resend.
	unreliableSplitLife = 10 * time.Second
)

// split is a message of which some parts have arrived.
type split struct {
	header  message           // of the first part seen, without its payload
	joined  []byte            // parts 0 to next-1
	next    uint32            // the first missing part
	later   map[uint32][]byte // parts past that gap
	size    int
	touched instant
}

func (s *split) cost() int { return s.size + (1+len(s.later))*entryCost }

func (s *split) has(part uint32) bool { return part < s.next || s.later[part] != nil }

// join appends the next part. The buffer doubles as bytes really arrive; the
// claimed count only keeps it from overshooting.
func (s *split) join(payload []byte) {
	if need := len(s.joined) + len(payload); need > cap(s.joined) {
		expected := len(s.joined) + int(s.header.parts-s.next)*len(payload)
		s.joined = append(make([]byte, 0, min(2*need, max(expected, len(s.joined)*5/4))), s.joined...)
	}
	s.joined = append(s.joined, payload...)
	s.next++
}

// splitTable reassembles split messages.
type splitTable struct {
	open map[uint16]*split
	cost int
}

// check returns the error that a part ends the connection with, if any. A
// message that will be too large is known by the first part to arrive.
func (t *splitTable) check(m *message, maxMessage int) error {
	if m.part >= m.parts {
		return fmt.Errorf("%w: part %d of a message in %d parts", ErrProtocol, m.part, m.parts)
	}
	if maxParts := uint32(max(64, maxMessage/1024)); m.parts > maxParts {
		return fmt.Errorf("%w: %d parts; the limit is %d bytes in at most %d parts", ErrTooLarge, m.parts, maxMessage, maxParts)
	}
	size := len(m.payload)
	if s := t.open[m.splitID]; s != nil {
		h := &s.header
		if h.parts != m.parts || h.reliability != m.reliability || h.channel != m.channel || h.index != m.index {
			return fmt.Errorf("%w: the parts of split %d disagree about their message", ErrProtocol, m.splitID)
		}
		if !s.has(m.part) {
			size += s.size
		}
	}
	if m.part < m.parts-1 {
		size = max(size, int(m.parts-1)*len(m.payload)+1)
	}
	return checkSize(size, maxMessage)
}

func checkSize(size, maxMessage int) error {
	if size > maxMessage {
		return fmt.Errorf("%w: %d bytes or more; the limit is %d bytes", ErrTooLarge, size, maxMessage)
	}
	return nil
}

func (t *splitTable) has(m *message) bool {
	s := t.open[m.splitID]
	return s != nil && s.has(m.part)
}

// add stores a checked part, and returns the whole payload with the last one.
func (t *splitTable) add(now instant, m *message) []byte {
	s := t.open[m.splitID]
	switch {
	case s == nil:
		s = &split{header: *m}
		s.header.payload = nil
		if t.open == nil {
			t.open = map[uint16]*split{}
		}
		t.open[m.splitID] = s
	case s.has(m.part):
		return nil
	default:
		t.cost -= s.cost()
	}
	s.size += len(m.payload)
	s.touched = now
	if m.part == s.next {
		s.join(m.payload)
		for payload := s.later[s.next]; payload != nil; payload = s.later[s.next] {
			delete(s.later, s.next)
			s.join(payload)
		}
	} else {
		if s.later == nil {
			s.later = map[uint32][]byte{}
		}
		s.later[m.part] = bytes.Clone(m.payload)
	}
	if s.next == s.header.parts {
		delete(t.open, m.splitID)
		return s.joined
	}
	t.cost += s.cost()
	return nil
}

// expire forgets unreliable splits that have stopped growing.
func (t *splitTable) expire(now instant) {
	for id, s := range t.open {
		if !s.header.reliability.acked() && now-s.touched >= unreliableSplitLife {
			t.cost -= s.cost()
			delete(t.open, id)
		}
	}
}
