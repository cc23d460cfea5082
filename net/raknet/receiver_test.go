package raknet

import (
	"math"
	"strings"
	"testing"
	"time"
)

func TestEarlyMessageWaitsAndComesOnce(t *testing.T) {
	r := newRig(t, Config{})
	r.feed(ordered(1, "second"), ordered(1, "second"))
	equal(t, "before the gap is filled", r.text(), "")
	r.feed(ordered(0, "first"), ordered(1, "second"))
	equal(t, "after", r.text(), "first second")
}

func TestDuplicateIsAckedAgainAndDropped(t *testing.T) {
	r := newRig(t, Config{})
	for n := range uint32(1000) {
		r.offer(reliable(n, "S"))
	}
	r.text()
	equal(t, "acked", r.offer(reliable(0, "S")), true)
	equal(t, "delivered", r.text(), "")
}

func TestRepeatedPartOpensNoBuffer(t *testing.T) {
	for _, reliability := range []Reliability{Reliable, ReliableOrdered} {
		r := newRig(t, Config{})
		a, b := part(0, 0, 2, 1), part(0, 1, 2, 1)
		a.reliability, b.reliability = reliability, reliability
		r.feed(a, a, b, a)
		equal(t, "delivered", r.text(), "SS")
		equal(t, "open splits", len(r.in.splits.open), 0)
	}
}

func TestGapsAndJumpsInNumbersHoldNothingUp(t *testing.T) {
	r := newRig(t, Config{})
	r.feed(reliable(5, "gap"), reliable(1<<30, "far"), ordered(0, "old"), ordered(0, "old"))
	equal(t, "delivered", r.text(), "gap far old")
	equal(t, "an unordered one too old to tell is acked", r.offer(reliable(6, "unknown")), false)
	equal(t, "delivered", r.text(), "")
}

func TestBadPartsEndTheConnection(t *testing.T) {
	changed := func(change func(*message)) []message {
		m := part(0, 1, 3, 10)
		change(&m)
		return []message{part(0, 0, 3, 10), m}
	}
	for name, c := range map[string]struct {
		messages []message
		want     error
		mention  string
	}{
		"count 2^32-1":        {[]message{part(0, 0, math.MaxUint32, 1)}, ErrTooLarge, "8192 parts"},
		"one part too many":   {[]message{part(0, 0, 8193, 1)}, ErrTooLarge, "8388608 bytes"},
		"too large in all":    {[]message{part(0, 0, 8000, 1400)}, ErrTooLarge, "8388608 bytes"},
		"count 0":             {[]message{part(0, 0, 0, 1)}, ErrProtocol, "0 parts"},
		"part past the count": {[]message{part(0, 2, 2, 1)}, ErrProtocol, "part 2"},
		"count changes":       {changed(func(m *message) { m.parts++ }), ErrProtocol, "disagree"},
		"index changes":       {changed(func(m *message) { m.index++ }), ErrProtocol, "disagree"},
		"channel changes":     {changed(func(m *message) { m.channel++ }), ErrProtocol, "disagree"},
		"reliability changes": {changed(func(m *message) { m.reliability++ }), ErrProtocol, "disagree"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, Config{})
			r.feed(c.messages...)
			wantError(t, r.err, c.want, c.mention)
			equal(t, "held", r.in.unfinished(), 0)
			equal(t, "the peer is told", messagesOf(r.pass(0))[0].is(idDisconnect), true)
		})
	}
}

func TestMessageLimitIsExact(t *testing.T) {
	for extra, want := range []error{nil, ErrTooLarge} {
		whole, split := newRig(t, Config{MaxMessage: 100}), newRig(t, Config{MaxMessage: 100})
		whole.feed(ordered(0, strings.Repeat("S", 100+extra)))
		split.feed(part(0, 0, 2, 60), part(0, 1, 2, 40+extra))
		wantError(t, whole.err, want)
		wantError(t, split.err, want)
	}
}

func TestClaimedPartsTakeNoMemory(t *testing.T) {
	r := newRig(t, Config{})
	r.feed(part(0, 0, 8192, 1000))
	if size := cap(r.in.splits.open[0].joined); size > 2000 {
		t.Errorf("one part took %d bytes", size)
	}
}

