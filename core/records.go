package core

import (
	"fmt"
	"time"

	"brickyard/formats/lxfml"
	"brickyard/net/wire"
)

// WorldID is the target of posts to the world, and the id of the property row that holds its state.
const WorldID wire.ObjectID = 1

// ZoneKey names a property. The zero key is the world's own zone, which nobody can enter.
type ZoneKey struct {
	Map   uint16
	Clone uint32
}

func (k ZoneKey) String() string { return fmt.Sprintf("%d/%d", k.Map, k.Clone) }

// Identity is the part of a character that is settled at character select. No zone writes it.
type Identity struct {
	ID      wire.ObjectID
	Account int64
	Name    string
	Looks   wire.Looks
	Clone   uint32 // the character's own property on every map; the store assigns it, from 1
	GMLevel uint8  // the account's
}

// Progress is the part of a character that changes in play, apart from items and the autosave.
type Progress struct {
	Character wire.ObjectID
	HomeMap   uint16
	Coins     int64
	BagSizes  map[wire.Bag]int32 // only those that differ from the client's defaults
	Flags     []int32            // sorted
	State     string             // the scripts' own data as JSON, or empty
	LastLogin time.Time
}

// Item is one stack in a character's bag.
type Item struct {
	ID       wire.ObjectID
	Owner    wire.ObjectID
	Bag      wire.Bag
	Slot     int32
	LOT      wire.LOT
	Count    uint32
	Equipped bool
	Creation *Creation // nil for a plain item; otherwise Count is 1
}

// Creation is something one of a kind that a player made: a brick-built model, a rocket or a car.
// It is an item, or a placed model, or used up; its row stays in all three cases.
// A Creation in memory is never changed, only replaced.
type Creation struct {
	ID          wire.ObjectID // the UGID, and the item's subkey
	LOT         wire.LOT      // as an item
	Creator     wire.ObjectID
	Name        string
	Description string
	Behaviors   [5]wire.ObjectID
	Blueprint   *Blueprint // brick-built models only
	Parts       []wire.LOT // modular builds only
}

// Blueprint describes the bricks of one model. Blueprints are immutable.
// The bricks themselves stay in the store until a client needs them.
type Blueprint struct {
	ID       wire.ObjectID
	Creator  wire.ObjectID
	Created  time.Time
	Origin   Origin
	Bricks   int
	Designs  []lxfml.DesignCount
	Min, Max wire.Vec3 // the box around the bricks, from the model's origin
	Damaged  bool      // the stored bricks fail their checksum; found at load, never written
}

// Origin is how a build reached the server.
type Origin string

const (
	FromSave     Origin = "save"
	FromAutosave Origin = "recovery"
	Uploaded     Origin = "upload"  // a model file
	Restored     Origin = "restore" // lost work that was brought back
	Shelved      Origin = "shelved" // work that could not be rebuilt, kept whole
)

// Privacy says who may visit, with the client's numbers.
type Privacy uint8

const (
	Private Privacy = iota
	FriendsOnly
	Public
)

// Property is a zone's own row.
type Property struct {
	ID          wire.ObjectID
	Key         ZoneKey
	Owner       wire.ObjectID // 0 while unclaimed
	OwnerName   string        // read from the character, never written
	Name        string
	Description string
	Privacy     Privacy
	Claimed     time.Time
	Changed     time.Time
	State       string               // the scripts' own data as JSON, or empty
	Timers      map[string]time.Time // when each is next due
}

// Friend is somebody whom a property's owner has named.
type Friend struct {
	Property  wire.ObjectID
	Character wire.ObjectID
	Name      string // read from the character, never written
}

// Model stands on a property.
type Model struct {
	ID       wire.ObjectID // the UGID: the creation's id, or a fresh one for a premade model
	Property wire.ObjectID
	LOT      wire.LOT // as an item
	Position wire.Vec3
	Rotation wire.Quat
	PlacedBy wire.ObjectID
	Since    int64     // the property's version that placed it
	Creation *Creation // nil for a premade model
}

// Autosave is a character's latest unfinished build. Written with no Data, it is deleted.
type Autosave struct {
	Character wire.ObjectID
	Saved     time.Time
	Data      []byte // sd0, as the client sent it
}

// KeptRescues is how many rescue copies of each origin the store keeps for a character.
const KeptRescues = 5

// Rescue is a copy of a readable save or autosave that did not become anything.
type Rescue struct {
	ID        wire.ObjectID
	Character wire.ObjectID
	At        time.Time
	Origin    Origin
	Why       string
	Bricks    int
	Data      []byte // sd0, as the client sent it
}

// Coins is the LOT under which coins are on the ledger.
const Coins wire.LOT = 0

// Place is where something is, for the ledger. The zero Place is nowhere.
type Place struct {
	Holder wire.ObjectID // a character or a property
	Bag    wire.Bag      // 0 on a property, and for coins
}

// LedgerEntry records that something was made, moved or used up.
type LedgerEntry struct {
	At       time.Time
	Zone     wire.ObjectID // the property where it happened; 0 at character creation
	Actor    wire.ObjectID // whose action it was; 0 for a timer
	Action   string        // the message, command, event or timer
	Reason   string
	LOT      wire.LOT
	Count    int64
	Creation wire.ObjectID // 0 for plain items
	From, To Place
}

// IsNote says that the entry moves nothing. Its Reason is what happened to the holder in To:
// a kick, a ban, a change of rule, or Lua from the console.
func (e LedgerEntry) IsNote() bool { return e.Count == 0 }

// Post is an event for a character, a property or the world, wherever and whenever that is loaded.
type Post struct {
	ID     wire.ObjectID
	Target wire.ObjectID
	Name   string
	Data   string // JSON, or empty
	Sent   time.Time
	// Allowance says how much may still follow from it, so that no chain goes on for ever.
	Allowance int
}
