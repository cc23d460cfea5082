package gateway

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"brickyard/core"
	"brickyard/net/wire"
)

const (
	// lastTransfersLimit is how long Close waits for the players of a node that is handing over to be sent on.
	lastTransfersLimit = 15 * time.Second
	// validationGrace is how long a client that has connected by then has to say who it is.
	validationGrace = 3 * time.Second
)

var errAlone = errors.New("no other node can take players")

// HandOver sends the connections that are in no zone to another node, and returns when that is done or ctx ends.
// From then on so are logins, and whoever arrives or leaves a zone. Close waits for the transfers that zones order.
func (g *Gateway) HandOver(ctx context.Context) {
	if g.opts.Cluster == nil {
		return
	}
	g.draining.Store(true)
	var sending sync.WaitGroup
	for _, c := range g.allConnections() {
		sending.Go(func() {
			c.handling.Lock()
			defer c.handling.Unlock()
			c.moveOnIfDraining()
		})
	}
	sent := make(chan struct{})
	go func() {
		sending.Wait()
		close(sent)
	}()
	_ = await(ctx, sent)
}

// moveOnIfDraining does not ask where the zone is: it may still be here. The next node does that.
func (c *connection) moveOnIfDraining() {
	if c.gateway.draining.Load() && c.stage&(selecting|loading) != 0 && !c.isEnding() && c.depart() {
		c.sendOn(c.visit, c.gateway.anyOtherNode)
	}
}

// anyOtherNode chooses by chance, which spreads a crowd.
func (g *Gateway) anyOtherNode(context.Context) (core.Node, error) {
	others := g.opts.Cluster.Elsewhere().Welcoming()
	if len(others) == 0 {
		return core.Node{}, errAlone
	}
	return others[rand.IntN(len(others))], nil
}

// worldAfterLogin is where a client finds character select.
func (g *Gateway) worldAfterLogin() (host string, port uint16) {
	if g.draining.Load() {
		if node, err := g.anyOtherNode(g.ctx); err == nil {
			return node.Host, node.Port
		}
	}
	return g.PublicAddress()
}

// depart is true once for a connection. A call of sendOn must then follow.
func (c *connection) depart() bool {
	first := c.departing.CompareAndSwap(false, true)
	if first {
		c.gateway.travelling.Add(1)
	}
	return first
}

// sendOn stores a visit, and then sends the client to the node that find gives.
func (c *connection) sendOn(next visit, find func(context.Context) (core.Node, error)) {
	g := c.gateway
	defer g.travelling.Add(-1)
	stored := string(mustMarshal(storedVisit{Character: next.character, Where: next.where}))
	var node core.Node
	var superseded bool
	err := c.persist(func(ctx context.Context) (err error) {
		if node, err = find(ctx); err == nil {
			err = g.opts.Logins.DirectKey(ctx, c.heldKey(c.ticket), stored)
			superseded = errors.Is(err, core.ErrNotFound)
		}
		return err
	})
	switch {
	case err == nil:
		if !g.isOther(node.ID) {
			node.Host, node.Port = g.PublicAddress()
		}
		c.out.redirect(mustEncode(&wire.TransferToWorld{Host: node.Host, Port: node.Port}))
	case superseded:
		c.disconnect(wire.DisconnectDuplicateLogin)
	case c.listening.Err() == nil:
		c.complain("a player could not be sent on", "player", next.character.Name, "zone", next.where, "error", err)
		c.disconnect(wire.DisconnectMapLoadFailed)
	}
}

// followZone sends a client on if its zone has gone to another node since it was sent here. In doubt it stays,
// and entering the zone settles it.
func (c *connection) followZone(next visit) (sent bool) {
	g := c.gateway
	if len(g.otherNodes()) == 0 {
		return false
	}
	ctx, cancel := context.WithTimeout(c.listening, askLimit)
	defer cancel()
	node, err := g.opts.Cluster.Place(ctx, next.where)
	if err != nil || !g.isOther(node.ID) {
		return false
	}
	c.transfer(next)
	return true
}

func (g *Gateway) awaitTransfers(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, lastTransfersLimit)
	defer cancel()
	for start := time.Now(); ctx.Err() == nil && g.expectsTransfers(time.Since(start)); {
		time.Sleep(endPoll)
	}
}

func (g *Gateway) expectsTransfers(waited time.Duration) bool {
	isUnsent := func(c *connection) bool { return !c.out.wasRedirected() && !c.isEnding() }
	return waited < g.opts.ArrivalGrace || waited < validationGrace && slices.ContainsFunc(g.allConnections(), isUnsent) || g.travelling.Load() > 0
}
