package fakeclient

import (
	"strings"

	"brickyard/formats/zone"
)

// Zone is a .luz file. It also gets a border, a transition and a path of every other kind, for a reader to get past.
type Zone struct {
	Version, Revision, ID int
	Spawn                 [3]float32
	Facing                [4]float32 // as it is in the file
	Scenes                []zone.SceneFile
	Property              zone.Property
	Spawners              []Spawner
	PathVersion           int // 8 to 18
}

// Spawner is a spawner path.
type Spawner struct {
	ID      uint64
	LOT     int
	Dormant bool
	Nodes   []Object // of which the pose and config are used
}

// Object is an object of a scene.
type Object struct {
	ID       uint64
	LOT      int
	Position [3]float32
	Rotation [4]float32 // w, x, y, z
	Scale    float32
	Config   []string // each like "key=7:1"
}

// Bytes writes the file, in version 38 or later.
func (z Zone) Bytes() []byte {
	var b buffer
	b.put(z.Version, z.Revision, z.ID, z.Spawn, z.Facing, len(z.Scenes))
	for _, scene := range z.Scenes {
		b.str8(scene.Name)
		b.put(scene.ID, scene.Layer)
		b.str8("Global Scene")
		b.put([3]byte{1, 2, 3})
	}
	b.put(uint8(1), filler(44))
	b.str8("ground.raw")
	b.str8("name")
	b.str8("description")
	if b.put(1); z.Version < 40 {
		b.str8("transition")
		b.put(1.0)
	}
	if b.put(filler(2 * 20)); z.Version == 38 {
		b.put(filler(3 * 20))
	}
	paths := z.paths()
	b.put(len(paths), paths)
	return b
}

// filler is not zeros, which a reader that has lost its place would take for empty lists.
func filler(size int) string { return strings.Repeat("\x41", size) }

func (z Zone) paths() []byte {
	var b buffer
	b.put(1, 7+len(z.Spawners))
	start := func(kind int) {
		b.put(z.PathVersion)
		b.wide8("path")
		b.put(kind, 0, 2)
	}
	z.otherPaths(&b, start)

	start(2)
	b.put(0, 100, 7, int64(1100))
	b.wide8(z.Property.Name)
	b.wide32("A place to build.")
	b.put(0, 1, 1.0, 4, 0, [3]float32{5, 6, 7}, z.Property.MaxHeight, len(z.Property.Outline), z.Property.Outline)
	for _, spawner := range z.Spawners {
		start(4)
		if b.put(spawner.LOT, 10, -1, len(spawner.Nodes), spawner.ID); z.PathVersion >= 9 {
			b.put(!spawner.Dormant)
		}
		b.put(len(spawner.Nodes))
		for _, node := range spawner.Nodes {
			b.put(node.Position, node.Rotation)
			b.pairs(node.Config...)
		}
	}
	return b
}

// otherPaths writes six paths of one point each.
func (z Zone) otherPaths(b *buffer, start func(kind int)) {
	const point, turnedPoint = 12, 28
	start(0)
	b.put(1, filler(point))
	b.pairs("delay=0:2")

	if start(1); z.PathVersion >= 18 {
		b.put(true)
	} else if z.PathVersion >= 13 {
		b.wide8("hum")
	}
	if b.put(1, filler(turnedPoint), true, 1.0, 2.0); z.PathVersion >= 13 {
		b.wide8("depart")
		b.wide8("arrive")
	}

	start(3)
	if b.wide8("next"); z.PathVersion >= 14 {
		b.put(true)
	}
	b.put(1, filler(turnedPoint+20))

	start(5)
	b.put(1, filler(point))

	start(6)
	b.put(1, filler(turnedPoint), true, false, filler(12))

	start(7)
	if b.put(1, filler(turnedPoint)); z.PathVersion >= 17 {
		b.put(3.0)
	}
	b.pairs("speed=3:1")
}

func (b *buffer) pairs(config ...string) {
	b.put(len(config))
	for _, entry := range config {
		key, value, _ := strings.Cut(entry, "=")
		b.wide8(key)
		b.wide8(value)
	}
}

// Scene writes a .lvl file in chunks. Its first object has a shader setting.
func Scene(version, revision int, objects ...Object) []byte {
	const dataOffset, infoSize = 32, 64
	var list, b buffer
	list.put(len(objects))
	for i, object := range objects {
		if list.put(object.ID, object.LOT); version >= 38 {
			list.put(1)
		}
		if version >= 32 {
			list.put(1)
		}
		list.put(object.Position, object.Rotation, object.Scale)
		if list.wide32(strings.Join(object.Config, "\n")); i == 0 {
			list.put(1, filler(64), filler(64), 4, true, filler(16))
		} else {
			list.put(0)
		}
	}
	b.put("CHNK", 1000, uint16(1), uint16(1), infoSize, dataOffset, filler(12), version, revision, 0, infoSize, 0, filler(12))
	b.put("CHNK", 2001, uint16(1), uint16(1), dataOffset+len(list), infoSize+dataOffset, filler(12), []byte(list))
	return b
}
