package raknet

import (
	"encoding/binary"
	"fmt"
	"time"
)

const (
	keepAliveAfter = 5 * time.Second
	ackTimeout     = 10 * time.Second
	// messageTimeout ends a connection before the library, at 60 s, would ack
	// a late message and discard it.
	messageTimeout = 45 * time.Second
	drainLimit     = 2 * time.Minute
	goodbyeLimit   = 2 * time.Second
	sweepEvery     = 5 * time.Second
)

type phase uint8

const (
	dialing   phase = iota // see dialer
	connected              // messages flow
	draining               // closed here; what was queued is being delivered
	leaving                // only our goodbye is left to deliver
	parting                // only the ack of the peer's goodbye is left to send
	gone
)

// session is one connection as a state machine. Its owner feeds it datagrams,
// calls poll until that returns nil, and calls poll again at the deadline.
type session struct {
	phase    phase
	phaseEnd instant
	err      error // why it ended or is ending

	in         receiver
	out        sender
	dialer     *dialer
	maxBacklog int

	peerTime   uint32  // echoed with our acks; the library paces itself by it
	aliveAt    instant // the last ack, or when we began to wait for one
	reliableAt instant // the last time something awaited an ack
	sweepAt    instant
}

func newSession(now instant, cfg *Config, shared *budget) *session {
	s := &session{
		phase: connected, phaseEnd: never, maxBacklog: cfg.MaxBacklog,
		aliveAt: now, reliableAt: now, sweepAt: now + sweepEvery,
	}
	s.in.maxMessage, s.in.budget, s.in.deliver = cfg.MaxMessage, shared, s.deliver
	s.out.flight.congestion = newCongestion()
	return s
}

// send queues a game message.
func (s *session) send(now instant, payload []byte, reliability Reliability, channel int) error {
	switch {
	case s.err != nil:
		return s.err
	case len(payload) == 0:
		return fmt.Errorf("%w: it is empty", ErrInvalidMessage)
	case payload[0] < firstGameID:
		return fmt.Errorf("%w: identifier %#02x belongs to the transport; the game's start at %#02x", ErrInvalidMessage, payload[0], firstGameID)
	case reliability > ReliableSequenced:
		return fmt.Errorf("%w: there is no reliability %d", ErrInvalidMessage, reliability)
	case channel < 0 || channel >= channels:
		return fmt.Errorf("%w: channel %d is not between 0 and %d", ErrInvalidMessage, channel, channels-1)
	case len(payload) > MaxSend:
		return fmt.Errorf("%w: %d bytes; the limit for sending is %d bytes", ErrTooLarge, len(payload), MaxSend)
	case s.out.cost()+len(payload) > s.maxBacklog:
		s.abort(now, fmt.Errorf("%w: more than the limit of %d bytes is waiting for it", ErrBacklog, s.maxBacklog))
		return s.err
	}
	s.out.push(payload, reliability, uint8(channel))
	return nil
}

// read returns the next game message, or nil.
func (s *session) read() []byte {
	payload := s.in.inbox.pop()
	s.in.settleBudget()
	return payload
}

// receive takes a connected datagram from the peer.
func (s *session) receive(now instant, d *datagram) {
	if s.phase >= parting {
		return
	}
	if len(d.acks) > 0 {
		s.aliveAt = now
		s.out.backlog -= s.out.flight.ack(now, d.acks)
	}
	if len(d.messages) > 0 {
		s.peerTime = d.time
	}
	for i := range d.messages {
		m := &d.messages[i]
		if s.phase < leaving {
			if err := s.in.receive(now, m); err != nil {
				s.abort(now, err)
			}
		} else if s.phase == leaving && m.is(idDisconnect) { // both sides left at once
			s.in.ack(now, m)
			s.part(now, ErrPeerClosed)
		}
	}
	if s.phase == dialing {
		s.dialer.heard(s)
	}
	s.in.settleBudget()
}

// deliver acts on a whole payload whose turn has come.
func (s *session) deliver(now instant, payload []byte, borrowed bool) {
	switch id := payload[0]; {
	case s.phase >= leaving:
	case id >= firstGameID:
		if s.phase == draining {
			return // the reader has closed the connection
		}
		if borrowed {
			payload = s.in.inbox.own(payload)
		}
		s.in.inbox.push(payload)
	case id == idPing && len(payload) == pingSize:
		s.out.pushPong(binary.LittleEndian.Uint32(payload[1:]))
	case id == idDisconnect:
		s.part(now, ErrPeerClosed)
	case s.phase == dialing:
		s.dialer.deliver(now, s, payload)
	}
}

