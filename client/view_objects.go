package client

import (
	"cmp"
	"slices"

	"brickyard/net/wire"
)

// Object is anything that the server has constructed in the zone.
type Object struct {
	ID  wire.ObjectID
	LOT wire.LOT
	// Position and Rotation are known for players, models and solid fixtures.
	Position wire.Vec3
	Rotation wire.Quat
}

// Model is a model that stands on the property. Its ID is new each time it is placed.
type Model struct {
	Object
	UGID        wire.ObjectID // of the stored model; a brick-built one keeps it as its item's Subkey
	BlueprintID wire.ObjectID // zero for a premade model
	Paused      bool          // while the property is being edited
}

// Player is a character in the zone.
type Player struct {
	Object
	Name      string
	Equipment []wire.EquippedItem
}

// Models is the models on the property, in the order they appeared.
func (v *View) Models() []Model {
	var models []Model
	for _, o := range v.objects.where((*object).isModel) {
		models = append(models, o.model())
	}
	return models
}

// Model is the model with this object id.
func (v *View) Model(id wire.ObjectID) (Model, bool) {
	if o := v.objects.byID[id]; o != nil && o.isModel() {
		return o.model(), true
	}
	return Model{}, false
}

// Players is everyone in the zone, the player included, in the order they appeared.
func (v *View) Players() []Player {
	var players []Player
	for _, o := range v.objects.where(func(o *object) bool { return o.LOT == wire.PlayerLOT }) {
		players = append(players, Player{Object: o.Object, Name: o.construction.Name, Equipment: slices.Clone(o.equipment)})
	}
	return players
}

// Object is the first object with this LOT, such as the plaque or a build area.
func (v *View) Object(lot wire.LOT) (Object, bool) {
	if found := v.objects.where(func(o *object) bool { return o.LOT == lot }); len(found) > 0 {
		return found[0].Object, true
	}
	return Object{}, false
}

// Position is where the player stands.
func (v *View) Position() wire.Vec3 {
	if self := v.objects.byID[v.id]; self != nil {
		return self.Position
	}
	return v.spawn
}

type object struct {
	Object
	construction *wire.Construction
	order        int
	paused       bool
	equipment    []wire.EquippedItem
}

func (o *object) isModel() bool { return o.construction.Components.Model != nil }

func (o *object) model() Model {
	ugid, _ := wire.ValueOf[wire.ObjectID](o.construction.Config, "userModelID")
	return Model{Object: o.Object, UGID: ugid, BlueprintID: blueprintIn(o.construction.Config), Paused: o.paused}
}

func (o *object) update(c wire.Components) {
	if c.SimplePhysics != nil && c.SimplePhysics.Pose != nil {
		o.Position, o.Rotation = c.SimplePhysics.Pose.Position, c.SimplePhysics.Pose.Rotation
	}
	if c.ControllablePhysics != nil && c.ControllablePhysics.Movement != nil {
		frame := c.ControllablePhysics.Movement.Frame
		o.Position, o.Rotation = frame.Position, frame.Rotation
	}
	if c.Model != nil && c.Model.Behaviors != nil {
		o.paused = c.Model.Behaviors.Paused
	}
	if c.Inventory != nil && c.Inventory.Equipped != nil {
		o.equipment = c.Inventory.Equipped
	}
}

type objects struct {
	byID        map[wire.ObjectID]*object
	byNetworkID map[uint16]*object
	constructed int
}

func noObjects() objects {
	return objects{byID: map[wire.ObjectID]*object{}, byNetworkID: map[uint16]*object{}}
}

func (all *objects) where(wanted func(*object) bool) []*object {
	var found []*object
	for _, o := range all.byID {
		if wanted(o) {
			found = append(found, o)
		}
	}
	slices.SortFunc(found, func(a, b *object) int { return cmp.Compare(a.order, b.order) })
	return found
}

func (all *objects) destroy(networkID uint16) error {
	o := all.byNetworkID[networkID]
	if o == nil {
		return contradictionf("no object has the network id %d", networkID)
	}
	delete(all.byNetworkID, networkID)
	delete(all.byID, o.ID)
	return nil
}

func (v *View) construct(m *wire.Construction) error {
	all := &v.objects
	if holder := all.byNetworkID[m.NetworkID]; holder != nil {
		return contradictionf("object %d gets the network id %d, which object %d has", m.ObjectID, m.NetworkID, holder.ID)
	}
	if twin := all.byID[m.ObjectID]; twin != nil {
		return contradictionf("object %d has the network ids %d and %d", m.ObjectID, twin.construction.NetworkID, m.NetworkID)
	}
	all.constructed++
	o := &object{Object: Object{ID: m.ObjectID, LOT: m.LOT}, construction: m, order: all.constructed}
	all.byID[o.ID], all.byNetworkID[m.NetworkID] = o, o

	components := m.Components
	if components == (wire.Components{}) {
		// Only the game's database lists a fixture's components. Those that are solid begin with this one.
		components, _ = m.ReadComponents(wire.Components{SimplePhysics: &wire.SimplePhysics{}})
	}
	v.update(o, components)
	return nil
}

func (v *View) serialize(m *wire.Serialization) error {
	o := v.objects.byNetworkID[m.NetworkID]
	if o == nil {
		return contradictionf("no object has the network id %d", m.NetworkID)
	}
	components, err := m.ReadComponents(o.construction)
	if err != nil {
		return contradictionf("the update does not fit object %d: %v", o.ID, err)
	}
	v.update(o, components)
	return nil
}

func (v *View) update(o *object, components wire.Components) {
	o.update(components)
	if o.ID == v.id && components.Inventory != nil && components.Inventory.Equipped != nil {
		v.bags.wear(o.equipment)
	}
}

func (v *View) teleport(m *wire.Teleport) {
	o := v.objects.byID[m.Subject]
	if o == nil {
		return
	}
	height := o.Position.Y
	if o.Position = m.Position; m.IgnoreY {
		o.Position.Y = height
	}
	if m.SetRotation {
		o.Rotation = wire.Quat{W: m.W, X: m.X, Y: m.Y, Z: m.Z}
	}
}
