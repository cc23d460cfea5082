package fakeclient

import (
	"fmt"
	"strings"

	"brickyard/core/catalog"
	"brickyard/formats/zone"
	"brickyard/net/wire"
)

// What [Sample] has.
const (
	Map      = 1150
	Checksum = 0x005D000D

	ZoneFile  = "maps/01_live_maps/property/ag_small/yard.luz"
	SceneFile = "maps/01_live_maps/property/ag_small/yard.lvl"
	WallFile  = "BrickModels/rewards/garden_wall.lxfml"

	Wall  = 12504 // a premade model of two bricks of LOT 31 and one of LOT 29
	Bench = 16248 // one in LXFML 4, with a destroyable of its own

	Plaque    = 3315 // from a spawner in the scene
	Border    = 9524 // likewise, marked as phantom
	Vendor    = 9628 // from a dormant spawner path
	LaunchPad = 9700 // from a spawner path

	PlaqueSpawner = 0x3F01 // as in the scene file
	PadSpawner    = 1<<46 | 0x3F20

	// Shaped is a design with geometry in two pieces, and Alias another name for it.
	Shaped = 3001
	Alias  = 73001
)

// Spawn is where players arrive on [Map]. The boundary is 40 from it each way along x and z, and 50 high.
var Spawn = [3]float32{100, 20, -200}

// Sample is a client with one map, the common bricks, clothes and parts, and two premade models.
func Sample() *Client {
	c := &Client{Tables: map[string]*Table{}, Files: map[string][]byte{}}
	for name, columns := range map[string]string{
		"ComponentsRegistry":    "id component_type component_id",
		"Objects":               "id name placeable type displayName",
		"ItemComponent":         "id equipLocation baseValue itemType stackSize",
		"RenderComponent":       "id render_asset icon_asset LXFMLFolder",
		"BrickIDTable":          "NDObjectID LEGOBrickID",
		"BrickColors":           "id red green blue alpha legopaletteid",
		"ModuleComponent":       "id partCode buildType xml",
		"ModularBuildComponent": "id buildType xml createdLOT",
		"PropertyTemplate":      "id mapID vendorMapID spawnName path maxBuildHeight",
		"ZoneTable":             "zoneID zoneName zoneControlTemplate",
		"FeatureGating":         "featureName major current minor",
	} {
		c.Tables[name] = &Table{Columns: strings.Fields(columns)}
	}
	c.addItems()
	c.addMap()
	c.addBricks()
	c.Files["names/minifigname_first.txt"] = []byte("Able\r\nBrave\r\n")
	c.Files["names/minifigname_middle.txt"] = []byte("Acorn\r\nButton\r\nComet\r\n")
	c.Files["names/minifigname_last.txt"] = []byte("Ant\r\nBee")
	return c
}

// AddObject adds a LOT with some component types. Its row in each component's table has the LOT for an id.
func (c *Client) AddObject(lot int, name string, components ...int) {
	c.Add("Objects", lot, fmt.Sprintf("object_%d", lot), true, nil, name)
	for _, component := range components {
		c.Add("ComponentsRegistry", lot, component, lot)
	}
}

// AddItem adds a LOT that is an item, with any further component types.
func (c *Client) AddItem(lot int, name string, itemType, stack int, worn any, components ...int) {
	c.AddObject(lot, name, append(components, 11)...)
	c.Add("ItemComponent", lot, worn, int64(1), itemType, stack)
}

// AddBrick adds a brick.
func (c *Client) AddBrick(lot int, name string, design int) {
	c.AddItem(lot, name, 1, 0, nil)
	c.Add("BrickIDTable", lot, design)
}

func (c *Client) addItems() {
	for _, item := range catalog.BuiltIn().Items() {
		switch lot := int(item.LOT); {
		case item.Kind == catalog.Brick:
			c.AddBrick(lot, item.Name, int(item.Design))
		case item.Kind == catalog.Part:
			c.AddItem(lot, item.Name, 21, 999, item.Worn, 28)
			c.Add("ModuleComponent", lot, int(item.PartCode), int(item.BuildType), nil)
		case item.LOT == catalog.ThinkingHat, item.LOT == catalog.Shirt(0, 0), item.LOT == catalog.Pants(0):
			c.AddItem(lot, item.Name, 2, 1, item.Worn)
		}
	}
	c.AddItem(6662, "Brick model", 12, 1, "special_r")
	c.AddItem(6416, "Custom rocket", 12, 1, "special_r", 61)
	c.Add("ModularBuildComponent", 3, 3, nil, 6416)

	c.AddItem(Wall, "Château wall", 21, 99, "special_r", 2, 3, 42)
	c.Add("RenderComponent", Wall, `mesh\\Reward\\Garden_Wall.nif`, nil, "Rewards")
	brick := func(i int, lot wire.LOT) string {
		return fmt.Sprintf(`<Brick refID="%d" designID="%d"><Part refID="%[1]d" designID="%[2]d" materials="21"><Bone refID="%[1]d" transformation="1,0,0,0,1,0,0,0,1,0,%[1]d,0"/></Part></Brick>`,
			i, designOf(lot))
	}
	c.Files[WallFile] = []byte(`<LXFML versionMajor="5" versionMinor="0"><Bricks>` + brick(0, 31) + brick(1, 29) + brick(2, 31) + `</Bricks></LXFML>`)

	c.AddItem(Bench, "Park bench", 21, 99, "special_r", 2, 3, 5, 7, 42, 48)
	c.Add("RenderComponent", Bench, `animations/BENCH.v2.kfm`, nil, nil)
	const pose = `angle="0" ax="0" ay="1" az="0" tx="0" ty="0" tz="0"`
	c.Files["BrickModels/bench.lxfml"] = fmt.Appendf(nil,
		`<LXFML versionMajor="4" versionMinor="0"><Scene><Model><Group refID="0" %s><Part refID="1" designID="%d" materialID="21" %[1]s/></Group></Model></Scene></LXFML>`,
		pose, designOf(32))
}

