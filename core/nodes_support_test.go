package core_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"brickyard/bindings"
	"brickyard/core"
	"brickyard/db/memory"
	"brickyard/net/wire"
)

// fleet is Worlds on one store in memory, in a synctest bubble. It is their leases and their letters.
type fleet struct {
	t     *testing.T
	store *memory.Store
	nodes []*node

	mu         sync.Mutex
	zones      map[core.ZoneKey]*node
	properties map[core.ZoneKey]wire.ObjectID
	characters map[wire.ObjectID]core.HeldElsewhere
	editing    map[core.ZoneKey]bool
	told       []func() // delivers each letter from Tell again
}

// node implements [core.Cluster].
type node struct {
	*core.World
	fleet    *fleet
	self     core.Node
	engine   *bindings.Engine
	handlers map[string]func(context.Context, []byte) ([]byte, error)

	deaf        bool // letters do not reach it
	mute        bool // its answers are lost
	reaped      bool
	commitsFail bool
	releaseLag  time.Duration // of a character's lease
}

func withFleet(t *testing.T, count int, mod string, test func(f *fleet)) {
	set := scripts(t, mod)
	synctest.Test(t, func(t *testing.T) {
		f := &fleet{
			t: t, store: memory.New(), zones: map[core.ZoneKey]*node{}, properties: map[core.ZoneKey]wire.ObjectID{},
			characters: map[wire.ObjectID]core.HeldElsewhere{}, editing: map[core.ZoneKey]bool{},
		}
		defer func() {
			for _, n := range f.nodes {
				f.change(func() { n.commitsFail = false })
				<-n.Stop()
			}
			synctest.Wait()
			equal(t, "leases left of zones and characters", []int{len(f.zones), len(f.characters)}, []int{0, 0})
		}()
		for range count {
			f.start(set).WorldStateChanged("")
		}
		test(f)
	})
}

func (f *fleet) start(set *bindings.Set) *node {
	id := int64(len(f.nodes) + 1)
	n := &node{
		fleet: f, self: core.Node{ID: id, Name: fmt.Sprint("node ", id)}, engine: bindings.NewEngine(set),
		handlers: map[string]func(context.Context, []byte) ([]byte, error){},
	}
	var err error
	n.World, err = core.NewWorld(core.Options{
		Store: nodeStore{f.store, n}, Rules: n.engine, Cluster: n,
		OnFailure: func(action string, err error) { f.t.Errorf("%s failed: %v", action, err) },
	})
	must(f.t, err)
	f.change(func() { f.nodes = append(f.nodes, n) })
	synctest.Wait()
	return n
}

func (f *fleet) change(how func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	how()
}

func (f *fleet) pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (f *fleet) holderOf(key core.ZoneKey) (id int64) {
	f.change(func() {
		if n := f.zones[key]; n != nil {
			id = n.self.ID
		}
	})
	return id
}

func (f *fleet) add(name string) core.CharacterSummary {
	account, err := f.store.CreateAccount(f.t.Context(), core.Account{Name: name})
	must(f.t, err)
	who, err := f.nodes[0].CreateCharacter(f.t.Context(), account, name, wire.Looks{ShirtStyle: 1})
	must(f.t, err)
	return who
}

func (f *fleet) coins(who core.CharacterSummary) int64 { return f.store.Dump().Coins[who.ID] }

// reap takes all that a node holds, without its knowing.
func (f *fleet) reap(n *node) {
	f.change(func() {
		n.reaped = true
		for key, holder := range f.zones {
			if holder == n {
				f.release(key)
			}
		}
		for id, held := range f.characters {
			if held.Node == n.self {
				delete(f.characters, id)
			}
		}
	})
}

func (f *fleet) release(key core.ZoneKey) {
	delete(f.zones, key)
	delete(f.editing, key)
	if _, err := f.store.OpenZone(context.Background(), key, 0); err != nil { // which ends the epoch
		f.t.Error(err)
	}
}

type nodeStore struct {
	core.Store
	node *node
}

func (s nodeStore) OpenZone(ctx context.Context, key core.ZoneKey, id wire.ObjectID) (*core.StoredZone, error) {
	f := s.node.fleet
	f.mu.Lock()
	defer f.mu.Unlock()
	if s.node.reaped {
		return nil, core.ErrNoLease
	}
	if holder := f.zones[key]; holder != nil && holder != s.node {
		return nil, &core.HeldElsewhere{Node: holder.self, Where: key}
	}
	zone, err := s.Store.OpenZone(ctx, key, id)
	if err == nil {
		f.zones[key], f.properties[key] = s.node, zone.Property.ID
	}
	return zone, err
}

func (s nodeStore) Commit(ctx context.Context, batch []*core.Commit) (err error) {
	s.node.fleet.change(func() {
		if err = errDiskFull; !s.node.commitsFail {
			err = s.Store.Commit(ctx, batch)
		}
	})
	return err
}

func (n *node) Self() core.Node { return n.self }

