package catalog

import (
	"fmt"
	"math"
	"slices"
	"sync"

	"brickyard/formats/bricks"
	"brickyard/net/wire"
)

// BuiltIn stands in for the game client's data. The LOTs of bricks, clothes and parts, and the maps'
// checksums, are the client's. Names, the premade models' bricks, the car's part codes past the
// chassis, spawn points and the fixtures' places are made up, as are the LOTs from 100000 on.
var BuiltIn = sync.OnceValue(func() *Catalog {
	return New(slices.Concat(commonBricks(), clothes(), models(), parts(), furniture()), maps())
})

const (
	inHand     = "special_r"
	modelStack = 999
)

func commonBricks() []*Item {
	var items []*Item
	for _, design := range bricks.All() {
		if design.LOT != 0 {
			items = append(items, &Item{
				LOT: wire.LOT(design.LOT), Name: design.Name(), Kind: Brick,
				Bag: wire.BagBricks, Stack: math.MaxInt32, Design: design.ID,
			})
		}
	}
	return items
}

func model(lot wire.LOT, name string, kind Kind, stack uint32) *Item {
	return &Item{LOT: lot, Name: name, Kind: kind, Bag: wire.BagModels, Stack: stack, Worn: inHand}
}

func models() []*Item {
	premade := func(lot wire.LOT, name string, bricks ...Count) *Item {
		item := model(lot, name, Premade, modelStack)
		item.Bricks = bricks
		return item
	}
	return []*Item{
		model(BrickModel, "Brick-built model", Built, 1),
		model(6416, "Rocket", Assembly, 1),
		model(8092, "Car", Assembly, 1),
		premade(12504, "Garden wall", Count{29, 6}, Count{31, 2}),
		premade(16248, "Bench", Count{32, 2}, Count{39, 2}),
		premade(100010, "Lamp post", Count{53, 5}, Count{865, 1}),
	}
}

func parts() []*Item {
	var items []*Item
	part := func(lot wire.LOT, name string, buildType int32, code int) {
		item := model(lot, name, Part, modelStack)
		item.BuildType, item.PartCode = buildType, int32(code)
		items = append(items, item)
	}
	for set, nose := range []wire.LOT{4713, 4719, 13264} {
		for code, name := range []string{"nose", "middle", "engine"} {
			part(nose+wire.LOT(code), fmt.Sprintf("Rocket %s %d", name, set+1), RocketBuild, code)
		}
	}
	carNames := []string{"chassis", "wheels", "part 3", "part 4", "part 5", "part 6", "part 7"}
	for code, lot := range []wire.LOT{8129, 8130, 9330, 9320, 9355, 9365, 9345} {
		part(lot, "Car "+carNames[code], CarBuild, code)
	}
	return items
}

// furniture is that of the default house plans, so that it can be given like any item.
func furniture() []*Item {
	const firstLOT = 100101
	var items []*Item
	for i, name := range []string{
		"Bed", "Double bed", "Table", "Round table", "Chair", "Stool", "House bench", "Bookcase", "Wardrobe",
		"Counter", "Fireplace", "Stove", "Barrel", "Box", "Anvil", "Workbench", "Lamp", "Plant",
	} {
		items = append(items, &Item{LOT: firstLOT + wire.LOT(i), Name: name, Kind: Other, Bag: wire.BagItems, Stack: math.MaxInt32})
	}
	return items
}

func maps() []*Map {
	blockYard := standInMap(1150, "Block Yard", 0x0FD403DA, wire.Vec3{X: -13.82, Y: 432.85, Z: -43})
	blockYard.Template, blockYard.SpawnName = 25166, "AGSmallProperty"
	return []*Map{
		blockYard,
		standInMap(1151, "Avant Grove", 0x0A890303, wire.Vec3{X: 0, Y: 455, Z: -110}),
		standInMap(1250, "Nimbus Rock", 0x058D0191, wire.Vec3{X: -16, Y: 432, Z: -60}),
		standInMap(1251, "Nimbus Isle", 0x094F045D, wire.Vec3{X: 0, Y: 455, Z: 100}),
		standInMap(1350, "Chantey Shanty", 0x04B6015C, wire.Vec3{X: -10, Y: 432, Z: -57}),
		standInMap(1450, "Raven Bluff", 0x03F00126, wire.Vec3{X: -26.84, Y: 425.11, Z: 53.73}),
	}
}

// standInMap has its fixtures in a row beside the spawn point.
func standInMap(id uint16, name string, checksum uint32, spawn wire.Vec3) *Map {
	const (
		levelObjectBit = 1 << 46
		spacing        = 6
	)
	m := &Map{
		ID: id, Name: name, Checksum: checksum, Control: 2365, Spawn: spawn, Facing: wire.Identity,
		VendorMap: id / 100 * 100, MaxHeight: 128,
		Fixtures: []Fixture{
			{Role: Plaque, LOT: 3315}, {Role: Border, LOT: 9524}, {Role: Vendor, LOT: 9628},
			{Role: LaunchPad, LOT: 100001}, {Role: RocketArea, LOT: 100002}, {Role: CarArea, LOT: 8044},
		},
	}
	for i := range m.Fixtures {
		fixture := &m.Fixtures[i]
		fixture.Spawner = wire.ObjectID(levelObjectBit | int64(i+1))
		fixture.Position = wire.Vec3{X: spawn.X + spacing*(float32(i)-2.5), Y: spawn.Y, Z: spawn.Z + spacing}
		fixture.Rotation = wire.Identity
	}
	return m
}
