package socket

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/google/go-cmp/cmp"

	"brickyard/bindings"
	"brickyard/client"
	"brickyard/core"
	"brickyard/db/memory"
	"brickyard/gateway"
	"brickyard/gateway/accounts"
	"brickyard/internal/frames"
	"brickyard/net/raknet"
	"brickyard/net/wire"
)

const password = "correct horse"

// rig is a real gateway and store behind the socket, with zones that answer when and what a test wants.
type rig struct {
	t      *testing.T
	ctx    context.Context
	server *Server
	store  *memory.Store
	zones  *zones
	web    *httptest.Server
	auth   string
}

var builtIn = sync.OnceValues(func() (*bindings.Set, error) { return bindings.Load(nil, bindings.Options{}) })

// newRig has the accounts ann and bob.
func newRig(t *testing.T, limits Limits) *rig {
	t.Parallel()
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	t.Cleanup(cancel)
	r := &rig{t: t, ctx: ctx, store: memory.New(), zones: &zones{watchers: map[*func()]core.ZoneKey{}}}
	hash := must(accounts.HashPasswordAt(password, accounts.MinCost))
	for _, name := range []string{"ann", "bob"} {
		must(r.store.CreateAccount(ctx, core.Account{Name: name, PasswordHash: hash}))
	}
	log := slog.New(slog.DiscardHandler)
	world := must(core.NewWorld(core.Options{Store: r.store, Rules: bindings.NewEngine(must(builtIn()))}))
	listen := func() *raknet.Listener { return must(raknet.Listen("127.0.0.1:0", gateway.TransportConfig(log))) }
	auth := listen()
	g := gateway.New(gateway.Options{World: world, Accounts: slowAccounts{r.store}, PasswordCost: accounts.MinCost, BanInterval: 10 * time.Millisecond}, auth, listen())
	r.auth = auth.Addr().String()
	r.server = New(Options{World: r.zones, Gateway: g, Directory: r.store, Log: log, Limits: limits})
	r.web = httptest.NewServer(r.server)
	t.Cleanup(func() {
		ended, end := context.WithCancel(context.Background())
		end()
		r.server.Close(ended)
		r.web.Close()
		check(t, errors.Join(world.Close(context.Background()), g.Close(context.Background())))
		equal(t, "sockets, accounts and watches left", []int{r.server.open, len(r.server.byAccount), r.zones.watching()}, []int{0, 0, 0})
	})
	return r
}

// slowAccounts lets a character list grow old on its way, as a database's does.
type slowAccounts struct{ core.Accounts }

func (a slowAccounts) Characters(ctx context.Context, account int64) ([]core.CharacterSummary, error) {
	defer time.Sleep(10 * time.Millisecond)
	return a.Accounts.Characters(ctx, account)
}

type errand struct {
	where   core.ZoneKey
	request wire.Message
	done    func(core.Reply)
}

type zones struct {
	mu       sync.Mutex
	handle   func(errand) // nil gives each request an empty answer
	asked    []errand
	watchers map[*func()]core.ZoneKey
}

func (z *zones) Attend(_ wire.ObjectID, where core.ZoneKey, request wire.Message, done func(core.Reply)) {
	z.mu.Lock()
	e, handle := errand{where, request, done}, z.handle
	z.asked = append(z.asked, e)
	z.mu.Unlock()
	if handle == nil {
		handle = errand.grant
	}
	handle(e)
}

func (e errand) grant() { e.done(core.Reply{Answer: wire.TypeOf(e.request).Answer().New()}) }

func (z *zones) answerBy(handle func(errand)) {
	z.mu.Lock()
	defer z.mu.Unlock()
	z.handle = handle
}

// hold has requests wait until the test answers them.
func (z *zones) hold() <-chan errand {
	held := make(chan errand, 16)
	z.answerBy(func(e errand) { held <- e })
	return held
}

func (z *zones) errands() []errand {
	z.mu.Lock()
	defer z.mu.Unlock()
	return z.asked
}

