package core

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"brickyard/core/catalog"
	"brickyard/net/wire"
)

const (
	// MaxModels is the most that can stand on a property: the client's object handles have 16 bits.
	MaxModels = 60_000
	// MaxCoordinate is how far from a map's origin anything can be, on each axis.
	MaxCoordinate = 100_000
)

// PlacedModel is a model as it stands in a loaded zone.
type PlacedModel struct {
	Model
	Object  wire.ObjectID // new each time it is spawned
	network uint16
}

// Blueprint is nil for a premade model.
func (m *Model) Blueprint() *Blueprint {
	if m.Creation == nil {
		return nil
	}
	return m.Creation.Blueprint
}

// modelSet is the models of a zone, with what is asked of them often kept at hand.
type modelSet struct {
	list       []*PlacedModel                 // by object id, which is the order they were spawned in
	listed     []wire.ModelOnProperty         // the same, ready to send
	lent       bool                           // the running transaction has been given listed, so it may only be appended to
	byID       map[wire.ObjectID]*PlacedModel // by object id and by UGID
	blueprints map[wire.ObjectID]int          // how many models have each
	bricks     int
}

func (s *modelSet) index(m *PlacedModel) int {
	at, _ := slices.BinarySearchFunc(s.listed, m.Object, func(listed wire.ModelOnProperty, object wire.ObjectID) int {
		return cmp.Compare(listed.ObjectID, object)
	})
	return at
}

// reclaim comes before a change to what may have been lent.
func (s *modelSet) reclaim() {
	if s.lent {
		s.listed, s.lent = slices.Clone(s.listed), false
	}
}

func (s *modelSet) insert(at int, m *PlacedModel) {
	if s.byID == nil {
		s.byID, s.blueprints = map[wire.ObjectID]*PlacedModel{}, map[wire.ObjectID]int{}
	}
	if at < len(s.list) {
		s.reclaim()
	}
	s.list = slices.Insert(s.list, at, m)
	s.listed = slices.Insert(s.listed, at, wire.ModelOnProperty{ObjectID: m.Object, UGID: m.ID})
	s.byID[m.Object], s.byID[m.ID] = m, m
	if blueprint := m.Blueprint(); blueprint != nil {
		s.blueprints[blueprint.ID]++
		s.bricks += blueprint.Bricks
	}
}

func (s *modelSet) delete(at int) {
	m := s.list[at]
	s.reclaim()
	s.list, s.listed = slices.Delete(s.list, at, at+1), slices.Delete(s.listed, at, at+1)
	delete(s.byID, m.Object)
	delete(s.byID, m.ID)
	if blueprint := m.Blueprint(); blueprint != nil {
		if s.blueprints[blueprint.ID]--; s.blueprints[blueprint.ID] == 0 {
			delete(s.blueprints, blueprint.ID)
		}
		s.bricks -= blueprint.Bricks
	}
}

// Models lists what stands on the property. The list is only good until the next change.
func (z *Zone) Models() []*PlacedModel { return z.models.list }

// Model finds a model by its object id or its UGID, or gives nil.
func (z *Zone) Model(id wire.ObjectID) *PlacedModel { return z.models.byID[id] }

// Stands says whether the model is still on the property.
func (z *Zone) Stands(m *PlacedModel) bool { return z.models.byID[m.Object] == m }

// Bricks is the number in all brick-built models on the property.
func (z *Zone) Bricks() int { return z.models.bricks }

// ModelList is the models as GetModelsOnProperty lists them. The list stays as it is until the transaction ends,
// and must not be changed.
func (z *Zone) ModelList() []wire.ModelOnProperty {
	z.models.lent = true
	return slices.Clip(z.models.listed)
}

// Place takes one of a stack out of the player's bag and stands it on the property.
func (tx *Tx) Place(p *Player, item *Item, position wire.Vec3, rotation wire.Quat) (*PlacedModel, error) {
	if item.Creation != nil && item.Creation.Blueprint != nil && item.Creation.Blueprint.Damaged {
		return nil, refusef("That model's bricks are damaged in storage. Ask the operator.")
	}
	taken, notice, err := tx.deduct(p, item, 1)
	if err != nil {
		return nil, err
	}
	tx.sync(p, notice)
	model, err := tx.stand(p, taken, position, rotation, "placed")
	if err != nil {
		return nil, err
	}
	return model, tx.raise(Event{Name: ModelPlaced, Player: p, Model: model})
}

