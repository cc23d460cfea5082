package core

import (
	"context"
	"encoding/json"
	"fmt"
)

// This file is the World's letters to and from other nodes. Subjects and members are kept for ever.

const (
	subjectWhichStay    = "which stay"
	subjectEvict        = "evict stay"
	subjectAnnouncement = "tell everyone"
	subjectHouseChanged = "house changed"
	subjectErrand       = "plan request"
	subjectOrder        = "order"
	subjectTask         = "prompt"
)

type announcement struct {
	Text string `json:"text"`
}

type houseChange struct {
	Where ZoneKey `json:"where"`
}

func (w *World) listen() {
	answerLetters(w, subjectWhichStay, w.answerWhichStay)
	answerLetters(w, subjectErrand, w.answerErrand)
	answerLetters(w, subjectOrder, w.answerOrder)
	answerLetters(w, subjectTask, w.answerTask)
	readLetters(w, subjectEvict, w.evictStay)
	readLetters(w, subjectAnnouncement, func(a announcement) { w.tellEveryoneHere(a.Text) })
	readLetters(w, subjectHouseChanged, func(c houseChange) { w.watchers.nudge(c.Where) })
}

func answerLetters[Q, A any](w *World, subject string, answer func(context.Context, Q) (A, error)) {
	w.cluster.Listen(subject, func(ctx context.Context, body []byte) ([]byte, error) {
		var question Q
		if err := json.Unmarshal(body, &question); err != nil {
			return nil, fmt.Errorf("reading a letter about %s: %w", subject, err)
		}
		got, err := answer(ctx, question)
		if err != nil {
			return nil, err
		}
		return json.Marshal(got)
	})
}

func readLetters[L any](w *World, subject string, read func(L)) {
	answerLetters(w, subject, func(_ context.Context, letter L) (struct{}, error) {
		read(letter)
		return struct{}{}, nil
	})
}

// tell writes to a node, or with 0 to all others, if there are any.
func (w *World) tell(node int64, subject string, letter any) {
	if node == 0 && len(w.elsewhere().Nodes) == 0 {
		return
	}
	body, err := json.Marshal(letter)
	if err != nil {
		w.log.Error("a letter could not be written", "subject", subject, "error", err)
		return
	}
	w.cluster.Tell(node, subject, body)
}

func ask[A any](ctx context.Context, w *World, node Node, subject string, question any) (answer A, err error) {
	body, err := json.Marshal(question)
	if err != nil {
		return answer, fmt.Errorf("%w: %w", ErrUndelivered, err)
	}
	if len(body) > MaxLetterBytes {
		return answer, errTooLargeToForward
	}
	if body, err = w.cluster.Ask(ctx, node.ID, subject, body); err == nil {
		err = json.Unmarshal(body, &answer)
	}
	return answer, err
}

// elsewhere is what the other nodes have, which is nothing if there can be none.
func (w *World) elsewhere() *Elsewhere {
	if w.cluster == nil {
		return &nowhereElse
	}
	return w.cluster.Elsewhere()
}

var nowhereElse Elsewhere
