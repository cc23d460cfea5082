package core

import (
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"brickyard/net/wire"
)

const (
	// MaxChatLine is the most characters in one line of chat; longer ones are cut.
	MaxChatLine = 1024
	// maxDeferred is how much may pile up for a client that is still loading. Twice the most models
	// leaves room for every one of them to be paused and resumed.
	maxDeferred      = 2 * MaxModels
	maxDeferredBytes = 16 << 20
	// maxDelayed is how many messages can be waiting for their time to be sent to one player.
	maxDelayed = 1000
)

// delivery is an entry of a transaction's outbox: a packet for a player, or something to run at release.
type delivery struct {
	to         *Player
	packet     Packet
	message    wire.Message // what the packet holds, for telling whether a request was answered
	deferred   bool         // the packet is with the player's deferred ones instead
	passesHold bool
	run        func()
}

func (d delivery) deliver() {
	switch {
	case d.run != nil:
		d.run()
	case d.to != nil && !d.deferred:
		d.to.client.Send(d.packet)
	}
}

type addressed interface{ Envelope() *wire.GameMessage }

// pack encodes a message at once, so that one which cannot be sent fails its transaction.
// A game message with no subject is about the player who gets it.
func (tx *Tx) pack(message wire.Message, receiver *Player) (Packet, error) {
	if message, ok := message.(addressed); ok && message.Envelope().Subject == 0 {
		message.Envelope().Subject = receiver.ID
		defer func() { message.Envelope().Subject = 0 }()
	}
	data, err := wire.Encode(message)
	tx.work += workPerPacket + len(data)/bytesPerWork
	packet := Packet{Data: data}
	if _, ok := message.(*wire.GetModelsOnProperty); ok {
		packet.Supersedes = tx.zone.property.ID
	}
	return packet, err
}

func checkSendable(message wire.Message) error {
	if kind := wire.TypeOf(message); kind.From&wire.FromServer == 0 {
		return fmt.Errorf("%s is sent by clients, not to them", kind.Name)
	}
	return nil
}

// Send queues a message for one player.
func (tx *Tx) Send(p *Player, message wire.Message) error {
	if wire.TypeOf(message).Kind == wire.KindPlan {
		return tx.answerErrand(p, message)
	}
	if err := checkSendable(message); err != nil {
		return err
	}
	packet, err := tx.pack(message, p)
	if err != nil {
		return err
	}
	tx.queue(delivery{to: p, packet: packet, message: message}, arriving)
	return nil
}

// SendLater sends a message after a pause, if the player is still here. It is not stored.
func (tx *Tx) SendLater(p *Player, after time.Duration, message wire.Message) error {
	if err := checkSendable(message); err != nil {
		return err
	}
	packet, err := tx.pack(message, p)
	if err != nil {
		return err
	}
	if p.delayed == maxDelayed {
		return fmt.Errorf("%d delayed messages are waiting for %s, which is the limit", maxDelayed, p.Name)
	}
	set(tx, &p.delayed, p.delayed+1)
	tx.intend("message", "%s is sent %s in %v", p.Name, wire.TypeOf(message).Name, after)
	z := tx.zone
	send := func() {
		p.delayed--
		_ = z.transact("delayed message", nil, func(tx *Tx) error {
			tx.queue(delivery{to: p, packet: packet}, loading)
			return nil
		})
	}
	tx.atRelease(func() { z.world.clock.After(after, func() { z.post(send) }) })
	return nil
}

// Broadcast queues a message for everyone here but except, who may be nil.
func (tx *Tx) Broadcast(message wire.Message, except *Player) error {
	if err := checkSendable(message); err != nil {
		return err
	}
	return tx.broadcast(message, except, false)
}