func TestOpenSplitsAreCapped(t *testing.T) {
	r := newRig(t, Config{})
	for id := uint32(1); id <= 2*maxOpenSplits; id++ {
		equal(t, "acked", r.offer(part(id, 0, 2, 10)), id <= maxOpenSplits)
	}
	r.feed(part(0, 0, 2, 1), part(0, 1, 2, 1))
	equal(t, "the message they all wait for", r.text(), "SS")

	for id := range uint32(2 * channels) { // each claims to be that message
		m := part(1000+id, 0, 2, 1)
		m.index = 1
		r.feed(m)
	}
	wantError(t, r.err, ErrProtocol, "96 messages")
}

func TestUnfinishedBytesAreCappedAcrossChannels(t *testing.T) {
	r := newRig(t, Config{MaxMessage: 64_000})
	for channel := range uint32(channels) {
		for n := range uint32(63) {
			m := part(channel, n, 64, 1000)
			m.channel, m.index = uint8(channel), 0
			r.feed(m)
		}
	}
	wantError(t, r.err, ErrProtocol, "454144 bytes")
}

func TestEarlyMessagesAreCappedAndNeverAckedThenLost(t *testing.T) {
	for _, size := range []int{1, 1400} {
		r := newRig(t, Config{})
		payload, acked := strings.Repeat("S", size), 0
		for acked < 2*maxEarlyMessages && r.offer(ordered(uint32(acked+1), payload)) {
			acked++
		}
		if acked > maxEarlyMessages || acked*size > maxRoom {
			t.Fatalf("%d early messages of %d bytes were kept", acked, size)
		}
		other := ordered(1<<30, payload)
		other.channel = 31
		equal(t, "acked on another channel", r.offer(other), false)
		equal(t, "the missing one is acked", r.offer(ordered(0, payload)), true)
		equal(t, "delivered", r.in.inbox.queue.len, acked+1)
	}
}

func TestSharedBudgetHoldsBackOnlyLargeSenders(t *testing.T) {
	large, small := newRig(t, Config{MaxBuffered: 100_000}), newRig(t, Config{})
	shared := large.in.budget
	small.in.budget = shared
	for n := range uint32(200) {
		equal(t, "acked", large.offer(part(0, n, 1000, 1000)), n < 100)
	}
	equal(t, "a small message is acked", small.offer(ordered(0, "small")), true)
	equal(t, "delivered", small.text(), "small")
	large.end(ErrClosed)
	equal(t, "in use", shared.used.Load(), 0)
}

func TestUnfinishedMessagesAreNotKeptForEver(t *testing.T) {
	r := newRig(t, Config{})
	m := part(7, 0, 2, 10)
	m.reliability = Unreliable
	r.feed(m)
	r.passAcking(2 * stallLimit)
	check(t, r.err)
	equal(t, "open splits", len(r.in.splits.open), 0)

	r.feed(part(0, 0, 2, 10))
	r.passAcking(stallLimit - time.Second)
	check(t, r.err)
	r.passAcking(3 * sweepEvery)
	wantError(t, r.err, ErrTimeout, "unfinished")
}

func TestAcksEchoTheLatestTimeAndRideOnAReply(t *testing.T) {
	r := newRig(t, Config{})
	r.receive(0, &datagram{time: 1234, messages: []message{ordered(0, "S")}})
	equal(t, "sent at once", len(r.pass(0)), 0)
	equal(t, "echo", r.pass(ackDelay)[0].echo, 1234)

	r.feed(ordered(1, "S"))
	r.queue(10)
	out := r.pass(ackDelay)
	equal(t, "datagrams", len(out), 1)
	equal(t, "its acks, the last one repeated", out[0].acks[0], ackRange{0, 1})
}

func TestTransportMessagesStayInside(t *testing.T) {
	r := newRig(t, Config{})
	r.now = 0x0102 * time.Millisecond
	r.feed(reliable(0, "\x00time"), reliable(1, "\x00long ping"), reliable(2, "\x03time"), reliable(3, "\x18"), reliable(4, "\x17"))
	out := messagesOf(r.pass(0))
	equal(t, "answers", len(out), 1)
	equal(t, "pong", string(out[0].payload), "\x03time\x02\x01\x00\x00")
	equal(t, "delivered", r.text(), "")
	check(t, r.err)
}

func TestReaderOwnsItsPayloads(t *testing.T) {
	r := newRig(t, Config{})
	d := decode(encode(0, nil, 0, ordered(2, "three"), ordered(0, "one")))
	r.receive(0, d)
	clear(d.messages[0].payload)
	clear(d.messages[1].payload)
	r.feed(ordered(1, "two"))
	equal(t, "first", string(append(r.read(), "!!!"...)), "one!!!")
	equal(t, "the rest", r.text(), "two three")
}
