package cluster

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"brickyard/core"
	"brickyard/db"
)

// Everything arrives with notifications alone, and with polling alone.
func TestLettersAndNewsArrive(t *testing.T) {
	t.Parallel()
	test := func(t *testing.T, a, b node) {
		t.Run("letters", func(t *testing.T) { lettersArriveOnceAndInOrder(t, a, b) })
		t.Run("questions", func(t *testing.T) { questionsAreAnswered(t, a, b) })
		t.Run("news", func(t *testing.T) { postsAndTheWorldsStateReachTheirNode(t, a, b) })
	}
	t.Run("notified", func(t *testing.T) {
		a, b := pair(t, live)
		for _, n := range []node{a, b} { // an answer shows that both are listening
			n.Listen("ready", func(context.Context, []byte) ([]byte, error) { return nil, nil })
		}
		_, err := a.Ask(t.Context(), b.Self().ID, "ready", nil)
		check(t, err)
		test(t, a, b)
	})
	t.Run("polled", func(t *testing.T) {
		a, b := pair(t, deaf)
		test(t, a, b)
	})
}

func lettersArriveOnceAndInOrder(t *testing.T, a, b node) {
	const count = 150
	heard := make(chan string, 2*count)
	for _, n := range []node{a, b} {
		n.Listen("count", func(_ context.Context, body []byte) ([]byte, error) {
			heard <- n.Self().Name + string(body)
			return nil, nil
		})
	}
	for i := range count {
		a.Tell(int64(i%2)*b.Self().ID, "count", fmt.Append(nil, i))
	}
	eventually(t, "the letters", func() bool { return len(heard) >= count })
	for i := range count {
		if got := <-heard; got != fmt.Sprint("b", i) {
			t.Fatalf("letter %d is %s", i, got)
		}
	}
}

func questionsAreAnswered(t *testing.T, a, b node) {
	to := b.Self().ID
	b.Listen("echo", func(_ context.Context, body []byte) ([]byte, error) { return body, nil })
	if answer, err := a.Ask(t.Context(), to, "echo", []byte("\x00\xff")); err != nil || string(answer) != "\x00\xff" {
		t.Errorf("got %q, %v", answer, err)
	}
	b.Listen("fail", func(context.Context, []byte) ([]byte, error) { return nil, errors.New("no room") })
	if _, err := a.Ask(t.Context(), to, "fail", nil); err == nil || err.Error() != "no room" {
		t.Errorf("got %v, want the handler's error", err)
	}
	_, err := a.Ask(t.Context(), to, "unheard of", nil)
	want(t, err, core.ErrUndelivered)

	asking, stop := context.WithCancel(t.Context())
	ended := make(chan struct{}, 1)
	b.Listen("wait", func(ctx context.Context, _ []byte) ([]byte, error) {
		stop()
		<-ctx.Done()
		ended <- struct{}{}
		return nil, nil
	})
	if _, err := a.Ask(asking, to, "wait", nil); err == nil || errors.Is(err, core.ErrUndelivered) {
		t.Errorf("got %v for a question that was taken up", err)
	}
	eventually(t, "the handler's context to end", func() bool { return len(ended) > 0 })
}

func TestQuestionToADeadNodeIsUndelivered(t *testing.T) {
	t.Parallel()
	url := postgres.NewDatabase(t)
	a, b := live(t, url, "a", short), frozen(t, url, "b", long)
	id := b.Self().ID
	_, err := a.Ask(t.Context(), id, "anything", nil)
	want(t, err, core.ErrUndelivered)
	if letters, err := b.seat.Collect(t.Context(), 1); err != nil || len(letters) > 0 {
		t.Errorf("on waking it finds %v, %v", letters, err)
	}
	check(t, b.Leave(t.Context()))
	_, err = a.Ask(t.Context(), id, "anything", nil)
	want(t, err, core.ErrUndelivered)
}

