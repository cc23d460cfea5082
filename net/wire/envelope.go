package wire

import (
	"bytes"
	"fmt"
	"reflect"
	"sync"
)

const (
	packetMarker        = 0x53 // RakNet's id for the game's own packets
	gameMessageToServer = 5
	gameMessageToClient = 12
	routedToChat        = 21
)

// UnknownError is a packet whose ids name no declared message from that sender.
// Retail clients send many of these, and they are harmless.
type UnknownError struct {
	From    Sender
	Kind    Kind     // KindReplica for any packet that lacks the game's header
	Service Service  // of a packet
	Routed  bool     // it came inside a world packet
	ID      uint32   // as in Type
	Subject ObjectID // of a game message
}

func (e *UnknownError) Error() string {
	switch {
	case e.Kind == KindGameMessage:
		return fmt.Sprintf("unknown game message %d from the %s", e.ID, e.From)
	case e.Kind == KindReplica:
		return fmt.Sprintf("unknown packet with first byte 0x%02x from the %s", e.ID, e.From)
	case e.Routed:
		return fmt.Sprintf("unknown routed packet %d/%d from the %s", e.Service, e.ID, e.From)
	}
	return fmt.Sprintf("unknown packet %d/%d from the %s", e.Service, e.ID, e.From)
}

// Encode writes one whole packet. A message that travels both ways is written as the server sends it.
func Encode(m Message) ([]byte, error) {
	return EncodeFrom(usualSender(TypeOf(m)), m)
}

func usualSender(t *Type) Sender {
	if t != nil && t.From == FromClient {
		return FromClient
	}
	return FromServer
}

// EncodeFrom is like [Encode] for the given sender, and refuses a message that is not theirs to send.
func EncodeFrom(from Sender, m Message) ([]byte, error) {
	c := coders.Get().(*coder)
	defer coders.Put(c)
	*c = coder{buf: c.buf[:0]}
	if err := c.encode(from, m); err != nil {
		return nil, err
	}
	const largestKept = 64 << 10
	packet := c.buf
	if cap(packet) > largestKept {
		c.buf = nil
		return packet, nil
	}
	return bytes.Clone(packet), nil
}

// Decode reads one whole packet. The message shares no memory with it.
//
// Ids that name no message give an [*UnknownError]. A client's packet may have surplus bytes at its end;
// a server's may not.
func Decode(from Sender, packet []byte) (Message, error) {
	c := coders.Get().(*coder)
	scratch := c.buf
	*c = coder{buf: packet, reading: true}
	m, err := c.decode(from)
	*c = coder{buf: scratch}
	coders.Put(c)
	return m, err
}

var coders = sync.Pool{New: func() any { return new(coder) }}

type enveloped interface{ Envelope() *GameMessage }

func declaredType(m Message) (*Type, error) {
	t := TypeOf(m)
	if t == nil {
		return nil, fmt.Errorf("%T is not a declared message", m)
	}
	if reflect.ValueOf(m).IsNil() {
		return nil, fmt.Errorf("the %s is nil", t.Name)
	}
	return t, nil
}

func (c *coder) encode(from Sender, m Message) error {
	t, err := declaredType(m)
	if err != nil {
		return err
	}
	at := address{t.Kind, from, t.Routed, t.Service, t.ID}
	if from != FromClient && from != FromServer || t.From&from == 0 {
		return fmt.Errorf("%s is not sent by the %s", t.Name, from)
	}
	if t.Kind == KindPlan {
		return fmt.Errorf("%s is a plan message, which has only a JSON form", t.Name)
	}
	var subject ObjectID
	if m, ok := m.(enveloped); ok {
		subject = m.Envelope().Subject
	}
	c.writeHeader(at, subject)
	t.plan.code(c, reflect.ValueOf(m).UnsafePointer())
	return c.failure(t.Name)
}

func (c *coder) decode(from Sender) (Message, error) {
	at, subject := c.readHeader(from)
	if c.err != nil {
		return nil, c.failure("header")
	}
	t := typesByAddress[at]
	if t == nil {
		return nil, &UnknownError{From: from, Kind: at.kind, Service: at.service, Routed: at.routed, ID: at.id, Subject: subject}
	}
	m := t.New()
	if m, ok := m.(enveloped); ok {
		m.Envelope().Subject = subject
	}
	t.plan.code(c, reflect.ValueOf(m).UnsafePointer())
	if from == FromServer && c.remaining() >= 8 {
		c.fail("%d bytes are left over", c.remaining()/8)
	}
	if c.err != nil {
		return nil, c.failure(t.Name)
	}
	return m, nil
}

// gameMessageCarrier is the packet that holds a sender's game messages.
func gameMessageCarrier(from Sender) (Service, uint32) {
	if from == FromClient {
		return ServiceWorld, gameMessageToServer
	}
	return ServiceClient, gameMessageToClient
}

// packetID codes the part of a header that a routed packet has twice.
func (c *coder) packetID(service Service, id uint32) (Service, uint32) {
	service, id = Service(c.number(2, uint64(service))), uint32(c.number(4, uint64(id)))
	c.pad(1)
	if service == ServiceChat {
		c.pad(8)
	}
	return service, id
}

func (c *coder) writeHeader(at address, subject ObjectID) {
	if at.kind == KindReplica {
		c.number(1, uint64(at.id))
		return
	}
	c.number(1, packetMarker)
	switch {
	case at.kind == KindGameMessage:
		c.packetID(gameMessageCarrier(at.from))
		c.number(8, uint64(subject))
		c.number(2, uint64(at.id))
	case at.routed:
		c.packetID(ServiceWorld, routedToChat)
		c.pad(4) // a size, which nothing is known to read
		c.packetID(at.service, at.id)
	default:
		c.packetID(at.service, at.id)
	}
}

func (c *coder) readHeader(from Sender) (at address, subject ObjectID) {
	if first := c.number(1, 0); first != packetMarker {
		return address{kind: KindReplica, from: from, id: uint32(first)}, 0
	}
	service, id := c.packetID(0, 0)
	if carrier, carrierID := gameMessageCarrier(from); service == carrier && id == carrierID {
		subject = ObjectID(c.number(8, 0))
		return address{kind: KindGameMessage, from: from, id: uint32(c.number(2, 0))}, subject
	}
	routed := from == FromClient && service == ServiceWorld && id == routedToChat
	if routed {
		c.pad(4)
		service, id = c.packetID(0, 0)
	}
	return address{KindPacket, from, routed, service, id}, 0
}
