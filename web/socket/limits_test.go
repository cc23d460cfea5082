package socket

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"brickyard/client"
	"brickyard/core"
	"brickyard/net/wire"
)

func TestRequestsWaitInOrderUpToALimit(t *testing.T) {
	r := newRig(t, Limits{Waiting: 2})
	c := r.rawAnn()
	held := r.zones.hold()
	c.write(`{"id":1,"name":"GetHouse"}`)
	first := <-held
	c.write(`{"id":2,"name":"GetDraft"}`, `{"id":3,"name":"GetStore"}`, `{"id":4,"name":"Deliver"}`)
	c.expectFault("4", "Error", "busy")
	r.zones.answerBy(nil)
	first.grant()
	c.expect("1", "House")
	c.expect("2", "PlanDraft")
	c.expect("3", "Store")
}

func TestWaitingRequestsAreLimitedInBytes(t *testing.T) {
	r := newRig(t, Limits{})
	c := r.rawAnn()
	held := r.zones.hold()
	c.write(`{"id":1,"name":"GetHouse"}`)
	<-held
	padding := strings.Repeat(" ", maxWaiting/3)
	c.write(`{"id":2}`+padding, `{"id":3}`+padding, `{"id":4}`+padding)
	c.expectFault("4", "Error", "busy")
}

func TestAFastSenderIsSlowedAndLosesNothing(t *testing.T) {
	r := newRig(t, Limits{PerSecond: 50, Burst: 1})
	began := time.Now()
	ann := r.as("Ann")
	for range 10 {
		must(ann.Request(r.ctx, &wire.GetHouse{}))
	}
	if took := time.Since(began); took < 10*time.Second/50 {
		t.Errorf("10 requests passed in %v", took)
	}
}

func TestAnAccountThatKeepsZonesBusyRestsOnAllItsSockets(t *testing.T) {
	const work = 100 * time.Millisecond
	r := newRig(t, Limits{Work: time.Millisecond})
	first := r.as("Ann")
	r.zones.answerBy(func(e errand) { time.AfterFunc(work, e.grant) })
	began := time.Now()
	must(first.Request(r.ctx, &wire.ListTemplates{}))
	check(t, first.Close())

	r.zones.answerBy(errand.grant)
	must(r.as("Ann").Request(r.ctx, &wire.GetHouse{}))
	if took := time.Since(began); took < 2*work-10*time.Millisecond {
		t.Errorf("%v after %v of work began, the next request was answered", took, work)
	}
}

func TestSocketsAreLimitedForAnAccountAndAnAddress(t *testing.T) {
	r := newRig(t, Limits{PerAccount: 1, PerAddress: 3})
	ann := r.as("Ann")
	second := r.stranger()
	second.write(annsLogin)
	second.expectFault("0", "Error", "too_many_sockets")
	r.as("Bob")
	_, err := r.open(client.SocketLogin{})
	contains(t, err.Error(), "429", "one address may have 3 sockets")

	check(t, ann.Close())
	r.await("a place is free", func() bool {
		_, err := r.open(client.SocketLogin{Account: "ann", Password: password})
		return err == nil
	})
}

func TestSocketsAreLimitedInAll(t *testing.T) {
	r := newRig(t, Limits{Sockets: 1})
	r.stranger()
	_, status := r.dial(nil)
	equal(t, "status", status, http.StatusServiceUnavailable)
}

func TestAPeerThatDoesNotReadIsDropped(t *testing.T) {
	r := newRig(t, Limits{Write: 300 * time.Millisecond})
	c := r.rawAnn()
	r.zones.answerBy(func(e errand) {
		e.done(core.Reply{Answer: &wire.House{}, Lines: []string{strings.Repeat("x", 1<<20)}})
	})
	for range 30 {
		c.write(`{"id":1,"name":"GetHouse"}`)
	}
	r.awaitNoSockets()
}

func TestASilentPeerIsDroppedAndAnIdleOneOutlastsEveryTimeout(t *testing.T) {
	r := newRig(t, Limits{Silence: httpTimeout, Login: httpTimeout})
	bob := r.as("Bob")
	r.rawAnn() // which reads no more, and so answers no ping
	r.await("only Bob is left", func() bool {
		r.server.mu.Lock()
		defer r.server.mu.Unlock()
		return r.server.open == 1
	})
	time.Sleep(httpTimeout / 4)
	must(bob.Request(r.ctx, &wire.GetHouse{}))
}

