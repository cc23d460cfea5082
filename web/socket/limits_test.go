package socket

import (
	"context"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"brickyard/client"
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
