package core

import (
	"errors"
	"fmt"
	"log/slog"
	"time"

	"brickyard/core/catalog"
	"brickyard/net/wire"
)

// Tx is one run of a handler. Every change goes through it, and is undone if the handler fails.
// A Tx that is used after its handler has returned panics.
type Tx struct {
	zone    *Zone
	now     time.Time
	action  string
	actor   *Player
	request *Request
	upload  *Build // the file that is being handed over
	script  Script
	over    bool

	commission *commission // of an order or a task

	undo   []func()
	rows   []Row
	outbox []delivery
	base   Mark // what a failure goes back to

	work         int
	posts        int
	drafts       []*Draft
	exits        []*Player
	redress      []*Player // whose equipment has changed
	presumed     presumed
	gains        []gain
	houseChanged bool
	depth        int // of events raised inside events
}

// Mark is a point in a transaction to go back to.
type Mark struct{ undo, rows, outbox int }

// Mark notes how far the transaction has come.
func (tx *Tx) Mark() Mark { return Mark{len(tx.undo), len(tx.rows), len(tx.outbox)} }

// Rewind undoes every change, and drops every message, since the mark.
func (tx *Tx) Rewind(to Mark) {
	tx.checkOpen()
	if to.undo > len(tx.undo) || to.rows > len(tx.rows) || to.outbox > len(tx.outbox) {
		panic("core: a transaction was rewound to a mark that an earlier rewind had passed")
	}
	for i := len(tx.undo) - 1; i >= to.undo; i-- {
		tx.undo[i]()
	}
	tx.undo, tx.rows, tx.outbox = tx.undo[:to.undo], tx.rows[:to.rows], tx.outbox[:to.outbox]
}

// keepSoFar puts what has been done beyond the reach of a later failure.
func (tx *Tx) keepSoFar() { tx.base = tx.Mark() }

// Zone is where the transaction runs.
func (tx *Tx) Zone() *Zone { return tx.zone }

// Now is when the transaction began. Time stands still inside it.
func (tx *Tx) Now() time.Time { return tx.now }

// Action names what is being done: a message, an event, a post or a timer.
func (tx *Tx) Action() string { return tx.action }

// Actor is the player whose action this is, or nil.
func (tx *Tx) Actor() *Player { return tx.actor }

// Catalog is the items and maps that the world knows.
func (tx *Tx) Catalog() *catalog.Catalog { return tx.zone.world.catalog }

// Work is a measure of all that the transaction has done, undone or not, for a script's budget.
// One unit is about the time or the memory of one Lua instruction.
func (tx *Tx) Work() int { return tx.work }

const (
	workPerChange   = 10
	workPerPacket   = 45
	workPerDelivery = 2
	bytesPerWork    = 16
)

// Log is the zone's log.
func (tx *Tx) Log() *slog.Logger { return tx.zone.log }

// atRelease runs f in the zone once the transaction's changes are stored, and never if it fails.
func (tx *Tx) atRelease(f func()) { tx.outbox = append(tx.outbox, delivery{run: f}) }

// set changes a variable so that the change can be undone. Slices that are set this way are
// appended to or replaced, never changed in place.
func set[T any](tx *Tx, variable *T, value T) {
	old := *variable
	tx.onUndo(func() { *variable = old })
	*variable = value
}

func (tx *Tx) checkOpen() {
	if tx.over {
		panic("core: a transaction was used after it ended")
	}
}

// onUndo comes before the change that it undoes, so that a transaction that has ended changes nothing.
func (tx *Tx) onUndo(undo func()) {
	tx.checkOpen()
	tx.work += workPerChange
	tx.undo = push(tx.undo, undo)
}

func (tx *Tx) write(row Row) {
	tx.checkOpen()
	tx.work += workPerChange
	tx.rows = push(tx.rows, row)
}

// push is append for a transaction's lists, which start with room for a usual change.
func push[T any](list []T, item T) []T {
	if list == nil {
		list = make([]T, 0, 6)
	}
	return append(list, item)
}

func (tx *Tx) newID() (wire.ObjectID, error) { return tx.zone.world.ids.stored() }

func (tx *Tx) record(entry LedgerEntry) {
	entry.At, entry.Zone = tx.now, tx.zone.property.ID
	entry.Actor, entry.Action = tx.credit()
	entry.Reason = printable(entry.Reason)
	tx.write(entry)
}

func (tx *Tx) rules() Script {
	if tx.script == nil {
		tx.script = tx.zone.world.rules.Begin(tx)
	}
	return tx.script
}

