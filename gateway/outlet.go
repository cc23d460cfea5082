package gateway

import (
	"container/list"
	"context"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"brickyard/core"
	"brickyard/gateway/trace"
	"brickyard/net/raknet"
	"brickyard/net/wire"
)

const (
	// window is how much the transport may hold for a client before packets wait here instead,
	// where a newer one can still replace them.
	window = 256 << 10
	// entryCost is charged on top of each waiting packet, so that the limit on bytes also bounds their number.
	entryCost = 128
)

// outlet sends to one client, in order, and never makes its caller wait. While the client keeps up,
// packets go straight to the transport. Otherwise they queue, and a goroutine feeds them in as acks come.
type outlet struct {
	peer           *raknet.Conn
	tap            *trace.Tap
	feed           *trace.Feed
	log            *slog.Logger
	maxQueued      int
	hangUpDeadline time.Duration

	mu         sync.Mutex
	queue      list.List // of entry
	queued     int
	latest     map[wire.ObjectID]*list.Element // by Packet.Supersedes
	draining   bool
	redirected bool   // was sent on to another world
	farewell   []byte // the DisconnectNotify, once there is a reason
	closed     bool
}

// entry is a packet, and what follows once the transport has it. then runs under the lock.
type entry struct {
	core.Packet
	then func()
}

func (e entry) cost() int { return len(e.Data) + entryCost }

func (o *outlet) accepts() bool { return !o.redirected && o.farewell == nil && !o.closed }

// isOpen is false once the client has been sent on or away.
func (o *outlet) isOpen() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.accepts()
}

func (o *outlet) wasRedirected() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.redirected
}

func (o *outlet) send(packet core.Packet) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.accepts() {
		o.push(entry{Packet: packet})
	}
}

// redirect sends a packet after which the client should hang up, and hangs up if it does not.
func (o *outlet) redirect(data []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.accepts() {
		o.redirected = true
		o.push(entry{core.Packet{Data: data}, o.startDeadline})
	}
}

func (o *outlet) disconnect(reason wire.DisconnectReason) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.farewell != nil || o.closed {
		return
	}
	o.setFarewell(reason)
	o.push(entry{then: o.closeAfterInput})
	o.startDeadline()
}

func (o *outlet) startDeadline() { time.AfterFunc(o.hangUpDeadline, o.cutShort) }

func (o *outlet) setFarewell(reason wire.DisconnectReason) {
	if o.farewell != nil {
		return
	}
	notice := &wire.DisconnectNotify{Reason: reason}
	if reason == wire.DisconnectWrongGameVersion {
		notice.ExpectedVersion = wire.NetworkVersion
	}
	o.farewell = mustEncode(notice)
}

// cutShort closes without waiting for the queue.
func (o *outlet) cutShort() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.close()
}

func (o *outlet) close() {
	o.stopSending()
	_ = o.peer.Close()
}

// closeAfterInput takes what the client sent before it heard the farewell, which may be a build.
func (o *outlet) closeAfterInput() {
	o.stopSending()
	go func() {
		if o.peer.WaitBacklog(context.Background(), 0) == nil { // the deadline closes the peer
			_ = o.peer.WaitWholeMessages(context.Background())
		}
		o.cutShort()
	}()
}

func (o *outlet) stopSending() {
	if o.closed {
		return
	}
	o.closed = true
	for o.queue.Len() > 0 {
		o.remove(o.queue.Front())
	}
	if o.farewell != nil {
		o.record(o.farewell)
		_ = o.peer.Send(o.farewell) // fails only if the client has gone
	}
}

func (o *outlet) fail() {
	o.setFarewell(wire.DisconnectUnknown)
	o.close()
}

func (o *outlet) push(e entry) {
	if !o.draining && e.Stream == nil && (e.Data == nil || o.peer.Backlog() <= window) {
		o.transmit(e)
		return
	}
	if stale := o.latest[e.Supersedes]; stale != nil {
		o.remove(stale)
	}
	if o.queued+e.cost() > o.maxQueued {
		o.log.Warn("disconnected a client that cannot keep up", "limit", "bytes queued for one client", "value", o.maxQueued)
		o.fail()
		return
	}
	o.queued += e.cost()
	element := o.queue.PushBack(e)
	if e.Supersedes != 0 {
		if o.latest == nil {
			o.latest = map[wire.ObjectID]*list.Element{}
		}
		o.latest[e.Supersedes] = element
	}
	if !o.draining {
		o.draining = true
		go o.drain()
	}
}

func (o *outlet) remove(element *list.Element) entry {
	e := o.queue.Remove(element).(entry)
	o.queued -= e.cost()
	delete(o.latest, e.Supersedes)
	return e
}

func (o *outlet) record(packet []byte) {
	o.tap.Packet(wire.FromServer, packet)
	o.feed.Packet(wire.FromServer, packet)
}

func (o *outlet) transmit(e entry) {
	if e.Data != nil {
		o.record(e.Data)
		if err := o.peer.Send(e.Data); err != nil {
			if o.peer.Err() == nil {
				o.log.Error("disconnected a client, because a packet for it cannot be sent", "bytes", len(e.Data), "error", err)
			}
			o.fail()
			return
		}
	}
	if e.then != nil {
		e.then()
	}
}

func (o *outlet) drain() {
	defer func() {
		if cause := recover(); cause != nil {
			o.log.Error("sending to a client failed, and it is disconnected", "panic", cause, "stack", string(debug.Stack()))
			o.mu.Lock()
			defer o.mu.Unlock()
			o.fail()
		}
	}()
	for more := true; more; {
		o.awaitRoom()
		var stream func(send func([]byte) bool)
		if stream, more = o.advance(); stream != nil {
			stream(o.sendStreamed)
		}
	}
}

func (o *outlet) awaitRoom() {
	if o.peer.WaitBacklog(context.Background(), window) != nil || o.peer.Err() != nil {
		o.cutShort()
	}
}

// advance sends the first waiting packet, or hands it back if it is a stream.
func (o *outlet) advance() (stream func(send func([]byte) bool), more bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.queue.Len() == 0 {
		o.draining = false
		return nil, false
	}
	e := o.remove(o.queue.Front())
	o.transmit(e)
	return e.Stream, true
}

// sendStreamed waits after sending, not before, so that a stream decides what comes next as late as it can.
func (o *outlet) sendStreamed(data []byte) bool {
	o.mu.Lock()
	if !o.closed {
		o.transmit(entry{Packet: core.Packet{Data: data}})
	}
	o.mu.Unlock()
	o.awaitRoom()
	return o.peer.Err() == nil
}
