package cluster

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"brickyard/core"
)

// bothWays runs a test once with notifications alone, and once with polling alone.
func bothWays(t *testing.T, test func(t *testing.T, a, b node)) {
	t.Parallel()
	t.Run("notified", func(t *testing.T) {
		a, b := pair(t, live, long)
		for _, n := range []node{a, b} { // an answer shows that both are listening
			n.Listen("ready", func(context.Context, []byte) ([]byte, error) { return nil, nil })
		}
		_, err := a.Ask(t.Context(), b.Self().ID, "ready", nil)
		check(t, err)
		test(t, a, b)
	})
	t.Run("polled", func(t *testing.T) {
		a, b := pair(t, deaf, 2*short)
		test(t, a, b)
	})
}

func TestLettersArriveOnceAndInOrder(t *testing.T) {
	bothWays(t, func(t *testing.T, a, b node) {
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
	})
}

func TestQuestionsAreAnswered(t *testing.T) {
	bothWays(t, func(t *testing.T, a, b node) {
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
	})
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
	a, b := pair(t, live, 2*short)
	b.Listen("last", func(ctx context.Context, _ []byte) ([]byte, error) {
		err := b.seat.Leave(ctx)
		<-ctx.Done()
		return nil, err
	})
	_, err := a.Ask(t.Context(), b.Self().ID, "last", nil)
	want(t, err, errNoAnswer)
}

func TestPostsAndTheWorldsStateReachTheirNode(t *testing.T) {
	bothWays(t, func(t *testing.T, a, b node) {
		b.open(t, yardKey, yard)
		epoch := a.open(t, core.ZoneKey{}, core.WorldID)
		check(t, a.commit(core.WorldID, epoch, 1, core.Post{ID: 50, Target: yard, Name: "Gift"}, core.Property{ID: core.WorldID, State: `{"day":2}`}))
		eventually(t, "the news", func() bool { return b.woken.Load() == 1 && b.state.Load() == `{"day":2}` })
		time.Sleep(short)
		if b.woken.Load() != 1 || a.woken.Load() != 0 {
			t.Errorf("a post that stays woke its node %d times and the other %d", b.woken.Load(), a.woken.Load())
		}
		check(t, a.commit(core.WorldID, epoch, 2, core.Post{ID: 51, Target: yard, Name: "Gift"}))
		eventually(t, "the next post", func() bool { return b.woken.Load() == 2 })
	})
}
