package core

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"brickyard/net/wire"
)

// Node is one of the servers that share a database.
type Node struct {
	ID   int64 // new each time that a server joins
	Name string
	Host string // with Port, where clients reach its world port
	Port uint16
}

// HeldElsewhere says that another node has the lease of a zone or a character.
type HeldElsewhere struct {
	Node  Node
	Where ZoneKey // the zone, or the one that the character is in
	// Playing is false for a zone, and for a character who is only summoned and will soon be free.
	Playing bool
}

func (h *HeldElsewhere) Error() string { return fmt.Sprintf("it is held by the node %s", h.Node.Name) }

var (
	// ErrNoLease says that this node has lost its place among the others, and can hold nothing until it has joined again.
	ErrNoLease = errors.New("this node has lost its lease")
	// ErrUndelivered says that a question was certainly not acted on: its node is gone, or never took it up.
	ErrUndelivered = errors.New("the other node did not take the request")
)

// Cluster is a server's dealings with the other nodes. A server whose store cannot be shared has none.
// Its methods may be called from any goroutine, and those without a context never wait.
type Cluster interface {
	Leases
	Letters

	// Self is this node. Its ID is 0 while it has no lease.
	Self() Node
	// Elsewhere is what the other nodes had about a second ago. It is never nil, and never changed.
	Elsewhere() *Elsewhere
	// NoteEditing tells the other nodes whether a zone that is held here is being edited.
	NoteEditing(key ZoneKey, editing bool)
}

// Leases see to it that a zone is loaded on one node, and a character live on one. A zone's lease is taken by
// [Store.OpenZone], which fails with a [*HeldElsewhere] if it is another node's. A release is tried until it is
// stored or the node's own lease is lost, and comes before any later taking of the same thing by this node.
type Leases interface {
	// Place is where to send somebody who is bound for a zone: its holder, or else the least loaded node, for which it is
	// then kept for a minute. It waits while the holder is draining or has stopped renewing its lease.
	Place(ctx context.Context, key ZoneKey) (Node, error)
	// ReleaseZone is called once all of the zone's changes are stored or abandoned. It ends that epoch.
	ReleaseZone(key ZoneKey, epoch int64)

	// HoldCharacter takes a character's lease, for a zone that is open here, or fails with a [*HeldElsewhere].
	HoldCharacter(ctx context.Context, character wire.ObjectID, where ZoneKey, playing bool) error
	// FindCharacter gives who holds a character, or nil if no other node does.
	FindCharacter(ctx context.Context, character wire.ObjectID) (*HeldElsewhere, error)
	// ReleaseCharacter is called once all of the character's changes are stored or abandoned.
	ReleaseCharacter(character wire.ObjectID)
}

// MaxLetterBytes limits the body of a question that the World asks.
const MaxLetterBytes = 32 << 20

// Letters carry what no game state rests on. Each arrives once at most. Nodes of different releases exchange them
// during an upgrade, so a body is JSON that only ever gains members, and an unknown subject is ErrUndelivered.
type Letters interface {
	// Listen names the one handler of a subject. Letters from Tell are handled in the order of their sending, so their
	// handlers must be quick; each question has a goroutine, and a ctx that ends when its asker stops waiting.
	Listen(subject string, handle func(ctx context.Context, body []byte) (answer []byte, err error))
	// Tell sends a letter to a node, or with 0 to every other one. It is dropped if too many are waiting.
	Tell(node int64, subject string, body []byte)
	// Ask waits for a node's answer. After any error but [ErrUndelivered] the handler may have run.
	Ask(ctx context.Context, node int64, subject string, body []byte) (answer []byte, err error)
}

// Elsewhere is what is going on on the other nodes.
type Elsewhere struct {
	// Nodes has all of them by id, since a draining node still has players and takes letters.
	// Players are sent only to those of [Elsewhere.Welcoming].
	Nodes   []Node
	Closed  map[int64]bool // the ids of those that are draining, or late with their renewal
	Playing map[wire.ObjectID]RemotePresence
	Editing map[wire.ObjectID]bool // by property
	Zones   int                    // loaded properties
}

// Welcoming gives the nodes that can take players.
func (e *Elsewhere) Welcoming() []Node {
	return slices.DeleteFunc(slices.Clone(e.Nodes), func(n Node) bool { return e.Closed[n.ID] })
}

// RemotePresence is somebody who plays on another node.
type RemotePresence struct {
	Presence
	Account int64
	Node    int64
}
