package gateway

import (
	"brickyard/core"
	"brickyard/net/wire"
)

// stage is how far a connection has come, or a set of stages.
type stage uint8

const (
	greeting   stage = 1 << iota // awaits the handshake
	loggingIn                    // on the auth port
	validating                   // on the world port, and awaits a session key
	selecting                    // at character select
	loading                      // was told to load a map
	playing                      // has a session in a zone

	validated = selecting | loading | playing
)

// route says when a type of message is expected, and what is done with it.
type route struct {
	stages stage
	// costly messages use the store or reach other players, and have a lower rate of their own.
	costly bool
	// handle is nil for what goes to the zone.
	handle func(*connection, wire.Message)
}

var routes = map[*wire.Type]route{}

func on[M wire.Message](stages stage, handle func(*connection, M)) *wire.Type {
	var none M
	kind := wire.TypeOf(none)
	routes[kind] = route{stages: stages, handle: func(c *connection, m wire.Message) { handle(c, m.(M)) }}
	return kind
}

func onCostly[M wire.Message](stages stage, handle func(*connection, M)) {
	kind := on(stages, handle)
	routes[kind] = route{stages: stages, costly: true, handle: routes[kind].handle}
}

func init() {
	for _, kind := range wire.Types() {
		_, handled := routes[kind]
		if !handled && (core.ReachesScripts(kind) || kind == wire.TypeOf(&wire.PositionUpdate{})) {
			routes[kind] = route{stages: playing}
		}
	}
}

// dispatch fails only when patience has ended.
func (c *connection) dispatch(message wire.Message, size int) error {
	kind := wire.TypeOf(message)
	r := routes[kind]
	switch {
	case r.stages&c.stage == 0:
		c.log.Debug("ignored a packet", "type", kind.Name)
		c.tap.Unanswered(kind.Name)
		return nil
	case r.handle == nil:
		return c.deliver(message, size)
	case c.isEnding():
		return nil // nobody would hear the answer
	}
	if r.costly {
		if err := c.pace(c.throttle.costly, "logins, character requests and whispers a second"); err != nil {
			return err
		}
	}
	c.handling.Lock()
	defer c.handling.Unlock()
	if !c.departing.Load() {
		r.handle(c, message)
		c.moveOnIfDraining()
	}
	return nil
}
