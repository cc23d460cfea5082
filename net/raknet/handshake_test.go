package raknet

import (
	"testing"
	"time"
)

const requestText = "\x04" + GamePassword

func carrying(messages ...message) *datagram { return &datagram{time: 77, messages: messages} }

func TestGateAnswersOfflineDatagrams(t *testing.T) {
	const ping = "time" + offlineMarker
	for _, c := range []struct {
		in                  string
		isConnected, isFull bool
		want                string
		err                 error
	}{
		{in: "\x09\x00", want: "\x0a\x00"},
		{in: "\x09\x00", isFull: true, want: "\x12\x00"},
		{in: "\x09\x00", isConnected: true, isFull: true, want: "\x10\x00"},
		{in: "\x01" + ping, isFull: true, want: "\x1a" + ping},
		{in: "\x02" + ping, want: "\x1a" + ping},
		{in: "\x02" + ping, isFull: true},
		{in: "\x1a" + ping},
		{in: "\x1b" + offlineMarker + "advertisement"},
		{in: "", err: errOffline},
		{in: "\x0a\x00", err: errOffline},
		{in: "\x01time", err: errOffline},
	} {
		got, err := newGate("", serverAddr).answerOffline([]byte(c.in), c.isConnected, c.isFull)
		wantError(t, err, c.err)
		if string(got) != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestGateAnswersEveryRequestWithItsAck(t *testing.T) {
	g := newGate(GamePassword, serverAddr)
	for range 2 {
		reply, _, ok := g.answer(0, clientAddr, carrying(reliable(0, requestText)), false)
		d := decode(reply)
		equal(t, "admitted", ok, false)
		equal(t, "ack and echo", d.acks[0] == ackRange{0, 0} && d.echo == 77, true)
		equal(t, "answer", string(d.messages[0].payload), "\x0e\xc0\x00\x02\x02\xd0\x07\x00\x00\xc0\x00\x02\x01\xe9\x03")
	}
	_, _, ok := g.answer(0, clientAddr, carrying(ordered(0, "S")), false)
	equal(t, "game data that overtakes the confirmation is admitted", ok, true)
}

func TestNothingGetsInWithoutThePassword(t *testing.T) {
	splitRequest := part(0, 0, 1, 1)
	splitRequest.payload = []byte(requestText)
	for name, first := range map[string]message{
		"game data": ordered(0, "S"), "wrong": reliable(0, "\x04guess"), "longer": reliable(0, requestText+"!"), "split": splitRequest,
	} {
		g := newGate(GamePassword, serverAddr)
		for _, m := range []message{first, ordered(1, "S"), part(2, 0, 2, 100)} {
			_, _, ok := g.answer(0, clientAddr, carrying(m), false)
			equal(t, name+" admitted", ok, false)
		}
		equal(t, name+" remembered", len(g.waiting), 0)
	}
}

func TestHalfOpenTableIsCappedAndExpires(t *testing.T) {
	g := newGate(GamePassword, serverAddr)
	const last = 2*maxHalfOpen - 1
	for i := range last + 1 {
		g.answer(0, stranger(i), carrying(reliable(0, requestText)), false)
	}
	equal(t, "entries", len(g.waiting), maxHalfOpen)
	admitted := func(now instant, i int) bool {
		_, _, ok := g.answer(now, stranger(i), carrying(ordered(0, "S")), false)
		return ok
	}
	equal(t, "the oldest", admitted(0, 0), false)
	equal(t, "the newest", admitted(0, last), true)
	equal(t, "a late one", admitted(handshakeLimit, last-1), false)
}

func TestGateAcksARepeatedGoodbye(t *testing.T) {
	reply, _, _ := newGate("", serverAddr).answer(0, clientAddr, carrying(ordered(9, "\x13")), false)
	equal(t, "ack", decode(reply).acks[0], ackRange{9, 9})
}

func newDialingRig(t *testing.T) *rig {
	s := newDialingSession(0, settings(Config{Password: GamePassword}), &budget{limit: 1 << 20}, clientAddr, serverAddr)
	equal(t, "first datagram", string(drain(t, s, 0)[0]), "\x09\x00")
	return &rig{t: t, session: s}
}

func TestClientThatLosesTheRaceForTheLastSlotIsTold(t *testing.T) {
	g, r := newGate(GamePassword, serverAddr), newDialingRig(t)
	r.dialer.receiveOffline(r.session, []byte{idOpenReply, 0})
	for _, isFull := range []bool{false, true} {
		reply, _, ok := g.answer(0, clientAddr, r.pass(0)[0], isFull)
		equal(t, "admitted", ok, false)
		r.receive(0, decode(reply))
	}
	wantError(t, r.err, ErrFull)
	equal(t, "was connected", wasConnected(r.session), false)
}

func TestDialerGoesOnWhenTheOpenReplyIsLost(t *testing.T) {
	r := newDialingRig(t)
	out := drain(t, r.session, knockEvery)
	equal(t, "second knock", string(out[0]), "\x09\x00")
	equal(t, "request", string(decode(out[1]).messages[0].payload), requestText)
}

func TestDialerHeedsRefusalsOnlyWhileOpening(t *testing.T) {
	for id, want := range map[byte]error{idFull: ErrFull, idAlreadyConnected: ErrAlreadyConnected, idBanned: ErrRefused, idFailed: ErrRefused} {
		opening, opened := newDialingRig(t), newDialingRig(t)
		opened.dialer.receiveOffline(opened.session, []byte{idOpenReply, 0})
		for _, r := range []*rig{opening, opened} {
			r.dialer.receiveOffline(r.session, []byte{id, 0})
		}
		wantError(t, opening.err, want)
		check(t, opened.err)
		opened.pass(handshakeLimit + time.Millisecond)
		wantError(t, opened.err, ErrNoAnswer)
	}
}

func TestDialerNamesASecuredServer(t *testing.T) {
	r := newDialingRig(t)
	r.feed(message{payload: []byte{idSecured, 1, 2}})
	wantError(t, r.err, ErrRefused, "secured")
}
