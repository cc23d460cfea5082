package socket

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"brickyard/gateway"
	"brickyard/internal/frames"
)

// connection is one socket.
type connection struct {
	server *Server
	ws     *websocket.Conn
	from   netip.Addr
	// session is nil unless a page with the console's cookie has opened the socket.
	session Session

	alive  context.Context // its end closes the connection at once
	hangUp context.CancelFunc
	ending chan frames.Fault // why no further request is begun

	waiting      chan []byte
	waitingBytes atomic.Int64
	loggedIn     atomic.Bool
	bySession    chan struct{} // closed by a login with the cookie
	silence      *time.Timer

	// These belong to the goroutine that handles requests.
	guest   *gateway.Guest
	watches watches
}

// accept takes the connection over, which also lifts the HTTP server's deadlines from it.
func accept(s *Server, from netip.Addr, w http.ResponseWriter, r *http.Request) (_ *connection, err error) {
	c := &connection{
		server: s, from: from, ending: make(chan frames.Fault, 1), waiting: make(chan []byte, s.limits.Waiting),
		watches: watches{world: s.opts.World, most: s.limits.Watched, nudged: make(chan struct{}, 1)},
		session: s.sessionOf(r), bySession: make(chan struct{}),
	}
	c.ws, err = websocket.Accept(w, r, &websocket.AcceptOptions{
		InsecureSkipVerify: true, // the site has made a stricter check
		OnPongReceived:     func(context.Context, []byte) { c.silence.Reset(s.limits.Silence) },
	})
	return c, err
}

func (c *connection) serve() {
	s := c.server
	c.alive, c.hangUp = context.WithCancel(s.alive)
	c.silence = time.AfterFunc(s.limits.Silence, c.hangUp)
	c.ws.SetReadLimit(hopelessFrame)
	var helpers sync.WaitGroup
	helpers.Go(c.read)
	helpers.Go(c.ping)
	if c.session != nil {
		helpers.Go(c.followSession)
	}
	defer func() {
		c.hangUp()
		_ = c.ws.CloseNow()
		helpers.Wait()
		c.silence.Stop()
	}()

	if why := c.work(); why != nil {
		c.send(nil, frames.Own(frames.NameGoodbye, *why))
		status := websocket.StatusPolicyViolation
		if why.Code == frames.Shutdown {
			status = websocket.StatusGoingAway
		}
		_ = c.ws.Close(status, why.Code)
	}
}

// work handles requests until the socket has to end. It gives the reason, or nil if the peer is gone.
func (c *connection) work() *frames.Fault {
	s := c.server
	defer c.logOut()
	late := time.AfterFunc(s.limits.Login, func() {
		if !c.loggedIn.Load() {
			c.end(frames.NotLoggedIn, fmt.Sprintf("A socket has %v to log in.", s.limits.Login))
		}
	})
	defer late.Stop()

	for handled := 0; c.alive.Err() == nil; {
		switch {
		case s.stopping.Err() != nil:
			c.end(frames.Shutdown, "The server is shutting down.")
		case c.guest == nil && handled == strangerFrames:
			c.end(frames.NotLoggedIn, fmt.Sprintf("A socket has %d frames to log in.", strangerFrames))
		}
		if len(c.ending) > 0 { // before any request that waits
			return new(<-c.ending)
		}
		select {
		case why := <-c.ending:
			return &why
		case <-s.stopping.Done():
		case <-c.alive.Done():
		case <-c.watches.nudged:
			for _, change := range c.watches.changes() {
				c.send(nil, c.frameOf(change))
			}
		case data := <-c.waiting:
			c.waitingBytes.Add(-int64(len(data)))
			c.send(c.handle(data))
			handled++
		}
	}
	return nil
}

// end has the socket say goodbye after the answer that is under way. The first reason counts.
func (c *connection) end(code, text string) {
	select {
	case c.ending <- frames.Fault{Code: code, Text: text}:
	default:
	}
}

func (c *connection) send(id json.RawMessage, frame frames.Frame) {
	ctx, cancel := context.WithTimeout(c.alive, c.server.limits.Write)
	defer cancel()
	frame.ID = id
	// A write may go out although its context has ended, and what comes after a cut-off is no true answer.
	if ctx.Err() != nil || c.ws.Write(ctx, websocket.MessageText, frame.Bytes()) != nil {
		c.hangUp()
	}
}

// read goes on while requests are handled, since pongs and the peer's goodbye arrive the same way.
func (c *connection) read() {
	defer c.hangUp()
	limits := c.server.limits
	pace := rate.NewLimiter(rate.Limit(limits.PerSecond), limits.Burst)
	for {
		_, frame, err := c.ws.Reader(c.alive)
		if err != nil {
			return
		}
		most := int64(strangerFrame)
		if c.loggedIn.Load() {
			most = planFrame
		}
		data, err := io.ReadAll(io.LimitReader(frame, most+1))
		size := int64(len(data))
		if size > most && err == nil {
			var skipped int64
			skipped, err = io.Copy(io.Discard, frame)
			size += skipped
		}
		if err != nil {
			return
		}
		c.silence.Reset(limits.Silence)
		if pace.WaitN(c.alive, min(1+int(size/smallFrame), limits.Burst)) != nil {
			return
		}

		switch {
		case size > most && most == strangerFrame:
			c.end(frames.TooLarge, fmt.Sprintf("Before login, a frame has %d bytes at most.", most))
		case size > most:
			c.send(findID(data), tooLarge(size, most))
		case !c.enqueue(data):
			c.send(findID(data), fault(frames.Busy, "", "Too many requests are waiting: the most is %d, of %d bytes together. This one was not begun.",
				limits.Waiting, maxWaiting))
		}
	}
}

func (c *connection) enqueue(data []byte) bool {
	if len(c.waiting) == cap(c.waiting) || c.waitingBytes.Load()+int64(len(data)) > maxWaiting {
		return false
	}
	c.waitingBytes.Add(int64(len(data)))
	c.waiting <- data
	return true
}

func (c *connection) ping() {
	every := c.server.limits.Silence / 3
	ticker := time.NewTicker(every)
	defer ticker.Stop()
	for {
		select {
		case <-c.alive.Done():
			return
		case <-ticker.C:
			ctx, cancel := context.WithTimeout(c.alive, every)
			_ = c.ws.Ping(ctx) // the silence timer is the judge
			cancel()
		}
	}
}
