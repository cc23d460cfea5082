package raknet

import (
	"bytes"
	"context"
	"log/slog"
	"net"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

type packet struct {
	from netip.AddrPort
	b    []byte
}

// memoryLink is a Link to the others that share its network.
type memoryLink struct {
	network *sync.Map
	addr    netip.AddrPort
	in      chan packet
	closed  chan struct{}
}

func (m *memoryLink) ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error) {
	select {
	case p := <-m.in:
		return copy(b, p.b), p.from, nil
	case <-m.closed:
		return 0, netip.AddrPort{}, net.ErrClosed
	}
}

func (m *memoryLink) WriteToUDPAddrPort(b []byte, to netip.AddrPort) (int, error) {
	if other, ok := m.network.Load(to); ok {
		select {
		case other.(*memoryLink).in <- packet{m.addr, bytes.Clone(b)}:
		default:
		}
	}
	return len(b), nil
}

func (m *memoryLink) LocalAddr() net.Addr { return net.UDPAddrFromAddrPort(m.addr) }
func (m *memoryLink) Close() error        { close(m.closed); return nil }

// town is a Listener on a network in memory, where time passes at no cost.
type town struct {
	*Listener
	t       *testing.T
	network sync.Map
	link    *memoryLink
}

func inTown(t *testing.T, cfg Config, test func(*testing.T, *town)) {
	synctest.Test(t, func(t *testing.T) {
		w := &town{t: t}
		w.link = w.attach(serverAddr, 4096)
		w.Listener = must(ListenOn(w.link, cfg))
		test(t, w)
		check(t, w.Close())
		time.Sleep(time.Minute) // for clients that were cut off to time out
	})
}

func (w *town) attach(addr netip.AddrPort, buffer int) *memoryLink {
	link := &memoryLink{network: &w.network, addr: addr, in: make(chan packet, buffer), closed: make(chan struct{})}
	w.network.Store(addr, link)
	return link
}

func (w *town) connect(i int) (client, server *Conn) {
	client = must(DialOn(w.t.Context(), w.attach(stranger(i), 128), serverAddr, Config{}))
	return client, must(w.Accept(w.t.Context()))
}

func (w *town) inject(from netip.AddrPort, b []byte) {
	w.link.in <- packet{from, b}
	synctest.Wait()
}

func converse(t *testing.T, from, to *Conn) {
	t.Helper()
	check(t, from.Send([]byte("hello")))
	equal(t, "received", string(must(to.Receive(bounded(t)))), "hello")
}

func TestMalformedDatagramsAreLoggedSparinglyAndHarmNobody(t *testing.T) {
	var log bytes.Buffer
	inTown(t, Config{Log: slog.New(slog.NewTextHandler(&log, nil))}, func(t *testing.T, w *town) {
		client, server := w.connect(0)
		goodThenBad := encode(0, nil, 0, ordered(0, "forged"), message{})
		for i := range 1000 {
			w.inject(stranger(i%2), [][]byte{goodThenBad, {}, {0xff, 1, 2}}[i%3])
		}
		equal(t, "lines", strings.Count(log.String(), "malformed"), logBurst)
		time.Sleep(time.Second)
		w.inject(clientAddr, nil)
		equal(t, "the rest are counted", strings.Contains(log.String(), "not_logged=990"), true)
		converse(t, client, server)
	})
}

func TestUnfinishedHandshakesTakeNoSlotAndDrawNoResends(t *testing.T) {
	inTown(t, Config{MaxConnections: 1}, func(t *testing.T, w *town) {
		bystander := w.attach(stranger(1), 100)
		for i := 1; i <= 100; i++ {
			w.inject(stranger(i), []byte{idOpen, 0})
			w.inject(stranger(i), []byte{idOpen, 0})
			w.inject(stranger(i), encode(0, nil, 0, reliable(0, "\x04")))
		}
		client, server := w.connect(0)
		converse(t, client, server)
		time.Sleep(time.Minute)
		equal(t, "answers to three datagrams", len(bystander.in), 3)
	})
}

func TestOpenRequestLeavesALiveConnectionAlone(t *testing.T) {
	inTown(t, Config{}, func(t *testing.T, w *town) {
		client, server := w.connect(0)
		converse(t, client, server)
		w.inject(clientAddr, []byte{idOpen, 0})
		converse(t, client, server)
		_, err := DialOn(t.Context(), w.attach(clientAddr, 8), serverAddr, Config{})
		wantError(t, err, ErrAlreadyConnected)
	})
}

func TestReturningAddressStartsAfresh(t *testing.T) {
	inTown(t, Config{MaxConnections: 1}, func(t *testing.T, w *town) {
		client, old := w.connect(0)
		converse(t, client, old)
		w.network.Delete(clientAddr) // the goodbye is never acked
		check(t, old.Close())
		synctest.Wait()
		client, server := w.connect(0)
		<-old.Done()
		converse(t, client, server)
		converse(t, server, client)
	})
}

func TestDialGivesUp(t *testing.T) {
	inTown(t, Config{}, func(t *testing.T, w *town) {
		start := time.Now()
		_, err := DialOn(t.Context(), w.attach(clientAddr, 8), stranger(1), Config{})
		wantError(t, err, ErrNoAnswer)
		equal(t, "waited", time.Since(start), openLimit)

		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		link := w.attach(clientAddr, 8)
		_, err = DialOn(ctx, link, stranger(1), Config{})
		wantError(t, err, context.DeadlineExceeded)
		<-link.closed
	})
}