// notify raises an event that is only news: it has happened whatever the listeners do. Each is a
// transaction of its own, so that a mod that fails cannot undo the recovery of a build.
func (z *Zone) notify(event EventName, p *Player) {
	for _, begin := range z.world.rules.Listeners(event) {
		if p.phase != gone {
			_ = z.transact(string(event), p, func(tx *Tx) error {
				tx.script = begin(tx)
				return tx.raise(Event{Name: event, Player: p})
			})
		}
	}
}

// maxEventDepth stops listeners that set each other off without end.
const maxEventDepth = 16

func (tx *Tx) raise(event Event) error {
	if tx.depth == maxEventDepth {
		return fmt.Errorf("%s was raised inside %d other events; a listener probably causes its own event", event.Name, tx.depth)
	}
	tx.depth++
	defer func() { tx.depth-- }()
	return tx.rules().Raise(event)
}

var errStalled = &Refusal{Text: "The server cannot save just now. Try again in a moment."}

// transact runs body as one transaction and gives the error that it failed with, if it did.
// The failure has been dealt with by then, so callers that have no second plan may ignore it.
func (z *Zone) transact(action string, actor *Player, body func(*Tx) error) error {
	return z.run(&Tx{action: action, actor: actor}, body)
}

func (z *Zone) run(tx *Tx, body func(*Tx) error) error {
	tx.zone, tx.now = z, z.world.clock.Now()
	err := tx.attempt(body)
	if c := tx.commission; c != nil && c.conclude != nil {
		err = c.conclude(tx, err)
	}
	if err != nil {
		tx.Rewind(tx.base)
		tx.explain(err)
	}
	tx.putClientRight()
	tx.rescueUnusedBuild(err)
	tx.showEquipment()
	tx.writeVersion()
	tx.over, z.models.lent = true, false
	if observer := z.world.observer; observer != nil {
		observer.Handled(tx.action, z.world.clock.Now().Sub(tx.now), err)
	}
	z.publish(tx)
	for _, p := range tx.exits {
		z.remove(p, p.exit)
	}
	return err
}

func (tx *Tx) attempt(body func(*Tx) error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = panicError(fault)
		}
		if tx.script != nil {
			tx.script.Release()
		}
	}()
	if err := body(tx); err != nil {
		return err
	}
	if err := tx.raiseGains(); err != nil {
		return err
	}
	if tx.script != nil {
		if err := tx.script.Finish(); err != nil {
			return err
		}
	}
	if tx.zone.stalled && len(tx.rows) > tx.base.rows {
		return errStalled
	}
	return errors.Join(tx.checkActorIsHere(), tx.checkDraftsArePlaced(), tx.checkAnswered())
}

// explain tells the player why nothing happened, and the operator if it was a fault.
func (tx *Tx) explain(err error) {
	refusal, refused := errors.AsType[*Refusal](err)
	if !refused {
		tx.zone.world.failures.report(tx, err)
		refusal = &Refusal{}
		if tx.request != nil {
			refusal.Text = "That went wrong on the server, and nothing was changed."
		}
	}
	if tx.actor == nil || tx.commission != nil {
		return
	}
	if e := tx.errandOf(tx.actor); e != nil {
		tx.refuseErrand(e, refusal)
		return
	}
	if refusal.Text != "" && (tx.request != nil || refusal != errStalled) {
		tx.tell(tx.actor, refusal.Text, refusal == errStalled)
	}
	if refusal.Notice != nil {
		tx.mustSend(tx.actor, refusal.Notice)
	}
	tx.sendFailureAnswer(refusal.Amend)
}

// Do runs body as a transaction in the zone where the session's character is, as that player's action.
// done gets the outcome once it is stored.
func (s *Session) Do(action string, body func(*Tx, *Player) error, done func(error)) {
	z := s.currentZone()
	if z == nil {
		done(ErrNotHere)
		return
	}
	z.mail.post(func() {
		if z.abandoned || s.player.phase == gone {
			done(ErrNotHere)
			return
		}
		var err error
		ran := z.guard(func() {
			err = z.transact(action, s.player, func(tx *Tx) error { return body(tx, s.player) })
		})
		if !ran {
			done(errNotStored)
			return
		}
		z.guard(func() {
			z.afterStored(func() {
				if z.abandoned {
					err = errNotStored
				}
				done(err)
			})
		})
	})
}

var errNotStored = errors.New("the zone was given up, and the change may not be stored")

// ErrNotHere says that a character is not in the zone.
var ErrNotHere = errors.New("that character is not in the zone")
