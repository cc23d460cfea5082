package gateway

import (
	"bytes"
	"testing"
	"time"

	"brickyard/core"
	"brickyard/net/raknet"
	"brickyard/net/wire"
)

// zoneSide gives a playing client, and the core.Client that its zone holds.
func zoneSide(s *server) (*peer, *stay) {
	p := s.play("Ann")
	p.sync()
	return p, s.online.find("Ann")
}

func line(text string) []byte { return mustEncode(&wire.ChatMessage{Text: text}) }

// block makes all that is sent wait in the queue until the function that it gives is called.
func block(t *testing.T, client core.Client) (unblock func()) {
	blocked := make(chan struct{})
	client.Send(core.Packet{Stream: func(func([]byte) bool) {
		select {
		case <-blocked:
		case <-t.Context().Done():
		}
	}})
	return func() { close(blocked) }
}

func TestWaitingPacketsKeepTheirOrderUnlessSuperseded(t *testing.T) {
	p, client := zoneSide(start(t, Options{}))
	unblock := block(t, client)
	client.Send(core.Packet{Data: line("stale"), Supersedes: 7})
	client.Send(core.Packet{Data: line("a"), Supersedes: 8})
	client.Send(core.Packet{Stream: func(send func([]byte) bool) { _ = send(line("b")) && send(line("c")) }})
	client.Send(core.Packet{Data: line("d"), Supersedes: 7})
	client.Send(core.Packet{Data: line("e")})
	client.Transfer(core.ZoneKey{Map: blockYard, Clone: 1})
	client.Send(core.Packet{Data: line("too late")})
	client.Disconnect(wire.DisconnectKicked)
	client.Disconnect(wire.DisconnectShutdown)
	unblock()

	for _, want := range "abcde" {
		equal(t, next[*wire.ChatMessage](p).Text, string(want))
	}
	next[*wire.TransferToWorld](p)
	p.isToldToGo(wire.DisconnectKicked)
}

func TestBulkIsPacedByTheClientsAcks(t *testing.T) {
	const packets, size = 60, 32 << 10
	p, client := zoneSide(start(t, Options{}))
	out := client.connection.out
	bulk := func(i int) []byte { return append([]byte{0x53}, bytes.Repeat([]byte{byte(i)}, size-1)...) }
	checkBacklog := func() {
		if backlog := out.peer.Backlog(); backlog > window+2*size {
			t.Errorf("the transport holds %d bytes", backlog)
		}
	}
	for i := range packets {
		client.Send(core.Packet{Data: bulk(i)})
		checkBacklog()
	}
	client.Send(core.Packet{Stream: func(send func([]byte) bool) {
		for i := packets; i < 2*packets && send(bulk(i)); i++ {
			checkBacklog()
		}
	}})
	for i := range 2 * packets {
		equal(t, bytes.Equal(must(p.receiveBytes()), bulk(i)), true)
		checkBacklog()
	}
	eventually(t, "the queue's goroutine ends", func() bool {
		out.mu.Lock()
		defer out.mu.Unlock()
		return !out.draining && out.queued == 0
	})
}

func TestAStreamStopsWhenTheClientGoes(t *testing.T) {
	p, client := zoneSide(start(t, Options{}))
	stopped := make(chan struct{})
	client.Send(core.Packet{Stream: func(send func([]byte) bool) {
		defer close(stopped)
		for send(line("more")) {
			time.Sleep(time.Millisecond)
		}
	}})
	next[*wire.ChatMessage](p)
	_ = p.Close()
	select {
	case <-stopped:
	case <-time.After(testLimit):
		t.Fatal("it went on")
	}
}

func TestAClientThatFallsTooFarBehindIsDisconnected(t *testing.T) {
	s := start(t, Options{MaxQueued: 20 << 10})
	p, client := zoneSide(s)
	block(t, client)
	for range 1000 {
		client.Send(core.Packet{Data: line("replaced"), Supersedes: 7})
	}
	equal(t, client.connection.out.isOpen(), true)
	for range 1000 {
		client.Send(core.Packet{Data: line("kept")})
	}
	p.isToldToGo(wire.DisconnectUnknown)
	equal(t, s.log.count(`limit="bytes queued for one client" value=20480`), 1)
	s.seen.await(t, "Ann PlayerLeft")
}

func TestADisconnectDoesNotWaitForEverBehindTheQueue(t *testing.T) {
	p, client := zoneSide(start(t, Options{HangUpDeadline: 20 * time.Millisecond}))
	block(t, client)
	client.Disconnect(wire.DisconnectKicked)
	p.isToldToGo(wire.DisconnectKicked)
}

func TestAPacketThatCannotBeSentDisconnectsItsClient(t *testing.T) {
	for cause, packet := range map[string]core.Packet{
		"a bug in a stream": {Stream: func(func([]byte) bool) { panic("a bug in a stream") }},
		"cannot be sent":    {Data: bytes.Repeat([]byte{0x53}, raknet.MaxSend+1)},
	} {
		t.Run(cause, func(t *testing.T) {
			s := start(t, Options{})
			p, client := zoneSide(s)
			client.Send(packet)
			p.isToldToGo(wire.DisconnectUnknown)
			s.log.await(t, cause)
		})
	}
}
