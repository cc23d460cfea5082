// Package replica builds the constructions and updates of the objects on a property, with the values
// that the client is known to accept.
//
// This package is not offered to other programs.
package replica

import "brickyard/net/wire"

// ZoneControl constructs the object that runs the zone's script. It comes before all other constructions.
// Its LOT is [wire.ZoneControlLOT] unless the zone names another.
func ZoneControl(networkID uint16, lot wire.LOT) *wire.Construction {
	return &wire.Construction{NetworkID: networkID, ObjectID: wire.ZoneControlID, LOT: lot, Family: &wire.Family{}}
}

// Fixed is an object that a level's spawner makes and that never moves, such as the plaque or a build area.
type Fixed struct {
	NetworkID uint16
	ID        wire.ObjectID
	LOT       wire.LOT
	// SpawnerID lets the client find the object's config in its own copy of the level. Zero is none.
	SpawnerID wire.ObjectID
	Pose      wire.Pose
	Scale     float32 // zero means 1
	Phantom   bool    // players pass through it, if Components is nil
	// Components come from [Layout]. Nil says that they are not known.
	Components  []Component
	SpawnerNode int32
}

// Construction creates the object in a client.
//
// If its components are not known, it has physics and then zeros, which are a valid "nothing" for all
// the likely ones in any mix.
func (f Fixed) Construction() *wire.Construction {
	const nothingBits = 64
	m := &wire.Construction{NetworkID: f.NetworkID, ObjectID: f.ID, LOT: f.LOT, Family: &wire.Family{}}
	if f.SpawnerID != 0 {
		m.SpawnerID, m.SpawnerNode = &f.SpawnerID, &f.SpawnerNode
	}
	if f.Scale != 0 && f.Scale != 1 {
		m.Scale = &f.Scale
	}
	components := f.Components
	if components == nil {
		m.Raw = wire.Bits{Data: make([]byte, nothingBits/8), Length: nothingBits}
		if components = []Component{SimplePhysics}; f.Phantom {
			components[0] = PhantomPhysics
		}
	}
	for _, c := range components {
		addAtRest(&m.Components, c, f.Pose)
	}
	return m
}

func destroyable(health uint32, stats wire.Stats) *wire.Destroyable {
	stats.Health, stats.MaxHealth, stats.ActualMaxima[0] = health, float32(health), float32(health)
	return &wire.Destroyable{Immunities: new([9]uint32), Stats: &stats, Threatened: new(false)}
}

// unlessZero is for the fields that are left off the wire when they are zero.
func unlessZero[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}
