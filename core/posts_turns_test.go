package core_test

import (
	"context"
	"log/slog"
	"testing"
	"time"

	"brickyard/bindings/sim"
	"brickyard/core"
	"brickyard/net/wire"
)

const slowPosts = 50

// slowWorld is one in which each Gift takes 100 ms, during which the rest of the server goes on.
type slowWorld struct {
	*game
	slog.Handler
	handled   int
	meanwhile func() // runs during the first
}

func newSlowWorld(t *testing.T) *slowWorld {
	t.Helper()
	w := &slowWorld{game: &game{t: t}, Handler: slog.DiscardHandler, meanwhile: func() {}}
	var err error
	w.World, err = sim.NewWorld(sim.Options{
		Scripts: scripts(t, postsGifts+`on.Gift(function() print "slow work" end)`),
		Log:     slog.New(w),
	})
	must(t, err)
	return w
}

func (*slowWorld) Enabled(context.Context, slog.Level) bool { return true }
func (w *slowWorld) WithAttrs([]slog.Attr) slog.Handler     { return w }

func (w *slowWorld) Handle(_ context.Context, entry slog.Record) error {
	if entry.Message == "slow work" {
		if w.handled++; w.handled == 1 {
			w.meanwhile()
		}
		w.Advance(100 * time.Millisecond)
	}
	return nil
}

func (w *slowWorld) flood(from *sim.Player, to wire.ObjectID) {
	begin(from, func(tx *core.Tx, p *core.Player) (err error) {
		for i := 0; i < slowPosts && err == nil; i++ {
			err = gift(to)(tx, p)
		}
		return err
	})
	w.Settle()
}

func TestSlowPostsLetPlayersAct(t *testing.T) {
	w := newSlowWorld(t)
	ann := w.join("Ann")
	var waitedFor int
	w.meanwhile = func() {
		begin(ann, func(*core.Tx, *core.Player) error { waitedFor = w.handled; return nil })
	}
	w.flood(ann, ann.ID)
	equal(t, "posts before her action, and in all", []int{waitedFor, w.handled}, []int{1, slowPosts})
	equal(t, "waiting", w.waitingPosts(ann.ID), 0)
}

func TestSlowPostsAreAllHandledBeforeACharacterEnters(t *testing.T) {
	w := newSlowWorld(t)
	ann, bob := w.join("Ann"), w.add("Bob")
	w.flood(ann, bob.ID)
	var waitedFor int
	w.meanwhile = func() {
		begin(ann, func(*core.Tx, *core.Player) error { waitedFor = w.handled; return nil })
	}
	bob.Connect(ann.Home())
	equal(t, "posts handled in one go", waitedFor, slowPosts)
}

func TestSlowPostsDoNotDelayAShutdown(t *testing.T) {
	for _, target := range []string{"world", "property", "arriving character"} {
		w := newSlowWorld(t)
		ann, bob := w.join("Ann"), w.add("Bob")
		id := map[string]wire.ObjectID{"world": core.WorldID, "property": w.propertyOf(ann).ID, "arriving character": bob.ID}[target]
		w.meanwhile = func() { w.Stop() }
		if w.flood(ann, id); id == bob.ID {
			bob.Connect(ann.Home())
		}
		equal(t, target+": stopped", w.Stop(), true)
		equal(t, target+": few were handled", w.handled < 10, true)
		equal(t, target+": the rest wait", w.waitingPosts(id), slowPosts-w.handled)
	}
}
