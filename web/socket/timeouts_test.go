package socket

import (
	"context"
	"io"
	"net"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"
)

// pipes is a listener whose connections are in memory, so that a fake clock moves on while they wait.
type pipes chan net.Conn

func (p pipes) Accept() (net.Conn, error) {
	if conn, open := <-p; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (p pipes) Close() error { close(p); return nil }
func (pipes) Addr() net.Addr { return &net.TCPAddr{} }

// onFakeClock gives a test a socket that is logged in, and the connection under it.
// The HTTP server's own timeouts are short, and no socket may feel them.
func onFakeClock(t *testing.T, limits Limits, test func(c raw, under net.Conn)) {
	outside := newRig(t, limits)
	outside.as("Ann")
	synctest.Test(t, func(t *testing.T) {
		r := &rig{t: t, ctx: t.Context(), server: New(outside.server.opts)}
		defer r.server.Close(r.ctx)
		near, far := net.Pipe()
		listener, web := make(pipes, 1), &http.Server{Handler: r.server, ReadTimeout: time.Second, WriteTimeout: time.Second}
		listener <- far
		go func() { _ = web.Serve(listener) }()
		defer web.Close()

		through := &http.Transport{DialContext: func(context.Context, string, string) (net.Conn, error) { return near, nil }}
		ws, _, err := websocket.Dial(r.ctx, "http://localhost", &websocket.DialOptions{HTTPClient: &http.Client{Transport: through}}) //nolint:bodyclose // Dial does
		check(t, err)
		defer func() { _ = ws.CloseNow() }()
		c := raw{r, ws}
		c.write(annsLogin)
		c.expect("0", "LoggedIn")
		test(c, near)
	})
}

func (r *rig) socketsAfter(wait time.Duration) int {
	time.Sleep(wait)
	synctest.Wait()
	r.server.mu.Lock()
	defer r.server.mu.Unlock()
	return r.server.open
}

func TestAPeerThatDoesNotReadIsDropped(t *testing.T) {
	onFakeClock(t, Limits{Silence: time.Hour}, func(c raw, _ net.Conn) {
		c.write(`{"id":1,"name":"GetHouse"}`)
		equal(c.t, "sockets after 29 and 31 seconds", []int{c.socketsAfter(29 * time.Second), c.socketsAfter(2 * time.Second)}, []int{1, 0})
	})
}

func TestAPeerThatAnswersNoPingIsDropped(t *testing.T) {
	onFakeClock(t, Limits{}, func(c raw, under net.Conn) {
		go func() { _, _ = io.Copy(io.Discard, under) }()
		equal(c.t, "sockets after 59 and 61 seconds", []int{c.socketsAfter(59 * time.Second), c.socketsAfter(2 * time.Second)}, []int{1, 0})
	})
}

func TestAnIdlePeerOutlastsEveryTimeout(t *testing.T) {
	onFakeClock(t, Limits{}, func(c raw, _ net.Conn) {
		asking := time.AfterFunc(10*time.Minute+time.Second, func() { c.write(`{"id":1,"name":"GetHouse"}`) })
		defer asking.Stop()
		c.expect("1", "House") // and answers pings meanwhile
	})
}
