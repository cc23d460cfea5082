package core

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"brickyard/net/wire"
)

// This file is what orders and tasks share: each is one transaction that somebody outside the game waits for.

const (
	// MaxOrdersUnderWay is how many orders and tasks can wait or run at once.
	MaxOrdersUnderWay = 256
	// MaxOrdersOfOneAuthor keeps one author from taking all of those.
	MaxOrdersOfOneAuthor = 16
)

// Author is who gives an order.
type Author struct {
	Character wire.ObjectID // 0 for an account that has none
	Name      string        // the character's, or else the account's
	GMLevel   uint8         // the account's
}

// ErrUnconfirmed says that a change was made in its zone and is not known to be stored. It may yet be.
var ErrUnconfirmed = errors.New("the change is not stored yet, and may or may not be; look before you try again")

var (
	errShuttingDown  = &Refusal{Text: "The server is shutting down."}
	errNotAllowed    = &Refusal{Text: "This server's rules do not allow that."}
	errUnreachable   = &Refusal{Text: "That property cannot be reached just now, and nothing was changed."}
	errTooManyAtOnce = &Refusal{Text: "Too many changes are under way. Try again in a moment."}
)

// commission is an order or a task on its way.
type commission struct {
	ctx context.Context //nolint:containedctx // it crosses mailboxes with the work that it bounds
	by  Author
	journey
	// taken is set by the zone that begins it or by the end of ctx, whichever is first.
	taken    atomic.Bool
	answered atomic.Bool
	done     func(error)
	// end gives the last word and frees its place. It may be called again, to no effect.
	end func(error)

	lines []string // for the author
	// intents is what the transaction will do that neither its rows nor its messages show. Only a task lists them.
	intents []Effect
	// conclude, if set, sees how the transaction's work has ended, before any undo, and gives its outcome.
	conclude func(*Tx, error) error
}

// underWay counts commissions by author.
type underWay struct {
	mu    sync.Mutex
	total int
	of    map[Author]int
}

func (u *underWay) admit(by Author) bool {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.total == MaxOrdersUnderWay || u.of[by] == MaxOrdersOfOneAuthor {
		return false
	}
	if u.of == nil {
		u.of = map[Author]int{}
	}
	u.total++
	u.of[by]++
	return true
}

func (u *underWay) release(by Author) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.total--
	if u.of[by]--; u.of[by] == 0 {
		delete(u.of, by)
	}
}

// accept gives nil, having called done, when there is no room. done is called once, and with nil only after
// the zone's last write to whatever holds the result. ended hears the last word even if nobody waits for it.
func (w *World) accept(ctx context.Context, by Author, done, ended func(error)) *commission {
	if !w.underWay.admit(by) {
		done(errTooManyAtOnce)
		return nil
	}
	c := &commission{ctx: ctx, by: by, done: done}
	stop := context.AfterFunc(ctx, func() {
		if c.taken.Swap(true) {
			c.answer(fmt.Errorf("%w (%w)", ErrUnconfirmed, ctx.Err()))
		} else {
			c.answer(ctx.Err())
		}
	})
	var once sync.Once
	c.end = func(err error) {
		once.Do(func() {
			stop()
			w.underWay.release(by)
			defer c.answer(err)
			ended(err)
		})
	}
	return c
}

func (c *commission) answer(err error) {
	if !c.answered.Swap(true) {
		c.done(err)
	}
}

// perform runs the commission's transaction, unless its author has stopped waiting, and ends it once that is stored.
func (z *Zone) perform(tx *Tx, body func(*Tx) error, ran func()) {
	c := tx.commission
	if c.ctx.Err() != nil || c.taken.Swap(true) {
		c.end(c.ctx.Err())
		return
	}
	stored := false
	err := z.run(tx, func(tx *Tx) error {
		tx.atRelease(func() { stored = true })
		return body(tx)
	})
	if refusal, refused := errors.AsType[*Refusal](err); refused && refusal != errUndone {
		err = &Refusal{Text: cmp.Or(refusal.Text, errNotAllowed.Text)} // without the script's line, which is no business of the author's
	}
	if err != nil {
		c.end(err)
		return
	}
	ran()
	z.afterStored(func() {
		if stored {
			c.end(nil)
		} else {
			c.end(ErrUnconfirmed)
		}
	})
}

// Author is who ordered this transaction from outside the game, or nil.
func (tx *Tx) Author() *Author {
	if tx.commission == nil {
		return nil
	}
	return &tx.commission.by
}

// TellAuthor adds a line to an order's outcome.
func (tx *Tx) TellAuthor(text string) {
	if c := tx.commission; c != nil && len(c.lines) < maxReplyLines {
		set(tx, &c.lines, append(c.lines, tx.chatLine(text)))
	}
}

// credit is whose action this is and what it is called, for the ledger and the property's history.
func (tx *Tx) credit() (actor wire.ObjectID, action string) {
	switch by := tx.Author(); {
	case by != nil && by.Character == 0:
		return 0, printable(tx.action + " by " + by.Name)
	case by != nil:
		actor = by.Character
	case tx.actor != nil:
		actor = tx.actor.ID
	}
	return actor, printable(tx.action)
}

// note puts something that moves no goods on the ledger.
func (tx *Tx) note(about wire.ObjectID, what string) {
	tx.record(LedgerEntry{Reason: what, To: Place{Holder: about}})
}
