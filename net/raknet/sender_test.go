package raknet

import (
	"math"
	"testing"
	"time"
)

func TestSendRefusesWhatWouldHarmThePeer(t *testing.T) {
	r := newRig(t, Config{})
	for _, id := range []byte{0x0f, 0x18, idDisconnect} {
		wantError(t, r.send(0, []byte{id}, Reliable, 0), ErrInvalidMessage, "identifier")
	}
	wantError(t, r.send(0, []byte("S"), 5, 0), ErrInvalidMessage, "reliability 5")
	wantError(t, r.send(0, []byte("S"), Reliable, 32), ErrInvalidMessage, "channel 32")
	equal(t, "sent", len(r.pass(0)), 0)
	check(t, r.err)
}

func TestSmallMessagesShareADatagram(t *testing.T) {
	r := newRig(t, Config{})
	for range 10 {
		r.queue(60)
	}
	equal(t, "messages in the first datagram", len(r.pass(0)[0].messages), 10)
}

func TestWindowOpensOnAcksUpToItsCap(t *testing.T) {
	r := newRig(t, Config{})
	r.queue(1 << 20)
	var bursts []int
	for range 6 {
		bursts = append(bursts, len(r.pass(time.Millisecond)))
		r.ack(0, 1<<30)
	}
	equal(t, "bursts", [6]int(bursts), [6]int{17, 34, 65, 65, 65, 65})
}

func TestTinyDatagramsFillTheWindowToo(t *testing.T) {
	r, sent := newRig(t, Config{}), 0
	for range 1000 {
		r.queue(1)
		sent += len(r.pass(0))
	}
	equal(t, "datagrams", sent, initialWindow/datagramCost)
}

func TestLostMessageIsResentAsSoonAsLaterOnesAreAcked(t *testing.T) {
	r := newRig(t, Config{})
	r.queue(5 * partSize)
	r.pass(time.Millisecond)
	r.ack(1, 4)
	out := messagesOf(r.pass(0))
	equal(t, "resent", len(out), 1)
	equal(t, "number", out[0].number, 0)
	equal(t, "window", r.out.flight.congestion.window, initialWindow*7/10)
	equal(t, "backlog", r.out.backlog, partSize)
}

func TestNumbersNeverRunFarAheadOfAGap(t *testing.T) {
	r := newRig(t, Config{})
	for range 3 * maxSpan {
		r.queue(1)
	}
	highest := uint32(0)
	for range 100 {
		for _, m := range messagesOf(r.pass(time.Millisecond)) {
			highest = max(highest, m.number)
		}
		r.ack(1, 1<<30)
	}
	equal(t, "highest number", highest, maxSpan-1)

	for r.err == nil && r.now < time.Minute {
		r.pass(time.Second)
		r.ack(1, 1<<30)
	}
	wantError(t, r.err, ErrTimeout, "45s")
}

func TestAckOfEverythingSettlesOnlyWhatWasSent(t *testing.T) {
	r := newRig(t, Config{})
	r.out.flight.base = math.MaxUint32 - 3
	r.queue(100 * partSize)
	sent := len(r.pass(0))
	r.ack(0, math.MaxUint32)
	equal(t, "backlog", r.out.backlog, (100-sent)*partSize)
}

func TestEchoedTimeDoesNotSetTheResendTimer(t *testing.T) {
	for _, echo := range []uint32{0, 10, 1 << 31, math.MaxUint32} {
		r := newRig(t, Config{})
		r.queue(1)
		r.pass(10 * time.Millisecond)
		r.receive(r.now, &datagram{acks: []ackRange{{0, 0}}, echo: echo})
		equal(t, "timeout", r.out.flight.congestion.timeout(), 30*time.Millisecond+peerStall)
	}
}

func TestSilentPeerGetsFewResendsAndTimesOut(t *testing.T) {
	r := newRig(t, Config{})
	r.queue(1 << 20)
	r.pass(time.Second)
	for n := range uint32(8) { // other traffic is no sign of life
		r.feed(message{number: n, payload: []byte("S")})
		equal(t, "resends in a second", len(r.pass(time.Second)), 1)
	}
	r.pass(time.Second)
	wantError(t, r.err, ErrTimeout)
	equal(t, "phase", r.phase, gone)
}

