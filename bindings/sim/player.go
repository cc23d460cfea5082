package sim

import (
	"errors"
	"fmt"

	"brickyard/client"
	"brickyard/core"
	"brickyard/net/wire"
)

// outsideAction is the name of a transaction that a test runs itself.
const outsideAction = "spec"

// Player is a character and the client that plays it. The client follows transfers by itself.
type Player struct {
	core.CharacterSummary
	// View is what the client has been told since it last entered a zone.
	View *client.View
	// Received is every message so far. A test may empty it.
	Received []wire.Message
	// Kicked is why the server last disconnected it, if it has.
	Kicked *wire.DisconnectReason
	// Unready keeps the client on its loading screen until the test sends PlayerLoaded.
	Unready bool
	// Modified marks a client that sends what the game's never would, so that its view is not checked.
	Modified bool

	world *World
	link  *link
}

// link is one connection. It implements [core.Client], and goes deaf once its player has another.
type link struct {
	player  *Player
	session *core.Session
}

// Connected says whether the client is in a zone, or on its way into one.
func (p *Player) Connected() bool { return p.link != nil }

// Session is the same for as long as the client stays in one zone, and nil while it is in none.
func (p *Player) Session() *core.Session {
	if p.link == nil {
		return nil
	}
	return p.link.session
}

// Connect enters a zone. A client that is in one already is replaced, as by a second login.
func (p *Player) Connect(where core.ZoneKey) {
	p.enter(where)
	p.world.Settle()
}

func (p *Player) enter(where core.ZoneKey) {
	l := &link{player: p}
	p.link, p.View, p.Kicked = l, client.NewView(), nil
	data, _ := wire.Encode(&wire.LoadStaticZone{Zone: wire.ZoneID{Map: where.Map, Clone: where.Clone}}) // numbers cannot fail
	l.receive(data)
	l.session = p.world.core.Enter(p.ID, where, l)
}

// Disconnect drops the connection.
func (p *Player) Disconnect() {
	if p.link != nil {
		p.link.session.Leave()
		p.link = nil
		p.world.Settle()
	}
}

// Send sends a message and lets the world come to rest.
func (p *Player) Send(message wire.Message) error {
	defer p.world.Settle()
	return p.Post(message)
}

// Post sends a message and runs nothing. It goes through its bytes, as it would on a network.
func (p *Player) Post(message wire.Message) error {
	if p.link == nil {
		return p.notConnected()
	}
	data, err := wire.EncodeFrom(wire.FromClient, message)
	if err == nil {
		message, err = wire.Decode(wire.FromClient, data)
	}
	if err != nil {
		return err
	}
	if _, moves := message.(*wire.PositionUpdate); !moves && !core.ReachesScripts(wire.TypeOf(message)) {
		return fmt.Errorf("%s never reaches a zone", wire.TypeOf(message).Name)
	}
	if about, ok := message.(interface{ Envelope() *wire.GameMessage }); ok && about.Envelope().Subject == 0 {
		about.Envelope().Subject = p.ID
	}
	p.View.Sent(message)
	p.link.session.Deliver(core.NewRequest(message))
	return nil
}

// Do runs body as a transaction where the player is.
func (p *Player) Do(body func(*core.Tx, *core.Player) error) error {
	if p.link == nil {
		return p.notConnected()
	}
	outcome := errors.New("the change is not stored yet")
	p.link.session.Do(outsideAction, body, func(err error) { outcome = err })
	p.world.Settle()
	return outcome
}

func (p *Player) notConnected() error { return fmt.Errorf("%s is not connected", p.Name) }

func (l *link) Send(packet core.Packet) {
	if packet.Stream == nil {
		l.receive(packet.Data)
		return
	}
	packet.Stream(func(data []byte) bool {
		l.receive(data)
		return true
	})
}

func (l *link) receive(data []byte) {
	p := l.player
	if p.link != l {
		return
	}
	message, err := p.View.Receive(data)
	if err != nil && !p.Modified {
		p.world.failures = append(p.world.failures, fmt.Errorf("%s's client cannot make sense of %w", p.Name, err))
	}
	if message != nil {
		p.Received = append(p.Received, message)
	}
	if _, loaded := message.(*wire.ServerDoneLoadingAllObjects); loaded && !p.Unready {
		l.session.Deliver(core.NewRequest(&wire.PlayerLoaded{PlayerID: p.ID}))
	}
}

func (l *link) Transfer(to core.ZoneKey) {
	if l.player.link == l {
		l.player.enter(to)
	}
}

func (l *link) Disconnect(reason wire.DisconnectReason) {
	if l.player.link == l {
		l.player.link, l.player.Kicked = nil, &reason
	}
}
