package core

import (
	"context"
	"errors"
	"fmt"

	"brickyard/net/wire"
)

// Order is a change that somebody asks for from outside the game. The rules decide whether they may.
type Order struct {
	// Character is whom it is about. For a rollback, that is the property's owner.
	Character wire.ObjectID
	// Where is the zone that it must happen in, as a rollback must. With the zero key it is wherever the
	// character is playing, or else their home.
	Where ZoneKey
	By    Author
	What  Deed

	forwarded bool
}

// Deed is what an order asks for. [RollBack] and the functions after it make one.
type Deed struct {
	event   Event
	summary string // for the log, and for the ledger if it moves nothing
}

// RollBack puts a property's models back as they were at a version. It is one transaction of that property and the owner's
// backpack, so if they are playing on another, a [ConsoleFetch] first has the rules send them over.
func RollBack(version int64) Deed {
	return Deed{Event{Name: ConsoleRollback, Version: version}, fmt.Sprintf("rollback to version %d", version)}
}

// Recover brings back a piece of the character's lost work.
func Recover(work wire.ObjectID) Deed {
	return Deed{Event{Name: ConsoleRecover, Work: work}, fmt.Sprintf("recovery of lost work %d", work)}
}

// Give puts items in the character's bags, or with the LOT [Coins], gives them coins.
func Give(lot wire.LOT, count int64) Deed {
	return Deed{Event{Name: ConsoleGive, LOT: lot, Count: count}, fmt.Sprintf("gift of %d of LOT %d", count, lot)}
}

// Kick disconnects the character.
func Kick() Deed { return Deed{Event{Name: ConsoleKick}, "kicked"} }

// Ban bars the character's account.
func Ban() Deed { return Deed{Event{Name: ConsoleBan}, noteBanned} }

// LiftBan lets the character's account in again.
func LiftBan() Deed { return Deed{Event{Name: ConsoleLiftBan}, noteBanLifted} }

// Upload makes a model of a build from [ReadUpload], in the character's bag.
func Upload(build *Build, name string) Deed {
	return Deed{Event{Name: ConsoleUpload, Build: build, Label: name}, "upload of " + printable(name)}
}

// Outcome is what came of an order.
type Outcome struct {
	Lines []string // what the rules reported to the author
	// Before and After are the property's versions. If they differ, a rollback to Before undoes the order.
	Before, After int64
}

// Order carries an order out as one transaction, and returns once that is stored.
//
// After [ErrUnconfirmed] the change may or may not be stored. After any other error nothing was changed: a [*Refusal]
// when the rules say no or the server cannot just now, [ErrNotFound] for an unknown character, ctx's own error
// if it ended first, or a script's mistake.
func (w *World) Order(ctx context.Context, order Order) (outcome Outcome, err error) {
	answered := make(chan struct{})
	w.StartOrder(ctx, order, func(got Outcome, failure error) {
		outcome, err = got, failure
		close(answered)
	})
	<-answered
	return outcome, err
}

// StartOrder is Order without the wait. It calls done once, on any goroutine.
func (w *World) StartOrder(ctx context.Context, order Order, done func(Outcome, error)) {
	o := &pendingOrder{Order: order}
	o.commission = w.accept(ctx, order.By, func(err error) {
		if err != nil {
			done(Outcome{}, err)
		} else {
			done(o.outcome, nil)
		}
	}, func(err error) {
		w.log.Info("an order from the console", "by", order.By.Name, "order", order.What.summary,
			"character", order.Character, "player", o.name, "outcome", outcomeWord(err))
	})
	if o.commission != nil {
		o.journey.forwarded = order.forwarded
		w.mail.post(func() { w.route(o) })
	}
}

func outcomeWord(err error) string {
	if err != nil {
		return err.Error()
	}
	return "stored"
}

// pendingOrder is an order on its way.
type pendingOrder struct {
	Order
	*commission

	home    ZoneKey // once the character has been looked up
	name    string
	tries   int
	fetches int
	isFree  bool // no other node had the character a moment ago
	begun   bool // a zone has taken it up
	outcome Outcome
}