func (z *zones) WatchHouse(where core.ZoneKey, changed func()) func() {
	z.mu.Lock()
	defer z.mu.Unlock()
	z.watchers[&changed] = where
	return func() {
		z.mu.Lock()
		defer z.mu.Unlock()
		delete(z.watchers, &changed)
	}
}

func (z *zones) watching() int {
	z.mu.Lock()
	defer z.mu.Unlock()
	return len(z.watchers)
}

func (z *zones) change(onMap uint16) {
	z.mu.Lock()
	defer z.mu.Unlock()
	for changed, where := range z.watchers {
		if where.Map == onMap {
			(*changed)()
		}
	}
}

func (r *rig) open(login client.SocketLogin) (*client.Socket, error) {
	s, err := client.OpenSocket(r.ctx, r.web.URL, login)
	if err == nil {
		r.t.Cleanup(func() { _ = s.Close() })
	}
	return s, err
}

// as logs in as a character, on the account of the same name.
func (r *rig) as(name string) *client.Socket {
	r.t.Helper()
	s, err := r.open(client.SocketLogin{Account: name, Password: password, Character: name, Create: true})
	check(r.t, err)
	return s
}

func (r *rig) await(what string, holds func() bool) {
	r.t.Helper()
	for !holds() {
		if r.ctx.Err() != nil {
			r.t.Fatalf("never: %s", what)
		}
		time.Sleep(2 * time.Millisecond)
	}
}

// raw is a socket whose frames a test writes itself.
type raw struct {
	*rig
	ws *websocket.Conn
}

func (r *rig) dial(header http.Header) (raw, int) {
	r.t.Helper()
	ws, response, err := websocket.Dial(r.ctx, r.web.URL, &websocket.DialOptions{HTTPHeader: header})
	if response == nil {
		r.t.Fatal(err)
	}
	if err == nil {
		r.t.Cleanup(func() { _ = ws.CloseNow() })
	}
	return raw{r, ws}, response.StatusCode
}

func (r *rig) stranger() raw {
	r.t.Helper()
	c, status := r.dial(nil)
	equal(r.t, "status", status, http.StatusSwitchingProtocols)
	return c
}

const annsLogin = `{"id":0,"name":"Login","fields":{"account":"ann","password":"correct horse","character":"Ann","create":true}}`

func (r *rig) rawAnn() raw {
	r.t.Helper()
	c := r.stranger()
	c.write(annsLogin)
	c.expect("0", "LoggedIn")
	return c
}

func (c raw) write(texts ...string) {
	c.t.Helper()
	for _, text := range texts {
		check(c.t, c.ws.Write(c.ctx, websocket.MessageText, []byte(text)))
	}
}

func (c raw) read() string {
	c.t.Helper()
	_, data, err := c.ws.Read(c.ctx)
	check(c.t, err)
	return string(data)
}

func (c raw) expect(id, name string) (frame frames.Frame) {
	c.t.Helper()
	text := c.read()
	check(c.t, json.Unmarshal([]byte(text), &frame))
	if string(frame.ID) != id || frame.Name != name {
		c.t.Fatalf("got %.300s, want %s with id %q", text, name, id)
	}
	return frame
}

func (c raw) expectFault(id, name, code string) (fault frames.Fault) {
	c.t.Helper()
	check(c.t, json.Unmarshal(c.expect(id, name).Fields, &fault))
	equal(c.t, "code of "+fault.Text, fault.Code, code)
	return fault
}

func (c raw) expectGoodbye(code string, status websocket.StatusCode) {
	c.t.Helper()
	c.expectFault("", "Goodbye", code)
	_, _, err := c.ws.Read(c.ctx)
	equal(c.t, "close status", websocket.CloseStatus(err), status)
}

func wantCode(t *testing.T, err error, code string, words ...string) {
	t.Helper()
	fault, ok := errors.AsType[*client.SocketError](err)
	if !ok || fault.Code != code {
		t.Fatalf("got %v (%+v), want %s", err, fault, code)
	}
	contains(t, fault.Text, words...)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func contains(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("%q is not in %q", word, text)
		}
	}
}