func designOf(lot wire.LOT) int32 { return catalog.BuiltIn().Item(lot).Design }

// Near is an upright object some way along x from the spawn point.
func Near(id uint64, lot int, x float32, config ...string) Object {
	return Object{ID: id, LOT: lot, Position: [3]float32{Spawn[0] + x, Spawn[1], Spawn[2]}, Rotation: [4]float32{0.8, 0, 0.6, 0}, Scale: 1, Config: config}
}

// SpawnerOf is a scene's spawner of a LOT.
func SpawnerOf(id uint64, lot int, x float32, config ...string) Object {
	return Near(id, 176, x, append(config, fmt.Sprintf("spawntemplate=1:%d", lot))...)
}

// SampleZone is the zone file of [Sample].
func SampleZone() Zone {
	return Zone{
		Version: 41, Revision: 3, ID: Map, PathVersion: 18, Spawn: Spawn, Facing: [4]float32{0, 0.6, 0, 0.8},
		Scenes:   []zone.SceneFile{{Name: "Yard_Audio.lvl", Layer: 1}, {Name: "Yard.LVL"}},
		Property: zone.Property{Name: "Yard", MaxHeight: 30, Outline: [][3]float32{{90, 20, -210}, {110, 20, -210}, {100, 20, -190}}},
		Spawners: []Spawner{
			{ID: 1<<46 | 0x3F10, LOT: Vendor, Dormant: true, Nodes: []Object{Near(0, 0, 6, "groupID=0:PropertyVendor;")}},
			{ID: PadSpawner, LOT: LaunchPad, Nodes: []Object{Near(0, 0, 8, "spawner_node_id=1:2")}},
		},
	}
}

func (c *Client) addMap() {
	c.Add("ZoneTable", Map, `01_Live_Maps\Property/AG_Small\Yard.luz`, nil)
	c.Add("ZoneTable", 1100, "01_live_maps/gardens.luz", 4000)
	c.Add("PropertyTemplate", 25166, Map, 1100, "AGSmallProperty", "60 20 -240 140 20 -240 140 20 -160 60 20 -160 ", 50.0)
	c.Add("FeatureGating", "released", 1, 10, 64)
	c.Add("FeatureGating", "unreleased", 1, 11, 0)
	c.AddObject(Plaque, "Plaque", 2, 3, 5, 36, 45, 113)
	c.AddObject(Border, "Border", 2, 3, 114)
	c.AddObject(Vendor, "Vendor", 1, 2, 16, 17, 35, 65, 73)
	c.AddObject(LaunchPad, "Launch pad", 2, 3, 7, 43, 67)
	c.AddObject(4000, "Tree", 2, 3)

	plaque := SpawnerOf(PlaqueSpawner, Plaque, 2, "groupID=0:PropertyPlaque;", "spawner_active_on_load=7:1")
	plaque.Scale = 1.5
	c.Files[ZoneFile] = SampleZone().Bytes()
	c.Files[SceneFile] = Scene(48, 7, Near(0x3F00, 4000, -5), plaque, SpawnerOf(0x3F02, Border, 4, "markedAsPhantom=7:1", "renderDisabled=7:1"))
	c.Files[strings.Replace(SceneFile, ".lvl", "_audio.lvl", 1)] = Scene(48, 2)
}

func (c *Client) addBricks() {
	c.Add("BrickColors", 1, 1.0, 0.0, 0.2, 1.0, 21)
	c.Files["brickdb.zip"] = Zip(map[string]string{
		"Materials.xml": `<?xml version="1.0" encoding="UTF-8"?><Materials>
			<Material MatID="21" Red="222" Green="0" Blue="13" Alpha="255" MaterialType="shinyPlastic"/>
			<Material MatID="311" Red="175" Green="210" Blue="70" Alpha="150" MaterialType="shinyPlastic"/></Materials>`,
		"Primitives/3001.xml": `<LEGOPrimitive><Annotations><Annotation aliases="3001;73001"/></Annotations><Collision/></LEGOPrimitive>`,
	})
	c.Files["brickprimitives/lod0/3001.g"] = Geometry(Box([3]float32{-0.4, 0, -1.2}, [3]float32{2.8, 0.96, 0.4}))
	c.Files["brickprimitives/lod0/3001.g1"] = Geometry(Box([3]float32{-0.2, 0.96, -0.2}, [3]float32{0.2, 1.12, 0.2}))
}
