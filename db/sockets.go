package db

import (
	"context"
	"maps"
	"net"
	"slices"
	"sync"

	"github.com/jackc/pgx/v5/pgconn"
)

// sockets are a store's open connections to PostgreSQL, whichever pool has them.
type sockets struct {
	mu   sync.Mutex
	open map[*socket]struct{}
}

type socket struct {
	net.Conn
	all *sockets
}

func (s *sockets) track(dial pgconn.DialFunc) pgconn.DialFunc {
	s.open = map[*socket]struct{}{}
	return func(ctx context.Context, network, address string) (net.Conn, error) {
		conn, err := dial(ctx, network, address)
		if err != nil {
			return nil, err
		}
		opened := &socket{conn, s}
		s.mu.Lock()
		defer s.mu.Unlock()
		s.open[opened] = struct{}{}
		return opened, nil
	}
}

func (s *socket) Close() error {
	s.all.mu.Lock()
	delete(s.all.open, s)
	s.all.mu.Unlock()
	return s.Conn.Close()
}

// DropConnections fails whatever waits on any of the store's connections, and has new ones made. It is for a node
// that was reaped: the reaper ended them, but across a partition the news may never come.
func (s *Seat) DropConnections() {
	all := &s.store.sharing.sockets
	all.mu.Lock()
	open := slices.Collect(maps.Keys(all.open))
	all.mu.Unlock()
	for _, socket := range open {
		_ = socket.Close() // its pool may just have closed it
	}
	s.heart.Reset()
	s.reaper.Reset()
	s.work.Reset()
}
