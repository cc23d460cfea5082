package gateway

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"
)

// workPerByte is a rough guess at what a packed byte of a build takes to read. It only orders the queue.
const workPerByte = 100 * time.Nanosecond

// turnstile runs a few jobs at a time, by fair queuing: the next is the one that would finish first if
// all who wait shared the workers equally. So a small job passes large ones, and none waits for ever.
type turnstile struct {
	mu      sync.Mutex
	free    int
	served  time.Duration // the work that someone who was always waiting would have been given by now
	waiting []*turn
}

// share is how far one sender has drawn on a turnstile, on the scale of served.
type share struct{ used time.Duration }

type turn struct {
	due     time.Duration
	granted chan struct{}
}

func (t *turnstile) run(ctx context.Context, sender *share, size int, job func()) error {
	t.mu.Lock()
	sender.used = max(sender.used, t.served)
	mine := &turn{due: sender.used + time.Duration(size)*workPerByte, granted: make(chan struct{})}
	t.waiting = append(t.waiting, mine)
	t.grant()
	t.mu.Unlock()

	if err := await(ctx, mine.granted); err != nil {
		t.withdraw(mine)
		return err
	}
	started := time.Now()
	defer func() {
		took := time.Since(started)
		t.mu.Lock()
		defer t.mu.Unlock()
		sender.used += took
		t.served += took / time.Duration(len(t.waiting)+1)
		t.free++
		t.grant()
	}()
	job()
	return nil
}

func (t *turnstile) withdraw(mine *turn) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.remove(mine) { // it was granted meanwhile
		t.free++
		t.grant()
	}
}

func (t *turnstile) grant() {
	if t.free == 0 || len(t.waiting) == 0 {
		return
	}
	next := slices.MinFunc(t.waiting, func(a, b *turn) int { return cmp.Compare(a.due, b.due) })
	t.remove(next)
	t.free--
	close(next.granted)
}

func (t *turnstile) remove(which *turn) bool {
	i := slices.Index(t.waiting, which)
	if i >= 0 {
		t.waiting = slices.Delete(t.waiting, i, i+1)
	}
	return i >= 0
}
