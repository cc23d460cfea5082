package core

import (
	"context"

	"brickyard/net/wire"
)

const (
	// RuleAction is the action of a ledger note about a rule.
	RuleAction = "ConsoleRule"
	// RulesID is the holder that such a note is to, so that they can be listed as a character's entries are.
	// Nothing else has this id.
	RulesID wire.ObjectID = 2
)

// NoteRule puts what somebody has done to a rule on the ledger, as a transaction of the world's own zone,
// and returns once that is stored. The note is from its author, who so finds it among their own entries.
// The errors are those of [World.Order].
func (w *World) NoteRule(ctx context.Context, by Author, what string) error {
	return w.noteRule(ctx, Task{By: by, Source: what})
}

func (w *World) noteRule(ctx context.Context, task Task) error {
	task.Commit, task.isRuleNote = true, true
	answered := make(chan error, 1)
	w.StartTask(ctx, task, func(_ TaskReport, err error) { answered <- err })
	return <-answered
}

func (z *Zone) writeRuleNote(t *pendingTask) {
	z.perform(&Tx{action: RuleAction, commission: t.commission}, func(tx *Tx) error {
		tx.record(LedgerEntry{Reason: t.Source, From: Place{Holder: t.By.Character}, To: Place{Holder: RulesID}})
		return nil
	}, func() {})
}
