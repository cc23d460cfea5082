package core

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"brickyard/net/wire"
)

// This file takes plan requests, orders and tasks to the node that has their zone or character. That node never
// passes one on: it answers that the thing has moved, and the first node looks again.

const (
	// mostHops is how often one request is sent to another node.
	mostHops = 4
	// hopPause, times the hops so far, lets a zone that is changing hands settle.
	hopPause = 200 * time.Millisecond
	// forwardWait is how long the other node has to answer.
	forwardWait = time.Minute
)

var (
	errMoved             = errors.New("it is for another node")
	errTooLargeToForward = &Refusal{Text: "That is too large to pass to the server that has the property. Try again once nobody is on it."}
)

// journey is a request's way among the nodes.
type journey struct {
	forwarded bool // it came from another node
	hops      int
}

// refusalOfHop is why the request cannot go to another node, or nil.
func (j *journey) refusalOfHop() error {
	switch {
	case j.forwarded:
		return errMoved
	case j.hops == mostHops:
		return errUnreachable
	}
	j.hops++
	return nil
}

// turnedAway is why the World takes no request just now, or nil.
func (w *World) turnedAway(j *journey) error {
	isReady := !w.isGivingUp() && w.state.isKnown()
	switch {
	case j.forwarded && (w.stopping || !isReady):
		return errMoved
	case w.stopping:
		return errShuttingDown
	case !isReady:
		return errUnreachable
	}
	return nil
}

func (w *World) lookAgain(j *journey, again func()) {
	w.clock.After(time.Duration(j.hops)*hopPause, func() { w.mail.post(again) })
}

// verdict is what came of a forwarded request, with its error in a form that keeps its meaning.
type verdict[R any] struct {
	Result R      `json:"result"`
	Kind   string `json:"kind,omitempty"` // empty for a success
	Text   string `json:"text,omitempty"`
}

func verdictOf[R any](result R, err error) verdict[R] {
	refusal, refused := errors.AsType[*Refusal](err)
	switch {
	case err == nil:
		return verdict[R]{Result: result}
	case errors.Is(err, ErrUnconfirmed):
		return verdict[R]{Kind: "unconfirmed"}
	case errors.Is(err, errMoved), errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return verdict[R]{Kind: "moved"}
	case refused:
		return verdict[R]{Kind: "refused", Text: refusal.Text}
	case errors.Is(err, ErrNotFound):
		return verdict[R]{Kind: "not found"}
	}
	return verdict[R]{Kind: "failed", Text: clipFailure(err.Error())}
}

// forward gives errMoved only if the request was certainly not carried out.
func forward[R any](ctx context.Context, w *World, to Node, subject string, letter any) (result R, err error) {
	ctx, cancel := context.WithTimeout(ctx, forwardWait)
	defer cancel()
	v, err := ask[verdict[R]](ctx, w, to, subject, letter)
	switch {
	case errors.Is(err, errTooLargeToForward):
		return result, err
	case errors.Is(err, ErrUndelivered), v.Kind == "moved":
		return result, errMoved
	case err != nil:
		return result, fmt.Errorf("%w (%w)", ErrUnconfirmed, err)
	case v.Kind == "":
		return v.Result, nil
	case v.Kind == "refused":
		return result, &Refusal{Text: v.Text}
	case v.Kind == "not found":
		return result, ErrNotFound
	case v.Kind == "failed":
		return result, errors.New(v.Text)
	}
	return result, ErrUnconfirmed
}

// forwardCommission ends an order or a task by what send gives, or has it routed again.
func (w *World) forwardCommission(c *commission, send func() error, again func()) {
	if err := c.refusalOfHop(); err != nil {
		c.end(err)
		return
	}
	w.spawn(func() {
		if c.ctx.Err() != nil || c.taken.Swap(true) {
			c.end(c.ctx.Err())
		} else if err := send(); errors.Is(err, errMoved) {
			c.taken.Store(false)
			w.lookAgain(&c.journey, again)
		} else {
			c.end(err)
		}
	})
}

type errandLetter struct {
	Character wire.ObjectID `json:"character"`
	Where     ZoneKey       `json:"where"`
	Request   planMessage   `json:"request"`
}

type errandResult struct {
	Answer *planMessage `json:"answer"`
	Lines  []string     `json:"lines"`
}

// planMessage is a plan request or its answer, in a letter.
type planMessage struct{ wire.Message }

func (m planMessage) MarshalJSON() ([]byte, error) { return wire.ToJSON(m.Message) }

func (m *planMessage) UnmarshalJSON(data []byte) (err error) {
	m.Message, err = wire.FromJSON(data)
	return err
}

