package gateway

import (
	"context"
	"errors"
	"fmt"

	"brickyard/core"
	"brickyard/gateway/trace"
)

// maxWatchAnswer is roughly how many bytes of messages one letter carries. The next poll gets the rest.
const maxWatchAnswer = 128 << 10

// Watches shows the messages of players, whichever node they are connected to.
type Watches struct{ gateway *Gateway }

// Watches is the way to players' messages.
func (g *Gateway) Watches() Watches { return Watches{g} }

type watchAnswer struct {
	Seen    trace.Seen
	TooMany bool
}

// Poll is [trace.Watches.Poll] on the node that the account last connected to.
func (w Watches) Poll(poll trace.Poll) (trace.Seen, error) {
	g := w.gateway
	if len(g.otherNodes()) == 0 {
		return g.watches.Poll(poll)
	}
	ctx, cancel := context.WithTimeout(g.ctx, askLimit)
	defer cancel()
	keys, err := g.opts.Logins.FindKeys(ctx, []int64{poll.Account})
	if err != nil {
		return trace.Seen{}, err
	}
	if len(keys) == 0 || !g.isOther(keys[0].Holder.Node) {
		return g.watches.Poll(poll)
	}
	switch answer, err := ask[watchAnswer](ctx, g, keys[0].Holder.Node, subjectWatch, poll); {
	case errors.Is(err, core.ErrUndelivered):
		return g.watches.Poll(poll)
	case err != nil:
		return trace.Seen{}, fmt.Errorf("asking the player's node: %w", err)
	case answer.TooMany:
		return trace.Seen{}, trace.ErrTooManyWatched
	default:
		return answer.Seen, nil
	}
}

func (g *Gateway) watchForOther(_ context.Context, poll trace.Poll) watchAnswer {
	seen, err := g.watches.Poll(poll)
	size := 0
	for i, message := range seen.Messages {
		if size += len(mustMarshal(message)); size > maxWatchAnswer && i > 0 {
			seen.Messages, seen.Cursor = seen.Messages[:i], seen.Messages[i-1].Cursor
			break
		}
	}
	return watchAnswer{Seen: seen, TooMany: err != nil}
}
