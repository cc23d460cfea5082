package raknet

import (
	"bytes"
	"fmt"
	"sync/atomic"
	"time"
)

const (
	// A connection may have its message limit plus baseRoom unread, and as
	// much again out of order, but no more than maxRoom of each.
	baseRoom = 256 << 10
	maxRoom  = 4 << 20
	// assuredRoom is left to each connection when the shared budget is spent.
	assuredRoom = 32 << 10
	// stallLimit is how long unfinished or early messages are kept with no progress.
	stallLimit = 60 * time.Second
)

// budget counts the incoming bytes that an endpoint's connections hold.
type budget struct {
	limit int64
	used  atomic.Int64
}

// receiver turns arriving messages into whole payloads, each once and in its
// order. What it has no room for it leaves unacked, so the peer sends it again.
type receiver struct {
	numbers numberWindow
	acks    ackList
	splits  splitTable
	order   ordering
	inbox   inbox

	maxMessage int
	budget     *budget
	charged    int // our share of budget.used
	progressAt instant
	// deliver gets each whole payload; a borrowed one is valid only for the call.
	deliver func(now instant, payload []byte, borrowed bool)
}

// unfinished is the cost of what cannot be delivered yet.
func (r *receiver) unfinished() int { return r.splits.cost + r.order.cost }

// receive handles one message. An error ends the connection.
func (r *receiver) receive(now instant, m *message) error {
	if m.reliability != ReliableOrdered && r.numbers.forgotten(m.number) {
		return nil // it may be new or a duplicate, so neither deliver nor ack
	}
	if r.isDuplicate(m) {
		r.ack(now, m)
		r.acks.hurry(now)
		return nil
	}
	if err := r.check(m); err != nil {
		return err
	}
	if m.split && r.splits.has(m) {
		r.ack(now, m)
		return nil
	}
	if !r.hasRoom(m) {
		r.acks.hurry(now)
		return nil
	}
	inTurn := m.number == r.numbers.next
	r.numbers.add(m.number)
	r.ack(now, m)
	if !inTurn && m.reliability.acked() {
		r.acks.hurry(now) // lets the sender see a loss at once
	}
	r.accept(now, m)
	return r.checkHoard()
}

// isDuplicate knows ordered messages by their index, which no window limits.
func (r *receiver) isDuplicate(m *message) bool {
	if m.reliability == ReliableOrdered {
		return r.order.has(m)
	}
	return r.numbers.has(m.number)
}

func (r *receiver) check(m *message) error {
	if m.split {
		return r.splits.check(m, r.maxMessage)
	}
	if m.payload[0] < firstGameID {
		return nil
	}
	return checkSize(len(m.payload), r.maxMessage)
}

func (r *receiver) ack(now instant, m *message) {
	if m.reliability.acked() {
		r.acks.add(now, m.number, len(m.payload)+maxHeader)
	}
}

func (r *receiver) room() int { return min(r.maxMessage+baseRoom, maxRoom) }

// hasRoom decides before the ack whether m can be kept. Messages that wait
// never shut out the one they wait for, which would be a deadlock.
func (r *receiver) hasRoom(m *message) bool {
	early := m.reliability == ReliableOrdered && !r.order.isNext(m)
	if !m.split && !early && m.payload[0] < firstGameID {
		return true // handled on the spot
	}
	if r.inbox.cost >= r.room() {
		return false
	}
	if r.budget.used.Load() >= r.budget.limit {
		held := r.inbox.cost
		if m.split || early {
			held += r.unfinished()
		}
		if held >= assuredRoom {
			return false
		}
	}
	opens := m.split && !r.order.isNext(m) && r.splits.open[m.splitID] == nil
	if opens && len(r.splits.open) >= maxOpenSplits {
		return false
	}
	if early || opens {
		return r.unfinished() < r.room() && len(r.order.early) < maxEarlyMessages
	}
	return true
}

// checkHoard bounds what hasRoom must let through: a peer could otherwise
// keep the largest message unfinished on every channel at once.
func (r *receiver) checkHoard() error {
	if limit := r.room() + 2*r.maxMessage; r.unfinished() > limit {
		return fmt.Errorf("%w: unfinished messages hold more than the limit of %d bytes", ErrProtocol, limit)
	}
	if limit := maxOpenSplits + channels; len(r.splits.open) > limit {
		return fmt.Errorf("%w: more than the limit of %d messages are unfinished", ErrProtocol, limit)
	}
	return nil
}

func (r *receiver) accept(now instant, m *message) {
	if r.unfinished() == 0 || m.split {
		r.progressAt = now
	}
	payload, borrowed := m.payload, true
	if m.split {
		if payload, borrowed = r.splits.add(now, m), false; payload == nil {
			return
		}
	}
	switch {
	case r.order.isNext(m):
		r.deliver(now, payload, borrowed)
		for next := r.order.advance(m.channel); next != nil; next = r.order.advance(m.channel) {
			r.progressAt = now
			r.deliver(now, next, false)
		}
	case m.reliability == ReliableOrdered:
		if borrowed {
			payload = bytes.Clone(payload)
		}
		r.order.hold(m, payload)
	case !m.reliability.sequenced() || r.order.supersedes(m):
		r.deliver(now, payload, borrowed)
	}
}

// sweep lets go of what will never be finished.
func (r *receiver) sweep(now instant) error {
	r.splits.expire(now)
	r.inbox.queue.trim()
	r.settleBudget()
	if r.unfinished() > 0 && now-r.progressAt >= stallLimit {
		return fmt.Errorf("%w: a message was left unfinished for %v", ErrTimeout, stallLimit)
	}
	return nil
}

// settleBudget brings the shared count up to date with what is held here.
func (r *receiver) settleBudget() {
	if held := r.unfinished() + r.inbox.cost; r.budget != nil && held != r.charged {
		r.budget.used.Add(int64(held - r.charged))
		r.charged = held
	}
}

// release drops all but the inbox, which is the reader's from here on.
func (r *receiver) release() {
	r.splits, r.order.early, r.order.cost = splitTable{}, nil, 0
	if r.budget != nil {
		r.budget.used.Add(int64(-r.charged))
		r.budget = nil
	}
}
