// Package catalog describes what exists in the game: the kinds of item, and the property maps with
// what stands on them. A Catalog is never changed once it is made.
//
// This package is not offered to other programs.
package catalog

import (
	"cmp"
	"slices"

	"brickyard/net/wire"
	"brickyard/net/wire/replica"
)

// LOTs with a meaning of their own to the client.
const (
	PlacedBrickModel wire.LOT = 14
	BrickModel       wire.LOT = 6662
	ThinkingHat      wire.LOT = 6086
)

// The client's build types.
const (
	RocketBuild = 3
	CarBuild    = 6
)

// Kind is what an item is for.
type Kind string

const (
	Brick    Kind = "brick"
	Premade  Kind = "premade"
	Built    Kind = "brick_built"
	Part     Kind = "part"
	Assembly Kind = "assembly"
	Clothing Kind = "clothing"
	Other    Kind = "other"
)

// Item is a kind of item.
type Item struct {
	LOT   wire.LOT
	Name  string
	Kind  Kind
	Bag   wire.Bag // where it belongs
	Stack uint32   // the most in one slot
	Worn  string   // where it is equipped; empty if it cannot be

	Design int32 // a brick's design id

	Bricks     []Count             // what a premade model is made of, if that is known
	Components []replica.Component // a premade model's, if they are known

	BuildType int32 // what a part is for, such as RocketBuild
	PartCode  int32 // which part of that it is
}

// Count is a number of one LOT.
type Count struct {
	LOT   wire.LOT
	Count uint32
}

// Role is what a fixture is for.
type Role string

const (
	Plaque     Role = "plaque"
	Border     Role = "border"
	Vendor     Role = "vendor"
	LaunchPad  Role = "launch_pad"
	RocketArea Role = "rocket_area"
	CarArea    Role = "car_area"
)

// Fixture is an object that stands on every property of a map.
type Fixture struct {
	Role     Role
	LOT      wire.LOT
	Spawner  wire.ObjectID
	Position wire.Vec3
	Rotation wire.Quat

	// The rest is known only from the client's files.
	Node       int32 // of its spawner
	Scale      float32
	Components []replica.Component
	// LevelID is set if the client makes the object itself, from its copy of the level. It is then never sent.
	LevelID wire.ObjectID
}

// Map is the ground that properties stand on.
type Map struct {
	ID        uint16
	Name      string
	Checksum  uint32
	Control   wire.LOT // zone control's
	Spawn     wire.Vec3
	Facing    wire.Quat
	Template  int32
	VendorMap uint16
	SpawnName string
	Boundary  []wire.Vec3 // the outline within which models may stand; empty if it is not known
	MaxHeight float32     // above the outline's lowest point
	Fixtures  []Fixture
}

// Contains says whether a model may stand at p. With no known boundary it may stand anywhere.
func (m *Map) Contains(p wire.Vec3) bool {
	if len(m.Boundary) < 3 {
		return true
	}
	inside, ground := false, m.Boundary[0].Y
	for i, a := range m.Boundary {
		b := m.Boundary[(i+1)%len(m.Boundary)]
		if (a.Z > p.Z) != (b.Z > p.Z) && p.X < a.X+(b.X-a.X)*(p.Z-a.Z)/(b.Z-a.Z) {
			inside = !inside
		}
		ground = min(ground, a.Y)
	}
	return inside && p.Y <= ground+m.MaxHeight
}

// Catalog is all items and maps.
type Catalog struct {
	items    []*Item
	byLOT    map[wire.LOT]*Item
	byDesign map[int32]*Item
	maps     []*Map
	names    Names
	complete bool
}

// Names are the three lists of words that a new character's name is chosen from.
type Names [3][]string

// FromClient is New for all that a game client has. Its lists of names may be empty.
func FromClient(items []*Item, maps []*Map, names Names) *Catalog {
	c := New(items, maps)
	c.names, c.complete = names, true
	return c
}

// Names gives the client's lists. One that is not known is empty.
func (c *Catalog) Names() Names { return c.names }

// ClientLacks says that the game client has no such item. Only a catalogue made from the client can tell.
func (c *Catalog) ClientLacks(lot wire.LOT) bool { return c.complete && c.byLOT[lot] == nil }

// New indexes items and maps. Of two bricks with one design, the lower LOT stands for it.
func New(items []*Item, maps []*Map) *Catalog {
	c := &Catalog{
		items:    slices.SortedFunc(slices.Values(items), func(a, b *Item) int { return cmp.Compare(a.LOT, b.LOT) }),
		byLOT:    map[wire.LOT]*Item{},
		byDesign: map[int32]*Item{},
		maps:     maps,
	}
	for _, item := range slices.Backward(c.items) {
		c.byLOT[item.LOT] = item
		if item.Kind == Brick {
			c.byDesign[item.Design] = item
		}
	}
	return c
}

// Item finds a kind of item, or gives nil.
func (c *Catalog) Item(lot wire.LOT) *Item { return c.byLOT[lot] }

// Brick finds the brick with a design id, or gives nil.
func (c *Catalog) Brick(design int32) *Item { return c.byDesign[design] }

// Items lists every kind of item by LOT.
func (c *Catalog) Items() []*Item { return c.items }

// Map finds a map, or gives nil.
func (c *Catalog) Map(id uint16) *Map {
	if i := slices.IndexFunc(c.maps, func(m *Map) bool { return m.ID == id }); i >= 0 {
		return c.maps[i]
	}
	return nil
}

// Maps lists every map.
func (c *Catalog) Maps() []*Map { return c.maps }
