package core

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
)

// PromptAction is the action of a [Task], on the ledger and in a property's history.
const PromptAction = "ConsolePrompt"

// Task is an operator's own code, to run as one transaction in a zone.
type Task struct {
	Where  ZoneKey // the zero key is the world's own zone
	By     Author
	Source string // for the log and the ledger
	Commit bool   // otherwise all that it does is undone
	// Begin gives the scripts that it runs under, and Run is the work.
	Begin func(*Tx) Script
	Run   func(*Tx) error

	forwarded  bool
	isRuleNote bool // it runs nothing, and Source is the note
}

// TaskReport is what came of a task that ran.
type TaskReport struct {
	// Failure is the task's own mistake or refusal, for which it was undone. It is not logged as a script's.
	Failure     error
	Effects     []Effect // up to MaxEffects
	MoreEffects int
	// Remote, in place of the rest, is what the [TaskHost] of the zone's node made of it.
	Remote json.RawMessage
}

// errUndone ends a task's transaction as a refusal does, so that nothing takes it for a fault.
var errUndone = &Refusal{}

// StartTask runs a task, in a zone that is loaded for it if need be. It calls done once, on any goroutine,
// when the task is stored or undone. The errors are those of [World.Order].
func (w *World) StartTask(ctx context.Context, task Task, done func(TaskReport, error)) {
	t := &pendingTask{Task: task}
	t.commission = w.accept(ctx, task.By, func(err error) {
		if err != nil && !errors.Is(err, errUndone) {
			done(TaskReport{}, err)
		} else {
			done(t.report, nil)
		}
	}, func(err error) {
		if errors.Is(err, errUndone) {
			err = t.report.Failure
		}
		if task.isRuleNote {
			if err != nil && !errors.Is(err, errMoved) {
				w.log.Warn("a change of rule is not known to be on the ledger", "by", task.By.Name, "change", task.Source, "error", err)
			}
		} else if task.Commit && (err != nil || t.report.Remote == nil) { // or the node that ran it has logged it
			w.log.Info("Lua from the console", "by", task.By.Name, "zone", task.Where.String(), "source", task.Source, "outcome", outcomeWord(err))
		}
	})
	if t.commission != nil {
		t.journey.forwarded = task.forwarded
		w.mail.post(func() { w.host(t) })
	}
}

// pendingTask is a task on its way.
type pendingTask struct {
	Task
	*commission
	report TaskReport
}

// host keeps a task's zone loaded until the task has ended.
func (w *World) host(t *pendingTask) {
	r, ofWorld := w.zones[t.Where], t.Where == ZoneKey{}
	switch closed := w.turnedAway(&t.journey); {
	case t.ctx.Err() != nil:
		t.end(t.ctx.Err())
		return
	case closed != nil:
		t.end(closed)
		return
	case ofWorld && r == nil && w.cluster == nil:
		t.end(errUnreachable)
		return
	case !ofWorld && !w.isProperty(t.Where):
		t.end(notAProperty(t.Where))
		return
	case r == nil:
		r = w.open(t.Where)
	case r.closing:
		r.waiting = append(r.waiting, func() { w.host(t) })
		return
	}
	r.guests++
	r.idle.stop()
	z := r.zone
	leave := func() { w.mail.post(func() { w.vacate(r) }) }
	z.mail.post(func() {
		if z.heldBy != nil {
			leave()
			w.forwardTask(t, z.heldBy.Node)
			return
		}
		if z.abandoned {
			t.end(errUnreachable)
		}
		if !z.guard(func() { z.runTask(t); z.afterStored(leave) }) {
			t.end(ErrUnconfirmed)
			leave()
		}
	})
}

func (z *Zone) runTask(t *pendingTask) {
	if t.isRuleNote {
		z.writeRuleNote(t)
		return
	}
	before := z.snapshot()
	t.conclude = func(tx *Tx, err error) error {
		stalled := errors.Is(err, errStalled)
		switch {
		case stalled && t.Commit:
			return err
		case err != nil && !stalled:
			t.report.Failure = err
			return errUndone
		}
		t.report.Effects, t.report.MoreEffects = tx.effects(before)
		if !t.Commit {
			return errUndone
		}
		if z.stalled {
			return errStalled
		}
		tx.note(cmp.Or(t.By.Character, z.property.ID), t.Source) // where its author can read it
		return nil
	}
	z.perform(&Tx{action: PromptAction, commission: t.commission}, func(tx *Tx) error {
		tx.script = t.Begin(tx)
		return t.Run(tx)
	}, func() {})
}
