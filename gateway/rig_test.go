package gateway

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"brickyard/core"
	"brickyard/db/memory"
	"brickyard/gateway/accounts"
	"brickyard/net/raknet"
	"brickyard/net/wire"
)

const (
	password  = "correct horse"
	blockYard = 1150
	testLimit = 20 * time.Second
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for limit := time.Now().Add(testLimit); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(limit) {
			t.Fatalf("never happened: %s", what)
		}
	}
}

// transcript collects a log, or what the rules saw.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *transcript) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *transcript) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

func (l *transcript) count(text string) int { return strings.Count(l.String(), text) }

func (l *transcript) await(t *testing.T, text string) {
	t.Helper()
	eventually(t, text, func() bool { return l.count(text) > 0 })
}

// rules relay chat, obey "/visit NAME" and "/earn", and note the rest.
type rules struct{ seen *transcript }

func (r rules) Begin(tx *core.Tx) core.Script { return script{tx, r.seen} }
func (r rules) Listeners(core.EventName) []func(*core.Tx) core.Script {
	return []func(*core.Tx) core.Script{r.Begin}
}
func (rules) Timers() []core.Timer { return nil }
func (rules) HomeMap() uint16      { return blockYard }

type script struct {
	tx   *core.Tx
	seen *transcript
}

func (s script) note(p *core.Player, what string) {
	_, _ = s.seen.Write([]byte(p.Name + " " + what + "\n"))
}

func (s script) Handle(p *core.Player, request *core.Request) error {
	s.note(p, wire.TypeOf(request.Message).Name)
	switch m := request.Message.(type) {
	case *wire.SetBBBAutosave:
		return s.tx.AddCoins(p, 1, "test")
	case *wire.GeneralChat:
		if m.Text == "/earn" {
			return s.tx.AddCoins(p, 1, "test")
		}
		if name, ok := strings.CutPrefix(m.Text, "/visit "); ok {
			host, _, err := s.tx.FindCharacter(name)
			return errors.Join(err, s.tx.Transfer(p, core.ZoneKey{Map: blockYard, Clone: host.Clone}))
		}
		return s.tx.Say(p, m.Text)
	}
	return nil
}

func (s script) Raise(event core.Event) error {
	s.note(event.Player, string(event.Name))
	return nil
}

func (script) Deliver(core.Post, *core.Player) error { return nil }
func (script) Fire(string) error                     { return nil }
func (script) Finish() error                         { return nil }
func (script) Release()                              {}

// store can be paused, and fails for two account names.
type store struct {
	*memory.Store
	paused   sync.RWMutex
	rescuing atomic.Bool
}

func (s *store) Commit(ctx context.Context, batch []*core.Commit) error {
	s.paused.RLock()
	defer s.paused.RUnlock()
	return s.Store.Commit(ctx, batch)
}

func (s *store) FindAccount(ctx context.Context, name string) (core.Account, error) {
	switch name {
	case "panics":
		panic("a bug in the store")
	case "fails":
		return core.Account{}, errors.New("the disk is gone")
	}
	return s.Store.FindAccount(ctx, name)
}

type server struct {
	*Gateway
	t           *testing.T
	store       *store
	world       *core.World
	log, seen   *transcript
	auth, games string
}

func start(t *testing.T, opts Options) *server {
	t.Parallel()
	return startOn(t, &store{Store: memory.New()}, opts)
}

