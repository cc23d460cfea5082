// Package socket carries plan messages between WebSockets and the zones. docs/socket.md describes the frames.
//
// Each socket has one goroutine that reads, and one that handles its requests in order, one at a time, and writes
// the answers. So nothing queues for a slow reader: it only holds up its own requests.
//
// This package is not offered to other programs.
package socket

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"brickyard/core"
	"brickyard/gateway"
	"brickyard/net/wire"
	"brickyard/web/site"
)

// World is what sockets need of a [core.World].
type World interface {
	Attend(character wire.ObjectID, where core.ZoneKey, request wire.Message, done func(core.Reply))
	WatchHouse(where core.ZoneKey, changed func()) (stop func())
}

// Options is what a Server is made of. The first four are required.
type Options struct {
	World     World
	Gateway   *gateway.Gateway
	Directory core.Directory
	Log       *slog.Logger

	Site site.Site
	// Sessions lets a page log in with the console's cookie. It may be nil.
	Sessions Sessions
	Limits   Limits
}

// Server is the handler of the socket's route.
type Server struct {
	opts   Options
	limits Limits
	large  chan struct{} // holds a token for each large frame that is being parsed
	rests  rests

	stopping context.Context // ends with Stop
	stop     context.CancelFunc
	alive    context.Context // ends when Close has lost patience
	cutOff   context.CancelFunc
	running  sync.WaitGroup

	mu        sync.Mutex
	open      int
	byAddress census[netip.Addr]
	byAccount census[int64]
}

// New makes a Server, which must be closed: an [http.Server] forgets a connection once it is a socket.
func New(opts Options) *Server {
	s := &Server{
		opts: opts, limits: opts.Limits.withDefaults(), large: make(chan struct{}, largeAtOnce),
		byAddress: census[netip.Addr]{}, byAccount: census[int64]{}, rests: rests{until: map[int64]time.Time{}},
	}
	s.stopping, s.stop = context.WithCancel(context.Background())
	s.alive, s.cutOff = context.WithCancel(context.Background())
	return s
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if !s.opts.Site.AllowsOrigin(r) {
		http.Error(w, "pages of that origin may not open this socket; the server's --web-origin names those that may", http.StatusForbidden)
		return
	}
	from := s.opts.Site.AddressOf(r)
	if status, why := s.enter(from); status != http.StatusOK {
		http.Error(w, why, status)
		return
	}
	defer s.leave(from)
	if c, err := accept(s, from, w, r); err == nil { // or else it has answered
		c.serve()
	}
}

func (s *Server) enter(from netip.Addr) (status int, why string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.stopping.Err() != nil:
		return http.StatusServiceUnavailable, "the server is shutting down"
	case s.open >= s.limits.Sockets:
		return http.StatusServiceUnavailable, fmt.Sprintf("the server has %d sockets open, and takes no more", s.limits.Sockets)
	case !s.byAddress.add(from, s.limits.PerAddress):
		return http.StatusTooManyRequests, fmt.Sprintf("one address may have %d sockets open", s.limits.PerAddress)
	}
	s.open++
	s.running.Add(1)
	return http.StatusOK, ""
}

func (s *Server) leave(from netip.Addr) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.open--
	s.byAddress.remove(from)
	s.running.Done()
}

func (s *Server) seat(account int64) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.byAccount.add(account, s.limits.PerAccount)
}

func (s *Server) unseat(account int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.byAccount.remove(account)
}

// Stop turns new sockets away, and has each open one end once the request that it has begun is answered.
func (s *Server) Stop() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.stop()
}

// Close is Stop, and after a moment cuts off the sockets that are left. Close the World before it,
// so that every answer is there.
func (s *Server) Close(ctx context.Context) {
	s.Stop()
	ctx, cancel := context.WithTimeout(ctx, flushLimit)
	defer cancel()
	context.AfterFunc(ctx, s.cutOff)
	s.running.Wait()
}
