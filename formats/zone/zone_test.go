package zone_test

import (
	"bytes"
	"encoding/binary"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickyard/formats/zone"
	"brickyard/internal/gamefiles/fakeclient"
)

var turned = [4]float32{0.8, 0, 0.6, 0}

func TestEveryVersionOfAZoneReadsAlike(t *testing.T) {
	written := fakeclient.SampleZone()
	for written.Version = 38; written.Version <= 41; written.Version++ {
		for written.PathVersion = 8; written.PathVersion <= 18; written.PathVersion++ {
			want := &zone.Zone{
				Revision: 3, HasSpawn: true, Spawn: zone.Pose{Position: fakeclient.Spawn, Rotation: turned},
				Scenes: written.Scenes, Properties: []zone.Property{written.Property},
				Spawners: []zone.Spawner{
					{ID: 1<<46 | 0x3F10, LOT: fakeclient.Vendor, Alive: 1, Active: written.PathVersion < 9, Nodes: []zone.Node{
						{Pose: zone.Pose{Position: [3]float32{106, 20, -200}, Rotation: turned}, Config: zone.Config{"groupID": "PropertyVendor;"}},
					}},
					{ID: fakeclient.PadSpawner, LOT: fakeclient.LaunchPad, Alive: 1, Active: true, Nodes: []zone.Node{
						{Pose: zone.Pose{Position: [3]float32{108, 20, -200}, Rotation: turned}, Config: zone.Config{"spawner_node_id": "2"}},
					}},
				},
			}
			got, err := zone.Read(written.Bytes())
			if diff := cmp.Diff(want, got); err != nil || diff != "" {
				t.Fatal(written.Version, written.PathVersion, err, diff)
			}
		}
	}
}

func TestTheSpawnFacesTheSameWayWithWFirst(t *testing.T) {
	written := fakeclient.SampleZone()
	written.Facing = turned
	if z, err := zone.Read(written.Bytes()); err != nil || z.Spawn.Rotation != turned {
		t.Errorf("got %+v, %v", z, err)
	}
}

func TestChecksumOrdersTheScenes(t *testing.T) {
	z := zone.Zone{Revision: 3, Scenes: []zone.SceneFile{{Layer: 1}, {Layer: 0}}}
	if got := z.Checksum([]uint32{2, 7}); got != 0x005D000D {
		t.Errorf("got %#x", got)
	}
}

func scene(version int) []byte {
	return fakeclient.Scene(version, 7, fakeclient.Near(1, 10, 0), fakeclient.Near(2, 20, 5, "on=7:1\r", "", "url=0:a=b:c", "broken"))
}

// unchunked puts a scene's objects behind the older header, as version 41 has it.
func unchunked() []byte {
	const objectsAt, lighting, afterCulling = 96, 48 + 48, 12 + 12 + 12 + 16
	number := func(n uint32) []byte { return binary.LittleEndian.AppendUint32(nil, n) }
	noise := func(size int) []byte { return bytes.Repeat([]byte{0x41}, size) }
	return slices.Concat([]byte{41, 0, 41, 0, 0}, number(7), noise(lighting), number(1), noise(12), noise(afterCulling),
		number(3), []byte("sky"), make([]byte, 5*4), number(16), number(1), noise(12), scene(41)[objectsAt:])
}

func TestEveryLayoutOfASceneReadsAlike(t *testing.T) {
	want := &zone.Scene{Revision: 7, Objects: []zone.Object{
		{ID: 1, LOT: 10, Pose: zone.Pose{Position: fakeclient.Spawn, Rotation: turned}, Scale: 1, Config: zone.Config{}},
		{ID: 2, LOT: 20, Pose: zone.Pose{Position: [3]float32{105, 20, -200}, Rotation: turned}, Scale: 1, Config: zone.Config{"on": "1", "url": "a=b:c"}},
	}}
	for i, file := range [][]byte{scene(31), scene(32), scene(37), scene(38), scene(48), unchunked()} {
		got, err := zone.ReadScene(file)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Error(i, err, diff)
		}
	}
}

func TestFilesThatAreCutOffAreRefused(t *testing.T) {
	luz, lvl := fakeclient.SampleZone().Bytes(), scene(48)
	for size := range luz {
		if _, err := zone.Read(luz[:size]); err == nil {
			t.Fatalf("%d bytes of a zone are accepted", size)
		}
	}
	for size := range lvl {
		if _, err := zone.ReadScene(lvl[:size]); err == nil {
			t.Fatalf("%d bytes of a scene are accepted", size)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(fakeclient.SampleZone().Bytes())
	f.Add(scene(48))
	f.Add(unchunked())
	f.Fuzz(func(t *testing.T, file []byte) {
		if z, err := zone.Read(file); err == nil && len(z.Scenes)+len(z.Spawners) > len(file)/13 {
			t.Errorf("%d bytes give %+v", len(file), z)
		}
		if s, err := zone.ReadScene(file); err == nil && len(s.Objects) > len(file)/48 {
			t.Errorf("%d bytes give %d objects", len(file), len(s.Objects))
		}
	})
}
