package gateway

import (
	"context"
	"errors"
	"log/slog"
	"math/rand/v2"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"brickyard/core"
	"brickyard/gateway/trace"
	"brickyard/net/raknet"
	"brickyard/net/wire"
)

// connection is one peer on either port.
type connection struct {
	gateway *Gateway
	id      int64 // by which other nodes know it
	peer    *raknet.Conn
	service wire.Service
	log     *slog.Logger
	out     *outlet
	tap     *trace.Tap
	feed    *trace.Feed

	// listening ends when either side begins to hang up. What had arrived by then is still read.
	listening     context.Context
	stopListening context.CancelFunc
	// patience ends DrainDeadline later, and with it all waiting on behalf of this connection.
	patience     context.Context
	losePatience context.CancelFunc
	// unhurried ends with listening, or when the server stops. caughtUp is closed once all that had arrived by then is handled.
	unhurried context.Context
	hurry     context.CancelFunc
	caughtUp  chan struct{}
	// finished is closed once this connection and the account's earlier ones can change nothing more.
	finished chan struct{}

	// departing is set once the client's next node is being found.
	departing atomic.Bool
	// handling is held while the gateway answers a message. Whoever holds it may read stage, ticket and visit.
	handling sync.Mutex

	// The rest belongs to the goroutine that runs serve, which changes none of what finish reads once that has begun.
	stage       stage
	deadline    *time.Timer
	throttle    throttle
	ticket      ticket
	predecessor <-chan struct{}
	visit       visit // where it is loading or playing
	stay        *stay
	session     *core.Session
	latest      *core.Session // stays set after it has ended
}

func newConnection(g *Gateway, peer *raknet.Conn, service wire.Service) *connection {
	c := &connection{
		gateway: g, id: rand.Int64(), peer: peer, service: service, stage: greeting,
		log:      g.opts.Log.With("from", peer.RemoteAddr().String()),
		feed:     g.watches.Feed(),
		finished: make(chan struct{}),
		caughtUp: make(chan struct{}),
		throttle: newThrottle(&g.opts),
	}
	c.patience, c.losePatience = context.WithCancel(g.ctx)
	c.listening, c.stopListening = context.WithCancel(c.patience)
	c.unhurried, c.hurry = context.WithCancel(c.listening)
	if service == wire.ServiceAuth {
		c.tap = g.opts.Trace.Tap("auth")
	} else {
		c.tap = g.opts.Trace.Tap("world")
	}
	c.out = &outlet{
		peer: peer, tap: c.tap, feed: c.feed, log: c.log, maxQueued: g.opts.MaxQueued, hangUpDeadline: g.opts.HangUpDeadline,
	}
	peer.SetMaxMessage(strangerMaxMessage)
	c.deadline = time.AfterFunc(g.opts.LoginDeadline, func() {
		c.log.Debug("closed a connection that has no session", "limit", g.opts.LoginDeadline)
		c.hangUp()
	})
	return c
}

func (c *connection) serve() {
	defer c.losePatience()
	ok := c.read(c.unhurried, c.receive)
	close(c.caughtUp)
	ok = ok && c.read(c.listening, c.receive)
	c.beginLeaving()
	c.gateway.running.Go(c.finish) // which a slow store can hold up for longer than patience lasts
	if c.latest != nil {
		if ok {
			c.read(c.patience, c.receiveLate)
		}
		c.gateway.unsettled.Add(-1)
	}
	<-c.finished
}

// read handles packets until there is none and ctx or the connection has ended. After false, no more may be read.
func (c *connection) read(ctx context.Context, handle func(packet []byte) error) (ok bool) {
	defer func() {
		if cause := recover(); cause != nil {
			c.log.Error("a connection failed, and is closed", "panic", cause, "stack", string(debug.Stack()))
			c.disconnect(wire.DisconnectUnknown)
		}
	}()
	for {
		packet, err := c.peer.Receive(ctx)
		if err != nil {
			return true
		}
		if c.pace(c.throttle.messages, "messages a second") != nil || handle(packet) != nil {
			if c.session != nil && c.gateway.ctx.Err() == nil {
				c.log.Warn("a closed connection's last messages did not reach its zone in time",
					"player", c.visit.character.Name, "limit", c.gateway.opts.DrainDeadline)
			}
			return false
		}
	}
}

// receiveLate is for what crossed a disconnect on its way. The session that is ending makes rescue copies of the builds.
func (c *connection) receiveLate(packet []byte) error {
	c.tap.Packet(wire.FromClient, packet)
	if message, err := wire.Decode(wire.FromClient, packet); err == nil && core.CarriesBuild(message) {
		return c.deliver(message, len(packet))
	}
	return nil
}

// receive fails only when patience has ended.
func (c *connection) receive(packet []byte) error {
	c.tap.Packet(wire.FromClient, packet)
	c.feed.Packet(wire.FromClient, packet)
	message, err := wire.Decode(wire.FromClient, packet)
	if err == nil {
		return c.dispatch(message, len(packet))
	}
	if _, unknown := errors.AsType[*wire.UnknownError](err); unknown {
		c.log.Debug("ignored a packet", "why", err)
	} else {
		c.complain("dropped a malformed packet", "bytes", len(packet), "error", err)
	}
	return nil
}

// watch bounds the time that serve has once the connection is ending, and returns when both are over.
func (c *connection) watch() {
	select {
	case <-c.peer.Done():
		c.stopListening()
	case <-c.listening.Done():
	}
	drain := time.AfterFunc(c.gateway.opts.DrainDeadline, c.losePatience)
	defer drain.Stop()
	<-c.patience.Done()
	_ = await(c.gateway.ctx, c.peer.Done())
	c.tap.Closed(c.peer.Err())
}

func (c *connection) finish() {
	g := c.gateway
	c.deadline.Stop()
	if c.session != nil {
		_ = await(g.ctx, c.session.Gone())
	}
	if c.predecessor != nil {
		_ = await(g.ctx, c.predecessor)
	}
	g.logins.release(c.ticket, c, time.Now())
	close(c.finished)
}

// send is for the gateway's own messages, whose fields it has checked.
func (c *connection) send(message wire.Message) { c.out.send(core.Packet{Data: mustEncode(message)}) }

func mustEncode(message wire.Message) []byte {
	data, err := wire.Encode(message)
	if err != nil {
		panic(err)
	}
	return data
}

// disconnect tells the client why, after all that was sent before. The first reason counts.
func (c *connection) disconnect(reason wire.DisconnectReason) {
	c.out.disconnect(reason)
	c.stopListening()
}

// hangUp closes the connection without giving a reason.
func (c *connection) hangUp() {
	c.out.cutShort()
	c.stopListening()
}

func (c *connection) isEnding() bool {
	return c.listening.Err() != nil || !c.out.isOpen() || c.departing.Load()
}

// complain logs something that a client can cause as often as it likes.
func (c *connection) complain(message string, args ...any) {
	c.gateway.complaints.warn(c.log, message, args...)
}

// storeContext outlives the connection, so that hanging up does not leave a change's outcome unknown.
func (g *Gateway) storeContext() (context.Context, context.CancelFunc) {
	return context.WithTimeout(g.ctx, storeTimeout)
}
