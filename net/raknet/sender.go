package raknet

import "encoding/binary"

// maxPongs bounds the answers that a flood of pings can queue.
const maxPongs = 4

// outgoing is a payload that waits to be sent for the first time.
type outgoing struct {
	payload     []byte
	reliability Reliability
	channel     uint8
}

// sender cuts queued payloads into messages and fills datagrams with them.
// Numbers and indexes are given out on first sending, not on queueing: the
// library gives up on a number that stays missing for a minute.
type sender struct {
	queue  ring[outgoing]
	cursor message // the header of the first payload's latest part
	offset int     // how much of that payload has been sent
	pongs  ring[uint32]
	flight flight

	nextOrdered   [channels]uint32
	nextSequenced [channels]uint32
	nextSplitID   uint16

	backlog int // bytes of game messages, queued or unacked
}

func (s *sender) push(payload []byte, reliability Reliability, channel uint8) {
	if len(payload) > partSize { // one lost part would waste all the others
		switch reliability {
		case Unreliable:
			reliability = Reliable
		case UnreliableSequenced:
			reliability = ReliableSequenced
		}
	}
	if payload[0] >= firstGameID {
		s.backlog += len(payload)
	}
	s.queue.push(outgoing{payload, reliability, channel})
}

func (s *sender) pushPong(pingTime uint32) {
	if s.pongs.len < maxPongs {
		s.pongs.push(pingTime)
	}
}

func (s *sender) cost() int  { return s.backlog + s.queue.len*entryCost }
func (s *sender) idle() bool { return s.queue.len == 0 && s.flight.empty() }

// ready reports whether fill has something to write.
func (s *sender) ready() bool {
	f := &s.flight
	if s.pongs.len > 0 && f.hasNumbers() {
		return true
	}
	return f.congestion.allows(f.bytes) && (f.nextResend() != nil || s.queue.len > 0 && f.hasNumbers())
}

// fill writes as much as fits: pongs, then resends, then new messages.
func (s *sender) fill(now instant, w *datagramWriter) {
	f := &s.flight
	f.datagram++
	s.fillPongs(now, w)
	if !f.congestion.allows(f.bytes) {
		return
	}
	overhead := datagramCost
	for again := f.nextResend(); again != nil; again = f.nextResend() {
		if !w.fits(len(again.payload)) {
			return
		}
		w.add(&again.message)
		f.resend(now, again, overhead)
		overhead = 0
	}
	for s.queue.len > 0 && f.hasNumbers() {
		payload := s.queue.at(0).payload
		size := min(len(payload)-s.offset, partSize)
		if !w.fits(size) {
			return
		}
		m := s.cut(size)
		w.add(&m)
		backlog := 0
		if payload[0] >= firstGameID {
			backlog = size
		}
		f.add(now, &m, backlog, overhead)
		if m.reliability.acked() {
			overhead = 0
		} else {
			s.backlog -= backlog
		}
	}
}

func (s *sender) fillPongs(now instant, w *datagramWriter) {
	for s.pongs.len > 0 && s.flight.hasNumbers() && w.fits(pongSize) {
		pong := [pongSize]byte{idPong}
		binary.LittleEndian.PutUint32(pong[1:], s.pongs.pop())
		binary.LittleEndian.PutUint32(pong[5:], wireTime(now))
		w.add(&message{number: s.flight.nextNumber(), payload: pong[:]})
		s.flight.add(now, &message{}, 0, 0)
	}
}

// cut makes the next size bytes of the first queued payload a message.
func (s *sender) cut(size int) message {
	out := s.queue.at(0)
	if s.offset == 0 {
		s.cursor = s.header(out)
	} else {
		s.cursor.part++
	}
	m := s.cursor
	m.number = s.flight.nextNumber()
	m.payload = out.payload[s.offset : s.offset+size]
	if s.offset += size; s.offset == len(out.payload) {
		s.offset = 0
		s.queue.pop()
	}
	return m
}

func (s *sender) header(out *outgoing) message {
	m := message{reliability: out.reliability}
	if m.reliability.indexed() {
		next := &s.nextOrdered[out.channel]
		if m.reliability.sequenced() {
			next = &s.nextSequenced[out.channel]
		}
		m.channel, m.index = out.channel, *next
		*next++
	}
	if len(out.payload) > partSize {
		m.split, m.splitID = true, s.nextSplitID
		m.parts = uint32((len(out.payload) + partSize - 1) / partSize)
		s.nextSplitID++
	}
	return m
}

// abandon drops all that waits. The backlog stays, as the count of what was
// never confirmed.
func (s *sender) abandon() {
	s.queue, s.pongs, s.offset = ring[outgoing]{}, ring[uint32]{}, 0
	s.flight.abandon()
}
