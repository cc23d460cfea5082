package gateway

import (
	"context"

	"brickyard/core"
	"brickyard/net/wire"
)

func init() { on(loading, (*connection).enterZone) }

// stay is a connection as one zone sees it.
type stay struct {
	connection *connection
	character  core.Identity
}

func (s *stay) Send(packet core.Packet) { s.connection.out.send(packet) }

func (s *stay) Transfer(to core.ZoneKey) {
	s.connection.transfer(visit{character: s.character, where: to})
}

func (s *stay) Disconnect(reason wire.DisconnectReason) { s.connection.disconnect(reason) }

func zoneID(key core.ZoneKey) wire.ZoneID { return wire.ZoneID{Map: key.Map, Clone: key.Clone} }

// transfer has the client connect anew to the world port of the zone's node, where its Validation finds the visit.
// It never waits.
func (c *connection) transfer(next visit) {
	if cluster := c.gateway.opts.Cluster; cluster != nil {
		if c.depart() {
			go c.sendOn(next, func(ctx context.Context) (core.Node, error) { return cluster.Place(ctx, next.where) })
		}
	} else if c.gateway.logins.direct(c.ticket, c, next) {
		host, port := c.gateway.PublicAddress()
		c.out.redirect(mustEncode(&wire.TransferToWorld{Host: host, Port: port}))
	}
}

func (c *connection) loadMap(next visit) {
	terrain := c.gateway.opts.World.Catalog().Map(next.where.Map)
	if terrain == nil {
		c.log.Error("a character is bound for a map that this server does not have", "player", next.character.Name, "map", next.where.Map)
		c.disconnect(wire.DisconnectMapLoadFailed)
		return
	}
	c.visit, c.stage = next, loading
	c.send(&wire.LoadStaticZone{Zone: zoneID(next.where), Checksum: terrain.Checksum, Position: terrain.Spawn})
}

// enterZone goes by where the client was sent, not by where it says it is.
func (c *connection) enterZone(*wire.LevelLoadComplete) {
	c.stage, c.stay = playing, &stay{connection: c, character: c.visit.character}
	c.gateway.online.add(c.stay)
	c.session = c.gateway.opts.World.Enter(c.visit.character.ID, c.visit.where, c.stay)
	if c.latest == nil {
		c.gateway.unsettled.Add(1) // until serve returns
	}
	c.latest = c.session
}

// beginLeaving has the session decline whatever is delivered from now on.
func (c *connection) beginLeaving() {
	if c.session != nil {
		c.gateway.online.remove(c.stay)
		c.session.Leave()
	}
}

// leaveZone returns once all that the character changed is stored.
func (c *connection) leaveZone(ctx context.Context) error {
	if c.session == nil {
		return nil
	}
	c.beginLeaving()
	if err := await(ctx, c.session.Gone()); err != nil {
		return err
	}
	c.session, c.stay, c.visit = nil, nil, visit{}
	return nil
}
