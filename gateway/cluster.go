package gateway

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"brickyard/core"
)

// The subjects of the letters between gateways.
const (
	subjectOust    = "gateway.oust"
	subjectWhisper = "gateway.whisper"
	subjectDeleted = "gateway.deleted"
	subjectShows   = "gateway.shows"
	subjectWatch   = "gateway.watch"
)

const (
	// askLimit is how long a player is kept waiting for another node.
	askLimit = 3 * time.Second
	// attemptLimit ends one try of what is persisted in, since a connection to the database may hang.
	attemptLimit = 15 * time.Second

	firstPause, longestPause = 50 * time.Millisecond, time.Second
)

func (g *Gateway) listen() {
	answer(g, subjectOust, g.oustForOther)
	answer(g, subjectWhisper, g.whisperHere)
	answer(g, subjectDeleted, g.dismissDeleted)
	answer(g, subjectShows, g.showsForOther)
	answer(g, subjectWatch, g.watchForOther)
}

func answer[Q, A any](g *Gateway, subject string, handle func(context.Context, Q) A) {
	g.opts.Cluster.Listen(subject, func(ctx context.Context, body []byte) ([]byte, error) {
		var question Q
		if err := json.Unmarshal(body, &question); err != nil {
			return nil, err
		}
		return json.Marshal(handle(ctx, question))
	})
}

func ask[A any](ctx context.Context, g *Gateway, node int64, subject string, question any) (answer A, _ error) {
	ctx, cancel := context.WithTimeout(ctx, askLimit)
	defer cancel()
	body, err := g.opts.Cluster.Ask(ctx, node, subject, mustMarshal(question))
	if err == nil {
		err = json.Unmarshal(body, &answer)
	}
	return answer, err
}

func mustMarshal(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}

// otherNodes is whom to write to, and is empty for a server that has no cluster.
func (g *Gateway) otherNodes() []core.Node {
	if g.opts.Cluster == nil {
		return nil
	}
	return g.opts.Cluster.Elsewhere().Nodes
}

func (g *Gateway) isOther(node int64) bool { return node != 0 && node != g.opts.Cluster.Self().ID }

// persist repeats a step through an outage of the shared database, until it succeeds or gives core.ErrNotFound,
// the connection ends, or TravelDeadline has passed. Without a cluster there is one try.
func (c *connection) persist(step func(context.Context) error) error {
	g := c.gateway
	if g.opts.Cluster == nil {
		ctx, cancel := g.storeContext()
		defer cancel()
		return step(ctx)
	}
	ctx, cancel := context.WithTimeout(c.listening, g.opts.TravelDeadline)
	defer cancel()
	for pause := firstPause; ; pause = min(2*pause, longestPause) {
		attempt, cancel := context.WithTimeout(ctx, attemptLimit)
		err := step(attempt)
		cancel()
		if err == nil || errors.Is(err, core.ErrNotFound) || sleep(ctx, pause) != nil {
			return err
		}
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
