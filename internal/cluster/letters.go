package cluster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"brickyard/core"
	"brickyard/db"
)

const (
	maxToldBytes  = 64 << 10
	maxAskedBytes = core.MaxLetterBytes // of a question, and of its answer
	maxUnsent     = 1024
	maxAnswering  = 1024
	lettersAtOnce = 64
	// maxPatience ends the wait for an answer that was lost.
	maxPatience = 5 * time.Minute
)

// The kinds of letter. Nodes of different releases exchange them.
const (
	kindTold      = "told"
	kindQuestion  = "question"
	kindCancelled = "cancelled"
	kindAnswer    = "answer"
	kindFailed    = "failed"
	kindDeclined  = "declined"
)

var errNoAnswer = errors.New("one of the two nodes lost its lease before the answer came")

type handler = func(ctx context.Context, body []byte) (answer []byte, err error)

type question struct{ asker, number int64 }

type mail struct {
	mu        sync.Mutex
	handlers  map[string]handler
	unsent    []db.Letter
	asked     int64
	awaited   map[int64]chan db.Letter
	answering map[question]context.CancelFunc
}

func newMail() mail {
	return mail{handlers: map[string]handler{}, awaited: map[int64]chan db.Letter{}, answering: map[question]context.CancelFunc{}}
}

func (m *mail) change(change func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	change()
}

// Listen implements [core.Letters].
func (m *Member) Listen(subject string, handle func(ctx context.Context, body []byte) (answer []byte, err error)) {
	m.mail.change(func() { m.mail.handlers[subject] = handle })
}

// Tell implements [core.Letters].
func (m *Member) Tell(node int64, subject string, body []byte) {
	if len(body) > maxToldBytes {
		m.log.Warn("a letter to another node is too long, and was dropped", "subject", subject, "bytes", len(body), "limit", maxToldBytes)
		return
	}
	m.enqueue(db.Letter{To: node, Kind: kindTold, Subject: subject, Body: bytes.Clone(body)})
}

func (m *Member) enqueue(letter db.Letter) {
	m.mail.change(func() {
		if len(m.mail.unsent) < maxUnsent {
			m.mail.unsent = append(m.mail.unsent, letter)
		}
	})
	m.sendNow.ring()
}

// send does not try again, since what seemed to fail may have arrived.
func (m *Member) send(ctx context.Context) error {
	var unsent []db.Letter
	m.mail.change(func() { unsent, m.mail.unsent = m.mail.unsent, nil })
	for letters := range slices.Chunk(unsent, lettersAtOnce) {
		if _, err := m.seat.Send(ctx, letters...); err != nil {
			return err
		}
	}
	return nil
}

// Ask implements [core.Letters]. A question that is not collected within half a lease is taken back.
func (m *Member) Ask(ctx context.Context, node int64, subject string, body []byte) ([]byte, error) {
	letter := db.Letter{To: node, From: m.seat.ID(), Kind: kindQuestion, Subject: subject, Body: body}
	switch {
	case letter.From == 0:
		return nil, undelivered(core.ErrNoLease)
	case ctx.Err() != nil:
		return nil, undelivered(ctx.Err())
	case node == 0:
		return nil, core.ErrUndelivered
	case len(body) > maxAskedBytes:
		return nil, undelivered(tooLong(body))
	}
	ctx, cancel := context.WithTimeout(ctx, maxPatience)
	defer cancel()
	defer context.AfterFunc(m.life, cancel)()
	deadline, _ := ctx.Deadline()
	letter.Patience = time.Until(deadline)

	answers := make(chan db.Letter, 1)
	m.mail.change(func() {
		m.mail.asked++
		letter.Question = m.mail.asked
		m.mail.awaited[letter.Question] = answers
	})
	defer m.mail.change(func() { delete(m.mail.awaited, letter.Question) })
	switch sent, err := m.seat.Send(ctx, letter); {
	case err != nil:
		return nil, m.abandon(letter, err)
	case sent == 0:
		return nil, core.ErrUndelivered
	}
	return m.awaitAnswer(ctx, letter, answers)
}

