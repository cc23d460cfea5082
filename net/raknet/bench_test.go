package raknet

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/netip"
	"os"
	"os/exec"
	"runtime"
	"sync"
	"testing"
	"time"
)

// Each benchmark runs beside the same traffic on bare UDP.

// echoServerVariable makes the test binary an echo server: "raknet" or "bare".
const echoServerVariable = "RAKNET_TEST_ECHO_SERVER"

func TestMain(m *testing.M) {
	if kind := os.Getenv(echoServerVariable); kind != "" {
		serveEchoes(kind)
		return
	}
	m.Run()
}

// serveEchoes prints its address, then its count of allocations for each line of input.
func serveEchoes(kind string) {
	socket, addr := bareSocket()
	if kind == "bare" {
		go answerBare(socket, 1)
	} else {
		l := must(ListenOn(socket, Config{}))
		go func() {
			for ctx := context.Background(); ; {
				go echo(ctx, must(l.Accept(ctx)))
			}
		}()
	}
	fmt.Println(addr)
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		fmt.Println(stats.Mallocs)
	}
}

// echoServer is a process of its own, so that its CPU time is counted apart from the clients'.
type echoServer struct {
	cmd     *exec.Cmd
	in      io.WriteCloser
	out     io.Reader
	address string
}

func startEchoServer(b *testing.B, kind string) *echoServer {
	s := &echoServer{cmd: exec.CommandContext(b.Context(), must(os.Executable()))}
	s.cmd.Env = append(os.Environ(), echoServerVariable+"="+kind)
	s.in, s.out = must(s.cmd.StdinPipe()), must(s.cmd.StdoutPipe())
	check(b, s.cmd.Start())
	must(fmt.Fscanln(s.out, &s.address))
	return s
}

func (s *echoServer) allocations() (count float64) {
	must(fmt.Fprintln(s.in))
	must(fmt.Fscanln(s.out, &count))
	return count
}

// stop returns the CPU time of the server's whole life.
func (s *echoServer) stop(b *testing.B) time.Duration {
	check(b, s.in.Close())
	check(b, s.cmd.Wait())
	return s.cmd.ProcessState.UserTime() + s.cmd.ProcessState.SystemTime()
}

func bareSocket() (*net.UDPConn, netip.AddrPort) {
	socket := must(net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)}))
	growReadBuffer(socket)
	return socket, plainIPv4(socket.LocalAddr().(*net.UDPAddr).AddrPort())
}

// bareClient has a deadline, because nothing resends what is lost.
func bareClient(b *testing.B) *net.UDPConn {
	socket, _ := bareSocket()
	check(b, socket.SetDeadline(time.Now().Add(time.Minute)))
	b.Cleanup(func() { socket.Close() })
	return socket
}

// answerBare answers every nth datagram with its first 60 bytes.
func answerBare(socket *net.UDPConn, nth int) {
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
}

type echoClient struct{ send, receive, leave func() }

func connectEchoClient(b *testing.B, kind, address string) echoClient {
	payload := gamePayload(60, 1)
	if kind == "bare" {
		socket, server, buf := bareClient(b), netip.MustParseAddrPort(address), make([]byte, maxDatagramIn)
		return echoClient{
			send:    func() { must(socket.WriteToUDPAddrPort(payload, server)) },
			receive: func() { must(socket.Read(buf)) },
			leave:   func() {},
		}
	}
	ctx := bounded(b)
	c := must(Dial(ctx, address, Config{}))
	return echoClient{
		send:    func() { must(0, c.Send(payload)) },
		receive: func() { must(c.Receive(ctx)) },
		leave:   func() { c.Close(); <-c.Done() },
	}
}

// runEchoes shares b.N echoes among the clients, each with depth under way at
// a time, and returns the server's CPU nanoseconds for one.
func runEchoes(b *testing.B, kind string, clients, depth int) float64 {
	server := startEchoServer(b, kind)
	rounds := (b.N-1)/(clients*depth) + 1
	connected := make([]echoClient, clients)
	for i := range connected {
		connected[i] = connectEchoClient(b, kind, server.address)
	}
	before := server.allocations()
	b.ResetTimer()
	var all sync.WaitGroup
	for _, c := range connected {
		all.Go(func() {
			for range rounds {
				for range depth {
					c.send()
				}
				for range depth {
					c.receive()
				}
			}
		})
	}
	all.Wait()
	b.StopTimer()
	echoes := float64(rounds * clients * depth)
	b.ReportMetric((server.allocations()-before)/echoes, "server-allocs/op")
	for _, c := range connected {
		c.leave()
	}
	cpu := float64(server.stop(b)) / echoes
	b.ReportMetric(cpu, "server-cpu-ns/op")
	return cpu
}

func BenchmarkEcho60Bytes(b *testing.B) {
	for _, load := range []struct{ clients, depth int }{{1, 1}, {100, 1}, {100, 16}} {
		name := fmt.Sprintf("clients=%d/depth=%d", load.clients, load.depth)
		var bare float64
		b.Run(name+"/bare", func(b *testing.B) { bare = runEchoes(b, "bare", load.clients, load.depth) })
		b.Run(name+"/raknet", func(b *testing.B) {
			if cpu := runEchoes(b, "raknet", load.clients, load.depth); bare > 0 {
				b.ReportMetric(cpu/bare, "cpu/bare")
			}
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
		listening, server := bareSocket()
		defer listening.Close()
		go answerBare(listening, burst)
		socket, buf := bareClient(b), make([]byte, maxDatagramIn)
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