func TestBacklogPastTheCapDropsThePeer(t *testing.T) {
	for size, fit := range map[int]int{1: 154, 5000: 1} {
		r := newRig(t, Config{MaxBacklog: 10_000})
		for range fit {
			r.queue(size)
		}
		wantError(t, r.send(0, gamePayload(size, 1), ReliableOrdered, 0), ErrBacklog, "10000 bytes")
		out := messagesOf(r.pass(0))
		equal(t, "only a goodbye is sent", len(out) == 1 && out[0].is(idDisconnect), true)
	}
}

func TestPingFloodQueuesLittle(t *testing.T) {
	r := newRig(t, Config{})
	for n := range uint32(1000) {
		r.feed(reliable(n, "\x00time"))
	}
	equal(t, "pongs", len(messagesOf(r.pass(0))), maxPongs)
}

func TestNothingIsSentAfterThePeerLeaves(t *testing.T) {
	r := newRig(t, Config{})
	r.queue(1 << 20)
	r.pass(0)
	r.ack(0, 5) // the window has room
	r.feed(ordered(0, "\x13"))
	out := r.pass(time.Minute)
	equal(t, "one bare ack", len(out) == 1 && len(out[0].messages) == 0 && len(out[0].acks) == 1, true)
	wantError(t, r.err, ErrPeerClosed)
}

func TestGoodbyeWaitsUntilAllIsAcked(t *testing.T) {
	r := newRig(t, Config{})
	r.queue(1000)
	r.close(0)
	for _, m := range messagesOf(r.pass(time.Second)) {
		equal(t, "number sent before the ack", m.number, 0)
	}
	r.ack(0, 0)
	goodbye := messagesOf(r.pass(goodbyeLimit))[0]
	equal(t, "an ordered goodbye", goodbye.is(idDisconnect) && goodbye.reliability == ReliableOrdered && goodbye.index == 1, true)
	equal(t, "phase, with the goodbye never acked", r.phase, gone)
}

func TestTrickleOfAcksCannotPutOffACloseForEver(t *testing.T) {
	r := newRig(t, Config{})
	r.queue(1 << 20)
	r.close(0)
	for r.now < drainLimit+goodbyeLimit+time.Second {
		equal(t, "still draining", r.phase == draining, r.now < drainLimit)
		r.pass(time.Second)
		r.ack(r.out.flight.base, r.out.flight.base)
	}
	equal(t, "phase", r.phase, gone)
}

func TestSteadyTrafficAllocatesNothingPerDatagram(t *testing.T) {
	a, b := newRig(t, Config{}), newRig(t, Config{})
	payload, buf := gamePayload(60, 1), make([]byte, maxDatagramOut)
	var d datagram
	const datagrams = 1000
	allocations := testing.AllocsPerRun(1, func() {
		for range datagrams {
			check(t, a.send(0, payload, ReliableOrdered, 0))
			check(t, d.parse(a.poll(0, buf)))
			b.receive(0, &d)
			payload = b.read()
			a, b = b, a
		}
	})
	if chunks := float64(datagrams*len(payload)/chunkSize + 2); allocations > chunks {
		t.Errorf("%v allocations, where the payloads fill %v chunks", allocations, chunks)
	}
}

func TestSilenceIsTakenForAStallUntilTheLinkHasLostSomething(t *testing.T) {
	r := newRig(t, Config{})
	post := func() uint32 {
		r.queue(60)
		return messagesOf(r.pass(0))[0].number
	}
	r.ack(0, post())
	post()
	equal(t, "resent during a stall", len(r.pass(peerStall-time.Millisecond)), 0)
	equal(t, "resent after it", len(r.pass(time.Millisecond)), 1)
	r.ack(0, 1)

	skipped, next := post(), post()
	r.ack(next, next)
	equal(t, "resent for a gap", messagesOf(r.pass(5 * time.Millisecond))[0].number, skipped)
	r.ack(skipped, skipped)
	post()
	equal(t, "resent on a lossy link", len(r.pass(peerAckDelay)), 1)
}
