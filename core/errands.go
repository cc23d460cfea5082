package core

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"brickyard/net/wire"
)

// Reply is what comes of a plan request.
type Reply struct {
	Answer wire.Message // the request's own answer, or a *wire.PlanRefused
	Lines  []string     // what the rules told the sender
}

// maxReplyLines keeps a script that tells in a loop from growing an answer.
const maxReplyLines = 100

// mostTries is how often a request or an order follows a character who leaves before it is their turn.
const mostTries = 3

// errand is a plan request on its way. It comes from no game client, and puts none off.
type errand struct {
	character wire.ObjectID
	where     ZoneKey
	message   wire.Message
	done      func(Reply)
	journey
	moved func() // in place of done, if it was forwarded to the wrong node

	playsOnOtherNode bool
	tries            int
	begun            bool // a zone has taken it up
	reply            Reply
}

// Attend has the rules of a property handle a plan request of a character, and calls done, on any goroutine,
// once what it changed is stored. A character who is playing there acts as themselves. One who is not playing is
// taken there for it, unseen. One who is playing elsewhere can ask and draw, but nothing of theirs can change.
// The caller bounds how many are under way.
func (w *World) Attend(character wire.ObjectID, where ZoneKey, request wire.Message, done func(Reply)) {
	w.startErrand(&errand{character: character, where: where, message: request, done: done})
}

func (w *World) startErrand(e *errand) {
	if kind := wire.TypeOf(e.message); kind == nil || kind.Answer() == nil {
		e.refuse("That is not a plan request.")
		return
	}
	w.mail.post(func() { w.attend(e) })
}

func (e *errand) refuse(text string) { e.done(Reply{Answer: &wire.PlanRefused{Text: text}}) }

// fail answers with a refusal's words. After any other error the outcome is not known.
func (e *errand) fail(err error) {
	if refusal, refused := errors.AsType[*Refusal](err); refused {
		e.refuse(refusal.Text)
	} else if errors.Is(err, errMoved) {
		e.moved()
	} else {
		e.refuse("The server could not store that. Look whether it was done before you try again.")
	}
}

func (w *World) attend(e *errand) {
	live := w.live[e.character]
	switch closed := w.turnedAway(&e.journey); {
	case closed != nil:
		e.fail(closed)
	case !w.isProperty(e.where):
		e.refuse(notAProperty(e.where).Text)
	case e.tries == mostTries:
		e.refuse(errUnreachable.Text)
	case live != nil && (live.summoned || live.isEnding()):
		live.awaitedBy = append(live.awaitedBy, func() { w.attend(e) })
	case live != nil && live.where == e.where:
		live.Deliver(w.requestFor(e))
	default:
		s := &Session{
			world: w, character: e.character, where: e.where, client: noClient{}, gone: make(chan struct{}),
			summoned: true, elsewhere: live != nil || e.playsOnOtherNode, errand: w.requestFor(e),
		}
		if !s.elsewhere {
			w.live[e.character] = s
		}
		w.admit(s)
	}
}

func (w *World) requestFor(e *errand) *Request {
	e.tries++
	r := &Request{Message: e.message, errand: e}
	r.Done = func() {
		switch {
		case r.zoneIsOn != nil:
			e.tries, e.playsOnOtherNode = 0, false
			w.forwardErrand(e, *r.zoneIsOn)
		case r.playsElsewhere:
			e.tries, e.playsOnOtherNode = e.tries-1, true
			w.mail.post(func() { w.attend(e) })
		case !e.begun: // the character left first
			w.mail.post(func() { w.attend(e) })
		case e.reply.Answer == nil:
			e.fail(ErrUnconfirmed)
		default:
			e.done(e.reply)
		}
	}
	return r
}

// runErrandFromElsewhere lets the rules see a copy of a character, who never joins the zone's players.
func (z *Zone) runErrandFromElsewhere(p *Player) {
	defer z.afterStored(p.session.depart)
	p.leaving = true
	z.handle(p, p.session.errand)
	p.phase = gone
}

// IsElsewhere says that this is a copy of a character who is playing on another property.
func (p *Player) IsElsewhere() bool { return p.session.elsewhere }

var errElsewhere = &Refusal{Text: "You are playing on another property. Go to this one for that."}

// checkActorIsHere keeps a character from being changed in two zones.
func (tx *Tx) checkActorIsHere() error {
	if tx.actor == nil || !tx.actor.IsElsewhere() {
		return nil
	}
	id := tx.actor.ID
	if slices.ContainsFunc(tx.rows, func(row Row) bool {
		switch row := row.(type) {
		case Progress:
			return row.Character == id
		case Item:
			return row.Owner == id
		case Autosave:
			return row.Character == id
		case RestoredWork:
			return row.Character == id
		case LedgerEntry:
			return row.From.Holder == id || row.To.Holder == id
		}
		return false
	}) {
		return errElsewhere
	}
	return nil
}

// errandOf is the plan request of p that this transaction handles, or nil.
func (tx *Tx) errandOf(p *Player) *errand {
	if tx.request == nil || p != tx.actor {
		return nil
	}
	return tx.request.errand
}

func (tx *Tx) answerErrand(p *Player, answer wire.Message) error {
	e, kind := tx.errandOf(p), wire.TypeOf(answer)
	if e == nil || kind != wire.TypeOf(e.message).Answer() {
		return fmt.Errorf("%s can only be sent as the answer to a plan request that asks for it", kind.Name)
	}
	tx.outbox = append(tx.outbox, delivery{to: p, message: answer, run: func() { e.reply.Answer = answer }})
	return nil
}

func (tx *Tx) checkErrandIsAnswered(e *errand) error {
	wanted := wire.TypeOf(e.message).Answer()
	if !slices.ContainsFunc(tx.outbox, func(d delivery) bool { return wire.TypeOf(d.message) == wanted }) {
		return fmt.Errorf("the sender waits for a %s after %s, and no script sent one", wanted.Name, tx.action)
	}
	return nil
}

func (tx *Tx) tellErrand(e *errand, text string) {
	line := tx.chatLine(text)
	tx.atRelease(func() {
		if len(e.reply.Lines) < maxReplyLines {
			e.reply.Lines = append(e.reply.Lines, line)
		}
	})
}

func (tx *Tx) refuseErrand(e *errand, refusal *Refusal) {
	answer := &wire.PlanRefused{Text: tx.chatLine(refusal.Text), Field: refusal.Field}
	if refusal.Amend != nil {
		refusal.Amend(answer)
	}
	if errors.Is(refusal, errStalled) { // nothing can be waited for
		e.reply.Answer = answer
		tx.request.finish()
		return
	}
	tx.atRelease(func() { e.reply.Answer = answer })
}

// watchers is who wants to hear that a property's house has changed.
type watchers struct {
	mu sync.Mutex
	of map[ZoneKey][]*func()
}

// WatchHouse calls changed after each stored change to a property's plans or stockpiles, until stop. It must not wait.
func (w *World) WatchHouse(where ZoneKey, changed func()) (stop func()) {
	all := &w.watchers
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.of == nil {
		all.of = map[ZoneKey][]*func(){}
	}
	all.of[where] = append(all.of[where], &changed)
	return func() {
		all.mu.Lock()
		defer all.mu.Unlock()
		if all.of[where] = slices.DeleteFunc(all.of[where], func(f *func()) bool { return f == &changed }); len(all.of[where]) == 0 {
			delete(all.of, where)
		}
	}
}

func (all *watchers) nudge(where ZoneKey) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, changed := range all.of[where] {
		(*changed)()
	}
}