func (w *World) forwardErrand(e *errand, to Node) {
	if err := e.refusalOfHop(); err != nil {
		e.fail(err)
		return
	}
	w.spawn(func() {
		letter := errandLetter{Character: e.character, Where: e.where, Request: planMessage{e.message}}
		got, err := forward[errandResult](context.Background(), w, to, subjectErrand, letter)
		switch {
		case errors.Is(err, errMoved):
			w.lookAgain(&e.journey, func() { w.attend(e) })
		case err != nil || got.Answer == nil:
			e.fail(err)
		default:
			e.done(Reply{Answer: got.Answer.Message, Lines: got.Lines})
		}
	})
}

func (w *World) answerErrand(ctx context.Context, letter errandLetter) (verdict[errandResult], error) {
	answered := make(chan verdict[errandResult], 1)
	w.startErrand(&errand{
		character: letter.Character, where: letter.Where, message: letter.Request.Message, journey: journey{forwarded: true},
		done:  func(r Reply) { answered <- verdictOf(errandResult{&planMessage{r.Answer}, r.Lines}, nil) },
		moved: func() { answered <- verdictOf(errandResult{}, errMoved) },
	})
	select {
	case v := <-answered:
		return v, nil
	case <-ctx.Done():
		return verdict[errandResult]{}, ctx.Err()
	}
}

type orderLetter struct {
	Character wire.ObjectID `json:"character"`
	Where     ZoneKey       `json:"where"`
	By        Author        `json:"by"`
	Summary   string        `json:"summary"`
	Event     EventName     `json:"event"`
	Version   int64         `json:"version,omitempty"`
	FetchTo   ZoneKey       `json:"fetch_to,omitzero"`
	Work      wire.ObjectID `json:"work,omitempty"`
	LOT       wire.LOT      `json:"lot,omitempty"`
	Count     int64         `json:"count,omitempty"`
	Label     string        `json:"label,omitempty"`
	Build     *Build        `json:"build,omitempty"`
}

func (w *World) forwardOrder(o *pendingOrder, to Node) {
	e := o.What.event
	letter := orderLetter{
		Character: o.Character, Where: o.Where, By: o.By, Summary: o.What.summary,
		Event: e.Name, Version: e.Version, FetchTo: e.Where, Work: e.Work, LOT: e.LOT, Count: e.Count, Label: e.Label,
	}
	if e.Build != nil {
		build := *e.Build
		build.Data = nil // an upload's is that of its one model
		letter.Build = &build
	}
	w.forwardCommission(o.commission, func() (err error) {
		o.outcome, err = forward[Outcome](o.ctx, w, to, subjectOrder, letter)
		return err
	}, func() { w.route(o) })
}

func (w *World) answerOrder(ctx context.Context, l orderLetter) (verdict[Outcome], error) {
	if l.Build != nil && len(l.Build.Models) > 0 {
		l.Build.Data = l.Build.Models[0].Data
	}
	event := Event{Name: l.Event, Version: l.Version, Where: l.FetchTo, Work: l.Work, LOT: l.LOT, Count: l.Count, Label: l.Label, Build: l.Build}
	return verdictOf(w.Order(ctx, Order{Character: l.Character, Where: l.Where, By: l.By, What: Deed{event, l.Summary}, forwarded: true})), nil
}

// TaskHost is [Rules] that can run a task from another node.
type TaskHost interface {
	// HostTask gives the task its Begin and Run and starts it. The result is the first node's [TaskReport.Remote].
	HostTask(ctx context.Context, w *World, task Task) (result json.RawMessage, err error)
}

type taskLetter struct {
	Where      ZoneKey `json:"where"`
	By         Author  `json:"by"`
	Source     string  `json:"source"`
	Commit     bool    `json:"commit"`
	IsRuleNote bool    `json:"is_rule_note,omitempty"`
}

func (w *World) forwardTask(t *pendingTask, to Node) {
	w.forwardCommission(t.commission, func() (err error) {
		letter := taskLetter{Where: t.Where, By: t.By, Source: t.Source, Commit: t.Commit, IsRuleNote: t.isRuleNote}
		t.report.Remote, err = forward[json.RawMessage](t.ctx, w, to, subjectTask, letter)
		return err
	}, func() { w.host(t) })
}

func (w *World) answerTask(ctx context.Context, l taskLetter) (verdict[json.RawMessage], error) {
	if l.IsRuleNote {
		return verdictOf[json.RawMessage](nil, w.noteRule(ctx, Task{By: l.By, Source: l.Source, forwarded: true})), nil
	}
	host, canHost := w.rules.(TaskHost)
	if !canHost {
		return verdictOf[json.RawMessage](nil, errNotAllowed), nil
	}
	return verdictOf(host.HostTask(ctx, w, Task{Where: l.Where, By: l.By, Source: l.Source, Commit: l.Commit, forwarded: true})), nil
}
