package cluster

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"brickyard/core"
	"brickyard/db"
)

// steadiness is how long this node has been renewing its lease without a break.
// After a break the others may have been cut off too, and need time to come back.
type steadiness struct {
	mu          sync.Mutex
	connection  int64
	since, last time.Time
}

func (s *steadiness) note(connection int64, lease time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	now := time.Now()
	if connection == 0 || connection != s.connection || now.Sub(s.last) > lease/2 {
		s.since = now
	}
	s.connection, s.last = connection, now
}

func (s *steadiness) hasLasted(lease time.Duration) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.last.Sub(s.since) >= lease && time.Since(s.last) <= lease/2
}

func (m *Member) pulse() db.Pulse {
	pulse := db.Pulse{Draining: m.draining.Load(), Editing: m.holdings.beingEdited()}
	if m.isAttached() {
		pulse.Scripts, pulse.Players = m.scripts(), m.world.Stats().Players
	}
	return pulse
}

func (m *Member) renew(ctx context.Context) error {
	connection, err := m.seat.Renew(ctx, m.pulse())
	m.steady.note(connection, m.lease)
	if errors.Is(err, core.ErrNoLease) {
		m.startOver()
		return nil
	}
	return err
}

// startOver empties the World before it joins again, so that nothing from the old lease is live under the new one.
func (m *Member) startOver() {
	m.log.Error("this node was silent for so long that the others took over its zones; its players are disconnected")
	m.seat.DropConnections()
	if !m.await(m.attached) || !m.await(m.world.GiveUp()) {
		return
	}
	m.holdings.forget()
	for failing := false; !m.draining.Load(); failing = true {
		ctx, cancel := m.attempt()
		err := m.seat.Join(ctx, m.node, m.version)
		cancel()
		if err == nil {
			m.log.Info("this node has joined again")
			m.lookNow.ring()
			return
		}
		if !failing && m.life.Err() == nil {
			m.log.Warn("joining again failed", "error", err)
		}
		if pause(m.life, m.beat) != nil {
			return
		}
	}
	<-m.life.Done()
}

func (m *Member) await(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	case <-m.life.Done():
		return false
	}
}

func (m *Member) reap(ctx context.Context) error {
	if !m.view.Load().hasLapsed() || !m.steady.hasLasted(m.lease) {
		return nil
	}
	names, err := m.seat.Reap(ctx)
	m.logReaped(names)
	return err
}

func (m *Member) logReaped(names []string) {
	for _, name := range names {
		m.log.Warn("a node has gone without leaving; its zones and characters are free again", "node", name)
	}
}

// view is the nodes as last seen.
type view struct {
	self      int64
	nodes     []db.NodeStatus
	elsewhere core.Elsewhere
}

func (v *view) hasLapsed() bool {
	return slices.ContainsFunc(v.nodes, func(n db.NodeStatus) bool { return n.Lapsed && n.ID != v.self })
}

func (m *Member) look(ctx context.Context) (err error) {
	m.looking.Lock()
	defer m.looking.Unlock()
	v := &view{self: m.seat.ID(), elsewhere: core.Elsewhere{Closed: map[int64]bool{}}}
	if v.nodes, err = m.seat.Nodes(ctx); err != nil {
		return err
	}
	for _, n := range v.nodes {
		if n.ID != v.self {
			v.elsewhere.Nodes = append(v.elsewhere.Nodes, n.Node)
			v.elsewhere.Closed[n.ID] = !n.Welcoming
			v.elsewhere.Zones += n.Zones
		}
	}
	if len(v.elsewhere.Nodes) > 0 {
		if err := m.seat.ReadElsewhere(ctx, &v.elsewhere); err != nil {
			return err
		}
	}
	m.view.Store(v)
	if v.hasLapsed() {
		m.reapNow.ring()
	}
	return nil
}

// Elsewhere implements [core.Cluster].
func (m *Member) Elsewhere() *core.Elsewhere { return &m.view.Load().elsewhere }

// Status is a node as of its last renewal.
type Status struct {
	core.Node
	Self, Draining   bool
	Version, Scripts string        // Scripts is empty while the node is starting
	ScriptsFor       time.Duration // since Scripts last changed
	Players, Zones   int
}

// Nodes lists all nodes by id, as they were about a second ago.
func (m *Member) Nodes() []Status {
	v := m.view.Load()
	nodes := make([]Status, len(v.nodes))
	for i, n := range v.nodes {
		nodes[i] = Status{
			Node: n.Node, Self: n.ID == v.self, Draining: n.Draining,
			Version: n.Version, Scripts: n.Scripts, ScriptsFor: n.ScriptsFor, Players: n.Players, Zones: n.Zones,
		}
	}
	return nodes
}