func TestClientHearsOnlyItsServer(t *testing.T) {
	inTown(t, Config{}, func(t *testing.T, w *town) {
		client, server := w.connect(0)
		must(w.attach(stranger(1), 1).WriteToUDPAddrPort(encode(0, nil, 0, reliable(50, "\x13")), clientAddr))
		converse(t, server, client)
	})
}

func TestListenerCloseFlushesAndSaysGoodbyeInBoundedTime(t *testing.T) {
	inTown(t, Config{}, func(t *testing.T, w *town) {
		client, server := w.connect(0)
		_, vanished := w.connect(1)
		w.network.Delete(stranger(1))
		want := gamePayload(200_000, 1)
		check(t, server.Send(want))
		check(t, vanished.Send(want))

		start := time.Now()
		check(t, w.Close())
		equal(t, "took", time.Since(start), closeFlushLimit+closeGoodbyeLimit)
		<-vanished.Done()
		equal(t, "delivered", bytes.Equal(must(client.Receive(t.Context())), want), true)
		wantError(t, client.Err(), ErrPeerClosed)
		_, err := w.Accept(t.Context())
		wantError(t, err, ErrClosed)
	})
}

func TestSetMaxMessage(t *testing.T) {
	inTown(t, Config{MaxMessage: 1000}, func(t *testing.T, w *town) {
		for i, c := range []struct {
			set, size int
			limit     string
		}{{1000, 5000, "1000 bytes"}, {5000, 5000, ""}, {MaxSend, DefaultMaxMessage + partSize, "8388608 bytes"}} {
			client, server := w.connect(i)
			server.SetMaxMessage(c.set)
			check(t, client.Send(bytes.Repeat([]byte("S"), c.size)))
			_, err := server.Receive(t.Context())
			if c.limit == "" {
				check(t, err)
				continue
			}
			wantError(t, err, ErrTooLarge, c.limit)
			<-client.Done()
			wantError(t, client.Err(), ErrPeerClosed)
		}
	})
}

func TestWaitBacklogFollowsTheAcks(t *testing.T) {
	inTown(t, Config{}, func(t *testing.T, w *town) {
		_, server := w.connect(0)
		check(t, server.Send(gamePayload(200_000, 1)))
		check(t, server.WaitBacklog(t.Context(), 0))
		equal(t, "backlog", server.Backlog(), 0)

		w.network.Delete(clientAddr)
		check(t, server.Send(gamePayload(500, 1)))
		check(t, server.WaitBacklog(t.Context(), 500))
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		wantError(t, server.WaitBacklog(ctx, 499), context.DeadlineExceeded)
		wantError(t, server.WaitBacklog(t.Context(), 499), ErrTimeout)
		equal(t, "never confirmed", server.Backlog(), 500)
	})
}

func TestEveryWaitingReaderHearsOfTheEnd(t *testing.T) {
	inTown(t, Config{}, func(t *testing.T, w *town) {
		client, server := w.connect(0)
		errs := make(chan error)
		for range 3 {
			go func() { _, err := server.Receive(t.Context()); errs <- err }()
		}
		synctest.Wait()
		check(t, client.Close())
		for range 3 {
			wantError(t, <-errs, ErrPeerClosed)
		}
	})
}

type countingClock struct {
	systemClock
	wakes atomic.Int64
}

func (c *countingClock) AfterFunc(d time.Duration, f func()) Timer {
	return time.AfterFunc(d, func() { c.wakes.Add(1); f() })
}

func TestThousandsOfIdleConnectionsWakeOnlyToKeepAlive(t *testing.T) {
	const count = 2000
	clock := new(countingClock)
	inTown(t, Config{Clock: clock}, func(t *testing.T, w *town) {
		for i := range count {
			w.connect(i)
			time.Sleep(time.Millisecond)
		}
		time.Sleep(time.Second)
		clock.wakes.Store(0)
		time.Sleep(2 * keepAliveAfter)
		synctest.Wait()
		equal(t, "connections", len(w.conns), count)
		// One keep-alive can fall on each end of the wait.
		if wakes := clock.wakes.Load(); wakes == 0 || wakes > 3*count {
			t.Errorf("%d timers fired", wakes)
		}
	})
}

func TestAcksOfManyConnectionsLeaveTogetherAndInTime(t *testing.T) {
	inTown(t, Config{}, func(t *testing.T, w *town) {
		const count = 40
		var clients []*Conn
		for i := range count {
			client, _ := w.connect(i)
			clients = append(clients, client)
		}
		waits, ackedAt := make(chan time.Duration, count), make(chan time.Time, count)
		for _, client := range clients {
			time.Sleep(timerTick / 10)
			check(t, client.Send([]byte("hello")))
			go func(start time.Time) {
				must(0, client.WaitBacklog(t.Context(), 0))
				waits <- time.Since(start)
				ackedAt <- time.Now()
			}(time.Now())
		}
		moments := map[time.Time]bool{}
		for range count {
			if wait := <-waits; wait > 10*time.Millisecond {
				t.Errorf("an ack took %v", wait)
			}
			moments[<-ackedAt] = true
		}
		if len(moments) > count/10+1 {
			t.Errorf("%d acks left at %d different moments", count, len(moments))
		}
	})
}