// route takes an order to its character, or its character to the order.
func (w *World) route(o *pendingOrder) {
	live, anywhere := w.live[o.Character], o.Where == ZoneKey{}
	isFree := w.cluster == nil || o.isFree
	o.isFree = false
	switch closed := w.turnedAway(&o.journey); {
	case o.ctx.Err() != nil:
		o.end(o.ctx.Err())
	case closed != nil:
		o.end(closed)
	case !anywhere && !w.isProperty(o.Where):
		o.end(notAProperty(o.Where))
	case o.tries == mostTries:
		o.end(errUnreachable)
	case live != nil && (live.summoned || live.isEnding()):
		live.awaitedBy = append(live.awaitedBy, func() { w.route(o) })
	case live != nil && (anywhere || live.where == o.Where):
		live.Deliver(w.requestOf(o))
	case o.home == ZoneKey{}:
		w.spawn(func() { w.lookUp(o) })
	case live != nil:
		w.fetch(o)
	case !isFree:
		w.spawn(func() { w.lookOnOtherNodes(o) })
	case anywhere:
		w.summonFor(o, o.home)
	default:
		w.summonFor(o, o.Where)
	}
}

// fetch is for an order whose character plays in the wrong zone. Once they have left that, it needs no word
// from their client: it finds them on their way, and summons them, or else finds them arrived.
func (w *World) fetch(o *pendingOrder) {
	if o.What.event.Name != ConsoleRollback || o.fetches == mostTries {
		o.refuseAsElsewhere()
		return
	}
	o.fetches, o.tries = o.fetches+1, 0
	what := Deed{Event{Name: ConsoleFetch, Where: o.Where}, "fetched for a " + o.What.summary}
	w.StartOrder(o.ctx, Order{Character: o.Character, By: o.By, What: what}, func(_ Outcome, err error) {
		switch {
		case err == nil:
			w.mail.post(func() { w.route(o) })
		case errors.Is(err, ErrUnconfirmed): // of the fetch: the order itself has not begun
			o.end(errUnreachable)
		default:
			o.end(err)
		}
	})
}

func (o *pendingOrder) refuseAsElsewhere() {
	if o.By.Character == o.Character {
		o.end(errElsewhere)
	} else {
		o.end(refusef("%s is playing on another property. Ask them over, or wait until they log out.", o.name))
	}
}

func (w *World) lookOnOtherNodes(o *pendingOrder) {
	ctx, cancel := context.WithTimeout(o.ctx, storeTimeout)
	defer cancel()
	switch held, err := w.cluster.FindCharacter(ctx, o.Character); {
	case err != nil:
		o.end(fmt.Errorf("character %d: %w", o.Character, err))
	case held != nil && held.Playing && (o.Where == ZoneKey{} || o.Where == held.Where):
		w.forwardOrder(o, held.Node)
	case held != nil && w.stillPlays(o.Character, held):
		w.fetch(o)
	default:
		o.isFree = true
		w.mail.post(func() { w.route(o) })
	}
}

func (w *World) lookUp(o *pendingOrder) {
	stored, err := w.readCharacter(o.Character)
	if err != nil {
		o.end(fmt.Errorf("character %d: %w", o.Character, err))
		return
	}
	o.name, o.home = stored.Identity.Name, ZoneKey{Map: stored.Progress.HomeMap, Clone: stored.Identity.Clone}
	w.mail.post(func() { w.route(o) })
}

func (w *World) summonFor(o *pendingOrder, where ZoneKey) {
	if !w.isProperty(where) { // a home on a map that the catalogue no longer has
		o.end(notAProperty(where))
		return
	}
	w.enter(&Session{
		world: w, character: o.Character, where: where, client: noClient{}, gone: make(chan struct{}),
		summoned: true, errand: w.requestOf(o),
	})
}

func (w *World) requestOf(o *pendingOrder) *Request {
	o.tries++
	r := &Request{order: o}
	r.Done = func() {
		switch {
		case o.begun: // it has ended by now, unless its zone was given up
			o.end(ErrUnconfirmed)
		case r.zoneIsOn != nil:
			o.tries = 0
			w.forwardOrder(o, *r.zoneIsOn)
		default: // the character left first
			w.mail.post(func() { w.route(o) })
		}
	}
	return r
}

func (z *Zone) obey(p *Player, request *Request) {
	o := request.order
	event := o.What.event
	event.Player = p
	o.begun, o.name = true, p.Name
	before := z.version
	z.perform(&Tx{action: string(event.Name), actor: p, commission: o.commission, upload: event.Build}, func(tx *Tx) error {
		if len(z.world.rules.Listeners(event.Name)) == 0 {
			return errNotAllowed
		}
		if event.Name == ConsoleUpload && event.Build == nil {
			return errors.New("the upload has no build")
		}
		if err := tx.raise(event); err != nil {
			return err
		}
		if !hasRow(tx.rows, func(LedgerEntry) bool { return true }) {
			tx.note(p.ID, o.What.summary)
		}
		return nil
	}, func() { o.outcome = Outcome{Lines: o.lines, Before: before, After: z.version} })
	z.afterStored(request.finish)
}
