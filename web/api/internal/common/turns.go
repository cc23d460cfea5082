package common

import (
	"context"
	"time"

	"brickyard/web/route"
)

const (
	mostWaiting = 1024
	patience    = 20 * time.Second
)

// ErrBusy turns a request away for now.
var ErrBusy = route.Errorf(route.Busy, "The server is busy. Try again in a moment.")

// Turns lets a few requests at a time do heavy work, and some more wait a while.
type Turns struct{ working, waiting chan struct{} }

// NewTurns has room for so many at work.
func NewTurns(atOnce int) Turns {
	return Turns{working: make(chan struct{}, atOnce), waiting: make(chan struct{}, mostWaiting)}
}

// Take waits for a turn, which the caller gives back with Done.
func (t Turns) Take(ctx context.Context) error {
	select {
	case t.waiting <- struct{}{}:
		defer func() { <-t.waiting }()
	default:
		return ErrBusy
	}
	select {
	case t.working <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ErrBusy
	case <-time.After(patience):
		return ErrBusy
	}
}

// Done ends a turn.
func (t Turns) Done() { <-t.working }
