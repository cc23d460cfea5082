package players

import (
	"context"

	"brickyard/web/route"
)

var errBusy = route.Errorf(route.Busy, "The server is busy with other models. Try again in a moment.")

// gate lets one request at a time do heavy work, and some more wait for their turn.
type gate struct{ working, admitted chan struct{} }

func newGate(waiting int) gate {
	return gate{working: make(chan struct{}, 1), admitted: make(chan struct{}, 1+waiting)}
}

func (g gate) do(ctx context.Context, work func() error) error {
	select {
	case g.admitted <- struct{}{}:
		defer func() { <-g.admitted }()
	default:
		return errBusy
	}
	select {
	case g.working <- struct{}{}:
		defer func() { <-g.working }()
		return work()
	case <-ctx.Done():
		return errBusy
	}
}
