package raknet

import (
	"bytes"
	"log/slog"
	"net"
	"net/netip"
	"strings"
	"testing"
	"time"
)

// eachCarrier tests a real socket as this system drives it, and as a plain link.
func eachCarrier(t *testing.T, test func(t *testing.T, e *endpoint, log *bytes.Buffer)) {
	for name, wrap := range map[string]func(*net.UDPConn) Link{
		"socket": func(s *net.UDPConn) Link { return s },
		"plain":  func(s *net.UDPConn) Link { return struct{ Link }{s} },
	} {
		t.Run(name, func(t *testing.T) {
			var log bytes.Buffer
			socket, _ := bareSocket()
			defer socket.Close()
			test(t, must(newEndpoint(wrap(socket), Config{Log: slog.New(slog.NewTextHandler(&log, nil))}, MaxSend, 4)), &log)
		})
	}
}

func TestCarrierReadsEveryDatagramWithItsSender(t *testing.T) {
	eachCarrier(t, func(t *testing.T, e *endpoint, _ *bytes.Buffer) {
		got := make(chan parcel, 100)
		var want []parcel
		post := func(sizes ...int) {
			for _, size := range sizes {
				socket, from := bareSocket()
				data := gamePayload(size+1, uint64(len(want)))[1:]
				must(socket.WriteToUDPAddrPort(data, e.local))
				check(t, socket.Close())
				want = append(want, parcel{from, data})
			}
		}
		expect := func() {
			for ; len(want) > 0; want = want[1:] {
				select {
				case p := <-got:
					equal(t, "sender", p.to, want[0].to)
					equal(t, "bytes", string(p.data), string(want[0].data))
				case <-time.After(10 * time.Second):
					t.Fatalf("%d datagrams were not read", len(want))
				}
			}
		}
		post(1, 0, 60, maxDatagramIn, maxDatagramIn+1, 2, 3, 4, 5) // two batches and one over
		go func() {
			defer close(got)
			e.read(func(from netip.AddrPort, b []byte) { got <- parcel{from, bytes.Clone(b)} })
		}()
		expect()
		post(6, 7)
		expect()
		check(t, e.shutdown())
		_, more := <-got
		equal(t, "read on after closing", more, false)
	})
}

func TestFailedSendCostsOnlyItsOwnDatagram(t *testing.T) {
	eachCarrier(t, func(t *testing.T, e *endpoint, log *bytes.Buffer) {
		peer, addr := bareSocket()
		defer peer.Close()
		noPort, notIPv4 := netip.AddrPortFrom(addr.Addr(), 0), netip.AddrPortFrom(netip.IPv6Loopback(), addr.Port())
		for i, to := range []netip.AddrPort{addr, noPort, addr, notIPv4, addr, addr} {
			e.post(append(e.outbox.nextBuffer(), byte(i)), to)
		}
		e.emptyOutbox()
		check(t, peer.SetReadDeadline(time.Now().Add(10*time.Second)))
		for _, want := range []byte{0, 2, 4, 5} {
			buf := make([]byte, 2)
			equal(t, "datagram", string(buf[:must(peer.Read(buf))]), string([]byte{want}))
		}
		equal(t, "logged", strings.Count(log.String(), "could not send"), 2)
	})
}

func TestEchoAllocatesNothingPerDatagram(t *testing.T) {
	ctx, payload := bounded(t), gamePayload(60, 1)
	client, server := connectUDP(t, listenUDP(t, Config{}), Config{})
	go echo(ctx, server)
	equal(t, "allocations", testing.AllocsPerRun(1000, func() {
		check(t, client.Send(payload))
		must(client.Receive(ctx))
	}), 0)
}
