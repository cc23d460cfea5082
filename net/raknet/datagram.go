package raknet

import "errors"

const (
	maxDatagramOut = 1200 // fits the game's MTU setting of 1228
	maxDatagramIn  = 1492
	maxHeader      = 18   // of one message, in bytes
	partSize       = 1172 // the most that fits beside the sender time and maxHeader
	channels       = 32
)

// Reliability says whether a message is resent until acked, and in what order
// it is delivered.
type Reliability uint8

// The reliabilities, with their values on the wire.
const (
	Unreliable          Reliability = iota // delivered on arrival, if it arrives
	UnreliableSequenced                    // delivered only if newer than the channel's last
	Reliable                               // delivered once, on arrival
	ReliableOrdered                        // delivered once, in the channel's order
	ReliableSequenced                      // resent, but delivered only if newer than the channel's last
)

func (r Reliability) acked() bool     { return r >= Reliable }
func (r Reliability) sequenced() bool { return r == UnreliableSequenced || r == ReliableSequenced }
func (r Reliability) indexed() bool   { return r == ReliableOrdered || r.sequenced() }

// A message is what a datagram carries: a whole payload, or one part of it.
type message struct {
	payload     []byte
	number      uint32
	index       uint32 // place in the channel's order or sequence
	part, parts uint32
	splitID     uint16
	split       bool
	reliability Reliability
	channel     uint8
}

// is reports whether m is a whole message with the given identifier.
func (m *message) is(id byte) bool { return !m.split && m.payload[0] == id }

// ackRange names the message numbers from first to last. It never wraps.
type ackRange struct{ first, last uint32 }

// datagram is a parsed connected datagram. Its payloads point into the bytes
// it was parsed from, and its slices are reused by the next parse.
type datagram struct {
	acks     []ackRange
	echo     uint32
	time     uint32
	messages []message
}

var (
	errOversized   = errors.New("longer than 1492 bytes")
	errTruncated   = errors.New("a field runs past the end")
	errAckRange    = errors.New("an ack range ends before it starts")
	errReliability = errors.New("unknown reliability")
	errNoPayload   = errors.New("a message of length zero")
	errNoTime      = errors.New("messages without a sender time")
	errOffline     = errors.New("not a RakNet 3.25 datagram")
)

// parse reads all of b before anything is acted on, so that a datagram with a
// fault anywhere has no effect. Nothing is sized by a count that b claims.
func (d *datagram) parse(b []byte) error {
	*d = datagram{acks: d.acks[:0], messages: d.messages[:0]}
	if len(b) > maxDatagramIn {
		return errOversized
	}
	r := bitReader{data: b}
	if r.flag() {
		if err := d.parseAcks(&r); err != nil {
			return err
		}
	}
	timed := r.left() > 0 && r.flag() // the library may leave this bit out after acks
	if timed {
		d.time = r.uint(4)
	}
	if r.short {
		return errTruncated
	}
	for r.left() >= 32 {
		if !timed {
			return errNoTime
		}
		d.messages = append(d.messages, message{})
		if err := d.messages[len(d.messages)-1].parse(&r); err != nil {
			return err
		}
	}
	return nil
}

func (d *datagram) parseAcks(r *bitReader) error {
	d.echo = r.uint(4)
	for range r.compressed(2) {
		single, first := r.flag(), r.uint(4)
		last := first
		if !single {
			last = r.uint(4)
		}
		if r.short {
			return errTruncated
		}
		if last < first {
			return errAckRange
		}
		d.acks = append(d.acks, ackRange{first, last})
	}
	return nil
}

func (m *message) parse(r *bitReader) error {
	m.number = r.uint(4)
	m.reliability = Reliability(r.bits(3))
	if m.reliability > ReliableSequenced {
		return errReliability
	}
	if m.reliability.indexed() {
		m.channel = uint8(r.bits(5))
		m.index = r.uint(4)
	}
	if m.split = r.flag(); m.split {
		m.splitID = uint16(r.uint(2))
		m.part = r.compressed(4)
		m.parts = r.compressed(4)
	}
	lengthInBits := int(r.compressed(2))
	m.payload = r.aligned((lengthInBits + 7) / 8)
	if r.short {
		return errTruncated
	}
	if lengthInBits == 0 {
		return errNoPayload
	}
	return nil
}

// datagramWriter builds a connected datagram: acks once, then messages, then finish.
type datagramWriter struct {
	w     bitWriter
	time  uint32
	timed bool
}

func beginDatagram(buf []byte, time uint32, acks []ackRange, echo uint32) datagramWriter {
	w := bitWriter{data: buf[:0]}
	w.flag(len(acks) > 0)
	if len(acks) > 0 {
		w.uint(echo, 4)
		w.compressed(uint32(len(acks)), 2)
		for _, a := range acks {
			w.flag(a.first == a.last)
			w.uint(a.first, 4)
			if a.first != a.last {
				w.uint(a.last, 4)
			}
		}
	}
	return datagramWriter{w: w, time: time}
}

// fits reports whether there is room for a payload under the largest header.
func (d *datagramWriter) fits(payload int) bool {
	size := d.w.size() + maxHeader + payload
	if !d.timed {
		size += 5
	}
	return size <= maxDatagramOut
}

func (d *datagramWriter) add(m *message) {
	w := &d.w
	if !d.timed {
		d.timed = true
		w.flag(true)
		w.uint(d.time, 4)
	}
	w.uint(m.number, 4)
	w.bits(uint32(m.reliability), 3)
	if m.reliability.indexed() {
		w.bits(uint32(m.channel), 5)
		w.uint(m.index, 4)
	}
	w.flag(m.split)
	if m.split {
		w.uint(uint32(m.splitID), 2)
		w.compressed(m.part, 4)
		w.compressed(m.parts, 4)
	}
	w.compressed(uint32(len(m.payload))*8, 2)
	w.aligned(m.payload)
}

func (d *datagramWriter) finish() []byte {
	if !d.timed {
		d.w.flag(false)
	}
	return d.w.finish()
}
