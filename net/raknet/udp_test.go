package raknet

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

// gamePayload returns size bytes that differ with the seed and start with a game identifier.
func gamePayload(size int, seed uint64) []byte {
	b := make([]byte, size)
	r := rand.NewPCG(seed, 1)
	for i := range b {
		b[i] = byte(r.Uint64())
	}
	b[0] = 0x53
	return b
}

// must fails the test with a panic, for steps whose failure is not the point.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t testing.TB, err, want error, mentions ...string) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got error %v, want %v", err, want)
	}
	for _, text := range mentions {
		if !strings.Contains(err.Error(), text) {
			t.Fatalf("error %q does not mention %q", err, text)
		}
	}
}

func bounded(t testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	t.Cleanup(cancel)
	return ctx
}

func listenUDP(t testing.TB, cfg Config) *Listener {
	l := must(Listen("127.0.0.1:0", cfg))
	t.Cleanup(func() { check(t, l.Close()) })
	return l
}

func connectUDP(t testing.TB, l *Listener, cfg Config) (client, server *Conn) {
	ctx := bounded(t)
	client = must(Dial(ctx, l.Addr().String(), cfg))
	t.Cleanup(func() { client.Close() })
	return client, must(l.Accept(ctx))
}

func echo(ctx context.Context, c *Conn) {
	for {
		payload, err := c.Receive(ctx)
		if err != nil || c.Send(payload) != nil {
			return
		}
	}
}

func TestUDPEchoesEverySize(t *testing.T) {
	ctx, cfg := bounded(t), Config{Password: GamePassword}
	client, server := connectUDP(t, listenUDP(t, cfg), cfg)
	go echo(ctx, server)
	for _, size := range []int{1, 2, 60, partSize - 1, partSize, partSize + 1, 2 * partSize, 1 << 20, DefaultMaxMessage} {
		want := gamePayload(size, 1)
		check(t, client.Send(want))
		if got := must(client.Receive(ctx)); !bytes.Equal(got, want) {
			t.Fatalf("%d bytes came back as %d different ones", size, len(got))
		}
	}
}

func TestUDPClientCanTakeTheLargestSend(t *testing.T) {
	client, server := connectUDP(t, listenUDP(t, Config{}), Config{MaxMessage: MaxSend})
	want := bytes.Repeat(gamePayload(1<<16, 1), MaxSend>>16)
	wantError(t, server.Send(make([]byte, 0)), ErrInvalidMessage, "empty")
	wantError(t, server.Send(append(bytes.Clone(want), 0)), ErrTooLarge, "16777216")
	check(t, server.Send(want))
	if !bytes.Equal(must(client.Receive(bounded(t))), want) {
		t.Fatal("the message changed on its way")
	}
}

func TestUDPConcurrentSendersKeepTheirOwnOrder(t *testing.T) {
	const clients, senders, each = 20, 4, 100
	ctx, l := bounded(t), listenUDP(t, Config{})
	var all sync.WaitGroup
	for range clients {
		client, server := connectUDP(t, l, Config{})
		go echo(ctx, server)
		for sender := range byte(senders) {
			all.Go(func() {
				for i := range byte(each) {
					if err := client.Send([]byte{0x53, sender, i}); err != nil {
						t.Error(err)
					}
				}
			})
		}
		all.Go(func() {
			var next [senders]byte
			for range senders * each {
				got, err := client.Receive(ctx)
				if err != nil || got[2] != next[got[1]] {
					t.Errorf("got %v, %v after %v", got, err, next)
					return
				}
				next[got[1]]++
			}
		})
	}
	all.Wait()
}

func TestUDPCloseDeliversFirstAndFreesTheSocket(t *testing.T) {
	ctx := bounded(t)
	client, server := connectUDP(t, listenUDP(t, Config{}), Config{})
	want := gamePayload(300_000, 1)
	check(t, client.Send(want))
	check(t, client.Close())
	wantError(t, client.Send(want), ErrClosed)
	<-client.Done()
	<-server.Done()
	if !bytes.Equal(must(server.Receive(ctx)), want) {
		t.Fatal("the message changed on its way")
	}
	_, err := server.Receive(ctx)
	wantError(t, err, ErrPeerClosed)
	check(t, must(Listen(server.RemoteAddr().String(), Config{})).Close())
}

func TestUDPRefusals(t *testing.T) {
	ctx, cfg := bounded(t), Config{Password: GamePassword, MaxConnections: 1}
	l := listenUDP(t, cfg)
	_, err := Dial(ctx, l.Addr().String(), Config{Password: "3.25 ND2"})
	wantError(t, err, ErrWrongPassword, l.Addr().String())

	client, server := connectUDP(t, l, cfg)
	_, err = Dial(ctx, l.Addr().String(), cfg)
	wantError(t, err, ErrFull)

	client.Close()
	<-server.Done()
	check(t, must(Dial(ctx, fmt.Sprintf(":%d", l.Addr().Port()), cfg)).Close())
}

func TestUDPListenKeepsTheSystemsError(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has its own error numbers")
	}
	taken := listenUDP(t, Config{}).Addr().String()
	_, err := Listen(taken, Config{})
	wantError(t, err, syscall.EADDRINUSE, taken)
}

func TestBadSettingsAreNamed(t *testing.T) {
	for want, cfg := range map[string]Config{
		"MaxBacklog -1": {MaxBacklog: -1},
		"limit is 256":  {Password: strings.Repeat("x", 257)},
	} {
		if _, err := Listen("127.0.0.1:0", cfg); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a mention of %q", err, want)
		}
	}
	if _, err := Dial(t.Context(), "127.0.0.1", Config{}); err == nil || !strings.Contains(err.Error(), "missing port") {
		t.Errorf("got %v, want a missing port", err)
	}
}
