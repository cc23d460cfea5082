package raknet

import (
	"fmt"
	"net"
	"net/netip"
	"sync"
	"testing"
	"time"
)

// Each benchmark has both ends in this process, beside the same traffic on bare UDP.

func bareSocket(b *testing.B) (*net.UDPConn, netip.AddrPort) {
	socket := must(net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)}))
	growReadBuffer(socket)
	check(b, socket.SetDeadline(time.Now().Add(time.Minute)))
	b.Cleanup(func() { socket.Close() })
	return socket, plainIPv4(socket.LocalAddr().(*net.UDPAddr).AddrPort())
}

// bareServer answers every nth datagram with its first 60 bytes.
func bareServer(b *testing.B, nth int) netip.AddrPort {
	socket, addr := bareSocket(b)
	go func() {
		buf := make([]byte, maxDatagramIn)
		for i := 1; ; i++ {
			_, from, err := socket.ReadFromUDPAddrPort(buf)
			if err != nil {
				return
			}
			if i%nth == 0 {
				must(socket.WriteToUDPAddrPort(buf[:60], from))
			}
		}
	}()
	return addr
}

// runEchoes shares b.N echoes among the clients, each with depth under way at a time.
func runEchoes(b *testing.B, clients, depth int, connect func() (send, receive func())) {
	var all sync.WaitGroup
	start := make(chan struct{})
	for range clients {
		send, receive := connect()
		all.Go(func() {
			<-start
			for done := 0; done < b.N; done += clients * depth {
				for range depth {
					send()
				}
				for range depth {
					receive()
				}
			}
		})
	}
	b.ReportAllocs()
	b.ResetTimer()
	close(start)
	all.Wait()
	b.StopTimer()
}

func BenchmarkEcho60Bytes(b *testing.B) {
	payload := gamePayload(60, 1)
	for _, load := range []struct{ clients, depth int }{{1, 1}, {100, 1}, {100, 16}} {
		name := fmt.Sprintf("clients=%d/depth=%d", load.clients, load.depth)
		b.Run(name+"/raknet", func(b *testing.B) {
			ctx, l := bounded(b), listenUDP(b, Config{})
			runEchoes(b, load.clients, load.depth, func() (send, receive func()) {
				client, server := connectUDP(b, l, Config{})
				go echo(ctx, server)
				return func() { must(0, client.Send(payload)) }, func() { must(client.Receive(ctx)) }
			})
		})
		b.Run(name+"/bare", func(b *testing.B) {
			server := bareServer(b, 1)
			runEchoes(b, load.clients, load.depth, func() (send, receive func()) {
				socket, _ := bareSocket(b)
				buf := make([]byte, maxDatagramIn)
				return func() { must(socket.WriteToUDPAddrPort(payload, server)) }, func() { must(socket.Read(buf)) }
			})
		})
	}
}

func BenchmarkOneMiB(b *testing.B) {
	payload := gamePayload(1<<20, 1)
	b.Run("raknet", func(b *testing.B) {
		ctx := bounded(b)
		client, server := connectUDP(b, listenUDP(b, Config{}), Config{})
		b.ReportAllocs()
		for b.Loop() {
			check(b, server.Send(payload))
			must(client.Receive(ctx))
		}
	})
	b.Run("bare", func(b *testing.B) {
		const burst = 64
		server, buf := bareServer(b, burst), make([]byte, maxDatagramIn)
		socket, _ := bareSocket(b)
		b.ReportAllocs()
		for b.Loop() {
			for sent := 0; sent < len(payload); sent += burst * partSize {
				for range burst {
					must(socket.WriteToUDPAddrPort(payload[:partSize], server))
				}
				must(socket.Read(buf))
			}
		}
	})
}
