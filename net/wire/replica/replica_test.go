package replica

import (
	"encoding/hex"
	"math/bits"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickyard/net/wire"
)

func roundTrip[M wire.Message](t *testing.T, m M) (M, []byte) {
	t.Helper()
	packet, err := wire.Encode(m)
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := wire.Decode(wire.FromServer, packet)
	if err != nil {
		t.Fatal(err)
	}
	return decoded.(M), packet
}

// marker ends a packet with a one, which shows where its padding begins.
var marker = wire.Bits{Data: []byte{0x80}, Length: 1}

func bitsBeforeMarker(t *testing.T, m wire.Message) int {
	t.Helper()
	packet, err := wire.Encode(m)
	if err != nil {
		t.Fatal(err)
	}
	return len(packet)*8 - bits.TrailingZeros8(packet[len(packet)-1]) - 1
}

func componentBits(t *testing.T, components wire.Components) int {
	return bitsBeforeMarker(t, &wire.Construction{Components: components, Raw: marker}) -
		bitsBeforeMarker(t, &wire.Construction{Raw: marker})
}

// received is what a client makes of an update to an object.
func received(t *testing.T, update *wire.Serialization, object *wire.Construction) wire.Components {
	t.Helper()
	decoded, _ := roundTrip(t, update)
	components, err := decoded.ReadComponents(object)
	if err != nil {
		t.Fatal(err)
	}
	return components
}

func same(t *testing.T, want, got any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

var pose = wire.Pose{Position: wire.Vec3{X: 1, Y: 2, Z: 3}, Rotation: wire.Quat{W: 0.6, Y: 0.8}}

func TestZoneControl(t *testing.T) {
	m := ZoneControl(1, wire.ZoneControlLOT)
	_, packet := roundTrip(t, m)
	same(t, "2480807f7fffffff9f80001e84800000000000000080", hex.EncodeToString(packet))
	m.Raw = marker
	same(t, 171, bitsBeforeMarker(t, m))
}

func TestPlayer(t *testing.T) {
	player := Player{
		NetworkID: 2, ID: wire.IDBitStored | 1, Name: "Ann", Looks: wire.Looks{HairColor: 5, Mouth: 7}, Pose: pose,
		Equipped: []Equipped{{ID: 2, LOT: 4511}, {ID: 3, LOT: 2516, Slot: 1}},
	}
	same(t, 4078, componentBits(t, player.Construction().Components))

	player.GMLevel, player.RewardCodes = 9, 1<<30
	decoded, _ := roundTrip(t, player.Construction())
	same(t, player.Construction(), decoded)
	character := decoded.Components.Character
	same(t, &wire.GMState{IsGM: true, GMLevel: 9}, character.GM)
	same(t, wire.Profile{ClaimCodes: [4]*uint64{new(uint64(1 << 30))}, HairColor: 5, Mouth: 7}, character.Profile)
}

func TestPlayerUpdates(t *testing.T) {
	object := Player{}.Construction()
	frame := wire.Frame{Position: pose.Position, Rotation: pose.Rotation, OnGround: true}
	move := PlayerMove(2, frame, true)
	want := object.Components.Unchanged()
	want.ControllablePhysics.Movement = &wire.Movement{Frame: frame, Teleport: true}
	same(t, want, received(t, move, object))
	move.Raw = marker
	same(t, 270, bitsBeforeMarker(t, move))

	config := wire.LDF{wire.Entry("blueprintid", wire.ObjectID(9))}
	carrying := PlayerEquipment(2, []Equipped{{ID: 4, LOT: wire.BrickModelItemLOT, Subkey: 5, Bag: wire.BagModels, Config: config}})
	same(t, []wire.EquippedItem{{
		ID: 4, LOT: 6662, Subkey: new(wire.ObjectID(5)), Count: new(uint32(1)), Bag: new(wire.BagModels), Config: config,
	}}, received(t, carrying, object).Inventory.Equipped)
	same(t, []wire.EquippedItem{}, received(t, PlayerEquipment(2, nil), object).Inventory.Equipped)
}

func TestModel(t *testing.T) {
	const shared = "componentWhitelist=1:1\nmodelType=1:2\npropertyObjectID=7:1\nuserModelID=9:7"
	premade := Model{NetworkID: 3, ID: wire.IDBitsSpawned | 1, ModelID: 7, LOT: 12504, Pose: pose}
	same(t, 1591, componentBits(t, premade.Construction().Components))
	same(t, shared, premade.Construction().Config.String())

	built, destroyable := premade, premade
	built.LOT, built.BlueprintID = wire.BrickModelLOT, 8
	destroyable.OwnDestroyable = true
	same(t, shared+"\nblueprintid=9:8", built.Construction().Config.String())

	for _, model := range []Model{premade, built, destroyable} {
		object, _ := roundTrip(t, model.Construction())
		same(t, model.Construction(), object)
		model.Paused = true
		want := object.Components.Unchanged()
		want.Model.Behaviors = &wire.ModelBehaviors{Paused: true}
		same(t, want, received(t, model.PauseUpdate(), object))
	}
}

func TestFixedObjectSuitsAnyLikelyComponents(t *testing.T) {
	for _, phantom := range []bool{false, true} {
		built := Fixed{ID: 1, LOT: 3315, SpawnerID: wire.IDBitLevel | 2, Pose: pose, Scale: 2, Phantom: phantom}.Construction()
		decoded, _ := roundTrip(t, built)
		same(t, new(wire.IDBitLevel|2), decoded.SpawnerID)
		same(t, new(float32(2)), decoded.Scale)

		want := built.Components
		want.Buff, want.Destroyable, want.Script = &wire.Buff{}, &wire.Destroyable{}, &wire.Script{}
		want.Skill, want.Item, want.Render = &wire.Skill{}, &wire.Item{}, &wire.Render{}
		got, err := decoded.ReadComponents(want)
		if err != nil {
			t.Fatal(err)
		}
		same(t, want, got)
		same(t, phantom, got.SimplePhysics == nil)
	}
}
