package gamefiles_test

import (
	"testing"

	"brickyard/core/catalog"
	"brickyard/internal/gamefiles/fakeclient"
	"brickyard/net/wire"
	"brickyard/net/wire/replica"
)

func lots(m *catalog.Map) (all []wire.LOT) {
	for _, fixture := range m.Fixtures {
		all = append(all, fixture.LOT)
	}
	return all
}

func TestMap(t *testing.T) {
	turned := wire.Quat{W: 0.8, Y: 0.6}
	at := func(x float32) wire.Vec3 { return wire.Vec3{X: x, Y: 20, Z: -200} }
	equal(t, "maps", open(t, fakeclient.Sample().Packed(t)).Catalog().Maps(), []*catalog.Map{{
		ID: 1150, Name: "Block Yard", Checksum: fakeclient.Checksum, Control: 2365, Spawn: at(100), Facing: turned,
		Template: 25166, VendorMap: 1100, SpawnName: "AGSmallProperty", MaxHeight: 50,
		Boundary: []wire.Vec3{{X: 60, Y: 20, Z: -240}, {X: 140, Y: 20, Z: -240}, {X: 140, Y: 20, Z: -160}, {X: 60, Y: 20, Z: -160}},
		Fixtures: []catalog.Fixture{
			{Role: catalog.Plaque, LOT: 3315, Spawner: 1<<46 | 0x3F01, Position: at(102), Rotation: turned, Scale: 1.5, Components: []replica.Component{2, 3, 5}},
			{Role: catalog.Border, LOT: 9524, Spawner: 1<<46 | 0x3F02, Position: at(104), Rotation: turned, Scale: 1, Components: []replica.Component{40}},
			{Role: catalog.LaunchPad, LOT: 9700, Spawner: fakeclient.PadSpawner, Node: 2, Position: at(108), Rotation: turned, Components: []replica.Component{2, 3, 7}},
			{Role: catalog.Vendor, LOT: 9628, Spawner: 1<<46 | 0x3F10, Position: at(106), Rotation: turned, Components: []replica.Component{1, 2, 16, 17}},
		},
	}})
}

func TestWhichObjectsBecomeFixtures(t *testing.T) {
	sample := fakeclient.Sample()
	for lot := 20001; lot <= 20005; lot++ {
		sample.AddObject(lot, "Border", 3, 114)
	}
	sample.AddObject(20006, "Pad with a quick build", 3, 43, 48)
	sample.AddObject(20007, "Rocket area", 3, 12, 114)
	sample.Add("ModularBuildComponent", 20007, 3, nil, 6416)
	sample.Files[fakeclient.SceneFile] = fakeclient.Scene(48, 7,
		fakeclient.SpawnerOf(1, 20001, 0, "no_auto_spawn=7:1"),
		fakeclient.SpawnerOf(2, 20002, 0, "gatingOnFeature=0:unreleased"),
		fakeclient.SpawnerOf(3, 20003, 0, "gatingOnFeature=0:released"),
		fakeclient.SpawnerOf(4, 20004, 0, "loadOnClientOnly=7:1"),
		fakeclient.Near(5, 20005, 0),
		fakeclient.SpawnerOf(6, 20006, 0), fakeclient.SpawnerOf(7, 20006, 1),
		fakeclient.SpawnerOf(8, 20007, 0),
		fakeclient.SpawnerOf(9, fakeclient.Plaque, 0, "spawner_active_on_load=7:0"),
	)
	c := open(t, sample.Unpacked(t))
	yard := c.Catalog().Map(fakeclient.Map)
	equal(t, "fixtures", lots(yard), []wire.LOT{20003, 20005, 20007, fakeclient.LaunchPad, fakeclient.Plaque, fakeclient.Vendor})
	equal(t, "the id of what the client makes itself", yard.Fixtures[1].LevelID, 1<<46|5)
	equal(t, "role", yard.Fixtures[2].Role, catalog.RocketArea)
	onlyMissing(t, c, "LOT 20006", "component 48", "launch_pad of map 1150")
}

func TestALostSceneLeavesTheKnownChecksumAndStandIns(t *testing.T) {
	sample := fakeclient.Sample()
	delete(sample.Files, fakeclient.SceneFile)
	c := open(t, sample.Unpacked(t))
	onlyMissing(t, c, "Yard.LVL", "map 1150")
	yard := c.Catalog().Map(fakeclient.Map)
	equal(t, "checksum", yard.Checksum, 0x0FD403DA)
	equal(t, "fixtures", lots(yard), []wire.LOT{fakeclient.LaunchPad, fakeclient.Vendor, fakeclient.Plaque, fakeclient.Border})
	equal(t, "the plaque is near the zone's own spawn", yard.Contains(yard.Fixtures[2].Position), true)
}

func TestThePlaqueIsKeptWhateverItsComponents(t *testing.T) {
	sample := fakeclient.Sample()
	sample.Add("ComponentsRegistry", fakeclient.Plaque, 48, 0)
	for _, path := range []string{sample.Unpacked(t), sample.SQLite(t)} {
		c := open(t, path)
		onlyMissing(t, c, "LOT 3315 is sent with only its position", "component 48")
		plaque := c.Catalog().Map(fakeclient.Map).Fixtures[0]
		equal(t, "the first fixture", plaque.Role, catalog.Plaque)
		equal(t, "its components", plaque.Components, nil)
	}
}

func TestAStandInIsAnObjectThatCanBeSent(t *testing.T) {
	sample := fakeclient.Sample()
	sample.AddObject(fakeclient.LaunchPad-1, "Pad with a quick build", 3, 43, 48)
	yard := open(t, sample.SQLite(t)).Catalog().Map(fakeclient.Map)
	equal(t, "fixtures", lots(yard), []wire.LOT{fakeclient.Plaque, fakeclient.Border, fakeclient.Vendor, fakeclient.LaunchPad})
}

func TestAnotherMapNeedsItsFiles(t *testing.T) {
	sample := fakeclient.Sample()
	sample.Add("ZoneTable", 5000, fakeclient.ZoneFile[len("maps/"):], 4000)
	sample.Add("ZoneTable", 5001, "never_shipped.luz", nil)
	sample.Add("PropertyTemplate", 2, 5000, 1100, "Extra", nil, nil)
	sample.Add("PropertyTemplate", 3, 5001, 1100, "Test", nil, nil)
	c := open(t, sample.Unpacked(t))
	equal(t, "missing", c.Missing(), nil)
	equal(t, "maps", len(c.Catalog().Maps()), 2)
	extra := c.Catalog().Map(5000)
	equal(t, "from the zone file", []any{extra.Name, len(extra.Boundary), extra.MaxHeight, extra.Control}, []any{"Yard", 3, float32(30), wire.LOT(4000)})
}