func (tx *Tx) stand(p *Player, g goods, position wire.Vec3, rotation wire.Quat, reason string) (*PlacedModel, error) {
	z := tx.zone
	switch kind := tx.Catalog().Item(g.lot); {
	case kind == nil || (kind.Kind != catalog.Premade && kind.Kind != catalog.Built):
		return nil, refusef("%s cannot stand on a property.", tx.nameOf(g.lot))
	case !isPosition(position) || !isRotation(rotation):
		return nil, refusef("A model cannot stand there.")
	case len(z.models.list) >= MaxModels:
		return nil, refusef("No property can hold more than %d models.", MaxModels)
	}

	m := &PlacedModel{
		Model:  Model{Property: z.property.ID, LOT: g.lot, Position: position, Rotation: rotation, PlacedBy: p.ID, Since: z.version + 1, Creation: g.creation},
		Object: z.world.ids.spawned(), network: z.handles.take(tx),
	}
	if g.creation != nil {
		m.ID = g.creation.ID
	} else {
		var err error
		if m.ID, err = tx.newID(); err != nil {
			return nil, err
		}
	}
	at := len(z.models.list)
	tx.onUndo(func() { z.models.delete(at) })
	z.models.insert(at, m)
	tx.write(m.Model)
	tx.recordMove(g, Place{Holder: z.property.ID}, reason)
	tx.mustBroadcast(z.modelConstruction(m))
	return m, nil
}

// PickUp takes a model off the property and puts it into a bag, and gives the stack it is in.
func (tx *Tx) PickUp(m *PlacedModel, p *Player, bag wire.Bag, change Change) (*Item, error) {
	z := tx.zone
	if !z.Stands(m) {
		return nil, errModelGone
	}
	if m.IsHouse() {
		return nil, errHouseModel
	}
	tx.takeOff(m)
	if m.Since <= z.version { // one that this transaction placed was in no version
		tx.write(PastModel{Model: m.Model, Until: z.version + 1})
	}

	item, err := tx.stow(p, bag, goods{lot: m.LOT, count: 1, creation: m.Creation, from: Place{Holder: z.property.ID}}, change)
	if err != nil {
		return nil, err
	}
	remover := tx.actor
	if remover == nil {
		remover = p
	}
	return item, tx.raise(Event{Name: ModelRemoved, Player: remover, Model: m, Item: item})
}

func (tx *Tx) takeOff(m *PlacedModel) {
	z := tx.zone
	at := z.models.index(m)
	tx.onUndo(func() { z.models.insert(at, m) })
	z.models.delete(at)
	tx.write(RemovedModel{ID: m.ID})
	tx.destroy(m.network)
}

var errModelGone = errors.New("that model is no longer on the property")

// DescribeModel names a creation that stands on the property.
func (tx *Tx) DescribeModel(m *PlacedModel, name, description string) error {
	if !tx.zone.Stands(m) {
		return errModelGone
	}
	if m.IsHouse() {
		return errHouseModel
	}
	return tx.describe(&m.Creation, name, description)
}

// PauseModels stops or restarts every model, those placed later included.
func (tx *Tx) PauseModels(paused bool) {
	z := tx.zone
	if z.paused == paused {
		return
	}
	set(tx, &z.paused, paused)
	for _, m := range z.models.list {
		tx.mustBroadcast(z.modelPause(m))
	}
}

// isPosition and isRotation are false for NaN, with which every comparison is.
func isPosition(v wire.Vec3) bool {
	within := func(f float32) bool { return f >= -MaxCoordinate && f <= MaxCoordinate }
	return within(v.X) && within(v.Y) && within(v.Z)
}

func isRotation(q wire.Quat) bool {
	const tolerance = 0.01
	return math.Abs(float64(q.W*q.W+q.X*q.X+q.Y*q.Y+q.Z*q.Z)-1) <= tolerance
}
