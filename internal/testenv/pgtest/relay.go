package pgtest

import (
	"net"
	"net/url"
	"sync"
	"testing"
)

// Relay stands between a client and a test's cluster, on loopback, and can fall silent as a broken network does.
type Relay struct {
	// URL reaches the database through the relay.
	URL string

	mu      sync.Mutex
	changed sync.Cond
	cut     bool
	closed  bool
	era     int // connections of an earlier one stay silent
	fresh   int // connections made in this one
	sockets []net.Conn
}

// NewRelay relays to a database from NewDatabase until the test ends.
func NewRelay(t testing.TB, database string) *Relay {
	t.Helper()
	address, err := url.Parse(database)
	if err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	cluster := address.Host
	address.Host = listener.Addr().String()
	r := &Relay{URL: address.String()}
	r.changed.L = &r.mu
	t.Cleanup(func() {
		_ = listener.Close()
		r.Close()
	})
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			go r.serve(client, cluster)
		}
	}()
	return r
}

// Cut stops passing bytes, and the ends of connections. Neither side is told.
func (r *Relay) Cut() { r.change(func() { r.cut = true }) }

// Resume passes on all that was held back, and all that follows.
func (r *Relay) Resume() { r.change(func() { r.cut = false }) }

// Forget silences the present connections for good, as a firewall does that has lost its state. New ones work.
func (r *Relay) Forget() { r.change(func() { r.era, r.fresh = r.era+1, 0 }) }

// Connections counts those that have been made since the last Forget.
func (r *Relay) Connections() (count int) {
	r.change(func() { count = r.fresh })
	return count
}

// Close ends every connection, and any new one at once.
func (r *Relay) Close() {
	r.change(func() {
		r.closed = true
		for _, socket := range r.sockets {
			_ = socket.Close()
		}
	})
}

func (r *Relay) change(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
	r.changed.Broadcast()
}

func (r *Relay) serve(client net.Conn, cluster string) {
	defer client.Close()
	r.mu.Lock()
	for r.cut && !r.closed {
		r.changed.Wait()
	}
	era := r.era
	r.mu.Unlock()
	server, err := net.Dial("tcp", cluster)
	if err != nil {
		return
	}
	r.change(func() { r.sockets, r.fresh = append(r.sockets, client, server), r.fresh+1 })
	go r.pass(server, client, era)
	r.pass(client, server, era)
}

func (r *Relay) pass(to, from net.Conn, era int) {
	defer to.Close()
	for buffer := make([]byte, 32<<10); ; {
		n, err := from.Read(buffer)
		if !r.awaitPassage(era) || err != nil {
			return
		}
		if _, err := to.Write(buffer[:n]); err != nil {
			return
		}
	}
}

func (r *Relay) awaitPassage(era int) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	for (r.cut || r.era != era) && !r.closed {
		r.changed.Wait()
	}
	return !r.closed
}