func TestAskerGivesUpOnANodeThatDiesAnswering(t *testing.T) {
	t.Parallel()
	url := postgres.NewDatabase(t)
	a, b := live(t, url, "a", short), live(t, url, "b", long)
	to := b.Self().ID
	b.Listen("last", func(ctx context.Context, _ []byte) ([]byte, error) {
		err := b.seat.Leave(ctx)
		<-ctx.Done()
		return nil, err
	})
	var err error
	eventually(t, "b to take the question up in time", func() bool {
		_, err = a.Ask(t.Context(), to, "last", nil)
		return !errors.Is(err, core.ErrUndelivered)
	})
	want(t, err, errNoAnswer)
}

func postsAndTheWorldsStateReachTheirNode(t *testing.T, a, b node) {
	b.open(t, yardKey, yard)
	epoch := a.open(t, core.ZoneKey{}, core.WorldID)
	check(t, a.commit(core.WorldID, epoch, 1, core.Post{ID: 50, Target: yard, Name: "Gift"}, core.Property{ID: core.WorldID, State: `{"day":2}`}))
	eventually(t, "the news", func() bool { return b.woken.Load() == 1 && b.state.Load() == `{"day":2}` })
	time.Sleep(short / 2)
	if b.woken.Load() != 1 || a.woken.Load() != 0 {
		t.Errorf("a post that stays woke its node %d times and the other %d", b.woken.Load(), a.woken.Load())
	}
	check(t, a.commit(core.WorldID, epoch, 2, core.Post{ID: 51, Target: yard, Name: "Gift"}))
	eventually(t, "the next post", func() bool { return b.woken.Load() == 2 })
}

func TestLettersAreLimited(t *testing.T) {
	t.Parallel()
	url := postgres.NewDatabase(t)
	a, b, outside := frozen(t, url, "a", long), frozen(t, url, "b", long), outsider(t, url)
	to := b.Self().ID
	a.Tell(to, "note", make([]byte, maxToldBytes+1))
	a.Tell(to, "note", make([]byte, maxToldBytes))
	for range maxUnsent {
		a.Tell(to, "note", nil)
	}
	if unsent := a.mail.unsent; len(unsent) != maxUnsent || len(unsent[0].Body) != maxToldBytes {
		t.Errorf("%d letters wait to be sent, the first of %d bytes", len(unsent), len(unsent[0].Body))
	}
	a.mail.unsent = nil

	soon, cancel := context.WithTimeout(t.Context(), 10*time.Second)
	defer cancel()
	huge := make([]byte, maxAskedBytes+1)
	if _, err := a.Ask(soon, to, "note", huge); !errors.Is(err, core.ErrUndelivered) || soon.Err() != nil {
		t.Errorf("a question that is too long gave %v", err)
	}
	b.answer(db.Letter{From: a.Self().ID, Patience: time.Minute}, func(context.Context, []byte) ([]byte, error) { return huge, nil })
	b.running.Wait()
	if got, err := a.seat.Collect(t.Context(), 2); err != nil || len(got) != 1 || got[0].Kind != kindFailed {
		t.Errorf("an answer that is too long came as %d letters, %v; want one that says so", len(got), err)
	}

	for limit, bodies := range map[string]string{
		"count": `'', 0, 0 FROM generate_series(1, 4095)`,
		"bytes": `convert_to(repeat('a', (1 << 20) - n / 128), 'UTF8'), 0, 0 FROM generate_series(1, 128) n`,
	} {
		execute(t, outside, fmt.Sprintf(`INSERT INTO letters (node_id, sender_id, kind, question, subject, body, patience, expires_at)
			SELECT %d, 0, '', 0, '', %s`, to, bodies))
		letter := db.Letter{To: to, Body: []byte("a")}
		if sent, err := a.seat.Send(t.Context(), letter, letter); err != nil || sent != 1 {
			t.Errorf("one short of the limit on %s, %d of 2 letters were sent: %v", limit, sent, err)
		}
		check(t, a.seat.Sweep(t.Context()))
		if got, err := b.seat.Collect(t.Context(), 2); err != nil || len(got) != 1 {
			t.Errorf("beside the expired letters there are %d, want 1: %v", len(got), err)
		}
	}
}