func (tx *Tx) broadcast(message wire.Message, except *Player, passesHold bool) error {
	about, isGameMessage := message.(addressed)
	personal := isGameMessage && about.Envelope().Subject == 0
	var packet Packet
	for _, p := range tx.zone.players {
		if p == except || p.phase == arriving { // a newcomer is about to be sent the zone as it then stands
			continue
		}
		if personal || packet.Data == nil {
			var err error
			if packet, err = tx.pack(message, p); err != nil {
				return err
			}
		}
		tx.queue(delivery{to: p, packet: packet, message: message, passesHold: passesHold}, loading)
	}
	return nil
}

// queue adds to the outbox, or keeps the packet back if the client is not yet past that phase.
func (tx *Tx) queue(d delivery, notBefore phase) {
	tx.checkOpen()
	tx.work += workPerDelivery
	switch p := d.to; {
	case p.phase == gone:
	case p.phase > notBefore:
		tx.outbox = push(tx.outbox, d)
	case len(p.deferred.packets) >= maxDeferred || p.deferred.bytes >= maxDeferredBytes:
		tx.sendAway(p, &exit{disconnect: true, reason: wire.DisconnectMapLoadFailed})
	default:
		set(tx, &p.deferred, p.deferred.with(d.packet))
		tx.outbox = append(tx.outbox, delivery{to: p, message: d.message, deferred: true})
	}
}

// backlog is the packets that are kept back from a client until it is playing.
type backlog struct {
	packets []Packet
	bytes   int
}

// with leaves b as it is, for the undo.
func (b backlog) with(packet Packet) backlog {
	if packet.Supersedes != 0 {
		if i := slices.IndexFunc(b.packets, func(old Packet) bool { return old.Supersedes == packet.Supersedes }); i >= 0 {
			b = backlog{slices.Concat(b.packets[:i], b.packets[i+1:]), b.bytes - len(b.packets[i].Data)}
		}
	}
	return backlog{append(b.packets, packet), b.bytes + len(packet.Data)}
}

// sync tells a client of a change to its own character. One that has not been sent its character
// yet will find the change in it.
func (tx *Tx) sync(p *Player, message wire.Message) {
	if message != nil && p.phase != arriving {
		tx.mustSend(p, message)
	}
}

// mustSend and mustBroadcast are for messages that Go builds from checked state.
func (tx *Tx) mustSend(p *Player, message wire.Message) {
	if err := tx.Send(p, message); err != nil {
		panic(err)
	}
}

func (tx *Tx) mustBroadcast(message wire.Message) {
	if err := tx.broadcast(message, nil, false); err != nil {
		panic(err)
	}
}

func mustEncode(message wire.Message) []byte {
	data, err := wire.Encode(message)
	if err != nil {
		panic(err)
	}
	return data
}

// Tell shows a player a line from the system. The sender of a plan request gets it with the answer,
// and anybody else who is only summoned reads it at their next login.
func (tx *Tx) Tell(p *Player, text string) {
	if e := tx.errandOf(p); e != nil {
		tx.tellErrand(e, text)
	} else if p.session.summoned {
		tx.tellLater(p, text)
	} else {
		tx.tell(p, text, false)
	}
}

func (tx *Tx) tell(p *Player, text string, passesHold bool) {
	line := &wire.ChatMessage{Channel: wire.ChannelLocal, Text: tx.chatLine(text)}
	data := mustEncode(line)
	tx.work += workPerPacket + len(data)/bytesPerWork
	tx.queue(delivery{to: p, packet: Packet{Data: data}, message: line, passesHold: passesHold}, arriving)
}

// Say shows everyone here a line from a player. It does not wait for earlier changes to be stored.
func (tx *Tx) Say(p *Player, text string) error {
	line := &wire.ChatMessage{Channel: wire.ChannelLocal, SenderName: p.Name, SenderID: p.ID, SenderGMLevel: p.GMLevel, Text: tx.chatLine(text)}
	return tx.broadcast(line, nil, true)
}

func (tx *Tx) chatLine(text string) string {
	runes := []rune(text[:min(len(text), MaxChatLine*utf8.UTFMax)])
	tx.work += len(runes)
	return string(slices.DeleteFunc(runes[:min(len(runes), MaxChatLine)], func(r rune) bool { return r == 0 }))
}