func startOn(t *testing.T, game *store, opts Options) *server {
	s := &server{t: t, store: game, log: &transcript{}, seen: &transcript{}}
	log := slog.New(slog.NewTextHandler(s.log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	s.world = must(core.NewWorld(core.Options{Store: s.store, Rules: rules{s.seen}, Log: log}))
	auth, world := must(raknet.Listen("127.0.0.1:0", TransportConfig(log))), must(raknet.Listen("127.0.0.1:0", TransportConfig(log)))
	s.auth, s.games = auth.Addr().String(), world.Addr().String()
	opts.World, opts.Accounts, opts.Log, opts.PasswordCost = s.world, s.store, log, accounts.MinCost
	s.Gateway = New(opts, auth, world)
	t.Cleanup(func() {
		s.shutDown()
		if t.Failed() {
			t.Log(s.log)
		}
	})
	return s
}

func (s *server) shutDown() {
	ctx, cancel := context.WithTimeout(context.Background(), testLimit)
	defer cancel()
	s.StopAccepting()
	s.AwaitBuilds(ctx)
	if err := errors.Join(s.world.Close(ctx), s.Close(ctx)); err != nil {
		s.t.Error(err)
	}
}

// pauseStore holds commits back until the function that it gives is called.
func (s *server) pauseStore() (resume func()) {
	s.store.paused.Lock()
	resume = sync.OnceFunc(s.store.paused.Unlock)
	s.t.Cleanup(resume)
	return resume
}

func (s *server) addAccount(name string) {
	hash := must(accounts.HashPasswordAt(password, accounts.MinCost))
	must(s.store.CreateAccount(s.t.Context(), core.Account{Name: name, PasswordHash: hash}))
}

func (s *server) ban(name string) {
	account := must(s.store.FindAccount(s.t.Context(), name))
	if err := s.store.UpdateAccount(s.t.Context(), account.ID, core.AccountChange{Banned: new(true)}); err != nil {
		s.t.Fatal(err)
	}
}

// peer is a game client on one connection.
type peer struct {
	*raknet.Conn
	s         *server
	name, key string
	id        wire.ObjectID
}

func (s *server) dial(address string) *peer {
	conn := must(raknet.Dial(s.t.Context(), address, raknet.Config{Password: raknet.GamePassword}))
	s.t.Cleanup(func() { _ = conn.Close() })
	return &peer{Conn: conn, s: s}
}

func (s *server) greet(address string) *peer {
	s.t.Helper()
	p := s.dial(address)
	p.send(wire.New[wire.ClientHandshake]())
	next[*wire.ServerHandshake](p)
	return p
}

func (s *server) tryLogin(name, password string) *wire.LoginResponse {
	s.t.Helper()
	p := s.greet(s.auth)
	defer p.Close()
	p.send(&wire.LoginRequest{Username: name, Password: password})
	return next[*wire.LoginResponse](p)
}

func (s *server) validate(name, key string) *peer {
	s.t.Helper()
	p := s.greet(s.games)
	p.name, p.key = name, key
	p.send(&wire.Validation{Username: name, SessionKey: key})
	return p
}

func (s *server) logIn(name string) *peer {
	s.t.Helper()
	return s.validate(name, s.tryLogin(name, password).SessionKey)
}

// choose makes an account and a character of one name, and stops once the client is told to transfer.
func (s *server) choose(name string) *peer {
	s.t.Helper()
	s.addAccount(name)
	p := s.logIn(name)
	p.id = p.create(name)
	p.send(&wire.CharacterSelect{CharacterID: p.id})
	next[*wire.TransferToWorld](p)
	return p
}

func (s *server) play(name string) *peer {
	s.t.Helper()
	p := s.choose(name)
	_ = p.Close()
	p = p.reconnect()
	p.enter()
	return p
}

func (p *peer) reconnect() *peer {
	p.s.t.Helper()
	again := p.s.validate(p.name, p.key)
	again.id = p.id
	return again
}

func (p *peer) enter() wire.ZoneID {
	p.s.t.Helper()
	zone := next[*wire.LoadStaticZone](p).Zone
	p.send(&wire.LevelLoadComplete{Zone: zone})
	skipTo[*wire.PlayerReachedRespawnCheckpoint](p)
	p.send(&wire.PlayerLoaded{})
	skipTo[*wire.RestoreToPostLoadStats](p)
	next[*wire.Serialization](p)
	return zone
}

func (p *peer) create(name string) wire.ObjectID {
	p.s.t.Helper()
	p.send(&wire.CharacterCreateRequest{Name: name})
	equal(p.s.t, next[*wire.CharacterCreateResponse](p).Result, wire.CreateOK)
	list := next[*wire.CharacterListResponse](p).Characters
	return list[len(list)-1].ID
}

func (p *peer) list() *wire.CharacterListResponse {
	p.s.t.Helper()
	p.send(&wire.CharacterListRequest{})
	return next[*wire.CharacterListResponse](p)
}

func (p *peer) say(text string) { p.send(&wire.GeneralChat{Channel: wire.ChannelLocal, Text: text}) }

func (p *peer) send(messages ...wire.Message) {
	for _, m := range messages {
		p.sendBytes(must(wire.EncodeFrom(wire.FromClient, m)))
	}
}

func (p *peer) sendBytes(packet []byte) {
	if err := p.Send(packet); err != nil {
		p.s.t.Fatal(err)
	}
}

func (p *peer) receiveBytes() ([]byte, error) {
	ctx, cancel := context.WithTimeout(p.s.t.Context(), testLimit)
	defer cancel()
	return p.Receive(ctx)
}

func (p *peer) receive() wire.Message {
	p.s.t.Helper()
	packet, err := p.receiveBytes()
	if err != nil {
		p.s.t.Fatalf("no packet came: %v", err)
	}
	return must(wire.Decode(wire.FromServer, packet))
}

// sync returns once the gateway has read all that was sent before, and fails if that had an answer.
func (p *peer) sync() {
	p.s.t.Helper()
	p.send(&wire.FriendsListRequest{})
	next[*wire.FriendsListResponse](p)
}

func (p *peer) isHungUpOn() {
	p.s.t.Helper()
	if packet, err := p.receiveBytes(); !errors.Is(err, raknet.ErrPeerClosed) {
		p.s.t.Fatalf("got % x and %v, want the server to hang up", packet, err)
	}
}

func (p *peer) isToldToGo(reason wire.DisconnectReason) {
	p.s.t.Helper()
	equal(p.s.t, next[*wire.DisconnectNotify](p).Reason, reason)
	p.isHungUpOn()
}

func next[M wire.Message](p *peer) M {
	p.s.t.Helper()
	got := p.receive()
	m, ok := got.(M)
	if !ok {
		p.s.t.Fatalf("got %T %+v, want %T", got, got, m)
	}
	return m
}

func skipTo[M wire.Message](p *peer) M {
	p.s.t.Helper()
	for {
		if m, ok := p.receive().(M); ok {
			return m
		}
	}
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("got %+v, want %+v", got, want)
	}
}
