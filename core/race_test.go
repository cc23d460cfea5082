package core_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"brickyard/core"
	"brickyard/db/memory"
	"brickyard/net/wire"
)

// payingRules pays a coin for each chat line, and another by post. Some lines also fail, or travel.
type payingRules struct{ zones []core.ZoneKey }

type payingScript struct {
	*payingRules
	tx *core.Tx
}

func (r *payingRules) Begin(tx *core.Tx) core.Script { return payingScript{r, tx} }
func (*payingRules) Timers() []core.Timer {
	return []core.Timer{{Name: "tick", Every: 5 * time.Millisecond}}
}
func (*payingRules) Listeners(core.EventName) []func(*core.Tx) core.Script { return nil }
func (*payingRules) HomeMap() uint16                                       { return 1150 }

func (payingScript) Raise(core.Event) error { return nil }
func (payingScript) Fire(string) error      { return nil }
func (payingScript) Finish() error          { return nil }
func (payingScript) Release()               {}

func (s payingScript) Deliver(_ core.Post, p *core.Player) error { return s.tx.AddCoins(p, 1, "post") }

func (s payingScript) Handle(p *core.Player, request *core.Request) error {
	line, ok := request.Message.(*wire.GeneralChat)
	if !ok {
		return nil
	}
	for _, step := range []func(*core.Tx, *core.Player) error{earn(1), gift(p.ID), placeBench} {
		if err := step(s.tx, p); err != nil {
			return err
		}
	}
	switch line.Source % 10 {
	case 0:
		panic("a bug")
	case 1:
		return s.tx.Transfer(p, s.zones[int(line.Source/10)%len(s.zones)])
	}
	return s.tx.Say(p, "hello")
}

// coinWatcher is a client that checks each balance it is told against the store.
type coinWatcher struct {
	t         *testing.T
	store     *memory.Store
	character wire.ObjectID
}

func (coinWatcher) Transfer(core.ZoneKey)            {}
func (coinWatcher) Disconnect(wire.DisconnectReason) {}

func (c coinWatcher) Send(packet core.Packet) {
	message, _ := wire.Decode(wire.FromServer, packet.Data)
	if told, ok := message.(*wire.SetCurrency); ok {
		stored, err := c.store.LoadCharacter(context.Background(), c.character)
		if err != nil || stored.Progress.Coins < told.Currency {
			c.t.Errorf("told of %d coins before they were stored (%v)", told.Currency, err)
		}
	}
}

// unsureStore now and then stores a batch and says that it failed, or rejects two in a row.
type unsureStore struct {
	core.Store
	calls atomic.Int64
}

func (s *unsureStore) Commit(ctx context.Context, batch []*core.Commit) error {
	call := s.calls.Add(1)
	if call%41 >= 39 {
		return core.ErrRejected
	}
	err := s.Store.Commit(ctx, batch)
	if err == nil && call%17 == 0 {
		return errDiskFull
	}
	return err
}

func TestManyPlayersOnRealGoroutines(t *testing.T) {
	const characters, loginsAtOnce, stays, lines = 12, 2, 12, 6
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	store, rules := memory.New(), &payingRules{}
	world, err := core.NewWorld(core.Options{Store: &unsureStore{Store: store}, Rules: rules})
	must(t, err)
	var ids []wire.ObjectID
	for i := range characters {
		account, err := store.CreateAccount(ctx, core.Account{Name: fmt.Sprintf("a%d", i)})
		must(t, err)
		character, err := world.CreateCharacter(ctx, account, fmt.Sprintf("c%d", i), wire.Looks{})
		must(t, err)
		if ids = append(ids, character.ID); i < 4 {
			rules.zones = append(rules.zones, character.Home())
		}
	}

	var owed, finishedStays atomic.Int64
	await := func(what string, c <-chan struct{}) {
		select {
		case <-c:
		case <-ctx.Done():
			t.Errorf("%s never came", what)
		}
	}
	stay := func(id wire.ObjectID, random *rand.Rand) {
		session := world.Enter(id, rules.zones[random.IntN(len(rules.zones))], coinWatcher{t, store, id})
		send := func(message wire.Message) <-chan struct{} {
			done := make(chan struct{})
			owed.Add(1)
			session.Deliver(&core.Request{Message: message, Done: func() { owed.Add(-1); close(done) }})
			return done
		}
		last := send(&wire.PlayerLoaded{})
		for range lines {
			send(&wire.PositionUpdate{Frame: wire.Frame{Rotation: wire.Identity}})
			last = send(&wire.GeneralChat{Source: uint16(random.Uint32())})
		}
		if random.IntN(4) > 0 {
			await("Done", last)
		}
		session.Leave()
		await("Gone", session.Gone())
	}
	var players sync.WaitGroup
	for i := range characters * loginsAtOnce {
		players.Go(func() {
			random := rand.New(rand.NewPCG(1, uint64(i)))
			for range stays {
				stay(ids[i%characters], random)
				switch finishedStays.Add(1) {
				case characters * stays:
					world.RulesChanged()
				case characters * loginsAtOnce * (stays - 1):
					world.Stop()
				}
			}
		})
	}
	players.Wait()
	must(t, world.Close(ctx))

	// Each line that was stored left a model, a coin, and a post or a second coin.
	dump, placed := store.Dump(), map[wire.ObjectID]int64{}
	for _, model := range dump.Models {
		placed[model.PlacedBy]++
	}
	equal(t, "something was built", len(dump.Models) > 0, true)
	for _, id := range ids {
		posts, err := store.Posts(ctx, id)
		must(t, err)
		paid := dump.Coins[id]
		for _, post := range posts {
			if post.Name == "Gift" {
				paid++
			}
		}
		equal(t, "coins and posts", paid, 2*placed[id])
	}
	equal(t, "requests without a Done", owed.Load(), 0)
}
