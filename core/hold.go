package core

// heldReplies is what a transaction sent, waiting until the commit with that sequence number is stored.
type heldReplies struct {
	sequence int64
	outbox   []delivery
	request  *Request
	then     func() // runs whether the replies are released or dropped
}

func (h heldReplies) finish() {
	h.request.finish()
	if h.then != nil {
		h.then()
	}
}

// publish hands a finished transaction's rows to the committer and holds its replies behind them.
func (z *Zone) publish(tx *Tx) {
	if len(tx.rows) > 0 {
		z.submitted++
		commit := &Commit{Zone: z.property.ID, Epoch: z.epoch, Sequence: z.submitted, Rows: lastWrites(tx.rows)}
		z.world.committer.submit(&z.lane, commit)
	}
	if z.durable < z.submitted {
		for i, d := range tx.outbox {
			if d.passesHold && d.to.settled {
				d.deliver()
				tx.outbox[i] = delivery{}
			}
		}
	}
	z.hold(heldReplies{outbox: tx.outbox, request: tx.request})
}

// afterStored calls then once every change so far is stored, or given up.
func (z *Zone) afterStored(then func()) { z.hold(heldReplies{then: then}) }

func (z *Zone) hold(replies heldReplies) {
	replies.sequence = z.submitted
	if z.durable < z.submitted {
		z.held = append(z.held, replies)
		z.world.gauges.held.Add(1)
	} else {
		replies.release()
	}
}

func (h heldReplies) release() {
	defer h.finish()
	for _, d := range h.outbox {
		d.deliver()
	}
}

// stored releases the replies of every commit up to sequence.
func (z *Zone) stored(sequence int64) {
	z.durable, z.stalled = sequence, false
	for len(z.held) > 0 && z.held[0].sequence <= sequence {
		replies := z.held[0]
		z.held[0] = heldReplies{}
		z.held = z.held[1:]
		z.world.gauges.held.Add(-1)
		replies.release()
	}
	if len(z.held) == 0 {
		z.held = nil
	}
}

// stall makes the zone refuse changes until storage works again.
func (z *Zone) stall() {
	if z.stalled {
		return
	}
	z.stalled = true
	z.log.Error("storage keeps failing; the zone takes no more changes until it works")
	_ = z.transact("storage notice", nil, func(tx *Tx) error {
		for _, p := range z.players {
			tx.tell(p, "The server cannot save just now, so building is paused. Nothing you saw finished is lost.", true)
		}
		return nil
	})
}

// lastWrites drops the rows that a later row of the same transaction replaces whole.
// Only a character's and a property's own row are written often enough to be worth it.
func lastWrites(rows []Row) []Row {
	kept := rows[:0]
	for i, row := range rows {
		if !isReplaced(row, rows[i+1:]) {
			kept = append(kept, row)
		}
	}
	return kept
}

func isReplaced(row Row, later []Row) bool {
	switch row := row.(type) {
	case Property:
		return hasRow(later, func(Property) bool { return true })
	case Progress:
		return hasRow(later, func(other Progress) bool { return other.Character == row.Character })
	}
	return false
}

func hasRow[R Row](rows []Row, matches func(R) bool) bool {
	for _, row := range rows {
		if row, ok := row.(R); ok && matches(row) {
			return true
		}
	}
	return false
}
