package gateway

import (
	"context"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"brickyard/net/wire"
)

// Anybody can ask for a download, so what that costs the other nodes is bounded.
const (
	maxShowsAsked = 8 // at once
	maxShowsKept  = 4096
	shownKept     = 5 * time.Second
	hiddenKept    = time.Second
)

// showsLetter asks whether a player at an address can see a blueprint.
type showsLetter struct {
	Address   netip.Addr
	Blueprint wire.ObjectID
}

type showsAnswer struct {
	Present bool // somebody plays from that address
	Shows   bool
}

// audience remembers what the other nodes have answered. Under blueprint 0 it has the addresses that nobody plays from.
type audience struct {
	asking *semaphore.Weighted

	mu   sync.Mutex
	kept map[showsLetter]keptAnswer
}

type keptAnswer struct {
	shows bool
	until time.Time
}

func (a *audience) recall(question showsLetter) (shows, known bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, key := range []showsLetter{question, {Address: question.Address}} {
		if kept := a.kept[key]; time.Now().Before(kept.until) {
			return kept.shows, true
		}
	}
	return false, false
}

func (a *audience) keep(question showsLetter, shows bool, d time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.kept == nil || len(a.kept) >= maxShowsKept {
		a.kept = map[showsLetter]keptAnswer{}
	}
	a.kept[question] = keptAnswer{shows, time.Now().Add(d)}
}

func (g *Gateway) showsForOther(ctx context.Context, question showsLetter) showsAnswer {
	return showsAnswer{Present: len(g.online.at(question.Address)) > 0, Shows: g.showsHere(ctx, question.Address, question.Blueprint)}
}

func (g *Gateway) showsElsewhere(ctx context.Context, question showsLetter) bool {
	others := g.otherNodes()
	if len(others) == 0 || question.Blueprint == 0 {
		return false
	}
	if shows, known := g.audience.recall(question); known || g.audience.asking.Acquire(ctx, 1) != nil {
		return shows
	}
	defer g.audience.asking.Release(1)
	if shows, known := g.audience.recall(question); known {
		return shows
	}

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	answers := make(chan showsAnswer, len(others))
	for _, node := range others {
		go func() {
			answer, _ := ask[showsAnswer](ctx, g, node.ID, subjectShows, question) // a silent node shows nothing
			answers <- answer
		}()
	}
	hidden := showsLetter{Address: question.Address}
	for range others {
		switch answer := <-answers; {
		case answer.Shows:
			g.audience.keep(question, true, shownKept)
			return true
		case answer.Present:
			hidden = question
		}
	}
	if ctx.Err() == nil {
		g.audience.keep(hidden, false, hiddenKept)
	}
	return false
}
