package core

import (
	"sync"
	"sync/atomic"

	"brickyard/net/wire"
)

// Client is the way to a player's game. Its methods are called from any goroutine and never block.
// What is sent arrives in order, and a transfer or a disconnect comes after all that was sent before it.
type Client interface {
	Send(packet Packet)
	// Transfer sends the client on to another zone. The character has left this one, and is stored.
	Transfer(to ZoneKey)
	// Disconnect may be called more than once; the first reason counts.
	Disconnect(reason wire.DisconnectReason)
}

// Packet is something on its way to a client: bytes, or a way to get them.
type Packet struct {
	Data []byte // may be shared with other clients
	// Supersedes, unless it is 0, says whose whole state this is: a player's position, or the list of a
	// property's models. Any earlier packet with the same value that is still waiting is dropped.
	Supersedes wire.ObjectID
	// Stream reads bulk data from the store when its turn comes, off the zone's goroutine.
	// It stops early when send returns false.
	Stream func(send func(data []byte) bool)
}

// Session is one stay of a character in a zone, as the packet side holds it.
type Session struct {
	world     *World
	character wire.ObjectID
	where     ZoneKey
	client    Client
	gone      chan struct{}
	summoned  bool // it has no client, and ends once its posts are handled

	// errand is the plan request or the order that it was summoned for. If the character is live elsewhere, it has only a copy of them.
	errand    *Request
	elsewhere bool

	leased atomic.Bool // this node has, or may have, the character's lease for it

	number    int64      // the World's
	awaitedBy []func()   // the World's
	residence *residence // the World's
	successor *Session   // the World's
	player    *Player    // the zone's

	mu    sync.Mutex
	zone  *Zone      // set on arrival
	early []*Request // delivered before arrival
	exit  *exit      // set once it has been told to go
}

// Enter brings a character into a zone, whose map the client has loaded. If the character is live
// elsewhere, that session is disconnected and this one waits until its changes are stored.
func (w *World) Enter(character wire.ObjectID, where ZoneKey, client Client) *Session {
	s := &Session{world: w, character: character, where: where, client: client, gone: make(chan struct{})}
	w.mail.post(func() { w.enter(s) })
	return s
}

// Deliver passes a client's message to the zone. Messages are handled in the order they are delivered.
func (s *Session) Deliver(request *Request) {
	s.mu.Lock()
	leaving := s.exit != nil
	switch {
	case leaving:
	case s.zone == nil:
		s.early = append(s.early, request)
	default:
		s.zone.postRequest(s, request)
	}
	s.mu.Unlock()
	if leaving {
		s.decline(request)
	}
}

// Leave takes the character out of the zone, after the messages delivered so far. It cannot be refused.
func (s *Session) Leave() { s.leaveBy(&exit{}) }

// Gone is closed once the session is over, however it ended, and what it changed is stored.
func (s *Session) Gone() <-chan struct{} { return s.gone }

func (s *Session) evict(reason wire.DisconnectReason, notice string) {
	s.leaveBy(&exit{disconnect: true, reason: reason, notice: notice})
}

func (s *Session) leaveBy(how *exit) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.exit != nil {
		return
	}
	s.exit = how
	if zone := s.zone; zone != nil {
		zone.post(func() { zone.remove(s.player, how) })
	}
}

func (s *Session) isEnding() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.exit != nil
}

func (s *Session) currentZone() *Zone {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.zone
}

// attach opens the way for messages, unless the session has been told to go.
func (s *Session) attach(zone *Zone) *exit {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.exit == nil {
		s.zone = zone
		for _, request := range s.early {
			zone.postRequest(s, request)
		}
		s.early = nil
	}
	return s.exit
}

// load reads the character away from the zone's goroutine, since its autosave may be large.
func (s *Session) load(zone *Zone) {
	p, err := s.readPlayer(zone)
	if err != nil {
		zone.log.Error("a character could not be loaded", "character", s.character, "error", err)
		s.client.Disconnect(wire.DisconnectCorruptCharacter)
		s.depart()
		return
	}
	zone.mail.post(func() { zone.arrive(p) })
}

// readPlayer is outside any zone's guard, and one bad record must not end the server.
func (s *Session) readPlayer(zone *Zone) (p *Player, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = panicError(fault)
		}
	}()
	stored, err := s.world.readCharacter(s.character)
	if err != nil {
		return nil, err
	}
	if s.elsewhere {
		stored.Autosave = Autosave{} // nothing can be done with it, and it is slow to read
	}
	return newPlayer(zone, s, stored), nil
}

func (w *World) readCharacter(id wire.ObjectID) (stored *StoredCharacter, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = panicError(fault)
		}
	}()
	ctx, cancel := storeContext()
	defer cancel()
	return w.store.LoadCharacter(ctx, id)
}

// depart may be called twice for a player who was leaving as their zone was abandoned.
func (s *Session) depart() { s.world.mail.post(func() { s.world.departed(s) }) }

// turnAway ends a session that was never admitted.
func (s *Session) turnAway(reason wire.DisconnectReason) {
	s.client.Disconnect(reason)
	s.end()
}

func (s *Session) end() {
	s.mu.Lock()
	early := s.early
	s.early = nil
	if s.exit == nil {
		s.exit = &exit{}
	}
	s.mu.Unlock()
	for _, request := range early {
		s.decline(request)
	}
	s.errand.finish()
	close(s.gone)
}
