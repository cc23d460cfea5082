package replica

import "brickyard/net/wire"

// Player is a character in a zone.
type Player struct {
	NetworkID   uint16
	ID          wire.ObjectID
	Name        string
	Looks       wire.Looks
	AccountID   uint64
	GMLevel     uint8
	RewardCodes uint64 // codes 0 to 63, as bits
	Pose        wire.Pose
	Equipped    []Equipped
}

// Equipped is something that a player wears or carries.
type Equipped struct {
	ID     wire.ObjectID
	LOT    wire.LOT
	Subkey wire.ObjectID
	Slot   uint16
	Bag    wire.Bag
	Config wire.LDF // needed for a brick-built model or a rocket
	Bound  bool
}

// Construction creates the player in a client: their own, and everybody else's.
func (p Player) Construction() *wire.Construction {
	const health, faction = 4, 1
	frame := wire.Frame{Position: p.Pose.Position, Rotation: p.Pose.Rotation, OnGround: true}
	return &wire.Construction{
		NetworkID: p.NetworkID, ObjectID: p.ID, LOT: wire.PlayerLOT, Name: p.Name,
		Family: &wire.Family{},
		Components: wire.Components{
			ControllablePhysics: &wire.ControllablePhysics{
				StunImmunities: new([7]int32), Pickup: &wire.Pickup{}, Bubble: &wire.BubbleState{},
				Movement: &wire.Movement{Frame: frame},
			},
			Buff:           &wire.Buff{},
			Destroyable:    destroyable(health, wire.Stats{Factions: []int32{faction}}),
			Possessor:      &wire.Possessor{Possession: &wire.Possession{}},
			Level:          &wire.Level{Level: new(uint32(1))},
			ForcedMovement: &wire.ForcedMovement{State: &wire.RailState{}},
			Character:      p.character(),
			Inventory:      inventory(p.Equipped),
			Script:         &wire.Script{},
			Skill:          &wire.Skill{},
			Render:         &wire.Render{},
			BBB:            &wire.BBB{},
		},
	}
}

func (p Player) character() *wire.Character {
	return &wire.Character{
		Profile: wire.Profile{
			ClaimCodes: [4]*uint64{unlessZero(p.RewardCodes)},
			HairColor:  p.Looks.HairColor, HairStyle: p.Looks.HairStyle,
			ShirtColor: p.Looks.ShirtColor, PantsColor: p.Looks.PantsColor, ShirtStyle: p.Looks.ShirtStyle,
			Eyebrows: p.Looks.Eyebrows, Eyes: p.Looks.Eyes, Mouth: p.Looks.Mouth,
			AccountID: p.AccountID,
		},
		GM:       &wire.GMState{IsGM: p.GMLevel > 0, GMLevel: p.GMLevel},
		Activity: new(uint32),
		Social:   &wire.Social{},
	}
}

func inventory(equipped []Equipped) *wire.Inventory {
	items := make([]wire.EquippedItem, len(equipped))
	for i, item := range equipped {
		items[i] = wire.EquippedItem{
			ID: item.ID, LOT: item.LOT, Subkey: unlessZero(item.Subkey), Count: new(uint32(1)),
			Slot: unlessZero(item.Slot), Bag: unlessZero(item.Bag), Bound: item.Bound,
		}
		if len(item.Config) > 0 {
			items[i].Config = item.Config
		}
	}
	return &wire.Inventory{Equipped: items, Transforms: []wire.ModelTransform{}}
}

// PlayerMove shows a player's movement. Teleport makes them jump there instead of gliding.
func PlayerMove(networkID uint16, frame wire.Frame, teleport bool) *wire.Serialization {
	update := playerUpdate(networkID)
	update.Components.ControllablePhysics.Movement = &wire.Movement{Frame: frame, Teleport: teleport}
	return update
}

// PlayerEquipment replaces all that a player is seen to wear and carry.
func PlayerEquipment(networkID uint16, equipped []Equipped) *wire.Serialization {
	update := playerUpdate(networkID)
	update.Components.Inventory = inventory(equipped)
	return update
}

// playerUpdate says nothing. It leaves out the components that take no bits in an update.
func playerUpdate(networkID uint16) *wire.Serialization {
	return &wire.Serialization{NetworkID: networkID, Components: wire.Components{
		ControllablePhysics: &wire.ControllablePhysics{}, Destroyable: &wire.Destroyable{},
		Possessor: &wire.Possessor{}, Level: &wire.Level{}, ForcedMovement: &wire.ForcedMovement{},
		Character: &wire.Character{}, Inventory: &wire.Inventory{}, BBB: &wire.BBB{},
	}}
}
