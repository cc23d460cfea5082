package server

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"time"

	"brickyard/bindings"
	"brickyard/core"
	"brickyard/internal/cluster"
)

const (
	joinLimit = 30 * time.Second
	// buildsWait is how long a stopping server lets the saves that it has received reach their zones.
	buildsWait = 5 * time.Second
	// askLimit is how long it waits for a database that is away, to say that it is stopping or has stopped, or to send players on.
	askLimit = 5 * time.Second
)

// join makes the server a node, and gives nil on a store that only one server can use.
func join(config Config, bound ports) (*cluster.Member, error) {
	if !config.Store.IsShared() {
		return nil, nil
	}
	machine, _ := os.Hostname() // the port tells nodes apart without it
	port := bound.world.Addr().Port()
	ctx, cancel := context.WithTimeout(context.Background(), joinLimit)
	defer cancel()
	member, err := cluster.Join(ctx, cluster.Options{
		Store: config.Store, Log: config.Log, Name: cmp.Or(config.NodeName, fmt.Sprintf("%s:%d", machine, port)),
		Host: cmp.Or(config.Public, ReachedAt(bound.world.Addr()).Addr().String()), Port: port, Version: config.Version, Lease: config.Lease,
	})
	if err != nil {
		return nil, fmt.Errorf("joining the database's nodes: %w", err)
	}
	return member, nil
}

// attach returns once the World knows the world's state, which the member reads if another node has that zone.
func (s *Server) attach(world *core.World, engine *bindings.Engine) error {
	s.member.Attach(world, func() string { return engine.Live().Version })
	select {
	case <-world.StateKnown():
		return nil
	case <-time.After(joinLimit):
		world.Stop()
		return fmt.Errorf("the world's state could not be read from the database within %v", joinLimit)
	}
}

func (s *Server) nodes() []cluster.Status {
	if s.member == nil {
		return nil
	}
	return s.member.Nodes()
}

// emptyWorld stores everything. The players are handed on if another node can take them, and else told goodbye.
func (s *Server) emptyWorld(ctx context.Context) error {
	handsOver := s.drain(ctx)
	if handsOver {
		s.log.Info("handing the players on to the other nodes", "players", s.world.Stats().Players)
		sending, cancel := context.WithTimeout(ctx, askLimit)
		s.gateway.HandOver(sending)
		cancel()
	} else {
		s.gateway.StopAccepting()
	}
	arriving, cancel := context.WithTimeout(ctx, buildsWait)
	defer cancel()
	s.gateway.AwaitBuilds(arriving)
	if handsOver {
		s.world.HandOver()
	}
	return s.world.Close(ctx)
}

func (s *Server) drain(ctx context.Context) (othersAlive bool) {
	if s.member == nil {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, askLimit)
	defer cancel()
	othersAlive, err := s.member.Drain(ctx)
	if err != nil {
		s.log.Warn("the players cannot be handed on to another node", "error", err)
	}
	return othersAlive && err == nil
}

// leave cannot fail the shutdown: everything is stored by then, and the lease runs out by itself.
func (s *Server) leave(ctx context.Context) {
	if s.member == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), askLimit)
	defer cancel()
	if err := s.member.Leave(ctx); err != nil {
		s.log.Warn("the other nodes could not be told that this one has stopped, and will wait out its lease", "error", err)
	}
}
