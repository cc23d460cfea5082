// Package zone reads a map of the game client: its zone file (.luz), its scene files (.lvl), and the
// checksum that the client makes of them.
//
// This package is not offered to other programs.
package zone

import (
	"fmt"

	"brickyard/formats/internal/cursor"
)

// The versions of the zone file that can be read.
const (
	oldestVersion = 36
	newestVersion = 41
)

// Zone is a .luz file.
type Zone struct {
	Revision   uint32
	HasSpawn   bool // files before version 38 have none
	Spawn      Pose
	Scenes     []SceneFile
	Properties []Property
	Spawners   []Spawner
}

// Pose is a position and a rotation: w, x, y, z.
type Pose struct {
	Position [3]float32
	Rotation [4]float32
}

// SceneFile names a .lvl file in the zone file's folder.
type SceneFile struct {
	Name      string
	ID, Layer uint32
}

// Read reads a .luz file.
func Read(file []byte) (*Zone, error) {
	const borderSize, leastSceneSize = 44, 13
	c := cursor.New(file)
	version := c.U32()
	if c.Err() == nil && (version < oldestVersion || version > newestVersion) {
		return nil, fmt.Errorf("the zone file has version %d; versions %d to %d can be read", version, oldestVersion, newestVersion)
	}
	z := &Zone{Revision: c.U32(), HasSpawn: version >= 38}
	c.Skip(4) // the zone's id
	if z.HasSpawn {
		z.Spawn = Pose{c.Vec3(), upright(c.Vec4())}
	}
	var scenes uint32
	if version >= 37 {
		scenes = c.U32()
	} else {
		scenes = uint32(c.U8())
	}
	for range c.Fit(scenes, leastSceneSize) {
		z.Scenes = append(z.Scenes, SceneFile{c.Str8(), c.U32(), c.U32()})
		c.Str8()  // the editor's name for it
		c.Skip(3) // and colour
	}
	c.Skip(int(c.U8()) * borderSize)
	for range 3 { // the terrain file, a name and a description
		c.Str8()
	}
	skipTransitions(c, version)
	z.readPaths(c)
	if err := c.Err(); err != nil {
		return nil, fmt.Errorf("damaged zone file: %w", err)
	}
	return z, nil
}

// upright orders the spawn's rotation, which some describe as w, x, y, z and some as x, y, z, w.
// A player arrives upright, with only w and y set, so the numbers tell which it is.
func upright(q [4]float32) [4]float32 {
	if q[0]*q[0]+q[2]*q[2] < q[1]*q[1]+q[3]*q[3] {
		return [4]float32{q[3], q[0], q[1], q[2]}
	}
	return q
}

func skipTransitions(c *cursor.Cursor, version uint32) {
	const pointSize = 20
	points := 2
	if version < 39 {
		points = 5
	}
	for range c.Count(points * pointSize) {
		if version < 40 {
			c.Str8()
			c.Skip(4)
		}
		c.Skip(points * pointSize)
	}
}
