package replica

import (
	"slices"

	"brickyard/net/wire"
)

// Model is a model that stands on a property.
type Model struct {
	NetworkID   uint16
	ID          wire.ObjectID // of the spawned object; a fresh one at each spawn
	ModelID     wire.ObjectID // of the stored model
	LOT         wire.LOT      // its own if premade, otherwise wire.BrickModelLOT
	BlueprintID wire.ObjectID // of a brick-built model
	Pose        wire.Pose
	Behaviors   uint32 // how many it has
	Paused      bool   // while the property is being edited
	// OwnDestroyable says that the client's database lists component 7 for the LOT, which changes the layout.
	OwnDestroyable bool
	// Components are those that the client's database lists for the LOT. Nil stands for the usual ones.
	Components []Component
}

// simplePhysicsType is the kind of model that stays where it is put.
const simplePhysicsType = 2

// Construction creates the model in a client. The bricks of a brick-built one travel separately.
func (m Model) Construction() *wire.Construction {
	components := wire.Components{
		SimplePhysics: &wire.SimplePhysics{Motion: &wire.Motion{}, MotionType: new(wire.MotionKeyframed), Pose: &m.Pose},
		Item:          &wire.Item{Info: &wire.ItemInfo{ModelID: m.ModelID}},
		Model: &wire.Model{
			Placement: &wire.ModelPlacement{PhysicsType: simplePhysicsType, Position: m.Pose.Position, Rotation: m.Pose.Rotation},
			Behaviors: &wire.ModelBehaviors{Count: m.Behaviors, Paused: m.Paused},
		},
		Render: &wire.Render{},
	}
	m.addDestroyable(&components, destroyable(1, wire.Stats{Armor: 1, Factions: []int32{-1}, Smashable: true}))
	m.fitToLOT(&components)
	return &wire.Construction{
		NetworkID: m.NetworkID, ObjectID: m.ID, LOT: m.LOT, Config: m.config(),
		SpawnerID: &m.ModelID, SpawnerNode: new(int32), Family: &wire.Family{}, Components: components,
	}
}

// PauseUpdate pauses or resumes the constructed model, as Paused says.
func (m Model) PauseUpdate() *wire.Serialization {
	components := wire.Components{
		SimplePhysics: &wire.SimplePhysics{},
		Item:          &wire.Item{},
		Model:         &wire.Model{Behaviors: &wire.ModelBehaviors{Count: m.Behaviors, Paused: m.Paused}},
	}
	m.addDestroyable(&components, &wire.Destroyable{})
	if m.fitToLOT(&components); components.ControllablePhysics != nil {
		components.ControllablePhysics = &wire.ControllablePhysics{}
	}
	return &wire.Serialization{NetworkID: m.NetworkID, Components: components}
}

// fitToLOT makes the few changes that the whitelist lets through.
func (m Model) fitToLOT(components *wire.Components) {
	if m.Components == nil {
		return
	}
	if !slices.Contains(m.Components, Render) {
		components.Render = nil
	}
	if slices.Contains(m.Components, ControllablePhysics) {
		addAtRest(components, ControllablePhysics, m.Pose)
		if !slices.Contains(m.Components, SimplePhysics) {
			components.SimplePhysics = nil
		}
	}
}

func (m Model) addDestroyable(components *wire.Components, destroyable *wire.Destroyable) {
	if m.OwnDestroyable || slices.Contains(m.Components, Destroyable) {
		components.Buff, components.Destroyable = &wire.Buff{}, destroyable
	} else {
		components.LateDestroyable = destroyable
	}
}

// The whitelist strips a LOT down to the components that all models share.
func (m Model) config() wire.LDF {
	config := wire.LDF{
		wire.Entry("componentWhitelist", int32(1)),
		wire.Entry("modelType", int32(simplePhysicsType)),
		wire.Entry("propertyObjectID", true),
		wire.Entry("userModelID", m.ModelID),
	}
	if m.LOT == wire.BrickModelLOT {
		config = append(config, wire.Entry("blueprintid", m.BlueprintID))
	}
	return config
}