func (m *Member) awaitAnswer(ctx context.Context, letter db.Letter, answers <-chan db.Letter) ([]byte, error) {
	for wait, gone := m.lease/2, false; ; wait = m.beat {
		select {
		case answer := <-answers:
			return opened(answer)
		case <-ctx.Done():
			return nil, m.abandon(letter, ctx.Err())
		case <-time.After(wait):
		}
		if gone { // since a beat ago, which left time to collect its last letters
			return nil, errNoAnswer
		}
		withdrawn, present, err := m.seat.Withdraw(ctx, letter)
		if err == nil && withdrawn {
			return nil, core.ErrUndelivered
		}
		gone = err == nil && !present
	}
}

// abandon takes a question back, or else tells its node that nobody waits for the answer.
func (m *Member) abandon(letter db.Letter, cause error) error {
	ctx, cancel := context.WithTimeout(m.life, time.Second)
	defer cancel()
	if withdrawn, _, err := m.seat.Withdraw(ctx, letter); err == nil && withdrawn {
		return undelivered(cause)
	}
	m.enqueue(db.Letter{To: letter.To, Kind: kindCancelled, Question: letter.Question})
	return cause
}

func opened(answer db.Letter) ([]byte, error) {
	switch answer.Kind {
	case kindDeclined:
		return nil, core.ErrUndelivered
	case kindFailed:
		return nil, errors.New(string(answer.Body))
	}
	return answer.Body, nil
}

func undelivered(cause error) error { return fmt.Errorf("%w: %w", core.ErrUndelivered, cause) }

func tooLong(body []byte) error {
	return fmt.Errorf("nodes send each other %d bytes at most, and this is %d", maxAskedBytes, len(body))
}

func (m *Member) collect(ctx context.Context) error {
	letters, err := m.seat.Collect(ctx, lettersAtOnce)
	for _, letter := range letters {
		m.deliver(letter)
	}
	if len(letters) == lettersAtOnce {
		m.collectNow.ring()
	}
	return err
}

func (m *Member) deliver(letter db.Letter) {
	var handle handler
	var cancel context.CancelFunc
	var answers chan db.Letter
	var busy bool
	m.mail.change(func() {
		handle, busy = m.mail.handlers[letter.Subject], len(m.mail.answering) >= maxAnswering
		cancel, answers = m.mail.answering[question{letter.From, letter.Question}], m.mail.awaited[letter.Question]
	})
	switch letter.Kind {
	case kindTold:
		if handle == nil {
			return
		}
		if _, err := handle(m.life, letter.Body); err != nil {
			m.log.Warn("a letter from another node could not be handled", "subject", letter.Subject, "error", err)
		}
	case kindQuestion:
		if handle == nil || busy {
			m.enqueue(db.Letter{To: letter.From, Kind: kindDeclined, Question: letter.Question})
			return
		}
		m.answer(letter, handle)
	case kindCancelled:
		if cancel != nil {
			cancel()
		}
	case kindAnswer, kindFailed, kindDeclined:
		select {
		case answers <- letter:
		default:
		}
	}
}

func (m *Member) answer(letter db.Letter, handle handler) {
	key := question{letter.From, letter.Question}
	ctx, cancel := context.WithTimeout(m.life, letter.Patience)
	m.mail.change(func() { m.mail.answering[key] = cancel })
	m.running.Go(func() {
		defer m.mail.change(func() { delete(m.mail.answering, key) })
		defer cancel()
		body, err := handle(ctx, letter.Body)
		if err == nil && len(body) > maxAskedBytes {
			err = tooLong(body)
		}
		reply := db.Letter{To: letter.From, Kind: kindAnswer, Question: letter.Question, Body: body}
		if err != nil {
			reply.Kind, reply.Body = kindFailed, []byte(err.Error())
		}
		// An answer may be sent twice, since only the first is read. One is still sent while the node leaves.
		for {
			sending, stop := context.WithTimeout(context.Background(), max(m.lease/2, 2*time.Second))
			_, err := m.seat.Send(sending, reply)
			stop()
			if err == nil || pause(ctx, m.beat) != nil {
				return
			}
		}
	})
}
