package wire

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
)

// Message is a pointer to any packet, game message, replica packet or plan message of this package.
type Message interface {
	message()
}

// Packet marks a struct as a packet or a replica packet. It holds nothing.
type Packet struct{}

func (*Packet) message() {}

// GameMessage is the part that all game messages share.
type GameMessage struct {
	// Subject is the object that the message is addressed to. It does not identify the sender.
	Subject ObjectID `wire:"subject"`
}

func (*GameMessage) message() {}

// Envelope reaches the subject of a game message whose type is not known.
func (m *GameMessage) Envelope() *GameMessage { return m }

// Sender is one end of a connection, or a set of them.
type Sender uint8

// The two ends of a connection.
const (
	FromClient Sender = 1 << iota
	FromServer
)

// String is "client", "server" or "both".
func (s Sender) String() string {
	switch s {
	case FromClient:
		return "client"
	case FromServer:
		return "server"
	case FromClient | FromServer:
		return "both"
	}
	return fmt.Sprintf("Sender(%d)", uint8(s))
}

// Kind is a family of messages. Each has its own header and its own ids.
type Kind uint8

// The families of messages.
const (
	KindPacket Kind = iota
	KindGameMessage
	KindReplica
	KindPlan // has no id and no bytes: see [PlanRequest]
)

// String is "packet", "game message", "replica" or "plan message".
func (k Kind) String() string {
	switch k {
	case KindPacket:
		return "packet"
	case KindGameMessage:
		return "game message"
	case KindReplica:
		return "replica"
	case KindPlan:
		return "plan message"
	}
	return fmt.Sprintf("Kind(%d)", uint8(k))
}

// Type describes one message. Types and their fields are shared: do not change them.
type Type struct {
	Name    string
	Kind    Kind
	ID      uint32  // a packet's id in its service, a game message's id, or a replica packet's first byte
	Service Service // of a packet
	Routed  bool    // a chat packet that travels inside a world packet
	From    Sender  // who may send it
	GMLevel uint8   // the least that a client needs to send it
	Fields  []Field // in wire order; a game message's begin with "subject"

	plan   *structPlan
	answer reflect.Type
}

// Field describes one field of a message or of a record inside it. Padding and counts are not fields.
type Field struct {
	Name     string // in JSON and in scripts
	Index    []int  // for [reflect.Value.FieldByIndex]
	Go       reflect.Type
	Optional bool // may be missing from the wire; it then has its default, or is nil
}

// New makes a message of this type with its defaults filled in.
func (t *Type) New() Message {
	return t.plan.new().Interface().(Message)
}

// New makes a message, or a record inside one, with its defaults filled in.
func New[T any]() *T {
	if t := reflect.TypeFor[T](); isRecord(t) {
		return planOf(t).new().Interface().(*T)
	}
	return new(T)
}

// TypeOf describes a message. It is nil for anything that this package does not declare.
func TypeOf(m Message) *Type { return typesByGo[reflect.TypeOf(m)] }

// Lookup finds a type by its name, or returns nil.
func Lookup(name string) *Type { return typesByName[name] }

// Types lists every message, by name.
func Types() []*Type {
	return slices.SortedFunc(maps.Values(typesByName), func(a, b *Type) int { return strings.Compare(a.Name, b.Name) })
}

// Fields describes a struct of this package, or a pointer to one. It is nil for any other type, and for
// [AMF3] and [LDFEntry], which have no fixed layout.
func Fields(t reflect.Type) []Field {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if !isRecord(t) {
		return nil
	}
	return planOf(t).schema
}

func isRecord(t reflect.Type) bool {
	if t.Kind() != reflect.Struct || t.NumField() == 0 || t.PkgPath() != reflect.TypeFor[Packet]().PkgPath() {
		return false
	}
	first := t.Field(0)
	return first.Anonymous || first.Tag.Get("wire") != ""
}

// address is what a header says: enough to find the message's type.
type address struct {
	kind    Kind
	from    Sender
	routed  bool
	service Service
	id      uint32
}

var (
	typesByName    = map[string]*Type{}
	typesByGo      = map[reflect.Type]*Type{}
	typesByAddress = map[address]*Type{}
)

func packet[T any](service Service, id uint32, from Sender) *Type {
	return register[T](&Type{Kind: KindPacket, Service: service, ID: id, From: from})
}

func routedPacket[T any](id uint32) *Type {
	return register[T](&Type{Kind: KindPacket, Service: ServiceChat, Routed: true, ID: id, From: FromClient})
}

func gameMessage[T any](id uint16, from Sender) *Type {
	return register[T](&Type{Kind: KindGameMessage, ID: uint32(id), From: from})
}

func replicaPacket[T any](id uint8) *Type {
	return register[T](&Type{Kind: KindReplica, ID: uint32(id), From: FromServer})
}

func register[T any](t *Type) *Type {
	t.plan = planOf(reflect.TypeFor[T]())
	t.Name, t.Fields, t.GMLevel = t.plan.goType.Name(), t.plan.schema, t.plan.gmLevel
	typesByName[t.Name], typesByGo[reflect.TypeFor[*T]()] = t, t
	for _, from := range []Sender{FromClient, FromServer} {
		if t.From&from == 0 || t.Kind == KindPlan {
			continue
		}
		at := address{t.Kind, from, t.Routed, t.Service, t.ID}
		if other := typesByAddress[at]; other != nil {
			panic(fmt.Sprintf("wire: %s has the id of %s", t.Name, other.Name))
		}
		typesByAddress[at] = t
	}
	return t
}