// poll writes the next datagram into buf, or returns nil if none is due.
func (s *session) poll(now instant, buf []byte) []byte {
	s.advance(now)
	if s.phase == gone {
		return nil
	}
	if s.phase == dialing && s.dialer.knockAt <= now {
		return s.dialer.knock(now, s, buf)
	}
	ready := s.out.ready()
	if !ready && s.in.acks.deadline() > now {
		return nil
	}
	w := beginDatagram(buf, wireTime(now), s.in.acks.take(), s.peerTime)
	if ready {
		if s.out.flight.empty() {
			s.aliveAt = now
		}
		s.out.fill(now, &w)
		if !s.out.flight.empty() {
			s.reliableAt = now
		}
	}
	return w.finish()
}

// advance does what the passing of time, or the last ack, has made due.
func (s *session) advance(now instant) {
	switch {
	case s.phase == gone:
		return
	case s.phase == dialing && now >= s.phaseEnd:
		s.end(ErrNoAnswer)
	case s.phase == draining && s.out.idle():
		// Only now, because the library forgets us on reading it and would
		// ban this address for any large resend after that.
		s.sayGoodbye(now, ReliableOrdered)
	case s.phase == draining && now >= s.phaseEnd:
		s.abort(now, ErrClosed)
	case s.phase == leaving && (s.out.idle() || now >= s.phaseEnd), s.phase == parting && !s.in.acks.owed:
		s.end(ErrClosed)
	case now >= s.silenceDeadline():
		s.end(fmt.Errorf("%w: no ack for %v", ErrTimeout, ackTimeout))
	case now >= s.messageDeadline():
		s.abort(now, fmt.Errorf("%w: the peer has not taken a message for %v", ErrTimeout, messageTimeout))
	case now >= s.keepAliveDeadline():
		s.reliableAt = now
		s.out.push(binary.LittleEndian.AppendUint32([]byte{idPing}, wireTime(now)), Reliable, 0)
	}
	s.out.flight.findLosses(now)
	// No timer of its own: keep-alives bring us here often enough.
	if now >= s.sweepAt {
		s.sweepAt = now + sweepEvery
		s.out.queue.trim()
		s.out.flight.trim()
		if err := s.in.sweep(now); err != nil {
			s.abort(now, err)
		}
	}
}

func (s *session) silenceDeadline() instant {
	if s.phase == dialing || s.out.flight.empty() {
		return never
	}
	return s.aliveAt + ackTimeout
}

func (s *session) messageDeadline() instant {
	if s.out.flight.empty() {
		return never
	}
	return s.out.flight.messages.at(0).firstAt + messageTimeout
}

func (s *session) keepAliveDeadline() instant {
	if s.phase != connected || !s.out.flight.empty() {
		return never
	}
	return s.reliableAt + keepAliveAfter
}

// deadline is when poll next has something to do; zero means at once.
func (s *session) deadline() instant {
	switch {
	case s.phase >= parting, s.phase >= draining && s.out.idle(), s.out.ready():
		return 0
	case s.phase == dialing:
		return min(s.phaseEnd, s.dialer.knockAt, s.in.acks.deadline(), s.out.flight.lossDeadline())
	}
	return min(s.phaseEnd, s.in.acks.deadline(), s.out.flight.lossDeadline(),
		s.silenceDeadline(), s.messageDeadline(), s.keepAliveDeadline())
}

// close delivers what is queued and then says goodbye.
func (s *session) close(now instant) {
	switch s.phase {
	case dialing:
		s.abort(now, ErrClosed)
	case connected:
		s.enter(draining, now+drainLimit, ErrClosed)
	}
}

// abort drops what is queued and says goodbye ahead of it.
func (s *session) abort(now instant, why error) {
	if s.phase >= leaving {
		return
	}
	if s.phase == dialing && !s.dialer.accepted {
		s.end(why) // the library bans a peer whose first message is not a request
		return
	}
	s.enter(leaving, never, why)
	s.out.abandon()
	s.sayGoodbye(now, Reliable)
}

func (s *session) sayGoodbye(now instant, reliability Reliability) {
	s.enter(leaving, now+goodbyeLimit, ErrClosed)
	s.in.release()
	s.out.push([]byte{idDisconnect}, reliability, 0)
}

// part stops sending to a peer that has left, but for one ack.
func (s *session) part(now instant, why error) {
	s.enter(parting, never, why)
	s.out.abandon()
	s.in.acks.hurry(now)
}

// end stops at once, without a word to the peer.
func (s *session) end(why error) {
	s.enter(gone, never, why)
	s.out.abandon()
	s.in.release()
}

// enter keeps the first reason given.
func (s *session) enter(next phase, until instant, why error) {
	s.phase, s.phaseEnd = next, until
	if s.err == nil {
		s.err = why
	}
}