func (n *node) Elsewhere() *core.Elsewhere {
	f := n.fleet
	others := &core.Elsewhere{Playing: map[wire.ObjectID]core.RemotePresence{}, Editing: map[wire.ObjectID]bool{}}
	f.change(func() {
		for _, other := range f.nodes {
			if other != n {
				others.Nodes = append(others.Nodes, other.self)
			}
		}
		for id, held := range f.characters {
			if held.Node != n.self && held.Playing {
				others.Playing[id] = core.RemotePresence{Presence: core.Presence{ID: id, Where: held.Where}, Node: held.Node.ID}
			}
		}
		for key, editing := range f.editing {
			if editing && f.zones[key] != n {
				others.Editing[f.properties[key]] = true
			}
		}
	})
	return others
}

func (n *node) NoteEditing(key core.ZoneKey, editing bool) {
	n.fleet.change(func() { n.fleet.editing[key] = editing })
}

func (n *node) Place(context.Context, core.ZoneKey) (core.Node, error) {
	return core.Node{}, errors.New("only the gateway places zones")
}

func (n *node) ReleaseZone(key core.ZoneKey, _ int64) {
	n.fleet.change(func() {
		if n.fleet.zones[key] == n {
			n.fleet.release(key)
		}
	})
}

func (n *node) HoldCharacter(_ context.Context, character wire.ObjectID, where core.ZoneKey, playing bool) error {
	f := n.fleet
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.zones[where] != n {
		return core.ErrNoLease
	}
	if held, isHeld := f.characters[character]; isHeld && held.Node != n.self {
		return &held
	}
	f.characters[character] = core.HeldElsewhere{Node: n.self, Where: where, Playing: playing}
	return nil
}

func (n *node) FindCharacter(_ context.Context, character wire.ObjectID) (found *core.HeldElsewhere, _ error) {
	n.fleet.change(func() {
		if held, isHeld := n.fleet.characters[character]; isHeld && held.Node != n.self {
			found = &held
		}
	})
	return found, nil
}

func (n *node) ReleaseCharacter(character wire.ObjectID) {
	release := func() {
		if n.fleet.characters[character].Node == n.self {
			delete(n.fleet.characters, character)
		}
	}
	n.fleet.change(func() {
		if n.releaseLag == 0 {
			release()
		} else {
			time.AfterFunc(n.releaseLag, func() { n.fleet.change(release) })
		}
	})
}

func (n *node) Listen(subject string, handle func(context.Context, []byte) ([]byte, error)) {
	n.handlers[subject] = handle
}

func (n *node) Tell(to int64, subject string, body []byte) {
	f := n.fleet
	f.change(func() {
		for _, other := range f.nodes {
			if other != n && !other.deaf && (to == 0 || to == other.self.ID) {
				deliver := func() { _, _ = other.handlers[subject](context.Background(), body) }
				f.told = append(f.told, deliver)
				go deliver()
			}
		}
	})
}

func (n *node) Ask(ctx context.Context, to int64, subject string, body []byte) ([]byte, error) {
	var other *node
	var deaf, mute bool
	n.fleet.change(func() {
		other = n.fleet.nodes[to-1]
		deaf, mute = other.deaf, other.mute
	})
	if deaf {
		return nil, core.ErrUndelivered
	}
	answer, err := other.handlers[subject](ctx, body)
	if mute {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	return answer, err
}

// gameClient is a client that notes how its stay ends, and what it is told.
type gameClient struct {
	session *core.Session

	mu     sync.Mutex
	ending string
	lines  []string
}

func (n *node) enter(who core.CharacterSummary, where core.ZoneKey) *gameClient {
	g := &gameClient{}
	g.session = n.Enter(who.ID, where, g)
	g.session.Deliver(core.NewRequest(&wire.PlayerLoaded{}))
	synctest.Wait()
	return g
}

// join brings a character onto their own property, and opens it to visitors.
func (n *node) join(who core.CharacterSummary) *gameClient {
	g := n.enter(who, who.Home())
	g.do(n.fleet.t, func(tx *core.Tx, _ *core.Player) error { return tx.SetPrivacy(core.Public) })
	return g
}

// do runs a transaction, and does not wait for it to be stored.
func (g *gameClient) do(t *testing.T, body func(*core.Tx, *core.Player) error) {
	t.Helper()
	err := errors.New("the player is not in a zone")
	g.session.Do("test", func(tx *core.Tx, p *core.Player) error {
		err = body(tx, p)
		return err
	}, func(error) {})
	synctest.Wait()
	must(t, err)
}

func (g *gameClient) Send(packet core.Packet) {
	g.mu.Lock()
	defer g.mu.Unlock()
	message, _ := wire.Decode(wire.FromServer, packet.Data)
	if line, ok := message.(*wire.ChatMessage); ok {
		g.lines = append(g.lines, line.Text)
	}
}

func (g *gameClient) Transfer(to core.ZoneKey)                { g.end(sentTo(to)) }
func (g *gameClient) Disconnect(reason wire.DisconnectReason) { g.end(kicked(reason)) }

func sentTo(to core.ZoneKey) string              { return "sent to " + to.String() }
func kicked(reason wire.DisconnectReason) string { return fmt.Sprint("disconnected for ", reason) }

func (g *gameClient) end(how string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.ending == "" {
		g.ending = how
	}
}

func (g *gameClient) ended() string {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.ending
}

func (g *gameClient) takeLines() (lines []string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	lines, g.lines = g.lines, nil
	return lines
}
