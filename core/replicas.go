package core

import (
	"math"
	"slices"

	"brickyard/core/catalog"
	"brickyard/net/wire"
	"brickyard/net/wire/charxml"
	"brickyard/net/wire/replica"
)

// This file is how a zone's things look to a client.

// networkIDs hands out the 16-bit handles by which clients know objects. The limits on models
// and players keep them from running out.
type networkIDs struct {
	last uint16
	free []uint16
}

func (n *networkIDs) fresh() uint16 {
	n.last++
	return n.last
}

func (n *networkIDs) take(tx *Tx) uint16 {
	if len(n.free) == 0 {
		set(tx, &n.last, n.last+1)
		return n.last
	}
	id := n.free[len(n.free)-1]
	tx.onUndo(func() { n.free = append(n.free, id) })
	n.free = n.free[:len(n.free)-1]
	return id
}

func (tx *Tx) destroy(network uint16) {
	n := &tx.zone.handles
	tx.onUndo(func() { n.free = n.free[:len(n.free)-1] })
	n.free = append(n.free, network)
	tx.mustBroadcast(&wire.Destruction{NetworkID: network})
}

func (z *Zone) controlConstruction() wire.Message {
	return replica.ZoneControl(z.control, z.terrain.Control)
}

func (z *Zone) modelReplica(m *PlacedModel) replica.Model {
	model := replica.Model{
		NetworkID: m.network, ID: m.Object, ModelID: m.ID, LOT: m.LOT,
		Pose: wire.Pose{Position: m.Position, Rotation: m.Rotation}, Paused: z.paused,
	}
	if blueprint := m.Blueprint(); blueprint != nil {
		model.LOT, model.BlueprintID = catalog.PlacedBrickModel, blueprint.ID
	} else if kind := z.world.catalog.Item(m.LOT); kind != nil {
		model.Components = kind.Components
	}
	return model
}

func (z *Zone) modelConstruction(m *PlacedModel) wire.Message {
	return z.modelReplica(m).Construction()
}

func (z *Zone) modelPause(m *PlacedModel) wire.Message { return z.modelReplica(m).PauseUpdate() }

func (f *Fixture) construction() wire.Message {
	return replica.Fixed{
		NetworkID: f.network, ID: f.Object, LOT: f.LOT, SpawnerID: f.Spawner, SpawnerNode: f.Node,
		Scale: f.Scale, Components: f.Components,
		Pose: wire.Pose{Position: f.Position, Rotation: f.Rotation},
	}.Construction()
}

func (p *Player) construction() wire.Message {
	return replica.Player{
		NetworkID: p.network, ID: p.ID, Name: p.Name, Looks: p.Looks, AccountID: uint64(p.Account),
		GMLevel: p.GMLevel, RewardCodes: p.rewardCodes, Equipped: p.shownEquipment(),
		Pose: wire.Pose{Position: p.frame.Position, Rotation: p.frame.Rotation},
	}.Construction()
}

func (p *Player) moveUpdate() wire.Message { return replica.PlayerMove(p.network, p.frame, false) }

func (p *Player) equipmentUpdate() wire.Message {
	return replica.PlayerEquipment(p.network, p.shownEquipment())
}

func (p *Player) shownEquipment() []replica.Equipped {
	var shown []replica.Equipped
	for _, item := range p.Equipped() {
		equipped := replica.Equipped{ID: item.ID, LOT: item.LOT, Slot: uint16(item.Slot), Bag: item.Bag}
		if item.Creation != nil {
			equipped.Subkey, equipped.Config = item.Creation.ID, item.Creation.config(";")
		}
		shown = append(shown, equipped)
	}
	return shown
}

// noteEquipment has what a player wears shown to everyone, once, when the transaction ends.
func (tx *Tx) noteEquipment(p *Player) {
	if !slices.Contains(tx.redress, p) {
		set(tx, &tx.redress, append(tx.redress, p))
	}
}

func (tx *Tx) showEquipment() {
	for _, p := range tx.redress {
		if p.phase == loading || p.phase == playing {
			tx.mustBroadcast(p.equipmentUpdate())
		}
	}
}

// characterData is what a client makes its own character from.
func (p *Player) characterData() wire.Message {
	character := charxml.New(p.Looks)
	character.Account = charxml.Account{ID: uint64(p.Account), Coins: p.Coins(), GMLevel: p.GMLevel, RewardCodes: p.rewardCodes}
	for _, flag := range p.progress.Flags {
		character.SetFlag(uint32(flag))
	}
	for bag := range wire.Bag(bagCount) {
		if p.isBagInUse(bag) {
			character.Sizes = append(character.Sizes, charxml.BagSize{Bag: bag, Slots: p.BagSize(bag)})
		}
		if items := p.Items(bag); len(items) > 0 {
			character.Bags = append(character.Bags, charxml.Bag{Bag: bag, Items: describeItems(items)})
		}
	}
	xml, err := character.Marshal()
	if err != nil {
		panic(err)
	}
	return &wire.CreateCharacter{Data: wire.LDF{
		wire.Entry("objid", p.ID),
		wire.Entry("template", int32(1)),
		wire.Entry("name", p.Name),
		wire.Entry("xmlData", xml),
		wire.Entry("gmlevel", int32(p.GMLevel)),
		wire.Entry("chatmode", int32(0)),
		wire.Entry("reputation", int64(0)),
		wire.Entry("propertycloneid", int32(min(p.Clone, math.MaxInt32))),
	}}
}

func (p *Player) isBagInUse(bag wire.Bag) bool {
	switch bag {
	case wire.BagItems, wire.BagBricks, wire.BagModels, wire.BagModelsInBBB, wire.BagBricksInBBB, wire.BagTempModels:
		return true
	}
	_, resized := p.progress.BagSizes[bag]
	return resized || len(p.Items(bag)) > 0
}

func describeItems(items []*Item) []charxml.Item {
	described := make([]charxml.Item, len(items))
	for i, item := range items {
		described[i] = charxml.Item{LOT: item.LOT, ID: item.ID, Slot: uint32(item.Slot), Count: item.Count, Equipped: charxml.Bool(item.Equipped)}
		if item.Creation != nil {
			described[i].Subkey, described[i].Config = item.Creation.ID, charxml.Config(item.Creation.config("+"))
		}
	}
	return described
}