func TestShutdownComesAfterTheAnswerAndBeginsNothingMore(t *testing.T) {
	r := newRig(t, Limits{})
	c := r.rawAnn()
	held := r.zones.hold()
	c.write(`{"id":1,"name":"Deliver"}`, `{"id":2,"name":"Demolish"}`)
	underWay := <-held
	r.server.Stop()
	_, status := r.dial(nil)
	equal(t, "status of a new socket", status, http.StatusServiceUnavailable)
	underWay.grant()
	c.expect("1", "House")
	c.expectGoodbye("shutdown", websocket.StatusGoingAway)
	equal(t, "further requests begun", len(held), 0)
}

func TestARequestThatIsCutOffIsNotCalledRefused(t *testing.T) {
	r := newRig(t, Limits{})
	c := r.rawAnn()
	held := r.zones.hold()
	c.write(`{"id":1,"name":"Deliver"}`)
	<-held
	ended, end := context.WithCancel(r.ctx)
	end()
	r.server.Close(ended)
	if _, data, err := c.ws.Read(r.ctx); err == nil {
		t.Errorf("got %s", data)
	}
}

func TestAForeignPageCannotOpenASocket(t *testing.T) {
	r := newRig(t, Limits{})
	for origin, want := range map[string]int{r.web.URL: http.StatusSwitchingProtocols, "https://foreign.example": http.StatusForbidden} {
		_, status := r.dial(http.Header{"Origin": {origin}})
		equal(t, origin, status, want)
	}
}

func TestOrigins(t *testing.T) {
	s := New(Options{Hosts: []string{"0.0.0.0", "Game.example", ""}, Origins: []string{"https://Bricks.example:443/"}})
	for _, c := range []struct {
		host, origin string
		allowed      bool
	}{
		{"localhost:8080", "http://localhost:8080", true},
		{"192.0.2.1:8080", "http://192.0.2.1:8080", true},
		{"[::1]:8080", "http://[::1]:8080", true},
		{"game.example:8080", "http://game.example:8080", true},
		{"game.example", "https://game.example", true},
		{"127.0.0.1:8080", "https://bricks.example", true}, // a proxy that names its own target
		{"bricks.example", "http://bricks.example", false},
		{"rebound.example:8080", "http://rebound.example:8080", false},
		{"localhost:8080", "http://localhost:3000", false},
		{"192.0.2.1:8080", "http://192.0.2.2:8080", false},
		{"localhost:8080", "https://bricks.example.foreign.example", false},
		{"localhost:8080", "null", false},
		{"localhost:8080", "", false},
	} {
		request := httptest.NewRequest(http.MethodGet, "/", nil)
		request.Host, request.Header["Origin"] = c.host, []string{c.origin}
		equal(t, c.origin+" at "+c.host, s.allowsOrigin(request), c.allowed)
	}
	for _, text := range []string{"*", "bricks.example", "https://*.example", "https://bricks.example/console", "ftp://bricks.example"} {
		equal(t, text+" is refused", CheckOrigin(text) != nil, true)
	}
}

func TestOnlyANamedProxyIsBelieved(t *testing.T) {
	s := New(Options{Proxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}})
	for _, c := range []struct{ remote, forwarded, want string }{
		{"192.0.2.1:5", "192.0.2.2", "192.0.2.1"},
		{"127.0.0.1:5", "", "127.0.0.1"},
		{"127.0.0.1:5", "192.0.2.9, 192.0.2.2", "192.0.2.2"},
		{"127.0.0.1:5", "192.0.2.2, 127.0.0.1", "192.0.2.2"},
		{"127.0.0.1:5", "192.0.2.2, nonsense", "127.0.0.1"},
		{"127.0.0.1:5", "2001:db8::1:2", "2001:db8::"},
	} {
		request := httptest.NewRequest(http.MethodGet, "/", nil)
		request.RemoteAddr, request.Header["X-Forwarded-For"] = c.remote, []string{c.forwarded}
		equal(t, c.forwarded+" by "+c.remote, s.addressOf(request).String(), c.want)
	}
}
